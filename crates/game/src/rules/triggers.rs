//! Triggers: when they fire, and in what order.
//!
//! A trigger that interrupts play holds back the later ones until play resumes, so none is lost.
//! The tally waits for all of them, and so does a portal that the player has stepped on.

use twinray_level::{Action, TriggerEvent};

use crate::logic::{PreparedTrigger, Script};
use crate::{Activity, Event, Simulation};

// The indices among a kind's `action_lists`. A pickup has no phases, and an enemy no `on_pickup`, so
// those two share an index.
const ON_USE: usize = 0;
pub(super) const ON_DEATH: usize = 1;
pub(super) const ON_PICKUP: usize = 2;
pub(super) const FIRST_PHASE: usize = 2;

impl Simulation {
    pub(crate) fn run_triggers(&mut self) {
        let prepared = self.prepared.clone();
        let mut are_all_dead = None;
        for (index, trigger) in prepared.logic.triggers.iter().enumerate() {
            self.poll_trigger(index, trigger, &mut are_all_dead);
        }
        self.resume_scripts();
        for index in 0..prepared.logic.triggers.len() {
            if self.state.level.triggers[index].due && self.is_playing() {
                self.run_due_trigger(index, true);
                self.start_queued_cutscene();
            }
        }
        match (self.is_playing(), self.state.level.is_over) {
            (true, true) => self.open_tally(),
            (true, false) => self.take_portal(),
            (false, _) => {}
        }
    }

    /// Marks the trigger `index` as due, if what it waits for has just come about.
    fn poll_trigger(
        &mut self,
        index: usize,
        trigger: &PreparedTrigger,
        are_all_dead: &mut Option<bool>,
    ) {
        let (state, played) = (self.state.level.triggers[index], self.state.level.played);
        let is_enabled = state.enabled.unwrap_or(trigger.source.enabled);
        let is_armed = self.is_armed(index);
        let is_inside = |simulation: &Self| {
            trigger
                .source
                .cause
                .area()
                .is_some_and(|it| it.contains(simulation.state.player.position.cell()))
        };
        let holds = match trigger.source.cause {
            TriggerEvent::Enter { .. } => is_enabled && is_inside(self),
            TriggerEvent::Leave { .. } => is_inside(self),
            TriggerEvent::KillAll => {
                is_enabled
                    && *are_all_dead.get_or_insert_with(|| self.are_all_dead())
                    && self.may_follow_death(trigger, state.held)
            }
            TriggerEvent::Death => {
                is_armed
                    && self.has_died_out(&trigger.things)
                    && self.may_follow_death(trigger, state.held)
            }
            TriggerEvent::Condition => is_armed && self.passes(&trigger.tests, None),
            TriggerEvent::Timer { period } => {
                if is_armed && played.saturating_sub(state.timer_start) >= period.into() {
                    let state = &mut self.state.level.triggers[index];
                    (state.due, state.timer_start) = (true, played);
                }
                false
            }
            _ => false,
        };
        let is_leave = matches!(trigger.source.cause, TriggerEvent::Leave { .. });
        let state = &mut self.state.level.triggers[index];
        state.due |= holds != state.held && holds != is_leave;
        state.held = holds;
    }

    /// Whether a trigger whose things are dead is due now, or `was_due` already. It waits for its
    /// conditions to hold. If one is a chance, they are instead tested once, as it fires, since a
    /// chance that is tested in every tick passes in the end.
    fn may_follow_death(&mut self, trigger: &PreparedTrigger, was_due: bool) -> bool {
        was_due || trigger.has_chance || self.passes(&trigger.tests, self.subject_of(trigger))
    }

    /// The thing that `self` names: the switch, or the last of its things to die.
    fn subject_of(&self, trigger: &PreparedTrigger) -> Option<usize> {
        if let TriggerEvent::Switch { thing } = trigger.source.cause {
            return Some(thing);
        }
        let actors = &self.state.level.actors;
        trigger
            .things
            .iter()
            .copied()
            .min_by_key(|&it| (actors[it].activity != Activity::Dead, actors[it].age))
    }

    fn run_due_trigger(&mut self, index: usize, may_interrupt: bool) {
        self.state.level.triggers[index].due = false;
        let trigger = &self.prepared.logic.triggers[index];
        let is_tested = match trigger.source.cause {
            TriggerEvent::Condition => true,
            TriggerEvent::KillAll | TriggerEvent::Death => !trigger.has_chance,
            _ => false,
        };
        let script = self.fire_trigger(index, self.subject_of(trigger), !is_tested);
        self.run_scripts(Vec::from_iter(script), may_interrupt);
    }

    /// Fires the trigger `index` if it can fire, and returns its script for the caller to run.
    pub(super) fn fire_trigger(
        &mut self,
        index: usize,
        subject: Option<usize>,
        tests_conditions: bool,
    ) -> Option<Script> {
        let prepared = self.prepared.clone();
        let trigger = &prepared.logic.triggers[index];
        let can_fire =
            self.is_armed(index) && (!tests_conditions || self.passes(&trigger.tests, subject));
        if !can_fire {
            return None;
        }
        self.state.level.triggers[index].fired = true;
        self.events.push(Event::Triggered(index));
        Some(Script::new(trigger.program?, subject))
    }

    /// Whether the trigger `index` is enabled, and has not fired for the last time.
    pub(super) fn is_armed(&self, index: usize) -> bool {
        let (trigger, state) =
            (&self.prepared.logic.triggers[index].source, self.state.level.triggers[index]);
        state.enabled.unwrap_or(trigger.enabled) && (trigger.repeats || !state.fired)
    }

    /// Runs the `start` triggers at once, so that the first frame shows what they change.
    pub(crate) fn run_start_triggers(&mut self) {
        for index in 0..self.prepared.logic.triggers.len() {
            if self.prepared.logic.triggers[index].source.cause == TriggerEvent::Start {
                self.run_due_trigger(index, false);
            }
        }
    }

    /// Queues the actions of the thing's kind for this `event`, and then its triggers.
    pub(super) fn notify(&mut self, event: TriggerEvent, thing: usize) {
        let prepared = self.prepared.clone();
        let list = match event {
            TriggerEvent::Use => ON_USE,
            TriggerEvent::Death => ON_DEATH,
            _ => ON_PICKUP,
        };
        self.queue(prepared.kind_program(thing, list), Some(thing));
        // A death is polled for, since it waits for the rest of the group.
        let listeners = prepared.triggers_of(thing, event).filter(|_| event != TriggerEvent::Death);
        listeners.for_each(|index| self.queue(prepared.logic.triggers[index].starter, Some(thing)));
    }

    pub(super) fn mark_switch_triggers(&mut self, thing: usize) {
        for (trigger, trigger_state) in
            self.prepared.level.triggers.iter().zip(&mut self.state.level.triggers)
        {
            trigger_state.due |= trigger.cause == TriggerEvent::Switch { thing };
        }
    }

    /// A timer starts when it is enabled.
    pub(super) fn enable_trigger(&mut self, index: usize, is_on: bool) {
        let (level_state, trigger) = (&mut self.state.level, &self.prepared.logic.triggers[index]);
        let state = &mut level_state.triggers[index];
        if state.enabled.replace(is_on).unwrap_or(trigger.source.enabled) != is_on {
            state.timer_start = level_state.played;
        }
    }

    /// Keeps a teleporter that the player has arrived on from firing until they have left it.
    pub(super) fn disarm_teleporters(&mut self) {
        let (here, triggers) = (self.state.player.position.cell(), &self.prepared.logic.triggers);
        for (PreparedTrigger { source, .. }, state) in
            triggers.iter().zip(&mut self.state.level.triggers)
        {
            state.held |= source.cause.area().is_some_and(|area| area.contains(here))
                && Action::all_in(&source.actions).any(|it| matches!(it, Action::Teleport { .. }));
        }
    }

    fn are_all_dead(&self) -> bool {
        let mut actors = self.state.level.actors.iter().enumerate();
        !actors.any(|(index, actor)| actor.is_active() && self.prepared.enemy(index).is_some())
    }

    /// Whether none of `things` is left, and one is dead or all are only in a harder game.
    fn has_died_out(&self, things: &[usize]) -> bool {
        let actors = || things.iter().map(|&index| &self.state.level.actors[index]);
        let is_left_out =
            |&index: &usize| self.prepared.things()[index].from_difficulty > self.state.difficulty;
        !actors().any(|it| it.is_active())
            && (actors().any(|it| it.activity == Activity::Dead)
                || !things.is_empty() && things.iter().all(is_left_out))
    }

    /// Does what the shorthand keys of the trigger `index` say. Its dialog is read first, and then
    /// its cutscene plays. The level ends after those, and after any actions.
    pub(super) fn run_shorthand(&mut self, index: usize, subject: Option<usize>) {
        let prepared = self.prepared.clone();
        let trigger = &prepared.logic.triggers[index].source;
        trigger.opens.iter().for_each(|&cell| self.unlock(cell));
        if let Some(toast) = &trigger.toast {
            self.toast(self.fill_in(toast));
        }
        if let Some(name) =
            trigger.dialog.as_ref().filter(|it| prepared.level.dialogs.contains_key(*it))
        {
            self.open_dialog(Some(name), subject);
        }
        self.state.level.is_over |= trigger.ends_level && trigger.actions.is_empty();
        if trigger.cutscene.is_some() {
            self.state.level.queued_cutscene = trigger.cutscene;
            self.start_queued_cutscene();
        }
    }
}
