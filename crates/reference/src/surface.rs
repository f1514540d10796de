//! What a run shows: the textures of its surface, and the maps from its rows to them.
//!
//! Every division that shading needs happens here, once for a run.

use glam::IVec2;
use twinray_fixed::wide::{HUGE, mul_div, mul_shift};
use twinray_fixed::{FULL, UNIT, UNIT_BITS};
use twinray_grid::{CELL, CELL_BITS, Heights, POINTS_PER_UNIT, Shape};
use twinray_scene::{
    COTANGENT_BITS, FrameUniforms, MAX_TIERS, Patch, RenderTile, RowRay, Run, Space, StageInputs,
    Surface, TextureId, TextureStrip,
};

use crate::texture::{fog_at, mip_level_for, strip_at};

/// The fraction bits of a point within a floor's cell, which is measured from the cell's middle and
/// wraps at a whole cell either way.
pub const LOCAL_BITS: u32 = 31;
/// The extra fraction bits of a [`WallScale`]'s `descent`.
pub const DESCENT_BITS: u32 = 15;
/// The plane of the sky.
pub const SKY_PLANE: i32 = i32::MAX;
/// The plane that no surface is in.
pub const NO_PLANE: i32 = -i32::MAX;
/// The plane of every top. No sprite stands on one.
const TOP_PLANE: i32 = SKY_PLANE - 1;

/// An upright surface. Heights are negated here, since rows and textures go down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wall {
    /// Its texture.
    pub texture: TextureId,
    /// The texture that is blended over the lowest cell of its height.
    pub overlay: TextureId,
    /// How far the textures have slid along it.
    pub slide: i32,
    /// 0xffff if the texture runs against the axis, and otherwise 0.
    pub flip: i32,
    /// The same for the overlay.
    pub overlay_flip: i32,
    /// Its highest point.
    pub first: i32,
    /// Its lowest point.
    pub last: i32,
    /// The top of one repeat of the texture.
    pub texture_top: i32,
    /// How much of the texture a cell of height takes, in 65,536ths.
    pub stretch: u32,
    /// The floor or the top in front of it.
    pub floor: i32,
    /// The weight that dims its light.
    pub shade: u32,
}

/// The vertical scale and the mip level at which one column shows a wall.
#[derive(Clone, Copy, Debug, Default)]
pub struct WallScale {
    /// How many half rows row 0 is below the one that shows [`wall_origin`].
    pub half_rows: i32,
    /// How far down the wall half a row goes, with [`DESCENT_BITS`] more fraction bits.
    pub descent: i32,
    /// The mip level of its textures.
    pub mip_level: u32,
}

/// The map from the rows of one column to a [`Wall`].
#[derive(Clone, Copy, Debug, Default)]
pub struct WallColumn {
    /// The texture's column.
    pub strip: TextureStrip,
    /// The overlay's column.
    pub overlay: TextureStrip,
    /// Its scale.
    pub scale: WallScale,
    /// The weight of fog.
    pub fog: u32,
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane {
    /// Its texture.
    pub texture: TextureId,
    /// How far it is above or below the eye.
    pub distance: i32,
    /// The eye, as a point within its cell with [`LOCAL_BITS`].
    pub eye: IVec2,
    /// The patch that lights it.
    pub patch: Patch,
    /// The weight that dims its light.
    pub shade: u32,
}

/// A number that surfaces share if they are in one plane. `place` is on the x or the y axis for
/// `orientation` 0 or 1, and is the height of a floor for 2, or of a ceiling for 3.
#[inline]
pub fn plane_id(place: i32, orientation: usize) -> i32 {
    place * 4 + orientation as i32
}

/// The plane that `surface` is in. `classic` has a ceiling in place of the sky.
#[inline]
pub fn plane_id_of(inputs: &StageInputs<'_>, surface: Surface) -> i32 {
    let (cell, axis, is_forward) = (surface.cell(), surface.axis(), surface.side() < 2);
    let RenderTile { shape, heights, .. } = inputs.tile_at(cell);
    let local = match surface.kind() {
        Surface::FLOOR if surface.is_above() => return TOP_PLANE,
        Surface::FLOOR => return plane_id(heights.floor, 2),
        Surface::SKY if !inputs.frame.is_classic() => return SKY_PLANE,
        Surface::CEILING | Surface::SKY => return plane_id(heights.ceiling, 3),
        Surface::INNER if is_forward => shape.near,
        Surface::INNER => shape.far,
        _ => CELL * i32::from(is_forward),
    };
    plane_id(cell[axis] * CELL + local, axis)
}

/// The space that `surface` is seen from, and takes its light from.
#[inline]
fn space_of(surface: Surface) -> Space {
    Space { cell: surface.cell(), is_above: surface.is_above() }
}

/// The heights of the bottom and the top of a wall, which is seen from between the heights `front`.
#[inline]
fn wall_heights(inputs: &StageInputs<'_>, surface: Surface, front: Heights) -> IVec2 {
    let owner = inputs.tile_at(surface.owner());
    let ceiling = || if front.sky != 0 { inputs.top_at(surface.owner()) } else { front.ceiling };
    let (bottom, top) = match surface.kind() {
        Surface::STEP => (front.floor, owner.heights.floor),
        Surface::DROP => (owner.heights.ceiling.max(front.floor), ceiling()),
        _ if owner.see_through != 0 => (owner.heights.floor, owner.heights.ceiling),
        _ => (front.floor, ceiling()),
    };
    IVec2::new(bottom, top.max(bottom + 1))
}

/// The patch that lights the eye. In `classic` it lights every plane, and all that is above a top.
#[inline]
fn eye_patch(frame: &FrameUniforms) -> Patch {
    Patch { space: Space::inside(frame.eye >> CELL_BITS), face: Patch::AIR, tier: 0 }
}

/// The patch that lights the wall `surface` at `down`, a negated height. `floor` is [`Wall`]'s.
#[inline]
pub fn wall_patch(frame: &FrameUniforms, surface: Surface, floor: i32, down: i32) -> Patch {
    if frame.is_classic() && surface.is_above() {
        return eye_patch(frame);
    }
    let tier = (!down >> CELL_BITS) - (-floor >> CELL_BITS);
    let face =
        if surface.kind() == Surface::INNER { Patch::INNER } else { Patch::EDGE + surface.side() };
    Patch { space: space_of(surface), face, tier: tier.clamp(0, MAX_TIERS as i32 - 1) as u32 }
}

/// The patch that lights a floor, a top or a ceiling.
#[inline]
fn plane_patch(frame: &FrameUniforms, surface: Surface) -> Patch {
    if frame.is_classic() {
        return eye_patch(frame);
    }
    let face = if surface.kind() == Surface::FLOOR { Patch::FLOOR } else { Patch::CEILING };
    Patch { space: space_of(surface), face, tier: 0 }
}

/// The highest patch that lights `surface`, or `None` for the sky, which is unlit.
#[inline]
pub fn highest_patch(inputs: &StageInputs<'_>, surface: Surface) -> Option<Patch> {
    if surface.is_wall() {
        let front = inputs.heights_in(space_of(surface));
        let top = wall_heights(inputs, surface, front).y;
        return Some(wall_patch(&inputs.frame, surface, -front.floor, -top));
    }
    (surface.kind() != Surface::SKY || inputs.frame.is_classic())
        .then(|| plane_patch(&inputs.frame, surface))
}

/// The textures and heights of `surface`, which is a wall.
#[inline]
pub fn wall_of(inputs: &StageInputs<'_>, surface: Surface) -> Wall {
    let (front, tile) = (inputs.tile_at(surface.cell()), inputs.tile_at(surface.owner()));
    let (axis, side, around) =
        (surface.axis(), surface.side(), inputs.heights_in(space_of(surface)));
    let heights = wall_heights(inputs, surface, around);
    // Looking east or north, the axis along the wall runs to the right.
    let flip = if side == 0 || side == 3 { 0 } else { 0xffff };
    let mut wall = Wall {
        flip,
        overlay_flip: flip,
        first: -heights.y,
        last: -heights.x - 1,
        stretch: CELL as u32,
        floor: -around.floor,
        shade: if axis == 0 { FULL } else { inputs.frame.side_shade },
        ..Wall::default()
    };
    let (shape, face, is_side) = (tile.shape, side as usize ^ 2, surface.kind() >= Surface::STEP);
    if is_side {
        (wall.texture, wall.texture_top) = match surface.kind() {
            Surface::STEP => (tile.step, -tile.floor_travel),
            _ => (tile.drop, -tile.ceiling_travel),
        };
    } else {
        wall.texture = tile.faces[face];
        wall.overlay = if surface.is_above() { TextureId::NONE } else { tile.overlays[face] };
        // The texture travels with a door, and with the flank of a push wall.
        wall.slide = if shape.axis == axis as u32 { shape.gap } else { shape.near + shape.far };
        if shape.kind == Shape::PANEL && tile.flags & RenderTile::READS_BOTH_WAYS == 0 {
            wall.flip = 0;
        }
    }
    if front.jamb != TextureId::NONE
        && !surface.is_above()
        && front.shape.axis != axis as u32
        && (is_side || tile.see_through == 0)
    {
        return Wall {
            texture: front.jamb,
            overlay: TextureId::NONE,
            texture_top: wall.floor,
            ..wall
        };
    }
    if !is_side && tile.flags & RenderTile::STANDS_ON_FLOOR != 0 {
        let is_stretched = tile.flags & RenderTile::STRETCHED != 0;
        let height =
            ((tile.heights.ceiling - tile.heights.floor) * i32::from(is_stretched)).max(CELL);
        (wall.texture_top, wall.stretch) =
            (-tile.heights.floor - height, (1 << 30) / (height as u32).div_ceil(4));
    }
    wall
}

/// The negated height that the rows of every wall are counted from. `classic` counts from the top
/// of a wall whose middle is at the eye.
#[inline]
pub fn wall_origin(frame: &FrameUniforms) -> i32 {
    -frame.eye_height - CELL / 2 * frame.classic as i32
}

/// The scale of the wall of `run`, on a ray along `heading`.
#[inline]
pub fn wall_scale(frame: &FrameUniforms, run: &Run, heading: IVec2) -> WallScale {
    let (half_rows, descent) = if frame.is_classic() {
        let height = frame.focal * CELL / run.depth;
        (2 * (height / 2 - frame.horizon), HUGE / height.max(1))
    } else {
        (1 - 2 * frame.horizon, mul_shift(run.depth.min(frame.focal * CELL), frame.per_focal, 16))
    };
    let upright = descent >> (DESCENT_BITS - 1);
    let slanted = mul_div(upright, UNIT / 2, heading[run.surface.axis()].abs());
    WallScale { half_rows, descent, mip_level: mip_level_for(frame, upright.max(slanted)) }
}

/// The column of `wall` that `run` shows at `scale`.
#[inline]
pub fn wall_column(
    inputs: &StageInputs<'_>,
    wall: &Wall,
    run: &Run,
    scale: WallScale,
) -> WallColumn {
    let (u, mip_level) = ((run.along - wall.slide) & (CELL - 1), scale.mip_level);
    WallColumn {
        strip: strip_at(inputs.mip_of(wall.texture, mip_level), u ^ wall.flip),
        overlay: strip_at(inputs.mip_of(wall.overlay, mip_level), u ^ wall.overlay_flip),
        scale,
        fog: fog_at(&inputs.frame, run.depth),
    }
}

/// The negated height that row `y` of `column` shows.
#[inline]
pub(crate) fn wall_down(frame: &FrameUniforms, wall: &Wall, scale: WallScale, y: i32) -> i32 {
    let half_rows = 2 * y + scale.half_rows;
    let (whole, part) = (scale.descent >> DESCENT_BITS, scale.descent & 0x7fff);
    let down = wall_origin(frame) + half_rows * whole + ((half_rows * part) >> DESCENT_BITS);
    down.clamp(wall.first, wall.last)
}

/// The texture and height of `surface`, which is a floor, a top or a ceiling. In `classic`, the sky is a
/// ceiling.
#[inline(always)]
pub fn plane_of(inputs: &StageInputs<'_>, surface: Surface) -> Plane {
    let (frame, tile) = (&inputs.frame, inputs.tile_at(surface.cell()));
    let (texture, height, usual) = match surface.kind() {
        Surface::FLOOR if surface.is_above() => {
            let texture = if frame.is_classic() { tile.floor } else { tile.drop };
            (texture, inputs.top_at(surface.cell()), 0)
        }
        Surface::FLOOR => (tile.floor, tile.heights.floor, 0),
        _ => (tile.ceiling, tile.heights.ceiling, CELL),
    };
    // Flat colours would hide a step down, so `classic` gives each height a shade of its own.
    let is_shaded = frame.is_classic() && surface.kind() != Surface::SKY;
    let eighths = if is_shaded { (height - usual).abs() / (8 * POINTS_PER_UNIT) % 14 } else { 0 };
    let from_middle = frame.eye - (surface.cell() * CELL + CELL / 2);
    Plane {
        texture,
        distance: (height - frame.eye_height).abs().max(1),
        eye: from_middle << (LOCAL_BITS - CELL_BITS),
        patch: plane_patch(frame, surface),
        shade: FULL - 14 * eighths.min(14 - eighths) as u32,
    }
}

/// The ray of row `y`.
#[inline]
pub fn row_ray(inputs: &StageInputs<'_>, y: i32) -> RowRay {
    let below = y - inputs.frame.horizon;
    inputs.row_rays[below.max(!below) as usize]
}

/// How deep a plane that is `distance` from the eye is along `row`: below 2^30.
#[inline]
pub fn plane_depth(distance: i32, row: RowRay) -> i32 {
    let limit = 1 << (29 + COTANGENT_BITS - distance.ilog2()).min(27);
    mul_shift(distance, row.cotangent.min(limit), COTANGENT_BITS)
}

/// The mip level of a plane that is `depth` deep along `row`.
#[inline]
pub fn plane_mip_level(frame: &FrameUniforms, depth: i32, row: RowRay) -> u32 {
    mip_level_for(frame, mul_shift(depth, row.footprint, UNIT_BITS))
}

/// A factor for one axis of a ray, whose component on that axis is `heading`. Times a row's
/// cotangent, it gives the offset from the eye to where the ray meets `plane`, with [`LOCAL_BITS`].
#[inline]
pub fn plane_step(plane: &Plane, heading: i32) -> i32 {
    mul_shift(heading, plane.distance, UNIT_BITS + CELL_BITS + COTANGENT_BITS - LOCAL_BITS)
}

/// The point of its cell that `plane` shows along `row`. Rounding cannot take it out of the cell.
#[inline]
pub(crate) fn plane_point(plane: &Plane, step: IVec2, row: RowRay) -> IVec2 {
    let point = plane.eye.wrapping_add(step.wrapping_mul(IVec2::splat(row.cotangent)));
    (point >> 16_u32).clamp(IVec2::splat(-0x4000), IVec2::splat(0x3fff)) * 2 + CELL / 2
}
