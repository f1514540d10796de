//! Tests of renaming the entries of `game.toml`, and variables, in all of a game's files.

use imgui::Key;
use twinray_level::record::Reference;
use twinray_studio::document::{Document, Edit, Renaming};

use super::{HALL, PROGRAM, TestFolder, TestStudio};

const GAME: &str = r#"format = 2
first_level = "hall.toml"

[ammo]
# Hard to find.
bolts = 30 # a full quiver
darts = 9

[keys]
# For the vault.
brass = { label = "a small key" } # under the mat
steel = {}

# The only ranged weapon.
[weapons.bow]
sprite = "flame"
ammo = "bolts"

# It hits hard.
[enemies.ogre]
sprite = "guard"
drops = "gem"

[pickups]
# Carried.
gem = { sprite = "flame", carried = true, ammo = { bolts = 1, darts = 2 }, message = "{alarm}!" }
opener = { sprite = "flame", key = "brass", weapon = "bow" }

# Green smoke.
[effects.fumes]
emitters = [{ sprite = "flame" }]

[prefabs.den]
things.keeper = { kind = "ogre", x = 0, y = 0 }
emitters.vent = { effect = "fumes", x = 0, y = 0 }
triggers.wake = { when = "start", actions = [{ do = "set", variable = "alarm", value = 1 }] }
"#;

/// It follows the last thing of [`HALL`].
const USES: &str = r#"
# The second guard.
[[things]]
kind = "ogre" # asleep
x = 480
y = 96
effect = "fumes"

[[instances]]
prefab = "den"
name = "lair"
x = 416
y = 160
overrides.things.keeper.drops = "gem"

[dialogs.talk]
pages = ["{alarm} of {other}"]

[[triggers]]
when = "start"
if = [{ has_key = "brass" }, { has_item = "gem" }, { has_weapon = "bow" }, { has_ammo = "bolts" }]
actions = [
  { do = "add", variable = "alarm", value = "alarm" }, # doubles it
]
"#;

fn level() -> String {
    let hall = HALL.replace("format = 1", "format = 2");
    hall.replace("\"door\" }", "\"door\", lock = \"brass\" } # locked") + USES
}

fn game() -> TestFolder {
    let temp = TestFolder::new(&level());
    temp.write("game/game.toml", GAME);
    temp.write("game/levels/other.toml", level());
    std::fs::create_dir(temp.path("game/sounds")).unwrap();
    temp
}

fn open(temp: &TestFolder) -> TestStudio {
    TestStudio::open_scaled(temp, [1440.0, 2000.0], 1.0)
}

impl TestStudio {
    fn type_new_name(&mut self, name: &str) {
        self.type_text(name);
        self.keys(&[Key::Enter]);
        self.wait_idle();
    }

    fn rename_entry(&mut self, page: &str, from: &str, to: &str) {
        self.open_game_data(page);
        self.click_on(from);
        self.click_on("Rename");
        self.type_new_name(to);
    }

    /// The list of variables must be open.
    fn rename_variable(&mut self, from: &str, to: &str) {
        let button = self.beside(from).1;
        self.click(button);
        self.type_new_name(to);
    }
}

/// Checks that only the name has changed in each file, and that `game.toml` ends with `saved_names`.
#[track_caller]
fn assert_renamed(temp: &TestFolder, from: &str, to: &str, saved_names: &str) {
    assert_eq!(temp.read("game/game.toml"), GAME.replace(from, to) + saved_names);
    let expected = level().replace(from, to);
    assert_eq!([&temp.level(), &temp.read("game/levels/other.toml")], [&expected; 2]);
}

#[test]
fn each_sort_of_entry_is_renamed_in_every_file_and_back() {
    let temp = game();
    let (before, mut studio) = (temp.files(), open(&temp));
    for (page, from, table) in [
        ("Enemies", "ogre", "kinds"),
        ("Pickups", "gem", "kinds"),
        ("Keys", "brass", "keys"),
        ("Ammo", "bolts", "ammo"),
        ("Effects", "fumes", ""),
    ] {
        studio.rename_entry(page, from, "zed");
        let saved_names = format!("\n[saved_names.{table}]\nzed = \"{from}\"\n");
        assert_renamed(&temp, from, "zed", if table.is_empty() { "" } else { &saved_names });
        assert!(!studio.is_dirty());
        studio.undo();
        assert!(temp.files() == before && !studio.is_dirty(), "{from}: {:?}", studio.texts());
    }
    studio.redo();
    assert_renamed(&temp, "fumes", "zed", "");
}

#[test]
fn a_renamed_entry_stays_selected_and_keeps_what_it_had_from_its_name() {
    let temp = game();
    let mut studio = open(&temp);
    studio.rename_entry("Weapons", "bow", "sling");
    studio.click_on("Rename");
    studio.type_new_name("zapper");
    let rules = temp.game().rules().unwrap();
    assert_eq!(rules.weapons["zapper"].label, "bow");
    assert_eq!(rules.saved_names.weapons, [("zapper".into(), "bow".into())].into());
    assert!(temp.read("game/game.toml").contains("# The only ranged weapon.\n[weapons.zapper]"));
}

#[test]
fn a_variable_is_renamed_in_conditions_actions_texts_and_prefabs() {
    let temp = game();
    let (before, mut studio) = (temp.files(), open(&temp));
    studio.paint_wall();
    studio.keys(&[Key::Escape]);
    studio.click_on("Variables");
    studio.rename_variable("alarm", "noise");
    assert_renamed(&temp, "alarm", "noise", "\n[saved_names.variables]\nnoise = \"alarm\"\n");
    assert_eq!(studio.level().dialogs["talk"].pages, ["{noise} of {other}"]);
    assert!(studio.is_dirty() && studio.ascii_map()[3] == "#.#.#....#");
    studio.undo();
    assert!(temp.files() == before, "{:?}", studio.texts());
}

#[test]
fn a_variable_that_was_never_saved_gets_no_saved_name() {
    let temp = game();
    let (before, mut studio) = (temp.files(), open(&temp));
    studio.click_on("Trigger at the start");
    let field = studio.beside("Variable").1;
    studio.click(field);
    studio.frames(2);
    studio.type_new_name("fresh");
    studio.click_on("Level settings");
    studio.click_on("Variables");
    studio.rename_variable("fresh", "newer");
    assert!(studio.shows("newer") && !studio.find_all("alarm").is_empty());
    assert!(temp.files() == before && studio.is_dirty());
    studio.undo();
    assert_eq!(studio.find_all("fresh").len(), 1, "{:?}", studio.texts());
    studio.redo();
    studio.command(Key::S);
    assert!(temp.level().contains("newer") && temp.read("game/game.toml") == GAME);
}

#[test]
fn a_rename_is_undone_in_a_level_that_has_come_to_use_the_new_name() {
    let temp = game();
    let mut studio = open(&temp);
    studio.rename_entry("Enemies", "ogre", "troll");
    temp.write("game/levels/new.toml", temp.level());
    studio.undo();
    assert_eq!((temp.read("game/levels/new.toml"), temp.level()), (level(), level()));
    let rules = temp.game().rules().unwrap();
    assert_eq!(rules.saved_names.saved(Reference::Kind, "ogre"), "ogre");
}

#[test]
fn an_entry_that_was_never_saved_is_renamed_with_no_change_to_files() {
    let temp = game();
    let (before, mut studio) = (temp.files(), open(&temp));
    studio.open_game_data("Keys");
    studio.click_on("Add");
    studio.click_on("Rename");
    studio.type_new_name("bone");
    assert!(temp.files() == before);
    studio.command(Key::S);
    let rules = temp.game().rules().unwrap();
    assert!(rules.keys.contains_key("bone") && rules.saved_names.keys.is_empty());
}

#[test]
fn a_rename_that_cannot_be_finished_changes_nothing() {
    let temp = game();
    let (other, mut studio) = (temp.path("game/levels/other.toml"), open(&temp));
    let mut refused = |cause: &str| {
        let (before, level) = (temp.files(), studio.level().clone());
        studio.rename_entry("Enemies", "ogre", "troll");
        assert!(studio.shows_wrapped(cause), "{:?}", studio.texts());
        assert!(temp.files() == before && *studio.level() == level && studio.steps() == 0);
        studio.answer("OK");
    };
    temp.write("game/levels/other.toml", level() + "[");
    refused("The uses in other.toml cannot be changed");

    temp.write("game/levels/other.toml", level());
    let writable = other.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&other, read_only).unwrap();
    refused("read-only");
    std::fs::set_permissions(&other, writable).unwrap();
}

#[test]
fn a_variable_does_not_take_a_name_that_only_a_prefab_has() {
    let temp = game();
    let unplaced = "[prefabs.counter]\nvariables = ['own']\n\
        triggers.add = { when = 'start', actions = [{ do = 'add', variable = 'sum', value = 1 }] }";
    temp.write("game/game.toml", format!("{GAME}{unplaced}"));
    let (before, mut studio) = (temp.files(), open(&temp));
    studio.click_on("Variables");
    for (to, cause) in [("sum", "has the variable sum"), ("hall__a__own", "its own variable")] {
        studio.rename_variable("alarm", to);
        assert!(studio.shows_wrapped(cause) && temp.files() == before, "{:?}", studio.texts());
        studio.answer("OK");
    }
}

#[test]
fn the_parts_of_an_instance_with_no_name_keep_their_names_when_its_prefab_is_renamed() {
    let temp = game();
    temp.write("game/levels/other.toml", level().replace("name = \"lair\"\n", ""));
    let keeper = || temp.game().load("other.toml").unwrap().level.things.pop().unwrap().name;
    assert_eq!(keeper(), "den@416,160/keeper");
    let mut studio = open(&temp);
    studio.click_on("lair (den)");
    studio.click_on("Rename");
    studio.type_new_name("cave");
    assert!(temp.read("game/levels/other.toml").contains("\"cave\""));
    assert_eq!(keeper(), "den@416,160/keeper");
}

#[test]
fn a_prefab_is_not_renamed_if_an_instance_could_not_keep_its_name() {
    let (temp, long) = (game(), "d".repeat(45));
    temp.write("game/game.toml", GAME.replace("prefabs.den", &format!("prefabs.{long}")));
    let level = level().replace("\"den\"", &format!("\"{long}\""));
    temp.write("game/levels/hall.toml", &level);
    temp.write("game/levels/other.toml", level.replace("name = \"lair\"\n", ""));
    let (before, mut studio) = (temp.files(), open(&temp));
    let row = studio.texts().into_iter().find(|text| text.starts_with("lair")).unwrap().to_string();
    studio.click_on(&row);
    studio.click_on("Rename");
    studio.type_new_name("cave");
    let cause = "from 1 to 48 characters";
    assert!(studio.shows_wrapped(cause) && temp.files() == before, "{:?}", studio.texts());
}

#[test]
fn a_variable_of_a_level_that_is_in_no_game_is_renamed_in_that_level_alone() {
    let counter =
        "[[triggers]]\nwhen = 'start'\nactions = [{ do = 'add', variable = 'sum', value = 1 }]";
    let level = HALL.replace("format = 1", "format = 2") + counter;
    let temp = TestFolder::new(&level);
    temp.write("game/levels/other.toml", &level);
    std::fs::remove_file(temp.path("game/game.toml")).unwrap();
    let mut studio = TestStudio::start_at(&temp, PROGRAM.as_ref(), [1440.0, 2000.0]);
    studio.state.open(&temp.path("game/levels/hall.toml")).unwrap();
    studio.wait_idle();
    studio.frames(3);
    studio.click_on("Variables");
    studio.rename_variable("sum", "total");
    assert!(temp.level().contains("total") && temp.read("game/levels/other.toml") == level);
}

#[test]
fn an_entry_that_is_renamed_only_in_the_document_keeps_its_saved_name() {
    let temp = game();
    temp.write("game/game.toml", format!("{GAME}[saved_names.keys]\nsteel = 'iron'"));
    let mut document = Document::new(open(&temp).state.document().unwrap().content().clone());
    let mut rules = document.content().rules.clone();
    let keys = &mut std::sync::Arc::make_mut(&mut rules).keys;
    let steel = keys.remove("steel").unwrap();
    keys.insert("tin".into(), steel);
    let renaming = Renaming { table: Reference::Key, from: "steel".into(), to: Some("tin".into()) };
    document.apply(Edit::Rules(rules, vec![renaming])).unwrap();
    assert_eq!(document.content().rules.saved_names.keys, [("tin".into(), "iron".into())].into());
}
