//! A sound while it is being made. Times are in seconds and frequencies in hertz.
//!
//! A contour is a list of values, spread evenly over the sound's length and joined by straight lines.

use super::asset::Asset;
use super::curve::{cos, ramp, sin, smoothstep};
use super::noise::random;

/// Samples in a second.
pub(super) const RATE: u32 = 22_050;
pub(super) const STEP: f32 = 1.0 / RATE as f32;

/// Mono audio samples, at [`RATE`].
#[derive(Clone, Default)]
pub(super) struct Signal(pub Vec<f32>);

pub(super) fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

/// The value of a contour, `along` it from 0 to 1.
pub(super) fn follow(contour: &[f32], along: f32) -> f32 {
    if let [only] = contour { *only } else { ramp(contour, along) }
}

/// What to multiply by every `interval`, in order to halve in `half_life`.
pub(super) fn decay(interval: f32, half_life: f32) -> f32 {
    let x = std::f32::consts::LN_2 * interval / half_life;
    1.0 / (1.0 + x + x * x / 2.0)
}

impl Signal {
    /// Calls `sample` in order, with how far along the sound it is, from 0 to 1.
    pub(super) fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        let count = samples(seconds);
        Self((0..count).map(|nth| sample(nth as f32 / count as f32)).collect())
    }

    pub(super) fn noise(seconds: f32, seed: u32) -> Self {
        Self((0..samples(seconds)).map(|nth| 2.0 * random(seed, nth as u32) - 1.0).collect())
    }

    pub(super) fn sine(seconds: f32, pitch: &[f32]) -> Self {
        let mut phase = 0.0;
        Self::of(seconds, |along| {
            phase = (phase + follow(pitch, along) * STEP).fract();
            sin(phase)
        })
    }

    /// Changes each sample in order, given how far along it is.
    pub(super) fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let count = self.0.len() as f32;
        for (nth, sample) in self.0.iter_mut().enumerate() {
            *sample = change(nth as f32 / count, *sample);
        }
        self
    }

    /// With its loudness following a contour, which is squared to sound even.
    pub(super) fn shaped(self, loudness: &[f32]) -> Self {
        self.map(|along, sample| sample * follow(loudness, along) * follow(loudness, along))
    }

    /// Starts at once and dies away, with no click at either end.
    pub(super) fn struck(self, half_life: f32) -> Self {
        let (length, loss) = (self.0.len() as f32 * STEP, decay(STEP, half_life));
        let mut level = 1.0;
        self.map(|along, sample| {
            level *= loss;
            sample * level * smoothstep(0.0, 0.001, along * length) * smoothstep(1.0, 0.75, along)
        })
    }

    pub(super) fn low(self, cutoff: &[f32]) -> Self {
        self.filtered(|along| follow(cutoff, along), 0.7, [1.0, 0.0, 0.0])
    }

    pub(super) fn high(self, cutoff: &[f32]) -> Self {
        self.filtered(|along| follow(cutoff, along), 0.7, [0.0, 0.0, 1.0])
    }

    /// Keeps a band that is its `centre` divided by `quality` wide.
    pub(super) fn band(self, centre: &[f32], quality: f32) -> Self {
        self.filtered(|along| follow(centre, along), quality, [0.0, 1.0 / quality, 0.0])
    }

    /// A state-variable filter, which stays stable however fast it is swept. `blend` weighs its low,
    /// band and high outputs.
    fn filtered(self, frequency: impl Fn(f32) -> f32, quality: f32, blend: [f32; 3]) -> Self {
        let (mut first, mut second) = (0.0, 0.0);
        self.map(|along, sample| {
            let angle = frequency(along) * STEP / 2.0;
            let gain = sin(angle) / cos(angle);
            let damping = 1.0 / quality + gain;
            let high = (sample - damping * first - second) / (1.0 + gain * damping);
            let band = gain * high + first;
            let low = gain * band + second;
            (first, second) = (band + gain * high, low + gain * band);
            low * blend[0] + band * blend[1] + high * blend[2]
        })
    }

    /// Squashes its peaks, which makes it denser and rougher.
    pub(super) fn driven(self, drive: f32) -> Self {
        self.peaking_at(drive).map(|_, sample| sample / (1.0 + sample * sample).sqrt())
    }

    pub(super) fn peaking_at(self, peak: f32) -> Self {
        let gain = peak / self.0.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
        self.map(|_, sample| sample * gain)
    }

    /// Mixes in `other` from the time `start`, at a level that makes `peak` its loudest sample.
    pub(super) fn with(mut self, start: f32, peak: f32, other: Self) -> Self {
        let start = samples(start);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        for (sum, sample) in self.0[start..].iter_mut().zip(other.peaking_at(peak).0) {
            *sum += sample;
        }
        self
    }

    /// As heard among stone walls that ring for `seconds`: four echoes that feed each other.
    pub(super) fn in_hall(mut self, seconds: f32, wet: f32) -> Self {
        const ECHOES: [usize; 4] = [601, 773, 1009, 1297];
        self.0.resize(self.0.len() + samples(seconds), 0.0);
        let losses = ECHOES.map(|length| decay(length as f32 * STEP, seconds / 10.0));
        let mut lines = ECHOES.map(|length| vec![0.0; length]);
        let mut dulled = [0.0; 4];
        let scattered = [113, 241, 379].into_iter().fold(self.clone(), Self::smeared);
        for (nth, (sample, input)) in self.0.iter_mut().zip(scattered.0).enumerate() {
            for (line, dulled) in lines.iter().zip(&mut dulled) {
                *dulled += 0.7 * (line[nth % line.len()] - *dulled);
            }
            let shared = dulled.iter().sum::<f32>() / 2.0;
            for (which, line) in lines.iter_mut().enumerate() {
                line[nth % ECHOES[which]] = input + (dulled[which] - shared) * losses[which];
            }
            *sample += wet * shared;
        }
        self
    }

    /// An all-pass filter, which turns one echo into many.
    fn smeared(mut self, delay: usize) -> Self {
        let mut line = vec![0.0; delay];
        for (nth, sample) in self.0.iter_mut().enumerate() {
            let delayed = line[nth % delay];
            line[nth % delay] = *sample + 0.6 * delayed;
            *sample = delayed - 0.6 * line[nth % delay];
        }
        self
    }

    /// The finished sound, with `peak` its loudest sample. It starts and ends on silence.
    pub(super) fn once(self, peak: f32) -> Asset {
        let mut sound = self.high(&[35.0]).peaking_at(peak);
        let audible = sound.0.iter().rposition(|sample| sample.abs() > 0.002 * peak);
        sound.0.truncate(audible.unwrap_or(0));
        let length = sound.0.len() as f32 * STEP;
        let ends =
            |time| smoothstep(0.0, 0.0005, time) * smoothstep(length - STEP, length - 0.02, time);
        sound.map(|along, sample| sample * ends(along * length)).quantised()
    }

    /// The finished loop. What sounds after `seconds` is laid over the start, so there is no seam.
    pub(super) fn looped(self, seconds: f32, peak: f32) -> Asset {
        const GRAIN: f32 = 16.0 / 32767.0;
        let mut round = vec![0.0; samples(seconds)];
        for lap in self.high(&[35.0]).0.chunks(round.len()) {
            round.iter_mut().zip(lap).for_each(|(sum, sample)| *sum += sample);
        }
        // Music is never quiet enough to need the last four bits, which would not compress.
        Self(round).peaking_at(peak).map(|_, sample| (sample / GRAIN).round() * GRAIN).quantised()
    }

    fn quantised(self) -> Asset {
        Asset::Sound(self.0.into_iter().map(|sample| (sample * 32767.0).round() as i16).collect())
    }
}
