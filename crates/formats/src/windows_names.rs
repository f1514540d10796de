//! The file names that Windows cannot have.
//!
//! Windows' own errors for them say nothing of the name, and some give no error: what is written
//! to `nul.toml` is thrown away, and what is written to `a1:b.toml` is hidden in the file `a1`.

use std::io;
use std::path::{Component, Path, Prefix};

/// Windows takes these for devices in any folder, whatever their extension and letter case.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
/// The same goes for each of these with a digit after it.
const PORTS: [&str; 2] = ["COM", "LPT"];
const PORT_DIGITS: &str = "0123456789¹²³";
const FORBIDDEN: &str = r#"<>:"/\|?*"#;
/// The longest name, in UTF-16 units.
const MAX_LENGTH: usize = 255;

/// The reason that no file or folder on Windows can be called `name`, if there is one. It is a
/// sentence with no full stop, and is the same on every system.
pub fn windows_name_problem(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
    let stem = stem.to_ascii_uppercase();
    let is_port = |port| {
        let digit = stem.strip_prefix(port).and_then(|rest: &str| rest.parse::<char>().ok());
        digit.is_some_and(|digit| PORT_DIGITS.contains(digit))
    };
    if let Some(symbol) = name.chars().find(|&symbol| FORBIDDEN.contains(symbol)) {
        Some(format!("Windows does not allow {symbol} in a name"))
    } else if name.contains(|symbol| symbol < ' ') {
        Some("Windows does not allow a control character in a name".into())
    } else if DEVICES.contains(&&*stem) || PORTS.into_iter().any(is_port) {
        Some(format!("Windows keeps the name {stem} for a device"))
    } else if name.ends_with(['.', ' ']) {
        Some("Windows does not allow a name to end in a dot or a space".into())
    } else if name.encode_utf16().count() > MAX_LENGTH {
        Some(format!("Windows does not allow a name of over {MAX_LENGTH} characters"))
    } else {
        None
    }
}

/// On Windows, refuses a `path` with a name in it that Windows cannot have. Call it before making
/// or opening a file or a folder that a user has named. Other systems refuse nothing.
pub fn check_path_names(path: &Path) -> io::Result<()> {
    match cfg!(windows).then(|| path_problem(path)).flatten() {
        Some(problem) => {
            Err(io::Error::new(io::ErrorKind::InvalidFilename, problem + "; choose another name"))
        }
        None => Ok(()),
    }
}

/// Like [`check_path_names`], but also allows a path that is exactly a device, such as `NUL`.
pub(crate) fn check_file_or_device(path: &Path) -> io::Result<()> {
    if is_windows_device(path) { Ok(()) } else { check_path_names(path) }
}

/// Whether this is Windows, and `path` is `NUL`, `CON` or a device's full name, such as a pipe's.
pub(crate) fn is_windows_device(path: &Path) -> bool {
    let is_called = |name| path.as_os_str().eq_ignore_ascii_case(name);
    match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => cfg!(windows) && (is_called("NUL") || is_called("CON")),
    }
}

fn path_problem(path: &Path) -> Option<String> {
    path.ancestors().find_map(|part| {
        let problem = windows_name_problem(&part.file_name()?.to_string_lossy())?;
        // Windows 11 allows `aux.toml`, so a file that is there can go on being used. A device has
        // no canonical path.
        let exists = part.canonicalize().is_ok() && (part.is_file() || part.is_dir());
        (!exists).then_some(problem)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_bad_name_has_its_reason() {
        let long = "é".repeat(256);
        let cases = [
            ("nul.toml", "keeps the name NUL for a device"),
            ("Aux", "keeps the name AUX for a device"),
            ("con .glow.png", "keeps the name CON for a device"),
            ("conout$.wav", "keeps the name CONOUT$ for a device"),
            ("com1.dat", "keeps the name COM1 for a device"),
            ("lpt².png", "keeps the name LPT² for a device"),
            ("why?.toml", "does not allow ? in a name"),
            ("act 1: the gate", "does not allow : in a name"),
            (r"a\b", r"does not allow \ in a name"),
            ("a\tb", "does not allow a control character in a name"),
            ("the end.", "does not allow a name to end in a dot or a space"),
            ("hall ", "does not allow a name to end in a dot or a space"),
            (&long, "does not allow a name of over 255 characters"),
        ];
        for (name, reason) in cases {
            assert_eq!(windows_name_problem(name), Some(format!("Windows {reason}")), "{name}");
        }
    }

    #[test]
    fn names_that_only_look_like_bad_ones_are_allowed() {
        let longest = "é".repeat(255);
        for name in
            ["null.toml", "a.nul", "com.png", "com10", "aux_2", ".git", "Моя игра", &longest]
        {
            assert_eq!(windows_name_problem(name), None, "{name}");
        }
    }

    #[test]
    fn every_name_in_a_path_counts_but_only_on_windows() {
        assert_eq!(path_problem(Path::new("./../games/./a.toml")), None);
        let path = Path::new("no such folder/prn/a.toml");
        assert_eq!(path_problem(path).unwrap(), "Windows keeps the name PRN for a device");
        assert_eq!(check_path_names(path).is_err(), cfg!(windows));
    }
}
