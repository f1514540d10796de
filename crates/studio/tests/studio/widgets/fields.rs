use glam::{Vec2, vec2};
use imgui::{Key, StyleColor};
use twinray_fixed::{Angle, Fixed};
use twinray_studio::widgets::{WidgetHost, row, sheet_preview};

use super::{WidgetDriver, fixed, harness};

const SIZE: [f32; 2] = [400.0, 400.0];

fn number(start: i32) -> WidgetDriver<i32> {
    harness(
        SIZE,
        start,
        |value| (10..=90).contains(value),
        |ui, _, value| row(ui, "Count", "How many.").number(value, 10..=90),
    )
}

#[test]
fn a_drag_is_one_step_and_stops_at_the_limit() {
    let mut user = number(50);
    let field = user.beside("Count").1.centre();
    user.drag(field, field + Vec2::X * 25.0);
    assert_eq!((*user.value(), user.state.steps), (60, 1));
    user.drag(field, field - Vec2::X * 250.0);
    assert_eq!((*user.value(), user.state.steps), (10, 2));
}

#[test]
fn a_typed_number_is_one_step_and_is_kept_in_range() {
    let mut user = number(50);
    for (step, (typed, kept)) in
        [("75", 75), ("99999999999999", 90), ("-3", 10), ("42.6", 43)].into_iter().enumerate()
    {
        user.fill("Count", typed);
        assert_eq!((*user.value(), user.state.steps), (kept, step + 1));
    }
}

#[test]
fn a_label_explains_its_row_and_gives_the_range() {
    let mut user = number(50);
    user.move_to(user.find("Count"));
    assert!(user.shows("How many.") && user.shows("From 10 to 90."));
}

#[test]
fn looking_at_a_value_does_not_round_it() {
    let start = (Fixed(1_234_567_891), Angle(12_345), 500);
    let mut user = harness(
        SIZE,
        start,
        |_| true,
        |ui, _, (number, angle, stray)| {
            row(ui, "Number", "").number(number, Fixed::ZERO..=Fixed(i32::MAX))
                | row(ui, "Angle", "").angle(angle)
                | row(ui, "Stray", "").number(stray, 0..=9)
        },
    );
    for label in ["Number", "Angle"] {
        user.click(user.beside(label).1);
        user.double_click(user.beside(label).1);
        user.keys(&[Key::Enter]);
    }
    assert_eq!(*user.value(), start);
    user.fill("Number", "0.3");
    assert_eq!((user.value().0, user.beside("Number").0), (fixed(0.3), "0.30".into()));
}

#[test]
fn an_angle_is_aimed_as_on_the_map_and_wraps() {
    let mut user =
        harness(SIZE, Angle(0), |_| true, |ui, _, angle| row(ui, "Angle", "").angle(angle));
    let dial = user.styled(StyleColor::FrameBg)[0].centre();
    user.drag(dial, dial + Vec2::Y * 60.0);
    assert_eq!((*user.value(), user.beside("Angle").0), (Angle::QUARTER, "128 (90°)".into()));
    user.fill("Angle", "-128");
    assert_eq!(*user.value(), Angle::from_512ths(384));
}

#[test]
fn one_end_of_a_span_pushes_the_other_only_as_far_as_it_finally_goes() {
    let mut user = harness(
        SIZE,
        [50, 60],
        |[min, max]| min <= max,
        |ui, _, ends| row(ui, "Life", "").span(ends.each_mut(), 0..=999),
    );
    user.enter(user.find("60"), "200");
    assert_eq!(*user.value(), [50, 200]);
    user.enter(user.find("50"), "300");
    assert_eq!((*user.value(), user.state.steps), ([300, 300], 2));
}

#[test]
fn a_long_list_is_filtered_and_a_name_is_shown_whole() {
    let mut user = harness(
        SIZE,
        Some("tree".to_owned()),
        |_| true,
        |ui, host, name| row(ui, "Sprite", "").optional_name(name, || host.sprites()),
    );
    user.click_on("tree");
    user.type_text("ODD");
    assert!(user.shows("odd##name") && !user.shows("barrel"));
    user.keys(&[Key::Enter]);
    assert_eq!(user.value().as_deref(), Some("odd##name"));
    user.choose("Sprite", "(none)");
    assert_eq!(*user.value(), None);
    user.choose("Sprite", "barrel");
    assert_eq!((user.value().as_deref(), user.state.steps), (Some("barrel"), 3));
}

#[test]
fn text_is_cut_by_characters() {
    let mut user =
        harness(SIZE, "a".to_owned(), |_| true, |ui, _, text| row(ui, "Name", "").text(text, 4));
    user.fill("Name", "Привет");
    assert_eq!((&**user.value(), user.state.steps), ("Прив", 1));
}

#[test]
fn a_sound_can_be_listened_to() {
    let mut user =
        harness(SIZE, None, |_| true, |ui, host, sound| row(ui, "Sound", "").sound(host, sound));
    user.choose("Sound", "bite");
    user.click_icon("Listen", 0);
    assert_eq!(*user.state.host.played.borrow(), ["bite"]);
}

#[test]
fn a_sheet_plays_a_state_and_mirrors_the_sides_that_it_lacks() {
    let mut user = harness(
        SIZE,
        (),
        |_| true,
        |ui, host, ()| {
            sheet_preview(ui, host, "guard", twinray_fixed::Rgb::WHITE);
            false
        },
    );
    assert!(!user.state.host.wants_frames.get(), "a still image needs no redraws");
    user.click_on("idle");
    user.click_on("walk");
    let frames = [(); 4].map(|()| {
        let (frame, _) = user.state.host.last_image.get();
        user.frames(10);
        frame
    });
    assert_eq!(frames, [1, 2, 3, 1]);
    user.drag(vec2(200.0, 50.0), vec2(226.0, 50.0));
    assert!(user.shows("side 8/8"));
    assert_eq!(user.state.host.last_image.get().1, 1);
}
