//! The names of the keys and buttons, which a game can replace. A test in `shell` keeps the list
//! equal to that crate's own.

use std::collections::BTreeMap;

use crate::record::{Property, Record, Visitor, reflect_record};

const NAMES: &str = "\
    Shift Ctrl Alt Esc MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelUp WheelDown \
    PadSouth PadEast PadNorth PadWest PadC PadZ PadLB PadRB PadLT PadRT PadLS PadRS PadSelect \
    PadStart PadMode PadUp PadDown PadLeft PadRight PadOther Backquote Backslash BracketLeft \
    BracketRight Comma 0 1 2 3 4 5 6 7 8 9 Equal IntlBackslash IntlRo IntlYen A B C D E F G H I \
    J K L M N O P Q R S T U V W X Y Z Minus Period Quote Semicolon Slash Backspace CapsLock \
    ContextMenu Enter SuperLeft SuperRight Space Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 \
    Lang5 NonConvert Delete End Help Home Insert PageDown PageUp Down Left Right Up NumLock \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd \
    NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide \
    NumpadEqual NumpadHash NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall \
    NumpadMemoryStore NumpadMemorySubtract NumpadMultiply NumpadParenLeft NumpadParenRight \
    NumpadStar NumpadSubtract Fn FnLock PrintScreen ScrollLock Pause BrowserBack \
    BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject \
    LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop MediaTrackNext \
    MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Meta \
    Hyper Turbo Abort Resume Suspend Again Copy Cut Find Open Paste Props Select Undo Hiragana \
    Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 \
    F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35";

/// The name of every control that can be bound, except a mouse's numbered buttons.
pub fn control_names() -> impl Iterator<Item = &'static str> {
    NAMES.split(' ')
}

/// What a game calls keys and buttons, as a record with a key for each. It holds only those that
/// differ from their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ControlLabels(pub(super) BTreeMap<String, String>);

reflect_record!(ControlLabels = Self::default());

impl Record for ControlLabels {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        for name in control_names() {
            let mut label = self.0.remove(name).unwrap_or_else(|| name.into());
            Property::new(name, "What players see for this key or button.")
                .visit(&mut label, visitor);
            self.0.extend((label != name).then(|| (name.into(), label)));
        }
        false
    }
}
