//! Tests of the decoder.

use std::ops::ControlFlow;

use kira::Frame;
use twinray_level::SoundData;

use super::{chunk, fmt, frames_of, riff, sound, wav};
use crate::decode::{BLOCK_FRAMES, SoundInfo, check_sound, decode};

fn refusal(file: &[u8]) -> String {
    check_sound(&sound(file)).unwrap_err().to_string()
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
        let file = wav(format, 2, 11_025, bits, data);
        let info = SoundInfo { rate: 11_025, channels: 2, frames: 1 };
        assert_eq!(check_sound(&sound(&file)), Ok(info));
        assert_eq!(frames_of(&file), [Frame::new(0.5, 0.0)]);
    }
    assert_eq!(frames_of(&wav(1, 3, 8_000, 8, &[128, 128, 192])), [Frame::from_mono(0.25)]);
}

#[test]
fn a_loose_header_gives_the_same_frames_as_a_strict_one() {
    let samples = Vec::from_iter((0..4_000).map(|index| (index * 7) as u8));
    let (format, data) = (fmt(1, 1, 11_025, 8), chunk(b"data", &samples));
    let strict = wav(1, 1, 11_025, 8, &samples);
    let riff_size = |size: u32| [b"RIFF", &size.to_le_bytes(), &strict[8..]].concat();
    let fmt_size = |size: usize| {
        riff(&[chunk(b"fmt ", &[&format[..], &vec![0; size - 16]].concat()), data.clone()])
    };
    let files = [
        ("a RIFF size that is short", riff_size(4_024)),
        ("a RIFF size of 0", riff_size(0)),
        ("a RIFF size that is long", riff_size(50_000)),
        ("an 18-byte fmt", fmt_size(18)),
        ("a 20-byte fmt", fmt_size(20)),
        ("a 50-byte fmt", fmt_size(50)),
        ("data before fmt", riff(&[data.clone(), chunk(b"fmt ", &format)])),
        ("a fact of 0", riff(&[chunk(b"fmt ", &format), chunk(b"fact", &[0; 4]), data.clone()])),
        (
            "a wrong fact",
            riff(&[chunk(b"fmt ", &format), chunk(b"fact", &[9, 0, 0, 0]), data.clone()]),
        ),
        ("a tag in front", [b"ID3\x03\0\0\0\0\0\0", &strict[..]].concat()),
    ];
    let frames = frames_of(&strict);
    assert_eq!(frames.len(), 4_000);
    for (oddity, file) in files {
        assert_eq!(check_sound(&sound(&file)).map(|it| it.frames), Ok(4_000), "{oddity}");
        assert!(frames_of(&file) == frames, "{oddity}");
    }
}

#[test]
fn a_file_that_is_cut_off_plays_what_it_has_or_is_refused_by_name() {
    let whole = wav(1, 1, 8_000, 8, &[192; 1200]);
    for length in (0..60).chain(1190..whole.len()) {
        match length {
            ..=44 => assert!(refusal(&whole[..length]).starts_with("sounds/test.wav: ")),
            _ => assert_eq!(frames_of(&whole[..length]).len(), length - 44),
        }
    }
}

#[test]
fn no_damage_to_a_header_is_worse_than_an_error() {
    let whole = wav(1, 2, 256 * 32, 16, &[7; 64]);
    for at in 0..44 {
        for value in [0, 1, 2, 3, 17, 128, 255] {
            let mut bytes = whole.clone();
            bytes[at] = value;
            let info = check_sound(&sound(&bytes));
            assert!(info.is_err() || info.is_ok_and(|info| info.frames <= 128));
        }
    }
}

/// 5,000 frames of a sine at half of full scale, whose period is 50 frames.
const FLAC: &[u8] = include_bytes!("samples/tone.flac");
const MP3: &[u8] = include_bytes!("samples/tone.mp3");

#[test]
fn an_mp3_has_no_silence_added_so_that_it_loops_like_the_flac_of_the_same_sound() {
    let (exact, lossy) = (frames_of(FLAC), frames_of(MP3));
    assert_eq!((exact.len(), lossy.len()), (5_000, 5_000));
    assert_eq!([exact[0].left, exact[4_999].left], [0.0, -2_053.0 / 32_768.0]);
    assert!(exact.iter().zip(lossy).all(|(exact, lossy)| (exact.left - lossy.left).abs() < 0.06));
}

#[test]
fn tags_around_a_sound_change_nothing_even_with_a_large_cover() {
    // The cover holds what looks like sound, and is more than is searched for the start of it.
    let cover = [&b"\0image/jpeg\0\x03\0"[..], &MP3.repeat(500)].concat();
    let frame = [&b"APIC"[..], &(cover.len() as u32).to_be_bytes(), &[0; 2], &cover].concat();
    let id3v2 = |body: &[u8]| {
        let length = [21, 14, 7, 0].map(|shift| (body.len() >> shift & 127) as u8);
        [&b"ID3\x03\0\0"[..], &length, body].concat()
    };
    let id3v1 = [&b"TAG"[..], &[b' '; 125]].concat();
    for file in [MP3, FLAC] {
        for body in [&frame[..], b"TIT2\0\0\0\x03\0\0\x09ab", b"TIT2\0\0\x7f\x7f\0\0too long"] {
            assert!(frames_of(&[&id3v2(body), file].concat()) == frames_of(file));
        }
        assert!(frames_of(&[file, &id3v1].concat()) == frames_of(file));
    }
}

#[test]
fn an_mp3_of_a_varying_bit_rate_that_states_no_length_plays_to_its_end() {
    // Two seconds at 22,050 Hz, of which all but the first quarter is silence.
    assert!(frames_of(include_bytes!("samples/burst.mp3")).len() >= 44_100);
}

#[test]
fn an_mp3_that_is_cut_at_either_end_plays_what_it_has() {
    for part in [&MP3[..1_800], &MP3[700..]] {
        assert!(frames_of(part).len() > 2_000);
    }
}

#[test]
fn a_sound_that_is_too_long_too_fast_or_too_slow_is_refused() {
    let long = wav(1, 1, 1_000, 8, &vec![0; 7_200_001]);
    assert!(refusal(&long).ends_with("is too long; a sound may last 2 hours"));
    for rate in [999, 1 << 30] {
        assert!(refusal(&wav(1, 1, rate, 8, &[0; 8])).contains("rates run from 1000 to 384000"));
    }
}

#[test]
fn a_large_file_stays_on_disk_and_is_decoded_a_block_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let file = wav(1, 2, 44_100, 16, &vec![0; 4 * 300_000]);
    std::fs::create_dir(folder.path().join("sounds")).unwrap();
    std::fs::write(folder.path().join("sounds/tune.wav"), &file).unwrap();
    let game_files =
        twinray_formats::GameFiles::open(Some(&folder.path().join("level.toml"))).unwrap();
    let tune = game_files.sound("tune").unwrap();
    assert!(matches!(tune.data, SoundData::Disk { .. }) && tune.bytes().unwrap() == file);

    let mut longest = 0;
    let info = decode(&tune, &mut |block| {
        longest = longest.max(block.frames.len());
        ControlFlow::Continue(())
    });
    assert_eq!((info.unwrap().frames, longest), (300_000, BLOCK_FRAMES));
    std::fs::remove_file(folder.path().join("sounds/tune.wav")).unwrap();
    assert!(check_sound(&tune).unwrap_err().to_string().contains("tune.wav: cannot be read"));
}
