//! The pages of the Help menu.

use imgui::Ui;

use super::{Modal, WIDTH, buttons};
use crate::request::Request;
use crate::theme;

/// A page of the Help menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HelpPage {
    FirstGame,
    Keys,
    About,
}

/// A heading, and rows of two columns under it.
type Section = (&'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const FIRST_GAME: &[Section] = &[
    ("Build a level", &[
        ("Walls", "Press L, and drag a wall across the map. O draws a whole room."),
        ("A door", "Choose Door above the map, and click a wall. Select it to set its Lock."),
        ("Things", "In Content, open Things. Click an enemy or a key, and then the map."),
        ("Lights", "Press K, and click the map."),
        ("Heights", "Press H to raise and lower floors and ceilings, and U to build a stair."),
    ]),
    ("Make it yours", &[
        ("Art, sound", "Drop pictures and sounds on the window, or use Import in Content."),
        ("Rules", "Window > Game data has the enemies, weapons, pickups and effects."),
        ("Logic", "Press T, and drag over cells. Give the trigger a When, and add actions."),
    ]),
    ("Finish it", &[
        ("More levels", "Choose Portal and click a wall, and then set its Target."),
        ("An end", "Give a trigger the setting Ends level."),
        ("Play", "F5 plays the level as it is now. Problems lists what is wrong with it."),
        ("Share", "File > Export the game makes it run on its own, or in a browser."),
    ]),
];

#[rustfmt::skip]
const KEYS: &[Section] = &[
    ("Everywhere", &[
        ("Ctrl+N, O, Q", "Make a new game, open one, quit"),
        ("Ctrl+S", "Save. With Shift, save the level under another name"),
        ("Ctrl+Z, Y", "Undo, redo"),
        ("Ctrl+X, C, V, A", "Cut, copy, paste, select all"),
        ("Ctrl+G", "Make a prefab of the selection"),
        ("F1", "Show this page"),
        ("F5", "Play. With Shift, start from the game view's camera"),
        ("F6", "Show or hide the timeline"),
    ]),
    ("The map", &[
        ("V", "Select. Shift adds objects"),
        ("B, L, R, G", "Paint, line, rectangle, fill"),
        ("O", "Hollow rectangle"),
        ("I, E", "Pick a cell's texture or height, erase"),
        ("H, U, J", "Paint heights, build a stair, place a lift"),
        ("K, T, P", "Place a light, a trigger, the start"),
        ("C", "Move the game view's camera to the mouse"),
        ("Delete", "Delete the selection"),
        ("Escape", "Cancel a drag, go back to Select, or clear the selection"),
        ("Alt", "Turn snapping off while it is held"),
        ("Right button", "Pan. So do the middle button and Space"),
        ("Wheel, Home", "Zoom, show the whole level"),
    ]),
    ("The game view, once it has been clicked", &[
        ("W, A, S, D", "Fly. Shift is faster"),
        ("Q, Z", "Rise, fall"),
        ("Right button", "Look around"),
        ("Wheel", "Move the floor or the ceiling under the mouse"),
    ]),
];

#[rustfmt::skip]
const ABOUT: &[Section] = &[
    ("Twinray Studio", &[
        ("Version", env!("CARGO_PKG_VERSION")),
        ("Licence", env!("CARGO_PKG_LICENSE")),
        ("Manual", "It is the docs folder of Twinray's source. Start with tutorial.md."),
        ("Hints", "Rest the mouse on a button or on a field's label to see what it does."),
    ]),
];

/// Where a row's second column starts, in points.
const COLUMN: f32 = 116.0;

impl HelpPage {
    /// Draws the Help menu, in the current menu bar.
    pub(crate) fn menu(ui: &Ui, requests: &mut Vec<Request>) {
        ui.menu("Help", || {
            for (page, shortcut) in [(Self::FirstGame, ""), (Self::Keys, "F1"), (Self::About, "")] {
                if ui.menu_item_config(page.title()).shortcut(shortcut).build() {
                    requests.push(Request::OpenModal(Modal::Help(page)));
                }
            }
        });
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::FirstGame => "A first game",
            Self::Keys => "Keys and mouse",
            Self::About => "About Twinray Studio",
        }
    }

    /// Returns whether it stays open.
    pub(super) fn show(self, ui: &Ui) -> bool {
        let (sections, lines) = match self {
            Self::FirstGame => (FIRST_GAME, 24.0),
            Self::Keys => (KEYS, 28.0),
            Self::About => (ABOUT, 7.0),
        };
        let room = ui.io().display_size[1] - 140.0;
        let height = room.min(lines * ui.text_line_height_with_spacing());
        ui.child_window("page").size([WIDTH - 16.0, height]).build(|| {
            for (heading, rows) in sections {
                theme::bold(ui, heading);
                for (first, second) in *rows {
                    ui.text_disabled(first);
                    ui.same_line_with_pos(COLUMN);
                    ui.text_wrapped(second);
                }
                ui.spacing();
            }
        });
        buttons(ui, &["Close"], true).is_none()
    }
}
