//! Readers and writers for Twinray's files. Internal to Twinray: its API may change in any release.
//!
//! Loading is all or nothing: a reader parses one format into a [`Level`](twinray_level::Level),
//! the level is validated, and its assets are found and decoded. A reader checks only what is
//! particular to its format. Validation is shared, and uses the reader's source map to say where in
//! the file a problem is.

mod assets;
mod atomic_write;
mod convert;
mod document;
mod ebln;
mod edit;
mod error;
mod game_files;
mod game_id;
mod game_toml;
mod import;
mod input_script;
mod level_toml;
mod lint;
mod load;
mod loader;
mod manifest;
mod output;
mod pack;
mod record;
mod replay;
mod saved_game;
mod source_map;
mod stamp;
pub mod storage;
mod temporary;
mod unsaved;
mod value;
mod vfs;
mod windows_names;

pub use assets::{
    AssetFolder, AssetKind, CellOrder, GlowSettings, SheetBackup, SheetGrid, SheetProblem,
    SheetSettings, SheetSource, SheetState, decode_image_file, image_without_metadata,
};
pub use atomic_write::{rename_over, write_atomically};
pub use convert::ConvertReport;
pub use document::read_text;
pub use ebln::level_to_ebln;
pub use edit::{rename_key, set_values};
pub use error::Error;
pub use game_files::{GameFiles, load};
pub use game_id::{GameId, stable_hash};
pub use game_toml::{game_schema, game_to_toml};
pub use import::{ImportOptions, MapLegend, map_dependencies};
pub use input_script::InputScript;
pub use level_toml::{commented_tiles, level_schema, level_to_toml};
pub use lint::LintReport;
pub use load::{LoadedLevel, builtin_art, level_from_bytes, level_from_bytes_with};
pub use loader::BatchLoader;
pub use manifest::{ICON_FILE, base_rules, builtin_rules};
pub use output::{OutputFile, OutputKind, check_recording, encode_png, write_png};
pub use pack::Pack;
pub use replay::{ReplayEntry, ReplayReader, ReplayWriter};
pub use saved_game::Save;
pub use stamp::Stamp;
pub use unsaved::{LevelFormat, NeighbourLevel};
pub use windows_names::{check_path_names, windows_name_problem};
