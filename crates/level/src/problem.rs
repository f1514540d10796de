//! What validation finds. A problem names a part of the level and not a line, because only the
//! file's reader knows where that part was written.

use std::fmt;

use glam::IVec2;
use thiserror::Error;
use twinray_effects::EffectError;

use crate::record::{Amount, Step};

/// Something wrong or odd in a level.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{item} {fault}")]
pub struct Problem {
    /// The part of the level that it is in.
    pub item: LevelPart,
    /// What is wrong with that part.
    pub fault: ProblemKind,
    /// The keys of the file that lead to the table it is in, if that lies deep inside the part. A
    /// list's entry is its index.
    pub path: Box<[String]>,
}

/// Something wrong in a game's [`Rules`](crate::Rules).
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{} {fault}", if path.is_empty() { "the game".into() } else { path.join(".") })]
pub struct RuleProblem {
    /// The keys of `game.toml` that lead to the table it is in. A list's entry is its index.
    pub path: Vec<String>,
    /// What is wrong with that table.
    pub fault: ProblemKind,
}

/// A part of a [`Level`](crate::Level). A number is an index of the level's list of such parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelPart {
    /// The level's own settings, such as its sky.
    Level,
    /// Where the player starts.
    Start,
    /// The fog.
    Fog,
    /// The settings that all lights share.
    Lighting,
    /// The flashlight.
    Flashlight,
    /// A tile of the legend.
    Tile(usize),
    /// One cell of the grid.
    Cell(IVec2),
    /// A thing.
    Thing(usize),
    /// A light.
    Light(usize),
    /// A transition.
    Transition(usize),
    /// A trigger.
    Trigger(usize),
    /// A dialog, counting in the order of their names.
    Dialog(usize),
    /// A placed effect.
    Emitter(usize),
    /// A placed prefab.
    Instance(usize),
    /// A cutscene.
    Cutscene(usize),
    /// A cutscene, and one of its commands.
    Command(usize, usize),
    /// A cutscene, and one of its strings.
    String(usize, usize),
}

impl LevelPart {
    /// The part that holds the value at `path` from a level.
    pub(crate) fn at(path: &[Step]) -> Self {
        use Step::{Index, Key, Name};
        match *path {
            [Key("start"), ..] => Self::Start,
            [Key("fog"), ..] => Self::Fog,
            [Key("lighting"), Key("flashlight"), ..] => Self::Flashlight,
            [Key("lighting"), ..] => Self::Lighting,
            [Key("legend"), Index(index), ..] => Self::Tile(index),
            [Key("things"), Index(index), ..] => Self::Thing(index),
            [Key("lights"), Index(index), ..] => Self::Light(index),
            [Key("transitions"), Index(index), ..] => Self::Transition(index),
            [Key("triggers"), Index(index), ..] => Self::Trigger(index),
            [Key("dialogs"), Name(index, _), ..] => Self::Dialog(index),
            [Key("emitters"), Index(index), ..] => Self::Emitter(index),
            [Key("instances"), Index(index), ..] => Self::Instance(index),
            [Key("cutscenes"), Index(cutscene), ref rest @ ..] => match *rest {
                [Key("commands"), Index(index), ..] => Self::Command(cutscene, index),
                [Key("strings"), Index(index)] => Self::String(cutscene, index),
                _ => Self::Cutscene(cutscene),
            },
            _ => Self::Level,
        }
    }
}

impl fmt::Display for LevelPart {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Cell(cell) => return write!(formatter, "cell {cell}"),
            Self::Level => "the level",
            Self::Start => "the start",
            Self::Fog => "the fog",
            Self::Lighting => "the lighting",
            Self::Flashlight => "the flashlight",
            Self::Tile(_) => "the tile",
            Self::Thing(_) => "the thing",
            Self::Light(_) => "the light",
            Self::Transition(_) => "the transition",
            Self::Trigger(_) => "the trigger",
            Self::Dialog(_) => "the dialog",
            Self::Emitter(_) => "the emitter",
            Self::Instance(_) => "the instance",
            Self::Cutscene(_) => "the cutscene",
            Self::Command(..) => "the command",
            Self::String(..) => "the string",
        })
    }
}

/// What is wrong with a [`LevelPart`]. Its text finishes a sentence that begins with the part's
/// name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum ProblemKind {
    #[error("is one too many; the limit is {limit}")]
    TooMany { limit: usize },
    #[error("has {field} {value}; it must be from {min} to {max}")]
    OutOfRange { field: &'static str, value: Amount, min: Amount, max: Amount },
    #[error("refers to {noun} {index}, but the level has {count}, numbered from 0")]
    NoSuchIndex { field: &'static str, noun: &'static str, index: usize, count: usize },
    #[error("is at {position}, outside the level's {} by {} units (64 to a cell)", size.x, size.y)]
    Outside { position: IVec2, size: IVec2 },
    #[error(
        "is in cell {cell}, where a body cannot stand; move it to an open cell with 40 units of headroom"
    )]
    Obstructed { cell: IVec2 },
    #[error("is inside the wall at cell {cell}; positions are in units, 64 to a cell")]
    Buried { cell: IVec2 },
    #[error("is a push wall whose track needs cell {cell}, which is not an open cell of the grid")]
    TrackBlocked { cell: IVec2 },
    #[error("is a push wall whose track shares cell {cell} with another's; shorten one of them")]
    TrackShared { cell: IVec2 },
    #[error("is open to the sky, but the level has none; name one, as in sky = \"night\"")]
    NoSky,
    #[error("has its floor at {floor}, above its ceiling at {ceiling}, so it is closed")]
    FloorAboveCeiling { floor: i32, ceiling: i32 },
    #[error(
        "can be walked to, but the level has `plays_flat`, so bodies pass through its floor or its ceiling; remove that key, or put the floor at 0 and the ceiling at 64 or more"
    )]
    NotScenery,
    #[error("has `plays_flat`, which does nothing because {cause}")]
    NotFlat { cause: &'static str },
    #[error("has a lightmap that is not the size of the grid")]
    LightmapSize,
    #[error("names cell {cell}, which is not a door")]
    NotADoor { field: &'static str, cell: IVec2 },
    #[error("has nothing chosen for `{field}`, so that has no effect")]
    NotChosen { field: &'static str },
    #[error("has branches or conditions nested more than {limit} deep, which is the limit")]
    TooDeep { limit: usize },
    #[error("changes cell {cell}, which a door or a push wall uses, so that cell stays as it is")]
    MovingCell { cell: IVec2 },
    #[error("takes the cells that actions change past the limit of {limit}")]
    TooManyChanges { limit: usize },
    #[error("has `on_wall`, but there is no wall beside its cell")]
    NoWall,
    #[error("has `{field}` {cell}, which is outside the grid; it is in cells, from [0, 0]")]
    CellOutside { field: &'static str, cell: IVec2 },
    #[error("leaves from cell {cell}, which is not a portal")]
    NotAPortal { cell: IVec2 },
    #[error("is the second to leave from cell {cell}; a cell can have only one")]
    CellTaken { cell: IVec2 },
    #[error("is due at tick {tick}, before the previous one at tick {previous}")]
    OutOfOrder { tick: u16, previous: u16 },
    #[error("is the last of the cutscene, so it must be END")]
    NoEnd,
    #[error("comes after END, so it never runs")]
    AfterEnd,
    #[error("needs `{field}` to be {wanted}")]
    MustBe { field: &'static str, wanted: &'static str },
    #[error("has more than {limit} {units} in `{field}`, which is the limit")]
    TooLong { field: &'static str, units: &'static str, limit: usize },
    #[error("has `{field}`, which is only for {owner}")]
    OnlyFor { field: &'static str, owner: &'static str },
    #[error("names the {noun} \"{name:.60}\", but there is none of that name")]
    Unknown { field: &'static str, noun: &'static str, name: String, choices: Vec<String> },
    #[error("has a name that cannot be used; it must be {wanted}")]
    BadName { wanted: &'static str },
    #[error(
        "is called \"{name:.60}\", as another part or instance is; rename one, or use `overrides`"
    )]
    NameTaken { name: String },
    #[error("makes a prefab contain itself: {chain}")]
    Cycle { field: &'static str, chain: String },
    #[error("makes a chain of more than {limit} prefabs, which is the limit")]
    ChainTooLong { field: &'static str, limit: usize },
    #[error(
        "makes prefabs expand to more than {limit} values, which is the limit; a thing has about 25"
    )]
    ExpandsTooFar { limit: usize },
    #[error("has {{{name:.60}}} in `{field}`, which has {}", placeholder_list(choices))]
    Placeholder { field: &'static str, name: String, choices: Vec<String> },
    #[error("has a mistake in `{field}`: {flaw}")]
    Flawed { field: &'static str, flaw: EffectError },
}

fn placeholder_list(names: &[String]) -> String {
    match names {
        [] => "no placeholders".into(),
        _ => format!("only {{{}}}", names.join("} and {")),
    }
}

impl ProblemKind {
    /// The part's field that is at fault, by its name in level files, if one field is.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Self::OutOfRange { field, .. }
            | Self::NoSuchIndex { field, .. }
            | Self::NotADoor { field, .. }
            | Self::CellOutside { field, .. }
            | Self::MustBe { field, .. }
            | Self::TooLong { field, .. }
            | Self::OnlyFor { field, .. }
            | Self::NotChosen { field }
            | Self::Unknown { field, .. }
            | Self::Cycle { field, .. }
            | Self::ChainTooLong { field, .. }
            | Self::Placeholder { field, .. }
            | Self::Flawed { field, .. } => Some(field),
            Self::Outside { position, size } => {
                Some(if (0..size.x).contains(&position.x) { "y" } else { "x" })
            }
            Self::NoSky => Some("sky"),
            Self::NoWall => Some("on_wall"),
            Self::NotAPortal { .. } | Self::CellTaken { .. } => Some("cell"),
            Self::OutOfOrder { .. } => Some("tick"),
            _ => None,
        }
    }

    /// This fault, found in `item`.
    pub fn of(self, item: LevelPart) -> Problem {
        Problem { item, fault: self, path: Box::default() }
    }
}
