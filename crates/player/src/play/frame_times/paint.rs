//! The overlay: a table of percentiles over a graph with a bar for each frame.

use std::time::Duration;

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::Rect;
use twinray_level::{Word, Words};
use twinray_scene::Scene;

use super::{FrameTimes, HISTORY};
use crate::play::ui::{Align, UiPainter, UiStyle, small_ui_scale, ui_scale};

const PHASES: [(Word, Rgb); 4] = [
    (Word::TimesTicks, Rgb(0x6c_d080)),
    (Word::TimesScene, Rgb(0x58_b0f8)),
    (Word::TimesDraw, Rgb(0xff_cc58)),
    (Word::TimesPresent, Rgb(0xc8_90f0)),
];
/// The overlay's position, below the score, in the menus' units.
const CORNER: IVec2 = IVec2::new(8, 26);
/// The other lengths are in smaller units, so that the overlay hides little of the game.
const PADDING: i32 = 5;
const LINE: i32 = 10;
/// The width of the last column.
const COLUMN: i32 = 54;
/// The renderer, the headings, the whole frame and its parts.
const LINES: i32 = 3 + PHASES.len() as i32;
const GRAPH: IVec2 = IVec2::new(HISTORY as i32, 40);

impl FrameTimes {
    pub(in crate::play) fn paint(&self, scene: &mut Scene, style: &UiStyle, words: &Words) {
        let corner = CORNER * small_ui_scale(scene.draw_list.size());
        let unit = (ui_scale(scene.draw_list.size()) / 2).max(1);
        let ui = &mut UiPainter::new(scene, style, unit);
        let area = |top: i32, height: i32| {
            Rect::from_size(corner + (IVec2::Y * top + PADDING) * unit, GRAPH.with_y(height) * unit)
        };
        let (line, graph) = (|index: i32| area(index * LINE, LINE), LINES * LINE + PADDING);
        ui.panel(area(0, graph + GRAPH.y).inset(-PADDING * unit, -PADDING * unit), ui.colours.edge);
        ui.text(line(0), Align::Left, ui.colours.bright, &self.renderer);
        let headings = [Word::TimesMedian, Word::TimesP99].map(|word| words[word].into());
        row(ui, line(1), (&words[Word::TimesUnit], ui.colours.faint), ui.colours.faint, headings);
        let total = milliseconds(self.percentiles(|frame| frame.total));
        row(ui, line(2), (&words[Word::TimesFrame], ui.colours.bright), ui.colours.bright, total);
        for (index, (label, colour)) in PHASES.into_iter().enumerate() {
            let percentiles = milliseconds(self.percentiles(|frame| frame.phases[index]));
            row(ui, line(3 + index as i32), (&words[label], colour), ui.colours.text, percentiles);
        }
        self.graph(ui, area(graph, GRAPH.y));
    }

    /// A line marks the monitor's period, and a frame that has missed a refresh is red.
    fn graph(&self, ui: &mut UiPainter<'_>, area: Rect) {
        let [median, _] = self.percentiles(|frame| frame.total).unwrap_or_default();
        let periods = (median.as_micros() / self.period.as_micros().max(1)).max(1);
        let (unit, top) = (ui.unit, (2 * periods * self.period.as_micros()).max(1));
        let height =
            |time: Duration| (time.as_micros().min(top) * area.size().y as u128 / top) as i32;
        ui.tint(area, Rgb::BLACK, FULL / 2);
        for (age, frame) in (1..).zip(self.frames.iter().rev()) {
            let bar = |from: Duration, to: Duration| {
                Rect::from_size(
                    area.max - IVec2::new(age * unit, height(to)),
                    IVec2::new(unit, height(to) - height(from)),
                )
            };
            let is_late = 2 * frame.total > 3 * self.period;
            let (colour, weight) = if is_late {
                (ui.colours.danger, FULL * 3 / 4)
            } else {
                (ui.colours.text, FULL / 6)
            };
            ui.tint(bar(Duration::ZERO, frame.total), colour, weight);
            let mut spent = Duration::ZERO;
            for (time, (_, colour)) in frame.phases.into_iter().zip(PHASES) {
                ui.fill(bar(spent, spent + time), colour);
                spent += time;
            }
        }
        let corner = area.min.with_y(area.max.y - height(self.period));
        ui.tint(Rect::from_size(corner, area.size().with_y(1)), ui.colours.bright, FULL / 2);
    }
}

fn row(
    ui: &mut UiPainter<'_>,
    area: Rect,
    label: (&str, Rgb),
    colour: Rgb,
    percentiles: [String; 2],
) {
    let [median, p99] = percentiles;
    ui.text(area, Align::Left, label.1, label.0);
    ui.text(area.with_width(area.size().x - COLUMN * ui.unit), Align::Right, colour, &median);
    ui.text(area, Align::Right, colour, &p99);
}

fn milliseconds(percentiles: Option<[Duration; 2]>) -> [String; 2] {
    let text = |time: Duration| format!("{}.{:02}", time.as_millis(), time.as_micros() / 10 % 100);
    percentiles.map_or_else(|| ["-"; 2].map(String::from), |percentiles| percentiles.map(text))
}
