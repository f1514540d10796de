use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use twinray_formats::{check_recording, write_atomically, write_png};

use crate::folder::{MINIMAL_LEVEL, TempGame};

const OLD: &[u8] = b"\x89PNG\r\n\x1a\nold";
const PIXELS: [u32; 2] = [0x12_3456, 0xff_00ff];

fn assert_holds_the_pixels(png: &[u8]) {
    let image = image::load_from_memory(png).unwrap().into_rgba8();
    assert_eq!(image.dimensions(), (1, 2));
    assert_eq!(image.into_raw(), [0x12, 0x34, 0x56, 255, 255, 0, 255, 255]);
}

#[test]
fn a_png_replaces_the_old_file_and_leaves_nothing_else_behind() {
    let folder = TempGame::new();
    let path = folder.write("a.png", OLD).path("a.png");
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_holds_the_pixels(&fs::read(path).unwrap());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_failure_names_the_file_and_leaves_the_old_one_whole() {
    let folder = TempGame::new();
    let old = folder.write("a.png", OLD).path("a.png");
    for (path, size) in [(&old, 3), (&old.join("b.png"), 2), (&folder.path(""), 2)] {
        let message = write_png(path, 1, size, &PIXELS).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{}: cannot be written", path.display())),
            "{message}"
        );
    }
    assert!(write_png(&old, 0, 0, &[]).is_err());
    assert_eq!(fs::read(old).unwrap(), OLD);
}

#[cfg(unix)]
#[test]
fn a_new_png_has_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;

    let folder = TempGame::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    let path = folder.write("ordinary", "").path("a.png");
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_eq!(mode("a.png"), mode("ordinary"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    write_png(&path, 1, 2, &PIXELS).unwrap();
    assert_eq!(mode("a.png"), 0o640);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_png(&path, 1, 2, &PIXELS).unwrap_err().to_string().ends_with("read-only"));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_link_is_written_through_and_not_replaced() {
    let folder = TempGame::new();
    let (pipe, link) = (folder.path("pipe"), folder.path("link"));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    write_png(&folder.path("pipe"), 1, 2, &PIXELS).unwrap();
    assert!(!folder.path("pipe").is_file());
    assert_holds_the_pixels(&reader.join().unwrap());

    std::os::unix::fs::symlink(folder.write("a.png", OLD).path("a.png"), &link).unwrap();
    write_png(&link, 1, 2, &PIXELS).unwrap();
    assert!(link.is_symlink());
    assert_holds_the_pixels(&fs::read(folder.path("a.png")).unwrap());
}

#[test]
fn a_save_clears_the_temporary_files_of_dead_programs_and_no_others() {
    const SAVE: &str = r#"{"format":1,"level":"a.toml","na"#;
    let (now, yesterday) = (Duration::ZERO, Duration::from_secs(86_400));
    let cases = [
        (".twinray-Ab3dEf6hIj.tmp", "half", now, false),
        (".twinray-InUse00000.tmp", "half", yesterday, true),
        (".twinray-notes.tmp", "mine", yesterday, true),
        // These have the names that 0.1.0 used.
        (".tmpA1b2C3", SAVE, yesterday, false),
        (".tmpB1b2C3", MINIMAL_LEVEL, yesterday, true),
        (".tmpC1b2C3", "EBLN", yesterday, true),
        (".tmpD1b2C3", "", yesterday, true),
        (".tmpE1b2C3", SAVE, now, true),
        (".tmpF1b2C3", "another program's", yesterday, true),
        (".tmpbackup", MINIMAL_LEVEL, yesterday, true),
        (".tmpA1b2C3.toml", MINIMAL_LEVEL, yesterday, true),
    ];
    let folder = TempGame::new();
    for (name, contents, age, _) in cases {
        let file = File::options().write(true).open(folder.write(name, contents).path(name));
        file.unwrap().set_modified(SystemTime::now() - age).unwrap();
    }
    let in_use = File::open(folder.path(".twinray-InUse00000.tmp")).unwrap();
    in_use.lock().unwrap();
    write_atomically(&folder.path("quick.json"), b"new").unwrap();
    for (name, _, _, is_kept) in cases {
        assert_eq!(folder.path(name).exists(), is_kept, "{name}");
    }
}

#[test]
fn a_recording_may_not_replace_what_is_played_or_a_games_own_files() {
    let folder = TempGame::new();
    folder
        .write("game.toml", "format = 1\nfirst_level = 'a.toml'")
        .write("levels/a.toml", MINIMAL_LEVEL);
    folder.write("id.toml", "format = 1").write("in.txt", "").write("old.replay", "TWREPLAY");
    folder.write("icon.png", OLD).write("fonts/letters.png", OLD);
    let (game_files, inputs) = (folder.game_files(""), folder.path("in.txt"));
    let check = |name| check_recording(&folder.path(name), Some(&game_files), Some(&inputs));
    for (name, cause) in [
        ("levels/../in.txt", "is being read"),
        ("levels/a.toml", "is being read"),
        ("game.toml", "is one of a game's files"),
        ("id.toml", "is one of a game's files"),
        ("icon.png", "is one of a game's files"),
        ("fonts/letters.png", "is one of a game's files"),
    ] {
        assert!(check(name).unwrap_err().to_string().contains(cause), "{name}");
    }
    assert_eq!([check("old.replay"), check("new.replay")], [Ok(()), Ok(())]);
}
