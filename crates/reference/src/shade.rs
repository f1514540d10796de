//! The `shade` stage: the colour of each pixel.
//!
//! A pixel starts as the surface of the opaque run that it is in. Its column's masked runs and its
//! tile's sprites are then blended over it from back to front.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{CELL, Rect};
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{
    LightCache, Pick, Run, ScreenColumn, SpriteQuad, StageBuffers, StageInputs, Surface,
};

use crate::light::light_at;
use crate::surface::{
    Plane, SKY_PLANE, Wall, WallColumn, plane_depth, plane_id_of, plane_mip_level, plane_of,
    plane_point, plane_step, row_ray, wall_column, wall_down, wall_of, wall_patch, wall_scale,
};
use crate::texture::{fog_at, illuminate, shade_texel, texel_at, texel_in};

/// The fraction bits of a quad's `uv`.
pub const UV_BITS: u32 = 26;

/// The opaque surface at a pixel, as sprites are tested against it.
#[derive(Clone, Copy, Debug)]
pub struct Occluder {
    /// How deep it is.
    pub depth: i32,
    /// The plane that it is in.
    pub plane: i32,
}

/// The colour and the alpha of the wall of `run` in row `y`.
#[inline]
fn shade_wall(
    inputs: &StageInputs<'_>,
    cache: &LightCache,
    run: &Run,
    (wall, column): &(Wall, WallColumn),
    y: i32,
) -> (Rgb, u32) {
    let (frame, down) = (&inputs.frame, wall_down(&inputs.frame, wall, column.scale, y));
    let (patch, local) =
        (wall_patch(frame, run.surface, wall.floor, down), IVec2::new(run.along, down & 0xffff));
    let light = light_at(inputs, cache, patch, local).dim(wall.shade);
    let v = ((down - wall.texture_top) as u32).wrapping_mul(wall.stretch) >> 16;
    let texel = texel_in(inputs, column.strip, v as i32);
    let (colour, overlay_v) =
        (shade_texel(frame, texel, light, column.fog), down - wall.floor + CELL);
    if column.overlay.start == 0 || !(0..CELL).contains(&overlay_v) {
        return (colour, texel.alpha());
    }
    let over = texel_in(inputs, column.overlay, overlay_v);
    (
        colour.mix(shade_texel(frame, over, light, column.fog), over.alpha()),
        texel.alpha().max(over.alpha()),
    )
}

/// The colour of `plane` in row `y`, on the ray that has `step`. In `classic`, it is one colour.
#[inline]
pub fn shade_plane(
    inputs: &StageInputs<'_>,
    cache: &LightCache,
    plane: &Plane,
    step: IVec2,
    y: i32,
) -> Rgb {
    let (frame, row) = (&inputs.frame, row_ray(inputs, y));
    let depth = plane_depth(plane.distance, row);
    let (point, fog) = if frame.is_classic() {
        (IVec2::ZERO, 0)
    } else {
        (plane_point(plane, step, row), fog_at(frame, depth))
    };
    let texel =
        texel_at(inputs, inputs.mip_of(plane.texture, plane_mip_level(frame, depth, row)), point);
    shade_texel(frame, texel, light_at(inputs, cache, plane.patch, point).dim(plane.shade), fog)
}

/// The colour of the sky below the horizon: that of the horizon in the east.
#[inline]
pub fn ground_colour(inputs: &StageInputs<'_>) -> Rgb {
    texel_at(inputs, inputs.mip_of(inputs.frame.sky, 0), IVec2::new(0, 0xffff)).colour()
}

/// The colour of the sky in row `y` of `column`.
#[inline]
fn shade_sky(inputs: &StageInputs<'_>, column: &ScreenColumn, y: i32) -> Rgb {
    if y >= inputs.frame.horizon {
        return ground_colour(inputs);
    }
    let half_rows = 2 * (inputs.frame.horizon - y) - 1;
    let rise = ((half_rows * column.sky_step) >> 8).min(0xffff);
    texel_in(inputs, column.sky, 0xffff - rise).colour()
}

/// The surface of `run` in row `y`. No floor counts as deeper than the end of the column's ray.
#[inline]
pub fn occluder_of(inputs: &StageInputs<'_>, column: &ScreenColumn, run: &Run, y: i32) -> Occluder {
    let depth = if run.surface.kind() < Surface::SKY {
        plane_depth(plane_of(inputs, run.surface).distance, row_ray(inputs, y)).min(column.depth)
    } else {
        run.depth
    };
    Occluder { depth, plane: plane_id_of(inputs, run.surface) }
}

/// The depth test: whether `quad` shows against `occluder`, in a column that has this
/// [`horizon_depth`](ScreenColumn::horizon_depth).
#[inline]
pub fn shows(quad: &SpriteQuad, occluder: Occluder, horizon_depth: i32) -> bool {
    let Occluder { depth, plane } = occluder;
    let is_touched =
        |side: usize| plane == quad.touched_planes[side] && depth >= quad.touched_depths[side];
    quad.depth < depth
        || (plane == quad.own_planes.x || plane == quad.own_planes.y) && quad.depth < horizon_depth
        || is_touched(0)
        || is_touched(1)
        || plane == SKY_PLANE && quad.above_walls != 0
}

/// Blends the masked `run` over `behind` at `pixel`, which it covers. Gives the colour, and the alpha
/// with which it hides what is behind.
#[inline]
fn blend_masked_run(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    behind: Rgb,
    run: &Run,
    pixel: IVec2,
) -> (Rgb, u32) {
    let wall = wall_of(inputs, run.surface);
    let scale = wall_scale(&inputs.frame, run, buffers.columns[pixel.x as usize].heading);
    let column = wall_column(inputs, &wall, run, scale);
    let (colour, alpha) = shade_wall(inputs, &buffers.light, run, &(wall, column), pixel.y);
    (behind.mix(colour, alpha), alpha)
}

/// Does the same for a sprite, at a `pixel` that is inside its rectangle.
#[inline]
fn blend_sprite(
    inputs: &StageInputs<'_>,
    behind: Rgb,
    quad: &SpriteQuad,
    pixel: IVec2,
) -> (Rgb, u32) {
    let steps = pixel - quad.min;
    let uv = (quad.uv)
        .wrapping_add(quad.uv_across.wrapping_mul(IVec2::splat(steps.x)))
        .wrapping_add(quad.uv_down.wrapping_mul(IVec2::splat(steps.y)));
    if uv >> UV_BITS != IVec2::ZERO {
        return (behind, 0);
    }
    let texel = texel_at(inputs, quad.mip, uv >> (UV_BITS - 16));
    let alpha = texel.alpha() * quad.opacity / FULL;
    let colour = texel.colour().modulate(quad.tint);
    // Added light fades to nothing. Fading it to the fog's colour would add the fog twice.
    let fog_colour = if quad.additive != 0 { Rgb::BLACK } else { inputs.frame.fog_colour };
    let lit = illuminate(colour, texel.glow(), quad.light, fog_colour, quad.fog);
    if quad.additive != 0 {
        (behind.saturating_add(lit.dim(alpha)), 0)
    } else {
        (behind.mix(lit, alpha), alpha)
    }
}

/// A pixel while its layers are blended.
#[derive(Clone, Copy)]
struct LayeredPixel {
    colour: Rgb,
    /// The last layer that can be picked, if there has been one.
    pick: Option<Pick>,
}

/// Replaces the colour of `behind` with the `blended` one, and its pick with `layer` if that is
/// opaque enough.
#[inline]
fn add_layer(behind: LayeredPixel, layer: Pick, blended: (Rgb, u32)) -> LayeredPixel {
    let (colour, alpha) = blended;
    LayeredPixel { colour, pick: if alpha >= Pick::MIN_ALPHA { Some(layer) } else { behind.pick } }
}

/// Blends the masked runs and the sprites over `colour`, which the opaque `run` gave `pixel`. A
/// sprite at the very depth of a wall is hidden by an opaque wall, and is in front of a masked one.
#[inline(always)]
fn shade_layers(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    run: &Run,
    pixel: IVec2,
    colour: Rgb,
) -> LayeredPixel {
    let (column, mut layered) =
        (&buffers.columns[pixel.x as usize], LayeredPixel { colour, pick: None });
    let covers_row = |run: &&Run| (run.top()..run.bottom()).contains(&pixel.y);
    let mut masked =
        buffers.runs[pixel.x as usize].masked.iter().rev().filter(covers_row).peekable();
    let add_masked = |behind: LayeredPixel, run: &Run| {
        let layer = Pick { depth: run.depth, surface: run.surface };
        add_layer(behind, layer, blend_masked_run(inputs, buffers, behind.colour, run, pixel))
    };
    for index in buffers.sprite_masks.items(pixel / SCREEN_TILE_SIDE as i32) {
        let quad = &buffers.quads[index];
        while let Some(run) = masked.next_if(|run| run.depth >= quad.depth) {
            layered = add_masked(layered, run);
        }
        if Rect::new(quad.min, quad.max).contains(pixel)
            && shows(quad, occluder_of(inputs, column, run, pixel.y), column.horizon_depth)
        {
            let layer = Pick { depth: quad.depth, surface: Surface::of_sprite(index) };
            layered = add_layer(layered, layer, blend_sprite(inputs, layered.colour, quad, pixel));
        }
    }
    masked.fold(layered, add_masked)
}

/// Whether `surface` has the sky's depth in a pick.
#[inline]
pub fn is_distant(inputs: &StageInputs<'_>, surface: Surface) -> bool {
    surface.kind() == Surface::SKY || !inputs.cells.contains(surface.cell())
}

/// The pick of `pixel`, which is in the opaque `run`.
pub fn pick_pixel(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    run: &Run,
    pixel: IVec2,
) -> Pick {
    let depth = match is_distant(inputs, run.surface) {
        true => Pick::SKY_DEPTH,
        false => occluder_of(inputs, &buffers.columns[pixel.x as usize], run, pixel.y).depth,
    };
    let layered = shade_layers(inputs, buffers, run, pixel, Rgb::BLACK);
    layered.pick.unwrap_or(Pick { depth, surface: run.surface })
}

/// Calls `store` with each row of the opaque `run` of column `x`, and its colour.
#[inline]
pub fn shade_run(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    x: i32,
    run: &Run,
    mut store: impl FnMut(i32, Rgb),
) {
    let (column, cache, rows) =
        (&buffers.columns[x as usize], &buffers.light, run.top()..run.bottom());
    let mut finish = |y: i32, colour: Rgb| {
        store(y, shade_layers(inputs, buffers, run, IVec2::new(x, y), colour).colour);
    };
    if run.surface.is_wall() {
        let wall = wall_of(inputs, run.surface);
        let mapped =
            (wall, wall_column(inputs, &wall, run, wall_scale(&inputs.frame, run, column.heading)));
        rows.for_each(|y| finish(y, shade_wall(inputs, cache, run, &mapped, y).0));
    } else if run.surface.kind() == Surface::SKY && !inputs.frame.is_classic() {
        rows.for_each(|y| finish(y, shade_sky(inputs, column, y)));
    } else {
        let plane = plane_of(inputs, run.surface);
        let step = column.heading.map(|part| plane_step(&plane, part));
        rows.for_each(|y| finish(y, shade_plane(inputs, cache, &plane, step, y)));
    }
}
