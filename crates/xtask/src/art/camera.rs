//! Photographs a model by marching parallel rays through its signed distances.
//!
//! A ray looks only at the parts whose spheres it passes near, which keeps a sheet of 64 pictures
//! to seconds.

use glam::{UVec2, Vec2, Vec3, vec3};

use super::canvas::{Canvas, Pixel};
use super::curve::{ease, heading};
use super::material::{KEY, Material};
use super::solid::{Solid, spin};

/// How far in front of a model and behind it rays start and end.
const DEPTH: f32 = 90.0;
/// How far one part shades another.
const SHADE_REACH: f32 = 9.0;
/// Sprites are mostly below the eye, so they are seen a little from above.
const TILT: f32 = 0.022;

struct Part {
    solid: Solid,
    paint: Box<dyn Fn(Vec3) -> Material>,
}

/// Solids and their materials, standing at the origin.
#[derive(Default)]
pub(super) struct Model(Vec<Part>);

impl Model {
    pub(super) fn add(&mut self, material: Material, solid: Solid) {
        self.add_painted(solid, move |_| material);
    }

    /// Adds a solid whose material depends on the point, measured from its centre.
    pub(super) fn add_painted(&mut self, solid: Solid, paint: impl Fn(Vec3) -> Material + 'static) {
        self.0.push(Part { solid, paint: Box::new(paint) });
    }

    /// Its picture when it has `turned` toward the left, with the origin `foot` pixels above the
    /// middle of the bottom edge.
    pub(super) fn photograph(&self, size: UVec2, foot: f32, turned: f32) -> Canvas {
        let axes = Vec3::AXES.map(|axis| {
            let tilted = spin(axis, Vec3::Z, Vec3::Y, heading(TILT));
            spin(tilted, Vec3::Z, Vec3::X, heading(turned))
        });
        Canvas::paint(size, 3, |p| {
            self.shoot(axes, Vec2::new(p.x - size.x as f32 / 2.0, size.y as f32 - foot - p.y))
        })
    }

    /// Its picture on a soft shadow `spread` pixels to each side, without which it seems to float.
    pub(super) fn standing(&self, size: UVec2, spread: f32, turned: f32) -> Canvas {
        const FOOT: f32 = 5.0;
        let middle = Vec2::new(size.x as f32 / 2.0, size.y as f32 - FOOT);
        let shadow = Canvas::paint(size, 1, |p| {
            let out = ((p - middle) / Vec2::new(spread, FOOT + 0.5)).length();
            Pixel { alpha: 0.55 * ease(1.0, 0.45, out), ..Pixel::default() }
        });
        self.photograph(size, FOOT, turned).over(&shadow)
    }

    fn shoot(&self, [right, up, back]: [Vec3; 3], film: Vec2) -> Pixel {
        let origin = right * film.x + up * film.y;
        let on_ray = self.near(|centre| (centre - origin).reject_from_normalized(back).length());
        let Some(hit) = march(&on_ray, origin, back) else { return Pixel::default() };
        let apart = |part: &&Part| part.solid.distance(hit);
        let Some(part) = on_ray.into_iter().min_by(|a, b| apart(a).total_cmp(&apart(b))) else {
            return Pixel::default();
        };

        let slope = |axis: Vec3| {
            part.solid.distance(hit + axis * 0.2) - part.solid.distance(hit - axis * 0.2)
        };
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(back);
        let nearby = self.near(|centre| centre.distance(hit) - SHADE_REACH);
        let room = |way: Vec3, step: f32| {
            (clearance(&nearby, hit + normal * 0.4 + way * step) / step).max(0.0)
        };
        let open =
            [1.5, 3.5, 7.0].map(|step| (1.2 * room(normal, step)).min(1.0)).iter().sum::<f32>()
                / 3.0;
        let key = right * KEY.x + up * KEY.y + back * KEY.z;
        let sun = [2.0, 4.0, 6.0, SHADE_REACH]
            .map(|step| 4.0 * room(key, step))
            .into_iter()
            .fold(1.0, f32::min);

        let material = (part.paint)(hit - part.solid.centre);
        let seen = vec3(normal.dot(right), normal.dot(up), normal.dot(back));
        Pixel {
            colour: material.lit(hit, seen, sun, 0.3 + 0.7 * open),
            alpha: 1.0,
            glow: material.glow,
        }
    }

    /// The parts whose spheres reach something that is `gap` from their centres.
    fn near(&self, gap: impl Fn(Vec3) -> f32) -> Vec<&Part> {
        self.0.iter().filter(|part| gap(part.solid.centre) <= part.solid.reach).collect()
    }
}

fn clearance(parts: &[&Part], p: Vec3) -> f32 {
    parts.iter().map(|part| part.solid.distance(p)).fold(DEPTH, f32::min)
}

/// The first point on a surface. Steps are short, since worked solids overstate their distance.
fn march(parts: &[&Part], origin: Vec3, back: Vec3) -> Option<Vec3> {
    let mut depth = DEPTH;
    while depth > -DEPTH {
        let p = origin + back * depth;
        let clear = clearance(parts, p);
        if clear < 0.06 {
            return Some(p);
        }
        depth -= 0.8 * clear;
    }
    None
}
