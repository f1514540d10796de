//! The exported programs: their names, resources and stripping.

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;

use super::*;

const TITLE: &str = "Крысы & <Mice>: 2?";
const FILE_NAME: &str = "Крысы & Mice 2";

#[test]
fn a_windows_program_is_stripped_and_has_the_games_name_and_icon_and_no_console() {
    let folder = folder();
    folder.write("game/game.toml", manifest(TITLE));
    let red = image::RgbImage::from_pixel(4, 4, [255, 0, 0].into());
    red.save(folder.path("game/icon.png")).unwrap();
    assert_eq!(export(&folder, "-o out --target windows", 0), "");
    let bytes = fs::read(folder.path(&format!("out/{FILE_NAME}.exe"))).unwrap();
    assert!(bytes == fs::read(folder.path("out/play.exe")).unwrap());
    assert!(
        holds(&bytes, &stamps("export")) && !holds(&bytes, "DWARF") && !holds(&bytes, ".debug")
    );

    let program = editpe::Image::parse(&bytes[..]).unwrap();
    assert_eq!(program.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = program.resource_directory().unwrap();
    assert_eq!(
        resources.get_version_info().unwrap().unwrap().strings[0].strings["ProductName"],
        TITLE
    );
    let manifest = resources.get_manifest().unwrap().unwrap();
    assert!(["PerMonitorV2", "longPathAware", ">UTF-8<"].iter().all(|it| manifest.contains(it)));
    let icon = image::load_from_memory(resources.get_main_icon().unwrap().unwrap()).unwrap();
    assert!(icon.into_rgb8() == image::RgbImage::from_pixel(256, 256, [255, 0, 0].into()));
}

#[test]
fn a_macos_export_is_an_application_whose_program_finds_its_game() {
    let folder = folder();
    folder.write("game/game.toml", manifest(TITLE));
    export(&folder, "-o out --target macos", 0);
    let inside = |name: &str| format!("out/{FILE_NAME}.app/Contents/{name}");
    let read = |name: &str| fs::read(folder.path(name)).unwrap();
    assert_eq!(read(&inside("MacOS/play")), read("runtimes/macos/twinray"));
    assert!(holds(&read(&inside("Info.plist")), "<string>Крысы &amp; &lt;Mice&gt;: 2?</string>"));
    assert!(read(&inside("Resources/icon.icns")).starts_with(b"icns"));

    let program = inside(&format!("MacOS/own{}", std::env::consts::EXE_SUFFIX));
    copy_player(&folder.path(&program));
    assert!(folder.run(program, &["check"], 0)[0].contains("start.toml"));
}

#[test]
fn the_macos_program_of_a_blank_game_has_none_of_the_demos_art() {
    let folder = folder();
    folder.run(TWINRAY, &["new", "void", "--blank"], 0);
    let art = twinray_assets::file("textures/stone.png").unwrap();
    // It has no load commands, and so no signature.
    let program = [MACH_O, &[0; 28], stamps("player plain").as_bytes(), art].concat();
    folder.write("runtimes/macos/twinray", &program);
    let flags = "export void --runtime runtimes -o out --target macos";
    folder.run(TWINRAY, &Vec::from_iter(flags.split(' ')), 0);
    let exported = fs::read(folder.path("out/void.app/Contents/MacOS/play")).unwrap();
    assert!(exported.len() == program.len() && exported.ends_with(&vec![0; art.len()]));
}

#[test]
fn a_title_that_cannot_name_the_program_leaves_it_called_play() {
    let folder = folder();
    for title in ["Twinray Tales", "Play"] {
        folder.write("game/game.toml", manifest(title));
        export(&folder, "-o out --target windows", 0);
        assert_eq!(
            folder.files("out").join(" "),
            "ENGINE-LICENCES.txt game.toml id.toml levels/start.toml play"
        );
    }
}

#[test]
fn a_game_with_no_title_is_still_called_after_its_own_folder() {
    let folder = folder();
    folder.write("game/game.toml", "format = 1\nfirst_level = 'start.toml'\n[player]\nhealth = 9");
    export(&folder, "-o out --target windows", 0);
    assert_eq!(
        twinray_formats::GameFiles::open(Some(&folder.path("out"))).unwrap().title(),
        "game"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_windows_cannot_have_are_warned_of_for_every_target() {
    let folder = folder();
    for name in ["aux.txt", "why?.txt", "MIT", "mit"] {
        folder.write(&format!("game/LICENSES/{name}"), "words");
    }
    let stderr = export(&folder, "-o out --target macos", 0);
    for cause in ["AUX for a device", "does not allow ?", "only by case"] {
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_linux_program_is_stripped_and_reports_a_missing_game_in_a_dialog_without_waiting() {
    use std::os::unix::fs::PermissionsExt;
    use std::process::{Command, Stdio};

    use object::{Object, ObjectSection};

    let folder = folder();
    export(&folder, "-o out", 0);
    let sections = |program: &Path| {
        let bytes = fs::read(program).unwrap();
        let file = object::File::parse(&bytes[..]).unwrap();
        Vec::from_iter(file.sections().map(|it| it.name().unwrap().to_owned())).join(" ")
    };
    let [before, after] = [TWINRAY.as_ref(), &*folder.path("out/Rats")].map(sections);
    assert!(before.contains(".symtab") && after.contains(".text"));
    assert!(!after.contains(".symtab") && !after.contains(".debug_info"), "{after}");

    fs::rename(folder.path("out/Rats"), folder.path("Rats")).unwrap();
    // It stands in for the dialog, and stays open until the test reads the message from it.
    folder.write("bin/zenity", "#!/bin/sh\necho \"$@\" > \"$0.pipe\"\n");
    fs::set_permissions(folder.path("bin/zenity"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.run("/bin/sh", &["-c", "mkfifo bin/zenity.pipe"], 0);
    let mut click = Command::new(folder.path("Rats"));
    click.env_clear().env("PATH", folder.path("bin")).current_dir(folder.path(""));
    assert_eq!(click.stderr(Stdio::null()).status().unwrap().code(), Some(1));
    let (sender, receiver) = std::sync::mpsc::channel();
    let pipe = folder.path("bin/zenity.pipe");
    std::thread::spawn(move || sender.send(fs::read_to_string(pipe).unwrap()));
    let shown = receiver.recv_timeout(std::time::Duration::from_secs(60)).expect("a dialog");
    assert!(
        shown.contains("--title=Rats") && shown.contains("unpack the whole archive"),
        "{shown}"
    );
}
