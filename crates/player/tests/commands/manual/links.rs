//! Links between pages, and to files of the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use super::checkout;

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(checkout().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in("docs").chain([checkout().join("README.md")])
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The file and the anchor of each link that stays in the checkout.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let prose = prose(page);
    let targets = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    let resolve = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        (file, anchor.to_owned())
    };
    targets.filter(|target| !target.starts_with("https://")).map(resolve).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_of_it() {
    let mut dead = Vec::new();
    for page in pages() {
        for (file, anchor) in links(&page) {
            if !file.exists() || !(anchor.is_empty() || anchors(&file).contains(&anchor)) {
                dead.push(format!("{}: {}#{anchor}", page.display(), file.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn the_readme_lists_every_page_and_every_picture_is_shown() {
    let listed = links(&checkout().join("README.md"));
    for page in files_in("docs") {
        assert!(listed.iter().any(|(file, _)| *file == page), "{}", page.display());
    }
    let shown = Vec::from_iter(pages().flat_map(|page| links(&page)));
    for picture in files_in("docs/pictures") {
        assert!(shown.iter().any(|(file, _)| *file == picture), "{}", picture.display());
    }
}
