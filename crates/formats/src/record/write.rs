//! The TOML writer for any record. It builds the [`TableNode`] that the file must match. A key may
//! be left out if the reader would then supply the same value.

use std::collections::BTreeSet;

use twinray_effects::Curve;
use twinray_fixed::Fixed;
use twinray_level::record::{
    CurveKind, Layout, Map, Number, Presence, Property, Reference, Reflect, ReflectList, Scope,
    Tag, ValueMut,
};
use twinray_level::{Command, CommandKind, Cutscene, Level, Operand, PartKind, Rules};

use super::EASES;
use super::indices::{NAMED_LISTS, NameIndex, StringTable, names_in};
use crate::edit::{Node, TableNode, ToNode};

/// Writes the records of one file.
#[derive(Default)]
pub(crate) struct Writer<'a> {
    rules: Option<&'a Rules>,
    names: Vec<NameIndex>,
    /// The entries of those lists that are parts of instances. A change to a prefab renumbers them.
    parts: BTreeSet<(Reference, usize)>,
    /// The strings of the cutscene that is being written.
    strings: StringTable,
    format: i64,
}

impl<'a> Writer<'a> {
    /// For records whose things have their defaults from `rules`.
    pub(crate) fn new(rules: &'a Rules) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }

    /// For `level`, which is played by `rules`.
    pub(crate) fn for_level(level: &Level, rules: &'a Rules) -> Self {
        let names = NAMED_LISTS.map(|(list, _)| NameIndex::new(list, names_in(level, list)));
        let parts = level.parts().filter_map(|(kind, index, _)| match kind {
            PartKind::Thing => Some((Reference::Thing, index)),
            PartKind::Emitter => Some((Reference::Emitter, index)),
            PartKind::Light | PartKind::Trigger => None,
        });
        Self { names: names.into(), parts: parts.collect(), ..Self::new(rules) }
    }

    /// The lowest format that has every key so far written.
    pub(crate) fn format(&self) -> i64 {
        self.format.max(1)
    }

    /// Adds to `table` the keys that turn `base`, which the reader starts from, into `record`.
    pub(crate) fn keys(
        &mut self,
        table: TableNode,
        record: &mut dyn Reflect,
        base: &mut dyn Reflect,
    ) -> TableNode {
        self.table(table, record, base, false)
    }

    fn table(
        &mut self,
        mut table: TableNode,
        record: &mut dyn Reflect,
        base: &mut dyn Reflect,
        is_partial: bool,
    ) -> TableNode {
        let mut is_end_implied = false;
        if let (Some(cutscene), Some(base)) = (record.downcast(), base.downcast::<Cutscene>()) {
            (base.strings, is_end_implied) = (implied_strings(cutscene), has_implied_end(cutscene));
            self.strings = StringTable::new(cutscene.strings.clone());
        }
        Scope::file(self.rules).compare(record, base, |property, value, default| {
            let is_required = property.presence != Presence::Optional && !is_partial;
            let mut is_default = !is_required && default.equals(value);
            // The reader refuses such a number even if it is the default, so an old file loses it.
            if property.only_for.is_some() && matches!(value.value(), ValueMut::Number(_)) {
                return;
            }
            let is_map = matches!(value.value(), ValueMut::Map(_));
            let node = self.value(&property, value, default);
            let node = match node.filter(|_| property.tag != Some(Tag::Key)) {
                None => return,
                // A file cannot remove an entry, so a missing one does not count as a change.
                Some(Node::Table(entries)) if is_map && property.is_partial => {
                    is_default = entries.is_default();
                    Node::Table(entries)
                }
                Some(Node::List(all, layout)) if is_end_implied && property.key == "commands" => {
                    let without_end = Node::List(all[..all.len() - 1].into(), layout);
                    Node::Either(vec![Node::List(all, layout), without_end])
                }
                Some(node) => node,
            };
            self.format = self.format.max(if is_default { 0 } else { property.format });
            table.push(property.key, node, is_default);
        });
        table
    }

    /// The node for `value`, or `None` if it can be written only by omitting its key. `base` has
    /// the same type.
    fn value(
        &mut self,
        property: &Property,
        value: &mut dyn Reflect,
        base: &mut dyn Reflect,
    ) -> Option<Node> {
        let table = || match property.layout {
            Layout::Inline => TableNode::inline(),
            Layout::Rows | Layout::Sections => TableNode::section(),
        };
        Some(match value.value() {
            ValueMut::Flag(flag) => Node::Flag(*flag),
            ValueMut::Number(number) => self.number(property, number),
            ValueMut::Span([least, most]) => {
                let ends = [self.number(property, least), self.number(property, most)];
                let one = (least.get() == most.get()).then(|| ends[0].clone());
                Node::Either(one.into_iter().chain([Node::list(ends, Layout::Inline)]).collect())
            }
            ValueMut::Pair(pair) => pair.to_node(),
            ValueMut::Angle(angle) => angle.to_node(),
            ValueMut::Colour(colour) => Node::Colour(*colour),
            ValueMut::Text(text) => Node::Text(text.clone()),
            ValueMut::Operand(Operand::Number(number)) => Node::Whole((*number).into()),
            ValueMut::Operand(Operand::Variable(name)) => Node::Text(name.clone()),
            ValueMut::Choice(choice) => Node::Word(choice.word()),
            ValueMut::Curve(curve) => self.curve(property, curve),
            ValueMut::Gradient(gradient) => self.list(&property.entry(), &mut gradient.stops),
            ValueMut::Optional(optional) => {
                let mut blank = optional.blank_inner();
                match (optional.inner(), base.value(), blank.value()) {
                    (Some(inner), ValueMut::Optional(base), _) => {
                        match self.value(property, inner, base.fill())? {
                            Node::Table(table) if table.is_default() => {
                                Node::Either(vec![Node::Table(table), Node::Flag(true)])
                            }
                            node => node,
                        }
                    }
                    (_, _, ValueMut::Text(_)) if property.is_override && !property.keeps_empty => {
                        Node::Either(vec![Node::Flag(false), "".to_node()])
                    }
                    _ if property.is_override => Node::Flag(false),
                    (_, _, ValueMut::Text(_)) if !property.keeps_empty => "".to_node(),
                    (_, _, ValueMut::Record(_) | ValueMut::Pair(_)) => Node::Flag(false),
                    _ => return None,
                }
            }
            ValueMut::List(list) => self.list(property, list),
            ValueMut::Map(map) => Node::Table(self.map(table(), property, map, base)),
            ValueMut::Record(record) => {
                let base = property.start(base, "");
                Node::Table(self.table(table(), record, base, property.is_partial))
            }
        })
    }

    fn list(&mut self, property: &Property, list: &mut dyn ReflectList) -> Node {
        let entries = (0..list.count()).filter_map(|index| {
            let mut blank = list.blank_entry();
            self.value(&property.entry(), list.entry(index), &mut *blank)
        });
        Node::List(entries.collect(), property.layout)
    }

    fn map(
        &mut self,
        mut table: TableNode,
        property: &Property,
        map: &mut dyn Map,
        base: &mut dyn Reflect,
    ) -> TableNode {
        let blank = map.blank_entry();
        for (name, entry) in map.entries() {
            let old = match base.value() {
                ValueMut::Map(base) if property.is_partial => {
                    base.find(name).map(|old| old.boxed())
                }
                _ => None,
            };
            let is_default = old.as_ref().is_some_and(|old| old.equals(entry));
            let mut base = old.unwrap_or_else(|| property.start(&mut *blank.boxed(), name).boxed());
            if let Some(node) = self.value(&property.entry(), entry, &mut *base) {
                table.push(name, node, is_default);
            }
        }
        table
    }

    /// An index is written as a name or a text if that means only this entry.
    fn number(&self, property: &Property, number: &dyn Number) -> Node {
        let amount = number.get();
        let (plain, index) = (Node::Whole(amount.whole()), amount.whole() as usize);
        let names = self.names.iter().find(|names| Some(names.reference) == property.reference);
        match (names.and_then(|names| names.name_of(index)), property.reference) {
            (Some(name), Some(list)) if self.parts.contains(&(list, index)) => name.to_node(),
            (Some(name), _) => Node::Either(vec![name.to_node(), plain]),
            (_, Some(Reference::Subtitle | Reference::SoundName)) => {
                self.strings.text_of(index).map_or(plain, ToNode::to_node)
            }
            _ if number.is_decimal() => Node::Decimal(Fixed(amount.0 as i32)),
            _ => plain,
        }
    }

    fn curve(&mut self, property: &Property, curve: &mut Curve) -> Node {
        let is_ease = property.curve == CurveKind::Ease;
        let names = EASES.into_iter().filter(|(_, make)| is_ease && make() == *curve);
        let mut spellings = Vec::from_iter(names.map(|(name, _)| Node::Word(name)));
        let constant = curve.keys.first().filter(|key| *curve == Curve::constant(key.value));
        spellings.extend(constant.map(|key| Node::Decimal(key.value)));
        spellings.push(self.list(&property.entry(), &mut curve.keys));
        Node::Either(spellings)
    }
}

/// The strings that a reader would gather from the commands alone, if they are the cutscene's.
fn implied_strings(cutscene: &Cutscene) -> Vec<String> {
    let mut met = StringTable::default();
    let mut used = cutscene.commands.iter().filter_map(|it| it.kind.clone().string_mut().copied());
    let is_in_order = used
        .all(|index| cutscene.strings.get(index).is_some_and(|text| met.index_of(text) == index));
    if is_in_order && met.list == cutscene.strings { met.list } else { Vec::new() }
}

/// Whether a reader would add the cutscene's last command by itself.
fn has_implied_end(cutscene: &Cutscene) -> bool {
    let [before @ .., last] = &cutscene.commands[..] else { return false };
    before.last().is_some_and(|command| command.kind != CommandKind::End)
        && *last == Command::new(Command::earliest_end(before), CommandKind::End)
}
