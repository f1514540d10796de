//! Loading and saving the settings. A file that cannot be parsed is never overwritten, since it may
//! be from a newer Twinray or have only a typing mistake.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use twinray_formats::storage;

use super::Settings;
use super::file::SettingsFile;

/// The current settings, and their file.
pub(in crate::play) struct SettingsStore {
    path: PathBuf,
    /// The settings in use: the file's, overridden by this run's flags.
    pub(in crate::play) current: Settings,
    /// The same without the flags.
    without_flags: Settings,
    /// What `without_flags` was when the file was last read or written.
    on_disk: Settings,
    load_error: Option<String>,
    is_written: bool,
}

impl SettingsStore {
    pub(in crate::play) fn open(folder: &Path) -> Self {
        let path = folder.join("settings.toml");
        let (name, file) = (path.display(), SettingsFile::read(&path));
        let load_error = file.as_ref().err().map(|cause| {
            format!(
                "the default settings are used until this file is fixed or removed: {name}:{cause}"
            )
        });
        let without_flags = file.unwrap_or_default().settings;
        Self {
            path,
            current: without_flags.clone(),
            on_disk: without_flags.clone(),
            without_flags,
            load_error,
            is_written: true,
        }
    }

    /// The error from reading the file, if there was one.
    pub(in crate::play) fn load_error(&self) -> Option<String> {
        self.load_error.clone()
    }

    /// Makes `settings` current. A value from a flag is stored only if the player changes it.
    pub(in crate::play) fn change(&mut self, settings: Settings) {
        let (old, without_flags) =
            (std::mem::replace(&mut self.current, settings.clone()), &self.without_flags);
        let look = if settings.look == old.look { without_flags.look } else { settings.look };
        let is_same = settings.renderer == old.renderer;
        let renderer = if is_same { without_flags.renderer } else { settings.renderer };
        let is_same = settings.fullscreen == old.fullscreen;
        let fullscreen = if is_same { without_flags.fullscreen } else { settings.fullscreen };
        self.without_flags = Settings { look, renderer, fullscreen, ..settings };
        self.is_written = false;
    }

    /// Writes what the player has changed, if anything has changed since the last attempt. The file
    /// is read again first, since a text editor or another game may have saved it meanwhile.
    pub(in crate::play) fn write(&mut self) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.is_written, true) {
            return Ok(());
        }
        let name = self.path.display();
        let unwritable = || format!("{name}: cannot be written");
        storage::create_folder(&self.path)?;
        let Ok(file) = SettingsFile::read(&self.path) else {
            bail!("{name} has to be fixed or removed first");
        };
        let text =
            file.with_changes(&self.on_disk, &self.without_flags).with_context(unwritable)?;
        storage::write(&self.path, text.as_bytes())?;
        self.on_disk = self.without_flags.clone();
        Ok(())
    }
}
