//! Finding and checking a runtime: the player, built for one target.

use std::fs;
use std::path::{Path, PathBuf};

use twinray_formats::Stamp;

use super::Target;
use crate::folder::entries;
use crate::{Error, Result, cannot_be};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const RUNTIMES: &str = "runtimes";
const PLAYER: &str = "twinray";

/// The places where runtimes are looked for.
#[derive(Clone, Debug)]
pub struct RuntimeSearch {
    /// The program that exports: the player, a game with its own code, or Studio.
    pub exporter: PathBuf,
    /// The name of the exporter's `Game` type, if it is a player.
    pub game_type: Option<&'static str>,
    /// The folder to use in place of `runtimes/`, or the runtime itself.
    pub named: Option<PathBuf>,
}

/// A player that has been checked for one target.
pub(super) struct Runtime {
    pub(super) target: Target,
    /// The program, or for the web the `.wasm` file, whose folder holds the rest.
    pub(super) path: PathBuf,
    /// The contents of that file.
    pub(super) bytes: Vec<u8>,
    /// Whether it is a game's own program, and not the plain player.
    pub(super) has_own_code: bool,
}

impl RuntimeSearch {
    pub(super) fn find(&self, target: Target) -> Result<Runtime> {
        if let Some(named) = self.named.as_ref().filter(|named| !named.exists()) {
            return Err(Error::BadPath(named.clone(), "there is no such folder of runtimes"));
        }
        let read = |path: &Path| fs::read(path).map_err(cannot_be("read", path));
        let own_code = match self.game_type {
            Some(name) if !has_stamp(&read(&self.exporter)?, "plain") => Some(name),
            _ => None,
        };
        let (places, advice) = (self.places(target), how_to_get(target, own_code.is_some()));
        let Some(path) = places.iter().find_map(|place| program_at(place, target)) else {
            let cause = format!("there is no runtime for {target} here. {advice}");
            return Err(Error::Refused(places[0].clone(), cause));
        };
        let bytes = read(&path)?;
        match problem_with(&bytes, target, own_code) {
            Some(problem) => Err(Error::Refused(path, format!("{problem}. {advice}"))),
            None => Ok(Runtime { target, path, has_own_code: !has_stamp(&bytes, "plain"), bytes }),
        }
    }

    /// The paths where the runtime for `target` may be, the best first. There is at least one.
    fn places(&self, target: Target) -> Vec<PathBuf> {
        let program = format!("{PLAYER}{}", target.program_suffix());
        let under = |runtimes: &Path| match target {
            Target::Web => runtimes.join(target.word()),
            _ => runtimes.join(target.word()).join(&program),
        };
        let is_host = target == Target::HOST;
        let is_runtime = |named: &Path| program_at(named, target).is_some();
        let named = self.named.iter().map(|it| if is_runtime(it) { it.clone() } else { under(it) });
        let mut places = Vec::from_iter(named);
        if is_host {
            let is_player = self.game_type.is_some();
            let own = &self.exporter;
            places.push(if is_player { own.clone() } else { own.with_file_name(&program) });
        }
        if self.named.is_none() {
            // Cargo marks its target folder, and builds up to three levels below it.
            let around = self.exporter.ancestors().skip(1).take(4).enumerate();
            let homes = around.filter(|(up, it)| *up == 0 || it.join("CACHEDIR.TAG").is_file());
            places.extend(homes.map(|(_, folder)| under(&folder.join(RUNTIMES))));
        }
        if is_host && let Some(search_path) = std::env::var_os("PATH") {
            let folders = std::env::split_paths(&search_path).filter(|it| it.is_absolute());
            places.extend(folders.map(|folder| folder.join(&program)));
        }
        places
    }
}

impl Runtime {
    /// The error for a program whose headers cannot be read or changed.
    pub(super) fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        let cause = format!("is damaged ({cause}); build or download it again");
        Error::Refused(self.path.clone(), cause)
    }
}

/// The file at `place`, or for the web the module in that folder.
fn program_at(place: &Path, target: Target) -> Option<PathBuf> {
    if target == Target::Web && place.is_dir() {
        let is_module = |file: &PathBuf| file.extension().is_some_and(|it| it == "wasm");
        return entries(place).ok()?.into_iter().filter(is_module).min();
    }
    place.is_file().then(|| place.into())
}

fn has_stamp(program: &[u8], kind: &str) -> bool {
    Stamp::find_all(program).any(|stamp| stamp.kind == kind)
}

/// Why `program` cannot be the runtime for `target`. `own_code` is the name of the exporter's
/// `Game` type, which every build of that game holds as text.
fn problem_with(program: &[u8], target: Target, own_code: Option<&str>) -> Option<String> {
    let stamps = Vec::from_iter(Stamp::find_all(program));
    let find = |kind: &str| stamps.iter().find(|stamp| stamp.kind == kind);
    let (Some(player), Some(system)) =
        (find("player").or(find("export")), Target::of_program(program))
    else {
        return Some("is not a Twinray player, or is one too old to be a runtime".into());
    };
    let holds = |text: &str| memchr::memmem::find(program, text.as_bytes()).is_some();
    let lacks = |name: &&str| find("plain").is_some() || !holds(name);
    if system != target {
        Some(format!("is the runtime for {system}, not for {target}"))
    } else if player.version != VERSION {
        Some(format!("is from Twinray {}, and this is {VERSION}", player.version))
    } else if find("studio").is_some() {
        Some("is Studio, not the player".into())
    } else if !holds(Stamp::READS) {
        let cause = "was built from an older or newer source than this program";
        Some(format!("{cause}, so it may be unable to read the game"))
    } else {
        let name = own_code.filter(lacks)?;
        Some(format!("lacks this game's own code ({name}), which the export would lose"))
    }
}

/// How to get the runtime for `target`.
fn how_to_get(target: Target, has_own_code: bool) -> String {
    if has_own_code {
        return format!(
            "Build the game's own code for {target} with the same source of Twinray {VERSION}, and \
             name that build with --runtime, or in Studio's Runtime field; see \"Shipping\" in \
             docs/library.md"
        );
    }
    let build = match target {
        _ if target == Target::HOST => {
            "install the player with `cargo install --path crates/player`".into()
        }
        Target::Windows | Target::Web => format!("run `cargo xtask {}`", target.word()),
        Target::Linux | Target::Macos => format!("run `cargo build --release` on {target}"),
    };
    format!(
        "If this program is from a release, the release archives of Twinray {VERSION} have the right \
         one. Otherwise, in the checkout that it was built from, {build}. --runtime, or Studio's \
         Runtime field, names another folder of runtimes"
    )
}
