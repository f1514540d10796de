//! How particles move, and what stops them.

use glam::{IVec2, IVec3};
use proptest::prelude::*;
use twinray_effects::{
    Curve, EffectPose, Emitter, EmitterShape, EmitterSpace, Particle, ParticleCell,
    ParticleModifier, RandomRange, limits,
};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::{CELL, CELL_BITS};

use crate::fixture::{
    HOME, UNIT, after, all, any_fixed, assert_near, open, run, source, volley, wall_if, whole,
    world_of,
};

fn gone(particle: Particle) -> IVec3 {
    (particle.point - HOME.point).extend(particle.height - HOME.height)
}

fn under(effects: impl Into<Vec<ParticleModifier>>) -> Emitter {
    Emitter { effects: effects.into(), ..volley(1) }
}

#[test]
fn speed_is_in_units_a_second_along_the_direction_from_the_emitters_angle() {
    let aimed = |direction, elevation, angle| {
        let (direction, elevation) =
            (RandomRange::exactly(direction), RandomRange::exactly(elevation));
        let emitter = Emitter { direction, elevation, ..volley(1) };
        gone(run(emitter, EffectPose { angle, ..HOME }, 20, open)[0])
    };
    assert_eq!(aimed(0, 0, Angle(0)), IVec3::X * 20 * UNIT);
    assert_eq!(aimed(128, 0, Angle(0)), IVec3::Y * 20 * UNIT);
    assert_eq!(aimed(128, 0, Angle::QUARTER), IVec3::NEG_X * 20 * UNIT);
    assert_eq!(aimed(77, 128, Angle(0)), IVec3::Z * 20 * UNIT);
    assert_eq!(aimed(-64, -64, Angle(0)), IVec3::new(512, -512, -724) * 20);
}

#[test]
fn gravity_makes_a_parabola_and_pulls_add_up() {
    let pulled = |pulls: [i32; 2]| {
        gone(after(60, under(pulls.map(whole).map(ParticleModifier::Gravity)))[0])
    };
    assert_near(pulled([30, 10]).z, -20 * UNIT, 8);
    assert_near(pulled([10, -110]).z, 50 * UNIT, 8);
    assert_eq!(pulled([30, 10]).x, 60 * UNIT);
}

#[test]
fn speed_curves_multiply_the_launch_and_leave_the_fall_alone() {
    let slowing = ParticleModifier::Speed(Curve::line(Fixed::ONE, Fixed::ZERO));
    let backward = ParticleModifier::Speed(Curve::constant(whole(-2)));
    let found =
        gone(after(60, under([slowing, backward, ParticleModifier::Gravity(whole(40))]))[0]);
    assert_near(found.x, -90 * UNIT, 16);
    assert_near(found.z, -20 * UNIT, 8);
}

#[test]
fn a_direction_curve_steers() {
    // Half a turn over 60 units is half a circle, 120 / π across.
    let found = gone(
        after(60, under([ParticleModifier::Direction(Curve::line(Fixed::ZERO, whole(512)))]))[0],
    );
    assert_near(found.x, 0, 32);
    assert_near(found.y, 39_114, 32);
}

#[test]
fn the_greatest_speed_and_pull_do_not_wrap() {
    let most = |modifier: ParticleModifier| under(vec![modifier; *limits::MODIFIERS.end()]);
    for (factor, way) in [(16, 1), (-16, -1)] {
        let mut emitter = most(ParticleModifier::Speed(Curve::constant(whole(16))));
        emitter.effects[0] = ParticleModifier::Speed(Curve::constant(whole(factor)));
        emitter.speed = RandomRange::exactly(*limits::SPEED.end());
        assert_near(gone(after(15, emitter)[0]).x, way * 4096 * 4 * UNIT, 16);
    }

    let lifted = most(ParticleModifier::Gravity(*limits::GRAVITY.start()));
    let mut world =
        world_of([Emitter { life: RandomRange::exactly(*limits::LIFE.end()), ..lifted }]);
    let height = |_| {
        world.tick([source(1, 0, HOME)], open);
        all(&world)[0].height
    };
    let heights: Vec<_> = (0..3600).map(height).collect();
    assert!(heights.is_sorted());
    assert_near(heights[60] - HOME.height, 16 * 4096 / 2 * UNIT, 16);
    assert_eq!(heights[3599], 1024 * CELL);
}

#[test]
fn a_particle_rests_where_it_meets_the_floor() {
    let dive = Emitter {
        speed: RandomRange::exactly(whole(4096)),
        elevation: RandomRange::exactly(-64),
        spin: RandomRange::exactly(600),
        ..under([ParticleModifier::Gravity(whole(-1))])
    };
    let (landed, later) = (after(1, dive.clone())[0], after(100, dive)[0]);
    assert_eq!(landed.height, 0);
    assert_near(gone(landed).x, HOME.height, 4);
    assert_eq!(landed.motion, gone(landed));
    assert_eq!((gone(later), later.rotation), (gone(landed), landed.rotation));
    assert_eq!(later.motion, IVec3::ZERO);
}

#[test]
fn a_particle_may_skim_the_floor() {
    let skimmed = run(volley(1), EffectPose { height: 0, ..HOME }, 10, open)[0];
    assert_eq!((gone(skimmed).x, skimmed.height), (10 * UNIT, 0));
}

#[test]
fn the_fastest_particle_rests_one_unit_short_of_a_thin_wall() {
    let bullet = Emitter {
        speed: RandomRange::exactly(whole(4096)),
        elevation: RandomRange::exactly(64),
        ..under([
            ParticleModifier::Speed(Curve::constant(whole(16))),
            ParticleModifier::Gravity(whole(1)),
        ])
    };
    let stopped = run(bullet, HOME, 50, |cell| wall_if(cell.x == 13))[0];
    assert_near(stopped.point.x, 13 * CELL - UNIT, 2);
    assert_near(gone(stopped).z, gone(stopped).x, 4);
    assert_eq!(stopped.motion, IVec3::ZERO);
}

#[test]
fn a_particle_can_leave_the_solid_cell_that_it_is_born_in() {
    assert_eq!(gone(run(volley(1), HOME, 100, |cell| wall_if(cell.x == 10))[0]).x, 100 * UNIT);
}

proptest! {
    /// The room is a diamond, whose walls touch only at their corners.
    #[test]
    fn nothing_leaves_a_closed_room(
        speed in any_fixed(limits::SPEED),
        factor in any_fixed(limits::FACTOR),
        offset in [0..3, 0..3],
        direction in prop_oneof![(0..8).prop_map(|n| RandomRange::exactly(n * 64)), Just(RandomRange { min: 0, max: 512 })],
    ) {
        let steps = |cell: IVec2| (cell - 10).abs().element_sum();
        let mut world = world_of([Emitter {
            speed: RandomRange::exactly(speed),
            direction,
            effects: vec![ParticleModifier::Speed(Curve::constant(factor))],
            ..volley(50)
        }]);
        let pose = EffectPose { point: IVec2::from(offset) * (CELL / 2) + 10 * CELL, ..HOME };
        for _ in 0..40 {
            world.tick([source(1, 0, pose)], |cell| wall_if(steps(cell) == 3));
            prop_assert_eq!(world.len(), 50);
            prop_assert!(all(&world).iter().all(|particle| steps(particle.point >> CELL_BITS) < 3));
        }
    }
}

/// A particle that has flown 10 units east, a tick after its emitter moved and turned south.
fn after_a_move(space: EmitterSpace, cell_at: fn(IVec2) -> ParticleCell) -> Particle {
    let mut world = world_of([Emitter { space, ..volley(1) }]);
    for _ in 0..=10 {
        world.tick([source(1, 0, HOME)], cell_at);
    }
    let point = HOME.point + IVec2::new(100, 0) * UNIT;
    let moved = EffectPose { point, height: HOME.height + 7 * UNIT, angle: Angle::QUARTER };
    world.tick([source(1, 0, moved)], cell_at);
    all(&world)[0]
}

#[test]
fn local_particles_move_and_turn_with_their_emitter_and_world_ones_stay() {
    assert_eq!(gone(after_a_move(EmitterSpace::World, open)), IVec3::new(11, 0, 0) * UNIT);
    let carried = after_a_move(EmitterSpace::Local, open);
    assert_eq!(gone(carried), IVec3::new(100, 11, 7) * UNIT);
    assert_eq!(carried.motion, IVec3::new(90, 11, 7) * UNIT);
}

#[test]
fn local_particles_are_not_carried_through_walls() {
    assert!(after_a_move(EmitterSpace::Local, |cell| wall_if(cell.x == 11)).point.x < 11 * CELL);
}

#[test]
fn local_particles_follow_the_slowest_turn() {
    let ring = Emitter {
        space: EmitterSpace::Local,
        area: EmitterShape::Circle { radius: 50 },
        speed: RandomRange::exactly(Fixed::ZERO),
        life: RandomRange::exactly(3600),
        ..volley(1)
    };
    let mut world = world_of([ring]);
    world.sync([source(1, 0, HOME)], open);
    let before = gone(all(&world)[0]).truncate();
    for angle in (0..=Angle::QUARTER.0).step_by(8) {
        world.tick([source(1, 0, EffectPose { angle: Angle(angle), ..HOME })], open);
    }
    assert!(before.length_squared() > (10 * UNIT).pow(2));
    assert_near((gone(all(&world)[0]).truncate() - before.perp()).abs().max_element(), 0, UNIT / 8);
}
