//! Text files: decoding, positions for error messages, and the `format` key of TOML files.
//!
//! The parsed TOML tree is kept, and not consumed by a derived deserialiser, so that a problem
//! which validation finds later can be traced to its line.

use std::borrow::Cow;
use std::fmt::Display;

use crate::error::{Error, Result};
use crate::value::{Table, Tree, TreeError, Value};
use crate::vfs::VfsPath;

/// The newest `format` that can be read.
pub(crate) const FORMAT: i64 = 2;

/// The decoded text of one file.
pub(crate) struct TextDocument<'a> {
    pub(crate) file: &'a VfsPath,
    pub(crate) text: Cow<'a, str>,
}

/// The text of the file at `path`, which may have up to `mebibytes`.
pub fn read_text(path: &std::path::Path, mebibytes: u64) -> Result<String> {
    let file = VfsPath::Disk(path.into());
    Ok(TextDocument::decode(&file, &file.read(mebibytes)?)?.text.into_owned())
}

impl<'a> TextDocument<'a> {
    /// Decodes UTF-8, or what a byte-order mark says.
    pub(crate) fn decode(file: &'a VfsPath, bytes: &'a [u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        // Multi-line strings are then the same on every system.
        let text = if text.contains("\r\n") { text.replace("\r\n", "\n").into() } else { text };
        let document = Self { file, text };
        if malformed {
            let offset = document.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(document.error(offset, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(document)
    }

    /// Parses the text, and checks that its `format` is one that can be read.
    pub(crate) fn parse(&self) -> Result<Tree<'_>> {
        let (tree, failure) = Tree::parse(&self.text);
        // A newer format may use newer TOML syntax, so its version is checked before the syntax.
        self.refuse_newer(&tree)?;
        match failure {
            Some(TreeError::NotToml(offset, reason)) => return Err(self.not_toml(offset, &reason)),
            Some(TreeError::TooManyKeys(limit)) => {
                return Err(Error::new(self.file, format!("is over the limit of {limit} keys")));
            }
            None => {}
        }
        match Value::root(self, &tree).child("format") {
            Some(format) if format.within(1..=FORMAT).is_ok() => Ok(tree),
            Some(format) => Err(format.must_be(format_args!("from 1 to {FORMAT}, without quotes"))),
            None => Err(self.error(0, "the file must start with the line `format = 1`")),
        }
    }

    fn not_toml(&self, offset: usize, reason: &str) -> Error {
        let (before, rest) = self.text.split_at(self.text.floor_char_boundary(offset));
        // Curly quotes and no-break spaces come with pasted text, and are hard to see.
        let hint = match rest.chars().next().filter(|symbol| !symbol.is_ascii()) {
            Some(symbol) => format!("; {symbol:?} may stand only between straight quotes"),
            None if before.ends_with("'''") => "; three ' in a row end the text".into(),
            None => String::new(),
        };
        self.error(before.len(), format_args!("this is not TOML: {reason}{hint}"))
    }

    fn refuse_newer(&self, tree: &Tree<'_>) -> Result<()> {
        if let Some(format) = Value::root(self, tree).child("format")
            && let Ok(version) = format.within(FORMAT + 1..=i64::MAX)
        {
            return Err(format.error(format_args!(
                "format {version} is newer than this Twinray, which reads 1 to {FORMAT}; \
                 update Twinray"
            )));
        }
        Ok(())
    }

    /// `file:line:column`, counting from 1 and in characters. It scans all the text before
    /// `offset`, so it is for the few places that are reported.
    pub(crate) fn place(&self, offset: usize) -> String {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count() + 1;
        format!("{}:{line}:{column}", self.file)
    }

    pub(crate) fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::new(self.place(offset), cause)
    }
}

/// Parses a small TOML file that may hold only `keys`, and passes its root table to `read`.
pub(crate) fn read_settings<T>(
    file: &VfsPath,
    keys: &[&str],
    read: impl FnOnce(Table<'_>) -> Result<T>,
) -> Result<T> {
    let bytes = file.read(1)?;
    let document = TextDocument::decode(file, &bytes)?;
    let tree = document.parse()?;
    read(Value::root(&document, &tree).table(keys)?)
}
