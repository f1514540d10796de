//! Stamps: text in a program's bytes that says what it is. An export reads them from a runtime for
//! another system, which it cannot run.
//!
//! A stamp is `<twinray-stamp KIND VERSION>`. Every version must be able to read every other's, so
//! that form does not change.

use memchr::memmem;

/// Puts a stamp of the given [kind](Stamp::kind) in the program that calls it, and evaluates to its
/// text as the program's file has it.
///
/// It is a macro so that the text is only in the crates that call it.
#[macro_export]
macro_rules! stamp {
    ($kind:literal) => {
        ::std::hint::black_box(concat!(
            "<twinray-stamp ",
            $kind,
            " ",
            env!("CARGO_PKG_VERSION"),
            ">"
        ))
    };
}

const START: &[u8] = b"<twinray-stamp ";
const MAX_LENGTH: usize = 64;

/// A stamp that was found in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp<'a> {
    /// What it says of the program:
    ///
    /// | kind | the program |
    /// |---|---|
    /// | `player` | can play a game |
    /// | `export` | is an exported game. It takes the place of `player` in the export's copy |
    /// | `plain` | has no game's own code |
    /// | `unifont` | has Unifont |
    /// | `subsets` | has had Unifont erased. It takes the place of `unifont` in the export's copy |
    /// | `studio` | is Studio |
    /// | `reads` | has [`READS`](Self::READS), or another build's |
    pub kind: &'a str,
    /// The version of Twinray that it was built from, or the hash of a `reads` stamp.
    pub version: &'a str,
    /// Where the kind is among the program's bytes.
    pub offset: usize,
}

impl<'a> Stamp<'a> {
    /// The stamp that says which games this build can read. Builds between two releases have one
    /// version, so an export takes only a runtime that has this text too.
    ///
    /// The number is a hash of the files' keys and of the built-in names. It is written here so that
    /// every build of this source has it, for any target. `tests/formats/stamp.rs` works it out.
    pub const READS: &'static str = "<twinray-stamp reads 15288283622332735077>";

    /// The stamps in `program`.
    pub fn find_all(program: &'a [u8]) -> impl Iterator<Item = Self> {
        memmem::find_iter(program, START).filter_map(|start| {
            let offset = start + START.len();
            let rest = &program[offset..program.len().min(offset + MAX_LENGTH)];
            let text = str::from_utf8(&rest[..memchr::memchr(b'>', rest)?]).ok()?;
            let (kind, version) = text.split_once(' ')?;
            // This function's own `START` is in the program too, with anything after it.
            let is_stamp = kind.bytes().all(|it| it.is_ascii_lowercase())
                && version.starts_with(|it: char| it.is_ascii_digit())
                && version.bytes().all(|it| it.is_ascii_alphanumeric() || b".-+".contains(&it));
            is_stamp.then_some(Self { kind, version, offset })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_stamps_are_found() {
        let program = format!("<twinray-stamp {}<twinray-stamp a b><twinray-stamp ", stamp!("x"));
        let wanted = Stamp { kind: "x", version: env!("CARGO_PKG_VERSION"), offset: 30 };
        assert_eq!(Vec::from_iter(Stamp::find_all(program.as_bytes())), [wanted]);
    }
}
