//! `cargo xtask`: the jobs that are done to a checkout, in Rust so that they run on every platform.

mod art;

fn main() -> anyhow::Result<()> {
    art::write(std::path::Path::new(&std::env::args().nth(2).unwrap()))
}
