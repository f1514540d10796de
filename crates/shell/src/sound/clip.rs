//! From the bytes of a WAV or Ogg file to samples.
//!
//! Packets are counted before any is decoded. So the size is known without trusting a header, and
//! a file that is cut off gives what it has.

use std::io::Cursor;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use twinray_level::Sound;

/// A frame takes 8 bytes, so this is 256 MiB, or 11 minutes at 48 kHz.
pub(super) const MAX_FRAMES: u64 = 1 << 25;
const RATES: std::ops::RangeInclusive<u32> = 1_000..=384_000;

/// Why a sound cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct SoundError {
    pub(super) file: String,
    pub(super) cause: String,
}

/// A decoded sound. Copies share the samples.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(super) data: StaticSoundData,
    channels: usize,
}

impl Clip {
    /// Decodes `sound`. It needs no device.
    pub fn decode(sound: &Sound) -> Result<Self, SoundError> {
        // Where overflow is checked, an absurd count of channels makes the WAV reader panic.
        let decoded = std::panic::catch_unwind(|| decode(sound));
        (decoded.unwrap_or_else(|_| Err("is damaged".into())))
            .map_err(|cause| SoundError { file: sound.file.clone(), cause })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.data.sample_rate
    }

    /// How many channels the file has.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Its length, which is at least 1.
    pub fn frames(&self) -> usize {
        self.data.frames.len()
    }
}

fn decode(sound: &Sound) -> Result<Clip, String> {
    const NO_SOUND: &str = "has no sound in it";
    let source = Box::new(Cursor::new(sound.bytes.clone()));
    let stream = MediaSourceStream::new(source, Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)?;
    let track = reader.default_track(TrackType::Audio).ok_or(NO_SOUND)?.clone();
    let Some(CodecParameters::Audio(format)) = &track.codec_params else {
        return Err(NO_SOUND.into());
    };
    let sample_rate = format.sample_rate.unwrap_or(0);
    if !RATES.contains(&sample_rate) {
        let (least, most) = RATES.into_inner();
        return Err(format!("has a rate of {sample_rate} Hz; rates run from {least} to {most}"));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(format, &Default::default())
        .map_err(unreadable)?;

    let (mut packets, mut length) = (Vec::new(), 0_u64);
    while let Ok(Some(packet)) = reader.next_packet() {
        if packet.track_id == track.id {
            length = length.saturating_add(packet.dur.get());
            packets.push(packet);
        }
        require_short(length, sample_rate)?;
    }
    let (mut frames, mut samples, mut channels) = (Vec::with_capacity(length as usize), vec![], 0);
    for packet in packets {
        let buffer = decoder.decode(&packet).map_err(unreadable)?;
        channels = buffer.num_planes().max(1);
        buffer.copy_to_vec_interleaved(&mut samples);
        frames.extend(samples.chunks_exact(channels).map(stereo));
        require_short(frames.len() as u64, sample_rate)?;
    }
    if frames.is_empty() {
        return Err(NO_SOUND.into());
    }
    let (frames, settings) = (frames.into(), Default::default());
    Ok(Clip { data: StaticSoundData { sample_rate, frames, settings, slice: None }, channels })
}

fn require_short(frames: u64, rate: u32) -> Result<(), String> {
    if frames > MAX_FRAMES {
        let seconds = MAX_FRAMES / u64::from(rate);
        return Err(format!("is too long; at {rate} Hz a sound may last {seconds} seconds"));
    }
    Ok(())
}

fn unreadable(error: Error) -> String {
    match error {
        Error::IoError(_) => "is cut off before its sound begins".into(),
        Error::Unsupported(_) => format!("is not a WAV or Ogg Vorbis file that plays ({error})"),
        _ => format!("is damaged ({error})"),
    }
}

/// Channels past the first two go to both sides. One sample that is no number would silence the
/// whole mix, so it becomes 0.
fn stereo(samples: &[f32]) -> Frame {
    let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
    match samples {
        [left, right, rest @ ..] => {
            let shared = rest.iter().map(|&sample| tame(sample) / 2.0).sum();
            Frame::new(tame(*left), tame(*right)) + Frame::from_mono(shared)
        }
        _ => Frame::from_mono(tame(samples[0])),
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A WAV file whose header is true to `data`. Format 1 is integers and 3 is floats.
    fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Sound {
        let (block, length) = (channels * bits / 8, data.len() as u32);
        let bytes = [
            b"RIFF".as_slice(),
            &(36 + length).to_le_bytes(),
            b"WAVEfmt \x10\0\0\0",
            &format.to_le_bytes(),
            &channels.to_le_bytes(),
            &rate.to_le_bytes(),
            &(rate * u32::from(block)).to_le_bytes(),
            &block.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &length.to_le_bytes(),
            data,
        ];
        Sound { file: "sounds/test.wav".into(), bytes: bytes.concat().into() }
    }

    /// Mono at 8 kHz, with each sample in 128ths.
    pub(in crate::sound) fn sound_of(samples: impl IntoIterator<Item = i8>) -> Sound {
        wav(1, 1, 8_000, 8, &Vec::from_iter(samples.into_iter().map(|it| it as u8 ^ 0x80)))
    }

    fn refusal(sound: &Sound) -> String {
        Clip::decode(sound).map(|clip| clip.frames()).unwrap_err().to_string()
    }

    #[test]
    fn samples_of_any_width_come_out_at_their_level_and_side() {
        let floats = [0.5, f32::NAN].map(f32::to_le_bytes);
        let halves: [(u16, u16, &[u8]); 4] = [
            (1, 8, &[192, 128]),
            (1, 16, &[0, 64, 0, 0]),
            (1, 24, &[0, 0, 64, 0, 0, 0]),
            (3, 32, floats.as_flattened()),
        ];
        for (format, bits, data) in halves {
            let clip = Clip::decode(&wav(format, 2, 11_025, bits, data)).unwrap();
            assert_eq!((clip.rate(), clip.channels()), (11_025, 2));
            assert_eq!(*clip.data.frames, [Frame::new(0.5, 0.0)]);
        }
        let centre = Clip::decode(&wav(1, 3, 8_000, 8, &[128, 128, 192])).unwrap();
        assert_eq!(*centre.data.frames, [Frame::from_mono(0.25)]);
    }

    #[test]
    fn a_file_that_is_cut_off_plays_what_it_has_or_is_refused_by_name() {
        let whole = sound_of([64; 1200]);
        for length in (0..60).chain(1190..whole.bytes.len()) {
            let cut = Sound { bytes: whole.bytes[..length].into(), ..whole.clone() };
            match length {
                ..=44 => assert!(refusal(&cut).starts_with("sounds/test.wav: ")),
                _ => assert_eq!(Clip::decode(&cut).unwrap().frames(), length - 44),
            }
        }
    }

    #[test]
    fn no_damage_to_a_header_is_worse_than_an_error() {
        let whole = wav(1, 2, 256 * 32, 16, &[7; 64]);
        for at in 0..44 {
            for value in [0, 1, 2, 3, 17, 128, 255] {
                let mut bytes = whole.bytes.to_vec();
                bytes[at] = value;
                let clip = Clip::decode(&Sound { bytes: bytes.into(), ..whole.clone() });
                assert!(clip.is_err() || clip.is_ok_and(|clip| clip.frames() <= 128));
            }
        }
    }

    #[test]
    fn a_sound_that_is_too_long_or_too_fast_is_refused() {
        let long = wav(1, 1, 48_000, 8, &vec![0; MAX_FRAMES as usize + 1]);
        assert!(refusal(&long).ends_with("too long; at 48000 Hz a sound may last 699 seconds"));
        assert!(refusal(&wav(1, 1, 1 << 30, 8, &[0; 8])).contains("rates run from"));
    }
}
