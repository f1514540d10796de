//! The checking of a caller's numbers, and their rounding to fixed point.
#![expect(clippy::float_arithmetic, reason = "floats end here")]

use std::f32::consts::FRAC_PI_2;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use glam::{IVec2, IVec3};
use twinray_fixed::wide::mul_div;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::{CELL, Heights};

use crate::Error;

/// How far from 0 a floor or a ceiling can be, in cells.
pub(crate) const MAX_HEIGHT: f32 = (Heights::MAX / CELL) as f32;
/// The heights that a floor or a ceiling can have.
pub(crate) const HEIGHTS: RangeInclusive<f32> = -MAX_HEIGHT..=MAX_HEIGHT;

/// `value`, if it is in `range`.
pub(crate) fn checked<T: Copy + PartialOrd + Into<f64>>(
    what: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    let (min, max) = ((*range.start()).into(), (*range.end()).into());
    range.contains(&value).then_some(value).ok_or(Error::OutOfRange {
        what,
        value: value.into(),
        min,
        max,
    })
}

pub(crate) fn same_length(what: &'static str, expected: usize, actual: usize) -> Result<(), Error> {
    (expected == actual).then_some(()).ok_or(Error::WrongLength { what, expected, actual })
}

/// `value` times `one`, if it is in `range`.
pub(crate) fn scaled(
    what: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
    one: i32,
) -> Result<i32, Error> {
    Ok((f64::from(checked(what, value, range)?) * f64::from(one)).round() as i32)
}

/// Converts a length from 16.16 fixed point to cells.
pub(crate) fn to_cells(length: i32) -> f32 {
    length as f32 / CELL as f32
}

/// A point of a world of `size` cells. `what` names its coordinates.
pub(crate) fn point(
    what: [&'static str; 3],
    [x, y, z]: [f32; 3],
    size: IVec2,
) -> Result<IVec3, Error> {
    let along = |axis: usize, value: f32| {
        Ok::<_, Error>(
            scaled(what[axis], value, 0.0..=size[axis] as f32, CELL)?.min(size[axis] * CELL - 1),
        )
    };
    Ok(IVec3::new(
        along(0, x)?,
        along(1, y)?,
        scaled(what[2], z, -2.0 * MAX_HEIGHT..=2.0 * MAX_HEIGHT, CELL)?,
    ))
}

/// An angle, if it is in `range`.
pub(crate) fn angle_in(
    what: &'static str,
    radians: f32,
    range: RangeInclusive<f32>,
) -> Result<Angle, Error> {
    let turns = f64::from(checked(what, radians, range)?) / TAU;
    Ok(Angle((turns.fract() * 65_536.0).round() as i32 as u16))
}

/// Any finite angle.
pub(crate) fn angle(what: &'static str, radians: f32) -> Result<Angle, Error> {
    angle_in(what, radians, f32::MIN..=f32::MAX)
}

/// The slope of an angle above the horizon.
pub(crate) fn slope(what: &'static str, radians: f32) -> Result<Fixed, Error> {
    let pitch = angle_in(what, radians, -FRAC_PI_2..=FRAC_PI_2)?;
    Ok(Fixed(mul_div(pitch.sin().abs(), Fixed::ONE.0, pitch.cos().max(1)) * pitch.sin().signum()))
}

pub(crate) fn colour(channels: [u8; 3]) -> Rgb {
    Rgb::from_channels(channels.map(u32::from))
}
