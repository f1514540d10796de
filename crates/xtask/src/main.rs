//! `cargo xtask`: the jobs that are done to a checkout, in Rust so that they run on every platform.
//!
//! It installs what the rest of the workspace needs from the system, so it depends on no renderer.

mod checks;
mod packages;
mod process;
mod swiftshader;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Parser;

/// Plays, tests and makes the art of Twinray.
#[derive(Debug, PartialEq, Eq, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Installs what a window needs, then builds the player and plays
    #[command(disable_help_flag = true)]
    Play {
        /// Passed on to `twinray play`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Installs what the tests need, then checks formatting, lints and tests
    Test {
        /// Fetches SwiftShader, and tests parity on it too (Debian only)
        #[arg(long)]
        swiftshader: bool,
    },
    /// Makes the pictures and sounds in assets/
    Art {
        /// Makes only these, such as `guard` or `bell`
        names: Vec<String>,
    },
}

fn main() -> Result<ExitCode> {
    match Task::parse() {
        Task::Play { args } => return play(&args),
        Task::Test { swiftshader } => checks::run(swiftshader)?,
        Task::Art { names } => {
            process::run(process::cargo("run --locked -p twinray-art --").args(names))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The workspace's folder.
fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/xtask")
}

/// Ends with the player's own exit code.
fn play(args: &[OsString]) -> Result<ExitCode> {
    if let Err(error) = packages::install(packages::TO_PLAY) {
        eprintln!("{error:#}\nGoing on, in case this machine has their equivalents.");
    }
    let status = player(args).status().context("cannot start cargo")?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}

/// It runs in the caller's folder, which is where the paths in `args` start.
fn player(args: &[OsString]) -> Command {
    let mut command = process::cargo("run --release --locked -p twinray -- play");
    command.args(args);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_argument_after_play_reaches_the_player_unchanged() {
        for given in [&[][..], &["--help"], &["--renderer", "cpu", "my level.toml", "-h"]] {
            let Task::Play { args } = Task::parse_from([&["xtask", "play"], given].concat()) else {
                panic!("{given:?} is not a play");
            };
            let cargo = ["run", "--release", "--locked", "-p", "twinray", "--", "play"];
            assert_eq!(Vec::from_iter(player(&args).get_args()), [&cargo, given].concat());
        }
    }

    #[test]
    fn swiftshader_is_used_only_when_asked_for() {
        assert_eq!(Task::parse_from(["xtask", "test"]), Task::Test { swiftshader: false });
        let asked = Task::parse_from(["xtask", "test", "--swiftshader"]);
        assert_eq!(asked, Task::Test { swiftshader: true });
    }
}
