//! The effect preview, which runs the game's own particle simulation. Playing and scrubbing are
//! both seeks. An edit drops the snapshots and keeps the tick, so a paused preview shows the edit's
//! result.

use glam::{Vec2, vec2};
use imgui::{SliderFlags, StyleColor, Ui};
use twinray_effects::{
    ActiveEffect, Effect, EffectPose, Emitter, ParticleCell, ParticleWorld, SeekCache,
};
use twinray_grid::CELL;

use super::orbit_view::OrbitView;
use crate::widgets::WidgetHost;
use crate::widgets::painter::{Painter, hit_area};
use crate::widgets::row::same_line_tight;
use crate::widgets::state::with_state;
use crate::widgets::transport::{SECOND, Transport, seconds};

const SNAPSHOT_BYTES: usize = 32 << 20;
/// The most particle updates in one frame. A longer seek is spread over several frames.
const MAX_STEPS_PER_FRAME: usize = 2_000_000;
/// The longest time that the preview shows.
const MAX_TICKS: u32 = 60 * SECOND;
/// The effect's position: a quarter of a wall above the floor, so that particles can be seen to
/// fall.
const PLACE: EffectPose =
    EffectPose { point: glam::IVec2::ZERO, height: CELL / 4, angle: twinray_fixed::Angle(0) };

/// The effect preview's simulation, playhead and camera.
struct EffectPreview {
    effect: Effect,
    snapshots: SeekCache<ParticleWorld>,
    transport: Transport,
    orbit_view: OrbitView,
}

impl Default for EffectPreview {
    fn default() -> Self {
        let effect = Effect::default();
        let snapshots = SeekCache::new(ParticleWorld::new([&effect]), SNAPSHOT_BYTES);
        Self {
            effect,
            snapshots,
            transport: Transport::new(true),
            orbit_view: OrbitView::default(),
        }
    }
}

/// Plays an effect over and over in what is left of the window.
pub(super) fn effect_preview(ui: &Ui, host: &dyn WidgetHost, effect: &Effect) {
    with_state(ui, |preview: &mut EffectPreview| {
        if preview.effect != *effect {
            preview.effect = effect.clone();
            preview.snapshots.reset(ParticleWorld::new([effect]));
        }
        let lives = effect.emitters.iter().map(|emitter| emitter.life.max.max(0) as u32);
        let endless = lives.max().unwrap_or(0).saturating_mul(3).max(10 * SECOND);
        let last = effect.duration().unwrap_or(endless).saturating_add(SECOND / 4).min(MAX_TICKS);
        if preview.transport.advance(ui, host, last) && preview.transport.is_playing {
            preview.transport.tick = 0;
        }
        preview.seek(host);
        preview.draw(ui, host);
        preview.controls(ui, last);
    });
}

impl EffectPreview {
    fn seek(&mut self, host: &dyn WidgetHost) {
        let capacity =
            self.effect.emitters.iter().map(Emitter::capacity).fold(1, usize::saturating_add);
        let wanted = u64::from(self.transport.tick);
        let reach =
            wanted.min(self.snapshots.tick() + (MAX_STEPS_PER_FRAME / capacity).max(1) as u64);
        self.snapshots.seek(reach, |world| {
            world.tick([ActiveEffect { id: 1, preset: 0, pose: PLACE }], |_| {
                ParticleCell::default()
            });
        });
        if reach < wanted {
            host.request_redraw();
        }
    }

    fn draw(&mut self, ui: &Ui, host: &dyn WidgetHost) {
        let size =
            Vec2::from(ui.content_region_avail()) - vec2(0.0, ui.frame_height_with_spacing());
        let rect = hit_area(ui, "view", size);

        self.orbit_view.handle_mouse(ui, rect);
        let (painter, world) = (Painter::new(ui).within(rect), self.snapshots.state());
        let drawn = self.orbit_view.draw(painter, rect, host, &self.effect, world);
        let count = match world.len() {
            all if all > drawn => format!("{all} particles, {drawn} shown"),
            all => format!("{all} particles"),
        };
        let (corners, quiet) =
            (rect.inset(Vec2::splat(painter.em * 0.4)), painter.style(StyleColor::TextDisabled));
        painter.text(corners.min, [0.0; 2], quiet, &count);
        if ui.is_item_hovered() {
            painter.text(
                corners.at(0.0, 1.0),
                [0.0, 1.0],
                quiet,
                "Drag to orbit. The wheel zooms.",
            );
        }
    }

    fn controls(&mut self, ui: &Ui, last: u32) {
        self.transport.buttons(ui, last);
        same_line_tight(ui);
        ui.set_next_item_width(ui.content_region_avail()[0].max(1.0));
        let format = format!("tick %d ({})", seconds(self.transport.tick));
        let slider = ui
            .slider_config("##tick", 0, last)
            .display_format(format)
            .flags(SliderFlags::ALWAYS_CLAMP);
        slider.build(&mut self.transport.tick);
        self.transport.is_playing &= !ui.is_item_active();
    }
}
