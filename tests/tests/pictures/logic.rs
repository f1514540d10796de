//! What actions change in the picture, and the panels that they open.

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_game::{Buttons, Input};
use twinray_level::*;
use twinray_scene::Look;
use twinray_tests::{BLUE, GREEN, RED, TestGame, TestSetup, centre, rules, wall};
use twinray_view::View;

use crate::presenter::{HALL, VIEWS, bare};

const LOOKS: [Look; 2] = [Look::Modern, Look::Classic];

/// Has the level run `actions` in its first tick.
fn doing(mut setup: TestSetup, actions: &[Action]) -> TestSetup {
    let trigger = Trigger::new(TriggerEvent::Timer { period: 1 });
    setup.level.triggers.push(Trigger { actions: actions.into(), ..trigger });
    setup
}

fn after_a_tick(setup: &TestSetup, rules: Rules) -> TestGame {
    let mut play = setup.play(rules);
    play.wait(1);
    play
}

#[test]
fn a_tile_that_is_set_looks_as_if_the_level_had_it() {
    let kinds = [TileKind::Open, wall("red"), TileKind::Grating { texture: "railing".into() }];
    for (look, view) in LOOKS.into_iter().flat_map(|look| VIEWS.map(|view| (look, view))) {
        for (from, to) in [(0, 1), (1, 0), (1, 2)] {
            let with = |kind: &TileKind| {
                let mut setup =
                    TestSetup::new(&["#######", "#..#..#", "#@.X..#", "#..#..#", "#######"]);
                (setup.look, setup.snapshot.view) = (look, view);
                (setup.tile('X').kind, setup.tile('X').floor) =
                    (kind.clone(), Some("green".into()));
                setup
            };
            let tile = Tile { kind: kinds[to].clone(), ..Tile::default() }.into();
            let set = Action::SetTile { cell: Some(IVec2::new(3, 2)), size: IVec2::ONE, tile };
            let mut play = bare(&doing(with(&kinds[from]), &[set]), rules());
            assert_eq!(play.render(), with(&kinds[from]).render());
            play.wait(1);
            assert_eq!(play.render(), with(&kinds[to]).render(), "{look:?} {view:?} {from} {to}");
        }
    }
}

#[test]
fn light_passes_where_a_wall_has_been_taken_away() {
    let with = |kind: TileKind| {
        let mut setup = TestSetup::dark(&["#######", "#..#..#", "#@.X..#", "#..#..#", "#######"]);
        setup.tile('X').kind = kind;
        setup.add_light(centre(4, 2), 400);
        setup
    };
    let set =
        Action::SetTile { cell: Some(IVec2::new(3, 2)), size: IVec2::ONE, tile: Box::default() };
    let mut play = bare(&doing(with(wall("white")), &[set]), rules());
    assert_eq!(play.render().brightness(), 0);
    play.wait(1);
    assert_eq!(play.render(), with(TileKind::Open).render());
}

#[test]
fn a_named_light_is_off_and_then_fades_in_whatever_the_look_and_the_mode() {
    for (look, mode) in
        LOOKS.into_iter().flat_map(|it| [(it, LightMode::Baked), (it, LightMode::Dynamic)])
    {
        let mut setup = TestSetup { look, ..TestSetup::dark(&HALL) };
        setup.level.lighting.mode = mode;
        let light = setup.add_light(centre(3, 2), 300);
        (light.name, light.on) = ("lamp".into(), false);
        let fade = Action::FadeLight { name: Some("lamp".into()), to: 100, duration: 20 };
        let mut play = bare(&doing(setup, &[fade]), rules());
        let [off, half, full, later] = [0, 10, 12, 9].map(|ticks| {
            play.wait(ticks);
            play.render().brightness()
        });
        assert!(
            off == 0 && 0 < half && half < full && full == later,
            "{off} {half} {full} {later}"
        );
    }
}

#[test]
fn a_switch_on_a_wall_shows_its_state_there_and_has_no_sprite() {
    let (mut setup, mut rules) = (TestSetup::new(&["####", "#@.#", "####"]), rules());
    rules.kinds.insert(Kind::SWITCH.into(), Kind::new(ThingRole::Switch));
    let switch = setup.add_thing("blue", IVec2::new(170, 96));
    (switch.kind, switch.on_wall) =
        (Kind::SWITCH.into(), Some(WallSwitch { off: "red".into(), on: "green".into() }));
    let mut play = bare(&setup, rules);
    assert_eq!((play.render().middle(), play.render().count(BLUE)), (RED, 0));
    play.press(Buttons::USE);
    assert_eq!(play.render().middle(), GREEN);
}

#[test]
fn a_switch_that_is_moved_leaves_its_wall_and_shows_its_sprite() {
    let (mut setup, mut rules) = (TestSetup::new(&["######", "#@...#", "######"]), rules());
    rules.kinds.insert(Kind::SWITCH.into(), Kind::new(ThingRole::Switch));
    let switch = setup.add_thing("blue", IVec2::new(310, 96));
    (switch.kind, switch.name) = (Kind::SWITCH.into(), "it".into());
    switch.on_wall = Some(WallSwitch { off: "red".into(), on: "green".into() });
    let action = Action::MoveThing { name: Some("it".into()), position: IVec2::new(270, 120) };
    let mut play = bare(&doing(setup, &[action]), rules);
    assert_eq!((play.render().middle(), play.render().count(BLUE)), (RED, 0));
    play.wait(1);
    assert_eq!(play.render().count(RED), 0);
    assert!(play.render().count(BLUE) > 0);
}

#[test]
fn a_hidden_thing_is_drawn_once_it_is_spawned() {
    let mut setup = TestSetup::new(&HALL);
    let thing = setup.add_thing("red", centre(4, 2));
    (thing.name, thing.hidden) = ("it".into(), true);
    let setup = doing(setup, &[Action::Spawn { name: Some("it".into()), revives: false }]);
    let mut play = bare(&setup, rules());
    assert_eq!([setup.render().count(RED), play.render().count(RED)], [0, 0]);
    play.wait(1);
    assert_eq!(play.render().middle(), RED);
}

#[test]
fn a_shake_and_a_flash_show_and_then_leave_nothing() {
    for view in VIEWS {
        for action in [
            Action::Shake { strength: 100, duration: 9 },
            Action::Flash { colour: BLUE, duration: 9 },
        ] {
            let mut setup = TestSetup::new(&HALL);
            setup.snapshot.view = view;
            let mut play = bare(&doing(setup, &[action]), rules());
            let before = play.render();
            play.wait(2);
            assert_ne!(play.render(), before);
            play.wait(9);
            assert_eq!(play.render(), before);
        }
    }
}

#[test]
fn nine_long_choices_and_a_portrait_fit_at_any_size_and_each_can_be_pointed_at() {
    for (view, size) in [
        (View::FirstPerson, (320, 240)),
        (View::FirstPerson, (1280, 720)),
        (View::Isometric, (480, 270)),
    ] {
        let mut setup = TestSetup { size: size.into(), ..TestSetup::new(&HALL) };
        setup.snapshot.view = view;
        let choice = DialogChoice { text: "a long answer ".repeat(9), ..DialogChoice::default() };
        let (pages, choices) = (vec!["word ".repeat(300)], vec![choice; 9]);
        let dialog = Dialog {
            speaker: "Ann".into(),
            portrait: Some("red".into()),
            pages,
            choices,
            ..Dialog::default()
        };
        setup.level.dialogs.insert("ask".into(), dialog);
        let mut play = after_a_tick(&doing(setup, &[Action::Dialog(Some("ask".into()))]), rules());
        let first = play.render();
        let [left, top, right, bottom] = first.bounds(RED).unwrap();
        assert!(top > 0 && right - left == bottom - top, "the portrait is whole");
        let mut found = Vec::from_iter(
            (0..size.1).filter_map(|y| play.presenter.choice_at(IVec2::new(size.0 / 2, y))),
        );
        found.dedup();
        assert_eq!(found, Vec::from_iter(0..9));
        play.wait(1);
        play.hold(1, Input { forward: Fixed(-Fixed::ONE.0), ..Input::default() });
        assert_ne!(play.render(), first, "the highlight moves");
    }
}

#[test]
fn a_story_screen_hides_the_world_and_credits_scroll_until_their_end() {
    let screen = Screen { picture: Some("red".into()), text: "One\nTwo".into(), scrolls: false };
    let mut still =
        after_a_tick(&doing(TestSetup::new(&HALL), &[Action::Screen(screen.clone())]), rules());
    assert_eq!((still.render().middle(), still.render().count(Rgb::WHITE)), (RED, 0));

    let credits = Action::Screen(Screen { scrolls: true, ..screen });
    let mut play = after_a_tick(&doing(TestSetup::new(&HALL), &[credits]), rules());
    let tops = [90, 90, 2000, 90].map(|ticks| {
        play.wait(ticks);
        play.render().bounds(RED).map(|[_, top, _, bottom]| (top, bottom))
    });
    assert_eq!([tops[0].unwrap().0, tops[1].unwrap().0], [210, 180]);
    assert!(tops[2].is_some() && tops[2] == tops[3], "{tops:?}");
}

#[test]
fn the_hud_shows_items_and_the_health_of_a_boss_that_is_awake() {
    let (mut setup, mut rules) = (TestSetup::new(&HALL), rules());
    let item = ThingRole::Pickup(Pickup { carried: true, ..Pickup::default() });
    let boss = Enemy {
        health_bar: Some("Boss".into()),
        speed: Fixed::ZERO,
        sight: 0,
        attacks: vec![],
        ..Enemy::default()
    };
    rules.kinds.extend([
        ("card".into(), Kind::named("blue", item)),
        ("boss".into(), Kind::new(ThingRole::Enemy(boss.into()))),
    ]);
    let thing = setup.add_thing("lost", centre(6, 2));
    (thing.kind, thing.name) = ("boss".into(), "boss".into());
    let hurt = Action::HurtThing { name: Some("boss".into()), amount: 10 };
    let actions = [
        Action::Give { kind: Some("card".into()), count: 2 },
        Action::Wait(40),
        hurt.clone(),
        Action::Wait(9),
        hurt,
    ];
    let mut play = after_a_tick(&doing(setup, &actions), rules);
    let frames = [30, 15, 9].map(|ticks| {
        play.wait(ticks);
        play.render()
    });
    assert!(matches!(frames[0].bounds(BLUE), Some([8, 25, ..])), "{:?}", frames[0].bounds(BLUE));
    let [bar, loss] = [1, 2].map(|at| frames[at].changes(&frames[at - 1]).unwrap());
    assert_eq!((bar[2] - bar[0], loss[2] - loss[0]), (160, 30), "{bar:?} {loss:?}");
}

#[test]
fn a_light_that_follows_a_thing_looks_as_if_the_level_had_it_there() {
    let with = |x: i32, follows: Option<&str>, actions: &[Action]| {
        let mut setup = TestSetup::dark(&HALL);
        setup.add_light(centre(x, 2), 200);
        (setup.level.lights[0].kind, setup.level.lights[0].follows) =
            (LightKind::Point, follows.map(String::from));
        let thing = Thing::new("red", centre(x, 2));
        setup.level.things.push(Thing { name: "a".into(), opacity: 0, ..thing });
        let mut play = bare(&doing(setup, actions), rules());
        play.wait(2);
        play.render()
    };
    let moved = Action::MoveThing { name: Some("a".into()), position: centre(4, 2) };
    assert_eq!(with(2, Some("a"), &[moved]), with(4, None, &[]));
    assert_ne!(with(2, None, &[]), with(4, None, &[]));
    let mut unlit = bare(&TestSetup::dark(&HALL), rules());
    assert_eq!(with(2, Some("a"), &[Action::Remove(Some("a".into()))]), unlit.render());
}
