//! Access to a value whose type is known only at run time.

use std::any::Any;
use std::collections::BTreeMap;

use glam::IVec2;
use twinray_effects::{Curve, Gradient, GradientStop, RandomRange};
use twinray_fixed::{Angle, Fixed, Rgb};

use super::{Number, Visitor};
use crate::Operand;

/// A value, as one of the few forms that files, validation and Studio know. Each of them matches on
/// this, so a new form does not compile until all of them handle it.
#[expect(missing_docs, reason = "each variant is named after what it holds")]
pub enum ValueMut<'a> {
    Flag(&'a mut bool),
    Number(&'a mut dyn Number),
    /// The least and the most of something.
    Span([&'a mut dyn Number; 2]),
    Pair(&'a mut IVec2),
    Angle(&'a mut Angle),
    Colour(&'a mut Rgb),
    Text(&'a mut String),
    Operand(&'a mut Operand),
    Choice(&'a mut dyn Choice),
    Curve(&'a mut Curve),
    Gradient(&'a mut Gradient),
    Optional(&'a mut dyn Optional),
    List(&'a mut dyn ReflectList),
    Map(&'a mut dyn Map),
    Record(&'a mut dyn Record),
}

/// A type that a property can have.
pub trait Reflect: Dynamic {
    /// The value that a new one starts from.
    fn blank() -> Self
    where
        Self: Sized;

    /// What it holds.
    fn value(&mut self) -> ValueMut<'_>;
}

/// `Clone` and `PartialEq` for a `dyn Reflect`.
pub trait Dynamic: Any + Send + Sync {
    /// A copy.
    fn boxed(&self) -> Box<dyn Reflect>;

    /// Whether `other` has the same type and value.
    fn equals(&self, other: &dyn Reflect) -> bool;

    /// Becomes a copy of `other`, which must have the same type.
    fn assign(&mut self, other: &dyn Reflect);

    /// The name of its type, with the module's.
    fn type_name(&self) -> &'static str;
}

impl<T: Reflect + Clone + PartialEq> Dynamic for T {
    fn boxed(&self) -> Box<dyn Reflect> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Reflect) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn assign(&mut self, other: &dyn Reflect) {
        self.clone_from((other as &dyn Any).downcast_ref().expect("a key has one type"));
    }

    fn type_name(&self) -> &'static str {
        std::any::type_name::<T>()
    }
}

impl dyn Reflect {
    /// The value itself, if it is a `T`.
    pub fn downcast<T: Any>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }

    /// Whether it is `false`, `None` or an empty list.
    pub fn is_nothing(&mut self) -> bool {
        match self.value() {
            ValueMut::Flag(flag) => !*flag,
            ValueMut::Optional(optional) => optional.inner().is_none(),
            ValueMut::List(list) => list.count() == 0,
            _ => false,
        }
    }
}

/// A value that files write as a table with known keys.
pub trait Record: Reflect {
    /// Shows `visitor` each property in turn, and returns whether it set any.
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool;
}

/// One of a few alternatives, each of which has a word.
pub trait Choice {
    /// The words of all the alternatives.
    fn words(&self) -> &'static [&'static str];
    /// The word of this one.
    fn word(&self) -> &'static str;
    /// Becomes the one that has `word`.
    fn choose(&mut self, word: &'static str);
}

/// An `Option` of any type.
pub trait Optional {
    /// The value, if there is one.
    fn inner(&mut self) -> Option<&mut dyn Reflect>;
    /// The value, which is first made blank if there is none.
    fn fill(&mut self) -> &mut dyn Reflect;
    /// Makes it `None`.
    fn clear(&mut self);
    /// A value that it could have.
    fn blank_inner(&self) -> Box<dyn Reflect>;
}

/// A `Vec` of any type.
pub trait ReflectList {
    /// How many entries it has.
    fn count(&self) -> usize;
    /// One of them.
    fn entry(&mut self, index: usize) -> &mut dyn Reflect;
    /// Adds a blank one at the end.
    fn add(&mut self) -> &mut dyn Reflect;
    /// Keeps those that `keep` returns true for. It may change them too.
    fn keep(&mut self, keep: &mut dyn FnMut(&mut dyn Reflect) -> bool);
    /// Exchanges one with the next.
    fn swap_with_next(&mut self, index: usize);
    /// An entry that it could have.
    fn blank_entry(&self) -> Box<dyn Reflect>;
}

/// A table of any type, whose keys the author chooses.
pub trait Map {
    /// Its entries, in order of name.
    fn entries(&mut self) -> Vec<(&str, &mut dyn Reflect)>;
    /// The entry of this name.
    fn find(&mut self, name: &str) -> Option<&mut dyn Reflect>;
    /// Adds a blank entry, unless there is one of this name.
    fn add(&mut self, name: &str) -> &mut dyn Reflect;
    /// Gives an entry another name, or with none removes it.
    fn rename(&mut self, from: &str, to: Option<&str>);
    /// Removes every entry.
    fn clear(&mut self);
    /// An entry that it could have.
    fn blank_entry(&self) -> Box<dyn Reflect>;
}

macro_rules! reflect {
    ($(impl$(<$item:ident>)? for $type:ty = $blank:expr, |$this:ident| $value:expr;)+) => {$(
        impl$(<$item: Reflect + Clone + PartialEq>)? Reflect for $type {
            fn blank() -> Self {
                $blank
            }

            fn value(&mut self) -> ValueMut<'_> {
                let $this = self;
                $value
            }
        }
    )+};
}

reflect! {
    impl for bool = false, |flag| ValueMut::Flag(flag);
    impl for u8 = 0, |number| ValueMut::Number(number);
    impl for u16 = 0, |number| ValueMut::Number(number);
    impl for i32 = 0, |number| ValueMut::Number(number);
    impl for u32 = 0, |number| ValueMut::Number(number);
    impl for usize = 0, |number| ValueMut::Number(number);
    impl for Fixed = Self::ZERO, |number| ValueMut::Number(number);
    impl for [i32; 2] = [0; 2], |ends| ValueMut::Span(ends.each_mut().map(|end| end as _));
    impl for RandomRange<i32> = Self::default(), |span| ValueMut::Span([&mut span.min, &mut span.max]);
    impl for RandomRange<Fixed> = Self::default(), |span| ValueMut::Span([&mut span.min, &mut span.max]);
    impl for IVec2 = Self::ZERO, |pair| ValueMut::Pair(pair);
    impl for Angle = Self(0), |angle| ValueMut::Angle(angle);
    impl for Rgb = Self::BLACK, |colour| ValueMut::Colour(colour);
    impl for String = Self::new(), |text| ValueMut::Text(text);
    impl for Curve = Self::line(Fixed::ONE, Fixed::ONE), |curve| ValueMut::Curve(curve);
    impl for Gradient = Self { stops: vec![GradientStop::blank()] }, |all| ValueMut::Gradient(all);
    impl<T> for Option<T> = None, |optional| ValueMut::Optional(optional);
    impl<T> for Box<T> = Self::new(T::blank()), |boxed| T::value(boxed);
    impl<T> for Vec<T> = Self::new(), |list| ValueMut::List(list);
    impl<T> for BTreeMap<String, T> = Self::new(), |map| ValueMut::Map(map);
}

impl<T: Reflect> Optional for Option<T> {
    fn inner(&mut self) -> Option<&mut dyn Reflect> {
        Some(self.as_mut()?)
    }

    fn fill(&mut self) -> &mut dyn Reflect {
        self.get_or_insert_with(T::blank)
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn blank_inner(&self) -> Box<dyn Reflect> {
        Box::new(T::blank())
    }
}

impl<T: Reflect> ReflectList for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&mut self, index: usize) -> &mut dyn Reflect {
        &mut self[index]
    }

    fn add(&mut self) -> &mut dyn Reflect {
        self.push_mut(T::blank())
    }

    fn keep(&mut self, keep: &mut dyn FnMut(&mut dyn Reflect) -> bool) {
        self.retain_mut(|entry| keep(entry));
    }

    fn swap_with_next(&mut self, index: usize) {
        self.swap(index, index + 1);
    }

    fn blank_entry(&self) -> Box<dyn Reflect> {
        Box::new(T::blank())
    }
}

impl<T: Reflect> Map for BTreeMap<String, T> {
    fn entries(&mut self) -> Vec<(&str, &mut dyn Reflect)> {
        self.iter_mut().map(|(name, entry)| (name.as_str(), entry as _)).collect()
    }

    fn find(&mut self, name: &str) -> Option<&mut dyn Reflect> {
        Some(self.get_mut(name)?)
    }

    fn add(&mut self, name: &str) -> &mut dyn Reflect {
        self.entry(name.into()).or_insert_with(T::blank)
    }

    fn rename(&mut self, from: &str, to: Option<&str>) {
        let entry = self.remove(from);
        self.extend(to.map(String::from).zip(entry));
    }

    fn clear(&mut self) {
        Self::clear(self);
    }

    fn blank_entry(&self) -> Box<dyn Reflect> {
        Box::new(T::blank())
    }
}
