//! Gathers the licences of all that is built into the two programs, for exports and releases to
//! carry.
//!
//! One file serves every platform and both programs, so it says more than any one of them needs. It
//! names no versions, so that it changes only when a crate or a licence does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{self, cargo};
use crate::{PROGRAMS, checkout};

const FILE: &str = "crates/bundle/notices.txt";
const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
];
/// Zstandard offers this, the GPL, as an alternative to the BSD licence that it is taken under.
const UNUSED_LICENCE: &str = "zstd/COPYING";
/// Unifont's licence, which the crate that embeds the font does not ship.
const UNIFONT_LICENCE: &str = "crates/font/LICENSE-UNIFONT";

const PREFACE: &str = "\
The licences of the Twinray engine
==================================

These cover the program that this file came with. They do not cover a game's own levels, pictures,
sounds, fonts or code, which are their maker's. Keep this file with the program.

Twinray, with its built-in art and sounds, is under the MIT licence or the Apache License 2.0, as you
choose, and so is the Rust standard library. Its small glyphs are X.Org's, which are in the public
domain. The rest, in the program or in a packed game, are GNU Unifont's, which is taken under the SIL
Open Font License.

Twinray Studio also holds:

- Noto Sans, Copyright 2012 Google Inc., under the Apache License 2.0;
- Lucide's icons, Copyright (c) Lucide Contributors, under the ISC licence, with portions from
  Feather, Copyright (c) Cole Bemis, under the MIT licence;
- ProggyClean, Copyright (c) 2004, 2005 Tristan Grimmer, under the MIT licence.

The program holds some of the Rust crates below, unchanged. The source of each, including those under
the Mozilla Public License, is at its address. One that offers a choice of the Apache License 2.0 is
taken under that. One that comes with no licence file has its authors named, and is under the standard
terms of its licence, which are given further down for other crates.

";

/// Writes the file.
pub(crate) fn write() -> Result<()> {
    eprintln!("Writing {FILE}");
    Ok(fs::write(checkout().join(FILE), text()?)?)
}

/// Fails unless the file is what [`write()`] would make it.
pub(crate) fn check() -> Result<()> {
    let is_current = fs::read_to_string(checkout().join(FILE))? == text()?;
    ensure!(is_current, "{FILE} is out of date; run `cargo xtask notices`");
    Ok(())
}

fn text() -> Result<String> {
    let mut command = cargo("metadata --locked --format-version 1");
    command.current_dir(checkout()).args(TARGETS.map(|it| format!("--filter-platform={it}")));
    let metadata: Value = serde_json::from_str(&process::stdout_of(&mut command)?)?;

    let mut lines = BTreeSet::new();
    // Keyed by their text without white space, since copies of one licence differ in their spacing.
    let mut licences = BTreeMap::<String, (String, BTreeSet<String>)>::new();
    let mut add = |holder: String, file: &Path| -> Result<()> {
        let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let tidy = Vec::from_iter(text.lines().map(str::trim_end)).join("\n");
        let words = String::from_iter(text.split_whitespace());
        licences.entry(words).or_insert((tidy, BTreeSet::new())).1.insert(holder);
        Ok(())
    };
    for file in crate::LICENCES {
        add("Twinray".into(), &checkout().join(file))?;
    }
    add("GNU Unifont".into(), &checkout().join(UNIFONT_LICENCE))?;
    for package in linked(&metadata) {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let (name, folder) = (field("name"), Path::new(field("manifest_path")).with_file_name(""));
        let (files, is_apache) = (licence_files(&folder)?, offers_apache(field("license")));
        let mut line = format!("{name} ({}) {}", field("license"), field("repository"));
        if files.is_empty() && !is_apache {
            for author in items(&package["authors"]).iter().filter_map(Value::as_str) {
                write!(line, ", by {}", author.split(" <").next().unwrap_or_default())?;
            }
        }
        lines.insert(line.trim_end().to_owned());
        for file in files {
            let path = file.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
            // A file further in is that of something which the crate has bundled.
            if path.contains('/') && path != UNUSED_LICENCE {
                add(format!("{name} ({path})"), &file)?;
            } else if !path.contains('/') && (!is_apache || path.starts_with("NOTICE")) {
                add(name.into(), &file)?;
            }
        }
    }

    let mut text = format!("{PREFACE}{}\n", Vec::from_iter(lines).join("\n"));
    let sections = licences.into_values().map(|(text, holders)| (Vec::from_iter(holders), text));
    for (holders, licence) in BTreeSet::from_iter(sections) {
        let rule = "-".repeat(80);
        writeln!(text, "\n{rule}\n{}\n{rule}\n{}", holders.join("\n"), licence.trim_matches('\n'))?;
    }
    Ok(text)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The packages from outside the workspace whose code is in a program. Macros, build scripts and
/// tests leave none there.
fn linked(metadata: &Value) -> Vec<&Value> {
    let (packages, nodes) = (items(&metadata["packages"]), items(&metadata["resolve"]["nodes"]));
    let is_macro = |package: &&Value| {
        items(&package["targets"]).iter().any(|target| target["kind"][0] == "proc-macro")
    };
    let is_normal = |edge: &&Value| items(&edge["dep_kinds"]).iter().any(|it| it["kind"].is_null());
    let mut found = Vec::from_iter(
        packages.iter().filter(|it| PROGRAMS.iter().any(|name| it["name"] == *name)),
    );
    let mut next = 0;
    while let Some(&package) = found.get(next) {
        let node = nodes.iter().filter(|node| node["id"] == package["id"]);
        for edge in node.flat_map(|node| items(&node["deps"])).filter(is_normal) {
            let is_new = !found.iter().any(|known| known["id"] == edge["pkg"]);
            let used = packages.iter().find(|other| other["id"] == edge["pkg"]);
            found.extend(used.filter(|used| is_new && !is_macro(used)));
        }
        next += 1;
    }
    found.retain(|package| !package["source"].is_null());
    found.sort_by_key(|package| package["id"].as_str());
    found
}

/// Whether the Apache License alone satisfies an SPDX `expression`.
fn offers_apache(expression: &str) -> bool {
    let mut choices = expression.split(" OR ").flat_map(|choice| choice.split('/'));
    !expression.contains(" AND ") && choices.any(|choice| choice.trim() == "Apache-2.0")
}

/// The licence files in `folder`, at any depth, in order.
fn licence_files(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named = ["licen", "copying", "copyright", "notice"].map(|it| name.starts_with(it));
        if path.is_dir() {
            files.extend(licence_files(&path)?);
        } else if is_named.contains(&true) && !name.ends_with(".rs") {
            files.insert(path);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crates_own_licence_files_are_left_out_only_if_apache_alone_will_do() {
        assert!(
            ["Apache-2.0", "MIT OR Apache-2.0", "Apache-2.0 / MIT"].map(offers_apache) == [true; 3]
        );
        let others = ["MPL-2.0", "(MIT OR Apache-2.0) AND BSD-3-Clause", "Apache-2.0 AND MIT", ""];
        assert!(others.map(offers_apache) == [false; 4]);
    }
}
