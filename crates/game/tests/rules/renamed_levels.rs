//! Saves, after an update has renamed or deleted their levels.

use std::fs;

use twinray_formats::{GameFiles, GameId, Pack, Save, game_to_toml};
use twinray_game::Mode;
use twinray_level::Rules;
use twinray_session::Session;

use crate::play::{Play, level, middle};

/// Each instance counts the times that its trigger has gone off, which is once.
const COUNTER: &str = r#"
[prefabs.counter]
variables = ["own"]
[prefabs.counter.triggers.count]
when = "enter"
cell = [0, 0]
actions = [
  { do = "add", variable = "own", value = 1 },
  { do = "add", variable = "total", value = 1 },
  { do = "message", text = "{own} of {total}" },
]
"#;

/// A corridor with gold, a counter, and then a portal to `next`.
fn corridor(next: &str) -> String {
    let more = format!(
        "instances = [{{ prefab = 'counter', x = 288, y = 32 }}]
        transitions = [{{ cell = [7, 0], target = '{next}', arrival = {{ x = 32, y = 32 }} }}]"
    );
    level(&["@......P"], &[((1, 0), "kind = 'gold'")], &more)
}

/// A ring of three corridors, with the player past the counter of the third.
fn ring() -> Play {
    let mut play = Play::with_rules(COUNTER, &corridor("b.toml"));
    play.write("b.toml", &corridor("c.toml"));
    play.write("c.toml", &corridor("a.toml"));
    play.until("forward", |play| play.variable("total") == 3);
    play
}

impl Play {
    /// Changes `from` to `to` in every level's text.
    fn retarget(&self, from: &str, to: &str) {
        for entry in self.folder.path().join("levels").read_dir().unwrap() {
            let path = entry.unwrap().path();
            fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
        }
    }

    /// Renames a level as Studio does.
    fn rename(&self, from: &str, to: &str) {
        let (files, root) = (self.twin().game_files().unwrap().clone(), self.folder.path());
        let mut rules = Rules::clone(&files.rules().unwrap());
        rules.follow_level_rename(from, to);
        let text = game_to_toml("", &files.first().replace(from, to), &rules, None);
        fs::write(root.join("game.toml"), text).unwrap();
        fs::rename(root.join("levels").join(from), root.join("levels").join(to)).unwrap();
        self.retarget(from, to);
    }

    fn delete(&self, file: &str) {
        fs::remove_file(self.folder.path().join("levels").join(file)).unwrap();
    }

    fn load(&mut self, save: &Save) -> &mut Self {
        self.session = self.twin();
        self.session.restore(save.clone()).unwrap();
        self
    }

    /// Walks on to the far end of the level `file`.
    fn cross(&mut self, file: &str) -> &mut Self {
        self.walk_to(file).until("forward", |play| play.place().x > 380);
        self
    }

    /// The score, and how many counters have gone off.
    fn progress(&self) -> (i64, i64) {
        (self.player().score.into(), self.variable("total"))
    }
}

#[test]
fn nothing_is_lost_or_found_again_after_a_chain_of_renames_and_a_swap() {
    let mut play = ring();
    let save = play.session.save();
    for [from, to] in [["c", "d"], ["d", "e"], ["a", "x"], ["b", "a"], ["x", "b"]] {
        play.rename(&format!("{from}.toml"), &format!("{to}.toml"));
    }
    assert_eq!((play.load(&save).state(), &save.level[..]), (&save.state, "c.toml"));
    assert_eq!(play.file(), "e.toml");
    assert_eq!(play.cross("b.toml").cross("a.toml").cross("e.toml").progress(), (300, 3));
    assert_eq!(play.simulation().game_tally().unwrap().treasure, [3, 3]);
}

#[test]
fn a_new_level_with_an_old_name_has_its_own_things_and_variables() {
    let mut play = ring();
    let save = play.session.save();
    play.rename("c.toml", "old.toml");
    play.retarget("a.toml", "c.toml");
    play.write("c.toml", &corridor("a.toml"));
    assert_eq!(play.load(&save).file(), "old.toml");
    assert_eq!((play.cross("c.toml").progress(), play.toast()), ((400, 4), "1 of 4"));

    // It stays itself when the older level goes, and when another takes that one's file name.
    let save = play.session.save();
    play.delete("old.toml");
    play.rename("b.toml", "old.toml");
    assert_eq!(play.load(&save).state(), &save.state);
    assert_eq!(play.file(), "c.toml");
}

#[test]
fn a_save_made_between_a_rename_and_its_undoing_goes_on() {
    let mut play = ring();
    let before = play.session.save();
    play.rename("c.toml", "d.toml");
    let between = play.load(&before).run("3 forward").session.save();
    play.rename("d.toml", "c.toml");
    assert_eq!(play.load(&between).state(), &between.state);
    assert!(play.simulation().prepared().rules.saved_names.levels.is_empty());
}

#[test]
fn a_save_made_during_a_fade_arrives_in_the_renamed_level() {
    let mut play = ring();
    play.until("forward", |play| play.mode() == Mode::Transition);
    let save = play.session.save();
    play.rename("a.toml", "first.toml");
    assert_eq!(play.load(&save).run("20").file(), "first.toml");
}

#[test]
fn a_save_of_a_room_that_was_converted_and_then_renamed_goes_on() {
    let mut play = ring();
    let mut save = play.session.save();
    play.rename("c.toml", "d.toml");
    for room in ["c.dat", "C.DAT"] {
        save.level = room.into();
        assert_eq!(play.load(&save).file(), "d.toml", "{room}");
    }
}

#[test]
fn a_typed_entry_is_enough_in_any_letter_case() {
    let mut play = ring();
    let (save, root) = (play.session.save(), play.folder.path().to_owned());
    fs::rename(root.join("levels/c.toml"), root.join("levels/crypt.toml")).unwrap();
    let game = fs::read_to_string(root.join("game.toml")).unwrap();
    let with = |entries: &str| {
        fs::write(root.join("game.toml"), format!("{game}\n[saved_names.levels]\n{entries}"))
            .unwrap();
    };
    for (entries, cause) in [
        ("crypt.toml = 'c.toml'", "\"crypt\" needs its extension"),
        ("'crypt.toml' = 'c'", "\"c\" needs its extension"),
        ("'levels/crypt.toml' = 'c.toml'", "has a folder in it"),
        ("'crypt.toml' = 'c.toml'\n'b.toml' = 'C.toml'", "is in [saved_names.levels] twice"),
    ] {
        with(entries);
        let error = play.session.restore(save.clone()).unwrap_err().to_string();
        assert!(error.contains("game.toml:") && error.contains(cause), "{error}");
    }
    for (entries, advice) in [
        ("'c.toml' = 'crypt.toml'", "did you mean \"crypt.toml\" = \"c.toml\"?"),
        ("'cript.toml' = 'c.toml'", "lists \"cript.toml\", which is no level"),
    ] {
        with(entries);
        let warnings = GameFiles::open(Some(&root)).unwrap().lint(|_| {}, |_| Ok(())).warnings;
        assert!(warnings.iter().any(|it| it.contains(advice)), "{warnings:?}");
    }
    with("'crypt.toml' = 'c.toml'\n'crypt_cellar.toml' = 'deleted.toml'");
    let warnings = GameFiles::open(Some(&root)).unwrap().lint(|_| {}, |_| Ok(())).warnings;
    assert!(!warnings.iter().any(|it| it.contains("saved_names")), "{warnings:?}");
    with("'Crypt.toml' = 'c.toml'");
    assert_eq!(play.load(&save).state(), &save.state);
}

#[test]
fn a_save_of_a_deleted_level_goes_on_where_the_player_came_from_or_else_in_the_first() {
    let mut play = ring();
    let save = play.session.save();
    play.retarget("c.toml", "a.toml");
    play.delete("c.toml");
    play.rename("b.toml", "side.toml");
    assert_eq!((play.load(&save).place(), play.file()), (middle(0, 0), "side.toml"));
    assert!(play.toast().contains("no longer in the game"), "{}", play.toast());
    assert_eq!(play.run("1 pause, 1 restart").cross("side.toml").progress(), (300, 3));

    play.delete("side.toml");
    assert_eq!((play.load(&save).progress(), play.file()), ((300, 3), "a.toml"));
}

#[test]
fn a_game_that_is_packed_for_the_web_follows_renames_and_deletions_too() {
    let mut play = ring();
    let save = play.session.save();
    let load_packed = |play: &mut Play| {
        let files = GameFiles::open(Some(play.folder.path())).unwrap();
        let (id, levels) = (GameId::of_path(play.folder.path()), files.levels());
        let pack = Pack::read(&files.pack(&id, levels.iter().map(String::as_str)).unwrap());
        let packed = GameFiles::from_pack(&pack.unwrap()).unwrap();
        play.session = Session::start(packed, save.state.difficulty).unwrap();
        play.session.restore(save.clone()).unwrap();
    };
    play.rename("c.toml", "d.toml");
    load_packed(&mut play);
    assert_eq!((play.file(), play.state()), ("d.toml", &save.state));
    play.delete("d.toml");
    load_packed(&mut play);
    assert_eq!((play.file(), play.progress()), ("b.toml", (300, 3)));
}

#[test]
fn the_keys_that_were_spent_in_a_deleted_level_come_back() {
    let mut play = Play::with_rules(COUNTER, &corridor("b.toml"));
    play.write("b.toml", &level(&["@K."], &[((0, 0), "kind = 'key'")], ""));
    let save = play.walk_to("b.toml").run("40, 1 use, 5").session.save();
    assert_eq!(save.state.player.keys, [""; 0]);
    play.delete("b.toml");
    assert_eq!(play.load(&save).player().keys, ["key"]);
}
