//! Entering rooms: by a portal, after a tally, by a restart, and when a file has been edited.
//!
//! The game cannot read files. It names the room that it wants and changes nothing until its host
//! has answered, so a load that fails leaves the present room as it was.

use std::sync::Arc;

use twinray_fixed::Fixed;
use twinray_grid::CELL_UNITS;
use twinray_level::limits::MAX_DARKNESS;
use twinray_level::{Body, Pose, Role, Sound};

use crate::game::percent;
use crate::state::{Destination, Door, Passage, Tap, Trip};
use crate::{Activity, Actor, Game, Player, Position, Room, Seen, State, Visit};

#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Restart,
    Another(Destination),
}

impl Game {
    pub(super) fn step_on_portal(&mut self) {
        let (cell, visit) = (self.state.player.position.cell(), &mut self.state.visit);
        visit.disarmed.take_if(|disarmed| *disarmed != cell);
        if let Some(exit) = self.room.exit(cell).filter(|_| visit.disarmed.is_none()) {
            visit.disarmed = Some(cell);
            self.sound(Sound::PORTAL, None);
            self.take_exit(exit, 0);
        }
    }

    pub(super) fn take_exit(&mut self, index: usize, darkness: u8) {
        let exit = &self.room.level.transitions[index];
        let (file, arrival) = (exit.target.clone(), Some(exit.arrival));
        self.leave(Destination { file, arrival, fade: exit.fade }, darkness);
    }

    pub(super) fn leave(&mut self, destination: Destination, darkness: u8) {
        self.wanted = (!destination.fade).then(|| Wanted::Another(destination.clone()));
        self.state.visit.passage = Some(Passage { destination: Some(destination), darkness });
    }

    /// One step of the fade out or in.
    pub(crate) fn fade(&mut self) {
        let Some(passage) = &mut self.state.visit.passage else { return };
        if let Some(destination) = &passage.destination {
            passage.darkness = (passage.darkness + 1).min(MAX_DARKNESS);
            if passage.darkness == MAX_DARKNESS {
                self.wanted = Some(Wanted::Another(destination.clone()));
            }
        } else {
            self.state.visit.passage = brightening(passage.darkness.saturating_sub(1));
        }
    }

    /// The name of the level file that the last tick asked for. The host loads it, and calls
    /// [`arrive`](Self::arrive).
    pub fn wanted_room(&self) -> Option<&str> {
        self.wanted.as_ref().map(|wanted| match wanted {
            Wanted::Restart => self.room.file.as_str(),
            Wanted::Another(destination) => &destination.file,
        })
    }

    /// Takes the room that was wanted, or why it could not be loaded. If it is not entered, the
    /// reason is shown as a toast and returned.
    pub fn arrive(&mut self, loaded: Result<Arc<Room>, String>) -> Result<(), String> {
        let darkness = self.state.darkness();
        let outcome = match self.wanted.take() {
            None => return Ok(()),
            Some(Wanted::Restart) => loaded.map(|room| self.restart(room)),
            Some(Wanted::Another(Destination { arrival, .. })) => {
                let entered = loaded.and_then(|room| match arrival {
                    Some(pose) if !can_stand(&room, pose) => Err(format!(
                        "{}: the arrival at {} is not in an open cell",
                        room.file, pose.position
                    )),
                    _ => Ok(room),
                });
                let outcome = entered.map(|room| self.change_room(room, arrival));
                // Only the tally leads to a level's start, and it must be there to try again.
                self.state.visit.is_over = outcome.is_err() && arrival.is_none();
                self.state.visit.passage = brightening(darkness);
                outcome
            }
        };
        outcome.inspect_err(|reason| self.toast(reason))
    }

    /// Starts from black, as after a portal.
    pub fn fade_in(&mut self) {
        self.state.visit.passage = brightening(MAX_DARKNESS);
    }

    /// Swaps in an edited version of the room. The things start again, but the player keeps what
    /// they carry, and their place if there is still room there.
    pub fn reload(&mut self, room: Arc<Room>) {
        let Player { position, angle, pitch, flashlight, .. } = self.state.player;
        self.change_room(room, self.state.visit.entry);
        let has_room = self.has_room_at(position.whole);
        let State { player, visit, .. } = &mut self.state;
        if has_room {
            (player.position, player.angle, player.pitch) = (position, angle, pitch);
        }
        player.flashlight = flashlight;
        (visit.cued, visit.disarmed) = (None, Some(player.position.cell()));
        self.settle();
    }

    fn restart(&mut self, room: Arc<Room>) {
        let state = &mut self.state;
        let old = std::mem::replace(&mut state.player, Player::new(&room.rules));
        state.player.weapons.extend(old.weapons);
        state.player.weapon = old.weapon;
        state.paused = false;
        state.variables.clear();
        self.change_room(room, self.state.visit.entry);
    }

    fn change_room(&mut self, room: Arc<Room>, entry: Option<Pose>) {
        self.state.enter(&room, entry);
        let events = std::mem::take(&mut self.events);
        *self = Self { events, ..Self::assemble(room, self.state.clone()) };
    }
}

fn brightening(darkness: u8) -> Option<Passage> {
    (darkness > 0).then_some(Passage { destination: None, darkness })
}

fn can_stand(room: &Room, pose: Pose) -> bool {
    let cell = pose.position.div_euclid(glam::IVec2::splat(CELL_UNITS));
    room.level.cells.contains(cell) && !room.level.obstacles()[cell]
}

impl State {
    /// Begins a visit to `room` at `entry`, or at its start if there is none or no standing there.
    pub(crate) fn enter(&mut self, room: &Room, entry: Option<Pose>) {
        let (level, entry) = (&room.level, entry.filter(|&pose| can_stand(room, pose)));
        let player = &mut self.player;
        player.place(entry.unwrap_or(level.start));
        player.flashlight = level.lighting.flashlight.on;
        (player.swing, player.cooldown, player.hurt, player.cheered) = (None, 0, 0, 0);
        let mut doors = Vec::from_iter(level.cells.iter().filter_map(|(cell, &tile)| {
            let Body::Door { open: Fixed::ONE, latch, .. } = &level.tiles[usize::from(tile)].body
            else {
                return None;
            };
            latch.closes_after.map(|_| Door::at_rest(cell, Fixed::ONE))
        }));
        doors.sort_unstable_by_key(|door| door.cell.to_array());
        self.visit = Visit {
            layout: room.layout(),
            entry,
            doors,
            trips: vec![Trip::default(); level.triggers.len()],
            taps: level.sources.iter().map(|source| Tap { on: source.on, starts: 0 }).collect(),
            seen: Seen::new(level.cells.size()),
            disarmed: Some(player.position.cell()),
            cued: level.cutscenes.iter().position(|track| track.autoplay),
            actors: (0..room.things().len()).map(|index| self.cast(room, index)).collect(),
            ..Visit::default()
        };
    }

    fn cast(&self, room: &Room, index: usize) -> Actor {
        let (thing, odds) =
            (&room.things()[index], room.rules.difficulties[self.difficulty as usize]);
        let is_there = index < room.level.things.len() && thing.from_difficulty <= self.difficulty;
        Actor {
            activity: if is_there { Activity::Resting } else { Activity::Absent },
            position: Position::at(thing.position),
            angle: thing.angle,
            health: match &room.kind(index).role {
                Role::Enemy(enemy) => percent(enemy.health, odds.enemy_health).max(1),
                Role::Prop(Some(breakable)) => breakable.health,
                _ => 0,
            },
            ..Actor::default()
        }
    }
}
