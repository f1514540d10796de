//! Every format, read through the crate's public functions from files in a temporary folder.

mod art;
mod ebln;
mod folder;
mod games;
mod import;
mod level_toml;
mod saving;
