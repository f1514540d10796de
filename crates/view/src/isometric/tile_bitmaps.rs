//! The bitmaps of floors, blocks and panels, painted from textures that have been shrunk to
//! [`FACE`].

use glam::IVec2;
use twinray_fixed::{FULL, Random};
use twinray_grid::Axis;

use super::bitmap::{Bitmap, Pixel, dither};
use super::projection::{TILE, WALL_HEIGHT};

/// The size of a face's or a floor's texture, which has one texel for each pixel that shows it.
pub(super) const FACE: IVec2 = IVec2::splat(16);
/// The middle of a floor's diamond.
pub(super) const FLOOR_ANCHOR: IVec2 = IVec2::new(16, 8);
/// The size of all that stands in a cell.
pub(super) const BLOCK: IVec2 = IVec2::splat(32);
/// The middle of the floor under it.
pub(super) const BLOCK_ANCHOR: IVec2 = IVec2::new(16, 24);
/// The size of one face that is a cell high.
const SIDE: IVec2 = IVec2::new(16, 24);
/// The height of a wall that has been cut down.
pub(super) const STUB_HEIGHT: i32 = 3;

/// The brightness of the faces that look east, to the right, and south, to the left.
const SHADES: [u32; 2] = [FULL, 176];
const OUTLINE: u32 = 170;
/// The brightness of a wall's upper edge, against its top.
const EDGE: u32 = 860;

/// The texel of a floor that `pixel` of its diamond shows. Diamonds meet with no gap or overlap.
fn within_diamond(pixel: IVec2) -> Option<IVec2> {
    let (across, down) = (2 * pixel.x + 1 - TILE.x, 4 * pixel.y + 2);
    let texel: IVec2 = IVec2::new(down + across, down - across) >> 2;
    (texel.min_element() >= 0 && texel.cmplt(FACE).all()).then_some(texel)
}

/// How far a face's edge has dropped, `column` pixels from its far end.
fn drop_at(column: i32) -> i32 {
    (column + 1) / 2
}

/// A textured floor, a little brighter than its texture so that floors stand out from walls.
pub(super) fn floor(texture: &Bitmap) -> Bitmap {
    diamond(&texture.map(|_, texel| texel.scaled(300)))
}

fn diamond(texture: &Bitmap) -> Bitmap {
    Bitmap::paint(TILE, |pixel| {
        within_diamond(pixel).map_or(Pixel::default(), |at| Pixel { alpha: FULL, ..texture.at(at) })
    })
}

/// A plate of the chequered floor, with a dark rim and a few bright specks.
pub(super) fn plate(plain: Pixel, is_odd: bool) -> Bitmap {
    let mut random = Random::new(is_odd.into());
    let plain = plain.scaled(if is_odd { 200 } else { FULL });
    diamond(&Bitmap::paint(FACE, |at| match at.min(FACE - 1 - at).min_element() {
        0 => plain.scaled(216),
        _ if random.one_in(40) => plain.scaled(310),
        _ => plain,
    }))
}

/// The top of a wall of `texture`: dark and nearly flat, so that it is not taken for a floor.
pub(super) fn wall_top(texture: &Bitmap) -> Bitmap {
    let mean = texture.mean().colour;
    texture.map(|_, texel| Pixel::solid(texel.colour.mix(mean, 210)).scaled(100))
}

/// The top of rock that touches no open cell, hatched as on a plan.
pub(super) fn hatching(texture: &Bitmap) -> Bitmap {
    let mean = Pixel::solid(texture.mean().colour);
    texture.map(|at, _| mean.scaled(if at.x % 4 == 1 { 230 } else { 110 }))
}

/// The lowest `height` rows of the east and south `faces`, under `top`.
pub(super) fn block(faces: &[Bitmap; 2], top: &Bitmap, height: i32) -> Bitmap {
    let cut = WALL_HEIGHT - height;
    // The bright edge is on the faces, so it is hidden where two walls join.
    let edged = |at: IVec2, texel: Pixel| if at.y == cut { top.mean().scaled(EDGE) } else { texel };
    let faces = &faces.each_ref().map(|face| face.map(edged));
    Bitmap::paint(BLOCK, |pixel| match within_diamond(pixel - IVec2::Y * cut) {
        Some(at) => top.at(at),
        None => near_face(faces, pixel, cut)
            .map_or(Pixel::default(), |texel| Pixel { alpha: FULL, ..texel }),
    })
}

/// The same, with an outline.
pub(super) fn wall(faces: &[Bitmap; 2], top: &Bitmap, height: i32) -> Bitmap {
    block(faces, top, height).outlined(OUTLINE)
}

/// The rows from `first` up to `end` of a block's east or south face, for `axis` 0 or 1.
pub(super) fn side(face: &Bitmap, axis: Axis, [first, end]: [i32; 2]) -> Bitmap {
    Bitmap::paint(SIDE, |pixel| {
        let row = pixel.y - drop_at(if axis == 0 { FACE.x - 1 - pixel.x } else { pixel.x });
        let texel = Pixel { alpha: FULL, ..face.at(IVec2::new(pixel.x, row)) };
        if (first..end).contains(&row) {
            texel.scaled(SHADES[axis] * 3 / 4)
        } else {
            Pixel::default()
        }
    })
}

/// A box with no lid, dithered by its alpha. Its far faces are the near ones from behind.
pub(super) fn portal(faces: &[Bitmap; 2], height: i32) -> Bitmap {
    let cut = WALL_HEIGHT - height;
    Bitmap::paint(BLOCK, |pixel| {
        let across = IVec2::new(pixel.x ^ FACE.x, pixel.y + TILE.y / 2);
        let [near, far] = [pixel, across].map(|at| near_face(faces, at, cut).unwrap_or_default());
        let near = near.tested(dither(pixel));
        if near.alpha == 0 { far.tested(dither(pixel)) } else { near }
    })
}

/// What `pixel` of a block shows of its east or south face, less the top `cut` rows.
fn near_face(faces: &[Bitmap; 2], pixel: IVec2, cut: i32) -> Option<Pixel> {
    let axis = usize::from(pixel.x < FACE.x);
    let row = pixel.y - TILE.y / 2 - drop_at(pixel.x.min(BLOCK.x - 1 - pixel.x));
    let texel = faces[axis].at(IVec2::new(pixel.x % FACE.x, row));
    (cut..WALL_HEIGHT).contains(&row).then(|| texel.scaled(SHADES[axis]))
}

/// A door or a grating on `axis`, which has slid open by `gap` pixels.
pub(super) fn panel(face: &Bitmap, axis: Axis, gap: i32, height: i32) -> Bitmap {
    let cut = WALL_HEIGHT - height;
    let rail = Pixel::solid(face.mean().colour).scaled(300);
    Bitmap::paint(BLOCK, |pixel| {
        let along = if axis == 0 { BLOCK.x - 1 - pixel.x } else { pixel.x } - FACE.x / 2;
        let row = pixel.y - TILE.y / 4 - drop_at(along);
        if !(gap..FACE.x).contains(&along) || !(cut - 1..WALL_HEIGHT).contains(&row) {
            Pixel::default()
        } else if row < cut {
            rail
        } else {
            // Bars are thinner than a pixel, so every other column stands for them.
            let threshold = if along % 2 == 0 { 24 } else { 200 };
            face.at(IVec2::new(along - gap, row)).tested(threshold).scaled(SHADES[axis])
        }
    })
}
