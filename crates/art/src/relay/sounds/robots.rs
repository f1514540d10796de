//! The machines' voices.

use super::synth::{beep, boom, gated, modulated, saw, square};
use crate::asset::Asset;
use crate::instruments::{clank, click, crackle, pitch, run, scattered, thump};
use crate::signal::Signal;

/// A syllable on one note, whose two formants follow contours.
fn syllable(seconds: f32, hertz: f32, formants: [&[f32]; 2]) -> Signal {
    let buzz = saw(seconds, &[hertz]);
    let vowel = buzz.clone().band(formants[0], 5.0).peaking_at(1.0);
    gated(modulated(vowel.with(0.0, 0.7, buzz.band(formants[1], 7.0)), 0.31 * hertz, 0.3))
}

/// Three syllables, with the vowels of "intruder".
pub(super) fn sentry_alert() -> Asset {
    syllable(0.15, 98.0, [&[400.0, 280.0], &[2000.0, 1700.0]])
        .with(0.17, 0.4, click(3800.0))
        .with(0.2, 1.3, syllable(0.24, 117.0, [&[380.0, 300.0], &[1300.0, 870.0]]))
        .with(0.47, 1.2, syllable(0.24, 87.0, [&[400.0, 520.0, 480.0], &[1600.0, 1350.0]]))
        .driven(2.0)
        .in_hall(0.35, 0.15)
        .once(0.7)
}

pub(super) fn crawler_alert() -> Asset {
    let chirp =
        |kind: f32| square(0.04, &[1100.0 + 900.0 * kind, 2600.0]).low(&[4000.0]).struck(0.012);
    scattered(0.42, 11, &[0.6, 1.0, 0.8], chirp).once(0.5)
}

pub(super) fn crawler_bite() -> Asset {
    let cutter =
        modulated(saw(0.2, &[700.0, 1300.0, 500.0]), 170.0, 1.0).low(&[4000.0]).struck(0.06);
    cutter.with(0.0, 1.0, clank(1300.0, 0.01)).with(0.07, 1.0, clank(1050.0, 0.012)).once(0.6)
}

pub(super) fn drone_alert() -> Asset {
    let scan = gated(Signal::sine(0.3, &[700.0, 1500.0, 900.0, 1900.0]));
    modulated(scan, 40.0, 0.3)
        .with(0.32, 0.7, run(&[91, 91], 0.08, |note| beep(note, 0.05)))
        .once(0.45)
}

/// A horn of three low notes that clash.
pub(super) fn overseer_alert() -> Asset {
    let voice =
        |note| syllable(1.5, pitch(note), [&[250.0, 700.0, 620.0, 300.0], &[700.0, 1150.0, 800.0]]);
    run(&[33, 39, 45], 0.04, voice)
        .driven(2.5)
        .with(0.0, 0.9, thump(42.0, 0.16))
        .in_hall(0.7, 0.2)
        .once(0.9)
}

pub(super) fn pain() -> Asset {
    let glitch = modulated(square(0.14, &[520.0, 260.0, 700.0, 200.0]), 63.0, 0.6).low(&[3000.0]);
    clank(540.0, 0.025).peaking_at(1.0).with(0.02, 0.5, gated(glitch)).once(0.55)
}

/// A machine that bursts, and winds down from `hertz` over `seconds`.
fn wrecked(hertz: f32, seconds: f32) -> Signal {
    let fall = [1.0, 0.6, 0.36, 0.2, 0.1].map(|share| share * hertz);
    let whine = modulated(saw(seconds, &fall).low(&[3000.0, 400.0]), 19.0, 0.35)
        .shaped(&[1.0, 0.9, 0.7, 0.0]);
    let debris = scattered(0.4 * seconds, 4, &[1.0, 0.4], |kind| clank(250.0 + 500.0 * kind, 0.03));
    boom(seconds).with(0.03, 0.55, whine).with(0.05, 0.3, crackle(0.6 * seconds, 14)).with(
        0.6 * seconds,
        0.35,
        debris,
    )
}

pub(super) fn death(hertz: f32, seconds: f32) -> Asset {
    wrecked(hertz, seconds).once(0.78)
}

pub(super) fn overseer_death() -> Asset {
    wrecked(330.0, 2.2).with(0.3, 0.8, boom(0.7)).with(0.65, 1.1, boom(1.8)).once(0.95)
}
