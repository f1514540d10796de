//! What stops a body.
//!
//! Every obstacle is a square the size of a cell: a wall, a grating's or a closed door's whole
//! cell, a cell beyond the level's edge, or a push wall wherever it has slid to. Squares are
//! measured in points, because a push wall may stand between whole units.

use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::{CELL, CELL_BITS, Grid, POINTS_PER_UNIT};
use twinray_level::{Body, Level};

/// From the middle of the player's square body to its sides, in world units.
pub const BODY_RADIUS: i32 = 16;

/// The solid parts of a level.
#[derive(Clone, Debug)]
pub(crate) struct Obstacles {
    /// The cells that are solid throughout and do not move.
    solid: Grid<bool>,
    /// The north-west corners of the push walls, under the cell that holds the corner.
    push_walls: HashMap<IVec2, Vec<IVec2>>,
}

impl Obstacles {
    pub(crate) fn new(level: &Level) -> Self {
        let mut push_walls = HashMap::<_, Vec<_>>::new();
        let solid = Grid::from_fn(level.cells.size(), |cell| {
            match level.tiles[usize::from(level.cells[cell])].body {
                Body::Open | Body::Portal { .. } => false,
                Body::Wall { push: None, .. } | Body::Grating { .. } => true,
                Body::Door { open, .. } => open < Fixed::ONE,
                Body::Wall { push: Some(push), .. } => {
                    let corner = cell * CELL + push.toward.step() * push.offset.of(CELL);
                    push_walls.entry(corner >> CELL_BITS).or_default().push(corner);
                    false
                }
            }
        });
        Self { solid, push_walls }
    }

    /// Whether a body may step from `from` to its neighbour `to`, both in world units.
    ///
    /// No step may put more of the body in a wall. So a free body stays free, and one that a
    /// level starts too near a wall can walk out. A body that is wholly buried overlaps as much
    /// wherever it goes, so its middle is also kept from entering another obstacle.
    pub(crate) fn allow(&self, from: IVec2, to: IVec2) -> bool {
        let (from, to) = (from * POINTS_PER_UNIT, to * POINTS_PER_UNIT);
        let enters = |corner| covers(corner, to) && !covers(corner, from);
        self.overlap(to) <= self.overlap(from) && !self.near(to).any(enters)
    }

    /// The area that a body centred on the point `middle` shares with obstacles.
    fn overlap(&self, middle: IVec2) -> i64 {
        let shared = |corner: IVec2| {
            let sides = (middle + REACH).min(corner + CELL) - (middle - REACH).max(corner);
            i64::from(sides.x.max(0)) * i64::from(sides.y.max(0))
        };
        self.near(middle).map(shared).sum()
    }

    /// The north-west corner of every obstacle that might touch a body centred on `middle`.
    fn near(&self, middle: IVec2) -> impl Iterator<Item = IVec2> {
        let (first, last) = ((middle - REACH - CELL) >> CELL_BITS, (middle + REACH) >> CELL_BITS);
        let row = move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y));
        (first.y..=last.y).flat_map(row).flat_map(|cell| {
            let fixed = self.solid.get(cell).is_none_or(|&solid| solid).then_some(cell * CELL);
            self.push_walls.get(&cell).into_iter().flatten().copied().chain(fixed)
        })
    }
}

/// [`BODY_RADIUS`] in points.
const REACH: i32 = BODY_RADIUS * POINTS_PER_UNIT;

fn covers(corner: IVec2, point: IVec2) -> bool {
    point.cmpge(corner).all() && point.cmplt(corner + CELL).all()
}
