//! The `shade` stage: sharing the rows out, and drawing each pair.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask32x8, u32x8};
use twinray_scene::{Inputs, Work};

use crate::InstructionSet;
use crate::blocks::Block;
use crate::lanes::store;
use crate::layers::{Band, lay_over};
use crate::planes::Planes;
use crate::walls::shade_spans;

/// The most rows on either side of the horizon that one task draws. They are still in the cache
/// when the sprites are laid over them.
const BAND_ROWS: usize = 8;

/// Everything that `shade` reads.
pub(crate) struct Shader<'a> {
    pub(crate) inputs: &'a Inputs<'a>,
    pub(crate) work: &'a Work,
    pub(crate) blocks: &'a [Block],
}

/// The rows from `distance` on, on both sides of the horizon. Either side may run out first.
struct Mirror<'a> {
    distance: usize,
    above: &'a mut [u32],
    below: &'a mut [u32],
}

impl Shader<'_> {
    pub(crate) fn run(&self, instruction_set: InstructionSet, pixels: &mut [u32]) {
        let frame = &self.inputs.frame;
        let (above, below) = pixels.split_at_mut((frame.horizon * frame.size.x) as usize);
        self.share_out(instruction_set, Mirror { distance: 0, above, below });
    }

    fn share_out(
        &self,
        instruction_set: InstructionSet,
        Mirror { distance, above, below }: Mirror<'_>,
    ) {
        let width = self.inputs.frame.size.x as usize;
        let rows = above.len().max(below.len()) / width;
        if rows <= BAND_ROWS {
            let mirror = Mirror { distance, above, below };
            return dispatch!(instruction_set.level, simd => self.draw(simd, mirror));
        }
        let inner_rows = (rows / 2).next_multiple_of(BAND_ROWS);
        let (outer_above, above) =
            above.split_at_mut(above.len().saturating_sub(inner_rows * width));
        let (below, outer_below) = below.split_at_mut(below.len().min(inner_rows * width));
        let outer =
            Mirror { distance: distance + inner_rows, above: outer_above, below: outer_below };
        rayon::join(
            || self.share_out(instruction_set, Mirror { distance, above, below }),
            || self.share_out(instruction_set, outer),
        );
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, Mirror { distance, above, below }: Mirror<'_>) {
        let (width, horizon) =
            (self.inputs.frame.size.x as usize, self.inputs.frame.horizon as usize);
        let (mut upward, mut downward) = (above.rchunks_mut(width), below.chunks_mut(width));
        for distance in distance.. {
            match (upward.next(), downward.next()) {
                (None, None) => break,
                (upper, lower) => {
                    self.draw_pair(
                        simd,
                        distance,
                        [upper.unwrap_or_default(), lower.unwrap_or_default()],
                    );
                }
            }
        }
        let above_top = horizon.saturating_sub(distance + above.len() / width);
        for (top, pixels) in [(above_top, above), (horizon + distance, below)] {
            if !pixels.is_empty() {
                lay_over(simd, self, Band { top, width, pixels });
            }
        }
    }

    /// Draws the opaque part of the two rows that are `distance` from the horizon. One of them is
    /// empty if it is outside the picture.
    #[inline(always)]
    fn draw_pair<S: Simd>(&self, simd: S, distance: usize, [upper, lower]: [&mut [u32]; 2]) {
        let mut planes = Planes::new(simd, self.inputs, self.work, distance);
        let (distance, horizon) = (distance as u32, self.inputs.frame.horizon as u32);
        for (index, block) in self.blocks.iter().enumerate() {
            let wall = &block.wall;
            let mut pixels = [u32x8::splat(simd, 0); 2];
            if distance < wall.greatest_half {
                pixels = [
                    shade_spans(simd, self.inputs, wall, horizon.wrapping_sub(distance + 1))
                        .0
                        .pack(),
                    shade_spans(simd, self.inputs, wall, horizon + distance).0.pack(),
                ];
            }
            if distance >= wall.least_half {
                let open: mask32x8<S> = u32x8::load_array(simd, wall.half).simd_le(distance);
                planes.draw(block, open, &mut pixels);
            }
            store(upper, index, pixels[0]);
            store(lower, index, pixels[1]);
        }
    }
}
