//! The README and docs/, against the checkout and the command.

mod links;
mod tutorial;

use std::path::Path;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/player")
}
