//! Storage in a browser: an [`Item`] of `localStorage` for each file, with its path as the key.
//!
//! IndexedDB holds more, but it answers later, when the game has already said "Saved".

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use web_sys::Storage;

use super::item::Item;
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

const FORBIDDEN: &str =
    "the browser does not let this page store data; allow it in the browser's settings";
const FULL: &str = "the browser's storage for this site is full";

fn local_storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// The text that is stored for `path`. Storage that is forbidden holds nothing.
fn text_at(path: &Path) -> Option<String> {
    local_storage()?.get_item(&path.to_string_lossy()).ok()?
}

/// The time since 1970, in milliseconds.
fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// Opens the file at `path`.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let text = text_at(path).ok_or(io::ErrorKind::NotFound)?;
    Ok(Cursor::new(Item::decode(&text)?.contents))
}

/// The whole file, which may not be larger than `mebibytes`.
pub(crate) fn read(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let contents = open(path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
    VfsPath::Disk(path.into()).read_from(contents, mebibytes)
}

/// Does nothing, since a key needs no folder.
pub fn create_folder(_file: &Path) -> Result<()> {
    Ok(())
}

/// Writes the file, unless a newer Twinray has stored one there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let failure = |cause| Error::new(path.file_name().unwrap_or_default().display(), cause);
    if text_at(path).is_some_and(|old| Item::is_newer(&old)) {
        return Err(failure("was stored by a newer Twinray, so it is kept"));
    }
    let text = Item { modified: now(), contents: bytes.into() }.encode();
    let storage = local_storage().ok_or_else(|| failure(FORBIDDEN))?;
    storage.set_item(&path.to_string_lossy(), &text).map_err(|_| failure(FULL))
}

/// How long ago the file was written, or `None` if there is no file.
pub fn age(path: &Path) -> Option<Duration> {
    let modified = Item::decode(&text_at(path)?).map_or(0, |item| item.modified);
    Some(Duration::from_millis(now().saturating_sub(modified)))
}
