//! The welcome screen, which is shown while no level is open.

use imgui::{StyleColor, Ui};
use lucide_icons::Icon;

use super::{chrome, shortcuts};
use crate::controls;
use crate::modals::{FileBrowser, HelpPage, Modal};
use crate::preferences::Preferences;
use crate::request::{AfterClose, Request};
use crate::theme;

const SIZE: [f32; 2] = [560.0, 400.0];

pub(crate) fn welcome(
    ui: &Ui,
    preferences: &Preferences,
    requests: &mut Vec<Request>,
    has_keys: bool,
) {
    let Some(_window) = chrome::backdrop(ui) else { return };
    ui.menu_bar(|| {
        let _spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([14.0, 6.0]));
        HelpPage::menu(ui, requests);
    });
    ui.set_cursor_pos([0, 1].map(|axis| ((ui.window_size()[axis] - SIZE[axis]) / 2.0).round()));
    let _colour = ui.push_style_color(StyleColor::ChildBg, ui.style_color(StyleColor::WindowBg));
    let _padding = ui.push_style_var(imgui::StyleVar::WindowPadding([24.0, 20.0]));
    ui.child_window("welcome").size(SIZE).always_use_window_padding(true).build(|| {
        theme::bold(ui, "Twinray Studio");
        ui.text_disabled(
            "Make a game, or open one. A game's folder or a level can be dropped here.",
        );
        ui.dummy([0.0, 8.0]);
        let size = [(ui.content_region_avail()[0] - 6.0) / 2.0, 40.0];
        let blue = ui.push_style_color(StyleColor::Button, theme::ACCENT);
        if ui.button_with_size(controls::captioned(Icon::Plus, "New game…"), size) {
            requests.push(Request::OpenModal(Modal::Browse(FileBrowser::new_game(None))));
        }
        blue.pop();
        ui.same_line();
        if ui.button_with_size(controls::captioned(Icon::FolderOpen, "Open…"), size) {
            requests.push(Request::OpenModal(Modal::Browse(FileBrowser::open(None))));
        }
        ui.dummy([0.0, 8.0]);
        theme::bold(ui, "Recent");
        requests.extend(recent(ui, preferences));
    });
    if has_keys {
        shortcuts::handle_files(ui, None, requests);
    }
}

/// Lists the recent levels. Returns a request to open the one that was clicked.
pub(super) fn recent(ui: &Ui, preferences: &Preferences) -> Option<Request> {
    ui.dummy([500.0, 0.0]);
    if preferences.recent.is_empty() {
        ui.text_disabled("Nothing yet");
    }
    let mut clicked = None;
    for (index, path) in preferences.recent.iter().enumerate() {
        let _id = ui.push_id_usize(index);
        let start = path.ancestors().nth(3).and_then(|start| path.strip_prefix(start).ok());
        if controls::entry(ui, Icon::Map, &start.unwrap_or(path).to_string_lossy(), false) {
            clicked = Some(Request::Close(AfterClose::Open(path.clone())));
            ui.close_current_popup();
        }
        crate::widgets::tooltip(ui, &path.to_string_lossy());
    }
    clicked
}
