//! Change tracking for large tables, so that a copy or a cache of one can be updated incrementally.

use std::collections::VecDeque;
use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The most edits that a table remembers. After more, it is as quick to read all of it again.
const MAX_EDITS: usize = 4096;

/// The id of one state of one [`Tracked`] value. No two states in a process share one, so a
/// renderer can be handed any scene after any other. Later ones are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A table that cannot change without its revision changing. Clones share it until one is edited.
#[derive(Clone, Debug)]
pub struct Tracked<T>(Arc<State<T>>);

#[derive(Clone, Debug)]
struct State<T> {
    table: T,
    revision: Revision,
    /// The latest edits, each with the revision before it and the items that it wrote.
    edits: VecDeque<(Revision, Range<usize>)>,
}

impl<T: Clone> Tracked<T> {
    /// Starts tracking `table`.
    pub fn new(table: T) -> Self {
        Self(Arc::new(State { table, revision: Revision::fresh(), edits: VecDeque::new() }))
    }

    /// Gives access for any change.
    pub fn edit(&mut self) -> &mut T {
        let state = Arc::make_mut(&mut self.0);
        state.edits.clear();
        state.revision = Revision::fresh();
        &mut state.table
    }

    /// Gives access for a change that writes or adds only `items`. It may also shorten the table.
    pub fn edit_items(&mut self, items: Range<usize>) -> &mut T {
        let state = Arc::make_mut(&mut self.0);
        if state.edits.len() == MAX_EDITS {
            state.edits.pop_front();
        }
        state.edits.push_back((std::mem::replace(&mut state.revision, Revision::fresh()), items));
        &mut state.table
    }

    /// The id of its present state.
    pub fn revision(&self) -> Revision {
        self.0.revision
    }

    /// The items that have been written since `revision`, or `None` if any may have been. A range
    /// may reach past the end, if the table has since been shortened.
    pub fn edits_since(
        &self,
        revision: Option<Revision>,
    ) -> Option<impl Iterator<Item = Range<usize>> + Clone> {
        let (edits, revision) = (&self.0.edits, revision?);
        let first = match revision == self.revision() {
            true => edits.len(),
            false => edits.binary_search_by_key(&revision, |edit| edit.0).ok()?,
        };
        Some(edits.range(first..).map(|(_, items)| items.clone()))
    }

    /// The index of each item that may have been written since `revision`, if the table has `length`
    /// items now. An index may come more than once.
    pub fn items_edited_since(
        &self,
        revision: Option<Revision>,
        length: usize,
    ) -> impl Iterator<Item = usize> {
        let edits = self.edits_since(revision);
        let all = if edits.is_some() { 0..0 } else { 0..length };
        edits.into_iter().flatten().flatten().filter(move |&index| index < length).chain(all)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edits(table: &Tracked<Vec<u8>>, since: Revision) -> Option<Vec<Range<usize>>> {
        table.edits_since(Some(since)).map(Iterator::collect)
    }

    #[test]
    fn a_table_lists_the_edits_since_its_own_earlier_states_only() {
        let mut table = Tracked::new(vec![0; 9]);
        let (start, mut twin) = (table.revision(), table.clone());
        twin.edit_items(0..1)[0] = 1;
        table.edit_items(2..3)[2] = 2;
        table.edit_items(9..10).push(3);
        assert_eq!(edits(&table, start), Some(vec![2..3, 9..10]));
        assert_eq!(edits(&table, table.revision()), Some(vec![]));
        assert_eq!(edits(&table, twin.revision()), None);
        assert_eq!((table[0], twin[0], twin[2]), (0, 1, 0));
        table.edit();
        assert_eq!(edits(&table, start), None);
    }

    #[test]
    fn a_table_forgets_its_oldest_edits() {
        let mut table = Tracked::new(vec![0]);
        let start = table.revision();
        (0..MAX_EDITS).for_each(|_| table.edit_items(0..1)[0] ^= 1);
        assert_eq!(edits(&table, start).unwrap().len(), MAX_EDITS);
        table.edit_items(0..1);
        assert_eq!(edits(&table, start), None);
    }
}
