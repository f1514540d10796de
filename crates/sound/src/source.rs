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
        let length = sound.size().saturating_sub(trailing_tag_length(&mut *file));
        file.rewind()?;
        return Ok(Box::new(ReadOnlySource::new(file.take(length))));
    };
    let length = wav.data_length.min(sound.size().saturating_sub(wav.data_offset));
    let header = strict_header(&wav, length as u32)?;
    file.seek(SeekFrom::Start(wav.data_offset))?;
    Ok(Box::new(ReadOnlySource::new(Cursor::new(header).chain(file))))
}

/// The length of the ID3v1 tag that ends `file`, or 0. A FLAC file would lose its last frame to one.
fn trailing_tag_length(file: &mut dyn MediaSource) -> u64 {
    const LENGTH: u8 = 128;
    let mut mark = [0; 3];
    let is_read =
        file.seek(SeekFrom::End(-i64::from(LENGTH))).and_then(|_| file.read_exact(&mut mark));
    if is_read.is_ok() && mark == *b"TAG" { LENGTH.into() } else { 0 }
}

/// A standard header for `length` bytes of samples. Its RIFF size is the value for "unknown".
fn strict_header(wav: &WavParams, length: u32) -> io::Result<Vec<u8>> {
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
