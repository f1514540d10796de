//! The inspector's list of the variables that the level and the rules use.

use std::collections::BTreeMap;

use imgui::TreeNodeFlags;
use twinray_level::record::Reference;

use crate::document::variables_in;
use crate::panels::PanelContext;
use crate::project::FileChange;
use crate::request::{FileRequest, Request};
use crate::widgets::{WidgetHost, note, rename_button, row, variable_name};

pub(super) fn show(ctx: &mut PanelContext<'_>) {
    let (ui, host) = (ctx.ui, ctx.host);
    if !ui.collapsing_header("Variables", TreeNodeFlags::empty()) {
        return;
    }
    let mut counts: BTreeMap<String, [usize; 2]> = BTreeMap::new();
    for (name, is_set) in variables_in([ctx.level().name_uses(), ctx.rules().name_uses()].concat())
    {
        counts.entry(name).or_default()[usize::from(is_set)] += 1;
    }
    if counts.is_empty() {
        note(ui, "There are none yet. The actions Set and Add make them.");
    }
    for (from, [reads, writes]) in counts {
        let help = format!("Actions that set it: {writes}. Places that read it: {reads}.");
        let is_taken = |name: &str| host.names(Reference::Variable).contains(&variable_name(name));
        if let Some(to) = row(ui, &from, &help).with(|| rename_button(ui, &from, None, is_taken)) {
            let (table, to) = (Reference::Variable, variable_name(&to));
            let change = FileChange::RenameEntry { table, from, to };
            ctx.request(Request::Files(FileRequest::Change(change)));
        }
    }
}
