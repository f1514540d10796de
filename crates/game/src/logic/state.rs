//! The part of a level's state that actions make. Any value of it is safe to play on from, as long
//! as each subject is one of the level's things.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::IVec2;
use serde::{Deserialize, Serialize};
use twinray_fixed::{FULL, Rgb};
use twinray_level::Plane;

use super::ProgramId;

/// What actions have done to a level, or have yet to do. A remembered level keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LevelChanges {
    /// The scripts that are waiting, oldest first.
    pub(crate) scripts: VecDeque<Script>,
    /// The doors that have been locked.
    pub(crate) locked: BTreeSet<[i32; 2]>,
    /// The cells that have another tile, in order, each with that tile's id.
    pub(crate) tiles: Vec<(IVec2, u32)>,
    /// The last change to the lights of each name.
    pub(crate) lights: BTreeMap<String, LightFade>,
    /// What plays in place of the level's music. `""` is silence.
    pub(crate) music: Option<String>,
    /// The cells whose floor or ceiling has moved, in order, each with the heights of the two. One
    /// that has not moved has none, so that it follows an update to the level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) heights: Vec<(IVec2, [Option<i32>; 2])>,
    /// The floors and ceilings that are moving, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) moving_planes: Vec<MovingPlane>,
}

/// The floors or the ceilings that one action is moving. They move, and wait, together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MovingPlane {
    pub(crate) plane: Plane,
    pub(crate) cells: Vec<IVec2>,
    /// The height that they are moving to, in points.
    pub(crate) to: i32,
    /// How many more ticks of moving it takes.
    pub(crate) left: u32,
    /// The health that it takes in a second from a body that is in its way.
    pub(crate) damage: i32,
}

/// A program that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Script {
    pub(crate) program: ProgramId,
    /// The index of its next step.
    pub(crate) step: usize,
    /// The tick of play from which it may go on.
    pub(crate) resumes_at: u64,
    /// The thing whose use, pickup or death started it.
    pub(crate) subject: Option<usize>,
    /// Whether it is waiting for a body to get out of the way.
    pub(crate) is_blocked: bool,
}

impl Script {
    pub(crate) fn new(program: ProgramId, subject: Option<usize>) -> Self {
        Self { program, step: 0, resumes_at: 0, subject, is_blocked: false }
    }
}

/// A change of brightness, between two weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LightFade {
    pub(crate) from: u16,
    pub(crate) to: u16,
    /// The clock when it ends.
    pub(crate) ends: u64,
    pub(crate) duration: u32,
}

impl LightFade {
    /// The weight at `clock`.
    pub(crate) fn weight(&self, clock: u64) -> u32 {
        let left = share_left(self.ends, self.duration, clock);
        ((u32::from(self.from) * left + u32::from(self.to) * (FULL - left)) / FULL).min(FULL)
    }
}

/// A shake of the view, which dies out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shake {
    /// Its strength at the start, in hundredths.
    pub(crate) strength: u8,
    pub(crate) ends: u64,
    pub(crate) duration: u32,
}

impl Shake {
    /// Its strength at `clock`, as a weight.
    pub fn weight(&self, clock: u64) -> u32 {
        share_left(self.ends, self.duration, clock) * u32::from(self.strength.min(100)) / 100
    }
}

/// A colour over the whole view, which fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreenFlash {
    /// The colour, as `0xRRGGBB`.
    pub(crate) colour: u32,
    pub(crate) ends: u64,
    pub(crate) duration: u32,
}

impl ScreenFlash {
    /// Its colour, and its weight at `clock`.
    pub fn at(&self, clock: u64) -> (Rgb, u32) {
        (Rgb(self.colour & Rgb::WHITE.0), share_left(self.ends, self.duration, clock))
    }
}

/// How much of a `duration` that `ends` then is left at `clock`, as a weight.
fn share_left(ends: u64, duration: u32, clock: u64) -> u32 {
    let left = ends.saturating_sub(clock).min(duration.into());
    (left * u64::from(FULL) / u64::from(duration.max(1))) as u32
}

/// What an open dialog needs besides its name and its page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Conversation {
    /// The thing that was used.
    pub(crate) subject: Option<usize>,
    /// The indices of the choices whose conditions held when it opened.
    pub(crate) offered: Vec<usize>,
    /// The place in `offered` of the one that is highlighted.
    pub(crate) selected: usize,
    /// Whether forward or back was held in the last tick.
    pub(crate) is_held: bool,
}
