//! What surrounds the panels, and which of them are open.

use imgui::{Condition, StyleColor, StyleVar, Ui, WindowFlags, WindowToken};
use twinray_shell::Audio;

use super::{Desk, Status, menu, shortcuts, toolbar};
use crate::memory::{Memory, Views};
use crate::{raw, theme};

#[derive(Default)]
pub(crate) struct Chrome {
    pub(super) shows_timeline: bool,
    /// Whether it is also in front of the other tabs.
    pub(super) is_timeline_seen: bool,
    pub(super) shows_game_data: bool,
    pub(super) shows_dialogs: bool,
    /// The last widget that was dragged or typed in.
    pub(crate) active_widget: u32,
    resets_layout: bool,
    /// Panels to bring to the front, one a frame, each after it has been drawn once.
    forward: Vec<&'static str>,
    /// Opened when it is first needed.
    audio: Option<Audio>,
}

impl Chrome {
    pub(crate) fn show(&mut self, panel: &'static str) {
        self.shows_timeline |= panel == raw::TIMELINE;
        self.shows_game_data |= panel == raw::GAME_DATA;
        self.shows_dialogs |= panel == raw::DIALOGS;
        self.forward.push(panel);
    }

    pub(crate) fn show_views(&mut self, views: Views) {
        if views == Views::Game {
            (self.shows_game_data, self.shows_dialogs) = (false, false);
        }
        self.show(if views == Views::Game { raw::GAME_VIEW } else { raw::MAP });
    }

    /// What a level opens on.
    pub(crate) fn show_first_panels(&mut self, views: Views) {
        if !self.shows_timeline {
            self.show(raw::CONTENT);
        }
        self.show_views(views);
    }

    pub(crate) fn toggle_timeline(&mut self) {
        self.shows_timeline = false;
        self.show(if self.is_timeline_seen { raw::CONTENT } else { raw::TIMELINE });
    }

    pub(crate) fn reset_layout(&mut self) {
        self.resets_layout = true;
        self.show_first_panels(Views::SideBySide);
    }

    pub(crate) fn audio(&mut self) -> &mut Audio {
        self.audio.get_or_insert_with(Audio::open)
    }

    pub(super) fn bring_forward(&mut self, ui: &Ui) {
        if !self.forward.is_empty() && ui.frame_count() > 1 {
            raw::focus_window(ui, self.forward.remove(0));
        }
    }

    /// The menu, the toolbar, the dock space and the status bar. Keys work if it `has_keys`.
    pub(crate) fn surround(
        &mut self,
        desk: &mut Desk<'_>,
        memory: &Memory,
        status: &Status,
        has_keys: bool,
    ) {
        let ui = desk.ui;
        let Some(_window) = backdrop(ui) else { return };
        ui.menu_bar(|| menu::show(desk, memory));
        toolbar::show(desk, memory.views, self);
        let [width, height] = ui.content_region_avail();
        let size = [width, (height - ui.frame_height_with_spacing()).max(4.0)];
        raw::dock_space(ui, size, std::mem::take(&mut self.resets_layout));
        status.show(desk);
        if has_keys {
            shortcuts::handle(desk);
        }
    }
}

/// A window behind all others, which fills the display.
pub(super) fn backdrop(ui: &Ui) -> Option<WindowToken<'_>> {
    let _padding = ui.push_style_var(StyleVar::WindowPadding([0.0; 2]));
    let _colour = ui.push_style_color(StyleColor::WindowBg, theme::FRAME);
    let flags = WindowFlags::NO_DECORATION
        | WindowFlags::NO_MOVE
        | WindowFlags::NO_DOCKING
        | WindowFlags::NO_SAVED_SETTINGS
        | WindowFlags::NO_BRING_TO_FRONT_ON_FOCUS
        | WindowFlags::NO_SCROLL_WITH_MOUSE
        | WindowFlags::MENU_BAR;
    let window = ui.window("backdrop").flags(flags).position([0.0; 2], Condition::Always);
    window.size(ui.io().display_size, Condition::Always).begin()
}
