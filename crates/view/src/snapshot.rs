//! The render snapshot: the values that change from frame to frame.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_game::{AttackTrace, Flash, FollowerPose};
use twinray_grid::{CELL, Heights, Lamp, MAX_SIDE, POINTS_PER_UNIT};
use twinray_level::{EYE_HEIGHT, Level};
use twinray_scene::Projection;

use crate::isometric::projection::{Viewport, focus_of};

/// The kind of camera: first person or isometric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// The player's eye.
    #[default]
    FirstPerson,
    /// Above and to the south-east.
    Isometric,
}

/// The visible state of a level at one instant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderSnapshot {
    /// The clock of animations and lights.
    pub tick: u64,
    /// The camera's point, in 16.16 cells.
    pub eye: IVec2,
    /// Its height.
    pub eye_height: i32,
    /// The line of sight.
    pub angle: Angle,
    /// Its upward slope, from −0.5 to 0.5.
    pub pitch: Fixed,
    /// The field of view across a 4:3 frame, in `modern`.
    pub field_of_view: Angle,
    /// The height of the player's feet.
    pub feet: i32,
    /// The player's point and heading, if the camera has left them.
    pub player: Option<(IVec2, Angle)>,
    /// Whether the flashlight is on.
    pub flashlight: bool,
    /// The doors and push walls that have moved, each by its cell in the level: how far a door is
    /// open, or how many cells a push wall has gone.
    pub moved: Vec<(IVec2, Fixed)>,
    /// The cells whose floors or ceilings actions have moved, each with the heights of the two.
    pub changed_heights: Vec<(IVec2, [i32; 2])>,
    /// The cells that actions have given another tile, each with the index of that tile.
    pub changed_tiles: Vec<(IVec2, usize)>,
    /// Whether each switch on a wall is on, or `None` if it is not there. Those that it leaves out
    /// are as the level has them.
    pub wall_switches: Vec<Option<bool>>,
    /// The weights of the lights that actions have changed, in order of index.
    pub light_weights: Vec<(usize, u32)>,
    /// The lights that follow things, in order of index, each with its pose unless it is off. Those
    /// that it leaves out are where the level has them.
    pub following_lights: Vec<(usize, Option<FollowerPose>)>,
    /// Bursts of light, oldest first.
    pub flashes: Vec<Flash>,
    /// The light of projectiles, nearest first.
    pub glows: Vec<Lamp>,
    /// The traces of attacks, which the isometric view shows.
    pub traces: Vec<AttackTrace>,
    /// Where it is seen from.
    pub view: View,
    /// From the middle of an isometric frame to the eye, in 16.16 cells.
    pub camera_lag: IVec2,
}

impl RenderSnapshot {
    /// Tick 0, seen from the level's start.
    pub fn start(level: &Level) -> Self {
        Self {
            tick: 0,
            eye: level.start.position * POINTS_PER_UNIT,
            eye_height: level.floor_at(level.start.position) + EYE_HEIGHT * POINTS_PER_UNIT,
            feet: level.floor_at(level.start.position),
            angle: level.start.angle,
            pitch: Fixed::ZERO,
            field_of_view: Projection::DEFAULT_FOV,
            player: None,
            flashlight: level.lighting.flashlight.on,
            moved: Vec::new(),
            changed_heights: Vec::new(),
            changed_tiles: Vec::new(),
            wall_switches: Vec::new(),
            light_weights: Vec::new(),
            following_lights: Vec::new(),
            flashes: Vec::new(),
            glows: Vec::new(),
            traces: Vec::new(),
            view: View::FirstPerson,
            camera_lag: IVec2::ZERO,
        }
    }

    /// What an isometric frame of `size` shows.
    pub fn viewport(&self, size: IVec2) -> Viewport {
        let focus = focus_of(self.eye, self.eye_height).saturating_sub(self.camera_lag);
        let (first, last) = (-Heights::NO_ROOF, MAX_SIDE * CELL + Heights::NO_ROOF);
        Viewport::new(focus.clamp(IVec2::splat(first), IVec2::splat(last)), size)
    }
}
