//! The command line.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::drawing::Overlay;
use crate::{adapters, bench, check, convert, parity, play, render, simulate};

/// A raycasting engine whose pixels are the same on every GPU and on the CPU.
#[derive(Parser)]
#[command(name = "twinray", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window (the default)
    Play(play::Play),
    /// Draw one frame to a PNG, with no window
    Render(render::Render),
    /// Compare every renderer and adapter with the reference, stage by stage
    Parity(parity::Parity),
    /// Time the renderers along a fixed camera path
    Bench(bench::Bench),
    /// Run the game with no window, and print its last state
    Simulate(simulate::Simulate),
    /// Validate a game or a level, and summarise it
    Check(check::Check),
    /// Save a level from any format as TOML or EBLN
    Convert(convert::Convert),
    /// List the GPUs, and say what `--renderer auto` would pick and why
    Adapters,
}

pub(crate) fn run(overlay: Overlay, args: impl Iterator<Item = OsString>) -> ExitCode {
    // This fails only if a game has a logger of its own, which then stays.
    env_logger::try_init_from_env(env_logger::Env::new().filter_or("TWINRAY_LOG", "off")).ok();
    let program = std::env::args_os().next().unwrap_or_default();
    let cli = match Cli::try_parse_from(std::iter::once(program).chain(args)) {
        Ok(cli) => cli,
        Err(usage) => {
            return usage
                .print()
                .map_or(ExitCode::FAILURE, |()| ExitCode::from(usage.exit_code() as u8));
        }
    };
    let out = &mut std::io::stdout();
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(play) => play.run(overlay),
        Command::Render(render) => render.run(overlay),
        Command::Parity(parity) => parity.run(out),
        Command::Bench(bench) => bench.run(out),
        Command::Simulate(simulate) => simulate.run(overlay, out),
        Command::Check(check) => check.run(out),
        Command::Convert(convert) => convert.run(out),
        Command::Adapters => adapters::run(out),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
