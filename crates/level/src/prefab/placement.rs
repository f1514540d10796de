//! The steps that turn a part of a prefab into an object of the level or the prefab that places it.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::rc::Rc;

use super::resolve::{Contents, LocalName};
use super::transform::Transform;
use super::{Instance, Part, Prefab};
use crate::record::{Reference, Scope, ValueMut};
use crate::{Action, fill_placeholders};

/// One instance, with what its prefab holds.
pub(super) struct Placement {
    pub(super) contents: Rc<Contents>,
    pub(super) transform: Transform,
    /// The names that the instance's overrides give its parts.
    new_names: BTreeSet<LocalName>,
    /// The prefix of each of its names and paths.
    pub(super) prefix: String,
    /// The prefix of its variables, which has only the characters that a placeholder allows.
    variable_prefix: String,
}

impl Placement {
    /// For the `instance` called `name`. Variables outlast a level, so theirs start with `level`.
    pub(super) fn new(
        instance: &Instance,
        name: &str,
        level: &str,
        contents: Rc<Contents>,
    ) -> Self {
        let new_names = instance.overrides.entries().filter_map(|(kind, _, values)| {
            Some((kind.reference(), values.get("name")?.boxed().downcast::<String>()?.clone()))
        });
        // A variable's name is letters, digits and `_`, and `a-b` must not share one with `a b`.
        let escaped = |symbol: char| match symbol.is_alphanumeric() || symbol == '_' {
            true => symbol.to_string(),
            false => format!("_{:x}_", u32::from(symbol)),
        };
        let word = |text: &str| String::from_iter(text.chars().map(escaped));
        let owners = [level, name].into_iter().filter(|it| !it.is_empty());
        Self {
            contents,
            transform: Transform::of(instance),
            new_names: new_names.collect(),
            prefix: format!("{name}{}", Prefab::SEPARATOR),
            variable_prefix: owners.map(|owner| word(owner) + "__").collect(),
        }
    }

    /// `part` as the prefab has it, made ready for the instance's overrides.
    pub(super) fn base(&self, part: &Part) -> Part {
        let mut part = part.clone();
        self.transform.targets(&mut part);
        part
    }

    /// Moves a part into position and prefixes its names. Its overrides are already applied.
    pub(super) fn placed(&self, mut part: Part) -> Part {
        self.transform.own_place(&mut part);
        if !part.name().is_empty() {
            part.name_mut().insert_str(0, &self.prefix);
        }
        edit_names(&mut part, |reference, name| {
            self.is_local(reference, name).then(|| self.prefix_of(reference).to_owned() + name)
        });
        part
    }

    /// The inverse of [`placed`](Self::placed).
    pub(super) fn unplaced(&self, mut part: Part) -> Part {
        self.transform.inverse().own_place(&mut part);
        if let Some(name) = part.name().strip_prefix(&self.prefix) {
            *part.name_mut() = name.into();
        }
        edit_names(&mut part, |reference, name| {
            let local = name.strip_prefix(self.prefix_of(reference))?;
            self.is_local(reference, local).then(|| local.into())
        });
        part
    }

    /// Its local names, as they are outside it.
    pub(super) fn full_names(&self) -> impl Iterator<Item = LocalName> {
        let names = self.contents.names.iter().chain(&self.new_names);
        names.map(|(reference, name)| (*reference, self.prefix_of(*reference).to_owned() + name))
    }

    fn is_local(&self, reference: Reference, name: &str) -> bool {
        if reference == Reference::ThingName && name == Action::SUBJECT {
            return false;
        }
        let key = (reference, name.to_owned());
        !name.is_empty() && (self.contents.names.contains(&key) || self.new_names.contains(&key))
    }

    fn prefix_of(&self, reference: Reference) -> &str {
        if reference == Reference::Variable { &self.variable_prefix } else { &self.prefix }
    }
}

/// Replaces each name that `part` uses with what `rename` gives, if it gives anything. Every use
/// of a variable is a [`Reference::Variable`].
fn edit_names(part: &mut Part, rename: impl Fn(Reference, &str) -> Option<String>) {
    let Ok(()) = Scope::default().walk::<Infallible>(part.record_mut(), |_, property, value| {
        let ValueMut::Text(text) = value else { return Ok(()) };
        let new = match property.reference {
            Some(Reference::WrittenVariable) => rename(Reference::Variable, text),
            Some(reference) => rename(reference, text),
            None if property.is_prose => {
                let placeholder =
                    |name: &str| rename(Reference::Variable, name).map(|new| format!("{{{new}}}"));
                Some(fill_placeholders(text, placeholder).into_owned())
            }
            None => None,
        };
        new.into_iter().for_each(|new| *text = new);
        Ok(())
    });
}
