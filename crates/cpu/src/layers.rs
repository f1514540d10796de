//! Masked runs and sprites, blended over the opaque surfaces one screen tile at a time.
//!
//! The reference loops over pixels. This loops over sprites in the same order, and visits only the
//! pixels of each, so pixels that nothing covers cost nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use twinray_fixed::{FULL, Rgb};
use twinray_reference::sprites::may_show;
use twinray_scene::SpriteQuad;
use twinray_scene::limits::SCREEN_TILE_SIDE;

use crate::band::{Band, overlap};
use crate::colours::{ColourLanes, WeightLanes, fade};
use crate::lanes::{LANES, Words};
use crate::occluders::Occluders;
use crate::sampler::{TexelRuns, TextureSampler};
use crate::shade::{Scratch, ShadeContext};
use crate::texels::{LightAndFog, TexelLanes};
use crate::uv_transform::UvTransform;
use crate::walls;

/// The memory that the sprites of a screen tile share.
#[derive(Default)]
struct SpriteScratch {
    occluders: [Occluders; SCREEN_TILE_SIDE / LANES],
    runs: TexelRuns,
}

#[inline(always)]
pub(crate) fn draw<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    scratch: &mut Scratch,
    band: &mut Band<'_>,
) {
    let mut sprite_scratch = SpriteScratch::default();
    for (tile, blocks) in band.tiles() {
        let has_masked =
            context.packets[blocks.clone()].iter().any(|packet| !packet.masked.is_empty());
        // Every masked run that is at least this deep has been drawn.
        let mut drawn_to = if has_masked { u32::MAX } else { 0 };
        let mut sprites = context.buffers.sprite_masks.items(tile);
        loop {
            let quad = sprites.next().map(|index| &context.buffers.quads[index]);
            let depth = quad.map_or(1, |quad| quad.depth as u32);
            if depth < drawn_to {
                draw_masked_runs(simd, context, depth..drawn_to, blocks.clone(), scratch, band);
                drawn_to = depth;
            }
            let Some(quad) = quad else { break };
            draw_sprite(simd, context, quad, &blocks, &mut sprite_scratch, band);
        }
    }
}

/// Draws the masked runs whose depths are in `depths`, deepest first.
#[inline(always)]
fn draw_masked_runs<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    depths: Range<u32>,
    blocks: Range<usize>,
    scratch: &mut Scratch,
    band: &mut Band<'_>,
) {
    for block in blocks {
        let packet = &context.packets[block];
        for group in &packet.masked {
            let (rows, upright) = (overlap(&band.rows, group.rows()), packet.upright(group));
            let depth = upright.depth.load(simd);
            let due = depth.simd_ge(depths.start) & depth.simd_lt(depths.end);
            if rows.is_empty() || !due.any_true() {
                continue;
            }
            walls::shade(simd, context, upright, group.surface, rows.clone(), scratch);
            let lanes = packet.row_lanes(simd, group);
            for (y, texels) in rows.zip(&scratch.texels.0) {
                let texels = TexelLanes(
                    (due & lanes.cover(y)).select(texels.load(simd), u32x16::splat(simd, 0)),
                );
                blend(band.block_mut(block, y), texels.colours(), texels.alpha(), false);
            }
        }
    }
}

#[inline(always)]
fn draw_sprite<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    quad: &SpriteQuad,
    blocks: &Range<usize>,
    scratch: &mut SpriteScratch,
    band: &mut Band<'_>,
) {
    let (transform, inputs) = (UvTransform::of_quad(quad), context.inputs);
    let (rows, additive) = (overlap(&band.rows, transform.rows()), quad.additive != 0);
    let (tint, nothing) = (ColourLanes::splat(simd, quad.tint), u32x16::splat(simd, 0));
    let fog_colour = if additive { Rgb::BLACK } else { inputs.frame.fog_colour };
    let lighting = LightAndFog::new(simd, quad.light, fog_colour, quad.fog);
    let sampler = TextureSampler::new(inputs.texels, quad.mip, &transform, rows, &mut scratch.runs);
    for block in overlap(blocks, transform.blocks()) {
        let (packet, occluders) =
            (&context.packets[block], &mut scratch.occluders[block - blocks.start]);
        occluders.fill(simd, inputs, packet, block, &band.rows);
        if !may_show(quad, occluders.deepest) {
            continue;
        }
        let (is_in_front, ends) = (quad.depth < occluders.nearest, packet.ends.signed(simd));
        sampler.for_each_run(
            simd,
            block,
            #[inline(always)]
            |rows, texels| {
                let (tinted, alpha) =
                    (texels.colours().modulate(tint), fade(texels.alpha(), quad.opacity));
                let colours = texels.glow(lighting.apply(tinted), tinted);
                if !is_in_front {
                    for y in rows {
                        let alpha = occluders.shows(quad, ends, y).select(alpha, nothing);
                        blend(band.block_mut(block, y), colours, alpha, additive);
                    }
                } else if !additive && alpha.simd_eq(FULL).all_true() {
                    for y in rows {
                        band.block_mut(block, y).store(colours.pack());
                    }
                } else {
                    for y in rows {
                        blend(band.block_mut(block, y), colours, alpha, additive);
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn blend<S: Simd>(target: &mut Words, colours: ColourLanes<S>, alpha: u32x16<S>, add: bool) {
    let (behind, alpha) = (ColourLanes::unpack(target.load(alpha.simd)), WeightLanes::new(alpha));
    let blended =
        if add { behind.saturating_add(colours.dim(alpha)) } else { behind.mix(colours, alpha) };
    target.store(blended.pack());
}
