//! The title, pause and options menus, as a plain model.
//!
//! A [`Menu`] takes presses and the pointer's position, and returns a [`MenuCommand`] for the core
//! to run. A page's rows are rebuilt from the [`MenuContext`] whenever they are needed, so they
//! cannot be out of date. [`MenuLayout`] places them, for hit testing and for painting alike.

mod input;
mod layout;
mod mouse;
mod pages;
mod paint;
#[cfg(test)]
mod tests;
mod touch;

use glam::IVec2;
use twinray_level::{Word, Words};
use twinray_shell::{Bindings, Control, InputAction};
use winit::keyboard::KeyCode;

use self::input::MenuInput;
use self::layout::MenuLayout;
pub(super) use self::pages::{MenuCommand, MenuContext, PageId};
use self::pages::{MenuRow, PageContent, RowKind};
use self::touch::MenuTouch;
use super::settings::Settings;

/// A page, with its selected row and its scroll position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct MenuCursor {
    page: PageId,
    row: usize,
    /// The selected one of an action's bindings.
    column: usize,
    /// The first visible row.
    top: usize,
}

/// An open menu: a stack of pages.
pub(super) struct Menu {
    context: MenuContext,
    /// The options change these, and the core applies them.
    pub(super) settings: Settings,
    /// The pages to go back to.
    history: Vec<MenuCursor>,
    cursor: MenuCursor,
    /// Whether the next press is to be bound.
    is_rebinding: bool,
    /// Whether a slider follows the pointer.
    is_dragging: bool,
    /// A note that the last binding took a control from another action. It replaces the row's hint.
    rebind_note: Option<String>,
    /// The size of the frame that it was last painted on.
    size: IVec2,
    pointer: Option<IVec2>,
    /// The least height of a row in pixels, which is more than 0 for fingers.
    pub(super) min_row_height: i32,
    touch: Option<MenuTouch>,
}

impl Menu {
    pub(super) fn new(page: PageId, context: MenuContext, settings: Settings) -> Self {
        let mut menu = Self {
            context,
            settings,
            history: Vec::new(),
            cursor: MenuCursor { page, row: 0, column: 0, top: 0 },
            is_rebinding: false,
            is_dragging: false,
            rebind_note: None,
            size: layout::MIN_SIZE,
            pointer: None,
            min_row_height: 0,
            touch: None,
        };
        menu.open(page);
        menu
    }

    /// Takes the words of a game that has been reloaded.
    pub(super) fn set_words(&mut self, words: &Words) {
        self.context.words.clone_from(words);
    }

    pub(super) fn page(&self) -> PageId {
        self.cursor.page
    }

    /// Whether it began at the title, so that no game is in play.
    pub(super) fn is_title(&self) -> bool {
        self.history.first().unwrap_or(&self.cursor).page == PageId::Title
    }

    pub(super) fn is_rebinding(&self) -> bool {
        self.is_rebinding
    }

    /// The page and the label of the selected row, such as `Pause: Resume`.
    pub(super) fn selection_text(&self) -> String {
        format!("{:?}: {}", self.cursor.page, self.row().label)
    }

    /// Whether `control` has a meaning of its own in a menu.
    pub(super) fn is_reserved(control: Control) -> bool {
        MenuInput::of(control).is_some()
    }

    /// Takes a press of any control. A key repeat only navigates.
    pub(super) fn press(&mut self, control: Control, is_repeat: bool) -> Option<MenuCommand> {
        let pauses = self.settings.bindings.action(control) == Some(InputAction::Pause);
        match MenuInput::of(control).or(pauses.then_some(MenuInput::Back)) {
            _ if self.is_rebinding && is_repeat => {}
            _ if self.is_rebinding => self.bind(control),
            Some(MenuInput::Navigate(direction)) => self.navigate(direction),
            Some(MenuInput::Scroll(direction)) => self.scroll(direction),
            _ if is_repeat => {}
            Some(MenuInput::Click) => return self.click(),
            Some(MenuInput::Accept) => return self.accept(),
            Some(MenuInput::Back) => return self.back(),
            Some(MenuInput::Clear) => self.clear(),
            Some(MenuInput::DPad) | None => {}
        }
        None
    }

    /// One step up or down the rows, or along the selected one.
    pub(super) fn navigate(&mut self, direction: IVec2) {
        if self.is_rebinding {
            return;
        }
        let (rows, MenuCursor { row, column, .. }) = (self.content().rows, self.cursor);
        match rows[row].kind {
            _ if direction.y != 0 => {
                let after =
                    |steps: i32| (row as i32 + direction.y * steps).rem_euclid(rows.len() as i32);
                let mut others = (1..rows.len() as i32).map(|steps| after(steps) as usize);
                self.select(
                    others.find(|&other| rows[other].kind != RowKind::Disabled).unwrap_or(row),
                );
            }
            RowKind::Setting(setting) => setting.step(&mut self.settings, direction.x),
            RowKind::Binding(_) => {
                let column = column.saturating_add_signed(direction.x as isize);
                self.cursor.column = column.min(Bindings::COLUMNS - 1);
            }
            _ => {}
        }
    }

    fn accept(&mut self) -> Option<MenuCommand> {
        match self.row().kind {
            RowKind::Run(command) => return Some(command),
            RowKind::Back => return self.back(),
            RowKind::Open(page) => {
                self.history.push(self.cursor);
                self.open(page);
            }
            RowKind::Setting(setting) if !setting.is_slider() => {
                setting.step(&mut self.settings, 1);
            }
            RowKind::Binding(_) => (self.is_rebinding, self.rebind_note) = (true, None),
            RowKind::ResetBindings => {
                self.settings.bindings = Bindings::default();
                return self.back();
            }
            RowKind::Setting(_) | RowKind::Disabled => {}
        }
        None
    }

    fn back(&mut self) -> Option<MenuCommand> {
        let Some(cursor) = self.history.pop() else {
            return (self.cursor.page == PageId::Pause).then_some(MenuCommand::Resume);
        };
        (self.cursor, self.rebind_note, self.is_dragging) = (cursor, None, false);
        None
    }

    fn bind(&mut self, control: Control) {
        self.is_rebinding = false;
        if let RowKind::Binding(action) = self.row().kind
            && control != Control::Key(KeyCode::Escape)
        {
            let previous = self.settings.bindings.bind(action, self.cursor.column, control);
            let words = &self.context.words;
            let name = words.control(control.bound_as());
            self.rebind_note = previous.map(|previous| {
                words.fill(
                    Word::ControlTaken,
                    &[("control", &name), ("action", &previous.label(words))],
                )
            });
        }
    }

    fn clear(&mut self) {
        if let RowKind::Binding(action) = self.row().kind
            && let Some(control) = self.settings.bindings.shown(action, self.cursor.column)
        {
            self.settings.bindings.unbind(control);
        }
    }

    fn open(&mut self, page: PageId) {
        self.cursor = MenuCursor { page, row: 0, column: 0, top: 0 };
        let PageContent { rows, first, .. } = self.content();
        let usable = (first..rows.len()).find(|&row| rows[row].kind != RowKind::Disabled);
        self.select(usable.unwrap_or(0));
    }

    /// Selects `row`, and scrolls no further than it takes to see it.
    fn select(&mut self, row: usize) {
        let content = self.content();
        let visible_rows = self.layout(&content).visible_rows;
        let top = self.cursor.top.clamp((row + 1).saturating_sub(visible_rows), row);
        self.rebind_note.take_if(|_| row != self.cursor.row);
        (self.cursor.row, self.cursor.top) = (row, top.min(content.rows.len() - visible_rows));
    }

    fn layout(&self, content: &PageContent) -> MenuLayout {
        MenuLayout::new(content, &self.context.font, self.size, self.min_row_height)
    }

    fn content(&self) -> PageContent {
        self.cursor.page.content(&self.context)
    }

    fn row(&self) -> MenuRow {
        self.content().rows.swap_remove(self.cursor.row)
    }
}
