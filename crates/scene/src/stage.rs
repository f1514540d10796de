//! The stages that every renderer has, and how long each took.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use web_time::Instant;

/// A stage of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the stage of the same name")]
pub enum Stage {
    Cast,
    Sprites,
    Light,
    Shade,
    DrawList,
}

impl Stage {
    /// All of them, in the order that they finish.
    pub const ALL: [Self; 5] =
        [Self::Cast, Self::Sprites, Self::Light, Self::Shade, Self::DrawList];
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `bench --json` promises these names, so the stage `draw_list` prints as `canvas`.
        formatter.pad(["cast", "sprites", "light", "shade", "canvas"][*self as usize])
    }
}

/// The time that each stage of one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageTimes([Duration; Stage::ALL.len()]);

impl StageTimes {
    /// Runs `task`, and adds its time to `stage`.
    #[inline]
    pub fn count(&mut self, stage: Stage, task: impl FnOnce()) {
        let start = Instant::now();
        task();
        self[stage] += start.elapsed();
    }
}

impl Index<Stage> for StageTimes {
    type Output = Duration;

    fn index(&self, stage: Stage) -> &Duration {
        &self.0[stage as usize]
    }
}

impl IndexMut<Stage> for StageTimes {
    fn index_mut(&mut self, stage: Stage) -> &mut Duration {
        &mut self.0[stage as usize]
    }
}
