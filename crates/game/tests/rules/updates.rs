//! Loading a save, playing a replay, or coming back to a level, after the level has been updated.

use glam::IVec2;
use twinray_formats::{GameFiles, Save};
use twinray_game::{Activity, Mode};
use twinray_level::Difficulty;
use twinray_session::Session;

use crate::play::{Play, level, middle, spy};
use crate::stored::{replayed, sample};

type Things<'a> = Vec<((i32, i32), &'a str)>;

const ROWS: [&str; 2] = ["@.K.....", "##D####."];
const TRIGGER: &str = "{ when = 'enter', cell = [3, 0], dialog = 'a' }";
const GOLD: &str = r#"kind = "gold""#;
const POST: &str = r#"kind = "post""#;

fn things() -> Things<'static> {
    vec![
        ((0, 0), r#"kind = "key""#),
        ((1, 0), GOLD),
        ((7, 0), GOLD),
        ((6, 0), r#"kind = "dummy""#),
        ((7, 1), POST),
    ]
}

fn text(rows: &[&str], things: &Things<'_>, triggers: &str, more: &str) -> String {
    level(rows, things, &format!("triggers = [{triggers}]\ndialogs.a.pages = ['Hi']\n{more}"))
}

/// The player has spent the key, taken one gold, read the dialog and wounded the dummy.
fn under_way() -> (Play, Save) {
    let mut play = Play::of(&text(&ROWS, &things(), TRIGGER, ""), Difficulty::Normal);
    play.run("30 forward, 1 use, 40, 40 forward, 1 use, 1 weapon-2, 1 fire, 10");
    assert_eq!((play.place().x, play.player().score, play.actor(3).health), (193, 100, 20));
    let save = play.session.save();
    (play, save)
}

/// Loads `save` in `updated`, and expects it to go on where it was.
fn goes_on(play: &mut Play, save: &Save, updated: &str) {
    play.write("a.toml", updated);
    play.session.restore(save.clone()).unwrap();
    assert_eq!((play.player(), play.toast()), (&save.state.player, ""));
    assert_eq!((play.door(2, 0), play.state().level.played), (32, save.state.level.played));
    assert_eq!(play.run("5").mode(), Mode::Playing, "the trigger has gone off");
}

fn standing(play: &Play) -> Vec<bool> {
    play.state().level.actors.iter().map(|actor| actor.is_active()).collect()
}

#[test]
fn a_save_goes_on_after_things_are_added_removed_moved_or_reordered() {
    let (mut play, save) = under_way();
    let mut updated = things();
    updated.insert(0, ((5, 0), GOLD));
    updated.insert(2, ((4, 0), r#"sprite = "spark""#));
    goes_on(
        &mut play,
        &save,
        &text(&ROWS, &updated, TRIGGER, "lights = [{ x = 9, y = 9, radius = 99 }]"),
    );
    assert_eq!(standing(&play), [true, false, true, false, true, true, true]);
    assert_eq!(play.actor(5).health, 20);

    let mut updated = things();
    updated.reverse();
    updated.remove(0);
    goes_on(&mut play, &save, &text(&ROWS, &updated, TRIGGER, ""));
    assert_eq!((standing(&play), play.actor(0).health), (vec![true, true, false, false], 20));

    let mut updated = things();
    (updated[1].0, updated[4].0) = ((4, 0), (5, 0));
    goes_on(&mut play, &save, &text(&ROWS, &updated, TRIGGER, ""));
    assert_eq!(standing(&play), [false, false, true, true, true], "moved gold stays taken");
    assert_eq!(play.actor(4).position.whole, middle(5, 0));
}

#[test]
fn a_save_goes_on_after_triggers_cutscenes_and_emitters_are_added() {
    let (mut play, save) = under_way();
    let triggers = format!("{{ when = 'enter', cell = [4, 0], toast = 'New' }}, {TRIGGER}");
    let more = "emitters = [{ effect = 'smoke', x = 9, y = 9 }]
        cutscenes = [{ autoplay = true, commands = [{ tick = 50, do = 'end' }] }]";
    goes_on(&mut play, &save, &text(&ROWS, &things(), &triggers, more));
    assert_eq!(play.run("25 forward").toast(), "New");
    assert_eq!(play.simulation().running_effects().count(), 1);
}

#[test]
fn a_save_goes_on_after_a_room_is_added_and_keeps_its_automap() {
    let (mut play, save) = under_way();
    goes_on(
        &mut play,
        &save,
        &text(&["@.K......", "##.####..", "#########"], &things(), TRIGGER, ""),
    );
    assert!(play.state().level.seen.contains(IVec2::new(1, 0)), "it is behind the player");
}

#[test]
fn a_player_whom_an_update_walls_in_goes_to_the_entrance_with_their_progress() {
    let (mut play, save) = under_way();
    play.write("a.toml", &text(&["@.K#....", "##D####."], &things(), "", ""));
    play.session.restore(save).unwrap();
    assert_eq!((play.place(), play.door(2, 0), play.actor(3).health), (middle(0, 0), 32, 20));
}

#[test]
fn a_drop_that_an_update_gives_to_the_dead_is_left_beside_them() {
    let (mut play, _) = under_way();
    let save = play.run("40 fire, 60").session.save();
    let mut updated = things();
    updated[3].1 = r#"kind = "dummy", drops = "red_key""#;
    goes_on(&mut play, &save, &text(&ROWS, &updated, TRIGGER, ""));
    assert_eq!(play.run("70 forward").player().keys, ["red"]);
}

/// `save` without what format 2 added.
fn in_format_1(save: &Save) -> Save {
    let mut json = serde_json::to_value(save).unwrap();
    json["state"].as_object_mut().unwrap().remove("checkpoint").unwrap();
    for key in ["ids", "spent_keys"] {
        json["state"]["visit"].as_object_mut().unwrap().remove(key).unwrap();
    }
    serde_json::from_value(json).unwrap()
}

#[test]
fn a_level_whose_unlocked_door_has_moved_starts_again_and_gives_the_key_back() {
    let (mut play, save) = under_way();
    play.write("a.toml", &text(&["@...K...", "##D####."], &things(), "", ""));
    for save in [in_format_1(&save), save] {
        play.session.restore(save).unwrap();
        assert!(play.toast().contains("has changed since"), "{}", play.toast());
        assert_eq!(play.player().keys, ["key"]);
        assert_eq!(play.run("1 pause, 1 restart").player().keys, ["key"]);
    }
}

#[test]
fn a_level_that_was_left_and_has_been_rebuilt_gives_its_keys_back() {
    let way = |target: &str| {
        format!(
            "transitions = [{{ cell = [3, 0], target = '{target}', arrival = {{ x = 32, y = 32 }} }}]"
        )
    };
    let mut play = Play::new(&["@K.P"], &[((0, 0), r#"kind = "key""#)], &way("b.toml"));
    play.write("b.toml", &level(&["@..P"], &[], &way("a.toml")));
    play.run("1, 1 use").walk_to("b.toml");
    play.write("a.toml", &level(&["@.KP"], &[], &way("b.toml")));
    assert_eq!(play.walk_to("a.toml").player().keys, ["key"]);
}

#[test]
fn a_level_that_was_left_follows_an_update_too() {
    let way = |target: &str| {
        format!(
            "transitions = [{{ cell = [2, 0], target = '{target}', arrival = {{ x = 32, y = 32 }} }}]"
        )
    };
    let mut play = Play::new(&["@.P"], &[((1, 0), GOLD)], &way("b.toml"));
    play.write("b.toml", &level(&["@.P"], &[], &way("a.toml")));
    play.walk_to("b.toml");
    play.write("a.toml", &level(&["@.P"], &[((2, 0), GOLD), ((1, 0), GOLD)], &way("b.toml")));
    assert_eq!(standing(play.walk_to("a.toml")), [true, false]);
}

#[test]
fn a_format_1_save_goes_on_after_a_decoration_and_a_barrel_are_added() {
    let busy = include_str!("busy.toml");
    let save = Save::read(&sample("save-v1.json")).unwrap();
    let mut play = Play::of(busy, Difficulty::Normal);
    play.session.restore(save.clone()).unwrap();
    let before = play.state().clone();
    play.write(
        "a.toml",
        &busy.replace(
            "things = [",
            "things = [{ sprite = 'spark', x = 99, y = 99 }, { kind = 'keg', x = 99, y = 160 },",
        ),
    );
    play.session.restore(save).unwrap();
    assert_eq!((play.player(), &play.state().level.toast), (&before.player, &before.level.toast));
    for (index, old) in before.level.actors.iter().enumerate() {
        let new = play.actor(index + 2);
        assert_eq!(
            (new.activity, new.health, new.position),
            (old.activity, old.health, old.position)
        );
    }
}

#[test]
fn a_restart_after_a_format_1_save_has_the_keys_that_were_carried_in() {
    let (mut play, _) = under_way();
    let mut save = in_format_1(&play.session.save());
    (save.state.player.keys, save.state.player.score) = (vec!["red".into()], 350);
    play.session.restore(save).unwrap();
    play.run_with("1", &mut spy(|simulation| simulation.hurt_player(1000))).run("1 restart");
    assert_eq!((&play.player().keys[..], play.player().score), (&["red".to_owned()][..], 250));
    assert_eq!(play.actor(0).activity, Activity::Resting);
}

fn demo() -> Session {
    Session::start(GameFiles::open(None).unwrap(), Difficulty::Normal).unwrap()
}

/// The demo was flat in 0.1.0, which recorded this. The player fires in each of the three levels
/// while looking up or down.
#[test]
fn a_replay_of_the_demo_from_before_it_had_heights_still_plays() {
    let mut session = demo();
    assert_eq!(replayed(&sample("demo/replay-v1.bin"), &mut session), Ok(()));
    assert_eq!(session.simulation().state().state_hash(), 0xe535_7f87_b1fe_ee0c);
}

/// The hashes are those that 0.1.0 gives for its own saves.
#[test]
fn a_save_of_the_demo_from_before_it_had_heights_goes_on_where_it_was() {
    let mut session = demo();
    for (level, hash) in [
        ("keep", 0xf738_18ea_b6c7_887b_u64),
        ("crypt", 0x23d8_5666_fc7f_34c3),
        ("belfry", 0xac02_8ff2_e3a1_8bc7),
    ] {
        let save = Save::read(&sample(&format!("demo/{level}-v1.json"))).unwrap();
        session.restore(save.clone()).unwrap();
        let simulation = session.simulation();
        assert!(save.state.level.has_layout_of(simulation.prepared()), "{level}");
        assert_eq!(simulation.state().state_hash(), hash, "{level}");
    }
}
