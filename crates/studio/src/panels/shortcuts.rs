//! The keyboard shortcuts, and the commands that they share with the Edit menu.

use std::sync::Arc;

use glam::IVec2;
use imgui::{Key, Ui};
use twinray_grid::Rect;

use super::PanelContext;
use crate::controls::has_command;
use crate::document::{CopiedRegion, Edit};
use crate::imgui_ffi::is_popup_open;
use crate::modals::{FileBrowser, HelpPage, Modal};
use crate::project::Project;
use crate::request::{AfterClose, Request};
use crate::tools::{Selection, Tool};

/// Whether `key` has just been pressed with Ctrl, or on a Mac with Command.
fn is_command(ui: &Ui, key: Key) -> bool {
    has_command(ui) && !ui.io().key_alt && ui.is_key_pressed(key)
}

/// Whether `key` has just been pressed with no modifier, while no field or popup has the keys.
pub(super) fn is_plain(ui: &Ui, key: Key) -> bool {
    let io = ui.io();
    let is_taken = has_command(ui) || io.key_alt || io.want_text_input || ui.is_any_item_active();
    !is_taken && !is_popup_open(ui) && ui.is_key_pressed_no_repeat(key)
}

/// Handles the shortcuts that need no open level.
pub(super) fn handle_files(ui: &Ui, project: Option<&Project>, requests: &mut Vec<Request>) {
    if is_command(ui, Key::N) {
        requests.push(Request::OpenModal(Modal::Browse(FileBrowser::new_game(project))));
    } else if is_command(ui, Key::O) {
        requests.push(Request::OpenModal(Modal::Browse(FileBrowser::open(project))));
    } else if is_command(ui, Key::Q) {
        requests.push(Request::Close(AfterClose::Quit));
    } else if ui.is_key_pressed_no_repeat(Key::F1) {
        requests.push(Request::OpenModal(Modal::Help(HelpPage::Keys)));
    }
}

pub(super) fn handle(ctx: &mut PanelContext<'_>) {
    let (ui, shift) = (ctx.ui, ctx.ui.io().key_shift);
    handle_files(ui, Some(ctx.project), ctx.requests);
    if ui.is_key_pressed_no_repeat(Key::F5) {
        ctx.request(Request::Playtest { from_camera: shift });
    } else if ui.is_key_pressed_no_repeat(Key::F6) {
        ctx.request(Request::ToggleTimeline);
    } else if is_command(ui, Key::S) && shift {
        ctx.request(Request::OpenModal(Modal::Browse(FileBrowser::save_level(ctx.project))));
    } else if is_command(ui, Key::S) {
        ctx.request(Request::Save { then: None, overwrite: Vec::new() });
    } else if ui.is_any_item_active() {
        // A field has its own undo and its own clipboard.
    } else if is_command(ui, Key::Z) {
        ctx.request(if shift { Request::Redo } else { Request::Undo });
    } else if is_command(ui, Key::Y) {
        ctx.request(Request::Redo);
    } else if is_popup_open(ui) {
        // A picker's changes can be undone while it is open, but the map is out of its reach.
    } else if let Some((.., run)) = SELECTION.iter().find(|(_, _, key, _)| is_command(ui, *key)) {
        run(ctx);
    }
}

/// A command that acts on the selection.
type SelectionCommand = fn(&mut PanelContext<'_>);

/// The Edit menu's commands on the selection, each with its label, shortcut text and key.
pub(super) const SELECTION: [(&str, &str, Key, SelectionCommand); 5] = [
    ("Cut", "Ctrl+X", Key::X, cut),
    ("Copy", "Ctrl+C", Key::C, copy),
    ("Paste", "Ctrl+V", Key::V, |ctx| match ctx.tools.clipboard {
        Some(_) => ctx.tools.set_tool(Tool::Paste),
        None => ctx.warn("nothing has been copied"),
    }),
    ("Select all", "Ctrl+A", Key::A, |ctx| {
        ctx.tools.selection =
            Selection::Cells(Rect { min: IVec2::ZERO, max: ctx.level().cells.size() });
    }),
    ("Make a prefab", "Ctrl+G", Key::G, super::prefabs::make),
];

/// Copies the selection, and deletes what was copied.
fn cut(ctx: &mut PanelContext<'_>) {
    copy(ctx);
    let level = ctx.level();
    if let Selection::Objects(objects) = &mut ctx.tools.selection {
        objects.retain(|object| object.can_be_copied(level));
    }
    delete(ctx);
}

fn copy(ctx: &mut PanelContext<'_>) {
    let copied = match &ctx.tools.selection {
        Selection::Cells(area) => CopiedRegion::of_area(ctx.level(), *area),
        selection => CopiedRegion::of_objects(ctx.level(), selection.objects()),
    };
    match copied {
        Some(copied) => ctx.tools.clipboard = Some(Arc::new(copied)),
        None if ctx.tools.selection == Selection::Nothing => {
            ctx.warn("select some cells or objects first");
        }
        None => ctx.warn("the start, and a trigger that waits for a switch, cannot be copied"),
    }
}

pub(super) fn delete(ctx: &mut PanelContext<'_>) {
    ctx.tools.pick_request = None;
    match std::mem::take(&mut ctx.tools.selection) {
        Selection::Nothing => {}
        Selection::Objects(objects) => {
            // After a part has gone, its instance shows how to get it back.
            let whole = objects.first().map(|it| it.whole(ctx.level()));
            let kept = whole.filter(|whole| !objects.contains(whole) && objects.len() == 1);
            ctx.tools.selection = kept.map_or(Selection::Nothing, Selection::of);
            ctx.edit(Edit::Remove(objects));
        }
        Selection::Cells(area) => ctx.edit(Edit::Clear(area)),
    }
}

/// Handles Delete in a focused panel that shows the selection. Other panels use the key for their
/// own items.
pub(super) fn handle_delete(ctx: &mut PanelContext<'_>) {
    let has_focus = ctx.ui.is_window_focused_with_flags(imgui::WindowFocusedFlags::CHILD_WINDOWS);
    if has_focus && (is_plain(ctx.ui, Key::Delete) || is_plain(ctx.ui, Key::Backspace)) {
        delete(ctx);
    }
}
