//! A thing, whose looks are its kind's unless it says otherwise.

use twinray_level::{Difficulty, DoorBinding, Kind, Rules, Thing};

use crate::error::{Result, quoted, suggestion};
use crate::value::{FromValue, Table, Value};

const KEYS: &[&str] = &[
    "kind",
    "name",
    "sprite",
    "x",
    "y",
    "state",
    "angle",
    "scale",
    "lift",
    "tint",
    "opacity",
    "rotation",
    "additive",
    "from_difficulty",
    "effect",
    "door",
    "key_opens",
    "dialog",
    "patrol",
    "drops",
];

pub(super) fn read(value: Value<'_>, rules: &Rules) -> Result<Thing> {
    let table = value.table(KEYS)?;
    let name = table.or("kind", Kind::DECORATION.to_owned())?;
    let Some(kind) = rules.kinds.get(&name) else {
        let advice = suggestion(&name, rules.kinds.keys().map(String::as_str));
        let cause = format!("the game has no kind of thing {}; {advice}", quoted(&name));
        return Err(table.get("kind").unwrap_or(value).error(cause));
    };
    if kind.sprite.is_none() {
        table.require("sprite")?;
    }
    if name != Kind::SWITCH {
        table.forbid(&["door", "key_opens"], "a switch; add kind = \"switch\"")?;
    }
    let usual = kind.thing(&name, table.position()?);
    Ok(Thing {
        name: table.or("name", usual.name)?,
        sprite: table.or("sprite", usual.sprite)?,
        state: table.optional("state")?,
        angle: table.or("angle", usual.angle)?,
        scale: table.or("scale", usual.scale)?,
        lift: table.or("lift", usual.lift)?,
        tint: table.or("tint", usual.tint)?,
        opacity: table.within_or("opacity", 0..=u8::MAX, usual.opacity)?,
        rotation: table.or("rotation", usual.rotation)?,
        additive: table.or("additive", usual.additive)?,
        from_difficulty: table.or("from_difficulty", usual.from_difficulty)?,
        effect: table.optional("effect")?,
        binding: binding(table)?,
        dialog: table.optional("dialog")?,
        patrol: table.or("patrol", usual.patrol)?,
        drops: table.optional("drops")?,
        ..usual
    })
}

fn binding(table: Table<'_>) -> Result<Option<DoorBinding>> {
    if table.get("door").or(table.get("key_opens")).is_none() {
        return Ok(None);
    }
    let (door, key_opens) = (table.required("door")?, table.or("key_opens", false)?);
    Ok(Some(DoorBinding { door, key_opens }))
}

impl FromValue for Difficulty {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.choice(&Self::ALL.map(|difficulty| (difficulty.name(), difficulty)))
    }
}
