use std::sync::Arc;

use twinray_formats::{AssetKind, GameFiles};
use twinray_level::Rules;

use crate::folder::{GREY, MINIMAL_LEVEL, TempGame};

const GAME: &str = "format = 1\ntitle = 'A game'\nfirst_level = 'b.toml'\n";

fn game() -> TempGame {
    let folder = TempGame::with_sample_art();
    folder
        .write("game.toml", GAME)
        .write("levels/a.toml", MINIMAL_LEVEL)
        .write("levels/b.toml", MINIMAL_LEVEL);
    folder
}

/// The levels that were visited, the warnings and the errors.
fn lint(folder: &TempGame, name: &str) -> [Vec<String>; 3] {
    let mut files = Vec::new();
    let found = folder.game_files(name).lint(|loaded| files.push(loaded.file.clone()), |_| Ok(()));
    let errors = found.errors.iter().map(|error| folder.shorten(error)).collect();
    [files, found.warnings.iter().map(|warning| folder.shorten(warning)).collect(), errors]
}

fn leading_to(target: &str, x: i32) -> String {
    let level = MINIMAL_LEVEL.replace("= {}", "= { portal = 'portal' }");
    format!(
        "{level}[[transitions]]\ncell = [1, 1]\ntarget = '{target}'\narrival = {{ x = {x}, y = 96 }}"
    )
}

#[test]
fn game_files_give_the_title_the_levels_and_the_folders() {
    let folder = game();
    let (whole, named) = (folder.game_files(""), folder.game_files("levels/a.toml"));
    assert_eq!(
        (whole.title(), whole.is_game(), whole.levels()),
        ("A game", true, vec!["b.toml".into(), "a.toml".into()])
    );
    assert_eq!(
        (named.title(), named.is_game(), named.levels()),
        ("a", false, vec!["a.toml".into(), "b.toml".into()])
    );
    let expected = ["levels", "", "textures", "sprites"].map(|name| folder.path(name));
    assert_eq!((whole.folders(), named.folders()), (expected.to_vec(), expected.to_vec()));
    assert_eq!(
        folder
            .write("c.toml", MINIMAL_LEVEL)
            .write("d.toml", MINIMAL_LEVEL)
            .game_files("c.toml")
            .levels(),
        ["c.toml"]
    );
    let demo = GameFiles::open(None).unwrap();
    assert!(demo.is_game() && demo.folders().is_empty());
}

#[test]
fn each_load_reads_the_rules_again() {
    let folder = game();
    let game_files = folder.game_files("");
    folder.write("game.toml", format!("{GAME}player.health = 7"));
    assert_eq!(game_files.load("a.toml").unwrap().rules.player.health, 7);
}

#[test]
fn a_level_in_memory_is_validated_and_given_assets_as_its_file_would_be() {
    let folder = game();
    let game_files = folder.game_files("");
    let loaded = game_files.load("a.toml").unwrap();
    let load_assets = |level, rules| game_files.load_assets("a.toml", level, rules);
    assert!(load_assets(loaded.level.clone(), loaded.rules.clone()).unwrap() == loaded);
    let mut rules = Rules::clone(&loaded.rules);
    rules.player.health = 0;
    let message = load_assets(loaded.level.clone(), Arc::new(rules)).unwrap_err().to_string();
    assert!(message.starts_with("game.toml: player has health 0"), "{message}");
    let mut level = loaded.level;
    level.start.position.x = 0;
    assert!(
        load_assets(level, loaded.rules).unwrap_err().to_string().contains("the start is in cell")
    );
}

#[test]
fn the_games_assets_and_the_built_in_ones_can_be_listed_and_loaded_by_name() {
    let folder = game();
    folder.paint("textures/own.png", [2, 1], |_, _| GREY).write("sounds/hum.ogg", "OggS");
    let game_files = folder.game_files("");
    for (kind, names) in
        AssetKind::ALL.into_iter().zip([["own", "lava"], ["key", "tree"], ["hum", "bell"]])
    {
        let all = game_files.asset_names(kind);
        assert!(names.iter().all(|name| all.contains(&name.to_string())), "{all:?}");
        assert!(all.iter().all(|name| !name.contains('.')), "{all:?}");
    }
    assert_eq!(*game_files.texture("own").unwrap().frames[0].pixels, [GREY; 2]);
    assert_eq!(*game_files.sprite("key").unwrap().frames[0][0].pixels, [GREY]);
    assert_eq!(game_files.sound("hum").unwrap().bytes().unwrap(), b"OggS");
    assert!(game_files.sprite("own").is_err());
}

#[test]
fn a_lint_finds_every_broken_level_and_link() {
    let folder = game();
    folder
        .write("levels/a.toml", leading_to("B.toml", 96))
        .write("levels/b.toml", leading_to("a.toml", 96));
    assert_eq!(lint(&folder, ""), [vec!["b.toml", "a.toml"], vec![], vec![]]);
    folder
        .write("levels/c.toml", leading_to("a.toml", 9))
        .write("levels/d.toml", leading_to("a.toml", 999));
    folder
        .write("levels/e.toml", format!("{MINIMAL_LEVEL}next_level = 'aa.toml'"))
        .write("levels/f.toml", "");
    assert_eq!(
        lint(&folder, "")[2],
        [
            "levels/f.toml: the file is empty",
            "levels/c.toml:13:11: the arrival at [9, 96] is in cell [0, 1] of \"a.toml\", where a body cannot stand",
            "levels/d.toml:13:11: the arrival at [999, 96] is outside the grid of \"a.toml\"",
            "levels/e.toml:10:14: the way to \"aa.toml\" is broken: levels: there is no level \"aa.toml\"; did you mean \"a.toml\"?",
        ]
    );
}

#[test]
fn a_lone_levels_missing_targets_are_only_warnings_however_many_there_are() {
    let folder = TempGame::with_sample_art();
    let action = |number| format!("{{ do = 'go_to_level', level = '{number}.toml' }},");
    let actions = String::from_iter((0..23).map(action));
    folder.write(
        "a.toml",
        format!("{MINIMAL_LEVEL}[[triggers]]\nwhen = 'run'\nactions = [{actions}]"),
    );
    let [_, warnings, errors] = lint(&folder, "a.toml");
    assert_eq!((warnings.len(), errors), (21, vec![]));
    assert_eq!(warnings[20], "a: and 3 more links between levels are broken");
}

#[test]
fn a_lone_levels_portals_are_followed_and_a_missing_target_is_only_a_warning() {
    let folder = TempGame::with_sample_art();
    folder.write("a.toml", leading_to("b.toml", 96)).write("b.toml", leading_to("far.dat", 96));
    let [files, warnings, errors] = lint(&folder, "a.toml");
    assert_eq!((files, warnings.len(), errors), (vec!["a.toml".to_owned()], 1, vec![]));
    assert!(
        warnings[0].starts_with("b.toml:12:10: the way to \"far.dat\" is broken"),
        "{warnings:?}"
    );
}

#[test]
fn a_lint_reports_once_each_asset_that_the_rules_lack() {
    let folder = game();
    folder.write(
        "game.toml",
        format!("{GAME}props.urn = {{}}\nweapons.sword.attack.sound = 'swish'"),
    );
    let [_, warnings, _] = lint(&folder, "");
    let starts = [
        "game.toml:5:30: there is no sound \"swish\"",
        "game.toml:4:13: there is no sprite \"urn\"",
    ];
    assert!(
        warnings.len() == 2
            && warnings.iter().zip(starts).all(|(one, start)| one.starts_with(start)),
        "{warnings:?}"
    );
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_games_folder() {
    let files = "game.toml levels levels/a.toml levels/b.toml textures textures/brick.png \
                 textures/brick.toml sounds/hurt.wav";
    for name in files.split(' ') {
        let (folder, outside) = (game(), TempGame::new());
        folder.write("textures/brick.toml", "format = 1").write("sounds/hurt.wav", "RIFF");
        // The same link is followed while it stays inside.
        for (place, is_refused) in [(folder.path("store/it"), false), (outside.path("it"), true)] {
            std::fs::rename(folder.path(name).canonicalize().unwrap(), &place).unwrap();
            std::fs::remove_file(folder.path(name)).ok();
            std::os::unix::fs::symlink(&place, folder.path(name)).unwrap();
            let said = match crate::folder::load_all(Some(&folder.path(""))) {
                Ok(levels) => levels[0].warnings.concat(),
                Err(error) => error.to_string(),
            };
            assert_eq!(
                said.contains("leads out of the game's folder"),
                is_refused,
                "{name}: {said}"
            );
            assert_eq!(said.is_empty(), !is_refused, "{name}: {said}");
        }
    }
}

/// A level with a door that needs the red key.
fn locked(more: &str) -> String {
    format!(
        "{}legend.D = {{ door = 'door', lock = 'red' }}\n{more}",
        MINIMAL_LEVEL.replace("#..#", "#.D#")
    )
}

#[test]
fn a_locked_door_whose_key_is_nowhere_gives_a_warning() {
    let folder = game();
    let other_key = "things = [{ kind = 'key', x = 96, y = 96 }]";
    folder.write("levels/a.toml", locked(other_key)).write("lone.toml", locked(""));
    for (name, file, scope) in [
        ("", "levels/a.toml", "the game"),
        ("levels/a.toml", "levels/a.toml", "the game"),
        ("lone.toml", "lone.toml", "this level or those that it leads to"),
    ] {
        let expected = format!(
            "{file}:10:36: the door in cell [2, 1] needs the key \"red\", which is nowhere in \
             {scope}; place one, or have something drop it"
        );
        assert_eq!(lint(&folder, name)[1], [expected]);
    }
    // The key may be in a level that does not load.
    assert_eq!(lint(folder.write("levels/c.toml", "broken"), "")[1], [""; 0]);
}

#[test]
fn a_key_counts_however_it_is_given_and_in_whichever_level() {
    let folder = game();
    let rules = "enemies.hound.drops = 'red_key'\npickups.ring = { key = 'red', sprite = 'key' }";
    folder.write("game.toml", format!("{GAME}{rules}")).write("levels/a.toml", locked(""));
    for (thing, warnings) in [
        ("kind = 'red_key'", 0),
        ("kind = 'ring'", 0),
        ("kind = 'hound'", 0),
        ("kind = 'barrel', drops = 'ring'", 0),
        ("kind = 'hound', drops = 'ammo'", 1),
    ] {
        folder.write(
            "levels/b.toml",
            format!("{MINIMAL_LEVEL}things = [{{ {thing}, x = 96, y = 96 }}]"),
        );
        for name in ["", "levels/a.toml"] {
            let [_, said, errors] = lint(&folder, name);
            assert_eq!((said.len(), errors), (warnings, vec![]), "{thing}: {said:?}");
        }
    }
}

#[test]
fn a_locked_door_that_needs_no_key_gives_no_warning() {
    for level in [
        locked("things = [{ kind = 'switch', x = 96, y = 96, door = [2, 1] }]"),
        locked("triggers = [{ when = 'kill_all', opens = [[2, 1]] }]"),
        locked("").replace("lock =", "open = 1, lock ="),
        locked("").replace("#.D#", "#..#"),
    ] {
        let found = lint(game().write("levels/a.toml", &level), "");
        assert_eq!(found[1..], [[""; 0]; 2], "{level}");
    }
}

#[test]
fn only_the_first_few_missing_sounds_cost_a_place_and_a_suggestion() {
    let sound = |number| format!("{{ tick = 0, do = 'sound', name = 'gone{number}' }},");
    let level = |numbers: std::ops::Range<u32>| {
        format!(
            "{MINIMAL_LEVEL}[[cutscenes]]\ncommands = [{}]",
            String::from_iter(numbers.map(sound))
        )
    };
    let folder = game();
    folder.write("levels/b.toml", level(0..100)).write("levels/a.toml", level(100..101));
    let [_, warnings, _] = lint(&folder, "");
    assert!(warnings[..20].iter().all(|line| line.contains("or built in; ")), "{warnings:?}");
    assert_eq!(
        warnings[20..],
        [
            "levels/b.toml: and 80 more sounds are missing",
            "levels/a.toml:11:46: there is no sound \"gone100\" in sounds/ or built in"
        ]
    );
}

#[test]
fn a_loader_lists_the_folders_and_reads_the_rules_only_once() {
    let folder = game();
    let game_files = folder.game_files("");
    let loader = game_files.loader();
    let before = loader.load("a.toml").unwrap();
    folder
        .write("game.toml", format!("{GAME}player.health = 7"))
        .write("levels/c.toml", MINIMAL_LEVEL);
    folder.paint("textures/own.png", [1, 1], |_, _| GREY);
    assert!(Arc::ptr_eq(&before.rules, &loader.load("b.toml").unwrap().rules));
    assert!(loader.load("c.toml").is_err() && loader.texture("own").is_err());
    assert!(game_files.load("c.toml").is_ok() && game_files.texture("own").is_ok());
}
