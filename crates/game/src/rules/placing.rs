//! Fitting a body between floors and ceilings after it has been put somewhere, and not walked there.

use glam::IVec2;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::BODY_HEIGHT;

use super::damage::Target;
use crate::body::Body;
use crate::collision_map::{CellContents, cells_under};
use crate::{BODY_RADIUS, Position, Simulation};

impl Simulation {
    /// Whether `cell` has room for a body that is `height` units tall.
    pub(super) fn has_headroom(&self, cell: IVec2, height: i32) -> bool {
        let heights = self.heights(cell);
        self.prepared.is_flat || heights.roof() - heights.floor >= height * POINTS_PER_UNIT
    }

    /// Whether the player has room to stand at `position`, once they have been [fitted](Self::fit).
    pub(super) fn player_fits_at(&self, position: IVec2) -> bool {
        self.collision.fits(position, BODY_RADIUS)
            && self.has_headroom(position / CELL_UNITS, BODY_HEIGHT)
            && self.things_in((position, BODY_RADIUS)).next().is_none()
    }

    /// [Fits](Self::fit) the player and every enemy.
    pub(crate) fn fit_bodies(&mut self) {
        let things = (0..self.state.level.actors.len()).map(Target::Thing);
        things.chain([Target::Player]).for_each(|target| self.fit(target));
        self.reset_interpolation();
    }

    /// Takes a body out of floors and ceilings: up a step that it overlaps, or else aside until it
    /// is wholly in its own cell. One that has walked to its place is left as it is.
    pub(super) fn fit(&mut self, target: Target) {
        let (mut body, (mut position, _)) = (self.body_of(target), self.position_of(target));
        let cell = position.cell();
        if body.radius == 0 || self.collision.contents(cell) == CellContents::Wall {
            return;
        }
        body.keep_within(self.heights(cell));
        let under = cells_under(position.whole, body.radius).iter();
        let open = under.filter(|&cell| self.collision.contents(cell) != CellContents::Wall);
        let has_room = Body { speed: 0, ..body }.can_enter(self.collision.room_in(cell, open));
        let corner = cell * CELL_UNITS;
        let inside = position.whole.clamp(corner + body.radius, corner + CELL_UNITS - body.radius);
        if !has_room && !self.prepared.is_flat && inside != position.whole {
            position = Position::at(inside);
        }
        body.keep_within(self.collision.room(position.whole, &body));
        self.set_body(target, position, body);
    }
}
