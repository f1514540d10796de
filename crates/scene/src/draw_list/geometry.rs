//! Clipping, and the maps from pixels to a primitive's own coordinates.

use glam::IVec2;
use twinray_fixed::UNIT;
use twinray_grid::Rect;

use super::command::{Blit, DrawCommand};

/// A vector that is wide enough for the product of a few `i32`s.
type WideVec = [i128; 2];

fn wide(vector: IVec2) -> WideVec {
    vector.to_array().map(i128::from)
}

fn each(part: impl FnMut(usize) -> i128) -> WideVec {
    std::array::from_fn(part)
}

/// A value that is a linear function of a command's pixels.
#[derive(Clone, Copy)]
struct PlaneEquation {
    origin: i128,
    steps: WideVec,
}

impl PlaneEquation {
    /// Its least and greatest values in `command`.
    fn range(&self, command: &DrawCommand) -> (i128, i128) {
        let [x, y] = each(|axis| self.steps[axis] * wide(command.max - command.min - 1)[axis]);
        (self.origin + x.min(0) + y.min(0), self.origin + x.max(0) + y.max(0))
    }

    /// Stores it as the coordinate `axis` of `command`, after passing each term through `scale`.
    fn store(&self, command: &mut DrawCommand, axis: usize, scale: impl Fn(i128) -> i128) {
        command.origin[axis] = scale(self.origin) as i32;
        [command.across[axis], command.down[axis]] = self.steps.map(|step| scale(step) as i32);
    }
}

/// Stores Bresenham's error as the first coordinate of `command`. Returns `None` if the line misses
/// its rectangle.
pub(super) fn set_up_line(command: &mut DrawCommand, from: IVec2, to: IVec2) -> Option<()> {
    let way = each(|axis| wide(to)[axis] - wide(from)[axis]);
    let major = usize::from(way[1].abs() > way[0].abs());
    let (length, sign) = (way[major].abs().max(1), |part: i128| if part < 0 { -1 } else { 1 });
    let mut steps = each(|axis| sign(way[axis]) * length);
    steps[major] = -sign(way[major]) * way[1 - major].abs();
    let at_min: i128 =
        each(|axis| steps[axis] * (wide(command.min)[axis] - wide(from)[axis])).iter().sum();
    // Exactly half way between two pixels, the line keeps to the one nearer its start.
    let error = PlaneEquation { origin: at_min + length / 2, steps };
    let (least, greatest) = error.range(command);
    if greatest < 0 || least >= length {
        return None;
    }
    // Over 12,000 steps of less than 2^17 each, the error fits in 31 bits.
    let coarser = length.ilog2().saturating_sub(16);
    error.store(command, 0, |value| value >> coarser);
    command.limit = (length >> coarser) as u32;
    Some(())
}

/// A rotated rectangle, measured in half pixels.
pub(super) struct OrientedRect {
    centre: WideVec,
    /// It is empty unless both are positive.
    size: WideVec,
    /// The directions of its own x and y.
    axes: [WideVec; 2],
}

impl OrientedRect {
    fn new(centre: WideVec, size: WideVec, [cos, sin]: WideVec) -> Self {
        Self { centre, size, axes: [[cos, sin], [-sin, cos]] }
    }

    pub(super) fn of(blit: &Blit) -> Self {
        let (corner, size) = (wide(blit.corner), wide(blit.size));
        let centre = each(|axis| 2 * corner[axis] + size[axis]);
        let mut oriented =
            Self::new(centre, size.map(|side| 2 * side), wide(blit.rotation.direction()));
        if blit.mirrored {
            oriented.axes[0] = oriented.axes[0].map(|part| -part);
        }
        oriented
    }

    /// The band of `width` that holds the pixels `from` and `to`.
    pub(super) fn along(from: IVec2, to: IVec2, width: i32) -> Self {
        let way = each(|axis| (wide(to)[axis] - wide(from)[axis]) << 24);
        let length = (way[0] * way[0] + way[1] * way[1]).isqrt();
        let direction =
            if length == 0 { [UNIT.into(), 0] } else { way.map(|part| (part << 24) / length) };
        let centre = each(|axis| wide(from)[axis] + wide(to)[axis] + 1);
        Self::new(centre, [(length >> 23) + 2, 2 * i128::from(width)], direction)
    }

    /// The square of the pixels within `radius` of `centre`.
    pub(super) fn around(centre: IVec2, radius: i32) -> Self {
        Self::new(
            wide(centre).map(|part| 2 * part + 1),
            [4 * i128::from(radius) + 2; 2],
            [UNIT.into(), 0],
        )
    }

    /// The pixels whose centres it may cover.
    pub(super) fn bounds(&self) -> Rect {
        let extent = |axis: usize| {
            (0..2).map(|own| self.size[own] * self.axes[own][axis].abs()).sum::<i128>()
        };
        let reach = each(|axis| {
            if self.size.iter().all(|&side| side > 0) { (extent(axis) >> 25) + 1 } else { -1 }
        });
        let corner = |half_pixels: WideVec| {
            IVec2::from(half_pixels.map(|part| (part >> 1).clamp(0, i32::MAX.into()) as i32))
        };
        Rect::new(
            corner(each(|axis| self.centre[axis] - reach[axis] + 1)),
            corner(each(|axis| self.centre[axis] + reach[axis])),
        )
    }

    /// Stores its own x and y as the coordinates of `command`. Returns `None` if it covers no
    /// pixel.
    pub(super) fn map(&self, command: &mut DrawCommand) -> Option<()> {
        let first = each(|axis| 2 * wide(command.min)[axis] + 1 - self.centre[axis]);
        for (own, direction) in self.axes.into_iter().enumerate() {
            let whole = self.size[own] * i128::from(UNIT);
            let origin = first[0] * direction[0] + first[1] * direction[1] + whole / 2;
            let plane = PlaneEquation { origin, steps: direction.map(|part| 2 * part) };
            let (least, greatest) = plane.range(command);
            if greatest < 0 || least >= whole {
                return None;
            }
            // It is at least a pixel across, and a frame's diagonal is below 2^14.
            let bits = 29 - (greatest.max(-least) / whole).max(1).ilog2();
            plane.store(command, own, |value| ((value << bits) + whole / 2).div_euclid(whole));
            command.bits[own] = bits as i32;
        }
        Some(())
    }
}
