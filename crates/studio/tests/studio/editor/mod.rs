//! Tests of the whole editor, driven by mouse and keyboard events, on games in temporary folders.

mod backups;
mod blank;
mod content;
mod files;
mod heights;
mod help;
mod importing;
mod keys;
mod layout;
mod legend;
mod logic;
mod map;
mod messages;
mod panels;
mod playing;
mod prefabs;
mod previews;
mod renaming;
mod resizing;
mod saving;
mod settings;
mod sheets;
mod small_window;
mod stored;
mod surfaces;
mod text;
mod theme;
mod view;
#[cfg(target_os = "linux")]
mod window;

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{IVec2, Vec2};
use imgui::Key;
use tempfile::TempDir;
use twinray_level::{Level, TileKind};
use twinray_shell::UserDirs;
use twinray_studio::document::centre_of;
use twinray_studio::{Editor, EditorOptions};

use crate::driver::Driver;

const PROGRAM: &str = env!("CARGO_BIN_EXE_twinray-studio");
/// Long enough for a machine that is busy with much else. No test that passes waits this long.
const TIMEOUT: Duration = Duration::from_secs(180);

const HALL: &str = r##"# The hall, typed by hand.
format = 1
name = "Hall"
start = { x = 96, y = 96, angle = 0 }   # facing the door
grid = '''
##########
#...D....#
#...#....#
#...#....#
#...#...O#
##########
'''

[legend]
"#" = { wall = "stone" }
"." = {}
"D" = { door = "door" }
"O" = { portal = "portal" }

# It guards the far room.
[[things]]
kind = "enemy"
x = 416
y = 224
"##;

/// A temporary folder with a one-level game and the editor's own files.
struct TestFolder(TempDir);

impl TestFolder {
    fn new(level: &str) -> Self {
        let temp = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir_all(temp.path("game/levels")).unwrap();
        temp.write("game/game.toml", "format = 1\nfirst_level = \"hall.toml\" # where it begins\n");
        temp.write("game/levels/hall.toml", level);
        temp.simplify_art("game");
        temp
    }

    /// Overrides each large built-in image that no test looks at with one pixel, since decoding
    /// them would take most of a test's time.
    fn simplify_art(&self, folder: &str) {
        const SHOWN: [&str; 5] = ["stone", "brick", "door", "portal", "flame"];
        let mut dot = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(1, 1).write_to(&mut dot, image::ImageFormat::Png).unwrap();
        for path in twinray_assets::paths() {
            let Some((kind, name)) = path.strip_suffix(".png").and_then(|it| it.split_once('/'))
            else {
                continue;
            };
            let is_large = twinray_assets::file(path).unwrap().len() > 5000;
            if is_large && !SHOWN.contains(&name) && !name.ends_with(".glow") {
                std::fs::create_dir_all(self.path(folder).join(kind)).unwrap();
                std::fs::write(self.path(folder).join(path), dot.get_ref()).unwrap();
            }
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn level(&self) -> String {
        self.read("game/levels/hall.toml")
    }
}

/// The editor under a test driver.
struct TestStudio(Driver<Editor>);

impl TestStudio {
    /// Starts the editor with nothing open.
    fn start(temp: &TestFolder, program: &Path) -> Self {
        Self::start_at(temp, program, [1440.0, 900.0])
    }

    fn start_at(temp: &TestFolder, program: &Path, points: [f32; 2]) -> Self {
        let user_dirs = UserDirs::at(temp.path("home"));
        let options = EditorOptions {
            user_dirs,
            program: program.into(),
            player_flags: Vec::new(),
            wake: Arc::new(|| ()),
        };
        let set_up = |context: &mut imgui::Context| Editor::new(context, options);
        Self(Driver::new(points, set_up, |ui, editor| editor.frame(ui)))
    }

    fn open(temp: &TestFolder) -> Self {
        Self::open_with(temp, "game", PROGRAM.as_ref())
    }

    /// The same in a window of this many points, at `scale` pixels a point.
    fn open_scaled(temp: &TestFolder, points: [f32; 2], scale: f32) -> Self {
        let mut studio = Self::start_at(temp, PROGRAM.as_ref(), points);
        studio.context().io_mut().display_framebuffer_scale = [scale; 2];
        studio.state.open(&temp.path("game")).unwrap();
        studio.wait_idle();
        studio.frames(3);
        studio
    }

    fn open_with(temp: &TestFolder, path: &str, program: &Path) -> Self {
        let mut studio = Self::start(temp, program);
        studio.state.open(&temp.path(path)).unwrap();
        studio.wait_idle();
        studio
    }

    /// Draws frames until `is_so`.
    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "it never happened; the editor shows {:?}",
                self.texts()
            );
            std::thread::sleep(Duration::from_millis(20));
            self.frames(1);
        }
    }

    /// Waits for the background tasks to finish.
    fn wait_idle(&mut self) {
        self.frames(1);
        self.wait_until(|studio| !studio.state.is_busy());
        self.frames(4);
    }

    fn level(&self) -> &Level {
        self.state.document().unwrap().level()
    }

    fn steps(&self) -> usize {
        self.state.document().unwrap().steps()
    }

    /// Where the middle of a cell is on the map.
    fn cell(&self, x: i32, y: i32) -> Vec2 {
        self.state.on_map(centre_of(IVec2::new(x, y))).unwrap()
    }

    fn click_cell(&mut self, x: i32, y: i32) {
        let point = self.cell(x, y);
        self.click(point);
    }

    fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) {
        let (from, to) = (self.cell(from.0, from.1), self.cell(to.0, to.1));
        self.drag(from, to);
    }

    fn command(&mut self, key: Key) {
        self.keys(&[Key::ModCtrl, key]);
        self.frames(2);
    }

    /// Picks `option` from the list in the row called `label`.
    #[track_caller]
    fn choose(&mut self, label: &str, option: &str) {
        let field = self.beside(label).1;
        self.click(field);
        self.click_on(option);
    }

    /// Searches the content browser for a card, and clicks it.
    fn click_card(&mut self, folder: &str, name: &str) {
        self.click_on(folder);
        let search = self.beside("Folder…").1;
        self.enter(search, &name.to_uppercase());
        self.click_on(name);
    }

    /// Types a name or a path into the file dialog, and confirms it.
    fn name_file(&mut self, path: &Path) {
        self.frames(2);
        self.command(Key::A);
        self.type_text(path.to_str().unwrap());
        self.keys(&[Key::Enter]);
        self.wait_idle();
    }

    /// The level's cells as text, in the symbols of [`HALL`].
    fn ascii_map(&self) -> Vec<String> {
        let symbol = |&tile: &u16| match self.level().tiles[usize::from(tile)].kind {
            TileKind::Open => '.',
            TileKind::Wall { .. } => '#',
            TileKind::Door { .. } => 'D',
            TileKind::Grating { .. } => '|',
            TileKind::Portal { .. } => 'O',
        };
        let cells = &self.level().cells;
        cells
            .values()
            .chunks(cells.size().x as usize)
            .map(|row| row.iter().map(symbol).collect())
            .collect()
    }

    /// Makes one unsaved change: a wall at 2, 3.
    fn paint_wall(&mut self) {
        self.keys(&[Key::B]);
        self.click_cell(2, 3);
        assert_eq!(self.ascii_map()[3], "#.#.#....#");
    }
}

impl Deref for TestStudio {
    type Target = Driver<Editor>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for TestStudio {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
