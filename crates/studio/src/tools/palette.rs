//! The palette: what the painting tools put in a cell.

use twinray_fixed::Fixed;
use twinray_level::{DefaultTextures, DoorLock, Plane, Tile, TileKind};

use super::HeightBrush;
use crate::document::{Brush, HeightChange, height_of};

/// The part of a cell that the painting tools set. The first four share the wall layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PaintType {
    #[default]
    Wall,
    Door,
    Grating,
    Portal,
    Floor,
    Ceiling,
    /// The texture of steps and drops.
    Side,
    Height,
    /// The damage of floors.
    Damage,
}

/// The paint settings: the current paint type, and a texture for each type.
pub(crate) struct Palette {
    pub(crate) paint_type: PaintType,
    /// Indexed by [`PaintType`]. Heights and damage have none.
    textures: [String; 7],
    defaults: DefaultTextures,
    /// Whether painting a ceiling opens it to the sky.
    pub(crate) is_sky: bool,
    pub(crate) heights: HeightBrush,
    /// The damage a second that is painted.
    pub(crate) damage: i32,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            paint_type: PaintType::Wall,
            // They differ from a new level's, so that the first stroke shows.
            textures: ["brick", "door", "bars", "portal", "planks", "beams", "stone"]
                .map(String::from),
            defaults: DefaultTextures::default(),
            is_sky: false,
            heights: HeightBrush::default(),
            damage: 20,
        }
    }
}

impl Palette {
    /// Takes the game's default textures once it has its own, and then each that changes.
    pub(crate) fn follow(&mut self, defaults: &DefaultTextures) {
        fn by_paint_type(all: &DefaultTextures) -> [&String; 7] {
            [&all.wall, &all.door, &all.grating, &all.portal, &all.floor, &all.ceiling, &all.wall]
        }
        // A blank game has none of the first textures, whatever its own are called.
        let is_first_own =
            self.defaults == DefaultTextures::default() && self.defaults != *defaults;
        let changes = by_paint_type(&self.defaults).into_iter().zip(by_paint_type(defaults));
        for (texture, (old, new)) in self.textures.iter_mut().zip(changes) {
            if old != new || is_first_own {
                texture.clone_from(new);
            }
        }
        if self.defaults != *defaults {
            self.defaults = defaults.clone();
        }
    }

    pub(crate) fn texture(&self) -> &str {
        self.textures.get(self.paint_type as usize).map_or("", String::as_str)
    }

    /// Chooses a texture. If heights or damage were being painted, floors now are.
    pub(crate) fn set_texture(&mut self, name: &str) {
        if matches!(self.paint_type, PaintType::Height | PaintType::Damage) {
            self.paint_type = PaintType::Floor;
        }
        self.textures[self.paint_type as usize] = name.into();
        self.is_sky &= self.paint_type != PaintType::Ceiling;
    }

    /// The texture of each paint type.
    pub(crate) fn textures_mut(&mut self) -> &mut [String] {
        &mut self.textures
    }

    /// The plane that is being painted, which the map shows.
    pub(crate) fn plane(&self) -> Plane {
        match self.paint_type {
            PaintType::Ceiling => Plane::Ceiling,
            PaintType::Height => self.heights.plane(),
            _ => Plane::Floor,
        }
    }

    pub(crate) fn brush(&self) -> Brush {
        match self.paint_type {
            PaintType::Floor => Brush::Floor(Some(self.texture().into())),
            PaintType::Ceiling if self.is_sky => Brush::Sky,
            PaintType::Ceiling => Brush::Ceiling(Some(self.texture().into())),
            PaintType::Side => Brush::Side(Some(self.texture().into())),
            PaintType::Height => Brush::Height(self.heights.change()),
            PaintType::Damage => Brush::Damage(self.damage),
            paint_type => Brush::Kind(self.tile_kind(paint_type)),
        }
    }

    /// The default cell contents for `paint_type`, with the palette's texture.
    pub(crate) fn tile_kind(&self, paint_type: PaintType) -> TileKind {
        let texture = self.textures.get(paint_type as usize).cloned().unwrap_or_default();
        match paint_type {
            PaintType::Wall => {
                TileKind::Wall { faces: std::array::from_fn(|_| texture.clone()), push: None }
            }
            PaintType::Door => {
                let (jamb, latch) = (Some(self.defaults.jamb.clone()), DoorLock::default());
                TileKind::Door { texture, jamb, open: Fixed::ZERO, latch }
            }
            PaintType::Grating => TileKind::Grating { texture },
            PaintType::Portal => TileKind::Portal { texture },
            _ => TileKind::Open,
        }
    }

    pub(crate) fn eraser(&self) -> Brush {
        match self.paint_type {
            PaintType::Floor => Brush::Floor(None),
            PaintType::Ceiling => Brush::Ceiling(None),
            PaintType::Side => Brush::Side(None),
            PaintType::Height => Brush::Height(HeightChange::Reset),
            PaintType::Damage => Brush::Damage(0),
            _ => Brush::Kind(TileKind::Open),
        }
    }

    /// Whether a flood fill spreads from one tile to the other. Walls, doors and a change of height
    /// also stop a fill of floors or ceilings.
    pub(crate) fn is_alike(&self, one: &Tile, other: &Tile) -> bool {
        let is_level = height_of(one, self.plane()) == height_of(other, self.plane());
        one.kind == other.kind
            && (is_level || !self.paint_type.is_surface())
            && match self.paint_type {
                PaintType::Floor => one.floor == other.floor,
                PaintType::Ceiling => {
                    (&one.ceiling, one.open_to_sky) == (&other.ceiling, other.open_to_sky)
                }
                PaintType::Side => one.side == other.side,
                PaintType::Damage => (&one.floor, one.damage) == (&other.floor, other.damage),
                _ => true,
            }
    }

    /// Copies the texture, the height or the damage of `tile` into the palette. On the wall
    /// layer, an empty cell gives its floor.
    pub(crate) fn pick(&mut self, tile: &Tile) {
        let texture = match (self.paint_type, PaintType::of(&tile.kind)) {
            (PaintType::Height, _) => return self.heights.pick(tile, self.heights.plane()),
            (PaintType::Damage, _) => return self.damage = tile.damage,
            (PaintType::Side, _) => tile.side.as_deref().or(tile.floor.as_deref()),
            (PaintType::Ceiling, _) => tile.ceiling.as_deref(),
            (PaintType::Floor, _) | (_, None) => {
                self.paint_type = PaintType::Floor;
                tile.floor.as_deref()
            }
            (_, Some((paint_type, texture))) => {
                self.paint_type = paint_type;
                Some(texture)
            }
        };
        texture.into_iter().for_each(|name| self.set_texture(name));
        self.is_sky |= self.paint_type == PaintType::Ceiling && tile.open_to_sky;
    }
}

impl PaintType {
    /// Whether it is painted one cell at a time.
    pub(super) fn is_single(self) -> bool {
        matches!(self, Self::Door | Self::Portal)
    }

    /// Whether it belongs to floors and ceilings, and not to the wall layer.
    pub(crate) fn is_surface(self) -> bool {
        matches!(self, Self::Floor | Self::Ceiling | Self::Side | Self::Height | Self::Damage)
    }

    /// The paint type of `tile_kind`, and its first texture.
    pub(crate) fn of(tile_kind: &TileKind) -> Option<(Self, &str)> {
        match tile_kind {
            TileKind::Open => None,
            TileKind::Wall { faces, .. } => Some((Self::Wall, &faces[1])),
            TileKind::Door { texture, .. } => Some((Self::Door, texture)),
            TileKind::Grating { texture } => Some((Self::Grating, texture)),
            TileKind::Portal { texture } => Some((Self::Portal, texture)),
        }
    }
}
