//! The layout of an EBLN file: every size, offset and code. `docs/ebln.md` says which of them are
//! this project's own choice.
//!
//! Numbers are little-endian, and sections follow one another with no padding.

use twinray_level::{Kind, LightKind, LightMode};

/// The type that a field is stored as.
#[derive(Clone, Copy)]
pub(super) enum FieldType {
    U8,
    U16,
    U32,
    I32,
    /// This many bytes, with a NUL after the text.
    Text(usize),
}

impl FieldType {
    /// In bytes.
    pub(super) const fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::U32 | Self::I32 => 4,
            Self::Text(size) => size,
        }
    }
}

/// A field of a record. Its `name` is the one that validation uses, where there is one.
#[derive(Clone, Copy)]
pub(super) struct RecordField {
    pub(super) name: &'static str,
    pub(super) offset: usize,
    pub(super) stored: FieldType,
}

/// The number of records in a section.
#[derive(Clone, Copy)]
pub(super) enum RecordCount {
    Fixed(usize),
    /// A field of the header, and the most that it may be.
    Header(RecordField, usize),
}

/// A section of the file: an array of records of one size.
#[derive(Clone, Copy)]
pub(super) struct RoomSection {
    /// What one record is called.
    pub(super) name: &'static str,
    pub(super) record_size: usize,
    pub(super) count: RecordCount,
    /// The first version to have it.
    pub(super) since: u16,
    pub(super) fields: &'static [RecordField],
}

/// Declares a module with a constant for each field, and `SECTION` for the whole.
macro_rules! section {
    ($module:ident, $name:literal, $size:literal bytes, $count:expr, since $since:literal,
     { $($offset:literal $field:ident: $stored:expr, $label:literal;)+ }) => {
        pub(super) mod $module {
            use super::{FieldType::*, *};
            $(pub(in crate::ebln) const $field: RecordField =
                RecordField { name: $label, offset: $offset, stored: $stored };)+
            pub(in crate::ebln) const SECTION: RoomSection = RoomSection {
                name: $name,
                record_size: $size,
                count: $count,
                since: $since,
                fields: &[$($field),+],
            };
        }
    };
}

pub(super) const MAGIC: &[u8] = b"EBLN";
pub(super) const NEWEST_VERSION: u16 = 5;
/// Cells along each side of the grid.
pub(crate) const SIDE: i32 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;

/// Characters in the name of a cutscene's sound.
pub(super) const MAX_SOUND_NAME: usize = 63;

/// In the order of the file.
pub(super) const SECTIONS: [RoomSection; 9] = [
    header::SECTION,
    cell::SECTION,
    sprite::SECTION,
    transition::SECTION,
    command::SECTION,
    string::SECTION,
    settings::SECTION,
    light::SECTION,
    bake::SECTION,
];

section!(header, "header", 38 bytes, RecordCount::Fixed(1), since 1, {
    4 VERSION: U16, "version";
    6 WIDTH: U16, "width";
    8 HEIGHT: U16, "height";
    10 X: U16, "x";
    12 Y: U16, "y";
    14 ANGLE: U16, "angle";
    16 CEILING: U32, "ceiling_colour";
    20 FLOOR: U32, "floor_colour";
    24 SPRITES: U16, "sprite count";
    26 TRANSITIONS: U16, "transition count";
    28 COMMANDS: U16, "command count";
    30 STRINGS: U16, "string count";
    32 AUTOPLAY: U16, "cutscene flags";
    34 LIGHTS: U16, "light count";
    36 RESERVED: U16, "reserved";
});

section!(cell, "cell", 1 bytes, RecordCount::Fixed(CELLS), since 1, {
    0 CODE: U8, "code";
});

section!(sprite, "sprite", 24 bytes,
    RecordCount::Header(header::SPRITES, twinray_level::limits::MAX_THINGS), since 1, {
    0 X: I32, "x";
    4 Y: I32, "y";
    8 SLOT: U32, "texture slot";
    12 SCALE: I32, "scale";
    16 KIND: U8, "kind";
    17 BINDING: U8, "binding";
    18 DOOR_X: U8, "door";
    19 DOOR_Y: U8, "door y";
});

section!(transition, "transition", 42 bytes, RecordCount::Header(header::TRANSITIONS, CELLS), since 2, {
    0 CELL_X: U8, "cell";
    1 CELL_Y: U8, "cell y";
    2 TARGET: Text(32), "target";
    34 X: U16, "x";
    36 Y: U16, "y";
    38 ANGLE: U16, "angle";
    40 FADE: U16, "flags";
});

section!(command, "command", 16 bytes, RecordCount::Header(header::COMMANDS, 128), since 4, {
    0 TICK: U16, "tick";
    2 OPCODE: U8, "opcode";
    3 PARAM8: U8, "param8";
    4 A: I32, "A";
    8 B: I32, "B";
    12 DATA: I32, "data";
});

section!(string, "string", 96 bytes, RecordCount::Header(header::STRINGS, 32), since 4, {
    0 TEXT: Text(96), "text";
});

section!(settings, "light settings", 32 bytes, RecordCount::Fixed(1), since 5, {
    0 MODE: U32, "mode";
    4 AMBIENT: U32, "ambient";
    8 FLASHLIGHT: U32, "flashlight on";
    12 RADIUS: U32, "radius";
    16 INTENSITY: U32, "intensity";
    20 HALF_ANGLE: U32, "half_angle";
    24 BAKED_VALID: U32, "baked-valid";
    28 RESERVED: U32, "reserved";
});

section!(light, "light", 40 bytes, RecordCount::Header(header::LIGHTS, 13), since 5, {
    0 X: I32, "x";
    4 Y: I32, "y";
    8 RADIUS: I32, "radius";
    12 INTENSITY: I32, "intensity";
    16 COLOUR: U32, "colour";
    20 KIND: U32, "kind";
    24 SHADOWS: U32, "flags";
    28 DIRECTION: I32, "direction";
    32 HALF_ANGLE: I32, "half_angle";
    36 PERIOD: U32, "period";
});

section!(bake, "baked cell", 4 bytes, RecordCount::Fixed(CELLS), since 5, {
    0 COLOUR: U32, "colour";
});

/// The built-in texture of each slot that a wall can have. A wall's cell code is its slot.
pub(super) const WALL_SLOTS: [&str; 8] =
    ["brick", "stone", "moss", "wood", "metal", "marble", "books", "runes"];
pub(super) const FIRST_WALL_SLOT: u8 = 1;
pub(super) const CLOSED_DOOR: u8 = 9;
pub(super) const OPEN_DOOR: u8 = 10;
pub(super) const PORTAL: u8 = 11;
pub(super) const DOOR_TEXTURE: &str = "door";
pub(super) const JAMB_TEXTURE: &str = "jamb";
pub(super) const PORTAL_TEXTURE: &str = "portal";

/// The built-in sprite of each slot that a sprite can have.
pub(super) const SPRITE_SLOTS: [&str; 6] = ["guard", "medkit", "barrel", "pillar", "key", "switch"];
pub(super) const FIRST_SPRITE_SLOT: u8 = 10;

/// A switch's binding to a door that only it opens.
pub(super) const BOUND: u8 = 0xa8;
/// A switch's binding to a door that a key opens too.
pub(super) const BOUND_WITH_KEY: u8 = 0xa9;

/// By code.
pub(super) const THING_KINDS: [&str; 9] = [
    Kind::DECORATION,
    Kind::ENEMY,
    Kind::HEALTH,
    Kind::AMMO,
    Kind::KEY,
    Kind::SWITCH,
    Kind::TREASURE,
    Kind::TALKER,
    Kind::BARREL,
];

/// By code.
pub(super) const LIGHT_MODES: [LightMode; 3] =
    [LightMode::Off, LightMode::Baked, LightMode::Dynamic];

/// By code.
pub(super) const LIGHT_KINDS: [LightKind; 5] =
    [LightKind::Static, LightKind::Point, LightKind::Flicker, LightKind::Spot, LightKind::Pulse];

/// The operation of a cutscene command, with the fields that hold its arguments.
#[derive(Clone, Copy)]
pub(super) enum Opcode {
    End,
    MoveCamera {
        x: RecordField,
        y: RecordField,
        duration: RecordField,
    },
    PanCamera {
        angle: RecordField,
        duration: RecordField,
    },
    Wait {
        duration: RecordField,
    },
    ShowSubtitle {
        duration: RecordField,
        string: RecordField,
    },
    HideSubtitle,
    FadeScreen {
        darkness: RecordField,
        duration: RecordField,
    },
    /// A string of -1 stops the sound.
    PlaySound {
        looping: RecordField,
        string: RecordField,
    },
    ChangeRoom {
        transition: RecordField,
    },
}

/// By code.
pub(super) const OPCODES: [Opcode; 9] = {
    use command::{A, B, DATA, PARAM8};
    [
        Opcode::End,
        Opcode::MoveCamera { x: A, y: B, duration: DATA },
        Opcode::PanCamera { angle: A, duration: B },
        Opcode::Wait { duration: A },
        Opcode::ShowSubtitle { duration: A, string: DATA },
        Opcode::HideSubtitle,
        Opcode::FadeScreen { darkness: A, duration: B },
        Opcode::PlaySound { looping: PARAM8, string: DATA },
        Opcode::ChangeRoom { transition: DATA },
    ]
};
