//! The scene builder, which turns a render snapshot into a scene in either view.

use std::mem::take;

use glam::IVec2;
use twinray_fixed::{Angle, FULL};
use twinray_game::PreparedLevel;
use twinray_grid::{CELL_BITS, POINTS_PER_UNIT};
use twinray_level::{Art, Level};
use twinray_scene::{Camera, Fog, Look, Projection, Scene, TextureId, TileMap, Tracked};

use crate::assets::atlas_cache::AtlasCache;
use crate::assets::sheets::AtlasSheets;
use crate::assets::textures::TextureTable;
use crate::isometric::{self, IsometricView};
use crate::lighting::cell_light::{ambient, bake_classic};
use crate::lighting::lamps::LevelLamps;
use crate::map::builder::{TileMapBuilder, TileResolver};
use crate::map::changing::ChangingTiles;
use crate::map::movers::Movers;
use crate::map::moving_planes::MovingPlanes;
use crate::sprites::things::ThingSprites;
use crate::sprites::visible::VisibleSprites;
use crate::{Picked, RenderSnapshot, View, pick};

/// The builder of scenes for one level in one look. It holds the atlas and the tile map.
#[derive(Debug)]
pub struct SceneBuilder {
    pub(crate) scene: Scene,
    atlas_cache: AtlasCache,
    textures: TextureTable,
    movers: Movers,
    moving_planes: MovingPlanes,
    pub(crate) changing_tiles: ChangingTiles,
    pub(crate) thing_sprites: ThingSprites,
    visible: VisibleSprites,
    lamps: LevelLamps,
    /// Made when it is first asked for.
    isometric: Option<IsometricView>,
}

impl SceneBuilder {
    /// Prepares a valid `level`. `art` has every texture that it names.
    pub fn new(level: &Level, art: &Art, look: Look) -> Self {
        Self::for_play(level, None, art, look, None)
    }

    /// The same, with the drops, particles and changing tiles of the level as it is `prepared` for
    /// play. It takes the atlas of a `predecessor`, which cannot be used afterwards.
    pub(crate) fn for_play(
        level: &Level,
        prepared: Option<&PreparedLevel>,
        art: &Art,
        look: Look,
        predecessor: Option<&mut Self>,
    ) -> Self {
        let inherited =
            predecessor.map(|old| (take(&mut old.atlas_cache), take(&mut old.scene.atlas)));
        let (atlas_cache, mut atlas) = inherited.unwrap_or_default();
        let atlas_cache = atlas_cache.update(art, &mut atlas);
        let textures = TextureTable::new(art, &atlas_cache, &mut atlas);
        let resolver = TileResolver::new(level, look, &textures, &mut atlas);
        let mut builder = TileMapBuilder::new(level, &resolver);
        let changing_tiles = ChangingTiles::new(level, prepared, &resolver, &mut builder);
        let movable = prepared.into_iter().flat_map(PreparedLevel::movable_cells);
        let moving_planes = MovingPlanes::new(movable, &mut builder);
        let mut thing_sprites =
            ThingSprites::new(level, prepared, AtlasSheets::new(art, &atlas_cache));
        changing_tiles
            .switch_things()
            .for_each(|(thing, face)| thing_sprites.put_on_wall(thing, face));
        let movers = Movers::new(level, look, &mut builder);
        if look == Look::Classic {
            let changeable = prepared.into_iter().flat_map(PreparedLevel::changeable_cells);
            bake_classic(level, changeable, &mut builder.cells);
        }
        let map = TileMap {
            cells: Tracked::new(builder.cells),
            tiles: Tracked::new(builder.tiles),
            outside_light: ambient(level),
            highest: moving_planes.range().highest(),
        };
        atlas.mark_permanent();
        let mut scene = Scene::new(Projection::new(look, Projection::CLASSIC_SIZE), map, atlas);
        scene.sky = textures.texture_or(level.sky.as_deref(), TextureId::NONE);
        scene.fog = match (look, level.fog) {
            (Look::Classic, _) => Fog::CLASSIC,
            (Look::Modern, None) => Fog::NONE,
            (Look::Modern, Some(fog)) => Fog {
                colour: fog.colour,
                start: fog.start * POINTS_PER_UNIT,
                range: (fog.end - fog.start) * POINTS_PER_UNIT,
                max_weight: FULL,
            },
        };
        let lamps = LevelLamps::new(level, look);
        let visible = VisibleSprites::default();
        Self {
            scene,
            atlas_cache,
            textures,
            movers,
            moving_planes,
            changing_tiles,
            thing_sprites,
            visible,
            lamps,
            isometric: None,
        }
    }

    /// The scene of `snapshot` for a window of `size`. The frame has that size, unless the view is
    /// isometric, the look is `classic` or the window is larger than any frame can be.
    pub fn scene(&mut self, snapshot: &RenderSnapshot, size: IVec2) -> &mut Scene {
        let (thing_sprites, _, visible) = self.begin(snapshot, size);
        thing_sprites.add_resting(snapshot.tick, visible);
        self.finish(snapshot)
    }

    /// Sets up all but the sprites, which the caller then adds.
    pub(crate) fn begin(
        &mut self,
        snapshot: &RenderSnapshot,
        size: IVec2,
    ) -> (&ThingSprites, &TileMap, &mut VisibleSprites) {
        let scene = &mut self.scene;
        let look = scene.projection.look();
        let size = match look {
            _ if snapshot.view == View::Isometric => isometric::frame_size(size),
            Look::Classic => Projection::CLASSIC_SIZE,
            Look::Modern => size / ((size - 1) / Projection::MAX_SIZE + 1).max_element(),
        };
        scene.projection.adjust(size.max(IVec2::ONE), snapshot.field_of_view);
        let eye = snapshot.eye.clamp(IVec2::ZERO, (scene.map.cells.size() << CELL_BITS) - 1);
        scene.camera = match look {
            Look::Classic => Camera {
                eye: eye / POINTS_PER_UNIT * POINTS_PER_UNIT,
                height: snapshot.eye_height & -POINTS_PER_UNIT,
                angle: Angle::from_512ths(snapshot.angle.to_512ths().into()),
                shear: 0,
            },
            Look::Modern => Camera {
                eye,
                height: snapshot.eye_height,
                angle: snapshot.angle,
                shear: snapshot.pitch.of(scene.projection.focal()),
            },
        };
        if scene.atlas.evict_scratch() {
            self.isometric = None;
        }
        scene.draw_list.begin(scene.projection.size());
        self.textures.animate(&mut scene.atlas, snapshot.tick);
        self.movers.update(&mut scene.map.tiles, &snapshot.moved);
        self.changing_tiles.update(&mut scene.map, snapshot);
        self.moving_planes.update(&mut scene.map, &snapshot.changed_heights);
        scene.map.highest = self.moving_planes.range().highest();
        scene.has_world = snapshot.view == View::FirstPerson;
        self.lamps.list(snapshot, scene);
        let viewport = (!scene.has_world).then(|| snapshot.viewport(scene.projection.size()));
        self.visible.begin(scene, viewport, self.moving_planes.range());
        (&self.thing_sprites, &scene.map, &mut self.visible)
    }

    /// Puts the sprites that were added into the scene.
    pub(crate) fn finish(&mut self, snapshot: &RenderSnapshot) -> &mut Scene {
        let scene = &mut self.scene;
        match snapshot.view {
            View::FirstPerson => self.visible.sort_into(scene),
            View::Isometric => {
                (self.isometric).get_or_insert_with(|| IsometricView::new(&mut scene.atlas)).draw(
                    snapshot,
                    &self.textures,
                    self.moving_planes.range(),
                    self.visible.truncate(),
                    scene,
                );
            }
        }
        scene
    }

    /// What is at `pixel` of the last scene, which was of `snapshot`, among the cells and the first
    /// `things` things.
    pub(crate) fn pick(
        &self,
        snapshot: &RenderSnapshot,
        pixel: IVec2,
        things: usize,
    ) -> Option<Picked> {
        if pixel.min_element() < 0 || pixel.cmpge(self.scene.projection.size()).any() {
            return None;
        }
        match snapshot.view {
            View::FirstPerson => pick::first_person(&self.scene, &self.visible, pixel, things),
            View::Isometric => self.isometric.as_ref()?.pick(&self.scene, pixel, things),
        }
    }
}
