//! Leaving a level: portals, the fade, and requesting the next level.
//!
//! The simulation cannot read files. It requests a level and changes nothing until its owner has
//! answered, so a load that fails leaves the present level as it was.

use std::sync::Arc;

use twinray_level::Sound;
use twinray_level::limits::MAX_DARKNESS;

use super::entering::can_stand;
use crate::state::{Destination, TransitionState};
use crate::{PreparedLevel, Simulation};

/// A level that the simulation needs loaded.
#[derive(Clone, Debug)]
pub(crate) enum LoadRequest {
    Restart { from_entry: bool },
    Level(Destination),
}

impl Simulation {
    pub(super) fn step_on_portal(&mut self) {
        let (cell, level_state) = (self.state.player.position.cell(), &mut self.state.level);
        level_state.disarmed_portal.take_if(|disarmed_portal| *disarmed_portal != cell);
        if self.prepared.transition_at(cell).is_some() && level_state.disarmed_portal.is_none() {
            (level_state.disarmed_portal, level_state.portal) = (Some(cell), Some(cell));
            if self.version.runs_triggers_before_portal() {
                self.run_triggers();
            } else {
                self.take_portal();
            }
        }
    }

    /// Leaves by the portal that the player has stepped on, if they have.
    pub(super) fn take_portal(&mut self) {
        if let Some(exit) =
            self.state.level.portal.and_then(|cell| self.prepared.transition_at(cell))
        {
            self.sound(Sound::PORTAL, None);
            self.take_transition(exit, 0);
        }
    }

    pub(super) fn take_transition(&mut self, index: usize, darkness: u8) {
        let exit = &self.prepared.level.transitions[index];
        let (level, arrival) = (self.prepared.rules.saved_name(&exit.target), Some(exit.arrival));
        self.leave(Destination { level, arrival, fade: exit.fade, is_action: false }, darkness);
    }

    pub(super) fn leave(&mut self, destination: Destination, darkness: u8) {
        self.state.level.portal = None;
        self.load_request = (!destination.fade).then(|| LoadRequest::Level(destination.clone()));
        self.state.level.transition =
            Some(TransitionState { destination: Some(destination), darkness });
    }

    /// One step of the fade out or in.
    pub(crate) fn fade(&mut self) {
        let Some(transition) = &mut self.state.level.transition else { return };
        if let Some(destination) = &transition.destination {
            transition.darkness = (transition.darkness + 1).min(MAX_DARKNESS);
            if transition.darkness == MAX_DARKNESS {
                self.load_request = Some(LoadRequest::Level(destination.clone()));
            }
        } else {
            self.state.level.transition = fading_in(transition.darkness.saturating_sub(1));
        }
    }

    /// The name of the level file that the last tick asked for. The owner loads it, and calls
    /// [`finish_load`](Self::finish_load).
    pub fn requested_level(&self) -> Option<&str> {
        self.load_request.as_ref().map(|load_request| match load_request {
            LoadRequest::Restart { .. } => self.prepared.file.as_str(),
            LoadRequest::Level(Destination { level, .. }) => {
                self.prepared.rules.level_file(level).unwrap_or(level)
            }
        })
    }

    /// Takes the level that was requested, or why it could not be loaded. If it is not entered, the
    /// reason is shown as a toast and returned.
    pub fn finish_load(
        &mut self,
        loaded: Result<Arc<PreparedLevel>, String>,
    ) -> Result<(), String> {
        let darkness = self.state.darkness();
        let outcome = match self.load_request.take() {
            None => return Ok(()),
            Some(LoadRequest::Restart { from_entry }) => {
                loaded.map(|prepared| self.restart(prepared, from_entry))
            }
            Some(LoadRequest::Level(Destination { arrival, is_action, .. })) => {
                let entered = loaded.and_then(|prepared| match arrival {
                    Some(pose) if !can_stand(&prepared, pose.position) => Err(format!(
                        "{}: the arrival at {} is not in an open cell",
                        prepared.file, pose.position
                    )),
                    _ => Ok(prepared),
                });
                let outcome = entered.map(|prepared| self.travel(prepared, arrival));
                // The tally that led here must be there to try again.
                if outcome.is_err() {
                    self.state.level.is_over = arrival.is_none() && !is_action;
                }
                self.state.level.transition = fading_in(darkness);
                outcome
            }
        };
        outcome.inspect_err(|reason| self.toast(reason))
    }

    /// Starts from black, as after a portal.
    pub fn fade_in(&mut self) {
        self.state.level.transition = fading_in(MAX_DARKNESS);
    }
}

fn fading_in(darkness: u8) -> Option<TransitionState> {
    (darkness > 0).then_some(TransitionState { destination: None, darkness })
}
