//! Word wrapping.
//!
//! A line breaks after a space. Chinese and Japanese have none, so beside their characters it also
//! breaks wherever Unicode's line breaking algorithm allows, which keeps punctuation with its word.

use unicode_linebreak::linebreaks;

use crate::GlyphSet;
use crate::clusters::clusters;
use crate::glyph_set::Pen;

impl GlyphSet {
    /// The lines of `text`, each at most `width` wide. It breaks within a word only if that is
    /// longer than a line, and never between a letter and its accent.
    pub fn wrap<'a>(&self, text: &'a str, width: i32) -> impl Iterator<Item = &'a str> + Clone {
        text.trim_end().lines().flat_map(move |paragraph| {
            let mut rest = Some(paragraph.trim_end());
            std::iter::from_fn(move || {
                let (line, after) = rest?.split_at(self.end_of_line(rest?, width));
                rest = Some(after.trim_start()).filter(|after| !after.is_empty());
                Some(line.trim_end())
            })
        })
    }

    /// The start of `text` that fits one line of `width`.
    pub fn clipped<'a>(&self, text: &'a str, width: i32) -> &'a str {
        self.wrap(text, width).next().unwrap_or_default()
    }

    /// The longest start of `line` that fits `width`, wherever that ends.
    pub fn cut<'a>(&self, line: &'a str, width: i32) -> &'a str {
        &line[..self.overflow(line, width).map_or(line.len(), |(at, _)| at)]
    }

    /// The first cluster of `line` that goes past `width`, and its offset.
    fn overflow<'a>(&self, line: &'a str, width: i32) -> Option<(usize, &'a str)> {
        let mut pen = Pen::default();
        clusters(line).find(|(_, cluster)| {
            pen.write(self, cluster, |_, _, _| ());
            pen.width() > width
        })
    }

    /// Where the first line of `paragraph` ends. It takes at least one cluster.
    fn end_of_line(&self, paragraph: &str, width: i32) -> usize {
        let Some((at, cluster)) = self.overflow(paragraph, width) else { return paragraph.len() };
        let seen = &paragraph[..at + cluster.len()];
        let indent = seen.len() - seen.trim_start_matches(is_gap).len();
        let last_gap = seen.rfind(is_gap).filter(|&gap| gap > indent);
        let breaks = (!seen.is_ascii()).then(|| linebreaks(seen)).into_iter().flatten();
        let unspaced = breaks.map(|(place, _)| place).filter(|&place| {
            let sides = [seen[..place].chars().next_back(), seen[place..].chars().next()];
            place > indent && place <= at && sides.into_iter().flatten().any(needs_no_space)
        });
        last_gap.max(unspaced.last()).unwrap_or(if at == 0 { cluster.len() } else { at })
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Whether a line may break beside `character` without a space. Korean has spaces between its words.
fn needs_no_space(character: char) -> bool {
    let is_hangul = matches!(character, '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7ff}');
    character == '\u{200b}' || character >= '\u{2e80}' && !is_hangul
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An ideograph takes two columns.
    fn lines(text: &str, columns: i32) -> Vec<&str> {
        GlyphSet::default().wrap(text, 6 * columns).collect()
    }

    #[test]
    fn lines_break_at_spaces_and_line_breaks_and_only_then_within_words() {
        assert_eq!(lines("one two  three", 7), ["one two", "three"]);
        assert_eq!(lines("a\r\n\r\nb \n\n", 7), ["a", "", "b"]);
        assert_eq!(lines("in levels/cellar", 6), ["in", "levels", "/cella", "r"]);
        assert_eq!(lines("Стой, кто идёт…", 9), ["Стой, кто", "идёт…"]);
        assert_eq!(lines("at 10\u{a0}m", 5), ["at", "10\u{a0}m"]);
        assert_eq!(lines("…b", 0), ["…", "b"]);
        assert!(lines(" \n", 5).is_empty());
    }

    #[test]
    fn chinese_and_japanese_break_between_characters_but_keep_their_punctuation() {
        assert_eq!(lines("门被锁住了。你需要钥匙", 10), ["门被锁住", "了。你需要", "钥匙"]);
        assert_eq!(lines("彼は「止まれ」と", 6), ["彼は", "「止ま", "れ」と"]);
        assert_eq!(lines("按Enter键", 6), ["按", "Enter", "键"]);
    }

    #[test]
    fn korean_breaks_between_words() {
        assert_eq!(lines("문이 잠겨있습니다", 14), ["문이", "잠겨있습니다"]);
    }

    #[test]
    fn an_accent_takes_no_room_and_stays_with_its_letter() {
        assert_eq!(lines("Vie\u{323}\u{302}t", 3), ["Vie\u{323}\u{302}", "t"]);
        assert_eq!(lines("за\u{301}мок", 2), ["за\u{301}", "мо", "к"]);
        assert_eq!(lines("ab\u{200b}cd", 3), ["ab\u{200b}", "cd"]);
    }
}
