//! What the user has in hand: the tool, its paint, the selection and the clipboard. None of it is
//! saved or undone.

use std::sync::Arc;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_level::{Body, Latch, Level, Tile};

use crate::document::{Area, Brush, Clip, Object};

#[derive(Default)]
pub(crate) struct Hand {
    pub(crate) tool: Tool,
    pub(crate) palette: Palette,
    pub(crate) selection: Selection,
    pub(crate) quest: Option<Quest>,
    pub(crate) clip: Option<Arc<Clip>>,
    /// A cell that the map is to bring into view.
    pub(crate) reveal: Option<IVec2>,
    /// Where the map was clicked for [`Quest::Camera`].
    pub(crate) answer: Option<IVec2>,
    /// The camera's way through the cutscene that the timeline has open.
    pub(crate) camera_path: Vec<crate::widgets::Waypoint>,
}

impl Hand {
    /// A room is made of walls, and nobody who has just placed a door wants a line of them.
    pub(crate) fn take_up(&mut self, tool: Tool) {
        let is_wide = tool.paints() && tool != Tool::Paint;
        if tool == Tool::Room || is_wide && self.palette.material.is_single() {
            self.palette.material = Material::Wall;
        }
        (self.tool, self.quest) = (tool, None);
    }

    /// Chooses what is laid, with a tool that suits it.
    pub(crate) fn lay(&mut self, material: Material) {
        self.palette.material = material;
        let suits = match self.tool {
            _ if material.is_single() => false,
            Tool::Room => material == Material::Wall,
            _ => self.tool.paints() || self.tool == Tool::Erase,
        };
        if !suits {
            self.take_up(Tool::Paint);
        }
    }
}

/// What the left button does on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Paint,
    Line,
    Rectangle,
    /// Walls around a rectangle, and nothing inside.
    Room,
    Fill,
    Pick,
    Erase,
    Place(Piece),
    Paste,
}

impl Tool {
    pub(crate) fn paints(&self) -> bool {
        matches!(self, Self::Paint | Self::Line | Self::Rectangle | Self::Room | Self::Fill)
    }
}

/// What can be placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// A thing, by its kind.
    Thing(String),
    /// A decoration, by its sprite.
    Decoration(String),
    Light,
    /// By its effect.
    Emitter(String),
    Trigger,
    Start,
}

/// What the painting tools lay. The first four are on the layer of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Material {
    #[default]
    Wall,
    Door,
    Grating,
    Portal,
    Floor,
    Ceiling,
}

/// A texture for each material, and which is in use.
pub(crate) struct Palette {
    pub(crate) material: Material,
    /// Indexed by [`Material`].
    textures: [String; 6],
    /// Whether the ceiling's paint is the open sky.
    pub(crate) is_sky: bool,
}

impl Default for Palette {
    fn default() -> Self {
        let textures = ["brick", "door", "bars", "portal", "planks", "beams"].map(String::from);
        Self { material: Material::Wall, textures, is_sky: false }
    }
}

impl Palette {
    pub(crate) fn texture(&self) -> &str {
        &self.textures[self.material as usize]
    }

    pub(crate) fn set_texture(&mut self, name: &str) {
        self.textures[self.material as usize] = name.into();
        self.is_sky &= self.material != Material::Ceiling;
    }

    pub(crate) fn brush(&self) -> Brush {
        match self.material {
            Material::Floor => Brush::Floor(Some(self.texture().into())),
            Material::Ceiling if self.is_sky => Brush::Sky,
            Material::Ceiling => Brush::Ceiling(Some(self.texture().into())),
            material => Brush::Body(self.body(material)),
        }
    }

    /// A plain body of `material`.
    pub(crate) fn body(&self, material: Material) -> Body {
        let texture = self.textures[material as usize].clone();
        match material {
            Material::Wall => {
                Body::Wall { faces: std::array::from_fn(|_| texture.clone()), push: None }
            }
            Material::Door => {
                let (jamb, latch) = (Some("jamb".into()), Latch::default());
                Body::Door { texture, jamb, open: Fixed::ZERO, latch }
            }
            Material::Grating => Body::Grating { texture },
            Material::Portal => Body::Portal { texture },
            Material::Floor | Material::Ceiling => Body::Open,
        }
    }

    pub(crate) fn eraser(&self) -> Brush {
        match self.material {
            Material::Floor => Brush::Floor(None),
            Material::Ceiling => Brush::Ceiling(None),
            _ => Brush::Body(Body::Open),
        }
    }

    /// Whether a fill spreads from one tile to another. Walls and doors bound a floor's too.
    pub(crate) fn is_alike(&self, one: &Tile, other: &Tile) -> bool {
        one.body == other.body
            && match self.material {
                Material::Floor => one.floor == other.floor,
                Material::Ceiling => {
                    (&one.ceiling, one.open_to_sky) == (&other.ceiling, other.open_to_sky)
                }
                _ => true,
            }
    }

    /// Takes up what `tile` has on the present layer. Where it has no wall, that is its floor.
    pub(crate) fn pick(&mut self, tile: &Tile) {
        let texture = match (self.material, Material::of(&tile.body)) {
            (Material::Ceiling, _) => tile.ceiling.as_deref(),
            (Material::Floor, _) | (_, None) => {
                self.material = Material::Floor;
                tile.floor.as_deref()
            }
            (_, Some((material, texture))) => {
                self.material = material;
                Some(texture)
            }
        };
        texture.into_iter().for_each(|name| self.set_texture(name));
        self.is_sky |= self.material == Material::Ceiling && tile.open_to_sky;
    }
}

impl Material {
    /// Whether it is laid a cell at a time.
    fn is_single(self) -> bool {
        matches!(self, Self::Door | Self::Portal)
    }

    /// Whether it is a floor or a ceiling.
    pub(crate) fn is_surface(self) -> bool {
        matches!(self, Self::Floor | Self::Ceiling)
    }

    /// What `body` is, and its first texture.
    pub(crate) fn of(body: &Body) -> Option<(Self, &str)> {
        match body {
            Body::Open => None,
            Body::Wall { faces, .. } => Some((Self::Wall, &faces[1])),
            Body::Door { texture, .. } => Some((Self::Door, texture)),
            Body::Grating { texture } => Some((Self::Grating, texture)),
            Body::Portal { texture } => Some((Self::Portal, texture)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The inspector shows the level's settings.
    #[default]
    Nothing,
    /// At least one.
    Objects(Vec<Object>),
    Cells(Area),
}

impl Selection {
    pub(crate) fn of(object: Object) -> Self {
        Self::Objects(vec![object])
    }

    pub(crate) fn cell(cell: IVec2) -> Self {
        Self::Cells(Area::between(cell, cell))
    }

    pub(crate) fn objects(&self) -> &[Object] {
        if let Self::Objects(objects) = self { objects } else { &[] }
    }

    /// Adds `object`, or takes it out if it is there.
    pub(crate) fn toggle(&mut self, object: Object) {
        let mut objects = self.objects().to_vec();
        if objects.extract_if(.., |it| *it == object).count() == 0 {
            objects.push(object);
        }
        *self = if objects.is_empty() { Self::Nothing } else { Self::Objects(objects) };
    }

    /// Lets go of what `level` no longer has.
    pub(crate) fn trim(&mut self, level: &Level) {
        match self {
            Self::Objects(all) if all.iter().any(|it| !it.exists(level)) => *self = Self::Nothing,
            Self::Cells(area) => *self = area.within(level).map_or(Self::Nothing, Self::Cells),
            _ => {}
        }
    }
}

/// A question that the next click on the map answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quest {
    /// The door of a switch, by the thing's index.
    SwitchDoor(usize),
    /// The doors that a trigger opens.
    TriggerDoors(usize),
    /// The switch that sets a trigger off.
    TriggerSwitch(usize),
    /// More places for a thing to walk between.
    Patrol(usize),
    /// Where the portal in a cell arrives. The map shows the other room meanwhile.
    Arrival(IVec2),
    /// Where the timeline's command goes or looks.
    Camera,
}
