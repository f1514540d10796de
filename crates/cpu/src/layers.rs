//! See-through walls and sprites, laid over finished rows one bin at a time.
//!
//! The reference asks of each pixel what covers it. This asks of each sprite which pixels it
//! covers, in the same order, so pixels that nothing covers cost nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};
use twinray_fixed::Rgb;
use twinray_reference::shade::is_in_front;
use twinray_reference::sprites::UV_BITS;
use twinray_scene::Quad;
use twinray_scene::limits::BIN_SIDE;

use crate::lanes::{Air, Colours, LANES, Texels, Weights, Words, columns_of, fade, load, store};
use crate::shade::Shader;
use crate::walls::shade_spans;

/// Whole rows of the picture.
pub(crate) struct Band<'a> {
    pub(crate) top: usize,
    pub(crate) width: usize,
    pub(crate) pixels: &'a mut [u32],
}

impl Band<'_> {
    #[inline(always)]
    pub(crate) fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[(y - self.top) * self.width..][..self.width]
    }
}

/// The part of a band that is in one bin.
struct Window {
    blocks: Range<usize>,
    rows: Range<usize>,
}

#[inline(always)]
pub(crate) fn lay_over<S: Simd>(simd: S, shader: &Shader<'_>, mut band: Band<'_>) {
    const BLOCKS: usize = BIN_SIDE / LANES;
    let Shader { inputs, work, blocks } = shader;
    let bottom = band.top + band.pixels.len() / band.width;
    let across = inputs.frame.bins.x as usize;
    for bin_y in band.top / BIN_SIDE..bottom.div_ceil(BIN_SIDE) {
        for (bin_x, bin) in work.bins[bin_y * across..][..across].iter().enumerate() {
            let window = Window {
                blocks: bin_x * BLOCKS..((bin_x + 1) * BLOCKS).min(blocks.len()),
                rows: (bin_y * BIN_SIDE).max(band.top)..((bin_y + 1) * BIN_SIDE).min(bottom),
            };
            let veiled = blocks[window.blocks.clone()].iter().any(|block| !block.veils.is_empty());
            // Every veil that is at least this deep has been laid.
            let mut laid_to = if veiled { u32::MAX } else { 0 };
            for &index in bin.sprites().iter().rev() {
                let quad = &work.quads[index as usize];
                if (quad.depth as u32) < laid_to {
                    lay_veils(simd, shader, quad.depth as u32..laid_to, &window, &mut band);
                    laid_to = quad.depth as u32;
                }
                lay_sprite(simd, shader, quad, &window, &mut band);
            }
            if veiled {
                lay_veils(simd, shader, 1..laid_to, &window, &mut band);
            }
        }
    }
}

/// Lays the veils whose depths are in `depths`, deepest first.
#[inline(always)]
fn lay_veils<S: Simd>(
    simd: S,
    shader: &Shader<'_>,
    depths: Range<u32>,
    window: &Window,
    band: &mut Band<'_>,
) {
    let horizon = shader.inputs.frame.horizon as usize;
    for block in window.blocks.clone() {
        for veil in shader.blocks[block].veils.iter().rev() {
            let depth = u32x8::load_array(simd, veil.depth);
            let due = depth.simd_ge(depths.start) & depth.simd_lt(depths.end);
            if !due.any_true() {
                continue;
            }
            let half = veil.greatest_half as usize;
            for y in window.rows.start.max(horizon.saturating_sub(half))
                ..window.rows.end.min(horizon + half)
            {
                let distance = if y < horizon { horizon - 1 - y } else { y - horizon };
                let covered = due & u32x8::load_array(simd, veil.half).simd_gt(distance as u32);
                let (colours, alpha) = shade_spans(simd, shader.inputs, veil, y as u32);
                let alpha = Weights::new(covered.select(alpha, u32x8::splat(simd, 0)));
                let behind = Colours::unpack(load(simd, band.row(y), block));
                store(band.row(y), block, behind.mix(colours, alpha).pack());
            }
        }
    }
}

#[inline(always)]
fn lay_sprite<S: Simd>(
    simd: S,
    shader: &Shader<'_>,
    quad: &Quad,
    window: &Window,
    band: &mut Band<'_>,
) {
    let rows = window.rows.start.max(quad.min.y as usize)..window.rows.end.min(quad.max.y as usize);
    if rows.is_empty() {
        return;
    }
    let additive = quad.additive != 0;
    let tint = Colours::splat(simd, quad.tint);
    let air = Air {
        light: Colours::splat(simd, quad.light),
        fog_colour: Colours::splat(
            simd,
            if additive { Rgb::BLACK } else { shader.inputs.frame.fog_colour },
        ),
        fog: Weights::splat(simd, quad.fog),
    };
    let first = window.blocks.start.max(quad.min.x as usize / LANES);
    for block in first..window.blocks.end.min((quad.max.x as usize).div_ceil(LANES)) {
        let steps = columns_of(simd, block) - quad.min.x as u32;
        let wall_depth = u32x8::load_array(simd, shader.blocks[block].wall.depth);
        let within = steps.simd_lt((quad.max.x - quad.min.x) as u32);
        let before_wall = within & wall_depth.simd_gt(quad.depth as u32);
        if !before_wall.any_true() && quad.towering == 0 {
            continue;
        }
        let top_u = steps * quad.uv_across.x as u32 + quad.uv.x as u32;
        let top_v = steps * quad.uv_across.y as u32 + quad.uv.y as u32;
        for y in rows.clone() {
            let down = y as i32 - quad.min.y;
            let u = top_u + quad.uv_down.x.wrapping_mul(down) as u32;
            let v = top_v + quad.uv_down.y.wrapping_mul(down) as u32;
            let shown = if quad.towering != 0 && y < shader.inputs.frame.horizon as usize {
                within & clear_of_roofs(simd, shader, quad, block, y)
            } else {
                before_wall
            };
            let covered = shown & ((u | v) >> UV_BITS).simd_eq(0);
            let (u, v) = (u >> (UV_BITS - 16) & 0xffff, v >> (UV_BITS - 16) & 0xffff);
            let texels = Texels::at(shader.inputs.texels, quad.mip, u, v);
            let alpha = covered.select(fade(texels.alpha(), quad.opacity), u32x8::splat(simd, 0));
            if alpha.simd_eq(0).all_true() {
                continue;
            }
            let colours = texels.illuminate(texels.colours().lit_by(tint), air);
            let behind = Colours::unpack(load(simd, band.row(y), block));
            let laid = if additive {
                behind.saturating_add(colours.dim(Weights::new(alpha)))
            } else {
                behind.mix(colours, Weights::new(alpha))
            };
            store(band.row(y), block, laid.pack());
        }
    }
}

/// The depth test of a towering sprite, which is rare enough to be left to the reference.
#[inline(always)]
fn clear_of_roofs<S: Simd>(
    simd: S,
    shader: &Shader<'_>,
    quad: &Quad,
    block: usize,
    y: usize,
) -> mask32x8<S> {
    let mut clear: Words = [0; LANES];
    for (clear, column) in clear.iter_mut().zip(&shader.work.columns[block * LANES..]) {
        *clear = is_in_front(shader.inputs, shader.work, column, quad, y as i32).into();
    }
    u32x8::load_array(simd, clear).simd_ne(0)
}
