//! The fixed-timestep clock.
//!
//! A 60th of a second is not a whole number of nanoseconds, so time is accumulated in 60ths of a
//! nanosecond. A tick is then exactly a billion units, and the game never drifts from real time.

use std::time::Duration;

use twinray_fixed::Fixed;
use twinray_game::TICKS_PER_SECOND;
use web_time::Instant;

/// The most ticks between two frames.
const MAX_TICKS_PER_FRAME: u64 = 8;
/// After a longer gap between frames, the missed ticks are dropped.
const STALL: Duration = Duration::from_millis(250);
const UNITS_PER_TICK: u64 = 1_000_000_000;

/// A fixed-timestep accumulator, which turns elapsed time into ticks. It starts at the first call
/// of [`advance`](Self::advance).
#[derive(Clone, Debug, Default)]
pub struct TickClock {
    last_frame: Option<Instant>,
    accumulator: u64,
    stalled: bool,
}

impl TickClock {
    /// How many ticks to run at `now`.
    pub fn advance(&mut self, now: Instant) -> u32 {
        let elapsed = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let stalled_before = std::mem::replace(&mut self.stalled, elapsed > STALL);
        if self.stalled {
            self.accumulator = 0;
            // If every frame takes this long, one tick a frame still lets the player move.
            return u32::from(stalled_before);
        }
        // The cap keeps a long run of slow frames from being followed by a fast-forward.
        self.accumulator = (self.accumulator + to_units(elapsed)).min(to_units(STALL));
        let ticks = (self.accumulator / UNITS_PER_TICK).min(MAX_TICKS_PER_FRAME);
        self.accumulator -= ticks * UNITS_PER_TICK;
        (ticks * crate::test_hooks::clock_speed()) as u32
    }

    /// Discards the accumulated time, and the time until the next frame.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// How much of the next tick's time has passed, from 0 to 1.
    pub fn fraction(&self) -> Fixed {
        Fixed(((self.accumulator.min(UNITS_PER_TICK) << 16) / UNITS_PER_TICK) as i32)
    }
}

fn to_units(time: Duration) -> u64 {
    time.as_nanos() as u64 * u64::from(TICKS_PER_SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks of each frame, given the milliseconds before it.
    fn ticks_per_frame(gaps: &[u64]) -> Vec<u32> {
        let (mut clock, mut now) = (TickClock::default(), Instant::now());
        assert_eq!(clock.advance(now), 0);
        let pass = |&gap: &u64| {
            now += Duration::from_millis(gap);
            clock.advance(now)
        };
        gaps.iter().map(pass).collect()
    }

    #[test]
    fn a_day_is_sixty_ticks_a_second_to_the_nanosecond_at_any_frame_rate() {
        const DAY: u64 = 86_400;
        for rate in [9, 30, 61] {
            let (mut clock, start) = (TickClock::default(), Instant::now());
            let at = |frame| start + Duration::from_nanos(frame * 1_000_000_000 / rate);
            let mut ticks: u32 = (0..DAY * rate).map(|frame| clock.advance(at(frame))).sum();
            ticks += clock.advance(at(DAY * rate) - Duration::from_nanos(1));
            assert_eq!(u64::from(ticks), DAY * 60 - 1);
            assert_eq!(clock.advance(at(DAY * rate)), 1);
        }
    }

    #[test]
    fn a_frame_runs_at_most_eight_ticks_and_the_rest_follow() {
        assert_eq!(ticks_per_frame(&[250, 0, 0]), [8, 7, 0]);
    }

    #[test]
    fn a_stall_over_250_ms_drops_the_missed_ticks() {
        assert_eq!(ticks_per_frame(&[16, 251, 16, 1]), [0, 0, 0, 1]);
    }

    #[test]
    fn slow_frames_do_not_accumulate_ticks_without_limit() {
        assert_eq!(ticks_per_frame(&[200, 200, 200, 200, 200, 0, 0]), [8, 8, 8, 8, 8, 7, 0]);
    }

    #[test]
    fn the_game_still_moves_when_every_frame_is_a_stall() {
        assert_eq!(ticks_per_frame(&[400, 400, 400, 0]), [0, 1, 1, 0]);
    }

    #[test]
    fn a_reset_discards_the_time_until_the_next_frame() {
        let (mut clock, start) = (TickClock::default(), Instant::now());
        clock.advance(start);
        assert_eq!(clock.advance(start + Duration::from_millis(25)), 1);
        assert_eq!(clock.fraction(), Fixed::HALF);
        clock.reset();
        assert_eq!(clock.advance(start + Duration::from_millis(200)), 0);
        assert_eq!(clock.fraction(), Fixed::ZERO);
    }
}
