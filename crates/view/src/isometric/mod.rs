//! The isometric view: the level from above, drawn wholly with the draw list.
//!
//! Floors that can hide nothing go first. Raised floors, walls, things and the player follow in one
//! list, from the back to the front, and what is added over them comes last. Every texture is made
//! from the level's own art, the first time that it is shown. `docs/isometric.md` has the rules.

mod bitmap;
mod capsule;
mod cells;
mod draw_item;
mod highlights;
pub(crate) mod projection;
mod sprites;
mod tile_bitmaps;
mod tile_cache;
mod unlit_culler;

use glam::IVec2;
use twinray_fixed::{FULL, Rgb, UNIT_BITS};
use twinray_grid::{CELL_BITS, Rect};
use twinray_scene::{Atlas, BlendMode, Camera, DrawList, LightProbe, Scene};

use self::capsule::PlayerFigure;
use self::cells::{CellLister, max_side_pieces};
use self::draw_item::DrawItem;
pub(crate) use self::projection::pixels;
pub use self::projection::{SIZE, TILE, Viewport, frame_size, project, unproject};
use self::sprites::{Eyes, IsoSprites};
use self::tile_cache::{TileBuilder, TileCache};
use self::unlit_culler::UnlitCuller;
use crate::assets::textures::TextureTable;
use crate::map::moving_planes::HeightRange;
use crate::sprites::visible::{SpriteOwner, VisibleSprite};
use crate::{Picked, RenderSnapshot};

/// What the frame is cleared to, and step 0 of the light ramp.
pub const DARK: Rgb = Rgb(0x05_060b);
/// How far outside the frame a cell's middle can be while its wall shows: a block's height above
/// its anchor, and a push wall's travel within one cell.
const MARGIN: i32 = 32;
const AIM: Rgb = Rgb(0x70_9098);

/// The isometric view's state between frames: its generated textures and its scratch lists.
#[derive(Debug)]
pub(crate) struct IsometricView {
    tile_cache: TileCache,
    sprites: IsoSprites,
    player_figure: PlayerFigure,
    culler: UnlitCuller,
    ground: Vec<DrawItem>,
    items: Vec<DrawItem>,
    eyes: Vec<Eyes>,
}

impl IsometricView {
    pub(crate) fn new(atlas: &mut Atlas) -> Self {
        Self {
            tile_cache: TileCache::default(),
            sprites: IsoSprites::default(),
            player_figure: PlayerFigure::new(atlas),
            culler: UnlitCuller::default(),
            ground: Vec::new(),
            items: Vec::new(),
            eyes: Vec::new(),
        }
    }

    /// Fills the draw list of `scene`, whose camera is on the player and whose lamps are listed.
    pub(crate) fn draw(
        &mut self,
        snapshot: &RenderSnapshot,
        textures: &TextureTable,
        heights: HeightRange,
        sprites: &[VisibleSprite],
        scene: &mut Scene,
    ) {
        let (camera, size) = (scene.camera, scene.projection.size());
        let viewport = snapshot.viewport(size);
        self.culler.begin(scene, viewport.bounds(2 * MARGIN, heights));
        let Scene { map, atlas, draw_list, .. } = scene;
        draw_list.ramp_black = DARK;
        draw_list.clear(DARK);

        self.ground.clear();
        self.items.clear();
        let mut lister = CellLister {
            builder: TileBuilder {
                tile_cache: &mut self.tile_cache,
                map,
                textures,
                atlas,
                tick: snapshot.tick,
            },
            viewport,
            heights,
            player: camera.eye.extend(map.tile_at(camera.eye >> CELL_BITS).heights.floor),
            ground: &mut self.ground,
            standing: &mut self.items,
            side_pieces_left: max_side_pieces(sprites.len()),
        };
        viewport.cells(map.cells.size(), MARGIN, heights).for_each(|cell| lister.list(cell));
        self.ground.iter().for_each(|floor| floor.draw(&mut self.culler, draw_list));
        let first_thing = self.items.len();
        self.eyes.clear();
        for entry in sprites {
            let iso_sprite = self.sprites.iso_sprite(entry, atlas);
            let mut item = DrawItem::of(&viewport, &iso_sprite, first_thing + entry.rank as usize);
            if let SpriteOwner::Thing { index, .. } = entry.owner {
                item.subject = Some(Picked::Thing(index));
            }
            self.eyes.extend(
                iso_sprite.eyes.map(|eyes| Eyes { middle: item.blit.corner + eyes.middle, ..eyes }),
            );
            self.items.push(item);
        }
        let (point, angle) = snapshot.player.unwrap_or((camera.eye, camera.angle));
        let (anchored, light) = (self.player_figure.facing(angle), LightProbe::Point(point));
        let pixel = viewport.pixel_at(point, snapshot.feet);
        let player = DrawItem::new(anchored, pixel, light, (point.element_sum(), usize::MAX));
        self.items.push(player);

        if snapshot.player.is_none() {
            self.draw_aim(camera, snapshot.feet, &viewport, draw_list);
        }
        self.items.sort_unstable_by_key(|item| item.order);
        for item in &self.items {
            item.draw(&mut self.culler, draw_list);
        }
        // Only walls are cut down, so a faint copy keeps the player visible behind a tree.
        draw_list.blit(player.blit, BlendMode::Translucent(Rgb::WHITE, FULL * 3 / 8));
        for &eyes in &self.eyes {
            highlights::draw_eyes(eyes, draw_list);
        }
        highlights::draw_traces(snapshot, &viewport, draw_list);
        highlights::draw_flashes(snapshot, &viewport, draw_list);
    }

    /// What is at `pixel` of the last frame, among the cells and the first `things` things.
    pub(crate) fn pick(&self, scene: &Scene, pixel: IVec2, things: usize) -> Option<Picked> {
        let front_to_back = self.ground.iter().chain(&self.items).rev();
        (front_to_back.filter_map(|item| item.pick(&scene.atlas, pixel)))
            .find(|&picked| !matches!(picked, Picked::Thing(index) if index >= things))
    }

    /// Draws a dotted line on the floor, the way that the player faces.
    fn draw_aim(
        &mut self,
        player: Camera,
        feet: i32,
        viewport: &Viewport,
        draw_list: &mut DrawList,
    ) {
        for quarters in 3..7 {
            let way = (player.angle.direction() * quarters) >> (UNIT_BITS + 2 - CELL_BITS);
            let (corner, size) =
                (viewport.pixel_at(player.eye + way, feet) - IVec2::X, IVec2::new(2, 1));
            self.culler.mark_drawn(Rect::from_size(corner, size));
            draw_list.rectangle(
                corner,
                size,
                BlendMode::Add(AIM.dim((8 - quarters as u32) * FULL / 5)),
            );
        }
    }
}
