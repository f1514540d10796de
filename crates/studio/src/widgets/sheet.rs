//! A sprite sheet in motion.

use glam::{Vec2, vec2};
use imgui::{StyleColor, Ui};

use super::button::{button, flow, note, tip};
use super::memory::remember;
use super::paint::{Pen, Rect, dragged, faded, surface};
use super::row::abreast;
use super::transport::{SECOND, Transport};
use super::{Host, SheetPlan, name_field};

/// How long a clip that does not loop rests on its last frame before it is shown again.
const REST: u32 = SECOND * 2 / 3;

struct Preview {
    state: String,
    direction: usize,
    /// While it is being turned, the direction that it had.
    grip: usize,
    transport: Transport,
}

impl Default for Preview {
    fn default() -> Self {
        Self { state: String::new(), direction: 0, grip: 0, transport: Transport::new(true) }
    }
}

/// Plays a sprite's states, from any side. It changes nothing.
pub fn sheet_preview(ui: &Ui, host: &dyn Host, sprite: &str) {
    let _id = ui.push_id("sheet");
    let Some(plan) = host.sheet(sprite) else {
        return note(ui, &format!("There is no sprite called \"{sprite}\"."));
    };
    remember(ui, |preview: &mut Preview| {
        preview.picture(ui, host, sprite, &plan);
        preview.controls(ui, &plan);
    });
}

impl Preview {
    fn picture(&mut self, ui: &Ui, host: &dyn Host, sprite: &str, plan: &SheetPlan) {
        let pen = Pen::new(ui);
        let stage =
            surface(ui, "stage", vec2(ui.content_region_avail()[0], (pen.em * 10.0).round()));
        if plan.directions > 1 {
            tip(ui, "Drag to turn it.");
        }
        if ui.is_item_activated() {
            self.grip = self.direction;
        }
        if let Some(way) = dragged(ui) {
            let turned = (-way.x / (pen.em * 16.0) * plan.directions as f32).round() as isize;
            self.direction =
                (self.grip as isize + turned).rem_euclid(plan.directions as isize) as usize;
        }
        self.direction %= plan.directions;

        let clip = plan.clip(Some(&self.state));
        let length = clip.ticks_per_frame.saturating_mul(clip.frames.len() as u32);
        let last = if clip.looping { length - 1 } else { length.saturating_add(REST) };
        if clip.frames.len() > 1 && ui.is_item_visible() && self.transport.advance(ui, host, last) {
            self.transport.tick = 0;
        }
        let step =
            ((self.transport.tick / clip.ticks_per_frame) as usize).min(clip.frames.len() - 1);
        let is_mirrored = plan.mirrored && self.direction > plan.directions / 2;
        let side = if is_mirrored { plan.directions - self.direction } else { self.direction };

        pen.chequers_of(stage, 1.0, [pen.style(StyleColor::FrameBg), faded(pen.faint(), 0.4)]);
        if let Some(texture) = host.picture(sprite, clip.frames[step], side) {
            let fit =
                (stage.inset(Vec2::splat(pen.em * 0.3)).size() / plan.size.as_vec2()).min_element();
            let Rect { min, max } =
                Rect::around(stage.at(0.5, 0.5), plan.size.as_vec2() * fit / 2.0);
            let [left, right] = if is_mirrored { [1.0, 0.0] } else { [0.0, 1.0] };
            pen.draw(|list| {
                let image = list.add_image(texture, min.to_array(), max.to_array());
                image.uv_min([left, 0.0]).uv_max([right, 1.0]).build();
            });
        }
        let (corners, quiet) =
            (stage.inset(Vec2::splat(pen.em * 0.3)), pen.style(StyleColor::TextDisabled));
        pen.text(
            corners.at(0.0, 1.0),
            [0.0, 1.0],
            quiet,
            &format!("frame {}/{}", step + 1, clip.frames.len()),
        );
        pen.text(
            corners.max,
            [1.0; 2],
            quiet,
            &format!("side {}/{}", self.direction + 1, plan.directions),
        );
    }

    fn controls(&mut self, ui: &Ui, plan: &SheetPlan) {
        self.transport.buttons(ui, u32::MAX);
        abreast(ui);
        let mut state = plan.clip(Some(&self.state)).name.clone();
        ui.set_next_item_width(ui.current_font_size() * 7.0);
        if name_field(ui, &mut state, || plan.states()) {
            (self.state, self.transport.tick) = (state, 0);
        }
        tip(ui, "The state to show");
        if plan.directions > 1 {
            flow(ui, 3.5);
            if button(ui, "Turn", "Show the next side", None) {
                self.direction += 1;
            }
        }
    }
}
