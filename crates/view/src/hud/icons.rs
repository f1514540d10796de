//! The HUD's few textures. They are made here, so that a game needs no art for them.

use glam::IVec2;
use twinray_fixed::Rgb;
use twinray_scene::{Atlas, TextureId, UnpackedTexel};

/// The size of each icon but the arrow, in units.
pub(super) const ICON: IVec2 = IVec2::splat(9);
/// The side of the arrow's texture.
const ARROW: i32 = 96;

/// A texture in greys, which is tinted when it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum HudIcon {
    Heart,
    Rounds,
    Key,
    Coin,
    /// It points east, and is smooth so that it can be turned.
    Arrow,
}

/// The first four icons, side by side. A digit is a brightness, from 1 to 4.
const SHEET: [&str; ICON.y as usize] = [
    ".33...33. .4..4..4. ......... ..33333..",
    "3443.3332 443443443 .443..... .3444432.",
    "343333332 432432432 43.33.... 344222332",
    "333333332 432432432 4...34444 342333432",
    "333333322 432432432 33.322332 342333432",
    ".3333322. 111111111 .322..3.3 342333432",
    "..33322.. 432432432 ......2.2 333444322",
    "...322... 432432432 ......... .2333322.",
    "....2.... 321321321 ......... ..22222..",
];

pub(super) fn add_to_atlas(atlas: &mut Atlas) -> [TextureId; 5] {
    let [heart, rounds, key, coin] = std::array::from_fn(|index| {
        atlas.add(ICON.x as u32, ICON.y as u32, |x, y| {
            match SHEET[y as usize].as_bytes()[index * (ICON.x as usize + 1) + x as usize] {
                b'.' => UnpackedTexel::default(),
                digit => UnpackedTexel::solid(Rgb::WHITE.dim(32 + 56 * u32::from(digit - b'0')), 0),
            }
        })
    });
    [heart, rounds, key, coin, atlas.add(ARROW as u32, ARROW as u32, arrow)]
}

/// A notched arrowhead with a dark edge.
fn arrow(x: u32, y: u32) -> UnpackedTexel {
    // In half pixels from the middle.
    let (ahead, aside) = (2 * x as i32 + 1 - ARROW, (2 * y as i32 + 1 - ARROW).abs());
    let within_flank = ((ARROW - ahead) * 4 - aside * 9) / 10;
    let within_notch = (2 * ahead + ARROW + aside) * 4 / 9;
    match within_flank.min(within_notch) {
        ..0 => UnpackedTexel::default(),
        0..10 => UnpackedTexel::solid(Rgb::BLACK, 0),
        _ => {
            UnpackedTexel::solid(Rgb::WHITE.dim(if (y as i32) < ARROW / 2 { 256 } else { 208 }), 0)
        }
    }
}
