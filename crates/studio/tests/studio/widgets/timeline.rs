use std::cell::RefCell;
use std::rc::Rc;

use glam::{IVec2, Vec2, ivec2};
use imgui::Key;
use twinray_effects::Curve;
use twinray_fixed::{Angle, Fixed};
use twinray_game::Viewpoint;
use twinray_grid::{Grid, POINTS_PER_UNIT};
use twinray_level::{
    Command, CommandKind, Cutscene, Level, PlacedEffect, Pose, Tile, TileKind, Transition,
};
use twinray_studio::widgets::{CutsceneChange, Timeline, camera_path};

use super::rules::rename;
use super::{WidgetDriver, harness};

pub(super) const MOVE: CommandKind = CommandKind::Move { to: ivec2(224, 96), duration: 60 };
const WALL: IVec2 = ivec2(10, 10);

/// A walled level of 4×4 open cells, whose one cutscene has these commands and then an end.
pub(super) fn level_with(commands: &[(u16, CommandKind)], end: u16) -> Level {
    let wall = Tile {
        kind: TileKind::Wall { faces: ["stone"; 4].map(String::from), push: None },
        ..Tile::default()
    };
    let cells = Grid::from_fn(IVec2::splat(6), |cell| {
        u16::from(cell.min_element() == 0 || cell.max_element() == 5)
    });
    let start = Pose { position: ivec2(96, 96), angle: Angle(0) };
    let mut level = Level::new(cells, vec![Tile::default(), wall], start);
    for (index, name) in ["east", "west"].into_iter().enumerate() {
        level.transitions.push(Transition {
            cell: ivec2(4, 1 + index as i32),
            target: format!("{name}.toml"),
            arrival: start,
            fade: true,
        });
        level.emitters.push(PlacedEffect {
            effect: "sparks".into(),
            name: name.into(),
            position: start.position,
            on: false,
            ..PlacedEffect::default()
        });
    }
    let commands = commands
        .iter()
        .chain([&(end, CommandKind::End)])
        .map(|(tick, action)| Command::new(*tick, action.clone()))
        .collect();
    level.cutscenes.push(Cutscene { name: "intro".into(), commands, ..Cutscene::default() });
    level
}

fn apply(level: &mut Level, change: Option<CutsceneChange>) -> bool {
    match change {
        Some(CutsceneChange::Set(index, new)) if index == level.cutscenes.len() => {
            level.cutscenes.push(new);
        }
        Some(CutsceneChange::Set(index, new)) => level.cutscenes[index] = new,
        Some(CutsceneChange::Remove(index)) => _ = level.cutscenes.remove(index),
        None => return false,
    }
    true
}

pub(super) fn editor(level: Level) -> (WidgetDriver<Level>, Rc<RefCell<Timeline>>) {
    let timeline = Rc::<RefCell<Timeline>>::default();
    let shown = timeline.clone();
    let user = harness(
        [1000.0, 500.0],
        level,
        |level| level.validate().is_ok(),
        move |ui, host, level| {
            let change = shown.borrow_mut().show(ui, host, level);
            apply(level, change)
        },
    );
    (user, timeline)
}

fn commands(user: &WidgetDriver<Level>) -> Vec<(u16, CommandKind)> {
    user.value().cutscenes[0]
        .commands
        .iter()
        .map(|command| (command.tick, command.kind.clone()))
        .collect()
}

/// The diamonds' centres, in the order of the commands.
fn diamonds(user: &WidgetDriver<Level>) -> Vec<Vec2> {
    user.shapes([0.0, 0.0, 0.0, 0.7]).into_iter().map(Vec2::from).collect()
}

/// The pixels in a second.
fn second(user: &WidgetDriver<Level>) -> Vec2 {
    user.find("1 s").min - user.find("0 s").min
}

#[test]
fn dragging_a_diamond_is_one_step_and_keeps_the_order_and_the_end() {
    let (mut user, _) = editor(level_with(&[(0, MOVE), (30, CommandKind::HideSubtitle)], 120));
    let (diamond, second) = (diamonds(&user)[0], second(&user));
    user.press(diamond);
    user.glide_to(diamond + second * 1.5);
    assert_eq!(
        commands(&user),
        [(30, CommandKind::HideSubtitle), (90, MOVE), (150, CommandKind::End)]
    );
    user.glide_to(diamond);
    user.release();
    assert_eq!(user.state.steps, 0, "away and back is no change");
    user.drag(diamond, diamond + second);
    assert_eq!(
        commands(&user),
        [(30, CommandKind::HideSubtitle), (60, MOVE), (120, CommandKind::End)]
    );
    assert_eq!((user.beside("Tick").0, user.state.steps), ("60 (1.00 s)".into(), 1));
}

#[test]
fn a_bar_is_stretched_and_an_end_with_no_pause_follows_it_both_ways() {
    let (mut user, _) = editor(level_with(&[(0, MOVE)], 60));
    let (diamond, second) = (diamonds(&user)[0], second(&user));
    user.drag(diamond + second, diamond + second / 2.0);
    assert_eq!(
        commands(&user),
        [(0, CommandKind::Move { to: ivec2(224, 96), duration: 30 }), (30, CommandKind::End)]
    );
    let end = diamonds(&user)[1];
    user.drag(end, end - second);
    assert_eq!(commands(&user)[1], (30, CommandKind::End), "it cannot cut the move short");
    user.drag(end, end + second);
    assert_eq!(commands(&user)[1], (90, CommandKind::End));
}

#[test]
fn every_kind_of_command_is_added_at_the_playhead_and_edited() {
    let (mut user, _) = editor(level_with(&[], 120));
    user.click(user.find("1 s").at(0.0, 0.5) - Vec2::X * 3.0);
    let add = |user: &mut WidgetDriver<Level>, track, offer| {
        user.click(user.find_all(track)[0]);
        user.click_on(offer);
    };
    add(&mut user, "Camera", "Pan");
    user.fill("Angle", "128");
    user.choose("Ease", "Gentle start");
    add(&mut user, "Text", "Show a subtitle");
    user.fill("Text", "Who goes there?");
    add(&mut user, "Sound", "Play a sound");
    user.choose("Name", "bite");
    add(&mut user, "Scene", "Fade");
    user.fill("Darkness", "99");
    add(&mut user, "Emitters", "Start or stop an emitter");
    user.choose("Name", "west");
    add(&mut user, "Scene", "Change level");
    user.choose("Transition", "west.toml from 4, 2");
    let expected = [
        (60, CommandKind::Pan { to: Angle::QUARTER, duration: 60 }),
        (60, CommandKind::ShowSubtitle { string: 0, duration: 120 }),
        (60, CommandKind::Sound { string: Some(1), looping: false }),
        (60, CommandKind::Fade { darkness: 16, duration: 60 }),
        (60, CommandKind::Emit { source: 1, on: true }),
        (60, CommandKind::ChangeRoom { transition: 1 }),
        (180, CommandKind::End),
    ];
    assert_eq!(commands(&user), expected);
    let cutscene = &user.value().cutscenes[0];
    assert_eq!(cutscene.strings, ["Who goes there?", "bite"]);
    assert_eq!(cutscene.commands[0].ease, Some(Curve::ease_in()));
}

#[test]
fn a_shared_string_is_changed_for_one_command_and_goes_with_its_last_use() {
    let say = |string| CommandKind::ShowSubtitle { string, duration: 10 };
    let mut level = level_with(&[(0, say(0)), (60, say(0))], 120);
    level.cutscenes[0].strings.push("Halt".into());
    let (mut user, _) = editor(level);
    user.click(diamonds(&user)[0]);
    user.fill("Text", "Stop");
    assert_eq!(user.value().cutscenes[0].strings, ["Stop", "Halt"]);
    user.click_on("Delete command");
    assert_eq!(commands(&user)[0], (60, say(0)));
    assert_eq!(user.value().cutscenes[0].strings, ["Halt"]);
}

#[test]
fn the_delete_key_takes_a_command_but_not_from_a_field_and_never_the_end() {
    let (mut user, _) = editor(level_with(&[(0, MOVE)], 120));
    user.click(diamonds(&user)[0]);
    user.double_click(user.beside("Tick").1);
    user.keys(&[Key::Delete]);
    user.keys(&[Key::Enter]);
    assert_eq!(commands(&user).len(), 2);
    for _ in 0..2 {
        user.click(diamonds(&user)[0]);
        user.keys(&[Key::Delete]);
        assert_eq!(commands(&user), [(120, CommandKind::End)]);
    }
}

#[test]
fn commands_on_one_tick_are_listed_and_reordered() {
    let (wait, hide) = (CommandKind::Wait { duration: 30 }, CommandKind::HideSubtitle);
    let (mut user, _) = editor(level_with(&[(10, hide.clone()), (10, wait.clone())], 120));
    user.click(diamonds(&user)[0]);
    user.choose("Command 1/2", "Wait");
    user.click_icon("Run it earlier", 0);
    assert_eq!(commands(&user)[..2], [(10, wait), (10, hide)]);
    user.choose("Command 1/2", "Hide text");
    assert!(user.shows("A wait holds it back"));
}

#[test]
fn a_move_ends_only_in_an_open_cell() {
    let (mut user, timeline) = editor(level_with(&[(0, MOVE)], 120));
    user.click(diamonds(&user)[0]);
    user.fill("Position", "5");
    assert!(user.shows("A move must end in an open cell.") && user.state.steps == 0);

    user.click_on("Pick on map");
    for refused in [WALL, ivec2(-100, 96), IVec2::splat(9999)] {
        assert_eq!(timeline.borrow_mut().pick(user.value(), refused), None);
        assert!(timeline.borrow().is_picking());
    }
    let change = timeline.borrow_mut().pick(user.value(), ivec2(200, 300));
    apply(&mut user.state.value, change);
    assert_eq!(commands(&user)[0].1, CommandKind::Move { to: ivec2(200, 300), duration: 60 });
    assert!(!timeline.borrow().is_picking());
}

#[test]
fn the_current_view_makes_a_move_and_a_pan_and_a_pan_looks_at_what_is_picked() {
    let (mut user, timeline) = editor(level_with(&[], 120));
    user.click_on("Camera");
    user.click_on("Go to the current view");
    assert!(timeline.borrow().wants_view());
    let (eye, height) = (ivec2(224, 96) * POINTS_PER_UNIT, 50 * POINTS_PER_UNIT);
    let view = Viewpoint { eye, height, angle: Angle(0x8005), pitch: Fixed(-0x4005) };
    let change = timeline.borrow_mut().use_view(user.value(), view);
    apply(&mut user.state.value, change);
    assert_eq!(
        commands(&user)[..2],
        [(0, CommandKind::Pan { to: Angle::HALF, duration: 60 }), (0, MOVE)]
    );
    assert!(!timeline.borrow().wants_view());
    let made = &user.value().cutscenes[0].commands;
    assert_eq!((made[0].pitch, made[1].lift), (Fixed(-0x4000), 50));

    user.frames(1);
    user.fill("Lift", "20");
    user.click(diamonds(&user)[0]);
    user.fill("Pitch", "0.5");
    let edited = &user.value().cutscenes[0].commands;
    assert_eq!((edited[0].pitch, edited[1].lift), (Fixed::HALF, 20));
    user.click_on("Pick on map");
    let change = timeline.borrow_mut().pick(user.value(), ivec2(224, 380));
    apply(&mut user.state.value, change);
    assert_eq!(commands(&user)[0].1, CommandKind::Pan { to: Angle::QUARTER, duration: 60 });
}

#[test]
fn it_plays_to_the_end_and_is_scrubbed_zoomed_and_muted() {
    let (mut user, timeline) = editor(level_with(&[(0, CommandKind::Wait { duration: 150 })], 120));
    assert!(!timeline.borrow_mut().take_seeked());
    user.click_icon("Play", 0);
    let before = timeline.borrow().tick();
    user.frames(20);
    assert_eq!(timeline.borrow().tick() - before, 20);
    assert!(timeline.borrow_mut().take_seeked());
    user.frames(200);
    assert_eq!((timeline.borrow().tick(), timeline.borrow().is_playing()), (150, false));

    let (origin, wide) = (user.find("0 s").at(0.0, 0.5) - Vec2::X * 3.0, second(&user));
    user.drag(origin, origin + wide / 2.0);
    assert_eq!(timeline.borrow().tick(), 30);
    user.move_to(origin);
    user.scroll(2.0);
    assert!(second(&user).x > wide.x * 1.5);
    user.click_on("Fit");
    user.click_on("Mute");
    assert_eq!((second(&user), timeline.borrow().is_muted(), user.state.steps), (wide, true, 0));
}

#[test]
fn cutscenes_are_added_renamed_and_deleted() {
    let (mut user, timeline) = editor(level_with(&[], 120));
    user.click_on("New cutscene");
    rename(&mut user, "finale");
    user.click_on("Autoplay");
    assert_eq!(timeline.borrow().cutscene(user.value()), Some(1));
    user.click_on("finale");
    user.click_on("intro");
    user.click_on("Delete");
    let [only] = &user.value().cutscenes[..] else { panic!("one cutscene") };
    assert_eq!((&*only.name, only.autoplay), ("finale", true));
    user.click_on("Delete");
    assert!(user.shows("This level has no cutscenes."));
}

#[test]
fn the_camera_s_path_turns_where_a_move_is_cut_short_and_stops_at_a_level_change() {
    let south = CommandKind::Move { to: ivec2(160, 224), duration: 10 };
    let turn = CommandKind::Pan { to: Angle::QUARTER, duration: 10 };
    let commands = [
        (0, MOVE),
        (0, CommandKind::Wait { duration: 30 }),
        (0, south),
        (0, turn),
        (50, CommandKind::ChangeRoom { transition: 0 }),
        (60, MOVE),
    ];
    let path = camera_path(&level_with(&commands, 120), 0);
    let seen = path.iter().map(|point| {
        (point.tick, point.pose.position.to_array(), point.pose.angle.to_512ths(), point.is_key)
    });
    let expected = [
        (0, [96, 96], 0, true),
        (15, [128, 96], 0, false),
        (30, [160, 96], 0, true),
        (40, [160, 224], 128, true),
    ];
    assert_eq!(Vec::from_iter(seen), expected);
}
