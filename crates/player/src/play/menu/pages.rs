//! The contents of each menu page.

use std::time::Duration;

use twinray_font::GlyphSet;
use twinray_game::TICKS_PER_SECOND;
use twinray_level::{Difficulty, Word, Words};
use twinray_shell::InputAction;

use self::RowKind::{Open, Run};
use crate::play::platform::CAN_QUIT;
use crate::play::settings::SettingId as Id;
use crate::play::slots::{self, AUTO, QUICK, SlotInfo};

const DIFFICULTIES: [Word; 3] = [Word::Easy, Word::Normal, Word::Hard];

/// A command that a menu returns for the core to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum MenuCommand {
    Resume,
    Continue,
    NewGame(Difficulty),
    Save(usize),
    Load(usize),
    Restart { from_entry: bool },
    Title,
    Quit,
}

/// The state of the game that decides what the pages show.
#[derive(Clone, Debug, Default)]
pub(in crate::play) struct MenuContext {
    /// The game's title. A lone level has no title page.
    pub(in crate::play) title: Option<String>,
    pub(in crate::play) is_replay: bool,
    pub(in crate::play) is_dead: bool,
    pub(in crate::play) has_checkpoint: bool,
    /// Whether the player left a game to go to the title, and can return to it.
    pub(in crate::play) has_suspended_game: bool,
    pub(in crate::play) difficulty: Difficulty,
    pub(in crate::play) slots: Vec<SlotInfo>,
    pub(in crate::play) words: Words,
    /// The options that the game has fixed, and the actions that it has turned off. Neither is shown.
    pub(in crate::play) fixed_settings: Vec<Id>,
    pub(in crate::play) unused_actions: Vec<InputAction>,
    /// The font that the menu was last painted in.
    pub(in crate::play) font: GlyphSet,
}

/// The name of a menu page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum PageId {
    Title,
    Pause,
    NewGame,
    Load,
    Save,
    Options,
    Picture,
    Sound,
    Controls,
    Bindings,
    Overwrite(usize),
    Restart,
    Quit,
    ResetBindings,
}

/// The action or the widget of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    Run(MenuCommand),
    Open(PageId),
    Back,
    Setting(Id),
    Binding(InputAction),
    ResetBindings,
    /// A row that is dimmed and cannot be selected.
    Disabled,
}

/// One row of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MenuRow {
    pub(super) label: String,
    /// The text at its right end.
    pub(super) detail: String,
    /// The text under the rows while it is selected.
    pub(super) hint: String,
    pub(super) kind: RowKind,
}

/// The visual style of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PageStyle {
    /// The heading is large, and stands over the scene.
    Title,
    /// A few words in the middle of each row.
    List,
    /// A label on the left of each row, and its value on the right.
    Table,
}

/// A page's heading and rows.
pub(super) struct PageContent {
    pub(super) style: PageStyle,
    pub(super) heading: String,
    /// At least one is not [`RowKind::Disabled`].
    pub(super) rows: Vec<MenuRow>,
    /// The row that is selected at first.
    pub(super) first: usize,
}

fn row(label: impl Into<String>, kind: RowKind) -> MenuRow {
    MenuRow { label: label.into(), detail: String::new(), hint: String::new(), kind }
}

impl MenuRow {
    fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    fn enabled_if(self, is_possible: bool) -> Self {
        Self { kind: if is_possible { self.kind } else { RowKind::Disabled }, ..self }
    }
}

impl PageContent {
    fn new(style: PageStyle, heading: &str, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self { style, heading: heading.into(), rows: rows.into_iter().collect(), first: 0 }
    }
}

impl MenuContext {
    fn row(&self, label: Word, kind: RowKind) -> MenuRow {
        row(&self.words[label], kind)
    }

    fn page_with_back(
        &self,
        style: PageStyle,
        heading: Word,
        rows: impl IntoIterator<Item = MenuRow>,
    ) -> PageContent {
        let rows = rows.into_iter().chain([self.row(Word::Back, RowKind::Back)]);
        PageContent::new(style, &self.words[heading], rows)
    }

    fn settings(&self, heading: Word, settings: &[SettingRow]) -> PageContent {
        let rows = settings.iter().filter(|it| !self.fixed_settings.contains(&it.0)).map(
            |&(setting, label, hint)| {
                let hint = hint.map_or("", |hint| &self.words[hint]);
                self.row(label, RowKind::Setting(setting)).with_hint(hint)
            },
        );
        self.page_with_back(PageStyle::Table, heading, rows)
    }

    /// A yes-or-no page, with Cancel selected.
    fn confirmation(&self, heading: Word, yes: MenuRow, warning: &str) -> PageContent {
        let rows = [yes, self.row(Word::Cancel, RowKind::Back)].map(|it| it.with_hint(warning));
        PageContent { first: 1, ..PageContent::new(PageStyle::List, &self.words[heading], rows) }
    }
}

impl PageId {
    pub(super) fn content(self, game: &MenuContext) -> PageContent {
        let words = &game.words;
        match self {
            Self::Title => title(game),
            Self::Pause => pause(game),
            Self::NewGame => new_game(game),
            Self::Load => load(game),
            Self::Save => save(game),
            Self::Options => {
                let pages = [Self::Picture, Self::Sound, Self::Controls, Self::Bindings];
                let rows = pages.map(|page| row(page.content(game).heading, Open(page)));
                game.page_with_back(PageStyle::List, Word::Options, rows)
            }
            Self::Picture => game.settings(Word::Picture, PICTURE),
            Self::Sound => game.settings(Word::Sound, SOUND),
            Self::Controls => game.settings(Word::Controls, CONTROLS),
            Self::Bindings => bindings(game),
            Self::Overwrite(slot) => {
                let MenuRow { label, detail, .. } = slot_row(game, slot, RowKind::Disabled);
                let yes = game.row(Word::Overwrite, Run(MenuCommand::Save(slot)));
                game.confirmation(Word::AskOverwrite, yes, &format!("{label}\n{detail}"))
            }
            Self::Restart if game.has_checkpoint => {
                let restart = |label, hint, from_entry| {
                    game.row(label, Run(MenuCommand::Restart { from_entry }))
                        .with_hint(&words[hint])
                };
                let rows = [
                    restart(Word::FromCheckpoint, Word::FromCheckpointHint, false),
                    restart(Word::FromStart, Word::FromStartHint, true),
                    game.row(Word::Cancel, RowKind::Back),
                ];
                let heading = &words[Word::AskRestart];
                PageContent { first: 2, ..PageContent::new(PageStyle::List, heading, rows) }
            }
            Self::Restart => {
                let restart = Run(MenuCommand::Restart { from_entry: false });
                let yes = game.row(Word::RestartLevel, restart);
                game.confirmation(Word::AskRestart, yes, &words[Word::FromStartHint])
            }
            Self::Quit => {
                let yes = game.row(Word::Quit, Run(MenuCommand::Quit));
                game.confirmation(Word::AskQuit, yes, &words[Word::QuitHint])
            }
            Self::ResetBindings => {
                let yes = game.row(Word::ResetBindings, RowKind::ResetBindings);
                game.confirmation(Word::AskReset, yes, &words[Word::ResetHint])
            }
        }
    }
}

/// A setting, its label and its hint.
type SettingRow = (Id, Word, Option<Word>);

const PICTURE: &[SettingRow] = &[
    (Id::Look, Word::Look, Some(Word::LookHint)),
    (Id::Fullscreen, Word::Fullscreen, Some(Word::FullscreenHint)),
    (Id::Brightness, Word::Brightness, Some(Word::BrightnessHint)),
    (Id::FieldOfView, Word::FieldOfView, Some(Word::FieldOfViewHint)),
    (Id::RenderScale, Word::RenderScale, Some(Word::RenderScaleHint)),
    (Id::Renderer, Word::Renderer, Some(Word::RendererHint)),
    (Id::Vsync, Word::Vsync, Some(Word::VsyncHint)),
    (Id::FrameTimes, Word::FrameTimes, Some(Word::FrameTimesHint)),
];
const SOUND: &[SettingRow] = &[
    (Id::MasterVolume, Word::MasterVolume, None),
    (Id::EffectsVolume, Word::EffectsVolume, None),
    (Id::MusicVolume, Word::MusicVolume, None),
];
const CONTROLS: &[SettingRow] = &[
    (Id::MouseSensitivity, Word::MouseSensitivity, Some(Word::MouseSensitivityHint)),
    (Id::StickSensitivity, Word::StickSensitivity, Some(Word::StickSensitivityHint)),
    (Id::Invert, Word::Invert, Some(Word::InvertHint)),
    (Id::AlwaysRun, Word::AlwaysRun, Some(Word::AlwaysRunHint)),
];

fn has_saves(game: &MenuContext) -> bool {
    game.slots.iter().any(|slot| *slot != SlotInfo::Empty)
}

fn title(game: &MenuContext) -> PageContent {
    let can_continue = game.has_suspended_game || slots::newest(&game.slots).is_some();
    let rows = [
        game.row(Word::Continue, Run(MenuCommand::Continue)).enabled_if(can_continue),
        game.row(Word::NewGame, Open(PageId::NewGame)),
        game.row(Word::Load, Open(PageId::Load)).enabled_if(has_saves(game)),
        game.row(Word::Options, Open(PageId::Options)),
    ];
    let quit = if game.has_suspended_game { Open(PageId::Quit) } else { Run(MenuCommand::Quit) };
    let rows = rows.into_iter().chain(CAN_QUIT.then(|| game.row(Word::Quit, quit)));
    PageContent::new(PageStyle::Title, game.title.as_deref().unwrap_or_default(), rows)
}

fn pause(game: &MenuContext) -> PageContent {
    let resume = game.row(Word::Resume, Run(MenuCommand::Resume));
    let options = game.row(Word::Options, Open(PageId::Options));
    if game.is_replay {
        let rows = [resume, options, game.row(Word::Quit, Run(MenuCommand::Quit))];
        return PageContent::new(PageStyle::List, &game.words[Word::Replay], rows);
    }
    let restart = if game.is_dead && !game.has_checkpoint {
        Run(MenuCommand::Restart { from_entry: false })
    } else {
        Open(PageId::Restart)
    };
    let mut rows = vec![
        resume,
        game.row(Word::Save, Open(PageId::Save)).enabled_if(!game.is_dead),
        game.row(Word::Load, Open(PageId::Load)).enabled_if(has_saves(game)),
        options,
        game.row(Word::Restart, restart),
    ];
    rows.extend(game.title.is_some().then(|| game.row(Word::ToTitle, Run(MenuCommand::Title))));
    rows.extend(CAN_QUIT.then(|| game.row(Word::Quit, Open(PageId::Quit))));
    PageContent::new(PageStyle::List, &game.words[Word::Paused], rows)
}

fn new_game(game: &MenuContext) -> PageContent {
    let hints = [Word::EasyHint, Word::NormalHint, Word::HardHint];
    let rows = Difficulty::ALL.map(|it| {
        game.row(DIFFICULTIES[it as usize], Run(MenuCommand::NewGame(it)))
            .with_hint(&game.words[hints[it as usize]])
    });
    let first = game.difficulty as usize;
    PageContent { first, ..game.page_with_back(PageStyle::List, Word::NewGame, rows) }
}

fn load(game: &MenuContext) -> PageContent {
    let rows = game.slots.iter().enumerate().map(|(index, slot)| {
        slot_row(game, index, Run(MenuCommand::Load(index))).enabled_if(*slot != SlotInfo::Empty)
    });
    let first = slots::newest(&game.slots).unwrap_or(0);
    PageContent { first, ..game.page_with_back(PageStyle::Table, Word::Load, rows) }
}

fn save(game: &MenuContext) -> PageContent {
    let numbered = game.slots.iter().enumerate().take(AUTO).skip(QUICK + 1);
    let first = numbered.clone().position(|(_, slot)| *slot == SlotInfo::Empty).unwrap_or(0);
    let rows = numbered.map(|(index, slot)| match slot {
        SlotInfo::Empty => slot_row(game, index, Run(MenuCommand::Save(index))),
        _ => slot_row(game, index, Open(PageId::Overwrite(index))),
    });
    PageContent { first, ..game.page_with_back(PageStyle::Table, Word::Save, rows) }
}

fn slot_row(game: &MenuContext, index: usize, kind: RowKind) -> MenuRow {
    let words = &game.words;
    let name = match index {
        QUICK => words[Word::QuickSlot].into(),
        AUTO => words[Word::AutoSlot].into(),
        _ => index.to_string(),
    };
    let unusable =
        |label, hint| row(words.fill(label, &[("slot", &name)]), kind).with_hint(&words[hint]);
    match &game.slots[index] {
        SlotInfo::Empty => unusable(Word::SlotEmpty, Word::SlotEmptyHint),
        SlotInfo::Unreadable => unusable(Word::SlotUnreadable, Word::SlotUnreadableHint),
        SlotInfo::Full { level, health, ticks, difficulty, age } => {
            let seconds = ticks / u64::from(TICKS_PER_SECOND);
            let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            let (difficulty, age) = (&words[DIFFICULTIES[*difficulty as usize]], ago(*age, words));
            let hint = words.fill(Word::SlotHint, &[("difficulty", &difficulty), ("age", &age)]);
            let health = format!("{health:<3}");
            let detail = words.fill(Word::SlotDetail, &[("health", &health), ("time", &time)]);
            MenuRow { label: format!("{name}: {level}"), detail, hint, kind }
        }
    }
}

fn ago(age: Duration, words: &Words) -> String {
    let units = [
        (86_400, Word::DayAgo, Word::DaysAgo),
        (3_600, Word::HourAgo, Word::HoursAgo),
        (60, Word::MinuteAgo, Word::MinutesAgo),
    ];
    let counts = units.map(|(length, one, several)| (age.as_secs() / length, one, several));
    match counts.into_iter().find(|it| it.0 > 0) {
        None => words[Word::JustNow].into(),
        Some((1, one, _)) => words[one].into(),
        Some((count, _, several)) => words.fill(several, &[("count", &count)]),
    }
}

fn bindings(game: &MenuContext) -> PageContent {
    let actions =
        InputAction::ALL.iter().filter(|it| !game.unused_actions.contains(it)).map(|&it| {
            row(it.label(&game.words), RowKind::Binding(it))
                .with_hint(&game.words[Word::BindingsHint])
        });
    let rows = actions.chain([game.row(Word::ResetToDefaults, Open(PageId::ResetBindings))]);
    game.page_with_back(PageStyle::Table, Word::Bindings, rows)
}
