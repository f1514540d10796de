//! The settings of what is selected, or with nothing selected the level's.
//!
//! Each page edits a copy, and asks for it to replace the original if a field has changed it.

mod cell;
mod exit;
mod light;
mod settings;
mod thing;
mod trigger;

use glam::IVec2;
use lucide_icons::Icon;
use twinray_grid::CELL_UNITS;
use twinray_level::Pose;

use super::{Desk, form, naming, shortcuts};
use crate::document::{Edit, Object, Part, Settings};
use crate::hand::{Quest, Selection};
use crate::preview::{Preview, pose_of};
use crate::request::Request;
use crate::theme::{self, Colour};
use crate::widgets::{button, note, row};

#[derive(Default)]
pub(super) struct Inspector {
    /// What was shown in the last frame. A question about it ends with it.
    shown: Selection,
}

impl Inspector {
    pub(super) fn show(&mut self, desk: &mut Desk<'_>, preview: &mut Preview) {
        let (ui, selection) = (desk.ui, desk.hand.selection.clone());
        if std::mem::replace(&mut self.shown, selection.clone()) != selection {
            desk.hand.quest.take_if(|quest| *quest != Quest::Camera);
            ui.set_scroll_y(0.0);
        }
        // A field that is being typed in must not carry its text over to the next selection.
        let _id =
            ui.push_id(format!("{:?}", (selection.objects().first(), cell::first(&selection))));
        match (&selection, selection.objects()) {
            (Selection::Cells(area), _) => cell::show(desk, *area),
            (_, []) => settings::show(desk),
            (_, &[Object::Start]) => start(desk, preview),
            (_, &[object]) => part(desk, object),
            (_, objects) => {
                heading(
                    desk,
                    Icon::Package,
                    theme::DIM,
                    &format!("{} objects", objects.len()),
                    true,
                );
                note(ui, "Drag one of them on the map to move them all.");
            }
        }
    }
}

fn heading(desk: &mut Desk<'_>, icon: Icon, tint: Colour, title: &str, can_delete: bool) {
    let ui = desk.ui;
    ui.align_text_to_frame_padding();
    ui.text_colored(tint, icon.unicode().to_string());
    ui.same_line();
    theme::bold(ui, title);
    if can_delete {
        ui.same_line_with_pos(ui.content_region_max()[0] - 30.0);
        if form::icon_button(ui, Icon::Trash2, "Delete (Del)") {
            shortcuts::delete(desk);
        }
    }
}

fn part(desk: &mut Desk<'_>, object: Object) {
    let Some(old) = object.part(desk.level()) else { return };
    let (icon, tint, title) = naming::describe(desk.level(), desk.rules(), object);
    heading(desk, icon, tint, &title, true);
    let mut new = old.clone();
    match (&mut new, object) {
        (Part::Thing(thing), Object::Thing(index)) => thing::show(desk, thing, index),
        (Part::Trigger(trigger), Object::Trigger(index)) => trigger::show(desk, trigger, index),
        (Part::Light(light), _) => light::show(desk, light),
        (Part::Source(source), _) => light::emitter(desk, source),
        _ => {}
    }
    if new != old {
        desk.edit(Edit::Set(object, new));
    }
}

fn start(desk: &mut Desk<'_>, preview: &mut Preview) {
    heading(desk, Icon::Flag, theme::GOOD, "Start", false);
    let (ui, mut settings) = (desk.ui, Settings::of(desk.level()));
    let Pose { position, angle } = &mut settings.start;
    position_row(desk, position);
    row(ui, "Facing", "The way that the player looks at first.").angle(angle);
    if button(ui, "Use the game view", "Starts where the game view's camera is.", None) {
        let Pose { position, angle } = pose_of(preview.viewpoint());
        settings.start =
            Pose { position, angle: twinray_fixed::Angle::from_512ths(angle.to_512ths().into()) };
    }
    if settings.start != desk.level().start {
        desk.edit(Edit::Settings(Box::new(settings)));
    }
}

fn position_row(desk: &Desk<'_>, position: &mut IVec2) {
    let last = desk.level().cells.size() * CELL_UNITS - 1;
    row(desk.ui, "Position", "East and south, in units: 64 to a cell.")
        .pair([&mut position.x, &mut position.y], [0..=last.x, 0..=last.y]);
}

/// A button that has the map ask a question, and is lit while it does.
fn quest_button(desk: &mut Desk<'_>, label: &str, explanation: &str, quest: Quest) {
    let is_on = desk.hand.quest == Some(quest);
    let _lit = is_on.then(|| desk.ui.push_style_color(imgui::StyleColor::Button, theme::ACCENT));
    if button(desk.ui, &form::captioned(Icon::Crosshair, label), explanation, None) {
        desk.hand.quest = (!is_on).then_some(quest);
        desk.ask(Request::Show(crate::raw::MAP));
    }
}

/// A heading that folds away the rows under it. They are shown if this returns true.
fn section(desk: &Desk<'_>, title: &str) -> bool {
    desk.ui.collapsing_header(title, imgui::TreeNodeFlags::DEFAULT_OPEN)
}

fn names<T>(entries: &std::collections::BTreeMap<String, T>) -> Vec<String> {
    entries.keys().cloned().collect()
}

/// A choice among the level's dialogs, with a way to the panel that edits them.
fn dialog_row(desk: &mut Desk<'_>, explanation: &str, dialog: &mut Option<String>) {
    let ui = desk.ui;
    row(ui, "Dialog", explanation).with(|| {
        ui.set_next_item_width(ui.calc_item_width() - 32.0);
        crate::widgets::optional_name_field(ui, dialog, || names(&desk.level().dialogs));
        ui.same_line_with_spacing(0.0, 2.0);
        if form::icon_button(ui, Icon::MessageSquare, "Write dialogs") {
            desk.ask(Request::Show(crate::raw::DIALOGS));
        }
    });
}
