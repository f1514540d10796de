//! Renders a model by marching rays through its signed distances.
//!
//! A ray looks only at the parts whose spheres it passes near, and those are first sorted into
//! squares of the picture, which keeps a sheet of 150 pictures to seconds.

use std::cell::Cell;
use std::ptr;

use glam::{UVec2, Vec2, Vec3, vec2};

use super::curve::{heading, smoothstep};
use super::float_image::{FloatImage, Pixel, row_major};
use super::lighting::PointLighting;
use super::model::{Model, near};
use super::ray::Ray;
use super::solid::spin;

/// The side of the squares that parts are sorted into, in pixels.
const SQUARE: u32 = 8;

/// The render quality: how many rays a pixel gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quality {
    /// Nine rays, each with its own lighting.
    High,
    /// Four rays, which share their lighting. It is several times as quick, for sheets of many
    /// frames.
    Fast,
}

/// The viewpoint and the image size that a model is rendered with.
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
    pub quality: Quality,
    /// Where the rays meet, no nearer than [`super::ray::DEPTH`]. Without one they are parallel.
    pub eye: Option<Vec3>,
}

impl Model {
    /// Its picture when it has `turned` toward the left, with the origin `foot` pixels above the
    /// middle of the bottom edge.
    pub(super) fn render(&self, size: UVec2, foot: f32, turned: f32) -> FloatImage {
        Camera { foot, turned, ..Camera::new(size) }.render(self)
    }

    /// Its picture on a shadow `spread` pixels to each side.
    pub(super) fn standing(&self, size: UVec2, spread: f32, turned: f32) -> FloatImage {
        Camera { turned, ..Camera::new(size) }.on_shadow(self, spread)
    }
}

impl Camera {
    /// Sprites are mostly below the eye, so they are seen a little from above.
    pub(super) const fn new(size: UVec2) -> Self {
        Self {
            size,
            foot: 5.0,
            turned: 0.0,
            tilt: 0.022,
            zoom: 1.0,
            quality: Quality::High,
            eye: None,
        }
    }

    pub(super) fn render(&self, model: &Model) -> FloatImage {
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
        let spread = if self.eye.is_some() { 2.0 } else { 1.0 };
        let margin = 0.75 * spread * SQUARE as f32 / self.zoom;
        let squares = self.size / SQUARE + 1;
        let sorted = Vec::from_iter(row_major(squares).map(|square| {
            let middle = ray((square * SQUARE + SQUARE / 2).as_vec2());
            let mut parts = near(&model.parts, |centre| middle.gap(centre) - margin);
            if self.quality == Quality::Fast {
                parts.sort_by(|a, b| b.solid.centre.dot(back).total_cmp(&a.solid.centre.dot(back)));
            }
            parts
        }));
        let last = Cell::new(None::<(UVec2, PointLighting)>);
        FloatImage::paint(self.size, if self.quality == Quality::High { 3 } else { 2 }, |p| {
            let (place, square) = (p.as_uvec2(), p.as_uvec2() / SQUARE);
            let parts = &sorted[(square.y * squares.x + square.x) as usize];
            if parts.is_empty() {
                return Pixel::default();
            }
            let ray = ray(p);
            let found = match self.quality {
                Quality::High => ray.march(&near(parts.iter().copied(), |centre| ray.gap(centre))),
                Quality::Fast => ray.march_in_order(parts),
            };
            let Some((hit, part)) = found else { return Pixel::default() };
            let lighting = match last.take() {
                Some((same, lighting))
                    if self.quality == Quality::Fast
                        && same == place
                        && ptr::eq(lighting.part, part) =>
                {
                    lighting
                }
                _ => PointLighting::at(hit, part, model, axes, self.quality),
            };
            last.set(Some((place, lighting)));
            lighting.pixel(hit)
        })
    }

    /// The picture on a soft shadow `spread` pixels to each side, without which it seems to float.
    pub(super) fn on_shadow(&self, model: &Model, spread: f32) -> FloatImage {
        let middle = vec2(self.size.x as f32 / 2.0, self.size.y as f32 - self.foot);
        let shadow = FloatImage::paint(self.size, 1, |p| {
            let out = ((p - middle) / vec2(spread, self.foot + 0.5)).length();
            Pixel { alpha: 0.55 * smoothstep(1.0, 0.45, out), ..Pixel::default() }
        });
        self.render(model).over(&shadow)
    }
}
