//! The flags that say how an imported map is read.

use std::path::Path;

use clap::Args;
use twinray_formats::{GameFiles, ImportOptions, MapLegend};

/// The import flags of every command that takes a level.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct MapOptions {
    /// The layer of a Tiled or LDtk map that holds the walls [default: found by its name]
    #[arg(long, value_name = "LAYER")]
    walls: Option<String>,
    /// What the symbols of a text map or a .cub mean, as in '2=door,9=start' [default: guessed]
    #[arg(long, value_name = "SYMBOL=MEANING,...", allow_hyphen_values = true)]
    legend: Option<MapLegend>,
    /// The level of an LDtk project to open [default: its first]
    #[arg(long, value_name = "NAME")]
    ldtk_level: Option<String>,
}

impl MapOptions {
    pub(crate) fn game_files(
        &self,
        path: Option<&Path>,
    ) -> Result<GameFiles, twinray_formats::Error> {
        let Self { walls, legend, ldtk_level } = self.clone();
        let options = ImportOptions { walls, legend: legend.unwrap_or_default(), ldtk_level };
        Ok(GameFiles::open(path)?.with_import_options(options))
    }

    /// Loads a level, a game's first level or the demo, and prints its warnings.
    #[cfg(any(feature = "bench", feature = "parity"))]
    pub(crate) fn load(&self, path: Option<&Path>) -> anyhow::Result<twinray_formats::LoadedLevel> {
        let game_files = self.game_files(path)?;
        let loaded = game_files.load(&game_files.first())?;
        for warning in &loaded.warnings {
            twinray_shell::report(format_args!("warning: {warning}"));
        }
        Ok(loaded)
    }
}
