//! Letters that are put together from a built-in one and its accents, as Vietnamese needs. An
//! accent may lie outside the cell, and then the lines of that text are further apart.

use glam::IVec2;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose as precomposed;

use super::{FontFace, drawn};

/// The accents that go above a letter, with their rows from the top.
const ABOVE: [(char, &str); 13] = [
    ('\u{300}', ".#... ..#.."),
    ('\u{301}', "...#. ..#.."),
    ('\u{302}', "..#.. .#.#."),
    ('\u{303}', ".##.# #..#."),
    ('\u{304}', "#####"),
    ('\u{306}', "#...# .###."),
    ('\u{307}', "..#.."),
    ('\u{308}', ".#.#."),
    ('\u{309}', ".##.. ...#. ..#.."),
    ('\u{30c}', ".#.#. ..#.."),
    ('\u{313}', "..##. ...#."),
    ('\u{314}', ".##.. .#..."),
    ('\u{342}', ".##.# #..#."),
];
const BELOW: [(char, &str); 3] =
    [('\u{323}', "..#.."), ('\u{331}', "#####"), ('\u{345}', "..#.. ..##.")];
/// It goes at the top right of `o` and `u`.
const HORN: char = '\u{31b}';

fn rows_of(accents: &[(char, &'static str)], accent: char) -> Option<&'static str> {
    accents.iter().find(|(known, _)| *known == accent).map(|(_, rows)| *rows)
}

/// The pixels of `character`, if `face` has its letter and its accents are known.
pub(super) fn compose(face: FontFace, character: char) -> Option<Vec<IVec2>> {
    let mut parts = std::iter::once(character).nfd();
    let (letter, accents) = (parts.next()?, Vec::from_iter(parts));
    let first_above = accents.iter().copied().find(|&accent| rows_of(&ABOVE, accent).is_some());
    // A letter that is drawn with its first accent has made room for that.
    let whole = first_above.filter(|_| !accents.contains(&HORN));
    let whole = whole.and_then(|accent| drawn(face, precomposed(letter, accent)?));
    let mut is_stacked = whole.is_some();
    let rest = Vec::from_iter(accents.iter().filter(|&&it| !is_stacked || Some(it) != first_above));
    let bare = if letter == 'i' && first_above.is_some() { 'ı' } else { letter };
    let mut pixels = whole.or_else(|| drawn(face, bare))?;
    let min = pixels.iter().copied().reduce(IVec2::min)?;
    let max = pixels.iter().copied().reduce(IVec2::max)?;
    let mut top = min.y;
    for &accent in rest {
        if accent == HORN {
            let horn = [[0, 0], [1, 0], [1, -1]].map(IVec2::from);
            pixels.extend(horn.map(|at| at + IVec2::new(max.x, min.y)));
        } else if let Some(rows) = rows_of(&BELOW, accent) {
            add(&mut pixels, face, rows, max.y + 2);
        } else {
            let rows = rows_of(&ABOVE, accent)?;
            let height = rows.split(' ').count() as i32;
            top -= height + i32::from(!is_stacked || height < 3);
            add(&mut pixels, face, rows, top);
            is_stacked = true;
        }
    }
    Some(pixels)
}

/// Adds an accent from the row `top` down. The faces with thick stems have thick accents.
fn add(pixels: &mut Vec<IVec2>, face: FontFace, rows: &str, top: i32) {
    let columns = if face == FontFace::Plain { 0..=0 } else { 1..=2 };
    for (y, row) in (top..).zip(rows.split(' ')) {
        for (x, _) in (0..).zip(row.bytes()).filter(|&(_, pixel)| pixel == b'#') {
            pixels.extend(columns.clone().map(|shift| IVec2::new(x + shift, y)));
        }
    }
}
