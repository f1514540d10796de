//! The input actions, with their labels and default bindings.

use serde::{Deserialize, Serialize};
use twinray_level::{Word, Words};

macro_rules! actions {
    ($($action:ident $label:ident $defaults:literal,)*) => {
        /// An action that a control can be bound to. Settings files hold these names, in snake
        /// case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum InputAction {
            $(#[doc = concat!("See [`Word::", stringify!($label), "`].")] $action,)*
        }

        impl InputAction {
            /// Every action, in menu order.
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// Its label in menus.
            pub fn label(self, words: &Words) -> String {
                let slot = self.slot().unwrap_or_default();
                words.fill([$(Word::$label),*][self as usize], &[("slot", &slot)])
            }

            /// The names of its default controls, separated by spaces.
            pub(super) const fn defaults(self) -> &'static str {
                [$($defaults),*][self as usize]
            }
        }
    };
}

actions! {
    Forward ActionForward "W Up",
    Back ActionBackward "S Down",
    Left ActionStepLeft "A",
    Right ActionStepRight "D",
    TurnLeft ActionTurnLeft "Left",
    TurnRight ActionTurnRight "Right",
    Run ActionRun "Shift PadLT",
    Jump ActionJump "Space PadWest",
    Crouch ActionCrouch "X PadRS",
    Use ActionUse "E PadSouth",
    Fire ActionFire "MouseLeft Ctrl PadRT",
    NextWeapon ActionNextWeapon "Q WheelDown PadRB",
    PreviousWeapon ActionPreviousWeapon "WheelUp PadLB",
    Weapon1 ActionWeapon "1",
    Weapon2 ActionWeapon "2",
    Weapon3 ActionWeapon "3",
    Weapon4 ActionWeapon "4",
    Weapon5 ActionWeapon "5",
    Weapon6 ActionWeapon "6",
    Weapon7 ActionWeapon "7",
    Weapon8 ActionWeapon "8",
    Weapon9 ActionWeapon "9",
    Flashlight ActionFlashlight "F PadUp",
    Automap ActionAutomap "M PadSelect",
    View ActionView "V PadDown",
    TurnPage ActionTurnPage "Enter",
    Skip ActionSkip "Tab PadEast",
    Cutscene ActionCutscene "C",
    Restart Restart "R PadNorth",
    Pause ActionPause "Esc PadStart",
    QuickSave ActionQuickSave "F5",
    QuickLoad ActionQuickLoad "F8",
    Renderer ActionRenderer "F9",
    FrameTimes FrameTimes "F3",
    Screenshot ActionScreenshot "F12",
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
