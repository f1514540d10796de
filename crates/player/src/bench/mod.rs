//! `twinray bench`.

mod backends;
mod chart;
mod counts;
mod earlier_run;
mod measurement;
mod report;
mod scenes;
mod workload;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use glam::IVec2;
use twinray_formats::{OutputFile, OutputKind};
use twinray_view::View;

use self::backends::BenchBackends;
use self::counts::CountReport;
use self::earlier_run::EarlierRun;
use self::report::BenchReport;
use self::scenes::BuiltInScene;
use self::workload::{SceneSource, Workload};
use crate::map_options::MapOptions;
use crate::options::RenderOptions;

/// The arguments of `twinray bench`.
#[derive(Args)]
pub(crate) struct BenchArgs {
    /// A level's file or a game's folder [default: the built-in scenes]
    level: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    /// Time only this built-in scene; it can be repeated
    #[arg(long, value_enum, conflicts_with = "level")]
    scene: Vec<BuiltInScene>,
    /// How many frames to time, spread over the whole camera path
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also draw the results as a chart
    #[arg(long, value_name = "FILE", value_parser = parse_chart)]
    svg: Option<PathBuf>,
    /// Time the GPU with each shape of workgroup
    #[arg(long)]
    sweep: bool,
    /// Also give each time as a ratio to that in an earlier run's --json output
    #[arg(long, value_name = "FILE.json")]
    compare: Option<PathBuf>,
    /// Time nothing, and count each entry point's invocations and longest loop
    #[arg(long, conflicts_with_all = ["svg", "sweep", "compare"])]
    count: bool,
    #[command(flatten)]
    render: RenderOptions,
}

impl BenchArgs {
    pub(crate) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.count {
            let mut report = CountReport::default();
            self.each_workload(|name, workload| report.add(name, workload))?;
            return Ok(report.print(out, self.json)?);
        }
        let game_files = self.map.game_files(self.level.as_deref())?;
        let svg = self
            .svg
            .as_ref()
            .map(|path| OutputFile::new(path, OutputKind::Svg).made_from(&game_files));
        svg.iter().try_for_each(OutputFile::check)?;
        let earlier = self.compare.as_deref().map(EarlierRun::read).transpose()?;
        let mut backends = BenchBackends::new(&self.render, self.sweep)?;
        let mut report = BenchReport::new(out, self.json, earlier);
        self.each_workload(|name, workload| backends.time(name, workload, &mut report))?;
        let results = report.finish()?;
        if let Some(svg) = svg {
            svg.write(chart::draw(&results).as_bytes())?;
        }
        Ok(())
    }

    /// Calls `visit` with each scene that was asked for, and its name.
    fn each_workload(
        &self,
        mut visit: impl FnMut(&str, Workload) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (size, frames) = (self.render.size.unwrap_or(IVec2::new(1920, 1080)), self.frames);
        let (look, view) =
            (self.render.look().unwrap_or_default(), self.render.view().unwrap_or_default());
        // An export always has a level: its own game.
        if let Some(path) = self.level.as_ref().filter(|_| self.scene.is_empty()) {
            let loaded = self.map.load(Some(path))?;
            let source = SceneSource::tour(&loaded.level, &loaded.art, look);
            return visit(&loaded.file, Workload { source, view, size, frames });
        }
        let scenes =
            if self.scene.is_empty() { BuiltInScene::value_variants() } else { &self.scene };
        for scene in scenes {
            let view =
                if matches!(scene, BuiltInScene::Isometric) { View::Isometric } else { view };
            visit(&scene.name(), Workload { source: scene.source(look)?, view, size, frames })?;
        }
        Ok(())
    }
}

/// Checks the chart's path, so that a missing folder is reported before the run.
fn parse_chart(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        Err("this names the chart, so end it with .svg")
    } else if !path.with_file_name(".").is_dir() {
        Err("there is no such folder")
    } else {
        Ok(path)
    }
}
