//! The ways to go through a record's properties.

use super::{Presence, Property, Reference, Reflect, ValueMut};
use crate::{Operand, Rules};

/// What a description can depend on, besides its own record.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    /// The game's rules, if they are known. A thing has its defaults from its kind.
    pub rules: Option<&'a Rules>,
    /// Whether the keys are to be exactly those of a file. Otherwise a position is one value.
    pub is_file: bool,
}

/// The visitor that a record passes its properties to.
pub struct Visitor<'a> {
    /// The scope of the visit.
    pub scope: Scope<'a>,
    pub(super) each: &'a mut dyn FnMut(Property, &mut dyn Reflect) -> bool,
}

/// One step of the path from a record to a value inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A record's key.
    Key(&'static str),
    /// A list's entry.
    Index(usize),
    /// A map's entry, with its place in the order of names.
    Name(usize, String),
}

/// A record as it is with one of the words of its tag.
pub struct Variant {
    /// The tag and the word, unless the record has no tag.
    pub tag: Option<(Property, &'static str)>,
    /// Every property that it then has, with its value.
    pub properties: Vec<(Property, Box<dyn Reflect>)>,
}

impl<'a> Scope<'a> {
    /// For reading or writing a file.
    pub fn file(rules: Option<&'a Rules>) -> Self {
        Self { rules, is_file: true }
    }

    /// Calls `each` with every property of `record`. `each` returns whether it set the value, so
    /// that the keys whose defaults depend on that value can be updated.
    pub fn visit(
        self,
        record: &mut dyn Reflect,
        mut each: impl FnMut(Property, &mut dyn Reflect) -> bool,
    ) {
        if let ValueMut::Record(record) = record.value() {
            record.describe(&mut Visitor { scope: self, each: &mut each });
        }
    }

    /// Like [`visit`](Self::visit), but stops at the first error.
    pub fn try_visit<E>(
        self,
        record: &mut dyn Reflect,
        mut each: impl FnMut(Property, &mut dyn Reflect) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        self.visit(record, |property, value| {
            outcome.is_ok()
                && each(property, value).map_err(|error| outcome = Err(error)) == Ok(true)
        });
        outcome
    }

    /// Every property of `record`, with a copy of its value.
    pub fn properties(self, record: &mut dyn Reflect) -> Vec<(Property, Box<dyn Reflect>)> {
        let mut properties = Vec::new();
        self.visit(record, |property, value| {
            properties.push((property, value.boxed()));
            false
        });
        properties
    }

    /// What `record` is with each word of its tag. One with no tag has one variant.
    pub fn variants(self, record: &mut dyn Reflect) -> Vec<Variant> {
        let mut properties = self.properties(record);
        let tag = properties.iter_mut().find_map(|(property, value)| match value.value() {
            ValueMut::Choice(choice) if property.tag.is_some() => Some((*property, choice.words())),
            _ => None,
        });
        let Some((tag, words)) = tag else { return vec![Variant { tag: None, properties }] };
        let variant = |&word| {
            let mut copy = record.boxed();
            self.choose(&mut *copy, word);
            Variant { tag: Some((tag, word)), properties: self.properties(&mut *copy) }
        };
        words.iter().map(variant).collect()
    }

    /// Gives the tag of `record` one of its words.
    pub fn choose(self, record: &mut dyn Reflect, word: &'static str) {
        self.visit(record, |property, value| {
            if let (Some(_), ValueMut::Choice(choice)) = (property.tag, value.value()) {
                choice.choose(word);
            }
            false
        });
    }

    /// Calls `each` with every property of `record`, its value, and the value that it would have if
    /// a file left that key out. It finds those as a reader does: by setting the keys of `base`,
    /// which is what the reader starts from, one at a time.
    pub fn compare(
        self,
        record: &mut dyn Reflect,
        base: &mut dyn Reflect,
        mut each: impl FnMut(Property, &mut dyn Reflect, &mut dyn Reflect),
    ) {
        let mut values = self.properties(record);
        self.visit(base, |property, default| {
            let found = values.iter_mut().find(|(own, _)| own.key == property.key);
            let Some((own, value)) = found.filter(|(own, _)| !own.is_unset()) else { return false };
            let property = if property.is_override { *own } else { property };
            let is_given = property.presence != Presence::Optional || !default.equals(&**value);
            each(property, &mut **value, default);
            default.assign(&**value);
            is_given
        });
    }

    /// Calls `each` with every value inside `record`, however deep, and the path to it. A list or a
    /// map comes before its entries. It stops at the first error.
    pub fn walk<E>(
        self,
        record: &mut dyn Reflect,
        mut each: impl FnMut(&[Step], &Property, ValueMut<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.walk_from(&mut Vec::new(), &Property::new("", ""), record, &mut each)
    }

    fn walk_from<E>(
        self,
        path: &mut Vec<Step>,
        property: &Property,
        value: &mut dyn Reflect,
        each: &mut impl FnMut(&[Step], &Property, ValueMut<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        each(path, property, value.value())?;
        let mut descend = |step: Option<Step>, property: &Property, value: &mut dyn Reflect| {
            let depth = path.len();
            path.extend(step);
            self.walk_from(path, property, value, each).map(|()| path.truncate(depth))
        };
        match value.value() {
            ValueMut::Optional(optional) => {
                optional.inner().map_or(Ok(()), |inner| descend(None, property, inner))
            }
            ValueMut::List(list) => (0..list.count())
                .try_for_each(|at| descend(Some(Step::Index(at)), property, list.entry(at))),
            ValueMut::Map(map) => {
                map.entries().into_iter().enumerate().try_for_each(|(at, (name, entry))| {
                    descend(Some(Step::Name(at, name.into())), property, entry)
                })
            }
            ValueMut::Operand(Operand::Variable(name)) => {
                descend(None, &property.refers_to(Reference::Variable), name)
            }
            ValueMut::Record(record) => self.try_visit(record, |property, value| {
                descend(Some(Step::Key(property.key)), &property, value).map(|()| false)
            }),
            _ => Ok(()),
        }
    }

    /// Lets `edit` change every reference inside `record`. `edit` returns false if the target no
    /// longer exists. The nearest `Option` or list entry around that value is then removed.
    pub fn edit_references(
        self,
        record: &mut dyn Reflect,
        mut edit: impl FnMut(Reference, ValueMut<'_>) -> bool,
    ) {
        self.survives(None, record, &mut edit);
    }

    fn survives(
        self,
        reference: Option<Reference>,
        value: &mut dyn Reflect,
        edit: &mut dyn FnMut(Reference, ValueMut<'_>) -> bool,
    ) -> bool {
        let mut survives = true;
        match (value.value(), reference) {
            (ValueMut::Optional(optional), _) => {
                if optional.inner().is_some_and(|inner| !self.survives(reference, inner, edit)) {
                    optional.clear();
                }
            }
            (ValueMut::List(list), _) => {
                list.keep(&mut |entry| self.survives(reference, entry, edit));
            }
            (ValueMut::Map(map), None) => {
                for (_, entry) in map.entries() {
                    self.survives(None, entry, edit);
                }
            }
            (ValueMut::Record(record), _) => self.visit(record, |property, value| {
                survives &= self.survives(property.reference, value, edit);
                false
            }),
            (ValueMut::Operand(Operand::Variable(name)), _) => {
                survives = edit(Reference::Variable, ValueMut::Text(name));
            }
            (value, Some(reference)) => survives = edit(reference, value),
            (_, None) => {}
        }
        survives
    }
}
