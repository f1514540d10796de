//! `[font]`: a game's own fonts, and the texts that need their glyphs.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt;

use twinray_font::{FontFace, Fonts, GlyphSet};

use crate::limits::MAX_ENTRIES;
use crate::record::{Layout, Reference, Reflect, Scope, Step, ValueMut, record};
use crate::{Level, LevelPart, Rules};

record! {
    /// A game's own fonts. Any character that they lack is drawn from the built-in fonts.
    pub struct FontSettings as settings {
        /// The font of all text.
        text: FontFile = FontFile::default(), flatten();
        /// Another font for the HUD's headings and figures.
        headings: FontFile = FontFile::default(), layout(Layout::Sections);
        /// The characters that the game's Rust code draws. Without it, such a game's web export has every glyph.
        characters: Option<String> = None, keeps_empty();
    }
}

record! {
    /// One font, and how it is drawn.
    #[derive(Hash)]
    pub struct FontFile as font {
        /// A TTF file, an OTF file or a picture of a grid of characters, in `fonts/`.
        file: Option<String> = None, refers_to(Reference::Font), file_name();
        /// Its size in the HUD's pixels. The default is 10 for a TTF or OTF, and the size of its
        /// cells for a picture.
        size: Option<i32> = None, range(5..=16), shown_if(font.file.is_some());
        /// Whether a TTF or OTF has smooth edges. Turn it off for a pixel font.
        smooth: bool = true, shown_if(font.is_picture() == Some(false));
        /// The characters in each row of a picture. The default is ASCII, in 6 rows of 16.
        rows: Vec<String> = Vec::new(), count(0..=MAX_ENTRIES), layout(Layout::Rows),
            shown_if(font.is_picture() == Some(true));
        /// Whether each character of a picture is as wide as its cell. Otherwise it is as wide as
        /// its pixels.
        monospace: bool = false, shown_if(font.is_picture() == Some(true));
    }
}

impl FontFile {
    /// Whether its file's extension makes it a picture, or `None` if it has no file.
    fn is_picture(&self) -> Option<bool> {
        let name = self.file.as_ref()?.to_lowercase();
        Some(![".ttf", ".otf", ".ttc"].iter().any(|extension| name.ends_with(extension)))
    }
}

impl FontSettings {
    /// The folder of a game that holds its fonts.
    pub const FOLDER: &str = "fonts";
    /// The extensions of the files there that are offered as fonts.
    pub const EXTENSIONS: [&str; 13] = [
        "ttf", "otf", "ttc", "png", "bmp", "aseprite", "ase", "tga", "webp", "gif", "jpg", "jpeg",
        "jfif",
    ];
}

impl Level {
    /// Calls `each` with every text that players can see, its part and its key.
    pub fn shown_texts(&self, mut each: impl FnMut(&str, LevelPart, &'static str)) {
        walk_texts(
            &mut Self { instances: Vec::new(), ..self.clone() },
            Some(self),
            |text, path, key| each(text, LevelPart::at(path), key),
        );
    }
}

impl Rules {
    /// Calls `each` with every text that players can see.
    pub fn shown_texts(&self, mut each: impl FnMut(&str)) {
        walk_texts(&mut self.clone(), None, |text, _, _| each(text));
        self.words.texts().for_each(|(_, text)| each(text));
        self.font.characters.iter().for_each(|text| each(text));
    }
}

/// A character of a game's text that cannot be drawn correctly. It is displayed as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undrawable {
    /// The character. Of a script that needs shaping, only the first is reported.
    pub character: char,
    /// The first text that has it.
    pub text: String,
    /// The part of the level that has that text, and its key. It is `None` in `game.toml`.
    pub place: Option<(LevelPart, &'static str)>,
}

impl Undrawable {
    /// Finds every such character in a `level`, its game's `rules` and its game's `title`.
    pub fn find(level: &Level, rules: &Rules, title: &str, fonts: &Fonts) -> Vec<Self> {
        let (font, mut seen, mut found) =
            (fonts.face(FontFace::Plain), BTreeSet::new(), Vec::new());
        let mut check = |text: &str, place| {
            for character in GlyphSet::characters(text) {
                let needs_shaping = GlyphSet::needs_shaping(character);
                if (needs_shaping || !font.can_draw(character))
                    && found.len() < MAX_ENTRIES
                    && seen.insert((!needs_shaping).then_some(character))
                {
                    found.push(Self { character, text: text.into(), place });
                }
            }
        };
        check(title, None);
        rules.shown_texts(|text| check(text, None));
        level.shown_texts(|text, part, key| check(text, Some((part, key))));
        found
    }
}

impl fmt::Display for Undrawable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { character, text, .. } = self;
        let cause = if GlyphSet::needs_shaping(*character) {
            "is of a script that is written from right to left or joined up, which is not supported"
        } else {
            "is in no font, so it is drawn as ?; replace it, or name a font that has it in [font]"
        };
        let (shown, code) = (character.escape_debug(), u32::from(*character));
        let text = text.replace(char::is_control, " ");
        write!(formatter, "the character '{shown}' (U+{code:04X}) of \"{text:.40}\" {cause}")
    }
}

/// Finds the prose and the subtitles in `record`, which is a copy of `level` or else of the rules.
fn walk_texts(
    record: &mut dyn Reflect,
    level: Option<&Level>,
    mut each: impl FnMut(&str, &[Step], &'static str),
) {
    let Ok(()) = Scope::default().walk::<Infallible>(record, |path, property, value| {
        match value {
            ValueMut::Text(text) if property.is_prose => each(text, path, property.key),
            ValueMut::Number(index) if property.reference == Some(Reference::Subtitle) => {
                if let (Some(level), LevelPart::Command(cutscene, _)) = (level, LevelPart::at(path))
                {
                    let text = level.cutscenes[cutscene].strings.get(index.get().whole() as usize);
                    text.into_iter().for_each(|text| each(text, path, property.key));
                }
            }
            _ => {}
        }
        Ok(())
    });
}
