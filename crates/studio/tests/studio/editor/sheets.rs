//! The sheet editor.

use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage};
use imgui::Key;
use twinray_formats::{AssetKind, GameFiles};
use twinray_level::{Sheet, Texture};

use super::{HALL, TestFolder, TestStudio};

const EYE: [u8; 4] = [255, 40, 30, 255];
const HAND_WRITTEN: &str = "# Drawn by me.\r
format = 1\r
cell   = [24, 32]   # a frame\r
\r
# It stands.\r
[[states]]\r
name = 'idle'\r
frames = [0, 1]  # breathing\r
\r
[[states]]\r
name = 'dance'\r
frames = [2, 10]\r
ticks_per_frame = 4 # fast\r
";

/// A pixel of a robot of 24×32, whose arms are higher in each frame.
fn robot(x: u32, y: u32, frame: u32) -> Rgba<u8> {
    Rgba(match (x, y) {
        (8..16, 5..9) => EYE,
        (6..18, 2..12) => [170, 180, 190, 255],
        (7..17, 12..24) | (7..10 | 14..17, 24..32) => [90, 110, 140, 255],
        (2..22, _) if y / 2 == 11 - frame / 2 => [200, 160, 20 * frame as u8, 255],
        _ => [0; 4],
    })
}

impl TestFolder {
    /// A game with a sprite of 11 frames, one above the other.
    fn with_robot(level: &str) -> Self {
        let temp = Self::new(level);
        let pole = RgbaImage::from_fn(24, 32 * 11, |x, y| robot(x, y % 32, y / 32));
        pole.save(temp.path("game/sprites/robot.png")).unwrap();
        temp
    }

    fn game_files(&self) -> GameFiles {
        GameFiles::open(Some(&self.path("game"))).unwrap()
    }

    fn sheet(&self, name: &str) -> Sheet {
        self.game_files().sprite(name).unwrap()
    }

    /// Each state of the robot as `name frames×ticks`, with `once` if it does not loop.
    fn states(&self) -> Vec<String> {
        let clips = self.sheet("robot").clips.into_iter();
        let once = |looping| if looping { "" } else { " once" };
        clips
            .map(|it| {
                format!("{} {:?}×{}{}", it.name, it.frames, it.ticks_per_frame, once(it.looping))
            })
            .collect()
    }
}

impl TestStudio {
    fn editing(temp: &TestFolder, kind: AssetKind, name: &str) -> Self {
        let mut studio = Self::open(temp);
        studio.state.edit_sheet(kind, name);
        studio.frames(4);
        studio.find("Sheet editor");
        studio
    }

    /// The foremost text that starts with `start`.
    #[track_caller]
    pub(super) fn find_starting(&self, start: &str) -> Vec2 {
        let texts = self.texts();
        let text = texts.iter().rfind(|text| text.starts_with(start));
        self.find(text.unwrap_or_else(|| panic!("{start:?} is not among {texts:?}"))).centre()
    }

    /// The point that is `across` points from the start of a row. Panels behind the window have text
    /// on the same line, so its fields are found by their place.
    fn in_row(&self, label: &str, across: f32) -> Vec2 {
        self.find(label).at(0.0, 0.5) + Vec2::X * across
    }

    /// Types into the first field of a row, or the second if it `is_second`.
    fn type_in_row(&mut self, label: &str, is_second: bool, text: &str) {
        let field = self.in_row(label, if is_second { 345.0 } else { 220.0 });
        self.enter(field, text);
    }

    /// Clicks the tick box or the list of a row.
    fn click_in_row(&mut self, label: &str) {
        let field = self.in_row(label, 167.0);
        self.click(field);
    }

    /// A point in the image that is in a frame, just past its number.
    fn frame_label(&self, frame: usize) -> Vec2 {
        let (left, right) = (self.find("Clear").min.x, self.find("Grid").min.x);
        let mut labels = self.find_all(&frame.to_string()).into_iter().rev();
        labels.find(|label| (left..right).contains(&label.min.x)).unwrap().at(1.0, 0.5) + 12.0
    }

    fn add_state(&mut self, name: &str, [first, last]: [usize; 2]) {
        self.click_on("Add");
        self.click_on(name);
        let (from, to) = (self.frame_label(first), self.frame_label(last));
        self.drag(from, to);
    }

    /// The middle of the preview.
    fn preview(&self) -> Vec2 {
        Vec2::new(self.find("Grid").min.x + 197.0, self.find("Sheet editor").max.y + 170.0)
    }
}

#[test]
fn a_column_of_frames_becomes_an_enemy_with_no_text_file() {
    let temp = TestFolder::with_robot(HALL);
    let mut studio = TestStudio::open(&temp);
    studio.click_card("Sprites", "robot");
    let card = studio.find("robot");
    studio.right_click(card);
    studio.click_on("Edit sheet…");
    assert!(!temp.path("game/sprites/robot.toml").exists());
    studio.click_on("Guess the grid");
    assert_eq!(temp.read("game/sprites/robot.toml"), "format = 1\ncell = [24, 32]\n");

    studio.click_on("States");
    for frame in [0, 1] {
        let label = studio.frame_label(frame);
        studio.click(label);
    }
    studio.add_state("walk", [2, 5]);
    studio.click_on("Ping-pong");
    studio.type_in_row("Time a frame", false, "5");
    studio.add_state("die", [10, 8]);
    studio.click_on("Reverse");
    studio.add_state("custom", [6, 7]);
    studio.click_on("Rename");
    studio.type_text("wave");
    studio.keys(&[Key::Enter]);
    studio.click_in_row("Looping");
    studio.type_in_row("Anchor", true, "30");
    let states = [
        "idle [0, 1]×8",
        "walk [2, 3, 4, 5, 4, 3]×5",
        "die [8, 9, 10]×8 once",
        "wave [6, 7]×8 once",
    ];
    assert_eq!(temp.states(), states);
    assert_eq!(temp.sheet("robot").anchor, Some(IVec2::new(12, 30)));

    // Its keys do not reach the map, and Escape leaves the level as it was.
    studio.command(Key::Z);
    assert_eq!(temp.sheet("robot").anchor, None);
    studio.keys(&[Key::Escape]);
    assert!(!studio.shows("Sheet editor") && studio.steps() == 0);
    assert_eq!(temp.states(), states);
}

#[test]
fn a_frame_can_be_held_moved_and_removed() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", "format = 1\ncell = [24, 32]\nframes = 4");
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.click_on("#1");
    let ticks = studio.find("8 ticks");
    studio.enter(ticks, "16");
    assert_eq!(temp.states(), ["idle [0, 1, 1, 2, 3]×8"]);
    let (from, to) = (studio.find("#1"), studio.find("#3"));
    studio.drag(from, to);
    assert_eq!(temp.states(), ["idle [0, 2, 3, 1, 1]×8"]);
    studio.click_on("#2");
    studio.keys(&[Key::Delete]);
    assert!(
        temp.read("game/sprites/robot.toml").ends_with("[0, 3, 1]\nticks_per_frame = [8, 8, 16]\n")
    );
}

#[test]
fn a_file_that_was_typed_keeps_its_comments_and_every_frame_while_the_grid_is_tried() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", HAND_WRITTEN);
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.type_in_row("Columns, rows", true, "4");
    assert!(studio.shows("later ones are left out of \"dance\""), "{:?}", studio.texts());
    assert_eq!(temp.states(), ["idle [0, 1]×8", "dance [2]×4"]);
    studio.type_in_row("Columns, rows", true, "11");
    assert_eq!(temp.read("game/sprites/robot.toml"), HAND_WRITTEN);

    studio.click_on("States");
    studio.click_on("dance");
    studio.type_in_row("Time a frame", false, "6");
    assert_eq!(temp.read("game/sprites/robot.toml"), HAND_WRITTEN.replace("4 # fast", "6 # fast"));
    studio.click_on("Delete");
    studio.click_on("Revert");
    assert_eq!(temp.read("game/sprites/robot.toml"), HAND_WRITTEN);
    studio.click_on("Undo");
    assert_eq!(temp.states(), ["idle [0, 1]×8"]);
}

#[test]
fn rows_can_be_directions() {
    let temp = TestFolder::with_robot(HALL);
    let grid =
        RgbaImage::from_fn(24 * 4, 32 * 3, |x, y| robot(x % 24, y % 32, x / 24 + y / 32 * 4));
    grid.save(temp.path("game/sprites/robot.png")).unwrap();
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.type_in_row("Cell size", false, "24");
    studio.type_in_row("Cell size", true, "32");
    studio.type_in_row("Directions", false, "5");
    assert!(studio.shows("5 directions take 5 cells") && temp.sheet("robot").directions == 1);
    studio.click_in_row("Mirrored");
    studio.click_in_row("Order");
    studio.click_on("Down, then across");
    studio.click_on("Turn");
    let sheet = temp.sheet("robot");
    assert_eq!((sheet.directions, sheet.mirrored, sheet.frames.len()), (5, true, 4));
    let expected = RgbaImage::from_fn(24, 32, |x, y| robot(x, y, 9));
    assert_eq!(sheet.frames[1][2].pixels.as_flattened(), expected.as_raw());
    assert!(studio.shows("side 2/5"));
}

#[test]
fn a_click_on_a_colour_makes_it_glow() {
    let temp = TestFolder::with_robot(HALL);
    RgbaImage::from_fn(24, 32, |x, y| robot(x, y, 0))
        .save(temp.path("game/sprites/robot.png"))
        .unwrap();
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.click_on("Glow");
    let corner = studio.frame_label(0) - 23.0;
    let scale = (studio.find_starting("Click a colour").y - 16.0 - corner.y) / 32.0;
    studio.click(corner + Vec2::new(12.0, 7.0) * scale);
    studio.type_in_row("Strength", false, "40");
    let image = &temp.sheet("robot").frames[0][0];
    assert!(
        image
            .pixels
            .iter()
            .map(|it| if *it == EYE { 102 } else { 0 })
            .eq(image.glow.iter().copied())
    );
}

#[test]
fn a_built_in_texture_is_copied_by_its_first_change_and_revert_removes_the_copy() {
    let temp = TestFolder::new(HALL);
    std::fs::remove_file(temp.path("game/textures/lava.png")).unwrap();
    temp.write("game/textures/lava.toml", "# Left from another lava.");
    let lava = || temp.game_files().texture("lava").unwrap();
    let copies =
        || ["png", "glow.png"].map(|it| temp.path(&format!("game/textures/lava.{it}")).exists());
    let Texture { frames, ticks_per_frame } = lava();
    let mut studio = TestStudio::editing(&temp, AssetKind::Texture, "lava");
    studio.click_on("Animation");
    assert!(studio.shows("It is built in.") && copies() == [false; 2]);
    studio.type_in_row("Time a frame", false, "3");
    studio.click_on("Reverse");
    assert_eq!(copies(), [true; 2]);
    assert!(
        lava() == Texture { frames: frames.iter().rev().cloned().collect(), ticks_per_frame: 3 }
    );
    assert_eq!(temp.read("game/textures/lava.toml.old"), "# Left from another lava.");
    studio.click_on("Revert");
    assert!(copies() == [false; 2] && lava() == Texture { frames, ticks_per_frame });
    assert_eq!(temp.read("game/textures/lava.toml"), "# Left from another lava.");
}

#[test]
fn a_picture_that_arrives_while_a_built_in_one_is_edited_is_not_overwritten_or_reverted() {
    for is_copied_first in [false, true] {
        let temp = TestFolder::new(HALL);
        let path = temp.path("game/textures/lava.png");
        std::fs::remove_file(&path).unwrap();
        let mut studio = TestStudio::editing(&temp, AssetKind::Texture, "lava");
        studio.click_on("Animation");
        if is_copied_first {
            studio.type_in_row("Time a frame", false, "3");
        }
        RgbaImage::from_pixel(5, 5, Rgba(EYE)).save(&path).unwrap();
        let painting = std::fs::read(&path).unwrap();
        studio.click_on(if is_copied_first { "Revert" } else { "Reverse" });
        assert_eq!(std::fs::read(&path).ok(), Some(painting));
    }
}

#[test]
fn a_weapon_is_dragged_into_place_on_the_screen_and_a_sprite_takes_a_click() {
    let temp = TestFolder::new(HALL);
    std::fs::remove_file(temp.path("game/sprites/pistol_in_hand.png")).unwrap();
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "pistol_in_hand");
    let preview = studio.preview();
    studio.drag(preview, preview + Vec2::new(40.0, 0.0));
    // The cell is 384×256, and the weapon moves right as its anchor moves left.
    let anchor = temp.sheet("pistol_in_hand").anchor.unwrap();
    assert!((60..120).contains(&anchor.x) && anchor.y == 256, "{anchor}");
    studio.click_on("In hand");
    studio.click(preview);
    let anchor = temp.sheet("pistol_in_hand").anchor.unwrap();
    assert!((anchor - IVec2::new(192, 128)).abs().max_element() < 40, "{anchor}");
}

#[test]
fn a_state_that_a_level_names_cannot_be_lost() {
    let dancer = "\n[[things]]\nsprite = 'robot'\nstate = 'dance'\nx = 160\ny = 96\n";
    let temp = TestFolder::with_robot(&format!("{HALL}{dancer}"));
    temp.write("game/sprites/robot.toml", HAND_WRITTEN);
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.type_in_row("Columns, rows", true, "1");
    studio.click_on("States");
    studio.click_on("dance");
    studio.click_on("Delete");
    assert!(studio.shows("hall.toml uses this state"));
    assert_eq!(temp.states(), ["idle [0]×8", "dance [0]×4"]);
    temp.game_files().load("hall.toml").unwrap();
}

#[test]
fn settings_that_do_not_load_are_mended_and_what_was_typed_is_kept() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", "format = 1\ncell = [24, 32\n# My notes");
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    assert!(studio.shows("this is not TOML"));
    studio.click_on("Guess the grid");
    assert_eq!(temp.sheet("robot").frames.len(), 11);
    assert!(temp.read("game/sprites/robot.toml.old").ends_with("# My notes"));

    temp.write("game/sprites/robot.toml", "format = 1\ncell = [48, 32] # too wide\n");
    studio.wait_until(|studio| studio.shows("The saved settings do not fit"));
    studio.click_on("Save");
    assert_eq!(temp.read("game/sprites/robot.toml"), "format = 1\ncell = [24, 32] # too wide\n");
}

#[test]
fn another_programs_change_is_not_written_over_and_an_unfinished_edit_is_saved_on_quitting() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", HAND_WRITTEN);
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    let (preview, theirs) = (studio.preview(), HAND_WRITTEN.replace("dance", "prance"));
    studio.press(preview);
    temp.write("game/sprites/robot.toml", &theirs);
    studio.release();
    assert_eq!(temp.read("game/sprites/robot.toml"), theirs);
    studio.click_on("States");
    assert!(studio.shows("prance"));

    studio.press(preview);
    drop(studio);
    assert!(temp.sheet("robot").anchor.is_some() && temp.states()[1].starts_with("prance"));
}

#[test]
fn a_save_that_fails_is_said_and_can_be_tried_again() {
    let temp = TestFolder::new(HALL);
    std::fs::remove_dir_all(temp.path("game/sprites")).unwrap();
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "key");
    temp.write("game/sprites", "a file, where the folder should be");
    studio.type_in_row("Anchor", true, "3");
    studio.keys(&[Key::Escape]);
    assert!(studio.shows("Not saved:") && studio.shows("Discard"));
    std::fs::remove_file(temp.path("game/sprites")).unwrap();
    studio.click_on("Save");
    assert_eq!(temp.sheet("key").anchor.unwrap().y, 3);
}

#[test]
fn an_animated_file_shows_every_frame_and_keeps_its_own_timing_until_that_is_changed() {
    let temp = TestFolder::new(HALL);
    let frame = |frame: u32| {
        let delay = image::Delay::from_numer_denom_ms(50 * (1 + frame % 2), 1);
        image::Frame::from_parts(
            RgbaImage::from_fn(24, 32, |x, y| robot(x, y, 2 * frame)),
            0,
            0,
            delay,
        )
    };
    let file = std::fs::File::create(temp.path("game/sprites/robot.gif")).unwrap();
    image::codecs::gif::GifEncoder::new(file).encode_frames((0..5).map(frame)).unwrap();
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    studio.click_on("States");
    studio.add_state("walk", [3, 4]);
    assert_eq!(temp.states(), ["idle [0, 1, 1, 2, 3, 3, 4]×3", "walk [3, 3, 4]×3"]);
    assert!(!temp.read("game/sprites/robot.toml").contains("ticks"));
    studio.click_on("Use the file's own");
    assert_eq!(temp.read("game/sprites/robot.toml"), "format = 1\n");
}

#[test]
fn a_textures_times_outlast_a_change_to_its_glow() {
    let temp = TestFolder::new(HALL);
    let typed = "format = 2\nframes = 3\nticks_per_frame = [4, 8, 4]\n";
    RgbaImage::new(6, 2).save(temp.path("game/textures/sign.png")).unwrap();
    temp.write("game/textures/sign.toml", typed);
    let mut studio = TestStudio::editing(&temp, AssetKind::Texture, "sign");
    studio.click_on("Glow");
    studio.click_in_row("Bright pixels");
    assert_eq!(temp.read("game/textures/sign.toml"), format!("{typed}glow_above = 200\n"));
}

#[test]
fn no_clicks_or_drags_in_a_small_window_leave_a_sheet_that_does_not_load() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", HAND_WRITTEN);
    let mut studio = TestStudio::open_scaled(&temp, [900.0, 600.0], 1.0);
    studio.state.edit_sheet(AssetKind::Sprite, "robot");
    studio.frames(4);
    let [top, bottom] =
        [studio.find_starting("Each change").y + 20.0, studio.find("Done").min.y - 16.0];
    let (mut seed, mut saved) = (7_u32, std::collections::BTreeSet::new());
    let mut random = |least: f32, most: f32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        least + (most - least) * (seed >> 16) as f32 / 65_536.0
    };
    for turn in 0..45 {
        if turn % 15 == 0 {
            studio.click(Vec2::new(860.0, 20.0));
            studio.click_on(["Grid", "States", "Glow"][turn / 15 % 3]);
        }
        let from =
            Vec2::new(random(if turn % 3 == 0 { 40.0 } else { 450.0 }, 860.0), random(top, bottom));
        studio.drag(from, from + Vec2::X * random(-40.0, 40.0) * (turn % 2) as f32);
        assert!(!temp.sheet("robot").clips.is_empty());
        saved.insert(temp.read("game/sprites/robot.toml"));
    }
    assert!(
        saved.len() > 6 && saved.iter().all(|text| text.starts_with("# Drawn by me.")),
        "{}",
        saved.len()
    );
}

#[test]
fn the_list_of_images_reaches_one_that_has_no_card_because_it_does_not_load() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", "format = 1\ncell = [24, 30]\n");
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "key");
    studio.click_on("key");
    studio.type_text("robot");
    studio.keys(&[Key::Enter]);
    studio.frames(2);
    assert!(studio.shows("The saved settings do not fit") && studio.shows("24×352"));
    studio.click_on("Guess the grid");
    assert_eq!(temp.sheet("robot").frames.len(), 11);
}

#[test]
fn ping_pong_stops_before_a_state_is_too_long_for_its_file() {
    let temp = TestFolder::with_robot(HALL);
    temp.write("game/sprites/robot.toml", "format = 1\ncell = [24, 32]");
    let mut studio = TestStudio::editing(&temp, AssetKind::Sprite, "robot");
    (0..9).for_each(|_| studio.click_on("Ping-pong"));
    assert_eq!(temp.sheet("robot").clips[0].frames.len(), 578);
}
