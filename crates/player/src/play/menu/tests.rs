//! Tests of the menus as a model, with no game behind them.

use std::time::Duration;

use twinray_fixed::Random;
use twinray_level::Difficulty;
use twinray_scene::Look;
use twinray_view::{RenderSnapshot, SceneBuilder};

use super::*;
use crate::play::settings::SettingId;
use crate::play::slots::SlotInfo;

fn saved(level: &str, minutes: u64) -> SlotInfo {
    let (difficulty, age) = (Difficulty::Hard, Duration::from_secs(60 * minutes));
    SlotInfo::Full { level: level.into(), health: 42, ticks: 60 * 3_725, difficulty, age }
}

fn menu(page: PageId, full: &[(usize, SlotInfo)]) -> Menu {
    let mut slots = vec![SlotInfo::Empty; 9];
    full.iter().for_each(|(index, slot)| slots[*index] = slot.clone());
    let context = MenuContext { title: Some("Keep".into()), slots, ..MenuContext::default() };
    Menu::new(page, context, Settings::default())
}

/// Presses each of `names`, and gives the commands that came of it.
fn press(menu: &mut Menu, names: &str) -> Vec<MenuCommand> {
    names.split(' ').filter_map(|name| menu.press(name.parse().unwrap(), false)).collect()
}

fn layout(menu: &Menu) -> MenuLayout {
    menu.layout(&menu.content())
}

#[test]
fn the_title_skips_disabled_rows_and_offers_three_difficulties() {
    let mut title = menu(PageId::Title, &[]);
    let stops = ["Esc", "Down", "Down", "Down", "Up"].map(|key| {
        assert_eq!(press(&mut title, key), []);
        title.row().label
    });
    assert_eq!(stops, ["New game", "Options", "Quit", "New game", "Quit"]);
    let begun = press(&mut title, "Down Enter Enter Up Space Down Down Enter");
    assert_eq!(
        begun,
        [Difficulty::Normal, Difficulty::Easy, Difficulty::Hard].map(MenuCommand::NewGame)
    );
    assert_eq!(
        press(&mut menu(PageId::Title, &[(3, saved("a", 0))]), "Enter"),
        [MenuCommand::Continue]
    );
}

#[test]
fn a_gamepad_alone_works_the_menus() {
    let mut pause = menu(PageId::Pause, &[]);
    [IVec2::Y; 2].into_iter().for_each(|direction| pause.navigate(direction));
    press(&mut pause, "PadDown PadSouth PadSouth");
    pause.navigate(IVec2::X);
    assert_eq!(pause.settings.look, Look::Classic);
    assert_eq!(press(&mut pause, "PadEast PadEast"), []);
    assert_eq!(pause.selection_text(), "Pause: Options");
    assert_eq!(press(&mut pause, "PadStart"), [MenuCommand::Resume]);
}

#[test]
fn a_full_slot_is_overwritten_only_after_a_question_and_a_held_key_does_not_answer_it() {
    let mut pause = menu(PageId::Pause, &[(1, saved("Cellar", 130)), (2, SlotInfo::Unreadable)]);
    assert_eq!(press(&mut pause, "Down Enter Enter"), [MenuCommand::Save(3)]);
    assert_eq!(press(&mut pause, "Up Enter Enter Up"), []);
    let MenuRow { label, detail, hint, .. } = pause.row();
    assert_eq!(
        [label, detail, hint],
        ["1: Cellar", "health 42   1:02:05", "Hard. Saved 2 hours ago."]
    );
    assert_eq!(press(&mut pause, "Enter Up"), []);
    assert_eq!(pause.press("Enter".parse().unwrap(), true), None);
    assert_eq!(press(&mut pause, "Enter"), [MenuCommand::Save(1)]);
}

#[test]
fn loading_begins_at_the_newest_save() {
    let mut load =
        menu(PageId::Load, &[(0, saved("a", 9)), (4, saved("b", 2)), (7, saved("c", 5))]);
    assert_eq!(press(&mut load, "Enter Up Enter"), [MenuCommand::Load(4), MenuCommand::Load(0)]);
}

#[test]
fn any_control_can_be_bound_even_one_that_works_the_menu() {
    for name in ["Enter", "Down", "MouseRight", "WheelDown", "PadRT", "F12"] {
        let mut keys = menu(PageId::Bindings, &[]);
        press(&mut keys, &format!("Enter {name}"));
        assert_eq!(
            keys.settings.bindings.action(name.parse().unwrap()),
            Some(InputAction::Forward)
        );
        assert_eq!(
            (keys.selection_text().as_str(), keys.is_rebinding),
            ("Bindings: Forward", false)
        );
    }
    let mut keys = menu(PageId::Bindings, &[]);
    press(&mut keys, "Enter Esc");
    assert_eq!(keys.settings, Settings::default());
    press(&mut keys, "Enter E");
    assert_eq!(keys.rebind_note.as_deref(), Some("E was taken from Use."));
    press(&mut keys, "Right Delete");
    assert_eq!(keys.settings.bindings.action("Up".parse().unwrap()), None);
    press(&mut keys, "Up Up Enter Up Enter");
    assert_eq!(keys.settings, Settings::default());
}

#[test]
fn the_mouse_clicks_rows_and_drags_sliders_at_any_size() {
    for size in [[320, 240], [853, 480], [3840, 2160]] {
        let mut options = menu(PageId::Options, &[]);
        options.size = size.into();
        options.pointer_moved(IVec2::ZERO);
        press(&mut options, "MouseLeft");
        options.pointer_moved(layout(&options).line(1).centre());
        press(&mut options, "MouseLeft");
        let value_box = layout(&options).value_box(2);
        options.pointer_moved(value_box.centre());
        press(&mut options, "MouseLeft");
        assert_eq!(SettingId::MusicVolume.get(&options.settings), 50);
        options.pointer_moved(IVec2::splat(-99));
        options.end_drag();
        options.pointer_moved(value_box.centre());
        assert_eq!(SettingId::MusicVolume.get(&options.settings), 0);
        press(&mut options, "MouseRight");
        assert_eq!(options.selection_text(), "Options: Sound");
    }
}

#[test]
fn the_wheel_scrolls_a_long_page_under_the_pointer() {
    let mut keys = menu(PageId::Bindings, &[]);
    keys.pointer_moved(layout(&keys).cell(4, 2).centre());
    press(&mut keys, "WheelDown WheelDown MouseLeft PadWest");
    assert_eq!(keys.settings.bindings.shown(InputAction::Crouch, 2), "PadWest".parse().ok());
}

#[test]
fn any_presses_at_any_size_keep_the_selection_visible_and_the_page_inside_the_frame() {
    let controls =
        ["Up", "Down", "Down", "Left", "Right", "Enter", "Enter", "Esc", "WheelDown", "MouseLeft"];
    let sizes = [[1, 1], [200, 120], [320, 240], [427, 240], [340, 900], [1280, 720], [7680, 4320]];
    let loaded = twinray_formats::load(None).unwrap();
    let mut builder = SceneBuilder::new(&loaded.level, &loaded.art, Look::Modern);
    let (style, scene) = (
        crate::play::ui::UiStyle::default(),
        builder.scene(&RenderSnapshot::start(&loaded.level), IVec2::ONE),
    );
    let (mut random, mut pages) = (Random::new(1), Vec::new());
    for run in 0..60 {
        let mut menu =
            menu([PageId::Title, PageId::Pause][run % 2], &[(1, saved(&"Ж".repeat(300), 1))]);
        menu.context.title = Some("A very long\ttitle ".repeat(run % 7));
        for _ in 0..150 {
            let size = IVec2::from(random.pick(&sizes));
            scene.draw_list.begin(size);
            menu.paint(scene, &style);
            let (MenuLayout { panel, footer, visible_rows, .. }, cursor) =
                (layout(&menu), menu.cursor);
            assert!((cursor.top..cursor.top + visible_rows).contains(&cursor.row));
            assert_ne!(menu.row().kind, RowKind::Disabled);
            if size.cmpge(layout::MIN_SIZE).all() {
                assert!(panel.min.min_element() >= 0 && panel.max.cmple(size).all());
            }
            if size == layout::MIN_SIZE && cursor.page != PageId::Overwrite(1) {
                assert!(
                    style.font.wrap(&menu.row().hint, footer.size().x).count() <= 2,
                    "{}",
                    menu.row().hint
                );
            }
            if random.one_in(4) {
                menu.pointer_moved(size.map(|side| random.within(0..=side)));
            }
            press(&mut menu, random.pick(&controls));
            pages.extend(Some(cursor.page).filter(|page| !pages.contains(page)));
        }
    }
    assert!(pages.len() >= 13, "{pages:?}");
}
