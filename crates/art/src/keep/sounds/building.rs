//! The building: its doors, locks, machinery and bell.

use crate::asset::Asset;
use crate::curve::sin;
use crate::instruments::{
    chime, clank, click, crackle, creak, grinding, knock, ringing, scattered, thump, whoosh,
};
use crate::signal::Signal;

fn chain(seconds: f32, links: u32) -> Signal {
    scattered(seconds, links, &[0.7, 1.0, 0.6], |kind| clank(900.0 + 500.0 * kind, 0.012))
}

pub(super) fn door_open() -> Asset {
    clank(520.0, 0.02)
        .peaking_at(0.7)
        .with(0.0, 0.6, knock(170.0))
        .with(0.06, 0.6, grinding(0.7, &[300.0, 480.0]))
        .with(0.1, 0.6, creak(0.62, &[45.0, 95.0, 150.0, 120.0, 170.0]))
        .with(0.1, 0.16, chain(0.55, 10))
        .in_hall(0.8, 0.16)
        .once(0.6)
}

pub(super) fn door_close() -> Asset {
    grinding(0.5, &[460.0, 300.0])
        .peaking_at(0.4)
        .with(0.0, 0.3, creak(0.42, &[140.0, 100.0, 50.0]))
        .with(0.44, 1.0, thump(62.0, 0.055))
        .with(0.44, 0.8, knock(135.0))
        .with(0.5, 0.3, clank(610.0, 0.02))
        .in_hall(0.9, 0.18)
        .once(0.7)
}

/// A handle that is tried three times.
pub(super) fn locked() -> Asset {
    let tries = [(0.0, 1.0, 430.0), (0.12, 0.7, 470.0), (0.21, 0.85, 415.0)];
    let rattle = tries.into_iter().fold(Signal::default(), |sum, (start, level, base)| {
        sum.with(start, level, clank(base, 0.016)).with(
            start + 0.008,
            0.8 * level,
            knock(0.35 * base),
        )
    });
    rattle.in_hall(0.5, 0.12).once(0.6)
}

/// A key turns past three wards, and the bolt slides home.
pub(super) fn unlock() -> Asset {
    chain(0.18, 4)
        .peaking_at(0.45)
        .with(0.17, 0.3, whoosh(0.16, &[1800.0, 3400.0]))
        .with(0.3, 1.0, clank(560.0, 0.04))
        .with(0.3, 0.7, knock(190.0))
        .in_hall(0.6, 0.14)
        .once(0.65)
}

pub(super) fn switch() -> Asset {
    let ratchet = scattered(0.15, 5, &[0.6, 1.0], |kind| clank(1100.0 + 100.0 * kind, 0.007));
    ratchet
        .peaking_at(0.5)
        .with(0.16, 1.0, clank(310.0, 0.045))
        .with(0.16, 0.9, thump(80.0, 0.04))
        .in_hall(0.8, 0.18)
        .once(0.7)
}

pub(super) fn push_wall() -> Asset {
    thump(58.0, 0.06)
        .with(0.03, 1.0, grinding(1.9, &[260.0, 420.0, 340.0, 450.0, 280.0]))
        .with(0.15, 0.15, crackle(2.0, 40))
        .with(1.78, 0.8, thump(50.0, 0.08))
        .in_hall(1.0, 0.16)
        .once(0.75)
}

/// A rising shimmer that breaks into bells.
pub(super) fn portal() -> Asset {
    let rise = [1.0, 1.5, 2.01, 3.02].into_iter().fold(Signal::default(), |sum, ratio| {
        let glide =
            Signal::sine(0.7, &[140.0, 200.0, 420.0, 587.0, 600.0].map(|hertz| hertz * ratio));
        sum.with(
            0.0,
            1.0 / ratio,
            glide.map(|along, sample| sample * (0.7 + 0.3 * sin(11.0 * along * ratio))),
        )
    });
    let bells =
        scattered(0.5, 9, &[1.0, 0.3], |kind| chime([86, 89, 93, 98][(4.0 * kind) as usize], 0.08));
    rise.shaped(&[0.0, 0.9, 1.0, 0.7, 0.0])
        .peaking_at(1.0)
        .with(0.0, 0.7, whoosh(0.7, &[300.0, 1200.0, 4200.0]))
        .with(0.28, 0.45, bells)
        .in_hall(1.3, 0.3)
        .once(0.6)
}

/// A church bell on D, with its hum an octave below and its minor third above. Close pairs beat.
pub(super) fn bell() -> Asset {
    const OVERTONES: &[(f32, f32)] = &[
        (0.5, 0.55),
        (0.504, 0.2),
        (1.0, 0.7),
        (1.006, 0.3),
        (1.19, 0.8),
        (1.5, 0.3),
        (2.0, 1.0),
        (2.009, 0.4),
        (2.52, 0.3),
        (2.67, 0.25),
        (3.01, 0.5),
        (4.12, 0.35),
        (5.37, 0.2),
        (6.71, 0.12),
    ];
    ringing(293.7, 0.42, OVERTONES).with(0.0, 1.5, click(1900.0)).in_hall(1.2, 0.12).once(0.75)
}
