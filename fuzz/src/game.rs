//! The game that the fuzzed levels, saves and replays belong to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::{Table, Value};
use twinray_formats::{AssetKind, GameFiles, Save, write_png};
use twinray_game::{Buttons, Input, PreparedLevel, Simulation};
use twinray_level::Difficulty;
use twinray_session::Session;

use crate::files::{sample, scratch, seed};
use crate::restless::inputs;

/// The tests' sample games as one game. Between them, its levels use every feature.
pub struct FuzzGame {
    /// A session of it.
    pub session: Session,
    /// Its levels.
    pub levels: Vec<Arc<PreparedLevel>>,
    /// Where a save or a replay is put to be read.
    pub file: PathBuf,
}

impl FuzzGame {
    /// The names of its levels, and the files that they are copies of.
    pub fn level_files() -> [(&'static str, PathBuf); 4] {
        [
            ("a.toml", sample("game/tests/rules/busy.toml")),
            ("logic.toml", sample("game/tests/samples/logic/levels/a.toml")),
            ("heights.toml", sample("game/tests/samples/heights/levels/a.toml")),
            ("prefabs.toml", seed("level/prefabs.toml")),
        ]
    }

    /// Makes the game in the folder of the fuzz `target`.
    pub fn new(target: &str) -> Self {
        let folder = scratch(target);
        fs::create_dir_all(folder.join("levels")).unwrap();
        fs::write(folder.join("game.toml"), game_toml()).unwrap();
        for (name, source) in Self::level_files() {
            fs::copy(source, folder.join("levels").join(name)).unwrap();
        }
        let files = GameFiles::open(Some(&folder)).unwrap();
        let levels = Self::level_files().map(|(name, _)| {
            let loaded = files.load(name).unwrap();
            replace_images(&folder, AssetKind::Texture, loaded.art.textures.keys());
            replace_images(&folder, AssetKind::Sprite, loaded.art.sprites.keys());
            Arc::new(PreparedLevel::new(name, loaded.level, loaded.rules))
        });
        let session = Session::start(files, Difficulty::Normal).unwrap();
        Self { session, levels: levels.into(), file: folder.join("input") }
    }

    /// Plays each level from its start, and calls `visit` every half second. Then it does so in
    /// each tick of a bomb's flight and of a cutscene.
    pub fn play_samples(&mut self, mut visit: impl FnMut(&mut Self)) {
        for (seed, level) in (1..).zip(self.levels.clone()) {
            let start = Simulation::new(level.clone(), Difficulty::Normal).state().clone();
            self.session.restore(Save::new(level.file.clone(), String::new(), start)).unwrap();
            for (tick, mut input) in (1_u32..=300).zip(inputs(seed)) {
                if tick < 60 {
                    // Each sample's logic starts just in front of the player.
                    input = Input { forward: twinray_fixed::Fixed::ONE, ..Input::default() };
                }
                self.session.tick(&input, &mut ());
                if tick.is_multiple_of(30) {
                    visit(self);
                }
            }
        }
        self.session.new_game(Difficulty::Hard, false).unwrap();
        for buttons in [Buttons::FIRE, Buttons::CUTSCENE] {
            for _ in 0..8 {
                self.session.tick(&Input { buttons, slot: 3, ..Input::default() }, &mut ());
                visit(self);
            }
        }
    }
}

/// The samples' `game.toml` files, merged.
fn game_toml() -> String {
    let mut merged = Table::new();
    for path in [
        sample("game/tests/rules/rules.toml"),
        sample("game/tests/samples/logic/game.toml"),
        sample("game/tests/samples/heights/game.toml"),
        seed("game.toml"),
    ] {
        for (key, value) in fs::read_to_string(path).unwrap().parse::<Table>().unwrap() {
            match (merged.get_mut(&key), value) {
                (Some(Value::Table(table)), Value::Table(more)) => table.extend(more),
                (_, value) => drop(merged.insert(key, value)),
            }
        }
    }
    merged.to_string()
}

/// Gives the game an image of one pixel for each of `names`, so that its levels load quickly.
fn replace_images<'a>(game: &Path, kind: AssetKind, names: impl Iterator<Item = &'a String>) {
    let folder = game.join(kind.folder());
    fs::create_dir_all(&folder).unwrap();
    for name in names {
        write_png(&folder.join(format!("{name}.png")), 1, 1, &[0]).unwrap();
    }
}
