//! The overlay of Studio's playtests: the variables, and the triggers as they go off.

use std::collections::{BTreeMap, VecDeque};

use glam::IVec2;
use twinray_game::{Event, Simulation, TICKS_PER_SECOND};
use twinray_grid::Rect;
use twinray_scene::Scene;

use super::ui::{Align, UiPainter, UiStyle, small_ui_scale};

/// The most variables that are listed, and the most triggers.
const MAX_VARIABLES: usize = 12;
const MAX_TRIGGERS: usize = 8;
/// In units.
const WIDTH: i32 = 216;
const HEADINGS: [&str; 2] = ["Variables", "Triggers"];

/// What the overlay lists.
#[derive(Debug, Default)]
pub(super) struct PlaytestOverlay {
    pub(super) is_shown: bool,
    /// Each variable's value, and the tick at which it got that.
    variables: BTreeMap<String, (i64, u64)>,
    /// The triggers that went off last, newest first: each one's label, its latest second, and how
    /// many times it has.
    triggers: VecDeque<(String, u64, u64)>,
}

impl PlaytestOverlay {
    /// Notes what the last tick did.
    pub(super) fn follow(&mut self, simulation: &Simulation) {
        let state = simulation.state();
        self.variables.retain(|name, (value, _)| state.variables.get(name) == Some(value));
        for (name, &value) in &state.variables {
            self.variables.entry(name.clone()).or_insert((value, state.tick));
        }
        for event in simulation.events() {
            let &Event::Triggered(index) = event else { continue };
            let label = simulation.prepared().trigger_label(index);
            let earlier = self.triggers.iter().position(|(other, ..)| *other == label);
            let times =
                earlier.and_then(|at| self.triggers.remove(at)).map_or(0, |(.., times)| times);
            self.triggers.push_front((label, state.tick / u64::from(TICKS_PER_SECOND), times + 1));
            self.triggers.truncate(MAX_TRIGGERS);
        }
    }

    /// Its lines. Of many variables, it has those that changed last.
    pub(super) fn lines(&self) -> Vec<String> {
        let mut variables = Vec::from_iter(&self.variables);
        variables.sort_by_key(|(_, (_, tick))| std::cmp::Reverse(*tick));
        variables.truncate(MAX_VARIABLES);
        variables.sort_unstable();
        let variables =
            variables.into_iter().map(|(name, (value, _))| format!(" {name} = {value}"));
        let triggers = self.triggers.iter().map(|(label, second, times)| {
            let times = if *times > 1 { format!(" x{times}") } else { String::new() };
            format!(" {}:{:02} {label}{times}", second / 60, second % 60)
        });
        let [first, second] = HEADINGS.map(|heading| [heading.to_owned()]);
        first.into_iter().chain(variables).chain(second).chain(triggers).collect()
    }

    pub(super) fn paint(&self, scene: &mut Scene, style: &UiStyle) {
        if !self.is_shown {
            return;
        }
        let (size, unit, lines) =
            (scene.draw_list.size(), small_ui_scale(scene.draw_list.size()), self.lines());
        let ui = &mut UiPainter::new(scene, style, unit);
        let pitch = style.font.line_height(&lines.concat()) + 1;
        let extent = IVec2::new(WIDTH, pitch * lines.len() as i32 + 7) * unit;
        let plate = Rect::from_size(IVec2::new(size.x - extent.x - 6 * unit, 32 * unit), extent);
        ui.panel(plate, ui.colours.edge);
        let lines = Vec::from_iter(lines.iter().map(String::as_str));
        ui.lines(plate.inset(6 * unit, 0), pitch, &lines, |ui, area, line| {
            ui.text(
                area,
                Align::Left,
                if HEADINGS.contains(&line) { ui.colours.accent } else { ui.colours.bright },
                line,
            );
        });
    }
}
