//! The `sprites` stage: where each sprite is on the screen, and which may show in each bin.
//!
//! A sprite becomes an affine map from pixels to its picture, so a rotated one costs no more than
//! an upright one, and `shade` never divides.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{UNIT_BITS, resolve};
use twinray_grid::{CELL, CELL_BITS, POINTS_PER_UNIT};
use twinray_scene::limits::{BIN_SIDE, BIN_SPRITES};
use twinray_scene::{Bin, Column, Frame, Inputs, PictureId, Quad, Seen, Sprite};

use crate::cast::{detail_for, fog_at};

/// The fraction bits of a quad's `uv`.
pub const UV_BITS: u32 = 26;
/// Sprites at this depth or less are skipped.
const NEAR: i32 = 8 * POINTS_PER_UNIT;
/// The fraction bits of a pixel's size before it is rotated.
const STEP_BITS: u32 = 29;

/// Where the line of sight meets the picture, in half pixels.
fn vanishing_point(frame: &Frame) -> IVec2 {
    IVec2::new(frame.size.x, 2 * frame.horizon)
}

/// The first pixel whose centre is past `offset`, which is right of and below the line of sight.
fn pixel_past(frame: &Frame, offset: IVec2, depth: i32) -> IVec2 {
    let half_pixels = offset.map(|part| mul_div(part, 2 * frame.focal, depth));
    ((half_pixels + vanishing_point(frame) + 1) >> 1_u32).clamp(IVec2::ZERO, frame.size)
}

/// Puts `sprite` on the screen.
pub fn project_sprite(inputs: &Inputs<'_>, sprite: &Sprite) -> Quad {
    let frame = &inputs.frame;
    let IVec2 { x: depth, y: aside } = resolve(sprite.position - frame.eye, frame.forward);
    if depth <= NEAR {
        return Quad::default();
    }
    let (size, turn) = (sprite.size, sprite.turn);
    let centre = IVec2::new(aside + sprite.centre.x, CELL / 2 - sprite.centre.y);
    let reach = sprite.reach();
    let min = pixel_past(frame, centre - reach, depth);
    let max = pixel_past(frame, centre + reach, depth);
    // How much of the picture one pixel covers. It saturates for a sprite under half a pixel.
    let step = size.map(|length| mul_div(depth, (1 << STEP_BITS) / frame.focal, length));
    if min.cmpge(max).any() || step.max_element() == HUGE {
        return Quad::default();
    }

    let half_pixels = 2 * min + 1 - vanishing_point(frame);
    let first =
        resolve(half_pixels.map(|part| mul_div(part, depth, 2 * frame.focal)) - centre, turn);
    let coordinate =
        |offset: i32, length: i32| (1 << (UV_BITS - 1)) + mul_div(offset, 1 << UV_BITS, length);
    let turned = |step: i32, part: i32| mul_shift(step, part, UNIT_BITS + STEP_BITS - UV_BITS);
    let outdoors = inputs.tile_at(sprite.position >> CELL_BITS).ceiling == PictureId::SKY;
    let mut quad = Quad {
        min,
        max,
        uv: IVec2::new(coordinate(first.x, size.x), coordinate(first.y, size.y)),
        uv_across: IVec2::new(turned(step.x, turn.x), turned(step.y, -turn.y)),
        uv_down: IVec2::new(turned(step.x, turn.y), turned(step.y, turn.x)),
        mip: inputs.mip(sprite.picture, detail_for(frame, step.min_element() >> (STEP_BITS - 16))),
        depth,
        fog: fog_at(frame, depth),
        tint: sprite.tint,
        opacity: sprite.opacity,
        additive: sprite.flags & Sprite::ADDITIVE,
        towering: u32::from(outdoors && sprite.centre.y + reach.y > CELL),
        ..Quad::default()
    };
    if sprite.flags & Sprite::MIRRORED != 0 {
        quad.uv.x = (1 << UV_BITS) - 1 - quad.uv.x;
        quad.uv_across.x = -quad.uv_across.x;
        quad.uv_down.x = -quad.uv_down.x;
    }
    quad
}

/// Lists the sprites that touch bin `index` and are not behind all its walls, and marks their cells.
pub fn fill_bin(
    inputs: &Inputs<'_>,
    columns: &[Column],
    quads: &[Quad],
    index: usize,
    bin: &mut Bin,
    seen: &Seen,
) {
    let first = index % inputs.frame.bins.x as usize * BIN_SIDE;
    let walls = columns[first..].iter().take(BIN_SIDE).map(Column::wall);
    let deepest = walls.fold(0, |deepest, wall| wall.depth.max(deepest));
    let frame = &inputs.frame;
    let min =
        IVec2::new(index as i32 % frame.bins.x, index as i32 / frame.bins.x) * BIN_SIDE as i32;
    let max = min + BIN_SIDE as i32;
    bin.count = 0;
    for sprite in (0..frame.sprite_count).rev() {
        let quad = &quads[sprite as usize];
        let hidden = quad.depth >= deepest && quad.towering == 0;
        if quad.min.cmplt(max).all() && quad.max.cmpgt(min).all() && !hidden {
            seen.mark(frame, inputs.sprites[sprite as usize].position >> CELL_BITS);
            bin.sprites[bin.count as usize] = sprite;
            bin.count += 1;
            if bin.count == BIN_SPRITES as u32 {
                return;
            }
        }
    }
}
