//! The level that the tests play, and what it should look like.

use std::path::{Path, PathBuf};

use glam::IVec2;
use tempfile::TempDir;
use twinray_reference::ReferenceRenderer;
use twinray_scene::{Look, Renderer};
use twinray_view::{Moment, Viewer};

/// Nothing in it is animated, so a picture depends on the pose alone.
const LEVEL: &str = r##"
format = 1
name = "Test room"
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

/// A temporary folder with the level in it, and an empty one to run in.
pub(crate) struct Room(TempDir);

impl Room {
    pub(crate) fn new() -> Self {
        let room = Self(tempfile::tempdir().unwrap());
        std::fs::write(room.level(), LEVEL).unwrap();
        std::fs::create_dir(room.current_folder()).unwrap();
        room
    }

    pub(crate) fn level(&self) -> PathBuf {
        self.0.path().join("room.toml")
    }

    pub(crate) fn current_folder(&self) -> PathBuf {
        self.0.path().join("here")
    }

    /// What the reference draws at the start, once `change` has been made, in a window of `size`.
    pub(crate) fn picture(
        &self,
        look: Look,
        size: IVec2,
        change: impl FnOnce(&mut Moment),
    ) -> Vec<u32> {
        let loaded = twinray_formats::load(Some(&self.level())).unwrap();
        let mut moment = Moment::start(&loaded.level);
        change(&mut moment);
        let mut viewer = Viewer::new(&loaded.level, &loaded.art, look);
        let scene = viewer.scene(&moment, size);
        let mut reference = ReferenceRenderer::default();
        reference.render(scene).unwrap();
        let mut pixels = vec![0; size.element_product() as usize];
        twinray_shell::letterbox(reference.pixels().unwrap(), scene.lens.size(), &mut pixels, size);
        let colours: std::collections::HashSet<_> = pixels.iter().collect();
        assert!(colours.len() > 20, "a blank picture would prove little");
        pixels
    }
}

pub(crate) fn read_png(path: &Path) -> Vec<u32> {
    let picture = image::open(path).unwrap().into_rgb8();
    picture.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect()
}
