//! Saves, after an update has renamed kinds, keys, weapons, ammunition or variables.

use std::fs;

use twinray_formats::GameFiles;
use twinray_level::SavedNames;
use twinray_level::record::Reference;

use crate::play::{Play, level};

const RULES: &str = r#"
[keys.old_key]
[pickups.old_gem]
sprite = "spark"
carried = true
key = "old_key"
score = 5
on_pickup = [{ do = "wait", duration = 300 }, { do = "add", variable = "old_late", value = 1 }]
"#;

const COUNT: &str = r#"triggers = [{ when = "enter", cell = [2, 0], actions = [
  { do = "add", variable = "old_count", value = 1 }, { do = "checkpoint" },
] }]"#;

const SAVED_NAMES: &str = r#"
[saved_names]
kinds.new_gem = "old_gem"
keys.new_key = "old_key"
weapons.rifle = "gun"
ammo.slugs = "shot"
variables = { new_count = "old_count", new_late = "old_late" }
"#;

/// The player has taken the gem and passed the checkpoint, and the gem's actions are waiting.
fn played() -> Play {
    let things = [((1, 0), "kind = 'old_gem'")];
    let mut play = Play::with_rules(RULES, &level(&["@...."], &things, COUNT));
    play.until("forward", |play| play.place().x > 250);
    play
}

fn rename_all(play: &Play) {
    for (file, ending) in [("game.toml", SAVED_NAMES), ("levels/a.toml", "")] {
        let path = play.folder.path().join(file);
        let text = fs::read_to_string(&path).unwrap().replace("old_", "new_");
        fs::write(path, text.replace("gun", "rifle").replace("shot", "slugs") + ending).unwrap();
    }
}

#[track_caller]
fn assert_has_everything(play: &Play) {
    let player = play.player();
    assert_eq!((&player.keys[..], player.score), (&["new_key".to_owned()][..], 5));
    assert_eq!(player.items, [("new_gem".into(), 1)].into());
    assert_eq!((player.weapon.as_deref(), player.ammo["slugs"]), (Some("rifle"), 10));
    assert!(player.weapons.contains("rifle") && !player.weapons.contains("gun"));
    assert_eq!(play.variable("new_count"), 1);
}

#[test]
fn nothing_is_lost_or_found_again_after_the_renames() {
    let mut play = played();
    let save = play.session.save();
    rename_all(&play);
    play.session = play.twin();
    play.session.restore(save.clone()).unwrap();
    assert_has_everything(&play);
    assert_eq!(play.session.save(), save, "so the older game can load the newer one's saves too");

    play.until("back", |play| play.place().x < 40);
    assert_has_everything(play.run("300"));
    assert_eq!(play.variable("new_late"), 1);
    assert_has_everything(play.save_and_load().run("1 pause, 1 restart"));
}

#[test]
fn the_hash_that_a_replay_holds_is_the_same_after_the_renames() {
    let mut play = played();
    let before = play.session.simulation().state_hash();
    rename_all(&play);
    play.session = play.twin();
    play.until("forward", |play| play.place().x > 250);
    let simulation = play.session.simulation();
    assert_eq!(simulation.state_hash(), before);
    assert_ne!(simulation.state().state_hash(), before, "the present names differ");
}

#[test]
fn check_warns_of_an_entry_that_is_reversed_or_mistyped_and_not_of_a_deleted_one() {
    let play = played();
    rename_all(&play);
    let path = play.folder.path().join("game.toml");
    let game = fs::read_to_string(&path).unwrap();
    for (right, wrong, advice) in [
        (
            "keys.new_key = \"old_key\"",
            "keys.old_key = 'new_key'",
            Some("\"new_key\" = \"old_key\"?"),
        ),
        ("weapons.rifle =", "weapons.rilfe =", Some("\"rifle\" = \"gun\"?")),
        (
            "new_count = \"old_count\"",
            "old_count = 'new_count'",
            Some("\"new_count\" = \"old_count\"?"),
        ),
        ("kinds.new_gem", "kinds.deleted", None),
    ] {
        fs::write(&path, game.replace(right, wrong)).unwrap();
        let report = GameFiles::open(Some(play.folder.path())).unwrap().lint(|_| {}, |_| Ok(()));
        let warning = report.warnings.iter().find(|it| it.contains("[saved_names."));
        assert_eq!(warning.map(|it| it.split("did you mean ").last().unwrap()), advice, "{wrong}");
    }
}

#[test]
fn a_game_that_is_running_follows_the_renames_when_it_reloads() {
    let mut play = played();
    rename_all(&play);
    assert!(play.session.reload().unwrap());
    assert_has_everything(&play);
}

#[test]
fn saved_names_survive_a_chain_of_renames_a_swap_and_the_reuse_of_a_name() {
    let (mut names, key) = (SavedNames::default(), Reference::Key);
    for [from, to] in [["a", "x"], ["b", "a"], ["x", "b"], ["c", "d"], ["d", "C"]] {
        names.follow_rename(key, from, to);
    }
    for (name, saved) in [("a", "b"), ("b", "a"), ("C", "c"), ("c", "c#2"), ("d", "d")] {
        assert_eq!((&*names.saved(key, name), names.present(key, saved)), (saved, Some(name)));
    }
    assert_eq!(names.present(key, "C"), None);
    assert_eq!(names.saved(Reference::Kind, "a"), "a");
}

#[test]
fn two_entries_cannot_have_one_saved_name() {
    let play = played();
    let path = play.folder.path().join("game.toml");
    let game = fs::read_to_string(&path).unwrap();
    fs::write(path, game + "[saved_names.keys]\nred = 'a'\nblue = 'a'").unwrap();
    let error = GameFiles::open(Some(play.folder.path())).and_then(|it| it.rules()).unwrap_err();
    assert!(error.to_string().contains("\"a\" is in [saved_names.keys] twice"), "{error}");
}
