//! The chosen command's fields.

use glam::IVec2;
use imgui::{Key, Ui};
use twinray_effects::Curve;
use twinray_fixed::Fixed;
use twinray_level::limits::{MAX_COMMANDS, MAX_TEXT};
use twinray_level::record::{Choice, Property, Reference, Reflect};
use twinray_level::{Command, CommandKind, Level};

use super::draft::CutsceneDraft;
use super::lanes::describe;
use super::{PoseRequest, Timeline, is_pressed};
use crate::widgets::button::{DrawnIcon, icon_button, same_line_or_wrap, toggle};
use crate::widgets::list::add_button;
use crate::widgets::row::{reserve_buttons, same_line_tight};
use crate::widgets::transport::seconds;
use crate::widgets::{
    CurveSpec, Form, WidgetHost, button, curve_editor, drop_down, key_row, label, note, row,
};

const HOW: &str = "Click a track's name to add a command, and a diamond to change one.\n\n\
    Drag a diamond to move it, the end of a bar to stretch it, and anywhere else to scrub. \
    The wheel zooms, the right button pans, and Space plays.";

impl Timeline {
    pub(super) fn inspector(
        &mut self,
        ui: &Ui,
        host: &dyn WidgetHost,
        level: &Level,
        draft: &mut CutsceneDraft,
    ) {
        if draft.selected.is_none() {
            return note(ui, HOW);
        }
        neighbours(ui, level, draft);
        let Some(index) = draft.selected else { return };
        let mut command = draft.cutscene.commands[index].clone();
        let [start, _] = Command::schedule(&draft.cutscene.commands)[index];
        if start > command.tick.into() {
            note(ui, &format!("A wait holds it back until tick {start}."));
        }
        self.command_form(ui, host, level, draft, &mut command);
        draft.cutscene.commands[index] = command.clone();
        if command.kind == CommandKind::End {
            return note(ui, "The end stays after everything else.");
        }
        ui.separator();
        if add_button(ui, "Duplicate", draft.cutscene.commands.len(), MAX_COMMANDS) {
            draft.add(Command { tick: self.insertion_tick(), ..command });
        }
        same_line_or_wrap(ui, 9.0);
        if button(ui, "Delete command", "Or press Delete.", None) || is_pressed(ui, Key::Delete) {
            draft.cutscene.commands.remove(index);
            draft.selected = None;
        }
    }

    fn command_form(
        &mut self,
        ui: &Ui,
        host: &dyn WidgetHost,
        level: &Level,
        draft: &mut CutsceneDraft,
        command: &mut Command,
    ) {
        let mut form = Form::new(ui, host).without(&["do"]);
        form.level = Some(level);
        let is_end = command.kind == CommandKind::End;
        let earliest = if is_end { Command::earliest_end(&draft.cutscene.commands) } else { 0 };
        form.is_in_logic = matches!(command.kind, CommandKind::Action(_));
        if form.is_in_logic {
            action_row(ui, &mut command.kind);
        }
        form.show_with(command, |property, value| match (property.key, property.reference) {
            ("tick", _) => ticks(ui, &property.at_least(earliest), value),
            _ if form.is_in_logic => None,
            ("duration", _) => ticks(ui, property, value),
            ("ease", _) => Some(easing(ui, property, value.downcast()?)),
            ("angle", _) => {
                let changed = form.key(property, value);
                self.pose_buttons(ui, "Then click the place to look at.");
                Some(changed)
            }
            (_, Some(Reference::Position)) => {
                let mut wanted = *value.downcast::<IVec2>()?;
                let changed =
                    form.key(property, &mut wanted) && self.check_destination(level, wanted);
                changed.then(|| value.assign(&wanted));
                self.pose_buttons(ui, "Then click the place to go to.");
                Some(changed)
            }
            (_, Some(reference @ (Reference::Subtitle | Reference::SoundName))) => {
                let index = value.downcast::<usize>()?;
                let mut text = Some(draft.cutscene.strings[*index].clone());
                let changed = key_row(ui, property, |row| match reference {
                    Reference::Subtitle => row.text(text.get_or_insert_default(), MAX_TEXT),
                    _ => row.sound(host, &mut text),
                });
                Some(text.filter(|_| changed).map(|text| *index = draft.string(text)).is_some())
            }
            _ => None,
        });
        if let CommandKind::Emit { on, .. } = &mut command.kind {
            row(ui, "Do", "Whether it starts the emitter or stops it.")
                .choice(on, &[(true, "Start emitter"), (false, "Stop emitter")]);
        }
    }

    fn pose_buttons(&mut self, ui: &Ui, how: &str) {
        if toggle(ui, "Pick on map", how, self.is_picking()) {
            self.pose_request = (!self.is_picking()).then_some(PoseRequest::Place);
        }
        same_line_or_wrap(ui, 9.5);
        if button(ui, "Use the current view", "Takes it from the game view's camera.", None) {
            self.pose_request = Some(PoseRequest::View);
        }
    }
}

/// A choice among the actions that are not commands of their own.
fn action_row(ui: &Ui, command: &mut CommandKind) {
    let is_action = |word: &&&'static str| {
        let mut other = CommandKind::End;
        other.choose(word);
        matches!(other, CommandKind::Action(_))
    };
    let words = Vec::from_iter(command.words().iter().filter(is_action));
    let labels = || words.iter().map(|word| label(word)).collect();
    let picked =
        row(ui, "Do", "What it does.").with(|| drop_down(ui, "do", &label(command.word()), labels));
    if let Some((index, _)) = picked.filter(|&(index, _)| *words[index] != command.word()) {
        command.choose(words[index]);
    }
}

/// The list of the commands on the chosen one's tick, which run in this order.
fn neighbours(ui: &Ui, level: &Level, CutsceneDraft { cutscene, selected }: &mut CutsceneDraft) {
    let Some(index) = selected else { return };
    let (tick, count) = (cutscene.commands[*index].tick, cutscene.commands.len());
    let first = cutscene.commands.partition_point(|command| command.tick < tick);
    let end = cutscene.commands.partition_point(|command| command.tick <= tick);
    let label = if end - first > 1 {
        format!("Command {}/{}", *index - first + 1, end - first)
    } else {
        "Command".into()
    };
    row(ui, &label, "The commands on this tick, in the order that they run.").with(|| {
        let name = |index: usize| describe(level, cutscene, &cutscene.commands[index].kind);
        reserve_buttons(ui, 2);
        let picked = drop_down(ui, "commands", &name(*index), || (first..end).map(name).collect());
        *index = picked.map_or(*index, |(place, _)| first + place);
        let movable = first..end.min(count - 1);
        for (icon, help, other) in [
            (DrawnIcon::Up, "Run it earlier in this tick", index.wrapping_sub(1)),
            (DrawnIcon::Down, "Run it later in this tick", *index + 1),
        ] {
            same_line_tight(ui);
            if icon_button(ui, icon, help, movable.contains(index) && movable.contains(&other)) {
                cutscene.commands.swap(*index, other);
                *index = other;
            }
        }
    });
}

/// A number of ticks, with its seconds beside it.
fn ticks(ui: &Ui, property: &Property, value: &mut dyn Reflect) -> Option<bool> {
    let ticks = value.downcast::<u16>()?;
    let [least, most] = property.limits(ticks).map(|end| end.whole() as u16);
    let time = format!("({})", seconds((*ticks).into()));
    Some(key_row(ui, property, |row| row.unit(&time).number(ticks, least..=most)))
}

fn easing(ui: &Ui, property: &Property, ease: &mut Option<Curve>) -> bool {
    let named = [
        (None, "Even"),
        (Some(Curve::ease_in()), "Gentle start"),
        (Some(Curve::ease_out()), "Gentle finish"),
        (Some(Curve::ease_in_out()), "Gentle at both ends"),
    ];
    let is_named = named.iter().any(|(curve, _)| curve == ease);
    let own = if is_named { Some(Curve::line(Fixed::ZERO, Fixed::ONE)) } else { ease.clone() };
    let options = Vec::from_iter(named.into_iter().chain([(own, "Own curve")]));
    key_row(ui, property, |row| row.choice(ease, &options))
        | ease
            .as_mut()
            .is_some_and(|own| !is_named && curve_editor(ui, "ease", own, &CurveSpec::EASE))
}
