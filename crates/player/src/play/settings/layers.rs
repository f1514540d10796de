//! The two layers of settings: the file that all games share, and one game's file over it.

use toml::{Table, Value};
use twinray_shell::Control;

use super::Settings;
use super::file::SettingsFile;

const BINDINGS: &str = "bindings";
/// The keys that go in a game's own file, unless the shared one has them. The right brightness, window
/// and pace depend on the game, and only some games have jumping and crouching.
const GAME_KEYS: [&str; 5] = ["fullscreen", "brightness", "always_run", "jump", "crouch"];

/// The settings that the values of valid files give, when each is laid over those before it.
pub(super) fn merged<'a>(layers: impl IntoIterator<Item = &'a Table>) -> Settings {
    let (mut values, mut bindings) = (Table::new(), Table::new());
    for layer in layers {
        values.extend(layer.clone());
        let Some(Value::Table(own)) = values.remove(BINDINGS) else { continue };
        // A control has one action, so a later layer takes it from an earlier one.
        let control = |name: &Value| name.as_str()?.parse::<Control>().ok();
        let taken = Vec::from_iter(own.values().filter_map(Value::as_array).flatten().map(control));
        for controls in bindings.iter_mut().filter_map(|(_, controls)| controls.as_array_mut()) {
            controls.retain(|name| !taken.contains(&control(name)));
        }
        bindings.extend(own);
    }
    values.insert(BINDINGS.into(), bindings.into());
    values.try_into().expect("each layer is valid, and no control is bound twice")
}

/// Edits the files so that the setting `key` has `value`. All the bindings are one setting.
pub(super) fn apply_change(
    [shared, game]: &mut [SettingsFile; 2],
    key: &str,
    value: &Value,
) -> anyhow::Result<()> {
    let in_files = |shared: &SettingsFile, game: &SettingsFile| {
        merged([&shared.values, &game.values]).to_table()
    };
    let mut wanted = in_files(shared, game);
    wanted.insert(key.into(), value.clone());
    // The game's file comes first, so that a control which it takes stays bound in other games. The
    // first pass may free a control, which returns by default to an action that both files leave
    // out. The second pass unbinds it.
    for _ in 0..2 {
        let changes = differences(&in_files(shared, game), &wanted);
        game.edit(&for_game(changes, Some(&shared.values), Some(&game.values)))?;
        shared.edit(&differences(&in_files(shared, game), &wanted))?;
    }
    Ok(())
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

/// Those of `changes` that go in the game's file, given the same table of each file.
fn for_game(changes: Table, shared: Option<&Table>, game: Option<&Table>) -> Table {
    let own = changes.into_iter().filter_map(|(key, value)| {
        let [in_shared, in_game] = [shared, game].map(|table| table?.get(&key));
        if let Value::Table(inner) = value {
            let [shared, game] = [in_shared, in_game].map(|value| value?.as_table());
            let inner = for_game(inner, shared, game);
            return (!inner.is_empty()).then(|| (key, inner.into()));
        }
        let is_own = in_game.is_some() || in_shared.is_none() && GAME_KEYS.contains(&&*key);
        is_own.then_some((key, value))
    });
    own.collect()
}
