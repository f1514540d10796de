//! The animated preview of a sprite sheet.

use glam::{Vec2, vec2};
use imgui::{StyleColor, Ui};
use twinray_fixed::Rgb;

use super::button::{button, note, same_line_or_wrap, tooltip};
use super::painter::{Painter, UiRect, dragged, faded, hit_area, rgba};
use super::row::same_line_tight;
use super::state::with_state;
use super::transport::Transport;
use super::{SheetInfo, WidgetHost, name_field};

/// The sheet preview's animation, direction and playhead.
struct SpritePlayer {
    state: String,
    direction: usize,
    /// The direction at the start of the current drag.
    drag: usize,
    transport: Transport,
}

impl Default for SpritePlayer {
    fn default() -> Self {
        Self { state: String::new(), direction: 0, drag: 0, transport: Transport::new(true) }
    }
}

/// Plays a sprite's states, from any side, multiplied by `tint`. It changes nothing.
pub fn sheet_preview(ui: &Ui, host: &dyn WidgetHost, sprite: &str, tint: Rgb) {
    let _id = ui.push_id("sheet");
    let Some(info) = host.sheet(sprite) else {
        return note(ui, &format!("There is no sprite called \"{sprite}\"."));
    };
    with_state(ui, |preview: &mut SpritePlayer| {
        preview.draw(ui, host, sprite, &info, tint);
        preview.controls(ui, &info);
    });
}

impl SpritePlayer {
    fn draw(&mut self, ui: &Ui, host: &dyn WidgetHost, sprite: &str, info: &SheetInfo, tint: Rgb) {
        let painter = Painter::new(ui);
        // In a low panel, it leaves room for the fields under it.
        let height = (ui.window_size()[1] * 0.3).clamp(painter.em * 4.0, painter.em * 10.0);
        let area = hit_area(ui, "view", vec2(ui.content_region_avail()[0], height.round()));
        if info.directions > 1 {
            tooltip(ui, "Drag to turn it.");
        }
        if ui.is_item_activated() {
            self.drag = self.direction;
        }
        if let Some(offset) = dragged(ui) {
            let turned =
                (-offset.x / (painter.em * 16.0) * info.directions as f32).round() as isize;
            self.direction =
                (self.drag as isize + turned).rem_euclid(info.directions as isize) as usize;
        }
        self.direction %= info.directions;

        let clip = info.clip(Some(&self.state));
        if ui.is_item_visible() {
            self.transport.repeat(ui, host, clip);
        }
        let step = self.transport.step_in(clip);
        let is_mirrored = info.mirrored && self.direction > info.directions / 2;
        let side = if is_mirrored { info.directions - self.direction } else { self.direction };

        painter.checkerboard_with(
            area,
            1.0,
            [painter.style(StyleColor::FrameBg), faded(painter.faint(), 0.4)],
        );
        if let Some(texture) = host.sprite_image(sprite, clip.frames[step], side) {
            let fit = (area.inset(Vec2::splat(painter.em * 0.3)).size() / info.size.as_vec2())
                .min_element();
            let UiRect { min, max } =
                UiRect::around(area.centre(), info.size.as_vec2() * fit / 2.0);
            let [left, right] = if is_mirrored { [1.0, 0.0] } else { [0.0, 1.0] };
            painter.draw(|list| {
                let image = list.add_image(texture, min.to_array(), max.to_array());
                image.uv_min([left, 0.0]).uv_max([right, 1.0]).col(rgba(tint, u8::MAX)).build();
            });
        }
        let (corners, quiet) =
            (area.inset(Vec2::splat(painter.em * 0.3)), painter.style(StyleColor::TextDisabled));
        painter.text(
            corners.at(0.0, 1.0),
            [0.0, 1.0],
            quiet,
            &format!("frame {}/{}", step + 1, clip.frames.len()),
        );
        painter.text(
            corners.max,
            [1.0; 2],
            quiet,
            &format!("side {}/{}", self.direction + 1, info.directions),
        );
    }

    fn controls(&mut self, ui: &Ui, info: &SheetInfo) {
        self.transport.buttons(ui, u32::MAX);
        same_line_tight(ui);
        let mut state = info.clip(Some(&self.state)).name.clone();
        ui.set_next_item_width(ui.current_font_size() * 7.0);
        if name_field(ui, &mut state, || info.states()) {
            (self.state, self.transport.tick) = (state, 0);
        }
        tooltip(ui, "The state whose animation is shown");
        if info.directions > 1 {
            same_line_or_wrap(ui, 3.5);
            if button(ui, "Turn", "Show the next side", None) {
                self.direction += 1;
            }
        }
    }
}
