//! `cargo xtask web`: builds the web runtime, and serves a game with it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::Value;

use crate::process::{self, cargo, command};
use crate::{checkout, server, system, target_folder, try_to_install};

const TARGET: &str = "wasm32-unknown-unknown";

/// The arguments of `cargo xtask web`.
#[derive(Args, Debug, PartialEq, Eq)]
pub(crate) struct WebArgs {
    /// Then exports this game [default: the demo] and serves it on 127.0.0.1
    #[arg(long, value_name = "GAME")]
    serve: Option<Option<PathBuf>>,
    /// The port to serve on. With 0, the system picks one
    #[arg(long, default_value_t = 8080, requires = "serve")]
    port: u16,
    /// The folder of runtimes to build into [default: `runtimes` in the program's target folder]
    #[arg(long, value_name = "DIR")]
    runtimes: Option<PathBuf>,
    /// Cargo's flags that choose a program with a game's own code, such as `--manifest-path FILE`
    #[arg(last = true)]
    program: Vec<OsString>,
}

impl WebArgs {
    pub(crate) fn run(self) -> Result<()> {
        install_target()?;
        let module = self.build()?;
        let runtimes = self.runtimes.clone().unwrap_or_else(|| runtimes_beside(&module));
        let mut bindgen = cargo("run --locked -p twinray-bindgen --features tool --manifest-path");
        bindgen.arg(checkout().join("Cargo.toml")).arg("--").arg(&module);
        process::run(bindgen.arg(runtimes.join("web")))?;
        eprintln!("The web runtime is in {}", runtimes.join("web").display());

        let Some(game) = &self.serve else { return Ok(()) };
        try_to_install(system::TO_PLAY);
        let (demo, folder) = (checkout().join("assets"), target_folder()?.join("web-export"));
        // An export does not replace one whose files have been changed.
        std::fs::remove_dir_all(&folder).ok();
        let mut export = self.cargo("run --release");
        export.args(["--", "export", "--target=web", "--runtime"]).arg(runtimes);
        process::run(export.arg("-o").arg(&folder).arg("--").arg(game.as_ref().unwrap_or(&demo)))?;
        server::serve(&folder, self.port)
    }

    /// A Cargo command for the chosen program.
    fn cargo(&self, args: &str) -> Command {
        let mut command = cargo(args);
        if self.program.is_empty() {
            command.args(["--locked", "-p", "twinray"]);
        }
        command.args(&self.program);
        command
    }

    /// Compiles the program, and returns its WebAssembly module.
    fn build(&self) -> Result<PathBuf> {
        let mut build = self.cargo("build --profile web --message-format json-render-diagnostics");
        build.arg("--config").arg(checkout().join(".cargo/web.toml"));
        // Either would replace the flag that turns SIMD on.
        build.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        eprintln!("$ {}", process::describe(&build));
        only_program(&process::stdout_of(&mut build)?)
    }
}

/// Adds the standard library for WebAssembly, if the toolchain lacks it.
fn install_target() -> Result<()> {
    let folder = process::stdout_of(command("rustc --print target-libdir --target").arg(TARGET))?;
    if Path::new(folder.trim_end()).is_dir() {
        return Ok(());
    }
    process::run(command("rustup target add").arg(TARGET))
        .with_context(|| format!("this Rust has no standard library for {TARGET}; install it"))
}

/// The one program among the artefacts of Cargo's JSON `messages`.
fn only_program(messages: &str) -> Result<PathBuf> {
    let parsed = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let programs =
        parsed.filter_map(|message| Some(PathBuf::from(message["executable"].as_str()?)));
    match &Vec::from_iter(programs)[..] {
        [program] => Ok(program.clone()),
        all => bail!("{} programs were built; choose one with `-- --bin NAME`", all.len()),
    }
}

/// `runtimes` in the target folder that holds `module`, which is where an export looks.
fn runtimes_beside(module: &Path) -> PathBuf {
    let triple = module.ancestors().find(|folder| folder.ends_with(TARGET));
    triple.unwrap_or(module).with_file_name("runtimes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runtime_goes_in_the_target_folder_of_the_one_program_that_was_built() {
        let library = r#"{"reason":"compiler-artifact","executable":null}"#;
        let program = format!(r#"{{"executable":"game/target/{TARGET}/web/examples/a.wasm"}}"#);
        let module = only_program(&format!("{library}\n{program}\n")).unwrap();
        assert_eq!(runtimes_beside(&module), Path::new("game/target/runtimes"));
        let several = only_program(&format!("{program}\n{program}")).unwrap_err();
        assert!(several.to_string().starts_with("2 programs were built; choose one"));
    }
}
