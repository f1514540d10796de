//! Times a tick of 100,000 live particles, and reading them out.

use std::hint::black_box;

use criterion::Criterion;
use glam::IVec2;
use twinray_effects::{
    ActiveEffect, Curve, Effect, EffectPose, Emitter, ParticleModifier, ParticleWorld, RandomRange,
};
use twinray_fixed::Fixed;
use twinray_grid::{CELL, Rect};

const PARTICLES: i32 = 100_000;
/// The side of the square rooms that the map is cut into, in cells.
const ROOM: i32 = 8;

fn whole(number: i32) -> Fixed {
    Fixed(number * Fixed::ONE.0)
}

/// Keeps a little over `particles` alive. Few of them land, as one at rest costs less.
fn fountain(particles: i32) -> Effect {
    let banded = |from, to, spread| {
        let mut curve = Curve::line(from, to);
        curve.keys[1].spread = spread;
        curve
    };
    let emitter = Emitter {
        rate: Fixed(whole(particles).0 / 2),
        prewarm: 150,
        life: RandomRange { min: 100, max: 144 },
        speed: RandomRange { min: whole(100), max: whole(300) },
        elevation: RandomRange { min: 40, max: 100 },
        effects: vec![
            ParticleModifier::Gravity(whole(40)),
            ParticleModifier::Speed(banded(Fixed::ONE, Fixed::HALF, Fixed(1 << 14))),
            ParticleModifier::Direction(banded(Fixed::ZERO, Fixed::ZERO, whole(128))),
            ParticleModifier::Size(banded(Fixed::ONE, whole(2), Fixed::HALF)),
        ],
        ..Emitter::new("spark")
    };
    Effect { emitters: vec![emitter] }
}

/// One in the middle of each room.
fn sources(count: i32) -> impl Iterator<Item = ActiveEffect> {
    (0..count).map(|index| {
        let point = (IVec2::new(index % 128, index / 128) * ROOM + ROOM / 2) * CELL + CELL / 2;
        ActiveEffect {
            id: index as u64,
            preset: 0,
            pose: EffectPose { point, ..EffectPose::default() },
        }
    })
}

fn cell_at(cell: IVec2) -> twinray_effects::ParticleCell {
    let is_solid = cell.x % ROOM == 0 || cell.y % ROOM == 0;
    twinray_effects::ParticleCell { is_solid, ..Default::default() }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for count in [100, 10_000] {
        let mut world = ParticleWorld::new([&fountain(PARTICLES / count)]);
        world.sync(sources(count), cell_at);
        assert!(world.len() >= PARTICLES as usize, "only {} are alive", world.len());
        criterion.bench_function(&format!("particles/tick-{count}-sources"), |bencher| {
            bencher.iter(|| world.tick(sources(count), cell_at));
        });
        criterion.bench_function(&format!("particles/read-{count}-sources"), |bencher| {
            bencher.iter(|| world.particles(Rect::ALL).for_each(|each| _ = black_box(each)));
        });
    }
    criterion.final_summary();
}
