//! Loading and saving the settings. A file that cannot be parsed is never overwritten, since it may
//! be from a newer Twinray or have only a typing mistake.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use toml::Table;
use twinray_shell::report;

use super::file::SettingsFile;
use super::{SettingId, Settings, layers};

/// The current settings, and their files.
pub(in crate::play) struct SettingsStore {
    /// The file that all games share, and this game's own.
    paths: [PathBuf; 2],
    /// Their last valid contents, which stand in for a file while it is damaged.
    last_valid: [SettingsFile; 2],
    /// The settings in use: the files', overridden by this run's flags.
    pub(in crate::play) current: Settings,
    /// The same without the flags.
    without_flags: Settings,
    /// Each value of `without_flags`, as it was when it was last read or written.
    on_disk: Table,
    load_error: Option<String>,
    is_written: bool,
}

impl SettingsStore {
    /// Reads the settings in `folder` for the game whose id is `game`.
    pub(in crate::play) fn open(folder: &Path, game: &str) -> Self {
        let paths =
            [folder.join("settings.toml"), folder.join("games").join(format!("{game}.toml"))];
        let files = paths.each_ref().map(|path| SettingsFile::read(path));
        let load_error = files.iter().find_map(|file| file.as_ref().err()).map(|cause| {
            format!("the settings in this file are not used until it is fixed or removed: {cause}")
        });
        for warning in files.iter().flatten().flat_map(|file| &file.unknown_keys) {
            report(format_args!("warning: {warning}"));
        }
        let last_valid = [0, 1].map(|index| match &files[index] {
            Ok(file) => file.clone(),
            Err(_) => SettingsFile::empty(&paths[index]),
        });
        let without_flags = layers::merged(last_valid.iter().map(|file| &file.values));
        Self {
            paths,
            last_valid,
            current: without_flags.clone(),
            on_disk: without_flags.to_table(),
            without_flags,
            load_error,
            is_written: true,
        }
    }

    /// The error from reading a file, if there was one.
    pub(in crate::play) fn load_error(&self) -> Option<String> {
        self.load_error.clone()
    }

    /// Makes `settings` current. A value from a flag is stored only if the player changes it.
    pub(in crate::play) fn change(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.current, settings.clone());
        let stored = std::mem::replace(&mut self.without_flags, settings);
        for setting in SettingId::SET_BY_FLAGS {
            if setting.get(&self.current) == setting.get(&old) {
                setting.set(&mut self.without_flags, setting.get(&stored));
            }
        }
        self.is_written = false;
    }

    /// Writes what the player has changed, if anything has changed since the last attempt. The files
    /// are read again first, since a text editor or another game may have saved them meanwhile.
    /// It is an error if a change belongs in a damaged file, even in part. That change is tried again
    /// with the next one, and the others are written.
    pub(in crate::play) fn write(&mut self) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.is_written, true) {
            return Ok(());
        }
        let mut errors = [None, None];
        let mut files = [0, 1].map(|index| {
            SettingsFile::read(&self.paths[index]).unwrap_or_else(|error| {
                errors[index] = Some(error);
                self.last_valid[index].clone()
            })
        });
        let (mut on_disk, mut outcome) = (self.on_disk.clone(), Ok(()));
        for (key, value) in self.without_flags.to_table() {
            if on_disk.get(&key) == Some(&value) {
                continue;
            }
            let mut edited = files.clone();
            layers::apply_change(&mut edited, &key, &value)?;
            match edited
                .iter()
                .zip(&errors)
                .find_map(|(file, error)| error.as_ref().filter(|_| file.is_edited))
            {
                Some(error) => {
                    outcome = Err(anyhow!("this file has to be fixed or removed first: {error:#}"));
                }
                None => (files, _) = (edited, on_disk.insert(key, value)),
            }
        }
        for file in &mut files {
            file.write()?;
            file.is_edited = false;
        }
        (self.last_valid, self.on_disk) = (files, on_disk);
        outcome
    }
}
