//! Everything that a change must pass, quickest first.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{self, cargo, command};
use crate::{checkout, swiftshader, system};

/// Tells the parity test on SwiftShader, which is otherwise ignored, where the driver is.
const SWIFTSHADER_VARIABLE: &str = "TWINRAY_SWIFTSHADER_ICD";

/// Installs what the checks need and runs them, stopping at the first that fails.
pub(crate) fn run(with_swiftshader: bool) -> Result<()> {
    system::install(&[system::TO_PLAY, system::TO_EDIT, system::TO_TEST].concat())?;
    for (component, probe) in [("rustfmt", "fmt --version"), ("clippy", "clippy --version")] {
        if !process::works(cargo(probe)) {
            eprintln!("Installing the Rust component that is missing: {component}");
            process::run(command("rustup component add").arg(component))
                .with_context(|| format!("cannot install {component}"))?;
        }
    }
    let manifest = with_swiftshader.then(swiftshader::manifest).transpose()?;
    steps(manifest.as_deref()).iter_mut().try_for_each(process::run)
}

fn steps(swiftshader: Option<&Path>) -> [Command; 5] {
    let mut tests = cargo("test --workspace --locked");
    if let Some(manifest) = swiftshader {
        tests.env(SWIFTSHADER_VARIABLE, manifest).args([
            "--",
            "--skip=soak::",
            "--include-ignored",
        ]);
    }
    // The fuzz targets are a workspace of their own, whose lock file follows this one's changes.
    let fuzz = |args: &str| {
        let mut step = cargo(args);
        step.current_dir(checkout().join("fuzz"));
        step
    };
    [
        cargo("fmt --all --check"),
        fuzz("fmt --check"),
        cargo("clippy --workspace --all-targets --locked -- -D warnings"),
        fuzz("clippy --all-targets -- -D warnings"),
        tests,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tests_are_told_of_swiftshader_only_when_it_was_fetched() {
        let manifest = Path::new("/target/driver.json");
        let [.., with] = steps(Some(manifest));
        let expected = ("TWINRAY_SWIFTSHADER_ICD".as_ref(), Some(manifest.as_os_str()));
        assert_eq!(Vec::from_iter(with.get_envs()), [expected]);
        assert_eq!(with.get_args().last().unwrap(), "--include-ignored");
        let [.., without] = steps(None);
        assert_eq!(without.get_envs().count(), 0);
    }
}
