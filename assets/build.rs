//! Cargo notices when an embedded file changes, but not when one is added, so it is told to watch
//! the folders.

fn main() {
    for folder in ["levels", "sounds", "sprites", "textures"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
