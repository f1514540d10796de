//! A game's things and attacks.

use glam::IVec2;
use twinray_effects::{Curve, CurveKey};
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_game::{Activity, Buttons, Input, Viewpoint};
use twinray_grid::{CELL, POINTS_PER_UNIT};
use twinray_level::{AttackKind, Enemy, Kind, LightKind, Projectile, Rules, ThingRole};
use twinray_scene::Look;
use twinray_tests::{BLUE, GREEN, RED, TestGame, TestSetup, centre, make_image, rules};
use twinray_view::View;

pub(crate) const HALL: [&str; 5] =
    ["#########", "#.......#", "#@......#", "#.......#", "#########"];
pub(crate) const VIEWS: [View; 2] = [View::FirstPerson, View::Isometric];

pub(crate) fn bare(setup: &TestSetup, rules: Rules) -> TestGame {
    let mut play = setup.play(rules);
    play.options.hud = false;
    play
}

/// The hall, with a blind enemy ahead that shows `sprite`.
fn with_enemy(mut setup: TestSetup, sprite: &str) -> TestGame {
    let enemy = Enemy {
        health_bar: None,
        flies: false,
        height: 40,
        phases: Vec::new(),
        health: 10,
        speed: Fixed::ZERO,
        sight: 0,
        hears: false,
        opens_doors: false,
        flinch: 0,
        flinch_ticks: 1,
        attacks: Vec::new(),
        drops: None,
        score: 0,
        wound: None,
        alert_sound: None,
        pain_sound: None,
        death_sound: None,
    };
    let mut rules = rules();
    rules
        .kinds
        .insert("foe".into(), Kind { radius: 16, ..Kind::new(ThingRole::Enemy(enemy.into())) });
    setup.add_thing(sprite, centre(4, 2)).kind = "foe".into();
    bare(&setup, rules)
}

#[test]
fn a_game_that_has_not_begun_looks_like_its_level() {
    for (look, view) in
        [Look::Modern, Look::Classic].into_iter().flat_map(|look| VIEWS.map(|view| (look, view)))
    {
        let mut setup = TestSetup::new(&HALL);
        (setup.look, setup.snapshot.view) = (look, view);
        setup.add_thing("red", centre(4, 2));
        setup.add_thing("railing", IVec2::new(300, 64));
        assert_eq!(bare(&setup, rules()).render(), setup.render());
    }
}

#[test]
fn a_thing_shows_its_state_and_a_corpse_with_no_texture_is_gone() {
    let mut setup = TestSetup::new(&HALL);
    setup.add_states("mortal", &[("idle", RED), ("pain", BLUE), ("die", GREEN)]);
    let mut play = with_enemy(setup.clone(), "mortal");
    for (activity, colour) in [
        (Activity::Flinching, BLUE),
        (Activity::Absent, Rgb::WHITE),
        (Activity::Resting, RED),
        (Activity::On, RED),
        (Activity::Dead, GREEN),
    ] {
        play.edit(|state| state.level.actors[0].activity = activity);
        assert_eq!(play.render().middle(), colour, "{activity:?}");
    }
    let mut play = with_enemy(setup, "red");
    play.press(Buttons::FIRE);
    assert_eq!(play.render().middle(), Rgb::WHITE);
}

#[test]
fn a_sprite_that_the_art_lacks_is_not_drawn() {
    for view in VIEWS {
        let mut setup = TestSetup::new(&HALL);
        setup.snapshot.view = view;
        let empty = setup.render();
        assert_eq!(with_enemy(setup, "lost").render(), empty);
    }
}

#[test]
fn only_a_living_enemy_has_eyes_in_the_dark() {
    let mut setup = TestSetup::dark(&HALL);
    setup.snapshot.view = View::Isometric;
    setup.add_states("mortal", &[("idle", RED), ("die", RED)]);
    let empty = setup.render();
    let mut play = with_enemy(setup, "mortal");
    assert_ne!(play.render(), empty);
    play.edit(|state| state.level.actors[0].activity = Activity::Dead);
    assert_eq!(play.render(), empty);
}

#[test]
fn a_shot_and_a_blade_leave_a_trace_above_for_a_moment() {
    let traced = |delivery: AttackKind| {
        let (mut setup, mut rules) = (TestSetup::new(&HALL), rules());
        setup.snapshot.view = View::Isometric;
        let attack = &mut rules.weapons.get_mut("gun").unwrap().attack;
        if delivery == AttackKind::Melee {
            (attack.range, attack.spread) = (64, Angle::from_512ths(48));
        }
        attack.delivery = delivery;
        let mut play = bare(&setup, rules);
        let before = play.render();
        play.press(Buttons::FIRE);
        // The muzzle flash is over by then.
        play.wait(5);
        let bounds = play.render().changes(&before).unwrap();
        play.wait(2);
        assert_eq!(play.render(), before);
        bounds
    };
    // The wall is 6.5 cells east, which is 104 pixels to the right.
    assert!((260..=268).contains(&traced(AttackKind::Hitscan)[2]));
    let [left, _, right, _] = traced(AttackKind::Melee);
    assert!(left > 160 && (180..=188).contains(&right), "{left} {right}");
}

#[test]
fn a_projectile_flies_between_ticks_and_lights_the_level_in_its_colour() {
    let (setup, mut rules) = (TestSetup::dark(&HALL), rules());
    let bolt = Projectile {
        sprite: "green".into(),
        scale: Fixed::HALF,
        speed: 8,
        trail: None,
        blast: None,
    };
    rules.weapons.get_mut("gun").unwrap().attack.delivery = AttackKind::Projectile(bolt);
    let mut play = bare(&setup, rules);
    play.press(Buttons::FIRE);
    play.wait(16);
    let shot = play.render();
    assert_eq!(shot.middle(), GREEN);
    assert!(matches!(shot.at(160, 190).channels(), [0, 50..=255, 0]));
    let end = play.scene().sprites[0].position;
    play.options.fraction = Fixed::HALF;
    assert_eq!(end - play.scene().sprites[0].position, IVec2::X * 4 * POINTS_PER_UNIT);
    play.options.view = View::Isometric;
    assert!(play.render().pixels.iter().any(|pixel| pixel.channels()[1] == 255));
}

#[test]
fn modern_moves_between_ticks_and_classic_shows_the_last() {
    let turned = |look| {
        let mut play = TestSetup { look, ..TestSetup::new(&HALL) }.play(rules());
        play.hold(1, Input { turn: Input::KEY_TURN, ..Input::default() });
        play.options.fraction = Fixed::HALF;
        play.scene().camera.angle.0
    };
    assert_eq!([Look::Modern, Look::Classic].map(turned), [192, 384]);
}

#[test]
fn the_field_of_view_is_what_is_asked_for_within_its_limits_and_fixed_in_classic() {
    let degrees = |look, asked: f64| {
        let mut play =
            TestSetup { look, size: IVec2::new(1600, 1200), ..TestSetup::new(&HALL) }.play(rules());
        play.options.field_of_view = Angle((asked / 360.0 * 65_536.0) as u16);
        let projection = &play.scene().projection;
        ((f64::from(projection.size().x) / 2.0 / f64::from(projection.focal())).atan().to_degrees()
            * 4.0)
            .round()
            / 2.0
    };
    let modern = [0.0, 50.0, 110.0, 300.0].map(|asked| degrees(Look::Modern, asked));
    assert_eq!((modern, degrees(Look::Classic, 110.0)), ([45.0, 50.0, 110.0, 112.5], 67.5));
}

#[test]
fn a_free_camera_sees_the_world_alone_unless_the_hud_is_asked_for() {
    let mut setup = TestSetup::new(&HALL);
    let mut play = setup.play(rules());
    play.simulation.fade_in();
    setup.stand(centre(5, 1), 200);
    play.options.camera = Some(Viewpoint {
        eye: setup.snapshot.eye,
        height: setup.snapshot.eye_height,
        angle: setup.snapshot.angle,
        pitch: Fixed::ZERO,
    });
    play.options.hud = false;
    assert_eq!(play.render(), setup.render());
    play.options.hud = true;
    assert_ne!(play.render(), setup.render());
}

#[test]
fn a_curve_multiplies_a_light_and_its_spread_is_picked_in_each_period() {
    let intensities = |curve: Curve, ticks: [u64; 4]| {
        let mut setup = TestSetup::dark(&HALL);
        let light = setup.add_light(centre(3, 2), 200);
        (light.kind, light.intensity, light.period, light.curve) =
            (LightKind::Point, 200, 40, Some(curve));
        ticks.map(|tick| {
            setup.snapshot.tick = tick;
            setup.builder().scene(&setup.snapshot, setup.size).lamps[0].intensity
        })
    };
    let ramp = Curve::line(Fixed(-CELL), Fixed(3 * CELL));
    assert_eq!(intensities(ramp, [0, 20, 30, 60]), [0, 200, 400, 200]);
    let key = CurveKey { value: Fixed::ONE, spread: Fixed::HALF, ..CurveKey::default() };
    let picks = intensities(Curve { keys: vec![key] }, [0, 39, 40, 80]);
    assert!(picks[0] == picks[1] && picks[1] != picks[2] && picks[2] != picks[3], "{picks:?}");
    assert!(picks.iter().all(|pick| (100..=300).contains(pick)));
}

#[test]
fn a_steady_frame_of_the_demo_allocates_nothing() {
    let demo = twinray_formats::load(None).unwrap();
    let mut setup = TestSetup { level: demo.level, art: demo.art, ..TestSetup::new(&HALL) };
    setup.level.cutscenes.clear();
    let mut play = setup.play(Rules::clone(&demo.rules));
    play.simulation.toast("Something stirs");
    play.press(Buttons::FIRE);
    play.wait(2);
    for (view, automap) in VIEWS.into_iter().flat_map(|view| [(view, false), (view, true)]) {
        (play.options.view, play.options.automap) = (view, automap);
        play.scene();
        let counted =
            allocation_counter::measure(|| assert!(play.scene().draw_list.commands().len() > 50));
        assert_eq!(counted.count_total, 0, "{view:?} {automap}");
    }
}

#[test]
fn a_presenter_that_is_reset_shows_what_a_new_one_would_whatever_art_comes_and_goes() {
    let mut setup = TestSetup::new(&HALL);
    let mut play = setup.play(rules());
    let names = Vec::from_iter(setup.art.textures.keys().cloned());
    for (turn, name) in (0..).zip(&names) {
        let stripes = |x, y| Some(Rgb((x + turn) * 0x1b_0000 % 0xff_ffff + y * 0x17));
        setup.add_image(name, make_image(3 + turn, 8, stripes));
        setup.look = [Look::Modern, Look::Classic][turn as usize % 2];
        play.presenter.reset(&play.simulation, &setup.art, setup.look);
        let mut fresh = setup.play(rules());
        let texels = |play: &mut TestGame| play.presenter.last_scene().atlas.texels().len();
        assert_eq!(texels(&mut play), texels(&mut fresh));
        for view in VIEWS {
            (play.options.view, fresh.options.view) = (view, view);
            assert!(play.render() == fresh.render(), "{name} {view:?}");
        }
    }
    assert!(names.len() > 2);
}
