//! Plain grids.

use glam::IVec2;
use twinray_formats::LoadedLevel;

use super::typed::{COMMAS, MAP, WALLS, spellings};
use super::{ascii_map, assert_warns, face, walls};
use crate::folder::{TempGame, assert_refused};

fn grid(text: impl AsRef<[u8]>) -> Result<LoadedLevel, String> {
    TempGame::with_sample_art().write("a.txt", text).load("a.txt")
}

#[test]
fn every_way_of_writing_a_grid_gives_the_same_walls() {
    let folder = TempGame::with_sample_art();
    for text in spellings() {
        let loaded = folder.write("a.map", &text).load("a.map");
        assert_eq!(loaded.as_ref().map(walls).as_deref(), Ok(WALLS), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{COMMAS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(walls(&folder.write("a.dat", utf16).load("a.dat").unwrap()), WALLS);
}

#[test]
fn each_number_has_a_texture_of_its_own() {
    let loaded = grid(COMMAS).unwrap();
    assert_eq!([face(&loaded, 0, 0), face(&loaded, 3, 1)], ["stone", "brick"]);
}

#[test]
fn p_and_at_are_the_start_and_face_the_longest_view() {
    for start in ["P", "@"] {
        let loaded = grid(format!("######\n#...{start}#\n#....#\n######")).unwrap();
        assert_eq!(ascii_map(&loaded), "######/#...P#/#....#/######");
        assert_eq!((loaded.level.start.angle.to_512ths(), loaded.warnings.len()), (256, 0));
    }
}

#[test]
fn a_map_with_no_start_gets_one_in_its_largest_enclosed_space() {
    let loaded =
        grid("..........\n.#######..\n.#.#...#..\n.###...#..\n...#...#..\n...#####..").unwrap();
    assert_eq!(loaded.level.start.position / 64, IVec2::new(5, 3));
    assert_eq!(loaded.warnings, ["a.txt: the map has no start, so play begins in cell [5, 3]"]);
}

#[test]
fn a_symbol_that_could_mean_several_things_is_named_with_its_reading() {
    let loaded = grid("WWWWWWW\nWP-S-EW\nW-SDk-W\nWWWWWWW").unwrap();
    assert_eq!(ascii_map(&loaded), "#######/#P....#/#..D..#/#######");
    let kinds: Vec<&str> = loaded.level.things.iter().map(|thing| &*thing.kind).collect();
    assert_eq!(kinds, ["decoration", "enemy", "decoration", "key"]);
    assert_warns(&loaded, r#"a.txt:1: "W" could mean several things, and is read as a wall"#);
    assert_warns(&loaded, r#"a.txt:2: "-" could mean several things, and is read as floor"#);
    assert_warns(&loaded, r#"a.txt:3: "D" could mean several things, and is read as a door"#);
}

#[test]
fn a_symbol_is_guessed_from_those_around_it() {
    for (text, expected) in [
        ("+---+\n| @ |\n+---+", "#####/#.P.#/#####"),
        ("11111\n1S001\n11111", "#####/#P..#/#####"),
        ("BBBBB\nB..@B\nBBBBB", "#####/#..P#/#####"),
        ("22222\n21112\n22222", "#####/#.P.#/#####"),
        ("0,0,0,0\n0,-1,P,0\n-1,-1,-1,-1\n-1,-1,-1,-1", "####/#.P#/..../...."),
        ("#######\n#@abc.#\n#######", "#######/#P....#/#######"),
    ] {
        assert_eq!(ascii_map(&grid(text).unwrap()), expected, "{text}");
    }
}

#[test]
fn what_is_around_the_grid_is_left_out_with_a_warning() {
    let loaded = grid(format!("My first level\n{COMMAS}\n{}", COMMAS.replace('0', "7"))).unwrap();
    assert_eq!(walls(&loaded), WALLS);
    assert_warns(&loaded, "a.txt:1: this is left out, with all else but the grid in lines 2 to 5");
}

#[test]
fn what_is_not_a_grid_is_refused() {
    assert_refused(grid("Dear reader,\nthere is no map here.\n"), "a.txt: is not a level");
    assert_refused(grid(b"\x89PNG\r\n\x1a\n\0\0"), "a.txt: is not a level");
    assert_refused(grid("###\n###"), "a.txt: the map has no open cell");
    assert_refused(grid(COMMAS.replace('2', "2.75")), r#"a.txt:2: "2.75" is not a whole number"#);
    assert_refused(grid("#####\n#\t#\n#####"), "a.txt:2: a tab has no width");
}

#[test]
fn a_grid_may_reach_the_limit_and_no_further() {
    let rows = |width, height| format!("{}\n", "0".repeat(width)).repeat(height);
    assert_eq!(grid(rows(1024, 3)).unwrap().level.cells.size(), IVec2::new(1024, 3));
    assert_refused(grid(rows(1025, 3)), "a.txt: the map is 1025×3 cells");
    assert_refused(grid(rows(3, 100_000)), "a.txt:1033: the map is larger than 1024×1024 cells");
}

#[test]
fn rows_that_look_like_comments_notes_or_labels_are_kept() {
    for (text, expected) in [
        ("#######\n#P....#\n#.EKH.D\n#######", "#######/#P....#/#.....D/#######"),
        (
            "11111111\n10P00001\n10011111\n1001\n1111",
            "########/#.P....#/#..#####/#..#..../####....",
        ),
        ("1 1 1 1 1\n1 0 P 0 1\n1 0 1 1 1\n1 0 1\n1 1 1", "#####/#.P.#/#.###/#.#../###.."),
        ("1,2,3,4,5\n1,0,P,0,1\n1,1,1,1,1", "#####/#.P.#/#####"),
        ("111\n2P1\n301\n411", "###/#P#/#.#/###"),
        ("# 5x3\n#####\n#P..#\n#####", "#####/#P..#/#####"),
        ("1 1 1\n1 P 1\n1 1 1\n\n12 12 12\n12 13 12\n12 12 12", "###/#P#/###"),
    ] {
        assert_eq!(ascii_map(&grid(text).unwrap()), expected, "{text}");
    }
    assert_warns(
        &grid("####\n#P.#\n####\n\n####\n#..#\n####").unwrap(),
        "a.txt:5: this is left out",
    );
    assert_refused(
        grid("1 1 1\n1 0 1\n1 10.5 1\n1 1 1"),
        r#"a.txt:3: "10.5" is not a whole number"#,
    );
    let one_line =
        TempGame::with_sample_art().write("a.dat", "[[1,1,1],[1,0,1],[1,1,1]]").load("a.dat");
    assert_eq!(ascii_map(&one_line.unwrap()), "###/#P#/###");
}

#[test]
fn a_row_of_an_array_with_a_word_in_it_is_refused_and_not_left_out() {
    assert_refused(grid("[[null,1,1],[1,0,1],[1,0,1],[1,1,1]]"), r#"a.txt:1: "null" is not a"#);
    assert_refused(grid("[[1,1,1],\n[1,0,1],\n[1,None,1],\n[1,1,1]]"), r#"a.txt:3: "None" is not"#);
}

#[test]
fn a_map_and_a_level_take_the_same_encodings() {
    let folder = TempGame::with_sample_art();
    let texts = [("a.txt", COMMAS), ("a.cub", MAP), ("a.toml", crate::folder::MINIMAL_LEVEL)];
    for (name, text) in texts {
        let clean = folder.write(name, text).load(name);
        let units = Vec::from_iter(format!("\u{feff}{text}").encode_utf16());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(units.iter().copied().flat_map(order));
            assert!(clean.is_ok() && folder.write(name, bytes).load(name) == clean, "{name}");
        }
        let latin = [b"# caf\xe9 noir\n", text.as_bytes()].concat();
        assert_refused(
            folder.write(name, latin).load(name),
            &format!("{name}:1:6: this is not UTF-8"),
        );
    }
}

/// To look through the long row once for each short one would take hours.
#[test]
fn one_endless_row_among_many_short_ones_is_refused_at_once() {
    let (long, notes) = ("1".repeat(1 << 21), "1\n".repeat(50_000));
    let spaced_out = format!("{long}\n{}", "1001\n\n\n".repeat(50_000));
    for (text, line) in [(spaced_out, 1), (format!("{notes}{long}\n{notes}"), 50_001)] {
        assert_refused(grid(text), &format!("a.txt:{line}: the map is larger than 1024×1024"));
    }
}
