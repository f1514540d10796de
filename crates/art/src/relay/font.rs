//! The station's font, for the screen and for what is written on its walls.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, uvec2, vec2};

use crate::asset::Asset;
use crate::float_image::{FloatImage, Pixel};

/// A glyph with the gap to its right and below it. Capitals are 5 by 7.
const CELL: UVec2 = uvec2(6, 10);
/// ASCII from the space on, in the grid that the engine assumes.
const GRID: UVec2 = uvec2(16, 6);

/// Whether a pixel of the grid is drawn.
fn is_drawn(place: UVec2) -> bool {
    static ROWS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("font.txt").lines().collect());
    ROWS.get(place.y as usize).and_then(|row| row.as_bytes().get(place.x as usize)) == Some(&b'#')
}

pub(super) fn regular() -> Asset {
    sheet(&[0, 1, 2, 3, 4, 5], &[9, 0, 1, 2, 3, 4, 5, 6, 7, 8])
}

/// For headings. It is taller, and its stems are twice as thick.
pub(super) fn bold() -> Asset {
    sheet(&[0, 0, 1, 2, 2, 3, 4, 4, 5], &[9, 0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 8])
}

/// A font's file, in which each cell is these `columns` and `rows` of its glyph. Row 9 is empty.
fn sheet(columns: &[u32], rows: &[u32]) -> Asset {
    let cell = uvec2(columns.len() as u32, rows.len() as u32);
    let pixel = |p: Vec2| {
        let (glyph, within) = (p.as_uvec2() / cell, p.as_uvec2() % cell);
        let place = glyph * CELL + uvec2(columns[within.x as usize], rows[within.y as usize]);
        Pixel { colour: Vec3::ONE, alpha: f32::from(is_drawn(place)), glow: 0.0 }
    };
    FloatImage::paint(cell * GRID, 1, pixel).into()
}

/// An [outline](crate::outline) of capitals about the origin: 1 in a letter, and otherwise -1.
pub(super) fn lettering(p: Vec2, text: &str, scale: f32) -> f32 {
    let size = vec2((text.len() as u32 * CELL.x - 1) as f32, 7.0);
    let p = (p + (size * scale / 2.0).floor()) / scale;
    if p.min_element() < 0.0 || p.cmpge(size).any() {
        return -1.0;
    }
    let place = p.as_uvec2();
    let glyph = u32::from(text.as_bytes()[(place.x / CELL.x) as usize] - b' ');
    if is_drawn(uvec2(glyph % GRID.x, glyph / GRID.x) * CELL + place % CELL) { 1.0 } else { -1.0 }
}
