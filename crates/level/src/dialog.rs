//! Dialogs and story screens: the text that stops play while it is read.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CHOICES, MAX_PAGES};
use crate::record::{Layout, Reference, record};
use crate::{Action, Condition};

record! {
    /// Pages of text that a talker or an action shows.
    pub struct Dialog as dialog {
        /// The speaker's name. It may be empty.
        speaker: String = String::new(), prose();
        /// The sprite that is shown beside the text.
        portrait: Option<String> = None, refers_to(Reference::Sprite), file_name(), since(2);
        /// What is said, which is shown one page at a time.
        pages: Vec<String> = Vec::new(), required(), prose(), count(1..=MAX_PAGES),
            layout(Layout::Rows);
        /// The answers that the last page offers.
        choices: Vec<DialogChoice> = Vec::new(), count(0..=MAX_CHOICES), layout(Layout::Rows),
            section("Choices"), since(2);
        /// The conditions that must all hold for it to be shown.
        conditions as "if": Vec<Condition> = Vec::new(), conditions(), section("Conditions");
        /// The dialog to try instead if a condition fails.
        otherwise: Option<String> = None, refers_to(Reference::Dialog), section("Conditions"),
            since(2);
        /// The actions that run when it closes, before the actions of any choice.
        actions: Vec<Action> = Vec::new(), actions(), section("Actions");
    }
}

record! {
    /// One answer in a dialog.
    pub struct DialogChoice as choice {
        /// What the player says.
        text: String = String::new(), required(), prose();
        /// The conditions that must all hold for it to be offered.
        conditions as "if": Vec<Condition> = Vec::new(), conditions();
        /// The actions that run when it is chosen.
        actions: Vec<Action> = Vec::new(), actions(), layout(Layout::Inline);
        /// The dialog that opens after the choice's actions.
        next: Option<String> = None, refers_to(Reference::Dialog);
    }
}

record! {
    /// A story screen: a picture and text that fill the window.
    #[derive(Serialize, Deserialize)]
    pub struct Screen as screen {
        /// The sprite that is shown, as large as fits.
        picture: Option<String> = None, refers_to(Reference::Sprite), file_name();
        /// The text.
        text: String = String::new(), prose();
        /// Whether the text scrolls up the window, as credits do.
        scrolls: bool = false;
    }
}
