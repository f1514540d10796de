//! The `sprites` stage: the projection of each sprite, and the screen tiles that it may show in.
//!
//! A sprite becomes an affine map from pixels to its texture, so a rotated one costs no more than
//! an upright one, and `shade` never divides.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{Rgb, UNIT_BITS, to_local};
use twinray_grid::{CELL, CELL_BITS, Dda, Hit, POINTS_PER_UNIT, Ray, Shape};
use twinray_scene::limits::{MAX_WIDTH, SCREEN_TILE_SIDE};
use twinray_scene::{FrameUniforms, Sprite, SpriteQuad, StageBuffers, StageInputs};

use crate::light::sprite_patch;
use crate::shade::UV_BITS;
use crate::surface::{NO_PLANE, plane_id};
use crate::texture::{fog_at, mip_level_for};

/// How far to either side of its point a sprite can touch a wall.
const TOUCH_REACH: i32 = 2 * CELL;
/// For how many cells toward the eye a touched wall does not clip a sprite.
const TOUCH_CELLS: i32 = 16;
/// The plane and the depth for an end of a sprite that touches no wall.
const UNTOUCHED: IVec2 = IVec2::new(NO_PLANE, i32::MAX);
/// Sprites at this depth or less are skipped.
const NEAR: i32 = 8 * POINTS_PER_UNIT;
/// The fraction bits of a pixel's size before it is rotated.
const STEP_BITS: u32 = 29;

/// Where the line of sight meets the frame, in half pixels.
fn vanishing_point(frame: &FrameUniforms) -> IVec2 {
    IVec2::new(frame.size.x, 2 * frame.horizon)
}

/// The first pixel whose centre is past `offset`, which is right of and below the line of sight.
fn pixel_past(frame: &FrameUniforms, offset: IVec2, depth: i32) -> IVec2 {
    let half_pixels = offset.map(|part| mul_div(part, 2 * frame.focal, depth));
    ((half_pixels + vanishing_point(frame) + 1) >> 1_u32).clamp(IVec2::ZERO, frame.size)
}

/// A pixel's `step` in the texture times the cosine or sine `part`, with [`UV_BITS`] fraction bits.
fn rotated_step(step: i32, part: i32) -> i32 {
    mul_shift(step, part, UNIT_BITS + STEP_BITS - UV_BITS)
}

/// Whether `cell` has nothing in it that is higher than the floor of `sprite`.
#[inline]
fn is_clear_for(inputs: &StageInputs<'_>, sprite: &Sprite, cell: IVec2) -> bool {
    let tile = inputs.tile_at(cell);
    tile.shape.kind == Shape::EMPTY
        && tile.heights.floor <= sprite.floor
        && !tile.heights.is_closed()
}

/// Finds the wall or the step that `sprite` overlaps within `reach` of its point, in the direction
/// `aside`. Returns its plane id, and the depth beyond which that plane must not clip the sprite.
/// Nearer than that, the plane may belong to another wall that really is in front.
#[inline]
fn touched_wall(inputs: &StageInputs<'_>, sprite: &Sprite, aside: IVec2, reach: i32) -> IVec2 {
    let frame = &inputs.frame;
    let ray = Ray { origin: sprite.position, heading: aside };
    let way = aside.abs().map(|part| mul_shift(part, reach.clamp(0, TOUCH_REACH), UNIT_BITS));
    let mut dda = Dda::new(ray);
    let (hit, beside): (Hit, IVec2) = loop {
        let tile = inputs.tile_at(dda.cell);
        let is_step = tile.heights.floor > sprite.floor || tile.heights.is_closed();
        let on_step = dda.entered.filter(|_| is_step).map(|axis| Hit::on_edge(ray, &dda, axis));
        if let Some(hit) = on_step.or_else(|| tile.shape.intersect(ray, &dda)) {
            let is_on_edge = hit.plane == dda.near_edge(hit.axis);
            break (hit, dda.cell - dda.step_along(hit.axis) * i32::from(is_on_edge));
        }
        let axis = dda.next_axis();
        if (dda.next_corner() - ray.origin)[axis].abs() >= way[axis] {
            return UNTOUCHED;
        }
        dda.advance();
    };
    let (axis, plane) = (hit.axis, dda.cell[hit.axis] * CELL + hit.plane);
    if hit.run >= way[axis] || (plane - frame.eye[axis]) * dda.step[axis] <= 0 {
        return UNTOUCHED;
    }
    let toward_eye = IVec2::AXES[1 - axis] * if frame.forward[1 - axis] > 0 { -1 } else { 1 };
    let is_clear = |&cells: &i32| is_clear_for(inputs, sprite, beside + toward_eye * cells);
    let last = beside + toward_eye * (1..=TOUCH_CELLS).take_while(is_clear).count() as i32;
    let mut end = (last + toward_eye.max(IVec2::ZERO)) * CELL;
    end[axis] = plane;
    IVec2::new(plane_id(plane, axis), to_local(end - frame.eye, frame.forward).x)
}

/// Projects `sprite` to the screen.
pub fn project_sprite(inputs: &StageInputs<'_>, sprite: &Sprite) -> SpriteQuad {
    let frame = &inputs.frame;
    let IVec2 { x: depth, y: aside } = to_local(sprite.position - frame.eye, frame.forward);
    if depth <= NEAR {
        return SpriteQuad::default();
    }
    let (size, rotation) = (sprite.size, sprite.rotation);
    let centre =
        IVec2::new(aside + sprite.centre.x, frame.eye_height - sprite.floor - sprite.centre.y);
    let half_extent = sprite.half_extent();
    let (cell, top) =
        (sprite.position >> CELL_BITS, sprite.floor + sprite.centre.y + half_extent.y);
    let (tile, mut corner) = (inputs.tile_at(cell), centre - half_extent);
    if tile.heights.sky == 0 && top > tile.heights.ceiling {
        // A ceiling hides what rises past it only from below, so the part above the roof is cut off.
        // `classic` draws over the ceiling, and so leaves it on if nothing can show above the roof.
        let roof = inputs.top_at(cell);
        if !frame.is_classic() || roof < frame.skyline && inputs.tiles[0].heights.sky != 0 {
            corner.y = corner.y.max(frame.eye_height - roof);
        }
    }
    let min = pixel_past(frame, corner, depth);
    let max = pixel_past(frame, centre + half_extent, depth);
    // How much of the texture one pixel covers. It saturates for a sprite under half a pixel.
    let step = size.map(|length| mul_div(depth, (1 << STEP_BITS) / frame.focal, length));
    if min.cmpge(max).any() || step.max_element() == HUGE {
        return SpriteQuad::default();
    }

    let half_pixels = 2 * min + 1 - vanishing_point(frame);
    let first =
        to_local(half_pixels.map(|part| mul_div(part, depth, 2 * frame.focal)) - centre, rotation);
    let coordinate =
        |offset: i32, length: i32| (1 << (UV_BITS - 1)) + mul_div(offset, 1 << UV_BITS, length);

    // In `classic`, touched walls do clip a sprite, but the ceiling of its cell does not.
    let (mut touched, mut ceiling) = ([UNTOUCHED; 2], NO_PLANE);
    if frame.is_classic() {
        ceiling = plane_id(tile.heights.ceiling, 3);
    } else {
        let toward =
            |sign: i32| (frame.forward.perp() * sign, half_extent.x + sprite.centre.x * sign);
        touched =
            [-1, 1].map(toward).map(|(aside, reach)| touched_wall(inputs, sprite, aside, reach));
    }
    let mut quad = SpriteQuad {
        min,
        max,
        uv: IVec2::new(coordinate(first.x, size.x), coordinate(first.y, size.y)),
        uv_across: IVec2::new(rotated_step(step.x, rotation.x), rotated_step(step.y, -rotation.y)),
        uv_down: IVec2::new(rotated_step(step.x, rotation.y), rotated_step(step.y, rotation.x)),
        touched_planes: IVec2::new(touched[0].x, touched[1].x),
        touched_depths: IVec2::new(touched[0].y, touched[1].y),
        own_planes: IVec2::new(plane_id(sprite.floor, 2), ceiling),
        mip: inputs
            .mip_of(sprite.texture, mip_level_for(frame, step.min_element() >> (STEP_BITS - 16))),
        depth,
        fog: fog_at(frame, depth),
        tint: sprite.tint,
        opacity: sprite.opacity,
        additive: sprite.flags & Sprite::ADDITIVE,
        above_walls: tile.heights.sky & u32::from(top > frame.skyline && !frame.is_classic()),
        ..SpriteQuad::default()
    };
    if sprite.flags & Sprite::MIRRORED != 0 {
        quad.uv.x = (1 << UV_BITS) - 1 - quad.uv.x;
        quad.uv_across.x = -quad.uv_across.x;
        quad.uv_down.x = -quad.uv_down.x;
    }
    quad
}

/// Whether `quad` may show in a group of columns whose longest ray ended at the depth `deepest`.
#[inline]
pub fn may_show(quad: &SpriteQuad, deepest: i32) -> bool {
    quad.depth < deepest || quad.touched_depths.min_element() <= deepest || quad.above_walls != 0
}

/// Adds each sprite to the screen tiles that it may show in, and marks the patches that light it.
pub fn bin_sprites(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    let mut deepest = [0; MAX_WIDTH.div_ceil(SCREEN_TILE_SIDE)];
    for (deepest, columns) in deepest.iter_mut().zip(buffers.columns.chunks(SCREEN_TILE_SIDE)) {
        *deepest = columns.iter().fold(0, |deepest, column| column.depth.max(deepest));
    }
    for (index, (quad, sprite)) in buffers.quads.iter_mut().zip(inputs.sprites).enumerate() {
        for tile in FrameUniforms::tiles_under(quad.min, quad.max).iter() {
            if may_show(quad, deepest[tile.x as usize]) {
                buffers.sprite_masks.add(tile, index);
                quad.light = Rgb::WHITE;
            }
        }
        if quad.light == Rgb::WHITE && quad.additive == 0 {
            buffers.light.visible.mark_patch(&inputs.frame, sprite_patch(inputs, sprite));
        }
    }
}
