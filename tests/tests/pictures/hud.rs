//! What is drawn over the world in play.

use glam::IVec2;
use twinray_fixed::{Fixed, Rgb};
use twinray_game::{Buttons, Input, Modal, Player, State};
use twinray_level::{DecodedImage, Dialog};
use twinray_scene::limits::MAX_COMMANDS;
use twinray_scene::{DrawCommand, Look};
use twinray_tests::{BLUE, RED, Screenshot, TestGame, TestSetup, plain, rules};
use twinray_view::View;

const CORRIDOR: [&str; 3] = ["################", "#@.............#", "################"];
/// The colour of running text.
const PARCHMENT: Rgb = Rgb(0xf0_e8d4);

fn armed(mut setup: TestSetup) -> TestSetup {
    setup.add_states("gun", &[("idle", RED), ("fire", BLUE)]);
    setup
}

fn reading(size: IVec2, speaker: &str, pages: &[&str]) -> TestGame {
    let mut setup = TestSetup { size, ..TestSetup::new(&["@"]) };
    let pages = pages.iter().map(|&page| page.into()).collect();
    setup
        .level
        .dialogs
        .insert("talk".into(), Dialog { speaker: speaker.into(), pages, ..Dialog::default() });
    let mut play = setup.play(rules());
    play.edit(|state| {
        state.level.modal = Some(Modal::Dialog { name: Some("talk".into()), page: 0 });
    });
    play.wait(1);
    play
}

/// How many whole glyphs of running text the scene has.
fn glyphs(play: &mut TestGame) -> usize {
    let is_glyph = |command: &&DrawCommand| {
        let size = command.max - command.min;
        command.primitive == DrawCommand::TEXTURE
            && command.colour == PARCHMENT
            && size.x * 10 == size.y * 6
    };
    play.scene().draw_list.commands().iter().filter(is_glyph).count()
}

#[test]
fn each_figure_has_its_corner_at_every_size_and_in_both_views() {
    type Change = (fn(&mut Player), (i32, i32));
    let changes: [Change; 5] = [
        (|player| player.health = 60, (0, 1)),
        (|player| player.keys.push("key".into()), (0, 1)),
        (|player| player.ammo.clear(), (1, 1)),
        (|player| player.weapon = None, (1, 1)),
        (|player| player.score = -2_000_000_000, (0, 0)),
    ];
    for (view, size) in [
        (View::FirstPerson, (320, 240)),
        (View::FirstPerson, (1280, 720)),
        (View::Isometric, (480, 270)),
    ] {
        for (change, corner) in changes {
            let mut play =
                TestSetup { size: size.into(), ..TestSetup::new(&CORRIDOR) }.play(rules());
            play.options.view = view;
            let before = play.render();
            play.edit(|state| change(&mut state.player));
            let [left, top, right, bottom] = play.render().changes(&before).unwrap();
            for point in [IVec2::new(left, top), IVec2::new(right, bottom)] {
                assert_eq!(point * 2 / IVec2::from(size), corner.into());
            }
        }
    }
}

#[test]
fn a_key_is_shown_in_its_colour() {
    let mut play = TestSetup::new(&["@"]).play(rules());
    let is_green = |pixel: &Rgb| matches!(pixel.channels(), [0, 200..=255, 0]);
    assert!(!play.render().pixels.iter().any(is_green));
    play.edit(|state| state.player.keys.push("key".into()));
    assert!(play.render().pixels.iter().any(is_green));
}

#[test]
fn glyphs_grow_with_the_frame_by_whole_numbers() {
    let mut play = TestSetup::new(&["@"]).play(rules());
    let heights = [(320, 240), (640, 480), (1920, 1080), (3840, 2160), (400, 2000)].map(|size| {
        play.options.size = size.into();
        let last = *play.scene().draw_list.commands().last().unwrap();
        last.max.y - last.min.y
    });
    assert_eq!(heights, [10, 20, 30, 60, 10]);
}

#[test]
fn the_crosshair_is_in_the_middle_and_only_in_first_person() {
    let mut play =
        TestSetup { size: IVec2::new(1280, 720), ..TestSetup::new(&["@"]) }.play(rules());
    let is_tick = |command: &&DrawCommand| {
        command.primitive == DrawCommand::RECTANGLE && command.colour == Rgb::WHITE
    };
    let ticks = play.scene().draw_list.commands().iter().filter(is_tick);
    let sum = ticks.map(|tick| tick.min + tick.max).sum::<IVec2>() / 5;
    assert!((sum - IVec2::new(1280, 720)).abs().max_element() <= 1, "{sum}");
    play.options.view = View::Isometric;
    assert_eq!(play.scene().draw_list.commands().iter().filter(is_tick).count(), 0);
}

#[test]
fn the_weapon_stands_on_the_bottom_edge_and_fires_for_as_long_as_its_attack() {
    for look in [Look::Modern, Look::Classic] {
        let mut play = armed(TestSetup { look, ..TestSetup::new(&CORRIDOR) }).play(rules());
        let place = Some([94, 108, 226, 240]);
        assert_eq!(play.render().bounds(RED), place);
        play.press(Buttons::FIRE);
        play.wait(19);
        assert_eq!(play.render().bounds(BLUE), place);
        play.wait(1);
        assert_eq!(play.render().bounds(RED), place);
        play.options.view = View::Isometric;
        assert_eq!(play.render().count(RED), 0);
    }
}

#[test]
fn the_weapon_sways_in_a_walk_never_lifts_off_the_edge_and_comes_to_rest() {
    let mut play = armed(TestSetup::new(&CORRIDOR)).play(rules());
    let rest = play.render().bounds(RED).unwrap();
    let walked: Vec<[i32; 4]> = (0..20)
        .map(|_| {
            play.hold(4, Input { forward: Fixed::ONE, ..Input::default() });
            play.render().bounds(RED).unwrap()
        })
        .collect();
    assert!(
        walked.iter().any(|at| at[0] < rest[0] - 3) && walked.iter().any(|at| at[0] > rest[0] + 3)
    );
    assert!(walked.iter().all(|at| at[1] >= rest[1] && at[3] == 240));
    play.wait(90);
    assert_eq!(play.render().bounds(RED), Some(rest));
}

#[test]
fn the_weapon_takes_the_levels_light_except_where_it_glows() {
    let mut setup = armed(TestSetup::dark(&CORRIDOR));
    setup.level.lighting.ambient = Rgb(0x80_8080);
    assert_eq!(setup.play(rules()).render().at(160, 200), Rgb(0x83_0000));
    setup.art.sprites.get_mut("gun").unwrap().frames[0][0].glow = [255; 16].into();
    assert_eq!(setup.play(rules()).render().at(160, 200), RED);
}

#[test]
fn the_weapon_can_be_seen_with_no_light_and_is_no_brighter_than_itself_in_full_light() {
    let mut play = armed(TestSetup::dark(&CORRIDOR)).play(rules());
    assert_eq!(play.render().at(160, 200), Rgb(0x58_0000));
    let mut setup = armed(TestSetup::dark(&CORRIDOR));
    let glowing = DecodedImage { glow: [255; 16].into(), ..plain(Rgb(0x80_8080)) };
    setup.art.sprites.insert("gun".into(), glowing.into());
    let shown = setup.play(rules()).render().at(160, 200).channels();
    assert!(shown.iter().all(|&channel| channel.abs_diff(0x80) <= 1), "{shown:?}");
}

#[test]
fn a_wound_is_red_and_a_pickup_bright_most_at_the_edge_and_both_pass() {
    type Cause = (fn(&mut State), bool);
    let causes: [Cause; 2] = [
        (|state| state.player.damage_flash = 20, true),
        (|state| state.player.pickup_flash = 12, false),
    ];
    for (cause, is_red) in causes {
        let mut play = TestSetup::new(&["@"]).play(rules());
        let before = play.render();
        play.edit(cause);
        let shot = play.render();
        let ([red, green, _], inner) =
            (shot.at(0, 120).channels(), shot.at(120, 100).channels()[0]);
        assert!(inner > 0 && red > 2 * inner && (green < red / 4) == is_red);
        play.wait(Player::FLASH_TICKS);
        assert_eq!(play.render(), before);
    }
}

#[test]
fn a_long_toast_is_wrapped_whole_and_an_endless_one_is_cut() {
    let mut play = TestSetup::new(&["@"]).play(rules());
    let (usual, before) = (glyphs(&mut play), play.render());
    play.simulation.toast(format!("{}: {}", "folder/".repeat(20), "Ошибка ".repeat(40)));
    assert_eq!(glyphs(&mut play) - usual, 141 + 240);
    play.simulation.toast("word ".repeat(100_000));
    let [left, _, right, bottom] = play.render().changes(&before).unwrap();
    assert!(left > 0 && right < 320 && bottom <= 190);
}

#[test]
fn a_dialog_shows_its_speaker_its_page_and_what_the_key_will_do() {
    let size = IVec2::new(320, 240);
    let mut play = reading(size, "Guard", &["Halt", "Halt"]);
    let first = play.render();
    assert_eq!(glyphs(&mut play), 4);
    assert_ne!(first, reading(size, "Стражник", &["Halt", "Halt"]).render());
    play.press(Buttons::USE);
    let last = play.render();
    assert!(last.changes(&first).unwrap()[0] > 200);
    play.options.prompts.turn_page = "Space";
    assert_ne!(play.render(), last);
}

#[test]
fn all_of_the_longest_page_can_be_read_at_any_size() {
    for page in ["Seventy ".repeat(250), "x".repeat(2000), "y\n".repeat(50)] {
        let letters = page.chars().filter(|letter| !letter.is_whitespace()).count();
        for size in [(320, 240), (480, 270), (1280, 720), (3840, 2160)] {
            let mut play = reading(size.into(), "Sage", &[&page]);
            let text = |play: &mut TestGame| {
                let commands = play.scene().draw_list.commands().iter();
                commands
                    .filter(|command| {
                        command.colour != Rgb::BLACK && command.primitive == DrawCommand::TEXTURE
                    })
                    .copied()
                    .collect::<Vec<_>>()
            };
            let mut parts = Vec::new();
            let mut read = 0;
            for _ in 0..60 {
                let part = text(&mut play);
                if !parts.contains(&part) {
                    read += glyphs(&mut play);
                    parts.push(part);
                }
                play.wait(200);
            }
            assert_eq!(read, letters, "{size:?}");
            assert!(play.scene().draw_list.commands().len() < MAX_COMMANDS / 3);
        }
    }
}

#[test]
fn death_takes_the_weapon_away_names_the_key_and_still_shows_a_toast() {
    let mut play = armed(TestSetup::new(&["@"])).play(rules());
    play.simulation.hurt_player(100);
    let dead = play.render();
    assert!(dead.at(160, 200).channels()[0] < 40);
    play.options.prompts.restart = "Enter";
    let renamed = play.render();
    assert_ne!(renamed, dead);
    play.simulation.toast("cellar.toml cannot be read");
    assert_ne!(play.render(), renamed);
}

#[test]
fn the_tally_shows_this_visit_and_is_an_ending_when_no_level_follows() {
    let tally = |next: Option<&str>, ticks: u32| -> Screenshot {
        let mut setup = TestSetup::new(&["@"]);
        setup.level.next_level = next.map(String::from);
        let mut play = setup.play(rules());
        play.wait(ticks);
        play.simulation.end_level();
        play.render()
    };
    assert_eq!(tally(None, 0), tally(None, 59));
    assert_ne!(tally(None, 0), tally(None, 60));
    assert_ne!(tally(None, 0), tally(Some("next.toml"), 0));
}

#[test]
fn without_the_hud_only_the_world_is_drawn() {
    let setup = armed(TestSetup::new(&CORRIDOR));
    let mut play = setup.play(rules());
    play.simulation.toast("News");
    play.simulation.hurt_player(100);
    play.simulation.end_level();
    play.options.hud = false;
    assert_eq!(play.render(), setup.render());
}

#[test]
fn every_screen_can_be_drawn_at_any_size() {
    let sizes = [(0, 0), (1, 1), (7, 300), (300, 7), (60, 45), (319, 239), (7680, 1), (9000, 5000)];
    let long = "Ж…".repeat(900);
    for (size, view) in
        sizes.into_iter().flat_map(|size| [(size, View::FirstPerson), (size, View::Isometric)])
    {
        let mut play = reading(size.into(), &long, &[&long]);
        (play.options.view, play.options.automap) = (view, true);
        let changes: [fn(&mut State); 4] = [
            |state| state.level.modal = Some(Modal::Tally),
            |state| {
                (state.level.modal, state.player.damage_flash, state.player.health) =
                    (None, 9, i32::MAX);
            },
            |state| state.player.keys = vec!["key".into(); 300],
            |state| state.player.health = 0,
        ];
        for change in changes {
            assert!(!play.scene().draw_list.commands().is_empty());
            play.edit(change);
            play.simulation.toast(&*long);
            play.options.automap ^= true;
        }
        assert!(!play.scene().draw_list.commands().is_empty());
    }
}
