//! The kinds of cell. Textures are named here, and found in an [`Art`](crate::Art).

use twinray_fixed::Fixed;
use twinray_grid::Side;

/// One value for each face of a cell, indexed by [`Side`].
pub type Faces<T> = [T; 4];

/// What a cell holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// What stands in it.
    pub body: Body,
    /// Pictures laid over the faces of the body, such as switches and signs.
    pub overlays: Faces<Option<String>>,
    /// `None` is the level's floor colour.
    pub floor: Option<String>,
    /// `None` is the level's ceiling colour.
    pub ceiling: Option<String>,
    /// Whether the level's sky shows in place of the ceiling.
    pub open_to_sky: bool,
}

/// What stands in a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Body {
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
        /// The door itself.
        texture: String,
        /// What replaces the walls on either side.
        jamb: Option<String>,
        /// How far open it starts, from 0 to 1. Only at 1 can a body pass.
        open: Fixed,
        /// How it locks and closes.
        latch: Latch,
    },
    /// Bars or a window across the middle of the cell. It stops bodies, but not sight or light.
    Grating {
        /// Seen through where it is transparent.
        texture: String,
    },
    /// A way to another room. It shows on the cell's four faces, and stops nothing.
    Portal {
        /// Seen through where it is transparent.
        texture: String,
    },
}

/// How a door locks and closes. By default it does neither by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Latch {
    /// The name of the key that it needs.
    pub lock: Option<String>,
    /// How many ticks it stays wide open.
    pub closes_after: Option<u32>,
}

/// How a push wall slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Push {
    /// The way that it goes.
    pub toward: Side,
    /// How many cells it can travel: at least 1, and all of them open.
    pub cells: i32,
    /// How far it has gone at the start, in cells: from 0 to `cells`.
    pub offset: Fixed,
}
