//! The effect preview's view: an orthographic orbit camera that draws particles with imgui.

use glam::{Vec2, Vec3, vec2, vec3};
use imgui::{StyleColor, Ui};
use twinray_effects::{Effect, Particle, ParticleWorld};
use twinray_grid::CELL;
use twinray_level::Clip;

use crate::widgets::WidgetHost;
use crate::widgets::painter::{BLACK, Painter, UiRect, dragged, faded, mouse, rgba};

/// The most particles that are drawn. A window's draw list has 16-bit indices, and a particle takes
/// four vertices.
const MAX_DRAWN: usize = 8000;

/// An orthographic camera that orbits an effect.
pub(super) struct OrbitView {
    /// In radians.
    yaw: f32,
    pitch: f32,
    /// How many cells the view's shorter side spans.
    span: f32,
    /// Where the origin is, from the middle of the view, in lengths of its shorter side.
    origin: Vec2,
}

impl Default for OrbitView {
    fn default() -> Self {
        Self { yaw: 0.5, pitch: 0.3, span: 1.8, origin: vec2(0.0, 0.3) }
    }
}

impl OrbitView {
    /// Orbits and zooms with the mouse on the last item, which fills `rect`. What is under the
    /// mouse stays there in a zoom.
    pub(super) fn handle_mouse(&mut self, ui: &Ui, rect: UiRect) {
        if dragged(ui).is_some() {
            let turn = Vec2::from(ui.io().mouse_delta) / (ui.current_font_size() * 10.0);
            (self.yaw, self.pitch) = (self.yaw - turn.x, (self.pitch + turn.y).clamp(0.0, 1.5));
        }
        if ui.is_item_hovered() && ui.io().mouse_wheel != 0.0 {
            let span = (self.span * 0.85_f32.powf(ui.io().mouse_wheel)).clamp(0.2, 40.0);
            let pivot = (mouse(ui) - rect.centre()) / rect.size().min_element().max(1.0);
            (self.origin, self.span) = (pivot + (self.origin - pivot) * self.span / span, span);
        }
    }

    /// Projects a position in cells to view space: right, down and toward the eye.
    fn project(&self, place: Vec3) -> Vec3 {
        let (flat, (sin, cos)) =
            (Vec2::from_angle(self.yaw).rotate(place.truncate()), self.pitch.sin_cos());
        vec3(flat.x, flat.y * sin - place.z * cos, flat.y * cos + place.z * sin)
    }

    /// Returns how many particles it drew.
    pub(super) fn draw(
        &self,
        painter: Painter<'_>,
        rect: UiRect,
        host: &dyn WidgetHost,
        effect: &Effect,
        world: &ParticleWorld,
    ) -> usize {
        let scale = rect.size().min_element() / self.span;
        let on_screen = |seen: Vec3| {
            rect.centre() + self.origin * rect.size().min_element() + seen.truncate() * scale
        };
        let line = |from: Vec3, to: Vec3, rgba| {
            painter.line(on_screen(self.project(from)), on_screen(self.project(to)), rgba);
        };
        painter.fill(rect, painter.style(StyleColor::FrameBg));
        painter.fill(rect, faded(BLACK, 0.5));
        for across in [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5] {
            line(vec3(across, -2.5, 0.0), vec3(across, 2.5, 0.0), painter.faint());
            line(vec3(-2.5, across, 0.0), vec3(2.5, across, 0.0), painter.faint());
        }
        line(
            vec3(-0.5, -0.5, 0.0),
            vec3(-0.5, -0.5, 1.0),
            faded(painter.style(StyleColor::TextDisabled), 0.6),
        );
        for barb in [Vec3::ZERO, vec3(0.33, 0.05, 0.0), vec3(0.33, -0.05, 0.0)] {
            line(barb, Vec3::X * 0.4, faded(painter.accent(), 0.6));
        }

        let seen = |particle: Particle| {
            (self.project(particle.point.extend(particle.height).as_vec3() / CELL as f32), particle)
        };
        let stride = world.len().div_ceil(MAX_DRAWN).max(1);
        let mut particles: Vec<_> =
            world.particles(twinray_grid::Rect::ALL).step_by(stride).map(seen).collect();
        particles.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        let infos: Vec<_> =
            effect.emitters.iter().map(|emitter| host.sheet(&emitter.sprite)).collect();
        painter.draw(|list| {
            for (place, particle) in &particles {
                let emitter = &effect.emitters[particle.emitter];
                let Some(info) = &infos[particle.emitter] else { continue };
                let frame = frame_of(info.clip(emitter.state.as_deref()), particle);
                let Some(texture) = host.sprite_image(&emitter.sprite, frame, 0) else { continue };
                let reach = info.size.as_vec2() / info.size.y as f32 * particle.size as f32
                    / CELL as f32
                    * scale
                    / 2.0;
                let turn = Vec2::from_angle(
                    f32::from(particle.rotation.0) / 65536.0 * std::f32::consts::TAU,
                );
                let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
                let [a, b, c, d] = corners.map(|corner| {
                    (on_screen(*place) + turn.rotate((corner * 2.0 - vec2(1.0, 1.0)) * reach))
                        .to_array()
                });
                list.add_image_quad(texture, a, b, c, d)
                    .col(rgba(particle.colour, particle.alpha))
                    .build();
            }
        });
        particles.len()
    }
}

/// The sheet frame of a particle. A looping clip plays at its own rate, and any other is stretched
/// over the particle's life.
fn frame_of(clip: &Clip, &Particle { age, life, .. }: &Particle) -> usize {
    let count = clip.frames.len();
    let step = if clip.looping {
        (age / clip.ticks_per_frame) as usize % count
    } else {
        age as usize * count / life as usize
    };
    clip.frames[step]
}
