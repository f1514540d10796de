//! Images and packs with one byte changed, or cut off. None may cause a panic or a huge allocation.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use twinray_formats::{GameFiles, Pack, image_without_metadata};

/// The most memory that reading one of these small files may take. A changed byte can make an image
/// 65,000 pixels wide.
const MAX_BYTES: u64 = 64 << 20;

/// Every byte of this many at a file's start is damaged, and after that only one in [`STEP`].
const HEADER_BYTES: usize = 200;
const STEP: usize = 23;

/// Gives `read` damaged copies of `whole`, and checks that it accepts some and refuses some.
fn assert_survives(name: &str, whole: &[u8], read: impl Fn(&[u8]) -> bool) {
    let mut counts = [0, 0];
    for at in (0..whole.len()).filter(|at| *at < HEADER_BYTES || at % STEP == 0) {
        let with = |byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
        let copies = [whole[..at].into(), with(0), with(0xff), with(whole[at] ^ 1)];
        for (index, copy) in copies.iter().enumerate() {
            let memory = allocation_counter::measure(|| {
                let outcome = catch_unwind(AssertUnwindSafe(|| read(copy)));
                let is_read = outcome.unwrap_or_else(|_| panic!("{name}, byte {at}, copy {index}"));
                counts[usize::from(is_read)] += 1;
            });
            assert!(memory.bytes_max < MAX_BYTES, "{name}, byte {at}, copy {index}: {memory:?}");
        }
    }
    assert!(!counts.contains(&0), "{name}: {counts:?} refused and accepted");
}

/// Checks the removal of metadata from damaged copies of the image file `whole`.
pub(crate) fn assert_image_survives(name: &str, whole: &[u8]) {
    assert_survives(name, whole, |bytes| {
        matches!(image_without_metadata(Path::new(name), bytes), Ok(Some(_)))
    });
}

#[test]
fn a_damaged_aseprite_file_is_flattened_or_refused() {
    assert_image_survives("a.aseprite", include_bytes!("../samples/images/animated.aseprite"));
}

#[test]
fn a_damaged_pack_is_opened_or_refused() {
    assert_survives("game.pack", include_bytes!("../samples/game-v1.pack"), |bytes| {
        Pack::read(bytes).and_then(|pack| GameFiles::from_pack(&pack)).is_ok()
    });
}
