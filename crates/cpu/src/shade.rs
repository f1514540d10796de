//! The stages that write pixels, a [`Mirror`] to a task: it stays in the cache from its floor to
//! its post pass.

use fearless_simd::{Level, dispatch};
use twinray_scene::{Inputs, Work};

use crate::band::{Mirror, mirrors};
use crate::blocks::{Block, Fan};
use crate::crew::Crew;
use crate::{canvas, layers, planes, post, walls};

/// The fewest and most rows on either side of a mirror. Taller ones make more of a wall's windows.
const HEIGHTS: (usize, usize) = (8, 32);
/// How many mirrors each thread should get, so that all finish together.
const MIRRORS_EACH: usize = 4;

/// Everything that pixels are made from.
pub(crate) struct Shader<'a> {
    pub(crate) inputs: &'a Inputs<'a>,
    pub(crate) work: &'a Work,
    pub(crate) blocks: &'a [Block],
    pub(crate) fans: &'a [Fan],
}

impl Shader<'_> {
    pub(crate) fn run(&self, crew: &Crew, level: Level, pixels: &mut [u32]) {
        let frame = &self.inputs.frame;
        let share = frame.size.y as usize / (2 * MIRRORS_EACH * crew.size());
        let height = share.clamp(HEIGHTS.0, HEIGHTS.1);
        crew.share(mirrors(frame, height, pixels), |mirror| self.draw(level, mirror));
    }

    /// Each part is dispatched by itself, so that its loops have the registers to themselves.
    fn draw(&self, level: Level, mut mirror: Mirror<'_>) {
        let frame = &self.inputs.frame;
        if frame.has_world != 0 {
            dispatch!(level, simd => planes::draw(simd, self, &mut mirror));
        }
        for band in &mut [mirror.above, mirror.below] {
            if band.rows.is_empty() {
                continue;
            }
            if frame.has_world != 0 {
                dispatch!(level, simd => walls::draw(simd, self.inputs, self.blocks, band));
                dispatch!(level, simd => layers::draw(simd, self, band));
            } else {
                band.all_lines().for_each(|line| line.fill(0));
            }
            if frame.command_count != 0 {
                dispatch!(level, simd => canvas::draw(simd, self.inputs, self.work, band));
            }
            if frame.has_post() {
                dispatch!(level, simd => post::draw(simd, frame, band));
            }
        }
    }
}
