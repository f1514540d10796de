//! The transport controls of previews: play, pause, rewind and slow motion.

use imgui::Ui;
use twinray_level::Clip;

use super::button::{DrawnIcon, icon_button, tooltip};
use super::row::same_line_tight;
use super::{WidgetHost, choice_field};

/// The ticks in a second.
pub(super) const SECOND: u32 = twinray_game::TICKS_PER_SECOND;
/// The longest frame time that counts, in seconds, so that a stall does not make a preview jump.
const LONGEST_FRAME: f32 = 0.1;
/// How long a clip that does not loop holds its last frame before it starts again.
const HOLD_TICKS: u32 = SECOND * 2 / 3;

/// A playhead with its play state and speed.
#[derive(Clone, Debug)]
pub(super) struct Transport {
    pub tick: u32,
    pub is_playing: bool,
    /// The slow-motion factor.
    slowness: u8,
    /// The part of a tick that has passed since `tick`.
    tick_fraction: f32,
}

impl Transport {
    pub(super) fn new(is_playing: bool) -> Self {
        Self { tick: 0, is_playing, slowness: 1, tick_fraction: 0.0 }
    }

    /// Advances by the frame's time, and stops at `last`. Returns whether it would have gone past
    /// that.
    pub(super) fn advance(&mut self, ui: &Ui, host: &dyn WidgetHost, last: u32) -> bool {
        if self.is_playing {
            host.request_redraw();
            self.tick_fraction +=
                ui.io().delta_time.min(LONGEST_FRAME) * SECOND as f32 / f32::from(self.slowness);
            self.tick += self.tick_fraction as u32;
            self.tick_fraction = self.tick_fraction.fract();
        }
        let is_past = self.tick > last;
        self.tick = self.tick.min(last);
        is_past
    }

    /// Plays `clip` over and over. One that does not loop holds its last frame for a moment.
    pub(super) fn repeat(&mut self, ui: &Ui, host: &dyn WidgetHost, clip: &Clip) {
        let length = clip.ticks_per_frame.saturating_mul(clip.frames.len() as u32);
        let last = if clip.looping { length - 1 } else { length.saturating_add(HOLD_TICKS) };
        if clip.frames.len() > 1 && self.advance(ui, host, last) {
            self.tick = 0;
        }
    }

    /// The index among the frames of `clip` that it has got to.
    pub(super) fn step_in(&self, clip: &Clip) -> usize {
        ((self.tick / clip.ticks_per_frame) as usize).min(clip.frames.len() - 1)
    }

    /// Pauses or plays. Playing from `last` restarts. Returns whether it is playing.
    pub(super) fn toggle(&mut self, last: u32) -> bool {
        self.is_playing ^= true;
        if self.is_playing && self.tick >= last {
            (self.tick, self.tick_fraction) = (0, 0.0);
        }
        self.is_playing
    }

    /// Draws the buttons. Returns whether they rewound or started it.
    pub(super) fn buttons(&mut self, ui: &Ui, last: u32) -> bool {
        let is_rewound = icon_button(ui, DrawnIcon::Rewind, "Back to the start", true);
        same_line_tight(ui);
        let (icon, name) =
            if self.is_playing { (DrawnIcon::Pause, "Pause") } else { (DrawnIcon::Play, "Play") };
        let is_started = icon_button(ui, icon, name, true) && self.toggle(last);
        if is_rewound {
            (self.tick, self.tick_fraction) = (0, 0.0);
        }
        same_line_tight(ui);
        ui.set_next_item_width(ui.current_font_size() * 3.2 + ui.frame_height());
        choice_field(ui, &mut self.slowness, &[(1, "×1"), (2, "×1/2"), (4, "×1/4"), (10, "×1/10")]);
        tooltip(ui, "Slow motion");
        is_rewound || is_started
    }
}

/// Formats `ticks` as seconds.
pub(super) fn seconds(ticks: u32) -> String {
    format!("{:.2} s", f64::from(ticks) / f64::from(SECOND))
}
