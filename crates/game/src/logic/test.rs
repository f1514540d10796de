//! Tests: conditions with their names looked up, and their evaluation.

use std::cmp::Ordering;

use glam::IVec2;
use twinray_level::record::Reference;
use twinray_level::{Action, Comparison, Condition, Difficulty, Operand};

use super::{Group, Logic};
use crate::{Activity, Simulation};

/// A bound of a comparison: the orderings that pass it, and the number to compare with.
type Bound = (fn(Ordering) -> bool, Quantity);

/// A compiled [`Condition`].
#[derive(Debug)]
pub(crate) enum Test {
    Compare(Quantity, Vec<Bound>),
    HasKey(String),
    HasWeapon(String),
    Difficulty(Difficulty),
    IsOn(Things),
    IsOpen(IVec2),
    IsAlive(Things),
    Chance(u32),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

impl Test {
    pub(super) fn has_chance(&self) -> bool {
        match self {
            Self::All(tests) | Self::Any(tests) => tests.iter().any(Self::has_chance),
            Self::Not(test) => test.has_chance(),
            test => matches!(test, Self::Chance(_)),
        }
    }
}

/// A number that a test reads.
#[derive(Debug)]
pub(crate) enum Quantity {
    Number(i64),
    /// By its slot.
    Variable(usize),
    Item(String),
    Ammo(String),
    Health,
    Score,
}

/// The things that a name stands for.
#[derive(Debug)]
pub(crate) enum Things {
    /// The one that started the script.
    Subject,
    Named(Group),
}

impl Things {
    /// Their indices, in a script that has this `subject`.
    pub(crate) fn indices<'a>(&'a self, subject: &'a Option<usize>) -> &'a [usize] {
        match self {
            Self::Subject => subject.as_slice(),
            Self::Named(group) => group,
        }
    }
}

impl Logic {
    pub(crate) fn things(&self, name: Option<&str>) -> Things {
        match name {
            Some(Action::SUBJECT) => Things::Subject,
            _ => Things::Named(self.group(Reference::ThingName, name)),
        }
    }

    pub(super) fn tests(&mut self, conditions: &[Condition]) -> Vec<Test> {
        conditions.iter().map(|it| self.test(it).unwrap_or(Test::Any(Vec::new()))).collect()
    }

    /// The compiled `condition`, or `None` if it lacks its name or its cell.
    fn test(&mut self, condition: &Condition) -> Option<Test> {
        Some(match condition {
            Condition::Variable(name, bounds) => {
                let variable = self.variable(name.as_ref()?);
                self.compare(variable, bounds)
            }
            Condition::HasItem(kind, bounds) => self.compare(Quantity::Item(kind.clone()?), bounds),
            Condition::HasAmmo(kind, bounds) => self.compare(Quantity::Ammo(kind.clone()?), bounds),
            Condition::Health(bounds) => self.compare(Quantity::Health, bounds),
            Condition::Score(bounds) => self.compare(Quantity::Score, bounds),
            Condition::HasKey(key) => Test::HasKey(key.clone()?),
            Condition::HasWeapon(weapon) => Test::HasWeapon(weapon.clone()?),
            Condition::Difficulty(difficulty) => Test::Difficulty(*difficulty),
            Condition::IsOn(name) => Test::IsOn(self.things(name.as_deref())),
            Condition::IsOpen(cell) => Test::IsOpen((*cell)?),
            Condition::IsAlive(name) => Test::IsAlive(self.things(name.as_deref())),
            Condition::Chance(percent) => Test::Chance(*percent as u32),
            Condition::All(conditions) => Test::All(self.tests(conditions)),
            Condition::Any(conditions) => Test::Any(self.tests(conditions)),
            Condition::Not(condition) => Test::Not(self.test(condition)?.into()),
        })
    }

    fn variable(&mut self, name: &str) -> Quantity {
        let next = self.slots.len();
        Quantity::Variable(*self.slots.entry(name.into()).or_insert(next))
    }

    fn compare(&mut self, quantity: Quantity, comparison: &Comparison) -> Test {
        let Comparison { equals, at_least, at_most, above, below } = comparison;
        let orders: [fn(Ordering) -> bool; 5] =
            [Ordering::is_eq, Ordering::is_ge, Ordering::is_le, Ordering::is_gt, Ordering::is_lt];
        let given = orders.into_iter().zip([equals, at_least, at_most, above, below]);
        let mut bounds = Vec::from_iter(given.filter_map(|(order, operand)| {
            let bound = match operand.as_ref()? {
                Operand::Number(number) => Quantity::Number((*number).into()),
                Operand::Variable(name) => self.variable(name),
            };
            Some((order, bound))
        }));
        if bounds.is_empty() {
            bounds.push((Ordering::is_ne, Quantity::Number(0)));
        }
        Test::Compare(quantity, bounds)
    }
}

impl Simulation {
    /// Whether all of `tests` pass. They are evaluated in order, up to the first that fails.
    pub(crate) fn passes(&mut self, tests: &[Test], subject: Option<usize>) -> bool {
        tests.iter().all(|test| self.passes_one(test, subject))
    }

    fn passes_one(&mut self, test: &Test, subject: Option<usize>) -> bool {
        let (player, actors) = (&self.state.player, &self.state.level.actors);
        match test {
            Test::Compare(quantity, bounds) => {
                let number = self.quantity(quantity);
                bounds.iter().all(|(is_wanted, bound)| is_wanted(number.cmp(&self.quantity(bound))))
            }
            Test::HasKey(key) => player.keys.contains(key),
            Test::HasWeapon(weapon) => player.weapons.contains(weapon),
            Test::Difficulty(difficulty) => self.state.difficulty == *difficulty,
            Test::IsOn(things) => {
                let switches = things.indices(&subject);
                !switches.is_empty()
                    && switches.iter().all(|&it| actors[it].activity == Activity::On)
            }
            Test::IsOpen(cell) => self.is_door_open(*cell),
            Test::IsAlive(things) => {
                things.indices(&subject).iter().any(|&index| actors[index].is_active())
            }
            Test::Chance(percent) => self.state.random.below(100) < *percent,
            Test::All(tests) => self.passes(tests, subject),
            Test::Any(tests) => tests.iter().any(|test| self.passes_one(test, subject)),
            Test::Not(test) => !self.passes_one(test, subject),
        }
    }

    fn quantity(&self, quantity: &Quantity) -> i64 {
        let player = &self.state.player;
        match quantity {
            Quantity::Number(number) => *number,
            Quantity::Variable(slot) => self.values[*slot],
            Quantity::Item(kind) => player.items.get(kind).map_or(0, |&count| count.into()),
            Quantity::Ammo(kind) => player.ammo.get(kind).map_or(0, |&rounds| rounds.into()),
            Quantity::Health => player.health.into(),
            Quantity::Score => player.score.into(),
        }
    }
}
