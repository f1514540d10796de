//! Turning a shape into pixels at any scale, with integers only.

use glam::IVec2;

use crate::{Bitmap, Shape};

/// How many times each row of an outline's pixels is sampled. Across, coverage is exact to a 256th.
const SAMPLES: i64 = 16;

/// A scale, as a fraction of two positive numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ratio(pub(crate) i32, pub(crate) i32);

impl Ratio {
    pub(crate) const ONE: Self = Self(1, 1);

    pub(crate) fn times(self, factor: i32) -> Self {
        Self(self.0 * factor, self.1)
    }

    pub(crate) fn is_whole(self) -> bool {
        self.0 % self.1 == 0
    }

    pub(crate) fn floor(self, length: i32) -> i32 {
        self.scaled(length, 0)
    }

    pub(crate) fn round(self, length: i32) -> i32 {
        self.scaled(length, self.1 / 2)
    }

    pub(crate) fn ceil(self, length: i32) -> i32 {
        self.scaled(length, self.1 - 1)
    }

    fn scaled(self, length: i32, bias: i32) -> i32 {
        let exact = i64::from(length) * i64::from(self.0) + i64::from(bias);
        exact.div_euclid(self.1.into()).clamp(-(1 << 30), 1 << 30) as i32
    }
}

/// The pixels of `shape` at `scale`. An outline that is not `smooth` has those whose centres it
/// covers.
pub(crate) fn rasterise(shape: &Shape, scale: Ratio, smooth: bool) -> Bitmap {
    let Some([min, max]) = shape.extent() else { return Bitmap::default() };
    let corner = min.map(|part| scale.floor(part));
    let size = max.map(|part| scale.ceil(part)) - corner;
    match shape {
        Shape::Bitmap(bitmap) => {
            Bitmap::from_fn(corner, size, |at| box_filter(bitmap, scale, corner + at))
        }
        Shape::Outline(polygons) => fill(polygons, scale, [corner, size], smooth),
    }
}

/// The mean of what lies under `pixel` when `source` is scaled.
fn box_filter(source: &Bitmap, Ratio(to, from): Ratio, pixel: IVec2) -> [u8; 4] {
    // On a grid where a source pixel is `to` long, and a scaled one `from`.
    let overlaps = |axis: usize| {
        let start = pixel[axis] * from - source.corner[axis] * to;
        let indices =
            (start.max(0) / to..source.size[axis]).take_while(move |at| at * to < start + from);
        indices
            .map(move |at| (at, (((at + 1) * to).min(start + from) - (at * to).max(start)) as u64))
    };
    let (mut colour, mut alpha) = ([0; 3], 0);
    for (y, height) in overlaps(1) {
        for (x, width) in overlaps(0) {
            let texel = source.pixel(IVec2::new(x, y));
            let weight = width * height * u64::from(texel[3]);
            alpha += weight;
            colour.iter_mut().zip(texel).for_each(|(sum, part)| *sum += weight * u64::from(part));
        }
    }
    let [red, green, blue] = colour.map(|sum| (sum / alpha.max(1)) as u8);
    // A stroke that has become thinner than a pixel is strengthened, by up to a third.
    let area = from as u64 * to.clamp((3 * from + 3) / 4, from) as u64;
    [red, green, blue, (alpha / area).min(255) as u8]
}

/// Fills `polygons` with scan lines.
fn fill(polygons: &[Vec<IVec2>], scale: Ratio, [corner, size]: [IVec2; 2], smooth: bool) -> Bitmap {
    // In 256ths of a pixel, from the corner.
    let place = |at: &IVec2| (at.map(|it| scale.times(256).round(it)) - corner * 256).as_i64vec2();
    let edges = Vec::from_iter(polygons.iter().flat_map(|points| {
        points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [place(a), place(b)])
    }));
    let samples = if smooth { SAMPLES } else { 1 };
    let (mut coverage, mut crossings) = (vec![0; size.element_product() as usize], Vec::new());
    for line in 0..i64::from(size.y) * samples {
        let y = (2 * line + 1) * 128 / samples;
        crossings.clear();
        crossings.extend(
            edges
                .iter()
                .filter(|[a, b]| (a.y <= y) != (b.y <= y))
                .map(|[a, b]| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), (b.y - a.y).signum())),
        );
        crossings.sort_unstable();
        let row = &mut coverage[(line / samples) as usize * size.x as usize..][..size.x as usize];
        let mut winding = 0;
        for pair in crossings.windows(2) {
            winding += pair[0].1;
            if winding != 0 {
                add_span(row, [pair[0].0, pair[1].0], smooth);
            }
        }
    }
    let pixel = |covered: &i64| [255, 255, 255, (covered * 255 / (256 * samples)) as u8];
    Bitmap { corner, size, pixels: coverage.iter().map(pixel).collect() }
}

/// Adds how much of each pixel of `row` lies between two crossings, in 256ths.
fn add_span(row: &mut [i64], [left, right]: [i64; 2], smooth: bool) {
    let pixels = (0..).zip(row).take((right as usize).div_ceil(256)).skip(left as usize / 256);
    for (x, covered) in pixels {
        *covered += match smooth {
            true => right.min(256 * x + 256) - left.max(256 * x),
            false => 256 * i64::from((left..right).contains(&(256 * x + 128))),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alphas(shape: &Shape, scale: Ratio, smooth: bool) -> Vec<u8> {
        rasterise(shape, scale, smooth).pixels.iter().map(|pixel| pixel[3]).collect()
    }

    fn square(from: i32, to: i32) -> Vec<IVec2> {
        [[from, from], [to, from], [to, to], [from, to]].map(IVec2::from).into()
    }

    #[test]
    fn an_outline_covers_a_pixel_by_its_area_or_by_its_centre() {
        let shape = Shape::Outline(vec![square(-3, 1)]);
        assert_eq!(
            alphas(&shape, Ratio(1, 4), true),
            [9 * 255 / 16, 47, 47, 15].map(|it| it as u8)
        );
        assert_eq!(alphas(&shape, Ratio(1, 4), false), [255, 0, 0, 0]);
    }

    #[test]
    fn a_reversed_polygon_is_a_hole_and_an_overlapping_one_is_not() {
        let hole = square(1, 2).into_iter().rev().collect();
        assert_eq!(alphas(&Shape::Outline(vec![square(0, 3), hole]), Ratio::ONE, true)[4], 0);
        let twice = Shape::Outline(vec![square(0, 3), square(1, 2)]);
        assert_eq!(alphas(&twice, Ratio::ONE, true), [255; 9]);
    }

    #[test]
    fn a_bitmap_is_exact_at_a_whole_scale_and_filtered_at_another() {
        let shape =
            Shape::Bitmap(Bitmap::from_bits(IVec2::NEG_Y, IVec2::new(3, 1), |at| at.x != 1));
        assert_eq!(alphas(&shape, Ratio(2, 1), true), [[255, 255, 0, 0, 255, 255]; 2].concat());
        assert_eq!(alphas(&shape, Ratio(3, 2), true)[5..], [255, 127, 0, 255, 127]);
    }
}
