//! Lights a height field from the top left, which gives a flat texture its bevels and shadows.

use glam::{IVec2, UVec2, Vec2, Vec3, ivec2, vec3};

use super::curve::{mix, sharpen, smoothstep};
use super::float_image::{FloatImage, Pixel, row_major};
use super::noise::TILE;

/// Samples along a pixel's side.
const FINE: i32 = 3;
const SIDE: i32 = TILE as i32 * FINE;
/// Toward the light, in a space where y is down and z is out of the wall.
const LIGHT: Vec3 = vec3(-0.3, -0.6, 0.742);

/// One point of a texture before it is lit.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub colour: Vec3,
    /// In pixels, toward the viewer.
    pub height: f32,
    pub alpha: f32,
    pub glow: f32,
    /// How bright its highlights are.
    pub gloss: f32,
}

impl Surface {
    /// Opaque and dull.
    pub(super) fn new(colour: Vec3, height: f32) -> Self {
        Self { colour, height, alpha: 1.0, glow: 0.0, gloss: 0.0 }
    }

    pub(super) fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    pub(super) fn raised(self, by: f32) -> Self {
        Self { height: self.height + by, ..self }
    }

    pub(super) fn shaded(self, by: f32) -> Self {
        Self { colour: self.colour * by, ..self }
    }

    pub(super) fn stained(self, colour: Vec3, share: f32) -> Self {
        Self { colour: mix(self.colour, colour, share), ..self }
    }

    /// Puts `top` in its place where the point is `inside` a shape.
    pub(super) fn inlay(self, inside: f32, top: impl FnOnce(f32) -> Self) -> Self {
        if inside > 0.0 { top(inside) } else { self }
    }
}

/// The points of a tile's surface. They wrap round at its edges.
struct HeightField(Vec<Surface>);

/// Makes a tile. What is raised casts a shadow even on what is clear, which seats an overlay on
/// its wall.
pub(super) fn bake(surface: impl Fn(Vec2) -> Surface) -> FloatImage {
    let points = row_major(UVec2::splat(SIDE as u32)).map(|at| (at.as_vec2() + 0.5) / FINE as f32);
    let field = HeightField(points.map(surface).collect());
    FloatImage::paint(UVec2::splat(TILE as u32), FINE as u32, |p| {
        field.lit((p * FINE as f32).as_ivec2())
    })
}

impl HeightField {
    fn at(&self, place: IVec2) -> &Surface {
        &self.0[(place.y.rem_euclid(SIDE) * SIDE + place.x.rem_euclid(SIDE)) as usize]
    }

    fn lit(&self, place: IVec2) -> Pixel {
        let here = self.at(place);
        let rise = |x, y| self.at(place + ivec2(x, y)).height - here.height;
        let slope = |x, y| (rise(x, y) - rise(-x, -y)) * FINE as f32 / 2.0;
        let normal = vec3(-slope(1, 0), -slope(0, 1), 1.0).normalize();

        let blocked = |step: i32| smoothstep(0.0, 1.2, rise(-step, -2 * step) - 0.6 * step as f32);
        let shadow = (1..=6).map(blocked).fold(0.0, f32::max);
        let around = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let horizon =
            |(x, y)| (rise(3 * x, 3 * y) / 2.0).max(rise(8 * x, 8 * y) / 4.0).clamp(0.0, 1.0);
        let enclosed = around.into_iter().map(horizon).sum::<f32>() / 8.0;
        if here.alpha == 0.0 {
            return Pixel { alpha: 0.35 * shadow + 0.3 * enclosed, ..Pixel::default() };
        }

        let direct = normal.dot(LIGHT).max(0.0) / LIGHT.z * (1.0 - 0.6 * shadow);
        let light = (0.42 + 0.62 * direct) * (1.0 - 0.45 * enclosed);
        let glint = sharpen(normal.dot((LIGHT + Vec3::Z).normalize()), 5) * (1.0 - shadow);
        let colour = here.colour * light + (here.colour + 0.5) * (0.5 * glint * here.gloss);
        Pixel { colour: mix(colour, here.colour, here.glow), alpha: here.alpha, glow: here.glow }
    }
}
