//! The commands that need no window, through the real binary.

mod bench;
mod bundle;
mod console;
mod export;
mod manual;
mod overwriting;
#[cfg(windows)]
mod windows_names;

use std::process::Output;

use assert_cmd::Command;
use image::RgbImage;
use serde_json::{Value, json};
use tempfile::TempDir;

const LEVEL: &str = r##"format = 1
start = { x = 96, y = 96, angle = 10 }
grid = '''
#######
#..D.|#
#######
'''
things = [{ sprite = "barrel", x = 170, y = 100 }]
lights = [{ kind = "pulse", x = 130, y = 96, radius = 300 }]
[legend]
"#" = { wall = "brick" }
"." = {}
"D" = { door = "door" }
"|" = { grating = "bars" }
"##;

/// A folder that holds `hall.toml`, to run commands in.
struct TestFolder(TempDir);

impl TestFolder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("hall.toml", LEVEL);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twinray"));
        command.env("TWINRAY_HOME", self.0.path().join("home"));
        // Without this variable, Mesa's look for Wayland complains on standard error.
        command.env("XDG_RUNTIME_DIR", self.0.path()).current_dir(&self.0).args(line.split(' '));
        command
    }

    /// Runs `line`, expects `code`, and returns standard output and standard error.
    fn run(&self, line: &str, code: i32) -> [String; 2] {
        outcome(self.command(line), code)
    }

    #[cfg(target_os = "linux")]
    fn run_with_no_driver(&self, line: &str, code: i32) -> [String; 2] {
        let mut command = self.command(line);
        command.env_remove("VK_DRIVER_FILES");
        command.env("VK_ICD_FILENAMES", "none").env("__EGL_VENDOR_LIBRARY_FILENAMES", "none");
        outcome(command, code)
    }

    fn render(&self, flags: &str) -> RgbImage {
        assert_eq!(self.run(&format!("render -o out.png {flags}"), 0)[0], "");
        image::open(self.0.path().join("out.png")).unwrap().into_rgb8()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(line, 0)[0]).unwrap()
    }
}

fn outcome(mut command: Command, code: i32) -> [String; 2] {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let printed = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(code), "{printed:#?}");
    printed
}

#[test]
fn schema_prints_a_levels_schema_unless_the_games_is_asked_for() {
    let folder = TestFolder::new();
    assert_eq!(folder.json("schema"), twinray_formats::level_schema());
    assert_eq!(folder.json("schema game"), twinray_formats::game_schema());
    assert!(folder.run("schema sprite", 2)[1].contains("level, game"));
}

#[test]
fn every_renderer_writes_the_same_picture_of_the_demo() {
    let folder = TestFolder::new();
    let reference = folder.render("--size 333x217 --renderer reference");
    assert_eq!(reference.dimensions(), (333, 217));
    assert!(reference.pixels().any(|pixel| pixel != reference.get_pixel(0, 0)));
    for renderer in ["cpu --threads 3", "gpu", "auto"] {
        assert!(
            folder.render(&format!("--size 333x217 --renderer {renderer}")) == reference,
            "{renderer}"
        );
    }
}

#[test]
fn the_pose_and_the_tick_choose_the_frame() {
    let folder = TestFolder::new();
    let render =
        |flags: &str| folder.render(&format!("hall.toml --renderer cpu --size 64x48 {flags}"));
    let start = render("--tick 0");
    assert!(render("--pose 96,96,10") == start && render("--tick 60") == start);
    assert!(render("--pose 96,96,11") != start && render("--tick 30") != start);
}

#[test]
fn a_pose_stands_on_its_cells_floor_even_after_that_has_moved() {
    let folder = TestFolder::new();
    let render = |x: i32, more: &str, flags: &str| {
        let level = format!(
            "format = 2\nstart = {{ x = {x}, y = 32, angle = 256 }}\nceiling_height = 200\n{more}\n\
             grid = '#..^'\nlegend = {{ '#' = {{ wall = 'brick' }}, '.' = {{}}, '^' = {{ floor_height = 72 }} }}"
        );
        folder.write("ledge.toml", &level);
        folder.render(&format!("ledge.toml --renderer cpu --size 64x48 {flags}"))
    };
    let lift =
        "triggers = [{ when = 'start', actions = [{ do = 'move_floor', cell = [3, 0], to = 9 }] }]";
    let [high, low] = ["", lift].map(|more| {
        let standing = render(224, more, "--tick 60");
        assert!(render(96, more, "--tick 60 --pose 224,32,256") == standing, "{more}");
        standing
    });
    assert!(high != low);
}

#[test]
fn the_isometric_view_is_480_by_270_and_scaled_by_whole_numbers() {
    let folder = TestFolder::new();
    let render = |flags: &str| folder.render(&format!("--view isometric --renderer {flags}"));
    let small = render("reference");
    assert_eq!(small.dimensions(), (480, 270));
    for (x, y, pixel) in render("gpu --size 1442x812").enumerate_pixels() {
        let inside = (1..1441).contains(&x) && (1..811).contains(&y);
        let expected = if inside { small.get_pixel((x - 1) / 3, (y - 1) / 3).0 } else { [0; 3] };
        assert_eq!(pixel.0, expected);
    }
}

#[test]
fn classic_is_scaled_up_with_square_pixels() {
    let folder = TestFolder::new();
    let small = folder.render("hall.toml --renderer cpu --look classic");
    assert_eq!(small.dimensions(), (320, 240));
    let large = folder.render("hall.toml --renderer cpu --look classic --size 800x480");
    for (x, y, pixel) in large.enumerate_pixels() {
        let expected =
            if (80..720).contains(&x) { small.get_pixel((x - 80) / 2, y / 2).0 } else { [0; 3] };
        assert_eq!(pixel.0, expected);
    }
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_to_write() {
    let folder = TestFolder::new();
    for (line, advice) in [
        ("render", "--output"),
        ("render -o hall.toml", "end its name with .png"),
        ("render -o a.png --size 0x10", "1x1 to 7680x4320"),
        ("render -o a.png --size 7681x10", "1x1 to 7680x4320"),
        ("render -o a.png --size big", "WIDTHxHEIGHT"),
        ("render -o a.png --pose 1,2", "three whole numbers"),
        ("render -o a.png --pose 1,2,512", "0 to 511"),
        ("render -o a.png --threads 0", "1..="),
        ("bench --frames 0", "1..="),
        ("parity --scenes 0", "1.."),
    ] {
        assert!(folder.run(line, 2)[1].contains(advice), "{line}");
    }
}

#[test]
fn a_failure_exits_with_1_and_names_the_file_the_place_and_the_cause() {
    let folder = TestFolder::new();
    folder.write("bad.toml", &LEVEL.replace("#..D", "#.XD"));
    for command in ["check", "render -o a.png", "parity", "bench", "play"] {
        let [printed, stderr] = folder.run(&format!("{command} bad.toml"), 1);
        assert!(
            printed.is_empty() && stderr.contains("bad.toml:5:3: 'X' is not in the legend"),
            "{stderr}"
        );
    }
    for (line, cause) in [
        ("check missing.toml", "missing.toml"),
        ("render hall.toml -o a.png --pose -1,96,0", "outside the level"),
        ("render hall.toml -o a.png --pose 448,96,0", "0,0 to 447,191"),
        ("render hall.toml -o no/folder/a.png --renderer cpu", "a.png"),
        ("render hall.toml -o a.png --adapter abacus", "no adapter matches 'abacus'"),
    ] {
        assert!(folder.run(line, 1)[1].contains(cause), "{line}");
    }
}

#[test]
fn check_counts_what_a_level_holds() {
    let folder = TestFolder::new();
    let summary = json!({
        "file": "hall.toml", "width": 7, "height": 3, "walls": 17, "doors": 1, "sprites": 1, "lights": 1,
        "enemies": 0, "pickups": 0, "triggers": 0, "cutscenes": 0, "leads_to": [],
        "start": { "x": 96, "y": 96, "angle": 10 },
    });
    assert_eq!(
        folder.json("check hall.toml --json"),
        json!({ "levels": [summary], "warnings": [] })
    );
    assert!(folder.run("check hall.toml", 0)[0].contains("walls 17, doors 1, sprites 1, lights 1"));
    folder.write("odd.toml", &LEVEL.replace("x = 170", "x = 10"));
    assert_eq!(folder.json("check odd.toml --json")["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn check_counts_enemies_and_pickups_and_tries_sounds_and_portals() {
    let folder = TestFolder::new();
    let more = "music = 'tune'\ntransitions = [{ cell = [1, 1], target = 'hall.toml', arrival = { x = 96, y = 96 } }]\n\
                things = [{ kind = 'hound', x = 96, y = 96 }, { kind = 'ammo', x = 96, y = 96 }, { kind = 'key', x = 96, y = 96 }, ";
    std::fs::create_dir(folder.0.path().join("sounds")).unwrap();
    folder.write("sounds/tune.wav", "not a sound");
    folder.write("a.toml", &LEVEL.replace("things = [", more));
    let [summary, warnings] = folder.run("check a.toml", 0);
    assert!(
        summary.contains("enemies 1, pickups 2") && summary.contains("leads to hall.toml"),
        "{summary}"
    );
    assert!(warnings.contains("tune.wav: "), "{warnings}");
    folder.write("a.toml", &LEVEL.replace("things = [", &more.replacen("x = 96", "x = 9", 1)));
    assert!(
        folder.run("check a.toml", 1)[1].contains("error: a.toml:9:65: the arrival at [9, 96]")
    );
}

#[test]
fn a_converted_map_draws_the_same_pixels() {
    let folder = TestFolder::new();
    folder.write(
        "map.cub",
        "NO a.png\nSO a.png\nWE a.png\nEA a.png\nF 1,2,3\nC 4,5,6\n1111\n1E01\n1111\n",
    );
    let wall = RgbImage::from_fn(8, 8, |x, y| image::Rgb([30 * x as u8, 30 * y as u8, 99]));
    wall.save(folder.0.path().join("a.png")).unwrap();
    assert!(folder.run("convert map.cub new/map.toml", 0)[0].ends_with("map.toml\n"));
    let [old, new] = ["map.cub", "new/map.toml"].map(|level| {
        folder.run(&format!("render {level} --renderer cpu --size 64x48 -o out.png"), 0);
        std::fs::read(folder.0.path().join("out.png")).unwrap()
    });
    assert!(old == new);
    assert!(folder.run("convert map.cub map.png", 2)[1].contains(".toml or .dat"));
    assert!(folder.run("convert hall.toml room.dat", 1)[1].contains("cannot hold a grating"));
}

#[test]
fn a_legend_is_taken_wherever_a_map_is() {
    let folder = TestFolder::new();
    folder.write("map.txt", "1111111\n1020091\n1111111\n");
    let legend = "map.txt --legend 2=door,9=start";
    let [summary, warnings] = folder.run(&format!("check {legend}"), 0);
    assert!(summary.contains("doors 1") && warnings.is_empty(), "{summary}{warnings}");
    folder.run(&format!("convert {legend} map.toml"), 0);
    let [told, converted] = [legend, "map.toml"].map(|level| {
        folder.run(&format!("render {level} --renderer cpu --size 64x48 -o out.png"), 0);
        std::fs::read(folder.0.path().join("out.png")).unwrap()
    });
    assert!(told == converted);
    assert!(folder.run("check map.txt --legend door", 2)[1].contains("SYMBOL=MEANING"));
}

#[test]
fn parity_reports_each_renderer_that_it_compared() {
    for line in ["parity --scenes 3 --seed 6", "parity hall.toml --scenes 3"] {
        let [report, _] = TestFolder::new().run(line, 0);
        assert!(report.lines().all(|line| line.ends_with("equal to the reference in 3 scenes")));
        assert!(report.starts_with("cpu: ") && report.contains("\ngpu: "), "{report}");
    }
}

#[test]
fn parity_accepts_a_tiny_or_narrow_size_and_either_look() {
    for flags in ["--size 8x8", "--size 1x1 --look classic", "--size 400x9 --look modern"] {
        let [report, _] =
            TestFolder::new().run(&format!("parity --renderer cpu --scenes 40 {flags}"), 0);
        assert!(report.contains("equal to the reference in 40 scenes"), "{flags}: {report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_only_what_needs_a_gpu_fails() {
    let folder = TestFolder::new();
    for line in ["parity --scenes 1", "render -o a.png --renderer gpu", "bench --renderer gpu"] {
        assert!(
            folder.run_with_no_driver(line, 1)[1].contains("no GPU adapter was found"),
            "{line}"
        );
    }
    let [_, why] = folder.run_with_no_driver("render hall.toml -o a.png", 0);
    assert_eq!(why, "Drawing on the CPU: no graphics adapter was found\n");
    let [list, _] = folder.run_with_no_driver("adapters", 0);
    assert_eq!(list, "auto picks the CPU renderer: no graphics adapter was found\n");
    let [table, why] = folder.run_with_no_driver("bench hall.toml --frames 1 --size 8x8", 0);
    assert!(table.lines().count() == 4 && why.contains("Leaving the GPU out"));
}

#[test]
#[cfg(target_os = "linux")]
fn adapters_lists_both_of_mesas_software_drivers() {
    let [list, _] = TestFolder::new().run("adapters", 0);
    assert!(
        list.contains("(Vulkan): software, known as lavapipe") && list.contains("(OpenGL)"),
        "{list}"
    );
    assert!(list.lines().last().unwrap().starts_with("auto picks "));
}

/// The Vulkan loader takes its drivers from the environment, so this needs a process of its own.
#[test]
#[ignore = "needs SwiftShader: run `cargo xtask test --swiftshader`"]
fn swiftshader_equals_the_reference() {
    let folder = TestFolder::new();
    // Two scenes in eight are of the demo, which leaves over 1,000 random ones.
    let mut command =
        folder.command("parity --scenes 1336 --hard --renderer gpu --adapter swiftshader");
    command.env_remove("VK_DRIVER_FILES");
    command.env("VK_ICD_FILENAMES", std::env::var_os("TWINRAY_SWIFTSHADER_ICD").unwrap());
    let [report, _] = outcome(command, 0);
    assert!(
        report.contains("SwiftShader") && report.contains("equal to the reference"),
        "{report}"
    );
}
