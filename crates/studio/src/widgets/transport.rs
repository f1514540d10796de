//! Play, pause and slow motion, for whatever is previewed.

use imgui::Ui;

use super::button::{Icon, icon_button, tip};
use super::row::abreast;
use super::{Host, choice_field};

/// The ticks in a second.
pub(super) const SECOND: u32 = twinray_game::TICKS_PER_SECOND;
/// After a longer pause between frames, the preview goes on from where it was.
const LONGEST_FRAME: f32 = 0.1;

/// A tick that may run by itself.
#[derive(Clone, Debug)]
pub(super) struct Transport {
    pub tick: u32,
    pub is_playing: bool,
    /// How many times slower than life it runs.
    slowness: u8,
    /// The part of a tick that has passed since `tick`.
    spare: f32,
}

impl Transport {
    pub(super) fn new(is_playing: bool) -> Self {
        Self { tick: 0, is_playing, slowness: 1, spare: 0.0 }
    }

    /// Lets a frame's time pass. Returns whether that took it past `last`, where it then stays.
    pub(super) fn advance(&mut self, ui: &Ui, host: &dyn Host, last: u32) -> bool {
        if self.is_playing {
            host.keep_drawing();
            self.spare +=
                ui.io().delta_time.min(LONGEST_FRAME) * SECOND as f32 / f32::from(self.slowness);
            self.tick += self.spare as u32;
            self.spare = self.spare.fract();
        }
        let is_past = self.tick > last;
        self.tick = self.tick.min(last);
        is_past
    }

    /// Pauses, or plays: from the start, if it is at `last`. Returns whether it is playing.
    pub(super) fn toggle(&mut self, last: u32) -> bool {
        self.is_playing ^= true;
        if self.is_playing && self.tick >= last {
            (self.tick, self.spare) = (0, 0.0);
        }
        self.is_playing
    }

    /// Shows its buttons. Returns whether they moved it or set it going.
    pub(super) fn buttons(&mut self, ui: &Ui, last: u32) -> bool {
        let is_rewound = icon_button(ui, Icon::Rewind, "Back to the start", true);
        abreast(ui);
        let (icon, name) =
            if self.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
        let is_started = icon_button(ui, icon, name, true) && self.toggle(last);
        if is_rewound {
            (self.tick, self.spare) = (0, 0.0);
        }
        abreast(ui);
        ui.set_next_item_width(ui.current_font_size() * 3.2 + ui.frame_height());
        choice_field(ui, &mut self.slowness, &[(1, "×1"), (2, "×1/2"), (4, "×1/4"), (10, "×1/10")]);
        tip(ui, "Slow motion");
        is_rewound || is_started
    }
}

/// A time as people think of it.
pub(super) fn seconds(ticks: u32) -> String {
    format!("{:.2} s", f64::from(ticks) / f64::from(SECOND))
}
