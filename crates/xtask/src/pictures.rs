//! Makes docs/pictures with the real programs.
//!
//! `twinray render` draws the frames, and Studio is captured on a virtual display. ImageMagick
//! joins and compresses them, which keeps an image library out of this crate.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use twinray_xvfb::{Process, Xvfb};

use crate::process::{self, command};
use crate::{checkout, system, target_folder};

/// A picture in the manual: its file, and the arguments of `twinray render` for each of its frames.
/// Frames go two to a row.
type DocPicture = (&'static str, &'static [&'static str]);

/// The pictures with the demo's art. Paths start in the checkout. The ticks let fires start and cutscenes end.
const OF_THE_DEMO: [DocPicture; 6] = [
    ("cloister.jpg", &["assets --pose 190,988,4 --tick 700 --hud --size 1600x900"]),
    (
        "rooms.jpg",
        &[
            "assets --pose 900,1010,2 --tick 700 --size 720x405",
            "assets --pose 1560,1840,456 --tick 700 --size 720x405",
            "assets/levels/crypt.toml --pose 850,1680,496 --tick 700 --size 720x405",
            "assets/levels/belfry.toml --pose 2000,670,212 --tick 700 --size 720x405",
        ],
    ),
    (
        "looks.jpg",
        &[
            "assets --pose 190,988,4 --tick 700 --size 640x480 --look classic",
            "assets --pose 190,988,4 --tick 700 --size 640x480 --look modern",
        ],
    ),
    (
        "heights.jpg",
        &[
            "crates/xtask/hall.toml --pose 660,730,318 --tick 200 --size 720x540",
            "crates/xtask/hall.toml --pose 850,720,452 --tick 200 --size 720x540",
        ],
    ),
    (
        "hud.jpg",
        &[
            "assets/levels/crypt.toml --pose 1900,950,504 --tick 700 --hud --size 800x480",
            "assets --tick 300 --hud --size 800x480",
        ],
    ),
    (
        "isometric.png",
        &["assets --pose 900,990,0 --tick 700 --hud --view isometric --size 960x540"],
    ),
];

/// The tutorial's picture. Paths start in the game that the tutorial makes.
const OF_THE_TUTORIAL: DocPicture = (
    "tutorial.jpg",
    &[
        "levels/cellar.toml --pose 110,170,506 --tick 200 --hud --size 800x480",
        "levels/cellar.toml --tick 70 --size 800x480",
    ],
);

/// Colour is kept at full resolution, or red banners would bleed into blue stone.
const JPEG: &str = "-strip -quality 82 -sampling-factor 1x1";

pub(crate) fn make() -> Result<()> {
    system::install(&[system::TO_PLAY, system::TO_EDIT, &["imagemagick", "xvfb"]].concat())?;
    // Both name the same packages and a test, so that Cargo chooses the same features and builds
    // once.
    let selection = "--locked -p twinray -p twinray-studio --test commands";
    process::run(&mut process::cargo(&format!("build {selection} --bins")))?;
    // The test that follows the tutorial leaves its game behind.
    process::run(&mut process::cargo(&format!("test {selection} tutorial")))?;

    let target = target_folder()?;
    let maker =
        PictureMaker { programs: target.join("debug"), scratch: target.join("tmp/pictures") };
    fs::remove_dir_all(&maker.scratch).ok();
    fs::create_dir_all(&maker.scratch)?;
    for picture in OF_THE_DEMO {
        maker.render(checkout(), picture)?;
    }
    maker.render(&target.join("tmp/tutorial/my-game"), OF_THE_TUTORIAL)?;
    maker.screenshot_studio("studio.jpg")
}

/// The folders of the built programs and of temporary files.
struct PictureMaker {
    programs: PathBuf,
    scratch: PathBuf,
}

impl PictureMaker {
    fn render(&self, folder: &Path, (name, frames): DocPicture) -> Result<()> {
        let mut files = Vec::new();
        for (number, args) in frames.iter().enumerate() {
            let file = self.scratch.join(format!("{name}-{number}.png"));
            let mut render = Command::new(self.programs.join("twinray"));
            render.args(["render", "--renderer=cpu"]).args(args.split(' ')).arg("-o").arg(&file);
            process::run(render.current_dir(folder))?;
            files.push(file);
        }
        publish(&files, name)
    }

    fn screenshot_studio(&self, name: &str) -> Result<()> {
        let display = Xvfb::start((1600, 1000))?;
        let mut studio = display.command(self.programs.join("twinray-studio"));
        studio.args(["assets", "--renderer=cpu"]).current_dir(checkout());
        studio.env("WINIT_X11_SCALE_FACTOR", "1").env("TWINRAY_HOME", &self.scratch);
        let _studio = Process::spawn(&mut studio)?;

        wait_for_a_still_picture(&display)?;
        let file = self.scratch.join("studio.png");
        let window = ["-window", "root", "-crop", "1440x900+0+0", "+repage"];
        process::run(display.command("import").args(window).arg(&file))?;
        publish(&[file], name)
    }
}

/// Studio has loaded when it shows more colours than its widgets have. Soon after, it sleeps.
fn wait_for_a_still_picture(display: &Xvfb) -> Result<()> {
    let mut before = String::new();
    for _ in 0..40 {
        std::thread::sleep(Duration::from_secs(5));
        let mut look = display.command("import");
        let now = process::stdout_of(look.args(["-window", "root", "-format", "%k,%#", "info:"]))?;
        let colours: u32 = now.split(',').next().unwrap_or_default().parse()?;
        if colours > 30_000 && now == before {
            return Ok(());
        }
        before = now;
    }
    bail!("Studio never showed a still picture of the demo")
}

fn publish(frames: &[PathBuf], name: &str) -> Result<()> {
    let gap = if frames.len() > 1 { 2 } else { 0 };
    let layout = format!("-tile {}x -geometry +{gap}+{gap} -background black", frames.len().min(2));
    let format = if name.ends_with(".jpg") { JPEG } else { "-strip -depth 8 -alpha off" };
    let mut montage = command("montage");
    montage.args(frames).args(layout.split(' ')).args(format.split(' '));
    process::run(montage.arg(checkout().join("docs/pictures").join(name)))
}
