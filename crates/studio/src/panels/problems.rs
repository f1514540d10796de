//! What is amiss in the level. A click goes to it.

use imgui::ListClipper;
use lucide_icons::Icon;

use super::{Desk, form};
use crate::hand::{Selection, Tool};
use crate::preview::Preview;
use crate::request::Request;
use crate::survey::Finding;
use crate::{raw, theme, widgets};

pub(super) fn window(desk: &mut Desk<'_>, preview: &Preview) {
    let ui = desk.ui;
    // A drag may pass through states that it will not be allowed to end in.
    let failure = preview.failure.iter().filter(|_| !desk.document.is_mid_gesture());
    let unreadable = failure.chain(desk.catalogue.failures()).map(Finding::error);
    let guesses = desk.project.import_notes.iter().map(Finding::warning);
    let of_files = Vec::from_iter(unreadable.chain(lost_beginning(desk)).chain(guesses));
    let findings: Vec<&Finding> = of_files.iter().chain(preview.findings()).collect();
    let title = match findings.len() {
        0 => raw::PROBLEMS.to_owned(),
        count => raw::PROBLEMS.replacen('#', &format!(" ({count})#"), 1),
    };
    let Some(_window) = ui.window(title).focus_on_appearing(false).begin() else { return };
    if findings.is_empty() {
        ui.text_colored(theme::GOOD, form::captioned(Icon::CircleCheck, "No problems"));
    }
    for index in ListClipper::new(findings.len() as i32).begin(ui).iter() {
        let (_id, finding) = (ui.push_id_int(index), findings[index as usize]);
        let (icon, tint) = if finding.is_error {
            (Icon::CircleX, theme::ERROR)
        } else {
            (Icon::TriangleAlert, theme::WARNING)
        };
        let place = finding.cell.map(|cell| format!("Cell {}, {}: ", cell.x, cell.y));
        let text = place.unwrap_or_default() + &finding.text;
        if form::tinted_entry(ui, icon, tint, &text, false) {
            let cell = finding.cell.map(Selection::cell);
            desk.hand.selection = finding.object.map(Selection::of).or(cell).unwrap_or_default();
            desk.hand.selection.trim(desk.level());
            desk.hand.reveal = finding.cell;
            desk.hand.take_up(Tool::Select);
            desk.ask(Request::Show(raw::MAP));
        }
        if ui.calc_text_size(&text)[0] > ui.window_size()[0] - 50.0 {
            widgets::tip(ui, &text);
        }
    }
}

fn lost_beginning(desk: &Desk<'_>) -> Option<Finding> {
    let first = &desk.document.content().manifest.first_level;
    (desk.project.is_game() && !desk.catalogue.levels.contains(first)).then(|| {
        Finding::error(format!("the first level, {first}, is missing; choose one under Game data"))
    })
}
