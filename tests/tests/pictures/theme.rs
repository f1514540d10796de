//! A game's theme, and the aids to aiming that it can change.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_game::{Buttons, Input, Modal};
use twinray_level::record::{Scope, ValueMut};
use twinray_level::{
    Attack, CrosshairShape, Dialog, Enemy, HudPlace, Kind, Push, Rules, Theme, Thing, ThingRole,
    TileKind, Word,
};
use twinray_tests::{BLUE, GREEN, RED, TestGame, TestSetup, centre, make_image, plain, rules};

const SIZE: IVec2 = IVec2::new(320, 240);
const PINK: Rgb = Rgb(0xff_00fe);
const ROOM: [&str; 5] = ["#####", "#...#", "#.@.#", "#...#", "#####"];

fn setup(rows: &[&str]) -> TestSetup {
    let mut setup = TestSetup { size: SIZE, ..TestSetup::new(rows) };
    setup.add_image("pink", plain(PINK));
    let dialog = Dialog { speaker: "Ann".into(), pages: vec!["Hi".into()], ..Dialog::default() };
    setup.level.dialogs.insert("talk".into(), dialog);
    setup
}

fn themed(change: impl FnOnce(&mut Theme)) -> Rules {
    let mut rules = rules();
    change(&mut rules.theme);
    rules
}

/// Play, the automap, a dialog, the tally and death.
fn screens(setup: &TestSetup, rules: &Rules) -> [TestGame; 5] {
    let mut all = [(); 5].map(|()| setup.play(rules.clone()));
    all[0].edit(|state| (state.player.damage_flash, state.player.pickup_flash) = (9, 9));
    all[1].wait(1);
    all[1].options.automap = true;
    let dialog = Modal::Dialog { name: Some("talk".into()), page: 0 };
    all[2].edit(|state| state.level.modal = Some(dialog));
    all[3].edit(|state| state.level.modal = Some(Modal::Tally));
    all[4].edit(|state| state.player.health = 0);
    all
}

#[test]
fn a_blue_theme_leaves_no_warm_colour_on_any_screen() {
    let rules = themed(|theme| {
        let Ok(()) = Scope::default().walk::<std::convert::Infallible>(theme, |_, _, value| {
            if let ValueMut::Colour(colour) = value {
                *colour = Rgb(0x00_80c0);
            }
            Ok(())
        });
    });
    for (index, mut play) in screens(&setup(&ROOM), &rules).into_iter().enumerate() {
        let commands = play.scene().draw_list.commands();
        let is_warm = |colour: Rgb| colour.channels()[0] > colour.channels()[2];
        assert!(commands.len() > 10, "{index}");
        assert_eq!(commands.iter().map(|it| it.colour).find(|&it| is_warm(it)), None, "{index}");
    }
}

#[test]
fn an_element_goes_where_the_theme_puts_it_with_its_own_icon() {
    let bounds = |place, offset: [i32; 2]| {
        let rules = themed(|theme| {
            (theme.hud.health.element.place, theme.hud.health.element.offset) =
                (place, offset.into());
            theme.hud.health.icon = Some("pink".into());
        });
        setup(&ROOM).play(rules).render().bounds(PINK).map(|[left, top, ..]| [left, top])
    };
    assert_eq!(bounds(HudPlace::BottomLeft, [0, 0]), Some([10, 213]));
    assert_eq!(bounds(HudPlace::TopRight, [0, 0]), Some([256, 9]));
    assert_eq!(bounds(HudPlace::Bottom, [-40, -5]), Some([93, 208]));
    assert_eq!(bounds(HudPlace::Hidden, [0, 0]), None);
}

#[test]
fn a_frame_keeps_the_size_of_its_corners_and_stretches_the_rest() {
    let mut setup = setup(&ROOM);
    let is_edge = |at: u32| !(4..8).contains(&at);
    let colours = [PINK, BLUE, RED];
    let slice = |x, y| Some(colours[usize::from(is_edge(x)) + usize::from(is_edge(y))]);
    setup.add_image("frame", make_image(12, 12, slice));
    let rules = themed(|theme| theme.dialog.frame = Some("frame".into()));
    let [_, _, mut dialog, ..] = screens(&setup, &rules);
    for (size, unit) in [(SIZE, 1), (IVec2::new(1920, 1080), 3)] {
        dialog.options.size = size;
        let frame = dialog.render();
        let (outer, inner) = (frame.bounds(RED).unwrap(), frame.bounds(PINK).unwrap());
        assert_eq!(frame.count(RED), 4 * (4 * unit * 4 * unit) as usize);
        assert_eq!(
            [0, 1, 2, 3].map(|side| inner[side] - outer[side]),
            [4, 4, -4, -4].map(|it| it * unit)
        );
        assert_eq!(frame.bounds(BLUE), Some(outer));
    }
}

#[test]
fn a_picture_covers_the_death_screen_and_the_tally_at_any_shape() {
    let rules = themed(|theme| {
        (theme.death.picture, theme.tally.picture) = (Some("pink".into()), Some("pink".into()));
    });
    let [mut play, _, _, tally, death] = screens(&setup(&ROOM), &rules);
    assert_eq!(play.render().count(PINK), 0);
    for mut screen in [tally, death] {
        for size in [SIZE, IVec2::new(333, 700)] {
            screen.options.size = size;
            let frame = screen.render();
            assert_eq!([frame.at(0, 0), frame.at(size.x - 1, size.y - 1)], [PINK; 2]);
        }
    }
}

#[test]
fn the_tally_has_a_row_only_for_what_the_level_has() {
    let height = |rules: Rules, has_enemy: bool| {
        let mut setup = setup(&ROOM);
        setup.level.things.extend(has_enemy.then(|| archer(&rules, centre(1, 1))));
        let [_, _, _, mut tally, _] = screens(&setup, &rules);
        tally.render().bounds(PINK).map(|[_, top, _, bottom]| bottom - top).unwrap()
    };
    let framed = |shows_time| {
        let mut rules = with_archer();
        (rules.theme.tally.panel.frame, rules.theme.tally.shows_time) =
            (Some("pink".into()), shows_time);
        rules
    };
    let usual = height(framed(true), false);
    assert_eq!(
        [height(framed(true), true), height(framed(false), false)],
        [usual + 17, usual - 17]
    );
}

#[test]
fn the_crosshair_shows_against_its_own_colour_and_can_be_replaced() {
    // The walls are white.
    let setup = setup(&ROOM);
    let frame = |change: fn(&mut Theme)| setup.play(themed(change)).render();
    let bare = frame(|theme| theme.crosshair.shape = CrosshairShape::Hidden);
    for shown in [frame(|_| ()), frame(|theme| theme.crosshair.shape = CrosshairShape::Dot)] {
        let [left, top, right, bottom] = shown.changes(&bare).unwrap();
        assert!((IVec2::new(left + right, top + bottom) - SIZE).abs().max_element() <= 2);
        let middle = (top..bottom).flat_map(|y| &shown.row(y)[left as usize..right as usize]);
        assert!(middle.filter(|pixel| pixel.channels()[1] < 80).count() >= 4);
    }
    assert_eq!(frame(|theme| theme.crosshair.picture = Some("pink".into())).count(PINK), 15 * 15);
}

/// Rules with an enemy that stands still and shoots.
fn with_archer() -> Rules {
    let mut rules = rules();
    let attack = Attack { damage: [1, 1], cooldown: 200, ..rules.weapons["gun"].attack.clone() };
    let enemy = Enemy { attacks: vec![attack], speed: Default::default(), ..Enemy::default() };
    let kind = Kind { radius: 12, ..Kind::named("none", ThingRole::Enemy(enemy.into())) };
    rules.kinds.insert("archer".into(), kind);
    rules.theme.colours.danger = GREEN;
    rules
}

fn archer(rules: &Rules, position: IVec2) -> Thing {
    Thing {
        angle: Angle::of(centre(2, 2) - position),
        ..rules.kinds["archer"].thing("archer", position)
    }
}

#[test]
fn an_arrow_points_to_where_a_hit_came_from_as_the_player_turns_and_then_fades() {
    let (mut setup, mut rules) = (setup(&ROOM), with_archer());
    // The player faces east, so north is on the left.
    setup.level.things.push(archer(&rules, centre(2, 1)));
    let hit = |rules: &Rules| {
        let mut play = setup.play(rules.clone());
        (0..300)
            .take_while(|_| (play.wait(1), play.simulation.state().player.health == 100).1)
            .count();
        assert_eq!(play.simulation.state().player.health, 99);
        play
    };
    let arrow = |play: &mut TestGame| {
        let commands = play.scene().draw_list.commands();
        let found = commands.iter().find(|it| it.colour == GREEN);
        found.map(|it| ((it.min + it.max - SIZE) / 40).signum().to_array())
    };
    let mut play = hit(&rules);
    assert_eq!(arrow(&mut play), Some([-1, 0]));
    play.hold(1, Input { turn: Angle::QUARTER, ..Input::default() });
    assert_eq!(arrow(&mut play), Some([0, 1]));
    play.wait(60);
    assert_eq!(arrow(&mut play), None);
    rules.theme.hud.hit_direction = false;
    assert_eq!(arrow(&mut hit(&rules)), None);
}

#[test]
fn a_shut_door_has_a_hint_unless_it_is_hidden_and_a_push_wall_has_none() {
    let mut setup = setup(&["#####", "#@D.#", "#####"]);
    let has_hint = |play: &mut TestGame| {
        let with = play.render();
        play.options.prompts.use_thing = "";
        let without = play.render();
        play.options.prompts.use_thing = "E";
        with.changes(&without).is_some()
    };
    let mut play = setup.play(rules());
    assert!(has_hint(&mut play));
    play.press(Buttons::USE);
    assert!(!has_hint(&mut play));
    assert!(!has_hint(&mut setup.play(themed(|theme| theme.hud.use_hint = false))));
    let mut renamed = rules();
    renamed.words.set(Word::HintOpen, "Cycle the airlock");
    assert!(setup.play(renamed).render().changes(&setup.play(rules()).render()).is_some());

    if let TileKind::Door { texture, .. } = &mut setup.tile('D').kind {
        *texture = "white".into();
    }
    assert!(!has_hint(&mut setup.play(rules())));
    let faces = std::array::from_fn(|_| "pink".into());
    setup.tile('D').kind = TileKind::Wall { faces, push: Some(Push::default()) };
    assert!(!has_hint(&mut setup.play(rules())));
}
