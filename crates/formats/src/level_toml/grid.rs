//! The grid: one character a cell, in rows as people type them.
//!
//! What cannot be seen in an editor does not count: blank lines above and below, spaces at the ends
//! of rows, and the indentation that all rows share. A short row is as if it ended in spaces.

use glam::IVec2;
use twinray_grid::Grid;
use twinray_level::limits::MAX_SIDE;

use super::legend::Legend;
use crate::error::{Error, Result};
use crate::value::Value;

/// The text of a grid, trimmed.
pub(super) struct Rows<'a> {
    value: Value<'a>,
    /// How many blank lines come before the first row.
    skipped: usize,
    /// What comes before the first column.
    pub(super) indent: &'a str,
    rows: Vec<&'a str>,
}

impl<'a> Rows<'a> {
    pub(super) fn read(value: Value<'a>) -> Result<Self> {
        let text =
            value.text().map_err(|_| value.must_be("rows of symbols between ''' and '''"))?;
        let lines = text.trim_end().lines().map(str::trim_end);
        let skipped = lines.clone().take_while(|line| line.is_empty()).count();
        // One row too many is enough to refuse.
        let lines: Vec<&str> = lines.skip(skipped).take(MAX_SIDE as usize + 1).collect();
        let Some(first) = lines.first() else {
            return Err(value.error("the grid is empty; draw at least one row of symbols"));
        };
        let shared = |line: &&str| {
            let pairs = first.chars().zip(line.chars());
            pairs.take_while(|&(one, other)| one == other && one.is_whitespace()).count()
        };
        let indent = lines.iter().filter(|line| !line.is_empty()).map(shared).min().unwrap_or(0);
        let rows = lines.iter().map(|line| &line[byte_of(line, indent)..]).collect();
        Ok(Self { value, skipped, indent: &first[..byte_of(first, indent)], rows })
    }

    /// Each cell's index among the legend's tiles.
    pub(super) fn cells(&self, legend: &mut Legend<'_>) -> Result<Grid<u16>> {
        let size = self.size()?;
        let mut cells = Grid::from_fn(size, |_| 0);
        for (y, row) in (0..).zip(&self.rows) {
            if row.is_empty() && !legend.defines(' ') {
                let cause = "a blank line is inside the grid; remove it, or fill it with symbols";
                return Err(self.error(IVec2::new(0, y), cause));
            }
            for (x, symbol) in (0..size.x).zip(row.chars().chain(std::iter::repeat(' '))) {
                let cell = IVec2::new(x, y);
                cells[cell] = legend.index_of(symbol).ok_or_else(|| self.unknown(cell, symbol))?;
            }
        }
        Ok(cells)
    }

    fn size(&self) -> Result<IVec2> {
        let too_many =
            |what| format!("the grid has more than {MAX_SIDE} {what}, which is the limit");
        if self.rows.len() > MAX_SIDE as usize {
            return Err(self.error(IVec2::new(0, MAX_SIDE), &too_many("rows")));
        }
        let mut size = IVec2::ZERO;
        for row in &self.rows {
            let width = row.chars().count();
            if width > MAX_SIDE as usize {
                return Err(self.error(IVec2::new(MAX_SIDE, size.y), &too_many("columns")));
            }
            size = IVec2::new(size.x.max(width as i32), size.y + 1);
        }
        Ok(size)
    }

    fn unknown(&self, cell: IVec2, symbol: char) -> Error {
        let cause = match symbol {
            '\t' => "a tab has no width in cells; indent every row alike, or use spaces".into(),
            // With no quotes, its entry would be a comment.
            '#' => "'#' is not in the legend; add it under [legend], in quotes: \"#\" = {…}".into(),
            _ => format!("{symbol:?} is not in the legend; add it under [legend]"),
        };
        self.error(cell, &cause)
    }

    fn error(&self, cell: IVec2, cause: &str) -> Error {
        self.value.document.error(self.offset(cell), cause)
    }

    /// Where `cell` is in the document. If escapes have moved the symbols, where the grid is.
    pub(super) fn offset(&self, cell: IVec2) -> usize {
        let source = self.value.source();
        if source.starts_with('"') && source.contains('\\') {
            return self.value.offset();
        }
        // TOML drops a line break that comes straight after three quotes.
        let body = match source.strip_prefix("'''").or_else(|| source.strip_prefix("\"\"\"")) {
            Some(body) => body.strip_prefix('\n').unwrap_or(body),
            None => &source[1..],
        };
        let above = body.split_inclusive('\n').take(self.skipped + cell.y as usize);
        let rest = &body[above.map(str::len).sum()..];
        let index = self.indent.chars().count() + cell.x as usize;
        let column = byte_of(rest.lines().next().unwrap_or(""), index);
        self.value.offset() + source.len() - rest.len() + column
    }
}

/// Where the character with this `index` starts, or the end of a line that is too short.
fn byte_of(line: &str, index: usize) -> usize {
    line.char_indices().nth(index).map_or(line.len(), |(byte, _)| byte)
}
