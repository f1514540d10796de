//! Tests of the game view.

use std::process::Command;

use glam::{IVec2, Vec2};
use imgui::Key;
use twinray_shell::{RendererKind, RendererPreference, letterbox};
use twinray_studio::ui_render::Rasteriser;

use super::{HALL, PROGRAM, TestFolder, TestStudio};

pub(super) const LIT: &str = r##"
[lighting]
mode = "dynamic"
ambient = "#404050"

[[lights]]
x = 160
y = 200
radius = 300

[[emitters]]
name = "vent"
effect = "torch_fire"
x = 200
y = 100
"##;

const CUTSCENE: &str = r##"
[[cutscenes]]
name = "intro"
autoplay = true
commands = [
  { tick = 0, do = "move", x = 110, y = 200, duration = 80 },
  { tick = 0, do = "pan", angle = 460, duration = 80 },
  { tick = 5, do = "subtitle", text = "Ночь.", duration = 200 },
  { tick = 40, do = "fade", darkness = 8, duration = 40 },
  { tick = 100, do = "end" },
]
"##;

/// What `twinray render` makes of the level on disk.
pub(super) fn rendered(temp: &TestFolder, size: IVec2, flags: &[&str]) -> Vec<u32> {
    let mut command = Command::new(PROGRAM);
    command.args([
        "--as-player",
        "render",
        "--renderer=cpu",
        "--difficulty=hard",
        &format!("--size={}x{}", size.x, size.y),
    ]);
    command
        .arg(temp.path("game/levels/hall.toml"))
        .arg("-o")
        .arg(temp.path("frame.png"))
        .args(flags);
    assert!(command.env("TWINRAY_HOME", temp.path("home")).status().unwrap().success());
    let frame = image::open(temp.path("frame.png")).unwrap().into_rgb8();
    frame.pixels().map(|&image::Rgb([r, g, b])| u32::from_be_bytes([0, r, g, b])).collect()
}

impl TestStudio {
    /// The whole window as the CPU draws it, and the size of the game view.
    pub(super) fn window(&mut self) -> (Vec<u32>, IVec2) {
        self.wait_idle();
        self.frame_with(|drawn, editor| {
            let output = editor.frame_output();
            let (scene, size) = (output.scene.unwrap(), output.viewport_size);
            let mut renderer =
                RendererPreference { kind: RendererKind::Cpu, ..RendererPreference::default() }
                    .open()
                    .unwrap();
            renderer.render(scene).unwrap();
            letterbox(
                renderer.pixels().unwrap(),
                scene.projection.size(),
                &mut output.images.game_view(size).pixels,
                size,
            );
            let mut window = vec![0; 1440 * 900];
            Rasteriser::new(drawn, output.images).paint(
                &mut window,
                IVec2::ZERO,
                IVec2::new(1440, 900),
            );
            (window, size)
        })
    }

    fn shows_what_render_does(&mut self, temp: &TestFolder, flags: &[&str]) -> bool {
        let (window, size) = self.window();
        twinray_xvfb::contains_image(&window, 1440, &rendered(temp, size, flags), size.x as usize)
    }

    pub(super) fn game_view(&self) -> Vec2 {
        self.find("Game view").centre() + Vec2::new(180.0, 260.0)
    }
}

pub(super) fn still(temp: &TestFolder) -> TestStudio {
    let mut studio = TestStudio::start(temp, PROGRAM.as_ref());
    studio.state.preferences.animate = false;
    studio.state.open(&temp.path("game")).unwrap();
    studio.wait_idle();
    studio
}

#[test]
fn the_game_view_equals_render_in_each_look_and_view_and_after_an_edit() {
    let temp = TestFolder::new(&format!("{HALL}{LIT}"));
    let mut studio = still(&temp);
    let pose = "--pose=96,96,0";
    assert!(studio.shows_what_render_does(&temp, &[pose]));
    studio.keys(&[Key::B]);
    studio.click_cell(3, 2);
    assert!(!studio.shows_what_render_does(&temp, &[pose]), "the wall is not saved yet");
    studio.command(Key::S);
    assert!(studio.shows_what_render_does(&temp, &[pose]));
    studio.click_on("Modern");
    studio.click_on("Classic");
    assert!(studio.shows_what_render_does(&temp, &[pose, "--look=classic"]));
    studio.click_on("First person");
    studio.click_on("Isometric");
    assert!(studio.shows_what_render_does(&temp, &[pose, "--look=classic", "--view=isometric"]));
}

#[test]
fn the_game_view_equals_render_while_scrubbing_either_way() {
    let temp = TestFolder::new(&format!("{HALL}{LIT}{CUTSCENE}"));
    let mut studio = TestStudio::open(&temp);
    studio.keys(&[Key::F6]);
    studio.frames(3);
    let mut ticks = Vec::new();
    for part in [1.0, 0.3] {
        let [start, second] = ["0 s", "1 s"].map(|label| studio.find(label).at(0.0, 0.5));
        studio.click(start.lerp(second, part));
        let shown = studio.texts().into_iter().find_map(|text| text.strip_prefix("tick ")).unwrap();
        let tick: u32 = shown.split(' ').next().unwrap().parse().unwrap();
        assert!(studio.shows_what_render_does(&temp, &[&format!("--tick={tick}")]), "tick {tick}");
        ticks.push(tick);
    }
    assert!(ticks[0] > ticks[1] && ticks[1] > 0 && studio.shows("Cutscene camera"));
}

#[test]
fn the_free_camera_leaves_the_start_alone_and_a_click_selects() {
    let temp = TestFolder::new(HALL);
    let mut studio = still(&temp);
    // A click picks from the last picture that was drawn.
    studio.window();
    let middle = studio.game_view();
    studio.click(middle);
    assert!(studio.shows("Cell 4, 1"), "the door is straight ahead: {:?}", studio.texts());
    let before = studio.window().0;
    studio.hold(Key::W, true);
    studio.frames(70);
    assert!(studio.state.redraw_needs().is_moving);
    studio.hold(Key::W, false);
    assert!(studio.window().0 != before);
    studio.click(middle);
    assert!(!studio.shows("Cell 4, 1") && studio.steps() == 0, "it has flown through the door");
}

#[test]
fn a_texture_that_changes_on_disk_is_reloaded() {
    let temp = TestFolder::new(HALL);
    let mut studio = still(&temp);
    twinray_formats::write_png(&temp.path("game/textures/stone.png"), 1, 1, &[0xff_00ff]).unwrap();
    studio.wait_until(|studio| studio.state.is_busy());
    assert!(studio.shows_what_render_does(&temp, &["--pose=96,96,0"]));
}
