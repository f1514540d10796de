//! `cargo xtask`: the jobs that are done to a checkout, in Rust so that they run on every platform.
//!
//! It installs what the rest of the workspace needs from the system, so it depends on no renderer.

mod checks;
mod installs;
mod notices;
mod pictures;
mod process;
mod server;
mod swiftshader;
mod system;
mod web;
mod windows;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Parser;

/// The packages that users install, each of which is a program of the same name.
const PROGRAMS: [&str; 2] = ["twinray", "twinray-studio"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Builds, runs and checks Twinray from its checkout.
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
    /// Installs what the editor needs, then builds it and the player, and starts it
    #[command(disable_help_flag = true)]
    Studio {
        /// Passed on to `twinray-studio`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Installs what the tests need, then checks formatting, lints and tests
    Test {
        /// Fetches SwiftShader, and tests parity on it too (Debian only)
        #[arg(long)]
        swiftshader: bool,
    },
    /// Builds the player and Studio for Windows, into target/runtimes/windows
    Windows {
        /// Passed on to `cargo build`
        #[arg(last = true)]
        cargo_args: Vec<OsString>,
    },
    /// Installs both programs from the last commit and from their archives, and tries them
    Installs {
        /// Builds them without optimisation, which is quicker
        #[arg(long)]
        debug: bool,
    },
    /// Builds the web runtime into target/runtimes/web
    Web(web::WebArgs),
    /// Gathers the dependencies' licences, which exported games carry
    Notices,
    /// Makes the pictures in docs/pictures with the real programs (Linux only)
    Pictures(pictures::PicturesArgs),
    /// Makes the pictures and sounds in assets/ and examples/relay/
    Art {
        /// Makes only these, such as `guard`, `sprites/pistol` or `examples/relay`
        names: Vec<String>,
    },
}

fn main() -> Result<ExitCode> {
    match Task::parse() {
        Task::Play { args } => {
            try_to_install(system::TO_PLAY);
            return start(&mut player(&args));
        }
        Task::Studio { args } => {
            try_to_install(&[system::TO_PLAY, system::TO_EDIT].concat());
            // Studio's exports copy the player that lies beside it.
            process::run(&mut process::cargo(
                "build --release --locked -p twinray -p twinray-studio",
            ))?;
            return start(Command::new(target_folder()?.join("release/twinray-studio")).args(args));
        }
        Task::Installs { debug } => installs::check(debug)?,
        Task::Web(args) => args.run()?,
        Task::Notices => notices::write()?,
        Task::Pictures(args) => args.run()?,
        Task::Test { swiftshader } => checks::run(swiftshader)?,
        Task::Windows { cargo_args } => windows::build(&cargo_args)?,
        Task::Art { names } => {
            process::run(process::cargo("run --locked -p twinray-art --").args(names))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The workspace's folder.
fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/xtask")
}

/// Where Cargo builds, as an absolute path.
fn target_folder() -> Result<PathBuf> {
    let named = std::env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
    Ok(std::path::absolute(named.unwrap_or_else(|| checkout().join("target")))?)
}

/// Installs the system's `packages`, and only warns if that fails.
fn try_to_install(packages: &[&str]) {
    if let Err(error) = system::install(packages) {
        eprintln!("{error:#}\nGoing on, in case this machine has their equivalents.");
    }
}

/// Runs `program` in the caller's folder, which is where the paths in its arguments start, and ends
/// with its exit code.
fn start(program: &mut Command) -> Result<ExitCode> {
    let status = program
        .status()
        .with_context(|| format!("cannot start {}", program.get_program().display()))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}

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
