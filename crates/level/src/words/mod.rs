//! The engine's own words, which a game replaces or translates in `[words]`.
//!
//! They are only shown, so no hash of a save or a replay depends on them.

mod controls;
mod table;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Index;

use self::controls::ControlLabels;
pub use self::controls::control_names;
pub use self::table::Word;
use crate::limits::MAX_TEXT;
use crate::record::{Layout, Property, Record, Visitor, reflect_record};
use crate::{ProblemKind, RuleProblem, fill_placeholders, placeholders};

/// Declares [`Word`]. Each section has entries of a help, a variant, a key and the English.
macro_rules! word_table {
    ($($section:literal {$(#[doc = $help:literal] $word:ident $key:literal = $english:literal;)+})+) => {
        /// One text that the engine shows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word {
            $($(#[doc = $help] $word,)+)+
        }

        impl Word {
            /// Every one, in index order.
            pub const ALL: &[Self] = &[$($(Self::$word,)+)+];

            /// Its key, its English, its help and its section.
            pub(super) fn entry(self) -> [&'static str; 4] {
                static ENTRIES: &[[&str; 4]] = &[$($([$key, $english, $help, $section],)+)+];
                ENTRIES[self as usize]
            }
        }
    };
}
use word_table;

impl Word {
    /// Its key in `[words]`.
    pub fn key(self) -> &'static str {
        self.entry()[0]
    }

    /// Its default text. A replacement can use only the placeholders that this has.
    pub fn english(self) -> &'static str {
        self.entry()[1]
    }
}

/// A game's text for each [`Word`], by which it is indexed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    texts: Vec<String>,
    /// What keys and buttons are called, by their names in the settings.
    pub controls: BTreeMap<String, String>,
}

impl Words {
    /// Replaces the text of `word`.
    pub fn set(&mut self, word: Word, text: impl Into<String>) {
        self.texts[word as usize] = text.into();
    }

    /// The text of `word`, with each of its placeholders replaced by the value of that name.
    pub fn fill(&self, word: Word, values: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| values.iter().find(|it| it.0 == name).map(|it| it.1.to_string());
        fill_placeholders(&self[word], value).into()
    }

    /// What players see for `control`, which is displayed as its name in the settings.
    pub fn control(&self, control: impl Display) -> String {
        let name = control.to_string();
        self.controls.get(&name).cloned().unwrap_or(name)
    }

    /// Every text, with its key.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let controls = self.controls.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        Word::ALL.iter().map(|&word| (word.key(), &self[word])).chain(controls)
    }

    /// Finds the first text that is too long or has a placeholder that is not its own.
    pub(crate) fn validate(&self) -> Result<(), RuleProblem> {
        let fault_of = |&word: &Word| {
            let (field, own) = (word.key(), || placeholders(word.english()));
            if let Some(fault) = length_fault(field, &self[word]) {
                return Some(fault);
            }
            let name = placeholders(&self[word]).find(|&name| own().all(|known| known != name))?;
            let choices = own().map(String::from).collect();
            Some(ProblemKind::Placeholder { field, name: name.into(), choices })
        };
        if let Some(fault) = Word::ALL.iter().find_map(fault_of) {
            return Err(RuleProblem { path: vec!["words".into()], fault });
        }
        let fault = control_names().find_map(|name| length_fault(name, self.controls.get(name)?));
        let path = vec!["words".into(), "controls".into()];
        fault.map_or(Ok(()), |fault| Err(RuleProblem { path, fault }))
    }
}

/// The fault of the key `field`, if its `text` is too long.
fn length_fault(field: &'static str, text: &str) -> Option<ProblemKind> {
    let fault = ProblemKind::TooLong { field, units: "characters", limit: MAX_TEXT };
    text.chars().nth(MAX_TEXT).map(|_| fault)
}

impl Default for Words {
    fn default() -> Self {
        let texts = Word::ALL.iter().map(|word| word.english().into()).collect();
        Self { texts, controls: BTreeMap::new() }
    }
}

impl Index<Word> for Words {
    type Output = str;

    fn index(&self, word: Word) -> &str {
        &self.texts[word as usize]
    }
}

reflect_record!(Words = Self::default());

impl Record for Words {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        for (word, text) in Word::ALL.iter().zip(&mut self.texts) {
            let [key, _, help, section] = word.entry();
            Property::new(key, help).section(section).visit(text, visitor);
        }
        let mut labels = ControlLabels(std::mem::take(&mut self.controls));
        let help = "What keys and buttons are called in menus and prompts.";
        Property::new("controls", help).layout(Layout::Sections).visit(&mut labels, visitor);
        self.controls = labels.0;
        false
    }
}
