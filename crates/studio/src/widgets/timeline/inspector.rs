//! The chosen command's fields.

use glam::IVec2;
use imgui::{Key, Ui};
use twinray_effects::Curve;
use twinray_fixed::Fixed;
use twinray_grid::CELL_UNITS;
use twinray_level::limits::{MAX_COMMANDS, MAX_DARKNESS, MAX_DURATION, MAX_TEXT};
use twinray_level::{Action, Command, Level};

use super::lanes::{describe, source_name};
use super::script::{Draft, duration_mut, earliest_end, schedule};
use super::{Question, Timeline, is_pressed};
use crate::widgets::button::{Icon, flow, icon_button, toggle};
use crate::widgets::list::add_button;
use crate::widgets::row::{abreast, leave_room};
use crate::widgets::transport::seconds;
use crate::widgets::{CurveUse, Host, button, curve_editor, drop_down, note, row};

const HOW: &str = "Click a track's name to add a command, and a diamond to change one.\n\n\
    Drag a diamond to move it, the end of a bar to stretch it, and anywhere else to scrub. \
    The wheel zooms, the right button pans, and Space plays.";

impl Timeline {
    pub(super) fn inspector(&mut self, ui: &Ui, host: &dyn Host, level: &Level, draft: &mut Draft) {
        if draft.chosen.is_none() {
            return note(ui, HOW);
        }
        neighbours(ui, level, draft);
        let Some(index) = draft.chosen else { return };
        let mut command = draft.cutscene.commands[index].clone();
        timing(ui, &draft.cutscene.commands, index, &mut command);
        self.action(ui, host, level, draft, &mut command.action);
        if matches!(command.action, Action::Move { .. } | Action::Pan { .. } | Action::Fade { .. })
        {
            easing(ui, &mut command.ease);
        }
        draft.cutscene.commands[index] = command.clone();
        if command.action == Action::End {
            return note(ui, "The end stays after everything else.");
        }
        ui.separator();
        if add_button(ui, "Duplicate", draft.cutscene.commands.len(), MAX_COMMANDS) {
            draft.add(Command { tick: self.due(), ..command });
        }
        flow(ui, 9.0);
        if button(ui, "Delete command", "Or press Delete.", None) || is_pressed(ui, Key::Delete) {
            draft.cutscene.commands.remove(index);
            draft.chosen = None;
        }
    }

    fn action(
        &mut self,
        ui: &Ui,
        host: &dyn Host,
        level: &Level,
        draft: &mut Draft,
        action: &mut Action,
    ) {
        match action {
            Action::Move { to, .. } => {
                let (mut wanted, last) = (*to, level.cells.size() * CELL_UNITS - 1);
                let IVec2 { x, y } = &mut wanted;
                if row(ui, "To", "In units, 64 to a cell. It must be in an open cell.")
                    .pair([x, y], [0..=last.x, 0..=last.y])
                {
                    self.reach(level, wanted).then(|| *to = wanted);
                }
                self.questions(ui, "Then click the place to go to.");
            }
            Action::Pan { to, .. } => {
                row(ui, "To", "It turns the shorter way. 0 is east and 128 is south.").angle(to);
                self.questions(ui, "Then click the place to look at.");
            }
            Action::ShowSubtitle { string, .. } => {
                let mut text = draft.cutscene.strings[*string].clone();
                if row(ui, "Subtitle", "What is shown.").text(&mut text, MAX_TEXT) {
                    *string = draft.string(text);
                }
            }
            Action::Fade { darkness, .. } => {
                _ = row(ui, "Darkness", "0 is clear and 16 is black.")
                    .number(darkness, 0..=MAX_DARKNESS);
            }
            Action::Sound { string, looping } => {
                let mut name = string.map(|string| draft.cutscene.strings[string].clone());
                if row(ui, "Plays", "With none, it stops the sound that is playing.")
                    .sound(host, &mut name)
                {
                    *looping &= name.is_some();
                    *string = name.map(|name| draft.string(name));
                }
                if string.is_some() {
                    row(ui, "Repeats", "Until another sound, or the end.").flag(looping);
                }
            }
            Action::ChangeRoom { transition } => {
                numbered(
                    ui,
                    "Portal",
                    "The player arrives where this portal leads.",
                    transition,
                    level.transitions.len(),
                    |index| {
                        let exit = &level.transitions[index];
                        format!("{} from {}, {}", exit.target, exit.cell.x, exit.cell.y)
                    },
                );
            }
            Action::Emit { source, on } => {
                numbered(
                    ui,
                    "Emitter",
                    "One of those on the map.",
                    source,
                    level.sources.len(),
                    |index| source_name(level, index),
                );
                row(ui, "Does", "One that is running starts afresh.")
                    .choice(on, &[(true, "Start"), (false, "Stop")]);
            }
            Action::Wait { .. } => note(ui, "Later commands are held back until it is over."),
            Action::HideSubtitle | Action::End => {}
        }
    }

    fn questions(&mut self, ui: &Ui, how: &str) {
        if toggle(ui, "Pick on map", how, self.is_picking()) {
            self.question = (!self.is_picking()).then_some(Question::Place);
        }
        flow(ui, 9.5);
        if button(ui, "Use the current view", "Takes it from the game view's camera.", None) {
            self.question = Some(Question::View);
        }
    }
}

/// The list of the commands on the chosen one's tick, which run in this order.
fn neighbours(ui: &Ui, level: &Level, Draft { cutscene, chosen }: &mut Draft) {
    let Some(index) = chosen else { return };
    let (tick, count) = (cutscene.commands[*index].tick, cutscene.commands.len());
    let first = cutscene.commands.partition_point(|command| command.tick < tick);
    let end = cutscene.commands.partition_point(|command| command.tick <= tick);
    let label = if end - first > 1 {
        format!("Command {}/{}", *index - first + 1, end - first)
    } else {
        "Command".into()
    };
    row(ui, &label, "The commands on this tick, in the order that they run.").with(|| {
        let name = |index: usize| describe(level, cutscene, cutscene.commands[index].action);
        leave_room(ui, 2);
        let picked = drop_down(ui, "commands", &name(*index), || (first..end).map(name).collect());
        *index = picked.map_or(*index, |(place, _)| first + place);
        let movable = first..end.min(count - 1);
        for (icon, explanation, other) in [
            (Icon::Up, "Run it earlier in this tick", index.wrapping_sub(1)),
            (Icon::Down, "Run it later in this tick", *index + 1),
        ] {
            abreast(ui);
            if icon_button(
                ui,
                icon,
                explanation,
                movable.contains(index) && movable.contains(&other),
            ) {
                cutscene.commands.swap(*index, other);
                *index = other;
            }
        }
    });
}

fn timing(ui: &Ui, commands: &[Command], index: usize, command: &mut Command) {
    let earliest = if command.action == Action::End { earliest_end(commands) } else { 0 };
    let time = |ticks: u16| format!("({})", seconds(ticks.into()));
    row(ui, "Tick", "When it is due. There are 60 ticks in a second.")
        .unit(&time(command.tick))
        .number(&mut command.tick, earliest..=u16::MAX);
    let [start, _] = schedule(commands)[index];
    if start > commands[index].tick.into() {
        note(ui, &format!("A wait holds it back until tick {start}."));
    }
    let explanation = match command.action {
        Action::ShowSubtitle { .. } => "With 0, it stays until it is hidden or replaced.",
        _ => "With 0, it happens at once.",
    };
    if let Some(duration) = duration_mut(&mut command.action) {
        row(ui, "Duration", explanation).unit(&time(*duration)).number(duration, 0..=MAX_DURATION);
    }
}

fn numbered(
    ui: &Ui,
    label: &str,
    explanation: &str,
    index: &mut usize,
    count: usize,
    name: impl Fn(usize) -> String,
) {
    let picked = row(ui, label, explanation)
        .with(|| drop_down(ui, "list", &name(*index), || (0..count).map(&name).collect()));
    *index = picked.map_or(*index, |(picked, _)| picked);
}

fn easing(ui: &Ui, ease: &mut Option<Curve>) {
    let named = [
        (None, "Even"),
        (Some(Curve::ease_in()), "Gentle start"),
        (Some(Curve::ease_out()), "Gentle finish"),
        (Some(Curve::ease_in_out()), "Gentle at both ends"),
    ];
    let is_named = named.iter().any(|(curve, _)| curve == ease);
    let own = if is_named { Some(Curve::line(Fixed::ZERO, Fixed::ONE)) } else { ease.clone() };
    let options = Vec::from_iter(named.into_iter().chain([(own, "Own curve")]));
    row(ui, "Easing", "How far it has got at each part of its time.").choice(ease, &options);
    if let Some(curve) = ease.as_mut().filter(|_| !is_named) {
        curve_editor(ui, "ease", curve, &CurveUse::EASE);
    }
}
