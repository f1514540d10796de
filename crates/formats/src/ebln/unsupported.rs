//! The features of a level that an EBLN room cannot hold.
//!
//! Each record lists the keys that a room can hold, so a new key is refused until the writer
//! supports it. Missing optional data is not reported as lost: a room has its own fog, jambs and
//! name.

use std::collections::BTreeSet;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::CELL_UNITS;
use twinray_level::record::{Reflect, Scope, Tag};
use twinray_level::{CommandKind, Cutscene, Kind, Level, Thing, Tile, TileKind};

use super::layout::*;
use super::{FOG, SOUND_NAME, is_room_name, is_sound_name};
use crate::error::quoted;

/// The unsupported features that have been found, in order, each with its count.
#[derive(Default)]
struct UnsupportedFeatures(Vec<(String, usize)>);

/// A phrase for each unsupported feature of `level`, to follow "it cannot hold".
pub(super) fn of(level: &Level) -> Vec<String> {
    let mut unsupported = UnsupportedFeatures::default();
    let size = level.cells.size();
    if size.max_element() > SIDE {
        unsupported
            .note(format!("a grid of {}×{} cells (the most is {SIDE}×{SIDE})", size.x, size.y));
    }
    unsupported.count("lights", level.lights.len(), light::SECTION);
    let name = if level.name == level.default_name { String::new() } else { level.name.clone() };
    let settings = Level { name, fog: level.fog.filter(|&fog| fog != FOG), ..level.clone() };
    let held = "start floor_colour ceiling_colour things lights transitions ebln_spare lighting \
                cutscenes";
    unsupported.keys("the level", &settings, held);
    unsupported.keys("the start", &level.start, "x y angle");
    unsupported.keys("the lighting", &level.lighting, "mode ambient flashlight");
    unsupported.keys(
        "the flashlight",
        &level.lighting.flashlight,
        "on radius intensity half_angle",
    );
    let used = BTreeSet::from_iter(level.cells.values());
    used.into_iter().for_each(|&index| unsupported.tile(&level.tiles[usize::from(index)]));
    level.things.iter().for_each(|thing| unsupported.thing(thing));
    for light in &level.lights {
        let held = "kind x y radius intensity colour shadows direction half_angle period";
        unsupported.keys("a light", light, held);
        unsupported.note_if(!LIGHT_KINDS.contains(&light.kind), "a light of the kind \"flash\"");
    }
    for exit in &level.transitions {
        unsupported.keys("a transition", exit, "cell target arrival fade");
        if !is_room_name(&exit.target) {
            let target = quoted(&exit.target);
            unsupported.note(format!(
                "the target {target} (only ASCII .dat names of up to 31 characters)"
            ));
        }
        let is_far = exit.arrival.position.cmpge(IVec2::splat(SIDE * CELL_UNITS)).any();
        unsupported.note_if(is_far, "an `arrival` outside a grid of 32×32 cells");
    }
    if level.cutscenes.len() > 1 {
        unsupported.note(format!("{} cutscenes (the most is 1)", level.cutscenes.len()));
    }
    level.cutscenes.iter().for_each(|cutscene| unsupported.cutscene(cutscene));
    let phrase = |(what, count)| if count > 1 { format!("{what}, {count} times") } else { what };
    unsupported.0.into_iter().map(phrase).collect()
}

/// The code of a cell with `kind` in it, if a room can hold that.
pub(super) fn cell_code(kind: &TileKind) -> u8 {
    UnsupportedFeatures::default().tile_kind(kind)
}

impl UnsupportedFeatures {
    /// The most features that are listed. Every texture of a large map would hide the rest.
    const MAX_LISTED: usize = 200;

    fn note(&mut self, what: String) {
        let what = if self.0.len() < Self::MAX_LISTED { what } else { "yet more".into() };
        match self.0.iter_mut().find(|(known, _)| *known == what) {
            Some((_, count)) => *count += 1,
            None => self.0.push((what, 1)),
        }
    }

    fn note_if(&mut self, is_there: bool, what: &str) {
        if is_there {
            self.note(what.into());
        }
    }

    /// Notes each key of `record` that is not its default, unless it is among those `held`.
    fn keys<T: Reflect + Clone>(&mut self, owner: &str, record: &T, held: &str) {
        Scope::file(None).compare(
            &mut record.clone(),
            &mut T::blank(),
            |property, own, default| {
                let is_held = held.split(' ').any(|key| key == property.key);
                if !is_held && property.tag != Some(Tag::Key) && !own.equals(default) {
                    self.note(format!("{owner}'s `{}`", property.key));
                }
            },
        );
    }

    fn count(&mut self, plural: &str, count: usize, section: RoomSection) {
        if let RecordCount::Header(_, most) = section.count
            && count > most
        {
            self.note(format!("{count} {plural} (the most is {most})"));
        }
    }

    /// The index of `name` among the only `choices` that there are for a `noun`.
    fn choice(&mut self, noun: &str, name: &str, choices: &[&str]) -> u8 {
        let index = choices.iter().position(|&choice| choice == name);
        if index.is_none() {
            let is_first =
                !self.0.iter().any(|(known, _)| known.starts_with(&format!("the {noun} \"")));
            let what = format!("the {noun} {}", quoted(name));
            if is_first {
                self.note(format!("{what} (only {})", choices.join(", ")));
            } else if !self.0.iter().any(|(known, _)| known.starts_with(&what)) {
                self.note(what);
            }
        }
        index.unwrap_or(0) as u8
    }

    fn tile(&mut self, tile: &Tile) {
        self.tile_kind(&tile.kind);
        self.keys("a tile", tile, "wall east south west north door jamb open grating portal");
    }

    fn tile_kind(&mut self, kind: &TileKind) -> u8 {
        match kind {
            TileKind::Open => 0,
            TileKind::Wall { faces, .. } => {
                self.note_if(
                    faces.iter().any(|face| *face != faces[0]),
                    "a wall whose faces differ",
                );
                let slots =
                    faces.each_ref().map(|face| self.choice("wall texture", face, &WALL_SLOTS));
                FIRST_WALL_SLOT + slots[0]
            }
            TileKind::Door { texture, jamb, open, .. } => {
                self.choice("door texture", texture, &[DOOR_TEXTURE]);
                self.choice("jamb", jamb.as_deref().unwrap_or(JAMB_TEXTURE), &[JAMB_TEXTURE]);
                self.note_if(
                    ![Fixed::ZERO, Fixed::ONE].contains(open),
                    "a door that is partly open",
                );
                if *open == Fixed::ZERO { CLOSED_DOOR } else { OPEN_DOOR }
            }
            TileKind::Grating { .. } => {
                self.note("a grating".into());
                0
            }
            TileKind::Portal { texture } => {
                self.choice("portal texture", texture, &[PORTAL_TEXTURE]);
                PORTAL
            }
        }
    }

    fn thing(&mut self, thing: &Thing) {
        self.choice("kind", &thing.kind, &THING_KINDS);
        self.choice("sprite", &thing.sprite, &SPRITE_SLOTS);
        self.keys("a thing", thing, "kind sprite x y scale door key_opens");
        self.note_if(thing.binding.is_some() && thing.kind != Kind::SWITCH, "a thing's `door`");
    }

    fn cutscene(&mut self, cutscene: &Cutscene) {
        let Cutscene { commands, strings, .. } = cutscene;
        self.keys("a cutscene", cutscene, "autoplay strings commands");
        self.count("commands in a cutscene", commands.len(), command::SECTION);
        self.count("strings in a cutscene", strings.len(), string::SECTION);
        for command in commands {
            let held = "tick do x y angle duration text darkness name looping transition";
            self.keys("a command", command, held);
            match command.kind {
                CommandKind::Action(_) => self.note("an action in a cutscene".into()),
                CommandKind::Emit { .. } => self.note("a command for an emitter".into()),
                CommandKind::Sound { string: Some(name), .. } if !is_sound_name(&strings[name]) => {
                    self.note(format!("the sound {} (only {SOUND_NAME})", quoted(&strings[name])));
                }
                _ => {}
            }
        }
        let most = string::TEXT.stored.size() - 1;
        for text in strings {
            let is_unencodable = |symbol: &char| {
                *symbol == '\0'
                    || encoding_rs::WINDOWS_1251.encode(symbol.encode_utf8(&mut [0; 4])).2
            };
            if let Some(symbol) = text.chars().find(is_unencodable) {
                self.note(format!("{symbol:?} in the text {} (only CP1251)", quoted(text)));
            }
            let length = text.chars().count();
            if length > most {
                let text = quoted(text);
                self.note(format!("{length} characters in the text {text} (the most is {most})"));
            }
        }
    }
}
