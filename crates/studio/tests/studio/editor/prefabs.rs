//! Tests of making, placing and editing prefabs with the mouse.

use glam::{IVec2, Vec2};
use imgui::Key;
use twinray_fixed::Angle;
use twinray_grid::Rect;
use twinray_level::{Action, Level, Rules, TriggerEvent};
use twinray_studio::document::{Document, Edit, centre_of};

use super::{HALL, PROGRAM, TestFolder, TestStudio};

const GAME: &str = r#"format = 2
first_level = "hall.toml"

# It lights the way.
[prefabs.torch]
things.post = { sprite = "flame", x = 0, y = 0 }
lights.glow = { x = 0, y = 0, radius = 200 } # not too far
emitters.fire = { effect = "smoke", x = 0, y = -64 }

[prefabs.lever]
things.handle = { kind = "switch", x = 0, y = 0, door = [1, 0] }
"#;

const TWO_TORCHES: &str = r#"
[[instances]]
prefab = "torch"
name = "near"
x = 160
y = 224

[[instances]]
prefab = "torch"
name = "far"
x = 480
y = 160
"#;

/// The hall with the instances that are `placed`, which need format 2.
fn hall_with(placed: &str) -> String {
    HALL.replace("format = 1", "format = 2") + placed
}

fn folder(placed: &str) -> TestFolder {
    let temp = TestFolder::new(&hall_with(placed));
    temp.write("game/game.toml", GAME);
    temp
}

/// Studio in a window that is tall enough for a part's whole form.
fn open(temp: &TestFolder) -> TestStudio {
    let mut studio = TestStudio::start_at(temp, PROGRAM.as_ref(), [1440.0, 1600.0]);
    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio
}

fn middle(x: i32, y: i32) -> IVec2 {
    centre_of(IVec2::new(x, y))
}

impl TestStudio {
    fn game_rules(&self) -> &Rules {
        &self.state.document().unwrap().content().rules
    }

    fn radii(&self) -> Vec<i32> {
        self.level().lights.iter().map(|light| light.radius).collect()
    }

    fn set_field(&mut self, label: &str, text: &str) {
        let field = self.find(label).centre().with_x(1380.0);
        self.enter(field, text);
        self.frames(2);
    }

    fn shift_click_cell(&mut self, x: i32, y: i32) {
        self.hold(Key::ModShift, true);
        self.click_cell(x, y);
        self.hold(Key::ModShift, false);
    }

    /// Saves, and checks that the files give the objects that are shown.
    #[track_caller]
    fn save_and_compare(&mut self, temp: &TestFolder) {
        self.command(Key::S);
        let loaded = twinray_formats::load(Some(&temp.path("game"))).unwrap();
        let objects = |level: &Level| {
            let mut all = Vec::from_iter(level.things.iter().map(|it| format!("{it:?}")));
            all.extend(level.lights.iter().map(|it| format!("{it:?}")));
            all.extend(level.emitters.iter().map(|it| format!("{it:?}")));
            all.extend(level.triggers.iter().map(|it| format!("{it:?}")));
            all.sort();
            (all, level.instances.clone(), level.lighting.mode)
        };
        assert_eq!(objects(&loaded.level), objects(self.level()));
        assert_eq!(loaded.rules.prefabs, self.game_rules().prefabs);
    }
}

#[test]
fn a_selection_becomes_a_prefab_whose_instances_work_apart() {
    let temp = TestFolder::new(HALL);
    let mut studio = open(&temp);
    studio.click_on("Triggers");
    studio.click_on("Ambush");
    studio.click_cell(2, 3);
    let before = studio.level().clone();
    studio.drag_cells((0, 0), (4, 5));
    studio.click_on("Make a prefab");
    assert_eq!((studio.level().instances.len(), studio.level().parts().count()), (1, 3));
    let places = |level: &Level| Vec::from_iter(level.things.iter().map(|it| it.position));
    assert_eq!(places(studio.level()), places(&before));

    studio.click_on("Rename");
    studio.type_text("trap");
    studio.keys(&[Key::Enter]);
    studio.wait_idle();
    studio.click_card("Prefabs", "trap");
    studio.click_cell(6, 2);
    let spawned = studio.level().triggers.iter().map(|trigger| match &trigger.actions[..] {
        [Action::Spawn { name: Some(name), .. }] => name.as_str(),
        other => panic!("{other:?}"),
    });
    assert_eq!(Vec::from_iter(spawned), ["ambush/ambush", "trap/ambush"]);
    assert_eq!(Vec::from_iter(studio.game_rules().prefabs.keys()), ["trap"]);
    studio.save_and_compare(&temp);
    assert!(temp.level().contains("# It guards the far room.") && !temp.level().contains("spawn"));
}

#[test]
fn an_instance_is_moved_turned_copied_and_deleted_as_one() {
    let temp = folder("");
    let mut studio = open(&temp);
    studio.click_card("Prefabs", "torch");
    studio.click_cell(2, 3);
    studio.keys(&[Key::V]);
    let places = |studio: &TestStudio| {
        let level = studio.level();
        [level.things[1].position, level.lights[0].position, level.emitters[0].position]
    };
    assert_eq!(places(&studio), [middle(2, 3), middle(2, 3), middle(2, 2)]);
    // Any part drags the whole.
    studio.drag_cells((2, 2), (2, 3));
    assert_eq!(places(&studio), [middle(2, 4), middle(2, 4), middle(2, 3)]);
    let cell = studio.cell(3, 4).x - studio.cell(2, 4).x;
    let handle = studio.cell(2, 4) + Vec2::X * ((cell * 0.38).min(30.0) + 18.0);
    let below = studio.cell(2, 5);
    studio.drag(handle, below);
    assert_eq!(studio.level().instances[0].angle, Angle::QUARTER);
    assert_eq!(places(&studio)[2], middle(3, 4));
    assert!(studio.level().instances[0].overrides.is_empty());

    studio.command(Key::C);
    studio.command(Key::V);
    studio.click_cell(6, 2);
    let names = Vec::from_iter(studio.level().emitters.iter().map(|it| (&*it.name, it.position)));
    assert_eq!(names, [("torch/fire", middle(3, 4)), ("torch_2/fire", middle(7, 2))]);
    studio.save_and_compare(&temp);
    let both = studio.level().clone();
    studio.click_cell(3, 4);
    studio.keys(&[Key::Delete]);
    assert_eq!(
        (studio.level().parts().count(), &*studio.level().lights[0].name),
        (3, "torch_2/glow")
    );
    studio.command(Key::Z);
    assert_eq!((studio.level(), studio.steps()), (&both, 4));
}

#[test]
fn a_changed_field_is_an_override_until_it_is_reverted_or_applied() {
    let temp = folder(TWO_TORCHES);
    let mut studio = open(&temp);
    studio.click_cell(2, 3);
    studio.click_on("glow (Static light)");
    studio.set_field("Radius", "300");
    assert_eq!(studio.radii(), [300, 200]);
    studio.save_and_compare(&temp);
    assert!(temp.level().contains("y = 224\noverrides = { lights = { glow = { radius = 300 } } }"));
    assert_eq!(temp.read("game/game.toml"), GAME);
    assert!(studio.shows("Radius *"));
    studio.click_on("Revert");
    assert_eq!(studio.radii(), [200, 200]);
    studio.command(Key::S);
    assert_eq!(temp.level(), hall_with(TWO_TORCHES));

    studio.command(Key::Z);
    studio.click_on("Part of near (torch)");
    studio.click_on("Apply to prefab");
    assert!(studio.radii() == [300, 300] && studio.level().instances[0].overrides.is_empty());
    studio.command(Key::S);
    assert_eq!(temp.read("game/game.toml"), GAME.replace("200", "300"));
}

#[test]
fn editing_the_prefab_changes_every_instance_but_for_its_overrides() {
    let temp = folder(&format!("{TWO_TORCHES}angle = 256\noverrides.lights.glow.radius = 99"));
    let mut studio = open(&temp);
    studio.click_on("near (torch)");
    studio.click_on("Edit the prefab");
    studio.drag_cells((2, 2), (3, 3));
    let fires = Vec::from_iter(studio.level().emitters.iter().map(|it| it.position));
    assert_eq!((fires, studio.steps()), (vec![middle(3, 3), middle(6, 2)], 1));
    studio.click_on("glow (Static light)");
    studio.set_field("Radius", "300");
    studio.set_field("Intensity", "100");
    assert_eq!((studio.radii(), studio.level().lights[1].intensity), (vec![300, 99], 100));
    assert!(studio.level().instances[0].overrides.is_empty());
    studio.save_and_compare(&temp);

    studio.click_cell(3, 3);
    studio.keys(&[Key::Delete]);
    assert!(
        studio.level().emitters.is_empty()
            && studio.game_rules().prefabs["torch"].emitters.is_empty()
    );
    studio.command(Key::Z);
    assert_eq!(studio.level().emitters.len(), 2);
}

#[test]
fn a_part_is_left_out_of_one_instance_and_restored() {
    let temp = folder(TWO_TORCHES);
    let mut studio = open(&temp);
    let fire = studio.cell(2, 2);
    studio.double_click(fire);
    studio.keys(&[Key::Delete]);
    assert_eq!((studio.level().emitters.len(), studio.level().lights.len()), (1, 2));
    studio.save_and_compare(&temp);
    studio.click_on("Restore");
    assert_eq!(studio.level().emitters.len(), 2);
}

#[test]
fn a_variant_inherits_and_an_unpacked_instance_does_not() {
    let temp = folder(&format!("{TWO_TORCHES}overrides.lights.glow.intensity = 9"));
    let mut studio = open(&temp);
    studio.click_on("far (torch)");
    studio.click_on("Make a variant");
    assert_eq!(studio.beside("Inherits").0, "torch");
    assert!(studio.shows("far (torch_2)") && studio.level().instances[1].overrides.is_empty());
    let revert = studio.beside("glow: Intensity").1;
    studio.click(revert);
    assert_eq!(studio.level().lights[1].intensity, 255);
    studio.command(Key::Z);
    studio.click_on("near (torch)");
    studio.click_on("Edit the prefab");
    studio.click_on("glow (Static light)");
    studio.set_field("Radius", "300");
    let lights = Vec::from_iter(studio.level().lights.iter().map(|it| (it.radius, it.intensity)));
    assert_eq!(lights, [(300, 255), (300, 9)]);

    studio.click_on("far (torch_2)");
    studio.click_on("Unpack");
    studio.click_on("near (torch)");
    studio.click_on("Edit the prefab");
    studio.click_on("glow (Static light)");
    studio.set_field("Radius", "150");
    assert_eq!((studio.radii(), studio.level().instances.len()), (vec![150, 300], 1));
    studio.save_and_compare(&temp);
}

#[test]
fn prefabs_nest_and_the_levels_triggers_follow_what_is_put_in_them() {
    let logic = "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'stop_emitter', name = 'far/fire' }, { do = 'wake', name = 'boss' }]";
    let temp = folder(&format!("name = 'boss'\n{logic}\n{TWO_TORCHES}"));
    let mut studio = open(&temp);
    studio.click_cell(2, 3);
    studio.shift_click_cell(6, 3);
    studio.click_on("Add to the first prefab");
    let guards = Vec::from_iter(studio.level().things.iter().filter(|it| it.kind == "enemy"));
    assert_eq!((guards.len(), &*guards[0].name, guards[0].position), (1, "boss", middle(6, 3)));
    assert!(studio.shows("outside the level"), "the other torch's guard would be");

    studio.click_on("far (torch)");
    studio.shift_click_cell(6, 3);
    studio.click_on("Add to the first prefab");
    let guards = studio.level().things.iter().filter(|it| it.kind == "enemy");
    assert_eq!(Vec::from_iter(guards.map(|it| it.position)), [middle(6, 3), middle(1, 4)]);
    studio.click_on("far (torch)");
    studio.shift_click_cell(2, 3);
    studio.command(Key::G);
    studio.set_field("Name", "pair");
    let stop = Action::Emitter { name: Some("pair/far/fire".into()), on: false };
    assert_eq!(
        studio.level().triggers[0].actions,
        [stop, Action::Wake(Some("pair/far/boss".into()))]
    );
    assert_eq!((studio.level().instances.len(), studio.level().parts().count()), (1, 8));
    studio.save_and_compare(&temp);
}

#[test]
fn a_placed_switch_finds_its_door_or_is_given_one_and_keeps_it() {
    let temp = folder("");
    let mut studio = open(&temp);
    studio.click_card("Prefabs", "lever");
    studio.click_cell(3, 1);
    assert!(!studio.shows("has no door"));
    studio.click_cell(2, 3);
    let message = "This level has no door at 3, 3, so that field of lever_2/handle is now empty";
    assert!(studio.shows(message), "{:?}", studio.texts());
    studio.keys(&[Key::V]);
    let doors = |studio: &TestStudio| {
        Vec::from_iter(studio.level().things[1..].iter().map(|it| it.binding.map(|it| it.door)))
    };
    let door = Some(IVec2::new(4, 1));
    assert_eq!(doors(&studio), [door, None]);
    studio.click_on("handle (switch)");
    let button =
        studio.texts().into_iter().find(|it| it.ends_with("Pick on map")).unwrap().to_owned();
    studio.click_on(&button);
    studio.click_cell(4, 1);
    studio.click_on("Part of lever_2 (lever)");
    studio.drag_cells((2, 3), (2, 4));
    assert_eq!((doors(&studio), studio.level().things[2].position), (vec![door; 2], middle(2, 4)));
    studio.save_and_compare(&temp);

    let mut document = Document::new(studio.state.document().unwrap().content().clone());
    let grown = Edit::Resize(Rect::from_size(IVec2::new(-2, 0), IVec2::new(12, 6)));
    document.apply(grown).and_then(|()| document.commit()).unwrap();
    let level = document.level();
    assert!(level.things[1..].iter().all(|it| it.binding.unwrap().door == IVec2::new(6, 1)));
    assert!(level.instances[0].overrides.is_empty() && level.things[2].position == middle(4, 4));
    studio.keys(&[Key::B]);
    studio.click_cell(4, 1);
    assert_eq!(doors(&studio), [None, None]);
    studio.save_and_compare(&temp);
}

#[test]
fn a_trigger_that_waits_for_a_switch_does_so_by_name_in_a_prefab() {
    let puzzle = "[[things]]\nkind = 'switch'\nx = 160\ny = 224\n[[triggers]]\nwhen = 'switch'\nswitch = 1\nopens = [[4, 1]]";
    let temp = folder(puzzle);
    let mut studio = open(&temp);
    studio.click_cell(2, 3);
    studio.hold(Key::ModShift, true);
    studio.click_on("Trigger on a switch");
    studio.hold(Key::ModShift, false);
    studio.command(Key::G);
    let trigger = &studio.game_rules().prefabs["switch"].triggers["trigger"];
    assert_eq!((trigger.cause, trigger.thing.as_deref()), (TriggerEvent::Use, Some("switch")));
    assert_eq!(trigger.opens, [IVec2::new(2, -2)]);
    studio.save_and_compare(&temp);
}

#[test]
fn a_change_to_a_prefab_that_would_break_another_level_is_undone() {
    let temp = folder(TWO_TORCHES);
    temp.write(
        "game/levels/other.toml",
        format!("{HALL}{TWO_TORCHES}overrides.emitters.fire.on = false"),
    );
    let mut studio = open(&temp);
    studio.click_on("near (torch)");
    studio.click_on("Edit the prefab");
    studio.click_cell(2, 2);
    studio.keys(&[Key::Delete]);
    assert!(studio.shows("would break other.toml") && studio.steps() == 0);
    assert_eq!(studio.level().emitters.len(), 2);
}

#[test]
fn a_light_of_a_prefab_is_made_to_follow_a_thing_and_then_nothing() {
    let temp = folder(TWO_TORCHES);
    let mut studio = open(&temp);
    studio.click_on("near (torch)");
    studio.click_on("Edit the prefab");
    studio.click_on("glow (Static light)");
    studio.choose("Follows", "near/post");
    let followed = studio.level().lights.iter().filter_map(|it| it.follows.as_deref());
    assert_eq!(Vec::from_iter(followed), ["near/post", "far/post"]);
    studio.choose("Follows", "(none)");
    assert!(studio.level().lights.iter().all(|it| it.follows.is_none()));
}

#[test]
fn deleting_a_prefab_deletes_its_instances() {
    let temp = folder(TWO_TORCHES);
    let mut studio = open(&temp);
    studio.click_on("Game data");
    studio.frames(3);
    let page = *studio.find_all("Prefabs").iter().min_by_key(|it| it.min.y as i32).unwrap();
    studio.click(page);
    studio.click_on("torch");
    studio.click_on("Delete");
    assert_eq!((studio.level().instances.len(), studio.level().things.len()), (0, 1));
    studio.save_and_compare(&temp);
}

#[test]
fn a_prefab_that_other_levels_place_is_renamed_in_their_files_too() {
    let (temp, other) = (folder(TWO_TORCHES), hall_with(TWO_TORCHES));
    temp.write("game/levels/other.toml", &other);
    let mut studio = open(&temp);
    studio.click_on("near (torch)");
    studio.click_on("Rename");
    studio.type_text("Lamp");
    studio.keys(&[Key::Enter]);
    studio.wait_idle();
    assert_eq!(studio.level().instances[0].prefab, "Lamp");
    assert_eq!(temp.read("game/levels/other.toml"), other.replace("torch", "Lamp"));
    assert_eq!(temp.read("game/game.toml"), GAME.replace("torch", "Lamp"));
    studio.command(Key::Z);
    studio.wait_idle();
    assert_eq!(studio.level().instances[0].prefab, "torch");
    assert_eq!((temp.read("game/levels/other.toml"), &*temp.read("game/game.toml")), (other, GAME));
}

#[test]
fn placing_a_prefab_says_which_names_the_level_lacks() {
    let temp = folder("");
    let sage = "[prefabs.sage]\nthings.body = { kind = 'talker', x = 0, y = 0, dialog = 'riddle' }\n\
        triggers.call = { when = 'start', actions = [{ do = 'wake', name = 'guards' }] }";
    temp.write("game/game.toml", format!("{GAME}{sage}"));
    let mut studio = open(&temp);
    studio.click_card("Prefabs", "sage");
    studio.click_cell(2, 3);
    let message =
        "no dialog called riddle, so that field of sage/body is now empty, and so is 1 more";
    assert!(studio.shows(message), "{:?}", studio.texts());
}
