//! Cries: a buzz from the throat, through three resonances that move from vowel to vowel.

use crate::asset::Asset;
use crate::instruments::{clank, click, crackle, knock, sawtooth, scattered, thump, whoosh};
use crate::noise::random;
use crate::signal::{STEP, Signal, follow};

/// A man's first three formants.
type Vowel = [f32; 3];

const AH: Vowel = [730.0, 1100.0, 2450.0];
const AW: Vowel = [570.0, 850.0, 2400.0];
const EE: Vowel = [300.0, 2250.0, 2950.0];
const EH: Vowel = [540.0, 1800.0, 2500.0];
const OO: Vowel = [320.0, 800.0, 2250.0];
const UH: Vowel = [620.0, 1200.0, 2400.0];

/// The timbre of a creature's voice.
#[derive(Clone, Copy)]
struct Timbre {
    /// What the formants are multiplied by: less for a larger creature.
    formants: f32,
    /// How unlike one pulse is to the next, from 0 to 1.
    rasp: f32,
    breath: f32,
}

const PLAYER: Timbre = Timbre { formants: 1.0, rasp: 0.2, breath: 0.3 };
const GUARD: Timbre = Timbre { formants: 0.92, rasp: 0.4, breath: 0.3 };
const HOUND: Timbre = Timbre { formants: 1.15, rasp: 0.8, breath: 0.7 };
const WHINE: Timbre = Timbre { formants: 1.6, rasp: 0.08, breath: 0.12 };
const SORCERER: Timbre = Timbre { formants: 1.15, rasp: 0.5, breath: 0.8 };
const WARDEN: Timbre = Timbre { formants: 0.66, rasp: 1.0, breath: 0.6 };

impl Timbre {
    /// `pitch`, `vowels` and `loudness` are contours.
    fn cry(self, seconds: f32, pitch: &[f32], vowels: &[Vowel], loudness: &[f32]) -> Signal {
        let (mut phase, mut pulse) = (0.0, 0);
        let buzz = Signal::noise(seconds, pitch[0] as u32).map(|along, air| {
            let jitter = 1.0 + (0.015 + 0.14 * self.rasp) * (random(9, pulse) - 0.5);
            let stride = follow(pitch, along) * jitter * STEP;
            phase += stride;
            if phase >= 1.0 {
                (phase, pulse) = (phase - 1.0, pulse + 1);
            }
            // A growl is every other pulse being weak.
            let strength = 1.0 - self.rasp * (0.5 * (pulse % 2) as f32 + 0.3 * random(10, pulse));
            strength * sawtooth(phase, stride) + self.breath * air * (0.4 + phase)
        });
        let formants = [(5.0, 1.0), (8.0, 0.7), (10.0, 0.35)].into_iter().enumerate();
        let mouth = formants.fold(Signal::default(), |sum, (nth, (quality, level))| {
            let centre = Vec::from_iter(vowels.iter().map(|vowel| vowel[nth] * self.formants));
            sum.with(0.0, level, buzz.clone().band(&centre, quality))
        });
        mouth
            .with(0.0, 0.3, buzz.low(&[350.0]))
            .shaped(loudness)
            .driven(1.0 + self.rasp)
            .low(&[5000.0])
    }

    /// The breath that starts a word with an H.
    fn huff(self, vowel: Vowel) -> Signal {
        Self { breath: 12.0, ..self }.cry(0.11, &[120.0], &[vowel], &[0.0, 0.8, 1.0, 0.0])
    }
}

const SHORT: &[f32] = &[0.0, 1.0, 0.95, 0.8, 0.6, 0.35, 0.0];
const LONG: &[f32] = &[0.0, 1.0, 1.0, 0.95, 0.9, 0.85, 0.75, 0.65, 0.5, 0.4, 0.25, 0.0];

/// A suit of armour hitting the floor. A larger `size` rings lower.
fn clatter(size: f32) -> Signal {
    let plates = scattered(0.4 * size, 7, &[1.0, 0.5, 0.15], |kind| {
        clank((420.0 + 600.0 * kind) / size, 0.03 * size)
    });
    thump(75.0 / size.sqrt(), 0.05 * size).with(0.0, 0.7, plates)
}

pub(super) fn hurt() -> Asset {
    let grunt = PLAYER.cry(0.24, &[165.0, 175.0, 135.0, 100.0], &[UH, UH, OO], SHORT);
    grunt.with(0.0, 0.6, thump(90.0, 0.025)).in_hall(0.3, 0.08).once(0.7)
}

pub(super) fn death() -> Asset {
    let groan =
        PLAYER.cry(1.1, &[190.0, 225.0, 190.0, 150.0, 110.0, 70.0], &[AH, AH, AW, UH, OO], LONG);
    let falling = groan.with(0.85, 0.9, thump(65.0, 0.07));
    falling
        .with(1.5, 0.5, thump(50.0, 0.04))
        .with(1.75, 0.3, thump(46.0, 0.05))
        .in_hall(1.2, 0.18)
        .once(0.8)
}

/// "Halt!"
pub(super) fn guard_alert() -> Asset {
    let word = GUARD.cry(
        0.36,
        &[150.0, 195.0, 190.0, 165.0, 125.0],
        &[AH, AH, AW, OO],
        &[0.0, 1.0, 1.0, 0.95, 0.85, 0.7, 0.0],
    );
    let stop = Signal::noise(0.08, 11).band(&[4200.0, 3200.0], 1.5).struck(0.015);
    word.with(0.0, 0.2, GUARD.huff(AH)).with(0.4, 0.3, stop).in_hall(0.7, 0.18).once(0.75)
}

pub(super) fn guard_pain() -> Asset {
    let grunt = GUARD.cry(0.26, &[190.0, 215.0, 160.0, 115.0], &[EH, AH, UH], SHORT);
    grunt.with(0.0, 0.35, clank(640.0, 0.025)).in_hall(0.5, 0.14).once(0.7)
}

pub(super) fn guard_death() -> Asset {
    let cry = GUARD.cry(0.62, &[210.0, 250.0, 200.0, 140.0, 80.0], &[EH, AH, AH, AW, UH], LONG);
    cry.with(0.36, 0.9, clatter(1.0)).in_hall(0.8, 0.16).once(0.8)
}

fn bark(top: f32) -> Signal {
    let pitch = [0.6, 1.0, 0.95, 0.7, 0.5].map(|share| share * top);
    HOUND.cry(0.17, &pitch, &[OO, AH, AH, AW, OO], SHORT)
}

fn growl(seconds: f32) -> Signal {
    HOUND.cry(seconds, &[62.0, 78.0, 70.0, 95.0], &[OO, AW, UH], &[0.0, 0.8, 0.9, 1.0, 0.0])
}

pub(super) fn hound_alert() -> Asset {
    let barks =
        growl(0.3).peaking_at(0.45).with(0.22, 1.0, bark(400.0)).with(0.48, 0.9, bark(370.0));
    barks.in_hall(0.7, 0.18).once(0.75)
}

pub(super) fn hound_pain() -> Asset {
    let yelp = WHINE.cry(0.2, &[650.0, 1050.0, 950.0, 720.0, 560.0], &[EH, AH, OO], SHORT);
    yelp.in_hall(0.5, 0.14).once(0.55)
}

pub(super) fn hound_death() -> Asset {
    let howl =
        WHINE.cry(0.55, &[700.0, 1000.0, 880.0, 700.0, 560.0, 420.0], &[EH, AH, AW, OO], LONG);
    let whimper = WHINE.cry(0.3, &[560.0, 600.0, 480.0, 360.0], &[OO], SHORT);
    howl.with(0.3, 0.8, thump(85.0, 0.04)).with(0.62, 0.25, whimper).in_hall(0.7, 0.16).once(0.65)
}

pub(super) fn bite() -> Asset {
    let teeth = knock(900.0).with(0.012, 2.0, click(3200.0));
    let snarl = HOUND.cry(0.22, &[150.0, 190.0, 110.0, 80.0], &[AH, EH, OO], SHORT);
    snarl
        .peaking_at(0.7)
        .with(0.03, 1.0, teeth)
        .with(0.03, 0.5, thump(120.0, 0.02))
        .in_hall(0.3, 0.1)
        .once(0.75)
}

/// A cackle, shadowed by a voice an octave lower.
pub(super) fn sorcerer_alert() -> Asset {
    let laugh = (0..5).fold(Signal::default(), |laugh, nth| {
        let (start, top) = (0.15 * nth as f32, 340.0 - 26.0 * nth as f32);
        let seconds = if nth == 4 { 0.34 } else { 0.12 };
        let syllable =
            |top: f32| SORCERER.cry(seconds, &[0.9 * top, top, 0.8 * top], &[EH, AH], SHORT);
        laugh.with(start, 0.25, SORCERER.huff(EH)).with(start + 0.04, 1.0, syllable(top)).with(
            start + 0.05,
            0.45,
            syllable(top / 2.0),
        )
    });
    laugh.in_hall(1.3, 0.28).once(0.7)
}

pub(super) fn sorcerer_death() -> Asset {
    let shriek = |share: f32| {
        let pitch = [380.0, 560.0, 520.0, 400.0, 260.0, 130.0].map(|hertz| hertz * share);
        SORCERER.cry(0.95, &pitch, &[EE, EH, AH, AW, OO], LONG)
    };
    let bones = scattered(0.45, 11, &[1.0, 0.7, 0.2], |kind| knock(600.0 + 700.0 * kind));
    shriek(1.0)
        .with(0.02, 0.5, shriek(0.71))
        .with(0.2, 0.4, whoosh(0.9, &[3000.0, 900.0, 250.0]))
        .with(0.55, 0.6, bones)
        .in_hall(1.4, 0.26)
        .once(0.75)
}

fn roar(seconds: f32, pitch: &[f32], vowels: &[Vowel]) -> Signal {
    let fifth = Vec::from_iter(pitch.iter().map(|hertz| hertz * 1.49));
    let upper = Timbre { formants: 0.85, ..WARDEN }.cry(seconds, &fifth, vowels, LONG);
    WARDEN.cry(seconds, pitch, vowels, LONG).with(0.0, 0.6, upper).with(
        0.1,
        0.25,
        crackle(seconds, 30),
    )
}

pub(super) fn warden_alert() -> Asset {
    roar(1.4, &[60.0, 92.0, 100.0, 94.0, 82.0, 55.0], &[OO, AH, AH, AH, AW, OO])
        .with(0.0, 0.7, clatter(1.3))
        .in_hall(1.5, 0.22)
        .once(0.9)
}

pub(super) fn warden_death() -> Asset {
    let quench =
        Signal::noise(1.5, 12).band(&[5000.0, 2500.0], 1.0).shaped(&[0.0, 1.0, 0.7, 0.4, 0.2, 0.0]);
    roar(1.7, &[100.0, 125.0, 105.0, 80.0, 55.0, 34.0], &[EH, AH, AH, AW, OO, OO])
        .with(0.6, 1.5, clatter(2.2))
        .with(1.2, 0.2, quench)
        .in_hall(1.7, 0.22)
        .once(0.9)
}
