//! The `canvas` stage, a row of tiles to a task.
//!
//! The reference asks of each pixel what covers it. This takes a tile's commands in turn, and
//! visits only their own pixels. Rectangles and pictures, which cover most, are done in SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use glam::IVec2;
use rayon::prelude::*;
use twinray_fixed::{FULL, Rgb};
use twinray_reference::canvas::{commands_in, coordinates, mark_command, paint, touches};
use twinray_scene::limits::{SHEAF_COMMANDS, TILE_SIDE};
use twinray_scene::{Command, Frame, Inputs, Sheaf, Work};

use crate::InstructionSet;
use crate::lanes::{Colours, LANES, Texels, Weights, columns_of, fade, load, store};
use crate::layers::Band;

const SIDE: i32 = TILE_SIDE as i32;

/// Fills the sheaves by visiting each command's own tiles, and marks the cells that light them.
pub(crate) fn bin(inputs: &Inputs<'_>, work: &mut Work) {
    let frame = &inputs.frame;
    let sheaves = frame.sheaves as usize;
    let rows = work.sheaves.par_chunks_mut((frame.tiles.x as usize * sheaves).max(1));
    rows.zip(0..frame.tiles.y).for_each(|(row, y)| {
        row.fill(Sheaf::default());
        for (index, command) in inputs.commands.iter().enumerate() {
            if command.min.y >= (y + 1) * SIDE || command.max.y <= y * SIDE {
                continue;
            }
            for x in command.min.x / SIDE..=(command.max.x - 1) / SIDE {
                if touches(command, IVec2::new(x, y)) {
                    row[x as usize * sheaves + index / SHEAF_COMMANDS].add(index % SHEAF_COMMANDS);
                }
            }
        }
    });
    for command in inputs.commands {
        mark_command(frame, command, &work.seen);
    }
}

pub(crate) fn run(
    inputs: &Inputs<'_>,
    work: &Work,
    instruction_set: InstructionSet,
    pixels: &mut [u32],
) {
    if !inputs.frame.paints_anywhere() {
        return;
    }
    let width = inputs.frame.size.x as usize;
    pixels.par_chunks_mut(width * TILE_SIDE).enumerate().for_each(|(row, pixels)| {
        let band = Band { top: row * TILE_SIDE, width, pixels };
        dispatch!(instruction_set.level, simd => paint_band(simd, inputs, work, band));
    });
}

#[inline(always)]
fn paint_band<S: Simd>(simd: S, inputs: &Inputs<'_>, work: &Work, mut band: Band<'_>) {
    let frame = &inputs.frame;
    if frame.has_world == 0 {
        band.pixels.fill(0);
    }
    for x in 0..frame.tiles.x {
        let tile = IVec2::new(x, band.top as i32 / SIDE);
        for index in commands_in(frame, work, tile) {
            let command = &inputs.commands[index];
            let (min, max) = (command.min.max(tile * SIDE), command.max.min((tile + 1) * SIDE));
            if matches!(command.form, Command::RECTANGLE | Command::PICTURE)
                && command.blend != Command::SHADE_FLOOR
            {
                let is_shaded = command.blend > Command::MULTIPLY;
                let light = if is_shaded { work.command_lights[index] } else { Rgb::BLACK };
                paint_blocks(simd, inputs, command, light, [min, max], &mut band);
                continue;
            }
            for y in min.y..max.y {
                for (x, pixel) in (min.x..max.x).zip(&mut band.row(y as usize)[min.x as usize..]) {
                    *pixel = paint(inputs, work, index, IVec2::new(x, y), Rgb(*pixel)).0;
                }
            }
        }
    }
    if frame.has_post() {
        for (y, row) in (band.top as i32..).zip(band.pixels.chunks_mut(band.width)) {
            post(simd, frame, y, row);
        }
    }
}

/// Paints a rectangle or a picture that takes no light or one `light`, from `min` up to `max`.
#[inline(always)]
fn paint_blocks<S: Simd>(
    simd: S,
    inputs: &Inputs<'_>,
    command: &Command,
    light: Rgb,
    [min, max]: [IVec2; 2],
    band: &mut Band<'_>,
) {
    let ink = Colours::splat(simd, command.colour);
    let (dark, light) = (Colours::splat(simd, inputs.frame.dark), Colours::splat(simd, light));
    let [u_bits, v_bits] = command.bits.to_array().map(|bits| bits as u32);
    for block in min.x as usize / LANES..(max.x as usize).div_ceil(LANES) {
        let steps = columns_of(simd, block) - min.x as u32;
        let within = steps.simd_lt((max.x - min.x) as u32);
        for y in min.y..max.y {
            let (mut covered, mut colours) = (u32x8::splat(simd, FULL), ink);
            let mut glow = u32x8::splat(simd, 0);
            if command.form == Command::PICTURE {
                let start = coordinates(command, IVec2::new(min.x, y));
                let u = steps * command.across.x as u32 + start.x as u32;
                let v = steps * command.across.y as u32 + start.y as u32;
                let mip = inputs.mip(command.picture, command.detail);
                let texels = Texels::at(
                    inputs.texels,
                    mip,
                    u >> (u_bits - 16) & 0xffff,
                    v >> (v_bits - 16) & 0xffff,
                );
                let inside = (u >> u_bits | v >> v_bits).simd_eq(0);
                (covered, colours) = (
                    inside.select(texels.alpha(), u32x8::splat(simd, 0)),
                    texels.colours().lit_by(ink),
                );
                if covered.simd_eq(0).all_true() {
                    continue;
                }
                glow = texels.glow();
            }
            let before = load(simd, band.row(y as usize), block);
            let behind = Colours::unpack(before);
            let painted = match command.blend {
                Command::REPLACE => colours,
                Command::MIX => behind.mix(colours, Weights::new(fade(covered, command.weight))),
                Command::ADD => behind.saturating_add(colours.dim(Weights::new(covered))),
                Command::MULTIPLY => behind.lit_by(colours),
                _ => colours.ramp(dark, light).mix(colours, Weights::new(glow)),
            };
            store(
                band.row(y as usize),
                block,
                (within & covered.simd_ne(0)).select(painted.pack(), before),
            );
        }
    }
}

#[inline(always)]
fn post<S: Simd>(simd: S, frame: &Frame, y: i32, row: &mut [u32]) {
    let downward = (((2 * y + 1 - frame.size.y).abs() * frame.to_edge.y) >> 16) as u32;
    let flash_colour = Colours::splat(simd, frame.flash_colour);
    for block in 0..row.len().div_ceil(LANES) {
        let half_pixels =
            (columns_of(simd, block) * 2 + 1 - frame.size.x as u32).cast_signed().unsigned_abs();
        let aside = (half_pixels * frame.to_edge.x as u32) >> 16;
        let to_corner = (aside * aside + downward * downward) >> 9;
        let kept = u32x8::splat(simd, FULL) - fade((to_corner * to_corner) >> 8, frame.vignette);
        let colours = Colours::unpack(load(simd, row, block)).dim(Weights::new(kept));
        let flashed = colours.mix(flash_colour, Weights::splat(simd, frame.flash));
        store(row, block, flashed.dim(Weights::splat(simd, frame.unfaded)).pack());
    }
}
