//! The title screen, the panels' frames, the HUD's icons and the game's icon.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use super::palette::{ACID, AMBER, CYAN, ICE};
use super::space::{Landscape, planet};
use crate::Generator;
use crate::asset::Asset;
use crate::colour::rgb;
use crate::curve::{mix, ramp, smoothstep};
use crate::float_image::{FloatImage, Pixel};
use crate::outline::{chamfered, diamond, ring, stroke};

const BACKGROUND: Vec3 = rgb(0x08121c);
const EDGE: Vec3 = rgb(0x2878a0);

pub(super) const ALL: &[Generator] = &[
    ("crosshair", crosshair),
    ("frame", || frame(24, 0.92)),
    ("frame_hud", || frame(12, 0.65)),
    ("icon_ammo", || hud_icon(AMBER, cartridge)),
    ("icon_health", || hud_icon(ACID, cross)),
    ("icon_key", || hud_icon(Vec3::ONE, keycard)),
    ("icon_score", || hud_icon(CYAN, gem)),
    ("logo", logo),
    ("title", title),
];

fn flat(colour: Vec3, alpha: f32) -> Pixel {
    Pixel { colour, alpha, glow: 0.0 }
}

/// A square picture, whose `brush` is given a point from its middle.
fn square(side: u32, samples: u32, brush: impl Fn(Vec2) -> Pixel) -> Asset {
    FloatImage::paint(UVec2::splat(side), samples, |p| brush(p - side as f32 / 2.0)).into()
}

fn title() -> Asset {
    const SIZE: UVec2 = uvec2(960, 540);
    let landscape = Landscape {
        width: 2048.0,
        planet: vec2(1160.0, 112.0),
        radius: 66.0,
        dish: vec2(800.0, 13.0),
        pixel: 0.48,
    };
    let place = |p: Vec2| vec2(750.0, 0.0) + vec2(p.x, SIZE.y as f32 - p.y) * landscape.pixel;
    FloatImage::paint(SIZE, 1, |p| flat(landscape.colour(place(p)), 1.0)).quantised(128.0).into()
}

/// The title screen makes it as wide as the frame, so it has wide margins.
fn logo() -> Asset {
    // The strokes of each letter, in a box of 22 by 22.
    const LETTERS: [&[&[[f32; 2]]]; 5] = [
        &[
            &[
                [0.0, 22.0],
                [0.0, 12.0],
                [18.0, 12.0],
                [22.0, 8.0],
                [22.0, 4.0],
                [18.0, 0.0],
                [0.0, 0.0],
            ],
            &[[12.0, 12.0], [22.0, 22.0]],
        ],
        &[&[[0.0, 0.0], [22.0, 0.0]], &[[18.0, 11.0], [0.0, 11.0], [0.0, 22.0], [22.0, 22.0]]],
        &[&[[2.0, 0.0], [2.0, 18.0], [6.0, 22.0], [22.0, 22.0]]],
        &[&[[0.0, 22.0], [10.0, 0.0], [12.0, 0.0], [22.0, 22.0]]],
        &[&[[0.0, 0.0], [11.0, 12.0], [22.0, 0.0]], &[[11.0, 12.0], [11.0, 22.0]]],
    ];
    let letters = FloatImage::paint(uvec2(1120, 200), 2, |p| {
        let p = p / 4.0 - vec2(67.0, 9.0);
        let nth = (((p.x + 4.5) / 31.0) as usize).min(4);
        let from = p - vec2(31.0 * nth as f32, 0.0);
        let strokes = LETTERS[nth].iter().map(|points| stroke(from, points, 2.0));
        if nth == 3 && from.distance(vec2(11.0, 19.0)) < 2.2 {
            return Pixel::glowing(AMBER, 1.0);
        }
        let colour = ramp(&[Vec3::ONE, ICE[4], CYAN], p.y / 24.0);
        Pixel::glowing(colour, f32::from(strokes.fold(-1.0, f32::max) > 0.0))
    });
    let halo = letters.bloom(16, false).map(|_, light| flat(EDGE, (1.6 * light.alpha).min(1.0)));
    letters.over(&halo).map(|_, pixel| flat(pixel.colour, pixel.alpha)).into()
}

/// A panel with cut corners, which are brighter than its sides.
fn frame(side: u32, opacity: f32) -> Asset {
    let half = side as f32 / 2.0;
    square(side, 1, |p| {
        let inside = chamfered(p, Vec2::splat(half), half / 3.0 - 0.5);
        let corner = p.abs().min_element() > half / 3.0 + 1.0;
        match inside {
            ..0.0 => Pixel::default(),
            ..0.8 => flat(if corner { CYAN } else { EDGE }, 1.0),
            ..2.0 => flat(mix(BACKGROUND, EDGE, 0.3), opacity),
            _ => flat(BACKGROUND, opacity),
        }
    })
}

fn crosshair() -> Asset {
    let marks = |p: Vec2| {
        let (along, across) = (p.abs().max_element(), p.abs().min_element());
        across == 0.0 && matches!(along as u32, 0 | 4..=6)
    };
    square(15, 1, |p| {
        let beside = Vec2::AXES.into_iter().any(|axis| marks(p + axis) || marks(p - axis));
        if marks(p) { flat(CYAN + 0.4, 1.0) } else { flat(BACKGROUND, 0.6 * f32::from(beside)) }
    })
}

/// One that is drawn where `shape` is true of a whole number of pixels from the middle.
fn hud_icon(colour: Vec3, shape: fn(Vec2) -> bool) -> Asset {
    square(11, 1, |p| {
        flat(mix(colour, Vec3::ONE, 0.45 * smoothstep(2.0, -5.0, p.y)), f32::from(shape(p)))
    })
}

fn cross(p: Vec2) -> bool {
    p.abs().min_element() <= 1.0 && p.abs().max_element() <= 4.0
}

fn cartridge(p: Vec2) -> bool {
    let bars = p.x.abs() <= 1.0 && [-1.0, 1.0, 3.0].contains(&p.y);
    let case = chamfered(p - vec2(0.0, 0.5), vec2(3.5, 5.0), 0.0);
    if p.y == -5.0 { p.x.abs() <= 1.0 } else { (0.0..1.0).contains(&case) || bars }
}

fn keycard(p: Vec2) -> bool {
    let chip = (p - vec2(-2.5, 1.5)).abs().max_element() < 1.0;
    chamfered(p, vec2(5.5, 4.5), 1.5) > 0.0 && p.y != -2.0 && !chip
}

fn gem(p: Vec2) -> bool {
    matches!(p.abs().element_sum() as u32, 0..=2 | 4..=5)
}

/// The planet, in a badge.
pub(super) fn icon() -> Asset {
    square(256, 2, |p| {
        let badge = chamfered(p, Vec2::splat(124.0), 44.0);
        let star = diamond(p - vec2(-66.0, -72.0), 7.0).max(ring(p - vec2(62.0, 78.0), 0.0, 3.0));
        let space = mix(
            mix(BACKGROUND, rgb(0x1c3868), smoothstep(-120.0, 160.0, p.y)),
            ICE[4],
            f32::from(star > 0.0),
        );
        match badge {
            ..0.0 => Pixel::default(),
            ..8.0 => flat(CYAN, 1.0),
            _ => planet(p / 56.0, 0.01).over(flat(space, 1.0)),
        }
    })
}
