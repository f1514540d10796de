//! The EBLN room, versions 1 to 5: a binary file with a grid of 32×32 cells.
//!
//! [`layout`] says where each field is, [`reader`] reads and range-checks fields, and this module
//! makes a level of them. [`mod@write`] encodes a level in which [`unsupported`] has found nothing.

mod buffer;
mod layout;
mod reader;
mod unsupported;
mod write;

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_grid::{CELL_UNITS, Grid};
use twinray_level::limits::{MAX_DARKNESS, MAX_DURATION, MAX_INTENSITY, MAX_RADIUS};
use twinray_level::{
    Command, CommandKind, Cutscene, DoorBinding, DoorLock, Flashlight, Fog, Kind, Level, Light,
    Lighting, Pose, Thing, Tile, TileKind, Transition,
};

pub(crate) use self::layout::SIDE;
use self::layout::*;
use self::reader::{RoomReader, RoomRecord};
pub(crate) use self::write::encode;
pub use self::write::level_to_ebln;
use crate::assets::{AssetIndex, AssetKind};
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

/// The fog of every room, since the format has none. It makes `modern` half dark where `classic` is
/// nearly black.
const FOG: Fog = Fog { colour: Rgb::BLACK, start: 0, end: 1400 };

/// Whether a file starts as a room does.
pub(crate) fn is_ebln(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Reads a level, which has yet to be validated.
pub(crate) fn read<'a>(file: &'a VfsPath, bytes: &'a [u8]) -> Result<(Level, RoomReader<'a>)> {
    let (mut level, room) = decode(file, bytes)?;
    level.ebln.spare_bytes = write::to_buffer(&level).spare_bytes(&room);
    Ok((level, room))
}

/// Decodes the level, without its spare bytes.
fn decode<'a>(file: &'a VfsPath, bytes: &'a [u8]) -> Result<(Level, RoomReader<'a>)> {
    let room = RoomReader::split(file, bytes)?;
    let head = room.header();
    head.within(header::WIDTH, SIDE..=SIDE)?;
    head.within(header::HEIGHT, SIDE..=SIDE)?;
    let position = IVec2::new(head.int(header::X)?, head.int(header::Y)?);
    let start = Pose { position, angle: head.angle(header::ANGLE)? };
    let cells = grid(&room, cell::SECTION, |record| record.within(cell::CODE, 0..=PORTAL.into()))?;
    let mut level = Level {
        ceiling_colour: head.colour(header::CEILING)?,
        floor_colour: head.colour(header::FLOOR)?,
        fog: Some(FOG),
        things: list(&room, sprite::SECTION, thing)?,
        transitions: list(&room, transition::SECTION, transition)?,
        cutscenes: Vec::from_iter(cutscene(&room)?),
        lighting: lighting(&room)?,
        lights: list(&room, light::SECTION, light)?,
        ..Level::new(cells, (0..=PORTAL).map(tile).collect(), start)
    };
    if room.records(settings::SECTION).next().is_some() {
        level.ebln.lightmap = Some(grid(&room, bake::SECTION, |it| it.colour(bake::COLOUR))?);
    }
    Ok((level, room))
}

/// Replaces the built-in art with `textures/<slot>.png` if every slot has one. If only some do, it
/// returns a warning that names the rest.
pub(crate) fn use_texture_pack(assets: &mut AssetIndex) -> Option<Error> {
    let walls = (FIRST_WALL_SLOT..).zip(WALL_SLOTS.map(|name| (AssetKind::Texture, name)));
    let sprites = (FIRST_SPRITE_SLOT..).zip(SPRITE_SLOTS.map(|name| (AssetKind::Sprite, name)));
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for (slot, (kind, name)) in walls.chain(sprites) {
        match assets.files(AssetKind::Texture, &slot.to_string()) {
            Some(files) => found.push((kind, name, files)),
            None => missing.push(format!("{slot}.png")),
        }
    }
    if !missing.is_empty() {
        let cause =
            format!("is not used until every slot has an image; add {}", missing.join(", "));
        return found.first().map(|(.., files)| Error::new(files.first(), cause));
    }
    for (kind, name, files) in found {
        assets.replace(kind, name, files);
    }
    None
}

fn cutscene(room: &RoomReader) -> Result<Option<Cutscene>> {
    let cutscene = Cutscene {
        autoplay: room.has(command::SECTION) && room.header().flag(header::AUTOPLAY)?,
        commands: list(room, command::SECTION, command)?,
        strings: list(room, string::SECTION, |record| record.text(string::TEXT))?,
        ..Cutscene::default()
    };
    for (record, command) in room.records(command::SECTION).zip(&cutscene.commands) {
        if let CommandKind::Sound { string: Some(string), .. } = command.kind
            && cutscene.strings.get(string).is_some_and(|name| !is_sound_name(name))
        {
            let cause = format!("string {string} is played, so it must be {SOUND_NAME}");
            return Err(record.error(command::DATA, cause));
        }
    }
    Ok((cutscene != Cutscene::default()).then_some(cutscene))
}

const SOUND_NAME: &str = "an ASCII name of at most 63 characters that ends in .wav";

fn is_sound_name(name: &str) -> bool {
    name.is_ascii() && name.len() <= MAX_SOUND_NAME && name.to_ascii_lowercase().ends_with(".wav")
}

fn is_room_name(name: &str) -> bool {
    let fits = name.len() < transition::TARGET.stored.size();
    fits && name.is_ascii() && name.to_ascii_lowercase().ends_with(".dat")
}

fn list<T>(
    room: &RoomReader,
    section: RoomSection,
    read: impl Fn(RoomRecord) -> Result<T>,
) -> Result<Vec<T>> {
    room.records(section).map(read).collect()
}

fn grid<T: Copy>(
    room: &RoomReader,
    section: RoomSection,
    read: impl Fn(RoomRecord) -> Result<T>,
) -> Result<Grid<T>> {
    let values = list(room, section, read)?;
    Ok(Grid::from_fn(IVec2::splat(SIDE), |cell| values[(cell.y * SIDE + cell.x) as usize]))
}

/// The tile that a cell's code stands for.
fn tile(code: u8) -> Tile {
    let door = |open| TileKind::Door {
        texture: DOOR_TEXTURE.into(),
        jamb: Some(JAMB_TEXTURE.into()),
        open,
        latch: DoorLock::default(),
    };
    let kind = match code {
        0 => TileKind::Open,
        CLOSED_DOOR => door(Fixed::ZERO),
        OPEN_DOOR => door(Fixed::ONE),
        PORTAL => TileKind::Portal { texture: PORTAL_TEXTURE.into() },
        slot => {
            let texture = WALL_SLOTS[usize::from(slot - FIRST_WALL_SLOT)];
            TileKind::Wall { faces: [texture; 4].map(String::from), push: None }
        }
    };
    Tile { kind, ..Tile::default() }
}

fn thing(record: RoomRecord) -> Result<Thing> {
    let first = usize::from(FIRST_SPRITE_SLOT);
    let slot = record.within(sprite::SLOT, first..=first + SPRITE_SLOTS.len() - 1)?;
    let binding = record.within(sprite::BINDING, 0..=u8::MAX)?;
    let kind = record.choice(sprite::KIND, &THING_KINDS)?;
    let binding = match (kind, binding) {
        (Kind::SWITCH, BOUND | BOUND_WITH_KEY) => {
            let door = IVec2::new(record.int(sprite::DOOR_X)?, record.int(sprite::DOOR_Y)?);
            Some(DoorBinding { door, key_opens: binding == BOUND_WITH_KEY })
        }
        _ => None,
    };
    let position = IVec2::new(record.int(sprite::X)?, record.int(sprite::Y)?);
    let scale = Fixed(record.int(sprite::SCALE)?);
    Ok(Thing {
        kind: kind.into(),
        binding,
        scale,
        ..Thing::new(SPRITE_SLOTS[slot - first], position)
    })
}

fn transition(record: RoomRecord) -> Result<Transition> {
    let target = record.text(transition::TARGET)?;
    if !is_room_name(&target) {
        return Err(record.error(transition::TARGET, "it must be an ASCII name that ends in .dat"));
    }
    let in_room = |field| record.within(field, 0..=SIDE * CELL_UNITS - 1);
    let position = IVec2::new(in_room(transition::X)?, in_room(transition::Y)?);
    Ok(Transition {
        cell: IVec2::new(record.int(transition::CELL_X)?, record.int(transition::CELL_Y)?),
        target,
        arrival: Pose { position, angle: record.angle(transition::ANGLE)? },
        fade: record.flag(transition::FADE)?,
    })
}

fn command(record: RoomRecord) -> Result<Command> {
    let ticks = |field| record.within(field, 0..=MAX_DURATION);
    let index = |field| record.within(field, 0..=usize::from(u16::MAX));
    let kind = match record.choice(command::OPCODE, &OPCODES)? {
        Opcode::End => CommandKind::End,
        Opcode::MoveCamera { x, y, duration } => {
            let to = IVec2::new(record.int(x)?, record.int(y)?);
            CommandKind::Move { to, duration: ticks(duration)? }
        }
        Opcode::PanCamera { angle, duration } => {
            CommandKind::Pan { to: record.angle(angle)?, duration: ticks(duration)? }
        }
        Opcode::Wait { duration } => CommandKind::Wait { duration: ticks(duration)? },
        Opcode::ShowSubtitle { duration, string } => {
            CommandKind::ShowSubtitle { string: index(string)?, duration: ticks(duration)? }
        }
        Opcode::HideSubtitle => CommandKind::HideSubtitle,
        Opcode::FadeScreen { darkness, duration } => {
            let darkness = record.within(darkness, 0..=MAX_DARKNESS)?;
            CommandKind::Fade { darkness, duration: ticks(duration)? }
        }
        Opcode::PlaySound { looping, string } => {
            let string = if record.int(string)? == -1 { None } else { Some(index(string)?) };
            CommandKind::Sound { string, looping: record.flag(looping)? }
        }
        Opcode::ChangeRoom { transition } => {
            CommandKind::ChangeRoom { transition: index(transition)? }
        }
    };
    Ok(Command::new(record.within(command::TICK, 0..=u16::MAX)?, kind))
}

fn lighting(room: &RoomReader) -> Result<Lighting> {
    let Some(record) = room.records(settings::SECTION).next() else {
        return Ok(Lighting::default());
    };
    room.header().within(header::RESERVED, 0..=0)?;
    record.within(settings::BAKED_VALID, 1..=1)?;
    record.within(settings::RESERVED, 0..=0)?;
    Ok(Lighting {
        mode: record.choice(settings::MODE, &LIGHT_MODES)?,
        ambient: record.colour(settings::AMBIENT)?,
        flashlight: Flashlight {
            on: record.flag(settings::FLASHLIGHT)?,
            radius: record.within(settings::RADIUS, 0..=MAX_RADIUS)?,
            intensity: record.within(settings::INTENSITY, 0..=MAX_INTENSITY)?,
            half_angle: record.angle(settings::HALF_ANGLE)?,
        },
    })
}

fn light(record: RoomRecord) -> Result<Light> {
    Ok(Light {
        kind: record.choice(light::KIND, &LIGHT_KINDS)?,
        position: IVec2::new(record.int(light::X)?, record.int(light::Y)?),
        radius: record.int(light::RADIUS)?,
        intensity: record.int(light::INTENSITY)?,
        colour: record.colour(light::COLOUR)?,
        shadows: record.flag(light::SHADOWS)?,
        direction: record.angle(light::DIRECTION)?,
        half_angle: record.angle(light::HALF_ANGLE)?,
        period: record.within(light::PERIOD, 0..=u32::MAX)?,
        ..Light::default()
    })
}
