//! `twinray render`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use clap::Args;
use glam::IVec2;
use twinray_fixed::Angle;
use twinray_formats::{OutputFile, OutputKind};
use twinray_game::{Input, Viewpoint};
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::{EYE_HEIGHT, Pose};
use twinray_scene::{Look, Projection};
use twinray_session::Session;
use twinray_view::{
    SimulationPresenter, View, ViewOptions, VisualState, isometric, required_look, required_view,
};

use crate::hooks::GameHooks;
use crate::map_options::MapOptions;
use crate::offscreen;
use crate::options::{DEFAULT_SIZE, GameOptions, RenderOptions, print_notices};

/// The limit of `--tick`, since every tick is run. It is over four hours of play.
const MAX_TICK: u64 = 1_000_000;

/// The arguments of `twinray render`.
#[derive(Args)]
pub(crate) struct RenderArgs {
    /// A level's file or a game's folder [default: the built-in demo]
    level: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png", value_parser = parse_output)]
    output: PathBuf,
    /// Where the camera is, in world units, and its angle from 0 to 511 [default: the start]
    #[arg(long, value_name = "X,Y,ANGLE", value_parser = parse_pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
    /// Show the level after this many ticks with no input
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=MAX_TICK))]
    tick: u64,
    /// Include the HUD, the weapon, and what a game's own code draws
    #[arg(long)]
    hud: bool,
    #[command(flatten)]
    render: RenderOptions,
    #[command(flatten)]
    game: GameOptions,
}

impl RenderArgs {
    pub(crate) fn run(self, mut hooks: GameHooks) -> anyhow::Result<()> {
        let game_files = self.map.game_files(self.level.as_deref())?;
        let mut session = Session::start(game_files.clone(), self.game.difficulty())?;
        print_notices(&mut session);
        let view =
            self.render.view().or(required_view(&session.loaded().rules)).unwrap_or_default();
        let look =
            self.render.look().or(required_look(&session.loaded().rules)).unwrap_or_default();
        let size = self.render.size.unwrap_or(match look {
            _ if view == View::Isometric => isometric::SIZE,
            Look::Classic => Projection::CLASSIC_SIZE,
            Look::Modern => DEFAULT_SIZE,
        });
        let mut visual_state = VisualState::new(session.simulation());
        for _ in 0..self.tick {
            let before = session.loaded().clone();
            session.tick(&Input::default(), &mut hooks);
            print_notices(&mut session);
            if Arc::ptr_eq(&before, session.loaded()) {
                visual_state.follow(session.simulation());
            } else {
                visual_state = VisualState::new(session.simulation());
            }
        }
        let camera = self.pose.map(|pose| camera_at(pose, &session)).transpose()?;
        let mut presenter =
            SimulationPresenter::new(session.simulation(), &session.loaded().art, look);
        presenter.set_visual_state(&visual_state);
        presenter.scene(
            session.simulation(),
            &ViewOptions { view, camera, hud: self.hud, ..ViewOptions::new(size) },
        );
        if self.hud {
            hooks.draw(&mut presenter, session.simulation());
        }
        let pixels = offscreen::render(&self.render.preference(), presenter.last_scene(), size)?;
        let output = OutputFile::new(&self.output, OutputKind::Png).made_from(&game_files);
        Ok(output.write_png(size.x as u32, size.y as u32, &pixels)?)
    }
}

fn camera_at(Pose { position, angle }: Pose, session: &Session) -> anyhow::Result<Viewpoint> {
    let loaded = session.loaded();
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
    // An action may have moved the floor by now.
    let height = session.simulation().floor_at(position) + EYE_HEIGHT * POINTS_PER_UNIT;
    Ok(Viewpoint { height, ..Viewpoint::standing(&loaded.level, Pose { position, angle }) })
}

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
