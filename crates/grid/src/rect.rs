//! The rectangle of cells, points or pixels.

use glam::IVec2;

/// An axis-aligned rectangle that includes `min` and stops short of `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its north-west or top left corner.
    pub min: IVec2,
    /// One past its opposite corner.
    pub max: IVec2,
}

impl Rect {
    /// The largest rectangle.
    pub const ALL: Self = Self::new(IVec2::MIN, IVec2::MAX);
    /// The empty rectangle that [`union`](Self::union) ignores.
    pub const EMPTY: Self = Self::new(IVec2::MAX, IVec2::MIN);

    /// The rectangle from `min` up to `max`.
    #[inline]
    pub const fn new(min: IVec2, max: IVec2) -> Self {
        Self { min, max }
    }

    /// The rectangle of `size` at `corner`. It saturates at the limits of `i32`.
    #[inline]
    pub fn from_size(corner: IVec2, size: IVec2) -> Self {
        Self::new(corner, corner.saturating_add(size))
    }

    /// The rectangle that includes both `first` and `last`. It saturates.
    #[inline]
    pub fn inclusive(first: IVec2, last: IVec2) -> Self {
        Self::new(first, last.saturating_add(IVec2::ONE))
    }

    /// The square of everything within `radius` of `centre` on both axes. It saturates.
    #[inline]
    pub fn around(centre: IVec2, radius: i32) -> Self {
        let radius = IVec2::splat(radius);
        Self::inclusive(centre.saturating_sub(radius), centre.saturating_add(radius))
    }

    /// The smallest rectangle that includes two opposite corners, given in any order.
    #[inline]
    pub fn between(one: IVec2, other: IVec2) -> Self {
        Self::inclusive(one.min(other), one.max(other))
    }

    /// The rectangle of `size` whose [`centre`](Self::centre) is `centre`.
    #[inline]
    pub fn centred(centre: IVec2, size: IVec2) -> Self {
        Self::from_size(centre - size / 2, size)
    }

    /// Its middle, rounded toward `min`.
    #[inline]
    pub fn centre(self) -> IVec2 {
        self.min + self.size() / 2
    }

    /// A copy that is moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: IVec2) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// A copy that is smaller by `x` at the left and the right, and by `y` at the top and the bottom.
    #[inline]
    #[must_use]
    pub fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.min + IVec2::new(x, y), self.max - IVec2::new(x, y))
    }

    /// A copy that is `width` wide from its left edge.
    #[inline]
    #[must_use]
    pub fn with_width(self, width: i32) -> Self {
        Self::from_size(self.min, self.size().with_x(width))
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    /// Whether it contains nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether `point` is inside it.
    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// Whether it has anything in common with `other`.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// What it has in common with `other`, which may be empty.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The smallest rectangle that holds both it and `other`.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The point inside it that is nearest to `point`. It must not be empty.
    #[inline]
    pub fn clamp(self, point: IVec2) -> IVec2 {
        point.clamp(self.min, self.max - 1)
    }

    /// Everything inside it, row by row.
    pub fn iter(self) -> impl Iterator<Item = IVec2> {
        row_major(self.min, self.max)
    }
}

/// The cells or pixels from `min` up to `max`, row by row.
pub fn row_major(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_includes_its_min_and_not_its_max() {
        let rect = Rect::around(IVec2::ZERO, 1);
        assert!(
            rect.iter().eq(Rect::around(IVec2::ZERO, 3).iter().filter(|&it| rect.contains(it)))
        );
        assert_eq!((rect.iter().count(), rect.clamp(IVec2::new(-9, 9))), (9, IVec2::new(-1, 1)));
        assert!(rect.overlaps(Rect::around(IVec2::X * 2, 1)));
        assert!(!rect.overlaps(Rect::around(IVec2::X * 3, 1)));
    }

    #[test]
    fn extreme_sizes_saturate_and_negative_ones_are_empty() {
        assert_eq!(Rect::around(IVec2::ONE, i32::MAX).max, IVec2::MAX);
        assert!(Rect::around(IVec2::ZERO, i32::MIN).is_empty());
        assert!(Rect::from_size(IVec2::MIN, IVec2::MIN).is_empty());
    }
}
