//! The executor: it runs scripts step by step, and puts aside those that have to wait.
//!
//! A script that interrupts play, as with a dialog, goes on when play does. No tick can run for
//! ever, since only `run` starts a trigger within the same tick, and that has a budget.

use std::collections::{BTreeSet, HashSet};

use twinray_level::record::Reference;
use twinray_level::{Action, Word};

use crate::logic::{Op, ProgramId, Script};
use crate::{Event, Mode, Simulation};

/// The most steps that one script can start with `run` in a tick. Once all scripts together have
/// started that many, any other `run` waits for the next tick.
const MAX_RUN_STEPS: usize = 16_384;
/// The most scripts that can be waiting in a level.
const MAX_SCRIPTS: usize = 32_768;
/// The most names that a message lists.
const MAX_NAMES: usize = 8;

/// What a script does after a step.
enum Flow {
    Next,
    Jump(usize),
    /// It goes on after this many ticks.
    Wait(u32),
    /// It tries the same step in the next tick. It may be because it `is_blocked` by a body.
    Retry {
        is_blocked: bool,
    },
    /// It runs these, in order, and then goes on.
    Call(Vec<Script>),
}

impl Simulation {
    /// Queues `program`, to run the next time that triggers do.
    pub(super) fn queue(&mut self, program: Option<ProgramId>, subject: Option<usize>) {
        program.into_iter().for_each(|program| self.suspend(Script::new(program, subject)));
    }

    /// Runs `program` now, as far as it can go.
    pub(super) fn start(&mut self, program: Option<ProgramId>, subject: Option<usize>) {
        self.run_scripts(Vec::from_iter(program.map(|it| Script::new(it, subject))), true);
    }

    /// Goes on with the scripts whose waits are over.
    pub(super) fn resume_scripts(&mut self) {
        // A trigger that repeats must not pile up behind a body, and then run many times at once.
        let mut blocked = HashSet::new();
        (self.state.level.changes.scripts)
            .retain(|it| !it.is_blocked || blocked.insert((it.program, it.step, it.subject)));
        for _ in 0..self.state.level.changes.scripts.len() {
            let Some(script) = self.state.level.changes.scripts.pop_front() else { return };
            if script.resumes_at <= self.state.level.played && self.is_playing() {
                self.run_scripts(vec![script], true);
            } else {
                self.state.level.changes.scripts.push_back(script);
            }
        }
    }

    /// Runs the scripts of `stack` from the last to the first. Unless they `may_interrupt`, they are
    /// put aside at the first step that would stop play.
    pub(super) fn run_scripts(&mut self, mut stack: Vec<Script>, mut may_interrupt: bool) {
        let (prepared, mut mode) = (self.prepared.clone(), self.state.mode());
        let steps_before = self.run_steps;
        while let Some(script) = stack.last_mut() {
            // An update to the level may have taken the program away.
            let program = prepared.logic.programs.get(&script.program);
            let Some(op) = program.and_then(|ops| ops.get(script.step)) else {
                stack.pop();
                continue;
            };
            if self.state.mode() != mode || !self.may_do(op, may_interrupt) {
                return stack.into_iter().rev().for_each(|script| self.suspend(script));
            }
            let (played, step) = (self.state.level.played, script.step);
            (script.step, script.is_blocked) = (step + 1, false);
            let flow = match op {
                Op::Do(Action::Run(_)) if steps_before > MAX_RUN_STEPS => {
                    Flow::Retry { is_blocked: false }
                }
                _ => self.run_op(op, script.subject),
            };
            match flow {
                Flow::Next | Flow::Wait(0) => {}
                Flow::Jump(step) => script.step = step,
                Flow::Wait(ticks) => {
                    self.suspend(Script { resumes_at: played + u64::from(ticks), ..*script });
                    stack.pop();
                }
                Flow::Retry { is_blocked } => {
                    self.suspend(Script { resumes_at: played + 1, step, is_blocked, ..*script });
                    stack.pop();
                }
                Flow::Call(called) => stack.extend(called.into_iter().rev()),
            }
            match op {
                Op::Do(Action::Run(_)) if self.run_steps - steps_before > MAX_RUN_STEPS => {
                    return self.report_stopped(&stack, Word::LoopTooLong, MAX_RUN_STEPS);
                }
                Op::Do(Action::Checkpoint) => self.take_checkpoint(&stack),
                // The player may never come back for the later actions.
                Op::Do(Action::GoToLevel { .. }) => {
                    (mode, may_interrupt) = (self.state.mode(), false);
                }
                _ => {}
            }
        }
    }

    fn may_do(&self, op: &Op, may_interrupt: bool) -> bool {
        let (mode, is_queued) = (self.state.mode(), self.state.level.queued_cutscene.is_some());
        let can_interrupt = may_interrupt && matches!(mode, Mode::Playing | Mode::Cutscene);
        match op {
            // A checkpoint cannot hold a cutscene.
            Op::Do(Action::Checkpoint) => can_interrupt && mode == Mode::Playing && !is_queued,
            Op::Do(Action::Cutscene(_)) => can_interrupt && !is_queued,
            Op::Do(Action::Dialog(_) | Action::Screen(_) | Action::GoToLevel { .. }) => {
                can_interrupt
            }
            Op::Shorthand(index) => match &self.prepared.logic.triggers[*index].source {
                trigger if trigger.cutscene.is_some() => can_interrupt && !is_queued,
                trigger => can_interrupt || trigger.dialog.is_none(),
            },
            _ => true,
        }
    }

    fn run_op(&mut self, op: &Op, subject: Option<usize>) -> Flow {
        let retry_unless =
            |is_done: bool| if is_done { Flow::Next } else { Flow::Retry { is_blocked: true } };
        match op {
            Op::Jump(step) => Flow::Jump(*step),
            Op::JumpUnless(tests, _) if self.passes(tests, subject) => Flow::Next,
            Op::JumpUnless(_, step) => Flow::Jump(*step),
            Op::Shorthand(trigger) => {
                self.run_shorthand(*trigger, subject);
                Flow::Next
            }
            Op::Fire(trigger) => {
                Flow::Call(Vec::from_iter(self.fire_trigger(*trigger, subject, true)))
            }
            Op::SetTile { cells, tile } => retry_unless(self.set_tiles(cells, *tile)),
            Op::Do(Action::Wait(ticks)) => Flow::Wait(*ticks),
            Op::Do(Action::Run(name)) => Flow::Call(self.call_triggers(name.as_deref(), subject)),
            Op::Do(action) => retry_unless(self.perform(action, subject)),
        }
    }

    /// Fires those triggers called `name` that can fire, and returns their scripts.
    fn call_triggers(&mut self, name: Option<&str>, subject: Option<usize>) -> Vec<Script> {
        let group = self.prepared.logic.group(Reference::TriggerName, name);
        let called = Vec::from_iter(
            group.iter().filter_map(|&index| self.fire_trigger(index, subject, true)),
        );
        let costs = called.iter().map(|script| self.prepared.logic.cost(script.program));
        self.run_steps += group.len() + costs.sum::<usize>();
        called
    }

    /// Runs the triggers called `name`, as the action `run` does. Returns whether any fired.
    pub fn run_trigger(&mut self, name: &str) -> bool {
        let mut called = self.call_triggers(Some(name), None);
        called.reverse();
        let has_fired = !called.is_empty();
        self.run_scripts(called, true);
        has_fired
    }

    /// Puts `script` with those that are waiting, unless it has no steps left.
    pub(super) fn suspend(&mut self, script: Script) {
        let program = self.prepared.logic.programs.get(&script.program);
        if program.is_none_or(|ops| script.step >= ops.len()) {
            return;
        }
        if self.state.level.changes.scripts.len() < MAX_SCRIPTS {
            self.state.level.changes.scripts.push_back(script);
        } else {
            self.report_stopped(&[script], Word::LoopTooMany, MAX_SCRIPTS);
        }
    }

    /// Tells the player and the maker that `scripts` have been dropped at a `limit`, once in a tick.
    fn report_stopped(&mut self, scripts: &[Script], message: Word, limit: usize) {
        if std::mem::replace(&mut self.has_reported, true) {
            return;
        }
        let programs = BTreeSet::from_iter(scripts.iter().map(|script| Some(script.program)));
        let triggers = self.prepared.logic.triggers.iter().enumerate();
        let running = triggers.filter(|(_, trigger)| programs.contains(&trigger.program));
        let names = running.map(|(index, _)| self.prepared.trigger_label(index)).take(MAX_NAMES);
        let names = Vec::from_iter(names).join(", ");
        let text =
            self.prepared.rules.words.fill(message, &[("count", &limit), ("triggers", &names)]);
        self.events.push(Event::LogicError(text.clone()));
        self.toast(text);
    }
}
