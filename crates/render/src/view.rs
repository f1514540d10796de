//! Views: a world as one camera sees it, in the form that the renderers take.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use glam::{IVec2, UVec2};
use twinray_fixed::{Angle, to_local};
use twinray_grid::CELL_BITS;
use twinray_scene::limits::{MAX_HEIGHT, MAX_WIDTH};
use twinray_scene::{Look, Projection, Scene};

use crate::units::{checked, same_length};
use crate::{Camera, Error, Id, Sprite, World};

/// The scene of one frame. It shares the tables of its world, so it must be dropped before the
/// world is changed, or the change would copy them.
pub(crate) struct View {
    pub(crate) scene: Scene,
    /// The id of each of the scene's sprites.
    pub(crate) sprites: Vec<Id<Sprite>>,
}

impl View {
    /// What `camera` sees of `world` in a frame of `size`.
    pub(crate) fn new(
        world: &World,
        camera: &Camera,
        size: IVec2,
        has_picks: bool,
        projections: &ProjectionCache,
    ) -> Result<Self, Error> {
        let mut scene = camera.scene(world, size, projections)?;
        (scene.sky, scene.fog, scene.has_picks) = (world.sky, world.fog, has_picks);
        scene.lamps.extend(world.lights.iter().map(|(_, lamp)| *lamp));

        let (eye, forward, focal) =
            (scene.camera.eye, scene.camera.angle.direction(), scene.projection.focal());
        let deepest =
            scene.is_large().then(|| scene.max_visible_depth()).flatten().unwrap_or(i32::MAX);
        let mut ahead = Vec::with_capacity(world.sprites.iter().len());
        for (id, sprite) in world.sprites.iter() {
            let (IVec2 { x: depth, y: aside }, half) =
                (to_local(sprite.position - eye, forward), sprite.half_extent());
            let is_in_frame = i64::from(aside.abs() - half.x) * i64::from(2 * focal)
                < i64::from(depth) * i64::from(size.x + 2);
            let may_show_above_walls = || {
                let heights = scene.map.tile_at(sprite.position >> CELL_BITS).heights;
                heights.sky != 0 && sprite.floor + sprite.centre.y + half.y > scene.map.highest
            };
            if depth > 0 && is_in_frame && (depth <= deepest || may_show_above_walls()) {
                ahead.push((depth, id, sprite));
            }
        }
        ahead.sort_by_key(|&(depth, ..)| Reverse(depth));
        scene.sprites.extend(ahead.iter().map(|&(.., sprite)| *sprite));
        Ok(Self { scene, sprites: ahead.iter().map(|&(_, id, _)| id).collect() })
    }
}

/// The last few projections, by their size and field of view. Making one takes longer than a small
/// frame does.
#[derive(Debug, Default)]
pub(crate) struct ProjectionCache(Mutex<VecDeque<((IVec2, Angle), Projection)>>);

impl ProjectionCache {
    const CAPACITY: usize = 8;

    pub(crate) fn get(&self, size: IVec2, fov: Angle) -> Projection {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = recent.iter().find(|(key, _)| *key == (size, fov)) {
            return known.clone();
        }
        let projection = Projection::with_fov(Look::Modern, size, fov);
        recent.truncate(Self::CAPACITY - 1);
        recent.push_front(((size, fov), projection.clone()));
        projection
    }
}

pub(crate) fn frame_size(width: u32, height: u32) -> Result<IVec2, Error> {
    let width = checked("a frame's width", width, 1..=MAX_WIDTH as u32)?;
    Ok(UVec2::new(width, checked("a frame's height", height, 1..=MAX_HEIGHT as u32)?).as_ivec2())
}

/// Checks all of `cameras`, for which there are `frames` frames or targets, before any is drawn.
pub(crate) fn check_cameras(world: &World, cameras: &[Camera], frames: usize) -> Result<(), Error> {
    same_length("cameras for these frames", frames, cameras.len())?;
    cameras.iter().try_for_each(|camera| camera.resolve(world.map.cells.size()).map(drop))
}
