//! The conversion from a map's pixels, which are floats, to whole cells and world units.

#![expect(clippy::float_arithmetic, reason = "the maps' coordinates are floats")]

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_grid::CELL_UNITS;

use crate::import::level_builder::middle;

/// Further than any level reaches, and near enough that differences fit 32 bits.
const FAR: f64 = (1 << 29) as f64;

/// A position or an offset, in cells or in the map's pixels.
pub(super) type MapPoint = [f64; 2];

/// The shape of a map's cells, as Tiled names it. An oblique map counts as orthogonal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

/// The geometry of a Tiled object, in the map's pixels.
pub(super) struct ObjectGeometry {
    pub(super) position: MapPoint,
    /// In degrees, clockwise.
    pub(super) rotation: f64,
    /// Zero, unless it is a rectangle or a tile.
    pub(super) size: MapPoint,
    /// The points of a polygon or a polyline, from `position`.
    pub(super) points: Vec<MapPoint>,
    pub(super) is_polyline: bool,
    /// For a tile object, the point that `position` gives, in halves of its size from the top left.
    pub(super) alignment: Option<[u8; 2]>,
}

/// The projection from a map's pixels to its cells.
#[derive(Clone, Copy)]
pub(super) struct MapProjection {
    pub(super) orientation: Orientation,
    /// The size of a tile, in pixels.
    pub(super) tile: MapPoint,
    /// The pixels of an object's position that make one cell.
    pitch: MapPoint,
    /// The map's cell that is the level's first.
    pub(super) origin: IVec2,
}

/// The position and the shape of an object or a tile, in world units.
#[derive(Clone)]
pub(super) struct MapPlacement {
    /// Where it stands: its middle, or the first point of a line.
    pub(super) position: IVec2,
    /// The corners of the box around it.
    pub(super) bounds: [IVec2; 2],
    /// The points of a line or a polygon.
    pub(super) path: Vec<IVec2>,
    /// The corners of its area, if that is not its `bounds`: a polygon's, or a slanted rectangle's.
    pub(super) outline: Vec<IVec2>,
    /// Set if it has been turned.
    pub(super) angle: Option<Angle>,
    /// How tall its image is, in pixels, if it has been given a size.
    pub(super) height: Option<f64>,
}

impl MapPlacement {
    /// The whole of one cell.
    pub(super) fn of_cell(cell: IVec2) -> Self {
        let bounds = [cell, cell + 1].map(|corner| corner * CELL_UNITS);
        Self::of_box(middle(cell), bounds)
    }

    fn of_box(position: IVec2, bounds: [IVec2; 2]) -> Self {
        Self { position, bounds, path: Vec::new(), outline: Vec::new(), angle: None, height: None }
    }

    /// Whether `point` is inside its outline, by the even-odd rule. With none, every point is.
    pub(super) fn surrounds(&self, point: IVec2) -> bool {
        let edges = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crosses = |&(&from, &to): &(&IVec2, &IVec2)| {
            let (along, towards) = (to - from, point - from);
            let turn = i64::from(along.x) * i64::from(towards.y)
                - i64::from(along.y) * i64::from(towards.x);
            (from.y > point.y) != (to.y > point.y) && turn.signum() == i64::from(along.y.signum())
        };
        self.outline.is_empty() || edges.filter(crosses).count() % 2 == 1
    }
}

impl MapProjection {
    /// `hex_side` is the length of a hexagon's flat side, which is its top if it `staggers_x`.
    pub(super) fn new(
        orientation: Orientation,
        tile: MapPoint,
        staggers_x: bool,
        hex_side: f64,
    ) -> Self {
        let [width, height] = tile;
        let side = if orientation == Orientation::Hexagonal { hex_side } else { 0.0 };
        let pitch = match orientation {
            Orientation::Orthogonal => tile,
            Orientation::Isometric => [height, height],
            _ if staggers_x => [(width + side) / 2.0, height],
            _ => [width, (height + side) / 2.0],
        };
        Self { orientation, tile, pitch, origin: IVec2::ZERO }
    }

    pub(super) fn is_isometric(&self) -> bool {
        self.orientation == Orientation::Isometric
    }

    /// The projection of a map whose cells are squares of `side` pixels.
    pub(super) fn square(side: i32) -> Self {
        Self::new(Orientation::Orthogonal, [side.into(); 2], false, 0.0)
    }

    /// Places a box of `size` pixels whose `pivot`, from 0 to 1 on each axis, is at `pixel`. The
    /// position of a box that is larger than a cell is the middle of a cell-sized box at the pivot.
    pub(super) fn pivoted(&self, pixel: IVec2, size: IVec2, pivot: [f64; 2]) -> MapPlacement {
        let size = size.to_array().map(f64::from);
        let at = |size: MapPoint, part: f64| {
            let along = |axis: usize| f64::from(pixel[axis]) + (part - pivot[axis]) * size[axis];
            self.units([0, 1].map(|axis| along(axis) / self.pitch[axis]))
        };
        let foot = [0, 1].map(|axis| size[axis].min(self.tile[axis]));
        let placement = MapPlacement::of_box(at(foot, 0.5), [at(size, 0.0), at(size, 1.0)]);
        MapPlacement { height: (size[1] > 0.0).then_some(size[1]), ..placement }
    }

    /// Adds a layer's offset, which is in the screen's pixels, to that of its group.
    pub(super) fn shifted(&self, [x, y]: MapPoint, [across, down]: MapPoint) -> MapPoint {
        if self.is_isometric() {
            let (across, down) = (across / self.tile[0], down / self.tile[1]);
            [x + down + across, y + down - across]
        } else {
            [x + across / self.pitch[0], y + down / self.pitch[1]]
        }
    }

    /// How far a layer of tiles is moved. Part of a cell is only for show, and so is any offset in
    /// an isometric map, where it makes a layer look raised.
    pub(super) fn whole_cells(&self, offset: MapPoint) -> IVec2 {
        let is_whole = !self.is_isometric() && offset.iter().all(|cells| cells.fract() == 0.0);
        IVec2::from(offset.map(|cells| if is_whole { cells.clamp(-FAR, FAR) as i32 } else { 0 }))
    }

    fn units(&self, [x, y]: MapPoint) -> IVec2 {
        let cells = [x - f64::from(self.origin.x), y - f64::from(self.origin.y)];
        IVec2::from(
            cells.map(|cells| (cells * f64::from(CELL_UNITS)).round().clamp(-FAR, FAR) as i32),
        )
    }

    /// A length in the map's pixels, in world units.
    pub(super) fn length(&self, pixels: f64) -> i32 {
        (pixels / self.pitch[0] * f64::from(CELL_UNITS)).round() as i32
    }

    /// The height of an image that is `pixels` tall in the map, if a tile's width is `unit` tall.
    pub(super) fn scale(&self, pixels: f64, unit: Fixed) -> Fixed {
        let scale = (pixels / self.tile[0] * f64::from(unit.0)) as i32;
        Fixed(scale.clamp(Fixed::ONE.0 / 16, 16 * Fixed::ONE.0))
    }

    /// Where `object` is, in a layer that is moved by `offset`.
    pub(super) fn placement(&self, object: &ObjectGeometry, offset: MapPoint) -> MapPlacement {
        let &ObjectGeometry { position: [x, y], rotation, size, is_polyline, .. } = object;
        let (sine, cosine) = rotation.to_radians().sin_cos();
        let place = |[across, down]: MapPoint| {
            let x = x + across * cosine - down * sine;
            let y = y + across * sine + down * cosine;
            self.units([x / self.pitch[0] + offset[0], y / self.pitch[1] + offset[1]])
        };
        let height = (size[1] > 0.0).then_some(size[1]);
        let [left, top, width, depth] = match object.alignment {
            Some(alignment) => self.footprint(size, alignment),
            None => [0.0, 0.0, size[0], size[1]],
        };
        let path: Vec<IVec2> = object.points.iter().copied().map(place).collect();
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, depth], [width, depth]];
        let corners = corners.map(|[x, y]| place([left + x, top + y]));
        let outline = if path.is_empty() { &corners[..] } else { &path };
        let bounds =
            [IVec2::min, IVec2::max].map(|pick| outline.iter().copied().fold(outline[0], pick));
        let angle = (rotation != 0.0).then(|| degrees(rotation));
        let position = if is_polyline { outline[0] } else { (bounds[0] + bounds[1]) >> 1 };
        let outline = if path.len() > 2 && !is_polyline {
            path.clone()
        } else if path.is_empty() && width * depth > 0.0 && rotation % 90.0 != 0.0 {
            [0, 1, 3, 2].map(|corner| corners[corner]).into()
        } else {
            Vec::new()
        };
        MapPlacement { position, bounds, path, outline, angle, height }
    }

    /// The ground that a tile object covers, from its position: left, top, width and depth. An
    /// image that is taller than a cell stands on its lowest cell.
    fn footprint(&self, size: MapPoint, [x, y]: [u8; 2]) -> [f64; 4] {
        let [width, height] = if size[0] > 0.0 && size[1] > 0.0 { size } else { self.tile };
        let (across, below) = (f64::from(x) / 2.0, height * f64::from(2 - y) / 2.0);
        if self.is_isometric() {
            // The middle of its bottom edge is the near corner of its cell.
            let aside = (0.5 - across) * width * self.tile[1] / self.tile[0];
            let side = self.tile[1];
            return [below + aside - side, below - aside - side, side, side];
        }
        let depth = height.min(self.tile[1]);
        [-across * width, below - depth, width, depth]
    }
}

/// Clockwise from east, as Tiled turns things.
pub(super) fn degrees(degrees: f64) -> Angle {
    Angle::from_512ths((degrees.rem_euclid(360.0) / 360.0 * 512.0).round() as i32)
}

/// A light's strength. A small number is a multiple of full strength, which is 255.
pub(super) fn intensity(value: f64) -> i32 {
    (if value <= 4.0 { value * 255.0 } else { value }).round() as i32
}

/// A length in cells, in world units.
pub(super) fn cells(length: f64) -> i32 {
    (length * f64::from(CELL_UNITS)).round() as i32
}

/// An opacity from 0 to 1, where 255 is 1.
pub(super) fn opacity(value: f64) -> u8 {
    (value * 255.0).round() as u8
}
