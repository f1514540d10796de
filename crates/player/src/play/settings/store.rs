//! Loading and saving the settings. A file that cannot be parsed is never overwritten, since it may
//! be from a newer Twinray or have only a typing mistake.

use std::path::{Path, PathBuf};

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
    /// What `without_flags` was when the files were last read or written.
    on_disk: Settings,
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
            on_disk: without_flags.clone(),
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
    /// It is an error if a change belongs in a damaged file. The other changes are still written.
    pub(in crate::play) fn write(&mut self) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.is_written, true) {
            return Ok(());
        }
        let mut errors = [None, None];
        let mut files = [0, 1].map(|index| {
            SettingsFile::read(&self.paths[index]).unwrap_or_else(|error| {
                errors[index] = Some(error.context("this file has to be fixed or removed first"));
                self.last_valid[index].clone()
            })
        });
        layers::apply_changes(&mut files, &self.on_disk, &self.without_flags)?;
        let mut outcome = Ok(());
        for (file, error) in files.iter_mut().zip(errors) {
            match error {
                None => file.write()?,
                Some(error) if file.is_edited => outcome = Err(error),
                Some(_) => {}
            }
            file.is_edited = false;
        }
        (self.last_valid, self.on_disk) = (files, self.without_flags.clone());
        outcome
    }
}
