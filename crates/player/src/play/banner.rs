//! On-screen status messages, such as "Saved". They are not part of the simulation, so they change
//! no save or replay. They run on real time, so they expire even while the game is paused.

use std::time::Duration;

use glam::IVec2;
use twinray_grid::Rect;
use twinray_scene::Scene;
use twinray_shell::report;
use web_time::Instant;

use super::ui::{Align, UiPainter, UiStyle, small_ui_scale};

/// A longer message is cut off. Standard error has all of it.
const MAX_LINES: usize = 6;
/// In units.
const MAX_WIDTH: i32 = 432;

/// The message box in the top right corner.
#[derive(Default)]
pub(super) struct Banner {
    message: Option<Message>,
    /// An error in the game's files. It is shown until it is fixed.
    file_error: Option<String>,
}

/// A message that expires.
struct Message {
    text: String,
    is_error: bool,
    /// When it expires. The first frame that shows it sets this, so a slow load does not count.
    until: Option<Instant>,
}

impl Banner {
    pub(super) fn info(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false, until: None });
    }

    /// Shows an error, and prints it.
    pub(super) fn error(&mut self, text: String) {
        report(&text);
        self.message = Some(Message { text, is_error: true, until: None });
    }

    /// Shows `file_error` until it is set again, and prints it if it is new.
    pub(super) fn set_file_error(&mut self, file_error: Option<String>) {
        if let Some(text) = file_error.as_ref().filter(|_| file_error != self.file_error) {
            report(text);
            self.message = None;
        }
        self.file_error = file_error;
    }

    pub(super) fn has_file_error(&self) -> bool {
        self.file_error.is_some()
    }

    /// The text that is shown, and whether it is an error.
    pub(super) fn text(&self) -> Option<(&str, bool)> {
        let message =
            self.message.as_ref().map(|message| (message.text.as_str(), message.is_error));
        message.or(self.file_error.as_deref().map(|file_error| (file_error, true)))
    }

    /// When the current message expires.
    pub(super) fn next_change(&self) -> Option<Instant> {
        self.message.as_ref()?.until
    }

    pub(super) fn advance(&mut self, now: Instant) {
        self.message.take_if(|message| {
            let duration =
                Duration::from_millis((1_500 + 50 * message.text.len() as u64).min(12_000));
            *message.until.get_or_insert(now + duration) <= now
        });
    }

    pub(super) fn paint(&self, scene: &mut Scene, style: &UiStyle) {
        let Some((text, is_error)) = self.text() else { return };
        let (size, unit) = (scene.draw_list.size(), small_ui_scale(scene.draw_list.size()));
        let ui = &mut UiPainter::new(scene, style, unit);
        let available = Rect::from_size(IVec2::ZERO, size).inset(12 * unit, 0);
        let lines = Vec::from_iter(
            style.font.wrap(text, ui.room(available).min(MAX_WIDTH)).take(MAX_LINES),
        );
        let width = lines.iter().map(|line| ui.width(line)).max().unwrap_or(0);
        let pitch = style.font.line_height(text) + 1;
        let extent = IVec2::new(width + 12 * unit, (pitch * lines.len() as i32 + 7) * unit);
        let plate = Rect::from_size(IVec2::new(size.x - extent.x - 6 * unit, 6 * unit), extent);
        ui.panel(plate, if is_error { ui.colours.danger } else { ui.colours.edge });
        ui.lines(plate.inset(6 * unit, 0), pitch, &lines, |ui, area, line| {
            ui.text(area, Align::Left, ui.colours.bright, line);
        });
    }
}
