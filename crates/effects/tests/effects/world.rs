//! Sources and one-offs coming and going, the caps, and memory.

use glam::IVec2;
use twinray_effects::limits::{EFFECT_PARTICLES, LASTING_PARTICLES, WORLD_PARTICLES};
use twinray_effects::{
    Effect, EffectPose, Emitter, MemorySize, Particle, ParticleModifier, ParticleWorld, RandomRange,
};
use twinray_grid::{CELL, Rect};

use crate::fixture::{HOME, all, open, source, volley, whole, world_of};

/// One particle a tick, which lives for ten.
fn drip() -> Emitter {
    Emitter { rate: whole(60), life: RandomRange::exactly(10), ..Emitter::new("spark") }
}

fn east(cells: i32) -> EffectPose {
    EffectPose { point: HOME.point + IVec2::X * cells * CELL, ..HOME }
}

#[test]
fn a_missing_source_stops_and_its_particles_live_out() {
    let mut world = world_of([drip()]);
    let counts = [1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1].map(|listed| {
        world.tick((0..listed).map(|id| source(id, 0, HOME)), open);
        world.len()
    });
    assert_eq!(counts, [1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 2, 1, 0, 1]);
}

#[test]
fn a_source_that_has_finished_does_not_start_again_while_it_is_listed() {
    let mut world = world_of([Emitter { emits_for: Some(1), ..drip() }]);
    for tick in 0..30 {
        world.tick([source(1, 0, HOME)], open);
        assert_eq!(world.len(), usize::from(tick < 10));
    }
}

#[test]
fn a_source_whose_preset_changes_stops_and_starts() {
    let mut world = world_of([drip(), volley(2)]);
    world.tick([source(1, 0, HOME)], open);
    world.tick([source(1, 1, HOME)], open);
    let found: Vec<_> =
        all(&world).iter().map(|particle| (particle.preset, particle.age)).collect();
    assert_eq!(found, [(1, 0), (1, 0), (0, 1)]);
}

#[test]
fn a_source_depends_on_its_id_and_not_on_its_neighbours_or_on_reused_storage() {
    let (mut alone, mut busy) = (world_of([drip()]), world_of([drip()]));
    for tick in 0..40 {
        busy.tick((tick < 20).then_some(source(99, 0, HOME)), open);
    }
    for tick in 0..30 {
        alone.tick([source(50, 0, HOME)], open);
        busy.tick([source(tick, 0, east(9)), source(50, 0, HOME), source(60, 0, east(9))], open);
    }
    assert_eq!(busy.particles(Rect::around(HOME.point, CELL)).collect::<Vec<_>>(), all(&alone));
    let mut other = world_of([drip()]);
    (0..30).for_each(|_| other.tick([source(51, 0, HOME)], open));
    assert_ne!(all(&other), all(&alone));
}

#[test]
fn the_emitters_of_an_effect_have_chance_of_their_own() {
    let mut world = ParticleWorld::new([&Effect { emitters: vec![drip(), drip()] }]);
    (0..2).for_each(|_| world.tick([source(1, 0, HOME)], open));
    let moved: Vec<Particle> = all(&world).into_iter().filter(|it| it.age == 1).collect();
    assert_eq!([moved[0].emitter, moved[1].emitter], [0, 1]);
    assert_ne!(moved[0].motion, moved[1].motion);
}

#[test]
fn sync_starts_what_is_new_and_advances_nothing() {
    let mut world = world_of([drip()]);
    world.sync([source(1, 0, HOME)], open);
    world.tick([source(1, 0, HOME)], open);
    world.burst(0, HOME, 7);
    for _ in 0..2 {
        world.sync([source(1, 0, HOME), source(2, 0, HOME)], open);
        assert_eq!(all(&world).iter().map(|it| it.age).collect::<Vec<_>>(), [1, 0, 0, 0]);
    }
}

#[test]
fn a_one_off_ends_by_itself_and_an_endless_emitter_in_it_runs_for_a_second() {
    for (emits_for, births) in [(None, 60), (Some(5), 5), (Some(90), 90)] {
        let mut world = world_of([Emitter { emits_for, ..drip() }]);
        world.burst(0, HOME, 7);
        let newborn = |_: &u32| {
            world.tick([], open);
            all(&world).iter().any(|particle| particle.age == 0)
        };
        assert_eq!((0..200).filter(newborn).count(), births);
        assert!(world.is_empty());
    }
}

#[test]
fn bounds_give_exactly_the_particles_inside_them() {
    let mut world = world_of([Emitter { speed: RandomRange::exactly(whole(2000)), ..drip() }]);
    for _ in 0..20 {
        world.tick((0..8).map(|id| source(id, 0, east(id as i32))), open);
    }
    for cells in 0..8 {
        let near = Rect::around(east(cells).point + CELL / 4, CELL / 2);
        let wanted: Vec<_> = all(&world).into_iter().filter(|it| near.contains(it.point)).collect();
        assert!((1..40).contains(&wanted.len()));
        assert_eq!(world.particles(near).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_full_world_makes_sources_wait_and_keeps_room_for_a_one_off() {
    let largest = Emitter { life: RandomRange::exactly(2), ..volley(EFFECT_PARTICLES as u32) };
    let mut world = world_of([largest.clone(), largest]);
    let sources = |first| (first..8).map(|id| source(id, 0, HOME));
    (0..2).for_each(|_| world.tick(sources(0), open));
    assert_eq!(world.len(), LASTING_PARTICLES);
    (0..2).for_each(|seed| world.burst(0, HOME, seed));
    world.sync(sources(0), open);
    assert_eq!(world.len(), WORLD_PARTICLES);

    (0..3).for_each(|_| world.tick(sources(1), open));
    assert_eq!(world.len(), EFFECT_PARTICLES, "the eighth source has started");

    let full = world.bytes();
    (0..3).for_each(|_| world.tick([], open));
    (0..9).for_each(|seed| world.burst(1, HOME, seed));
    assert_eq!(world.bytes(), full, "another preset's spares have made way");
    assert!((63 << 20..65 << 20).contains(&full));
}

#[test]
fn every_thing_in_the_largest_level_can_carry_an_effect_of_56_particles() {
    let mut world = world_of([volley(56)]);
    world.sync((0..16_384).map(|id| source(id, 0, HOME)), open);
    assert_eq!(world.len(), 56 * 16_384);
}

#[test]
fn effects_with_no_particles_are_capped_too() {
    let mut world = ParticleWorld::new([&Effect::default()]);
    let mut bytes_after = |count| {
        (0..count).for_each(|seed| world.burst(0, HOME, seed));
        world.bytes()
    };
    assert_eq!(bytes_after(131_072), bytes_after(10));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let sparks = Emitter {
        life: RandomRange { min: 10, max: 26 },
        effects: vec![ParticleModifier::Gravity(whole(300))],
        ..volley(20)
    };
    let mut world = world_of([Emitter { prewarm: 60, ..Emitter::new("flame") }, drip(), sparks]);
    let mut seen = 0;
    let mut play = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            let torches = (0..20).map(|id| source(id, 0, east(id as i32)));
            let shots =
                (tick / 7..tick / 7 + 5).map(|id| source(100 + id, 1, east(tick as i32 % 9)));
            if tick % 3 == 0 {
                world.burst(2, HOME, tick);
            }
            world.tick(torches.chain(shots), |cell| crate::fixture::wall_if(cell.y != 10));
            seen += world.particles(Rect::ALL).count();
        }
    };
    assert!(allocation_counter::measure(|| play(0..300)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| play(300..1300)).count_total, 0);
    assert!(seen > 1300 * 300);
}
