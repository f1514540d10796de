//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use twinray_shell::{Shell, print_completions, report, show_error_without_console};

use crate::hooks::GameHooks;
use crate::{adapters, bundle, check, convert, exported, play, render, simulate};

/// A raycasting engine whose pixels are the same on every GPU and on the CPU.
#[derive(Parser)]
#[command(name = "twinray", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    play: play::PlayArgs,
}

/// A subcommand, with its arguments.
#[derive(Subcommand)]
enum CliCommand {
    /// Play in a window (the default)
    Play(play::PlayArgs),
    /// Make a small game to start from
    New(bundle::NewArgs),
    /// Make a folder or an archive that plays a game on its own, on any system
    Export(bundle::ExportArgs),
    /// Draw one frame to a PNG, with no window
    Render(render::RenderArgs),
    /// Compare every renderer and adapter with the reference, stage by stage
    #[cfg(feature = "parity")]
    Parity(crate::parity::ParityArgs),
    /// Time the renderers along a fixed camera path
    #[cfg(feature = "bench")]
    Bench(crate::bench::BenchArgs),
    /// Run the game with no window, and print its last state
    Simulate(simulate::SimulateArgs),
    /// Validate a game or a level, and summarise it
    Check(check::CheckArgs),
    /// Save a level from any format as TOML or EBLN
    Convert(convert::ConvertArgs),
    /// Print the JSON Schema with which text editors complete and check a TOML file
    Schema {
        /// The sort of file
        #[arg(value_enum, default_value = "level")]
        file: SchemaOf,
    },
    /// List the GPUs, and say what `--renderer auto` would pick and why
    Adapters,
    /// Print the script that lets a shell complete these commands
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// The sorts of file that have a JSON Schema.
#[derive(Clone, Copy, ValueEnum)]
enum SchemaOf {
    /// A level
    Level,
    /// game.toml
    #[value(alias = "game.toml")]
    Game,
}

pub(crate) fn run(hooks: GameHooks, args: impl Iterator<Item = OsString>) -> ExitCode {
    if twinray_shell::run_as_error_dialog() {
        return ExitCode::FAILURE;
    }
    twinray_shell::block_file_size_signal();
    // This fails only if the game has set its own logger, which is then kept.
    env_logger::try_init_from_env(env_logger::Env::new().filter_or("TWINRAY_LOG", "off")).ok();
    let cli = match parse(args) {
        Ok(cli) => cli,
        // The message may quote an argument.
        Err(usage) if usage.use_stderr() => {
            usage.to_string().lines().for_each(report);
            return ExitCode::from(usage.exit_code() as u8);
        }
        Err(help) => return help.print().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
    };
    let out = &mut std::io::stdout();
    let command = cli.command.unwrap_or(CliCommand::Play(cli.play));
    let is_play = matches!(command, CliCommand::Play(_));
    let outcome = match command {
        CliCommand::Play(play) if hooks.is_exported && play.path.is_none() => {
            exported::check_game_is_beside_program().and_then(|()| play.run(hooks))
        }
        CliCommand::Play(play) => play.run(hooks),
        CliCommand::New(new) => new.run(out),
        CliCommand::Export(export) => export.run(hooks.game_type, out),
        CliCommand::Render(render) => render.run(hooks),
        #[cfg(feature = "parity")]
        CliCommand::Parity(parity) => parity.run(out),
        #[cfg(feature = "bench")]
        CliCommand::Bench(bench) => bench.run(out),
        CliCommand::Simulate(simulate) => simulate.run(hooks, out),
        CliCommand::Check(check) => check.run(out),
        CliCommand::Convert(convert) => convert.run(out),
        CliCommand::Schema { file } => print_schema(file, out),
        CliCommand::Adapters => adapters::run(out),
        CliCommand::Completions { shell } => {
            let program = program();
            let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
            print_completions(shell, Cli::command(), &name, out).map_err(Into::into)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(format_args!("error: {error:#}"));
            if is_play {
                show_error_without_console(&exported::program_name(), &format!("{error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn parse(args: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    if let Some(game) = twinray_bundle::exported_game() {
        // In every command, the one argument that has no flag, and can be left out with no default,
        // is the game.
        let is_optional = |arg: &Arg| !arg.is_required_set() && arg.get_default_values().is_empty();
        let with_game = |arg: Arg| match arg.is_positional() && is_optional(&arg) {
            true => arg.default_value(game.as_os_str()).help("A game's folder or a level's file"),
            false => arg,
        };
        command = command.mut_args(with_game).mut_subcommands(|each| each.mut_args(with_game));
    }
    Cli::from_arg_matches(&command.try_get_matches_from(std::iter::once(program()).chain(args))?)
}

/// How the program was called, which for a game with its own code is not `twinray`.
fn program() -> OsString {
    std::env::args_os().next().unwrap_or_default()
}

fn print_schema(file: SchemaOf, out: &mut impl Write) -> anyhow::Result<()> {
    let schema = match file {
        SchemaOf::Level => twinray_formats::level_schema(),
        SchemaOf::Game => twinray_formats::game_schema(),
    };
    Ok(writeln!(out, "{schema:#}")?)
}
