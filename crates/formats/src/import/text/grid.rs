//! The importer for plain grids: separated numbers, packed digits, or ASCII art.

use glam::IVec2;
use twinray_level::{Art, Tile};

use super::arrays::{self, unquoted};
use super::lines::{self, TextLine};
use super::structured::{TextStructure, no_grid};
use super::symbols::{self, CellStyle};
use super::{MapRow, characters, rows, size, width};
use crate::error::{Error, Result, quoted};
use crate::import::cell_text::{is_cell, number};
use crate::import::legend::MapLegend;
use crate::import::level_builder::LevelBuilder;
use crate::import::warnings::ImportWarnings;
use crate::import::{GRID_PLANES, ImportRequest, ImportedLevel};
use crate::vfs::VfsPath;

pub(super) fn read(request: ImportRequest<'_>, text: &str) -> Result<ImportedLevel> {
    let (file, legend) = (request.file, &request.options.legend);
    let text = lines::without_comments(text);
    let block = lines::largest_block(&text, legend);
    let mut warnings = ImportWarnings::default();
    let weight = |rows: &mut dyn Iterator<Item = &str>| rows.map(str::len).sum::<usize>();
    // A stray pair of brackets in a title must not outweigh the grid below it.
    let array = arrays::find(&text).filter(|array| {
        let in_lines = weight(&mut block.iter().map(|line| line.text.trim()));
        4 * weight(&mut array.iter().map(|&(_, row)| row)) >= in_lines
    });
    let (rows, lines) = match array {
        Some(array) => {
            let stray =
                |&(line, row)| Some((line, arrays::cells(row).find(|cell| !is_cell(cell))?));
            if let Some((line, cell)) = array.iter().find_map(stray) {
                return Err(not_a_cell(file, line, cell));
            }
            let (last_line, last) = array[array.len() - 1];
            let lines = array[0].0..=last_line + last.matches('\n').count();
            (rows(file, array.iter().map(|&(line, row)| (line, arrays::cells(row))))?, lines)
        }
        None => {
            let rows = split_cells(file, &block, legend).map(without_labels);
            let rows = TextStructure::of(file, &text, &block).confirm(rows)?;
            let line = |row: Option<&MapRow<'_>>| row.map_or(0, |row| row.line);
            let lines = line(rows.first())..=line(rows.last());
            (rows, lines)
        }
    };
    if rows.len() < 2 || width(&rows) < 2 {
        return Err(no_grid(file, &text));
    }
    let size = size(file, &rows)?;
    let has_more = |(index, line): &(usize, &str)| {
        let has_cells = line.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '#');
        !lines.contains(index) && has_cells && !is_size(line, size)
    };
    if let Some((line, _)) = (1..).zip(text.split('\n')).find(has_more) {
        if size.min_element() < 3 {
            return Err(no_grid(file, &text));
        }
        let (first, last) = lines.into_inner();
        let cause =
            format!("this is left out, with all else but the grid in lines {first} to {last}");
        warnings.add(format_args!("{file}:{line}"), cause);
    }

    let mut builder = LevelBuilder::new(request, size, warnings);
    let [floor, ceiling] = GRID_PLANES.map(|name| Some(name.into()));
    let plain = Tile { floor, ceiling, ..Tile::default() };
    symbols::fill(&mut builder, &rows, &CellStyle { plain, door: None, cub: None })?;
    builder.finish(Art::default())
}

/// Whether `line` gives no numbers but the grid's width or height, as `24 16` and `width=24` do.
fn is_size(line: &str, size: IVec2) -> bool {
    let digits = line.split(|symbol: char| !symbol.is_ascii_digit());
    let numbers: Vec<&str> = digits.filter(|digits| !digits.is_empty()).take(3).collect();
    let is_side = |text: &&str| text.parse().is_ok_and(|side| size.to_array().contains(&side));
    (1..=2).contains(&numbers.len()) && numbers.iter().all(is_side)
}

/// A test of whether a line is a note of a few small numbers, such as a size or a start, and not a
/// row like `row`. It is a closure so that `row`, which may be very long, is scanned only once.
fn note_test(row: &str) -> impl Fn(&str) -> bool {
    let parts = |line: &'_ str| {
        let parts = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|part| !part.is_empty());
        parts.take(9).map(|part| part.parse::<f32>().ok().map(|_| part.len())).collect::<Vec<_>>()
    };
    let other = parts(row);
    let is_art = other.contains(&None) && !row.contains([',', ';', '\t']);
    let wall = row.trim_start().chars().next().unwrap_or(' ');
    move |line| {
        let own = parts(line);
        let is_short = |length: &Option<usize>| length.is_some_and(|length| length <= 4);
        let is_packed = other.len() == 1 && (own.len() > 1 || 2 * line.len() <= row.len());
        // A short row of a ragged map begins and ends with the wall that the others begin with.
        let symbols = line.replace([' ', '\t', ',', ';'], "");
        let is_walled = symbols.len() > 2
            && own.len() != 2
            && symbols.starts_with(wall)
            && symbols.ends_with(wall);
        (1..=3).contains(&own.len())
            && !is_walled
            && own.iter().all(is_short)
            && (own.len() < other.len() && other.len() > 2
                || is_packed
                || is_art && own.len() != other.len())
    }
}

/// Splits a block's lines into cells, by the one separator that suits them all.
fn split_cells<'a>(
    file: &VfsPath,
    mut block: &[TextLine<'a>],
    legend: &MapLegend,
) -> Result<Vec<MapRow<'a>>> {
    let Some(&middle) = block.get(block.len() / 2) else { return Ok(Vec::new()) };
    // A spreadsheet writes an empty row as separators alone.
    let is_empty = |line: &TextLine<'_>| line.text.chars().all(|symbol| " \t,;\"".contains(symbol));
    let is_note = note_test(middle.text);
    let is_extra = |line: &TextLine<'_>| is_empty(line) || is_note(line.text);
    while let [first, rest @ ..] = block
        && is_extra(first)
    {
        block = rest;
    }
    while let [rest @ .., last] = block
        && is_extra(last)
    {
        block = rest;
    }

    let is_symbol = |separator: &char| legend.get(&separator.to_string()).is_some();
    for separator in [',', ';', '\t'].into_iter().filter(|separator| !is_symbol(separator)) {
        let cells = move |line: &TextLine<'a>| {
            let parts = line.text.split(separator);
            parts.map(|part| unquoted(part.trim().trim_end_matches([',', ';'])))
        };
        let fits = |line: &&TextLine<'a>| {
            2 * cells(line).filter(|cell| is_cell(cell)).count() > cells(line).count()
        };
        // Indentation is not a column, and art may use a comma as one of its symbols.
        let parted = |line: &&TextLine<'a>| line.text.trim().contains(separator);
        if 2 * block.iter().filter(parted).filter(fits).count() <= block.len() {
            continue;
        }
        match block.iter().find_map(|line| Some((line, cells(line).find(|cell| !is_cell(cell))?))) {
            None => return rows(file, block.iter().map(|line| (line.number, cells(line)))),
            Some(_) if !middle.text.contains(|symbol: char| symbol.is_ascii_digit()) => {}
            Some((line, cell)) => return Err(not_a_cell(file, line.number, cell)),
        }
    }
    let indent =
        |line: &TextLine<'_>| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let indent = block.iter().map(indent).min().unwrap_or(0);
    let lines = block.iter().map(|line| (line.number, &line.text[indent..]));
    let words = |text: &'a str| text.split_whitespace().map(unquoted);
    let is_spaced =
        |(_, text): (usize, &'a str)| words(text).nth(1).is_some() && words(text).all(is_cell);
    // In art that is drawn with a space after every cell, a floor may be a space too.
    let is_wide = |(_, text): (usize, &str)| characters(text).skip(1).step_by(2).all(str::is_empty);
    if lines.clone().all(is_wide) && block.iter().any(|line| !line.text.trim().contains("  ")) {
        rows(file, lines.map(|(line, text)| (line, characters(text).step_by(2))))
    } else if lines.clone().all(is_spaced) {
        rows(file, lines.map(|(line, text)| (line, words(text))))
    } else if lines.clone().next().is_some_and(is_spaced)
        && 2 * lines.clone().filter(|&line| is_spaced(line)).count() > block.len()
        && middle.text.contains(|symbol: char| symbol.is_ascii_digit())
        && let Some((line, cell)) = lines
            .clone()
            .find_map(|(line, text)| Some((line, words(text).find(|cell| !is_cell(cell))?)))
    {
        Err(not_a_cell(file, line, cell))
    } else if let Some((line, _)) = lines.clone().find(|(_, text)| text.contains('\t')) {
        let cause = "a tab has no width in cells; indent every row alike, or use spaces";
        Err(Error::new(format_args!("{file}:{line}"), cause))
    } else {
        rows(file, lines.map(|(line, text)| (line, characters(text))))
    }
}

fn not_a_cell(file: &VfsPath, line: usize, cell: &str) -> Error {
    Error::new(
        format_args!("{file}:{line}"),
        format!("{} is not a whole number or a symbol", quoted(cell)),
    )
}

/// Drops what a spreadsheet puts above and before the cells: empty columns, and their numbers.
/// Walls may be numbered 1, 2, 3 too, so numbers from 1 are taken for labels only if both the top
/// and the side have them.
fn without_labels(mut rows: Vec<MapRow<'_>>) -> Vec<MapRow<'_>> {
    let counts_from = |cells: &mut dyn Iterator<Item = &str>| {
        let numbers: Vec<i64> =
            cells.skip_while(|cell| cell.is_empty()).map(number).collect::<Option<_>>()?;
        (0..=1).find(|&first| {
            numbers.len() > 3 && numbers.iter().copied().eq((first..).take(numbers.len()))
        })
    };
    let down = |rows: &[MapRow<'_>]| {
        counts_from(&mut rows.iter().map(|row| row.cells.first().copied().unwrap_or("")))
    };
    let has_heading = rows.split_first().is_some_and(|(top, below)| {
        let has_corner = top.cells.first().is_some_and(|cell| cell.is_empty());
        counts_from(&mut top.cells.iter().copied())
            .is_some_and(|first| first == 0 || has_corner || down(below).is_some())
    });
    if has_heading {
        rows.remove(0);
    }
    let is_labelled = down(&rows).is_some_and(|first| first == 0 || has_heading);
    let first_filled = |row: &MapRow<'_>| row.cells.iter().position(|cell| !cell.is_empty());
    let unused = rows.iter().filter_map(first_filled).min().unwrap_or(0).max(is_labelled.into());
    for row in &mut rows {
        row.cells.drain(..unused.min(row.cells.len()));
    }
    rows
}
