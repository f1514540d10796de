//! Removing from a sound file all that is not played: tags, cover art, comments and cue points.
//!
//! The coded samples are copied into a new container of the same kind, so the file does not grow. The
//! result is then decoded, and compared with the original.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::ops::ControlFlow;

use ogg::{OggReadError, PacketReader, PacketWriteEndInfo, PacketWriter};
use symphonia::core::formats::TrackType;
use symphonia::core::formats::well_known::{FORMAT_ID_FLAC, FORMAT_ID_OGG, FORMAT_ID_WAVE};
use symphonia::core::io::ReadBytes;
use twinray_level::{Sound, SoundData};
use waveadapter::header::read_wav_header;

use crate::decode::{Decoder, SoundError, catch_panic, decode, demux, open_container};
use crate::source::strict_header;

/// The sound file `name`, which holds `bytes`, with only its samples. It is `None` if the file holds
/// no sound that can be played.
pub fn sound_without_metadata(name: &str, bytes: &[u8]) -> Result<Option<Vec<u8>>, SoundError> {
    let sound_of =
        |bytes: &[u8]| Sound { file: name.into(), data: SoundData::Memory(bytes.into()) };
    let sound = sound_of(bytes);
    if Decoder::open(&sound).and_then(|mut decoder| decoder.next_block()).is_err() {
        return Ok(None);
    }
    let cleaned = catch_panic(&sound, || Ok(new_container(&sound, bytes)))?;
    let is_same = |it: &Vec<u8>| it == bytes || samples_hash(&sound_of(it)) == samples_hash(&sound);
    cleaned.filter(is_same).map(Some).ok_or_else(|| SoundError {
        file: name.into(),
        cause: "would sound different without its tags; save it again in a sound editor".into(),
    })
}

/// A hash of what is played of `sound`, which ends at any error.
fn samples_hash(sound: &Sound) -> u64 {
    let mut hasher = DefaultHasher::new();
    let outcome = decode(sound, &mut |block| {
        let samples = block.frames.iter().map(|it| [it.left, it.right].map(f32::to_bits));
        (block.rate, Vec::from_iter(samples).as_flattened()).hash(&mut hasher);
        ControlFlow::Continue(())
    });
    outcome.is_ok().hash(&mut hasher);
    hasher.finish()
}

fn new_container(sound: &Sound, bytes: &[u8]) -> Option<Vec<u8>> {
    let reader = open_container(sound).ok()?;
    let track = reader.default_track(TrackType::Audio)?.clone();
    let (format, _, packets) = demux(sound).ok()?;
    let header = match reader.format_info().format {
        FORMAT_ID_WAVE => return wav(after_id3(bytes)),
        FORMAT_ID_OGG => return ogg(after_id3(bytes), track.id),
        // The one block of metadata is the stream's information, of 34 bytes.
        FORMAT_ID_FLAC => [b"fLaC\x80\0\0\x22", &*format.extra_data?].concat(),
        _ if track.num_frames.is_none() && track.delay.is_none() => Vec::new(),
        _ => mp3_info_frame(bytes.get(..reader.into_inner().pos() as usize)?)?.into(),
    };
    Some(header.into_iter().chain(packets.flat_map(|packet| packet.data)).collect())
}

/// What follows the ID3v2 tags that some programs put before a file of any format.
fn after_id3(mut bytes: &[u8]) -> &[u8] {
    while let Some(&[b'I', b'D', b'3', _, _, flags, ref size @ ..]) = bytes.first_chunk::<10>() {
        let size = size.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 127));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        bytes = bytes.get(10 + size + footer..).unwrap_or_default();
    }
    bytes
}

fn wav(bytes: &[u8]) -> Option<Vec<u8>> {
    let wav = read_wav_header(Cursor::new(bytes)).ok()?;
    let samples = bytes.get(wav.data_offset as usize..)?;
    let samples = &samples[..wav.data_length.min(samples.len() as u64) as usize];
    let header = strict_header(&wav, samples.len() as u32).ok()?;
    let form = [&header[8..], samples, &[0][..samples.len() % 2]].concat();
    Some([b"RIFF", &(form.len() as u32).to_le_bytes(), &form[..]].concat())
}

/// The frame that ends `start`, which gives an MP3's length and the silence to trim from it. Its
/// name follows the frame's header and side information.
fn mp3_info_frame(start: &[u8]) -> Option<&[u8]> {
    const NAMES: [&[u8]; 3] = [b"Xing", b"Info", b"VBRI"];
    const NAME_OFFSETS: [usize; 3] = [13, 21, 36];
    (0..start.len()).rev().map(|offset| &start[offset..]).find(|frame| {
        let has_name =
            |&offset: &usize| frame.get(offset..offset + 4).is_some_and(|it| NAMES.contains(&it));
        matches!(frame, [0xff, 0xe0..=0xff, ..]) && NAME_OFFSETS.iter().any(has_name)
    })
}

/// The stream `serial` of an Ogg file, with empty comments. Its pages end where they did, since the
/// last one's position says where the sound ends.
fn ogg(bytes: &[u8], serial: u32) -> Option<Vec<u8>> {
    /// No vendor, and no entries.
    const NO_COMMENTS: &[u8] = &[0; 8];
    let (mut reader, mut writer) =
        (PacketReader::new(Cursor::new(bytes)), PacketWriter::new(Vec::new()));
    let mut is_flac = false;
    loop {
        let packet = match reader.read_packet() {
            Ok(Some(packet)) if packet.stream_serial() == serial => packet,
            Ok(Some(_)) | Err(OggReadError::HashMismatch(..)) => continue,
            _ => break,
        };
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (false, true) => PacketWriteEndInfo::EndPage,
            (false, false) => PacketWriteEndInfo::NormalPacket,
        };
        let position = packet.absgp_page();
        let data = match packet.data[..] {
            _ if packet.first_in_stream() => {
                is_flac = packet.data.starts_with(b"\x7fFLAC");
                packet.data
            }
            // A FLAC frame begins with 0xff. Each block of metadata becomes an empty comment block.
            [kind @ ..=0xfe, ..] if is_flac => [&[kind & 0x80 | 4, 0, 0, 8], NO_COMMENTS].concat(),
            _ if packet.data.starts_with(b"\x03vorbis") => {
                [b"\x03vorbis", NO_COMMENTS, &[1]].concat()
            }
            _ => packet.data,
        };
        writer.write_packet(data, serial, end, position).ok()?;
        if end == PacketWriteEndInfo::EndStream {
            break;
        }
    }
    Some(writer.into_inner())
}
