//! Texture sampling for a sprite or a draw command, down one block at a time.
//!
//! In an upright texture, each lane keeps to one strip and all lanes are at the same height in it.
//! So its texels are read a few at a time from each strip, and rows that show the same ones are
//! passed on together, to be lit once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use twinray_scene::limits::SCREEN_TILE_SIDE;
use twinray_scene::{Mip, Texel};

use crate::texel_rows::TexelRows;
use crate::texels::{TexelLanes, UvLanes, WINDOW, read_window};
use crate::uv_transform::UvTransform;

/// A run of pixel rows that show the same texel row of an upright texture.
#[derive(Clone, Copy, Default)]
pub(crate) struct TexelRun {
    first: u16,
    end: u16,
    texel_row: u32,
}

/// The memory that a sampler needs, for one screen tile.
#[derive(Default)]
pub(crate) struct SamplerScratch {
    runs: [TexelRun; SCREEN_TILE_SIDE],
    texels: TexelRows,
}

/// A sampler of one mip, for a range of pixel rows.
pub(crate) struct TextureSampler<'a> {
    atlas: &'a [Texel],
    mip: Mip,
    transform: &'a UvTransform,
    rows: Range<usize>,
    /// `None` if it must be read row by row.
    runs: Option<&'a [TexelRun]>,
    texels: &'a mut TexelRows,
}

impl<'a> TextureSampler<'a> {
    /// Prepares to sample `mip` in `rows`, through `transform`.
    #[inline(always)]
    pub(crate) fn new(
        atlas: &'a [Texel],
        mip: Mip,
        transform: &'a UvTransform,
        rows: Range<usize>,
        SamplerScratch { runs, texels }: &'a mut SamplerScratch,
    ) -> Self {
        let has_room = (mip.start + mip.width * mip.height) as usize + WINDOW <= atlas.len();
        if !(transform.is_upright() && has_room) {
            return Self { atlas, mip, transform, rows, runs: None, texels };
        }
        let mut count: usize = 0;
        for y in rows.clone() {
            let Some(texel_row) = transform.texel_row(mip, y) else { continue };
            match runs[..count].last_mut() {
                Some(run) if run.texel_row == texel_row && run.end == y as u16 => run.end += 1,
                _ => {
                    runs[count] = TexelRun { first: y as u16, end: y as u16 + 1, texel_row };
                    count += 1;
                }
            }
        }
        Self { atlas, mip, transform, rows, runs: Some(&runs[..count]), texels }
    }

    /// Calls `visit` with rows of `block` and the texels that they all show, leaving out only rows
    /// that show nothing. The lanes that are outside the texture are transparent.
    #[inline(always)]
    pub(crate) fn for_each_run<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        mut visit: impl FnMut(Range<usize>, TexelLanes<S>),
    ) {
        let Self { atlas, mip, transform, .. } = *self;
        let (nothing, wanted) = (u32x16::splat(simd, 0), transform.lanes_inside(simd, block));
        match self.runs {
            None => {
                // The lanes that are outside read the atlas's first texel, which is transparent.
                let (mut at, mut shown) = (transform.at(simd, block, self.rows.start), 0_u32);
                for (nth, indices) in self.texels.0[..self.rows.len()].iter_mut().enumerate() {
                    let (inside, uvs) = transform.uvs(at);
                    at = transform.below(at);
                    indices.store((wanted & inside).select(uvs.offsets(mip) + mip.start, nothing));
                    shown |= u32::from((wanted & inside).any_true()) << nth;
                }
                let shown =
                    shown.trailing_zeros() as usize..(u32::BITS - shown.leading_zeros()) as usize;
                self.texels.fetch(atlas, shown.clone());
                for nth in shown {
                    let y = self.rows.start + nth;
                    visit(y..y + 1, TexelLanes(self.texels.0[nth].load(simd)));
                }
            }
            Some([]) => {}
            Some(runs @ [top, ..]) => {
                let (inside, uvs) = transform.uvs(transform.at(simd, block, top.first.into()));
                let strips = UvLanes::new(uvs.0, nothing).offsets(mip) + mip.start;
                let (mut window, mut window_row) = ([TexelLanes(nothing); WINDOW], u32::MAX / 2);
                for &TexelRun { first, end, texel_row } in runs {
                    if texel_row.wrapping_sub(window_row) >= WINDOW as u32 {
                        (window, window_row) = (read_window(atlas, strips + texel_row), texel_row);
                    }
                    let TexelLanes(texels) = window[(texel_row - window_row) as usize];
                    let texels = TexelLanes((wanted & inside).select(texels, nothing));
                    if !texels.are_clear() {
                        visit(first.into()..end.into(), texels);
                    }
                }
            }
        }
    }
}
