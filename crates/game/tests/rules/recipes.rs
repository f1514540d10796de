//! The recipes of `docs/recipes.md`, played from their own code blocks.

use glam::IVec2;
use twinray_game::{Activity, Mode};
use twinray_level::Difficulty;

use crate::play::Play;
use crate::terrain::units;

/// The game that the first block and the section whose heading has `words` make.
fn recipe(words: &str) -> Play {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/recipes.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let sections = Vec::from_iter(page.split("\n## "));
    let own = sections.iter().find(|it| it.lines().next().unwrap().contains(words)).unwrap();
    let (mut game, mut level) = ("format = 2\nfirst_level = 'a.toml'\n".to_owned(), String::new());
    for block in [sections[0], own].iter().flat_map(|it| it.split("```").skip(1).step_by(2)) {
        match block.split_once('\n').unwrap() {
            ("toml", text) if text.starts_with("# game.toml") => game += text,
            ("toml", text) => level += text,
            (_, diff) => {
                let [old, new] = ['+', '-'].map(|mark| {
                    let lines = diff.lines().filter(|line| !line.starts_with(mark));
                    String::from_iter(lines.flat_map(|line| [&line[1..], "\n"]))
                });
                level = level.replacen(&old, &new, 1);
            }
        }
    }
    let play = Play::in_game(&game, &level, Difficulty::Normal);
    assert_eq!(play.warnings(), [""; 0]);
    play
}

#[test]
fn the_door_opens_only_when_both_switches_are_on() {
    assert_eq!(recipe("Two switches").run("80 forward, 1 use, 40").door(5, 2), 0);
    let mut play = recipe("Two switches");
    let [north, south] = ["15 left, 1 use, 15 right, 40", "15 right, 1 use, 15 left, 40"];
    assert_eq!(play.run("15 forward").run(north).door(5, 2), 0);
    assert_eq!(play.actor(0).activity, Activity::On);
    assert_eq!(play.run(north).run(south).door(5, 2), 0, "the first is off again");
    assert_eq!((play.run(north).door(5, 2), play.toast()), (32, "The door opens."));
}

#[test]
fn the_ambush_waits_for_the_player() {
    let mut play = recipe("ambush");
    assert_eq!((play.run("300").player().health, play.actor(0).activity), (100, Activity::Hidden));
    play.until("forward", |play| play.state().level.shake.is_some());
    assert_eq!(play.until("", |play| play.actor(0).is_active()), 30);
    assert!(play.actor(1).is_active() && play.run("300").player().health < 100);
}

#[test]
fn lava_costs_its_damage_each_second() {
    let mut play = recipe("lava");
    assert_eq!(play.run("30 forward, 90").player().health, 100);
    let before = play.run("15 forward").player().health;
    assert_eq!(before - play.run("120").player().health, 40);
    let after = play.run("30 back, 15").player().health;
    assert_eq!(play.run("120").player().health, after);
}

#[test]
fn a_restart_goes_back_to_the_checkpoint() {
    let mut play = recipe("checkpoint");
    assert_eq!(play.run("20 forward, 1 pause, 1 restart, 40").place().x, 96);
    play.until("forward", |play| play.toast() == "Checkpoint");
    let place = play.place();
    assert_eq!(play.run("40 back").save_and_load().run("1 pause, 1 restart, 40").place(), place);
}

#[test]
fn the_boss_calls_for_help_and_its_death_opens_the_door() {
    let mut play = recipe("boss");
    play.until("fire", |play| play.actor(1).is_active());
    let bars = Vec::from_iter(play.simulation().health_bars());
    assert!(matches!(bars[..], [("The captain", [1..=40, 80])]), "{bars:?}");
    assert_eq!(play.door(5, 2), 0);
    play.until("fire", |play| play.actor(0).activity == Activity::Dead);
    assert_eq!((play.run("33").door(5, 2), play.simulation().health_bars().count()), (32, 0));
}

#[test]
fn the_hermits_words_change_once_he_has_helped() {
    let mut play = recipe("words change");
    assert!(play.run("1 use").page().starts_with("You look lost"));
    assert_eq!((play.run("1 weapon-2, 40").mode(), play.door(5, 2)), (Mode::Playing, 0));
    assert_eq!(play.run("1 use, 1, 1 use, 40").door(5, 2), 32);
    assert_eq!(play.run("1 use").page(), "You again? Wasted visits so far: 0.");
    assert_eq!(play.run("1, 1 use, 1, 1 use").page(), "You again? Wasted visits so far: 1.");
}

#[test]
fn the_stairs_lead_up() {
    assert_eq!(recipe("Stairs").run("30 left, 80 forward").stance(), [304, 48]);
}

#[test]
fn the_pit_has_a_way_out_and_running_crosses_it() {
    let mut play = recipe("A pit");
    assert_eq!(play.run("80 forward").stance(), [240, -48]);
    assert_eq!(play.run("30 right, 30 forward").stance(), [304, 0]);
    assert_eq!(recipe("A pit").run("40 forward run").stance(), [304, 0]);
}

#[test]
fn the_window_stops_a_body_but_not_a_shot() {
    let mut play = recipe("window");
    assert_eq!(play.run("21 left, 90 forward").stance(), [304, 0]);
    play.until("fire", |play| !play.state().level.traces.is_empty());
    assert_eq!(units(play.state().level.traces[0].to.x) / 64, 8);
}

#[test]
fn the_tower_cannot_be_climbed() {
    assert_eq!(recipe("tower").run("30 left, 80 forward").stance(), [240, 0]);
}

#[test]
fn the_lift_takes_the_player_to_the_gallery_and_comes_down() {
    let mut play = recipe("A lift");
    assert_eq!(play.run("30 left, 400 forward").stance(), [304, 96]);
    assert_eq!(play.simulation().heights(IVec2::new(3, 1)).floor, 0);
}

#[test]
fn the_crusher_hurts_a_player_who_stays_under_it() {
    assert_eq!(recipe("crusher").run("80 forward, 300").player().health, 100);
    assert_eq!(recipe("crusher").run("42 forward, 300").player().health, 50);
}

#[test]
fn the_rising_door_lets_the_player_through_and_closes() {
    let mut play = recipe("rising door");
    assert_eq!(play.run("200 forward").place().x, 560);
    assert!(play.simulation().heights(IVec2::new(5, 2)).is_closed());
}
