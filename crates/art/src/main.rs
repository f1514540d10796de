//! Makes every picture and sound of the two games: the demo in [`keep`], and [`relay`]. The other
//! modules are what they share.
//!
//! A texture is a function from a point to a colour and a height, which [`relief`] lights. A sprite
//! is a handful of [`solid`]s, which [`camera`] renders. Both are kept bright,
//! because the engine's light only ever darkens and tints them. A sound is a [`signal`] made of
//! sines and filtered noise.
//!
//! A test holds the committed files to what this code makes, on every platform. So it uses only
//! the float operations that IEEE 754 rounds exactly: no `powf`, `exp` or `sin`, and none of glam's
//! SIMD types. [`curve`] has the trigonometry.
#![expect(clippy::float_arithmetic, reason = "art is made ahead of time, not by the engine")]

mod asset;
mod camera;
mod colour;
mod curve;
mod figure;
mod float_image;
mod instruments;
mod keep;
mod lighting;
mod material;
mod model;
mod noise;
mod outline;
mod ray;
mod relay;
mod relief;
mod signal;
mod solid;
mod transform;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use asset::Asset;

/// An asset's name, and the function that makes it.
type Generator = (&'static str, fn() -> Asset);

/// A folder, from the repository's root, and the assets that are made in it.
type Folder = (&'static str, &'static [Generator]);

const GAMES: [&[Folder]; 2] = [keep::FOLDERS, relay::FOLDERS];

fn main() -> Result<()> {
    write(&repository(), &Vec::from_iter(std::env::args().skip(1)))
}

/// Makes assets under `root`: those that one of `wanted` selects, or all if it is empty.
fn write(root: &Path, wanted: &[String]) -> Result<()> {
    let assets = GAMES.into_iter().flatten().flat_map(|&(folder, generators)| {
        generators.iter().map(move |&(name, make)| (Path::new(folder), name, make))
    });
    for wanted in wanted {
        let known = assets.clone().any(|(folder, name, _)| selects(wanted, folder, name));
        ensure!(known, "no asset or folder of assets is called '{wanted}'");
    }
    for (folder, name, make) in assets {
        if wanted.is_empty() || wanted.iter().any(|wanted| selects(wanted, folder, name)) {
            for (file, contents) in make().files(name) {
                let path = root.join(folder).join(file);
                std::fs::write(&path, contents.encode()?)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
            eprintln!("Made {}.", folder.join(name).display());
        }
    }
    Ok(())
}

/// Whether `wanted` is an asset's name, the end of its path, or a folder that holds it.
fn selects(wanted: &str, folder: &Path, name: &str) -> bool {
    !wanted.is_empty() && (folder.join(name).ends_with(wanted) || folder.starts_with(wanted))
}

fn repository() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../.."].iter().collect()
}

#[cfg(test)]
mod tests;
