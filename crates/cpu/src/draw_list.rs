//! The draw list, painted over finished rows one tile at a time.
//!
//! The reference loops over pixels. This loops over a screen tile's commands, and visits only the
//! pixels of each.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};
use twinray_fixed::FULL;
use twinray_grid::CELL;
use twinray_reference::light::command_patch;
use twinray_scene::{DrawCommand, StageInputs};

use crate::band::{Band, overlap};
use crate::colours::{ColourLanes, WeightLanes, fade};
use crate::lanes::lower_halves;
use crate::patch_light::{COORDINATE_BITS, PatchTable, SurfaceLight};
use crate::sampler::{SamplerScratch, TextureSampler};
use crate::shade::ShadeContext;
use crate::texels::{TexelLanes, UvLanes};
use crate::uv_transform::UvTransform;

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, context: &ShadeContext<'_>, band: &mut Band<'_>) {
    let (ShadeContext { inputs, buffers, .. }, scratch) = (context, &mut SamplerScratch::default());
    for (tile, blocks) in band.tiles() {
        for index in buffers.command_masks.items(tile) {
            let command = &inputs.commands[index];
            let light = match command.blend {
                DrawCommand::SHADE_FLOOR => context.light_of(command_patch(command, 0)),
                _ => SurfaceLight::Uniform(buffers.command_lights[index]),
            };
            let transform = UvTransform::of_command(command);
            CommandPainter { simd, inputs, command, transform, light }
                .paint(&blocks, scratch, band);
        }
    }
}

/// One draw command, with all that painting it needs.
struct CommandPainter<'a, S: Simd> {
    simd: S,
    inputs: &'a StageInputs<'a>,
    command: &'a DrawCommand,
    transform: UvTransform,
    /// Its light, if it is shaded.
    light: SurfaceLight<'a>,
}

impl<S: Simd> CommandPainter<'_, S> {
    #[inline(always)]
    fn paint(&self, blocks: &Range<usize>, scratch: &mut SamplerScratch, band: &mut Band<'_>) {
        let Self { simd, inputs, command, ref transform, .. } = *self;
        let (rows, blocks) =
            (overlap(&band.rows, transform.rows()), overlap(blocks, transform.blocks()));
        let (tint, nothing) = (ColourLanes::splat(simd, command.colour), u32x16::splat(simd, 0));
        if command.primitive == DrawCommand::TEXTURE {
            let mip = inputs.mip_of(command.texture, command.mip_level);
            let mut sampler = TextureSampler::new(inputs.texels, mip, transform, rows, scratch);
            for block in blocks {
                sampler.for_each_run(
                    simd,
                    block,
                    #[inline(always)]
                    |rows, texels| {
                        self.blend_rows(
                            block,
                            rows,
                            texels.colours().modulate(tint),
                            texels.alpha(),
                            texels,
                            band,
                        );
                    },
                );
            }
            return;
        }
        let step = if command.primitive == DrawCommand::RECTANGLE { rows.len().max(1) } else { 1 };
        for y in rows.step_by(step) {
            for block in blocks.clone() {
                let covered = coverage(command, transform, transform.at(simd, block, y));
                let covered = transform.lanes_inside(simd, block).select(covered, nothing);
                // With `all_true` here, LLVM crashes when it compiles for WebAssembly.
                if covered.simd_ne(0).to_bitmask() != 0 {
                    self.blend_rows(block, y..y + step, tint, covered, TexelLanes(nothing), band);
                }
            }
        }
    }

    /// Blends `colours` into `rows` of `block`, weighted by `covered`. `texels` give their glow.
    #[inline(always)]
    fn blend_rows(
        &self,
        block: usize,
        rows: Range<usize>,
        colours: ColourLanes<S>,
        covered: u32x16<S>,
        texels: TexelLanes<S>,
        band: &mut Band<'_>,
    ) {
        let Self { simd, inputs, command, ref transform, light } = *self;
        let (dark, missed) =
            (ColourLanes::splat(simd, inputs.frame.ramp_black), covered.simd_eq(0));
        let mut solid = colours;
        if let (DrawCommand::SHADE_POINT.., SurfaceLight::Uniform(light)) = (command.blend, light) {
            solid = texels.glow(colours.ramp(dark, ColourLanes::splat(simd, light)), colours);
        }
        for y in rows {
            let target = band.block_mut(block, y);
            let before = target.load(simd);
            let behind = ColourLanes::unpack(before);
            let painted = match command.blend {
                DrawCommand::MIX => {
                    behind.mix(colours, WeightLanes::new(fade(covered, command.weight)))
                }
                DrawCommand::ADD => behind.saturating_add(colours.dim(WeightLanes::new(covered))),
                DrawCommand::MULTIPLY => behind.modulate(colours),
                _ if let SurfaceLight::Patch(table) = light => {
                    let (_, uvs) = transform.uvs(transform.at(simd, block, y));
                    texels.glow(colours.ramp(dark, floor_light(table, uvs)), colours)
                }
                _ => solid,
            };
            target.store(missed.select(before, painted.pack()));
        }
    }
}

/// How much a primitive that is not a texture covers at the coordinates `at`, as weights.
#[inline(always)]
fn coverage<S: Simd>(
    command: &DrawCommand,
    transform: &UvTransform,
    at: [u32x16<S>; 2],
) -> u32x16<S> {
    let (inside, uvs) = transform.uvs(at);
    let [across, down] = uvs.parts();
    let (full, nothing) = (u32x16::splat(at[0].simd, FULL), u32x16::splat(at[0].simd, 0));
    let x = (across - (1 << 15)).cast_signed().unsigned_abs() >> 7;
    let y = (down - (1 << 15)).cast_signed().unsigned_abs() >> 7;
    let (covers, weight) = match command.primitive {
        DrawCommand::RECTANGLE => return full,
        DrawCommand::LINE => (at[0].simd_lt(command.limit) & at[1].simd_lt(i32::MAX as u32), full),
        DrawCommand::DISC => (is_in_circle(command, at, 0), full),
        DrawCommand::RING => (is_in_circle(command, at, 0) & !is_in_circle(command, at, 1), full),
        DrawCommand::BEAM => (inside, full - y),
        _ => {
            let inward = full - ((x * x + y * y) >> FULL.ilog2()).min(FULL);
            (inside, (inward * inward) >> FULL.ilog2())
        }
    };
    covers.select(weight, nothing)
}

#[inline(always)]
fn is_in_circle<S: Simd>(
    command: &DrawCommand,
    [x, y]: [u32x16<S>; 2],
    outward: u32,
) -> mask32x16<S> {
    let (x, y) = (x.cast_signed().unsigned_abs(), y.cast_signed().unsigned_abs());
    let (major, minor) = (x.max(y) + outward, x.min(y));
    (major * (major - 1) + minor * minor).simd_lt(command.limit)
}

/// The light on a floor whose patch is `table`, at `uvs` of its diamond.
#[inline(always)]
fn floor_light<S: Simd>(table: &PatchTable, uvs: UvLanes<S>) -> ColourLanes<S> {
    let [u, v] = uvs.parts();
    let (aside, down) = (u.cast_signed() - CELL / 2, v.cast_signed());
    let x = (down + aside).max(0).min(CELL - 1) >> (16 - COORDINATE_BITS);
    let y = (down - aside).max(0).min(CELL - 1) >> (16 - COORDINATE_BITS);
    let [red, green, blue] = table.at(x.bitcast(), y.bitcast());
    ColourLanes::unpack(lower_halves((green << 8 | blue).bitcast(), red.bitcast()))
}
