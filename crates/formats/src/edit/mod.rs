//! The TOML writer, which makes a new file or edits an author's file in place.
//!
//! The caller describes the wanted contents as a [`TableNode`], in which each key is required or
//! optional. That is compared with the old text itself, and not with what was read from it, so the
//! old text need not be valid, nor written for the same rules. Any text that already matches is
//! left alone.

mod align;
mod keys;
mod merge;
mod node;
mod record;
mod values;

use toml_edit::DocumentMut;

pub use self::keys::rename_key;
pub(crate) use self::node::{Node, ToNode};
pub(crate) use self::record::TableNode;
pub use self::values::set_values;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text of a file that matches `record`, with as few changes to `previous` as possible. It has
/// the given `format`, or that of `previous` if that is higher.
pub(crate) fn write(record: TableNode, format: i64, previous: Option<&str>) -> String {
    let record = &record.with_format(format);
    previous.and_then(|previous| revise(record, previous)).unwrap_or_else(|| {
        let mut document = DocumentMut::new();
        merge::table(document.as_table_mut(), record, true);
        document.to_string()
    })
}

fn revise(record: &TableNode, previous: &str) -> Option<String> {
    let mut document = parse(previous)?;
    if record.matches(document.as_table()) {
        return Some(previous.into());
    }
    merge::table(document.as_table_mut(), record, true);
    let text = document.to_string();
    // TOML has many ways to lay out one table. If the merge gets one wrong, the file is written
    // anew, so that no data is lost.
    parse(&text).filter(|written| record.matches(written.as_table()))?;
    Some(encoded_like(previous, text))
}

/// `text` with the line endings and the byte-order mark of `previous`.
fn encoded_like(previous: &str, text: String) -> String {
    let text = if previous.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
    if previous.starts_with(BYTE_ORDER_MARK) { format!("{BYTE_ORDER_MARK}{text}") } else { text }
}

fn parse(text: &str) -> Option<DocumentMut> {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").parse().ok()
}
