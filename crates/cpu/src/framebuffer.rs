//! The framebuffer. Each row is padded to whole blocks, so that no loop has a remainder and no
//! store straddles two cache lines.

use bytemuck::cast_slice_mut;
use glam::IVec2;

use crate::lanes::{LANES, Words};

/// The pixels of a frame, as rows of whole blocks.
#[derive(Debug, Default)]
pub(crate) struct Framebuffer {
    blocks: Vec<Words>,
    width: usize,
    height: usize,
    /// The words from one row to the next.
    stride: usize,
}

impl Framebuffer {
    /// Resizes it for a frame of `size`, without clearing it, and returns its blocks.
    pub(crate) fn padded(&mut self, size: IVec2) -> &mut [Words] {
        (self.width, self.height) = (size.x as usize, size.y as usize);
        self.stride = self.width.next_multiple_of(LANES);
        self.blocks.resize(self.stride / LANES * self.height, Words::default());
        &mut self.blocks
    }

    /// The frame with its padding removed, in place. The usual widths have none.
    pub(crate) fn packed(&mut self) -> &[u32] {
        let (words, width) = (cast_slice_mut(&mut self.blocks), self.width);
        if self.stride != width {
            for y in 1..self.height {
                words.copy_within(y * self.stride..y * self.stride + width, y * width);
            }
            self.stride = width;
        }
        &words[..width * self.height]
    }
}
