use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_grid::Grid;
use twinray_level::{
    Command, CommandKind, DoorBinding, Fog, Level, LevelPart, Light, Pose, ProblemKind, Thing,
    Transition,
};

use crate::{centre, eastward_push, open_doors, sketch, tile};

const DOOR: IVec2 = IVec2::new(2, 0);
const PORTAL: IVec2 = IVec2::new(4, 0);

/// A valid level with one of everything.
fn furnished() -> Level {
    let arrival = Pose::default();
    let mut level = Level {
        fog: Some(Fog { colour: Rgb::BLACK, start: 0, end: 100 }),
        things: vec![Thing::new("barrel", centre(0, 0))],
        lights: vec![Light::new(centre(0, 0), 100)],
        transitions: vec![Transition {
            cell: PORTAL,
            target: "b.toml".into(),
            arrival,
            fade: true,
        }],
        ..sketch(&[".#D|P", ">...."])
    };
    level.cutscenes.push(Default::default());
    level.cutscenes[0].strings = vec!["Hello/goodbye".into(), "bell.WAV".into()];
    level.cutscenes[0].commands = vec![Command::new(5, CommandKind::End)];
    level
}

/// What is refused once `change` is made.
fn refused(change: impl FnOnce(&mut Level)) -> Option<(LevelPart, ProblemKind)> {
    let mut level = furnished();
    change(&mut level);
    level.validate().err().map(|problem| (problem.item, problem.fault))
}

/// Checks that `set` may give `field` of `item` the values `min` and `max`, but none beyond them.
#[track_caller]
fn assert_range(item: LevelPart, field: &str, [min, max]: [i32; 2], set: impl Fn(&mut Level, i32)) {
    for value in [min, max] {
        assert_eq!(refused(|level| set(level, value)), None);
    }
    for value in [min - 1, max + 1, i32::MIN, i32::MAX] {
        let (found, fault) = refused(|level| set(level, value)).unwrap();
        assert_eq!((found, fault.field()), (item, Some(field)), "{value}");
    }
}

fn command_fault(kind: CommandKind) -> Option<ProblemKind> {
    let found = refused(|level| level.cutscenes[0].commands.insert(0, Command::new(0, kind)))?;
    assert_eq!(found.0, LevelPart::Command(0, 0));
    Some(found.1)
}

#[test]
fn a_valid_level_has_no_warnings() {
    assert_eq!(furnished().validate(), Ok(Vec::new()));
}

#[test]
fn every_number_is_held_to_its_range() {
    let (thing, light) = (LevelPart::Thing(0), LevelPart::Light(0));
    assert_range(thing, "x", [0, 319], |level, x| level.things[0].position.x = x);
    assert_range(thing, "y", [0, 127], |level, y| level.things[0].position.y = y);
    assert_range(thing, "lift", [-4096, 4096], |level, lift| level.things[0].lift = lift);
    assert_range(light, "x", [0, 319], |level, x| level.lights[0].position.x = x);
    assert_range(light, "radius", [0, 2048], |level, to| level.lights[0].radius = to);
    assert_range(light, "intensity", [0, 4096], |level, to| level.lights[0].intensity = to);
    assert_range(light, "period", [0, 65_535], |level, to| level.lights[0].period = to as u32);
    assert_range(LevelPart::Flashlight, "radius", [0, 2048], |level, to| {
        level.lighting.flashlight.radius = to;
    });
    assert_range(LevelPart::Fog, "end", [1, 131_072], |level, to| {
        level.fog.as_mut().unwrap().end = to;
    });
    assert_range(LevelPart::Fog, "start", [0, 131_071], |level, start| {
        level.fog = Some(Fog { colour: Rgb::BLACK, start, end: 131_072 });
    });
    assert_range(LevelPart::Transition(0), "y", [0, 65_535], |level, y| {
        level.transitions[0].arrival.position.y = y;
    });
    assert_range(LevelPart::Tile(tile('D')), "open", [0, 1 << 16], |level, by| {
        open_doors(level, Fixed(by));
    });
    assert_range(LevelPart::Tile(tile('>')), "offset", [0, 2 << 16], |level, by| {
        eastward_push(level).offset = Fixed(by);
    });
}

#[test]
fn a_colour_has_only_three_channels() {
    let range = [0, 0xff_ffff];
    assert_range(LevelPart::Thing(0), "tint", range, |level, to| {
        level.things[0].tint.0 = to as u32;
    });
    assert_range(LevelPart::Light(0), "colour", range, |level, to| {
        level.lights[0].colour.0 = to as u32;
    });
    assert_range(LevelPart::Level, "floor_colour", range, |level, to| {
        level.floor_colour.0 = to as u32;
    });
    assert_range(LevelPart::Lighting, "ambient", range, |level, to| {
        level.lighting.ambient.0 = to as u32;
    });
}

#[test]
fn a_scale_is_positive() {
    for scale in [1, i32::MAX] {
        assert_eq!(refused(|level| level.things[0].scale = Fixed(scale)), None);
    }
    let (item, fault) = refused(|level| level.things[0].scale = Fixed::ZERO).unwrap();
    let message = "the thing has scale 0; it must be from 0.00002 to 32767.99998";
    assert_eq!(fault.of(item).to_string(), message);
}

#[test]
fn the_first_thing_or_light_past_the_limit_is_refused() {
    let things = |count| refused(|level| level.things.resize(count, level.things[0].clone()));
    assert_eq!(things(16_384), None);
    assert_eq!(
        things(16_385),
        Some((LevelPart::Thing(16_384), ProblemKind::TooMany { limit: 16_384 }))
    );
    let lights = |count| refused(|level| level.lights.resize(count, level.lights[0].clone()));
    assert_eq!(lights(1024), None);
    assert_eq!(lights(1025), Some((LevelPart::Light(1024), ProblemKind::TooMany { limit: 1024 })));
}

#[test]
fn every_cell_has_a_tile() {
    let fault = ProblemKind::NoSuchIndex { field: "tile", noun: "tile", index: 7, count: 7 };
    assert_eq!(refused(|level| level.cells[DOOR] = 7), Some((LevelPart::Cell(DOOR), fault)));
}

#[test]
fn a_stored_bake_is_the_size_of_the_grid() {
    let bake = Grid::from_fn(IVec2::ONE, |_| Rgb::BLACK);
    let found = refused(|level| level.ebln.lightmap = Some(bake));
    assert_eq!(found, Some((LevelPart::Lighting, ProblemKind::LightmapSize)));
}

#[test]
fn the_start_is_where_a_body_can_stand() {
    for cell in [(1, 0), (2, 0), (3, 0), (0, 1)].map(IVec2::from) {
        let found = refused(|level| level.start.position = cell * 64);
        assert_eq!(found, Some((LevelPart::Start, ProblemKind::Obstructed { cell })));
    }
    assert_eq!(refused(|level| level.start.position = PORTAL * 64), None);
    let outside = refused(|level| level.start.position.x = -1);
    assert!(matches!(outside, Some((LevelPart::Start, ProblemKind::Outside { .. }))));
}

#[test]
fn the_start_can_be_in_a_doorway_only_if_the_door_is_wide_open() {
    let mut level = furnished();
    level.start.position = DOOR * 64;
    open_doors(&mut level, Fixed(Fixed::ONE.0 - 1));
    assert!(level.validate().is_err());
    open_doors(&mut level, Fixed::ONE);
    assert!(level.validate().is_ok());
}

#[test]
fn a_push_wall_between_two_cells_obstructs_both_and_frees_its_home() {
    let mut level = furnished();
    eastward_push(&mut level).offset = Fixed(0x1_1000);
    for (x, free) in [(0, true), (1, false), (2, false), (3, true)] {
        level.start.position = centre(x, 1);
        assert_eq!(level.validate().is_ok(), free, "{x}");
    }
}

#[test]
fn a_push_walls_track_is_open_inside_and_its_own() {
    let problem = |rows: &[&str]| sketch(rows).validate().unwrap_err();
    let (home, cell) = (LevelPart::Cell(IVec2::X), IVec2::new(3, 0));
    for row in [".>.#", ".>.D", ".>.P", ".>.v", ".>."] {
        assert_eq!(problem(&[row]), ProblemKind::TrackBlocked { cell }.of(home));
    }
    let shared = ProblemKind::TrackShared { cell: IVec2::ONE }.of(LevelPart::Cell(IVec2::Y));
    assert_eq!(problem(&[".v.", ">..", "..."]), shared);
    let (_, still) = refused(|level| eastward_push(level).cells = 0).unwrap();
    assert_eq!(still.field(), Some("cells"));
}

#[test]
fn a_tile_open_to_the_sky_needs_one() {
    let mut level = furnished();
    level.tiles[0].open_to_sky = true;
    assert_eq!(level.validate(), Err(ProblemKind::NoSky.of(LevelPart::Tile(0))));
    level.sky = Some("night".into());
    assert!(level.validate().is_ok());
}

#[test]
fn any_number_of_switches_are_bound_to_a_door() {
    let bind = |doors: &[IVec2]| {
        let switch = |&door| Thing {
            binding: Some(DoorBinding { door, key_opens: false }),
            ..Thing::new("switch", centre(0, 0))
        };
        refused(|level| level.things = doors.iter().map(switch).collect())
    };
    assert_eq!(bind(&[DOOR]), None);
    assert_eq!(bind(&[DOOR, DOOR]), None);
    for cell in [PORTAL, IVec2::new(5, 0)] {
        assert_eq!(
            bind(&[cell]),
            Some((LevelPart::Thing(0), ProblemKind::NotADoor { field: "door", cell }))
        );
    }
}

#[test]
fn a_transition_has_a_cell_of_its_own_and_a_target_beside_the_level() {
    let twice = refused(|level| level.transitions.push(level.transitions[0].clone()));
    assert_eq!(twice, Some((LevelPart::Transition(1), ProblemKind::CellTaken { cell: PORTAL })));
    let outside = refused(|level| level.transitions[0].cell = IVec2::NEG_X);
    assert!(matches!(outside, Some((LevelPart::Transition(0), ProblemKind::CellOutside { .. }))));
    for target in ["", "..", "../b.toml", "/b.toml", "a\\b.toml", "C:b.toml", "b\n.toml"] {
        let found = refused(|level| level.transitions[0].target = target.into());
        let found = found.map(|(item, fault)| (item, fault.field()));
        assert_eq!(found, Some((LevelPart::Transition(0), Some("target"))), "{target}");
    }
}

#[test]
fn a_cutscene_runs_in_order_and_ends_with_end() {
    let hide = |tick| Command::new(tick, CommandKind::HideSubtitle);
    assert_eq!(refused(|level| level.cutscenes[0].commands.insert(0, hide(5))), None);
    let late = refused(|level| level.cutscenes[0].commands.insert(0, hide(6)));
    assert_eq!(
        late,
        Some((LevelPart::Command(0, 1), ProblemKind::OutOfOrder { tick: 5, previous: 6 }))
    );
    let endless = refused(|level| level.cutscenes[0].commands = vec![hide(0)]);
    assert_eq!(endless, Some((LevelPart::Command(0, 0), ProblemKind::NoEnd)));
}

#[test]
fn a_cutscene_has_limits() {
    let long = refused(|level| {
        level.cutscenes[0].commands.resize(4097, Command::new(5, CommandKind::End));
    });
    assert_eq!(long, Some((LevelPart::Command(0, 4096), ProblemKind::TooMany { limit: 4096 })));
    let wordy = refused(|level| level.cutscenes[0].strings.resize(4097, String::new()));
    assert_eq!(wordy, Some((LevelPart::String(0, 4096), ProblemKind::TooMany { limit: 4096 })));
    let string = |length| refused(|level| level.cutscenes[0].strings[0] = "ж".repeat(length));
    assert_eq!((string(2000), string(2001).unwrap().0), (None, LevelPart::String(0, 0)));
}

#[test]
fn a_command_lasts_at_most_a_minute() {
    let actions = |duration| {
        [
            CommandKind::Move { to: centre(0, 0), duration },
            CommandKind::Pan { to: Angle(0), duration },
            CommandKind::Wait { duration },
            CommandKind::ShowSubtitle { string: 0, duration },
            CommandKind::Fade { darkness: 16, duration },
        ]
    };
    for (longest, too_long) in actions(3600).into_iter().zip(actions(3601)) {
        assert_eq!(command_fault(longest), None);
        assert_eq!(command_fault(too_long).unwrap().field(), Some("duration"));
    }
}

#[test]
fn a_command_refers_only_to_what_is_there() {
    let field = |action| command_fault(action).unwrap().field().unwrap();
    assert_eq!(field(CommandKind::ShowSubtitle { string: 2, duration: 0 }), "text");
    assert_eq!(field(CommandKind::ChangeRoom { transition: 1 }), "transition");
    assert_eq!(field(CommandKind::Fade { darkness: 17, duration: 0 }), "darkness");
    let into_door = command_fault(CommandKind::Move { to: DOOR * 64, duration: 0 });
    assert_eq!(into_door, Some(ProblemKind::Obstructed { cell: DOOR }));
    let sound = |string| CommandKind::Sound { string, looping: false };
    assert_eq!((command_fault(sound(None)), command_fault(sound(Some(1)))), (None, None));
    assert_eq!(field(sound(Some(0))), "name");
    assert_eq!(field(sound(Some(2))), "name");
}

#[test]
fn what_is_odd_but_harmless_is_a_warning() {
    let mut level = furnished();
    level.things[0].position = centre(1, 0);
    level.lights[0].position = centre(1, 0);
    level.lights.push(Light { shadows: false, ..level.lights[0].clone() });
    level.transitions[0].cell = IVec2::ZERO;
    level.cutscenes[0].commands.push(Command::new(5, CommandKind::End));
    let warnings = vec![
        ProblemKind::Buried { cell: IVec2::X }.of(LevelPart::Thing(0)),
        ProblemKind::Buried { cell: IVec2::X }.of(LevelPart::Light(0)),
        ProblemKind::NotAPortal { cell: IVec2::ZERO }.of(LevelPart::Transition(0)),
        ProblemKind::AfterEnd.of(LevelPart::Command(0, 1)),
    ];
    assert_eq!(level.validate(), Ok(warnings));
}
