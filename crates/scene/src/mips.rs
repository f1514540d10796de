//! Mipmaps: a texture at every size, each half of the last.

use bytemuck::{Pod, Zeroable};

use crate::limits::MIP_LEVELS;
use crate::{Texel, UnpackedTexel};

/// The place and size in the atlas of one mip of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Mip {
    /// The index of its first texel.
    pub start: u32,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
}

/// The mips of a texture whose texels begin at `start`, from its own size down to 1×1.
fn chain(start: u32, [width, height]: [u32; 2]) -> impl Iterator<Item = Mip> {
    std::iter::successors(Some(Mip { start, width, height }), |&Mip { start, width, height }| {
        let (start, area) = (start + width * height, width * height);
        (area > 1).then_some(Mip { start, width: (width / 2).max(1), height: (height / 2).max(1) })
    })
}

/// How many texels a texture of `size` takes.
pub(crate) fn length(size: [u32; 2]) -> usize {
    chain(0, size).map(|mip| (mip.width * mip.height) as usize).sum()
}

/// The mip for each mip level. The first is always the texture at its own size.
pub(crate) fn by_mip_level(start: usize, size: [u32; 2]) -> [Mip; MIP_LEVELS] {
    let chain = Vec::from_iter(chain(start as u32, size));
    let side_bits = (size[0].max(size[1]) * 3 / 2).ilog2() as usize;
    std::array::from_fn(|mip_level| {
        chain[(side_bits + mip_level + 1).saturating_sub(16).min(chain.len() - 1)]
    })
}

/// Fills all [`length`] `texels` of a texture, calling `texel` for each x and y.
pub(crate) fn paint(
    texels: &mut [Texel],
    size: [u32; 2],
    texel: impl Fn(u32, u32) -> UnpackedTexel,
) {
    let mut unpacked = Vec::with_capacity((size[0] * size[1]) as usize);
    (0..size[0]).for_each(|x| unpacked.extend((0..size[1]).map(|y| texel(x, y))));
    pack(texels, size, unpacked);
}

/// Writes every mip of `unpacked`, which is stored column by column. Each mip is made from the
/// previous one before that is packed, so no precision is lost.
fn pack(texels: &mut [Texel], size: [u32; 2], mut unpacked: Vec<UnpackedTexel>) {
    let mut larger = None;
    for mip in chain(0, size) {
        if let Some(larger) = larger.replace(mip) {
            unpacked = shrink(&unpacked, larger, mip);
        }
        for (packed, &texel) in texels[mip.start as usize..].iter_mut().zip(&unpacked) {
            *packed = texel.into();
        }
    }
}

fn shrink(unpacked: &[UnpackedTexel], from: Mip, to: Mip) -> Vec<UnpackedTexel> {
    let mut shrunk = Vec::with_capacity((to.width * to.height) as usize);
    if [from.width, from.height] == [2 * to.width, 2 * to.height] {
        for columns in unpacked.chunks_exact(2 * from.height as usize) {
            let (left, right) = columns.split_at(from.height as usize);
            let squares = left.as_chunks().0.iter().zip(right.as_chunks().0);
            shrunk.extend(
                squares.map(|(&[a, b], &[c, d])| UnpackedTexel::mean_of_four([a, b, c, d])),
            );
        }
        return shrunk;
    }
    for x in 0..to.width {
        shrunk.extend((0..to.height).map(|y| {
            let columns = x * from.width / to.width..(x + 1) * from.width / to.width;
            let rows = y * from.height / to.height..(y + 1) * from.height / to.height;
            let indices = columns.flat_map(|x| rows.clone().map(move |y| x * from.height + y));
            UnpackedTexel::mean(indices.map(|index| unpacked[index as usize]))
        }));
    }
    shrunk
}
