//! A level's things in miniature, filed by where they are in the projection.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, FULL, Rgb, resolve};
use twinray_grid::{CELL, CELL_BITS, places};
use twinray_scene::{Atlas, PictureId, Sprite};

use super::capsule::{self, BROAD, SLIM};
use super::projection::{Viewport, project};
use super::swatch::{Dot, Stamp, Swatch, dither, plain_dot};
use crate::figures::Figures;

/// How many pixels a thing has for each cell of its size. Walls have 16, at which a face is lost.
const PIXELS_PER_CELL: i32 = 24;
/// A longer side than this is stretched from a miniature of this.
const LARGEST: i32 = 128;
/// The side of a square of the file, in pixels, and the furthest that a filed thing reaches.
const SQUARE: i32 = 128;
/// At up to 4 commands each, this leaves the canvas room for the walls and a game's own drawing.
const MOST_LISTED: usize = 2048;
/// From any thing toward the viewer.
const TO_VIEWER: IVec2 = IVec2::splat(CELL);

/// A thing as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Miniature {
    pub(super) position: IVec2,
    pub(super) stamp: Stamp,
    pub(super) turn: Angle,
    pub(super) mirrored: bool,
    pub(super) tint: Rgb,
    pub(super) additive: bool,
    /// An enemy's, measured from the top left corner.
    pub(super) eyes: Option<Eyes>,
}

/// What gives an enemy away in the dark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eyes {
    pub(super) middle: IVec2,
    /// From behind, only their glow is seen.
    pub(super) averted: bool,
}

/// What a miniature's picture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Model {
    picture: PictureId,
    size: IVec2,
    /// In quarters.
    opacity: u32,
    additive: bool,
    is_enemy: bool,
}

#[derive(Clone, Copy, Debug)]
struct Casting {
    stamp: Stamp,
    is_capsule: bool,
    /// In 256ths of its size.
    eyes: IVec2,
}

#[derive(Debug, Default)]
pub(super) struct Crowd {
    castings: HashMap<Model, Casting>,
    squares: HashMap<IVec2, Vec<usize>>,
    /// Those that reach too far to be filed.
    giants: Vec<usize>,
}

impl Crowd {
    pub(super) fn new(figures: &Figures) -> Self {
        let mut crowd = Self::default();
        for index in 0..figures.len() {
            let Sprite { position, centre, size, .. } = figures.seen_along(index, TO_VIEWER, 0);
            let reach = pixels(centre).abs().max_element() + pixels(size).max_element();
            if reach + BROAD.y < SQUARE {
                crowd.squares.entry(square_of(project(position))).or_default().push(index);
            } else {
                crowd.giants.push(index);
            }
        }
        crowd
    }

    /// Lists the things that may show in `viewport`, in no set order. Of too many, it keeps those
    /// that are nearest the `player`.
    pub(super) fn list(
        &self,
        figures: &Figures,
        viewport: &Viewport,
        player: IVec2,
        listed: &mut Vec<usize>,
    ) {
        let (min, max) = viewport.extent();
        let squares = places(square_of(min) - 1, square_of(max) + 2);
        listed.clear();
        listed.extend(squares.filter_map(|at| self.squares.get(&at)).flatten().chain(&self.giants));
        if listed.len() > MOST_LISTED {
            let remoteness =
                |&index: &usize| ((figures.position(index) - player).abs().max_element(), index);
            listed.select_nth_unstable_by_key(MOST_LISTED, remoteness);
            listed.truncate(MOST_LISTED);
        }
    }

    pub(super) fn miniature(
        &mut self,
        figures: &Figures,
        index: usize,
        tick: u64,
        atlas: &mut Atlas,
    ) -> Miniature {
        let sprite = figures.seen_along(index, TO_VIEWER, tick);
        let model = Model::of(&sprite, figures.is_enemy(index));
        let Casting { mut stamp, is_capsule, mut eyes } =
            *self.castings.entry(model).or_insert_with(|| model.cast(atlas));
        let centre = pixels(sprite.centre);
        if is_capsule {
            stamp.anchor.y += pixels(sprite.centre - sprite.size / 2).y;
        } else {
            stamp.size = pixels(sprite.size).max(IVec2::ONE);
            stamp.anchor = stamp.size / 2 + IVec2::new(-centre.x, centre.y);
        }
        let mirrored = sprite.flags & Sprite::MIRRORED != 0;
        if mirrored {
            eyes.x = 255 - eyes.x;
        }
        let half = stamp.size / 2;
        Miniature {
            position: sprite.position,
            stamp,
            turn: if sprite.turn == Angle(0).direction() {
                Angle(0)
            } else {
                Angle::of(sprite.turn)
            },
            mirrored,
            tint: if model.additive { sprite.tint.dim(sprite.opacity) } else { sprite.tint },
            additive: model.additive,
            eyes: (model.is_enemy && sprite.opacity != 0).then(|| Eyes {
                middle: resolve(eyes * stamp.size / 256 - half, sprite.turn.with_y(-sprite.turn.y))
                    + half,
                averted: figures.has_its_back_to(index, TO_VIEWER),
            }),
        }
    }
}

fn pixels(length: IVec2) -> IVec2 {
    length.map(|part| (mul_shift(part, 2 * PIXELS_PER_CELL, CELL_BITS) + 1) >> 1)
}

fn square_of(pixel: IVec2) -> IVec2 {
    pixel.div_euclid(IVec2::splat(SQUARE))
}

impl Model {
    fn of(sprite: &Sprite, is_enemy: bool) -> Self {
        let (size, additive) = (pixels(sprite.size), sprite.flags & Sprite::ADDITIVE != 0);
        Self {
            picture: sprite.picture,
            size: (size * LARGEST / size.max_element().max(LARGEST)).max(IVec2::ONE),
            opacity: if additive { 4 } else { (sprite.opacity * 4).div_ceil(FULL) },
            additive,
            is_enemy,
        }
    }

    fn cast(self, atlas: &mut Atlas) -> Casting {
        let plain = plain_dot(atlas, self.picture);
        let size = if self.is_enemy { BROAD } else { SLIM };
        let shrunk = match plain {
            Some(dot) => capsule::capsule(size, dot),
            None => Swatch::of(atlas, self.picture, self.size).sharpened(),
        };
        // A blit has no partial alpha, so that becomes dimness or a dither.
        let swatch = shrunk.map(|at, dot| match self {
            Self { additive: true, .. } => dot.scaled(dot.alpha).tested(0),
            Self { opacity: 4, .. } => dot.tested(96),
            _ => Dot { alpha: (2 * dot.alpha).min(FULL) * self.opacity / 4, ..dot }
                .tested(dither(at)),
        });
        let stamp = swatch.hang(atlas, capsule::anchor(size));
        let eyes = if self.is_enemy { eyes_of(atlas, self.picture) } else { IVec2::ZERO };
        Casting { stamp, is_capsule: plain.is_some(), eyes }
    }
}

/// The middle of what glows in `picture`, or else a place just below its top, in 256ths.
fn eyes_of(atlas: &Atlas, picture: PictureId) -> IVec2 {
    const SIDE: i32 = 32;
    let swatch = Swatch::of(atlas, picture, IVec2::splat(SIDE));
    let shown = || swatch.dots().filter(|(_, dot)| dot.alpha > FULL / 2);
    let (sum, weight) = shown().fold((IVec2::ZERO, 0), |(sum, weight), (at, dot)| {
        (sum + (2 * at + 1) * dot.glow as i32, weight + dot.glow as i32)
    });
    if weight != 0 {
        return sum / weight * (128 / SIDE);
    }
    let top = shown().next().map_or(0, |(at, _)| at.y * 256 / SIDE);
    IVec2::new(128, top + (256 - top) / 4)
}
