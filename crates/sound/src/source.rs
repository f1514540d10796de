//! A sound's file as a Symphonia media source.
//!
//! Symphonia refuses WAV headers that other programs write and read: a wrong RIFF size, a `fmt`
//! chunk of an unusual length, chunks out of order. `waveadapter` reads those, but decodes no
//! ADPCM. So `waveadapter` parses the header, and Symphonia gets the samples behind a corrected
//! one.
//!
//! MP3 and FLAC files are given as streams. If it can seek, Symphonia cuts an MP3 that states no
//! length at a guess from its first frames' bit rate.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use symphonia::core::io::{MediaSource, ReadOnlySource};
use twinray_level::{Sound, SoundData};
use waveadapter::header::read_wav_header;
use waveadapter::{FmtChunk, WavParams};

/// How much of a file `waveadapter` sees, since it keeps every chunk in memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

pub(crate) fn open(sound: &Sound) -> io::Result<Box<dyn MediaSource>> {
    let mut file: Box<dyn MediaSource> = match &sound.data {
        SoundData::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
        SoundData::Disk { path, .. } => Box::new(File::open(path)?),
    };
    let mut start = Vec::new();
    file.by_ref().take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
    let Ok(wav) = read_wav_header(Cursor::new(&start)) else {
        if start.starts_with(b"OggS") {
            return file.rewind().map(|()| file);
        }
        let length = sound.size().saturating_sub(trailing_tags_length(&mut *file));
        file.rewind()?;
        return Ok(Box::new(ReadOnlySource::new(file.take(length))));
    };
    let length = wav.data_length.min(sound.size().saturating_sub(wav.data_offset));
    let header = strict_header(&wav, length as u32)?;
    file.seek(SeekFrom::Start(wav.data_offset))?;
    Ok(Box::new(ReadOnlySource::new(Cursor::new(header).chain(file))))
}

/// The length of the APE and ID3v1 tags that end `file`. A FLAC file would lose its last frame to
/// one, and a cover picture in one may look like MP3 frames.
fn trailing_tags_length(file: &mut dyn MediaSource) -> u64 {
    const ID3V1_BYTES: i64 = 128;
    const APE_FOOTER_BYTES: i64 = 32;
    let mut read = |from_end: i64| {
        let mut bytes = [0; APE_FOOTER_BYTES as usize];
        let is_read = file.seek(SeekFrom::End(-from_end)).and_then(|_| file.read_exact(&mut bytes));
        is_read.map(|()| bytes).unwrap_or_default()
    };
    let mut length = if read(ID3V1_BYTES).starts_with(b"TAG") { ID3V1_BYTES } else { 0 };
    let footer = read(length + APE_FOOTER_BYTES);
    if footer.starts_with(b"APETAGEX") {
        // The size leaves out the tag's header, which the top bit of the flags announces.
        let [size, flags] = [3, 5].map(|word| u32::from_le_bytes(footer.as_chunks().0[word]));
        length += i64::from(size) + i64::from(flags >> 31) * APE_FOOTER_BYTES;
    }
    length as u64
}

/// A standard header for `length` bytes of samples. Its RIFF size is the value for "unknown".
pub(crate) fn strict_header(wav: &WavParams, length: u32) -> io::Result<Vec<u8>> {
    // A compressed format has no `spec`, and keeps its own chunk.
    let usual = wav.spec().and_then(|spec| FmtChunk::for_spec(&spec).ok());
    let format = usual.as_ref().unwrap_or(&wav.fmt).to_bytes().map_err(io::Error::other)?;
    let parts: [&[u8]; 6] = [
        b"RIFF\xff\xff\xff\xffWAVEfmt ",
        &(format.len() as u32).to_le_bytes(),
        &format,
        &[0][..format.len() % 2],
        b"data",
        &length.to_le_bytes(),
    ];
    Ok(parts.concat())
}
