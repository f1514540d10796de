//! The collision map: which cells stop a body, a shot or a line of sight.
//!
//! Shots and sight meet the same shapes that are drawn. A body is stopped by more: the whole cell of
//! a grating, and of a door that is not wide open. Beyond the level's edge, everything is wall.
//! Floors and ceilings stop all three.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, IVec3};
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, Fixed, UNIT};
use twinray_grid::{CELL, CELL_BITS, Dda, Grid, Heights, POINTS_PER_UNIT, Ray, Rect, Shape};
use twinray_level::{Level, Push, Tile, TileKind};

use crate::PreparedLevel;
use crate::body::{Body, STEP};
use crate::line::Line;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellContents {
    Open,
    Wall,
    Grating,
    /// A door that is not wide open.
    Door,
    /// All or part of a push wall.
    PushWall,
}

impl CellContents {
    /// What fills a cell that has this `kind` of tile, with any door wide open.
    fn of(kind: &TileKind) -> Self {
        match kind {
            TileKind::Wall { .. } => Self::Wall,
            TileKind::Grating { .. } => Self::Grating,
            TileKind::Open | TileKind::Portal { .. } | TileKind::Door { .. } => Self::Open,
        }
    }
}

/// The level's cells, with its doors and push walls where they now are.
#[derive(Clone, Debug)]
pub(crate) struct CollisionMap {
    contents: Grid<CellContents>,
    /// For each cell of a door or of a push wall's track: its shape, and the cell of its tile.
    movers: HashMap<IVec2, (Shape, IVec2)>,
    /// Each cell's heights, or `None` in a [flat](PreparedLevel::is_flat) level. Clones share them
    /// until a floor or a ceiling moves.
    heights: Option<Arc<Grid<Heights>>>,
}

impl CollisionMap {
    pub(crate) fn new(prepared: &PreparedLevel) -> Self {
        let level = &prepared.level;
        let heights = (!prepared.is_flat)
            .then(|| Arc::new(Grid::from_fn(level.cells.size(), |cell| level.heights(cell))));
        let kind_of = |cell| &level.tiles[usize::from(level.cells[cell])].kind;
        let contents = Grid::from_fn(level.cells.size(), |cell| CellContents::of(kind_of(cell)));
        let mut collision = Self { contents, movers: HashMap::new(), heights };
        for (cell, &tile) in level.cells.iter() {
            match level.tiles[usize::from(tile)].kind {
                TileKind::Door { open, .. } => collision.slide_door(level, cell, open),
                TileKind::Wall { push: Some(push), .. } => {
                    collision.slide_wall(cell, push, push.offset);
                }
                _ => {}
            }
        }
        collision
    }

    /// Changes a `cell` where nothing moves.
    pub(crate) fn set_tile(&mut self, level: &Level, cell: IVec2, tile: &Tile) {
        self.contents[cell] = CellContents::of(&tile.kind);
        self.set_heights(cell, self.heights_with(level, cell, tile));
    }

    /// The heights that `cell` would have with another `tile`, which can only change its sky.
    pub(crate) fn heights_with(&self, level: &Level, cell: IVec2, tile: &Tile) -> Heights {
        let sky = match tile.open_to_sky && level.sky.is_some() {
            false if tile.ceiling.is_none() => level.heights(cell).sky,
            is_open => is_open.into(),
        };
        Heights { sky, ..self.heights(cell) }
    }

    pub(crate) fn set_heights(&mut self, cell: IVec2, heights: Heights) {
        if let Some(all) = &mut self.heights {
            Arc::make_mut(all)[cell] = heights;
        }
    }

    /// The heights of any cell.
    #[inline]
    pub(crate) fn heights(&self, cell: IVec2) -> Heights {
        self.heights.as_ref().and_then(|all| all.get(cell).copied()).unwrap_or_default()
    }

    /// The highest floor and the lowest roof of `cell` and the `others`.
    pub(crate) fn room_in(&self, cell: IVec2, others: impl IntoIterator<Item = IVec2>) -> Heights {
        others.into_iter().map(|it| self.heights(it)).fold(self.heights(cell), |room, other| {
            let ceiling = room.roof().min(other.roof());
            Heights { floor: room.floor.max(other.floor), ceiling, sky: 0 }
        })
    }

    /// The cells that hold up `body` at `position`, or hang over it. A body that has just been
    /// placed may overlap a ledge that is too high for that.
    pub(crate) fn cells_holding(
        &self,
        position: IVec2,
        body: &Body,
    ) -> impl Iterator<Item = IVec2> {
        let highest = body.feet + STEP;
        cells_under(position, body.radius).iter().filter(move |&cell| {
            self.contents(cell) != CellContents::Wall && self.heights(cell).floor <= highest
        })
    }

    /// The highest floor and the lowest roof of the cells that hold up `body` at `position`.
    pub(crate) fn room(&self, position: IVec2, body: &Body) -> Heights {
        self.room_in((position * POINTS_PER_UNIT) >> CELL_BITS, self.cells_holding(position, body))
    }

    pub(crate) fn slide_door(&mut self, level: &Level, cell: IVec2, open: Fixed) {
        self.contents[cell] =
            if open < Fixed::ONE { CellContents::Door } else { CellContents::Open };
        self.movers.insert(cell, (Shape::panel(level.panel_axis(cell), open.0), cell));
    }

    pub(crate) fn slide_wall(&mut self, home: IVec2, push: Push, offset: Fixed) {
        for step in 0..=push.cells {
            let cell = home + push.toward.step() * step;
            let shape = Shape::pushed(push.toward, offset.0 - step * CELL);
            self.contents[cell] =
                if shape.is_thick() { CellContents::PushWall } else { CellContents::Open };
            self.movers.insert(cell, (shape, home));
        }
    }

    #[inline]
    pub(crate) fn contents(&self, cell: IVec2) -> CellContents {
        self.contents.get(cell).copied().unwrap_or(CellContents::Wall)
    }

    /// The cell of the tile of the push wall that is in `cell`, if one is.
    pub(crate) fn push_wall_in(&self, cell: IVec2) -> Option<IVec2> {
        (self.contents(cell) == CellContents::PushWall).then(|| self.movers[&cell].1)
    }

    /// Whether a body of `radius` at `position` is clear of everything.
    pub(crate) fn fits(&self, position: IVec2, radius: i32) -> bool {
        self.overlap(position, radius, None) == 0
    }

    /// Whether a body may step from `from` to its neighbour `to`, all in world units.
    ///
    /// No step may put more of the body in a wall. So a free body stays free, and one that a
    /// level starts too near a wall can walk out. A body that is wholly buried overlaps as much
    /// wherever it goes, so its middle is also kept from entering another obstacle.
    pub(crate) fn allows(&self, from: IVec2, to: IVec2, body: &Body) -> bool {
        let (radius, upright) = (body.radius, self.heights.as_ref().map(|_| body));
        let covers =
            |[min, max]: [IVec2; 2], at: IVec2| Rect::new(min, max).contains(at * POINTS_PER_UNIT);
        let enters = |solid| covers(solid, to) && !covers(solid, from);
        let overlap = self.overlap(to, radius, upright);
        let is_clear = overlap == 0
            || overlap <= self.overlap(from, radius, upright)
                && !self.obstacle((to * POINTS_PER_UNIT) >> CELL_BITS, upright).is_some_and(enters);
        // One cell's floor and another's ceiling may together leave too little room.
        let headroom = |position: IVec2| {
            let room = self.room(position, body);
            (room.roof() - room.floor).min(body.height)
        };
        // This is counted apart, or a body could enter a wall by as much as it left an edge.
        let overhang = |position: IVec2| {
            shared_area(position, radius, |cell| {
                (self.contents(cell) != CellContents::Wall && body.avoids(self.heights(cell)))
                    .then(|| [cell * CELL, (cell + 1) * CELL])
            })
        };
        is_clear
            && (upright.is_none()
                || (cells_under(to, radius) == cells_under(from, radius)
                    || headroom(to) >= headroom(from))
                    && (!body.avoids_drops || overhang(to) <= overhang(from)))
    }

    /// The area in square points that a square around `position` shares with obstacles.
    fn overlap(&self, position: IVec2, radius: i32, body: Option<&Body>) -> i64 {
        shared_area(position, radius, |cell| self.obstacle(cell, body))
    }

    /// The corners of what stops a body in `cell`. Heights count only if the `body` is given.
    #[inline]
    fn obstacle(&self, cell: IVec2, body: Option<&Body>) -> Option<[IVec2; 2]> {
        let (mut min, mut max) = (cell * CELL, (cell + 1) * CELL);
        match self.contents(cell) {
            _ if body.is_some_and(|body| !body.can_enter(self.heights(cell))) => {}
            CellContents::Open => return None,
            CellContents::PushWall => {
                let Shape { axis, near, far, .. } = self.movers[&cell].0;
                max[axis as usize] = min[axis as usize] + far;
                min[axis as usize] += near;
            }
            CellContents::Wall | CellContents::Grating | CellContents::Door => {}
        }
        Some([min, max])
    }

    /// Follows `line` for `length` points, and gives how far it got if something stopped it sooner.
    /// `on_cell` sees each cell that it reaches, including the one that stops it.
    pub(crate) fn trace(
        &self,
        line: Line,
        length: i32,
        mut on_cell: impl FnMut(IVec2),
    ) -> Option<i32> {
        let ray = Ray { origin: line.point(), heading: line.heading.direction() };
        let (mut entry, mut on_plane) = (0, None);
        let on_wall = self.trace_walls(line.point(), line.heading, length, |walk| {
            on_cell(walk.cell);
            if self.heights.is_some() && self.contents(walk.cell) != CellContents::Wall {
                let axis = walk.next_axis();
                let run = (walk.next_corner() - ray.origin)[axis].abs();
                let exit = mul_div(run, UNIT, ray.heading[axis].abs().max(1)).min(length);
                on_plane = plane_hit(line, [entry, exit.max(entry)], self.heights(walk.cell));
                entry = exit;
            }
            on_plane.is_none()
        });
        on_wall.into_iter().chain(on_plane).min()
    }

    /// The distance to the first wall or door within `length` points, ignoring heights. The search
    /// ends in the first cell for which `on_cell` is false.
    pub(crate) fn trace_walls(
        &self,
        origin: IVec2,
        angle: Angle,
        length: i32,
        mut on_cell: impl FnMut(&Dda) -> bool,
    ) -> Option<i32> {
        let ray = Ray { origin, heading: angle.direction() };
        let last = (origin + along(angle, length)) >> CELL_BITS;
        let (mut walk, mut goes_on) = (Dda::new(ray), true);
        while goes_on && ((last - walk.cell) * walk.step).min_element() >= 0 {
            goes_on = on_cell(&walk);
            let shape = match self.contents(walk.cell) {
                CellContents::Open | CellContents::Grating => None,
                CellContents::Wall => Some(Shape::block()),
                CellContents::Door | CellContents::PushWall => Some(self.movers[&walk.cell].0),
            };
            if let Some(hit) = shape.and_then(|shape| shape.intersect(ray, &walk)) {
                let distance = mul_div(hit.run, UNIT, ray.heading[hit.axis].abs());
                return (distance <= length).then_some(distance);
            }
            walk.advance();
        }
        None
    }

    /// Whether nothing stands between two places. One on a wall's face counts as in the open.
    pub(crate) fn is_clear(&self, from: IVec3, to: IVec3) -> bool {
        // An angle is exact to within a unit at the greatest range.
        let length = distance(from.truncate(), to.truncate()) - POINTS_PER_UNIT;
        length <= 0 || self.trace(Line::between(from, to), length, |_| ()).is_none()
    }

    /// Whether the line between two places [is clear](Self::is_clear), and also crosses no grating
    /// or closed door's cell. Sight passes the corner of such a cell, but the player's reach does not.
    pub(crate) fn is_reachable(&self, from: IVec3, to: IVec3) -> bool {
        let (ends, mut is_open) = ([from, to].map(|end| end.truncate() >> CELL_BITS), true);
        let on_cell =
            |cell| is_open &= ends.contains(&cell) || self.contents(cell) == CellContents::Open;
        let length = distance(from.truncate(), to.truncate()) - POINTS_PER_UNIT;
        length <= 0 || self.trace(Line::between(from, to), length, on_cell).is_none() && is_open
    }
}

/// The area in square points that a square around `position` shares with the part of each cell
/// whose corners `part_of` gives.
#[inline]
fn shared_area(position: IVec2, radius: i32, part_of: impl Fn(IVec2) -> Option<[IVec2; 2]>) -> i64 {
    let [min, max] = [position - radius, position + radius].map(|it| it * POINTS_PER_UNIT);
    let shared = |[first, last]: [IVec2; 2]| {
        let sides = (max.min(last) - min.max(first)).max(IVec2::ZERO);
        i64::from(sides.x) * i64::from(sides.y)
    };
    cells_under(position, radius).iter().filter_map(part_of).map(shared).sum()
}

/// The first length from `near` to `far` at which `line` is in the floor or the roof of `heights`.
fn plane_hit(line: Line, [near, far]: [i32; 2], heights: Heights) -> Option<i32> {
    let roof = if heights.sky != 0 { i32::MAX } else { heights.ceiling };
    let is_inside = |height: i32| !heights.is_closed() && (heights.floor..=roof).contains(&height);
    let last = line.height_at(far);
    match (is_inside(line.height_at(near)), is_inside(last)) {
        (false, _) => Some(near),
        (true, false) => Some(line.length_at(last.clamp(heights.floor, roof)).clamp(near, far)),
        (true, true) => None,
    }
}

/// The cells that a square of `radius` at `position` overlaps, both in world units.
#[inline]
pub(crate) fn cells_under(position: IVec2, radius: i32) -> Rect {
    let [min, max] = [position - radius, position + radius].map(|it| it * POINTS_PER_UNIT);
    Rect::inclusive(min >> CELL_BITS, (max - 1) >> CELL_BITS)
}

/// The vector that has this `angle` and `length`.
pub(crate) fn along(angle: Angle, length: i32) -> IVec2 {
    angle.direction().map(|part| (i64::from(part) * i64::from(length) / i64::from(UNIT)) as i32)
}

/// The distance between two points, rounded down.
pub(crate) fn distance(from: IVec2, to: IVec2) -> i32 {
    let [x, y] = (to - from).to_array().map(i64::from);
    (x * x + y * y).isqrt() as i32
}
