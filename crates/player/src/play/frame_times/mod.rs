//! How long the latest frames took, and where the time went.
//!
//! Only frames in which the game or the title moves are counted. So sleeping is never taken for a
//! slow frame, and pausing holds the figures still to be read.

mod paint;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How many frames are remembered.
const FRAMES: usize = 200;

/// The time that a frame spent on the game's ticks, on making the scene, on drawing it, and on
/// handing it to the window.
pub(super) type Parts = [Duration; 4];

#[derive(Clone, Copy)]
struct Frame {
    /// Since the frame before, so it includes the wait between them.
    whole: Duration,
    parts: Parts,
}

#[derive(Default)]
pub(super) struct FrameTimes {
    renderer: String,
    /// The monitor's. The graph marks it.
    period: Duration,
    /// Oldest first.
    frames: VecDeque<Frame>,
    last_shown: Option<Instant>,
}

impl FrameTimes {
    /// Notes what draws and the monitor's `period`, and forgets the frames of any other renderer.
    pub(super) fn follow(&mut self, renderer: &str, period: Duration) {
        if self.renderer != renderer {
            *self = Self { renderer: renderer.into(), ..Self::default() };
        }
        self.period = period;
    }

    /// Notes a frame that was shown at `now`.
    pub(super) fn count(&mut self, now: Instant, parts: Parts) {
        let Some(last) = self.last_shown.replace(now) else { return };
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(Frame { whole: now - last, parts });
    }

    /// The time until the next frame is not that frame's.
    pub(super) fn rest(&mut self) {
        self.last_shown = None;
    }

    /// The median and the 99th percentile of one `measure` of the frames.
    fn figures(&self, measure: impl Fn(&Frame) -> Duration) -> Option<[Duration; 2]> {
        let mut times = [Duration::ZERO; FRAMES];
        let times = &mut times[..self.frames.len()];
        times.iter_mut().zip(&self.frames).for_each(|(time, frame)| *time = measure(frame));
        times.sort_unstable();
        let rank = |percent: usize| (times.len() * percent).div_ceil(100) - 1;
        (!times.is_empty()).then(|| [50, 99].map(|percent| times[rank(percent)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn the_figures_are_of_the_latest_frames_of_one_renderer_and_leave_out_rests() {
        let (mut times, mut now) = (FrameTimes::default(), Instant::now());
        for gap in [900; 50].into_iter().chain(1..=200) {
            if gap == 150 {
                times.rest();
                now += 9_000 * MS;
                times.count(now, [9_000 * MS; 4]);
            }
            now += gap * MS;
            times.count(now, [MS, 2 * MS, gap * MS / 2, Duration::ZERO]);
        }
        assert_eq!(times.figures(|frame| frame.whole), Some([100 * MS, 198 * MS]));
        assert_eq!(times.figures(|frame| frame.parts[2]), Some([50 * MS, 99 * MS]));
        times.follow("another", MS);
        assert_eq!(times.figures(|frame| frame.whole), None);
    }
}
