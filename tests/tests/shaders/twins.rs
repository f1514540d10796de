//! Every WGSL function has a Rust twin of the same name, or a reason why it has none.
//!
//! WGSL has no methods, so the twin of `lamp_cone` may be `Lamp::cone`. This test compares names,
//! and the parity tests compare results.

use std::collections::BTreeSet;
use std::path::Path;

use crate::{compile, stages};

/// Each file of `shaders/`, and the files of `crates/` that hold its twins.
const TWINS: [(&str, &str); 17] = [
    ("fixed", "fixed/src/angle fixed/src/colour fixed/src/wide"),
    ("grid", "grid/src/dda grid/src/heights grid/src/shape"),
    ("scene", "scene/src/lamp_bins scene/src/patch scene/src/run scene/src/texel"),
    (
        "bindings",
        "scene/src/inputs scene/src/map/mod scene/src/map/tops scene/src/patch scene/src/space",
    ),
    ("window", "reference/src/window"),
    ("tile_masks", "scene/src/buffers scene/src/inputs"),
    ("texture", "reference/src/texture"),
    ("surface", "reference/src/surface"),
    ("shadow", "reference/src/shadow"),
    ("lamp", "reference/src/lamp"),
    ("cast", "reference/src/cast"),
    ("sprites", "reference/src/sprites scene/src/sprite"),
    ("light", "reference/src/light scene/src/space"),
    ("shade", "reference/src/shade"),
    ("shade_opaque", "reference/src/shade"),
    ("shade_layers", "reference/src/shade"),
    ("draw_list", "reference/src/draw_list"),
];

/// The functions that have no twin, and why.
const EXCEPTIONS: [(&str, &str); 10] = [
    (
        "mul_wide divide_digit is_too_large square_root root_bit root_digit",
        "Rust has `i64` and `isqrt`",
    ),
    (
        "component cell_of corner_of is_within mul_div_each between are_level",
        "Rust has it as an operator or method",
    ),
    ("load_texel store_pixel", "Rust indexes a slice where WGSL has a texture"),
    (
        "run_address opaque_line masked_line unpack_run load_run store_run find_run finish_column",
        "Rust keeps a column's runs in vectors",
    ),
    ("next_item next_sprite next_command may_cover nth_tile", "Rust has iterators"),
    (
        "tile_count has_items list_tile listed_pixel list_layered_tiles list_painted_tiles draw_layers shade_sprites shade_masked",
        "the reference visits every screen tile",
    ),
    ("is_higher", "Rust has a closure, so that one trace can serve many heights"),
    ("light_patch", "it is `light_sample` for each sample of a patch"),
    (
        "patch_light corners_around light_between",
        "it is a part of `light_at` that many pixels share",
    ),
    (
        "draw_wall draw_plane plane_pixel square_key",
        "it is a loop of `shade_run`, or a part of one",
    ),
];

fn read(file: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file)).unwrap()
}

/// The name that follows `keyword` in `line`, unless that is a comment.
fn name_after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (_, rest) = line.split("//").next()?.split_once(keyword)?;
    rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
}

/// The names that a twin of a function in `rust` may have, with no underscores or capitals.
fn twin_names(rust: &str) -> BTreeSet<String> {
    let (mut names, mut owner) = (BTreeSet::new(), "");
    for line in rust.lines().take_while(|&line| line != "#[cfg(test)]") {
        if !line.is_empty() && !line.starts_with(' ') {
            owner = name_after(line, "impl ").unwrap_or("");
        }
        if let Some(name) = name_after(line, "fn ") {
            names.extend([name, &format!("{owner}{name}")].map(folded));
        }
    }
    names
}

fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

#[test]
fn every_wgsl_function_has_a_twin_or_is_a_listed_exception() {
    let (module, _) = compile(&stages());
    let functions = module.functions.iter().map(|(_, function)| function.name.clone().unwrap());
    let entry_points = module.entry_points.iter().map(|entry_point| entry_point.name.clone());
    let mut without_twin: BTreeSet<String> = functions.chain(entry_points).collect();
    for (shader, files) in TWINS {
        let rust = files.split(' ').map(|file| read(&format!("crates/{file}.rs")));
        let twins: BTreeSet<String> = rust.flat_map(|rust| twin_names(&rust)).collect();
        let wgsl = read(&format!("shaders/{shader}.wgsl"));
        for name in wgsl.lines().filter_map(|line| name_after(line, "fn ")) {
            if twins.contains(&folded(name)) {
                without_twin.remove(name);
            }
        }
    }
    for (names, reason) in EXCEPTIONS {
        for name in names.split(' ') {
            assert!(without_twin.remove(name), "`{name}` is no longer an exception ({reason})");
        }
    }
    assert!(without_twin.is_empty(), "these WGSL functions have no Rust twin: {without_twin:?}");
}
