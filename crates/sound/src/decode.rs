//! The decoder of WAV, Ogg Vorbis, FLAC and MP3. It works a block at a time, so a sound of any length
//! takes little memory. A truncated file gives the samples that it has.
//!
//! An MP3 encoder adds silence at both ends. Symphonia trims it if the file's LAME tag says how
//! much, and then a loop has no gap.

use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use twinray_level::Sound;

use crate::source;

/// The length of every block of a sound but the last.
pub(crate) const BLOCK_FRAMES: usize = 8192;
const MAX_HOURS: u64 = 2;
const RATES: RangeInclusive<u32> = 1_000..=384_000;
const NO_SOUND: &str = "has no sound in it";

/// An error that keeps a sound from being played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct SoundError {
    pub(crate) file: String,
    pub(crate) cause: String,
}

/// The format and length of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundInfo {
    /// Frames a second.
    pub rate: u32,
    /// How many channels the file has.
    pub channels: usize,
    /// Its length, which is at least 1.
    pub frames: u64,
}

/// A block of decoded frames: a whole short sound, or part of a long one. Clones share the frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct SampleBlock {
    pub(crate) rate: u32,
    pub(crate) frames: Arc<[Frame]>,
}

/// Checks that all of `sound` can be decoded. It keeps no samples and needs no device.
pub fn check_sound(sound: &Sound) -> Result<SoundInfo, SoundError> {
    // Counting packets refuses a sound that is too long quickly, and without trusting a header.
    catch_panic(sound, || {
        let (_, rate, mut packets) = demux(sound)?;
        packets.try_fold(0, |frames, packet| add_frames(frames, packet.dur.get(), rate))
    })?;
    decode(sound, &mut |_| ControlFlow::Continue(()))
}

/// Passes each block of `sound` to `take` until that breaks. The result counts the frames so far.
pub(crate) fn decode(
    sound: &Sound,
    take: &mut dyn FnMut(SampleBlock) -> ControlFlow<()>,
) -> Result<SoundInfo, SoundError> {
    let mut decoder = Decoder::open(sound)?;
    while decoder.next_block()?.is_some_and(|block| take(block).is_continue()) {}
    Ok(decoder.info)
}

/// A sound that is being decoded.
pub(crate) struct Decoder {
    sound: Sound,
    packets: Box<dyn Iterator<Item = Packet> + Send>,
    codec: Box<dyn AudioDecoder>,
    /// It counts the frames so far.
    pub(crate) info: SoundInfo,
    /// The frames that have been decoded and are in no block yet.
    frames: Vec<Frame>,
}

impl Decoder {
    pub(crate) fn open(sound: &Sound) -> Result<Self, SoundError> {
        catch_panic(sound, || {
            let (format, rate, packets) = demux(sound)?;
            let codec = symphonia::default::get_codecs()
                .make_audio_decoder(&format, &Default::default())
                .map_err(unreadable)?;
            let (packets, info) =
                (Box::new(packets.fuse()), SoundInfo { rate, channels: 0, frames: 0 });
            Ok(Self { sound: sound.clone(), packets, codec, info, frames: Vec::new() })
        })
    }

    /// The next block, or `None` at the end.
    pub(crate) fn next_block(&mut self) -> Result<Option<SampleBlock>, SoundError> {
        let Self { sound, packets, codec, info, frames } = self;
        catch_panic(sound, || {
            let mut samples = Vec::new();
            while frames.len() < BLOCK_FRAMES
                && let Some(packet) = packets.next()
            {
                let buffer = codec.decode(&packet).map_err(unreadable)?;
                info.channels = buffer.num_planes().max(1);
                info.frames = add_frames(info.frames, buffer.frames() as u64, info.rate)?;
                buffer.copy_to_vec_interleaved(&mut samples);
                frames.extend(samples.chunks_exact(info.channels).map(stereo));
            }
            if info.frames == 0 {
                return Err(NO_SOUND.into());
            }
            let frames: Arc<[Frame]> = frames.drain(..frames.len().min(BLOCK_FRAMES)).collect();
            Ok((!frames.is_empty()).then_some(SampleBlock { rate: info.rate, frames }))
        })
    }
}

/// Runs `work`, and adds the file's name to any error. A panic becomes an error too: with overflow
/// checks on, an absurd channel count makes the WAV reader panic.
pub(crate) fn catch_panic<T>(
    sound: &Sound,
    work: impl FnOnce() -> Result<T, String>,
) -> Result<T, SoundError> {
    (catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("is damaged".into())))
        .map_err(|cause| SoundError { file: sound.file.clone(), cause })
}

/// The reader of the container of `sound`, at its first packet.
pub(crate) fn open_container(sound: &Sound) -> Result<Box<dyn FormatReader>, String> {
    let source = source::open(sound).map_err(|error| format!("cannot be read: {error}"))?;
    let stream = MediaSourceStream::new(source, Default::default());
    symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unreadable)
}

/// The format of `sound`, its rate and its packets.
pub(crate) fn demux(
    sound: &Sound,
) -> Result<(AudioCodecParameters, u32, impl Iterator<Item = Packet> + Send + use<>), String> {
    let mut reader = open_container(sound)?;
    let track = reader.default_track(TrackType::Audio).ok_or(NO_SOUND)?.clone();
    let Some(CodecParameters::Audio(format)) = track.codec_params else {
        return Err(NO_SOUND.into());
    };
    let rate = format.sample_rate.unwrap_or(0);
    if !RATES.contains(&rate) {
        let (least, most) = RATES.into_inner();
        return Err(format!("has a rate of {rate} Hz; rates run from {least} to {most}"));
    }
    let packets = std::iter::from_fn(move || reader.next_packet().ok()?);
    Ok((format, rate, packets.filter(move |packet| packet.track_id == track.id)))
}

/// The sum of `frames` and `more`, unless that is too long.
fn add_frames(frames: u64, more: u64, rate: u32) -> Result<u64, String> {
    Some(frames.saturating_add(more))
        .filter(|&frames| frames <= MAX_HOURS * 3600 * u64::from(rate))
        .ok_or_else(|| format!("is too long; a sound may last {MAX_HOURS} hours"))
}

fn unreadable(error: Error) -> String {
    match error {
        Error::IoError(_) => "is cut off before its sound begins".into(),
        Error::Unsupported(_) => {
            format!("is not a WAV, Ogg Vorbis, FLAC or MP3 file that plays ({error})")
        }
        _ => format!("is damaged ({error})"),
    }
}

/// Mixes one frame down to stereo. Channels past the first two go to both sides. A NaN would
/// silence the whole mix, so it becomes 0.
fn stereo(samples: &[f32]) -> Frame {
    let clamp_sample = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) };
    match samples {
        [left, right, rest @ ..] => {
            let shared = rest.iter().map(|&sample| clamp_sample(sample) / 2.0).sum();
            Frame::new(clamp_sample(*left), clamp_sample(*right)) + Frame::from_mono(shared)
        }
        _ => Frame::from_mono(clamp_sample(samples[0])),
    }
}
