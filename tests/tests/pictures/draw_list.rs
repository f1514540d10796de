//! The 2D draw list.

use std::collections::BTreeSet;

use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::{Angle, FULL, Rgb};
use twinray_level::LightKind;
use twinray_reference::ReferenceRenderer;
use twinray_scene::limits::MAX_COMMANDS;
use twinray_scene::{BlendMode, Blit, LightProbe, PostProcess, Scene, UnpackedTexel};
use twinray_tests::{BLUE, RED, Screenshot, TestSetup, centre};
use twinray_view::Font;

const SIZE: IVec2 = IVec2::new(100, 70);
const WHITE: BlendMode = BlendMode::Solid(Rgb::WHITE);

type Pixels = BTreeSet<(i32, i32)>;

/// The scene of `setup` with no world, for a frame of `size`.
fn blank_of(setup: &TestSetup, size: IVec2) -> Scene {
    Scene { has_world: false, ..setup.builder().scene(&setup.snapshot, size).clone() }
}

fn drawn(draw: impl FnOnce(&mut Scene)) -> Screenshot {
    let mut scene = blank_of(&TestSetup::new(&["@"]), SIZE);
    draw(&mut scene);
    Screenshot::by(&mut ReferenceRenderer::default(), &scene)
}

fn drawn_pixels(shot: &Screenshot) -> Pixels {
    let all = (0..shot.size.y).flat_map(|y| (0..shot.size.x).map(move |x| (x, y)));
    all.filter(|&(x, y)| shot.at(x, y) != Rgb::BLACK).collect()
}

fn on_screen(pixels: impl IntoIterator<Item = IVec2>) -> Pixels {
    pixels
        .into_iter()
        .filter(|pixel| pixel.clamp(IVec2::ZERO, SIZE - 1) == *pixel)
        .map(Into::into)
        .collect()
}

/// Bresenham's algorithm, as textbooks step it.
fn bresenham(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let (length, step) = ((to - from).abs(), (to - from).signum());
    let (major, minor) = if length.y > length.x { (1, 0) } else { (0, 1) };
    let (mut at, mut decision, mut pixels) = (from, 2 * length[minor] - length[major], Vec::new());
    for _ in 0..=length[major] {
        pixels.push(at);
        if decision > 0 {
            at[minor] += step[minor];
            decision -= 2 * length[major];
        }
        at[major] += step[major];
        decision += 2 * length[minor];
    }
    pixels
}

/// The midpoint circle algorithm, likewise.
fn midpoint(centre: IVec2, radius: i32) -> Vec<IVec2> {
    let (mut x, mut y, mut decision, mut pixels) = (0, radius, 1 - radius, Vec::new());
    while x <= y {
        for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(IVec2::from) {
            pixels.extend([centre + IVec2::new(x, y) * signs, centre + IVec2::new(y, x) * signs]);
        }
        if decision >= 0 {
            y -= 1;
            decision -= 2 * y;
        }
        x += 1;
        decision += 2 * x + 1;
    }
    pixels
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_line_has_bresenhams_pixels_however_it_is_clipped(
        through in [-10..110, -10..80],
        reach in prop_oneof![[-4..4, -4..4], [-90..90, -90..90], [-60_000..60_000, -60_000..60_000]],
        both_ways: bool,
    ) {
        let (through, reach) = (IVec2::from(through), IVec2::from(reach));
        let (from, to) = (through + reach, through - reach * i32::from(both_ways));
        let shot = drawn(|scene| scene.draw_list.line(from, to, WHITE));
        prop_assert_eq!(drawn_pixels(&shot), on_screen(bresenham(from, to)));
    }

    #[test]
    fn a_circle_has_the_midpoint_algorithms_pixels_however_it_is_clipped(
        on_rim in [0..100, 0..70],
        radius in prop_oneof![0..12, 0..120, 0..=32_767],
        angle: u16,
    ) {
        let centre = IVec2::from(on_rim) + ((Angle(angle).direction() >> 9_u32) * radius / 32_768);
        let rim = midpoint(centre, radius);
        prop_assert_eq!(drawn_pixels(&drawn(|scene| scene.draw_list.ring(centre, radius, WHITE))), on_screen(rim.clone()));
        let rows = rim.into_iter().filter(|pixel| (0..SIZE.y).contains(&pixel.y));
        let filled = rows.flat_map(|pixel| {
            (pixel.x.max(0)..=(2 * centre.x - pixel.x).min(SIZE.x)).map(move |x| pixel.with_x(x))
        });
        prop_assert_eq!(drawn_pixels(&drawn(|scene| scene.draw_list.disc(centre, radius, WHITE))), on_screen(filled));
    }

    #[test]
    fn a_texture_at_a_whole_scale_and_a_quarter_turn_is_exact(
        size in [1..40, 1..40],
        corner in [-50..100, -50..70],
        scale in 1..4_i32,
        quarters in 0..4_i32,
        mirrored: bool,
    ) {
        // Turned about its centre, a rectangle lands on whole pixels only if its sides are both
        // even.
        let (size, corner) = (IVec2::from(size) * (1 + quarters % 2), IVec2::from(corner));
        let shot = drawn(|scene| {
            let texture = scene.atlas.add(size.x as u32, size.y as u32, |x, y| UnpackedTexel::solid(Rgb(1 << 16 | x << 8 | y), 0));
            let blit = Blit { rotation: Angle::from_512ths(128 * quarters), mirrored, ..Blit::new(texture, corner, size * scale) };
            scene.draw_list.blit(blit, WHITE);
        });
        for (index, &colour) in (0..).zip(&shot.pixels) {
            let from_centre = 2 * (IVec2::new(index % SIZE.x, index / SIZE.x) - corner) + 1 - size * scale;
            let upright = (0..quarters).fold(from_centre, |turned, _| IVec2::new(turned.y, -turned.x));
            let texel = (upright * IVec2::new(1 - 2 * i32::from(mirrored), 1) + size * scale).div_euclid(IVec2::splat(2 * scale));
            let inside = texel.clamp(IVec2::ZERO, size - 1) == texel;
            prop_assert_eq!(colour.0 as i32, i32::from(inside) * (1 << 16 | texel.x << 8 | texel.y));
        }
    }
}

#[test]
fn what_is_off_the_screen_or_has_no_size_is_not_even_listed() {
    drawn(|Scene { draw_list, sky, .. }| {
        for (at, size) in
            [(-60, 50), (200, 50), (5, 0), (5, -9), (i32::MAX, i32::MAX), (i32::MIN, i32::MAX)]
        {
            let at = IVec2::splat(at);
            draw_list.rectangle(at, IVec2::splat(size), WHITE);
            draw_list.blit(Blit::new(*sky, at, IVec2::splat(size)), WHITE);
            draw_list.disc(at, size.min(20) - 1, WHITE);
            draw_list.glow(at, size.min(20) - 1, RED);
            draw_list.beam(at, at, size.min(20), RED);
        }
        draw_list.line(IVec2::new(-500, 400), IVec2::new(400, -500), WHITE);
        assert_eq!(draw_list.commands(), []);
    });
}

#[test]
fn a_line_across_the_whole_range_of_integers_is_still_in_its_place() {
    let shot = drawn(|scene| scene.draw_list.line(IVec2::MIN, IVec2::MAX, WHITE));
    assert_eq!(drawn_pixels(&shot), (0..70).map(|along| (along, along)).collect());
}

#[test]
fn commands_are_drawn_in_order_and_those_past_the_cap_are_dropped() {
    let shot = drawn(|scene| {
        for index in 1..=MAX_COMMANDS as u32 + 5 {
            scene.draw_list.rectangle(IVec2::ZERO, IVec2::ONE, BlendMode::Solid(Rgb(index)));
        }
    });
    assert_eq!(shot.at(0, 0), Rgb(MAX_COMMANDS as u32));
}

#[test]
fn a_tile_holds_only_the_commands_that_touch_it() {
    let mut scene = blank_of(&TestSetup::new(&["@"]), IVec2::new(1280, 720));
    for index in 0..10_000 {
        scene.draw_list.rectangle(IVec2::new(index % 125, index / 125) * 9, IVec2::splat(6), WHITE);
    }
    scene.draw_list.line(IVec2::ZERO, IVec2::new(1279, 719), WHITE);
    scene.draw_list.ring(IVec2::new(640, 360), 350, WHITE);
    let (frame, drawn) = (scene.frame(), ReferenceRenderer::of(&scene));
    let tiles = (0..frame.screen_tiles.y)
        .flat_map(|y| (0..frame.screen_tiles.x).map(move |x| IVec2::new(x, y)));
    let lists: Vec<Vec<usize>> =
        tiles.map(|tile| drawn.stage_buffers().command_masks.items(tile).collect()).collect();
    assert!(lists.iter().all(|list| list.len() <= 27));
    for thin in [10_000, 10_001] {
        assert!((40..100).contains(&lists.iter().filter(|list| list.contains(&thin)).count()));
    }
}

#[test]
fn a_beam_and_a_glow_fade_from_their_middle_and_add() {
    let shot = drawn(|scene| {
        scene.draw_list.clear(Rgb(0x10));
        scene.draw_list.beam(IVec2::new(10, 10), IVec2::new(60, 10), 8, RED);
        scene.draw_list.glow(IVec2::new(50, 45), 20, RED);
    });
    let red = |x, y| shot.at(x, y).channels()[0];
    assert_eq!([10, 11, 12, 13, 14].map(|y| red(30, y)), [255, 191, 127, 63, 0]);
    assert_eq!([9, 10, 60, 61].map(|x| red(x, 10)), [0, 255, 255, 0]);
    assert!(red(50, 45) == 255 && (50..=71).map(|x| red(x, 45)).is_sorted_by(|a, b| a >= b));
    assert!(red(62, 45).abs_diff(red(50, 33)) <= 2 && red(65, 60) == 0);
    assert!(shot.pixels.iter().all(|pixel| pixel.0 & 0xffff == 0x10));
}

#[test]
fn a_slender_slanting_beam_has_no_ghosts() {
    let shot = drawn(|scene| scene.draw_list.beam(IVec2::splat(-3000), IVec2::splat(3000), 1, RED));
    assert_eq!(drawn_pixels(&shot), (0..70).map(|along| (along, along)).collect());
}

#[test]
fn a_shaded_command_takes_the_light_of_the_place_that_it_names() {
    let mut setup = TestSetup::dark(&["@.#."]);
    let light = setup.add_light(centre(1, 0), 128);
    (light.kind, light.colour) = (LightKind::Point, RED);
    let mut scene = blank_of(&setup, IVec2::new(5, 1));
    scene.draw_list.ramp_black = Rgb(0x20);
    let [lamp, half_way, behind] = [1, 0, 3].map(|x| LightProbe::Point(centre(x, 0) << 10_u32));
    for (x, from) in (0..).zip([
        lamp,
        half_way,
        behind,
        LightProbe::Around(IVec2::new(2, 0)),
        LightProbe::Around(IVec2::new(3, 0)),
    ]) {
        scene.draw_list.rectangle(
            IVec2::new(x, 0),
            IVec2::ONE,
            BlendMode::Shaded(Rgb::WHITE, from),
        );
    }
    assert_eq!(
        Screenshot::of(&scene).pixels,
        [0xff_0020, 0x7b_0020, 0x20, 0xff_0020, 0x20].map(Rgb)
    );
}

#[test]
fn the_draw_list_goes_over_the_world_and_leaves_the_rest_of_it_alone() {
    let setup = TestSetup::new(&["@#"]);
    let mut builder = setup.builder();
    let scene = builder.scene(&setup.snapshot, SIZE);
    scene.draw_list.rectangle(
        IVec2::splat(30),
        IVec2::splat(5),
        BlendMode::Translucent(BLUE, FULL / 2),
    );
    let shot = Screenshot::of(scene);
    assert_eq!([shot.count(Rgb(0x7f_7fff)), shot.count(Rgb::WHITE)], [25, 7000 - 25]);
}

#[test]
fn the_fade_has_sixteen_even_steps() {
    for fade in 0..=17 {
        let shot = drawn(|scene| {
            scene.draw_list.clear(Rgb(0xf0));
            scene.draw_list.post = PostProcess { fade, ..PostProcess::default() };
        });
        assert_eq!(shot.count(Rgb(15 * 16_u32.saturating_sub(fade))), 7000);
    }
}

fn written(text: &str, scale: i32) -> Pixels {
    drawn_pixels(&drawn(|scene| {
        Font::default().draw_lines(
            &mut scene.atlas,
            &mut scene.draw_list,
            IVec2::ZERO,
            scale,
            WHITE,
            text,
        );
    }))
}

#[test]
fn latin_and_cyrillic_letters_have_glyphs_of_their_own() {
    let alphabets = [
        "abcdefghijklmnopqrstuvwxyzéßłğ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє",
        "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЭЮЯ№«»“”",
    ];
    for letters in alphabets {
        let glyphs: BTreeSet<Pixels> = letters
            .chars()
            .chain("? ".chars())
            .map(|letter| written(&letter.to_string(), 1))
            .collect();
        assert_eq!(glyphs.len(), letters.chars().count() + 2, "{letters}");
    }
    let bar = (0..5).map(|x| (x, 1));
    assert_eq!(written("Т", 1), bar.chain((1..8).map(|y| (2, y))).collect());
}

#[test]
fn text_is_laid_out_in_cells_and_an_unknown_character_is_a_question_mark() {
    assert_eq!(written("a\r\nb…\u{e000}—", 1), written("a\nb...?-", 1));
    assert_eq!(Font::default().measure("a\r\nb…\u{e000}"), IVec2::new(5 * 6, 20));
    assert_eq!(
        written("\n T", 1),
        written("T", 1).into_iter().map(|(x, y)| (x + 6, y + 10)).collect()
    );
    assert_eq!(written("Ж", 3).len(), 9 * written("Ж", 1).len());
}
