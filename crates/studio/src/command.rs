//! The command line. The program is also the player, for playtests and for exported games.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;
use twinray_shell::{Preference, RendererKind};

/// The first argument that makes the rest a `twinray` command line.
pub(crate) const PLAYER: &str = "--as-player";
const OWN_NAME: &str = "twinray-studio";

/// The editor for Twinray's games.
#[derive(Parser)]
#[command(name = OWN_NAME, version)]
struct Cli {
    /// A game's folder or a level's file
    #[arg(value_name = "GAME|LEVEL")]
    path: Option<PathBuf>,
    /// What draws [default: auto, which is a hardware GPU if there is one, and else the CPU]
    #[arg(long, value_enum)]
    renderer: Option<RendererFlag>,
    /// Which GPU: part of its name or backend, or `lavapipe` or `warp`
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// How many threads the CPU renderer uses [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the script that lets a shell complete these flags, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RendererFlag {
    Auto,
    Gpu,
    Cpu,
    Reference,
}

struct Plain;

impl twinray::Game for Plain {}

/// Runs the program with its own arguments, and returns the exit code for `main`.
pub fn run() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    let program = std::env::current_exe().unwrap_or_else(|_| OWN_NAME.into());
    if let Some((_, rest)) = args.split_first().filter(|(first, _)| *first == PLAYER) {
        return twinray::run_with_args(Plain, rest);
    }
    if twinray_bundle::exported_game().is_some() {
        return twinray::run(Plain);
    }
    let cli = Cli::parse();
    let outcome = match cli.completions {
        Some(shell) => print_completions(shell),
        None => crate::window::run(cli.path.clone(), cli.preference(), program, cli.player_flags()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: Shell) -> anyhow::Result<()> {
    // `generate` panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), OWN_NAME, &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

impl Cli {
    fn preference(&self) -> Preference {
        let kind = match self.renderer {
            None | Some(RendererFlag::Auto) => RendererKind::Auto,
            Some(RendererFlag::Gpu) => RendererKind::Gpu,
            Some(RendererFlag::Cpu) => RendererKind::Cpu,
            Some(RendererFlag::Reference) => RendererKind::Reference,
        };
        Preference { kind, adapter: self.adapter.clone(), threads: self.threads.map(usize::from) }
    }

    /// The flags that make a playtest draw as the editor does.
    fn player_flags(&self) -> Vec<OsString> {
        let renderer = self.renderer.and_then(|flag| flag.to_possible_value());
        let flags = [
            renderer.map(|value| format!("--renderer={}", value.get_name())),
            self.adapter.as_ref().map(|name| format!("--adapter={name}")),
            self.threads.map(|count| format!("--threads={count}")),
        ];
        flags.into_iter().flatten().map(OsString::from).collect()
    }
}
