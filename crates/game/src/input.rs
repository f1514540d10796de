//! One tick's input, whatever device or file it came from.

use std::ops::BitOr;

use twinray_fixed::{Angle, Fixed};

/// A set of buttons. Run, fire and crouch are set in every tick while they are held, and the
/// others in one tick for each press. Replays hold the bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Doubles the speed.
    pub const RUN: Self = Self(1);
    /// Switches the flashlight.
    pub const FLASHLIGHT: Self = Self(1 << 1);
    /// Uses what is in reach, or turns a dialog's page.
    pub const USE: Self = Self(1 << 2);
    /// Attacks for as long as it is held.
    pub const FIRE: Self = Self(1 << 3);
    /// Takes the weapon after the one in hand.
    pub const NEXT_WEAPON: Self = Self(1 << 4);
    /// Takes the one before it.
    pub const PREVIOUS_WEAPON: Self = Self(1 << 5);
    /// Pauses or resumes.
    pub const PAUSE: Self = Self(1 << 6);
    /// Starts the level again, when dead or paused.
    pub const RESTART: Self = Self(1 << 7);
    /// Starts the level's first cutscene that no trigger does.
    pub const CUTSCENE: Self = Self(1 << 8);
    /// Ends a cutscene or a dialog.
    pub const SKIP: Self = Self(1 << 9);
    /// With [`RESTART`](Self::RESTART), goes back past any `checkpoint` action.
    pub const FROM_ENTRY: Self = Self(1 << 10);
    /// Jumps, in a game that allows it.
    pub const JUMP: Self = Self(1 << 11);
    /// Crouches for as long as it is held, in a game that allows it.
    pub const CROUCH: Self = Self(1 << 12);

    /// Whether all of `buttons` are in the set.
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One tick's input. Every value is valid, and the default asks for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// 1 is full speed ahead and −1 full speed back.
    pub forward: Fixed,
    /// 1 is full speed to the right and −1 to the left.
    pub strafe: Fixed,
    /// How far to turn to the right, before moving.
    pub turn: Angle,
    /// How much slope to add to the line of sight. Positive is up.
    pub pitch: Fixed,
    /// What is held or has just been pressed.
    pub buttons: Buttons,
    /// The slot of the weapon to take in hand, from 1 to 9. 0 asks for none.
    pub slot: u8,
}

impl Input {
    /// How far a held key turns in a tick: a full turn in a little under three seconds.
    pub const KEY_TURN: Angle = Angle::from_512ths(3);

    /// `forward` and `strafe` in 16.16, shortened to a length of 1 if they are longer. Two keys
    /// held together come out as 46341/65536 each.
    pub(crate) fn movement(&self) -> [i64; 2] {
        let one = i64::from(Fixed::ONE.0);
        let [x, y] = [self.forward, self.strafe].map(|axis| i64::from(axis.0).clamp(-one, one));
        let length = (x * x + y * y).isqrt().max(one);
        [x * one / length, y * one / length]
    }
}
