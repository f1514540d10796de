//! `twinray render`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use glam::IVec2;
use twinray_fixed::Angle;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::Pose;
use twinray_scene::{Lens, Look};
use twinray_view::{Moment, View, Viewer, isometric};

use crate::drawing::Overlay;
use crate::options::{DEFAULT_SIZE, PictureOptions, load};
use crate::still;

#[derive(Args)]
pub(crate) struct Render {
    /// A level's file or a game's folder [default: the built-in demo]
    level: Option<PathBuf>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// Where the camera is, in world units, and its angle from 0 to 511 [default: the start]
    #[arg(long, value_name = "X,Y,ANGLE", value_parser = parse_pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
    /// Show the level after this many ticks with no input
    #[arg(long, value_name = "N", default_value_t = 0)]
    tick: u64,
    /// Include what the game draws over the world
    #[arg(long)]
    hud: bool,
    #[command(flatten)]
    picture: PictureOptions,
}

impl Render {
    pub(crate) fn run(self, mut overlay: Overlay) -> anyhow::Result<()> {
        let loaded = load(self.level.as_deref())?;
        let view = self.picture.view().unwrap_or_default();
        let mut moment = Moment { tick: self.tick, view, ..Moment::start(&loaded.level) };
        if let Some(Pose { position, angle }) = self.pose {
            let last = loaded.level.cells.size() * CELL_UNITS - 1;
            ensure!(
                position.clamp(IVec2::ZERO, last) == position,
                "{}: --pose {},{} is outside the level, which runs from 0,0 to {},{}",
                loaded.file,
                position.x,
                position.y,
                last.x,
                last.y
            );
            (moment.eye, moment.angle) = (position * POINTS_PER_UNIT, angle);
        }
        let look = self.picture.look().unwrap_or_default();
        let size = self.picture.size.unwrap_or(match look {
            _ if view == View::Isometric => isometric::SIZE,
            Look::Classic => Lens::CLASSIC_SIZE,
            Look::Modern => DEFAULT_SIZE,
        });
        let mut viewer = Viewer::new(&loaded.level, &loaded.art, look);
        let scene = viewer.scene(&moment, size);
        if self.hud {
            overlay.draw(scene, moment.tick);
        }
        let pixels = still::draw(&self.picture.preference(), scene, size)?;
        Ok(twinray_formats::write_png(&self.output, size.x as u32, size.y as u32, &pixels)?)
    }
}

/// Refusing other extensions keeps a slip of the hand from writing over a level.
fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("png") => {
            Err("the picture is a PNG, so end its name with .png")
        }
        _ => Ok(path),
    }
}

fn parse_pose(text: &str) -> Result<Pose, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, angle @ 0..512]) => {
            Ok(Pose { position: IVec2::new(x, y), angle: Angle::from_512ths(angle) })
        }
        Ok([_, _, _]) => Err("an angle runs from 0 to 511"),
        _ => Err("write three whole numbers, such as 160,352,128"),
    }
}
