//! Tests of removing a sound's tags.

use super::{chunk, fmt, frames_of, riff, wav};
use crate::sound_without_metadata;

const SECRET: &[u8] = b"SECRET";
const FLAC: &[u8] = include_bytes!("samples/tone.flac");
const MP3: &[u8] = include_bytes!("samples/tone.mp3");
/// It has no frame that states its length.
const PLAIN_MP3: &[u8] = include_bytes!("samples/burst.mp3");
/// Its title is [`SECRET`].
const OGG: &[u8] = include_bytes!("samples/tone.ogg");

fn assert_cleaned(name: &str, file: &[u8]) {
    let cleaned = sound_without_metadata(name, file).unwrap().unwrap();
    assert!(!cleaned.windows(SECRET.len()).any(|window| window == SECRET), "{name}");
    assert!(cleaned.len() < file.len() && frames_of(&cleaned) == frames_of(file), "{name}");
}

fn id3v2() -> Vec<u8> {
    [b"ID3\x03\0\0\0\0\0\x11TIT2\0\0\0\x07\0\0\0", SECRET].concat()
}

#[test]
fn an_mp3_or_a_flac_file_loses_the_tags_at_both_ends() {
    // The cover holds what looks like sound.
    let cover = [SECRET, &MP3[700..]].concat();
    let numbers = [2_000, cover.len() as u32 + 32, 1, 0, 0, 0].map(u32::to_le_bytes);
    let ape = [&cover, &b"APETAGEX"[..], numbers.as_flattened()].concat();
    let id3v1 = [b"TAG", SECRET, &[0; 119]].concat();
    for (name, file) in [("mp3", MP3), ("plain mp3", PLAIN_MP3), ("flac", FLAC)] {
        let tagged = [&id3v2(), file, &ape, &id3v1].concat();
        assert!(frames_of(&tagged) == frames_of(file), "{name}");
        assert_cleaned(name, &tagged);
    }
}

#[test]
fn a_flac_or_an_ogg_file_loses_its_comments() {
    let (start, rest) = FLAC.split_at(42);
    let is_last = start[4] & 0x80;
    let comments = [&[is_last | 4, 0, 0, 14, 6, 0, 0, 0], SECRET, &[0; 4]].concat();
    assert_cleaned("flac", &[b"fLaC\0", &start[5..], &comments, rest].concat());
    assert!(OGG.windows(SECRET.len()).any(|window| window == SECRET));
    assert_cleaned("ogg", OGG);
}

#[test]
fn a_wav_file_loses_every_chunk_but_its_format_and_its_samples() {
    let list = chunk(b"LIST", &[b"INFO", &chunk(b"IART", SECRET)[..]].concat());
    let (format, data) = (chunk(b"fmt ", &fmt(1, 1, 8_000, 8)), chunk(b"data", &[7, 99, 200, 3]));
    let file = riff(&[format, list, data, chunk(b"bext", SECRET)]);
    assert_cleaned("wav", &file);
    assert_cleaned("wav behind a tag", &[id3v2(), file].concat());
}

#[test]
fn a_file_that_is_cut_off_keeps_what_it_plays_and_one_that_is_no_sound_gives_nothing() {
    for file in [MP3, PLAIN_MP3, FLAC, OGG] {
        // An MP3 of one frame cannot be recognised without the bytes that follow it.
        for length in (582..file.len()).step_by(97) {
            let cleaned = sound_without_metadata("cut", &file[..length]).unwrap();
            assert!(cleaned.is_none_or(|it| frames_of(&it) == frames_of(&file[..length])));
        }
    }
    assert_eq!(sound_without_metadata("photo", b"\xff\xd8\xff\xe0"), Ok(None));
}

#[test]
fn a_changed_byte_causes_no_panic_and_no_huge_allocation() {
    const MAX_BYTES: u64 = 64 << 20;
    let tagged_wav = [id3v2(), wav(1, 2, 8_000, 16, &[7; 64])].concat();
    for (name, file) in [("wav", &tagged_wav[..]), ("mp3", MP3), ("flac", FLAC), ("ogg", OGG)] {
        let (places, mut counts) = ((0..file.len()).filter(|at| *at < 160 || at % 61 == 0), [0, 0]);
        for (at, byte) in places.flat_map(|at| [0, 0xff, file[at] ^ 1].map(|byte| (at, byte))) {
            let damaged = [&file[..at], &[byte], &file[at + 1..]].concat();
            let memory = allocation_counter::measure(|| {
                let is_cleaned = matches!(sound_without_metadata(name, &damaged), Ok(Some(_)));
                counts[usize::from(is_cleaned)] += 1;
            });
            assert!(memory.bytes_max < MAX_BYTES, "{name}, {byte} at {at}: {memory:?}");
        }
        assert!(!counts.contains(&0), "{name}: {counts:?} refused and accepted");
    }
}
