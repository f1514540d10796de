//! Clusters: a character with the accents that follow it. Keyboards and file systems differ in
//! whether `ế` is one character or three, and both must draw alike.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

/// Whether `character` is an accent, which is drawn over the letter before it.
pub(crate) fn is_mark(character: char) -> bool {
    // Unicode gives no combining class to some of Thai's vowels.
    matches!(character, '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}')
        || character >= '\u{300}' && canonical_combining_class(character) != 0
}

/// Whether `character` only steers line breaking or the choice of glyphs, and so takes no room.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{34f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0100}'..='\u{e01ef}'
    )
}

/// Each cluster of `text`, with its offset.
pub(crate) fn clusters(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    // The vowels and final consonants of Hangul, when a syllable is spelt out.
    let joins = |next: char| is_mark(next) || ('\u{1160}'..='\u{11ff}').contains(&next);
    let mut start = 0;
    std::iter::from_fn(move || {
        let mut rest = text[start..].char_indices();
        rest.next()?;
        let end = rest.find(|&(_, next)| !joins(next)).map_or(text.len(), |(at, _)| start + at);
        Some((start, &text[std::mem::replace(&mut start, end)..end]))
    })
}

/// The characters whose glyphs draw `cluster`: as few as Unicode can compose it to.
pub(crate) fn composed(cluster: &str) -> impl Iterator<Item = char> {
    let is_single = cluster.chars().nth(1).is_none();
    let several = (!is_single).then(|| cluster.nfc()).into_iter().flatten();
    cluster.chars().take(is_single.into()).chain(several)
}
