//! Pathfinding from an enemy to the player.
//!
//! It goes from cell to cell. Props need not stand in the middle of a cell, so each step has three
//! lanes, down the middle and along either side, and is open if the body fits down one of them.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT, Side};
use twinray_level::Enemy;
use twinray_level::limits::MAX_BODY_RADIUS;

use crate::Simulation;
use crate::body::STEP;
use crate::collision_map::CellContents;
use crate::distance_field::DistanceField;

/// The properties that decide where an enemy can go. Enemies of one class share a distance field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PathClass {
    radius: i32,
    /// The headroom that it needs, in points.
    height: i32,
    opens_doors: bool,
    flies: bool,
}

impl PathClass {
    pub(super) fn of(radius: i32, enemy: &Enemy) -> Self {
        let Enemy { height, opens_doors, flies, .. } = *enemy;
        Self { radius, height: height * POINTS_PER_UNIT, opens_doors, flies }
    }
}

impl Simulation {
    /// The point for a body in `here` to head for, if there is any way to the player.
    pub(super) fn next_waypoint(&mut self, here: IVec2, class: PathClass) -> Option<IVec2> {
        let (player, field) = (self.state.player.position, self.field_for(class));
        let goal = player.cell();
        if here == goal {
            return Some(player.point());
        }
        let (field, has_props) = (&self.paths[field].1, self.prepared.has_props_near(here));
        let is_open = |next: IVec2| match (next - here).abs().element_sum() {
            _ if !self.heights_allow(here, next, class) => false,
            _ if !has_props || next == goal || !field.has_reached(here) => true,
            1 => self.lane(here, next, class.radius).is_some(),
            _ => false,
        };
        Some(match field.next_from(here, is_open)? {
            next if next == goal => player.point(),
            next => {
                let lane = self.lane(here, next, class.radius).unwrap_or_default();
                (middle(next) + lane) * POINTS_PER_UNIT
            }
        })
    }

    /// Drops the distance fields. Call it whenever a cell opens or closes.
    pub(crate) fn invalidate_paths(&mut self) {
        self.paths.iter_mut().for_each(|(_, field)| field.clear());
    }

    /// Whether heights let each class that has a distance field through each side of `cells`.
    pub(super) fn path_openings(&self, cells: &[IVec2]) -> Vec<bool> {
        let classes = self.paths.iter().filter(|(_, field)| field.origin().is_some());
        let openings = classes.flat_map(|&(class, _)| {
            cells.iter().flat_map(move |&cell| {
                Side::ALL.map(|side| self.heights_allow(cell, cell + side.step(), class))
            })
        });
        openings.collect()
    }

    /// The index of the distance field from the player's cell, which is up to date.
    fn field_for(&mut self, class: PathClass) -> usize {
        let index = self.paths.iter().position(|(own, _)| *own == class).unwrap_or_else(|| {
            self.paths.push((class, DistanceField::default()));
            self.paths.len() - 1
        });
        let goal = self.state.player.position.cell();
        if self.paths[index].1.origin() != Some(goal) {
            let mut paths = std::mem::take(&mut self.paths);
            paths[index].1.fill(goal, u16::MAX - 1, |from, to| {
                let is_passable = match self.collision.contents(to) {
                    CellContents::Open => true,
                    CellContents::Door => class.opens_doors && self.is_unlocked(to),
                    _ => false,
                };
                is_passable
                    && self.heights_allow(from, to, class)
                    && (from == goal || self.lane(from, to, class.radius).is_some())
            });
            self.paths = paths;
        }
        index
    }

    /// Whether the floors and ceilings let a body of `class` between two neighbouring cells, either
    /// way. A diagonal passes all four cells at its corner.
    fn heights_allow(&self, from: IVec2, to: IVec2, class: PathClass) -> bool {
        if self.prepared.is_flat {
            return true;
        }
        let passed = [from, to, from.with_x(to.x), from.with_y(to.y)].map(|it| self.heights(it));
        let (floors, roofs) = (passed.map(|it| it.floor), passed.map(|it| it.roof()));
        let highest = floors.into_iter().fold(i32::MIN, i32::max);
        roofs.into_iter().all(|roof| roof - highest >= class.height)
            && (class.flies || floors.into_iter().all(|floor| highest - floor <= STEP))
    }

    /// How far from the middle of two neighbouring cells a body passes between them, clear of props.
    fn lane(&self, from: IVec2, to: IVec2, radius: i32) -> Option<IVec2> {
        if !self.prepared.has_props_near(from) || (to - from).abs().element_sum() != 1 {
            return Some(IVec2::ZERO);
        }
        let aside = (to - from).abs().perp() * (CELL_UNITS / 2 - radius);
        let (halfway, reach) =
            ((middle(from) + middle(to)) / 2, (to - from).abs() * CELL_UNITS / 2 + radius);
        [IVec2::ZERO, aside, -aside].into_iter().find(|&lane| {
            let mut near = self.spatial_index.near(halfway, CELL_UNITS + MAX_BODY_RADIUS, false);
            !near.any(|index| {
                let (position, size) = self.collider(index);
                self.prepared.is_obstacle(index)
                    && (position - halfway - lane).abs().cmplt(reach + size).all()
            })
        })
    }
}

fn middle(cell: IVec2) -> IVec2 {
    cell * CELL_UNITS + CELL_UNITS / 2
}
