//! Dialogs, triggers and cutscenes. A file refers to things, emitters and cutscenes by name, and a
//! level by index.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_level::limits::{MAX_DARKNESS, MAX_DURATION};
use twinray_level::{Action, Cause, Command, Cutscene, Dialog, Level, Trigger};

use crate::error::{Result, quoted, suggestion};
use crate::value::{FromValue, Table, Value, ease};

/// Each command, with the keys that it has besides `tick` and `do`.
const COMMANDS: [(&str, &[&str]); 12] = [
    ("move", &["x", "y", "duration", "ease"]),
    ("pan", &["angle", "duration", "ease"]),
    ("wait", &["duration"]),
    ("subtitle", &["text", "duration"]),
    ("hide_subtitle", &[]),
    ("fade", &["darkness", "duration", "ease"]),
    ("sound", &["name", "looping"]),
    ("stop_sound", &["looping"]),
    ("start_emitter", &["name"]),
    ("stop_emitter", &["name"]),
    ("change_room", &["transition"]),
    ("end", &[]),
];

/// The names of one list's entries.
pub(super) struct Names<'a> {
    noun: &'static str,
    /// `None` if several have the name.
    indices: BTreeMap<&'a str, Option<usize>>,
    names: Vec<&'a String>,
}

impl<'a> Names<'a> {
    fn new(noun: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        let (names, mut indices) = (Vec::from_iter(names), BTreeMap::new());
        for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            indices.entry(name.as_str()).and_modify(|one| *one = None).or_insert(Some(index));
        }
        Self { noun, indices, names }
    }

    pub(super) fn of_things(level: &'a Level) -> Self {
        Self::new("thing", level.things.iter().map(|thing| &thing.name))
    }

    pub(super) fn of_sources(level: &'a Level) -> Self {
        Self::new("emitter", level.sources.iter().map(|source| &source.name))
    }

    pub(super) fn of_cutscenes(level: &'a Level) -> Self {
        Self::new("cutscene", level.cutscenes.iter().map(|cutscene| &cutscene.name))
    }

    /// The name of the entry `index`, if no other has it.
    pub(super) fn name_of(&self, index: usize) -> Option<&'a str> {
        let name = self.names.get(index)?.as_str();
        (self.indices.get(name) == Some(&Some(index))).then_some(name)
    }

    /// The entry that `value` names or numbers.
    fn find(&self, value: Value<'_>) -> Result<usize> {
        if !value.is_text() {
            return value.whole().ok_or_else(|| value.must_be("a name in quotes"));
        }
        let (noun, name) = (self.noun, value.text()?);
        let cause = match self.indices.get(name) {
            Some(&Some(index)) => return Ok(index),
            Some(None) => format!("more than one {noun} is called {}; rename one", quoted(name)),
            None => {
                let advice = suggestion(name, self.indices.keys().copied());
                format!("no {noun} has name = {}; {advice}", quoted(name))
            }
        };
        Err(value.error(cause))
    }
}

impl FromValue for Dialog {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["speaker", "pages"])?;
        Ok(Self { speaker: table.or("speaker", String::new())?, pages: table.required("pages")? })
    }
}

/// The triggers of a `level` whose things and cutscenes have been read.
pub(super) fn triggers(file: Table<'_>, level: &Level) -> Result<Vec<Trigger>> {
    const KEYS: &[&str] = &[
        "when",
        "cell",
        "size",
        "switch",
        "repeats",
        "opens",
        "toast",
        "dialog",
        "cutscene",
        "ends_level",
    ];
    let (things, cutscenes) = (Names::of_things(level), Names::of_cutscenes(level));
    let trigger = |value: Value<'_>| {
        let table = value.table(KEYS)?;
        Ok(Trigger {
            cause: cause(table, &things)?,
            repeats: table.or("repeats", false)?,
            opens: table.or("opens", Vec::new())?,
            toast: table.optional("toast")?,
            dialog: table.optional("dialog")?,
            cutscene: table.get("cutscene").map(|name| cutscenes.find(name)).transpose()?,
            ends_level: table.or("ends_level", false)?,
        })
    };
    file.each("triggers")?.map(trigger).collect()
}

fn cause(table: Table<'_>, things: &Names<'_>) -> Result<Cause> {
    let when =
        table.require("when")?.choice(&["enter", "switch", "kill_all"].map(|at| (at, at)))?;
    if when != "enter" {
        table.forbid(&["cell", "size"], "when = \"enter\"")?;
    }
    if when != "switch" {
        table.forbid(&["switch"], "when = \"switch\"")?;
    }
    Ok(match when {
        "enter" => {
            Cause::Enter { cell: table.required("cell")?, size: table.or("size", IVec2::ONE)? }
        }
        "switch" => Cause::Switch { thing: things.find(table.require("switch")?)? },
        _ => Cause::KillAll,
    })
}

/// The cutscenes of a `level` whose emitters have been read.
pub(super) fn cutscenes(file: Table<'_>, level: &Level) -> Result<Vec<Cutscene>> {
    let sources = Names::of_sources(level);
    let cutscene = |value: Value<'_>| {
        let table = value.table(&[
            "name",
            "autoplay",
            "leaves_player",
            "skips_to_end",
            "strings",
            "commands",
        ])?;
        let mut strings = Strings::new(table.or("strings", Vec::new())?);
        let commands = table.each("commands")?.map(|value| command(value, &mut strings, &sources));
        let mut commands = commands.collect::<Result<Vec<_>>>()?;
        if commands.last().is_some_and(|last| last.action != Action::End) {
            commands.push(Command::new(finishing_tick(&commands), Action::End));
        }
        let (name, autoplay) = (table.or("name", String::new())?, table.or("autoplay", false)?);
        Ok(Cutscene {
            name,
            autoplay,
            leaves_player: table.or("leaves_player", false)?,
            skips_to_end: table.or("skips_to_end", false)?,
            commands,
            strings: strings.list,
        })
    };
    file.each("cutscenes")?.map(cutscene).collect()
}

/// When the last of `commands` has run its course, allowing for waits.
pub(super) fn finishing_tick(commands: &[Command]) -> u16 {
    let (mut held_until, mut finish) = (0, 0);
    for command in commands {
        let start = command.tick.max(held_until);
        let end = start.saturating_add(match command.action {
            Action::Move { duration, .. }
            | Action::Pan { duration, .. }
            | Action::Wait { duration }
            | Action::ShowSubtitle { duration, .. }
            | Action::Fade { duration, .. } => duration,
            _ => 0,
        });
        if matches!(command.action, Action::Wait { .. }) {
            held_until = end;
        }
        finish = finish.max(end);
    }
    finish
}

/// A cutscene's strings: those that it lists, and then each new one as its commands come to it.
pub(super) struct Strings {
    pub(super) list: Vec<String>,
    first: BTreeMap<String, usize>,
}

impl Strings {
    pub(super) fn new(list: Vec<String>) -> Self {
        let first = list.iter().cloned().enumerate().rev().map(|(index, text)| (text, index));
        Self { first: first.collect(), list }
    }

    pub(super) fn index_of(&mut self, text: &str) -> usize {
        *self.first.entry(text.into()).or_insert_with(|| {
            self.list.push(text.into());
            self.list.len() - 1
        })
    }

    /// A number stands for one of those listed, which tells two equal ones apart.
    fn read(&mut self, value: Value<'_>) -> Result<usize> {
        match value.whole::<usize>() {
            Some(index) if index < self.list.len() => Ok(index),
            _ => Ok(self.index_of(value.text()?)),
        }
    }
}

fn command(value: Value<'_>, strings: &mut Strings, sources: &Names<'_>) -> Result<Command> {
    let all =
        Vec::from_iter(COMMANDS.iter().flat_map(|(_, keys)| *keys).chain(&["tick", "do"]).copied());
    let verb = match value.child("do") {
        Some(verb) => verb,
        None => value.table(&all)?.require("do")?,
    };
    let (verb, keys) = verb.choice(&COMMANDS.map(|command| (command.0, command)))?;
    let table = value.table(&[&["tick", "do"], keys].concat())?;
    let duration = table.within_or("duration", 0..=MAX_DURATION, 0)?;
    let looping = table.or("looping", false)?;
    let action = match verb {
        "move" => Action::Move { to: table.position()?, duration },
        "pan" => Action::Pan { to: table.required("angle")?, duration },
        "wait" => table.require("duration").map(|_| Action::Wait { duration })?,
        "subtitle" => {
            Action::ShowSubtitle { string: strings.read(table.require("text")?)?, duration }
        }
        "hide_subtitle" => Action::HideSubtitle,
        "fade" => Action::Fade {
            darkness: table.require("darkness")?.within(0..=MAX_DARKNESS)?,
            duration,
        },
        "sound" => Action::Sound { string: Some(strings.read(table.require("name")?)?), looping },
        "stop_sound" => Action::Sound { string: None, looping },
        "start_emitter" | "stop_emitter" => {
            let source = sources.find(table.require("name")?)?;
            Action::Emit { source, on: verb == "start_emitter" }
        }
        "change_room" => {
            Action::ChangeRoom { transition: table.required::<u32>("transition")? as usize }
        }
        _ => Action::End,
    };
    let tick = table.require("tick")?.within(0..=u16::MAX)?;
    Ok(Command { tick, action, ease: table.get("ease").map(ease).transpose()? })
}
