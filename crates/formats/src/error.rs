//! The crate's error type, and the wording that its messages share.

use std::fmt::Display;
use std::io;
use std::path::Path;

use twinray_level::ProblemKind;

/// An error in reading or writing a file. It shows as one line: the file, the position, what is
/// wrong, and what to do.
#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The number of warnings or errors of one kind that are reported in full. The rest are counted.
pub(crate) const MAX_REPORTED: usize = 20;

impl Error {
    /// An error that shows as `place: cause`.
    pub fn new(place: impl Display, cause: impl Display) -> Self {
        // A file's name or text must not add a line break or a terminal escape sequence.
        let mut line = String::new();
        for symbol in format!("{place}: {cause}").chars() {
            if symbol.is_control() { line.extend(symbol.escape_debug()) } else { line.push(symbol) }
        }
        Self(line)
    }

    pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::new(path.display(), format_args!("cannot be written: {cause}"))
    }

    pub(crate) fn unreadable(place: impl Display, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::new(place, "there is no such file or folder"),
            _ => Self::new(place, format_args!("cannot be read: {cause}")),
        }
    }
}

/// Formats the first [`MAX_REPORTED`] of `all` with `describe`, and adds a line at `place` that
/// counts the rest. Finding a line number or a suggestion is too slow to do for thousands.
pub(crate) fn report_first<T>(
    all: Vec<T>,
    describe: impl FnMut(T) -> Error,
    place: impl Display,
    more: &str,
) -> Vec<Error> {
    let unreported = all.len().saturating_sub(MAX_REPORTED);
    let count =
        (unreported > 0).then(|| Error::new(place, format_args!("and {unreported} more {more}")));
    all.into_iter().take(MAX_REPORTED).map(describe).chain(count).collect()
}

/// A user's text in quotes, truncated if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The spelling suggestion to append to the message of `fault`, if it is an unknown name.
pub(crate) fn advice(fault: &ProblemKind) -> String {
    let ProblemKind::Unknown { name, choices, .. } = fault else { return String::new() };
    format!("; {}", suggestion(name, choices.iter().map(String::as_str)))
}

/// The one of `choices` that `wrong` is most like, if it is near enough to be a mistyping of that.
fn nearest<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong: String = wrong.chars().take(256).flat_map(char::to_lowercase).collect();
    let likeness = |choice: &str| strsim::jaro_winkler(&wrong, &choice.to_lowercase());
    let best = choices.into_iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    best.filter(|best| likeness(best) > 0.8)
}

/// A suggestion for `wrong`: the [`nearest`] of `choices`, or else a list of them.
pub(crate) fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED: usize = 32;
    let choices: Vec<&str> = choices.into_iter().collect();
    match nearest(wrong, choices.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", quoted(nearest)),
        None if choices.len() > MAX_LISTED => {
            format!("the choices include {}", choices[..MAX_LISTED].join(", "))
        }
        None if !choices.is_empty() => format!("the choices are {}", choices.join(", ")),
        None => "there are none".into(),
    }
}
