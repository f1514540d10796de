//! Tiles: the entries of a level's legend. Their textures are found in an [`Art`](crate::Art).

use std::cmp::Reverse;

use twinray_fixed::Fixed;
use twinray_grid::{CELL_UNITS, Heights, POINTS_PER_UNIT, Side};

use crate::limits::{HEIGHT, MAX_AMOUNT, MAX_SIDE, MAX_TICKS};
use crate::record::{Property, Record, Reference, Reflect, Tag, Visitor, record, words};

/// One value for each face of a cell, indexed by [`Side`].
pub type Faces<T> = [T; 4];

words!(Side { "east": East, "south": South, "west": West, "north": North, });

record! {
    /// The contents of a cell, which any number of cells can share.
    #[derive(Hash)]
    pub struct Tile as tile {
        /// What stands in the cell.
        kind as "holds": TileKind = TileKind::Open, via(TileKind::describe);
        /// A texture that is laid over every face, such as a sign.
        overlays as "overlay": Faces<Option<String>> = Faces::default(),
            refers_to(Reference::MaskedTexture), shown_if(tile.kind != TileKind::Open),
            section("Overlays"), via(describe_overlays);
        /// Whether a door's or a grating's texture reads the right way round from both sides.
        /// Otherwise it is mirrored from behind, so that a handle stays at the leading edge.
        reads_both_ways: bool = false, since(2), only_for(
            "a door or a grating",
            matches!(tile.kind, TileKind::Door { .. } | TileKind::Grating { .. })
        );
        /// The texture of its floor. With none, it has the level's floor colour.
        floor: Option<String> = None, refers_to(Reference::Texture), section("Floor and ceiling");
        /// The texture of its ceiling. With none, it has the level's ceiling colour.
        ceiling: Option<String> = None, refers_to(Reference::Texture), section("Floor and ceiling");
        /// Whether the level's sky shows in place of the ceiling.
        open_to_sky as "sky": bool = false, section("Floor and ceiling");
        /// The height of its floor. A cell is 64 units wide, and a body walks up a step of 24.
        floor_height: i32 = 0, range(HEIGHT), unit("units"), section("Floor and ceiling"), since(2);
        /// The height of its ceiling. Under the sky, the walls around the cell are at least this tall.
        ceiling_height: i32 = CELL_UNITS, range(HEIGHT), unit("units"),
            section("Floor and ceiling"), since(2);
        /// The texture of the upright faces where its floor is higher than a neighbour's, or its
        /// ceiling is lower. With none, they use its floor and ceiling textures. It is also the
        /// texture of the top of a wall or a roof.
        side: Option<String> = None, refers_to(Reference::Texture), section("Floor and ceiling"),
            since(2);
        /// The damage to a player who stands on it, before the difficulty scales it.
        damage: i32 = 0, range(0..=MAX_AMOUNT), unit("a second"), section("Floor and ceiling"),
            since(2);
    }
}

impl Tile {
    /// Its floor and ceiling, in points. If the floor is above the ceiling, the ceiling is raised
    /// to it.
    pub fn heights(&self) -> Heights {
        Heights {
            floor: self.floor_height * POINTS_PER_UNIT,
            ceiling: self.ceiling_height.max(self.floor_height) * POINTS_PER_UNIT,
            sky: self.open_to_sky.into(),
        }
    }

    /// The texture of its drop, which is also that of the top of its wall or its roof.
    pub fn drop_texture(&self) -> Option<&str> {
        let own = match &self.kind {
            TileKind::Wall { faces, .. } => commonest(faces.iter()),
            _ => self.ceiling.as_ref(),
        };
        self.side.as_ref().or(own).map(String::as_str)
    }

    /// Whether its floor and ceiling are at their default heights.
    pub fn is_flat(&self) -> bool {
        (self.floor_height, self.ceiling_height) == (0, CELL_UNITS)
    }
}

record! {
    /// The keys of a level's file that give all of its tiles a default.
    pub struct TileDefaults as defaults {
        /// The floor texture of every tile that does not name its own.
        floor: Option<String> = None, refers_to(Reference::Texture);
        /// The ceiling texture of every tile that does not name its own.
        ceiling: Option<String> = None, refers_to(Reference::Texture);
        /// The floor height of every tile that does not give its own.
        floor_height: i32 = 0, range(HEIGHT), unit("units"), since(2);
        /// The ceiling height of every tile that does not give its own.
        ceiling_height: i32 = CELL_UNITS, range(HEIGHT), unit("units"), since(2);
    }
}

impl TileDefaults {
    /// The defaults that let the most `tiles` omit these keys.
    pub fn of(tiles: &[Tile]) -> Self {
        let floor = commonest(tiles.iter().map(|tile| &tile.floor)).cloned().flatten();
        let ceiling = commonest(tiles.iter().map(|tile| &tile.ceiling)).cloned().flatten();
        let height = |of: fn(&Tile) -> &i32| commonest(tiles.iter().map(of)).copied();
        Self {
            floor,
            ceiling,
            floor_height: height(|tile| &tile.floor_height).unwrap_or(0),
            ceiling_height: height(|tile| &tile.ceiling_height).unwrap_or(CELL_UNITS),
        }
    }

    /// The tile of an empty entry of the legend.
    pub fn tile(&self) -> Tile {
        let Self { floor, ceiling, floor_height, ceiling_height } = self.clone();
        Tile { floor, ceiling, floor_height, ceiling_height, ..Tile::default() }
    }
}

record! {
    /// The textures that a game's new levels and imported maps are made with, and that Studio paints
    /// with at first. A level's file always names its own.
    pub struct DefaultTextures as textures {
        /// The texture of walls.
        wall: String = "stone".into(), refers_to(Reference::Texture), file_name();
        /// The texture of floors.
        floor: String = "flagstone".into(), refers_to(Reference::Texture), file_name();
        /// The texture of ceilings.
        ceiling: String = "vault".into(), refers_to(Reference::Texture), file_name();
        /// The texture of doors.
        door: String = "door".into(), refers_to(Reference::Texture), file_name();
        /// The texture of the walls beside a door.
        jamb: String = "jamb".into(), refers_to(Reference::Texture), file_name();
        /// The texture of gratings.
        grating: String = "bars".into(), refers_to(Reference::MaskedTexture), file_name();
        /// The texture of portals.
        portal: String = "portal".into(), refers_to(Reference::MaskedTexture), file_name();
    }
}

/// What stands in a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileKind {
    /// Nothing.
    #[default]
    Open,
    /// A solid block.
    Wall {
        /// The texture of each face.
        faces: Faces<String>,
        /// Set if it is a push wall.
        push: Option<Push>,
    },
    /// A thin sliding door across the middle of the cell.
    Door {
        /// The texture of the door itself.
        texture: String,
        /// The texture that replaces the walls on either side.
        jamb: Option<String>,
        /// How far open it starts, from 0 to 1. Only at 1 can a body pass.
        open: Fixed,
        /// How it locks and closes.
        latch: DoorLock,
    },
    /// Bars or a window across the middle of the cell. It stops bodies, but not sight or light.
    Grating {
        /// Its texture, which may be partly transparent.
        texture: String,
    },
    /// A way to another level. It shows on the cell's four faces, and stops nothing.
    Portal {
        /// Its texture, which may be partly transparent.
        texture: String,
    },
}

words!(TileKind {
    "nothing": Self::Open => Self::Open,
    "wall": Self::Wall { .. } => Self::Wall { faces: Faces::default(), push: None },
    "door": Self::Door { .. } => Self::Door {
        texture: String::new(),
        jamb: None,
        open: Fixed::ZERO,
        latch: DoorLock::default(),
    },
    "grating": Self::Grating { .. } => Self::Grating { texture: String::new() },
    "portal": Self::Portal { .. } => Self::Portal { texture: String::new() },
});

impl TileKind {
    fn describe(&mut self, tag: Property, visitor: &mut Visitor<'_>) -> bool {
        let opaque = |key, help| Property::new(key, help).refers_to(Reference::Texture);
        let masked = |key, help| opaque(key, help).refers_to(Reference::MaskedTexture).required();
        let is_other = tag.tag(Tag::Key, self, visitor);
        match self {
            Self::Open => {}
            Self::Wall { faces, push } => {
                let all = opaque("wall", "The texture of a solid block.").required();
                let each = opaque("", "The texture of this face of the wall.").section("Faces");
                let common = commonest(faces.iter()).cloned().unwrap_or_default();
                describe_faces(faces, (all, common), (each, FACES), visitor);
                Property::new("push", "Makes it a push wall, which slides away when it is used.")
                    .visit(push, visitor);
            }
            Self::Door { texture, jamb, open, latch } => {
                opaque("door", "The texture of a sliding door.").required().visit(texture, visitor);
                opaque("jamb", "The texture of the walls beside the door.").visit(jamb, visitor);
                Property::new(
                    "open",
                    "How far open the door starts: 0 is shut and 1 is wide open.",
                )
                .range(0..=1)
                .visit(open, visitor);
                latch.describe(visitor);
            }
            Self::Grating { texture } => {
                let help = "The texture of bars or a window, which stop bodies but not light.";
                masked("grating", help).visit(texture, visitor);
            }
            Self::Portal { texture } => {
                masked("portal", "The texture of a way to another level.").visit(texture, visitor);
            }
        }
        is_other
    }
}

record! {
    /// How a door locks and closes. By default it does neither.
    #[derive(Hash)]
    pub struct DoorLock as latch {
        /// The key that opens the door.
        lock: Option<String> = None, refers_to(Reference::Key);
        /// How long the door stays wide open before it closes by itself. A second is 60 ticks.
        closes_after: Option<u32> = None, range(0..=MAX_TICKS), unit("ticks"),
            starts_as(|_| Box::new(240_u32));
    }
}

record! {
    /// How a push wall slides.
    #[derive(Copy, Hash)]
    pub struct Push as push {
        /// The direction in which it slides.
        toward: Side = Side::East, required();
        /// How far it slides. Every cell on the way must be open.
        cells: i32 = 1, range(1..=MAX_SIDE - 1), unit("cells");
        /// How far it has already slid when the level starts.
        offset: Fixed = Fixed::ZERO, range(0..=MAX_SIDE - 1), at_most(push.cells), unit("cells");
    }
}

const FACES: Faces<&str> = ["east", "south", "west", "north"];
const OVERLAYS: Faces<&str> = ["overlay_east", "overlay_south", "overlay_west", "overlay_north"];

fn describe_overlays(
    overlays: &mut Faces<Option<String>>,
    all: Property,
    visitor: &mut Visitor<'_>,
) -> bool {
    let is_covered = overlays.iter().all(Option::is_some);
    let common = is_covered.then(|| commonest(overlays.iter()).cloned()?).flatten();
    let mut each = all;
    each.help = "A texture that is laid over this face.";
    describe_faces(overlays, (all, common), (each, OVERLAYS), visitor);
    false
}

/// One key that sets all the faces, and then a key for each.
fn describe_faces<T: Reflect + Clone>(
    faces: &mut Faces<T>,
    (all, mut common): (Property, T),
    (mut each, keys): (Property, Faces<&'static str>),
    visitor: &mut Visitor<'_>,
) {
    if all.visit(&mut common, visitor) {
        faces.fill(common);
    }
    for (key, face) in keys.into_iter().zip(faces) {
        each.key = key;
        each.visit(face, visitor);
    }
}

/// The most common value. In a tie, it is the one that comes first.
fn commonest<'a, T: Ord>(values: impl Iterator<Item = &'a T>) -> Option<&'a T> {
    let mut sorted = Vec::from_iter(values.zip(0_usize..));
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|one, other| one.0 == other.0);
    runs.min_by_key(|run| (Reverse(run.len()), run[0].1)).map(|run| run[0].0)
}
