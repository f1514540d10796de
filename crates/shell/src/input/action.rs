//! The input actions, with their labels and default bindings.

use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($action:ident $label:literal $defaults:literal,)*) => {
        /// An action that a control can be bound to. Settings files hold these names, in snake
        /// case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum InputAction {
            $(#[doc = $label] $action,)*
        }

        impl InputAction {
            /// Every action, in menu order.
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// Its label in menus.
            pub const fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            /// The names of its default controls, separated by spaces.
            pub(super) const fn defaults(self) -> &'static str {
                [$($defaults),*][self as usize]
            }
        }
    };
}

actions! {
    Forward "Forward" "W Up",
    Back "Backward" "S Down",
    Left "Step left" "A",
    Right "Step right" "D",
    TurnLeft "Turn left" "Left",
    TurnRight "Turn right" "Right",
    Run "Run" "Shift PadLT",
    Jump "Jump" "Space PadWest",
    Crouch "Crouch" "X PadRS",
    Use "Use" "E PadSouth",
    Fire "Fire" "MouseLeft Ctrl PadRT",
    NextWeapon "Next weapon" "Q WheelDown PadRB",
    PreviousWeapon "Prev. weapon" "WheelUp PadLB",
    Weapon1 "Weapon 1" "1",
    Weapon2 "Weapon 2" "2",
    Weapon3 "Weapon 3" "3",
    Weapon4 "Weapon 4" "4",
    Weapon5 "Weapon 5" "5",
    Weapon6 "Weapon 6" "6",
    Weapon7 "Weapon 7" "7",
    Weapon8 "Weapon 8" "8",
    Weapon9 "Weapon 9" "9",
    Flashlight "Flashlight" "F PadUp",
    Automap "Automap" "M PadSelect",
    View "Switch view" "V PadDown",
    TurnPage "Turn page" "Enter",
    Skip "Skip" "Tab PadEast",
    Cutscene "Cutscene" "C",
    Restart "Restart" "R PadNorth",
    Pause "Pause" "Esc PadStart",
    QuickSave "Quick save" "F5",
    QuickLoad "Quick load" "F8",
    Renderer "GPU or CPU" "F9",
    FrameTimes "Frame times" "F3",
    Screenshot "Screenshot" "F12",
}

impl InputAction {
    /// The one that picks a dialog's choice, by its index. These select the weapon slots too.
    pub fn choosing(index: usize) -> Option<Self> {
        Self::ALL[Self::Weapon1 as usize..=Self::Weapon9 as usize].get(index).copied()
    }

    /// The weapon slot that it selects, if any.
    pub(super) fn slot(self) -> Option<u8> {
        (Self::Weapon1..=Self::Weapon9)
            .contains(&self)
            .then(|| self as u8 - Self::Weapon1 as u8 + 1)
    }
}
