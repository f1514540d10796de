//! A replay that is accepted is played. It goes on past a tick whose hash is wrong, as all are
//! once an input has been changed.

#![no_main]

use std::io::Read;
use std::sync::{LazyLock, Mutex};

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use twinray_fixed::Random;
use twinray_fuzz::{
    FuzzGame, assert_resumes, mutate_in_place, mutate_json, query_render_state, sample,
    seed_corpus, store_mutation,
};
use twinray_session::Playback;

const MAX_TICKS: usize = 200;
/// The header, a new game and its first ticks.
const OPENING: usize = 13 + 22 * MAX_TICKS;
/// The length of a format 2 header.
const HEADER: usize = 12;
/// The byte that starts the record of a compressed save.
const COMPRESSED_SAVE: u8 = 3;

static FIXTURE: LazyLock<Mutex<FuzzGame>> = LazyLock::new(|| Mutex::new(FuzzGame::new("replay")));

/// The opening of the format 1 sample, and stretches of play in format 2, each from a save.
fn replays() -> Vec<Vec<u8>> {
    let whole = std::fs::read(sample("game/tests/samples/replay-v1.bin")).unwrap();
    let mut replays = vec![whole[..OPENING].to_vec()];
    let mut fixture = FIXTURE.lock().unwrap();
    std::fs::write(&fixture.file, []).unwrap();
    fixture.play_samples(|FuzzGame { session, file, .. }| {
        session.stop_recording().unwrap();
        replays.push(std::fs::read(&file).unwrap());
        session.record(file).unwrap();
    });
    fixture.session.stop_recording().unwrap();
    replays
}

fuzz_target!(init: seed_corpus("replay", replays()), |bytes: &[u8]| {
    let FuzzGame { session, file, .. } = &mut *FIXTURE.lock().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(mut playback) = Playback::begin(file, session) else {
        return;
    };
    (0..MAX_TICKS).find(|_| playback.tick(session, &mut ()) == Ok(false));
    query_render_state(session.simulation());
    assert_resumes(session.simulation());
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut Random::new(seed.into());
    let changed = match random.below(4) {
        0 => None,
        1 => mutate_first_save(&data[..size], random),
        _ => {
            mutate_in_place(&mut data[..size], random);
            return size;
        }
    };
    store_mutation(data, size, most, changed)
});

/// `replay` with one value changed in the save that it begins with. A change to the compressed
/// bytes would only break their checksum.
fn mutate_first_save(replay: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let (header, records) = replay.split_at_checked(HEADER)?;
    let (length, rest) = records.strip_prefix(&[COMPRESSED_SAVE])?.split_first_chunk()?;
    let (save, ticks) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let (mut json, mut changed) = (Vec::new(), Vec::new());
    ZlibDecoder::new(save).read_to_end(&mut json).ok()?;
    let json = mutate_json(&json, random)?;
    ZlibEncoder::new(&json[..], Compression::fast()).read_to_end(&mut changed).ok()?;
    let length = (changed.len() as u32).to_le_bytes();
    Some([header, &[COMPRESSED_SAVE], &length, &changed, ticks].concat())
}
