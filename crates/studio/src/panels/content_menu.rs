//! The menu of an asset's or a level's card.

use imgui::{MouseButton, StyleVar};
use twinray_formats::AssetKind;

use super::PanelContext;
use crate::project::{ContentId, ContentKind};
use crate::request::{ContentCommand, FileRequest, Request};
use crate::widgets::tooltip;

/// The menu that a right click on a card opens.
#[derive(Default)]
pub(super) struct ContentMenu {
    /// What the card shows, and whether that is built in.
    subject: Option<(ContentId, bool)>,
    is_opening: bool,
}

impl ContentMenu {
    /// Opens the menu for `id` if the last item has been clicked with the right button.
    pub(super) fn watch(&mut self, ctx: &PanelContext<'_>, id: impl FnOnce() -> Option<ContentId>) {
        if ctx.ui.is_item_hovered() && ctx.ui.is_mouse_released(MouseButton::Right) {
            self.subject = id().map(|id| (id.clone(), ctx.project.files_of(&id).is_empty()));
            self.is_opening = self.subject.is_some();
        }
    }

    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>) {
        let ui = ctx.ui;
        if std::mem::take(&mut self.is_opening) {
            ui.open_popup("card menu");
        }
        let Some((id, is_built_in)) = &self.subject else { return };
        let Some(_popup) = ui.begin_popup("card menu") else { return };
        let _spacing = ui.push_style_var(StyleVar::ItemSpacing([14.0, 6.0]));
        ui.text_disabled(format!("{}{}", id.name, if *is_built_in { " (built in)" } else { "" }));
        ui.separator();
        if let ContentKind::Asset(kind @ (AssetKind::Texture | AssetKind::Sprite)) = id.kind {
            if ui.menu_item("Edit sheet…") {
                ctx.request(Request::EditSheet(kind, id.name.clone()));
            }
            tooltip(ui, "Cuts it into frames, and sets its animation, its anchor and its glow.");
        }
        let fixed = is_built_in.then_some("It is built in, so it cannot be renamed or deleted.");
        let is_level = id.kind == ContentKind::Level;
        let is_open = is_level && id.name == ctx.project.file();
        let kept = fixed.or(is_open.then_some("It is open. Open another level first."));
        let file =
            (!is_level).then_some((ContentCommand::ReplaceFile, "Replace with a file…", None));
        let items = [
            Some((ContentCommand::Rename, "Rename…", fixed)),
            file,
            Some((ContentCommand::ReplaceUses, "Replace its uses…", None)),
            Some((ContentCommand::Delete, "Delete…", kept)),
        ];
        for (command, label, refusal) in items.into_iter().flatten() {
            if ui.menu_item_config(label).enabled(refusal.is_none()).build() {
                ctx.request(Request::Files(FileRequest::Ask(command, id.clone())));
            }
            tooltip(ui, refusal.unwrap_or_default());
        }
    }
}
