//! Terminal output. Names and text from users' files may hold control characters, which a terminal
//! would obey, and standard error may be closed.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

/// Prints `line` on standard error or a browser's console, [`escaped`]. If that is closed, the line
/// is lost and the program goes on.
pub fn report(line: impl Display) {
    #[cfg(target_family = "wasm")]
    crate::page::log(&escaped(line));
    // Unlike `eprintln!`, this does not panic, and it is one write, so threads' lines do not mix.
    #[cfg(not(target_family = "wasm"))]
    io::stderr().write_all((escaped(line) + "\n").as_bytes()).ok();
}

/// `text` with each control character, line breaks included, written as an escape such as `\n`.
pub fn escaped(text: impl Display) -> String {
    let mut plain = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() { plain.extend(letter.escape_debug()) } else { plain.push(letter) }
    }
    plain
}

/// Prints `value` as JSON. The control characters that JSON allows in a string are escaped too.
pub fn print_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut json = String::new();
    for letter in serde_json::to_string_pretty(value)?.chars() {
        match letter {
            '\x7f'..='\u{9f}' => json += &format!("\\u{:04x}", u32::from(letter)),
            _ => json.push(letter),
        }
    }
    writeln!(out, "{json}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ODD: &str = "a\x1b[2J\u{9b}\n\x7fé\\";

    #[test]
    fn only_control_characters_are_escaped() {
        assert_eq!(escaped(ODD), r"a\u{1b}[2J\u{9b}\n\u{7f}é\");
    }

    #[test]
    fn json_has_no_control_character_in_a_string_and_means_the_same() {
        let mut json = Vec::new();
        print_json(&mut json, &ODD).unwrap();
        let json = String::from_utf8(json).unwrap();
        assert!(!json.trim_end().contains(char::is_control), "{json}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), ODD);
    }
}
