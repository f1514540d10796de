//! The search for a grid's lines among the titles, comments and code around them.

use crate::import::cell_text::is_cell;
use crate::import::legend::MapLegend;

/// One line that may be a row, counting from 1.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// Whether the file has quotes or brackets around it.
    pub(super) is_delimited: bool,
}

/// `text` without its comments. Every line keeps its number, and one that held only a comment holds
/// only [`COMMENT`], so that it does not separate the rows around it as a blank line would.
pub(super) fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    // Art may hold a `/*` that nothing closes.
    let last_close = text.rfind("*/").unwrap_or(0);
    let (mut offset, mut in_block) = (0, false);
    for line in text.split('\n') {
        let (start, mut rest) = (kept.len(), line);
        let mut commented = in_block;
        loop {
            if in_block {
                let Some((_, after)) = rest.split_once("*/") else { break };
                (rest, in_block) = (after, false);
            }
            match rest.split_once("/*").filter(|_| offset <= last_close && last_close > 0) {
                Some((before, after)) if !before.contains("//") => {
                    kept.push_str(before);
                    (rest, in_block, commented) = (after, true, true);
                }
                _ => {
                    let code = before_comment(rest);
                    commented |= code.len() < rest.len();
                    kept.push_str(code);
                    break;
                }
            }
        }
        if commented && kept[start..].trim().is_empty() {
            kept.truncate(start);
            kept.push_str(COMMENT);
        }
        kept.push('\n');
        offset += line.len() + 1;
    }
    kept
}

/// A form feed, which is white space to everything but [`largest_block`].
const COMMENT: &str = "\x0c";

/// `#`, `;` and `-` are also walls and separators, so they begin a comment only before words.
fn before_comment(line: &str) -> &str {
    let follows_gap = |at: &usize| {
        let before = &line[..*at];
        before.is_empty() || before.ends_with([' ', '\t', ',', ';', '}', ']', '{', '['])
    };
    if let Some(at) = line.find("//").filter(follows_gap) {
        return &line[..at];
    }
    let trimmed = line.trim();
    let is_walled = trimmed.ends_with('#');
    if trimmed.starts_with(['#', ';']) || trimmed.starts_with("--") {
        let rest = trimmed[1..].trim();
        let is_art = !trimmed.contains([' ', '\t']) && rest.matches(['.', '#']).count() > 1;
        let is_size = (rest.split_once(['x', '×']))
            .is_some_and(|(width, height)| is_whole(width.trim()) && is_whole(height.trim()));
        return if is_size || has_words(trimmed) && !is_walled && !is_art { "" } else { line };
    }
    match line.find('#').filter(follows_gap) {
        Some(at) if has_words(&line[at..]) && !is_walled => &line[..at],
        _ => line,
    }
}

fn is_whole(text: &str) -> bool {
    text.parse::<i64>().is_ok()
}

/// Whether three different letters stand together, as they seldom do in a map.
pub(super) fn has_words(text: &str) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| {
        let mut letters = word.chars();
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        letters.any(|letter| ![first, second].contains(&Some(letter)))
    })
}

/// The part of a line that may be a row: a lone string in it, or what is inside its brackets. The
/// flag says whether it is between quotes or a pair of brackets.
fn content(line: &str) -> (&str, bool) {
    for quote in ['"', '\''] {
        let mut parts = line.split(quote);
        if let [Some(before), Some(string), Some(after), None] = [(); 4].map(|()| parts.next())
            && string.len() > 2
            && (before.trim().is_empty() || before.contains(['=', '(', '[', '{']))
            && after.chars().all(|symbol| " \t,;+)]}\\".contains(symbol))
        {
            return (string.strip_suffix("\\n").unwrap_or(string), true);
        }
    }
    if !line.contains(',') {
        // What opens or closes an array, or a string of many lines, is no row.
        let is_syntax = line.chars().all(|symbol| " \t{}[]();'\"`".contains(symbol));
        return (if is_syntax { "" } else { line.trim_end() }, false);
    }
    let inside = line.rsplit(['{', '[']).next().unwrap_or(line);
    let row = inside.split(['}', ']']).next().unwrap_or(inside);
    (row.trim_end_matches(' '), row.len() < inside.len() && inside.len() < line.len())
}

/// The run of rows with the most cells. In a tie it is the first, since a file of several layers
/// begins with the walls.
pub(super) fn largest_block<'a>(text: &'a str, legend: &MapLegend) -> Vec<TextLine<'a>> {
    let (mut best, mut run): (Vec<TextLine<'_>>, Vec<TextLine<'_>>) = Default::default();
    let mut best_weight = 0;
    let mut end_run = |run: &mut Vec<_>| {
        let own = run.iter().map(|line: &TextLine<'_>| weight(line.text)).sum();
        if own > best_weight {
            (best, best_weight) = (std::mem::take(run), own);
        }
        run.clear();
    };
    // How many blank lines there have been since the last row, and before that row.
    let (mut gap, mut last_gap) = (0, 0);
    let mut began_with_wall = false;
    for (number, line) in (1..).zip(text.split('\n')).filter(|&(_, line)| line != COMMENT) {
        let (text, is_delimited) = content(line);
        if text.trim().is_empty() {
            gap += 1;
            continue;
        }
        let is_code = text.contains(" = ") && text.ends_with(['{', '[', '(', '"', '\'', '`', ';']);
        let has_words = has_words(text) && !legend.has_every_letter(text);
        let is_prose = is_code || has_words && (gap > 0 || !resembles(&run, text));
        let is_double_spaced = gap == 1 && last_gap == 1 && run.len() > 1;
        if is_prose || gap > 0 && !is_double_spaced && !is_unfinished(&run, began_with_wall, text) {
            end_run(&mut run);
        }
        if run.is_empty() {
            began_with_wall = !has_floor(text);
        }
        if !is_prose {
            run.push(TextLine { number, text, is_delimited });
        }
        (gap, last_gap) = (0, gap);
    }
    end_run(&mut run);
    best
}

/// About how many cells a row has, doubled if commas or spaces separate them.
fn weight(row: &str) -> usize {
    match row.split_whitespace().count() {
        _ if row.contains(',') => 2 * row.matches(',').count(),
        count @ 3.. if row.split_whitespace().all(is_cell) => 2 * count - 1,
        _ => row.len(),
    }
}

/// Whether `row` is as long as the run's last row, or begins like it. Its letters are then symbols
/// and not prose.
fn resembles(run: &[TextLine<'_>], row: &str) -> bool {
    let first = |text: &str| text.chars().next().filter(|first| !first.is_whitespace());
    let is_like = |last: &TextLine<'_>| {
        last.text.len() == row.len() || first(row).is_some() && first(last.text) == first(row)
    };
    run.last().is_some_and(is_like)
}

/// Whether `row` goes on with `run` after a stray blank line: it is as wide, and the run has only
/// begun or has yet to close the wall that it began with.
fn is_unfinished(run: &[TextLine<'_>], began_with_wall: bool, row: &str) -> bool {
    let Some(last) = run.last() else { return false };
    weight(last.text).abs_diff(weight(row)) <= weight(row) / 8
        && (run.len() == 1 || began_with_wall && has_floor(last.text))
}

fn has_floor(row: &str) -> bool {
    row.contains(['0', '.'])
}
