//! Stairs: the even steps between two floors.

use glam::IVec2;
use twinray_grid::Rect;
use twinray_level::Level;

use super::heights::is_fixed_wall;
use super::{Brush, Edit, HeightChange};

/// A straight stair. Each row of cells across it is one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stair {
    /// Two opposite corners: a cell of the floor that it starts from, and one of its last row.
    ends: [IVec2; 2],
    /// The axis that it runs along.
    axis: usize,
    /// The heights at its ends.
    floors: [i32; 2],
    /// Whether the last row is a floor that is there already.
    joins_floors: bool,
}

impl Stair {
    /// The stair from the floor of one cell to that of another. If those are level, it climbs by
    /// `step` in each row. The error says why there is none.
    pub(crate) fn between(
        level: &Level,
        ends: [IVec2; 2],
        step: i32,
    ) -> Result<Self, &'static str> {
        let floor_of =
            |cell| level.tile(cell).filter(|it| !is_fixed_wall(it)).map(|it| it.floor_height);
        let [Some(first), Some(last)] = ends.map(floor_of) else {
            return Err("a stair cannot start or end in a wall");
        };
        let joins_floors = first != last;
        let along = |axis| Self { ends, axis, floors: [first, last], joins_floors };
        // A stair can be wider than it is long, so level rows at its ends count before its length.
        let has_level_ends = |stair: &Self| {
            [(0, first), (stair.length(), last)].into_iter().all(|(row, floor)| {
                stair.row(row).iter().filter_map(floor_of).all(|other| other == floor)
            })
        };
        let mut stair = ([along(1), along(0)].into_iter())
            .filter(|stair| stair.length() > i32::from(joins_floors))
            .max_by_key(|stair| (has_level_ends(stair), stair.length()))
            .ok_or("drag from one floor to another, over the cells that become steps")?;
        if !joins_floors {
            stair.floors[1] += step * stair.length();
        }
        Ok(stair)
    }

    /// The height of its highest step above the one before.
    pub(crate) fn rise(&self) -> i32 {
        self.floors[0].abs_diff(self.floors[1]).div_ceil(self.length() as u32) as i32
    }

    /// The edits that build it.
    pub(crate) fn edits(self) -> impl Iterator<Item = Edit> {
        let [first, last] = self.floors;
        (1..=self.length() - i32::from(self.joins_floors)).map(move |row| {
            let floor = first + (last - first) * row / self.length();
            let brush = Brush::Height(HeightChange::FloorWithHeadroom(floor));
            Edit::Paint(self.row(row).iter().collect(), brush)
        })
    }

    /// How many rows there are after the first.
    fn length(&self) -> i32 {
        (self.ends[1] - self.ends[0])[self.axis].abs()
    }

    fn row(&self, index: i32) -> Rect {
        let [mut one, mut other] = self.ends;
        one[self.axis] += (other - one)[self.axis].signum() * index;
        other[self.axis] = one[self.axis];
        Rect::between(one, other)
    }
}
