//! The `cast` stage: what each column's ray meets, and how deep each row's floor is.
//!
//! Every division that walls and floors need happens here, once a span or a row.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{FULL, UNIT, UNIT_BITS};
use twinray_grid::{CELL, CELL_BITS, Hit, Ray, Shape, Walk};
use twinray_scene::limits::{DETAILS, MAX_SPANS};
use twinray_scene::{
    Column, Frame, Inputs, PictureId, Place, Row, SAMPLE_BITS, Seen, Span, Spoke, Strip,
};

/// The whole height of a wall's texture, as `v`.
const V_ONE: i32 = 1 << 30;
/// The detail at which a picture is at most 128 texels across.
const CLASSIC_DETAIL: u32 = 8;
/// One radian, in 65,536ths of a turn.
const RADIAN: i32 = 10_430;

/// The weight of fog at `depth`.
pub fn fog_at(frame: &Frame, depth: i32) -> u32 {
    let fog = mul_div((depth - frame.fog_start).max(0), FULL as i32, frame.fog_range);
    (fog as u32).min(frame.fog_most)
}

/// The detail for a pixel that covers `footprint` 65,536ths of a picture: at most 2^30.
pub fn detail_for(frame: &Frame, footprint: i32) -> u32 {
    if frame.is_classic() {
        return CLASSIC_DETAIL;
    }
    ((footprint + footprint / 2).max(2).ilog2() - 1).min(DETAILS as u32 - 1)
}

/// The column of `picture` that is `u` 65,536ths of the way across.
fn strip_of(inputs: &Inputs<'_>, picture: PictureId, detail: u32, u: i32) -> Strip {
    let mip = inputs.mip(picture, detail);
    Strip { start: mip.start + ((u as u32 * mip.width) >> 16) * mip.height, length: mip.height }
}

/// The floor or ceiling of row `y`.
pub fn cast_row(frame: &Frame, y: i32) -> Row {
    // At depth 0 every pixel samples the camera's own point, unfogged: a flat colour.
    if frame.is_classic() {
        return Row::default();
    }
    let half_pixels = (2 * (y - frame.horizon) + 1).abs();
    let depth = frame.focal * CELL / half_pixels;
    // A pixel of floor is longer than it is wide. The mip is for half its length, which is sharper
    // than the whole length and still doesn't shimmer.
    let footprint = depth.max(CELL) / half_pixels;
    Row { depth, fog: fog_at(frame, depth), detail: detail_for(frame, footprint) }
}

/// How deep `hit` is, along the line of sight.
fn depth_of(frame: &Frame, spoke: Spoke, ray: Ray, hit: Hit) -> i32 {
    let mut distance = mul_div(hit.run, UNIT, ray.heading[hit.axis].abs());
    if frame.is_classic() {
        // 24.8 world units.
        distance &= !3;
    }
    mul_shift(distance, spoke.ahead, UNIT_BITS).max(1)
}

/// A span at `depth` with its rows, its `v` and its fog.
fn stand_wall(frame: &Frame, depth: i32) -> Span {
    // In `modern` a row is wall exactly when its floor would be at least this deep, so a floor
    // pixel always lies in a cell that the ray has walked through.
    let height = frame.focal * CELL / depth;
    let half = if frame.is_classic() { height / 2 } else { (height + 1) / 2 };
    let top = (frame.horizon - half).max(0);
    let bottom = (frame.horizon + half).min(frame.size.y);
    let (v, v_step) = if frame.is_classic() {
        let v_step = V_ONE / height.max(1);
        ((top - frame.horizon + half) * v_step, v_step)
    } else {
        let v_step = mul_div(depth, V_ONE / CELL, frame.focal);
        (V_ONE / 2 + (((2 * (top - frame.horizon) + 1) * v_step) >> 1), v_step)
    };
    Span { depth, top, bottom, v, v_step, fog: fog_at(frame, depth), ..Span::default() }
}

/// Where a face takes its light: on the nearest line of samples on the viewer's side of it.
fn light_place(walk: &Walk, hit: Hit) -> Place {
    let forward = walk.step[hit.axis] > 0;
    let (cell, line) = if hit.plane == if forward { 0 } else { CELL } {
        (walk.cell - walk.step_along(hit.axis), CELL - hit.plane)
    } else {
        let before = if forward { hit.plane - 1 } else { hit.plane + (1 << SAMPLE_BITS) };
        (walk.cell, before >> SAMPLE_BITS << SAMPLE_BITS)
    };
    let local =
        if hit.axis == 0 { IVec2::new(line, hit.along) } else { IVec2::new(hit.along, line) };
    Place { cell, local }
}

/// The span for `hit`, in the cell that `walk` has reached.
fn span_of(inputs: &Inputs<'_>, spoke: Spoke, ray: Ray, walk: &Walk, hit: Hit) -> Span {
    let frame = &inputs.frame;
    let tile = inputs.tile_at(walk.cell);
    let mut span = stand_wall(frame, depth_of(frame, spoke, ray, hit));
    span.place = light_place(walk, hit);
    span.shade = if hit.axis == 0 { FULL } else { frame.side_shade };

    let forward = walk.step[hit.axis] > 0;
    let side = hit.axis + if forward { 2 } else { 0 };
    let (mut face, mut overlay) = (tile.faces[side], tile.overlays[side]);
    let doorway = inputs.tile_at(span.place.cell);
    if doorway.jamb != PictureId::NONE
        && doorway.shape.axis != hit.axis as u32
        && tile.see_through == 0
    {
        (face, overlay) = (doorway.jamb, PictureId::NONE);
    }

    // The texture travels with a door, and with the flank of a push wall.
    let shape = tile.shape;
    let slide = if shape.axis == hit.axis as u32 { shape.gap } else { shape.near + shape.far };
    let along = (hit.along.min(CELL - 1) - slide) & (CELL - 1);
    let rightward = if forward == (hit.axis == 0) { along } else { CELL - 1 - along };
    // A panel has its leading edge in one place, so from behind it is mirrored.
    let u = if shape.form == Shape::PANEL { along } else { rightward };

    let upright = span.depth / frame.focal;
    let slanted = mul_div(upright, UNIT / 2, ray.heading[hit.axis].abs());
    let detail = detail_for(frame, upright.max(slanted));
    span.strip = strip_of(inputs, face, detail, u);
    span.overlay = strip_of(inputs, overlay, detail, rightward);
    span
}

/// Follows the ray of column `x`, and marks the cells that it sees.
pub fn cast_column(inputs: &Inputs<'_>, x: usize, column: &mut Column, seen: &Seen) {
    let frame = &inputs.frame;
    let spoke = inputs.spokes[x];
    let part = |ahead: i32, aside: i32| {
        mul_shift(spoke.ahead, ahead, UNIT_BITS) + mul_shift(spoke.aside, aside, UNIT_BITS)
    };
    let forward = frame.forward;
    let heading = IVec2::new(part(forward.x, -forward.y), part(forward.y, forward.x));
    let ray = Ray { origin: frame.eye, heading };

    let sky_detail = detail_for(frame, RADIAN / frame.focal);
    column.heading = heading;
    column.sky = strip_of(inputs, frame.sky, sky_detail, (frame.angle + spoke.angle) & 0xffff);
    column.sky_step = spoke.cosine / (2 * frame.focal);
    column.count = 0;
    seen.mark(frame, frame.eye >> CELL_BITS);

    let mut walk = Walk::new(ray);
    while inputs.cells.contains(walk.cell) {
        let tile = inputs.tile_at(walk.cell);
        if let Some(hit) = tile.shape.meet(ray, &walk) {
            let span = span_of(inputs, spoke, ray, &walk, hit);
            seen.mark(frame, span.place.cell);
            column.spans[column.count as usize] = span;
            column.count += 1;
            if tile.see_through == 0 || column.count == MAX_SPANS as u32 {
                return;
            }
        }
        seen.mark(frame, walk.cell);
        walk.advance();
    }
    column.spans[column.count as usize] = stand_wall(frame, HUGE);
    column.count += 1;
}
