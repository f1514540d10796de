//! The keys of heights: how they are read, written, refused and described.

use glam::IVec2;
use twinray_formats::{builtin_rules, game_schema, level_schema, level_to_ebln, level_to_toml};
use twinray_level::{Action, Command, CommandKind, HeightMove, Plane, ThingRole};

use crate::folder::{MINIMAL_LEVEL, TempGame};
use crate::rules::{HEAD, game};
use crate::schema::accepts;

const LEVEL: &str = include_str!("../../../game/tests/samples/heights/levels/a.toml");
const GAME: &str = include_str!("../../../game/tests/samples/heights/game.toml");

fn trigger(action: &str) -> String {
    format!("triggers = [{{ when = 'start', actions = [{{ {action} }}] }}]")
}

#[test]
fn a_tile_has_the_levels_heights_unless_it_gives_its_own() {
    let text = LEVEL.replace("\"bat\"", "\"hound\"");
    let level = TempGame::with_sample_art().level(text).unwrap().level;
    let tiles = [0, 1, 2, 3].map(|x| level.tile(IVec2::new(x, 0)).unwrap());
    let heights = tiles.map(|tile| [tile.floor_height, tile.ceiling_height]);
    assert_eq!(heights, [[8, 256], [8, 256], [128, 300], [128, 256]]);
    assert_eq!((tiles[1].side.as_deref(), level.lights[0].lift), (Some("metal"), 90));
    let crusher =
        HeightMove { cell: Some(IVec2::ZERO), size: IVec2::ONE, to: 8, duration: 100, damage: 10 };
    assert_eq!(level.triggers[0].actions[1], Action::MoveHeight(Plane::Ceiling, crusher));
}

#[test]
fn a_game_gives_jumping_crouching_and_flight() {
    let rules = game(&GAME.replace("a.toml", "hall.toml"), "").load("").unwrap().rules;
    let ThingRole::Enemy(bat) = &rules.kinds["bat"].role else { panic!("a bat is an enemy") };
    assert_eq!(
        (rules.player.jump, rules.player.crouch, bat.flies, bat.height),
        (40, true, true, 16)
    );
}

#[test]
fn heights_are_written_back_as_they_were_and_make_a_new_file_format_2() {
    let (folder, text) = (TempGame::with_sample_art(), LEVEL.replace("\"bat\"", "\"hound\""));
    let level = folder.level(&text).unwrap().level;
    assert_eq!(level_to_toml(&level, &builtin_rules(), Some(&text)), text);
    assert_eq!(folder.level(level_to_toml(&level, &builtin_rules(), None)).unwrap().level, level);

    let mut level = folder.level(MINIMAL_LEVEL).unwrap().level;
    assert!(level_to_toml(&level, &builtin_rules(), None).starts_with("format = 1"));
    level.tiles[1].floor_height = 8;
    assert!(level_to_toml(&level, &builtin_rules(), None).starts_with("format = 2"));
}

#[test]
fn a_key_goes_from_the_file_when_its_command_becomes_one_that_cannot_have_it() {
    let (folder, text) = (TempGame::with_sample_art(), LEVEL.replace("\"bat\"", "\"hound\""));
    let mut level = folder.level(&text).unwrap().level;
    level.cutscenes[0].commands[..2].fill(Command::new(0, CommandKind::Wait { duration: 10 }));
    let written = level_to_toml(&level, &builtin_rules(), Some(&text));
    assert_eq!(folder.level(written).unwrap().level, level);
}

#[test]
fn the_schemas_accept_every_key_of_heights() {
    assert!(accepts(&level_schema(), LEVEL) && accepts(&game_schema(), GAME));
}

#[test]
fn a_number_past_its_limit_is_refused_by_its_key_in_the_reader_and_in_the_schema() {
    let (folder, schema) = (TempGame::with_sample_art(), level_schema());
    let cutscene = |keys: &str| format!("cutscenes = [{{ commands = [{{ tick = 0, {keys} }}] }}]");
    for (key, line, [last, past]) in [
        ("ceiling_height", "ceiling_height = N".into(), ["2048", "2049"]),
        ("floor_height", "floor_height = N".into(), ["-2048", "-2049"]),
        ("floor_height", "legend.a = { floor_height = N }".into(), ["2048", "2049"]),
        ("ceiling_height", "legend.a = { ceiling_height = N }".into(), ["-2048", "-2049"]),
        ("lift", "lights = [{ x = 96, y = 96, radius = 9, lift = N }]".into(), ["0", "-1"]),
        ("to", trigger("do = 'move_floor', cell = [1, 1], to = N"), ["2048", "2049"]),
        (
            "size",
            trigger("do = 'move_ceiling', cell = [1, 1], to = 0, size = [N, 1]"),
            ["32", "33"],
        ),
        ("lift", cutscene("do = 'move', x = 96, y = 96, lift = N"), ["4096", "4097"]),
        ("pitch", cutscene("do = 'pan', angle = 0, pitch = N"), ["0.5", "0.6"]),
    ] {
        let [good, bad] = [last, past].map(|it| MINIMAL_LEVEL.to_owned() + &line.replace('N', it));
        assert!(accepts(&schema, &good) && !accepts(&schema, &bad), "{line}");
        assert_eq!(folder.level(good).err(), None);
        let error = folder.level(bad).unwrap_err();
        let (fault, range) = error.split_once("; it must be from ").expect(&error);
        assert!(fault.starts_with("a.toml:10:"), "{error}");
        assert!(fault.ends_with(&format!("has {key} {past}")), "{error}");
        assert!(range.split(" to ").any(|limit| limit == last), "{error}");
    }
    for (line, key) in [("player.jump = 513", "jump"), ("enemies.hound.height = 0", "height")] {
        let text = format!("{HEAD}{line}");
        let error = game(&text, "").load("").unwrap_err();
        assert!(error.starts_with("game.toml:3:") && error.contains(key), "{error}");
        assert!(!accepts(&game_schema(), &text));
    }
}

#[test]
fn heights_that_make_no_sense_are_explained() {
    let folder = TempGame::with_sample_art();
    for (line, words) in [
        ("ceiling_height = 39".into(), "40 units of headroom"),
        (trigger("do = 'move_floor', cell = [1, 1]"), "\"to\" is missing"),
        (trigger("do = 'set_tile', cell = [1, 1], tile = { floor_height = 8 }"), "`move_floor`"),
    ] {
        let error = folder.level(MINIMAL_LEVEL.to_owned() + &line).unwrap_err();
        assert!(error.starts_with("a.toml:") && error.contains(words), "{error}");
    }
    let loaded =
        folder.level(format!("{MINIMAL_LEVEL}legend.a = {{ floor_height = 65 }}")).unwrap();
    let is_it = |it: &String| it.contains("has its floor at 65, above its ceiling at 64");
    assert!(loaded.warnings.iter().any(is_it), "{:?}", loaded.warnings);
}

#[test]
fn an_ebln_room_refuses_each_key_of_heights_by_name() {
    let folder = TempGame::with_sample_art();
    let tile = |keys: &str| MINIMAL_LEVEL.replace("= {}", &format!("= {{ {keys} }}"));
    let with = |line: &str| format!("{MINIMAL_LEVEL}{line}");
    let light = |keys: &str| with(&format!("lights = [{{ x = 96, y = 96, radius = 9, {keys} }}]"));
    let command =
        |keys: &str| with(&format!("cutscenes = [{{ commands = [{{ tick = 0, {keys} }}] }}]"));
    for (text, name) in [
        (tile("floor_height = 8"), "a tile's `floor_height`"),
        (tile("ceiling_height = 65"), "a tile's `ceiling_height`"),
        (tile("side = 'brick'"), "a tile's `side`"),
        (tile("door = 'door', open = 1, reads_both_ways = true"), "a tile's `reads_both_ways`"),
        (with("floor_height = -8"), "a tile's `floor_height`"),
        (with("ceiling_height = 128"), "a tile's `ceiling_height`"),
        (light("lift = 8"), "a light's `lift`"),
        (light("kind = 'spot', pitch = 1"), "a light's `pitch`"),
        (command("do = 'move', x = 96, y = 96, lift = 8"), "a command's `lift`"),
        (command("do = 'pan', angle = 0, pitch = 0.25"), "a command's `pitch`"),
        (with(&trigger("do = 'move_floor', cell = [1, 1], to = 8")), "the level's `triggers`"),
    ] {
        let error = level_to_ebln(&folder.level(text).unwrap().level).unwrap_err().to_string();
        assert!(error.contains(name), "{name}: {error}");
    }
}

#[test]
fn a_door_spans_two_ledges_two_windows_or_two_closed_cells() {
    let folder = TempGame::with_sample_art();
    for keys in
        ["floor_height = 32, ceiling_height = 99", "ceiling_height = 30", "ceiling_height = 0"]
    {
        let text = MINIMAL_LEVEL.replace("####\n#..#\n####", "...\n...\nxDx\n...")
            + &format!("legend.D = {{ door = 'door' }}\nlegend.x = {{ {keys} }}");
        assert_eq!(folder.level(text).unwrap().level.panel_axis(IVec2::new(1, 2)), 1, "{keys}");
    }
}
