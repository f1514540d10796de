//! A room that is accepted comes back the same from EBLN and from TOML, and can be played.

#![no_main]

use std::path::Path;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use twinray_fixed::Random;
use twinray_formats::{builtin_rules, level_from_bytes, level_to_ebln};
use twinray_fuzz::{files_in, mutate_in_place, play_level, sample, seed_corpus, toml_round_trip};

const HEADER: usize = 38;
const GRID_END: usize = HEADER + 1024;
const BAKE: usize = 4096;
/// For sprites, transitions, commands and strings: where the header counts them, and their size.
const LISTS: [(usize, usize); 4] = [(24, 24), (26, 42), (28, 16), (30, 96)];

fn rooms() -> impl Iterator<Item = Vec<u8>> {
    files_in(&sample("formats/tests/samples"))
        .into_iter()
        .filter(|bytes| bytes.starts_with(b"EBLN"))
}

fuzz_target!(init: seed_corpus("ebln", rooms()), |bytes: &[u8]| {
    let read = |bytes: &[u8]| level_from_bytes(Path::new("a.dat"), bytes);
    let Some(Ok(level)) = bytes.starts_with(b"EBLN").then(|| read(bytes)) else { return };
    let written = level_to_ebln(&level).unwrap();
    let mut again = read(&written).unwrap();
    if level.ebln.lightmap.is_some() {
        assert!(written == bytes);
    } else {
        again.ebln.lightmap = None;
    }
    assert!(again == level);
    let rebaked = level_to_ebln(&toml_round_trip(&level, &builtin_rules(), None)).unwrap();
    assert!(rebaked[..rebaked.len() - BAKE] == written[..written.len() - BAKE]);
    play_level(level, builtin_rules());
});

// A room's length must agree with its counts, and most of its bytes are a bake that means little.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut Random::new(seed.into());
    let records_end = if size > GRID_END + BAKE { size - BAKE } else { size };
    match random.below(10) {
        choice if choice == 0 || size <= GRID_END => return fuzzer_mutate(data, size, most),
        1 => return repeat_or_remove(&mut data[..most.max(size)], size, random).unwrap_or(size),
        2 => mutate_in_place(&mut data[..HEADER], random),
        3 => data[HEADER + random.below(1024) as usize] = random.below(12) as u8,
        _ => mutate_in_place(&mut data[GRID_END..records_end], random),
    }
    size
});

/// Doubles or drops one record, keeps the header's count true, and gives the new size.
fn repeat_or_remove(data: &mut [u8], size: usize, random: &mut Random) -> Option<usize> {
    let mut room = data[..size].to_vec();
    let count = |at: usize| u16::from_le_bytes([data[at], data[at + 1]]);
    let (before, after) = LISTS.split_at(random.below(4) as usize);
    let (at, length) = after[0];
    let skipped: usize = before.iter().map(|&(at, size)| usize::from(count(at)) * size).sum();
    let start = GRID_END + skipped + length * random.below(count(at).max(1).into()) as usize;
    let (record, copies) = (room.get(start..start + length)?, random.pick(&[0, 2]));
    room.splice(start..start + length, record.repeat(copies));
    let new_count = count(at).checked_sub(1)?.checked_add(copies as u16)?;
    room[at..at + 2].copy_from_slice(&new_count.to_le_bytes());
    data.get_mut(..room.len())?.copy_from_slice(&room);
    Some(room.len())
}
