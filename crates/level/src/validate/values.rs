//! Checks each value against its property: its range, its length, and what it refers to.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use twinray_grid::CELL_UNITS;

use crate::limits::{MAX_EXTENT, MAX_NESTING, MAX_TEXT};
use crate::record::{Amount, Map, Number, Property, Reference, Reflect, Scope, Step, ValueMut};
use crate::{Action, Level, LevelPart, ProblemKind, Rules, TileKind};

/// Whether `name` can only mean a file in the folder where it is looked up, on every system.
pub fn is_bare_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..")
        && !name.contains(|symbol: char| matches!(symbol, '/' | '\\' | ':') || symbol.is_control())
}

pub(super) fn require(holds: bool, fault: ProblemKind) -> Result<(), ProblemKind> {
    if holds { Ok(()) } else { Err(fault) }
}

/// The level and the rules that references are looked up in. If either is absent, references to it
/// are not checked.
pub(super) struct Checker<'a> {
    level: Option<&'a Level>,
    rules: Option<&'a Rules>,
    /// The names of the level's parts.
    names: BTreeMap<Reference, BTreeSet<&'a str>>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(level: Option<&'a Level>, rules: Option<&'a Rules>) -> Self {
        let of_level = |reference| {
            let mut names = level?.names(reference)?;
            match reference {
                Reference::ThingName => _ = names.insert(Action::SUBJECT),
                Reference::TriggerName => {
                    names.extend(rules?.triggers.iter().map(|trigger| trigger.name.as_str()));
                }
                _ => {}
            }
            Some((reference, names))
        };
        Self {
            level,
            rules,
            names: Reference::LEVEL_NAMES.into_iter().filter_map(of_level).collect(),
        }
    }

    /// Finds the first fault in `record`, and the path to the value that has it.
    pub(super) fn check(&self, record: &mut dyn Reflect) -> Result<(), (Vec<Step>, ProblemKind)> {
        Scope { rules: self.rules, is_file: false }.walk(record, |path, property, value| {
            // A level's overrides are checked in the parts that they have changed.
            if let [Step::Key("instances"), _, Step::Key("overrides"), ..] = path {
                return Ok(());
            }
            let is_nested =
                |step: &&Step| matches!(step, Step::Key("then" | "else" | "all" | "any" | "not"));
            if path.len() > MAX_NESTING && path.iter().filter(is_nested).count() > MAX_NESTING {
                return Err((path.into(), ProblemKind::TooDeep { limit: MAX_NESTING }));
            }
            let excess = match value {
                ValueMut::List(list) if list.count() > property.count[1] => {
                    Step::Index(property.count[1])
                }
                ValueMut::Map(map) => match self.map(property, map) {
                    Ok(None) => return Ok(()),
                    Ok(Some(excess)) => excess,
                    Err(fault) => return Err((path.into(), fault)),
                },
                value => {
                    return self.value(path, property, value).map_err(|fault| (path.into(), fault));
                }
            };
            let (entry, [_, limit]) = ([path, &[excess]].concat(), property.count);
            let is_item = self.level.is_some() && LevelPart::at(&entry) != LevelPart::at(path);
            Err(match entry.last() {
                Some(Step::Index(_)) if !is_item => (
                    path.into(),
                    ProblemKind::TooLong { field: property.key, units: "entries", limit },
                ),
                _ => (entry, ProblemKind::TooMany { limit }),
            })
        })
    }

    /// Checks the names in `map`, and gives the first entry that is past its limit.
    fn map(&self, property: &Property, map: &mut dyn Map) -> Result<Option<Step>, ProblemKind> {
        let (entries, [_, limit]) = (map.entries(), property.count);
        for (name, _) in &entries {
            self.name(property, name)?;
            let wanted = "a table whose entries all have names";
            let fault = ProblemKind::MustBe { field: property.key, wanted };
            require(!(property.is_partial && name.is_empty()), fault)?;
        }
        Ok(entries.get(limit).map(|&(name, _)| Step::Name(limit, name.into())))
    }

    fn value(
        &self,
        path: &[Step],
        property: &Property,
        value: ValueMut<'_>,
    ) -> Result<(), ProblemKind> {
        let field = property.key;
        let within = |field, number: &dyn Number| {
            let (value, [min, max]) = (number.get(), property.limits(number));
            require(
                (min..=max).contains(&value),
                ProblemKind::OutOfRange { field, value, min, max },
            )
        };
        let is_allowed = |is_given: bool| match property.only_for {
            Some(owner) if is_given => Err(ProblemKind::OnlyFor { field, owner }),
            _ => Ok(()),
        };
        match value {
            ValueMut::Flag(flag) => is_allowed(*flag),
            ValueMut::Optional(optional) => is_allowed(optional.inner().is_some()),
            ValueMut::List(list) => {
                is_allowed(list.count() > 0)?;
                let fault = ProblemKind::MustBe { field, wanted: "a list that is not empty" };
                require(list.count() >= property.count[0], fault)
            }
            ValueMut::Number(number) if matches!(path, [.., Step::Name(..)]) => {
                within("a count of", number)
            }
            ValueMut::Number(number) => {
                self.index(path, property, number.get().whole() as usize)?;
                within(field, number)
            }
            ValueMut::Span([least, most]) => {
                within(field, least).and(within(field, most))?;
                require(
                    least.get() <= most.get(),
                    ProblemKind::MustBe { field, wanted: "[least, most]" },
                )
            }
            // A prefab's places count from its origin, in every direction.
            ValueMut::Pair(pair)
                if path[0] == Step::Key("prefabs") && property.reference.is_some() =>
            {
                let property = property.range(-MAX_EXTENT..=MAX_EXTENT);
                self.value(&path[1..], &property, ValueMut::Pair(pair))
            }
            ValueMut::Pair(pair) => {
                self.place(path, property, *pair)?;
                let [x, y] = if field == "position" { ["x", "y"] } else { [field; 2] };
                within(x, &pair.x).and(within(y, &pair.y))
            }
            ValueMut::Angle(angle) => within(field, &angle.to_512ths()),
            ValueMut::Colour(colour) => check_colour(field, colour.0),
            ValueMut::Text(text) => check_text(property, text).and(self.name(property, text)),
            ValueMut::Curve(curve) => {
                curve.validate().map_err(|flaw| ProblemKind::Flawed { field, flaw })
            }
            ValueMut::Gradient(gradient) => {
                gradient.validate().map_err(|flaw| ProblemKind::Flawed { field, flaw })
            }
            ValueMut::Operand(_) | ValueMut::Choice(_) | ValueMut::Map(_) | ValueMut::Record(_) => {
                Ok(())
            }
        }
    }

    fn name(&self, property: &Property, name: &str) -> Result<(), ProblemKind> {
        let Some(reference) = property.reference else { return Ok(()) };
        let wanted = "a thing's own name; only an action has a `self`";
        let is_subject = property.key == "follows" && name == Action::SUBJECT;
        require(!is_subject, ProblemKind::MustBe { field: property.key, wanted })?;
        let choices = match (self.names.get(&reference), self.rules) {
            (Some(names), _) => {
                let offered =
                    names.iter().filter(|&&it| property.key != "follows" || it != Action::SUBJECT);
                (!names.contains(name)).then(|| offered.map(|&name| name.into()).collect())
            }
            (_, Some(rules)) => {
                (rules.has(reference, name) == Some(false)).then(|| rules.names(reference))
            }
            _ => None,
        };
        let (field, noun) = (property.key, reference.noun());
        choices.map_or(Ok(()), |choices| {
            Err(ProblemKind::Unknown { field, noun, name: name.into(), choices })
        })
    }

    fn index(&self, path: &[Step], property: &Property, index: usize) -> Result<(), ProblemKind> {
        let Some(reference) = property.reference else { return Ok(()) };
        let Some(level) = self.level else {
            return Err(ProblemKind::OnlyFor {
                field: property.key,
                owner: "a level's own trigger",
            });
        };
        let strings = match LevelPart::at(path) {
            LevelPart::Command(cutscene, _) => &level.cutscenes[cutscene].strings[..],
            _ => &[],
        };
        let count = match reference {
            Reference::Thing => level.things.len(),
            Reference::Emitter => level.emitters.len(),
            Reference::Cutscene => level.cutscenes.len(),
            Reference::Transition => level.transitions.len(),
            _ => strings.len(),
        };
        let (field, noun) = (property.key, reference.noun());
        require(index < count, ProblemKind::NoSuchIndex { field, noun, index, count })?;
        match reference {
            Reference::Subtitle => check_text(&property.prose(), &strings[index]),
            Reference::SoundName => check_text(&property.file_name(), &strings[index]),
            _ => Ok(()),
        }
    }

    fn place(&self, path: &[Step], property: &Property, pair: IVec2) -> Result<(), ProblemKind> {
        let Some((level, reference)) = self.level.zip(property.reference) else { return Ok(()) };
        let field = property.key;
        match (reference, path) {
            (Reference::Position, [.., Step::Index(_)]) => {
                let wanted = "places inside the grid, in units (64 to a cell)";
                check_inside(level, pair).or(Err(ProblemKind::MustBe { field, wanted }))
            }
            (Reference::Position, _) => check_inside(level, pair),
            (Reference::Door, _) => {
                let kind = level.tile(pair).map(|tile| &tile.kind);
                require(
                    matches!(kind, Some(TileKind::Door { .. })),
                    ProblemKind::NotADoor { field, cell: pair },
                )
            }
            _ => {
                require(level.cells.contains(pair), ProblemKind::CellOutside { field, cell: pair })
            }
        }
    }
}

pub(super) fn check_inside(level: &Level, position: IVec2) -> Result<(), ProblemKind> {
    let size = level.cells.size() * CELL_UNITS;
    let is_inside = position.cmpge(IVec2::ZERO).all() && position.cmplt(size).all();
    require(is_inside, ProblemKind::Outside { position, size })
}

pub(super) fn check_colour(field: &'static str, colour: u32) -> Result<(), ProblemKind> {
    let [value, min, max] = [colour.into(), 0, 0xff_ffff].map(Amount::of);
    require(value <= max, ProblemKind::OutOfRange { field, value, min, max })
}

pub(super) fn check_text(property: &Property, text: &str) -> Result<(), ProblemKind> {
    let (field, wanted) = (property.key, "the name of a file, with no folder");
    require(!property.is_file_name || is_bare_name(text), ProblemKind::MustBe { field, wanted })?;
    let is_too_long = property.is_prose && text.chars().nth(MAX_TEXT).is_some();
    require(!is_too_long, ProblemKind::TooLong { field, units: "characters", limit: MAX_TEXT })
}
