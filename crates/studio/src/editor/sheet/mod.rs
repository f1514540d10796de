//! The sheet editor's window, which covers the panels and takes all input while it is open.

mod open;

use std::cell::RefCell;

use glam::Vec2;
use imgui::{Key, StyleColor, Ui};
use twinray_formats::AssetKind;
use twinray_level::AssetReferences;

use self::open::OpenSheet;
use super::Editor;
use super::files::SAVE_FIRST;
use super::workspace::Workspace;
use crate::modals::begin_modal;
use crate::project::{MANIFEST, is_same_name};
use crate::request::Request;
use crate::ui_render::UiImages;
use crate::widgets::{
    SheetContext, SheetEditor, SheetTextures, UsedStates, WidgetHost, button, drop_down, tooltip,
};
use crate::{controls, imgui_ffi, theme};

const TITLE: &str = "Sheet editor";
const NOT_OPENED: &str = "The image cannot be edited";
/// The largest that the window's contents get, and the least that they leave around them, in points.
const MAX_SIZE: Vec2 = Vec2::new(1500.0, 1000.0);
const SURROUND: Vec2 = Vec2::new(64.0, 84.0);

/// The sheet editor's window and the sheet that is open in it.
pub(super) struct SheetWindow {
    sheet: OpenSheet,
    widgets: SheetEditor,
    textures: SheetTextures,
    /// The revision of the catalogue's images when the sheet's files were last compared.
    compared_at: Option<u64>,
    /// The sheet's count of reloads when the textures were made.
    textures_made_at: Option<u64>,
    /// Whether it has been closed. Its textures last until the frame has been drawn.
    is_closed: bool,
}

impl Editor {
    /// Opens a texture or a sprite in the sheet editor, in place of any other.
    pub fn edit_sheet(&mut self, kind: AssetKind, name: &str) {
        self.try_or_report(NOT_OPENED, |editor| {
            let Some(open) = &editor.workspace else { return Ok(()) };
            anyhow::ensure!(!open.project.is_imported(), SAVE_FIRST);
            let used =
                if kind == AssetKind::Sprite { used_states(open, name) } else { UsedStates::new() };
            let mut weapons = open.document.content().rules.weapons.values();
            let is_in_hand = weapons.any(|weapon| is_same_name(&weapon.sprite, name));
            let sheet = OpenSheet::open(&open.project, kind, name, used)?;
            // The old textures may be in this frame, so the next one replaces them.
            let textures = editor.sheet_window.take().map(|old| old.textures).unwrap_or_default();
            let widgets = SheetEditor::new(is_in_hand);
            editor.sheet_window = Some(SheetWindow {
                sheet,
                widgets,
                textures,
                compared_at: None,
                textures_made_at: None,
                is_closed: false,
            });
            Ok(())
        });
    }

    /// Draws the sheet editor, if it is open and no modal is.
    pub(super) fn show_sheet_window(&mut self, ui: &Ui, requests: &mut Vec<Request>) {
        if let Some(mut closed) = self.sheet_window.take_if(|window| window.is_closed) {
            closed.textures.clear(self.images.get_mut());
        }
        let (Some(window), Some(open)) = (&mut self.sheet_window, &mut self.workspace) else {
            return;
        };
        if !self.modals.is_empty() {
            return window.sheet.commit();
        }
        let Some(_popup) = begin_modal(ui, TITLE, [12.0, 10.0]) else { return };

        // A key that closes a list or leaves a field does nothing else.
        let has_keys = imgui_ffi::has_keys(ui) && !ui.is_any_item_active();
        let saved_settings = window.sheet.source.settings.clone();
        window.follow_files(open.catalogue.images_revision, self.images.get_mut());
        let (ctx, ..) = open.panel_context(ui, &self.images, &self.widget_requests, requests);
        let kind = window.sheet.source.kind;
        let names = || ctx.project.game_files.asset_names(kind);
        let size = (Vec2::from(ui.io().display_size) - SURROUND).min(MAX_SIZE).max(Vec2::ONE);
        let body =
            ui.child_window("body").size(size.to_array()).scroll_bar(false).scrollable(false);
        let other =
            body.build(|| window.show(ui, &ctx.host, &self.images, has_keys, names)).flatten();
        window.is_closed |= !window.sheet.is_of(ctx.project);
        if window.is_closed {
            ui.close_current_popup();
        }
        if window.is_closed || window.sheet.source.settings != saved_settings {
            open.reload_catalogue(true, &self.options.wake);
            (self.options.wake)();
        }
        other.inspect(|name| self.edit_sheet(kind, name));
    }
}

impl SheetWindow {
    /// Takes in what other programs have changed, and brings the textures up to date.
    fn follow_files(&mut self, revision: u64, images: &mut UiImages) {
        if self.compared_at.replace(revision) != Some(revision) {
            self.sheet.reload_if_changed();
        }
        if self.textures_made_at.replace(self.sheet.reloads) != Some(self.sheet.reloads) {
            self.textures.clear(images);
        }
        self.sheet.fit();
        self.textures.update(&self.sheet.source, &self.sheet.fitted.settings, images);
    }

    /// Draws the window's contents. Returns another of `names` if one is to be opened.
    fn show(
        &mut self,
        ui: &Ui,
        host: &dyn WidgetHost,
        images: &RefCell<UiImages>,
        has_keys: bool,
        names: impl FnOnce() -> Vec<String>,
    ) -> Option<String> {
        let sheet = &mut self.sheet;
        ui.set_next_item_width(ui.current_font_size() * 13.0);
        let disabled = ui.begin_disabled(sheet.error.is_some());
        let other = drop_down(ui, "sheet", &sheet.name, names).map(|(_, name)| name);
        disabled.end();
        tooltip(ui, "Opens another image.");
        ui.same_line();
        ui.text_disabled(saving_note(sheet));

        let OpenSheet { source, fitted, used, draft, .. } = sheet;
        let ctx = SheetContext { ui, host, source, fitted, used, textures: &self.textures, images };
        let footer = ui.frame_height_with_spacing() + ui.text_line_height();
        let before = draft.clone();
        self.widgets.show(ctx, draft, (ui.content_region_avail()[1] - footer).max(1.0));
        if *draft != before {
            host.request_redraw();
        }
        if !ui.is_any_item_active() {
            sheet.commit();
        }
        self.footer(ui, has_keys);
        other.filter(|name| *name != self.sheet.name)
    }

    /// Draws any message, and the buttons.
    fn footer(&mut self, ui: &Ui, has_keys: bool) {
        let (sheet, em) = (&mut self.sheet, ui.current_font_size());
        let problem = sheet.problem();
        let failure =
            sheet.error.as_ref().map(|error| (theme::ERROR, format!("Not saved: {error}")));
        let warning = problem.clone().or_else(|| Some(sheet.fitted.notes.join(" ")));
        let message = failure.or(warning.map(|text| (theme::WARNING, text)));
        ui.child_window("message").size([-23.0 * em, 0.0]).build(|| {
            let _wrap = ui.push_text_wrap_pos();
            message.iter().for_each(|(colour, text)| ui.text_colored(*colour, text));
        });
        ui.same_line();
        let _buttons = ui.begin_group();
        ui.dummy([0.0, em * 0.5]);
        let is_command = has_keys && controls::has_command(ui);
        let (shift, key) = (ui.io().key_shift, |key| is_command && ui.is_key_pressed(key));
        let is_pressed = [key(Key::Z) && !shift, key(Key::Y) || key(Key::Z) && shift];
        let steps = [("Undo", -1), ("Redo", 1)].into_iter().zip(is_pressed);
        for (((label, by), is_pressed), can) in steps.zip(sheet.can_undo_and_redo()) {
            if button(ui, label, "", (!can).then_some("There is no such step.")) || is_pressed {
                sheet.step(by);
            }
            ui.same_line();
        }
        let help = "Puts the files back as they were when this image was opened.";
        if button(ui, "Revert", help, (!sheet.can_revert()).then_some("Nothing has changed.")) {
            sheet.revert();
        }
        ui.same_line();
        if sheet.error.is_some() || problem.is_some() {
            if button(ui, "Save", "Saves the sheet as it is shown.", None) {
                sheet.save();
            }
            ui.same_line();
        }
        let _colour = ui.push_style_color(StyleColor::Button, theme::ACCENT);
        let label = if sheet.error.is_some() { "Discard" } else { "Done" };
        let is_escaped =
            has_keys && sheet.error.is_none() && ui.is_key_pressed_no_repeat(Key::Escape);
        self.is_closed =
            ui.button_with_size(label, [ui.content_region_avail()[0], 0.0]) || is_escaped;
    }
}

/// The sentence that says where the sheet's changes are saved.
fn saving_note(OpenSheet { source, .. }: &OpenSheet) -> String {
    let (folder, file) = (source.kind.folder(), source.path().file_name().unwrap_or_default());
    match source.is_built_in() {
        true => {
            format!("It is built in. Your first change makes the game's own copy, in {folder}/.")
        }
        false => format!("Each change is saved at once, in {folder}/{}.", file.display()),
    }
}

/// The states of `sprite` that the game names, whether in its saved files or in the open document.
fn used_states(open: &Workspace, sprite: &str) -> UsedStates {
    let (now, saved, file) = (open.document.content(), open.project.saved(), open.project.file());
    let others = open
        .catalogue
        .other_levels
        .iter()
        .filter_map(|(file, it)| Some((&file[..], it.as_ref().ok()?)));
    let levels = others.chain([now, saved].map(|content| (&file[..], &content.level)));
    let needs = levels.map(|(file, level)| (file, level.needs(&now.rules)));
    let by_rules = [now, saved].map(|content| (MANIFEST, AssetReferences::of_all(&content.rules)));
    let mut used = UsedStates::new();
    for (file, needs) in needs.chain(by_rules) {
        let own = needs.states.into_keys().filter(|(of, _)| is_same_name(of, sprite));
        used.extend(own.map(|(_, state)| (state, file.to_owned())));
    }
    used
}
