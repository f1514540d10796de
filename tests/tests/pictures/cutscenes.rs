//! Bars, subtitles, fades and the cutscene's camera.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_game::Buttons;
use twinray_grid::POINTS_PER_UNIT;
use twinray_level::{Command, CommandKind, Cutscene};
use twinray_scene::{BlendMode, Look};
use twinray_tests::{RED, Screenshot, TestGame, TestSetup, centre, rules};
use twinray_view::View;

const GREY: Rgb = Rgb(0x80_8080);

/// Nothing but a grey floor and ceiling.
fn void(look: Look, size: IVec2) -> TestSetup {
    let mut setup = TestSetup { look, size, ..TestSetup::new(&["@......."]) };
    (setup.level.floor_colour, setup.level.ceiling_colour) = (GREY, GREY);
    setup
}

/// A game in a cutscene that has just done `actions`, and whose one string is `text`.
fn in_cutscene(mut setup: TestSetup, actions: &[CommandKind], text: &str) -> TestGame {
    let commands = actions.iter().map(|action| Command::new(0, action.clone()));
    let commands = commands.chain([Command::new(200, CommandKind::End)]).collect();
    setup.level.cutscenes.push(Cutscene {
        commands,
        strings: vec![text.into()],
        ..Cutscene::default()
    });
    let mut play = setup.play(rules());
    play.options.hud = false;
    play.press(Buttons::CUTSCENE);
    play.wait(1);
    play
}

fn subtitled(look: Look, size: IVec2, text: &str) -> Screenshot {
    in_cutscene(void(look, size), &[CommandKind::ShowSubtitle { string: 0, duration: 0 }], text)
        .render()
}

fn classic(text: &str) -> Screenshot {
    subtitled(Look::Classic, IVec2::ONE, text)
}

#[test]
fn bars_take_52_of_240_rows_and_replace_the_hud() {
    for (size, bar) in [((320, 240), 52), ((1280, 720), 156), ((100, 30), 6)] {
        let mut play = in_cutscene(void(Look::Modern, size.into()), &[], "");
        (play.options.hud, play.options.automap, play.options.prompts.skip) = (true, true, "");
        let shot = play.render();
        assert_eq!(shot.bounds(GREY), Some([0, bar, size.0, size.1 - bar]));
        assert_eq!(shot.count(Rgb::BLACK), (2 * bar * size.0) as usize);
        assert_eq!(shot.count(GREY) + shot.count(Rgb::BLACK), shot.pixels.len());
        play.options.prompts.skip = "Tab";
        assert!(
            play.render().changes(&shot).is_some_and(|[_, top, ..]| top >= size.1 - bar.max(18))
        );
    }
}

#[test]
fn a_subtitle_is_centred_on_a_translucent_plate_between_the_bars() {
    for (look, size) in
        [(Look::Classic, (320, 240)), (Look::Modern, (320, 240)), (Look::Modern, (1280, 720))]
    {
        let [blank, shot] = ["", &"HH ".repeat(600)].map(|text| subtitled(look, size.into(), text));
        let [left, top, right, bottom] = shot.changes(&blank).unwrap();
        assert!(left > 0 && (left + right - size.0).abs() <= 2, "{left} {right}");
        assert!(top > size.1 * 52 / 240 && bottom < size.1 * 188 / 240);
        assert!((20..100).contains(&shot.at(left, top).channels()[0]));
    }
}

#[test]
fn classic_subtitles_have_at_most_3_lines_of_38_square_glyphs() {
    let white_pixels = |text: &str| classic(text).count(Rgb::WHITE);
    let line = "H".repeat(38);
    let extent = |text: &str| {
        let [left, top, right, bottom] = classic(text).bounds(Rgb::WHITE).unwrap();
        ((right - left + 7) / 8, (bottom - top + 9) / 10)
    };
    assert_eq!([&line, &"H".repeat(39), "H\nHH"].map(extent), [(38, 1), (38, 2), (2, 2)]);
    assert_eq!(white_pixels(&"H".repeat(200)), 3 * 38 * white_pixels("H"));
    assert_eq!(classic(&format!("{} HH", &line[2..])), classic(&format!("{}\nHH", &line[2..])));
}

#[test]
fn every_latin_and_cyrillic_letter_has_a_square_glyph_of_its_own() {
    let latin = ('A'..='Z').chain('a'..='z').chain("ÀÁÂÃÄÅÇÑàáâãäåçñíïąčőł0".chars());
    for letters in [latin.collect::<String>(), ('А'..='я').chain("Ёёєїі".chars()).collect()]
    {
        let mut shots: Vec<Screenshot> =
            letters.chars().chain(['?']).map(|letter| classic(&letter.to_string())).collect();
        while let Some(shot) = shots.pop() {
            assert!(shot.count(Rgb::WHITE) > 0 && !shots.contains(&shot), "letter {}", shots.len());
        }
    }
}

#[test]
fn a_fade_scales_every_channel_but_not_what_is_drawn_afterwards() {
    for (darkness, colour) in [(0, GREY), (4, Rgb(0x60_6060)), (16, Rgb::BLACK)] {
        let setup = void(Look::Modern, IVec2::new(64, 48));
        let mut play = in_cutscene(setup, &[CommandKind::Fade { darkness, duration: 0 }], "");
        let scene = play.scene();
        scene.draw_list.rectangle(IVec2::ZERO, IVec2::ONE, BlendMode::Solid(RED));
        let shot = Screenshot::of(scene);
        assert_eq!((shot.middle(), shot.at(0, 0)), (colour, RED));
    }
}

#[test]
fn a_transition_fades_the_hud_too_and_shows_without_it() {
    let mut play = void(Look::Modern, IVec2::new(320, 240)).play(rules());
    play.simulation.fade_in();
    for hud in [true, false] {
        play.options.hud = hud;
        assert_eq!(play.render().brightness(), 0);
    }
}

#[test]
fn the_flashlight_follows_the_camera() {
    let mut setup = TestSetup::dark(&["#########", "#@......#", "#########"]);
    (setup.level.lighting.flashlight.on, setup.snapshot.flashlight) = (true, true);
    let moves = [
        CommandKind::Move { to: centre(6, 1), duration: 0 },
        CommandKind::Pan { to: Angle::HALF, duration: 0 },
    ];
    let shot = in_cutscene(setup.clone(), &moves, "").render();
    setup.stand(centre(6, 1), 256);
    let there = setup.render();
    assert!(shot.brightness() > 0 && (52..188).all(|y| shot.row(y) == there.row(y)));
}

#[test]
fn from_above_the_frame_follows_the_camera_and_the_player_stays() {
    let mut setup = TestSetup::dark(&["@......."]);
    setup.snapshot.view = View::Isometric;
    let mut play = in_cutscene(setup, &[CommandKind::Move { to: centre(4, 0), duration: 0 }], "");
    play.wait(100);
    let shot = play.render();
    let pixel =
        |x: i32| play.presenter.projector().project(centre(x, 0) * POINTS_PER_UNIT, 0, 0).unwrap();
    assert_eq!([pixel(4), pixel(0)], [IVec2::new(160, 120), IVec2::new(96, 88)]);
    let brightness = |at: IVec2| shot.at(at.x, at.y - 6).channels()[2];
    assert!(brightness(pixel(0)) > 60 && brightness(pixel(4)) < 16);
}
