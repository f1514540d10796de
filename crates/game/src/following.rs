//! Lights and emitters that follow a thing. Only the view reads them.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, to_local};
use twinray_grid::{CELL, POINTS_PER_UNIT};
use twinray_level::record::Reference;

use crate::Simulation;

/// Where a light or an emitter is, given the thing that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowerPose {
    /// Its point of the grid.
    pub point: IVec2,
    /// The height of the thing's feet.
    pub feet: i32,
    /// How far the thing has turned since the level began.
    pub turn: Angle,
}

impl Simulation {
    /// Each light that follows a thing, by its index, with its pose unless the thing is not there.
    pub fn following_lights(
        &self,
        fraction: Fixed,
    ) -> impl Iterator<Item = (usize, Option<FollowerPose>)> {
        self.prepared.level.lights.iter().enumerate().filter_map(move |(index, light)| {
            Some((index, self.follower_pose(light.follows.as_ref()?, light.position, fraction)))
        })
    }

    /// The pose of what the level has at `position`, and follows the first thing called `name`.
    pub(crate) fn follower_pose(
        &self,
        name: &str,
        position: IVec2,
        fraction: Fixed,
    ) -> Option<FollowerPose> {
        let index = *self.prepared.logic.group(Reference::ThingName, Some(name)).first()?;
        let (thing, actor) = (&self.prepared.things()[index], &self.state.level.actors[index]);
        actor.is_active().then(|| {
            let (leader, turn) = (self.thing_snapshot(index, fraction), actor.angle - thing.angle);
            let offset =
                to_local((position - thing.position) * POINTS_PER_UNIT, (-turn).direction());
            let last = self.prepared.level.cells.size() * CELL - 1;
            let point = (leader.point + offset).clamp(IVec2::ZERO, last);
            FollowerPose { point, feet: leader.feet, turn }
        })
    }
}
