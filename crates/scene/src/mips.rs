//! A picture at every size, each half of the last, as the texels that an atlas stores.

use crate::limits::DETAILS;
use crate::{Mip, Pigment, Texel};

/// The mips of a picture whose texels begin at `start`, from its own size down to 1×1.
fn chain(start: u32, [width, height]: [u32; 2]) -> impl Iterator<Item = Mip> {
    std::iter::successors(Some(Mip { start, width, height }), |&Mip { start, width, height }| {
        let (start, area) = (start + width * height, width * height);
        (area > 1).then_some(Mip { start, width: (width / 2).max(1), height: (height / 2).max(1) })
    })
}

/// How many texels a picture of `size` takes.
pub(crate) fn length(size: [u32; 2]) -> usize {
    chain(0, size).map(|mip| (mip.width * mip.height) as usize).sum()
}

/// The mip for each detail. The first is always the picture at its own size.
pub(crate) fn by_detail(start: usize, size: [u32; 2]) -> [Mip; DETAILS] {
    let chain = Vec::from_iter(chain(start as u32, size));
    let side_bits = (size[0].max(size[1]) * 3 / 2).ilog2() as usize;
    std::array::from_fn(|detail| {
        chain[(side_bits + detail + 1).saturating_sub(16).min(chain.len() - 1)]
    })
}

/// Fills all [`length`] `texels` of a picture, asking `pigment` for each x and y.
pub(crate) fn paint(texels: &mut [Texel], size: [u32; 2], pigment: impl Fn(u32, u32) -> Pigment) {
    let mut pigments = Vec::with_capacity((size[0] * size[1]) as usize);
    (0..size[0]).for_each(|x| pigments.extend((0..size[1]).map(|y| pigment(x, y))));
    pack(texels, size, pigments);
}

/// `pigments` go column by column. Each mip is made from those of the last, at full precision.
fn pack(texels: &mut [Texel], size: [u32; 2], mut pigments: Vec<Pigment>) {
    let mut larger = None;
    for mip in chain(0, size) {
        if let Some(larger) = larger.replace(mip) {
            pigments = shrink(&pigments, larger, mip);
        }
        for (texel, &pigment) in texels[mip.start as usize..].iter_mut().zip(&pigments) {
            *texel = pigment.into();
        }
    }
}

fn shrink(pigments: &[Pigment], from: Mip, to: Mip) -> Vec<Pigment> {
    let mut shrunk = Vec::with_capacity((to.width * to.height) as usize);
    if [from.width, from.height] == [2 * to.width, 2 * to.height] {
        for columns in pigments.chunks_exact(2 * from.height as usize) {
            let (left, right) = columns.split_at(from.height as usize);
            let squares = left.as_chunks().0.iter().zip(right.as_chunks().0);
            shrunk.extend(squares.map(|(&[a, b], &[c, d])| Pigment::mean_of_four([a, b, c, d])));
        }
        return shrunk;
    }
    for x in 0..to.width {
        shrunk.extend((0..to.height).map(|y| {
            let columns = x * from.width / to.width..(x + 1) * from.width / to.width;
            let rows = y * from.height / to.height..(y + 1) * from.height / to.height;
            let indices = columns.flat_map(|x| rows.clone().map(move |y| x * from.height + y));
            Pigment::mean(indices.map(|index| pigments[index as usize]))
        }));
    }
    shrunk
}
