//! The panels for `game.toml` and for the level's dialogs.

use std::sync::Arc;

use super::{PanelContext, inspector};
use crate::document::Edit;
use crate::modals::{FileBrowser, Modal};
use crate::request::Request;
use crate::widgets::{dialogs_editor, note, rules_editor};

pub(super) fn rules(ctx: &mut PanelContext<'_>) {
    let ui = ctx.ui;
    if !ctx.project.is_game() {
        note(ui, "This level is in no game, so it plays by the built-in rules.");
        if ui.button("Make a game of it…") {
            ctx.request(Request::OpenModal(Modal::Browse(FileBrowser::save_game(ctx.project))));
        }
        return;
    }
    let mut manifest = ctx.document.content().manifest.clone();
    if inspector::fields(ctx, &mut manifest, &[], |_, _, _| None) {
        ctx.edit(Edit::Manifest(manifest));
    }
    ui.separator();
    let (mut rules, mut renamings) = (ctx.rules().clone(), Vec::new());
    let base = twinray_formats::base_rules(&rules);
    if rules_editor(ui, &ctx.host, &mut rules, &base, &mut renamings) {
        ctx.edit(Edit::Rules(Arc::new(rules), renamings));
    }
}

pub(super) fn dialogs(ctx: &mut PanelContext<'_>) {
    let (mut dialogs, mut renamings) = (ctx.level().dialogs.clone(), Vec::new());
    if dialogs_editor(ctx.ui, &ctx.host, &mut dialogs, &mut renamings) {
        ctx.edit(Edit::Dialogs(dialogs, renamings));
    }
}
