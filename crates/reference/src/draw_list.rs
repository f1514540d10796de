//! The `draw_list` stage: the 2D draw list, then the post pass.
//!
//! The loop is over pixels, as it is on a GPU, so each primitive has a test for whether it covers a
//! pixel. For lines and circles that gives exactly the pixels of the usual stepping algorithms.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::{CELL, Rect};
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{DrawCommand, FrameUniforms, StageBuffers, StageInputs};

use crate::light::{command_patch, command_patch_count, light_at};
use crate::texture::texel_at;

/// The coordinates of `command` at `pixel`, which is within its rectangle.
#[inline]
pub fn coordinates(command: &DrawCommand, pixel: IVec2) -> IVec2 {
    let steps = pixel - command.min;
    (command.origin)
        .wrapping_add(command.across.wrapping_mul(IVec2::splat(steps.x)))
        .wrapping_add(command.down.wrapping_mul(IVec2::splat(steps.y)))
}

/// The coordinates where a line, a beam, a glow or a texture ends. It starts at 0.
#[inline]
fn extent(command: &DrawCommand) -> IVec2 {
    if command.primitive == DrawCommand::LINE {
        IVec2::new(command.limit as i32, i32::MAX)
    } else {
        IVec2::ONE << command.bits
    }
}

/// The coordinates `at` of a primitive that covers 0 to 1, in 65,536ths.
#[inline]
fn to_uv(command: &DrawCommand, at: IVec2) -> IVec2 {
    at >> (command.bits - 16)
}

/// Whether the pixel that is `outward` steps beyond `offset` is on or inside the midpoint circle.
#[inline]
fn is_in_circle(command: &DrawCommand, offset: IVec2, outward: i32) -> bool {
    let (major, minor) = (offset.abs().max_element() + outward, offset.abs().min_element());
    ((major * (major - 1)) as u32 + (minor * minor) as u32) < command.limit
}

/// Whether `command` may cover a pixel of `tile`, which its rectangle reaches into.
#[inline]
fn touches(command: &DrawCommand, tile: IVec2) -> bool {
    let first = command.min.max(tile * SCREEN_TILE_SIDE as i32);
    let last = command.max.min((tile + 1) * SCREEN_TILE_SIDE as i32) - 1;
    let [a, b, c, d] = [first, IVec2::new(last.x, first.y), IVec2::new(first.x, last.y), last]
        .map(|corner| coordinates(command, corner));
    let (least, greatest) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    let (nearest, furthest) = (IVec2::ZERO.clamp(least, greatest), least.abs().max(greatest.abs()));
    match command.primitive {
        DrawCommand::RECTANGLE => true,
        DrawCommand::DISC => is_in_circle(command, nearest, 0),
        DrawCommand::RING => {
            is_in_circle(command, nearest, 0) && !is_in_circle(command, furthest, 1)
        }
        _ => greatest.cmpge(IVec2::ZERO).all() && least.cmplt(extent(command)).all(),
    }
}

/// Adds each command to the screen tiles that it touches, and marks the patches that light it.
pub fn bin_commands(inputs: &StageInputs<'_>, buffers: &mut StageBuffers) {
    for (index, command) in inputs.commands.iter().enumerate() {
        let tiles = FrameUniforms::tiles_under(command.min, command.max).iter();
        tiles
            .filter(|&tile| touches(command, tile))
            .for_each(|tile| buffers.command_masks.add(tile, index));
        for nth in 0..command_patch_count(command) {
            buffers.light.visible.mark_patch(&inputs.frame, command_patch(command, nth));
        }
    }
}

/// How much a primitive covers at its coordinates `at`, as a weight.
#[inline]
fn coverage(command: &DrawCommand, at: IVec2) -> u32 {
    let from_middle =
        || ((to_uv(command, at) - (1 << 15)).abs() >> 7_u32).to_array().map(|part| part as u32);
    match command.primitive {
        DrawCommand::RECTANGLE => FULL,
        DrawCommand::DISC => FULL * u32::from(is_in_circle(command, at, 0)),
        DrawCommand::RING => {
            FULL * u32::from(is_in_circle(command, at, 0) && !is_in_circle(command, at, 1))
        }
        _ if at.cmplt(IVec2::ZERO).any() || at.cmpge(extent(command)).any() => 0,
        DrawCommand::BEAM => FULL - from_middle()[1],
        DrawCommand::GLOW => {
            let [x, y] = from_middle();
            FULL.saturating_sub((x * x + y * y) / FULL).pow(2) / FULL
        }
        _ => FULL,
    }
}

/// `colour` under `light`, through the ramp.
#[inline]
fn ramp(frame: &FrameUniforms, colour: Rgb, light: Rgb) -> Rgb {
    let [dark, colour, light] = [frame.ramp_black, colour, light].map(Rgb::channels);
    Rgb::from_channels(std::array::from_fn(|channel| {
        let weight = ((light[channel] >> 3) * 265) >> 5;
        (dark[channel] * (FULL - weight) + colour[channel] * weight) >> 8
    }))
}

/// Paints command `index` over `behind` at `pixel`.
#[inline]
fn paint(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    index: usize,
    pixel: IVec2,
    behind: Rgb,
) -> Rgb {
    let command = &inputs.commands[index];
    if !Rect::new(command.min, command.max).contains(pixel) {
        return behind;
    }
    let at = coordinates(command, pixel);
    let mut covered = coverage(command, at);
    let (mut colour, mut glow) = (command.colour, 0);
    let uv = to_uv(command, at) & 0xffff;
    if command.primitive == DrawCommand::TEXTURE && covered != 0 {
        let texel = texel_at(inputs, inputs.mip_of(command.texture, command.mip_level), uv);
        (covered, colour, glow) = (texel.alpha(), texel.colour().modulate(colour), texel.glow());
    }
    if covered == 0 {
        return behind;
    }
    let light = match command.blend {
        DrawCommand::REPLACE => return colour,
        DrawCommand::MIX => return behind.mix(colour, covered * command.weight / FULL),
        DrawCommand::ADD => return behind.saturating_add(colour.dim(covered)),
        DrawCommand::MULTIPLY => return behind.modulate(colour),
        DrawCommand::SHADE_FLOOR => {
            let local = (IVec2::new(uv.x - CELL / 2, CELL / 2 - uv.x) + uv.y)
                .clamp(IVec2::ZERO, IVec2::splat(CELL - 1));
            light_at(inputs, &buffers.light, command_patch(command, 0), local)
        }
        _ => buffers.command_lights[index],
    };
    ramp(&inputs.frame, colour, light).mix(colour, glow)
}

/// `colour`, mixed with its square to darken it, or with the inverse of its inverse's square to
/// lighten it. That is close to a gamma curve, and needs no table.
#[inline]
fn shift_midtones(frame: &FrameUniforms, colour: Rgb) -> Rgb {
    let inverse = colour.inverse();
    let lighter = colour.mix(inverse.modulate(inverse).inverse(), frame.lighten);
    lighter.mix(colour.modulate(colour), frame.darken)
}

/// The post pass.
#[inline]
fn post_process(frame: &FrameUniforms, pixel: IVec2, colour: Rgb) -> Rgb {
    let outward = ((2 * pixel + 1 - frame.size).abs() * frame.to_edge) >> 16_u32;
    let to_corner = outward.length_squared() as u32 / (2 * FULL);
    let vignetted = colour.dim(FULL - to_corner * to_corner / FULL * frame.vignette / FULL);
    shift_midtones(frame, vignetted.mix(frame.flash_colour, frame.flash).dim(frame.fade_weight))
}

/// The final colour of `pixel`, given the `colour` that `shade` wrote there.
#[inline]
pub fn paint_pixel(
    inputs: &StageInputs<'_>,
    buffers: &StageBuffers,
    pixel: IVec2,
    mut colour: Rgb,
) -> Rgb {
    for index in buffers.command_masks.items(pixel / SCREEN_TILE_SIDE as i32) {
        colour = paint(inputs, buffers, index, pixel, colour);
    }
    post_process(&inputs.frame, pixel, colour)
}
