//! The death screen and the end-of-level tally.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_font::FontFace;
use twinray_game::{Simulation, TICKS_PER_SECOND, Tally};
use twinray_level::Word;
use twinray_scene::BlendMode;

use super::painter::{BLOOD, BRONZE, FAINT, GOLD, HudPainter, NIGHT, PARCHMENT, TextStyle};
use super::viewmodel::border;
use crate::Prompts;

const PANEL: IVec2 = IVec2::new(264, 184);
const PADDING: i32 = 18;
const ROW: i32 = 17;
/// Where the tally's gauges start, unless its labels need more room, and where they end.
const GAUGE: [i32; 2] = [58, 138];
const WIDEST_LABEL: i32 = 114;

/// Turns the world red.
pub(super) fn tint_red(painter: &mut HudPainter<'_>) {
    let size = painter.draw_list.size();
    painter.draw_list.rectangle(IVec2::ZERO, size, BlendMode::Multiply(Rgb(0xe0_6058)));
    border(painter.draw_list, Rgb(0x28_0000), [70, 220]);
}

pub(super) fn death(painter: &mut HudPainter<'_>, prompts: &Prompts<'_>) {
    let (middle, height) =
        (painter.size() / 2, if prompts.load.is_empty() { 60 } else { 60 + ROW });
    let (corner, size) = (IVec2::new(0, middle.y - 30), IVec2::new(painter.size().x + 1, height));
    painter.fill(corner, size, Rgb::BLACK, 170);
    for y in [corner.y - 1, corner.y + size.y] {
        painter.fill(corner.with_y(y), size.with_y(1), BLOOD, 90);
    }
    painter.heading(middle - IVec2::Y * 24, BLOOD, Word::YouDied, size.x - 2 * PADDING);
    painter.prompt(middle + IVec2::Y * 9, 1, prompts.restart, Word::TryAgain);
    painter.prompt(middle + IVec2::Y * (9 + ROW), 1, prompts.load, Word::LoadNewest);
}

/// Draws the tally, which is also the ending if no level follows.
pub(super) fn tally(
    painter: &mut HudPainter<'_>,
    simulation: &Simulation,
    tally: &Tally,
    name: &str,
    key: &str,
) {
    let corner = (painter.size() - PANEL) / 2;
    let (title, action) = if simulation.has_next_level() {
        (Word::LevelCleared, Word::GoOn)
    } else {
        (Word::TheEnd, Word::Finish)
    };
    painter.tint_frame(NIGHT, 140);
    painter.plate(corner, PANEL, 236);
    let (top, inner) = (corner + IVec2::X * PANEL.x / 2, PANEL.x - 2 * PADDING);
    painter.heading(top + IVec2::Y * 10, GOLD, title, inner);
    painter.write_within(top + IVec2::Y * 39, TextStyle::plain(FAINT).centred(), name, inner);
    for y in [54, 151] {
        painter.fill(corner + IVec2::new(PADDING, y), IVec2::new(inner, 1), BRONZE, FULL / 2);
    }

    let row = |index: i32| corner + IVec2::new(PADDING, 64 + index * ROW);
    let end = |index: i32| row(index) + IVec2::new(inner, -2);
    let words = painter.words;
    let counted = [Word::TallyEnemies, Word::TallySecrets, Word::TallyTreasure];
    for (index, label) in (0..).zip(counted.into_iter().chain([Word::TallyTime, Word::TallyScore]))
    {
        painter.write_within(row(index), TextStyle::plain(FAINT), &words[label], WIDEST_LABEL);
    }
    let widths = counted.map(|label| painter.font(FontFace::Plain).width(&words[label]));
    let left =
        widths.into_iter().fold(GAUGE[0], |left, width| left.max(width.min(WIDEST_LABEL) + 4));
    for (index, [part, whole]) in (0..).zip([tally.kills, tally.secrets, tally.treasure]) {
        let colour = if whole != 0 && part >= whole { GOLD } else { PARCHMENT };
        let amount = [part as i64, whole as i64];
        painter.gauge(
            row(index) + IVec2::new(left, 2),
            IVec2::new(GAUGE[1] - left, 5),
            amount,
            colour,
        );
        painter.write(
            end(index),
            TextStyle::bold(colour).flush_right(),
            format_args!("{part}/{whole}"),
        );
    }
    let (seconds, figure) = (tally.ticks / u64::from(TICKS_PER_SECOND), TextStyle::bold(PARCHMENT));
    painter.write(
        end(3),
        figure.flush_right(),
        format_args!("{}:{:02}", seconds / 60, seconds % 60),
    );
    painter.write(end(4), figure.flush_right(), simulation.state().player.score);
    painter.prompt(top + IVec2::Y * 161, 1, key, action);
}
