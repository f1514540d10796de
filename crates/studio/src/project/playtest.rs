//! Playtests, which run the open level in a temporary copy of the game.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use twinray_formats::GameFiles;
use twinray_shell::{BackgroundTask, Waker};
use twinray_sound::check_sound;

use super::{ProjectSnapshot, ScratchFolder};

/// The first argument that makes the rest a `twinray` command line.
pub(crate) const AS_PLAYER: &str = "--as-player";

/// Loads every level of the game in `folder` that can be reached from `start`, which is a level or
/// the game itself. Returns an error for each thing that is missing or broken.
pub(super) fn check_reachable(folder: &ScratchFolder, start: &Path) -> Vec<String> {
    let game_files = match GameFiles::open(Some(start)) {
        Ok(game_files) => game_files,
        Err(error) => return vec![folder.hide_in(&error.to_string())],
    };
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![(game_files.first(), None)]);
    let (mut errors, loader) = (Vec::new(), game_files.loader());
    while let Some((file, from)) = waiting.pop() {
        if !seen.insert(file.clone()) {
            continue;
        }
        let loaded = match (loader.load(&file), from) {
            (Ok(loaded), _) => loaded,
            (Err(error), from) => {
                let way = from.map(|from| format!("{from} leads to {file}: ")).unwrap_or_default();
                errors.push(format!("{way}{error}"));
                continue;
            }
        };
        for (name, _) in loaded.level.needs(&loaded.rules).required_sounds(&loaded.rules) {
            if !loaded.sounds.contains_key(name) {
                errors.push(format!("{file} needs the sound \"{name}\", which is missing"));
            }
        }
        let damaged = loaded.sounds.values().filter_map(|sound| check_sound(sound).err());
        errors.extend(damaged.map(|error| error.to_string()));
        waiting.extend(loaded.level.exits().map(|to| (to.clone(), Some(file.clone()))));
    }
    let errors = errors.iter().map(|fault| folder.hide_in(fault));
    Vec::from_iter(errors.collect::<BTreeSet<_>>())
}

/// A copy of the game, and the player that is running it. Dropping it ends both.
pub(crate) struct Playtest {
    level: PathBuf,
    player: Option<Child>,
    /// All that the player writes to standard error, which ends when the player does.
    stderr: BackgroundTask<String>,
    folder: ScratchFolder,
}

impl Playtest {
    /// Copies and checks the game. The error lists the problems that prevent playing it.
    pub(crate) fn prepare(snapshot: &ProjectSnapshot) -> Result<Self, Vec<String>> {
        let copy = || -> anyhow::Result<Self> {
            let folder = ScratchFolder::new()?;
            let level = snapshot.write_game(folder.path())?;
            Ok(Self { level, player: None, stderr: BackgroundTask::default(), folder })
        };
        let playtest = copy().map_err(|error| vec![format!("{error:#}")])?;
        let errors = check_reachable(&playtest.folder, &playtest.level);
        if errors.is_empty() { Ok(playtest) } else { Err(errors) }
    }

    /// Runs `program`, which is the editor's own, as the player.
    pub(crate) fn start(
        &mut self,
        program: &Path,
        flags: &[OsString],
        wake: &Waker,
    ) -> anyhow::Result<()> {
        let mut command = Command::new(program);
        command.args([AS_PLAYER, "play"]).arg(&self.level).args(flags);
        command.args(["--playtest", "--saves"]).arg(self.folder.path().join("saves"));
        // With the lock, a player that outlives a killed editor keeps its copy of the game.
        let player = command.stdin(self.folder.share_lock()?).stderr(Stdio::piped()).spawn();
        let mut player =
            player.with_context(|| format!("{} would not start", program.display()))?;
        let mut errors = player.stderr.take().expect("it was asked for");
        self.stderr.start(wake, move || {
            let mut bytes = Vec::new();
            errors.read_to_end(&mut bytes).ok();
            String::from_utf8_lossy(&bytes).into()
        });
        self.player = Some(player);
        Ok(())
    }

    /// The player's result once it has exited. The error holds what it wrote to standard error.
    pub(crate) fn outcome(&mut self) -> Option<Result<(), String>> {
        let stderr = self.stderr.poll()?;
        Some(match self.player.take()?.wait() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("{stderr}The player ended with {status}.")),
            Err(error) => Err(error.to_string()),
        })
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        if let Some(mut player) = self.player.take() {
            player.kill().and_then(|()| player.wait()).ok();
        }
    }
}
