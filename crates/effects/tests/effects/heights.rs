//! Particles among steps, pits and drops.

use glam::IVec2;
use twinray_effects::{EffectPose, Emitter, Particle, ParticleCell, RandomRange};
use twinray_grid::{CELL, Heights};

use crate::fixture::{HOME, UNIT, assert_near, run, volley};

/// A flat cell as far as that of [`HOME`], and to the east one of these heights, in units.
fn beyond<const FLOOR: i32, const CEILING: i32>(cell: IVec2) -> ParticleCell {
    let own = Heights { floor: FLOOR * UNIT, ceiling: CEILING * UNIT, sky: 0 };
    ParticleCell { is_solid: false, heights: if cell.x > 10 { own } else { Heights::FLAT } }
}

/// A particle that has flown east from `height`, sinking at an `elevation` in 512ths of a turn.
fn flown(height: i32, elevation: i32, cell_at: fn(IVec2) -> ParticleCell) -> Particle {
    let emitter = Emitter { elevation: RandomRange::exactly(elevation), ..volley(1) };
    run(emitter, EffectPose { height: height * UNIT, ..HOME }, 110, cell_at)[0]
}

#[test]
fn a_step_and_a_drop_stop_a_particle_that_meets_them_and_no_other() {
    for cell_at in [beyond::<40, 64>, beyond::<0, 24>] {
        assert_near(flown(32, 0, cell_at).point.x, 11 * CELL - UNIT, 2);
    }
    assert_eq!(flown(32, 0, beyond::<24, 40>).point.x, HOME.point.x + 110 * UNIT);
}

#[test]
fn a_particle_lands_on_the_floor_of_the_cell_that_it_is_in() {
    assert_eq!(flown(60, -64, beyond::<16, 64>).height, 16 * UNIT);
    assert_eq!(flown(40, -64, beyond::<{ -20 }, 64>).height, -20 * UNIT);
}

#[test]
fn a_particle_is_born_below_height_0_but_not_below_its_floor() {
    let born = |height: i32| {
        let pose = EffectPose { point: HOME.point + CELL, height: height * UNIT, ..HOME };
        run(volley(1), pose, 0, beyond::<{ -100 }, 64>)[0].height / UNIT
    };
    assert_eq!([born(-50), born(-150)], [-50, -100]);
}
