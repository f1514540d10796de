//! Makes every built-in picture: a stone keep by moonlight.
//!
//! A texture is a function from a point to a colour and a height, which [`relief`] lights. A sprite
//! is a handful of [`solid`]s, which [`camera`] photographs. Both are kept bright and neutral,
//! because the engine's light only ever darkens and tints them.
//!
//! A test holds the committed pictures to what this code makes, on every platform. So it uses only
//! the float operations that IEEE 754 rounds exactly: no `powf`, `exp` or `sin`, and none of glam's
//! SIMD types. [`curve`] has the trigonometry.
#![expect(clippy::float_arithmetic, reason = "art is made ahead of time, not by the engine")]

mod asset;
mod camera;
mod canvas;
mod curve;
mod material;
mod noise;
mod outline;
mod palette;
mod relief;
mod solid;
mod sprites;
mod textures;

use std::path::Path;

use anyhow::{Context, Result};

use asset::Asset;

/// A picture's name, and what makes it.
type Recipe = (&'static str, fn() -> Asset);

const FOLDERS: [(&str, &[Recipe]); 2] = [("textures", textures::ALL), ("sprites", sprites::ALL)];

/// Writes every picture, with its glow map and description, into the game folder `game`.
pub(crate) fn write(game: &Path) -> Result<()> {
    for (folder, recipes) in FOLDERS {
        for (name, make) in recipes {
            for (file, contents) in make().files(name) {
                let path = game.join(folder).join(file);
                std::fs::write(&path, contents.encode()?)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        eprintln!("Made {} {folder}.", recipes.len());
    }
    Ok(())
}

#[cfg(test)]
mod tests;
