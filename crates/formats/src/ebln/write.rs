//! The EBLN writer, which writes version 5.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_grid::Grid;
use twinray_level::{
    Command, CommandKind, Level, Light, Lighting, Pose, Thing, Transition, bake_cells,
};

use super::buffer::{RecordBuffer, RoomBuffer};
use super::layout::*;
use super::unsupported::{self, cell_code};
use crate::error::{Error, Result};
use crate::vfs::VfsPath;

/// The bytes of a version 5 room, or an error that lists all that a room cannot hold of `level`.
///
/// A smaller grid is filled out with wall. The level's stored bake is written if it has one, so
/// whatever edits a level must clear that; otherwise the light is baked again.
pub fn level_to_ebln(level: &Level) -> Result<Vec<u8>> {
    encode(level).map_err(|cause| Error::new("the level", cause))
}

pub(crate) fn encode(level: &Level) -> Result<Vec<u8>, String> {
    level.validate().map_err(|problem| problem.to_string())?;
    let unsupported = unsupported::of(level);
    if !unsupported.is_empty() {
        return Err(format!("an EBLN room cannot hold {}", unsupported.join("; ")));
    }
    let decode = |bytes: &[u8]| {
        super::decode(&VfsPath::DEMO, bytes).map(|(level, _)| level).map_err(|it| it.to_string())
    };
    let mut buffer = to_buffer(level);
    let stored = level.ebln.lightmap.clone().filter(|bake| bake.size() == IVec2::splat(SIDE));
    let bake = stored.map_or_else(|| decode(&buffer.bytes()).map(|room| bake_cells(&room)), Ok)?;
    buffer.set(bake::SECTION, baked(&bake));
    let plain = buffer.bytes();
    level.ebln.spare_bytes.iter().for_each(|spare| buffer.restore(spare));
    // After an edit, spare bytes may gain a meaning, such as the door of a thing that is now a
    // switch.
    Ok(Some(buffer.bytes()).filter(|bytes| decode(bytes) == decode(&plain)).unwrap_or(plain))
}

/// Encodes a `level` that has no unsupported features, with a black bake.
pub(super) fn to_buffer(level: &Level) -> RoomBuffer {
    let cutscene = level.cutscenes.first().cloned().unwrap_or_default();
    let header =
        pose(RecordBuffer::of(header::SECTION), [header::X, header::Y, header::ANGLE], level.start)
            .magic()
            .set(header::VERSION, NEWEST_VERSION)
            .set(header::WIDTH, SIDE)
            .set(header::HEIGHT, SIDE)
            .set(header::CEILING, level.ceiling_colour.0)
            .set(header::FLOOR, level.floor_colour.0)
            .set(header::SPRITES, level.things.len() as u16)
            .set(header::TRANSITIONS, level.transitions.len() as u16)
            .set(header::COMMANDS, cutscene.commands.len() as u16)
            .set(header::STRINGS, cutscene.strings.len() as u16)
            .set(header::AUTOPLAY, cutscene.autoplay)
            .set(header::LIGHTS, level.lights.len() as u16)
            .set(header::RESERVED, 0);
    let codes = Grid::from_fn(IVec2::splat(SIDE), |cell| {
        level.tile(cell).map_or(FIRST_WALL_SLOT, |tile| cell_code(&tile.kind))
    });
    let cell = |&code: &u8| RecordBuffer::of(cell::SECTION).set(cell::CODE, code);
    let string = |text: &String| {
        RecordBuffer::of(string::SECTION)
            .text(string::TEXT, &encoding_rs::WINDOWS_1251.encode(text).0)
    };
    let mut buffer = RoomBuffer::default();
    buffer.set(header::SECTION, [header]);
    buffer.set(cell::SECTION, codes.values().iter().map(cell));
    buffer.set(sprite::SECTION, level.things.iter().map(thing));
    buffer.set(transition::SECTION, level.transitions.iter().map(transition));
    buffer.set(command::SECTION, cutscene.commands.iter().map(command));
    buffer.set(string::SECTION, cutscene.strings.iter().map(string));
    buffer.set(settings::SECTION, [settings(&level.lighting)]);
    buffer.set(light::SECTION, level.lights.iter().map(light));
    buffer.set(bake::SECTION, baked(&Grid::from_fn(codes.size(), |_| Rgb::BLACK)));
    buffer
}

fn baked(bake: &Grid<Rgb>) -> impl Iterator<Item = RecordBuffer> {
    bake.values().iter().map(|colour| RecordBuffer::of(bake::SECTION).set(bake::COLOUR, colour.0))
}

/// The index of `value` among `choices`.
fn code<T: PartialEq>(choices: &[T], value: T) -> u8 {
    choices.iter().position(|choice| *choice == value).unwrap_or(0) as u8
}

fn pose(record: RecordBuffer, [x, y, angle]: [RecordField; 3], pose: Pose) -> RecordBuffer {
    record.set(x, pose.position.x).set(y, pose.position.y).set(angle, pose.angle.to_512ths())
}

fn thing(thing: &Thing) -> RecordBuffer {
    let record = RecordBuffer::of(sprite::SECTION)
        .set(sprite::X, thing.position.x)
        .set(sprite::Y, thing.position.y)
        .set(sprite::SLOT, FIRST_SPRITE_SLOT + code(&SPRITE_SLOTS, &thing.sprite))
        .set(sprite::SCALE, thing.scale.0)
        .set(sprite::KIND, code(&THING_KINDS, &thing.kind));
    let Some(binding) = thing.binding else { return record };
    record
        .set(sprite::BINDING, if binding.key_opens { BOUND_WITH_KEY } else { BOUND })
        .set(sprite::DOOR_X, binding.door.x)
        .set(sprite::DOOR_Y, binding.door.y)
}

fn transition(exit: &Transition) -> RecordBuffer {
    use transition::*;
    pose(RecordBuffer::of(SECTION), [X, Y, ANGLE], exit.arrival)
        .set(CELL_X, exit.cell.x)
        .set(CELL_Y, exit.cell.y)
        .text(TARGET, exit.target.as_bytes())
        .set(FADE, exit.fade)
}

fn command(command: &Command) -> RecordBuffer {
    let new_record = || RecordBuffer::of(command::SECTION).set(command::TICK, command.tick);
    let encoded = (0_u8..).zip(OPCODES).find_map(|(code, opcode)| {
        let record = new_record().set(command::OPCODE, code);
        Some(match (opcode, command.kind.clone()) {
            (Opcode::End, CommandKind::End) | (Opcode::HideSubtitle, CommandKind::HideSubtitle) => {
                record
            }
            (Opcode::MoveCamera { x, y, duration }, CommandKind::Move { to, duration: ticks }) => {
                record.set(x, to.x).set(y, to.y).set(duration, ticks)
            }
            (Opcode::PanCamera { angle, duration }, CommandKind::Pan { to, duration: ticks }) => {
                record.set(angle, to.to_512ths()).set(duration, ticks)
            }
            (Opcode::Wait { duration }, CommandKind::Wait { duration: ticks }) => {
                record.set(duration, ticks)
            }
            (
                Opcode::ShowSubtitle { duration, string },
                CommandKind::ShowSubtitle { string: index, duration: ticks },
            ) => record.set(duration, ticks).set(string, index as i64),
            (
                Opcode::FadeScreen { darkness, duration },
                CommandKind::Fade { darkness: to, duration: ticks },
            ) => record.set(darkness, to).set(duration, ticks),
            (
                Opcode::PlaySound { looping, string },
                CommandKind::Sound { string: index, looping: loops },
            ) => record.set(looping, loops).set(string, index.map_or(-1, |index| index as i64)),
            (Opcode::ChangeRoom { transition }, CommandKind::ChangeRoom { transition: index }) => {
                record.set(transition, index as i64)
            }
            _ => return None,
        })
    });
    encoded.unwrap_or_else(new_record)
}

fn settings(lighting: &Lighting) -> RecordBuffer {
    RecordBuffer::of(settings::SECTION)
        .set(settings::MODE, code(&LIGHT_MODES, lighting.mode))
        .set(settings::AMBIENT, lighting.ambient.0)
        .set(settings::FLASHLIGHT, lighting.flashlight.on)
        .set(settings::RADIUS, lighting.flashlight.radius)
        .set(settings::INTENSITY, lighting.flashlight.intensity)
        .set(settings::HALF_ANGLE, lighting.flashlight.half_angle.to_512ths())
        .set(settings::BAKED_VALID, 1)
        .set(settings::RESERVED, 0)
}

fn light(light: &Light) -> RecordBuffer {
    RecordBuffer::of(light::SECTION)
        .set(light::X, light.position.x)
        .set(light::Y, light.position.y)
        .set(light::RADIUS, light.radius)
        .set(light::INTENSITY, light.intensity)
        .set(light::COLOUR, light.colour.0)
        .set(light::KIND, code(&LIGHT_KINDS, light.kind))
        .set(light::SHADOWS, light.shadows)
        .set(light::DIRECTION, light.direction.to_512ths())
        .set(light::HALF_ANGLE, light.half_angle.to_512ths())
        .set(light::PERIOD, light.period)
}
