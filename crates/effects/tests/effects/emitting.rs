//! When and where particles are born.

use glam::IVec2;
use proptest::prelude::*;
use twinray_effects::{Burst, Effect, EffectPose, EmitFrom, Emitter, EmitterShape, RandomRange};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::CELL;

use crate::fixture::{
    HOME, UNIT, after, all, assert_near, extent, open, run, source, volley, whole, world_of,
};

/// How many are alive on each tick.
fn census(emitter: Emitter, ticks: u32) -> Vec<usize> {
    let mut world = world_of([emitter]);
    let count = |_| {
        world.tick([source(1, 0, HOME)], open);
        world.len()
    };
    (0..ticks).map(count).collect()
}

fn stream(rate: Fixed) -> Emitter {
    Emitter {
        rate,
        bursts: Vec::new(),
        emits_for: None,
        life: RandomRange::exactly(3600),
        ..volley(0)
    }
}

#[test]
fn a_rate_starts_at_once_and_carries_its_remainder() {
    assert_eq!(census(stream(whole(20)), 7), [1, 1, 1, 2, 2, 2, 3]);
    assert_eq!(census(stream(whole(150)), 4), [3, 5, 8, 10]);
    assert_eq!(census(stream(Fixed::HALF), 3600).last(), Some(&30));
    assert_eq!(census(stream(Fixed::ZERO), 100).last(), Some(&0));
}

#[test]
fn bursts_come_on_their_ticks_on_top_of_the_rate() {
    let bursts = [(3, 100), (1, 10), (3, 200)].map(|(tick, count)| Burst { tick, count }).into();
    assert_eq!(census(Emitter { bursts, ..stream(whole(60)) }, 5), [1, 12, 13, 314, 315]);
}

#[test]
fn duration_is_the_emitting_time_and_the_longest_life() {
    let brief = Emitter { emits_for: Some(3), life: RandomRange::exactly(2), ..stream(whole(60)) };
    assert_eq!(brief.duration(), Some(5));
    assert_eq!(census(brief.clone(), 6), [1, 2, 2, 1, 0, 0]);
    let duration = |emitters| Effect { emitters }.duration();
    assert_eq!(duration(vec![volley(1), brief.clone()]), Some(121));
    assert_eq!(duration(vec![brief, stream(Fixed::ONE)]), None);
}

#[test]
fn prewarm_is_the_rate_run_beforehand_and_takes_nothing_from_the_rest() {
    let fountain = Emitter::new("spark");
    assert_eq!(after(0, Emitter { prewarm: 45, ..fountain.clone() }), after(45, fountain));
    let bursts = vec![Burst { tick: 1, count: 10 }];
    let warm = Emitter { prewarm: 50, emits_for: Some(3), bursts, ..stream(whole(60)) };
    assert_eq!(census(warm, 4), [51, 62, 63, 63]);
}

#[test]
fn capacity_counts_only_bursts_that_overlap() {
    let bursts = [0, 9, 10].map(|tick| Burst { tick, count: 100 }).into();
    let emitter = Emitter { bursts, life: RandomRange::exactly(10), ..stream(whole(60)) };
    assert_eq!(emitter.capacity(), 210);
    assert_eq!(census(emitter, 30).into_iter().max(), Some(210));
}

proptest! {
    #[test]
    fn capacity_is_always_enough(
        rate in 0..whole(300).0,
        (shortest, range) in (1..30, 0..3),
        bursts in prop::collection::vec((0..20_u32, 0..9_u32), 0..4),
        emits_for in prop::option::of(20..40_u32),
        prewarm in 0..50_u32,
    ) {
        let bursts = bursts.into_iter().map(|(tick, count)| Burst { tick, count }).collect();
        let life = RandomRange { min: shortest, max: shortest + range };
        let emitter = Emitter { life, bursts, emits_for, prewarm, ..stream(Fixed(rate)) };
        let capacity = emitter.capacity();
        prop_assert!(census(emitter, 100).into_iter().all(|alive| alive <= capacity));
    }
}

/// Where 4,000 particles are born, from the emitter.
fn births(area: EmitterShape, from: EmitFrom, angle: Angle) -> Vec<IVec2> {
    let spawn = run(Emitter { area, from, ..volley(4000) }, EffectPose { angle, ..HOME }, 0, open);
    spawn.iter().map(|particle| particle.point - HOME.point).collect()
}

fn how_many(points: &[IVec2], test: impl Fn(IVec2) -> bool) -> i32 {
    points.iter().filter(|&&point| test(point)).count() as i32
}

#[test]
fn a_circle_is_filled_evenly_or_outlined() {
    let circle = EmitterShape::Circle { radius: 20 };
    let distance = |point: IVec2| point.length_squared().isqrt();
    let inside = births(circle, EmitFrom::Inside, Angle(0));
    assert_eq!(how_many(&inside, |point| distance(point) > 20 * UNIT + 1), 0);
    assert_near(how_many(&inside, |point| distance(point) < 10 * UNIT), 1000, 100);
    assert_near(how_many(&inside, |point| point.x < 0 && point.y > 0), 1000, 100);
    for point in births(circle, EmitFrom::Edge, Angle(0)) {
        assert_near(distance(point), 20 * UNIT, 2);
    }
}

#[test]
fn a_rectangle_turns_with_its_emitter_and_is_filled_evenly_or_outlined() {
    let rectangle = EmitterShape::Rectangle { length: 60, width: 20 };
    let half = IVec2::new(10, 30) * UNIT;
    let [inside, edge] =
        [EmitFrom::Inside, EmitFrom::Edge].map(|from| births(rectangle, from, Angle::QUARTER));
    for points in [&inside, &edge] {
        assert_eq!(how_many(points, |point| point.abs().cmple(half).all()), 4000);
    }
    assert_near(how_many(&inside, |point| point.abs().cmple(half / 2).all()), 1000, 100);
    assert_eq!(how_many(&edge, |point| point.abs().cmpeq(half).any()), 4000);
    assert_near(how_many(&edge, |point| point.x == -half.x), 1500, 120);
    assert_near(how_many(&edge, |point| point.y == half.y), 500, 80);
}

#[test]
fn lift_raises_the_area_but_nothing_is_born_under_the_floor() {
    assert_eq!(after(0, Emitter { lift: 5, ..volley(1) })[0].height, HOME.height + 5 * UNIT);
    assert_eq!(after(0, Emitter { lift: -99, ..volley(1) })[0].height, 0);
}

#[test]
fn an_area_does_not_reach_through_a_wall() {
    let wide = Emitter { area: EmitterShape::Circle { radius: 300 }, ..volley(500) };
    let spawn = run(wide, HOME, 0, |cell| crate::fixture::wall_if(cell.x == 11));
    let [west, east] = extent(spawn.iter().map(|particle| particle.point.x));
    assert!(west < 7 * CELL && east < 11 * CELL);
}

#[test]
fn start_values_cover_their_ranges() {
    let spawn = after(
        1,
        Emitter {
            life: RandomRange { min: 5, max: 9 },
            speed: RandomRange { min: whole(60), max: whole(180) },
            size: RandomRange { min: whole(2), max: whole(4) },
            rotation: RandomRange { min: -2, max: 1 },
            ..volley(4000)
        },
    );
    assert_eq!(extent(spawn.iter().map(|particle| particle.life as i32)), [5, 9]);
    assert_eq!(extent(spawn.iter().map(|particle| particle.rotation.signed())), [-256, 128]);
    let speeds = extent(spawn.iter().map(|particle| particle.motion.x));
    let sizes = extent(spawn.iter().map(|particle| particle.size));
    for (found, units) in [speeds, sizes].as_flattened().iter().zip([1, 3, 2, 4]) {
        assert_near(*found, units * UNIT, 4);
    }
}

#[test]
fn a_moving_emitter_strings_its_particles_along_its_way_but_not_across_a_jump() {
    for (stride, wanted) in [(8, [2, 4, 6, 8]), (500, [500; 4])] {
        let mut world = world_of([stream(whole(240))]);
        world.sync([source(1, 0, HOME)], open);
        let moved = EffectPose { point: HOME.point + IVec2::Y * stride * UNIT, ..HOME };
        world.tick([source(1, 0, moved)], open);
        let newest = all(&world).into_iter().filter(|particle| particle.age == 0);
        let mut found: Vec<_> = newest.map(|particle| particle.point.y - HOME.point.y).collect();
        found.sort_unstable();
        assert_eq!(found, wanted.map(|units| units * UNIT));
    }
}
