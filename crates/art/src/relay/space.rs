//! The view from the moon, which the sky, the title and the icon share.

use glam::{Vec2, Vec3, vec2, vec3};

use super::palette::{AMBER, ICE, RED};
use crate::colour::rgb;
use crate::curve::{bell, heading, mix, ramp, repeat, sharpen, sin, smoothstep};
use crate::float_image::Pixel;
use crate::noise::{TILE, fractal, perlin, random, scatter, seed_at};
use crate::outline::{chamfered, stroke};

/// Toward the sun, in the planet's axes: y is down and z is toward the viewer.
const SUN: Vec3 = vec3(-0.74, -0.4, 0.54);
/// The axis of the planet and of its rings.
const POLE: Vec3 = vec3(0.0, -0.973, 0.231);
const HAZE: Vec3 = rgb(0x2c6c94);

/// A landscape of ice under stars. There are 326 of its units to a radian, and y is up from the horizon.
pub(super) struct Landscape {
    /// How far along it repeats.
    pub width: f32,
    pub planet: Vec2,
    pub radius: f32,
    /// The foot of the relay's dish.
    pub dish: Vec2,
    /// The side of a pixel of the picture, over which edges are smoothed.
    pub pixel: f32,
}

impl Landscape {
    pub(super) fn colour(&self, p: Vec2) -> Vec3 {
        let from = |place: Vec2| vec2(repeat(p.x - place.x, self.width), place.y - p.y);
        let planet = planet(from(self.planet) / self.radius, self.pixel / self.radius);
        let sky = mix(self.stars(p), planet.colour, planet.alpha);
        let sky = mix(sky, HAZE, 0.75 * sharpen(smoothstep(120.0, -10.0, p.y), 1));
        let ground = [(52.0, 13, 0.55), (34.0, 19, 0.3)]
            .into_iter()
            .fold(sky, |behind, range| self.mountains(p, behind, range));
        let built = self.station(from(self.dish), self.dish(from(self.dish), ground));
        self.mountains(p, built, (17.0, 29, 0.1))
    }

    /// The point in a space where noise repeats with the landscape.
    fn wrapped(&self, p: Vec2) -> Vec2 {
        p / vec2(self.width, 326.0) * TILE
    }

    /// The stars, over a nebula and an aurora.
    fn stars(&self, p: Vec2) -> Vec3 {
        let (noise, along) = (self.wrapped(p), p.x / self.width);
        let band = bell(p.y - 170.0 - 80.0 * sin(along + 0.45), 60.0);
        let nebula = band
            * smoothstep(300.0, 190.0, p.y)
            * smoothstep(-0.6, 1.0, fractal(noise, [14, 3], 3, 300));
        let hem = p.y - 92.0 - 26.0 * sin(5.0 * along) - 12.0 * sin(13.0 * along);
        let rays = 0.7 + 0.3 * fractal(vec2(noise.x, 7.0), [90, 1], 2, 301);
        let curtain =
            smoothstep(-7.0, 5.0, hem) * sharpen(smoothstep(120.0 * rays, -10.0, hem), 1) * rays;
        let aurora = mix(rgb(0x20a078), rgb(0x3850b0), smoothstep(0.0, 60.0, hem))
            * (curtain * smoothstep(0.0, 0.9, sin(along - 0.1)));
        let layer = |spacing: f32, radius: f32, share: f32| {
            let cell = (p / spacing).floor();
            let seed = seed_at(cell.as_ivec2(), 302 + spacing as u32);
            let from = p - (cell + 0.5) * spacing - scatter(seed) * (spacing / 2.0 - radius);
            let bright = f32::from(random(seed, 0) < share) * (0.3 + sharpen(random(seed, 1), 1));
            mix(ICE[3], rgb(0xffe0c0), random(seed, 2))
                * bright
                * smoothstep(radius, 0.0, from.length())
        };
        mix(rgb(0x081428), rgb(0x030610), smoothstep(40.0, 260.0, p.y))
            + ramp(&[Vec3::ZERO, rgb(0x14143c), rgb(0x3c2858)], nebula)
            + aurora
            + layer(8.0, 0.9, 0.12 + 0.6 * nebula) * 0.7
            + layer(32.0, 1.3, 0.5) * 1.2
    }

    /// A range of peaks in front of what is `behind`. Their left faces catch the sun.
    fn mountains(&self, p: Vec2, behind: Vec3, (top, peaks, haze): (f32, i32, f32)) -> Vec3 {
        if p.y > top + 1.0 {
            return behind;
        }
        let crest = |x: f32| {
            let at = vec2(self.wrapped(vec2(x, 0.0)).x, 31.0);
            let ridge = |scale: i32| perlin(at, [peaks * scale, 1], (peaks + scale) as u32).abs();
            top * (1.0 - 0.85 * ridge(1) - 0.4 * ridge(3) - 0.16 * ridge(7))
        };
        let depth = crest(p.x) - p.y;
        let crags = fractal(self.wrapped(p), [170, 50], 2, 303);
        let spur = p.x + depth * (0.55 + 0.18 * crags);
        let sunny = smoothstep(-0.5, 1.2, crest(spur + 2.0) - crest(spur - 2.0));
        let face = ramp(
            &ICE,
            0.06 + 0.06 * crags + sunny * (0.06 + 0.7 * smoothstep(0.5 * top, 0.0, depth)),
        );
        let misty = mix(face * (0.6 + 0.6 * haze), HAZE, haze * (0.5 + smoothstep(top, 0.0, p.y)));
        mix(behind, misty, smoothstep(-0.7, 0.7, depth / self.pixel))
    }

    /// A dome and two blocks, with a few windows lit. `p` is from the foot of the dish, with y down.
    fn station(&self, p: Vec2, behind: Vec3) -> Vec3 {
        let dome = p - vec2(92.0, -8.0);
        let blocks = chamfered(p - vec2(4.0, 20.0), vec2(27.0, 37.0), 6.0).max(chamfered(
            p - vec2(52.0, 23.0),
            vec2(76.0, 34.0),
            4.0,
        ));
        let inside = blocks.max(21.0 - dome.length());
        if inside < -1.0 {
            return behind;
        }
        let wall = if blocks > 0.0 {
            mix(rgb(0x101e34), ICE[2], 0.7 * smoothstep(1.6, 0.4, blocks))
        } else {
            let ribs =
                smoothstep(0.6, 0.9, sin(2.5 * dome.x / (441.0 - dome.y * dome.y).max(1.0).sqrt()));
            ramp(&ICE, 0.15 - 0.016 * (dome.x + 0.5 * dome.y)) * (0.8 - 0.2 * ribs)
        };
        let window =
            chamfered(vec2(repeat(p.x, 6.0), p.y + 6.0), vec2(1.9, 1.0), 0.0).min(blocks - 2.0);
        let lit = f32::from(random(307, (p.x / 6.0 + 20.5) as u32) < 0.6);
        let wall = mix(wall, AMBER, lit * smoothstep(-0.6, 0.6, window / self.pixel));
        mix(behind, wall, smoothstep(-0.7, 0.7, inside / self.pixel))
    }

    /// The dish on its tower, and a mast. `p` is from its foot, with y down.
    fn dish(&self, p: Vec2, behind: Vec3) -> Vec3 {
        if p.x.abs() > 90.0 {
            return behind;
        }
        let cover = |inside: f32| smoothstep(-0.7, 0.7, inside / self.pixel);
        let bowl = heading(-0.085).rotate(p - vec2(3.0, -84.0));
        let rim = (1.0 - (bowl / vec2(42.0, 12.0)).length()) * 12.0;
        let back = ((1.0 - (bowl / vec2(42.0, 23.0)).length()) * 23.0).min(bowl.y);
        let braces = [[15.0, 0.0], [-12.0, -18.0], [9.0, -34.0], [-7.0, -48.0], [5.0, -60.0]];
        let frame = stroke(p.with_x(p.x.abs()), &[[17.0, 9.0], [4.0, -68.0]], 1.6)
            .max(stroke(p.with_x(p.x.abs()), &braces, 0.7))
            .max(stroke(p.with_x(-p.x.abs()), &braces, 0.7))
            .max(stroke(p, &[[62.0, 9.0], [62.0, -74.0]], 0.4 + 0.016 * (p.y + 74.0)))
            .max(stroke(p, &[[56.0, -58.0], [68.0, -58.0]], 0.6));
        let feed = stroke(bowl, &[[-30.0, 2.0], [0.0, -32.0], [30.0, 2.0]], 0.7).max(stroke(
            bowl,
            &[[0.0, -35.0], [0.0, -30.0]],
            2.2,
        ));
        let panels = 0.08 * smoothstep(0.5, 1.0, sin((bowl / vec2(14.0, 4.0)).length()));
        let layers = [
            (frame, rgb(0x0c1828)),
            (back, ramp(&ICE, -0.008 * bowl.x) * 0.6),
            (
                rim,
                ramp(&ICE, 0.5 + 0.009 * bowl.x - panels + 0.3 * smoothstep(1.5, 0.0, rim)) * 0.85,
            ),
            (feed, rgb(0x203850)),
        ];
        let lamps = [bowl - vec2(0.0, -37.0), p - vec2(62.0, -75.0)];
        layers.into_iter().fold(behind, |below, (inside, top)| mix(below, top, cover(inside)))
            + RED * lamps.iter().map(|lamp| 1.6 * bell(lamp.length(), 1.5)).sum::<f32>()
    }
}

/// How dense the rings are, at a distance in planet radii.
fn rings(radius: f32) -> f32 {
    let bands = 0.75 + 0.3 * fractal(vec2(radius * 50.0, 11.0), [11, 1], 3, 304);
    let gap = smoothstep(0.015, 0.05, (radius - 1.86).abs());
    (smoothstep(1.24, 1.42, radius) * smoothstep(2.22, 2.14, radius) * gap * bands).min(1.0)
}

/// The ringed planet. `p` is from its centre with y down, and it and `pixel` are in its radii.
pub(super) fn planet(p: Vec2, pixel: f32) -> Pixel {
    const CLOUDS: [Vec3; 5] =
        [rgb(0x9c4c38), rgb(0xd8844c), rgb(0xf0bc80), rgb(0xfce8c4), rgb(0xb8c4c4)];
    if p.length() > 2.3 {
        return Pixel::default();
    }
    let p = heading(0.045).rotate(p);
    let opaque = |colour, alpha| Pixel { colour, alpha, glow: 0.0 };
    let normal = p.extend((1.0 - p.length_squared()).max(0.0).sqrt());
    let latitude = normal.dot(POLE);
    let eddies = 0.03 * fractal(vec2(p.x * 22.0, latitude * 70.0), [8, 8], 3, 305);
    let belts = fractal(vec2(13.0, (latitude + eddies) * 60.0), [1, 7], 4, 306);
    let to_rings = -latitude / SUN.dot(POLE);
    let shadow = if to_rings > 0.0 { rings((normal + SUN * to_rings).length()) } else { 0.0 };
    let day = smoothstep(-0.2, 0.85, normal.dot(SUN)) * (1.0 - 0.7 * shadow);
    let air = smoothstep(-0.5, 0.8, p.dot(SUN.truncate()));
    let lit = ramp(&CLOUDS, 0.45 + 0.55 * belts) * mix(rgb(0x10182c), Vec3::ONE, day)
        + rgb(0x4890c8) * (0.6 * air * sharpen(1.0 - normal.z, 2));
    let halo = opaque(rgb(0x68b0e8), 0.5 * air * sharpen(smoothstep(1.14, 0.98, p.length()), 1));
    let globe = opaque(lit, smoothstep(pixel, -pixel, p.length() - 1.0)).over(halo);

    let on_rings = p.extend(-p.y * POLE.y / POLE.z);
    let eclipsed = f32::from(on_rings.dot(SUN) < 0.0)
        * smoothstep(1.04, 0.96, on_rings.reject_from_normalized(SUN).length());
    let density = rings(on_rings.length());
    let dust = mix(rgb(0x98a4b8), rgb(0xf4e0c0), density) * (1.0 - 0.88 * eclipsed);
    let rings = opaque(dust, 0.92 * density);
    if on_rings.z > 0.0 { rings.over(globe) } else { globe.over(rings) }
}
