//! Blank games, which have nothing of the demo.

use twinray_formats::{AssetKind, GameFiles, GameId, Pack};

use super::{GameFolder, TWINRAY, fs};

fn blank_game() -> GameFolder {
    let folder = GameFolder::with_a_small_game();
    folder.run(TWINRAY, &["new", "void", "--blank"], 0);
    folder
}

#[test]
fn a_blank_game_has_only_its_own_rules_and_files() {
    let folder = blank_game();
    assert_eq!(folder.run(TWINRAY, &["check", "void"], 0)[1], "");
    let files = GameFiles::open(Some(&folder.path("void"))).unwrap();
    let rules = files.rules().unwrap();
    assert!(rules.weapons.is_empty() && rules.ammo.is_empty() && rules.effects.is_empty());
    assert_eq!(Vec::from_iter(rules.kinds.keys()), ["decoration", "switch", "talker"]);
    assert_eq!(files.asset_names(AssetKind::Sprite), ["switch", "talker"]);
    assert!(files.asset_names(AssetKind::Sound).is_empty());
    let pack = files.pack(&GameId::of_path(&folder.path("void")), ["start.toml"]).unwrap();
    assert_eq!(Pack::read(&pack).unwrap().paths().find(|it| it.starts_with("builtin")), None);

    let level = fs::read_to_string(folder.path("void/levels/start.toml")).unwrap();
    folder.write("void/levels/start.toml", level.replace("\"wall\"", "\"stone\""));
    let [_, errors] = folder.run(TWINRAY, &["check", "void"], 1);
    assert!(errors.contains("no texture \"stone\" in textures/ of this blank game"), "{errors}");
}

#[test]
fn a_map_in_a_blank_game_is_made_of_its_default_textures() {
    let folder = blank_game();
    folder.write("void/levels/map.txt", "#######\n#P.D.E#\n#######\n");
    let files = GameFiles::open(Some(&folder.path("void"))).unwrap();
    let art = files.load("map.txt").unwrap().art;
    assert_eq!(Vec::from_iter(art.textures.keys()), ["ceiling", "door", "floor", "jamb", "wall"]);
    assert_eq!(Vec::from_iter(art.sprites.keys()), ["talker"]);
}

#[test]
fn a_level_that_is_converted_into_a_blank_game_brings_the_built_in_art_that_it_uses() {
    let folder = blank_game();
    folder.write("map.txt", "####\n#P.#\n####\n");
    folder.run(TWINRAY, &["convert", "map.txt", "void/levels/map.toml"], 0);
    folder.run(TWINRAY, &["check", "void/levels/map.toml"], 0);
}

#[test]
fn the_program_of_a_blank_game_has_none_of_the_demos_art_and_runs() {
    let folder = blank_game();
    folder.write("void/fonts/receipt.pdf", "private");
    folder.run(TWINRAY, &["export", "void", "-o", "out"], 0);
    assert!(!folder.path("out/fonts/receipt.pdf").exists());
    let name = format!("out/play{}", std::env::consts::EXE_SUFFIX);
    let has_art = |program: Vec<u8>| {
        ["textures/stone.png", "sprites/guard.png", "levels/keep.toml"].map(|path| {
            memchr::memmem::find(&program, twinray_assets::file(path).unwrap()).is_some()
        })
    };
    assert_eq!(has_art(fs::read(TWINRAY).unwrap()), [true; 3]);
    assert_eq!(has_art(fs::read(folder.path(&name)).unwrap()), [false; 3]);
    folder.run(&name, &["render", "out", "--renderer=cpu", "--size=32x24", "-o", "frame.png"], 0);
}
