//! Tests of renaming, replacing and deleting assets and levels.

use std::collections::BTreeMap;
use std::path::PathBuf;

use imgui::Key;

use super::importing::{BLUE, RED};
use super::{HALL, PROGRAM, TestFolder, TestStudio};

const GAME: &str = r#"format = 1
first_level = "hall.toml" # where it begins

# It hums.
[enemies.robot]
alert_sound = "beep.wav"  # loudly
"#;

const ANNEX: &str = r##"# The annex.
format = 2
start = { x = 96, y = 96 }
floor = "Hull"   # everywhere
music = "beep"
next_level = "hall.toml"
things = [{ kind = "robot", x = 160, y = 96, state = "walk" }]   # on guard
transitions = [{ cell = [3, 1], target = "hall.dat", arrival = { x = 96, y = 96 } }]
grid = '''
#####
#..O#
#####
'''

[legend]
"#" = { wall = "hull" }   # plating
"." = {}
"O" = { portal = "portal" }

[[cutscenes]]
name = "intro"
commands = [
  { tick = 0, do = "subtitle", text = "beep", duration = 9 },
  { tick = 1, do = "sound", name = "beep" },
  { tick = 9, do = "end" },
]
"##;

const SHEET: &str = "format = 1\ncell = [2, 2]\nstates = [{ name = 'idle', frames = [0] }, { name = 'walk', frames = [1] }]\n";

/// A game with a texture, a sprite and a sound of its own, and an annex that uses them all.
pub(super) fn station() -> TestFolder {
    let hall =
        HALL.replace("\"stone\"", "\"hull\"").replace("grid", "next_level = 'annex.toml'\ngrid");
    let temp = TestFolder::new(&hall);
    temp.write("game/game.toml", GAME);
    temp.write("game/levels/annex.toml", ANNEX);
    temp.picture("game/textures/hull.png", [2, 2], RED);
    temp.picture("game/textures/hull.glow.png", [2, 2], 0);
    temp.picture("game/sprites/robot.png", [2, 4], RED);
    temp.write("game/sprites/robot.toml", SHEET);
    temp.sound("game/sounds/beep.wav");
    temp
}

impl TestFolder {
    pub(super) fn annex(&self) -> String {
        self.read("game/levels/annex.toml")
    }

    /// Every file of the game but its backups and its id.
    pub(super) fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let folders = ["", "levels", "textures", "sprites", "sounds"];
        let entries =
            folders.into_iter().flat_map(|it| self.path("game").join(it).read_dir().unwrap());
        let paths =
            entries.map(|entry| entry.unwrap().path()).filter(|it| !it.ends_with("id.toml"));
        paths.filter_map(|path| Some((path.clone(), std::fs::read(path).ok()?))).collect()
    }

    /// Checks that every level opens, and lacks no sound.
    #[track_caller]
    pub(super) fn check(&self) {
        for file in self.game().levels() {
            let warnings = self.game().load(&file).unwrap().warnings;
            assert!(!warnings.iter().any(|it| it.contains("no sound")), "{warnings:?}");
        }
    }
}

impl TestStudio {
    /// Chooses `command` from the menu of a card.
    #[track_caller]
    pub(super) fn card_menu(&mut self, folder: &str, name: &str, command: &str) {
        self.click_on(folder);
        let search = self.beside("Folder…").1;
        self.enter(search, &name.to_uppercase());
        let lowest = self.find_all(name).into_iter().max_by(|a, b| a.min.y.total_cmp(&b.min.y));
        self.right_click(lowest.unwrap());
        self.answer(command);
    }

    #[track_caller]
    pub(super) fn rename(&mut self, folder: &str, name: &str, to: &str) {
        self.card_menu(folder, name, "Rename…");
        self.name_file(to.as_ref());
    }

    fn use_instead(&mut self, other: &str) {
        let field = self.beside("Use instead").1;
        self.click(field);
        self.type_text(other);
        self.frames(2);
        self.click_on(other);
    }

    pub(super) fn is_dirty(&self) -> bool {
        self.state.title().contains('*')
    }
}

#[test]
fn a_texture_is_renamed_in_every_level_and_unsaved_edits_stay_unsaved() {
    let temp = station();
    let (before, hall) = (temp.files(), temp.level());
    let mut studio = TestStudio::open(&temp);
    studio.click_card("Textures", "hull");
    studio.paint_wall();
    studio.rename("Textures", "hull", "plate");
    assert_eq!(temp.level(), hall.replace("hull", "plate"), "{:?}", studio.texts());
    assert_eq!(temp.annex(), ANNEX.replace("hull", "plate").replace("Hull", "plate"));
    let files = ["textures/plate.png", "textures/plate.glow.png", "textures/hull.png"];
    assert_eq!((temp.has(files), studio.is_dirty()), ([true, true, false], true));
    studio.click_cell(2, 4);
    assert!(!format!("{:?}", studio.level()).contains("hull"), "the brush has followed too");

    studio.undo();
    studio.undo();
    assert!(temp.files() == before && studio.ascii_map()[3] == "#.#.#....#");
    studio.undo();
    assert!(!studio.is_dirty());
    studio.redo();
    studio.redo();
    studio.command(Key::S);
    assert!(temp.level().contains("#.#.#....#") && !temp.level().contains("hull"));
    temp.check();
}

#[test]
fn a_sprite_and_a_sound_are_renamed_in_the_game_data_and_in_cutscenes() {
    let temp = station();
    let mut studio = TestStudio::open(&temp);
    studio.rename("Sprites", "robot", "droid");
    assert_eq!(temp.annex(), ANNEX, "the thing still has its kind's sprite");
    assert_eq!(temp.read("game/sprites/droid.toml"), SHEET);
    studio.rename("Sounds", "beep", "alarm");
    let game = temp.read("game/game.toml");
    for part in ["# It hums.", "sprite = \"droid\"", "alert_sound = \"alarm.wav\"  # loudly"] {
        assert!(game.contains(part), "{game}");
    }
    let annex = ANNEX.replace("music = \"beep", "music = \"alarm");
    assert_eq!(temp.annex(), annex.replace("name = \"beep", "name = \"alarm"));
    assert!(!studio.is_dirty());
    temp.check();
}

#[test]
fn the_open_level_is_renamed_and_players_saves_follow() {
    let temp = station();
    let before = temp.files();
    let mut studio = TestStudio::open(&temp);
    studio.paint_wall();
    studio.card_menu("Levels", "hall.toml", "Rename…");
    for part in
        ["saves will follow", "game.toml: first_level", "annex.toml: next_level, transitions"]
    {
        assert!(studio.shows_wrapped(part), "{:?}", studio.texts());
    }
    studio.name_file("foyer".as_ref());
    assert!(studio.state.title().starts_with("foyer.toml*"), "{:?}", studio.texts());
    let game = GAME.replace("hall", "foyer").replace("format = 1", "format = 2");
    let saved_names = "\n[saved_names.levels]\n\"foyer.toml\" = \"hall.toml\"\n";
    assert_eq!(temp.read("game/game.toml"), game + saved_names);
    assert_eq!(temp.annex(), ANNEX.replace("hall", "foyer"));
    assert_eq!(studio.state.preferences.recent, [temp.path("game/levels/foyer.toml")]);
    studio.undo();
    assert!(temp.files() == before && studio.state.title().starts_with("hall.toml*"));
    studio.redo();
    studio.command(Key::S);
    assert!(temp.game().load("foyer.toml").unwrap().level.solid_cells()[glam::IVec2::new(2, 3)]);
    assert_eq!(temp.has(["levels/hall.toml"]), [false]);

    // A second rename keeps the first name, and undoing it after `game.toml` has changed does too.
    let saved_name = |file| temp.game().rules().unwrap().saved_name(file);
    studio.rename("Levels", "foyer.toml", "lobby");
    assert_eq!([saved_name("lobby.toml"), saved_name("hall.toml")], ["hall.toml", "hall.toml#2"]);
    temp.write("game/game.toml", temp.read("game/game.toml") + "# Edited since.\n");
    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio.click_on("File");
    studio.answer("Backups…");
    studio.select_backup("Renamed the level foyer.toml to lobby.toml");
    studio.answer("Undo it");
    assert_eq!((saved_name("foyer.toml"), studio.is_dirty()), ("hall.toml".into(), false));
}

#[test]
fn a_name_must_be_free_in_any_letter_case_and_suit_windows() {
    let temp = station();
    temp.write("game/textures/stray.toml", "format = 1\nframes = 2\n");
    let before = temp.files();
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Textures", "hull", "Rename…");
    for (name, refusal) in [
        ("BRICK", "There is a texture of that name already."),
        ("stray", "There is a texture of that name already."),
        ("con", "Windows keeps the name CON"),
        ("why?", "Windows does not allow ?"),
        ("../up", "not a valid file name"),
        ("plate.png", "Leave out the ending .png"),
    ] {
        let field = studio.beside("Name").1;
        studio.enter(field, name);
        assert!(studio.shows(refusal) && temp.files() == before, "{name}: {:?}", studio.texts());
    }
    let field = studio.beside("Name").1;
    studio.enter(field, "HULL");
    studio.wait_idle();
    let names =
        Vec::from_iter(temp.files().into_keys().map(|it| it.file_name().unwrap().to_owned()));
    assert!(names.contains(&"HULL.png".into()) && !names.contains(&"hull.png".into()));
    assert_eq!(temp.colour("hull"), RED);
    studio.undo();
    assert!(temp.files() == before);
}

#[test]
fn a_built_in_asset_can_only_be_replaced_and_deleting_its_replacement_brings_it_back() {
    let temp = station();
    let built_in = temp.colour("door");
    temp.picture("art/hatch.png", [2, 2], BLUE);
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Textures", "door", "Delete…");
    assert!(studio.shows("door (built in)") && !studio.shows("Use instead"));
    studio.answer("Replace with a file…");
    studio.name_file(&temp.path("art/hatch.png"));
    assert_eq!(temp.colour("door"), BLUE);
    studio.card_menu("Textures", "door", "Delete…");
    assert!(studio.shows("The built-in door"));
    studio.answer("Delete");
    assert_eq!(temp.colour("door"), built_in);
}

#[test]
fn a_repainted_sheet_keeps_its_frames_and_another_loses_the_states_that_it_lacks() {
    let temp = station();
    temp.picture("art/same.png", [2, 4], BLUE);
    temp.picture("art/wide.png", [6, 6], BLUE);
    let before = temp.files();
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Sprites", "robot", "Replace with a file…");
    studio.name_file(&temp.path("art/same.png"));
    let sheet = temp.game().sprite("robot").unwrap();
    assert_eq!((sheet.frames.len(), sheet.frames[0][0].pixels[0]), (2, [0, 0, 255, 255]));
    assert_eq!(temp.annex(), ANNEX);

    studio.card_menu("Sprites", "robot", "Replace with a file…");
    studio.name_file(&temp.path("art/wide.png"));
    assert!(studio.shows_wrapped("does not fit the old frames"), "{:?}", studio.texts());
    studio.answer("OK");
    assert_eq!(temp.annex(), ANNEX.replace(", state = \"walk\"", ""));
    temp.check();
    studio.undo();
    studio.undo();
    assert!(temp.files() == before);
}

#[test]
fn a_replaced_picture_keeps_its_frames_and_its_glow_unless_it_brings_its_own_of_each() {
    let temp = station();
    temp.picture("art/robot.png", [2, 4], BLUE);
    temp.picture("art/robot.glow.png", [2, 4], 0xff_ffff);
    temp.picture("art/hull.png", [2, 2], BLUE);
    temp.write("art/hull.toml", "format = 1\nframes = 2\n");
    let mut studio = TestStudio::open(&temp);
    for (folder, name) in [("Sprites", "robot"), ("Textures", "hull")] {
        studio.card_menu(folder, name, "Replace with a file…");
        studio.name_file(&temp.path(&format!("art/{name}.png")));
    }
    assert_eq!((temp.read("game/sprites/robot.toml"), temp.colour("hull")), (SHEET.into(), BLUE));
    let files = ["sprites/robot.glow.png", "textures/hull.glow.png", "textures/hull.toml"];
    assert_eq!(temp.has(files), [true; 3]);
}

#[test]
fn deleting_says_where_a_texture_is_used_and_needs_another_in_its_place() {
    let temp = station();
    let before = temp.files();
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Textures", "hull", "Delete…");
    assert!(studio.shows("hall.toml: legend") && studio.shows("annex.toml: legend (3)"));
    studio.answer("Delete");
    assert!(temp.files() == before);
    studio.use_instead("brick");
    studio.answer("Delete");
    assert_eq!(temp.has(["textures/hull.png", "textures/hull.glow.png"]), [false; 2]);
    assert_eq!(temp.annex(), ANNEX.replace("hull", "brick").replace("Hull", "brick"));
    temp.check();
    drop(studio);

    let mut studio = TestStudio::open(&temp);
    studio.click_on("File");
    studio.answer("Backups…");
    studio.select_backup("Deleted the texture hull");
    studio.answer("Undo it");
    assert!(temp.files() == before && !studio.is_dirty(), "{:?}", studio.texts());
    assert_eq!(*studio.level(), temp.game().load("hall.toml").unwrap().level);
}

#[test]
fn the_uses_of_a_deleted_sound_or_level_can_be_removed() {
    let temp = station();
    let before = temp.files();
    let mut studio = TestStudio::open_with(&temp, "game/levels/annex.toml", PROGRAM.as_ref());
    studio.card_menu("Sounds", "beep", "Delete…");
    assert!(studio.shows("game.toml: enemies.robot"), "{:?}", studio.texts());
    assert!(studio.shows("annex.toml: cutscenes, music"));
    studio.answer("Delete");
    assert_eq!((temp.annex().matches("beep").count(), studio.is_dirty()), (1, false));
    temp.check();

    studio.card_menu("Levels", "hall.toml", "Delete…");
    assert!(studio.shows("Choose one"), "the game needs a first level");
    studio.answer("Cancel");
    studio.undo();
    assert!(temp.files() == before);

    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio.card_menu("Levels", "annex.toml", "Delete…");
    studio.answer("Delete");
    assert_eq!((temp.has(["levels/annex.toml"]), &studio.level().next_level), ([false], &None));
    assert!(!temp.level().contains("annex"));
    studio.undo();
    assert!(temp.files() == before);
}

#[test]
fn the_uses_of_a_sprite_are_replaced_without_deleting_it() {
    let temp = station();
    let mut studio = TestStudio::open(&temp);
    studio.card_menu("Sprites", "robot", "Replace its uses…");
    studio.use_instead("barrel");
    studio.answer("Replace");
    let thing = &temp.game().load("annex.toml").unwrap().level.things[0];
    assert_eq!((&*thing.sprite, &thing.state), ("barrel", &None));
    assert_eq!(temp.has(["sprites/robot.png"]), [true]);
}

#[test]
fn a_use_in_a_level_that_cannot_be_read_stops_a_rename() {
    let temp = station();
    temp.write("game/levels/annex.toml", format!("{ANNEX}["));
    temp.write("game/levels/draft.toml", "not a level yet");
    let before = temp.files();
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "hull", "plate");
    assert!(studio.shows_wrapped("The uses in annex.toml cannot be changed"));
    assert!(temp.files() == before);
}

#[test]
fn a_font_is_imported_used_renamed_and_deleted() {
    let temp = station();
    temp.write("Sans.TTF", ttf_noto_sans::REGULAR);
    temp.write("torn.otf", "OTTO and no more");
    let mut studio = TestStudio::open(&temp);
    studio.drop_files(&temp, &["Sans.TTF", "torn.otf"]);
    assert!(studio.shows_wrapped("Not imported: torn.otf:"), "{:?}", studio.texts());
    studio.answer("OK");
    studio.click_card("Fonts", "Sans.ttf");
    studio.command(Key::S);
    studio.rename("Fonts", "Sans.ttf", "body");
    assert!(temp.read("game/game.toml").contains("file = \"body.ttf\""), "{:?}", studio.texts());
    temp.check();
    studio.card_menu("Fonts", "body.ttf", "Delete…");
    assert!(studio.shows("game.toml: font.file"));
    studio.answer("Delete");
    assert_eq!(temp.has(["fonts/body.ttf"]), [false]);
    temp.check();
}

#[test]
fn uses_in_a_prefab_and_in_an_instance_s_overrides_follow() {
    let temp = station();
    let game = GAME.replace("format = 1", "format = 2");
    let prefab = "[prefabs.post.things]\nbody = { sprite = \"robot\", x = 0, y = 0 }\nlamp = { sprite = \"barrel\", x = 9, y = 0 }\n";
    temp.write("game/game.toml", game + prefab);
    let instance = "[[instances]]\nprefab = \"post\"\nx = 160\ny = 160\noverrides.things.lamp.sprite = \"robot\"\n";
    let hall = temp.level().replace("format = 1", "format = 2") + instance;
    temp.write("game/levels/hall.toml", &hall);
    let mut studio = TestStudio::open(&temp);
    studio.rename("Sprites", "robot", "droid");
    assert_eq!(temp.level(), hall.replace("robot", "droid"), "{:?}", studio.texts());
    assert_eq!(*studio.level(), temp.game().load("hall.toml").unwrap().level);
    assert_eq!(studio.level().things.iter().filter(|it| it.sprite == "droid").count(), 2);
}

#[test]
fn numbered_files_are_renamed_together_with_their_own_settings_and_nothing_joins_them_by_its_new_name()
 {
    let temp = station();
    for frame in ["lamp_0", "lamp_1"] {
        temp.picture(&format!("game/textures/{frame}.png"), [2, 2], BLUE);
    }
    temp.write("game/textures/lamp.toml", "format = 1\nticks_per_frame = 3\n");
    temp.write("game/textures/lamp_1.toml", "format = 1\nframes = 2\n");
    let mut studio = TestStudio::open(&temp);
    studio.rename("Textures", "lamp", "panel");
    assert_eq!(temp.has(["textures/panel_1.toml", "textures/lamp_1.toml"]), [true, false]);
    assert_eq!(temp.game().texture("panel").unwrap().frames.len(), 2);
    assert_eq!(temp.has(["textures/panel_1.png", "textures/lamp_1.png"]), [true, false]);
    studio.rename("Textures", "hull", "panel_2");
    assert!(studio.shows("That name would make it a frame of panel"), "{:?}", studio.texts());
    assert_eq!(temp.colour("hull"), RED);
}
