//! The display of heights on the map: a shade and edge lines for each cell, and numbers.

use glam::{IVec2, Vec2};
use twinray_grid::{CELL_UNITS, Rect, Side};
use twinray_level::{Level, Plane, STEP_HEIGHT, Tile};

use super::painter::MapPainter;
use crate::document::{height_of, is_fixed_wall};
use crate::theme::{self, Colour};
use crate::ui_render::blend_over;

/// The least zoom that shows a cell's floor height, and its ceiling height too, in points per cell.
const NUMBER_ZOOM: [f32; 2] = [26.0, 34.0];
const FLOOR_NUMBER: Colour = theme::rgb(0xffffff);
const CEILING_NUMBER: Colour = theme::rgb(0x8fd3ff);
/// The lines along a step that a body climbs, and along a ledge that it does not.
const STEP_LINE: u32 = 0xb0ff_ffff;
const LEDGE_LINE: u32 = 0xffff_b040;
const CLOSED_HATCHING: u32 = 0xb000_0000;

/// How one tile shows its height.
#[derive(Clone, Copy)]
pub(super) struct HeightStyle {
    height: i32,
    /// The colour that is blended over it: pale above the default height, and dark blue below.
    shade: u32,
    is_closed: bool,
}

impl HeightStyle {
    /// That of one `plane` of `tile`. A wall has none.
    pub(super) fn of(tile: &Tile, plane: Plane) -> Option<Self> {
        let height = height_of(tile, plane);
        let offset = height - height_of(&Tile::default(), plane);
        let (colour, strongest) = if offset > 0 { (0xff_f0d0, 150) } else { (0x00_1048, 240) };
        let alpha = strongest * offset.unsigned_abs() / (offset.unsigned_abs() + 96);
        let (shade, is_closed) = (alpha << 24 | colour, tile.heights().is_closed());
        (!is_fixed_wall(tile)).then_some(Self { height, shade, is_closed })
    }

    /// The function that gives a pixel of the cell its colour, from its place in 256ths of the cell
    /// and its colour so far. A cell is `side` pixels wide. `None` if it would change no pixel.
    pub(super) fn shader(
        self,
        side: f32,
        neighbour: impl Fn(Side) -> Option<Self>,
    ) -> Option<impl Fn(IVec2, u32) -> u32> {
        let pixel = (256.0 / side).ceil() as i32;
        // A line lies inside the higher cell, and covers at most a third of it.
        let lines = Side::ALL.map(|side| {
            let rise =
                self.height - Some(side).filter(|_| pixel <= 85).and_then(&neighbour)?.height;
            let line =
                if rise > STEP_HEIGHT { (2 * pixel, LEDGE_LINE) } else { (pixel, STEP_LINE) };
            (rise > 0).then_some((line.0.min(85), line.1))
        });
        let is_plain = self.shade >> 24 == 0 && !self.is_closed && lines == [None; 4];
        (!is_plain).then_some(move |place: IVec2, colour: u32| {
            let distances = [255 - place.x, 255 - place.y, place.x, place.y];
            let mut lines = lines.into_iter().zip(distances);
            let line = lines.find_map(|(line, distance)| line.filter(|line| distance < line.0));
            let is_hatched = self.is_closed && place.element_sum() % 64 < 20;
            let mark = line.map(|line| line.1).or(is_hatched.then_some(CLOSED_HATCHING));
            let shaded = blend_over(self.shade, colour);
            mark.map_or(shaded, |mark| blend_over(mark, shaded))
        })
    }
}

/// Writes the heights that are not the default in each cell of `area`: the floor's at the bottom and
/// the ceiling's at the top. Where only one fits, it is that of `plane`.
pub(super) fn draw_numbers(painter: &MapPainter<'_>, level: &Level, area: Rect, plane: Plane) {
    let zoom = painter.transform.zoom;
    let numbers = [(Plane::Floor, 0, FLOOR_NUMBER), (Plane::Ceiling, CELL_UNITS, CEILING_NUMBER)];
    for (own, default, colour) in numbers {
        if zoom < NUMBER_ZOOM[usize::from(own != plane)] {
            continue;
        }
        for cell in area.iter() {
            let tile = level.tile(cell).filter(|tile| !is_fixed_wall(tile));
            let height = tile.map(|tile| height_of(tile, own)).filter(|&it| it != default);
            let Some(text) = height.map(|height| height.to_string()) else { continue };
            let size = Vec2::from(painter.ui.calc_text_size(&text));
            let top = if own == Plane::Floor { zoom - size.y } else { 0.0 };
            let corner = painter.transform.point(cell * CELL_UNITS);
            painter.banded_text(corner + Vec2::new((zoom - size.x) / 2.0, top), &text, colour);
        }
    }
}
