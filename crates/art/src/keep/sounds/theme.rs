//! The music, which is all in D minor, for two lutes, low strings and a drum.

use crate::asset::Asset;
use crate::instruments::{bowed, chime, knock, pitch, pluck, thump};
use crate::noise::random;
use crate::signal::Signal;

/// An eighth note, in seconds.
const QUAVER: f32 = 0.39;
const BAR: f32 = 8.0 * QUAVER;

/// For each bar, its chord's root and the size of its third.
const CHORDS: [(u8, u8); 8] =
    [(38, 3), (45, 3), (43, 3), (45, 4), (38, 3), (43, 3), (39, 4), (45, 4)];

/// For each bar, its notes and how many quavers each lasts.
const MELODY: [&[(u8, u8)]; 8] = [
    &[(62, 3), (65, 1), (69, 2), (67, 1), (65, 1)],
    &[(64, 3), (60, 1), (64, 4)],
    &[(62, 3), (67, 1), (70, 2), (69, 1), (67, 1)],
    &[(65, 1), (64, 1), (62, 2), (61, 4)],
    &[(62, 3), (69, 1), (74, 2), (72, 1), (69, 1)],
    &[(70, 3), (69, 1), (67, 2), (62, 2)],
    &[(63, 2), (67, 1), (70, 1), (69, 1), (67, 1), (65, 1), (63, 1)],
    &[(64, 3), (62, 1), (61, 2), (57, 2)],
];

/// Eight slow bars.
pub(super) fn keep_theme() -> Asset {
    let mut music = Signal::default();
    for (bar, (chord, notes)) in CHORDS.into_iter().zip(MELODY).enumerate() {
        let start = bar as f32 * BAR;
        music = music
            .with(start, 1.0, tune(notes, bar >= 4))
            .with(start, 0.5, broken_chord(chord, bar as u32))
            .with(start, 0.26, bowed(pitch(chord.0), 1.3 * BAR))
            .with(start, 0.12, bowed(pitch(chord.0 + 19), 1.3 * BAR))
            .with(start, 0.6, drum(bar % 4 == 3));
        if bar % 4 == 0 {
            music = music.with(start, 0.13, chime(74, 0.6));
        }
    }
    music.in_hall(2.2, 0.2).looped(8.0 * BAR, 0.7)
}

/// Strings that lean a semitone out of the key and back, under drops of water.
pub(super) fn crypt_theme() -> Asset {
    const DROPS: [u8; 4] = [81, 86, 87, 89];
    let mut music = Signal::default();
    for (bar, (root, note)) in (0..).zip([(38, 69), (39, 70), (38, 65), (37, 64)]) {
        let start = bar as f32 * BAR;
        music = music
            .with(start, 0.6, bowed(pitch(root), 1.5 * BAR))
            .with(start + QUAVER, 0.22, bowed(pitch(root + 19), 1.3 * BAR))
            .with(start, 0.5, thump(48.0, 0.11))
            .with(start + QUAVER, 0.3, thump(48.0, 0.11))
            .with(start + 3.0 * QUAVER, 0.45, pluck(pitch(note), 0.5, 1800.0));
        for nth in 0..2 {
            let drop = chime(DROPS[(4.0 * random(bar, nth)) as usize], 0.07);
            music = music.with(start + BAR * random(bar, nth + 2), 0.1, drop);
        }
    }
    music.in_hall(3.0, 0.35).looped(4.0 * BAR, 0.55)
}

/// The second half of the keep's tune, over twice as many notes and drumbeats.
pub(super) fn belfry_theme() -> Asset {
    let mut music = Signal::default().with(0.0, 0.3, chime(62, 0.7));
    for (bar, ((root, third), notes)) in CHORDS.into_iter().zip(MELODY).skip(4).enumerate() {
        let start = bar as f32 * BAR;
        music = music
            .with(start, 0.9, tune(notes, true))
            .with(start, 0.35, bowed(pitch(root), 1.3 * BAR))
            .with(start, 0.8, drum(true))
            .with(start + 2.0 * QUAVER, 0.6, drum(false));
        for (nth, step) in [0, 0, 7, 0, 12, 0, 12 + third, 7].repeat(2).into_iter().enumerate() {
            let level = if nth % 4 == 0 { 0.55 } else { 0.35 };
            let note = pluck(pitch(root + step), 0.09, 2600.0);
            music = music.with(start + nth as f32 * QUAVER / 2.0, level, note);
        }
    }
    music.in_hall(1.4, 0.15).looped(4.0 * BAR, 0.7)
}

/// Each note is a pair of strings. In the second half a viol joins them, an octave down.
fn tune(notes: &[(u8, u8)], with_viol: bool) -> Signal {
    let (mut bar, mut start) = (Signal::default(), 0.0);
    for &(note, quavers) in notes {
        let (hertz, seconds) = (pitch(note), f32::from(quavers) * QUAVER);
        let (level, ring) = (if quavers == 1 { 0.75 } else { 1.0 }, 0.15 + 0.3 * seconds);
        bar = bar.with(start, level, pluck(hertz, ring, 3500.0)).with(
            start + 0.009,
            0.6 * level,
            pluck(hertz * 1.003, ring, 2500.0),
        );
        if with_viol {
            bar = bar.with(start, 0.3, bowed(hertz / 2.0, seconds + 0.2));
        }
        start += seconds;
    }
    bar
}

fn broken_chord((root, third): (u8, u8), seed: u32) -> Signal {
    let steps = [0, 7, 12, 12 + third, 7, 12, 12 + third, 12];
    (0..).zip(steps).fold(Signal::default(), |bar, (nth, step)| {
        // A player is never quite even.
        let start = nth as f32 * QUAVER + 0.012 * random(seed, nth);
        let level = if nth == 0 { 1.0 } else { 0.5 + 0.2 * random(seed, nth + 8) };
        bar.with(start, level, pluck(pitch(root + step), 0.35, 1400.0))
    })
}

/// A heartbeat, with a roll at the end of a phrase.
fn drum(ends_phrase: bool) -> Signal {
    let roll: &[_] = if ends_phrase { &[(6.5, 0.35), (7.0, 0.5), (7.5, 0.65)] } else { &[] };
    let beats = [(0.0, 1.0), (3.0, 0.45), (4.0, 0.75)].iter().chain(roll);
    let rim = Signal::default().with(6.0 * QUAVER, 0.2, knock(330.0));
    beats.fold(rim, |bar, (quaver, level)| bar.with(quaver * QUAVER, *level, thump(55.0, 0.09)))
}
