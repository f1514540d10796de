//! The automap: a map of what has been seen, with north at the top and the player in the middle.
//!
//! Only the cells on the screen are looked at. A wall is whatever fills a cell now, so a push wall
//! is like any other until it has moved. Floors are brighter the higher they are.

use glam::IVec2;
use twinray_fixed::wide::mul_shift;
use twinray_fixed::{FULL, Fixed, Rgb};
use twinray_game::Simulation;
use twinray_grid::{CELL, CELL_BITS, POINTS_PER_UNIT, Side, row_major};
use twinray_level::{STEP_HEIGHT, ThemeColours, TileKind};
use twinray_scene::{BlendMode, Blit, DrawList, RenderTile, TileMap};

use super::icons::HudIcon;
use super::painter::{HudPainter, MARGIN, TextStyle};
use crate::{RenderSnapshot, View};

/// The side of a cell, in units.
const SIDE: i32 = 10;
/// The most cells that are shown each way. At 4 commands each, they leave room for the rest.
const MAX_CELLS: IVec2 = IVec2::new(64, 38);

const DOOR: Rgb = Rgb(0xff_ffff);
const GRATING: Rgb = Rgb(0x88_98a8);
const PORTAL: Rgb = Rgb(0xc0_70ff);

/// What the automap shows in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AutomapCell {
    Nothing,
    Wall,
    /// A floor, with its height.
    Floor(i32),
}

/// The automap's source and scale for one frame.
struct Automap<'a> {
    simulation: &'a Simulation,
    map: &'a TileMap,
    /// The height of the player's feet.
    feet: i32,
    /// The pixel of the level's north-west corner.
    origin: IVec2,
    /// The side of a cell and the width of a line, in pixels.
    side: i32,
    line: i32,
    colours: ThemeColours,
}

pub(super) fn draw(
    painter: &mut HudPainter<'_>,
    simulation: &Simulation,
    map: &TileMap,
    snapshot: &RenderSnapshot,
) {
    match snapshot.view {
        View::FirstPerson => painter.tint_frame(painter.colours.background, 216),
        // A map over the isometric view would be confusing, and the draw list has no space for
        // both.
        View::Isometric => painter.draw_list.clear(painter.colours.background),
    }
    let (size, unit) = (painter.draw_list.size(), painter.unit);
    let side = (SIDE * unit).max(((size - 1) / MAX_CELLS + 1).max_element());
    let origin = size / 2 - snapshot.eye.map(|part| mul_shift(part, side, CELL_BITS));
    let automap = Automap {
        colours: painter.colours,
        simulation,
        map,
        feet: snapshot.feet,
        origin,
        side,
        line: unit,
    };
    let cell_at = |pixel: IVec2| (pixel - origin).div_euclid(IVec2::splat(side));
    let (min, max) = (cell_at(IVec2::ZERO), cell_at(size - 1) + 1);
    (min.y..max.y).for_each(|y| automap.fill_row(painter.draw_list, y, min.x, max.x));
    for cell in row_major(min, max) {
        if let AutomapCell::Floor(height) = automap.explored(cell) {
            automap.outline(painter.draw_list, cell, height);
            automap.draw_feature(painter.draw_list, cell);
        }
    }

    let arrow =
        Blit::new(painter.texture(HudIcon::Arrow), size / 2 - 6 * unit, IVec2::splat(12 * unit));
    painter.draw_list.glow(size / 2, 14 * unit, painter.colours.accent.dim(56));
    painter.draw_list.blit(
        Blit { rotation: snapshot.angle, ..arrow },
        BlendMode::Translucent(painter.colours.accent, FULL),
    );
    let (top, width) = (IVec2::new(painter.size().x / 2, MARGIN + 1), painter.size().x - 160);
    let name = &simulation.prepared().level.name;
    painter.write_within(top, TextStyle::bold(painter.colours.text).centred(), name, width);
}

impl Automap<'_> {
    fn explored(&self, cell: IVec2) -> AutomapCell {
        let is_seen = self.simulation.state().level.seen.contains(cell);
        let RenderTile { shape, heights, .. } = self.map.tile_at(cell);
        match self.simulation.tile(cell).filter(|_| is_seen).map(|tile| &tile.kind) {
            None => AutomapCell::Nothing,
            Some(TileKind::Open | TileKind::Wall { .. })
                if shape.contains(IVec2::splat(CELL / 2 + 1)) || heights.is_closed() =>
            {
                AutomapCell::Wall
            }
            Some(_) => AutomapCell::Floor(heights.floor),
        }
    }

    /// The colour of a floor at `height`. It stops changing two cells above or below the player.
    fn floor_colour(&self, height: i32) -> Rgb {
        let weight = (height.abs_diff(self.feet) / (2 * CELL as u32 / FULL)).min(FULL);
        let far = if height > self.feet {
            self.lighter_floor(FULL)
        } else {
            self.colours.map_floor.dim(FULL * 3 / 8)
        };
        self.colours.map_floor.mix(far, weight)
    }

    /// The floors' colour, made lighter by `weight` of itself and a little white.
    fn lighter_floor(&self, weight: u32) -> Rgb {
        let floor = self.colours.map_floor;
        floor.saturating_add(floor.dim(weight)).mix(Rgb::WHITE, weight / 16)
    }

    fn corner(&self, cell: IVec2) -> IVec2 {
        self.origin + cell * self.side
    }

    /// Fills each run of cells that are alike.
    fn fill_row(&self, draw_list: &mut DrawList, y: i32, mut x: i32, end: i32) {
        while x < end {
            let explored = self.explored(IVec2::new(x, y));
            let run = (x..end).take_while(|&x| self.explored(IVec2::new(x, y)) == explored).count()
                as i32;
            let colour = match explored {
                AutomapCell::Nothing => None,
                AutomapCell::Wall => Some(self.colours.map_wall.dim(FULL * 7 / 16)),
                AutomapCell::Floor(height) => Some(self.floor_colour(height)),
            };
            if let Some(blend) = colour.map(BlendMode::Solid) {
                draw_list.rectangle(
                    self.corner(IVec2::new(x, y)),
                    IVec2::new(run, 1) * self.side,
                    blend,
                );
            }
            x += run;
        }
    }

    /// Draws the faces of the walls and the higher floors around `cell`, whose floor is at `height`.
    fn outline(&self, draw_list: &mut DrawList, cell: IVec2, height: i32) {
        for step in Side::ALL.map(Side::step) {
            let colour = match self.explored(cell + step) {
                AutomapCell::Wall => self.colours.map_wall,
                AutomapCell::Floor(other) if other > height + STEP_HEIGHT * POINTS_PER_UNIT => {
                    self.lighter_floor(FULL).mix(Rgb::WHITE, FULL * 3 / 8)
                }
                AutomapCell::Floor(other) if other > height => self.lighter_floor(FULL * 5 / 8),
                _ => continue,
            };
            let offset = step.max(IVec2::ZERO) * self.side + step.min(IVec2::ZERO) * self.line;
            let size = step.abs() * (self.line - self.side) + self.side;
            draw_list.rectangle(self.corner(cell) + offset, size, BlendMode::Solid(colour));
        }
    }

    /// Draws the door, the grating or the portal in `cell`.
    fn draw_feature(&self, draw_list: &mut DrawList, cell: IVec2) {
        let (prepared, corner) = (self.simulation.prepared(), self.corner(cell));
        let mut bar = |colour: Rgb, thickness: i32, gap: i32| {
            let across = IVec2::AXES[prepared.level.panel_axis(cell)];
            let offset = across * ((self.side - thickness) / 2) + (1 - across) * gap;
            let size = across * thickness + (1 - across) * (self.side - gap);
            draw_list.rectangle(corner + offset, size, BlendMode::Solid(colour));
        };
        match self.simulation.tile(cell).map(|tile| &tile.kind) {
            Some(TileKind::Door { .. }) => {
                let key = prepared.key_to(cell).and_then(|key| prepared.rules.keys.get(key));
                let open = self.simulation.door_opening(cell).unwrap_or(Fixed::ZERO);
                let (colour, lines) = key.map_or((DOOR, 2), |key| (key.colour, 4));
                bar(colour, lines * self.line, open.of(self.side * 3 / 4));
            }
            Some(TileKind::Grating { .. }) => bar(GRATING, self.line, 0),
            Some(TileKind::Portal { .. }) => {
                draw_list.disc(corner + self.side / 2, self.side * 3 / 8, BlendMode::Solid(PORTAL));
            }
            _ => {}
        }
    }
}
