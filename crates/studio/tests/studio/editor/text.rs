//! Text in other languages: in the editor's own widgets, in the problems list, and the game's font
//! and words.

use twinray_studio::ui_render::UiImages;

use super::*;

const SHAPES: &[u8] = include_bytes!("../../../../formats/tests/samples/shapes.otf");

fn named(name: &str) -> TestFolder {
    TestFolder::new(&HALL.replace("\"Hall\"", &format!("\"{name}\"")))
}

/// How many texels of ink each glyph of the next frame has, in the order that they are drawn.
fn inks(studio: &mut TestStudio) -> Vec<usize> {
    studio.frame_with(|drawn, editor| {
        let atlas = editor.frame_output().images.get(UiImages::FONT).unwrap();
        let corners = drawn.draw_lists().flat_map(|list| list.vtx_buffer().windows(3));
        let texel = |uv: [f32; 2]| (Vec2::from(uv) * atlas.size.as_vec2()).round().as_ivec2();
        let areas = corners.map(|corners| [0, 2].map(|at| texel(corners[at].uv)));
        let ideographs = areas.filter(|[min, max]| max - min == IVec2::splat(16));
        let ink = |[min, _]: [IVec2; 2]| {
            let places = (0..256).map(|at| min + IVec2::new(at % 16, at / 16));
            places
                .filter(|at| atlas.pixels[(at.y * atlas.size.x + at.x) as usize] >> 24 == 255)
                .count()
        };
        ideographs.map(ink).collect()
    })
}

#[test]
fn a_field_shows_ideographs_from_the_frame_after_it_first_has_them() {
    let temp = named("一城한");
    let mut studio = TestStudio::open(&temp);
    let before = inks(&mut studio);
    studio.between_frames(Editor::add_missing_glyphs);
    let after = inks(&mut studio);
    let unifont = twinray_font::Fonts::unifont().unwrap();
    let expected = ['一', '城', '한'].map(|it| match unifont.glyph(it).unwrap().shape {
        twinray_font::Shape::Bitmap(bitmap) => bitmap.pixels.iter().filter(|it| it[3] != 0).count(),
        twinray_font::Shape::Outline(_) => unreachable!(),
    });
    let has_them = |inks: &[usize]| inks.windows(3).any(|three| three == expected);
    assert!(!has_them(&before) && has_them(&after), "{before:?} {after:?} {expected:?}");
}

#[test]
fn a_character_with_no_glyph_is_a_problem_until_a_font_that_has_it_is_chosen() {
    let temp = named("Hall \\uE000");
    std::fs::create_dir(temp.path("game/fonts")).unwrap();
    temp.write("game/fonts/shapes.otf", SHAPES);
    let mut studio = TestStudio::open(&temp);
    let tab =
        studio.texts().into_iter().find(|text| text.starts_with("Problems")).unwrap().to_owned();
    studio.click_on(&tab);
    assert!(studio.shows("(U+E000)"), "{:?}", studio.texts());
    studio.click_on("Game data");
    studio.click_on("Font");
    let field =
        studio.find_all("(none)").into_iter().min_by_key(|it| (it.min.x as i32, it.min.y as i32));
    studio.click(field.unwrap());
    studio.click_on("shapes.otf");
    studio.wait_idle();
    assert!(!studio.shows("(U+E000)"));
    studio.command(Key::S);
    studio.wait_idle();
    assert!(temp.read("game/game.toml").contains("[font]\nfile = \"shapes.otf\""));
}

#[test]
fn a_word_is_edited_and_a_wrong_placeholder_is_a_problem() {
    let temp = named("Hall");
    let mut studio = TestStudio::open(&temp);
    let tab =
        studio.texts().into_iter().find(|text| text.starts_with("Problems")).unwrap().to_owned();
    studio.click_on(&tab);
    studio.click_on("Game data");
    studio.click_on("Words");
    let field = studio.beside("You died").1;
    studio.enter(field, "{name} died");
    studio.wait_idle();
    assert!(studio.shows("which has no placeholders"), "{:?}", studio.texts());
    studio.enter(field, "Конец");
    studio.command(Key::S);
    studio.wait_idle();
    assert!(temp.read("game/game.toml").contains("[words]\nyou_died = \"Конец\"\n"));
}
