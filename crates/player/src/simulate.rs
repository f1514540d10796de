//! `twinray simulate`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;
use twinray_formats::{InputScript, check_recording};
use twinray_grid::POINTS_PER_UNIT;
use twinray_session::{Playback, Session};
use twinray_shell::{escaped, print_json};

use crate::hooks::GameHooks;
use crate::map_options::MapOptions;
use crate::options::{GameOptions, print_notices};

/// The arguments of `twinray simulate`.
#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true)))]
pub(crate) struct SimulateArgs {
    /// A game's folder or a level's file [default: the built-in demo]
    #[arg(value_name = "GAME|LEVEL")]
    path: Option<PathBuf>,
    #[command(flatten)]
    map: MapOptions,
    /// Lines of a number of ticks and what is held for them, such as `60 forward run`
    #[arg(long, value_name = "FILE", group = "source")]
    inputs: Option<PathBuf>,
    /// Play a recording, and fail at the first tick that goes differently
    #[arg(long, value_name = "FILE", group = "source", conflicts_with_all = ["record", "difficulty"])]
    replay: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the last state as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

/// The final state, as `simulate` prints it.
#[derive(Serialize)]
struct StateReport<'a> {
    tick: u64,
    level: &'a str,
    state: &'static str,
    x: i32,
    y: i32,
    z: i32,
    angle: u16,
    health: i32,
    weapon: Option<&'a str>,
    ammo: i32,
    keys: &'a [String],
    score: i32,
    items: &'a BTreeMap<String, i32>,
    variables: &'a BTreeMap<String, i64>,
    /// In hexadecimal, since many readers of JSON round large numbers.
    state_hash: String,
}

impl SimulateArgs {
    pub(crate) fn run(self, mut hooks: GameHooks, out: &mut impl Write) -> anyhow::Result<()> {
        let script = self.inputs.as_deref().map(InputScript::read).transpose()?;
        let mut session =
            Session::start(self.map.game_files(self.path.as_deref())?, self.game.difficulty())?;
        print_notices(&mut session);
        if let Some(path) = &self.record {
            check_recording(path, session.game_files(), self.inputs.as_deref())?;
            session.record(path)?;
        }
        for input in script.iter().flat_map(InputScript::inputs) {
            session.tick(&input, &mut hooks);
            print_notices(&mut session);
        }
        if let Some(path) = &self.replay {
            let mut playback = Playback::begin(path, &mut session)?;
            while playback.tick(&mut session, &mut hooks)? {
                print_notices(&mut session);
            }
        }
        print_notices(&mut session);
        session.stop_recording()?;
        let report = StateReport::of(&session);
        if self.json {
            return Ok(print_json(out, &report)?);
        }
        Ok(report.print(out)?)
    }
}

impl<'a> StateReport<'a> {
    fn of(session: &'a Session) -> Self {
        let (state, level) = (session.simulation().state(), session.simulation().prepared());
        let player = &state.player;
        Self {
            tick: state.tick,
            level: &level.file,
            state: state.mode().name(),
            x: player.position.whole.x,
            y: player.position.whole.y,
            z: session.simulation().feet().div_euclid(POINTS_PER_UNIT),
            angle: player.angle.to_512ths(),
            health: player.health,
            weapon: player.weapon.as_deref(),
            ammo: player.rounds(&level.rules),
            keys: &player.keys,
            score: player.score,
            items: &player.items,
            variables: &state.variables,
            state_hash: format!("{:016x}", session.simulation().state_hash()),
        }
    }

    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        let Self { tick, level, state, x, y, angle, health, ammo, score, state_hash, .. } = self;
        let keys = if self.keys.is_empty() { "none".into() } else { escaped(self.keys.join(" ")) };
        let level = escaped(level);
        writeln!(out, "{level}: tick {tick}, {state} at {x},{y},{angle}")?;
        if self.z != 0 {
            writeln!(out, "  feet at height {}", self.z)?;
        }
        writeln!(out, "  health {health}, ammo {ammo}, score {score}, keys {keys}")?;
        for (name, count) in self.items {
            writeln!(out, "  item {}: {count}", escaped(name))?;
        }
        for (name, value) in self.variables {
            writeln!(out, "  variable {}: {value}", escaped(name))?;
        }
        writeln!(out, "  state hash {state_hash}")
    }
}
