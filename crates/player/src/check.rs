//! `twinray check`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use twinray_formats::Loaded;
use twinray_level::Body;

use crate::options::MapOptions;

#[derive(Args)]
pub(crate) struct Check {
    /// A game's folder or a level's file [default: the built-in demo]
    #[arg(value_name = "GAME|LEVEL")]
    path: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    levels: Vec<Summary<'a>>,
    warnings: Vec<&'a String>,
}

#[derive(Serialize)]
struct Summary<'a> {
    file: &'a str,
    width: i32,
    height: i32,
    /// See-through and push walls count.
    walls: usize,
    doors: usize,
    sprites: usize,
    lights: usize,
    start: Start,
}

#[derive(Serialize)]
struct Start {
    x: i32,
    y: i32,
    angle: u16,
}

impl Check {
    pub(crate) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let levels = self.map.shelf(self.path.as_deref())?.load_all()?;
        let report = Report {
            levels: levels.iter().map(Summary::of).collect(),
            warnings: levels.iter().flat_map(|loaded| &loaded.warnings).collect(),
        };
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
        }
        for warning in report.warnings {
            eprintln!("warning: {warning}");
        }
        for Summary { file, width, height, walls, doors, sprites, lights, start } in report.levels {
            writeln!(
                out,
                "{file}: {width}x{height} cells, start {},{},{}",
                start.x, start.y, start.angle
            )?;
            writeln!(out, "  walls {walls}, doors {doors}, sprites {sprites}, lights {lights}")?;
        }
        Ok(())
    }
}

impl<'a> Summary<'a> {
    fn of(Loaded { file, level, .. }: &'a Loaded) -> Self {
        let count = |wanted: fn(&Body) -> bool| {
            let cells = level.cells.values().iter();
            cells.filter(|&&tile| wanted(&level.tiles[usize::from(tile)].body)).count()
        };
        let position = level.start.position;
        Self {
            file,
            width: level.cells.size().x,
            height: level.cells.size().y,
            walls: count(|body| matches!(body, Body::Wall { .. } | Body::Grating { .. })),
            doors: count(|body| matches!(body, Body::Door { .. })),
            sprites: level.things.len(),
            lights: level.lights.len(),
            start: Start { x: position.x, y: position.y, angle: level.start.angle.to_512ths() },
        }
    }
}
