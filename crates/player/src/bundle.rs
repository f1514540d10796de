//! `twinray new` and `twinray export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::{Args, ValueEnum, ValueHint};
use twinray_bundle::{Error, ExportOptions, GameTemplate, RuntimeSearch, Target};
use twinray_shell::{escaped, report};

/// The arguments of `twinray new`.
#[derive(Args)]
pub(crate) struct NewArgs {
    /// A new or empty folder. Its name is the game's title
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Start with one empty level, and none of the built-in enemies, weapons, art or sounds
    #[arg(long)]
    blank: bool,
}

impl NewArgs {
    pub(crate) fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let template = if self.blank { GameTemplate::Blank } else { GameTemplate::Starter };
        let level = twinray_bundle::new_game(&self.folder, template)?;
        writeln!(out, "Made a game in {}", escaped(self.folder.display()))?;
        writeln!(
            out,
            "  play it   twinray play {}",
            shell_quoted(&escaped(self.folder.display()))
        )?;
        let advice =
            if self.blank { "in Studio or a text editor" } else { "which explains itself" };
        Ok(writeln!(out, "  edit it   {}, {advice}", escaped(level.display()))?)
    }
}

/// Quotes `word` for a shell. POSIX shells and PowerShell both take single quotes literally.
fn shell_quoted(word: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_.:/".contains(letter) || std::path::is_separator(letter)
    };
    if word.starts_with('-') {
        return shell_quoted(&format!("./{word}"));
    }
    if word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}

/// The arguments of `twinray export`.
#[derive(Args)]
pub(crate) struct ExportArgs {
    /// The game's folder
    #[arg(value_name = "GAME", value_hint = ValueHint::DirPath)]
    game: PathBuf,
    /// A new or empty folder, or an earlier export. With --zip, any folder or a .zip file's name
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    output: PathBuf,
    /// The system that it is for [default: this one]
    #[arg(long, value_enum)]
    target: Option<TargetFlag>,
    /// Make one zip archive in place of a folder of files
    #[arg(long)]
    zip: bool,
    /// The folder of other targets' runtimes, or one runtime's file [default: runtimes/ beside this
    /// program]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    runtime: Option<PathBuf>,
}

/// The values of `--target`.
#[derive(Clone, Copy, ValueEnum)]
enum TargetFlag {
    Linux,
    Windows,
    Macos,
    Web,
}

impl ExportArgs {
    pub(crate) fn run(self, game_type: &'static str, out: &mut impl Write) -> anyhow::Result<()> {
        let exporter =
            twinray_bundle::running_program().context("this program cannot find its own file")?;
        let options = ExportOptions {
            target: self.target.map_or(Target::HOST, |flag| Target::ALL[flag as usize]),
            zip: self.zip,
            search: RuntimeSearch { exporter, game_type: Some(game_type), named: self.runtime },
        };
        let exported = match twinray_bundle::export(&self.game, &self.output, &options) {
            Err(Error::CheckFailed(faults)) => {
                faults.iter().for_each(|fault| report(format_args!("error: {fault}")));
                bail!("{} was not exported", self.game.display());
            }
            outcome => outcome?,
        };
        exported.warnings.iter().for_each(|warning| report(format_args!("warning: {warning}")));
        Ok(writeln!(out, "{}", escaped(exported.summary))?)
    }
}
