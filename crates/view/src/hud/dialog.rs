//! The dialog panel: a speaker, a portrait, a page of text and the choices.

use glam::IVec2;
use twinray_font::{FontFace, GlyphSet};
use twinray_game::DialogPage;
use twinray_grid::Rect;
use twinray_level::Word;

use super::HudFrame;
use super::painter::{HudPainter, MARGIN, PROMPT_HEIGHT, TextStyle};
use super::text::{LINE_GAP, PREFERRED_WIDTH, WrappedText};

/// Between the panel's edge and its text.
const PADDING: i32 = 8;
/// The side of a portrait.
const PORTRAIT: i32 = 48;
/// The width of a choice's number.
const NUMBER: i32 = 18;
/// Above and below a choice's text, in all.
const CHOICE_GAP: i32 = 5;

/// A page's text and choices, wrapped to fit the frame.
struct Layout<'a> {
    text: WrappedText<'a>,
    choices: Vec<WrappedText<'a>>,
}

impl<'a> Layout<'a> {
    /// `room` is in units. The choices share what two rows of text leave.
    fn new(font: &GlyphSet, page: &'a DialogPage<'_>, room: IVec2) -> Self {
        let wrap = |text: &'a str, space| WrappedText::new(font, text, space, LINE_GAP);
        let count = page.choices.len().max(1) as i32;
        let each = IVec2::new(
            room.x.min(PREFERRED_WIDTH) - NUMBER,
            (room.y - 2 * (font.line_height(&page.text) + LINE_GAP)) / count - CHOICE_GAP,
        );
        let choices = Vec::from_iter(page.choices.iter().map(|text| wrap(text, each)));
        let room = room - IVec2::Y * choices.iter().map(height_of).sum::<i32>();
        Self { text: wrap(&page.text, room), choices }
    }

    fn is_cut(&self) -> bool {
        self.text.is_cut || self.choices.iter().any(|choice| choice.is_cut)
    }
}

fn height_of(choice: &WrappedText<'_>) -> i32 {
    choice.rows.max(1) * choice.leading + CHOICE_GAP
}

/// Draws `page` at the bottom, and adds the pixels of each choice to `choice_areas`. It grows
/// upward, then sideways, and then its glyphs shrink by up to half. If its text still does not fit,
/// the parts take turns.
pub(super) fn draw(
    painter: &mut HudPainter<'_>,
    frame: &HudFrame<'_>,
    page: &DialogPage<'_>,
    choice_areas: &mut Vec<Rect>,
) {
    let (ticks, portrait) =
        (frame.visual_state.reading.1, page.portrait.and_then(|it| frame.sheets.find(it)));
    let [headroom, height] = painter.font(FontFace::Bold).headroom_and_height(&page.speaker);
    let heading = if page.speaker.trim().is_empty() { 0 } else { height + 3 };
    let indent = if portrait.is_some() { PORTRAIT + PADDING } else { 0 };
    let border = IVec2::new(2 * PADDING + indent, 2 * PADDING + heading + PROMPT_HEIGHT);
    let usual_unit = painter.unit;
    let fit = |painter: &HudPainter<'_>| {
        Layout::new(painter.font(FontFace::Plain), page, painter.size() - 2 * MARGIN - border)
    };
    let mut layout = fit(painter);
    while layout.is_cut() && painter.unit > (usual_unit + 1) / 2 {
        painter.unit -= 1;
        layout = fit(painter);
    }
    let Layout { mut text, choices } = layout;
    let turn = text.take_turns(ticks);
    let inside = IVec2::new(text.width, text.rows.max(2) * text.leading);
    let size = (border + inside + IVec2::Y * choices.iter().map(height_of).sum::<i32>())
        .max(IVec2::Y * (indent + PADDING));
    let corner = IVec2::new((painter.size().x - size.x) / 2, painter.size().y - MARGIN - size.y);
    painter.panel(corner, size, &painter.theme.dialog);
    if let Some((_, sheet)) = portrait {
        painter.fill(corner + PADDING - 2, IVec2::splat(PORTRAIT + 4), painter.colours.edge, 48);
        painter.sprite(sheet, corner + PADDING, PORTRAIT, ticks);
    }
    let start = corner + PADDING + IVec2::X * indent;
    let name_at = start + IVec2::Y * (headroom - 2);
    painter.write_within(name_at, TextStyle::bold(painter.colours.accent), &page.speaker, inside.x);
    text.write(painter, start + IVec2::Y * heading, TextStyle::plain(painter.colours.text));

    let mut row = start + IVec2::Y * (heading + inside.y + 1);
    for (index, choice) in choices.iter().enumerate() {
        let (area, is_selected) =
            (IVec2::new(inside.x + 4, height_of(choice)), index == page.selected);
        let (style, top) = (
            TextStyle::plain(if is_selected {
                painter.colours.accent
            } else {
                painter.colours.faint
            }),
            row + IVec2::Y * 3,
        );
        painter.fill(
            row - IVec2::X * 2,
            area - IVec2::Y,
            painter.colours.edge,
            if is_selected { 96 } else { 20 },
        );
        painter.write(top + IVec2::Y * choice.headroom, style, format_args!("{}.", index + 1));
        choice.write(painter, top + IVec2::X * NUMBER, style);
        choice_areas.push(painter.pixels(row - IVec2::X * 2, area));
        row.y += area.y;
    }
    let end = corner + size - IVec2::new(PADDING, PROMPT_HEIGHT + 5);
    let action = match (page.has_more, choices.is_empty()) {
        (true, _) => Word::More,
        (false, true) => Word::Close,
        (false, false) => Word::Choose,
    };
    painter.prompt(end, 2, frame.options.prompts.turn_page, action);
    turn.draw(painter, IVec2::new(start.x, end.y + 1));
    painter.unit = usual_unit;
}
