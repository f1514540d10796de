//! Checks what happens in a level: its cutscenes, triggers, dialogs and placed effects.

use glam::IVec2;
use twinray_grid::Grid;

use super::checks::*;
use crate::limits::*;
use crate::{Action, Cause, Cutscene, Dialog, Fault, Item, Level, Problem, Trigger};

pub(super) fn check(level: &Level, obstacles: &Grid<bool>) -> Result<(), Problem> {
    each(&level.sources, Item::Source, MAX_SOURCES, |source| {
        check_inside(&level.cells, source.position)?;
        within("lift", source.lift, -MAX_LIFT..=MAX_LIFT)
    })?;
    let dialogs = Vec::from_iter(level.dialogs.values());
    each(&dialogs, Item::Dialog, MAX_DIALOGS, |dialog| check_dialog(dialog))?;
    each(&level.triggers, Item::Trigger, MAX_TRIGGERS, |trigger| check_trigger(level, trigger))?;
    each(&level.cutscenes, Item::Cutscene, MAX_CUTSCENES, |_| Ok(()))?;
    (0..level.cutscenes.len()).try_for_each(|track| check_cutscene(level, track, obstacles))
}

/// The first command of each cutscene that follows an end.
pub(super) fn unreachable(level: &Level) -> impl Iterator<Item = Problem> {
    level.cutscenes.iter().enumerate().filter_map(|(track, Cutscene { commands, .. })| {
        let index = (1..commands.len()).find(|&index| commands[index - 1].action == Action::End)?;
        Some(Fault::AfterEnd.of(Item::Command(track, index)))
    })
}

fn check_dialog(dialog: &Dialog) -> Result<(), Fault> {
    check_text("speaker", Some(&dialog.speaker))?;
    check_length("pages", dialog.pages.len(), "pages", 1..=MAX_PAGES)?;
    dialog.pages.iter().try_for_each(|page| check_text("pages", Some(page)))
}

fn check_trigger(level: &Level, trigger: &Trigger) -> Result<(), Fault> {
    match trigger.cause {
        Cause::Enter { cell, size } => {
            let wanted = "a cell of the grid, counted in cells from [0, 0]";
            require(level.cells.contains(cell), Fault::Needs { field: "cell", wanted })?;
            let fits = size.cmpge(IVec2::ONE).all() && size.cmple(level.cells.size() - cell).all();
            let wanted = "at least [1, 1], and to end inside the grid";
            require(fits, Fault::Needs { field: "size", wanted })?;
        }
        Cause::Switch { thing } => check_index("switch", thing, level.things.len())?,
        Cause::KillAll => {}
    }
    trigger.opens.iter().try_for_each(|&cell| check_door(level, "opens", cell))?;
    check_text("toast", trigger.toast.as_ref())?;
    check_name("dialog", trigger.dialog.as_ref(), "dialog", &level.dialogs)?;
    trigger.cutscene.map_or(Ok(()), |index| check_index("cutscene", index, level.cutscenes.len()))
}

fn check_cutscene(level: &Level, track: usize, obstacles: &Grid<bool>) -> Result<(), Problem> {
    let Cutscene { commands, strings, .. } = &level.cutscenes[track];
    let mut previous = 0;
    each(
        commands,
        |index| Item::Command(track, index),
        MAX_COMMANDS,
        |command| {
            require(command.tick >= previous, Fault::OutOfOrder { tick: command.tick, previous })?;
            previous = command.tick;
            check_curve("ease", command.ease.as_ref())?;
            check_action(level, strings, command.action, obstacles)
        },
    )?;
    let item = |index| Item::String(track, index);
    each(strings, item, MAX_STRINGS, |string| check_text("strings", Some(string)))?;
    match commands.last() {
        Some(last) if last.action != Action::End => {
            Err(Fault::NoEnd.of(Item::Command(track, commands.len() - 1)))
        }
        _ => Ok(()),
    }
}

fn check_action(
    level: &Level,
    strings: &[String],
    action: Action,
    obstacles: &Grid<bool>,
) -> Result<(), Fault> {
    let lasts = |duration| within("duration", duration, 0..=MAX_DURATION);
    match action {
        Action::End | Action::HideSubtitle | Action::Sound { string: None, .. } => Ok(()),
        Action::Move { to, duration } => check_standing(obstacles, to).and(lasts(duration)),
        Action::Pan { duration, .. } | Action::Wait { duration } => lasts(duration),
        Action::ShowSubtitle { string, duration } => {
            check_index("string", string, strings.len())?;
            check_text("text", strings.get(string)).and(lasts(duration))
        }
        Action::Fade { darkness, duration } => {
            within("darkness", darkness, 0..=MAX_DARKNESS).and(lasts(duration))
        }
        Action::Sound { string: Some(string), .. } => {
            check_index("string", string, strings.len())?;
            check_file_name("name", strings.get(string))
        }
        Action::Emit { source, .. } => check_index("emitter", source, level.sources.len()),
        Action::ChangeRoom { transition } => {
            check_index("transition", transition, level.transitions.len())
        }
    }
}
