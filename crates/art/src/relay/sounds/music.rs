//! The loops, which are all in E minor.

use super::synth::{glass, modulated, pad, saw, square};
use crate::asset::Asset;
use crate::instruments::{clank, pitch, run, thump};
use crate::signal::Signal;

/// `signal` with two echoes, each `delay` later than the last.
fn echoed(signal: Signal, delay: f32) -> Signal {
    let echo = signal.clone().low(&[1800.0]);
    signal.peaking_at(1.0).with(delay, 0.4, echo.clone()).with(2.0 * delay, 0.16, echo)
}

/// A note of a sequencer: a saw whose filter shuts from `cutoff`.
fn blip(note: u8, cutoff: f32) -> Signal {
    let octave = square(0.3, &[pitch(note) / 2.0]);
    saw(0.3, &[pitch(note)])
        .with(0.0, 0.6, octave)
        .low(&[cutoff, 0.3 * cutoff, 200.0, 150.0])
        .struck(0.08)
}

/// Four slow chords under an arpeggio, and a call of a few notes.
pub(super) fn title_theme() -> Asset {
    const STEP: f32 = 0.2;
    const BAR: f32 = 16.0 * STEP;
    const BARS: [([u8; 4], [u8; 3]); 4] = [
        ([40, 55, 59, 66], [71, 78, 79]),
        ([36, 55, 59, 64], [76, 74, 71]),
        ([45, 55, 60, 64], [72, 79, 76]),
        ([47, 54, 57, 62], [78, 74, 71]),
    ];
    let mut music = Signal::default();
    for (bar, (chord, call)) in BARS.into_iter().enumerate() {
        let start = bar as f32 * BAR;
        let arpeggio = [1, 2, 3, 2, 1, 3, 2, 3].map(|nth| chord[nth]).repeat(2);
        music = music
            .with(start, 0.75, pad(&chord, 1.4 * BAR))
            .with(start, 0.3, run(&arpeggio, STEP, |note| blip(note, 1300.0)))
            .with(start, 0.45, thump(pitch(chord[0]) * 0.75, 0.12))
            .with(
                start + 2.0 * STEP,
                0.5,
                echoed(run(&call, 4.0 * STEP, |note| glass(note, 0.25)), 3.0 * STEP),
            );
    }
    music.in_hall(2.0, 0.22).low(&[3500.0]).looped(4.0 * BAR, 0.65)
}

/// The hum of the station, and a signal that nobody answers.
pub(super) fn station_theme() -> Asset {
    const LENGTH: f32 = 12.0;
    let mut music = Signal::default();
    for (start, chord) in [(0.0, [40, 47, 54]), (6.0, [40, 48, 55])] {
        let air = Signal::noise(9.0, 43)
            .low(&[140.0, 260.0, 140.0])
            .low(&[400.0])
            .shaped(&[0.0, 1.0, 1.0, 0.0]);
        music = music.with(start, 0.55, pad(&chord, 9.5).low(&[500.0])).with(start, 0.3, air);
    }
    // It has a whole number of cycles, so it needs no fade.
    let mains = modulated(Signal::sine(LENGTH, &[82.5]), 0.5, 0.12);
    music
        .with(0.0, 0.25, mains)
        .with(1.5, 0.2, echoed(run(&[83, 78], 0.25, |note| glass(note, 0.12)), 0.75))
        .with(7.5, 0.16, echoed(glass(79, 0.2), 0.75))
        .with(4.8, 0.1, clank(130.0, 0.2).low(&[700.0]).in_hall(2.0, 0.6))
        .looped(LENGTH, 0.4)
}

/// A bass line in sixteenths that leans on the note above its root, over drums and a siren.
pub(super) fn boss_theme() -> Asset {
    const STEP: f32 = 0.11;
    const BAR: f32 = 16.0 * STEP;
    const RIFF: [u8; 16] = [0, 0, 12, 0, 0, 10, 0, 0, 12, 0, 0, 7, 0, 13, 12, 10];
    let snare = Signal::noise(0.2, 44).band(&[1700.0], 0.9).struck(0.035).peaking_at(1.0).with(
        0.0,
        0.6,
        thump(170.0, 0.025),
    );
    let hat = Signal::noise(0.05, 45).high(&[5000.0]).struck(0.008);
    let mut music = Signal::default();
    for (bar, (root, lead)) in
        [(40, [76, 71]), (40, [76, 79]), (41, [77, 72]), (38, [74, 75])].into_iter().enumerate()
    {
        let start = bar as f32 * BAR;
        let bass = run(&RIFF, STEP, |step| blip(root + step, 1400.0 + 120.0 * f32::from(step)));
        let siren = run(&lead, 8.0 * STEP, |note| pad(&[note, note - 12], 10.0 * STEP));
        music = music.with(start, 0.6, bass.driven(1.6)).with(start, 0.4, siren);
        for beat in 0..4 {
            let start = start + (4 * beat) as f32 * STEP;
            music = music.with(start, 0.85, thump(52.0, 0.05)).with(
                start + 2.0 * STEP,
                0.14,
                hat.clone(),
            );
            if beat % 2 == 1 {
                music = music.with(start, 0.55, snare.clone());
            }
        }
    }
    music.with(0.0, 0.3, clank(165.0, 0.15)).driven(1.2).looped(4.0 * BAR, 0.7)
}
