//! A master-detail editor of named entries: a list on the left, and the selected entry on the
//! right.

use std::collections::BTreeMap;

use imgui::Ui;
use twinray_level::record::Reference;

use super::button::{button, note, reset_button, same_line_or_wrap};
use super::list::{add_button, rename_button};
use super::list_entry;
use super::state::with_state;
use crate::document::{Renaming, unique_name};

/// An editor of one table of named entries.
pub(super) struct NamedList<'a, T> {
    pub table: Reference,
    /// What a new entry is called.
    pub noun: &'a str,
    pub max_entries: usize,
    pub entries: &'a mut BTreeMap<String, T>,
    /// The built-in entries. They can be changed and reset, but not renamed or deleted.
    pub built_in: &'a BTreeMap<String, T>,
    pub is_listed: &'a dyn Fn(&str, &T) -> bool,
}

impl<'a, T: Clone + PartialEq> NamedList<'a, T> {
    pub(super) fn new(
        table: Reference,
        noun: &'a str,
        max_entries: usize,
        entries: &'a mut BTreeMap<String, T>,
        built_in: &'a BTreeMap<String, T>,
    ) -> Self {
        Self { table, noun, max_entries, entries, built_in, is_listed: &|_, _| true }
    }

    /// Fills what is left of the window, and returns whether anything changed.
    pub(super) fn show(
        mut self,
        ui: &Ui,
        renamings: &mut Vec<Renaming>,
        make_default: impl FnOnce() -> Option<T>,
        details: impl FnOnce(&mut T) -> bool,
    ) -> bool {
        let _id = ui.push_id(self.noun);
        let width = (ui.content_region_avail()[0] * 0.28).min(ui.current_font_size() * 11.0);
        with_state(ui, |[selected, other_name]: &mut [String; 2]| {
            // A rename may take a while, fail or be undone, so the entry may have its other name.
            if !self.lists(selected) && self.lists(other_name) {
                std::mem::swap(selected, other_name);
            }
            let list = ui.child_window("list").size([width.max(1.0), 0.0]).border(true);
            let mut changed = list.build(|| self.list(ui, selected, make_default)) == Some(true);
            ui.same_line();
            ui.group(|| {
                if !self.lists(selected) {
                    return note(ui, "There are none yet.");
                }
                let known = renamings.len();
                changed |= self.buttons(ui, selected, renamings);
                if let Some(Renaming { from, to: Some(_), .. }) = renamings.get(known) {
                    other_name.clone_from(from);
                }
                if let Some(entry) = self.entries.get_mut(selected) {
                    let details = || {
                        let _id = ui.push_id(format!("entry {selected}"));
                        details(entry)
                    };
                    changed |= ui.child_window("entry").build(details) == Some(true);
                }
            });
            changed
        })
    }

    fn list(
        &mut self,
        ui: &Ui,
        selected: &mut String,
        make_default: impl FnOnce() -> Option<T>,
    ) -> bool {
        let added = add_button(ui, "Add", self.entries.len(), self.max_entries)
            .then(make_default)
            .flatten();
        let is_added = added.map(|entry| *selected = self.add(self.noun, entry)).is_some();
        let listed = self.entries.iter().filter(|(name, entry)| (self.is_listed)(name, entry));
        for (index, (name, _)) in listed.enumerate() {
            let is_selection_gone = !self.lists(selected);
            if list_entry(ui, index, name, name == selected) || is_selection_gone {
                selected.clone_from(name);
            }
        }
        is_added
    }

    fn lists(&self, name: &str) -> bool {
        self.entries.get(name).is_some_and(|entry| (self.is_listed)(name, entry))
    }

    fn add(&mut self, stem: &str, entry: T) -> String {
        let name = unique_name(stem, |name| self.entries.contains_key(name));
        self.entries.insert(name.clone(), entry);
        name
    }

    fn buttons(&mut self, ui: &Ui, selected: &mut String, renamings: &mut Vec<Renaming>) -> bool {
        let (entry, original) = (&self.entries[selected], self.built_in.get(selected));
        let fixed = original
            .map(|_| "It is built in. It can be changed or reset, but not renamed or deleted.");
        let full = (self.entries.len() >= self.max_entries).then_some("The list is full.");

        let is_copied = button(ui, "Duplicate", "Adds a copy of this entry.", full);
        same_line_or_wrap(ui, 4.5);
        let renamed = rename_button(ui, selected, fixed, |name| self.entries.contains_key(name));
        same_line_or_wrap(ui, 4.0);
        let is_deleted =
            button(ui, "Delete", "Deletes this entry and all references to it.", fixed);
        let mut entry = entry.clone();
        let is_reset = original.is_some_and(|original| {
            same_line_or_wrap(ui, 3.5);
            reset_button(ui, "Goes back to the built-in values.", &mut entry, original)
        });
        if is_copied {
            *selected = self.add(selected, entry);
        } else if is_deleted || renamed.is_some() {
            let entry = self.entries.remove(selected);
            self.entries.extend(renamed.clone().zip(entry));
            let from = std::mem::replace(selected, renamed.clone().unwrap_or_default());
            renamings.push(Renaming { table: self.table, from, to: renamed });
        } else if is_reset {
            self.entries.insert(selected.clone(), entry);
        } else {
            return false;
        }
        true
    }
}
