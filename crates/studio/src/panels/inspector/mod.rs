//! The settings of what is selected, or with nothing selected the level's.
//!
//! Each page shows the form of a record, and takes over the keys that are picked on the map. It
//! edits a copy, and asks for that to replace the original if it has changed.

mod cell;
mod instance;
mod several;
mod thing;
mod transition;
mod trigger;
mod variables;

use glam::IVec2;
use lucide_icons::Icon;
use twinray_formats::AssetKind;
use twinray_level::record::{Property, Reference, Reflect};
use twinray_level::{Light, LightKind, LightMode};

use super::{PanelContext, labels, shortcuts};
use crate::controls;
use crate::document::{Edit, LevelSettings, ObjectData, ObjectId};
use crate::modals::{Modal, ResizeModal};
use crate::preview::{LevelPreview, rounded_pose_of};
use crate::request::Request;
use crate::theme::{self, Colour};
use crate::tools::{PickRequest, Selection};
use crate::widgets::{
    Form, button, edit_name, key_row, literal_label, note, optional_name_field, row,
};

/// The inspector panel's state.
#[derive(Default)]
pub(super) struct Inspector {
    /// What was shown in the last frame. A pick request for it ends when it changes.
    shown: Selection,
}

impl Inspector {
    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>, preview: &mut LevelPreview) {
        let (ui, selection) = (ctx.ui, ctx.tools.selection.clone());
        if std::mem::replace(&mut self.shown, selection.clone()) != selection {
            ctx.tools
                .pick_request
                .take_if(|it| !matches!(it, PickRequest::Camera | PickRequest::Destination(_)));
            ui.set_scroll_y(0.0);
        }
        // A field that is being typed in must not carry its text over to the next selection.
        let _id =
            ui.push_id(format!("{:?}", (selection.objects().first(), cell::first(&selection))));
        match (&selection, selection.objects()) {
            (Selection::Cells(area), _) => {
                cell::show(ctx, *area);
                instance::grouping_buttons(ctx);
            }
            (_, []) => settings(ctx),
            (_, &[ObjectId::Start]) => start(ctx, preview),
            (_, &[object]) => one_object(ctx, object),
            (_, objects) => several::show(ctx, objects),
        }
    }
}

fn heading(ctx: &mut PanelContext<'_>, icon: Icon, tint: Colour, title: &str, can_delete: bool) {
    let ui = ctx.ui;
    ui.align_text_to_frame_padding();
    ui.text_colored(tint, icon.unicode().to_string());
    ui.same_line();
    theme::bold(ui, title);
    if can_delete {
        ui.same_line_with_pos(ui.content_region_max()[0] - 30.0);
        if controls::icon_button(ui, Icon::Trash2, "Delete (Del)") {
            shortcuts::delete(ctx);
        }
    }
}

fn one_object(ctx: &mut PanelContext<'_>, object: ObjectId) {
    let Some(old) = object.data(ctx.level()) else { return };
    let (icon, tint, title) = labels::describe(ctx.level(), ctx.rules(), object);
    heading(ctx, icon, tint, &title, true);
    if let Some(((kind, _), id)) = object.in_list().zip(object.part(ctx.level())) {
        instance::part_rows(ctx, kind, id);
    }
    let mut new = old.clone();
    match (&mut new, object) {
        (ObjectData::Thing(thing), ObjectId::Thing(index)) => thing::show(ctx, thing, index),
        (ObjectData::Trigger(trigger), ObjectId::Trigger(index)) => {
            trigger::show(ctx, trigger, index);
        }
        (ObjectData::Instance(it), ObjectId::Instance(index)) => instance::show(ctx, it, index),
        (ObjectData::Light(light), _) => self::light(ctx, light),
        (ObjectData::Emitter(emitter), _) => {
            fields(ctx, emitter, &[], |_, _, _| None);
            let help = "They are on the Effects page of the game data.";
            if button(ctx.ui, "Edit the effects…", help, None) {
                ctx.request(Request::ShowPanel(crate::panel_names::GAME_DATA));
            }
        }
        _ => {}
    }
    if new != old {
        ctx.edit(Edit::Set(object, new));
    }
}

fn start(ctx: &mut PanelContext<'_>, preview: &mut LevelPreview) {
    heading(ctx, Icon::Flag, theme::GOOD, "Start", false);
    let (host, mut start) = (ctx.host, ctx.level().start);
    fields(ctx, &mut start, &[], |ctx, property, value| {
        let inside =
            (property.key == "position").then(|| property.refers_to(Reference::Position))?;
        Some(Form::new(ctx.ui, &host).key(&inside, value))
    });
    if button(ctx.ui, "Use the game view", "Starts where the game view's camera is.", None) {
        start = rounded_pose_of(preview.viewpoint());
    }
    if start != ctx.level().start {
        ctx.edit(Edit::settings(ctx.level(), |level| level.start = start));
    }
}

fn settings(ctx: &mut PanelContext<'_>) {
    heading(ctx, Icon::Map, theme::DIM, "Level settings", false);
    let (ui, size, mut settings) =
        (ctx.ui, ctx.level().cells.size(), LevelSettings::of(ctx.level()));
    let resize = || ui.button(format!("{} × {}…", size.x, size.y));
    if row(ui, "Size", "The width and the height of the grid, in cells.").with(resize) {
        ctx.request(Request::OpenModal(Modal::Resize(ResizeModal::new(size))));
    }
    let hidden = [&LevelSettings::CONTENTS[..], &["start", "legend", "ebln_spare"]].concat();
    if fields(ctx, &mut settings.0, &hidden, |_, _, _| None) {
        ctx.edit(Edit::Settings(Box::new(settings)));
    }
    variables::show(ctx);
}

fn light(ctx: &mut PanelContext<'_>, light: &mut Light) {
    fields(ctx, light, &[], |_, _, _| None);
    let mode = ctx.level().lighting.mode;
    if mode == LightMode::Off || mode == LightMode::Baked && light.kind != LightKind::Static {
        note(ctx.ui, "It does not shine with the level's lighting as it is.");
        if ctx.ui.button("Turn on dynamic lighting") {
            ctx.edit(Edit::settings(ctx.level(), |it| it.lighting.mode = LightMode::Dynamic));
        }
    }
}

/// The form of `record`, less its `hidden` keys. `custom` can take over any key, as for
/// [`Form::show_with`]. Images and levels are offered from the game's files.
pub(super) fn fields(
    ctx: &mut PanelContext<'_>,
    record: &mut dyn Reflect,
    hidden: &[&str],
    mut custom: impl FnMut(&mut PanelContext<'_>, &Property, &mut dyn Reflect) -> Option<bool>,
) -> bool {
    let host = ctx.host;
    Form::new(ctx.ui, &host).without(hidden).show_with(record, |property, value| {
        custom(ctx, property, value).or_else(|| picker(ctx, property, value))
    })
}

fn picker(
    ctx: &mut PanelContext<'_>,
    property: &Property,
    value: &mut dyn Reflect,
) -> Option<bool> {
    let (ui, catalogue) = (ctx.ui, ctx.catalogue);
    let kind = match property.reference? {
        Reference::Texture | Reference::MaskedTexture => AssetKind::Texture,
        Reference::Sprite => AssetKind::Sprite,
        Reference::Level => {
            let levels = || catalogue.levels.clone();
            return key_row(ui, property, |row| match value.downcast() {
                Some(name) => Some(row.name(name, levels)),
                None => Some(row.optional_name(value.downcast()?, levels)),
            });
        }
        Reference::Dialog => {
            let dialog = value.downcast()?;
            return Some(key_row(ui, property, |row| row.with(|| dialog_field(ctx, dialog))));
        }
        _ => return None,
    };
    edit_name(value, |name, is_optional| {
        let field =
            || controls::image_field(ui, catalogue, kind, name, is_optional.then_some("None"));
        key_row(ui, property, |row| row.with(field))
    })
}

/// A choice among the level's dialogs, with a button that shows the panel where they are written.
fn dialog_field(ctx: &mut PanelContext<'_>, dialog: &mut Option<String>) -> bool {
    let ui = ctx.ui;
    ui.set_next_item_width(ui.calc_item_width() - 32.0);
    let changed = optional_name_field(ui, dialog, || ctx.level().dialogs.keys().cloned().collect());
    ui.same_line_with_spacing(0.0, 2.0);
    if controls::icon_button(ui, Icon::MessageSquare, "Write dialogs") {
        ctx.request(Request::ShowPanel(crate::panel_names::DIALOGS));
    }
    changed
}

/// The buttons for a list of cells or positions that are picked on the map.
fn pick_list(
    ctx: &mut PanelContext<'_>,
    list: &mut dyn Reflect,
    label: &str,
    help: &str,
    pick_request: PickRequest,
) -> Option<bool> {
    let list = list.downcast::<Vec<IVec2>>()?;
    pick_button(ctx, label, help, pick_request);
    let is_cleared = !list.is_empty() && {
        ctx.ui.same_line();
        button(ctx.ui, "Clear", &format!("Removes all {}.", list.len()), None)
    };
    list.retain(|_| !is_cleared);
    Some(is_cleared)
}

/// A button that starts a pick on the map, and is lit while that goes on.
fn pick_button(ctx: &mut PanelContext<'_>, label: &str, help: &str, pick_request: PickRequest) {
    let is_on = ctx.tools.pick_request == Some(pick_request);
    let _lit = is_on.then(|| ctx.ui.push_style_color(imgui::StyleColor::Button, theme::ACCENT));
    if button(ctx.ui, &controls::captioned(Icon::Crosshair, &literal_label(label)), help, None) {
        ctx.tools.pick_request = (!is_on).then_some(pick_request);
        ctx.request(Request::ShowPanel(crate::panel_names::MAP));
    }
}
