//! The sway of the weapon in hand.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{Angle, Fixed, UNIT_BITS};
use twinray_game::Simulation;

use crate::smooth_follow::SmoothFollow;

/// How far the weapon swings sideways and dips, in 65,536ths of its height.
const SWAY: IVec2 = IVec2::new(5200, 4200);
/// The part of a whole swing, side to side and back, that one unit of walking makes, in 65,536ths.
const PACE: u16 = 448;

/// The offset of the weapon in hand. It swings as the player walks, comes to rest when they stop,
/// and raises a new weapon from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeaponSway {
    /// In 65,536ths of the weapon's height. It is never above its rest.
    pub(crate) offset: SmoothFollow,
    stride: u16,
    /// The index of the held weapon in the rules.
    weapon: Option<usize>,
}

impl WeaponSway {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        let (player, weapons) = (&simulation.state().player, &simulation.prepared().rules.weapons);
        let weapon = weapons.keys().position(|name| Some(name) == player.weapon.as_ref());
        Self { offset: SmoothFollow::at(IVec2::ZERO), stride: player.distance_walked, weapon }
    }

    /// Runs one tick of the level's clock.
    pub(crate) fn tick(&mut self, simulation: &Simulation) {
        let now = Self::new(simulation);
        if now.weapon != self.weapon {
            self.offset = SmoothFollow::at(IVec2::Y * Fixed::HALF.0);
        }
        let phase = Angle(now.stride.wrapping_mul(PACE));
        let swing = IVec2::new(
            mul_shift(SWAY.x, phase.sin(), UNIT_BITS),
            mul_shift(SWAY.y, phase.cos().abs(), UNIT_BITS),
        );
        self.offset.tick(swing * i32::from(now.stride != self.stride));
        *self = Self { offset: self.offset, ..now };
    }
}
