//! Views: a world as one camera sees it, in the form that the renderers take.

use std::cmp::Reverse;

use glam::{IVec2, UVec2};
use twinray_fixed::to_local;
use twinray_scene::limits::{MAX_HEIGHT, MAX_WIDTH};
use twinray_scene::{Look, Projection, Scene};

use crate::units::{checked, same_length};
use crate::{Camera, Error, Id, Sprite, World};

/// The scene of one frame. It shares the tables of its world, so it must be dropped before the world
/// is changed, or those would be copied.
pub(crate) struct View {
    pub(crate) scene: Scene,
    /// The id of each of the scene's sprites.
    pub(crate) sprites: Vec<Id<Sprite>>,
}

impl View {
    /// What `camera` sees of `world` in a frame of `size`. `projection` is that of the last view, and
    /// becomes this one's.
    pub(crate) fn new(
        world: &World,
        camera: &Camera,
        size: IVec2,
        has_picks: bool,
        projection: &mut Projection,
    ) -> Result<Self, Error> {
        let mut scene = Scene::new(projection.clone(), world.map.clone(), world.atlas.clone());
        camera.place(&mut scene, size)?;
        projection.clone_from(&scene.projection);
        (scene.sky, scene.fog, scene.has_picks) = (world.sky, world.fog, has_picks);
        scene.lamps.extend(world.lights.iter().map(|(_, lamp)| *lamp));

        let (eye, forward) = (scene.camera.eye, scene.camera.angle.direction());
        let all = world
            .sprites
            .iter()
            .map(|(id, sprite)| (to_local(sprite.position - eye, forward).x, id, sprite));
        let mut ahead = Vec::with_capacity(all.len());
        ahead.extend(all.filter(|&(depth, ..)| depth > 0));
        ahead.sort_by_key(|&(depth, ..)| Reverse(depth));
        scene.sprites.extend(ahead.iter().map(|&(.., sprite)| *sprite));
        Ok(Self { scene, sprites: ahead.iter().map(|&(_, id, _)| id).collect() })
    }
}

/// A projection to start from.
pub(crate) fn new_projection() -> Projection {
    Projection::new(Look::Modern, IVec2::ONE)
}

pub(crate) fn frame_size(width: u32, height: u32) -> Result<IVec2, Error> {
    let width = checked("a frame's width", width, 1..=MAX_WIDTH as u32)?;
    Ok(UVec2::new(width, checked("a frame's height", height, 1..=MAX_HEIGHT as u32)?).as_ivec2())
}

/// Checks all of `cameras`, for which there are `frames` frames or targets, before any is drawn.
pub(crate) fn check_cameras(world: &World, cameras: &[Camera], frames: usize) -> Result<(), Error> {
    same_length("cameras", frames, cameras.len())?;
    cameras.iter().try_for_each(|camera| camera.resolve(world.map.cells.size()).map(drop))
}
