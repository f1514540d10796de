//! The first-person projection: the frame's size, the field of view and the ray of each column
//! and row.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, UNIT};

use crate::limits::{MAX_HEIGHT, MAX_WIDTH};
use crate::{Look, Tracked};

/// The ray of one column, relative to the camera. [`UNIT`] is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct ColumnRay {
    /// Its part along the line of sight.
    pub forward: i32,
    /// Its part to the right: from −2 to 2.
    pub right: i32,
    /// Its angle from the line of sight, in 65,536ths of a turn.
    pub angle: i32,
    /// The cosine of that angle.
    pub cosine: i32,
}

/// The fraction bits of a [`RowRay`]'s `cotangent`.
pub const COTANGENT_BITS: u32 = 13;

/// The ray of a row, by how many rows lie between it and the horizon. With this, a pixel of a floor
/// needs no division.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct RowRay {
    /// The depth that it gains for each unit that it rises or falls: below 2^27.
    pub cotangent: i32,
    /// How much of a floor a pixel covers for each unit of depth, with 24 fraction bits.
    pub footprint: i32,
}

/// The first-person projection for one look, frame size and field of view.
#[derive(Clone, Debug)]
pub struct Projection {
    look: Look,
    size: IVec2,
    fov: Angle,
    focal: i32,
    column_rays: Tracked<Vec<ColumnRay>>,
    row_rays: Tracked<Vec<RowRay>>,
}

impl Projection {
    /// The size that `classic` is drawn at, before it is scaled up.
    pub const CLASSIC_SIZE: IVec2 = IVec2::new(320, 240);
    /// The largest size.
    pub const MAX_SIZE: IVec2 = IVec2::new(MAX_WIDTH as i32, MAX_HEIGHT as i32);

    /// The default field of view of a 4:3 frame: 67.5°.
    pub const DEFAULT_FOV: Angle = Angle::from_512ths(96);
    /// The narrowest and the widest field of view: 45° and 112.5°.
    pub const FOV_RANGE: [Angle; 2] = [Angle::from_512ths(64), Angle::from_512ths(160)];

    /// The projection for a frame from 1×1 to [`MAX_SIZE`](Self::MAX_SIZE). The height sets the
    /// scale, so a wider frame shows more, up to 127° across.
    pub fn new(look: Look, size: IVec2) -> Self {
        Self::with_fov(look, size, Self::DEFAULT_FOV)
    }

    /// Changes the frame's size and the field of view. `fov` is that of a 4:3 frame, and is clamped
    /// to [`FOV_RANGE`](Self::FOV_RANGE). `classic` always has the default.
    pub fn adjust(&mut self, size: IVec2, fov: Angle) {
        let fov = match self.look {
            Look::Classic => Self::DEFAULT_FOV,
            Look::Modern => Angle(fov.0.clamp(Self::FOV_RANGE[0].0, Self::FOV_RANGE[1].0)),
        };
        if (self.size, self.fov) != (size, fov) {
            *self = Self::with_fov(self.look, size, fov);
        }
    }

    /// The projection for a `fov` that is within [`FOV_RANGE`](Self::FOV_RANGE).
    pub fn with_fov(look: Look, size: IVec2, fov: Angle) -> Self {
        assert!(size.cmpge(IVec2::ONE).all() && size.cmple(Self::MAX_SIZE).all(), "size {size}");
        // A 4:3 frame's half-width is 2/3 of its height.
        let half = Angle(fov.0 / 2);
        let fine_focal = mul_div(size.y * 2 * 65_536 / 3, half.cos(), half.sin());
        let fine_focal = fine_focal.max(((size.x + 3) / 4) << 16);
        let focal = (fine_focal + (1 << 15)) >> 16;
        let column_ray = |x: i32| match look {
            Look::Classic => classic_ray(2 * x - size.x, fine_focal),
            Look::Modern => modern_ray(2 * x + 1 - size.x, focal),
        };
        Self {
            look,
            size,
            fov,
            focal,
            column_rays: Tracked::new((0..size.x).map(column_ray).collect()),
            row_rays: Tracked::new((0..size.y).map(|rows| row_ray(2 * rows + 1, focal)).collect()),
        }
    }

    /// The look that it was made for.
    pub fn look(&self) -> Look {
        self.look
    }

    /// The frame's width and height, in pixels.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The focal length: a wall's height in pixels at a depth of one cell. It is from 0.44 to 1.61
    /// times the frame's height, but never less than a quarter of its width.
    pub fn focal(&self) -> i32 {
        self.focal
    }

    /// The ray of each column.
    pub fn column_rays(&self) -> &Tracked<Vec<ColumnRay>> {
        &self.column_rays
    }

    /// The ray of each row, from the horizon outward.
    pub fn row_rays(&self) -> &Tracked<Vec<RowRay>> {
        &self.row_rays
    }
}

/// A ray through the centre of a pixel, `half_pixels` from the horizon.
fn row_ray(half_pixels: i32, focal: i32) -> RowRay {
    let cotangent = (((2 * focal) << COTANGENT_BITS) + half_pixels / 2) / half_pixels;
    // A pixel of floor is mostly longer than it is wide. The mip is for half its length, which is
    // sharper than the whole length and still doesn't shimmer.
    RowRay { cotangent, footprint: UNIT / half_pixels.min(focal) }
}

/// A ray through the centre of a pixel, `half_pixels` from the middle of the frame.
fn modern_ray(half_pixels: i32, focal: i32) -> ColumnRay {
    let angle = Angle::of(IVec2::new(2 * focal, half_pixels));
    let right = mul_div(half_pixels.abs(), UNIT, 2 * focal) * half_pixels.signum();
    ColumnRay { forward: UNIT, right, angle: angle.signed(), cosine: angle.cos() }
}

/// A ray of length 1 through the left edge of a pixel, rounded to one of 512 angles.
fn classic_ray(half_pixels: i32, fine_focal: i32) -> ColumnRay {
    let exact = Angle::of(IVec2::new(fine_focal, half_pixels.abs() << 15));
    let angle = Angle::from_512ths(i32::from(exact.to_512ths()) * half_pixels.signum());
    ColumnRay {
        forward: angle.cos(),
        right: angle.sin(),
        angle: angle.signed(),
        cosine: angle.cos(),
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn classic_columns_have_the_offsets_of_the_formula() {
        let projection = Projection::new(Look::Classic, Projection::CLASSIC_SIZE);
        assert_eq!(projection.focal(), 239);
        for (x, column_ray) in projection.column_rays().iter().enumerate() {
            let slope = (2.0 * x as f64 / 320.0 - 1.0) * (48.0 * PI / 256.0).tan();
            assert_eq!(column_ray.angle, (slope.atan() * 256.0 / PI).round() as i32 * 128, "{x}");
        }
    }

    #[test]
    fn a_four_by_three_frame_shows_67_and_a_half_degrees() {
        let focal = f64::from(Projection::new(Look::Modern, IVec2::new(1600, 1200)).focal());
        assert!(((800.0 / focal).atan().to_degrees() * 2.0 - 67.5).abs() < 0.03);
    }

    #[test]
    fn no_size_looks_further_aside_than_the_arithmetic_allows() {
        for size in [(1, 1), (7, 1), (7680, 1), (7679, 1900), (1, 4320)] {
            let projection = Projection::new(Look::Modern, size.into());
            assert!(
                projection
                    .column_rays()
                    .iter()
                    .all(|column_ray| column_ray.right.abs() <= 2 * UNIT),
                "{size:?}"
            );
        }
    }
}
