//! Renaming a prefab in all of a game's files.

use anyhow::ensure;
use twinray_level::record::Reference;

use super::{ChangePlan, Renamed};
use crate::document::{NewName, Retarget};
use crate::project::Project;

/// What a backup records in place of a folder, when it is a prefab that was renamed.
pub(super) const PREFABS: &str = "prefabs";

impl Project {
    pub(super) fn plan_prefab_rename(&self, from: &str, to: &str) -> anyhow::Result<ChangePlan> {
        let is_taken = self.saved.rules.prefabs.contains_key(to);
        ensure!(!is_taken, "The game, as it was last saved, has a prefab called {to}");
        let names = [(from.into(), NewName::Changed(to.into()))].into();
        let mut plan = ChangePlan {
            description: format!("Renamed the prefab {from} to {to}"),
            retargets: vec![Retarget::new(Reference::Prefab.noun(), names)],
            renamed: Some(Renamed { folder: PREFABS.into(), from: from.into(), to: to.into() }),
            ..ChangePlan::default()
        };
        self.follow_in_files(&mut plan)?;
        Ok(plan)
    }
}
