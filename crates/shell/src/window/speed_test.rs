//! The choice between the GPU and the CPU by their speed, which `auto` makes during play.
//!
//! The GPU draws for as long as it holds the monitor's rate. When it does not, the CPU is tried, and
//! goes on if it holds the rate or is clearly the faster. When the CPU misses the rate, the GPU is
//! tried again in the same way. Both draw the same pixels into
//! the same swap chain, so a trial shows only in the frame rate.

use std::time::Duration;

/// A measurement ends after this many frames.
const MAX_FRAMES: u32 = 60;
/// It ends sooner if its frames have taken this long, and there are [`MIN_FRAMES`] of them.
const MAX_TIME: Duration = Duration::from_secs(1);
const MIN_FRAMES: u32 = 4;
/// How many measurements in a row must miss the rate before the other renderer is first tried. Each
/// trial that is lost doubles the number.
const MISSES_BEFORE_FIRST_TRIAL: u32 = 2;

/// The times of some consecutive frames.
#[derive(Clone, Copy, Debug, Default)]
struct Measurement {
    frames: u32,
    total: Duration,
    longest: Duration,
}

impl Measurement {
    /// Adds a frame. If that ends the measurement, it returns the mean of all but the longest frame,
    /// which may have loaded a level.
    fn add(&mut self, time: Duration) -> Option<Duration> {
        *self = Self {
            frames: self.frames + 1,
            total: self.total + time,
            longest: self.longest.max(time),
        };
        let is_done =
            self.frames >= MAX_FRAMES || self.frames >= MIN_FRAMES && self.total >= MAX_TIME;
        let Self { frames, total, longest } = is_done.then(|| std::mem::take(self))?;
        Some((total - longest) / (frames - 1))
    }
}

/// The mean time of a frame on each renderer, when the CPU has won a trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CpuIsFaster {
    pub(super) cpu: Duration,
    pub(super) gpu: Duration,
}

/// The state of the comparison. It takes frame times as arguments, so it is tested without a window.
#[derive(Clone, Debug)]
pub(super) struct SpeedTest {
    measurement: Measurement,
    is_on_cpu: bool,
    /// How many measurements in a row have missed the rate.
    misses: u32,
    /// How many may miss it before the next trial.
    misses_before_trial: u32,
    /// The other renderer's time, during a trial.
    time_to_beat: Option<Duration>,
    has_cpu_won: bool,
}

impl Default for SpeedTest {
    fn default() -> Self {
        Self {
            measurement: Measurement::default(),
            is_on_cpu: false,
            misses: 0,
            misses_before_trial: MISSES_BEFORE_FIRST_TRIAL,
            time_to_beat: None,
            has_cpu_won: false,
        }
    }
}

impl SpeedTest {
    /// Whether the CPU is to draw the next frame.
    pub(super) fn prefers_cpu(&self) -> bool {
        self.is_on_cpu
    }

    /// Records a frame that took `time` to draw and present, on a monitor that refreshes every
    /// `period`. It has a result the first time that the CPU wins.
    pub(super) fn record(&mut self, time: Duration, period: Duration) -> Option<CpuIsFaster> {
        let mean = self.measurement.add(time)?;
        let holds_rate = |time: Duration| time <= period + period / 20;
        let Some(other) = self.time_to_beat.take() else {
            self.misses = if holds_rate(mean) { 0 } else { self.misses + 1 };
            if self.misses >= self.misses_before_trial {
                (self.is_on_cpu, self.time_to_beat, self.misses) = (!self.is_on_cpu, Some(mean), 0);
            }
            return None;
        };
        let (cpu, gpu) = if self.is_on_cpu { (mean, other) } else { (other, mean) };
        let cpu_wins = !holds_rate(gpu) && (holds_rate(cpu) || cpu < gpu - gpu / 10);
        if std::mem::replace(&mut self.is_on_cpu, cpu_wins) != cpu_wins {
            self.misses_before_trial = self.misses_before_trial.saturating_mul(2);
        }
        let is_first_win = cpu_wins && !std::mem::replace(&mut self.has_cpu_won, true);
        is_first_win.then_some(CpuIsFaster { cpu, gpu })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_micros(16_667);

    /// Runs `frames` frames that take `gpu` or `cpu` milliseconds, or a refresh if that is longer.
    /// Returns how many the CPU drew, and how many results there were.
    fn run(test: &mut SpeedTest, frames: usize, gpu: u64, cpu: u64) -> (usize, usize) {
        let (mut on_cpu, mut results) = (0, 0);
        for _ in 0..frames {
            on_cpu += usize::from(test.prefers_cpu());
            let time = Duration::from_millis(if test.prefers_cpu() { cpu } else { gpu });
            results += test.record(time.max(PERIOD), PERIOD).iter().len();
        }
        (on_cpu, results)
    }

    #[test]
    fn a_gpu_that_holds_the_rate_keeps_drawing_through_long_frames() {
        let mut test = SpeedTest::default();
        for _ in 0..20 {
            assert_eq!(run(&mut test, 1, 900, 1), (0, 0));
            assert_eq!(run(&mut test, 99, 12, 1), (0, 0));
        }
    }

    #[test]
    fn the_cpu_takes_over_within_two_seconds_if_only_it_holds_the_rate() {
        let mut test = SpeedTest::default();
        assert_eq!(run(&mut test, 1000, 20, 5), (900, 1));
        assert!(test.prefers_cpu());
    }

    #[test]
    fn if_neither_holds_the_rate_the_faster_draws_and_trials_become_rare() {
        assert_eq!(run(&mut SpeedTest::default(), 1000, 100, 25), (950, 1));
        let mut test = SpeedTest::default();
        assert_eq!(run(&mut test, 10_000, 25, 100), (6 * 10, 0));
        assert_eq!(run(&mut test, 10_000, 25, 100), (10, 0));
    }

    #[test]
    fn the_gpu_comes_back_after_a_scene_that_was_slow_on_it() {
        let mut test = SpeedTest::default();
        run(&mut test, 100, 60, 30);
        assert!(test.prefers_cpu());
        run(&mut test, 300, 5, 30);
        assert_eq!(run(&mut test, 1000, 5, 30), (0, 0));
    }
}
