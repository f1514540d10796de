//! One emitter in a world, and random values for it.

use std::ops::RangeInclusive;

use glam::IVec2;
use proptest::prelude::*;
use twinray_effects::{
    ActiveEffect, Burst, Curve, CurveKey, Effect, EffectPose, Emitter, Particle, ParticleCell,
    ParticleWorld, RandomRange,
};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::{CELL, POINTS_PER_UNIT, Rect};

pub(crate) const UNIT: i32 = POINTS_PER_UNIT;
/// The middle of cell (10, 10), at eye height and facing east.
pub(crate) const HOME: EffectPose =
    EffectPose { point: IVec2::splat(10 * CELL + CELL / 2), height: CELL / 2, angle: Angle(0) };

pub(crate) fn whole(number: i32) -> Fixed {
    Fixed(number << 16)
}

pub(crate) fn key(time: Fixed, value: Fixed, spread: Fixed) -> CurveKey {
    CurveKey { time, value, spread, slope: None }
}

/// A flat cell that is a wall if it `is_solid`.
pub(crate) fn wall_if(is_solid: bool) -> ParticleCell {
    ParticleCell { is_solid, ..Default::default() }
}

pub(crate) fn open(_: IVec2) -> ParticleCell {
    wall_if(false)
}

pub(crate) fn source(id: u64, preset: usize, pose: EffectPose) -> ActiveEffect {
    ActiveEffect { id, preset, pose }
}

pub(crate) fn world_of(emitters: impl IntoIterator<Item = Emitter>) -> ParticleWorld {
    let effects: Vec<_> = emitters.into_iter().map(|one| Effect { emitters: vec![one] }).collect();
    for effect in &effects {
        effect.validate().unwrap();
    }
    ParticleWorld::new(&effects)
}

pub(crate) fn all(world: &ParticleWorld) -> Vec<Particle> {
    world.particles(Rect::ALL).collect()
}

/// `count` particles at once, which fly level and straight ahead at one unit a tick.
pub(crate) fn volley(count: u32) -> Emitter {
    Emitter {
        rate: Fixed::ZERO,
        bursts: vec![Burst { tick: 0, count }],
        emits_for: Some(1),
        life: RandomRange::exactly(120),
        speed: RandomRange::exactly(whole(60)),
        direction: RandomRange::exactly(0),
        elevation: RandomRange::exactly(0),
        ..Emitter::new("spark")
    }
}

/// The particles `ticks` after the emitter's first.
pub(crate) fn run(
    emitter: Emitter,
    pose: EffectPose,
    ticks: u32,
    cell_at: fn(IVec2) -> ParticleCell,
) -> Vec<Particle> {
    let mut world = world_of([emitter]);
    for _ in 0..=ticks {
        world.tick([source(1, 0, pose)], cell_at);
    }
    all(&world)
}

pub(crate) fn after(ticks: u32, emitter: Emitter) -> Vec<Particle> {
    run(emitter, HOME, ticks, open)
}

pub(crate) fn extent(numbers: impl IntoIterator<Item = i32>) -> [i32; 2] {
    numbers
        .into_iter()
        .fold([i32::MAX, i32::MIN], |[min, max], next| [min.min(next), max.max(next)])
}

#[track_caller]
pub(crate) fn assert_near(found: i32, wanted: i32, slack: i32) {
    assert!((found - wanted).abs() <= slack, "{found} is not within {slack} of {wanted}");
}

/// Any number in a range, and often one of its ends.
pub(crate) fn any_in(range: RangeInclusive<i32>) -> impl Strategy<Value = i32> + Clone {
    prop_oneof![Just(*range.start()), Just(*range.end()), range]
}

pub(crate) fn any_fixed(range: RangeInclusive<Fixed>) -> impl Strategy<Value = Fixed> + Clone {
    any_in(range.start().0..=range.end().0).prop_map(Fixed)
}

/// A valid curve, often with keys as close together as they can be.
pub(crate) fn any_curve(values: RangeInclusive<Fixed>) -> impl Strategy<Value = Curve> {
    use twinray_effects::limits::{SLOPE, SPREAD, TIME};
    let time = prop_oneof![3 => any_fixed(TIME), 1 => (0..3).prop_map(Fixed)];
    let parts = (any_fixed(values), any_fixed(SPREAD), prop::option::of(any_fixed(SLOPE)));
    prop::collection::btree_map(time, parts, 1..6).prop_map(|keys| {
        let key = |(time, (value, spread, slope))| CurveKey { time, value, spread, slope };
        Curve { keys: keys.into_iter().map(key).collect() }
    })
}
