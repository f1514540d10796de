//! Reading one settings file, and editing it with its comments and layout kept.
//!
//! Games that were exported with different versions of Twinray share a file. So a key that this
//! version does not know is passed over, and stays in the file.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer};
use toml::{Table, Value};
use twinray_formats::storage;
use twinray_level::Words;

use super::{FORMAT, SettingId, Settings};

/// The size limit, which is fifty times that of a file with every key.
const MAX_BYTES: u64 = 1 << 16;

/// A valid settings file.
#[derive(Clone)]
pub(super) struct SettingsFile {
    path: PathBuf,
    text: String,
    /// The keys that it has and that this version knows.
    pub(super) values: Table,
    /// A warning for each of its other keys.
    pub(super) unknown_keys: Vec<String>,
    pub(super) is_edited: bool,
}

/// The `format` key, which is read before the rest.
#[derive(Deserialize)]
struct FormatHeader {
    format: u64,
}

impl SettingsFile {
    /// Reads the file at `path`. One that does not exist has no settings.
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let (name, mut bytes) = (path.display(), Vec::new());
        match storage::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::empty(path)),
            Err(error) => Err(anyhow!("{name}: cannot be read: {error}")),
            Ok(length) if length as u64 > MAX_BYTES => {
                Err(anyhow!("{name}: is over {} KiB", MAX_BYTES >> 10))
            }
            Ok(_) => match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Self::parse(path, text.into()),
                _ => Err(anyhow!("{name}: is not UTF-8 text; save it as UTF-8")),
            },
        }
    }

    /// A file at `path` that has no settings.
    pub(super) fn empty(path: &Path) -> Self {
        Self::parse(path, format!("format = {FORMAT}\n"))
            .expect("the format is the only needed key")
    }

    fn parse(path: &Path, text: String) -> anyhow::Result<Self> {
        let name = path.display();
        let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let located = |error: toml::de::Error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            anyhow!("{name}:{line}: {}", error.message().replace(char::is_control, " "))
        };
        match toml::from_str::<FormatHeader>(&text).map_err(located)?.format {
            0 => return Err(anyhow!("{name}: has format 0; write format = {FORMAT}")),
            format if format > FORMAT => {
                return Err(anyhow!(
                    "{name}: has format {format}, which is newer than this Twinray"
                ));
            }
            _ => {}
        }
        let (mut document, mut unknown_keys) =
            (DeTable::parse(&text).map_err(located)?, Vec::new());
        remove_unknown(document.get_mut(), &Settings::default().to_table(), &mut |key, offset| {
            let cause = "is not a setting in this version of Twinray, and is ignored";
            unknown_keys.push(format!("{name}:{}: {key:?} {cause}", line_at(offset)));
        });
        let settings =
            Settings::deserialize(Deserializer::from(document.clone())).map_err(located)?;
        for (setting, key) in SettingId::SLIDERS {
            let [min, max, _] = setting.range();
            if !(min..=max).contains(&setting.get(&settings)) {
                let [min, max] = [min, max].map(|end| setting.text(end, &Words::default()));
                return Err(anyhow!("{name}: {key} runs from {min} to {max}"));
            }
        }
        let values = Table::deserialize(Deserializer::from(document)).map_err(located)?;
        Ok(Self { path: path.into(), text, values, unknown_keys, is_edited: false })
    }

    /// Sets `changes` in its text.
    pub(super) fn edit(&mut self, changes: &Table) -> anyhow::Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let edited = twinray_formats::set_values(&self.text, changes);
        let edited =
            edited.and_then(|text| Self::parse(&self.path, text).ok()).with_context(|| {
                format!(
                    "{}: its layout cannot be kept; change the setting there",
                    self.path.display()
                )
            })?;
        *self = Self { is_edited: true, ..edited };
        Ok(())
    }

    /// Writes it, if it has been edited.
    pub(super) fn write(&self) -> anyhow::Result<()> {
        if self.is_edited {
            storage::write(&self.path, self.text.as_bytes())?;
        }
        Ok(())
    }
}

/// Removes the keys of `table` that `known` lacks, at any depth, and reports each with its offset.
fn remove_unknown(table: &mut DeTable<'_>, known: &Table, report: &mut dyn FnMut(&str, usize)) {
    for (key, mut value) in std::mem::take(table) {
        match (known.get(&**key.get_ref()), value.get_mut()) {
            (None, _) => {
                report(key.get_ref(), key.span().start);
                continue;
            }
            (Some(Value::Table(known)), DeValue::Table(inner)) => {
                remove_unknown(inner, known, report);
            }
            _ => {}
        }
        table.insert(key, value);
    }
}
