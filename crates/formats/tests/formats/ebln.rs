use std::path::{Path, PathBuf};

use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_formats::LoadedLevel;
use twinray_level::*;

use crate::folder::{GREY, TempGame, assert_refused};

pub(crate) const OLDER: [&str; 4] =
    ["gatehouse-v1.dat", "gatehouse-v2.dat", "gatehouse-v3.dat", "gatehouse-v4.dat"];
pub(crate) const NEWEST: [&str; 2] = ["gatehouse.dat", "cellar.dat"];

/// Where the sections of `gatehouse.dat` start.
pub(crate) const SPRITES: usize = 1062;
pub(crate) const TRANSITIONS: usize = 1182;
pub(crate) const COMMANDS: usize = 1224;
pub(crate) const STRINGS: usize = 1368;
pub(crate) const SETTINGS: usize = 1560;
const LIGHTS: usize = 1592;
const BAKE: usize = 1712;

fn path(sample: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample)
}

pub(crate) fn bytes(sample: &str) -> Vec<u8> {
    std::fs::read(path(sample)).unwrap()
}

fn open(folder: &TempGame, bytes: &[u8]) -> Result<LoadedLevel, String> {
    folder.write("a.dat", bytes).load("a.dat")
}

fn level(sample: &str) -> Level {
    open(&TempGame::with_sample_art(), &bytes(sample)).unwrap().level
}

/// `gatehouse.dat`, with bytes written over it at some offsets.
fn patched(patches: &[(usize, &[u8])]) -> Vec<u8> {
    let mut room = bytes("gatehouse.dat");
    for &(offset, patch) in patches {
        room[offset..][..patch.len()].copy_from_slice(patch);
    }
    room
}

#[test]
fn every_sample_loads_with_the_built_in_art_and_no_warning() {
    for sample in OLDER.iter().chain(&NEWEST) {
        let loaded = twinray_formats::load(Some(&path(sample))).unwrap();
        assert_eq!((loaded.file.as_str(), loaded.warnings), (*sample, Vec::new()));
    }
}

#[test]
fn a_fresh_bake_matches_every_cell_of_the_stored_one() {
    for level in NEWEST.map(level) {
        assert_eq!(Some(bake_cells(&level)), level.ebln.lightmap);
    }
}

#[test]
fn a_room_gives_its_header_and_grid() {
    let level = level("gatehouse.dat");
    assert_eq!(level.start, Pose { position: IVec2::new(160, 352), angle: Angle(0) });
    assert_eq!((level.ceiling_colour, level.floor_colour), (Rgb(0x30_3038), Rgb(0x58_5048)));
    assert_eq!(level.fog, Some(Fog { colour: Rgb::BLACK, start: 0, end: 1400 }));
    let count = |body: TileKind| {
        let tile = Tile { kind: body, ..Tile::default() };
        level.cells.iter().filter(|&(cell, _)| level.tile(cell) == Some(&tile)).count()
    };
    let wall = |name: &str| TileKind::Wall { faces: [name; 4].map(String::from), push: None };
    assert_eq!(["brick", "stone", "moss", "wood"].map(wall).map(count), [124, 28, 28, 2]);
    let door = |open| TileKind::Door {
        texture: "door".into(),
        jamb: Some("jamb".into()),
        open,
        latch: Default::default(),
    };
    assert_eq!([Fixed::ZERO, Fixed::ONE].map(door).map(count), [2, 1]);
    assert_eq!(count(TileKind::Portal { texture: "portal".into() }), 1);
}

#[test]
fn a_room_gives_its_things_transitions_and_lights() {
    let level = level("gatehouse.dat");
    let binding = Some(DoorBinding { door: IVec2::new(10, 5), key_opens: true });
    assert_eq!(
        level.things[0],
        Thing { kind: "switch".into(), binding, ..Thing::new("switch", IVec2::new(540, 160)) }
    );
    let key = Thing::new("key", IVec2::new(224, 608));
    assert_eq!(level.things[1], Thing { kind: "key".into(), scale: Fixed::HALF, ..key });
    let arrival = Pose { position: IVec2::splat(160), angle: Angle::from_512ths(64) };
    let (cell, target) = (IVec2::new(28, 5), "cellar.dat".into());
    assert_eq!(level.transitions, [Transition { cell, target, arrival, fade: true }]);
    assert_eq!((level.lighting.mode, level.lighting.ambient), (LightMode::Dynamic, Rgb(0x20_2020)));
    assert_eq!(level.lighting.flashlight, Flashlight::default());
    let pulse = Light {
        kind: LightKind::Pulse,
        intensity: 200,
        colour: Rgb(0xff_2020),
        half_angle: Angle(0),
        period: 90,
        ..Light::new(IVec2::new(544, 160), 200)
    };
    assert_eq!(level.lights[2..], [pulse]);
}

#[test]
fn a_room_gives_its_cutscene() {
    let cutscene = level("gatehouse.dat").cutscenes.remove(0);
    let track = [
        (0, CommandKind::Fade { darkness: 16, duration: 0 }),
        (0, CommandKind::Fade { darkness: 0, duration: 30 }),
        (10, CommandKind::Move { to: IVec2::new(480, 352), duration: 120 }),
        (10, CommandKind::ShowSubtitle { string: 0, duration: 100 }),
        (110, CommandKind::Pan { to: Angle::from_512ths(448), duration: 50 }),
        (120, CommandKind::ShowSubtitle { string: 1, duration: 0 }),
        (130, CommandKind::Wait { duration: 60 }),
        (200, CommandKind::HideSubtitle),
        (210, CommandKind::End),
    ];
    assert_eq!(cutscene.commands, track.map(|(tick, action)| Command::new(tick, action)));
    assert_eq!(cutscene.strings[0], "Дверь заперта. Найди рычаг или ключ.");
    assert!(cutscene.autoplay);
}

#[test]
fn a_cutscene_can_play_sounds_and_change_rooms() {
    let room = patched(&[
        (COMMANDS + 2, &[7, 1]),
        (COMMANDS + 16 + 2, &[7]),
        (COMMANDS + 16 + 12, &[255; 4]),
        (COMMANDS + 48 + 2, &[8]),
        (STRINGS, b"bell.wav\0"),
    ]);
    let commands =
        open(&TempGame::with_sample_art(), &room).unwrap().level.cutscenes.remove(0).commands;
    assert_eq!(commands[0].kind, CommandKind::Sound { string: Some(0), looping: true });
    assert_eq!(commands[1].kind, CommandKind::Sound { string: None, looping: false });
    assert_eq!(commands[3].kind, CommandKind::ChangeRoom { transition: 0 });
}

#[test]
fn an_older_room_ignores_the_counts_of_sections_that_it_lacks() {
    let newest = level("gatehouse.dat");
    for (version, older) in (1..).zip(OLDER.map(level)) {
        assert_eq!(older.things, newest.things);
        assert_eq!(older.transitions.len(), usize::from(version >= 2));
        let cutscene = if version == 4 { newest.cutscenes.clone() } else { Vec::new() };
        assert_eq!(older.cutscenes, cutscene);
        assert_eq!((older.lights, older.lighting), (Vec::new(), Lighting::default()));
    }
    let mut junk = bytes(OLDER[0]);
    junk[26..38].fill(255);
    assert_eq!(open(&TempGame::with_sample_art(), &junk).unwrap().level, level(OLDER[0]));
}

#[test]
fn a_room_is_exactly_as_long_as_its_header_says() {
    let folder = TempGame::with_sample_art();
    for room in OLDER.into_iter().chain(NEWEST).map(bytes) {
        let file = std::fs::File::options()
            .write(true)
            .open(folder.write("a.dat", &room).path("a.dat"))
            .unwrap();
        file.set_len(room.len() as u64 + 1).unwrap();
        assert_refused(folder.load("a.dat"), &format!("a.dat: byte {}: a version", room.len()));
        for length in (0..room.len()).rev() {
            file.set_len(length as u64).unwrap();
            let start = match length {
                0 => "a.dat: the file is empty".into(),
                1..4 => "a.dat: byte 0: this is not an EBLN room".into(),
                _ => format!("a.dat: byte {length} ("),
            };
            assert_refused(folder.load("a.dat"), &start);
        }
    }
}

#[test]
fn a_bad_field_is_refused_by_offset_and_name() {
    let folder = TempGame::with_sample_art();
    let cases: &[(usize, &[u8], &str)] = &[
        (4, &[6], "(header, version): version 6 is newer"),
        (4, &[0], "(header, version): 0 is not valid; it must be from 1 to 5"),
        (6, &[33], "(header, width): 33 is not valid; it must be 32"),
        (10, &[1, 0], "(header, x): the start is in cell [0, 5]"),
        (12, &[0, 8], "(header, y): the start is at [160, 2048], outside"),
        (14, &[0, 2], "(header, angle): 512"),
        (16, &[0, 0, 0, 1], "(header, ceiling_colour): 01000000 is not a colour"),
        (28, &[129], "(header, command count): 129"),
        (30, &[33], "(header, string count): 33"),
        (34, &[14], "(header, light count): 14"),
        (36, &[1], "(header, reserved): 1"),
        (38 + 65, &[12], "(cell [1, 2], code): 12"),
        (SPRITES + 24, &[255; 4], "(sprite 1, x): the thing is at [-1, 608]"),
        (SPRITES + 8, &[9], "(sprite 0, texture slot): 9"),
        (SPRITES + 12, &[0; 4], "(sprite 0, scale): the thing has scale 0"),
        (SPRITES + 16, &[9], "(sprite 0, kind): 9"),
        (SPRITES + 18, &[32], "(sprite 0, door): the thing names cell [32, 5]"),
        (TRANSITIONS, &[32], "(transition 0, cell): the transition has `cell` [32, 5]"),
        (TRANSITIONS + 2, b"../", "(transition 0, target): the transition needs `target` to be"),
        (TRANSITIONS + 2, b"a.exe\0", "(transition 0, target): it must be an ASCII name"),
        (TRANSITIONS + 34, &[0, 8], "(transition 0, x): 2048"),
        (COMMANDS + 2, &[9], "(command 0, opcode): 9"),
        (COMMANDS + 4, &[17], "(command 0, A): 17"),
        (COMMANDS + 32 + 12, &[0x11, 0x0e], "(command 2, data): 3601"),
        (COMMANDS + 48, &[9], "(command 3, tick): the command is due at tick 9"),
        (COMMANDS + 128, &[210, 0, 5], "(command 8): the command is the last of the cutscene"),
        (STRINGS, &[b'a'; 96], "(string 0, text): no NUL ends it"),
        (SETTINGS, &[3], "(light settings, mode): 3"),
        (SETTINGS + 24, &[0], "(light settings, baked-valid): 0"),
        (LIGHTS + 8, &[1, 8], "(light 0, radius): the light has radius 2049"),
        (LIGHTS + 20, &[5], "(light 0, kind): 5"),
        (BAKE + 4, &[0, 0, 0, 255], "(baked cell [1, 0], colour): FF000000"),
    ];
    for &(offset, patch, message) in cases {
        let result = open(&folder, &patched(&[(offset, patch)]));
        assert_refused(result, &format!("a.dat: byte {offset} {message}"));
    }
}

#[test]
fn a_corrupt_room_is_refused_or_valid() {
    let folder = TempGame::with_sample_art();
    let offset = prop_oneof![0..38_usize, 0..BAKE, SPRITES..BAKE];
    proptest!(|(flaws in prop::collection::vec((offset, any::<u8>()), 1..4))| {
        let mut room = bytes("gatehouse.dat");
        flaws.into_iter().for_each(|(offset, byte)| room[offset] = byte);
        match open(&folder, &room) {
            Ok(LoadedLevel { level, .. }) => {
                prop_assert!(level.validate().is_ok());
                prop_assert_eq!(bake_cells(&level).size(), IVec2::splat(32));
            }
            Err(message) => prop_assert!(message.starts_with("a.dat: byte "), "{message}"),
        }
    });
}

#[test]
fn slot_images_replace_the_art_all_or_none() {
    let folder = TempGame::with_sample_art();
    let paint = |slot: u8| folder.paint(&format!("textures/{slot}.png"), [1, 1], |_, _| [slot; 4]);
    let first_pixels = |art: &Art| {
        [&art.textures["stone"].frames[0], &art.sprites["key"].frames[0][0]]
            .map(|picture| picture.pixels[0])
    };
    for slot in (1..=8).chain(10..=14) {
        paint(slot);
    }
    let partial = open(&folder, &bytes("gatehouse.dat")).unwrap();
    assert_eq!(first_pixels(&partial.art), [GREY; 2]);
    let warning = "textures/1.png: is not used until every slot has an image; add 15.png";
    assert_eq!(partial.warnings, [warning]);

    let whole = paint(15).load("a.dat").unwrap();
    assert_eq!((first_pixels(&whole.art), whole.warnings), ([[2; 4], [14; 4]], Vec::new()));
}
