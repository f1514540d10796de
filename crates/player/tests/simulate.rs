//! `twinray simulate`, through the real binary.

mod campaign;

use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

const LEVEL: &str = r##"format = 1
start = { x = 32, y = 32 }
grid = ".D...."
legend = { "." = {}, "D" = { door = "door" } }
things = [{ kind = "key", x = 160, y = 32 }, { kind = "treasure", x = 224, y = 32 }]
"##;
const SCRIPT: &str = "1 use  # the door\n40\n30 forward run\n1 fire\n2 turn-left\n";

fn twinray(folder: &Path, args: &str) -> (Option<i32>, String, String) {
    let mut command = Command::cargo_bin("twinray").unwrap();
    let output = command.current_dir(folder).args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn simulate(script: impl AsRef<[u8]>) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hall.toml"), LEVEL).unwrap();
    std::fs::write(folder.path().join("inputs"), script).unwrap();
    match twinray(folder.path(), "simulate hall.toml --inputs inputs --json") {
        (Some(0), out, _) => Ok(serde_json::from_str(&out).unwrap()),
        (Some(1), _, why) => Err(why),
        other => panic!("{other:?}"),
    }
}

#[test]
fn it_prints_the_last_state() {
    let (start, mut end) = (simulate("").unwrap(), simulate(SCRIPT).unwrap());
    assert_ne!(end.as_object_mut().unwrap().remove("state_hash").unwrap(), start["state_hash"]);
    let wanted = json!({
        "tick": 74, "level": "hall.toml", "state": "playing", "x": 212, "y": 32, "z": 0,
        "angle": 506,
        "health": 100, "weapon": "pistol", "ammo": start["ammo"].as_i64().unwrap() - 1,
        "keys": ["key"], "score": 100, "items": {}, "variables": {},
    });
    assert_eq!(end, wanted);
}

#[test]
fn z_is_the_height_of_the_feet_and_the_inputs_can_jump_and_crouch() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| std::fs::write(folder.path().join(file), text).unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    write("game.toml", "format = 2\nfirst_level = 'a.toml'\nplayer = { jump = 32, crouch = true }");
    write(
        "levels/a.toml",
        "format = 2\nstart = { x = 32, y = 32 }\ngrid = 'ab'\nfloor_height = -20\n\
         legend = { a = {}, b = { floor_height = 4, ceiling_height = 28 } }",
    );
    for (script, wanted) in [
        ("", [32, -20]),
        ("16 jump", [32, 12]),
        ("60 forward", [48, -20]),
        ("60 forward crouch", [112, 4]),
    ] {
        write("inputs", script);
        let (_, out, why) = twinray(folder.path(), "simulate . --inputs inputs --json");
        let end: Value = serde_json::from_str(&out).expect(&why);
        assert_eq!([&end["x"], &end["z"]], wanted, "{script}");
    }
    assert!(twinray(folder.path(), "simulate . --inputs inputs").1.contains("feet at height 4"));
}

#[test]
fn opposite_actions_cancel_and_a_press_that_is_held_counts_once() {
    let end = simulate("9 forward back left right turn-left turn-right\n3 pause\n4 pause").unwrap();
    assert_eq!([&end["x"], &end["y"], &end["angle"]], [32, 32, 0]);
    assert_eq!(end["state"], "paused");
}

#[test]
fn inputs_as_people_save_them_give_the_same_game() {
    let utf16 = format!("\u{feff}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", SCRIPT.replace('\n', " \r\n\r\n")),
        SCRIPT.replace('\n', "\r").replace(' ', "\t\u{a0}").to_uppercase(),
    ];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(simulate(saved), simulate(SCRIPT));
    }
}

#[test]
fn a_bad_line_is_refused_at_its_place() {
    let cases = [
        ("1\n5 run foward", "inputs:2:7: there is no action \"foward\"; did you mean \"forward\"?"),
        ("forward 5", "inputs:1:1: \"forward\" is not a whole number of ticks"),
        (" -5", "inputs:1:2: \"-5\" is not a whole number"),
        ("9999999\n2", "inputs:2:1: this passes the limit of 10000000 ticks"),
        ("99999999999999999999999", "passes the limit"),
    ];
    for (script, wanted) in cases {
        let why = simulate(script).unwrap_err();
        assert!(why.contains(wanted), "{why}");
    }
}

#[test]
fn a_recording_replays_until_its_level_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (run, level) = (|args| twinray(folder.path(), args), folder.path().join("hall.toml"));
    std::fs::write(&level, LEVEL).unwrap();
    std::fs::write(folder.path().join("inputs"), SCRIPT).unwrap();
    let recorded = run("simulate hall.toml --inputs inputs --record run --difficulty hard");
    assert_eq!((recorded.0, &run("simulate hall.toml --replay run")), (Some(0), &recorded));

    std::fs::write(&level, LEVEL.replace(".D....", ".DD...")).unwrap();
    let (code, _, why) = run("simulate hall.toml --replay run");
    assert!(code == Some(1) && why.contains("run: no longer fits at tick 55"), "{why}");

    std::fs::write(&level, "format = 1").unwrap();
    assert_eq!(run("simulate hall.toml --inputs inputs").0, Some(1));
    assert_eq!(run("simulate hall.toml").0, Some(2));
}

#[cfg(unix)]
#[test]
fn a_recording_that_fails_is_an_error_and_leaves_the_old_replay_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hall.toml"), LEVEL).unwrap();
    std::fs::write(folder.path().join("inputs"), "2000 turn-left").unwrap();
    let line = "simulate hall.toml --inputs inputs --record run";
    assert_eq!(twinray(folder.path(), line).0, Some(0));
    let before = std::fs::read(folder.path().join("run")).unwrap();
    let script = format!("ulimit -f 4; exec \"$0\" {line}");
    let mut limited = Command::new("sh");
    limited.current_dir(&folder).args(["-c", &script, env!("CARGO_BIN_EXE_twinray")]);
    let why = String::from_utf8(limited.assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(why.contains("run.part: cannot be written"), "{why}");
    assert!(std::fs::read(folder.path().join("run")).unwrap() == before);
}

#[test]
fn a_recording_does_not_replace_its_own_inputs_even_if_they_are_empty() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hall.toml"), LEVEL).unwrap();
    std::fs::write(folder.path().join("inputs"), "").unwrap();
    let (code, _, why) =
        twinray(folder.path(), "simulate hall.toml --inputs inputs --record inputs");
    assert!(code == Some(1) && why.contains("is being read"), "{why}");
}
