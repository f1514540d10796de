//! The game that the tests play, and its expected pixels.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use twinray_formats::GameFiles;
use twinray_game::{Player, Simulation};
use twinray_reference::ReferenceRenderer;
use twinray_scene::{Look, Renderer};
use twinray_session::Session;
use twinray_view::{SimulationPresenter, ViewOptions};

pub(crate) const LEVEL_FILE: &str = "game/levels/hall.toml";
/// Nothing in it is animated, so a picture depends on the pose alone.
pub(crate) const LEVEL: &str = r##"
format = 1
name = "Test level"
start = { x = 96, y = 160, angle = 0 }
floor = "flagstone"
ceiling = "beams"
grid = '''
#######
#.....#
#.....S
#.....#
#######
'''
things = [{ sprite = "barrel", x = 300, y = 110 }]

[legend]
"#" = { wall = "brick" }
"S" = { wall = "stone" }
"." = {}

[lighting]
mode = "dynamic"
ambient = "#b0a090"
"##;

/// Where the player starts, in world units.
pub(crate) const START: (i32, i32) = (96, 160);
/// Where the walls stop the player.
pub(crate) const WEST: i32 = 80;
pub(crate) const EAST: i32 = 368;
pub(crate) const NORTH: i32 = 80;
pub(crate) const SOUTH: i32 = 240;

/// Hides every Vulkan and OpenGL driver.
pub(crate) const NO_DRIVER: [(&str, &str); 3] = [
    ("VK_ICD_FILENAMES", "none"),
    ("VK_DRIVER_FILES", "none"),
    ("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
];

/// With no weapon in hand to sway, the HUD does not depend on how the player got there either.
pub(crate) const UNARMED: &str =
    "format = 1\ntitle = 'Test game'\nfirst_level = 'hall.toml'\nplayer = { weapons = [] }";
pub(crate) const ARMED: &str = "format = 1\ntitle = 'Test game'\nfirst_level = 'hall.toml'";

/// A temporary folder with a game of one level in it, and empty ones to run in and for a home.
pub(crate) struct GameFolder(TempDir);

impl GameFolder {
    pub(crate) fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        for folder in ["game/levels", "here", "home"] {
            std::fs::create_dir_all(game.path(folder)).unwrap();
        }
        // With no sound card described, a test is silent on any machine.
        game.with("game/game.toml", UNARMED).with(LEVEL_FILE, LEVEL).with("alsa.conf", "")
    }

    pub(crate) fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn current_folder(&self) -> PathBuf {
        self.path("here")
    }

    /// Makes `command` use only this folder's files.
    pub(crate) fn isolate<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("TWINRAY_HOME", self.path("home"))
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.current_dir(self.current_folder())
    }

    /// What the reference draws with `view_options` at the start, once `change` has been made to the
    /// player.
    pub(crate) fn render(
        &self,
        look: Look,
        view_options: ViewOptions<'_>,
        change: impl FnOnce(&mut Player),
    ) -> Vec<u32> {
        let game_files = GameFiles::open(Some(&self.path(LEVEL_FILE))).unwrap();
        let session = Session::start(game_files, Default::default()).unwrap();
        let (mut state, size) = (session.simulation().state().clone(), view_options.size);
        change(&mut state.player);
        let simulation =
            Simulation::resume(session.simulation().prepared().clone(), state).unwrap();
        let mut presenter = SimulationPresenter::new(&simulation, &session.loaded().art, look);
        let scene = presenter.scene(&simulation, &view_options);
        let mut reference = ReferenceRenderer::default();
        reference.render(scene).unwrap();
        let mut pixels = vec![0; size.element_product() as usize];
        twinray_shell::letterbox(
            reference.pixels().unwrap(),
            scene.projection.size(),
            &mut pixels,
            size,
        );
        let colours: std::collections::HashSet<_> = pixels.iter().collect();
        assert!(colours.len() > 20, "a blank picture would prove little");
        pixels
    }
}

pub(crate) fn read_png(path: &Path) -> Vec<u32> {
    decode_png(&std::fs::read(path).unwrap())
}

pub(crate) fn decode_png(bytes: &[u8]) -> Vec<u32> {
    let picture = image::load_from_memory(bytes).unwrap().into_rgb8();
    picture.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect()
}
