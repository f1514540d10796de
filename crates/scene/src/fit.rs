//! Where a picture goes in a window of another size. `shaders/blit.wgsl` twins this.

use glam::IVec2;

/// The largest rectangle of a picture's proportions in the middle of a window. Where a whole
/// multiple of the picture falls short of that by less than one of its pixels, it is that multiple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// Its top left pixel in the window.
    pub corner: IVec2,
    /// At least 1×1.
    pub extent: IVec2,
}

impl Fit {
    /// For a picture of size `source` in a window of size `target`.
    pub fn new(source: IVec2, target: IVec2) -> Self {
        // A picture's side is below 2^13 and a window's below 2^16, so no product here or in
        // scaling the picture passes 2^30.
        let at_full_size =
            IVec2::new(source.x * target.y / source.y, source.y * target.x / source.x);
        let scale = (target / source).min_element();
        let is_whole = (target - source * scale).min_element() < scale;
        let extent = if is_whole { source * scale } else { at_full_size.clamp(IVec2::ONE, target) };
        Self { corner: (target - extent) / 2, extent }
    }
}

/// The pixel of a picture of size `source` that is at `place` in a window of size `target`. Over
/// the bars, and past the window's edge, it is outside the picture.
pub fn pixel_under(place: IVec2, source: IVec2, target: IVec2) -> IVec2 {
    let Fit { corner, extent } = Fit::new(source, target);
    ((2 * (place.clamp(-target, target) - corner) + 1) * source).div_euclid(2 * extent)
}
