//! The `NAME.toml` beside an image, as it is written. [`layout`](super::layout) works out what it
//! means for that image.

use std::collections::BTreeSet;

use glam::{IVec2, UVec2};
use twinray_fixed::Rgb;
use twinray_level::limits::{MAX_DIRECTIONS, MAX_IMAGE_SIDE, MAX_IMAGES, MAX_PERIOD};
use twinray_level::record::Layout;

use super::AssetKind;
use crate::edit::{self, Node, TableNode, ToNode};
use crate::error::{Result, quoted};
use crate::value::{Table, Value};

const SHARED_KEYS: [&str; 11] = [
    "format",
    "cell",
    "frames",
    "order",
    "margin",
    "spacing",
    "magenta_key",
    "glow_above",
    "glow_colours",
    "glow_tolerance",
    "glow_percent",
];
const TEXTURE_KEYS: &[&str] = &["sequence", "ticks_per_frame"];
const SPRITE_KEYS: &[&str] = &["directions", "mirrored", "anchor", "states"];
const ORDERS: [(&str, CellOrder); 2] = [("rows", CellOrder::Rows), ("columns", CellOrder::Columns)];

/// How the images of a texture or a sprite are cut up and played. What is `None` or empty is left
/// to the image file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetSettings {
    /// The size of a cell. Without it, a lone image is one strip and each of several is one cell.
    pub cell: Option<UVec2>,
    /// How many frames there are. Without it, the cells must fill the image and all are used.
    pub frames: Option<usize>,
    /// The order that the cells are counted in.
    pub order: CellOrder,
    /// The pixels to the left of the first cell, and above it.
    pub margin: UVec2,
    /// The pixels between cells.
    pub spacing: UVec2,
    /// See [`Sheet::directions`](twinray_level::Sheet::directions).
    pub directions: usize,
    /// See [`Sheet::mirrored`](twinray_level::Sheet::mirrored).
    pub mirrored: bool,
    /// See [`Sheet::anchor`](twinray_level::Sheet::anchor).
    pub anchor: Option<IVec2>,
    /// The states. A texture has at most one, whose name is not stored.
    pub states: Vec<SheetState>,
    /// Whether magenta is transparent, in an image with no transparency of its own.
    pub magenta_key: bool,
    /// The pixels that glow.
    pub glow: GlowSettings,
}

/// The order that the cells of a grid are counted in. Each frame takes a cell for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellOrder {
    /// From left to right, and then the next row.
    Rows,
    /// From top to bottom, and then the next column.
    Columns,
}

/// One animation of a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetState {
    /// The name that things use to choose it.
    pub name: String,
    /// The frames in the order that they play. Only a texture may leave them to its image.
    pub frames: Vec<usize>,
    /// The ticks for every frame, or for each of `frames`. With none, the image's own timing.
    pub ticks: Vec<u32>,
    /// Whether it starts again, or stays on its last frame.
    pub looping: bool,
}

/// The pixels that are fully emissive, in addition to those of a glow map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GlowSettings {
    /// Pixels glow if their brightest channel is at least this.
    pub above: Option<u8>,
    /// Pixels of these colours glow.
    pub colours: Vec<Rgb>,
    /// How far each channel may be from that of one of `colours`.
    pub tolerance: u8,
    /// The strength of all the glow, the map's included.
    pub percent: u8,
}

impl Default for SheetSettings {
    fn default() -> Self {
        Self {
            cell: None,
            frames: None,
            order: CellOrder::Rows,
            margin: UVec2::ZERO,
            spacing: UVec2::ZERO,
            directions: 1,
            mirrored: false,
            anchor: None,
            states: Vec::new(),
            magenta_key: true,
            glow: GlowSettings::default(),
        }
    }
}

impl Default for GlowSettings {
    fn default() -> Self {
        Self { above: None, colours: Vec::new(), tolerance: 16, percent: 100 }
    }
}

impl GlowSettings {
    /// The most `colours` that there may be. Each pixel is compared with them all.
    pub const MAX_COLOURS: usize = 32;
}

impl SheetState {
    /// The states that the engine asks enemies and weapons for.
    pub const ENGINE_NAMES: [&str; 6] = ["idle", "walk", "attack", "pain", "die", "fire"];

    /// A state with no frames, called `name` or, if one of `others` is, that with a number. It
    /// loops unless it is one that the engine plays once.
    pub fn new(name: &str, others: &[Self]) -> Self {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let free = names.find(|name| others.iter().all(|other| other.name != *name));
        let looping = !matches!(name, "attack" | "pain" | "die" | "fire");
        Self { name: free.unwrap_or_default(), frames: Vec::new(), ticks: Vec::new(), looping }
    }

    fn ticks_node(&self) -> Option<Node> {
        let list = Node::list(self.ticks.iter().copied(), Layout::Inline);
        match self.ticks[..] {
            [] => None,
            [each] => Some(Node::Either(vec![each.to_node(), list])),
            _ => Some(list),
        }
    }

    fn frames_node(&self) -> Node {
        Node::list(self.frames.iter().copied(), Layout::Inline)
    }
}

impl SheetSettings {
    /// How many cells a frame takes: one for each direction that is drawn.
    pub fn drawn_directions(&self) -> usize {
        if self.mirrored { self.directions / 2 + 1 } else { self.directions }
    }

    /// The keys that the file of an asset of `kind` may have.
    pub(super) fn keys(kind: AssetKind) -> Vec<&'static str> {
        let own = if kind == AssetKind::Texture { TEXTURE_KEYS } else { SPRITE_KEYS };
        [&SHARED_KEYS[..], own].concat()
    }

    /// Reads a table of [`keys`](Self::keys). Nothing is compared with the image yet.
    pub(super) fn read(table: Table<'_>, kind: AssetKind) -> Result<Self> {
        let sides = |key, least| {
            let read = |value: Value<'_>| -> Result<UVec2> {
                let [x, y] = value.pair()?.map(|side| side.within(least..=MAX_IMAGE_SIDE));
                Ok(UVec2::new(x?, y?))
            };
            table.get(key).map(read).transpose()
        };
        let is_texture = kind == AssetKind::Texture;
        Ok(Self {
            cell: sides("cell", 1)?,
            frames: table.get("frames").map(|value| value.within(1..=MAX_IMAGES)).transpose()?,
            order: table.get("order").map_or(Ok(CellOrder::Rows), |it| it.choice(&ORDERS))?,
            margin: sides("margin", 0)?.unwrap_or_default(),
            spacing: sides("spacing", 0)?.unwrap_or_default(),
            directions: table.within_or("directions", 1..=MAX_DIRECTIONS, 1)?,
            mirrored: table.or("mirrored", false)?,
            anchor: table.optional("anchor")?,
            states: if is_texture { read_animation(table)? } else { read_states(table)? },
            magenta_key: table.or("magenta_key", true)?,
            glow: read_glow(table)?,
        })
    }

    /// The text of the file, which keeps all that it can of the `previous` one.
    pub(super) fn to_toml(&self, kind: AssetKind, previous: Option<&str>) -> String {
        let (defaults, glow) = (Self::default(), &self.glow);
        let mut file = TableNode::section()
            .maybe("cell", self.cell.map(|cell| cell.as_ivec2()))
            .maybe("frames", self.frames);
        let order = Node::Word(ORDERS[self.order as usize].0);
        file.push("order", order, self.order == defaults.order);
        file = (file.or("margin", self.margin.as_ivec2(), IVec2::ZERO)).or(
            "spacing",
            self.spacing.as_ivec2(),
            IVec2::ZERO,
        );
        file = if kind == AssetKind::Texture {
            let state = self.states.first();
            let sequence = state.filter(|state| !state.frames.is_empty());
            file.maybe("sequence", sequence.map(SheetState::frames_node))
                .maybe("ticks_per_frame", state.and_then(SheetState::ticks_node))
        } else {
            file.or("directions", self.directions, 1)
                .or("mirrored", self.mirrored, false)
                .maybe("anchor", self.anchor)
        };
        file = (file.or("magenta_key", self.magenta_key, true))
            .maybe("glow_above", glow.above.map(u32::from));
        let colours = Node::list(glow.colours.iter().copied().map(Node::Colour), Layout::Inline);
        file.push("glow_colours", colours, glow.colours.is_empty());
        file = (file.or::<u32>(
            "glow_tolerance",
            glow.tolerance.into(),
            defaults.glow.tolerance.into(),
        ))
        .or::<u32>("glow_percent", glow.percent.into(), defaults.glow.percent.into());
        if kind == AssetKind::Sprite {
            let state = |state: &SheetState| {
                TableNode::section()
                    .put("name", &state.name)
                    .put("frames", state.frames_node())
                    .maybe("ticks_per_frame", state.ticks_node())
                    .or("looping", state.looping, true)
            };
            let states = Node::list(self.states.iter().map(state), Layout::Sections);
            file.push("states", states, self.states.is_empty());
        }
        edit::write(file, self.format(kind), previous)
    }

    /// The lowest `format` that has all the keys that are needed.
    fn format(&self, kind: AssetKind) -> i64 {
        let has_new_key = if kind == AssetKind::Texture {
            self.cell.is_some() || self.states.iter().any(|state| !state.frames.is_empty())
        } else {
            self.frames.is_some()
        };
        let is_new = has_new_key
            || self.order != CellOrder::Rows
            || self.margin.max(self.spacing) != UVec2::ZERO
            || self.glow != GlowSettings::default()
            || self.states.iter().any(|state| state.ticks.len() > 1);
        1 + i64::from(is_new)
    }
}

fn read_glow(table: Table<'_>) -> Result<GlowSettings> {
    let defaults = GlowSettings::default();
    table.limit("glow_colours", GlowSettings::MAX_COLOURS)?;
    Ok(GlowSettings {
        above: table.get("glow_above").map(|value| value.within(0..=u8::MAX)).transpose()?,
        colours: table.or("glow_colours", defaults.colours)?,
        tolerance: table.within_or("glow_tolerance", 0..=u8::MAX, defaults.tolerance)?,
        percent: table.within_or("glow_percent", 0..=100, defaults.percent)?,
    })
}

/// The one state of a texture, if its file says anything of it.
fn read_animation(table: Table<'_>) -> Result<Vec<SheetState>> {
    let frames = table.get("sequence").map(read_frames).transpose()?.unwrap_or_default();
    let state = SheetState { frames, ticks: read_ticks(table)?, ..SheetState::new("idle", &[]) };
    Ok(Vec::from_iter(Some(state).filter(|it| !it.frames.is_empty() || !it.ticks.is_empty())))
}

fn read_states(sheet: Table<'_>) -> Result<Vec<SheetState>> {
    let (mut states, mut names) = (Vec::new(), BTreeSet::new());
    for state in sheet.each("states")? {
        let state = state.table(&["name", "frames", "ticks_per_frame", "looping"])?;
        let (name, frames) = (state.require("name")?, state.require("frames")?);
        if !names.insert(name.text()?) {
            return Err(name.error(format!("there is already a state {}", quoted(name.text()?))));
        }
        states.push(SheetState {
            name: name.text()?.into(),
            frames: read_frames(frames)?,
            ticks: read_ticks(state)?,
            looping: state.or("looping", true)?,
        });
    }
    Ok(states)
}

fn read_frames(list: Value<'_>) -> Result<Vec<usize>> {
    if list.list()?.len() == 0 {
        return Err(list.must_be("a list of at least one frame, such as [0]"));
    }
    list.list()?.map(|frame| frame.within(0..=MAX_IMAGES - 1)).collect()
}

fn read_ticks(table: Table<'_>) -> Result<Vec<u32>> {
    match table.get("ticks_per_frame") {
        Some(list) if list.is_list() => list.list()?.map(|it| it.within(1..=MAX_PERIOD)).collect(),
        value => value.into_iter().map(|it| it.within(1..=MAX_PERIOD)).collect(),
    }
}
