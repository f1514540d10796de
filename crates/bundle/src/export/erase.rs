//! Erasing from a desktop program the data that its game cannot use.
//!
//! The data is overwritten with zeros, so no other byte moves, and it takes no room in an archive.
//! The program learns of the changes from its [stamps](Stamp).

use memchr::memmem;
use twinray_formats::{Stamp, stable_hash};

use super::{CheckedGame, Runtime, Target};
use crate::Result;

/// The first bytes, the length and the hash of the data in the crate `unifont-bitmap`, which does
/// not give that data out.
const UNIFONT_START: &[u8] = b"\0\0\x05\x47\x78\xda\xed\x55";
const UNIFONT_LENGTH: usize = 917_387;
const UNIFONT_HASH: u64 = 0x58df_8e46_2126_9214;

/// Erases them from `program`, which is a copy of `runtime`, and marks it as an export. It then
/// reports a missing game, and does not play the demo.
pub(super) fn unused_parts(
    program: &mut [u8],
    game: &CheckedGame,
    runtime: &Runtime,
) -> Result<()> {
    let stamps = Vec::from_iter(Stamp::find_all(program).map(|it| (it.kind.to_owned(), it.offset)));
    // Only a program with this stamp asks whether it has the font before it reads it.
    let drops_unifont =
        stamps.iter().any(|(kind, _)| kind == "unifont") && game.has_glyph_subsets(runtime)?;
    for (kind, offset) in stamps {
        let new_kind = match &*kind {
            "player" => "export",
            "unifont" if drops_unifont => "subsets",
            _ => continue,
        };
        program[offset..][..kind.len()].copy_from_slice(new_kind.as_bytes());
    }
    if game.files.rules()?.is_blank {
        erase_demo(program, runtime.target);
    }
    if drops_unifont {
        erase_unifont(program);
    }
    Ok(())
}

/// Erases the demo's levels, images and sounds.
fn erase_demo(program: &mut [u8], target: Target) {
    // A small file's bytes might be something else's too.
    const MIN_BYTES: usize = 512;
    // A universal macOS program has a copy for each kind of processor.
    let copies = if target == Target::Macos { usize::MAX } else { 1 };
    let in_folders = twinray_assets::paths().filter(|path| path.contains('/'));
    for file in in_folders.filter_map(twinray_assets::file).filter(|it| it.len() >= MIN_BYTES) {
        for offset in Vec::from_iter(memmem::find_iter(program, file).take(copies)) {
            program[offset..][..file.len()].fill(0);
        }
    }
}

fn erase_unifont(program: &mut [u8]) {
    for offset in Vec::from_iter(memmem::find_iter(program, UNIFONT_START)) {
        let data = program.get_mut(offset..offset + UNIFONT_LENGTH);
        data.into_iter().filter(|data| stable_hash(data) == UNIFONT_HASH).for_each(|it| it.fill(0));
    }
}
