//! The panels that stop play: dialogs, story screens, and the tally at the end of a level.

use serde::{Deserialize, Serialize};
use twinray_level::{Screen, Sound, ThingRole};

use super::push_walls::is_secret;
use crate::state::Destination;
use crate::{Activity, Buttons, Event, Input, Modal, Simulation};

/// A level's statistics. Each pair is a count and its total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Enemies.
    pub kills: [usize; 2],
    /// Push walls.
    pub secrets: [usize; 2],
    /// The level's pickups that score.
    pub treasure: [usize; 2],
    /// The time in play.
    pub ticks: u64,
}

impl Simulation {
    /// This level's statistics so far.
    pub fn tally(&self) -> Tally {
        let (level, level_state) = (&self.prepared.level, &self.state.level);
        let secrets = level.push_walls().filter(|(_, push)| is_secret(push)).count();
        let mut tally = Tally {
            secrets: [level_state.walls.len(), secrets],
            ticks: level_state.played,
            ..Tally::default()
        };
        for (index, (thing, actor)) in level.things.iter().zip(&level_state.actors).enumerate() {
            let count = match &self.prepared.kind(index).role {
                _ if thing.from_difficulty > self.state.difficulty => continue,
                _ if actor.activity == Activity::Hidden => continue,
                ThingRole::Enemy(_) => &mut tally.kills,
                ThingRole::Pickup(pickup) if pickup.score > 0 => &mut tally.treasure,
                _ => continue,
            };
            count[0] += usize::from(matches!(actor.activity, Activity::Absent | Activity::Dead));
            count[1] += 1;
        }
        tally
    }

    /// This level's statistics, with the time of earlier visits if it starts afresh on each.
    pub(super) fn tally_of_all_visits(&self) -> Tally {
        let earlier = self.state.tallies.get(&self.prepared.saved_name());
        let earlier = earlier.filter(|_| !self.prepared.level.remembered);
        let tally = self.tally();
        Tally { ticks: tally.ticks.saturating_add(earlier.map_or(0, |it| it.ticks)), ..tally }
    }

    /// The sum of the statistics of this level and of the others that the player has been in, or
    /// `None` if there are no others.
    pub fn game_tally(&self) -> Option<Tally> {
        let own = self.prepared.saved_name();
        let others = || self.state.tallies.iter().filter(|(name, _)| **name != own);
        let add =
            |one: [usize; 2], other: [usize; 2]| [0, 1].map(|at| one[at].saturating_add(other[at]));
        others().next()?;
        Some(others().fold(self.tally_of_all_visits(), |sum, (_, level)| Tally {
            kills: add(sum.kills, level.kills),
            secrets: add(sum.secrets, level.secrets),
            treasure: add(sum.treasure, level.treasure),
            ticks: sum.ticks.saturating_add(level.ticks),
        }))
    }

    /// Whether another level follows the tally. If none does, the game is over.
    pub fn has_next_level(&self) -> bool {
        let level_state = &self.state.level;
        !level_state.ends_game
            && (self.prepared.level.next_level.is_some() || level_state.portal.is_some())
    }

    /// Brings up the tally, as soon as nothing else is going on.
    pub fn end_level(&mut self) {
        self.state.level.is_over = true;
        if self.is_playing() {
            self.open_tally();
        }
    }

    pub(super) fn open_tally(&mut self) {
        self.state.level.is_over = false;
        self.state.level.modal = Some(Modal::Tally);
        self.sound(Sound::TALLY, None);
    }

    /// Shows `screens` one by one, if there are any. They may be those that follow the tally.
    pub(crate) fn open_screens<'a>(
        &mut self,
        screens: impl IntoIterator<Item = &'a Screen>,
        is_outro: bool,
    ) {
        let fill = |it: &Screen| Screen { text: self.fill_in(&it.text).into(), ..it.clone() };
        let screens = Vec::from_iter(screens.into_iter().map(fill));
        if !screens.is_empty() {
            self.state.level.modal = Some(Modal::Story { screens, is_outro });
        }
    }

    /// Use goes on, and skip passes all of a story. The last panel of a game stays open.
    pub(crate) fn run_modal(&mut self, input: &Input) {
        let (prepared, is_skipping) =
            (self.prepared.clone(), input.buttons.contains(Buttons::SKIP));
        let ending = if self.has_next_level() { &[][..] } else { &prepared.rules.ending };
        let outro = prepared.level.outro.iter().chain(ending);
        let has_next_level = self.has_next_level();
        match &mut self.state.level.modal {
            Some(Modal::Dialog { .. }) => return self.run_dialog(input),
            _ if !is_skipping && !input.buttons.contains(Buttons::USE) => return,
            Some(Modal::Story { screens, .. }) if screens.len() > 1 && !is_skipping => {
                screens.remove(0);
            }
            modal @ Some(Modal::Story { is_outro: false, .. }) => *modal = None,
            Some(Modal::Tally) if outro.clone().next().is_some() => self.open_screens(outro, true),
            _ if !has_next_level => return self.events.push(Event::Finished),
            _ => {
                self.state.level.modal = None;
                let is_on_portal = self.state.level.portal.is_some();
                if let Some(file) = prepared.level.next_level.as_ref().filter(|_| !is_on_portal) {
                    let level = prepared.rules.saved_name(file);
                    self.leave(
                        Destination { level, arrival: None, fade: true, is_action: false },
                        0,
                    );
                }
            }
        }
        self.sound(Sound::PAGE, None);
    }
}
