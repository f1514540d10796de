//! Packed games: what goes in, and that it loads as the folder does.

use std::io::{Cursor, Write};
use std::path::Path;

use twinray_formats::{GameFiles, GameId, LoadedLevel, Pack};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folder::{GREY, MINIMAL_LEVEL, TempGame};

/// A game that begins in `first`.
fn game(first: &str) -> TempGame {
    let folder = TempGame::with_sample_art();
    folder.write("game.toml", format!("format = 1\ntitle = 'Packed'\nfirst_level = '{first}'"));
    folder
}

fn pack(files: &GameFiles, levels: &[&str]) -> Vec<u8> {
    files.pack(&GameId::of_path(Path::new("a")), levels.iter().copied()).unwrap()
}

/// Packs `levels`, and checks that each comes back as it is in the folder.
fn assert_same_when_packed(files: &GameFiles, levels: &[&str]) -> Pack {
    let pack = Pack::read(&pack(files, levels)).unwrap();
    let packed = GameFiles::from_pack(&pack).unwrap();
    assert_eq!((packed.first(), packed.title()), (files.first(), files.title()));
    let sounds = |loaded: &LoadedLevel| {
        Vec::from_iter(loaded.sounds.iter().map(|(name, it)| (name.clone(), it.bytes().unwrap())))
    };
    for name in levels {
        let [old, new] = [files, &packed].map(|files| files.load(name).unwrap());
        assert_eq!((&old.file, &old.level), (&new.file, &new.level));
        assert!(old.rules == new.rules && old.art == new.art, "{name}");
        assert!(sounds(&old) == sounds(&new), "{name}");
    }
    pack
}

#[test]
fn the_demo_is_the_same_when_packed() {
    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let levels = ["keep.toml", "crypt.toml", "belfry.toml"];
    assert_same_when_packed(&GameFiles::open(Some(&demo)).unwrap(), &levels);
}

#[test]
fn only_what_the_levels_use_is_packed_and_each_name_finds_the_same_file() {
    let folder = game("a.toml");
    // `bell` is the game's Ogg, though the built-in sound of that name is packed too.
    let more = "music = 'bell'\nlegend.A = { wall = 'Own', floor = 'rug' }\n";
    folder.write("levels/a.toml", format!("{MINIMAL_LEVEL}{more}"));
    folder.write("levels/b.toml", format!("{MINIMAL_LEVEL}music = 'bell.wav'"));
    folder.write("sounds/bell.ogg", "OggS").write("sounds/unused.ogg", "OggS");
    for image in ["levels/textures/own.png", "levels/textures/own.glow.png", "textures/rug.bmp"] {
        folder.paint(image, [2, 2], |x, y| [x, y, 1, 255]);
    }
    folder.paint("textures/own.png", [1, 1], |_, _| GREY);
    let pack = assert_same_when_packed(&folder.game_files(""), &["a.toml", "b.toml"]);
    let has = |path: &str| pack.paths().any(|own| own == path);
    assert!(has("sounds/bell.ogg") && has("builtin/sounds/bell.flac"));
    assert!(!has("sounds/unused.ogg"));
    let textures = Vec::from_iter(pack.paths().filter(|path| path.contains("textures/")));
    let own = ["levels/textures/own.glow.png", "levels/textures/own.png"];
    assert_eq!(textures, [own[0], own[1], "textures/brick.png", "textures/rug.bmp"]);
}

#[test]
fn imported_maps_keep_their_names_and_each_keeps_its_own_images() {
    let folder = game("a.tmx");
    for (map, red) in [("a", 10), ("b", 20)] {
        let text = format!(
            r#"<map orientation="orthogonal" width="3" height="3" tilewidth="2" tileheight="2">
            <tileset firstgid="1" name="set" tilewidth="2" tileheight="2">
            <image source="../{map}/set.png"/></tileset>
            <layer name="Walls"><data encoding="csv">1,2,1,2,0,2,1,2,1</data></layer></map>"#
        );
        folder.write(&format!("levels/{map}.tmx"), text);
        folder.paint(&format!("{map}/set.png"), [4, 2], |x, y| [red, x, y, 255]);
    }
    folder.write("levels/grid.dat", "1111\n1001\n1111\n").write("levels/c.txt", "###\n#P#\n###\n");
    let files = folder.game_files("");
    let pack = assert_same_when_packed(&files, &["a.tmx", "b.tmx", "grid.dat", "c.txt"]);
    assert!(files.load("a.tmx").unwrap().art != files.load("b.tmx").unwrap().art);
    assert!(!pack.paths().any(|path| path.ends_with("/set.png")));
}

#[test]
fn an_ebln_room_keeps_its_texture_pack() {
    let folder = game("cellar.dat");
    folder.write("levels/cellar.dat", crate::ebln::bytes("cellar.dat"));
    for slot in (1..=8).chain(10..=15) {
        folder.paint(&format!("textures/{slot}.png"), [1, 1], |_, _| [slot, 0, 0, 255]);
    }
    assert_same_when_packed(&folder.game_files(""), &["cellar.dat"]);
}

#[test]
fn a_game_gives_the_same_bytes_wherever_and_whenever_it_is_packed() {
    let [one, other] = [(); 2].map(|()| {
        let folder = game("a.toml");
        pack(&folder.write("levels/a.toml", MINIMAL_LEVEL).game_files(""), &["a.toml"])
    });
    assert!(one == other);
    let mut archive = zip::ZipArchive::new(Cursor::new(one)).unwrap();
    assert_eq!(archive.by_index(0).unwrap().last_modified(), Some(zip::DateTime::DEFAULT));
}

/// The sample is never remade.
#[test]
fn a_pack_of_format_1_still_opens() {
    let pack = Pack::read(include_bytes!("../samples/game-v1.pack")).unwrap();
    assert_eq!((pack.id(), pack.title()), ("sample-0123456789abcdef", "Sample"));
    let loaded = GameFiles::from_pack(&pack).unwrap().load("a.tmx").unwrap();
    let red = |name: &str| loaded.art.textures[name].frames[0].pixels[0][0];
    assert_eq!(["imported", "beside", "own", "brick"].map(red), [1, 2, 3, 4]);
}

#[test]
fn a_damaged_or_newer_pack_is_refused() {
    let with_header = |header: &str| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("pack.json", SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(header.as_bytes()).unwrap();
        archive.finish().unwrap().into_inner()
    };
    let refusal = |bytes: &[u8]| Pack::read(bytes).unwrap_err().to_string();
    let whole = include_bytes!("../samples/game-v1.pack");
    for damaged in [&b"<html>"[..], &whole[..whole.len() / 2], &with_header("{\"format\":1}")] {
        assert!(refusal(damaged).starts_with("game.pack: is not a whole packed game: "));
    }
    assert!(refusal(&with_header("{\"format\":2}")).contains("format 2, which is newer"));
}
