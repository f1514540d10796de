//! LDtk's projects and level files.

use glam::IVec2;
use serde_json::{Value, json};
use twinray_formats::{ImportOptions, LoadedLevel, level_from_bytes, map_dependencies};
use twinray_level::TileKind;

use super::{
    ascii_map, assert_warns, face, load_with, picture, things, tile, tiled_folder, walls,
    with_legend, with_walls,
};
use crate::folder::{TempGame, assert_refused};

const ROOM: &str = "11111/10001/10001/11111";

/// An IntGrid layer of 16-pixel cells, from rows of digits that are separated by slashes.
fn int_grid(name: &str, rows: &str) -> Value {
    let values = Vec::from_iter(rows.chars().filter_map(|digit| digit.to_digit(10)));
    let height = rows.split('/').count();
    json!({
        "__identifier": name, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16,
        "__cWid": values.len() / height, "__cHei": height, "intGridCsv": values,
    })
}

fn entities(list: &[Value]) -> Value {
    json!({
        "__identifier": "Entities", "__type": "Entities", "__gridSize": 16, "__cWid": 5,
        "__cHei": 4, "entityInstances": list,
    })
}

/// An entity that fills the cell `[x, y]`.
fn entity(name: &str, [x, y]: [i32; 2], fields: &[(&str, Value)]) -> Value {
    let field = |(name, value): &(_, _)| json!({ "__identifier": name, "__value": value });
    json!({
        "__identifier": name, "__grid": [x, y], "__pivot": [0, 0], "px": [16 * x, 16 * y],
        "width": 16, "height": 16, "fieldInstances": Vec::from_iter(fields.iter().map(field)),
    })
}

/// `value` with `more` members.
fn with(mut value: Value, more: Value) -> Value {
    let Value::Object(more) = more else { panic!("{more} is no object") };
    value.as_object_mut().unwrap().extend(more);
    value
}

/// `layers` are from the top down, as LDtk lists them.
fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "externalRelPath": null, "layerInstances": layers })
}

/// Its IntGrid values from 3 have names, and its tileset is that of [`tiled_folder`].
fn project(levels: &[Value]) -> Value {
    let values = (3..).zip(["door", "floor", "water"]);
    let values = values.map(|(value, name)| json!({ "value": value, "identifier": name }));
    json!({
        "jsonVersion": "1.5.3", "levels": levels, "worlds": [],
        "defs": {
            "layers": [{ "uid": 1, "intGridValues": Vec::from_iter(values) }],
            "tilesets": [{ "uid": 2, "identifier": "Set", "relPath": "set.png", "tileGridSize": 2 }],
        },
    })
}

fn write<'a>(folder: &'a TempGame, name: &str, value: &Value) -> &'a TempGame {
    folder.write(name, format!("{value:#}"))
}

fn load_layers(layers: &[Value], options: ImportOptions) -> Result<LoadedLevel, String> {
    let folder = tiled_folder();
    load_with(write(&folder, "a.ldtk", &project(&[level("Room", layers)])), "a.ldtk", options)
}

fn load(layers: &[Value]) -> LoadedLevel {
    load_layers(layers, ImportOptions::default()).unwrap()
}

fn choosing(level: &str) -> ImportOptions {
    ImportOptions { ldtk_level: Some(level.into()), ..ImportOptions::default() }
}

#[test]
fn an_int_grid_has_its_own_size_wherever_its_lines_break() {
    let inside = format!("1{}1", "0".repeat(12));
    let cells = ["1".repeat(14), inside.repeat(8), "1".repeat(14)].concat();
    let cells = Vec::from_iter(cells.chars().map(String::from));
    let lines = Vec::from_iter(cells.chunks(35).map(|line| line.join(","))).join(",\n");
    let text = format!(
        r#"{{"levels": [{{"identifier": "Great_hall", "layerInstances": [{{"__identifier": "Walls",
            "__type": "IntGrid", "__cWid": 14, "__cHei": 10, "__gridSize": 16, "intGridCsv": [
            {lines}
        ]}}]}}]}}"#
    );
    for name in ["a.ldtk", "a.json"] {
        let loaded = TempGame::with_sample_art().write(name, &text).load(name).unwrap();
        assert_eq!(loaded.level.cells.size(), IVec2::new(14, 10));
        assert_eq!((walls(&loaded).matches('#').count(), &*loaded.level.name), (44, "Great hall"));
    }
}

#[test]
fn a_value_is_a_wall_unless_its_name_or_the_legend_says_otherwise() {
    let layers = [int_grid("IntGrid", "12111/10341/10501/11111")];
    let loaded = load(&layers);
    assert_eq!(walls(&loaded), "#####/#.D.#/#.#.#/#####");
    assert_eq!([face(&loaded, 0, 0), face(&loaded, 1, 0)], ["stone", "brick"]);
    assert_warns(&loaded, r#"the value 5 ("water") of the layer "IntGrid" could mean several"#);
    assert_warns(&loaded, "--legend '5=wall'");

    let loaded = load_layers(&layers, with_legend("5=start,2=grating")).unwrap();
    assert_eq!((&*ascii_map(&loaded), loaded.warnings.len()), ("#=###/#.D.#/#.P.#/#####", 0));
    assert_eq!(walls(&load(&[int_grid("IntGrid", "0000/0440/0000")])), "####/#..#/####");
}

#[test]
fn the_walls_are_the_int_grid_that_is_named_so_or_that_encloses_a_space() {
    let (spots, room) = ("00000/01000/00000/00000", "#####/#...#/#...#/#####");
    for name in ["Collisions", "Walls", "B"] {
        let loaded = load(&[int_grid("A", spots), int_grid(name, ROOM)]);
        assert_eq!(walls(&loaded), room, "{name}");
        assert_warns(&loaded, r#"the layer "A" has values that are left out"#);
    }
    let twins = [int_grid("A", ROOM), int_grid("B", &ROOM.replacen('0', "1", 1))];
    assert_refused(load_layers(&twins, ImportOptions::default()), "a.ldtk: no layer is called");
    assert_eq!(walls(&load_layers(&twins, with_walls("a")).unwrap()), room);
    assert_refused(load_layers(&twins, with_walls("C")), r#"a.ldtk: there is no layer "C""#);
}

#[test]
fn entities_are_known_by_their_names_tags_and_fields() {
    let list = [
        entity("PlayerStart", [1, 1], &[("facing", json!("South"))]),
        entity("Door", [2, 1], &[("key", json!("Red")), ("note", json!(null))]),
        entity("Item", [3, 1], &[("type", json!("Health"))]),
        with(entity("Skull", [1, 2], &[]), json!({ "__tags": ["actor", "enemy"] })),
        entity("Red_key", [2, 2], &[]),
        entity("Light", [3, 2], &[("color", json!("#102030")), ("radius", json!(48))]),
        entity("Camera", [3, 2], &[]),
    ];
    let loaded = load(&[entities(&list), int_grid("Walls", ROOM)]);
    let level = &loaded.level;
    assert_eq!(
        (&*ascii_map(&loaded), level.start.angle.to_512ths()),
        ("#####/#PD.#/#...#/#####", 128)
    );
    assert_eq!(things(&loaded), [("health", [3, 1]), ("enemy", [1, 2]), ("red_key", [2, 2])]);
    let TileKind::Door { latch, .. } = &tile(&loaded, 2, 1).kind else { panic!("no door") };
    assert_eq!(latch.lock.as_deref(), Some("red"));
    assert_eq!((level.lights[0].colour.0, level.lights[0].radius), (0x10_2030, 192));
    assert_warns(&loaded, r#"mean nothing to Twinray, such as "Camera"; 1 left out"#);
}

#[test]
fn an_entity_stands_where_ldtk_shows_it_and_an_enemy_patrols_its_points() {
    let points = json!([{ "cx": 3, "cy": 2 }, { "cx": 3, "cy": 1 }]);
    let mob = entity("Mob", [0, 0], &[("patrol", points)]);
    let mob = with(mob, json!({ "__pivot": [0.5, 1], "px": [24, 48], "height": 24 }));
    let loaded = load(&[entities(&[mob]), int_grid("Walls", ROOM)]);
    assert_eq!(loaded.level.things[0].patrol, [[96, 160], [224, 160], [224, 96]].map(IVec2::from));

    let moved = with(entities(&[entity("Player", [1, 1], &[])]), json!({ "__pxTotalOffsetX": 32 }));
    assert_eq!(ascii_map(&load(&[moved, int_grid("Walls", ROOM)])), "#####/#..P#/#...#/#####");
}

#[test]
fn tiles_give_the_walls_the_floor_and_the_things_their_images() {
    let placed = |x: i32, tile: i32, flips: i32| json!({ "px": [2 * x, 0], "src": [2 * tile, 0], "f": flips });
    let more = json!({
        "__gridSize": 2, "__tilesetDefUid": 2,
        "autoLayerTiles": [placed(0, 3, 1), placed(1, 4, 0)],
    });
    let region = json!({ "tilesetUid": 2, "x": 10, "y": 0, "w": 2, "h": 2 });
    let more_of_chest = json!({ "__tile": region, "px": [2, 0], "width": 2, "height": 2 });
    let chest = with(entity("Chest", [1, 0], &[]), more_of_chest);
    let loaded = load(&[entities(&[chest]), with(int_grid("Walls", "1001"), more)]);
    assert_eq!(picture(&loaded, face(&loaded, 0, 0)).pixels[..2], [[4, 1, 0, 255], [4, 0, 0, 255]]);
    assert_eq!(picture(&loaded, tile(&loaded, 1, 0).floor.as_ref().unwrap()).pixels[0][0], 5);
    assert_eq!(face(&loaded, 3, 0), "stone");
    assert_eq!(loaded.art.sprites[&loaded.level.things[0].sprite].frames[0][0].pixels[0][0], 6);
}

#[test]
fn the_first_level_is_read_unless_another_is_chosen_from_any_world() {
    let folder = tiled_folder();
    let room = |name, row| level(name, &[int_grid("Walls", row)]);
    let load = |options| load_with(&folder, "a.ldtk", options);
    write(&folder, "a.ldtk", &project(&[room("Hall", "100"), room("Cellar", "010")]));
    let first = load(ImportOptions::default()).unwrap();
    assert_eq!([walls(&first), walls(&load(choosing("cellar")).unwrap())], ["#..", ".#."]);
    assert_warns(&first, r#"has 2 levels, and only "Hall" is read; choose another with --ldtk"#);
    assert_refused(load(choosing("Celar")), r#"a.ldtk: there is no level "Celar""#);

    let worlds = json!({ "worlds": [
        { "identifier": "Day", "levels": [room("Hall", "100")] },
        { "identifier": "Night", "levels": [room("Hall", "001")] },
    ] });
    write(&folder, "a.ldtk", &with(project(&[]), worlds));
    assert_eq!(walls(&load(ImportOptions::default()).unwrap()), "#..");
    assert_eq!(walls(&load(choosing("Night/Hall")).unwrap()), "..#");
    assert_refused(load(choosing("Hall")), r#"a.ldtk: several levels are called "Hall""#);
}

#[test]
fn a_level_in_a_file_of_its_own_opens_from_that_file_or_from_its_project() {
    let folder = tiled_folder();
    let stub = json!({ "layerInstances": null, "externalRelPath": "a/Hall.ldtkl" });
    write(&folder, "a.ldtk", &project(&[with(level("Hall", &[]), stub)]));
    assert_refused(folder.load("a.ldtk"), r#"a.ldtk: "a/Hall.ldtkl" is missing"#);

    let hall = level("Hall", &[int_grid("Walls", "1031")]);
    write(&folder, "a/Hall.ldtkl", &hall);
    for name in ["a.ldtk", "a/Hall.ldtkl"] {
        assert_eq!(walls(&folder.load(name).unwrap()), "#.D#", "{name}");
    }
    let parts = map_dependencies(&folder.path(""), &[folder.path("a.ldtk")]);
    assert!(parts.iter().eq(["a/Hall.ldtkl"].map(std::path::Path::new)), "{parts:?}");

    let alone = write(&folder, "b/Hall.ldtkl", &hall).load("b/Hall.ldtkl").unwrap();
    assert_eq!(walls(&alone), "#.##");
    assert_warns(&alone, r#"its project "../b.ldtk" is missing"#);
}

#[test]
fn a_level_file_outside_the_game_is_refused() {
    let folder = tiled_folder();
    let stub = json!({ "layerInstances": null, "externalRelPath": "../../Hall.ldtkl" });
    write(&folder, "game/levels/a.ldtk", &project(&[with(level("Hall", &[]), stub)]));
    write(&folder, "Hall.ldtkl", &level("Hall", &[int_grid("Walls", ROOM)]));
    let refusal = folder
        .write("game/game.toml", "format = 1\nfirst_level = \"a.ldtk\"")
        .load("game")
        .unwrap_err();
    assert!(refusal.contains("is outside the game's folder"), "{refusal}");
}

#[test]
fn an_int_grid_from_before_ldtk_0_8_lists_only_the_cells_that_have_values() {
    let cells = json!([{ "coordId": 0, "v": 0 }, { "coordId": 2, "v": 1 }]);
    let old = with(int_grid("Walls", "0000"), json!({ "intGridCsv": null, "intGrid": cells }));
    assert_eq!(walls(&load(&[old])), "#.#.");
}

#[test]
fn a_broken_project_is_refused_with_its_cause() {
    for (more, cause) in [
        (json!({ "__cWid": 6 }), r#"the layer "Walls" should hold 24 values, but holds 20"#),
        (json!({ "__gridSize": 0 }), "a layer needs a __gridSize, a __cWid and a __cHei above 0"),
        (json!({ "__cHei": "tall" }), "this must be a number from -16777216 to 16777216"),
        (json!({ "__cWid": 99_999, "__cHei": 99_999 }), "cells in all its layers, which is the"),
    ] {
        let layers = [with(int_grid("Walls", ROOM), more)];
        let refusal = load_layers(&layers, ImportOptions::default()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let folder = TempGame::new();
    let load = |text: &str| folder.write("a.ldtk", text).load("a.ldtk");
    assert_refused(load("{\n\"levels\": [1,"), "a.ldtk:2:13: this is not well-formed JSON");
    assert_refused(load("[1, 2]"), "a.ldtk: is not an LDtk project or level");
}

/// The JSON pointer of every value in `value`, which is at `pointer`.
fn pointers(value: &Value, pointer: String) -> Vec<String> {
    let children: Vec<(String, _)> = match value {
        Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
        Value::Object(members) => members.keys().cloned().zip(members.values()).collect(),
        _ => Vec::new(),
    };
    let inner =
        children.iter().flat_map(|(key, child)| pointers(child, format!("{pointer}/{key}")));
    Vec::from_iter(inner).into_iter().chain([pointer]).collect()
}

#[test]
fn any_value_anywhere_gives_a_level_or_an_error_that_names_the_file() {
    let tile = json!({ "px": [0, 0], "src": [2, 0], "f": 3, "a": 0.5 });
    let offsets = json!({ "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 1, "__opacity": 1 });
    let grid = with(
        with(int_grid("Walls", "10/03"), offsets.clone()),
        json!({
            "__tilesetDefUid": 2, "autoLayerTiles": [tile],
        }),
    );
    let region = json!({ "__tile": { "tilesetUid": 2, "x": 0, "y": 0, "w": 2, "h": 2 } });
    let mob = with(entity("Mob", [1, 0], &[("patrol", json!([{ "cx": 0, "cy": 1 }]))]), region);
    let others = ["Door", "Light", "Exit"].map(|name| entity(name, [0, 1], &[]));
    let list = [&[mob][..], &others].concat();
    let whole = project(&[level("Room", &[with(entities(&list), offsets), grid])]);
    let folder = tiled_folder();
    let read =
        |value: &Value| level_from_bytes(&folder.path("a.ldtk"), value.to_string().as_bytes());
    assert_eq!(read(&whole).unwrap().things.len(), 1);

    let odd = json!([0, 1, -1, 0.5, 16_777_216, -16_777_216, 1e300, "", null, [], {}]);
    for pointer in pointers(&whole, String::new()) {
        for value in odd.as_array().unwrap() {
            let mut changed = whole.clone();
            *changed.pointer_mut(&pointer).unwrap() = value.clone();
            if let Err(error) = read(&changed) {
                assert!(folder.shorten(&error).starts_with("a.ldtk"), "{pointer} {value}: {error}");
            }
        }
    }
}
