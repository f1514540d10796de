//! What an export leaves out of a game's files. The tests of each format are beside its reader.

use twinray_formats::{GameFiles, Pack};

use super::*;

const SECRET: &str = "SECRET";

/// A game that has [`SECRET`] in all the places that must not be exported.
fn game() -> GameFolder {
    let folder = folder();
    let sample = |name: &str| {
        let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
        [&bytes, SECRET.as_bytes()].concat()
    };
    let photo = sample("../formats/tests/samples/images/baseline.jpg");
    let copies = "textures/stone.jpg icon.png credits.jpg art/wall.dat levels/sketch.jpg \
                  sprites/unused.jpg fonts/unused.jpg textures/stone.jpeg .backups/1/stone.jpg \
                  textures/.backups/stone.jpg";
    copies.split(' ').for_each(|name| folder.write(&format!("game/{name}"), &photo));
    let faces = ["NO", "SO", "WE", "EA"].map(|face| format!("{face} ../art/wall.dat\n"));
    folder.write("game/levels/maze.cub", faces.concat() + "F 0,0,0\nC 9,9,9\n\n111\n1N1\n111\n");
    folder.write("game/levels/start.toml", format!("{LEVEL}music = 'tune'"));
    folder.write("game/sounds/tune.mp3", sample("../sound/src/tests/samples/tone.mp3"));
    folder.write("game/levels/plan.psd", format!("8BPS\0\x01{SECRET}"));
    folder.write("game/CREDITS/me.tiff", format!("II*\0{SECRET}"));
    folder.write("game/textures/phone.jpg", format!("\0\0\0\x18ftypheic{SECRET}"));
    folder.write("runtimes/web/twinray_bg.wasm", format!("\0asm{}", stamps("player plain")));
    folder.write("runtimes/web/twinray.js", "");
    folder
}

#[test]
fn no_export_has_any_metadata_and_the_makers_files_are_not_changed() {
    let folder = game();
    let before = contents(&folder.path("game"));
    let art_of =
        |files: GameFiles| ["start.toml", "maze.cub"].map(|it| files.load(it).unwrap().art);
    let art_in = |name: &str| art_of(GameFiles::open(Some(&folder.path(name))).unwrap());
    for target in ["windows", "macos", "web"] {
        let stderr = export(&folder, &format!("-o {target} --target {target}"), 0);
        assert!(stderr.contains("phone.jpg is left out, since it cannot be read"), "{stderr}");
        // A pack stores JPEG and MP3 files without compression.
        for (path, bytes) in contents(&folder.path(target)) {
            assert!(!holds(&bytes, SECRET), "{}", path.display());
        }
        let art = match target {
            "web" => {
                let pack = Pack::read(&fs::read(folder.path("web/game.pack")).unwrap()).unwrap();
                assert!(pack.paths().any(|path| path == "sounds/tune.mp3"));
                art_of(GameFiles::from_pack(&pack).unwrap())
            }
            "macos" => art_in("macos/Rats.app/Contents/Resources"),
            _ => art_in(target),
        };
        assert!(art == art_in("game"), "{target}");
    }
    let files = "ENGINE-LICENCES.txt Rats art/wall.dat credits.jpg game.toml icon.png id.toml \
                 levels/maze.cub levels/start.toml play sounds/tune.mp3 sprites/unused.jpg \
                 textures/stone.jpg";
    assert_eq!(folder.files("windows").join(" "), files);
    assert!(contents(&folder.path("game")) == before);
}
