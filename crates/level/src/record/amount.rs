//! One type that holds a number of any type that a record can have.

use std::fmt;

use twinray_fixed::Fixed;

/// A whole number or a [`Fixed`], in 65,536ths. It is shown as an author would write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(pub i64);

impl Amount {
    /// The amount of a whole number.
    pub const fn of(whole: i64) -> Self {
        Self(whole.saturating_mul(1 << 16))
    }

    /// Without its fraction.
    pub const fn whole(self) -> i64 {
        self.0 >> 16
    }
}

impl fmt::Display for Amount {
    /// Uses the fewest decimals that identify this number. Five are always enough.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let fraction = size & 0xffff;
        let digits = |scale: u64| (fraction * scale + (1 << 15)) >> 16;
        let is_enough = |scale: u64| ((digits(scale) << 16) + scale / 2) / scale == fraction;
        write!(formatter, "{}{}", if self.0 < 0 { "-" } else { "" }, size >> 16)?;
        match (0..5).find(|&places| is_enough(10_u64.pow(places))).unwrap_or(5) {
            0 => Ok(()),
            places => write!(formatter, ".{:01$}", digits(10_u64.pow(places)), places as usize),
        }
    }
}

/// A number of any type that a record holds.
pub trait Number {
    /// Its value.
    fn get(&self) -> Amount;

    /// Stores `amount`, which must be within its [capacity](Self::capacity).
    fn set(&mut self, amount: Amount);

    /// The least and the most that a file can give it.
    fn capacity(&self) -> [Amount; 2];

    /// Whether it can have a fraction.
    fn is_decimal(&self) -> bool {
        false
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $most:expr),+) => {$(
        impl Number for $type {
            fn get(&self) -> Amount {
                Amount::of(*self as i64)
            }

            fn set(&mut self, amount: Amount) {
                *self = amount.whole() as Self;
            }

            fn capacity(&self) -> [Amount; 2] {
                [Self::MIN.get(), Amount::of($most.into())]
            }
        }
    )+};
}

whole_numbers!(u8: u8::MAX, u16: u16::MAX, i32: i32::MAX, u32: i32::MAX, usize: i32::MAX);

impl Number for Fixed {
    fn get(&self) -> Amount {
        Amount(self.0.into())
    }

    fn set(&mut self, amount: Amount) {
        self.0 = amount.0 as i32;
    }

    fn capacity(&self) -> [Amount; 2] {
        [-i32::MAX, i32::MAX].map(|end| Self(end).get())
    }

    fn is_decimal(&self) -> bool {
        true
    }
}
