//! Cells, as a caller describes them.

use twinray_fixed::Rgb;
use twinray_grid::{CELL, Heights, Shape};
use twinray_scene::{RenderTile, TextureId};

use crate::units::{HEIGHTS, MAX_HEIGHT, checked, colour, scaled, to_cells};
use crate::{Error, Id, Texture};

/// One of the two directions of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// East and west.
    X,
    /// North and south.
    Y,
}

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Filling {
    Nothing,
    Wall,
    Door { axis: Axis, open: f32 },
    Grating(Axis),
}

/// One square of a [`World`](crate::World): a wall, or a floor and a ceiling with perhaps a door or
/// a grating between them.
///
/// Where the floors or the ceilings of neighbours differ, there is an upright face between them. So
/// a stair is a row of raised floors, and a window is a raised floor under a low ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    filling: Filling,
    /// The texture of the filling, toward the east, the south, the west and the north.
    faces: [Option<Id<Texture>>; 4],
    overlay: Option<Id<Texture>>,
    jamb: Option<Id<Texture>>,
    /// Each of these is the floor's, then the ceiling's.
    planes: [Option<Id<Texture>>; 2],
    sides: [Option<Id<Texture>>; 2],
    heights: [f32; 2],
    travel: [f32; 2],
    has_sky: bool,
    pub(crate) light: Rgb,
}

/// A black floor under the sky, which is what a new world is made of.
impl Default for Cell {
    fn default() -> Self {
        Self {
            filling: Filling::Nothing,
            faces: [None; 4],
            overlay: None,
            jamb: None,
            planes: [None; 2],
            sides: [None; 2],
            heights: [0.0, 1.0],
            travel: [0.0; 2],
            has_sky: true,
            light: Rgb::WHITE,
        }
    }
}

impl Cell {
    /// A `floor` at height 0 under a `ceiling` at height 1, fully lit.
    pub fn open(floor: Id<Texture>, ceiling: Id<Texture>) -> Self {
        let planes = [Some(floor), Some(ceiling)];
        Self { planes, sides: planes, has_sky: false, ..Self::default() }
    }

    /// A `floor` at height 0 under the [sky](crate::World::set_sky), fully lit. The walls around it
    /// are at least as high as its ceiling.
    pub fn outdoor(floor: Id<Texture>) -> Self {
        Self { has_sky: true, ..Self::open(floor, floor) }
    }

    /// A wall, which takes the light of the cell that it is seen from. It is as tall as the highest
    /// ceiling beside it, and from outdoors what is behind it shows above that. Its own ceiling
    /// counts only if it touches no open cell.
    pub fn wall(texture: Id<Texture>) -> Self {
        Self::wall_with_faces([texture; 4])
    }

    /// A wall with a texture each for its east, south, west and north face.
    pub fn wall_with_faces(faces: [Id<Texture>; 4]) -> Self {
        Self { filling: Filling::Wall, faces: faces.map(Some), ..Self::open(faces[0], faces[0]) }
    }

    /// Sets its heights, from −32 to 32. Indoors, the ceiling is no lower than the floor.
    #[must_use]
    pub fn with_heights(self, floor: f32, ceiling: f32) -> Self {
        Self { heights: [floor, ceiling], ..self }
    }

    /// Moves its floor and its ceiling up by these distances, as a lift does. The textures of their
    /// sides move with them, whereas [`with_heights`](Self::with_heights) leaves the textures in
    /// place.
    #[must_use]
    pub fn with_travel(self, floor: f32, ceiling: f32) -> Self {
        Self { travel: [floor, ceiling], ..self }
    }

    /// Sets the textures of its sides: the face `below` its floor, which a lower neighbour sees, and
    /// the one `above` its ceiling, which is also its top's. They start as the floor's and the ceiling's own.
    #[must_use]
    pub fn with_sides(self, below: Id<Texture>, above: Id<Texture>) -> Self {
        Self { sides: [Some(below), Some(above)], ..self }
    }

    /// Sets the light that it has without any [`Light`](crate::Light). Lights add to this, up to white.
    #[must_use]
    pub fn with_light(self, light: [u8; 3]) -> Self {
        Self { light: colour(light), ..self }
    }

    /// Puts a sliding door across its middle, which blocks the way along `axis`. At an `open` of 0
    /// the door is shut, and at 1 it is gone. It takes the place of any wall.
    #[must_use]
    pub fn with_door(self, axis: Axis, texture: Id<Texture>, open: f32) -> Self {
        Self { filling: Filling::Door { axis, open }, faces: [Some(texture); 4], ..self }
    }

    /// Puts a grating there instead, which is seen through by its alpha and casts no shadow.
    #[must_use]
    pub fn with_grating(self, axis: Axis, texture: Id<Texture>) -> Self {
        Self { filling: Filling::Grating(axis), faces: [Some(texture); 4], ..self }
    }

    /// Sets the texture of the two walls that its door slides between.
    #[must_use]
    pub fn with_jambs(self, texture: Id<Texture>) -> Self {
        Self { jamb: Some(texture), ..self }
    }

    /// Blends a texture, such as a sign, over its wall or door, up to one cell above the floor.
    #[must_use]
    pub fn with_overlay(self, texture: Id<Texture>) -> Self {
        Self { overlay: Some(texture), ..self }
    }

    /// Its tile. `find` gives the atlas's id of a texture.
    pub(crate) fn tile(
        &self,
        find: impl Fn(Id<Texture>) -> Result<TextureId, Error>,
    ) -> Result<RenderTile, Error> {
        let find = |id: Option<Id<Texture>>| id.map_or(Ok(TextureId::NONE), &find);
        let (shape, flags) = match self.filling {
            Filling::Nothing => (Shape::default(), 0),
            Filling::Wall => (Shape::block(), 0),
            Filling::Door { axis, open } => {
                let gap = scaled("a door's opening", open, 0.0..=1.0, CELL)?;
                (
                    Shape::panel(axis as usize, gap),
                    RenderTile::STANDS_ON_FLOOR | RenderTile::STRETCHED,
                )
            }
            Filling::Grating(axis) => {
                (Shape::panel(axis as usize, 0).without_shadow(), RenderTile::STANDS_ON_FLOOR)
            }
        };
        let [floor, floor_travel] = self.moved(0, ["a floor's height", "a floor's travel"])?;
        let [ceiling, ceiling_travel] =
            self.moved(1, ["a ceiling's height", "a ceiling's travel"])?;
        if !self.has_sky {
            checked("a ceiling's height", to_cells(ceiling), to_cells(floor)..=MAX_HEIGHT)?;
        }
        let [east, south, west, north] = self.faces.map(find);
        Ok(RenderTile {
            shape,
            heights: Heights { floor, ceiling, sky: self.has_sky.into() },
            faces: [east?, south?, west?, north?],
            overlays: [find(self.overlay)?; 4],
            jamb: find(self.jamb)?,
            floor: find(self.planes[0])?,
            ceiling: find(self.planes[1])?,
            step: find(self.sides[0])?,
            drop: find(self.sides[1])?,
            floor_travel,
            ceiling_travel,
            see_through: matches!(self.filling, Filling::Grating(_)).into(),
            flags,
        })
    }

    /// The height of the floor or of the ceiling after its travel, and that travel.
    fn moved(&self, plane: usize, what: [&'static str; 2]) -> Result<[i32; 2], Error> {
        let height = scaled(what[0], self.heights[plane], HEIGHTS, CELL)?;
        let room = [-Heights::MAX - height, Heights::MAX - height].map(to_cells);
        let travel = scaled(what[1], self.travel[plane], room[0]..=room[1], CELL)?;
        Ok([height + travel, travel])
    }
}
