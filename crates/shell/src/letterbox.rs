//! Letterboxing: scaling a frame to fit a window. `shaders/blit.wgsl` is its twin.

use glam::IVec2;
use twinray_scene::fit;

/// Scales `source` to fit `target` without stretching it, taking the nearest pixel, and makes the
/// rest black. Both hold pixels row by row, and are at least 1×1.
pub fn letterbox(source: &[u32], source_size: IVec2, target: &mut [u32], target_size: IVec2) {
    if source_size == target_size {
        return target.copy_from_slice(source);
    }
    let shown = fit(source_size, target_size);
    let (corner, extent) = (shown.min, shown.size());
    let nearest = |axis: usize, place: i32| {
        ((2 * place + 1) * source_size[axis] / (2 * extent[axis])) as usize
    };
    // The first target column past source column `pixel`. It is the inverse of `nearest`.
    let end_of = |pixel: i32| {
        ((2 * (pixel + 1) * extent.x + source_size.x - 1) / (2 * source_size.x)) as usize
    };
    let (source_width, width) = (source_size.x as usize, target_size.x as usize);
    let (above, rest) = target.split_at_mut(corner.y as usize * width);
    let (band, below) = rest.split_at_mut(extent.y as usize * width);
    above.fill(0);
    below.fill(0);
    for y in 0..extent.y {
        let start = y as usize * width;
        if y > 0 && nearest(1, y) == nearest(1, y - 1) {
            band.copy_within(start - width..start, start);
            continue;
        }
        let row = &mut band[start..][..width];
        row.fill(0);
        let mut x = 0;
        for (index, &pixel) in (0..).zip(&source[nearest(1, y) * source_width..][..source_width]) {
            let end = end_of(index);
            row[corner.x as usize..][x..end].fill(pixel);
            x = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use twinray_grid::Rect;
    use twinray_scene::pixel_under;

    use super::*;

    fn scaled(source: &[u32], from: (i32, i32), to: (i32, i32)) -> Vec<u32> {
        let mut target = vec![u32::MAX; (to.0 * to.1) as usize];
        letterbox(source, from.into(), &mut target, to.into());
        target
    }

    #[test]
    fn bars_are_black_and_pixels_stay_square() {
        assert_eq!(scaled(&[1, 2], (2, 1), (6, 2)), [0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0]);
        assert_eq!(scaled(&[1, 2], (2, 1), (2, 3)), [0, 0, 1, 2, 0, 0]);
    }

    #[test]
    fn classic_fills_the_height_of_a_wide_window() {
        let shown = fit(IVec2::new(320, 240), IVec2::new(1920, 1080));
        assert_eq!(shown, Rect::from_size(IVec2::new(240, 0), IVec2::new(1440, 1080)));
    }

    #[test]
    fn a_frame_that_nearly_fits_at_a_whole_scale_is_not_stretched() {
        let (source, target) = (IVec2::new(500, 281), IVec2::new(1502, 845));
        assert_eq!(fit(source, target), Rect::from_size(IVec2::ONE, 3 * source));
        let under = |x| pixel_under(IVec2::new(x, 7), source, target);
        assert_eq!([0, 1, 3, 4].map(under), [-1, 0, 0, 1].map(|x| IVec2::new(x, 2)));
    }

    #[test]
    fn each_pixel_shows_what_is_under_its_middle_at_any_scale() {
        let source: Vec<u32> = (1..=35).collect();
        for to in (1..30).flat_map(|width| (1..30).map(move |height| (width, height))) {
            let shown = fit(IVec2::new(7, 5), to.into());
            let (corner, extent) = (shown.min, shown.size());
            for (index, pixel) in (0..).zip(scaled(&source, (7, 5), to)) {
                let place = IVec2::new(index % to.0, index / to.0) - corner;
                let inside = place.min_element() >= 0 && place.cmplt(extent).all();
                let under = (2 * place + 1) * IVec2::new(7, 5) / (2 * extent);
                let expected = if inside { 1 + under.y * 7 + under.x } else { 0 };
                assert_eq!(pixel as i32, expected, "{place} of {to:?}");
            }
        }
    }
}
