//! Photographs a model by marching rays through its signed distances.
//!
//! A ray looks only at the parts whose spheres it passes near, and those are first sorted into
//! squares of the picture, which keeps a sheet of 150 pictures to seconds.

use glam::{UVec2, Vec2, Vec3, vec2, vec3};

use super::canvas::{Canvas, Pixel, places};
use super::curve::{ease, heading};
use super::material::KEY;
use super::model::{Model, Part};
use super::palette::FIRE;
use super::solid::spin;

/// How far in front of a model and behind it rays start and end.
const DEPTH: f32 = 90.0;
/// How far one part shades another.
const SHADE_REACH: f32 = 9.0;
/// The side of the squares that parts are sorted into, in pixels.
const SQUARE: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub size: UVec2,
    /// How many pixels the origin is above the middle of the bottom edge.
    pub foot: f32,
    /// How far the model has turned toward the left.
    pub turned: f32,
    /// How far above the model it is, as an angle.
    pub tilt: f32,
    /// Pixels to a unit of the model.
    pub zoom: f32,
    /// Rays across a pixel, and down it.
    pub samples: u32,
    /// Where the rays meet, no nearer than [`DEPTH`]. Without one they are parallel.
    pub eye: Option<Vec3>,
}

impl Model {
    /// Its picture when it has `turned` toward the left, with the origin `foot` pixels above the
    /// middle of the bottom edge.
    pub(super) fn photograph(&self, size: UVec2, foot: f32, turned: f32) -> Canvas {
        Camera { foot, turned, ..Camera::new(size) }.photograph(self)
    }

    /// Its picture on a shadow `spread` pixels to each side.
    pub(super) fn standing(&self, size: UVec2, spread: f32, turned: f32) -> Canvas {
        Camera { turned, ..Camera::new(size) }.on_shadow(self, spread)
    }
}

impl Camera {
    /// Sprites are mostly below the eye, so they are seen a little from above.
    pub(super) const fn new(size: UVec2) -> Self {
        Self { size, foot: 5.0, turned: 0.0, tilt: 0.022, zoom: 1.0, samples: 3, eye: None }
    }

    pub(super) fn photograph(&self, model: &Model) -> Canvas {
        let axes @ [right, up, back] = Vec3::AXES.map(|axis| {
            let tilted = spin(axis, Vec3::Z, Vec3::Y, heading(self.tilt));
            spin(tilted, Vec3::Z, Vec3::X, heading(self.turned))
        });
        let ray = |p: Vec2| {
            let size = self.size.as_vec2();
            let film = vec2(p.x - size.x / 2.0, size.y - self.foot - p.y) / self.zoom;
            let origin = right * film.x + up * film.y;
            Ray { origin, back: self.eye.map_or(back, |eye| (eye - origin).normalize()) }
        };
        // Rays that meet at an eye are up to twice as far apart behind the model.
        let margin = 1.5 * SQUARE as f32 / self.zoom;
        let squares = self.size / SQUARE + 1;
        let sorted = Vec::from_iter(places(squares).map(|square| {
            let middle = ray((square * SQUARE + SQUARE / 2).as_vec2());
            near(&model.parts, |centre| middle.gap(centre) - margin)
        }));
        Canvas::paint(self.size, self.samples, |p| {
            let (ray, square) = (ray(p), p.as_uvec2() / SQUARE);
            let in_square = sorted[(square.y * squares.x + square.x) as usize].iter().copied();
            let hit = ray.march(&near(in_square, |centre| ray.gap(centre)));
            hit.map_or_else(Pixel::default, |(hit, part)| shade(model, part, hit, axes))
        })
    }

    /// The picture on a soft shadow `spread` pixels to each side, without which it seems to float.
    pub(super) fn on_shadow(&self, model: &Model, spread: f32) -> Canvas {
        let middle = vec2(self.size.x as f32 / 2.0, self.size.y as f32 - self.foot);
        let shadow = Canvas::paint(self.size, 1, |p| {
            let out = ((p - middle) / vec2(spread, self.foot + 0.5)).length();
            Pixel { alpha: 0.55 * ease(1.0, 0.45, out), ..Pixel::default() }
        });
        self.photograph(model).over(&shadow)
    }
}

struct Ray {
    origin: Vec3,
    /// Toward the viewer.
    back: Vec3,
}

impl Ray {
    fn gap(&self, p: Vec3) -> f32 {
        (p - self.origin).reject_from_normalized(self.back).length()
    }

    /// The first point on a surface. Steps are short, since worked solids overstate their distance.
    fn march<'a>(&self, parts: &[&'a Part]) -> Option<(Vec3, &'a Part)> {
        let mut depth = DEPTH;
        while depth > -DEPTH {
            let p = self.origin + self.back * depth;
            let apart = parts.iter().map(|&part| (part.solid.distance(p), part));
            let (clear, nearest) = apart.min_by(|a, b| a.0.total_cmp(&b.0))?;
            if clear < 0.06 {
                return Some((p, nearest));
            }
            depth -= 0.8 * clear.min(DEPTH);
        }
        None
    }
}

fn shade(model: &Model, part: &Part, hit: Vec3, [right, up, back]: [Vec3; 3]) -> Pixel {
    let slope =
        |axis: Vec3| part.solid.distance(hit + axis * 0.2) - part.solid.distance(hit - axis * 0.2);
    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(back);
    let nearby = near(&model.parts, |centre| centre.distance(hit) - SHADE_REACH);
    let room = |way: Vec3, step: f32| {
        (clearance(&nearby, hit + normal * 0.4 + way * step) / step).max(0.0)
    };
    let open =
        [1.5, 3.5, 7.0].map(|step| (1.2 * room(normal, step)).min(1.0)).iter().sum::<f32>() / 3.0;
    let key = right * KEY.x + up * KEY.y + back * KEY.z;
    let sun = [2.0, 4.0, 6.0, SHADE_REACH]
        .map(|step| 4.0 * room(key, step))
        .into_iter()
        .fold(1.0, f32::min);

    let material = (part.paint)(hit - part.solid.centre);
    let seen = vec3(normal.dot(right), normal.dot(up), normal.dot(back));
    let warmth = model.lights.iter().fold(0.0, |warmth, light| {
        let (way, distance) = (light.centre - hit).normalize_and_length();
        warmth + ease(light.reach, 0.0, distance) * ease(-0.4, 0.9, normal.dot(way))
    });
    let warmth = warmth.min(1.0) * (1.0 - material.glow);
    Pixel {
        colour: material.lit(hit, seen, sun, 0.3 + 0.7 * open)
            + (material.colour + 0.25) * FIRE[2] * (0.6 * warmth),
        alpha: 1.0,
        glow: material.glow + 0.7 * warmth,
    }
}

/// The parts whose spheres reach something that is `gap` from their centres.
fn near<'a>(parts: impl IntoIterator<Item = &'a Part>, gap: impl Fn(Vec3) -> f32) -> Vec<&'a Part> {
    parts.into_iter().filter(|part| gap(part.solid.centre) <= part.solid.reach).collect()
}

fn clearance(parts: &[&Part], p: Vec3) -> f32 {
    parts.iter().map(|part| part.solid.distance(p)).fold(DEPTH, f32::min)
}
