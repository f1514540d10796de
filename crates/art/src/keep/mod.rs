//! The built-in art, which is the demo's: a stone keep by moonlight, and at dawn.
//!
//! The files are published as one crate, whose archive must stay under the registry's 10 MiB. That
//! is why the largest are [quantised](crate::float_image::FloatImage::quantised).

mod badge;
mod materials;
mod palette;
mod sounds;
mod sprites;
mod textures;

use crate::Folder;

pub(super) const SOUNDS: Folder = ("assets/sounds", sounds::ALL);
pub(super) const TEXTURES: Folder = ("assets/textures", textures::ALL);
pub(super) const SPRITES: Folder = ("assets/sprites", sprites::ALL);
pub(super) const FOLDERS: &[Folder] = &[SOUNDS, TEXTURES, SPRITES];
