//! Particles as they are drawn.

use glam::IVec2;
use twinray_effects::{Burst, Effect, Emitter, RandomRange};
use twinray_fixed::{Fixed, Rgb};
use twinray_game::{Buttons, Input};
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{Command, CommandKind, Cutscene, PlacedEffect, Rules};
use twinray_scene::Look;
use twinray_scene::limits::MAX_SPRITES;
use twinray_tests::{BLUE, GREEN, RED, TestGame, TestSetup, centre, make_image, rules};
use twinray_view::View;

const HALL: [&str; 5] = ["##########", "#......#.#", "#@.....#.#", "#......#.#", "##########"];

/// One particle of 16 units that stays where it is born, for 40 ticks.
fn still_particle(sprite: &str) -> Emitter {
    Emitter {
        rate: Fixed::ZERO,
        bursts: vec![Burst { tick: 0, count: 1 }],
        life: RandomRange::exactly(40),
        speed: RandomRange::exactly(Fixed::ZERO),
        size: RandomRange::exactly(Fixed(16 << 16)),
        ..Emitter::new(sprite)
    }
}

/// A game with each emitter at eye level in a cell of the player's row.
fn emitting(mut setup: TestSetup, emitters: &[(i32, Emitter)]) -> TestGame {
    let mut rules = rules();
    for (index, (x, emitter)) in emitters.iter().enumerate() {
        let (effect, name) = (index.to_string(), String::new());
        rules.effects.insert(effect.clone(), Effect { emitters: vec![emitter.clone()] });
        let source = PlacedEffect {
            effect,
            name,
            position: centre(*x, 2),
            lift: 32,
            ..PlacedEffect::default()
        };
        setup.level.emitters.push(source);
    }
    let mut play = setup.play(rules);
    play.options.hud = false;
    play
}

fn rising() -> Emitter {
    Emitter {
        speed: RandomRange::exactly(Fixed(60 << 16)),
        elevation: RandomRange::exactly(128),
        ..still_particle("red")
    }
}

fn height(play: &mut TestGame) -> i32 {
    play.scene().sprites[0].centre.y
}

#[test]
fn a_particle_has_its_size_and_place_in_both_looks_and_views() {
    for look in [Look::Modern, Look::Classic] {
        let mut play =
            emitting(TestSetup { look, ..TestSetup::new(&HALL) }, &[(3, still_particle("red"))]);
        let empty = TestSetup { look, ..TestSetup::new(&HALL) }.render();
        assert_eq!(play.render().changes(&empty), Some([145, 105, 175, 135]));
        play.options.view = View::Isometric;
        assert_eq!(play.render().bounds(RED), Some([189, 121, 195, 127]));
    }
}

#[test]
fn walls_and_nearer_things_hide_a_particle() {
    assert_eq!(
        emitting(TestSetup::new(&HALL), &[(8, still_particle("red"))]).render().count(RED),
        0
    );
    let mut setup = TestSetup::new(&HALL);
    setup.add_thing("green", centre(4, 2));
    let middle = |x| emitting(setup.clone(), &[(x, still_particle("red"))]).render().middle();
    assert_eq!([3, 5].map(middle), [RED, GREEN]);
}

#[test]
fn a_lit_particle_is_lost_in_the_dark_and_an_additive_one_adds() {
    for view in [View::FirstPerson, View::Isometric] {
        let mut setup = TestSetup::dark(&HALL);
        setup.snapshot.view = view;
        assert_eq!(emitting(setup.clone(), &[(3, still_particle("red"))]).render(), setup.render());
        let glowing = |sprite| (3, Emitter { additive: true, ..still_particle(sprite) });
        let shot = emitting(setup, &[glowing("red"), glowing("blue")]).render();
        assert!(shot.pixels.iter().any(|pixel| matches!(pixel.channels(), [255, 0..16, 255])));
    }
}

#[test]
fn a_particle_turns_clockwise_in_both_views() {
    for view in [View::FirstPerson, View::Isometric] {
        let mut setup = TestSetup::new(&HALL);
        setup.snapshot.view = view;
        setup.add_image("flag", make_image(8, 8, |_, y| Some(if y < 4 { RED } else { BLUE })));
        let shot = emitting(
            setup,
            &[(3, Emitter { rotation: RandomRange::exactly(128), ..still_particle("flag") })],
        )
        .render();
        let (red, blue) = (shot.bounds(RED).unwrap(), shot.bounds(BLUE).unwrap());
        assert!(red[0] >= blue[2] && red[1] == blue[1], "{red:?} {blue:?}");
    }
}

#[test]
fn a_clip_that_loops_keeps_its_pace_and_one_that_does_not_lasts_a_life() {
    let colours = |looping: bool| {
        let mut setup = TestSetup::new(&HALL);
        setup.add_states("reel", &[("one", RED), ("two", GREEN)]);
        let clip = &mut setup.art.sprites.get_mut("reel").unwrap().clips[1];
        (clip.frames, clip.looping) = (vec![1, 0], looping);
        let mut play = emitting(
            setup,
            &[(3, Emitter { state: Some("two".into()), ..still_particle("reel") })],
        );
        [0, 1, 18, 1, 20].map(|ticks| {
            play.wait(ticks);
            play.render().middle()
        })
    };
    assert_eq!(colours(true), [GREEN, RED, RED, GREEN, Rgb::WHITE]);
    assert_eq!(colours(false), [GREEN, GREEN, GREEN, RED, Rgb::WHITE]);
}

#[test]
fn particles_are_drawn_between_ticks_until_they_are_settled() {
    let mut play = emitting(TestSetup::new(&HALL), &[(3, rising())]);
    play.wait(3);
    let end = height(&mut play);
    play.options.fraction = Fixed::HALF;
    assert!((end - height(&mut play) - POINTS_PER_UNIT / 2).abs() <= 1);
    play.presenter.settle();
    assert_eq!(height(&mut play), end);
}

#[test]
fn particles_run_in_a_cutscene_and_stand_still_in_a_pause() {
    let mut setup = TestSetup::new(&HALL);
    let commands = vec![Command::new(100, CommandKind::End)];
    setup.level.cutscenes.push(Cutscene { commands, ..Cutscene::default() });
    let mut play = emitting(setup, &[(3, rising())]);
    play.press(Buttons::CUTSCENE);
    let start = height(&mut play);
    play.wait(5);
    let paused = height(&mut play);
    assert!(paused > start + 4 * POINTS_PER_UNIT);
    play.press(Buttons::PAUSE);
    play.wait(5);
    play.options.fraction = Fixed::ZERO;
    assert_eq!(height(&mut play), paused);
}

#[test]
fn a_shot_sets_off_its_effect_where_it_strikes() {
    let mut rules = Rules {
        effects: [("dust".into(), Effect { emitters: vec![still_particle("red")] })].into(),
        ..rules()
    };
    rules.weapons.get_mut("gun").unwrap().attack.impact = Some("dust".into());
    let mut play = TestSetup::new(&HALL).play(rules);
    play.press(Buttons::FIRE);
    // Following the same tick twice sets nothing off twice.
    play.presenter.follow(&play.simulation);
    let [dust] = play.scene().sprites[..] else { panic!("not one particle") };
    assert!((440..448).contains(&(dust.position.x / POINTS_PER_UNIT)));
    assert!(play.render().count(RED) > 50);
}

#[test]
fn past_the_cap_on_sprites_things_are_kept_first_and_then_the_nearest_particles() {
    let mut setup = TestSetup::new(&HALL);
    setup.add_thing("green", centre(6, 2));
    let crowd =
        |count: u32| Emitter { bursts: vec![Burst { tick: 0, count }], ..still_particle("red") };
    let mut play = emitting(setup, &[(5, crowd(40_000)), (3, crowd(10_000)), (4, crowd(10_000))]);
    let sprites = &play.scene().sprites;
    let count = |x: i32| sprites.iter().filter(|sprite| sprite.position.x >> 16 == x).count();
    assert_eq!([3, 4, 5, 6].map(count), [10_000, MAX_SPRITES - 10_001, 0, 1]);
    assert!(sprites.is_sorted_by_key(|sprite| -sprite.position.x));
}

#[test]
fn a_visual_state_that_followed_a_game_alone_gives_the_same_frame() {
    for view in [View::FirstPerson, View::Isometric] {
        let mut setup = TestSetup::new(&HALL);
        setup.snapshot.view = view;
        let [mut live, mut scrubbed] =
            [(); 2].map(|()| emitting(setup.clone(), &[(5, Emitter::new("red"))]));
        let mut visual_state = scrubbed.presenter.visual_state().clone();
        let input = Input { forward: Fixed::ONE, ..Input::default() };
        live.hold(30, input);
        for _ in 0..30 {
            scrubbed.simulation.tick(&input, &mut ());
            visual_state.follow(&scrubbed.simulation);
        }
        assert_ne!(scrubbed.render(), live.render());
        scrubbed.presenter.set_visual_state(&visual_state);
        assert_eq!(scrubbed.render(), live.render());
        assert_ne!(live.presenter.snapshot().camera_lag, IVec2::ZERO);
    }
}
