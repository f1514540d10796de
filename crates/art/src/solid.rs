//! Shapes in space, as signed distances. Units are a sprite's pixels; x is right, y is up and z is
//! toward the viewer.

use glam::{Vec2, Vec3, vec2, vec3};

use super::curve::{heading, mix};
use super::outline::{rectangle, stroke};
use super::transform::Transform;

/// A shape, and a sphere that holds it.
pub(super) struct Solid {
    pub centre: Vec3,
    pub reach: f32,
    /// How it has been turned and scaled about its centre, however many models deep it lies.
    turn: Option<Transform>,
    /// Of a point that is measured from its centre, in its own axes.
    distance: Box<dyn Fn(Vec3) -> f32>,
}

/// How far a point is from the upright axis.
pub(super) fn off_axis(p: Vec3) -> f32 {
    vec2(p.x, p.z).length()
}

impl Solid {
    /// Any shape within `reach` of `centre`, whose `distance` is measured from there.
    pub(super) fn new(centre: Vec3, reach: f32, distance: impl Fn(Vec3) -> f32 + 'static) -> Self {
        Self { centre, reach, turn: None, distance: Box::new(distance) }
    }

    /// How far `p` is outside it.
    pub(super) fn distance(&self, p: Vec3) -> f32 {
        match &self.turn {
            None => (self.distance)(p - self.centre),
            Some(turn) => (self.distance)(turn.inward(p - self.centre)) * turn.scale,
        }
    }

    pub(super) fn sphere(centre: Vec3, radius: f32) -> Self {
        Self::new(centre, radius, move |p| p.length() - radius)
    }

    pub(super) fn ellipsoid(centre: Vec3, radii: Vec3) -> Self {
        Self::new(centre, radii.max_element(), move |p| {
            ((p / radii).length() - 1.0) * radii.min_element()
        })
    }

    /// A capsule which tapers from one radius to the other.
    pub(super) fn capsule(from: Vec3, to: Vec3, radii: [f32; 2]) -> Self {
        let half = (to - from) / 2.0;
        Self::new(from + half, half.length() + radii[0].max(radii[1]), move |p| {
            let along = (p.dot(half) / half.length_squared()).clamp(-1.0, 1.0);
            p.distance(half * along) - mix(radii[0], radii[1], 0.5 + 0.5 * along)
        })
    }

    /// A box with edges of radius `round`.
    pub(super) fn block(centre: Vec3, half: Vec3, round: f32) -> Self {
        Self::new(centre, half.length(), move |p| {
            let beyond = p.abs() - half + round;
            beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0) - round
        })
    }

    /// An upright cylinder with edges of radius `round`.
    pub(super) fn cylinder(centre: Vec3, radius: f32, half_height: f32, round: f32) -> Self {
        let half = vec2(radius, half_height);
        Self::new(centre, half.length(), move |p| -rectangle(vec2(off_axis(p), p.y), half, round))
    }

    /// A level torus, whose tube has the radius `half`.
    pub(super) fn torus(centre: Vec3, radius: f32, half: f32) -> Self {
        Self::new(centre, radius + half, move |p| vec2(off_axis(p) - radius, p.y).length() - half)
    }

    /// A shell turned on a lathe, through points that are a radius and a height above `foot`.
    pub(super) fn revolved(foot: Vec3, profile: &'static [[f32; 2]], half: f32) -> Self {
        let reach = profile.iter().map(|&point| Vec2::from(point).length()).fold(0.0, f32::max);
        Self::new(foot, reach + half, move |p| -stroke(vec2(off_axis(p), p.y), profile, half))
    }

    /// Solids that run into each other like flesh, wherever they come within `softness`.
    pub(super) fn blend<const N: usize>(solids: [Self; N], softness: f32) -> Self {
        let centre = solids.iter().map(|solid| solid.centre).sum::<Vec3>() / N as f32;
        let reaches = solids.iter().map(|solid| solid.centre.distance(centre) + solid.reach);
        Self::new(centre, reaches.fold(0.0, f32::max) + softness / 2.0, move |p| {
            solids.iter().map(|solid| solid.distance(p + centre)).fold(f32::MAX, |a, b| {
                let overlap = (softness - (a - b).abs()).max(0.0);
                a.min(b) - overlap * overlap / (4.0 * softness)
            })
        })
    }

    pub(super) fn placed(self, transform: Transform) -> Self {
        let (centre, reach) = (transform.point(self.centre), self.reach * transform.scale);
        let turn = Some(self.turn.map_or(transform, |inner| transform.holding(inner)));
        Self { centre, reach, turn, ..self }
    }

    /// Changes its distance function, given the point from the centre. It may grow by up to 3 pixels.
    pub(super) fn modified(self, change: impl Fn(Vec3, f32) -> f32 + 'static) -> Self {
        let centre = self.centre;
        Self::new(centre, self.reach + 3.0, move |p| change(p, self.distance(p + centre)))
    }

    /// Sinks its surface by `depth` at each point, which is asked only near it, since noise is slow.
    pub(super) fn roughened(self, depth: impl Fn(Vec3) -> f32 + 'static) -> Self {
        self.modified(move |p, d| if d > 2.0 { d - 0.5 } else { (d + depth(p)) * 0.85 })
    }

    /// Turns it about its centre, from the axis `from` toward the axis `to`.
    pub(super) fn tilted(self, from: Vec3, to: Vec3, turns: f32) -> Self {
        let (centre, back) = (self.centre, heading(-turns));
        Self::new(centre, self.reach, move |p| self.distance(centre + spin(p, from, to, back)))
    }
}

/// Turns `p` by a [`heading`], from the axis `from` toward the axis `to`.
pub(super) fn spin(p: Vec3, from: Vec3, to: Vec3, heading: Vec2) -> Vec3 {
    let flat = vec2(p.dot(from), p.dot(to));
    let moved = heading.rotate(flat) - flat;
    p + from * moved.x + to * moved.y
}

/// The point at `height` that is `radius` from the upright axis, `turns` round from the right.
pub(super) fn around(turns: f32, radius: f32, height: f32) -> Vec3 {
    let out = heading(turns) * radius;
    vec3(out.x, height, out.y)
}
