//! The document that is being edited, and its undo history. It does not depend on imgui, windows or
//! files.
//!
//! A [`Document`] holds two copies of its content: the current one and the last committed one.
//! [`Edit`]s change the first, inside a transaction that lasts for one drag, stroke or typed value.
//! On commit, the difference between the copies becomes one undo step. So no edit needs an inverse,
//! and a transaction that changes nothing adds no step.
//!
//! Committed content is always valid, so it can always be saved and opened again. A transaction
//! that would leave it invalid is rolled back.

mod area;
mod brush;
mod cleared;
mod clipboard;
mod content;
mod edit;
mod expansion;
mod heights;
mod history;
mod legend;
mod lift;
mod links;
mod logic;
mod logic_links;
mod object;
mod prefabs;
mod ready_made;
mod rename;
mod resize;
mod retarget;
pub mod shapes;
mod stair;
mod step;

pub(crate) use area::{clip_to_level, contents_of};
pub use brush::Brush;
pub(crate) use cleared::ClearedReference;
pub use clipboard::CopiedRegion;
pub use content::{DocumentContent, LevelSettings};
pub use edit::Edit;
pub use heights::{HeightChange, Planes};
pub(crate) use heights::{height_of, is_fixed_wall};
pub(crate) use links::unique_name;
pub(crate) use logic::{variables_in, variables_of};
pub(crate) use logic_links::LogicLinks;
pub use object::{ObjectData, ObjectId, cell_of, centre_of};
pub(crate) use object::{can_stand_at, is_door};
pub use prefabs::PrefabEdit;
pub(crate) use ready_made::ReadyMade;
pub use rename::Renaming;
pub(crate) use resize::shift_arrival;
pub(crate) use retarget::{NewName, Retarget};
pub(crate) use stair::Stair;

use twinray_level::{Level, Rules, Tile};

use cleared::PartReferences;
use history::UndoHistory;
use legend::SpareTiles;
use step::{UndoDirection, UndoStep};

/// A level and its game's rules, with undo and redo.
pub struct Document {
    current: DocumentContent,
    committed: DocumentContent,
    history: UndoHistory,
    transaction: Option<Transaction>,
    revision: u64,
    spare_tiles: SpareTiles,
}

/// The edits since the last commit.
#[derive(Clone, Copy)]
struct Transaction {
    label: &'static str,
    needs_validation: bool,
    changes_cells: bool,
    /// The instance whose new overrides go into its prefab, if any.
    into_prefab: Option<usize>,
}

impl Transaction {
    fn new(label: &'static str) -> Self {
        Self { label, needs_validation: false, changes_cells: false, into_prefab: None }
    }
}

impl Document {
    /// A document of valid `content`, with no history.
    pub fn new(content: DocumentContent) -> Self {
        Self {
            spare_tiles: SpareTiles::default(),
            committed: content.clone(),
            current: content,
            history: UndoHistory::default(),
            transaction: None,
            revision: 0,
        }
    }

    /// Keeps `tiles` in the legend even when no cell has them, until other content is loaded.
    pub fn keep_tiles(&mut self, tiles: Vec<Tile>) {
        self.spare_tiles.0.extend(tiles);
    }

    /// Replaces the content and clears the history. The revision keeps counting.
    pub fn load(&mut self, content: DocumentContent) {
        *self = Self { revision: self.revision + 1, ..Self::new(content) };
    }

    /// The current content, including uncommitted edits.
    pub fn content(&self) -> &DocumentContent {
        &self.current
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        &self.current.level
    }

    /// The level without the uncommitted edits.
    pub(crate) fn committed_level(&self) -> &Level {
        &self.committed.level
    }

    /// The rules without the uncommitted edits.
    pub(crate) fn committed_rules(&self) -> &std::sync::Arc<Rules> {
        &self.committed.rules
    }

    /// The current content as a commit would leave it, with its actions following the edits.
    pub fn for_preview(&self) -> DocumentContent {
        let mut content = self.current.clone();
        let into_prefab = self.transaction.and_then(|it| it.into_prefab);
        // If this fails, so does the validation that the preview makes.
        expansion::finish(&mut content, &self.committed, into_prefab).ok();
        content
    }

    /// The content without the uncommitted edits.
    pub fn for_saving(&self) -> DocumentContent {
        self.committed.clone()
    }

    /// A number that changes whenever the content may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The id of the current place in the history. Undoing back to a place gives the same id again.
    pub fn version(&self) -> u64 {
        self.history.version()
    }

    /// Applies `edit` in the open transaction, or in a new one. The error says why it was refused.
    pub fn apply(&mut self, edit: Edit) -> Result<(), String> {
        let transaction = self.transaction.get_or_insert(Transaction::new(edit.label()));
        if let Edit::InPrefab(instance, _) = edit {
            transaction.into_prefab = Some(instance);
        }
        transaction.changes_cells |= edit.changes_cells();
        transaction.needs_validation |= !edit.keeps_validity();
        self.revision += 1;
        let changed = edit.changed(&self.current.level);
        // A stroke that is refused in one cell has still painted the others.
        let outcome = edit.apply(&mut self.current);
        brush::add_missing_sky(&mut self.current.level, &self.current.rules);
        outcome?;
        expansion::follow(&mut self.current, changed)
    }

    /// Discards the uncommitted edits. A tool that previews its result does this before each try.
    pub fn rollback(&mut self) {
        if self.transaction.take().is_some() {
            UndoStep::between(&self.committed, &self.current, "")
                .apply(&mut self.current, UndoDirection::Back);
            self.revision += 1;
        }
    }

    /// Makes the last step an open transaction again, if it was made from `version`. The next commit
    /// then joins it and the edits that follow into one step.
    pub fn reopen(&mut self, version: u64) {
        if self.transaction.is_none()
            && let Some(step) = self.history.take_last(version)
        {
            step.apply(&mut self.committed, UndoDirection::Back);
            self.transaction = Some(Transaction::new(step.label));
        }
    }

    /// Commits the transaction. If the result is invalid it is rolled back, and the error says why.
    pub fn commit(&mut self) -> Result<(), String> {
        self.commit_if(|_| Ok(())).map(drop)
    }

    /// Like [`commit`](Self::commit), but the result must also pass `fits`, the check of its file
    /// format. Returns the references of prefabs' parts that were cleared, since the level lacks
    /// what they named.
    pub(crate) fn commit_if(
        &mut self,
        fits: impl FnOnce(&DocumentContent) -> Result<(), String>,
    ) -> Result<Vec<ClearedReference>, String> {
        let Some(transaction) = self.transaction else { return Ok(Vec::new()) };
        let references = PartReferences::of(&self.current.level);
        let finished =
            expansion::finish(&mut self.current, &self.committed, transaction.into_prefab);
        let has_changed = finished.inspect_err(|_| self.rollback())?;
        self.revision += u64::from(has_changed);
        if transaction.changes_cells
            && self.spare_tiles.drop_others(&mut self.current.level, &self.committed.level)
        {
            self.revision += 1;
        }
        if self.current.level.ebln.lightmap.is_some() && self.current.is_lit_unlike(&self.committed)
        {
            self.current.level.ebln.lightmap = None;
            self.revision += 1;
        }
        let step = UndoStep::between(&self.committed, &self.current, transaction.label);
        if !step.is_empty() {
            if transaction.needs_validation {
                self.current.validate().inspect_err(|_| self.rollback())?;
            }
            fits(&self.current).inspect_err(|_| self.rollback())?;
            step.apply(&mut self.committed, UndoDirection::Forward);
            self.history.push(step);
        }
        self.transaction = None;
        Ok(references.cleared_in(&self.current.level))
    }

    /// Whether a transaction is open.
    pub fn in_transaction(&self) -> bool {
        self.transaction.is_some()
    }

    /// Undoes the last step, if there is one. Uncommitted edits are discarded.
    pub fn undo(&mut self) -> bool {
        self.travel(UndoDirection::Back)
    }

    /// Redoes the last step that was undone, if there is one.
    pub fn redo(&mut self) -> bool {
        self.travel(UndoDirection::Forward)
    }

    fn travel(&mut self, direction: UndoDirection) -> bool {
        self.rollback();
        let Some(step) = self.history.travel(direction) else { return false };
        step.apply(&mut self.current, direction);
        step.apply(&mut self.committed, direction);
        self.revision += 1;
        true
    }

    /// The labels of the next undo and the next redo.
    pub fn next_steps(&self) -> [Option<&'static str>; 2] {
        self.history.labels()
    }

    /// How many steps can be undone.
    pub fn steps(&self) -> usize {
        self.history.done()
    }

    /// About how much memory the history takes.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }
}
