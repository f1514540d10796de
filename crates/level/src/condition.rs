//! Conditions: the tests that triggers, dialogs and `if` actions make.

use glam::IVec2;

use crate::Difficulty;
use crate::limits::MAX_CONDITIONS;
use crate::record::{
    Property, Record, Reference, Reflect, Tag, ValueMut, Visitor, record, reflect_record, words,
};

/// A test of the game's state. It fails if its name or cell is `None`, or is not in the level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`describe` has the help of each variant")]
pub enum Condition {
    Variable(Option<String>, Comparison),
    HasKey(Option<String>),
    HasItem(Option<String>, Comparison),
    HasWeapon(Option<String>),
    HasAmmo(Option<String>, Comparison),
    Health(Comparison),
    Score(Comparison),
    Difficulty(Difficulty),
    IsOn(Option<String>),
    IsOpen(Option<IVec2>),
    IsAlive(Option<String>),
    Chance(i32),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

words!(Condition {
    "variable": Self::Variable(..) => Self::Variable(None, Comparison::default()),
    "has_key": Self::HasKey(_) => Self::HasKey(None),
    "has_item": Self::HasItem(..) => Self::HasItem(None, Comparison::default()),
    "has_weapon": Self::HasWeapon(_) => Self::HasWeapon(None),
    "has_ammo": Self::HasAmmo(..) => Self::HasAmmo(None, Comparison::default()),
    "health": Self::Health(_) => Self::Health(Comparison::default()),
    "score": Self::Score(_) => Self::Score(Comparison::default()),
    "difficulty": Self::Difficulty(_) => Self::Difficulty(Difficulty::Hard),
    "is_on": Self::IsOn(_) => Self::IsOn(None),
    "is_open": Self::IsOpen(_) => Self::IsOpen(None),
    "is_alive": Self::IsAlive(_) => Self::IsAlive(None),
    "chance": Self::Chance(_) => Self::Chance(50),
    "all": Self::All(_) => Self::All(Vec::new()),
    "any": Self::Any(_) => Self::Any(Vec::new()),
    "not": Self::Not(_) => Self::Not(Box::new(Self::blank())),
});

reflect_record!(Condition = Self::Variable(None, Comparison::default()));

impl Record for Condition {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        let tag = Property::new("tests", "What it tests.").required();
        let is_other = tag.tag(Tag::Key, self, visitor);
        let word = crate::record::Choice::word(self);
        let key = |help| Property::new(word, help).required();
        let name = |help, reference| key(help).refers_to(reference);
        let (property, value): (Property, &mut dyn Reflect) = match self {
            Self::Variable(it, _) => {
                (name("The variable that is compared.", Reference::Variable), it)
            }
            Self::HasKey(it) => (name("A key that the player holds.", Reference::Key), it),
            Self::HasItem(it, _) => {
                (name("The item whose count is compared.", Reference::Item), it)
            }
            Self::HasWeapon(it) => (name("A weapon that the player owns.", Reference::Weapon), it),
            Self::HasAmmo(it, _) => {
                (name("The ammunition whose rounds are compared.", Reference::Ammo), it)
            }
            Self::Health(it) => (key("What the player's health must be."), it),
            Self::Score(it) => (key("What the score must be."), it),
            Self::Difficulty(it) => (key("The difficulty that the game is played on."), it),
            Self::IsOn(it) => (name("Switches that must all be on.", Reference::ThingName), it),
            Self::IsOpen(it) => (name("A door that is open or opening.", Reference::Door), it),
            Self::IsAlive(it) => {
                let help =
                    "The name of some things. At least one must be present and not destroyed.";
                (name(help, Reference::ThingName), it)
            }
            Self::Chance(it) => {
                (key("The chance that the condition holds.").range(0..=100).unit("%"), it)
            }
            Self::All(it) => (key("Conditions that must all hold.").conditions(), it),
            Self::Any(it) => (key("Conditions of which at least one must hold.").conditions(), it),
            Self::Not(it) => (key("A condition that must fail."), it),
        };
        property.visit(value, visitor);
        if let Self::Variable(_, it) | Self::HasItem(_, it) | Self::HasAmmo(_, it) = self {
            it.describe(visitor);
        }
        is_other
    }
}

impl Property {
    /// Marks the key as a list of conditions.
    pub(crate) const fn conditions(self) -> Self {
        self.count(0..=MAX_CONDITIONS).since(2)
    }
}

record! {
    /// The bounds on a number, which must all be met. With no bounds, the number must not be 0.
    pub struct Comparison as comparison {
        /// The number or variable that it must equal.
        equals: Option<Operand> = None;
        /// The number or variable that it must be at least.
        at_least: Option<Operand> = None;
        /// The number or variable that it must be at most.
        at_most: Option<Operand> = None;
        /// The number or variable that it must be greater than.
        above: Option<Operand> = None;
        /// The number or variable that it must be less than.
        below: Option<Operand> = None;
    }
}

/// A number, or the variable that holds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A number.
    Number(i32),
    /// A variable's name.
    Variable(String),
}

impl Reflect for Operand {
    fn blank() -> Self {
        Self::Number(1)
    }

    fn value(&mut self) -> ValueMut<'_> {
        ValueMut::Operand(self)
    }
}
