//! What is drawn for each cell: its floor, the faces below that, and what stands on it.

use glam::{IVec2, IVec3};
use twinray_grid::{Axis, CELL, CELL_BITS, Shape, Side, row_major};
use twinray_scene::{LightProbe, TextureId, TileMap};

use super::MARGIN;
use super::draw_item::DrawItem;
use super::projection::{TILE, Viewport, WALL_HEIGHT, middle_of, project, rise};
use super::tile_cache::{Cutaway, TileBuilder};
use crate::Picked;
use crate::map::moving_planes::HeightRange;

/// How many cells of a corridor have their near wall cut down, each way.
const CUTAWAY_CELLS: i32 = 8;
/// The commands that the pieces of steps and the sprites share. The rest of the draw list is kept
/// for floors, walls and the HUD.
const SHARED_COMMANDS: usize = 11_264;
/// The most commands that a sprite takes, with its eyes.
const SPRITE_COMMANDS: usize = 4;

/// How many pieces of steps a frame with so many `sprites` has room for.
pub(super) fn max_side_pieces(sprites: usize) -> usize {
    SHARED_COMMANDS.saturating_sub(sprites * SPRITE_COMMANDS)
}

/// The state for turning one frame's cells into draw items.
pub(super) struct CellLister<'a> {
    pub(super) builder: TileBuilder<'a>,
    pub(super) viewport: Viewport,
    pub(super) heights: HeightRange,
    /// The point that walls are cut down for, and the height of the floor there.
    pub(super) player: IVec3,
    /// Floors that can hide nothing, from the back to the front.
    pub(super) ground: &'a mut Vec<DrawItem>,
    /// All else, which is sorted later.
    pub(super) standing: &'a mut Vec<DrawItem>,
    pub(super) side_pieces_left: usize,
}

impl CellLister<'_> {
    /// Lists all that shows of `cell`.
    pub(super) fn list(&mut self, cell: IVec2) {
        let (map, middle) = (self.builder.map, middle_of(cell));
        let base = self.base_of(cell);
        let has_sides = self.heights.floors[0] < base;
        // Whatever stands on a floor is further south or east than its north-west corner.
        let order = (middle.element_sum() - CELL, 0);
        let is_raised = has_sides && (is_wall(map, cell) || self.hides_lower_floor(cell, base));
        if has_sides {
            for axis in [0, 1] {
                self.list_side(cell, axis, base, is_raised);
            }
        }
        if !self.viewport.is_near(middle, [base; 2], MARGIN) {
            return;
        }
        if !is_wall(map, cell) {
            let pixel = self.viewport.pixel_at(middle, base);
            let floor =
                DrawItem::new(self.builder.floor(cell), pixel, LightProbe::Floor(cell), order);
            self.add(floor.showing(Picked::Floor(cell)), is_raised);
        }
        if let Some(item) = self.standing_item(cell, base) {
            self.add(item, true);
        }
    }

    fn add(&mut self, mut item: DrawItem, is_sorted: bool) {
        let list = if is_sorted { &mut *self.standing } else { &mut *self.ground };
        item.order.1 = list.len();
        list.push(item);
    }

    /// The height that `cell` is drawn at. A wall stands on the highest floor around it.
    fn base_of(&self, cell: IVec2) -> i32 {
        let map = self.builder.map;
        let floor = |cell: IVec2| map.tile_at(cell).heights.floor;
        if self.heights.floors[0] == self.heights.floors[1] || !is_wall(map, cell) {
            return floor(cell);
        }
        let open = row_major(cell - 1, cell + 2).filter(|&it| !is_rock(map, it));
        open.map(floor).max().unwrap_or(floor(cell))
    }

    /// Whether a `floor` in `cell` may be drawn over a cell behind it.
    fn hides_lower_floor(&self, cell: IVec2, floor: i32) -> bool {
        // Each step back along the diagonal is drawn as high as a cell of height is.
        (0..=(floor - self.heights.floors[0]) / CELL + 1).any(|steps| {
            let behind = [IVec2::X, IVec2::Y, IVec2::ONE].map(|way| cell - steps - way);
            behind.into_iter().any(|it| self.base_of(it) < floor - (steps - 1).max(0) * CELL)
        })
    }

    /// Lists the face from `base` of `cell` down to its east or south neighbour, for `axis` 0 or 1.
    fn list_side(&mut self, cell: IVec2, axis: Axis, base: i32, is_raised: bool) {
        let (map, middle, front) = (self.builder.map, middle_of(cell), cell + IVec2::AXES[axis]);
        let tile = map.tile_at(cell);
        let (texture, travel, subject) = if tile.shape.kind == Shape::BLOCK && tile.see_through == 0
        {
            (tile.faces[axis], 0, Picked::Wall(cell, Side::ALL[axis]))
        } else {
            (tile.step, rise(tile.floor_travel), Picked::Step(cell))
        };
        let (probe, foot) = (middle + IVec2::AXES[axis] * (CELL * 5 / 8), self.base_of(front));
        if foot >= base {
            return;
        }
        let (lowest, highest) = (rise(foot) - travel, rise(base) - travel);
        let first_shown = lowest.max(rise(self.hidden_below(cell, front, foot)) - travel);
        for tier in first_shown.div_euclid(WALL_HEIGHT)..(highest - 1).div_euclid(WALL_HEIGHT) + 1 {
            let top = (tier + 1) * WALL_HEIGHT;
            let (rows, height) = (
                [highest, lowest].map(|it| (top - it).clamp(0, WALL_HEIGHT)),
                (top + travel) * (CELL / WALL_HEIGHT),
            );
            if rows[0] < rows[1]
                && self.side_pieces_left != 0
                && self.viewport.is_near(middle, [height; 2], MARGIN)
            {
                self.side_pieces_left -= 1;
                let (piece, pixel) = (
                    self.builder.side(texture, axis, rows),
                    self.viewport.pixel_at(middle, height),
                );
                let light =
                    LightProbe::Raised(probe, ((height - foot - CELL / 2) / CELL).max(0) as u32);
                let item = DrawItem::new(piece, pixel, light, (middle.element_sum() - CELL, 0));
                self.add(item.showing(subject), is_raised);
            }
        }
    }

    /// The height below which nearer floors hide the face from `cell` down to `front`, whose floor is
    /// at `foot`.
    fn hidden_below(&self, cell: IVec2, front: IVec2, foot: i32) -> i32 {
        // Each step forward along the diagonal is drawn as low as a cell of height is.
        let steps = (1..=(self.heights.floors[1] - foot) / CELL)
            .take_while(|&steps| self.builder.map.cells.contains(front + steps));
        steps
            .map(|steps| self.base_of(cell + steps).max(self.base_of(front + steps)) - steps * CELL)
            .fold(foot, i32::max)
    }

    /// What stands in `cell` on `base`, if anything does.
    fn standing_item(&mut self, cell: IVec2, base: i32) -> Option<DrawItem> {
        let (map, mut point) = (self.builder.map, middle_of(cell));
        let tile = map.tile_at(cell);
        let Shape { kind, axis, near, .. } = tile.shape;
        let closed_by = closing_face(map, cell, base);
        match kind {
            _ if closed_by.is_some() => {}
            // A push wall that is in two cells belongs to the northern or western one.
            Shape::SLAB if near != 0 => point[axis as usize] += near,
            Shape::SLAB | Shape::EMPTY => return None,
            _ => {}
        }
        let player = self.player;
        let cutaway = if hides(point.extend(base), player)
            || hides_corridor(map, cell, player.truncate() >> CELL_BITS)
        {
            Cutaway::Stub
        } else if row_major(cell - 1, cell + 2).all(|it| is_rock(map, it)) {
            Cutaway::Buried
        } else {
            Cutaway::Whole
        };
        let (anchored, subject) = match closed_by {
            Some((texture, subject)) => (self.builder.block(texture, cutaway), subject),
            None => (self.builder.shape(cell, cutaway), Picked::Wall(cell, Side::East)),
        };
        let light = match cutaway {
            Cutaway::Buried => LightProbe::Point(point),
            _ => LightProbe::Around(point >> CELL_BITS),
        };
        let pixel = self.viewport.pixel_at(point, base);
        Some(DrawItem::new(anchored, pixel, light, (point.element_sum(), 0)).showing(subject))
    }
}

/// The face that `cell` shows above `base`, if it is no wall but its floor meets its ceiling.
fn closing_face(map: &TileMap, cell: IVec2, base: i32) -> Option<(TextureId, Picked)> {
    let tile = map.tile_at(cell);
    let face = if tile.heights.floor > base {
        (tile.step, Picked::Step(cell))
    } else {
        (tile.drop, Picked::Drop(cell))
    };
    (tile.heights.is_closed() && tile.shape.kind != Shape::BLOCK).then_some(face)
}

/// Whether nothing shows of the floor of `cell`.
fn is_wall(map: &TileMap, cell: IVec2) -> bool {
    let tile = map.tile_at(cell);
    tile.shape.kind == Shape::BLOCK && tile.see_through == 0 || tile.heights.is_closed()
}

/// The same, or whether it is outside the level.
fn is_rock(map: &TileMap, cell: IVec2) -> bool {
    !map.cells.contains(cell) || is_wall(map, cell)
}

/// Whether a wall with the middle of its base at `wall` is in front of the player, or of the floor
/// beside them.
fn hides(wall: IVec3, player: IVec3) -> bool {
    let [wall_pixel, player_pixel] =
        [wall, player].map(|it| project(it.truncate()) - IVec2::Y * rise(it.z));
    let (apart, pixels) = ((wall - player).truncate(), wall_pixel - player_pixel);
    apart.min_element() > -CELL * 3 / 4
        && apart.element_sum() > 0
        && pixels.x.abs() < TILE.x
        && pixels.y < TILE.y + WALL_HEIGHT
}

/// Whether `wall` is on the viewer's side of the row or column that runs clear from the `player`'s
/// cell. A wall covers all of the floor behind it, so a corridor would otherwise show nothing.
fn hides_corridor(map: &TileMap, wall: IVec2, player: IVec2) -> bool {
    IVec2::AXES.into_iter().any(|along| {
        let (apart, aside) = ((wall - player).dot(along), (wall - player).dot(1 - along));
        let mut way = apart.min(0)..=apart.max(0);
        aside == 1
            && apart.abs() <= CUTAWAY_CELLS
            && way.all(|step| !is_wall(map, player + along * step))
    })
}
