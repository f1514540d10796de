//! How a cutscene starts and ends, and what its commands do beyond the camera.

use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::{Action, CommandKind, Pose};

use super::damage::Target;
use crate::{Buttons, Event, Input, Mode, Playhead, Simulation, Viewpoint};

impl Simulation {
    pub(crate) fn start_queued_cutscene(&mut self) {
        if self.is_playing()
            && let Some(index) = self.state.level.queued_cutscene.take()
        {
            self.start_cutscene(index);
        }
    }

    /// Starts the first cutscene that is not a trigger's, so that the key cannot jump the story.
    /// It is a preview, or the key would take the player wherever the camera goes.
    pub(super) fn start_key_cutscene(&mut self) -> bool {
        let level = &self.prepared.level;
        let has_no_trigger = |index: &usize| !self.prepared.logic.started_cutscenes.contains(index);
        let is_preview =
            self.version.previews_cutscenes() && !self.prepared.key_cutscene_moves_player;
        let first = (0..level.cutscenes.len()).find(has_no_trigger);
        let first = first.filter(|_| self.prepared.rules.player.cutscene_key);
        first.is_some_and(|index| self.start_playhead(index, is_preview))
    }

    /// Starts the level's cutscene `index` from the player's eye, and runs its tick 0. Returns false
    /// if there is no such cutscene, or it is empty.
    pub fn start_cutscene(&mut self, index: usize) -> bool {
        self.start_playhead(index, false)
    }

    fn start_playhead(&mut self, index: usize, is_preview: bool) -> bool {
        if self.prepared.level.cutscenes.get(index).is_none_or(|track| track.commands.is_empty()) {
            return false;
        }
        let mut playhead = Playhead::new(index, self.eye(), self.state.player.angle);
        playhead.is_preview = is_preview;
        (self.state.level.playhead, self.state.level.queued_cutscene) = (Some(playhead), None);
        self.cut_camera();
        self.run_commands();
        true
    }

    pub(crate) fn run_cutscene(&mut self, input: &Input) {
        let Some(playhead) = &self.state.level.playhead else { return };
        if !input.buttons.contains(Buttons::SKIP) {
            self.advance_cutscene();
        } else if self.prepared.level.cutscenes[playhead.cutscene].skips_to_end {
            while self.state.mode() == Mode::Cutscene {
                self.advance_cutscene();
            }
            self.events
                .retain(|event| !matches!(event, Event::CutsceneSound { name: Some(_), .. }));
        } else {
            self.queue_skipped_actions();
            self.end_cutscene();
        }
    }

    /// Queues the actions that a skip would lose. The level may not be finished without them.
    fn queue_skipped_actions(&mut self) {
        let prepared = self.prepared.clone();
        let Some(playhead) = self.state.level.playhead.clone().filter(|it| !it.is_preview) else {
            return;
        };
        let commands = prepared.level.cutscenes[playhead.cutscene].commands.iter().enumerate();
        let waiting = self.state.level.changes.scripts.len();
        for (index, command) in commands.skip(playhead.next) {
            match &command.kind {
                CommandKind::End | CommandKind::ChangeRoom { .. } => break,
                CommandKind::Action(action) if !is_only_seen(action) => {
                    let program = prepared.logic.commands.get(&(playhead.cutscene, index));
                    self.queue(program.copied(), None);
                }
                _ => {}
            }
        }
        // They come before the actions that were waiting for the cutscene to end.
        self.state.level.changes.scripts.rotate_left(waiting);
    }

    fn advance_cutscene(&mut self) {
        if let Some(playhead) = &mut self.state.level.playhead {
            playhead.advance(&self.prepared.level.cutscenes[playhead.cutscene]);
        }
        self.run_commands();
    }

    fn run_commands(&mut self) {
        let prepared = self.prepared.clone();
        while let Some(playhead) = &mut self.state.level.playhead {
            let track = &prepared.level.cutscenes[playhead.cutscene];
            let Some(kind) =
                playhead.run_due(track, |to| self.collision.heights(to / CELL_UNITS).floor)
            else {
                return;
            };
            match *kind {
                CommandKind::End => self.end_cutscene(),
                CommandKind::Move { duration: 0, .. } | CommandKind::Pan { duration: 0, .. } => {
                    self.cut_camera();
                }
                CommandKind::Sound { string, looping } => {
                    let name = string.map(|string| track.strings[string].clone());
                    self.events.push(Event::CutsceneSound { name, looping });
                }
                CommandKind::Emit { source, on } => self.switch_emitter(source, on),
                CommandKind::Action(ref action) if is_only_seen(action) || !playhead.is_preview => {
                    let command = (playhead.cutscene, playhead.next - 1);
                    self.start(prepared.logic.commands.get(&command).copied(), None);
                    if self.state.player.health <= 0 {
                        self.end_cutscene();
                    } else if self.state.level.modal.is_some() {
                        return;
                    }
                }
                CommandKind::ChangeRoom { .. } if playhead.is_preview => self.end_cutscene(),
                CommandKind::ChangeRoom { transition } => {
                    let darkness = playhead.darkness;
                    self.end_cutscene();
                    self.take_transition(transition, darkness);
                }
                _ => {}
            }
        }
    }

    pub(super) fn end_cutscene(&mut self) {
        let Some(Playhead { cutscene, eye, angle, is_preview, .. }) =
            self.state.level.playhead.take()
        else {
            return;
        };
        self.events.push(Event::CutsceneSound { name: None, looping: false });
        let position = eye / POINTS_PER_UNIT;
        let moves_player = !is_preview && !self.prepared.level.cutscenes[cutscene].leaves_player;
        if moves_player && !self.prepared.is_flat && eye == self.state.player.point() {
            // They may be in the air, crouching, or on the edge of a drop.
            (self.state.player.angle, self.state.player.pitch) = (angle, Fixed::ZERO);
        } else if moves_player && self.player_fits_at(position) {
            self.state.player.place(Pose { position, angle });
            self.fit(Target::Player);
        }
        self.state.level.disarmed_portal = Some(self.state.player.position.cell());
        self.cut_camera();
    }

    /// Keeps the view from interpolating across a jump of the camera.
    pub(super) fn cut_camera(&mut self) {
        self.previous.viewpoint = Viewpoint::of(self);
    }
}

/// Whether `action` is gone in a moment, so that a preview can do it and a skip can drop it.
fn is_only_seen(action: &Action) -> bool {
    matches!(action, Action::Shake { .. } | Action::Flash { .. })
}
