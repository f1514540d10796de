//! The TOML level: a grid of symbols, a legend that says what each is, and lists of what stands and
//! shines in it. `docs/formats.md` lists the keys.

mod drawing;
mod grid;
mod legend;

use std::collections::BTreeMap;

use twinray_level::record::Property;
use twinray_level::{Level, LevelPart, PartId, PartKind, Problem, Rules, Tile, TileDefaults};

use self::drawing::GridText;
pub use self::drawing::commented_tiles;
use self::grid::Rows;
use self::legend::Legend;
use crate::document::TextDocument;
use crate::edit::{self, TableNode};
use crate::error::{Error, Result, advice, quoted};
use crate::record::{Properties, Reader, Writer, file_properties, keys, schema};
use crate::source_map::SourceMap;
use crate::value::{Tree, Value};

/// The keys of a level's file: the level's own, and those that draw its cells.
fn properties() -> Properties {
    let grid = Property::new("grid", "The cells, as rows of the legend's symbols.");
    let legend = Property::new("legend", "The tile that each symbol of the grid stands for.");
    let mut all = file_properties([&mut Level::default(), &mut TileDefaults::default()]);
    all.push((grid.required(), Box::new(String::new())));
    all.push((legend.required(), Box::new(BTreeMap::<String, Tile>::new())));
    all
}

/// The JSON Schema of a level's file.
pub fn level_schema() -> serde_json::Value {
    let mut schema = schema("A Twinray level", properties());
    schema["properties"]["legend"]["propertyNames"] =
        serde_json::json!({ "minLength": 1, "maxLength": 1 });
    schema
}

/// The text of `level`'s file, which leaves out what a thing has from its kind in `rules`.
///
/// Given the file's `previous` text, it changes only what differs, and keeps the comments, the
/// order, the layout and the legend's symbols; so reading it back may number the tiles otherwise.
/// Angles are written in 512ths of a turn. An EBLN room's lightmap is not written.
pub fn level_to_toml(level: &Level, rules: &Rules, previous: Option<&str>) -> String {
    let (ref level, with_parts) = level.without_parts();
    let mut writer = Writer::for_level(&with_parts, rules);
    let GridText { grid, legend, mut defaults } = GridText::new(level, previous, &mut writer);
    let name = if level.name.is_empty() { String::new() } else { level.default_name.clone() };
    let mut base = Level { name, ..Level::default() };
    let defaults = writer.keys(TableNode::section(), &mut defaults, &mut TileDefaults::default());
    let file = (writer.keys(TableNode::section(), &mut level.clone(), &mut base))
        .insert_before("floor_colour", defaults)
        .insert_before("things", TableNode::section().put("grid", grid))
        .insert_before("lighting", TableNode::section().put("legend", legend));
    edit::write(file, writer.format(), previous)
}

/// Where each part of a level is in its text.
pub(crate) struct TomlSourceMap<'a> {
    root: Value<'a>,
    rows: Rows<'a>,
    /// The legend's entry for each tile.
    entries: Vec<Value<'a>>,
    /// Where each object that is not in the text came from, by its sort and its index.
    parts: BTreeMap<(PartKind, usize), PartId>,
}

/// Reads a level, which has yet to be validated.
pub(crate) fn read<'a>(
    document: &'a TextDocument<'a>,
    tree: &'a Tree<'a>,
    rules: &Rules,
) -> Result<(Level, TomlSourceMap<'a>)> {
    let root = Value::root(document, tree);
    let file = root.table(&keys(&properties()))?;
    let rows = Rows::read(file.require("grid")?)?;
    let mut legend = Legend::read(file)?;
    let cells = rows.cells(&mut legend)?;
    let mut level = Level { cells, tiles: legend.tiles, ..Level::default() };
    let mut source_map =
        TomlSourceMap { root, rows, entries: legend.entries, parts: BTreeMap::new() };
    // Triggers and cutscenes may name the parts of instances, so those are worked out first.
    let mut placed = Level::default();
    Reader::new(rules).keys_where(file, &mut placed, |key| key == "instances")?;
    placed.expand_prefabs(rules).map_err(|problem| source_map.report(&problem))?;
    Reader::for_level(file, rules, &placed).keys(file, &mut level)?;
    if rules.prefabs.values().any(|prefab| !prefab.variables.is_empty()) {
        level.variable_prefix = rules.variable_prefix(&document.file.name());
    }
    level.expand_prefabs(rules).map_err(|problem| source_map.report(&problem))?;
    source_map.parts = level.parts().map(|(kind, at, id)| ((kind, at), id.clone())).collect();
    Ok((level, source_map))
}

impl<'a> TomlSourceMap<'a> {
    /// If `item` is a part: where it came from, its instance, and its overrides there.
    fn part(&self, item: LevelPart) -> Option<(&PartId, Value<'a>, Option<Value<'a>>)> {
        let (kind, index) = item.object()?;
        let id = self.parts.get(&(kind, index))?;
        let instance = self.value_of(LevelPart::Instance(id.instance));
        let mut keys = ["overrides", kind.key(), &id.path].into_iter();
        Some((id, instance, keys.try_fold(instance, Value::child)))
    }

    fn value_of(&self, item: LevelPart) -> Value<'a> {
        if let Some((_, instance, _)) = self.part(item) {
            return instance;
        }
        let nth = |list: Value<'a>, index: usize| list.step(&index.to_string());
        let entry = |list, index| nth(self.root.child(list)?, index);
        let value = match item {
            LevelPart::Start => self.root.child("start"),
            LevelPart::Fog => self.root.child("fog"),
            LevelPart::Lighting | LevelPart::Flashlight => self.root.child("lighting"),
            LevelPart::Tile(index) => self.entries.get(index).copied(),
            LevelPart::Thing(index) => entry("things", index),
            LevelPart::Light(index) => entry("lights", index),
            LevelPart::Transition(index) => entry("transitions", index),
            LevelPart::Trigger(index) => entry("triggers", index),
            LevelPart::Emitter(index) => entry("emitters", index),
            LevelPart::Instance(index) => entry("instances", index),
            LevelPart::Dialog(index) => self.root.child("dialogs").and_then(|dialogs| {
                let by_name = BTreeMap::from_iter(dialogs.children().map(|one| (one.key, one)));
                by_name.into_values().nth(index)
            }),
            LevelPart::Cutscene(index) | LevelPart::String(index, _) => entry("cutscenes", index),
            LevelPart::Command(cutscene, index) => entry("cutscenes", cutscene).map(|track| {
                track.child("commands").and_then(|all| nth(all, index)).unwrap_or(track)
            }),
            LevelPart::Level | LevelPart::Cell(_) => None,
        };
        value.unwrap_or(self.root)
    }
}

impl SourceMap for TomlSourceMap<'_> {
    fn locate(&self, item: LevelPart, field: Option<&str>) -> String {
        if let LevelPart::Cell(cell) = item {
            return self.root.document.place(self.rows.offset(cell));
        }
        if let Some((_, instance, overrides)) = self.part(item) {
            let field = overrides.zip(field).and_then(|(keys, field)| keys.child(field));
            return self.root.document.place(field.unwrap_or(instance).offset());
        }
        let whole = self.value_of(item);
        // A field may be in a table of the item's own, such as `push` or `arrival`.
        // A tile's heights may be the level's.
        let defaults = matches!(item, LevelPart::Tile(_)).then_some(self.root);
        let mut tables = std::iter::once(whole).chain(whole.children()).chain(defaults);
        let part = field.and_then(|field| tables.find_map(|table| table.child(field)));
        self.root.document.place(part.unwrap_or(whole).offset())
    }

    fn locate_problem(&self, problem: &Problem) -> String {
        let table = match (self.part(problem.item), &problem.path[..]) {
            (Some((.., overrides)), [_list, _index, keys @ ..]) => overrides
                .and_then(|own| keys.iter().try_fold(own, |value, key| value.step(key)))
                .filter(|_| !keys.is_empty()),
            (_, keys) => keys.iter().try_fold(self.root, |value, key| value.step(key)),
        };
        match table.filter(|_| !problem.path.is_empty()) {
            Some(table) => {
                let field = problem.fault.field().and_then(|field| table.child(field));
                self.root.document.place(field.unwrap_or(table).offset())
            }
            None => self.locate(problem.item, problem.fault.field()),
        }
    }

    fn report(&self, problem: &Problem) -> Error {
        let within = self.part(problem.item).and_then(|(id, instance, _)| {
            let (part, prefab) = (quoted(&id.path), quoted(instance.child("prefab")?.text().ok()?));
            Some(format!("in the part {part} of the prefab {prefab}, "))
        });
        let cause = format!("{}{problem}{}", within.unwrap_or_default(), advice(&problem.fault));
        Error::new(self.locate_problem(problem), cause)
    }

    fn locate_name(&self, item: LevelPart, name: &str) -> String {
        let whole = self.value_of(item);
        let is_it = |value: &Value<'_>| value.is_text() && value.text() == Ok(name);
        // A tile's floor and ceiling may be the level's.
        let part = (whole.children().chain(self.root.children()))
            .filter(|value| !matches!(value.key, "kind" | "name"))
            .find(is_it)
            .or_else(|| whole.search(&|value| is_it(&value)).filter(|_| item != LevelPart::Level));
        self.root.document.place(part.unwrap_or(whole).offset())
    }
}
