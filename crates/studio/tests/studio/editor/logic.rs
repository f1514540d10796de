//! Tests of building game logic with the mouse.

use glam::{IVec2, Vec2};
use imgui::Key;
use twinray_grid::Rect;
use twinray_level::{Action, Comparison, Condition, DoorChange, Operand, TriggerEvent};
use twinray_studio::document::{CopiedRegion, Document, Edit, ObjectData, ObjectId, centre_of};

use super::{HALL, PROGRAM, TestFolder, TestStudio};

const DOOR: Option<IVec2> = Some(IVec2::new(4, 1));
const LOGIC: &str = r#"name = "boss"

[dialogs.talk]
pages = ["{n} of {other}"]
actions = [{ do = "wake", name = "boss" }]

[[triggers]]
when = "death"
thing = "boss"
if = [{ variable = "n" }, { is_open = [4, 1] }]
actions = [{ do = "open", cell = [4, 1] }, { do = "teleport", x = 416, y = 96 }, { do = "add", variable = "n", value = "n" }]
"#;

/// Studio in a window that is tall enough for a trigger's whole form.
fn tall(temp: &TestFolder) -> TestStudio {
    let mut studio = TestStudio::start_at(temp, PROGRAM.as_ref(), [1440.0, 2000.0]);
    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio
}

impl TestStudio {
    /// Presses the first `button`, and picks `option` from its long list.
    fn add(&mut self, button: &str, option: &str) {
        self.click_on(button);
        self.pick_typed(option);
    }

    fn pick_typed(&mut self, text: &str) {
        self.frames(2);
        self.type_text(text);
        self.keys(&[Key::Enter]);
        self.frames(3);
    }
}

#[test]
fn a_trigger_is_built_from_lists_and_clicks_on_the_map() {
    let temp = TestFolder::new(HALL);
    let mut studio = tall(&temp);
    studio.keys(&[Key::T]);
    studio.click_cell(2, 2);
    studio.choose("When", "Death");
    let button = *studio.find_all("Map").iter().max_by_key(|it| it.min.x as i32).unwrap();
    studio.click(button);
    studio.click_cell(6, 3);
    studio.add("Add action", "open");
    studio.click_on("Pick on map");
    studio.click_cell(3, 1);
    assert!(studio.shows("not a door"));
    studio.click_cell(4, 1);
    studio.add("Add condition", "variable");
    let field = *studio.find_all("(none)").iter().min_by_key(|it| it.min.y as i32).unwrap();
    studio.click(field);
    studio.pick_typed("red keys");
    studio.choose("Add a bound", "At least");
    studio.command(Key::S);

    let level = twinray_formats::load(Some(&temp.path("game"))).unwrap().level;
    let trigger = &level.triggers[0];
    assert_eq!(
        (trigger.cause, trigger.thing.as_deref(), &*level.things[0].name),
        (TriggerEvent::Death, Some("enemy"), "enemy")
    );
    assert_eq!(trigger.actions, [Action::Door(DoorChange::Open, DOOR)]);
    let bound = Comparison { at_least: Some(Operand::Number(1)), ..Comparison::default() };
    assert_eq!(trigger.conditions, [Condition::Variable(Some("red_keys".into()), bound)]);
    studio.wait_idle();
    studio.click_on("Problems (2)");
    assert!(studio.shows("the variable \"red_keys\" is read, but no action sets it"));
}

#[test]
fn each_ready_made_trigger_is_one_step_and_has_no_problem() {
    let temp = TestFolder::new(HALL);
    let mut studio = TestStudio::open(&temp);
    let cards = [
        ("Two switches", 4, 1),
        ("Boss door", 4, 1),
        ("Ambush", 2, 3),
        ("Checkpoint", 1, 4),
        ("Teleporter", 3, 4),
    ];
    for (count, (card, x, y)) in (1..).zip(cards) {
        studio.click_on("Triggers");
        studio.click_on(card);
        studio.click_cell(x, y);
        assert_eq!((studio.level().triggers.len(), studio.steps()), (count, count), "{card}");
    }
    studio.click_cell(7, 2);
    let (triggers, things) = (&studio.level().triggers, &studio.level().things);
    assert_eq!(
        triggers[4].actions[0],
        Action::Teleport { position: centre_of(IVec2::new(7, 2)), angle: None }
    );
    assert_eq!(
        Vec::from_iter(things.iter().map(|it| &*it.name)),
        ["", "switches", "switches", "boss", "ambush", "ambush"]
    );
    // Neither is in the cell before the door, where the use key would go to the door.
    let cells = [1, 2].map(|switch| (things[switch].position / 64).to_array());
    assert!(cells.contains(&[3, 2]) && cells.contains(&[2, 1]), "{cells:?}");
    studio.wait_idle();
    assert!(studio.shows("Problems (1)"), "only the portal leads nowhere");
}

#[test]
fn a_typed_name_is_followed_and_a_trigger_with_no_cells_is_selected_on_the_map() {
    let temp = TestFolder::new(&format!("{HALL}{LOGIC}"));
    let mut studio = tall(&temp);
    studio.click_on("boss (enemy)");
    let name = studio.find("Name").centre() + Vec2::X * 200.0;
    studio.click(name);
    studio.command(Key::A);
    studio.pick_typed("chief");
    assert_eq!(studio.level().triggers[0].thing.as_deref(), Some("chief"));
    assert_eq!(studio.level().dialogs["talk"].actions, [Action::Wake(Some("chief".into()))]);
    studio.command(Key::Z);
    assert_eq!((studio.level().triggers[0].thing.as_deref(), studio.steps()), (Some("boss"), 0));

    // The middle of the enemy, the door twice, and the teleport's target.
    let hub = studio.state.on_map(IVec2::new(352, 128)).unwrap();
    studio.click(hub);
    assert_eq!(studio.beside("When").0, "Death");
}

fn edited(edit: Edit) -> twinray_level::Level {
    let temp = TestFolder::new(&format!("{HALL}{LOGIC}"));
    let mut document =
        Document::new(TestStudio::open(&temp).state.document().unwrap().content().clone());
    document.apply(edit).and_then(|()| document.commit()).unwrap();
    document.level().clone()
}

#[test]
fn actions_follow_cells_that_move_and_lose_what_is_deleted() {
    let teleport = |x, y| Action::Teleport { position: IVec2::new(x, y), angle: None };
    let open = |cell| Action::Door(DoorChange::Open, cell);
    let grown = edited(Edit::Resize(Rect::from_size(IVec2::new(-2, 0), IVec2::new(12, 6))));
    assert_eq!(grown.triggers[0].actions[..2], [open(Some(IVec2::new(6, 1))), teleport(544, 96)]);
    assert_eq!(grown.triggers[0].conditions[1], Condition::IsOpen(Some(IVec2::new(6, 1))));
    let moved =
        edited(Edit::MoveCells(Rect::from_size(IVec2::new(4, 1), IVec2::new(3, 1)), IVec2::Y));
    assert_eq!(moved.triggers[0].actions[..2], [open(Some(IVec2::new(4, 2))), teleport(416, 160)]);
    let cleared = edited(Edit::Clear(Rect::from_size(IVec2::new(4, 1), IVec2::ONE)));
    let deleted = edited(Edit::Remove(vec![ObjectId::Thing(0)]));
    assert_eq!((&deleted.triggers[0].thing, &cleared.triggers[0].actions[0]), (&None, &open(None)));
    assert_eq!(deleted.dialogs["talk"].actions, [Action::Wake(None)]);
    let mut thing = grown.things[0].clone();
    thing.name.clear();
    assert_eq!(
        edited(Edit::Set(ObjectId::Thing(0), ObjectData::Thing(thing))).triggers[0].thing,
        None
    );
}

#[cfg(unix)]
#[test]
fn shift_f5_starts_at_the_camera_with_no_intro() {
    use std::os::unix::fs::PermissionsExt;

    let temp = TestFolder::new(&HALL.replace("name =", "intro = [{ text = 'Once' }]\nname ="));
    temp.write("player", "#!/bin/sh\necho \"$@\" > \"$0.flags\"; cp \"$3\" \"$0.new\" && mv \"$0.new\" \"$0.toml\"\n");
    std::fs::set_permissions(temp.path("player"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut studio = TestStudio::open_with(&temp, "game", &temp.path("player"));
    let place = studio.cell(7, 2);
    studio.move_to(place);
    studio.keys(&[Key::C]);
    studio.keys(&[Key::ModShift, Key::F5]);
    studio.wait_until(|_| temp.path("player.toml").exists());
    let level = twinray_formats::load(Some(&temp.path("player.toml"))).unwrap().level;
    assert_eq!((level.start.position / 64, level.intro.len()), (IVec2::new(7, 2), 0));
    assert!(temp.read("player.flags").contains("--playtest") && studio.steps() == 0);
}

#[test]
fn a_copy_of_a_room_works_apart_from_the_first() {
    let wide = edited(Edit::Resize(Rect::from_size(IVec2::ZERO, IVec2::new(10, 6))));
    let clip =
        CopiedRegion::of_area(&wide, Rect::from_size(IVec2::new(4, 1), IVec2::new(3, 3))).unwrap();
    let pasted = edited(Edit::Paste(clip.into(), IVec2::new(7, 1)));
    let copy = &pasted.triggers[1];
    assert_eq!((&*pasted.things[1].name, copy.thing.as_deref()), ("boss_2", Some("boss_2")));
    assert_eq!(copy.actions[0], Action::Door(DoorChange::Open, Some(IVec2::new(7, 1))));
    assert_eq!(pasted.triggers[0], wide.triggers[0]);
}

#[test]
fn a_pick_from_a_panel_that_the_map_covers_comes_back_to_it() {
    let dialog = "[dialogs.talk]\npages = ['x']\nactions = [{ do = 'go_to_level', level = 'other.toml', arrival = { x = 96, y = 96 } }]";
    let temp = TestFolder::new(&format!("{HALL}{dialog}"));
    temp.write(
        "game/levels/other.toml",
        HALL.replace("#...#....#\n#...#....#", "#........#\n#........#"),
    );
    let mut studio = tall(&temp);
    studio.click_on("Dialogs");
    studio.frames(3);
    studio.click_on("Pick on map");
    studio.frames(3);
    studio.click_cell(4, 2);
    studio.frames(4);
    let Action::GoToLevel { arrival: Some(pose), .. } = studio.level().dialogs["talk"].actions[0]
    else {
        panic!()
    };
    assert_eq!(pose.position, centre_of(IVec2::new(4, 2)));
}

#[test]
fn a_renamed_trigger_of_the_game_is_followed_in_the_level_and_in_the_rules() {
    let temp = TestFolder::new(&format!(
        "{HALL}[[triggers]]\nwhen = 'start'\nactions = [{{ do = 'run', name = 'old' }}]"
    ));
    let game = "format = 2\nfirst_level = 'hall.toml'\ntriggers = [{ name = 'old', when = 'run', actions = [{ do = 'disable', name = 'old' }] }]";
    temp.write("game/game.toml", game);
    let mut document =
        Document::new(TestStudio::open(&temp).state.document().unwrap().content().clone());
    let mut rules = (*document.content().rules).clone();
    rules.triggers[0].name = "new".into();
    document.apply(Edit::Rules(rules.into(), Vec::new())).and_then(|()| document.commit()).unwrap();
    assert_eq!(document.level().triggers[0].actions, [Action::Run(Some("new".into()))]);
    assert_eq!(
        document.content().rules.triggers[0].actions,
        [Action::Enable { name: Some("new".into()), on: false }]
    );
}

#[test]
fn cut_takes_a_trigger_that_has_no_cells_and_leaves_one_that_cannot_be_copied() {
    let more = "[[things]]\nkind = 'switch'\nname = 'lever'\nx = 96\ny = 224\n\
        [[triggers]]\nwhen = 'start'\ntoast = 'Hello'\n\
        [[triggers]]\nwhen = 'switch'\nswitch = 'lever'\ntoast = 'Click'\n";
    let temp = TestFolder::new(&format!("{HALL}{more}"));
    let mut studio = TestStudio::open(&temp);
    for (trigger, left) in [("Trigger on a switch", 2), ("Trigger at the start", 1)] {
        studio.click_on(trigger);
        studio.command(Key::X);
        assert_eq!(studio.level().triggers.len(), left);
    }
    studio.command(Key::V);
    studio.click_cell(2, 2);
    assert_eq!(studio.level().triggers[1].toast.as_deref(), Some("Hello"));
}

#[test]
fn a_field_is_set_in_all_the_selected_things_and_they_keep_their_other_fields() {
    let more = "[[things]]\nkind = 'hound'\nx = 480\ny = 96\nangle = 128\n";
    let temp = TestFolder::new(&format!("{HALL}{more}"));
    let mut studio = TestStudio::open(&temp);
    let mut expected = studio.level().things.clone();
    studio.click_cell(6, 3);
    studio.hold(Key::ModShift, true);
    studio.click_cell(7, 1);
    studio.hold(Key::ModShift, false);
    let field = studio.find("Name").centre().with_x(1380.0);
    studio.enter(field, "ambush");
    expected.iter_mut().for_each(|thing| thing.name = "ambush".into());
    assert_eq!((&studio.level().things, studio.steps()), (&expected, 1));
}

#[test]
fn another_level_s_action_that_arrives_in_a_wall_is_a_problem() {
    let temp = TestFolder::new(HALL);
    let action = "{ do = 'go_to_level', level = 'Hall.toml', arrival = { x = 160, y = 224 } }";
    let trigger = format!("[[triggers]]\nwhen = 'start'\nactions = [{action}]\n");
    temp.write("game/levels/yard.toml", format!("{HALL}{trigger}"));
    let mut studio = TestStudio::open(&temp);
    studio.paint_wall();
    studio.wait_idle();
    studio.click_on("Problems (2)");
    assert!(studio.shows("the arrival from yard.toml is not in an open cell"));
}
