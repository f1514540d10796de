//! The problems panel: the level's errors and warnings. A click on one shows it on the map.

use imgui::ListClipper;
use lucide_icons::Icon;

use super::{PanelContext, labels};
use crate::controls;
use crate::document::ObjectId;
use crate::lint::Diagnostic;
use crate::preview::LevelPreview;
use crate::request::Request;
use crate::tools::{Selection, Tool};
use crate::{panel_names, theme, widgets};

pub(super) fn window(ctx: &mut PanelContext<'_>, preview: &LevelPreview) {
    let ui = ctx.ui;
    // The level may be invalid in the middle of a drag, so that is not reported.
    let failure = preview.failure.iter().filter(|_| !ctx.document.in_transaction());
    let unreadable = failure.chain(ctx.catalogue.failures()).map(Diagnostic::error);
    let guesses = ctx.project.import_notes.iter().map(Diagnostic::warning);
    let of_files = Vec::from_iter(unreadable.chain(missing_first_level(ctx)).chain(guesses));
    let diagnostics: Vec<&Diagnostic> = of_files.iter().chain(preview.diagnostics()).collect();
    let title = match diagnostics.len() {
        0 => panel_names::PROBLEMS.to_owned(),
        count => panel_names::PROBLEMS.replacen('#', &format!(" ({count})#"), 1),
    };
    let Some(_window) = ui.window(title).focus_on_appearing(false).begin() else { return };
    if diagnostics.is_empty() {
        ui.text_colored(theme::GOOD, controls::captioned(Icon::CircleCheck, "No problems"));
    }
    for index in ListClipper::new(diagnostics.len() as i32).begin(ui).iter() {
        let (_id, diagnostic) = (ui.push_id_int(index), diagnostics[index as usize]);
        let (icon, tint) = if diagnostic.is_error {
            (Icon::CircleX, theme::ERROR)
        } else {
            (Icon::TriangleAlert, theme::WARNING)
        };
        let text = place_of(ctx, diagnostic).unwrap_or_default() + &diagnostic.text;
        if controls::tinted_entry(ui, icon, tint, &text, false) {
            let cell = diagnostic.cell.map(Selection::cell);
            ctx.tools.selection = diagnostic.object.map(Selection::of).or(cell).unwrap_or_default();
            ctx.tools.selection.trim(ctx.level());
            ctx.tools.reveal = diagnostic.cell;
            ctx.tools.set_tool(Tool::Select);
            ctx.request(Request::ShowPanel(panel_names::MAP));
        }
        if ui.calc_text_size(&text)[0] > ui.window_size()[0] - 50.0 {
            widgets::tooltip(ui, &text);
        }
    }
}

/// What a line starts with: its cell and, since a trigger may have none, the name of its trigger.
fn place_of(ctx: &PanelContext<'_>, diagnostic: &Diagnostic) -> Option<String> {
    let is_trigger = |it: &ObjectId| matches!(it, ObjectId::Trigger(_)) && it.exists(ctx.level());
    let trigger = diagnostic.object.filter(is_trigger);
    let name = trigger.map(|it| labels::describe(ctx.level(), ctx.rules(), it).2);
    match (name, diagnostic.cell) {
        (Some(name), Some(cell)) => Some(format!("{name}, cell {}, {}: ", cell.x, cell.y)),
        (Some(name), None) => Some(format!("{name}: ")),
        (None, cell) => cell.map(|cell| format!("Cell {}, {}: ", cell.x, cell.y)),
    }
}

fn missing_first_level(ctx: &PanelContext<'_>) -> Option<Diagnostic> {
    let first = &ctx.document.content().manifest.first_level;
    (ctx.project.is_game() && !ctx.catalogue.levels.contains(first)).then(|| {
        Diagnostic::error(format!(
            "the first level, {first}, is missing; choose one under Game data"
        ))
    })
}
