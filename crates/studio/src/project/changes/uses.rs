//! The uses of an asset, a level, an entry or a variable in all of a game's files.

use std::path::Path;

use anyhow::{Context, anyhow, bail};
use twinray_formats::{LevelFormat, NeighbourLevel, level_to_ebln, level_to_toml, set_values};
use twinray_level::record::Scope;
use twinray_level::{Level, Rules, TileDefaults, placeholders};

use super::backup::NewContents;
use super::{ChangePlan, ContentId, ContentKind};
use crate::document::{DocumentContent, NewName, Retarget};
use crate::project::save::game_text_over;
use crate::project::{MANIFEST, Project, file_name};

impl Project {
    /// A line for each file that uses `id`, which says where. `content` stands for the open level
    /// and `game.toml`, though a use that is only in their saved files counts too.
    pub(crate) fn uses_of(&self, id: &ContentId, content: &DocumentContent) -> Vec<String> {
        let retarget = self.retarget(id, |_| NewName::Kept);
        let line = |file: &str, parts: Vec<String>| {
            (!parts.is_empty()).then(|| format!("{file}: {}", parts.join(", ")))
        };
        let now_or_saved = |file: &str, uses: &dyn Fn(&DocumentContent) -> Vec<String>| {
            let saved = || line(&format!("{file}, as last saved"), uses(&self.saved));
            line(file, uses(content)).or_else(saved)
        };
        let in_game = || now_or_saved(MANIFEST, &|it| retarget.uses_in_game(it));
        let mut lines = Vec::from_iter(self.is_game().then(in_game).flatten());
        lines.extend(now_or_saved(&self.file(), &|it| retarget.uses_in_level(&it.level)));
        for (path, read) in self.game_files.read_levels(&self.saved.rules) {
            let file = file_name(&path);
            lines.extend(match read {
                _ if file == self.file() || id.kind == ContentKind::Level && file == id.name => {
                    None
                }
                Ok(other) => line(&file, retarget.uses_in_level(&other.level)),
                Err(_) => mentions(&path, |text| retarget.is_name(text))
                    .then(|| format!("{file}, which has an error")),
            });
        }
        lines
    }

    /// Adds to `plan` the new text of each saved file whose uses change.
    pub(super) fn follow_in_files(&self, plan: &mut ChangePlan) -> anyhow::Result<()> {
        if plan.retargets.is_empty() && plan.entry.is_none() {
            return Ok(());
        }
        let game = self.followed(self.saved.clone(), plan)?;
        if let Some(file) = self.game.as_ref().filter(|_| self.has_new_game_data(&game)) {
            let old = file.text();
            let renamed = plan.entry.as_ref().zip(old.as_deref());
            let renamed = renamed.and_then(|(entry, text)| entry.follow_in_keys(text));
            let text = game_text_over(renamed.as_deref().or(old.as_deref()), &game).into_bytes();
            plan.edits.writes.push((file.path.clone(), NewContents::Bytes(text)));
        }
        for (path, read) in self.game_files.read_levels(&self.saved.rules) {
            let is_copy = |it: &NewContents| matches!(it, NewContents::CopyOf(of) if *of == path);
            let moved = plan.edits.writes.iter().position(|(_, contents)| is_copy(contents));
            // Levels that are in no game share the assets of their folder, but not their variables.
            let is_unrelated =
                plan.entry.is_some() && !self.is_game() && file_name(&path) != self.file();
            if is_unrelated || plan.edits.removals.contains(&path) && moved.is_none() {
                continue;
            }
            let bytes = match read {
                Ok(old) => followed_file(&old, &game.rules, plan),
                Err(error) if mentions(&path, |text| plan.changes_name(text)) => {
                    Err(anyhow::Error::new(error).context("it has an error"))
                }
                Err(_) => Ok(None),
            };
            let cannot = || format!("The uses in {} cannot be changed", file_name(&path));
            match (bytes.with_context(cannot), moved) {
                (Ok(None), _) => {}
                (Ok(Some(bytes)), Some(at)) => plan.edits.writes[at].1 = NewContents::Bytes(bytes),
                (Ok(Some(bytes)), None) => {
                    plan.edits.writes.push((path, NewContents::Bytes(bytes)));
                }
                (Err(error), _) if plan.keeps_name => plan.notes.push(format!("{error:#}")),
                (Err(error), _) => return Err(error),
            }
        }
        Ok(())
    }

    /// `content` with its uses changed. A level that is in no game cannot change the rules.
    pub(super) fn followed(
        &self,
        mut content: DocumentContent,
        plan: &ChangePlan,
    ) -> anyhow::Result<DocumentContent> {
        plan.follow_in_level(&mut content.level);
        if self.is_game() {
            plan.follow_in_game(&mut content);
        }
        content.level.expand_prefabs(&content.rules).map_err(|problem| anyhow!("{problem}"))?;
        content.validate().map_err(anyhow::Error::msg)?;
        Ok(content)
    }
}

impl ChangePlan {
    fn follow_in_level(&self, level: &mut Level) {
        self.retargets.iter().for_each(|retarget| retarget.follow_in_level(level));
        self.entry.iter().for_each(|entry| entry.follow_in_level(level));
    }

    fn follow_in_game(&self, content: &mut DocumentContent) {
        self.retargets.iter().for_each(|retarget| retarget.follow_in_game(content));
        self.entry.iter().for_each(|entry| entry.follow_in_game(content));
    }

    /// Whether `text` is a name whose uses it changes.
    fn changes_name(&self, text: &str) -> bool {
        self.retargets.iter().any(|retarget| retarget.is_name(text))
            || self.entry.as_ref().is_some_and(|entry| entry.is_old_name(text))
    }
}

/// The new bytes of a level's file, if its uses change.
fn followed_file(
    old: &NeighbourLevel,
    rules: &Rules,
    plan: &ChangePlan,
) -> anyhow::Result<Option<Vec<u8>>> {
    let mut level: Level = old.level.clone();
    plan.follow_in_level(&mut level);
    if level == old.level {
        return Ok(None);
    }
    level.validate_against(rules).map_err(|problem| anyhow!("{problem}"))?;
    let bytes = match LevelFormat::of(&old.path, &old.bytes) {
        LevelFormat::Toml => {
            let text = encoding_rs::UTF_8.decode(&old.bytes).0;
            let previous = with_followed_defaults(&text, &plan.retargets);
            level_to_toml(&level, rules, previous.as_deref().or(Some(&text))).into_bytes()
        }
        LevelFormat::Ebln => level_to_ebln(&level).context("first save it as a .toml level")?,
        LevelFormat::Imported => {
            bail!("an imported map is never written. Save it as a .toml level, and delete the map")
        }
    };
    // The parts of its instances may be all that changed.
    Ok((bytes != old.bytes).then_some(bytes))
}

/// A level's `text` with the uses among its tiles' defaults changed, if it has any. They are only in
/// its file, and writing a level keeps them as they are.
fn with_followed_defaults(text: &str, retargets: &[Retarget]) -> Option<String> {
    let (old, mut new) = (text.parse::<toml::Table>().ok()?, toml::Table::new());
    for (property, _) in Scope::default().properties(&mut TileDefaults::default()) {
        let used = property.reference.zip(old.get(property.key).and_then(toml::Value::as_str));
        let Some((reference, old_name)) = used else { continue };
        let mut name = old_name.to_owned();
        retargets.iter().for_each(|retarget| _ = retarget.follow_name(reference, &mut name));
        new.extend((name != old_name).then(|| (property.key.into(), name.into())));
    }
    (!new.is_empty()).then(|| set_values(text, &new))?
}

/// Whether a level that cannot be read has a name in quotes or in braces, and so may use it.
fn mentions(path: &Path, is_name: impl Fn(&str) -> bool) -> bool {
    let text = twinray_formats::read_text(path, 64).unwrap_or_default();
    text.split(['"', '\'']).chain(placeholders(&text)).any(is_name)
}
