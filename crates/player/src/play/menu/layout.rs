//! Menu layout for a frame of any size.
//!
//! Lengths are in units, each a whole number of pixels so that text stays crisp. Every page fits in
//! 320×240 units in English, and grows for longer words. Where the frame is too small, rows scroll
//! and text is truncated.

use glam::IVec2;
use twinray_font::GlyphSet;
use twinray_grid::Rect;

use super::pages::{MenuRow, PageContent, PageStyle, RowKind};
use crate::play::ui::{small_ui_scale, ui_scale};

/// The smallest frame that everything fits on.
pub(super) const MIN_SIZE: IVec2 = IVec2::new(320, 240);
const HEADING: i32 = 36;
/// The height of a row, unless fingers or its glyphs need more.
const LINE: i32 = 14;
/// The fewest and the most lines that the footer has room for.
const HINT_LINES: [i32; 2] = [2, 4];
/// Beside a list's label, for the arrows that mark it.
const ARROWS: i32 = 24;
const MARGIN: i32 = 6;
const CELL: i32 = 66;
const VALUE_BOX: i32 = 110;
/// The width of a slider's number, to the right of it.
const NUMBER: i32 = 48;
const MAX_VISIBLE_ROWS: i32 = 16;

/// The rectangles of a page's parts, in pixels.
pub(super) struct MenuLayout {
    pub(super) unit: i32,
    /// The unit of tables and hints.
    pub(super) small_unit: i32,
    pub(super) panel: Rect,
    pub(super) heading: Rect,
    /// All of the visible rows.
    pub(super) list: Rect,
    /// For hints. On a page that has none it has no height.
    pub(super) footer: Rect,
    /// The lines that a hint can have, and the small units from each to the next.
    pub(super) hint_lines: usize,
    pub(super) hint_pitch: i32,
    /// At least 1, and no more than there are rows.
    pub(super) visible_rows: usize,
    row_height: i32,
}

impl MenuLayout {
    /// A row is at least `min_row_height` pixels high.
    pub(super) fn new(
        content: &PageContent,
        font: &GlyphSet,
        size: IVec2,
        min_row_height: i32,
    ) -> Self {
        let has_hints = content.rows.iter().any(|row| !row.hint.is_empty());
        // A screen that is worked by fingers is too small for small text.
        let small_unit = if min_row_height > 0 { ui_scale(size) } else { small_ui_scale(size) };
        let (unit, width, header) = match content.style {
            PageStyle::Title => (ui_scale(size), 120, MARGIN),
            PageStyle::List => (ui_scale(size), if has_hints { 220 } else { 150 }, HEADING),
            PageStyle::Table => (small_unit, 308, HEADING),
        };
        let available = size / unit;
        let heading = (content.style != PageStyle::Title).then(|| font.width(&content.heading));
        let needed =
            content.rows.iter().map(|row| row_width(row, content.style, font)).chain(heading);
        let width = needed.fold(width, |width, row| width.max(row + 2 * MARGIN)).min(available.x);
        let hints = || content.rows.iter().map(|row| row.hint.as_str());
        let room = (width - 2 * MARGIN) * unit / small_unit;
        let counts = hints().map(|hint| font.wrap(hint, room).take(HINT_LINES[1] as usize).count());
        let hint_lines = counts.fold(HINT_LINES[0], |most, count| most.max(count as i32));
        let hint_pitch = hints().map(|hint| font.line_height(hint)).max().unwrap_or(0) + 1;
        let footer = if has_hints { hint_lines * hint_pitch + MARGIN } else { 0 };
        let heights = content.rows.iter().map(|row| font.line_height(&row.label) + 2);
        let line = heights.fold(LINE.max(min_row_height / unit), i32::max);
        let fitting = (available.y - header - footer - 3 * MARGIN) / line;
        let lines = fitting.clamp(1, MAX_VISIBLE_ROWS).min(content.rows.len() as i32);
        let extent = IVec2::new(width, header + lines * line + footer + MARGIN);
        let mut corner = (available - extent) / 2;
        if content.style == PageStyle::Title {
            corner.y = (available.y - extent.y) * 5 / 6;
        }
        let area = |offset: [i32; 2], size: [i32; 2]| {
            Rect::from_size((corner + IVec2::from(offset)) * unit, IVec2::from(size) * unit)
        };
        let inner = extent.x - 2 * MARGIN;
        let heading = match content.style {
            PageStyle::Title => {
                area([MARGIN - corner.x, -corner.y], [available.x - 2 * MARGIN, corner.y])
            }
            _ => area([MARGIN, 0], [inner, header - 4]),
        };
        Self {
            unit,
            small_unit,
            panel: area([0, 0], extent.into()),
            heading,
            list: area([MARGIN, header], [inner, lines * line]),
            footer: area([MARGIN, header + lines * line + 3], [inner, footer]),
            hint_lines: hint_lines as usize,
            hint_pitch,
            visible_rows: lines as usize,
            row_height: line * unit,
        }
    }

    /// A visible row, counting from the top one.
    pub(super) fn line(&self, line: usize) -> Rect {
        let height = self.row_height;
        Rect::from_size(
            self.list.min + IVec2::Y * height * line as i32,
            self.list.size().with_y(height),
        )
    }

    /// The box of the label of a table's `row`, which ends before its value.
    pub(super) fn label_box(&self, line: usize, row: &MenuRow, font: &GlyphSet) -> Rect {
        let text = self.line(line).inset(MARGIN * self.unit, 0);
        text.with_width(text.size().x - (value_width(row, font) - MARGIN) * self.unit)
    }

    /// The box of one of an action's bindings.
    pub(super) fn cell(&self, line: usize, column: usize) -> Rect {
        self.right_aligned(line, CELL * (3 - column as i32), CELL - 2)
    }

    /// A slider's track, or a choice between its arrows.
    pub(super) fn value_box(&self, line: usize) -> Rect {
        self.right_aligned(line, VALUE_BOX + NUMBER, VALUE_BOX)
    }

    fn right_aligned(&self, line: usize, offset: i32, width: i32) -> Rect {
        let row = self.line(line);
        row.translated(IVec2::X * (row.size().x - offset * self.unit)).with_width(width * self.unit)
    }
}

/// The width that a table's row needs to the right of its label.
fn value_width(row: &MenuRow, font: &GlyphSet) -> i32 {
    match row.kind {
        RowKind::Setting(_) => VALUE_BOX + NUMBER + MARGIN,
        RowKind::Binding(_) => 3 * CELL + 2,
        _ => font.width(&row.detail) + 2 * MARGIN,
    }
}

/// The width that shows all of a row's label. A save's has a level's name, which may be cut.
fn row_width(row: &MenuRow, style: PageStyle, font: &GlyphSet) -> i32 {
    match style {
        PageStyle::Table if !row.detail.is_empty() => 0,
        PageStyle::Table => MARGIN + font.width(&row.label) + value_width(row, font),
        PageStyle::Title | PageStyle::List => font.width(&row.label) + ARROWS,
    }
}
