//! Sprites scaled down for the isometric view.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::{Angle, FULL, Rgb, to_local};
use twinray_grid::CELL;
use twinray_scene::{Atlas, Sprite, TextureId};

use super::bitmap::{AnchoredTexture, Bitmap, Pixel, dither, plain_pixel};
use super::capsule::{self, BROAD, SLIM};
use super::projection::pixels;
use crate::sprites::visible::{SpriteOwner, VisibleSprite};

/// The longest side of a generated texture. A larger sprite is stretched from it.
const LARGEST: i32 = 128;

/// A thing or a particle as the isometric view draws it.
#[derive(Clone, Copy, Debug)]
pub(super) struct IsoSprite {
    pub(super) position: IVec2,
    /// The height that its anchor is put at.
    pub(super) base: i32,
    pub(super) anchored: AnchoredTexture,
    pub(super) rotation: Angle,
    pub(super) mirrored: bool,
    pub(super) tint: Rgb,
    pub(super) additive: bool,
    /// An enemy's eyes, measured from the top left corner.
    pub(super) eyes: Option<Eyes>,
}

/// The glowing eyes that show an enemy in the dark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eyes {
    pub(super) middle: IVec2,
    /// From behind, only their glow is seen.
    pub(super) faces_away: bool,
}

/// The inputs that an isometric sprite's texture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SpriteKey {
    texture: TextureId,
    size: IVec2,
    /// In quarters.
    opacity: u32,
    additive: bool,
    is_enemy: bool,
    is_thing: bool,
}

/// The generated texture of one [`SpriteKey`].
#[derive(Clone, Copy, Debug)]
struct CachedSprite {
    anchored: AnchoredTexture,
    is_capsule: bool,
    /// The middle of its eyes, in 256ths of its size.
    eyes: IVec2,
}

/// The cache of scaled-down sprite textures.
#[derive(Debug, Default)]
pub(super) struct IsoSprites {
    cache: HashMap<SpriteKey, CachedSprite>,
}

impl IsoSprites {
    pub(super) fn iso_sprite(
        &mut self,
        &VisibleSprite { sprite, owner, .. }: &VisibleSprite,
        atlas: &mut Atlas,
    ) -> IsoSprite {
        let key = SpriteKey::of(&sprite, owner);
        let CachedSprite { mut anchored, is_capsule, mut eyes } = if key.additive && !key.is_thing {
            // An additive particle needs no sharpening, so it uses its own texture and mips at
            // every size.
            let anchored = AnchoredTexture {
                texture: sprite.texture,
                size: IVec2::ONE,
                anchor: IVec2::ZERO,
                glows: true,
            };
            CachedSprite { anchored, is_capsule: false, eyes: IVec2::ZERO }
        } else {
            *self.cache.entry(key).or_insert_with(|| key.build(atlas))
        };
        // A sprite has more pixels to a cell than a height has. Above its first cell, a particle rises
        // at the scale of heights, so that it stays level with the floors around it.
        let excess = if key.is_thing { 0 } else { (sprite.centre.y - CELL).max(0) };
        let centre = pixels(sprite.centre - IVec2::Y * excess);
        if is_capsule {
            anchored.anchor.y += pixels(sprite.centre - sprite.size / 2).y;
        } else {
            anchored.size = pixels(sprite.size).max(IVec2::ONE);
            anchored.anchor = anchored.size / 2 + IVec2::new(-centre.x, centre.y);
        }
        let mirrored = sprite.flags & Sprite::MIRRORED != 0;
        if mirrored {
            eyes.x = 255 - eyes.x;
        }
        let half = anchored.size / 2;
        IsoSprite {
            position: sprite.position,
            base: sprite.floor + excess,
            anchored,
            rotation: if sprite.rotation == Angle(0).direction() {
                Angle(0)
            } else {
                Angle::of(sprite.rotation)
            },
            mirrored,
            tint: if key.additive { sprite.tint.dim(sprite.opacity) } else { sprite.tint },
            additive: key.additive,
            eyes: (key.is_enemy && sprite.opacity != 0).then(|| Eyes {
                middle: to_local(
                    eyes * anchored.size / 256 - half,
                    sprite.rotation.with_y(-sprite.rotation.y),
                ) + half,
                faces_away: matches!(owner, SpriteOwner::Thing { faces_away: true, .. }),
            }),
        }
    }
}

impl SpriteKey {
    fn of(sprite: &Sprite, owner: SpriteOwner) -> Self {
        let (size, additive) = (pixels(sprite.size), sprite.flags & Sprite::ADDITIVE != 0);
        Self {
            texture: sprite.texture,
            size: (size * LARGEST / size.max_element().max(LARGEST)).max(IVec2::ONE),
            opacity: if additive { 4 } else { (sprite.opacity * 4).div_ceil(FULL) },
            additive,
            is_enemy: matches!(owner, SpriteOwner::Thing { is_live_enemy: true, .. }),
            is_thing: matches!(owner, SpriteOwner::Thing { .. }),
        }
    }

    fn build(self, atlas: &mut Atlas) -> CachedSprite {
        let plain = plain_pixel(atlas, self.texture).filter(|_| self.is_thing);
        let size = if self.is_enemy { BROAD } else { SLIM };
        let shrunk = match plain {
            Some(pixel) => capsule::capsule(size, pixel),
            None => Bitmap::of(atlas, self.texture, self.size).sharpened(),
        };
        // A blit has no partial alpha, so that becomes dimness or a dither.
        let bitmap = shrunk.map(|at, pixel| match self {
            Self { additive: true, .. } => pixel.scaled(pixel.alpha).tested(0),
            Self { opacity: 4, .. } => pixel.tested(96),
            _ => Pixel { alpha: (2 * pixel.alpha).min(FULL) * self.opacity / 4, ..pixel }
                .tested(dither(at)),
        });
        let anchored = bitmap.add_to_atlas(atlas, capsule::anchor(size));
        let eyes = if self.is_enemy { eyes_of(atlas, self.texture) } else { IVec2::ZERO };
        CachedSprite { anchored, is_capsule: plain.is_some(), eyes }
    }
}

/// The middle of what glows in `texture`, or else a place just below its top, in 256ths.
fn eyes_of(atlas: &Atlas, texture: TextureId) -> IVec2 {
    const SIDE: i32 = 32;
    let bitmap = Bitmap::of(atlas, texture, IVec2::splat(SIDE));
    let shown = || bitmap.pixels().filter(|(_, pixel)| pixel.alpha > FULL / 2);
    let (sum, weight) = shown().fold((IVec2::ZERO, 0), |(sum, weight), (at, pixel)| {
        (sum + (2 * at + 1) * pixel.glow as i32, weight + pixel.glow as i32)
    });
    if weight != 0 {
        return sum / weight * (128 / SIDE);
    }
    let top = shown().next().map_or(0, |(at, _)| at.y * 256 / SIDE);
    IVec2::new(128, top + (256 - top) / 4)
}
