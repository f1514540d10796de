use glam::IVec2;
use proptest::prelude::*;
use twinray_fixed::Fixed;
use twinray_formats::{builtin_rules, level_to_toml};
use twinray_grid::Grid;
use twinray_level::*;

use crate::arbitrary;
use crate::folder::{MINIMAL_LEVEL, TempGame, load_all};
use crate::script::SCRIPT;

fn written(level: &Level, previous: Option<&str>) -> String {
    level_to_toml(level, &builtin_rules(), previous)
}

/// What `text` becomes when `edit` is made to its level, which it must then read back as.
#[track_caller]
fn edited(text: &str, edit: impl FnOnce(&mut Level)) -> String {
    let folder = TempGame::with_sample_art();
    let mut level = folder.level(text).unwrap().level;
    edit(&mut level);
    let text = written(&level, Some(text));
    assert_eq!(renumbered(folder.level(&text).unwrap().level), renumbered(level), "{text}");
    text
}

/// With a tile for each cell, and no others, and whatever its file was called.
fn renumbered(level: Level) -> Level {
    let tiles = level.cells.values().iter().map(|&tile| level.tiles[usize::from(tile)].clone());
    let size = level.cells.size();
    let cells = Grid::from_fn(size, |cell| (cell.y * size.x + cell.x) as u16);
    Level { tiles: tiles.collect(), cells, default_name: String::new(), ..level }
}

fn key(x: i32) -> Thing {
    Thing::new("key", IVec2::new(x, 96))
}

#[test]
fn any_level_is_the_same_once_it_has_been_written_and_read() {
    let folder = TempGame::with_sample_art();
    proptest!(ProptestConfig::with_cases(100), |(level in arbitrary::level())| {
        prop_assert_eq!(&folder.level(written(&level, None)).unwrap().level, &level);
    });
}

#[test]
fn any_level_can_be_written_over_any_other_and_the_comments_stay() {
    let folder = TempGame::with_sample_art();
    proptest!(ProptestConfig::with_cases(60), |(old in arbitrary::level(), new in arbitrary::level())| {
        for old in [&*format!("# Every\n{}", written(&old, None)), SCRIPT] {
            let text = written(&new, Some(old));
            prop_assert!(text.starts_with("# Every"), "{}", text);
            prop_assert_eq!(renumbered(folder.level(&text).unwrap().level), renumbered(new.clone()));
            prop_assert_eq!(written(&new, Some(&text)), text);
        }
    });
}

#[test]
fn an_unchanged_level_changes_no_byte() {
    let ragged = MINIMAL_LEVEL.replace("####\n#..#\n####\n", "\n  ####  \n  #. .#\n  ##\n");
    let windows = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
    for text in [MINIMAL_LEVEL, SCRIPT, include_str!("../samples/level-v1.toml"), &ragged, &windows]
    {
        assert_eq!(edited(text, |_| {}), text);
    }
    for loaded in load_all(None).unwrap() {
        let text = twinray_assets::file(&format!("levels/{}", loaded.file)).unwrap();
        let text = str::from_utf8(text).unwrap();
        assert!(written(&loaded.level, Some(text)) == text, "{}", loaded.file);
    }
}

#[test]
fn a_fresh_file_is_laid_out_as_a_person_would_and_leaves_out_defaults() {
    let mut level = TempGame::with_sample_art().level(MINIMAL_LEVEL).unwrap().level;
    level.tiles.iter_mut().for_each(|tile| tile.floor = Some("grass".into()));
    let guard = builtin_rules().kinds["enemy"].thing("enemy", IVec2::new(100, 96));
    level.things = vec![guard, Thing { scale: Fixed(19_661), ..key(120) }];
    level
        .triggers
        .push(Trigger { toast: Some("A \"b\"\nc".into()), ..Trigger::new(TriggerEvent::KillAll) });
    let expected = r##"format = 1
start = { x = 96, y = 96 }
floor = "grass"
grid = '''
####
#..#
####
'''
things = [
  { kind = "enemy", x = 100, y = 96 },
  { sprite = "key", x = 120, y = 96, scale = 0.3 },
]

[legend]
"#" = { wall = "brick" }
"." = {}

[[triggers]]
when = "kill_all"
toast = "A \"b\"\nc"
"##;
    assert_eq!(written(&level, None), expected);
    assert_eq!(written(&level, Some("not = = TOML")), expected);
}

#[test]
fn an_edit_changes_only_its_own_value() {
    let moved = |level: &mut Level| level.things[0].position.x = 310;
    assert_eq!(edited(SCRIPT, moved), SCRIPT.replace("x = 300 #", "x = 310 #"));
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(edited(&windows(SCRIPT), moved), windows(&SCRIPT.replace("x = 300 #", "x = 310 #")));
    let painted = edited(SCRIPT, |level| level.cells[IVec2::new(4, 1)] = 0);
    assert_eq!(painted, SCRIPT.replace("#..D..R", "#..D#.R"));
    let unlocked = edited(SCRIPT, |level| {
        let TileKind::Door { latch, .. } = &mut level.tiles[4].kind else { panic!() };
        latch.lock = None;
    });
    assert_eq!(unlocked, SCRIPT.replace(", lock = \"red\"", ""));
    let named = edited(MINIMAL_LEVEL, |level| level.name = "Hall".into());
    assert_eq!(named, format!("{MINIMAL_LEVEL}name = \"Hall\"\n"));
}

#[test]
fn the_entries_of_a_list_keep_their_comments_as_others_come_and_go() {
    let list = |lines: &[&str]| format!("{MINIMAL_LEVEL}things = [\n{}\n]\n", lines.join("\n"));
    let [head, a, b, c] = [
        "  # Keys",
        "  { x = 70, y = 96, sprite = 'key' }, # first",
        "  {sprite='key',x=80,y=96}, # second",
        "  { sprite = 'key', x = 90, y = 96 }, # third",
    ];
    let (text, new) = (list(&[head, a, b, c]), "  { sprite = \"key\", x = 99, y = 96 },");
    assert_eq!(edited(&text, |level| drop(level.things.remove(0))), list(&[head, b, c]));
    assert_eq!(edited(&text, |level| drop(level.things.remove(1))), list(&[head, a, c]));
    assert_eq!(edited(&text, |level| drop(level.things.remove(2))), list(&[head, a, b]));
    assert_eq!(edited(&text, |level| level.things.insert(1, key(99))), list(&[head, a, new, b, c]));
    assert_eq!(edited(&text, |level| level.things.push(key(99))), list(&[head, a, b, c, new]));
    assert_eq!(edited(&text, |level| level.things.clear()), MINIMAL_LEVEL);
}

#[test]
fn a_new_entry_is_written_as_its_neighbours_are() {
    let entry = "[[things]]\nsprite = \"key\"\nx = 99\ny = 96\n\n";
    let last = edited(SCRIPT, |level| level.things.push(key(99)));
    assert_eq!(last, SCRIPT.replace("[dialogs.hermit]", &format!("{entry}[dialogs.hermit]")));
    let first = edited(SCRIPT, |level| {
        level.things.insert(0, key(99));
        level.triggers[1].cause = TriggerEvent::Switch { thing: 2 };
    });
    assert_eq!(first, SCRIPT.replace("# It has the key.", &format!("{entry}# It has the key.")));
}

#[test]
fn a_space_is_given_a_symbol_when_the_grid_would_lose_its_shape() {
    let spaced = MINIMAL_LEVEL.replace("#..#", "#. #");
    assert!(edited(&spaced, |level| level.cells[IVec2::new(2, 0)] = 2).contains("## #\n#. #\n"));
    let opened = edited(&spaced, |level| (0..3).for_each(|y| level.cells[IVec2::new(3, y)] = 2));
    assert!(opened.contains("###,\n#.,,\n"), "{opened}");
}

#[test]
fn every_tile_of_a_large_legend_gets_a_symbol() {
    let folder = TempGame::with_sample_art();
    let mut level = folder.level(MINIMAL_LEVEL).unwrap().level;
    level.tiles = vec![Tile::default(); 2500];
    level.cells = Grid::from_fn(IVec2::splat(50), |cell| (cell.y * 50 + cell.x) as u16);
    assert!(folder.level(written(&level, None)).unwrap().level == level);
}

#[test]
fn a_new_file_has_the_lowest_format_that_its_keys_need() {
    let mut level = TempGame::with_sample_art().level(MINIMAL_LEVEL).unwrap().level;
    assert!(written(&level, None).starts_with("format = 1\n"));
    level.remembered = false;
    assert!(written(&level, None).starts_with("format = 2\n"));
}

#[test]
fn an_edit_keeps_the_format_that_the_file_has_unless_it_adds_a_newer_key() {
    for head in ["format = 1\n", "format = 2\n"] {
        let text = edited(&MINIMAL_LEVEL.replace("format = 1\n", head), |level| {
            level.things.push(key(96));
        });
        assert!(text.starts_with(head), "{text}");
    }
    let typed = MINIMAL_LEVEL.replace("format = 1\n", "format = 1 # mine\n");
    let text = edited(&typed, |level| level.remembered = false);
    assert!(text.starts_with("format = 2 # mine\n"), "{text}");
}
