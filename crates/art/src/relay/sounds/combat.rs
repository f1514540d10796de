//! The guns, and the player's wounds.

use super::synth::{beep, boom, gated, hiss, modulated, saw, zap};
use crate::asset::Asset;
use crate::instruments::{clank, click, crackle, run, scattered, thump};
use crate::signal::Signal;

pub(super) fn pistol() -> Asset {
    zap(2900.0, 0.2)
        .driven(1.8)
        .with(0.0, 0.7, thump(120.0, 0.025))
        .with(0.0, 0.5, click(3500.0))
        .in_hall(0.4, 0.14)
        .once(0.75)
}

/// Three barrels at once, and then the slide.
pub(super) fn scatter() -> Asset {
    let barrels = run(&[15, 11, 8], 0.012, |hundreds| zap(100.0 * f32::from(hundreds), 0.3));
    boom(0.55)
        .with(0.0, 0.7, barrels)
        .driven(2.0)
        .with(0.3, 0.25, clank(620.0, 0.014))
        .with(0.43, 0.3, clank(860.0, 0.012))
        .in_hall(0.5, 0.14)
        .once(0.92)
}

/// A rougher shot than the player's. A smaller `pitch` is a larger gun.
pub(super) fn enemy_shot(pitch: f32) -> Asset {
    modulated(zap(1700.0 * pitch, 0.3 / pitch), 90.0 * pitch, 0.4)
        .driven(2.5)
        .with(0.0, 0.7, thump(60.0 + 40.0 * pitch, 0.035 / pitch))
        .in_hall(0.45, 0.2)
        .once(0.72)
}

pub(super) fn empty() -> Asset {
    click(2200.0).peaking_at(1.0).with(0.02, 0.4, beep(50, 0.06)).once(0.4)
}

pub(super) fn impact() -> Asset {
    let sizzle = Signal::noise(0.2, 42).band(&[3600.0, 1200.0], 2.0).struck(0.03);
    thump(150.0, 0.02)
        .peaking_at(1.0)
        .with(0.0, 0.9, sizzle)
        .with(0.02, 0.5, crackle(0.15, 7))
        .once(0.5)
}

pub(super) fn explosion() -> Asset {
    let shrapnel = scattered(0.7, 7, &[1.0, 0.2], |kind| clank(400.0 + 700.0 * kind, 0.03));
    boom(1.4).with(0.0, 0.4, zap(700.0, 0.5)).with(0.2, 0.14, shrapnel).once(0.95)
}

/// A blow on the suit, and its warning.
pub(super) fn hurt() -> Asset {
    let buzz = saw(0.2, &[190.0, 110.0]).low(&[1600.0, 400.0]).struck(0.06);
    thump(75.0, 0.04)
        .peaking_at(1.0)
        .with(0.0, 0.7, buzz)
        .driven(2.2)
        .with(0.1, 0.16, beep(83, 0.07))
        .once(0.75)
}

/// The suit loses its air, and its monitor its pulse.
pub(super) fn death() -> Asset {
    boom(0.5)
        .with(0.05, 0.3, hiss(0.6))
        .with(0.0, 0.5, saw(1.0, &[220.0, 90.0, 40.0]).low(&[1200.0, 150.0]).struck(0.3))
        .with(0.5, 0.2, run(&[81, 81], 0.3, |note| beep(note, 0.08)))
        .with(1.1, 0.2, gated(Signal::sine(0.9, &[880.0])))
        .once(0.8)
}
