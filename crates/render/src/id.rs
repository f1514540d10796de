//! Handles to the things of a world, and the lists that give them out.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;

/// A handle to a [`Texture`](crate::Texture), a [`Light`](crate::Light) or a
/// [`Sprite`](crate::Sprite) of one [`World`](crate::World). An id is never reused, so a stale one
/// is an error and never names something else.
pub struct Id<T>(u64, PhantomData<fn() -> T>);

/// The things of one kind, by their ids, in the order that they were added. `T` is their public type.
#[derive(Clone, Debug)]
pub(crate) struct IdMap<T, V> {
    /// What one of them is called.
    name: &'static str,
    capacity: usize,
    values: BTreeMap<u64, V>,
    kind: PhantomData<fn() -> T>,
}

impl<T, V: Copy> IdMap<T, V> {
    pub(crate) fn new(name: &'static str, capacity: usize) -> Self {
        Self { name, capacity, values: BTreeMap::new(), kind: PhantomData }
    }

    pub(crate) fn add(&mut self, value: V) -> Result<Id<T>, Error> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        if self.values.len() == self.capacity {
            return Err(Error::Full(self.name));
        }
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        self.values.insert(number, value);
        Ok(Id(number, PhantomData))
    }

    pub(crate) fn get(&self, id: Id<T>) -> Result<V, Error> {
        self.values.get(&id.0).copied().ok_or(Error::UnknownId(self.name))
    }

    pub(crate) fn set(&mut self, id: Id<T>, value: V) -> Result<(), Error> {
        self.values.get_mut(&id.0).map(|old| *old = value).ok_or(Error::UnknownId(self.name))
    }

    pub(crate) fn remove(&mut self, id: Id<T>) -> Result<(), Error> {
        self.values.remove(&id.0).map(drop).ok_or(Error::UnknownId(self.name))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &V)> {
        self.values.iter().map(|(&number, value)| (Id(number, PhantomData), value))
    }
}

// Deriving these would ask the same of `T`.

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Id({})", self.0)
    }
}
