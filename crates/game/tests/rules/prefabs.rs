//! Placed prefabs in play, and lights and emitters that follow things.

use twinray_fixed::{Angle, Fixed};
use twinray_game::Activity;
use twinray_grid::POINTS_PER_UNIT;

use crate::play::{Play, level, middle};

const ROWS: [&str; 2] = ["@.......", "........"];

const AMBUSH: &str = r#"
[prefabs.ambush]
variables = ["sprung"]
things.lurker = { kind = "dummy", hidden = true, x = 0, y = 64 }
[prefabs.ambush.triggers.spring]
when = "enter"
cell = [0, 0]
actions = [
  { do = "spawn", name = "lurker" },
  { do = "add", variable = "sprung", value = 1 },
  { do = "add", variable = "total", value = 1 },
  { do = "message", text = "{sprung} of {total}" },
]
"#;

/// A level with an ambush in each of these cells of the first row.
fn ambushes(cells: &[i32]) -> String {
    let placed =
        cells.iter().map(|x| format!("{{ prefab = 'ambush', x = {}, y = 32 }},", middle(*x, 0).x));
    level(&ROWS, &[], &format!("instances = [{}]", String::from_iter(placed)))
}

fn hidden(play: &Play) -> Vec<bool> {
    play.state().level.actors.iter().map(|actor| actor.activity == Activity::Hidden).collect()
}

#[test]
fn each_instance_has_its_own_names_and_variables() {
    let mut play = Play::with_rules(AMBUSH, &ambushes(&[2, 5]));
    assert_eq!(play.warnings(), [""; 0]);
    play.until("forward", |play| play.place().x > 160);
    assert_eq!((hidden(&play), play.toast()), (vec![false, true], "1 of 1"));
    play.until("forward", |play| play.place().x > 352);
    assert_eq!((hidden(&play), play.toast()), (vec![false, false], "1 of 2"));
}

#[test]
fn instances_of_the_same_name_in_two_levels_have_their_own_variables() {
    let exit = "triggers = [{ when = 'enter', cell = [4, 0], actions = [{ do = 'go_to_level', level = 'b.toml' }] }]\ninstances";
    let mut play = Play::with_rules(AMBUSH, &ambushes(&[2]).replace("instances", exit));
    play.write("b.toml", &ambushes(&[2]));
    play.until("forward", |play| play.variable("total") == 2);
    assert_eq!((play.file(), play.toast()), ("b.toml", "1 of 2"));
}

#[test]
fn a_save_goes_on_after_the_prefab_is_edited_and_another_is_placed() {
    let mut play = Play::with_rules(AMBUSH, &ambushes(&[2, 5]));
    play.until("forward", |play| play.place().x > 160);
    let (save, manifest) = (play.session.save(), play.folder.path().join("game.toml"));
    let added = "things.added = { kind = 'dummy', hidden = true, x = 0, y = 72 }\nthings.lurker";
    let edited = std::fs::read_to_string(&manifest).unwrap().replace("things.lurker", added);
    std::fs::write(manifest, edited.replace("x = 0, y = 64", "x = 8, y = 64")).unwrap();
    play.write("a.toml", &ambushes(&[7, 2, 5]));
    play.session = play.twin();
    play.session.restore(save).unwrap();
    play.run("5");
    assert_eq!(hidden(&play), [true, true, true, false, true, true]);
    assert_eq!((play.actor(3).position.whole.x, play.variable("total")), (168, 1));
}

#[test]
fn a_light_and_an_emitter_follow_their_thing_until_it_is_gone() {
    let prefab = r#"
        [prefabs.torch]
        things.post = { sprite = "spark", x = 0, y = 0 }
        lights.glow = { x = 8, y = 0, radius = 99, follows = "post" }
        emitters.fire = { effect = "smoke", x = 0, y = 8, follows = "post" }"#;
    let more = "instances = [{ prefab = 'torch', name = 't', x = 160, y = 32 }]
        triggers = [{ when = 'start', actions = [{ do = 'wait', duration = 5 },
            { do = 'move_thing', name = 't/post', x = 300, y = 96 },
            { do = 'wait', duration = 10 }, { do = 'remove', name = 't/post' }] }]";
    let mut play = Play::with_rules(prefab, &level(&ROWS, &[], more));
    let mut places = |ticks: &str| {
        let simulation = play.run(ticks).simulation();
        let lights = simulation.following_lights(Fixed::ONE).filter_map(|(_, pose)| pose);
        let points =
            (lights.map(|it| it.point)).chain(simulation.running_effects().map(|it| it.pose.point));
        Vec::from_iter(points.map(|point| (point / POINTS_PER_UNIT).to_array()))
    };
    assert_eq!(places("1"), [[168, 32], [160, 40]]);
    assert_eq!(places("8"), [[308, 96], [300, 104]]);
    assert_eq!(places("20"), [[0; 2]; 0]);
}

#[test]
fn a_light_turns_with_the_enemy_that_it_follows() {
    let guard = [((4, 0), r#"kind = "enemy", name = "g", patrol = [[288, 120]]"#)];
    let light = "lights = [{ x = 296, y = 32, radius = 99, follows = 'g' }]";
    let mut play = Play::new(&["@#......", ".#......"], &guard, light);
    play.until("", |play| play.actor(0).position.whole.y > 50);
    let (_, Some(pose)) = play.simulation().following_lights(Fixed::ONE).next().unwrap() else {
        panic!("the enemy is there")
    };
    let offset = pose.point - play.actor(0).position.point();
    assert_eq!((pose.turn, offset.to_array()), (Angle::QUARTER, [0, 8 * POINTS_PER_UNIT]));
}

#[test]
fn instances_whose_names_differ_only_in_punctuation_have_their_own_variables() {
    let placed = (2..).zip(["a-b", "a b", "a_b"]).map(|(x, name)| {
        format!("{{ prefab = 'ambush', name = '{name}', x = {}, y = 32 }},", middle(x, 0).x)
    });
    let more = format!("instances = [{}]", String::from_iter(placed));
    let mut play = Play::with_rules(AMBUSH, &level(&ROWS, &[], &more));
    for total in 1..=3 {
        play.until("forward", |play| play.variable("total") == total);
        assert_eq!(play.toast(), format!("1 of {total}"));
    }
}

#[test]
fn self_in_a_prefab_is_the_thing_that_set_the_trigger_off_even_if_a_part_has_that_key() {
    let prefab = r#"
        [prefabs.fuse]
        things.lever = { kind = "switch", x = 0, y = 0 }
        things.self = { kind = "dummy", x = 128, y = 64 }
        triggers.blow = { when = "use", thing = "lever", actions = [{ do = "remove", name = "self" }] }"#;
    let more = "instances = [{ prefab = 'fuse', x = 72, y = 32 }]";
    let mut play = Play::with_rules(prefab, &level(&ROWS, &[], more));
    play.run("1 use, 2");
    assert_eq!([0, 1].map(|thing| play.actor(thing).is_active()), [false, true]);
}
