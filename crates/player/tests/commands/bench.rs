//! `twinray bench`.

use std::collections::BTreeSet;

use quick_xml::events::Event;
use serde_json::json;

use crate::TestFolder;

#[test]
fn bench_times_every_renderer_and_both_baselines() {
    let report = TestFolder::new().json("bench --json --frames 2 --size 64x48 --threads 2");
    let results = report["results"].as_array().unwrap();
    let scenes = [
        "demo",
        "lit",
        "huge",
        "small",
        "isometric",
        "particles",
        "plain",
        "more-sprites",
        "more-lights",
        "keep",
        "hall",
        "heights",
        "steps",
        "wide-lights",
        "narrow-lights",
    ];
    let expected = scenes.map(|scene| {
        ["reference", "cpu", "fill", "gpu", "gpu-fill"].map(|renderer| (scene, renderer))
    });
    assert_eq!(results.len(), 5 * scenes.len());
    for (result, (scene, renderer)) in results.iter().zip(expected.concat()) {
        assert_eq!((&result["scene"], &result["renderer"]), (&json!(scene), &json!(renderer)));
        assert_eq!((&result["width"], &result["height"]), (&json!(64), &json!(48)));
        assert_eq!(result["adapter"].is_string(), renderer.starts_with("gpu"));
        assert_eq!(result["threads"] == 2, renderer == "cpu");
        assert_eq!(result["workgroup"].is_string(), renderer == "gpu");
        let stages = &result["stages_ms"];
        assert_eq!(stages.is_null(), renderer.ends_with("fill"));
        if !stages.is_null() {
            let busiest = if scene == "isometric" { "canvas" } else { "shade" };
            assert!(stages[busiest].as_f64().unwrap() > 0.0, "{result}");
        }
        assert!(result["p99_ms"].as_f64().unwrap() >= result["median_ms"].as_f64().unwrap());
    }
}

#[test]
fn bench_times_one_renderer_on_any_level() {
    let [table, _] =
        TestFolder::new().run("bench hall.toml --frames 1 --renderer cpu --look classic", 0);
    let rows: Vec<Vec<&str>> =
        table.lines().map(|row| row.split_whitespace().take(3).collect()).collect();
    assert_eq!(rows, [["scene", "size", "renderer"], ["hall.toml", "320x240", "cpu"]]);
}

#[test]
fn a_sweep_times_each_shape_of_workgroup_and_needs_a_gpu() {
    let line = "bench --scene lit --frames 1 --size 150x140 --sweep --json --renderer";
    let report = TestFolder::new().json(&format!("{line} gpu"));
    let shapes = report["results"].as_array().unwrap().iter().map(|row| row["workgroup"].as_str());
    let shapes = BTreeSet::from_iter(shapes.flatten());
    assert!(shapes.len() == 12 && shapes.contains("32x4, 8 rows"), "{shapes:?}");
    assert!(TestFolder::new().run(&format!("{line} cpu"), 1)[1].contains("--sweep needs a GPU"));
}

#[test]
fn the_chart_is_xml_with_a_dot_for_each_result_and_names_stay_text() {
    let folder = TestFolder::new();
    std::fs::rename(folder.0.path().join("hall.toml"), folder.0.path().join("R&D.toml")).unwrap();
    let report = folder.json("bench R&D.toml --frames 2 --size 64x48 --svg chart.svg --json");
    let svg = std::fs::read_to_string(folder.0.path().join("chart.svg")).unwrap();
    assert!(svg.contains(">R&amp;D.toml, 64×48<"), "{svg}");
    let (mut reader, mut dots) = (quick_xml::Reader::from_str(&svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Empty(tag) if tag.name().as_ref() == b"circle" => {
                let x = tag.try_get_attribute("cx").unwrap().unwrap().value;
                dots.push(str::from_utf8(&x).unwrap().parse::<u32>().unwrap());
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let results = report["results"].as_array().unwrap();
    assert_eq!(dots.len(), results.len());
    let mut plotted = Vec::from_iter(results.iter().map(|row| row["median_ms"].as_f64()).zip(dots));
    plotted.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert!(plotted.is_sorted_by_key(|&(_, x)| x), "{plotted:?}");
}

#[test]
fn a_chart_is_not_written_over_a_level_and_a_missing_folder_is_reported_at_once() {
    let folder = TestFolder::new();
    assert!(folder.run("bench --svg hall.toml", 2)[1].contains("end it with .svg"));
    assert!(folder.run("bench --svg gone/chart.svg", 2)[1].contains("no such folder"));
    folder.run("check hall.toml", 0);
}

#[test]
fn a_comparison_gives_the_ratio_to_the_same_scene_size_and_renderer() {
    let (folder, line) = (TestFolder::new(), "bench hall.toml --frames 1 --renderer cpu --size");
    let mut earlier = folder.json(&format!("{line} 64x48 --json"));
    assert!(earlier["results"][0]["ratio"].is_null());
    earlier["results"][0]["median_ms"] = json!(0.25);
    // As PowerShell's `>` writes it.
    let text = format!("\u{feff}{earlier:#}").replace('\n', "\r\n");
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    std::fs::write(folder.0.path().join("old.json"), bytes).unwrap();
    let now = &folder.json(&format!("{line} 64x48 --compare old.json --json"))["results"][0];
    let [ratio, median] = ["ratio", "median_ms"].map(|key| now[key].as_f64().unwrap());
    assert_eq!(format!("{ratio:.6}"), format!("{:.6}", std::ops::Mul::mul(median, 4.0)));

    let [table, warning] = folder.run(&format!("{line} 32x48 --compare old.json"), 0);
    let column = Vec::from_iter(
        table.lines().map(|row| row.split_whitespace().find(|it| ["ratio", "-"].contains(it))),
    );
    assert_eq!(column, [Some("ratio"), Some("-")]);
    assert!(warning.contains("no result with the same scene, size and renderer"), "{warning}");
    let [_, error] = folder.run(&format!("{line} 64x48 --compare hall.toml"), 1);
    assert!(error.contains("hall.toml: this is not the output of `bench --json`"), "{error}");
}

#[test]
fn counting_shows_that_no_invocation_goes_through_all_the_sprites_lamps_or_commands() {
    let line =
        "bench --count --json --frames 2 --scene particles --scene more-lights --scene isometric";
    let report = TestFolder::new().json(line);
    let count = |scene: &str, entry_point: &str| {
        let mut all = report["counts"].as_array().unwrap().iter();
        let row = all.find(|it| it["scene"] == scene && it["entry_point"] == entry_point).unwrap();
        ["invocations", "longest_loop"].map(|key| row[key].as_u64().unwrap())
    };
    assert_eq!(count("particles", "cast_column")[0], 1920);
    assert_eq!(count("particles", "shade_run"), [1920 * 136, 8]);
    assert_eq!(count("isometric", "shade_run"), [0, 0]);
    assert!(count("particles", "bin_sprites")[0] >= 16 * 10_000);
    for (scene, entry_point) in [
        ("particles", "shade_sprites"),
        ("more-lights", "light_patch"),
        ("isometric", "paint_pixel"),
    ] {
        assert!(
            (2..100).contains(&count(scene, entry_point)[1]),
            "{scene}: {:?}",
            count(scene, entry_point)
        );
    }
}
