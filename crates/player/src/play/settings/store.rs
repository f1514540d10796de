//! The settings file. One that cannot be understood is never written over, since it may be a newer
//! Twinray's, or one slip away from right.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::Deserialize;

use super::{Dial, FORMAT, Settings};

/// Fifty times what is written.
const MAX_BYTES: u64 = 1 << 16;

pub(in crate::play) struct Store {
    path: PathBuf,
    /// What is in force: the file's settings, under this run's flags.
    pub(in crate::play) current: Settings,
    /// What the file should hold, or why it is left alone.
    kept: Result<Settings, String>,
    is_written: bool,
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

impl Store {
    pub(in crate::play) fn open(folder: &Path) -> Self {
        let path = folder.join("settings.toml");
        let kept = match File::open(&path).and_then(|it| io::read_to_string(it.take(MAX_BYTES + 1)))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Settings::default()),
            Err(error) => Err(format!(" cannot be read: {error}")),
            Ok(text) => parse(&text),
        };
        let kept = kept.map_err(|cause| format!("{}:{cause}", path.display()));
        Self { path, current: kept.clone().unwrap_or_default(), kept, is_written: true }
    }

    /// What is wrong with the file, if anything is.
    pub(in crate::play) fn complaint(&self) -> Option<String> {
        let cause = self.kept.as_ref().err()?;
        Some(format!("the default settings are used until this file is mended or removed: {cause}"))
    }

    /// Puts `settings` in force. What a flag has set is kept only once the player changes it.
    pub(in crate::play) fn change(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.current, settings.clone());
        if let Ok(kept) = &mut self.kept {
            let look = if settings.look == old.look { kept.look } else { settings.look };
            let is_same = settings.renderer == old.renderer;
            let renderer = if is_same { kept.renderer } else { settings.renderer };
            *kept = Settings { look, renderer, ..settings };
        }
        self.is_written = false;
    }

    /// Writes the file, if anything has changed since the last attempt.
    pub(in crate::play) fn write(&mut self) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.is_written, true) {
            return Ok(());
        }
        let place = self.path.display();
        let Ok(kept) = &self.kept else { bail!("{place} has to be mended or removed first") };
        let made = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        made.with_context(|| format!("{place}: cannot be written"))?;
        Ok(twinray_formats::write_atomically(&self.path, toml::to_string(kept)?.as_bytes())?)
    }
}

/// An error is what follows the file's name and a colon.
fn parse(text: &str) -> Result<Settings, String> {
    if text.len() as u64 > MAX_BYTES {
        return Err(format!(" is over {} KiB", MAX_BYTES >> 10));
    }
    let located = |error: toml::de::Error| {
        let before = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
        format!("{line}: {}", error.message().replace(char::is_control, " "))
    };
    let Version { format } = toml::from_str(text).map_err(located)?;
    if format > FORMAT {
        return Err(format!(" has format {format}, which is newer than this Twinray"));
    }
    if format == 0 {
        return Err(format!(" has format 0; write format = {FORMAT}"));
    }
    let settings: Settings = toml::from_str(text).map_err(located)?;
    for (dial, key) in Dial::SLIDERS {
        let [least, most, _] = dial.range();
        if !(least..=most).contains(&dial.get(&settings)) {
            return Err(format!(" {key} runs from {} to {}", dial.text(least), dial.text(most)));
        }
    }
    Ok(settings)
}
