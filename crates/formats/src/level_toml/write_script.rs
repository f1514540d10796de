//! Writes a level's dialogs, triggers and cutscenes.

use glam::IVec2;
use twinray_effects::Curve;
use twinray_level::{Action, Cause, Command, Cutscene, Level, Trigger};

use super::script::{Names, Strings, finishing_tick};
use super::write::at;
use crate::edit::{Layout, Node, Record, ToNode};
use crate::value::EASES;

pub(super) fn add(file: Record, level: &Level) -> Record {
    let dialogs = level.dialogs.iter().fold(Record::section(), |all, (name, dialog)| {
        let pages = Node::list(&dialog.pages, Layout::Rows);
        all.put(name, Record::section().any("speaker", &dialog.speaker).put("pages", pages))
    });
    let (things, tracks) = (Names::of_things(level), Names::of_cutscenes(level));
    let sources = Names::of_sources(level);
    let triggers = level.triggers.iter().map(|one| trigger(one, &things, &tracks));
    let cutscenes = level.cutscenes.iter().map(|one| cutscene(one, &sources));
    file.any("dialogs", dialogs)
        .any("triggers", Node::list(triggers, Layout::Sections))
        .any("cutscenes", Node::list(cutscenes, Layout::Sections))
}

/// By name if the entry has one to itself, and otherwise by number.
fn reference(names: &Names<'_>, index: usize) -> Node {
    Node::Either(
        names.name_of(index).map(ToNode::to_node).into_iter().chain([index.to_node()]).collect(),
    )
}

fn trigger(trigger: &Trigger, things: &Names<'_>, cutscenes: &Names<'_>) -> Record {
    let when = |word| Record::section().put("when", Node::Word(word));
    let cause = match trigger.cause {
        Cause::Enter { cell, size } => when("enter").put("cell", cell).or("size", size, IVec2::ONE),
        Cause::Switch { thing } => when("switch").put("switch", reference(things, thing)),
        Cause::KillAll => when("kill_all"),
    };
    cause
        .or("repeats", trigger.repeats, false)
        .any("opens", Node::list(trigger.opens.iter().copied(), Layout::OneLine))
        .maybe("toast", trigger.toast.as_ref())
        .maybe("dialog", trigger.dialog.as_ref())
        .maybe("cutscene", trigger.cutscene.map(|index| reference(cutscenes, index)))
        .or("ends_level", trigger.ends_level, false)
}

fn cutscene(cutscene: &Cutscene, sources: &Names<'_>) -> Record {
    let (mut listed, mut met) = (Strings::new(cutscene.strings.clone()), Strings::new(Vec::new()));
    let mut is_in_order = true;
    let mut string = |index: usize| match cutscene.strings.get(index) {
        Some(text) if listed.index_of(text) == index => {
            is_in_order &= met.index_of(text) == index;
            text.to_node()
        }
        _ => index.to_node(),
    };
    let commands = cutscene.commands.iter().map(|one| command(one, sources, &mut string));
    let commands = Vec::from_iter(commands);
    let mut spellings = vec![Node::list(commands.clone(), Layout::Rows)];
    if let [before @ .., last] = &cutscene.commands[..]
        && before.last().is_some_and(|command| command.action != Action::End)
        && *last == Command::new(finishing_tick(before), Action::End)
    {
        spellings.push(Node::list(commands.into_iter().take(before.len()), Layout::Rows));
    }
    let strings = Node::list(&cutscene.strings, Layout::Rows);
    Record::section()
        .any("name", &cutscene.name)
        .or("autoplay", cutscene.autoplay, false)
        .or("leaves_player", cutscene.leaves_player, false)
        .or("skips_to_end", cutscene.skips_to_end, false)
        .field("strings", strings, is_in_order && met.list == cutscene.strings)
        .field("commands", Node::Either(spellings), cutscene.commands.is_empty())
}

fn command(
    command: &Command,
    sources: &Names<'_>,
    mut string: impl FnMut(usize) -> Node,
) -> Record {
    let does = |verb| Record::inline().put("tick", command.tick).put("do", Node::Word(verb));
    let glides = |record: Record, duration: u16| {
        record.or("duration", duration, 0).maybe("ease", command.ease.as_ref().map(ease))
    };
    match command.action {
        Action::End => does("end"),
        Action::Move { to, duration } => glides(at(does("move"), to), duration),
        Action::Pan { to, duration } => glides(does("pan").put("angle", to), duration),
        Action::Fade { darkness, duration } => {
            glides(does("fade").put("darkness", darkness), duration)
        }
        Action::Wait { duration } => does("wait").put("duration", duration),
        Action::ShowSubtitle { string: text, duration } => {
            does("subtitle").put("text", string(text)).or("duration", duration, 0)
        }
        Action::HideSubtitle => does("hide_subtitle"),
        Action::Sound { string: Some(name), looping } => {
            does("sound").put("name", string(name)).or("looping", looping, false)
        }
        Action::Sound { string: None, looping } => does("stop_sound").or("looping", looping, false),
        Action::ChangeRoom { transition } => does("change_room").put("transition", transition),
        Action::Emit { source, on } => does(if on { "start_emitter" } else { "stop_emitter" })
            .put("name", reference(sources, source)),
    }
}

fn ease(curve: &Curve) -> Node {
    let named = EASES.into_iter().filter(|(_, shape)| shape() == *curve);
    Node::Either(named.map(|(name, _)| Node::Word(name)).chain([curve.to_node()]).collect())
}
