//! The death screen and the end-of-level tally.

use std::fmt::Display;

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace;
use twinray_game::{Simulation, TICKS_PER_SECOND, Tally};
use twinray_level::Word;
use twinray_scene::BlendMode;

use super::painter::{HudPainter, TextStyle};
use super::viewmodel::border;
use crate::Prompts;

const PANEL_WIDTH: i32 = 264;
const PADDING: i32 = 18;
const ROW: i32 = 17;
/// The heights of the tally's parts above its rows and below them.
const HEADER: i32 = 64;
const FOOTER: i32 = 35;
/// Where the tally's gauges start, unless its labels need more room, and where they end.
const GAUGE: [i32; 2] = [58, 138];
const WIDEST_LABEL: i32 = 114;

pub(super) fn death(painter: &mut HudPainter<'_>, prompts: &Prompts<'_>) {
    let style = &painter.theme.death;
    if !painter.theme.cover(painter.draw_list, &style.picture) {
        let size = painter.draw_list.size();
        painter.draw_list.rectangle(IVec2::ZERO, size, BlendMode::Multiply(style.tint));
        border(painter.draw_list, style.tint.modulate(style.tint).dim(FULL / 5), [70, 220]);
    }
    let (middle, height) =
        (painter.size() / 2, if prompts.load.is_empty() { 60 } else { 60 + ROW });
    let (corner, size) = (IVec2::new(0, middle.y - 30), IVec2::new(painter.size().x + 1, height));
    painter.fill(corner, size, painter.colours.background, 170);
    for y in [corner.y - 1, corner.y + size.y] {
        painter.fill(corner.with_y(y), size.with_y(1), painter.colours.danger, 90);
    }
    painter.heading(
        middle - IVec2::Y * 24,
        painter.colours.danger,
        Word::YouDied,
        size.x - 2 * PADDING,
    );
    painter.prompt(middle + IVec2::Y * 9, 1, prompts.restart, Word::TryAgain);
    painter.prompt(middle + IVec2::Y * (9 + ROW), 1, prompts.load, Word::LoadNewest);
}

/// Draws the tally, which is also the ending if no level follows. A count whose total is 0 gets no
/// row.
pub(super) fn tally(
    painter: &mut HudPainter<'_>,
    simulation: &Simulation,
    tally: &Tally,
    name: &str,
    key: &str,
) {
    let (style, colours, words) = (&painter.theme.tally, painter.colours, painter.words);
    let counted = [
        (Word::TallyEnemies, tally.kills),
        (Word::TallySecrets, tally.secrets),
        (Word::TallyTreasure, tally.treasure),
    ];
    let counted = counted.into_iter().filter(|(_, [_, whole])| *whole != 0);
    let rows =
        counted.clone().count() as i32 + i32::from(style.shows_time) + i32::from(style.shows_score);
    let size = IVec2::new(PANEL_WIDTH, HEADER + rows * ROW + FOOTER);
    let corner = (painter.size() - size) / 2;
    let (title, action) = if simulation.has_next_level() {
        (Word::LevelCleared, Word::GoOn)
    } else {
        (Word::TheEnd, Word::Finish)
    };
    if !painter.theme.cover(painter.draw_list, &style.picture) {
        painter.tint_frame(colours.background, 140);
    }
    painter.panel(corner, size, &style.panel);
    let (top, inner) = (corner + IVec2::X * size.x / 2, size.x - 2 * PADDING);
    painter.heading(top + IVec2::Y * 10, colours.accent, title, inner);
    let faint = TextStyle::plain(colours.faint);
    painter.write_within(top + IVec2::Y * 39, faint.centred(), name, inner);
    for y in [HEADER - 10, size.y - FOOTER + 2] {
        painter.fill(corner + IVec2::new(PADDING, y), IVec2::new(inner, 1), colours.edge, FULL / 2);
    }
    painter.prompt(top + IVec2::Y * (size.y - FOOTER + 12), 1, key, action);

    let widths =
        counted.clone().map(|(label, _)| painter.font(FontFace::Plain).width(&words[label]));
    let left = widths.fold(GAUGE[0], |left, width| left.max(width.min(WIDEST_LABEL) + 4));
    let mut next = corner + IVec2::new(PADDING, HEADER);
    let mut row = |painter: &mut HudPainter<'_>, label: Word, colour: Rgb, figure: &dyn Display| {
        painter.write_within(next, faint, &words[label], WIDEST_LABEL);
        painter.write(next + IVec2::new(inner, -2), TextStyle::bold(colour).flush_right(), figure);
        next.y += ROW;
        next - IVec2::Y * ROW
    };
    for (label, [part, whole]) in counted {
        let colour = if part >= whole { colours.accent } else { colours.text };
        let start = row(painter, label, colour, &format_args!("{part}/{whole}"));
        let (gauge, amount) = (IVec2::new(GAUGE[1] - left, 5), [part as i64, whole as i64]);
        painter.gauge(start + IVec2::new(left, 2), gauge, amount, colour);
    }
    if style.shows_time {
        let seconds = tally.ticks / u64::from(TICKS_PER_SECOND);
        let time = format_args!("{}:{:02}", seconds / 60, seconds % 60);
        row(painter, Word::TallyTime, colours.text, &time);
    }
    if style.shows_score {
        row(painter, Word::TallyScore, colours.text, &simulation.state().player.score);
    }
}
