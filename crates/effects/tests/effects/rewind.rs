//! Seeking.

use glam::IVec2;
use proptest::prelude::*;
use twinray_effects::{
    EffectPose, Emitter, EmitterSpace, MemorySize, ParticleModifier, ParticleWorld, RandomRange,
    SeekCache,
};
use twinray_fixed::{Angle, Random};

use crate::fixture::{HOME, UNIT, source, volley, whole, world_of};

/// A particle world with a clock, as an editor's preview has.
#[derive(Clone, Debug, PartialEq)]
struct TimedWorld {
    tick: u64,
    world: ParticleWorld,
}

impl MemorySize for TimedWorld {
    fn bytes(&self) -> usize {
        self.world.bytes()
    }
}

impl TimedWorld {
    fn new() -> Self {
        let smoke =
            Emitter { prewarm: 20, life: RandomRange { min: 5, max: 40 }, ..Emitter::new("smoke") };
        let halo = Emitter { space: EmitterSpace::Local, rate: whole(45), ..smoke.clone() };
        let sparks = Emitter { effects: vec![ParticleModifier::Gravity(whole(300))], ..volley(9) };
        Self { tick: 0, world: world_of([smoke, halo, sparks]) }
    }

    /// Sources start, move and stop, and one-offs go off, as `script` decides.
    fn step(&mut self, script: u64) {
        self.tick += 1;
        let tick = self.tick;
        let point = HOME.point + IVec2::new(tick as i32 % 50, tick as i32 % 31) * UNIT;
        let pose = EffectPose { point, angle: Angle(tick as u16 * 99), ..HOME };
        if Random::new(script ^ tick).one_in(9) {
            self.world.burst(tick as usize % 3, pose, tick);
        }
        let is_on = |id: &u64| Random::new(script ^ (id << 32) ^ (tick / (5 + 7 * id))).one_in(2);
        let sources = (0..5).filter(is_on).map(|id| source(id, id as usize % 3, pose));
        self.world.tick(sources, |cell| crate::fixture::wall_if(cell.x == 12));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_order_of_seeks_equals_playing_forward(
        script: u64,
        seeks in prop::collection::vec(0..200_usize, 1..30),
        budget in prop_oneof![Just(0), 0..200_000_usize, Just(usize::MAX)],
    ) {
        let mut played = vec![TimedWorld::new()];
        for tick in 0..200 {
            played.push(played[tick].clone());
            played[tick + 1].step(script);
        }
        prop_assert!(played.iter().any(|show| show.world.len() > 20));
        let mut rewind = SeekCache::new(played[0].clone(), budget);
        for tick in seeks {
            prop_assert_eq!(rewind.seek(tick as u64, |show| show.step(script)), &played[tick]);
            prop_assert!(rewind.bytes() <= budget);
        }
    }
}

/// A count of steps, which claims to take 1,000 bytes.
#[derive(Clone)]
struct StepCount(u64);

impl MemorySize for StepCount {
    fn bytes(&self) -> usize {
        1000
    }
}

/// How many steps a seek takes.
fn cost(rewind: &mut SeekCache<StepCount>, tick: u64) -> u64 {
    let mut steps = 0;
    let reached = rewind.seek(tick, |count| (count.0, steps) = (count.0 + 1, steps + 1)).0;
    assert_eq!((reached, rewind.state().0, rewind.tick()), (tick, tick, tick));
    steps
}

#[test]
fn a_seek_steps_on_from_the_nearest_snapshot_or_the_present() {
    let mut rewind = SeekCache::new(StepCount(0), usize::MAX);
    let costs = [100, 100, 101, 50, 53, 99, 3].map(|tick| cost(&mut rewind, tick));
    assert_eq!(costs, [100, 0, 1, 2, 3, 3, 3]);
}

#[test]
fn snapshots_are_thinned_evenly_to_fit_their_budget() {
    let mut rewind = SeekCache::new(StepCount(0), 100_000);
    cost(&mut rewind, 100_000);
    assert!((50_000..=100_000).contains(&rewind.bytes()));
    let dearest = (0..100_000).rev().step_by(997).map(|tick| cost(&mut rewind, tick)).max();
    assert!((512..1024).contains(&dearest.unwrap()));
}

#[test]
fn a_reset_drops_the_snapshots() {
    let mut rewind = SeekCache::new(StepCount(0), usize::MAX);
    cost(&mut rewind, 100);
    assert_eq!(rewind.bytes(), 12_000);
    rewind.reset(StepCount(500));
    assert_eq!(rewind.bytes(), 0);
    assert_eq!(rewind.seek(50, |count| count.0 += 2).0, 600);
}
