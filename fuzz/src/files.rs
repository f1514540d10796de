//! The samples, seeds and folders of the fuzz targets.

use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::write_png;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The file at `path` in `crates`.
pub fn sample(path: &str) -> PathBuf {
    Path::new(HERE).join("../crates").join(path)
}

/// The file or folder at `path` in `seeds`.
pub fn seed(path: &str) -> PathBuf {
    Path::new(HERE).join("seeds").join(path)
}

/// The contents of every file in `folder`.
pub fn files_in(folder: &Path) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| fs::read(path).unwrap()).collect()
}

/// A folder that only the fuzz `target` writes to.
pub fn scratch(target: &str) -> PathBuf {
    folder("target/scratch", target)
}

/// The folder that the maps of `target` are read in, which no path in them may lead out of. It
/// holds the files in the target's seeds, and `n.png`, a row of eight tiles with clear pixels.
pub fn map_folder(target: &str) -> PathBuf {
    let folder = scratch(target);
    for entry in fs::read_dir(seed(target)).into_iter().flatten().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    let pixels = Vec::from_iter((0..32_u32).map(|index| index * 0x0807_0503));
    write_png(&folder.join("n.png"), 16, 2, &pixels).unwrap();
    folder
}

/// Adds `seeds` to the corpus of `target`.
pub fn seed_corpus(target: &str, seeds: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let corpus = folder("corpus", target);
    for (index, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

fn folder(parent: &str, name: &str) -> PathBuf {
    let folder = Path::new(HERE).join(parent).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}
