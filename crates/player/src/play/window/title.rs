//! The text of the window's title bar.

use crate::play::platform;
use crate::play::player_core::PlayerCore;

/// A level's name is cut to this length, so that the status after it stays visible.
const MAX_NAME_LENGTH: usize = 60;
/// A game's title is cut to this length, which no title bar has room for.
const MAX_TITLE_LENGTH: usize = 200;

/// The status that the title shows, besides the level and the renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TitleStatus {
    Paused,
    Playing { fps: Option<u32>, mouse: MouseHint },
}

/// The mouse's mode, which the title explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MouseHint {
    Free,
    Captured,
    Aiming,
    /// In a menu or a replay.
    Idle,
}

/// The whole title of an exported game's window: the game's name, with none of the status that a
/// maker sees.
pub(in crate::play) fn exported_title(core: &PlayerCore) -> Option<String> {
    Some(one_line(core.title().filter(|_| platform::is_exported())?, MAX_TITLE_LENGTH))
}

/// A title is one line, and a window system may refuse one with a NUL in it.
fn one_line(name: &str, length: usize) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    name.chars().take(length).map(printable).collect()
}

pub(super) fn window_title(level: &str, renderer: &str, status: TitleStatus) -> String {
    let level = one_line(level, MAX_NAME_LENGTH);
    let TitleStatus::Playing { fps, mouse } = status else {
        return format!("{level} - Twinray | paused | {renderer}");
    };
    let rate = fps.map_or("--".to_owned(), |rate| rate.to_string());
    let hint = match mouse {
        MouseHint::Free => " | click to look around",
        MouseHint::Captured => " | Esc pauses and frees the mouse",
        MouseHint::Aiming => " | the mouse aims and fires",
        MouseHint::Idle => "",
    };
    format!("{level} - Twinray | {rate} FPS | {renderer}{hint}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_one_short_line() {
        assert_eq!(
            window_title("Замок\0a\nb", "cpu", TitleStatus::Paused),
            "Замок a b - Twinray | paused | cpu"
        );
        assert!(window_title(&"é".repeat(9999), "cpu", TitleStatus::Paused).chars().count() < 100);
    }
}
