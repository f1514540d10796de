//! Screenshots of Studio, which is driven with xdotool on a virtual display.

use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use twinray_xvfb::{Process, Xvfb};

use super::PictureMaker;
use crate::process;

/// How long Studio is given to answer an input.
const PAUSE: Duration = Duration::from_millis(1500);

/// How to take one screenshot. Positions are pixels of a 1440×900 window in the default layout.
pub(super) struct Screenshot {
    /// The game or the level that Studio opens.
    pub(super) opens: &'static str,
    pub(super) inputs: &'static [Input],
    /// The part of the window to keep, as ImageMagick's `WxH+X+Y`.
    pub(super) crop: &'static str,
}

/// One thing that a user does.
pub(super) enum Input {
    Click(i32, i32),
    RightClick(i32, i32),
    /// Turns the wheel at a position by some notches, which scroll down if they are positive.
    Wheel(i32, i32, i32),
}

impl Input {
    /// Its commands for xdotool.
    fn script(&self) -> String {
        let (x, y, buttons) = match *self {
            Self::Click(x, y) => (x, y, "mousedown 1 sleep 0.3 mouseup 1".into()),
            Self::RightClick(x, y) => (x, y, "mousedown 3 sleep 0.3 mouseup 3".into()),
            Self::Wheel(x, y, notches) => {
                let button = if notches > 0 { 5 } else { 4 };
                (x, y, format!("click --repeat {} {button}", notches.abs()))
            }
        };
        format!("mousemove {x} {y} sleep 0.5 {buttons}")
    }
}

impl PictureMaker {
    /// Takes `screenshot`, and returns its file.
    pub(super) fn capture(&self, screenshot: &Screenshot) -> Result<PathBuf> {
        // Each run starts from the default layout, with a game view that keeps still.
        let home = self.scratch.join("home");
        fs::remove_dir_all(&home).ok();
        fs::create_dir_all(&home)?;
        fs::write(home.join("studio.toml"), "format = 1\nanimate = false\n")?;

        let display = Xvfb::start((1600, 1000))?;
        let xdotool =
            |script: &str| process::run(display.command("xdotool").args(script.split(' ')));
        // With the pointer outside the window, nothing is highlighted and no tooltip shows.
        let move_away = || xdotool("mousemove 700 10 sleep 0.5 mousemove 1550 950");
        move_away()?;
        let mut studio = display.command(self.programs.join("twinray-studio"));
        studio.arg(self.locate(screenshot.opens)).arg("--renderer=cpu");
        studio.env("WINIT_X11_SCALE_FACTOR", "1").env("TWINRAY_HOME", home);
        let _studio = Process::spawn(&mut studio)?;

        wait_for_the_level(&display)?;
        for input in screenshot.inputs {
            xdotool(&input.script())?;
            sleep(PAUSE);
        }
        move_away()?;
        sleep(PAUSE);
        let file = self.scratch.join("studio.png");
        let window = ["-window", "root", "-crop", screenshot.crop, "+repage"];
        process::run(display.command("import").args(window).arg(&file))?;
        Ok(file)
    }
}

/// Studio has loaded when it keeps still, and shows more colours than its widgets have.
fn wait_for_the_level(display: &Xvfb) -> Result<()> {
    let mut before = String::new();
    for _ in 0..60 {
        sleep(2 * PAUSE);
        let mut look = display.command("import");
        let now = process::stdout_of(look.args(["-window", "root", "-format", "%k,%#", "info:"]))?;
        let colours: u32 = now.split(',').next().unwrap_or_default().parse()?;
        if colours > 5_000 && now == before {
            return Ok(());
        }
        before = now;
    }
    bail!("Studio never showed a still picture of the level")
}
