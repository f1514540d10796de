//! `cargo xtask pictures`: makes docs/pictures with the real programs.
//!
//! `twinray render` draws the frames, and Studio is captured on a virtual display. ImageMagick
//! joins and compresses them, which keeps an image library out of this crate.

mod examples;
mod list;
mod screenshot;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Args;

use crate::process::{self, command};
use crate::{checkout, system, target_folder};
use list::{PICTURES, Source};

/// Colour is kept at full resolution, or red banners would bleed into blue stone.
const JPEG: &str = "-strip -quality 78 -sampling-factor 1x1";
const PNG: &str = "-strip -depth 8 -alpha off";

/// The arguments of `cargo xtask pictures`.
#[derive(Args, Debug, PartialEq, Eq)]
pub(crate) struct PicturesArgs {
    /// Makes only these, such as `studio.jpg`
    names: Vec<String>,
    /// A folder with `twinray` and `twinray-studio` in it [default: builds them]
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,
}

impl PicturesArgs {
    pub(crate) fn run(self) -> Result<()> {
        let known = Vec::from_iter(PICTURES.iter().map(|&(name, _)| name));
        for name in &self.names {
            ensure!(known.contains(&name.as_str()), "{name} is not one of {}", known.join(", "));
        }
        system::install(&["imagemagick", "xdotool", "xvfb"])?;
        let programs = self.programs.map_or_else(build, |it| Ok(std::path::absolute(it)?))?;
        let maker = PictureMaker { programs, scratch: target_folder()?.join("tmp/pictures") };
        fs::remove_dir_all(&maker.scratch).ok();
        fs::create_dir_all(&maker.scratch)?;
        maker.write_examples()?;
        for (name, source) in PICTURES {
            if self.names.is_empty() || self.names.iter().any(|it| it == name) {
                let frames = match source {
                    Source::Frames(frames) => maker.render(frames)?,
                    Source::Studio(screenshot) => vec![maker.capture(screenshot)?],
                };
                publish(&frames, name)?;
            }
        }
        Ok(())
    }
}

/// Builds both programs, and returns their folder.
fn build() -> Result<PathBuf> {
    system::install(&[system::TO_PLAY, system::TO_EDIT].concat())?;
    process::run(&mut process::cargo("build --locked -p twinray -p twinray-studio"))?;
    Ok(target_folder()?.join("debug"))
}

/// The folders of the built programs and of temporary files.
struct PictureMaker {
    programs: PathBuf,
    scratch: PathBuf,
}

impl PictureMaker {
    /// The game or level that the list calls `path`.
    fn locate(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(|| checkout().join(path), |it| self.scratch.join(it))
    }

    fn twinray(&self, folder: &Path) -> Command {
        let mut command = Command::new(self.programs.join("twinray"));
        command.current_dir(folder);
        command
    }

    /// Renders each of `frames`, and returns their files.
    fn render(&self, frames: &[&str]) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for (number, frame) in frames.iter().enumerate() {
            let file = self.scratch.join(format!("frame-{number}.png"));
            let (level, flags) = frame.split_once(' ').unwrap_or((frame, ""));
            let mut render = self.twinray(&self.scratch);
            render.args(["render", "--renderer=cpu"]).arg(self.locate(level));
            process::run(render.args(flags.split_whitespace()).arg("-o").arg(&file))?;
            files.push(file);
        }
        Ok(files)
    }
}

/// Joins `frames` in one or two rows, as the manual's picture `name`.
fn publish(frames: &[PathBuf], name: &str) -> Result<()> {
    let gap = if frames.len() > 1 { 2 } else { 0 };
    let columns = if frames.len() > 2 { frames.len().div_ceil(2) } else { frames.len() };
    let layout = format!("-tile {columns}x -geometry +{gap}+{gap} -background black");
    let format = if name.ends_with(".jpg") { JPEG } else { PNG };
    let mut montage = command("montage");
    montage.args(frames).args(layout.split(' ')).args(format.split(' '));
    process::run(montage.arg(checkout().join("docs/pictures").join(name)))
}
