//! Every format, read through the crate's public functions from files in a temporary folder.

mod arbitrary;
mod art;
mod aseprite;
mod builtin;
mod converting;
mod ebln;
mod ebln_writing;
mod folder;
mod fonts;
mod game_files;
mod games;
mod heights;
mod image_files;
mod import;
mod level_toml;
mod manual;
mod metadata;
mod pack;
mod prefabs;
mod rules;
mod rules_writing;
mod saving;
mod schema;
mod script;
mod words;
mod writing;
