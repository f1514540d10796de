//! How a cutscene starts and ends, and what its commands do beyond the camera.

use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{Action, Pose};

use crate::{Buttons, Event, Game, Input, Playhead, Viewpoint};

impl Game {
    /// Starts the first cutscene that plays by itself, once in a visit.
    pub(crate) fn autoplay(&mut self) {
        let tracks = &self.room.level.cutscenes;
        if std::mem::take(&mut self.state.visit.is_fresh)
            && let Some(index) = tracks.iter().position(|track| track.autoplay)
        {
            self.start_cutscene(index);
        }
    }

    /// Starts the level's cutscene `index` from the player's eye, and runs its tick 0. Returns false
    /// if there is no such track, or it is empty.
    pub fn start_cutscene(&mut self, index: usize) -> bool {
        if self.room.level.cutscenes.get(index).is_none_or(|track| track.commands.is_empty()) {
            return false;
        }
        let player = &self.state.player;
        self.state.visit.is_fresh = false;
        self.state.visit.playhead = Some(Playhead::new(index, player.point(), player.angle));
        self.cut();
        self.run_commands();
        true
    }

    pub(crate) fn run_cutscene(&mut self, input: &Input) {
        if input.buttons.contains(Buttons::SKIP) {
            return self.end_cutscene();
        }
        if let Some(playhead) = &mut self.state.visit.playhead {
            playhead.advance(&self.room.level.cutscenes[playhead.cutscene]);
        }
        self.run_commands();
    }

    fn run_commands(&mut self) {
        let room = self.room.clone();
        while let Some(playhead) = &mut self.state.visit.playhead {
            let track = &room.level.cutscenes[playhead.cutscene];
            let Some(action) = playhead.run_due(track) else { return };
            match action {
                Action::End => self.end_cutscene(),
                Action::Move { duration: 0, .. } | Action::Pan { duration: 0, .. } => self.cut(),
                Action::Sound { string, looping } => {
                    let name = string.map(|string| track.strings[string].clone());
                    self.events.push(Event::CutsceneSound { name, looping });
                }
                Action::Emit { source, on } => {
                    let tap = &mut self.state.visit.taps[source];
                    (tap.on, tap.starts) = (on, tap.starts.wrapping_add(on.into()));
                }
                Action::ChangeRoom { transition } => {
                    let darkness = playhead.darkness;
                    self.end_cutscene();
                    self.take_exit(transition, darkness);
                }
                _ => {}
            }
        }
    }

    fn end_cutscene(&mut self) {
        let Some(Playhead { eye, angle, .. }) = self.state.visit.playhead.take() else { return };
        self.events.push(Event::CutsceneSound { name: None, looping: false });
        let position = eye / POINTS_PER_UNIT;
        if self.has_room_at(position) {
            self.state.player.place(Pose { position, angle });
        }
        self.state.visit.disarmed = Some(self.state.player.position.cell());
        self.cut();
    }

    /// Keeps the picture from gliding to where the camera has jumped.
    fn cut(&mut self) {
        self.before.viewpoint = Viewpoint::of(&self.state);
    }
}
