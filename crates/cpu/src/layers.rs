//! Masked runs and sprites, blended over the opaque surfaces one screen tile at a time.
//!
//! The reference loops over pixels. This loops over sprites in the same order, and visits only the
//! pixels of each, so pixels that nothing covers cost nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use twinray_fixed::{FULL, Rgb};
use twinray_reference::sprites::may_show;
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{Pick, SpriteQuad, Surface};

use crate::band::{Band, overlap};
use crate::colours::{ColourLanes, WeightLanes, fade};
use crate::lanes::{LANES, Words, prefetch};
use crate::occluders::Occluders;
use crate::sampler::{SamplerScratch, TextureSampler};
use crate::shade::{Scratch, ShadeContext};
use crate::texels::{LightAndFog, TexelLanes};
use crate::uv_transform::UvTransform;
use crate::walls;

/// The memory that the sprites of a screen tile share.
#[derive(Default)]
struct SpriteScratch {
    occluders: [Occluders; SCREEN_TILE_SIDE / LANES],
    sampler: SamplerScratch,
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
        let mut sprites = context.buffers.sprite_masks.items(tile).peekable();
        loop {
            let index = sprites.next();
            let depth = index.map_or(1, |index| context.buffers.quads[index].depth as u32);
            if depth < drawn_to {
                draw_masked_runs(simd, context, depth..drawn_to, blocks.clone(), scratch, band);
                drawn_to = depth;
            }
            let Some(index) = index else { break };
            if let Some(&next) = sprites.peek() {
                let SpriteQuad { min, mip, light, .. } = &context.buffers.quads[next];
                prefetch(simd, min);
                prefetch(simd, mip);
                prefetch(simd, light);
            }
            draw_sprite(simd, context, index, &blocks, &mut sprite_scratch, band);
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
                band.pick(
                    block,
                    y,
                    texels.alpha().simd_ge(Pick::MIN_ALPHA),
                    depth.cast_signed(),
                    group.surface,
                );
            }
        }
    }
}

#[inline(always)]
fn draw_sprite<S: Simd>(
    simd: S,
    context: &ShadeContext<'_>,
    index: usize,
    blocks: &Range<usize>,
    scratch: &mut SpriteScratch,
    band: &mut Band<'_>,
) {
    let quad = &context.buffers.quads[index];
    let (transform, inputs) = (UvTransform::of_quad(quad), context.inputs);
    let (rows, additive) = (overlap(&band.rows, transform.rows()), quad.additive != 0);
    let (tint, nothing) = (ColourLanes::splat(simd, quad.tint), u32x16::splat(simd, 0));
    let fog_colour = if additive { Rgb::BLACK } else { inputs.frame.fog_colour };
    let lighting = LightAndFog::new(simd, quad.light, fog_colour, quad.fog);
    let mut sampler =
        TextureSampler::new(inputs.texels, quad.mip, &transform, rows, &mut scratch.sampler);
    for block in overlap(blocks, transform.blocks()) {
        let (packet, occluders) =
            (&context.packets[block], &mut scratch.occluders[block - blocks.start]);
        if !may_show(quad, packet.deepest) {
            continue;
        }
        let (is_in_front, horizon_depths) = (
            quad.depth < occluders.nearest(simd, inputs, packet, block, &band.rows),
            packet.horizon_depths.signed(simd),
        );
        if !is_in_front || band.has_picks() {
            occluders.fill(simd, inputs, packet, block, &band.rows);
        }
        sampler.for_each_run(
            simd,
            block,
            #[inline(always)]
            |rows, texels| {
                let (tinted, alpha) =
                    (texels.colours().modulate(tint), fade(texels.alpha(), quad.opacity));
                let colours = texels.glow(lighting.apply(tinted), tinted);
                if band.has_picks() && !additive {
                    for y in rows.clone() {
                        let lanes = occluders.shows(quad, horizon_depths, y)
                            & alpha.simd_ge(Pick::MIN_ALPHA);
                        band.pick(
                            block,
                            y,
                            lanes,
                            i32x16::splat(simd, quad.depth),
                            Surface::of_sprite(index),
                        );
                    }
                }
                if !is_in_front {
                    for y in rows {
                        let alpha = occluders.shows(quad, horizon_depths, y).select(alpha, nothing);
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
