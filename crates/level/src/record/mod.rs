//! The one description of each record of a level and of `game.toml`.
//!
//! A *record* is a struct that files write as a table, and each of its keys is a [`Property`].
//! `record!` declares the struct and its properties together, so no field can lack one. The TOML
//! reader and writer, validation, the JSON Schema, Studio's forms, renaming and the search for
//! assets know no record by name: each [visits](Scope::visit) the properties in turn, and acts on
//! the [`ValueMut`] of each.
//!
//! A visit hands out `&mut` values, even to read them, and so a reader visits a copy. In return a
//! description is ordinary code, which runs the same way in both directions: it can show a value
//! in another form and store it back, and let one key's value decide the defaults of later ones.

mod amount;
mod key_values;
mod macros;
mod property;
mod reflect;
mod visit;

pub use amount::{Amount, Number};
pub(crate) use key_values::KeyList;
pub use key_values::KeyValues;
pub(crate) use macros::{describe, record, reflect_record, words};
pub use property::{CurveKind, Layout, Presence, Property, Reference, Tag};
pub use reflect::{Choice, Dynamic, Map, Optional, Record, Reflect, ReflectList, ValueMut};
pub use visit::{Scope, Step, Variant, Visitor};
