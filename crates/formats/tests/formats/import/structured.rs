//! Files in which a line break is only white space.

use super::typed::{COMMAS, WALLS};
use super::walls;
use crate::folder::{TempGame, assert_refused};

/// The cells of [`COMMAS`] as one list, with `count` of them on each line.
fn wrapped(count: usize) -> String {
    let cells = Vec::from_iter(COMMAS.split_terminator([',', '\n']));
    Vec::from_iter(cells.chunks(count).map(|line| line.join(","))).join(",\n")
}

#[test]
fn a_list_is_not_cut_into_rows_where_its_lines_break() {
    let folder = TempGame::with_sample_art();
    for list in [wrapped(4), wrapped(7), wrapped(10)] {
        for (text, cause) in [
            (format!("[\n{list}\n]"), "is JSON but not a Tiled or LDtk map"),
            (format!("{{\"cells\": [\n{list}\n]}}"), "is JSON but"),
            (format!("{{\"width\": 5, \"height\": 4, \"cells\": [\n{list}\n]}}"), "is JSON but"),
            (format!("{{\"cut\": \"short\", \"cells\": [\n{list}"), "is JSON but"),
            (format!("<level>\n<cells>\n{list}\n</cells>\n</level>"), "is XML but not a Tiled"),
            (format!("[level]\ncells = [\n{list}\n]"), "is a file of keys and values"),
            (format!("name: cellar\ncells: [\n{list}\n]"), "is a file of keys and values"),
        ] {
            assert_refused(folder.write("a.map", text).load("a.map"), &format!("a.map: {cause}"));
        }
    }
    let code = format!("int map[] = {{\n{}\n}};", wrapped(7));
    assert_refused(folder.write("a.c", code).load("a.c"), "a.c:2: the lines of this list are not");
}

#[test]
fn rows_are_read_where_brackets_quotes_or_the_size_mark_them() {
    let folder = TempGame::with_sample_art();
    let (list, arrays) = (wrapped(5), COMMAS.trim().replace('\n', "],\n["));
    let strings = WALLS.replace('/', "\",\n\"");
    for text in [
        format!("{{\"name\": \"cellar\", \"cells\": [[{arrays}]]}}"),
        format!("{{\n\"rows\": [\n\"{strings}\"\n]\n}}"),
        format!("[\n\"{strings}\"\n]"),
        format!("{{\"width\": 5, \"height\": 4, \"cells\": [\n{list}\n]}}"),
        format!("const level = {{\n  name: 'a',\n  map: [\n{list}\n]}};"),
        format!("<!DOCTYPE html>\n<script>\nvar map = [\n\"{strings}\"\n];\n</script>"),
        format!("<level width=\"5\">\n{list}\n</level>"),
    ] {
        let loaded = folder.write("a.json", &text).load("a.json");
        assert_eq!(loaded.as_ref().map(walls).as_deref(), Ok(WALLS), "{text}");
    }
}

#[test]
fn the_width_of_something_else_does_not_mark_rows() {
    let text = format!(
        r#"{{"icon": {{"width": 10, "height": 10}}, "cells": [{}{}]}}"#,
        "\n",
        wrapped(10) + "\n"
    );
    assert_refused(TempGame::new().write("a.json", text).load("a.json"), "a.json: is JSON but");
}

#[test]
fn a_structured_file_with_no_grid_is_not_read_as_art() {
    let folder = TempGame::new();
    for text in [
        "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": 3,\n  \"d\": 4\n}",
        "[\n{\"a\":0},\n{\"a\":0},\n{\"a\":0},\n{\"a\":0}\n]",
        "<a>\n<b/>\n<b/>\n<b/>\n</a>",
        "x = 10\ny = 20\nz = 30\n",
    ] {
        let refusal = folder.write("a.txt", text).load("a.txt").unwrap_err();
        let names = ["a.txt: is JSON", "a.txt: is XML", "a.txt: is a file of keys"];
        assert!(names.iter().any(|name| refusal.starts_with(name)), "{refusal}");
    }
}
