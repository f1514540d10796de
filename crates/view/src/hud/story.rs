//! Story screens: a picture above its text, or both scrolling up the frame.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace;
use twinray_level::{Screen, Word};
use twinray_scene::BlendMode;

use super::HudFrame;
use super::painter::{HudPainter, MARGIN, PROMPT_HEIGHT, TextStyle};
use super::text::{PREFERRED_WIDTH, WrappedText};

/// Between one line and the next.
const LINE_GAP: i32 = 3;
/// Between a picture and its text.
const GAP: i32 = 10;
/// The ticks in which text scrolls by one unit.
const TICKS_PER_UNIT: u64 = 3;

pub(super) fn draw(painter: &mut HudPainter<'_>, frame: &HudFrame<'_>, screen: &Screen) {
    let (size, ticks) = (painter.size(), frame.visual_state.reading.1);
    let footer = size - MARGIN - IVec2::Y * PROMPT_HEIGHT;
    let room = IVec2::new(size.x - 4 * MARGIN, footer.y - 3 * MARGIN);
    let picture = screen.picture.as_deref().and_then(|name| frame.sheets.find(name));
    let paint = |painter: &mut HudPainter<'_>, area| {
        if let Some((_, sheet)) = picture {
            let blit = sheet.fitted(area, ticks, false);
            painter.draw_list.blit(blit, BlendMode::Translucent(Rgb::WHITE, FULL));
        }
    };
    let font = painter.font(FontFace::Plain).clone();
    let style = TextStyle::plain(painter.colours.text).centred();
    painter.draw_list.clear(Rgb::BLACK);
    if screen.scrolls {
        let above = if picture.is_some() { room.y / 2 } else { 0 };
        let lines = font.wrap(&screen.text, room.x.min(PREFERRED_WIDTH));
        let leading = font.line_height(&screen.text) + LINE_GAP;
        // It stops with its end in the middle.
        let travel = size.y / 2 + above + GAP + lines.clone().count() as i32 * leading;
        let top = size.y - (ticks / TICKS_PER_UNIT).min(travel as u64) as i32;
        if top + above > 0 {
            paint(painter, painter.pixels(IVec2::new(2 * MARGIN, top), room.with_y(above)));
        }
        let rows = (top + above + GAP..size.y).step_by(leading as usize).zip(lines);
        for (y, line) in rows.filter(|&(y, _)| y > -leading) {
            painter.write(IVec2::new(size.x / 2, y), style, line);
        }
    } else if screen.text.trim().is_empty() {
        paint(painter, painter.pixels(IVec2::ZERO, size));
    } else {
        let space = room.with_y(if picture.is_some() { room.y / 2 } else { room.y });
        let mut text = WrappedText::new(&font, &screen.text, space, LINE_GAP);
        text.take_turns(ticks).draw(painter, IVec2::new(MARGIN, footer.y + 1));
        let spare = room.y - text.rows * text.leading;
        let top = 2 * MARGIN + if picture.is_some() { spare } else { spare / 2 };
        paint(painter, painter.pixels(IVec2::splat(2 * MARGIN), room.with_y(spare - GAP)));
        text.write(painter, IVec2::new(size.x / 2, top), style);
    }
    painter.prompt(footer, 2, frame.options.prompts.turn_page, Word::GoOn);
}
