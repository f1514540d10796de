//! Entering a level: for the first time, on coming back, by a restart, and after an update.

use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::{Pose, Word};

use super::damage::Target;
use crate::collision_map::CellContents;
use crate::logic::Script;
use crate::remembered::RememberedLevel;
use crate::state::{Checkpoint, Toast};
use crate::{Event, LevelState, Player, Position, PreparedLevel, Simulation, State};

/// The toast of a level that an update has rebuilt.
fn rebuilt_toast(prepared: &PreparedLevel) -> Toast {
    Toast::new(prepared.rules.words[Word::LevelChanged].into())
}

impl Simulation {
    /// Goes to `prepared`, at `arrival` or else at its start. Only a tally gives no arrival.
    pub(super) fn travel(&mut self, prepared: Arc<PreparedLevel>, arrival: Option<Pose>) {
        let tally = self.tally_of_all_visits();
        let (state, is_same) = (&mut self.state, prepared.file == self.prepared.file);
        let remembers = self.version.remembers_levels();
        if let Some(pose) = arrival.filter(|_| is_same && remembers) {
            state.follow_update(&prepared);
            state.place_player(pose);
            state.level.is_over = false;
            return self.set_level(prepared);
        }
        // It may be from a trigger on the portal, and have had no time to be read.
        let toast = state.level.toast.take();
        let left = self.prepared.saved_name();
        state.tallies.insert(left.clone(), tally);
        state.remembered.remove(&left);
        if remembers && self.prepared.level.remembered && !is_same {
            let level_state = std::mem::take(&mut state.level);
            let level = RememberedLevel::of(level_state, &self.prepared, state.difficulty);
            state.remembered.insert(left.clone(), level);
        }
        if !is_same {
            state.previous_level = Some(left);
        }
        let is_first_visit = !state.tallies.contains_key(&prepared.saved_name());
        state.enter(&prepared, arrival);
        state.set_checkpoint();
        state.level.toast = state.level.toast.take().or(toast);
        self.events.push(Event::LevelEntered);
        self.set_level(prepared);
        self.rearm_ways_onward();
        self.begin_visit(is_first_visit);
    }

    /// Runs the `start` triggers, and on the first visit opens the level's intro.
    pub(crate) fn begin_visit(&mut self, is_first: bool) {
        self.run_start_triggers();
        if is_first {
            self.open_screens(&self.prepared.clone().level.intro, false);
        }
    }

    /// Does what the action `checkpoint` does.
    pub fn checkpoint(&mut self) {
        self.take_checkpoint(&[]);
    }

    /// Makes this moment the one that a restart goes back to, with the scripts that are `running`.
    /// It does nothing while the player is on the way out of the level.
    pub(super) fn take_checkpoint(&mut self, running: &[Script]) {
        if !self.is_player_in_control() {
            return;
        }
        let mut level_state = self.state.level.clone();
        running.iter().for_each(|&script| level_state.changes.scripts.push_front(script));
        let level = RememberedLevel::of(level_state, &self.prepared, self.state.difficulty);
        let entry =
            self.state.checkpoint.take().map(|last| last.entry.clone().unwrap_or(last.into()));
        self.state.set_checkpoint();
        if let Some(checkpoint) = &mut self.state.checkpoint {
            (checkpoint.level, checkpoint.entry) = (Some(level.into()), entry);
        }
        self.events.push(Event::Checkpoint);
    }

    /// Whether a restart goes back to a `checkpoint` action.
    pub fn has_checkpoint(&self) -> bool {
        self.state.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.level.is_some())
    }

    /// Goes back to the last checkpoint or, with `from_entry`, to the moment of entering the level.
    pub(super) fn restart(&mut self, prepared: Arc<PreparedLevel>, from_entry: bool) {
        if from_entry
            && let Some(entry) = self.state.checkpoint.as_mut().and_then(|it| it.entry.take())
        {
            self.state.checkpoint = Some(*entry);
        }
        let (state, mut player) = (&mut self.state, Player::new(&prepared.rules));
        state.variables.clear();
        let mut restored = None;
        match state.checkpoint.clone().filter(|_| self.version.restarts_from_checkpoint()) {
            Some(checkpoint) => {
                player = checkpoint.player.with_at_least(player);
                state.variables = checkpoint.variables;
                restored = checkpoint.level.and_then(|it| it.restore(&prepared, state.difficulty));
            }
            None => player.weapons.extend(state.player.weapons.iter().cloned()),
        }
        if let Some(weapon) = state.player.weapon.take_if(|name| player.weapons.contains(name)) {
            player.weapon = Some(weapon);
        }
        (state.player, state.paused) = (player, false);
        if let Some(level_state) = restored {
            let Player { position, angle, elevation, is_crouching, eye_drop, .. } = state.player;
            state.level = LevelState { entry: state.level.entry, ..level_state };
            state.place_player(Pose { position: position.whole, angle });
            (state.player.elevation, state.player.is_crouching) = (elevation, is_crouching);
            state.player.eye_drop = eye_drop;
            state.player.settle();
            return self.set_level(prepared);
        }
        state.enter(&prepared, state.level.entry);
        self.set_level(prepared);
        self.rearm_ways_onward();
        self.begin_visit(false);
    }

    /// Swaps in an edited version of the level. The things start again, but the player keeps what
    /// they carry, and their place if there is still room there.
    pub fn reload(&mut self, prepared: Arc<PreparedLevel>) {
        let Player { position, elevation, angle, pitch, flashlight, .. } = self.state.player;
        self.state.translate(&self.prepared.rules.saved_names, &prepared.rules.saved_names);
        self.state.start_level_again(&prepared);
        self.set_level(prepared);
        let has_room = self.player_fits_at(position.whole);
        let State { player, level: level_state, .. } = &mut self.state;
        if has_room {
            (player.position, player.angle, player.pitch) = (position, angle, pitch);
            player.elevation = elevation;
        }
        player.flashlight = flashlight;
        (level_state.queued_cutscene, level_state.disarmed_portal) =
            (None, Some(player.position.cell()));
        self.fit(Target::Player);
        self.run_start_triggers();
        self.reset_interpolation();
    }

    /// Takes `prepared`, which the state has been made to fit.
    fn set_level(&mut self, prepared: Arc<PreparedLevel>) {
        self.prepared = prepared;
        self.rebuild();
        self.unstick_bodies();
    }

    /// Makes sure that nobody is inside a wall or a door, as they may be after an arrival in a
    /// remembered level, or after an update.
    pub(crate) fn unstick_bodies(&mut self) {
        let prepared = self.prepared.clone();
        let is_in_wall =
            |simulation: &Self, position: IVec2| !simulation.collision.fits(position, 1);
        self.free_player(|simulation| {
            is_in_wall(simulation, simulation.state.player.position.whole)
        });
        for (index, thing) in prepared.things().iter().enumerate() {
            let actor = &self.state.level.actors[index];
            let is_stuck = match prepared.enemy(index) {
                Some(_) => is_in_wall(self, actor.position.whole),
                None => self.collision.contents(actor.position.cell()) == CellContents::Wall,
            };
            if is_stuck && actor.is_active() {
                self.move_thing(index, Position::at(thing.position));
            }
        }
        self.give_bodies_headroom();
    }

    /// Makes sure that nobody is inside a floor or a ceiling. An update can move those and leave
    /// the level's layout as it was. It changes nothing in a state that play has led to.
    pub(crate) fn give_bodies_headroom(&mut self) {
        let prepared = self.prepared.clone();
        self.free_player(|simulation| {
            let cell = simulation.state.player.position.cell();
            let height = simulation.body_of(Target::Player).height / POINTS_PER_UNIT;
            !simulation.has_headroom(cell, height)
        });
        for (index, thing) in prepared.things().iter().enumerate() {
            let actor = &self.state.level.actors[index];
            let (cell, home) = (actor.position.cell(), thing.position / CELL_UNITS);
            // One that was put under a ceiling that moves may be waiting for it to rise.
            let is_buried = prepared.enemy(index).is_some_and(|enemy| {
                !self.has_headroom(cell, enemy.height) && self.has_headroom(home, enemy.height)
            });
            if is_buried && actor.is_active() && !self.is_movable(cell) {
                self.move_thing(index, Position::at(thing.position));
            }
        }
        self.fit_bodies();
    }

    /// If the player `is_shut_in`, opens their cell again, or else puts them where they came in.
    fn free_player(&mut self, is_shut_in: impl Fn(&Self) -> bool) {
        let prepared = self.prepared.clone();
        if is_shut_in(self) && !can_stand(&prepared, self.state.player.position.whole) {
            let entry = self.state.level.entry.filter(|pose| can_stand(&prepared, pose.position));
            self.state.place_player(entry.unwrap_or(prepared.level.start));
        }
        if is_shut_in(self) {
            self.reset_cell(self.state.player.position.cell());
        }
    }

    /// Opens again a door or a ceiling that has closed in `cell`, or takes away a wall that was
    /// pushed or put there.
    fn reset_cell(&mut self, cell: IVec2) {
        let (level_state, home) = (&mut self.state.level, self.collision.push_wall_in(cell));
        level_state.walls.retain(|wall| Some(wall.home) != home);
        level_state.changes.tiles.retain(|change| change.0 != cell);
        level_state.changes.heights.retain(|change| change.0 != cell);
        if let Some(door) = level_state.doors.iter_mut().find(|door| door.cell == cell) {
            (door.open, door.goal, door.held) = (Fixed::ONE, Fixed::ONE, 0);
        }
        self.rebuild();
    }
}

/// Whether `position` is in a cell that the level's file leaves open to a body.
pub(super) fn can_stand(prepared: &PreparedLevel, position: IVec2) -> bool {
    let cell = position.div_euclid(IVec2::splat(CELL_UNITS));
    prepared.level.cells.contains(cell) && !prepared.level.obstacles()[cell]
}

impl State {
    /// Enters `prepared`, with its remembered state if it has one. The player is put at `entry`, or at
    /// the level's start if there is none or no standing there.
    pub(crate) fn enter(&mut self, prepared: &PreparedLevel, entry: Option<Pose>) {
        let (level, entry) =
            (&prepared.level, entry.filter(|pose| can_stand(prepared, pose.position)));
        let name = prepared.saved_name();
        let remembered = self.remembered.get(&name).filter(|_| level.remembered);
        let (was_visited, fresh) =
            (remembered.is_some(), || LevelState::new(prepared, self.difficulty));
        self.level = match remembered.and_then(|level| level.restore(prepared, self.difficulty)) {
            Some(level_state) => level_state,
            None => {
                if let Some(lost) = self.remembered.remove(&name) {
                    let checkpoint = self.checkpoint.as_mut().map(|it| &mut it.player);
                    for player in checkpoint.into_iter().chain([&mut self.player]) {
                        player.keys.extend_from_slice(lost.spent_keys());
                    }
                }
                LevelState { toast: was_visited.then(|| rebuilt_toast(prepared)), ..fresh() }
            }
        };
        self.level.entry = entry;
        self.place_player(entry.unwrap_or(level.start));
        self.player.flashlight = level.lighting.flashlight.on;
        self.player.settle();
    }

    /// Makes the present moment the one that a restart goes back to.
    pub(crate) fn set_checkpoint(&mut self) {
        let (player, variables) = (self.player.clone(), self.variables.clone());
        self.checkpoint = Some(Checkpoint { player, variables, level: None, entry: None });
    }

    /// Makes the level state fit `prepared`, which may be an updated version of its level. If the
    /// level has been rebuilt, it starts again with what the player carries.
    pub(crate) fn follow_update(&mut self, prepared: &PreparedLevel) {
        let level_state = &self.level;
        if level_state.is_of(prepared) {
            return;
        }
        match level_state.migrate(
            |index| level_state.actors.get(index).copied(),
            prepared,
            self.difficulty,
        ) {
            Some(level_state) => self.level = level_state,
            None => {
                self.start_level_again(prepared);
                self.set_checkpoint();
                self.level.toast = Some(rebuilt_toast(prepared));
            }
        }
    }

    /// Starts the present level afresh as `prepared`, and gives back the keys that were spent in it.
    fn start_level_again(&mut self, prepared: &PreparedLevel) {
        self.remembered.remove(&prepared.saved_name());
        self.checkpoint.iter_mut().for_each(|checkpoint| checkpoint.level = None);
        self.player.keys.append(&mut self.level.spent_keys);
        self.enter(prepared, self.level.entry);
    }

    /// Moves the player at once. A portal there does not fire until they have left its cell.
    pub(super) fn place_player(&mut self, pose: Pose) {
        self.player.place(pose);
        self.level.disarmed_portal = Some(self.player.position.cell());
    }
}
