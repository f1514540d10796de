//! Reading `settings.toml`, and editing it with its comments and layout kept.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::Context;
use serde::Deserialize;
use toml::{Table, Value};
use twinray_formats::storage;
use twinray_level::Words;

use super::{FORMAT, SettingId, Settings};

/// The size limit, which is fifty times that of a usual file.
const MAX_BYTES: u64 = 1 << 16;

/// A parsed settings file.
#[derive(Default)]
pub(super) struct SettingsFile {
    /// It is `None` if there is no file yet.
    text: Option<String>,
    pub(super) settings: Settings,
}

/// The `format` key, which is read before the rest.
#[derive(Deserialize)]
struct FormatHeader {
    format: u64,
}

impl SettingsFile {
    /// Reads the file at `path`. An error's text is to follow the file's name and a colon.
    pub(super) fn read(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        match storage::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(format!(" cannot be read: {error}")),
            Ok(length) if length as u64 > MAX_BYTES => {
                Err(format!(" is over {} KiB", MAX_BYTES >> 10))
            }
            Ok(_) => match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Self::parse(text.into()),
                _ => Err(" is not UTF-8 text; save it as UTF-8".into()),
            },
        }
    }

    fn parse(text: String) -> Result<Self, String> {
        let located = |error: toml::de::Error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
            format!("{line}: {}", error.message().replace(char::is_control, " "))
        };
        let FormatHeader { format } = toml::from_str(&text).map_err(located)?;
        if format > FORMAT {
            return Err(format!(" has format {format}, which is newer than this Twinray"));
        }
        if format == 0 {
            return Err(format!(" has format 0; write format = {FORMAT}"));
        }
        let settings: Settings = toml::from_str(&text).map_err(located)?;
        for (setting, key) in SettingId::SLIDERS {
            let [min, max, _] = setting.range();
            if !(min..=max).contains(&setting.get(&settings)) {
                return Err(format!(
                    " {key} runs from {} to {}",
                    setting.text(min, &Words::default()),
                    setting.text(max, &Words::default())
                ));
            }
        }
        Ok(Self { text: Some(text), settings })
    }

    /// The file's text, with each setting that differs between `old` and `new` as it is in `new`.
    pub(super) fn with_changes(mut self, old: &Settings, new: &Settings) -> anyhow::Result<String> {
        const FAILED: &str = "its layout cannot be kept; change the setting in the file";
        let (old, mut wanted) = (as_table(old), as_table(&self.settings));
        wanted.extend(as_table(new).into_iter().filter(|(key, value)| old.get(key) != Some(value)));
        // The first pass may free a control, which then returns by default to an action that the
        // file leaves out. The second pass unbinds it.
        for _ in 0..2 {
            let Some(text) = &self.text else { break };
            let changes = differences(&as_table(&self.settings), &wanted);
            let edited = twinray_formats::set_values(text, &changes);
            self = edited.and_then(|text| Self::parse(text).ok()).context(FAILED)?;
        }
        self.text.map_or_else(|| Ok(toml::to_string(&wanted.try_into::<Settings>()?)?), Ok)
    }
}

fn as_table(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings are a table whose keys are text")
}

/// The values of `new` that `old` does not have.
fn differences(old: &Table, new: &Table) -> Table {
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    let reduced = changed.map(|(key, value)| match (old.get(key), value) {
        (Some(Value::Table(old)), Value::Table(new)) => (key.clone(), differences(old, new).into()),
        _ => (key.clone(), value.clone()),
    });
    reduced.collect()
}
