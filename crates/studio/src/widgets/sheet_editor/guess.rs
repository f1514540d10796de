//! A guess at the grid of an image.

use glam::UVec2;
use twinray_level::DecodedImage;

/// The least side of a cell that is guessed, in pixels.
const MIN_SIDE: usize = 4;

/// The smallest cell whose grid cuts through nothing that is drawn, and has no empty row or column.
/// An image with no such gaps is taken for a strip of squares, if it can be one.
pub(super) fn guess_cell(image: &DecodedImage) -> Option<UVec2> {
    let (width, height) = (image.width as usize, image.height as usize);
    let (mut columns, mut rows) = (vec![false; width], vec![false; height]);
    for (row, is_drawn) in image.pixels.chunks(width).zip(&mut rows) {
        for (_, column) in row.iter().zip(&mut columns).filter(|(pixel, _)| pixel[3] > 0) {
            (*column, *is_drawn) = (true, true);
        }
    }
    let size = UVec2::new(image.width, image.height);
    let (by_gaps, square) = (UVec2::new(side(&columns), side(&rows)), size.min_element());
    let is_strip = size.max_element().is_multiple_of(square);
    [Some(by_gaps), is_strip.then_some(UVec2::splat(square))]
        .into_iter()
        .flatten()
        .find(|it| *it != size)
}

/// The side of a cell, given which lines of pixels have something drawn in them.
fn side(lines: &[bool]) -> u32 {
    let fits = |&side: &usize| {
        lines.len().is_multiple_of(side)
            && lines.chunks(side).all(|cell| cell.contains(&true))
            && (side..lines.len()).step_by(side).all(|edge| !(lines[edge - 1] && lines[edge]))
    };
    (MIN_SIDE..lines.len()).find(fits).unwrap_or(lines.len()) as u32
}
