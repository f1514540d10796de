//! A diff of two lists, which pairs old entries with new ones so that each keeps its comments.

/// How far ahead the diff looks for a match. Beyond that, entries are taken to be edited in place.
/// This keeps the time linear in the list's length.
const REACH: usize = 24;

/// What becomes of the next entries of the old and the new list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DiffStep {
    /// The old one becomes the new one.
    Keep,
    Remove,
    Insert,
}

/// The steps from `old` entries to `new`, given whether one of each is the same.
pub(super) fn steps(old: usize, new: usize, same: impl Fn(usize, usize) -> bool) -> Vec<DiffStep> {
    let tail = (1..=old.min(new)).take_while(|back| same(old - back, new - back)).count();
    let (old, new) = (old - tail, new - tail);
    let (mut steps, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old || to < new {
        let (old_left, new_left) = (old - from, new - to);
        let meets = |&(gone, come): &(usize, usize)| {
            gone < old_left && come < new_left && same(from + gone, to + come)
        };
        let near = (0..=REACH).flat_map(|sum| (0..=sum).map(move |gone| (gone, sum - gone)));
        // A long run that was cut or pasted has the length that the lists differ by.
        let far = (old_left.saturating_sub(new_left), new_left.saturating_sub(old_left));
        let (gone, come) = match near.chain([far]).find(meets) {
            Some((0, 0)) => (1, 1),
            Some(skipped) => skipped,
            None => (old_left.min(1), new_left.min(1)),
        };
        let edited = gone.min(come);
        for (step, count) in [
            (DiffStep::Keep, edited),
            (DiffStep::Remove, gone - edited),
            (DiffStep::Insert, come - edited),
        ] {
            steps.extend(std::iter::repeat_n(step, count));
        }
        (from, to) = (from + gone, to + come);
    }
    steps.extend(std::iter::repeat_n(DiffStep::Keep, tail));
    steps
}
