//! The limits on a game's backups.
//!
//! Once they are over a limit, the oldest go until they are down to half of it, so that the user is
//! seldom asked. One that may hold the only copy of a file goes only if the user agrees.

use std::path::Path;

use super::Backup;

const MAX_BACKUPS: usize = 100;
const MAX_BYTES: u64 = 256 << 20;

/// Removes the old backups of the game at `root` that lose nothing, if there are too many. If that
/// is not enough, returns the others that should go, newest first. Those `in_use` are kept.
pub(crate) fn prune_backups(root: &Path, in_use: &[&Backup]) -> Vec<Backup> {
    let all = Backup::list(root);
    let total = |backups: &[Backup]| (backups.len(), backups.iter().map(Backup::size).sum::<u64>());
    let is_over_limit = |(count, bytes)| count > MAX_BACKUPS || bytes > MAX_BYTES;
    if !is_over_limit(total(&all)) {
        return Vec::new();
    }
    let (mut bytes, mut to_ask_about) = (0, Vec::new());
    for (index, backup) in all.into_iter().enumerate() {
        bytes += backup.size();
        let is_recent = index < MAX_BACKUPS / 2 && bytes <= MAX_BYTES / 2;
        if is_recent || in_use.iter().any(|used| used.is(&backup)) {
            continue;
        }
        if backup.may_hold_only_copy() {
            to_ask_about.push(backup);
        } else {
            backup.discard();
        }
    }
    if is_over_limit(total(&Backup::list(root))) { to_ask_about } else { Vec::new() }
}

/// The size of `backups` as text, such as "1.5 MiB".
pub(crate) fn mebibytes<'a>(backups: impl IntoIterator<Item = &'a Backup>) -> String {
    let tenths = (backups.into_iter().map(Backup::size).sum::<u64>() * 10).div_ceil(1 << 20);
    format!("{}.{} MiB", tenths / 10, tenths % 10)
}
