//! The menu bar.

use imgui::{StyleVar, Ui};

use super::{PanelContext, shortcuts};
use crate::modals::{BackupsModal, FileBrowser, HelpPage, Modal, NewLevelModal, ResizeModal};
use crate::panel_names;
use crate::preferences::Preferences;
use crate::request::{AfterClose, FileRequest, Request};
use crate::tools::Selection;

pub(super) fn show(ctx: &mut PanelContext<'_>, preferences: &Preferences) {
    let ui = ctx.ui;
    let _spacing = ui.push_style_var(StyleVar::ItemSpacing([14.0, 6.0]));
    ui.menu("File", || file(ctx, preferences));
    ui.menu("Edit", || edit(ctx));
    ui.menu("Window", || window(ctx));
    HelpPage::menu(ui, ctx.requests);
}

fn item(ui: &Ui, label: &str, shortcut: &str) -> bool {
    ui.menu_item_config(label).shortcut(shortcut).build()
}

fn file(ctx: &mut PanelContext<'_>, preferences: &Preferences) {
    let (ui, project, levels) = (ctx.ui, ctx.project, &ctx.catalogue.levels);
    let browse = |browser| Request::OpenModal(Modal::Browse(browser));
    let mut add_item = |label, shortcut, request: &dyn Fn() -> Request| {
        ctx.requests.extend(item(ui, label, shortcut).then(request));
    };
    add_item("New game…", "Ctrl+N", &|| browse(FileBrowser::new_game(Some(project))));
    add_item("New level…", "", &|| {
        Request::OpenModal(Modal::NewLevel(NewLevelModal::new(levels, None)))
    });
    add_item("Open…", "Ctrl+O", &|| browse(FileBrowser::open(Some(project))));
    let mut recent = None;
    ui.menu("Open recent", || recent = super::welcome::recent(ui, preferences));
    ui.separator();
    add_item("Save", "Ctrl+S", &|| Request::Save { then: None, overwrite: Vec::new() });
    add_item("Save level as…", "Ctrl+Shift+S", &|| browse(FileBrowser::save_level(project)));
    add_item("Save game as…", "", &|| browse(FileBrowser::save_game(project)));
    ui.separator();
    add_item("Import files…", "", &|| Request::Files(FileRequest::Choose { is_folder: false }));
    add_item("Import a folder…", "", &|| Request::Files(FileRequest::Choose { is_folder: true }));
    add_item("Backups…", "", &|| {
        Request::OpenModal(Modal::Backups(BackupsModal::new(project.root())))
    });
    ui.separator();
    add_item("Export the game…", "", &|| browse(FileBrowser::export(project)));
    ui.separator();
    add_item("Quit", "Ctrl+Q", &|| Request::Close(AfterClose::Quit));
    ctx.requests.extend(recent);
}

fn edit(ctx: &mut PanelContext<'_>) {
    let (ui, [undo, redo]) = (ctx.ui, ctx.document.next_steps());
    for (verb, shortcut, step, request) in
        [("Undo", "Ctrl+Z", undo, Request::Undo), ("Redo", "Ctrl+Y", redo, Request::Redo)]
    {
        let _enabled = ui.begin_enabled(step.is_some());
        if item(ui, format!("{verb} {}", step.unwrap_or("")).trim_end(), shortcut) {
            ctx.request(request);
        }
    }
    ui.separator();
    for (label, shortcut, _, run) in shortcuts::SELECTION {
        if item(ui, label, shortcut) {
            run(ctx);
        }
    }
    if item(ui, "Delete", "Del") {
        shortcuts::delete(ctx);
    }
    ui.separator();
    if item(ui, "Level settings", "") {
        ctx.tools.selection = Selection::Nothing;
        ctx.request(Request::ShowPanel(panel_names::INSPECTOR));
    }
    if item(ui, "Resize the level…", "") {
        ctx.request(Request::OpenModal(Modal::Resize(ResizeModal::new(ctx.level().cells.size()))));
    }
}

fn window(ctx: &mut PanelContext<'_>) {
    let ui = ctx.ui;
    for (panel, shortcut) in
        [(panel_names::TIMELINE, "F6"), (panel_names::GAME_DATA, ""), (panel_names::DIALOGS, "")]
    {
        if item(ui, panel, shortcut) {
            ctx.request(Request::ShowPanel(panel));
        }
    }
    ui.separator();
    if item(ui, "Reset the layout", "") {
        ctx.request(Request::ResetLayout);
    }
}
