//! The culling and sorting of one frame's sprites.

use std::cmp::Reverse;

use glam::IVec2;
use twinray_fixed::to_local;
use twinray_grid::{CELL, CELL_BITS, POINTS_PER_UNIT, Rect};
use twinray_scene::limits::MAX_SPRITES;
use twinray_scene::{Look, Scene, Sprite, TextureId};

use crate::isometric::projection::{self as isometric, Viewport};
use crate::map::moving_planes::HeightRange;

/// The most sprites in the isometric view. At up to 4 commands each, they leave the draw list space
/// for the walls and a game's own drawing.
const MAX_ISOMETRIC: usize = 2048;
/// Particles and projectiles fade as they come nearer than this, so that one cannot fill the frame.
const NEAR_FADE: i32 = 40 * POINTS_PER_UNIT;
/// With this many pixels around it, an isometric frame holds the largest level.
const WIDEST_MARGIN: i32 = 1 << 15;

/// The kind of object that a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpriteOwner {
    /// It `faces_away` if its sheet has directions and the camera sees its back.
    Thing {
        index: usize,
        is_live_enemy: bool,
        faces_away: bool,
    },
    Projectile,
    Particle,
}

/// A sprite that has passed culling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VisibleSprite {
    pub(crate) sprite: Sprite,
    pub(crate) owner: SpriteOwner,
    sort_key: i64,
    /// How many were added before it.
    pub(crate) rank: u32,
}

/// The volume that the camera can see.
#[derive(Clone, Copy, Debug, Default)]
enum Frustum {
    #[default]
    Nothing,
    FirstPerson {
        forward: IVec2,
        look: Look,
        focal: i32,
        width: i32,
        /// An upper bound on the depth of every visible wall.
        max_depth: i32,
        under_sky: bool,
    },
    Isometric(Viewport),
}

/// The culled sprites of one frame. Things must be added before particles. If there are too many,
/// things are kept first, and then the nearest.
#[derive(Debug, Default)]
pub(crate) struct VisibleSprites {
    eye: IVec2,
    frustum: Frustum,
    level_size: IVec2,
    heights: HeightRange,
    capacity: usize,
    added: u32,
    entries: Vec<VisibleSprite>,
    /// How far each entry is, its rank and its index, furthest first.
    order: Vec<(Reverse<i64>, u32, u32)>,
}

impl VisibleSprites {
    pub(crate) fn is_isometric(&self) -> bool {
        matches!(self.frustum, Frustum::Isometric(_))
    }

    /// Empties it for `scene`, whose camera is in place. `viewport` is an isometric frame's.
    pub(crate) fn begin(
        &mut self,
        scene: &Scene,
        viewport: Option<Viewport>,
        heights: HeightRange,
    ) {
        let projection = &scene.projection;
        self.frustum = viewport.map(Frustum::Isometric).unwrap_or_else(|| Frustum::FirstPerson {
            forward: scene.camera.angle.direction(),
            look: projection.look(),
            focal: projection.focal(),
            width: projection.size().x,
            max_depth: scene.max_visible_depth().unwrap_or(i32::MAX),
            under_sky: scene.sky != TextureId::NONE,
        });
        self.capacity = if viewport.is_some() { MAX_ISOMETRIC } else { MAX_SPRITES };
        (self.eye, self.level_size) = (scene.camera.eye, scene.map.cells.size() << CELL_BITS);
        (self.heights, self.added) = (heights, 0);
        self.entries.clear();
        self.order.clear();
    }

    /// The part of the level from which a sprite that has `reach` may be seen.
    pub(crate) fn bounds(&self, reach: i32) -> Rect {
        let seen = match self.frustum {
            Frustum::FirstPerson { max_depth, under_sky: false, .. } => {
                Rect::around(self.eye, max_depth.saturating_add(reach))
            }
            Frustum::Isometric(viewport) => {
                let margin = isometric::pixels(IVec2::splat(reach)).x.min(WIDEST_MARGIN);
                let cells = viewport.bounds(margin + isometric::TILE.y, self.heights);
                Rect::inclusive(cells.min << CELL_BITS, cells.max << CELL_BITS)
            }
            _ => Rect::ALL,
        };
        seen.intersection(Rect::new(IVec2::ZERO, self.level_size))
    }

    /// A measure of how far away `sprite` is, or `None` if it is outside the frustum at any
    /// rotation.
    #[inline]
    pub(crate) fn sort_key(&self, sprite: &Sprite) -> Option<i64> {
        let apart = sprite.position - self.eye;
        let distance = || i64::from(apart.x).pow(2) + i64::from(apart.y).pow(2);
        let radius = sprite.size.element_sum() / 2;
        match self.frustum {
            Frustum::Nothing => None,
            Frustum::FirstPerson { forward, look, focal, width, max_depth, under_sky } => {
                let IVec2 { x: depth, y: aside } = to_local(apart, forward);
                let in_frustum = i64::from(aside.abs() - sprite.centre.x.abs() - radius)
                    * i64::from(2 * focal)
                    < i64::from(depth) * i64::from(width + 2);
                let may_show_above_walls =
                    under_sky && sprite.floor + sprite.centre.y + radius > self.heights.highest();
                (depth > 0 && in_frustum && (depth <= max_depth || may_show_above_walls))
                    .then(|| if look == Look::Classic { distance() } else { depth.into() })
            }
            Frustum::Isometric(viewport) => isometric::may_show(&viewport, sprite).then(distance),
        }
    }

    /// The way from `point` to whoever sees it.
    pub(crate) fn to_viewer(&self, point: IVec2) -> IVec2 {
        match self.frustum {
            Frustum::Isometric(_) => IVec2::splat(CELL),
            _ => self.eye - point,
        }
    }

    /// Adds a sprite with its [`sort_key`](Self::sort_key).
    #[inline]
    pub(crate) fn add(&mut self, mut sprite: Sprite, sort_key: i64, owner: SpriteOwner) {
        if let (
            Frustum::FirstPerson { forward, .. },
            SpriteOwner::Projectile | SpriteOwner::Particle,
        ) = (self.frustum, owner)
        {
            let depth = to_local(sprite.position - self.eye, forward).x.min(NEAR_FADE);
            sprite.opacity = sprite.opacity * depth as u32 / NEAR_FADE as u32;
        }
        self.entries.push(VisibleSprite { sprite, owner, sort_key, rank: self.added });
        self.added += 1;
        if self.entries.len() == 2 * self.capacity {
            self.truncate();
        }
    }

    /// Drops the sprites past the capacity, and returns the rest unsorted.
    pub(crate) fn truncate(&mut self) -> &[VisibleSprite] {
        if self.entries.len() > self.capacity {
            let priority = |entry: &VisibleSprite| {
                (entry.owner == SpriteOwner::Particle, entry.sort_key, entry.rank)
            };
            self.entries.select_nth_unstable_by_key(self.capacity, priority);
            self.entries.truncate(self.capacity);
        }
        &self.entries
    }

    /// Sorts them into the sprites of `scene`. Of two that are equally far, the later is in front.
    pub(crate) fn sort_into(&mut self, scene: &mut Scene) {
        self.truncate();
        let keys =
            self.entries.iter().zip(0..).map(|(it, index)| (Reverse(it.sort_key), it.rank, index));
        self.order.extend(keys);
        self.order.sort_unstable();
        scene.sprites.clear();
        scene.sprites.extend(self.sorted().map(|entry| entry.sprite));
    }

    /// What [`Self::sort_into`] listed, furthest first.
    pub(crate) fn sorted(&self) -> impl DoubleEndedIterator<Item = &VisibleSprite> {
        self.order.iter().map(|&(.., index)| &self.entries[index as usize])
    }
}
