//! The art of Relay: a silent station on an ice moon, under a ringed planet.
//!
//! Its sheets are cut in Studio, so only pictures and sounds are made here. A change to the size or
//! the order of a sheet's frames needs the same change in that sheet's file.

mod font;
mod palette;
mod sounds;
mod space;
mod sprites;
mod textures;
mod theme;

use crate::Folder;

pub(super) const SOUNDS: Folder = ("examples/relay/sounds", sounds::ALL);
pub(super) const TEXTURES: Folder = ("examples/relay/textures", textures::ALL);
pub(super) const SPRITES: Folder = ("examples/relay/sprites", sprites::ALL);
/// A theme's pictures are sprites too.
pub(super) const THEME: Folder = (SPRITES.0, theme::ALL);
pub(super) const FONTS: Folder =
    ("examples/relay/fonts", &[("relay", font::regular), ("relay_bold", font::bold)]);
pub(super) const ICON: Folder = ("examples/relay", &[("icon", theme::icon)]);
pub(super) const FOLDERS: &[Folder] = &[SOUNDS, TEXTURES, SPRITES, THEME, FONTS, ICON];
