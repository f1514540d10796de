//! Which files a picture's name means.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use twinray_level::is_bare_name;

use crate::error::{Error, Result, quoted, suggestion};
use crate::location::{Listing, Location};

/// The first that a name has is used.
const EXTENSIONS: [&str; 2] = ["png", "bmp"];

/// Textures and sprites have names of their own, in folders of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Texture,
    Sprite,
}

impl Kind {
    fn noun(self) -> &'static str {
        ["texture", "sprite"][self as usize]
    }

    fn folder(self) -> &'static str {
        ["textures", "sprites"][self as usize]
    }
}

/// A picture and the files that go with it. All are in one folder, so that a maker's picture never
/// gets the frames or the glow of the built-in one that it replaces.
#[derive(Clone)]
pub(crate) struct Files {
    pub(crate) picture: Location,
    pub(crate) glow: Option<Location>,
    pub(crate) settings: Option<Location>,
}

/// The folders of pictures that one level can see.
pub(crate) struct Library {
    /// For each kind, nearest first. The last is the built-in one.
    folders: [Vec<Listing>; 2],
    /// Names that mean something other than the files called that.
    replacements: BTreeMap<(Kind, &'static str), Files>,
}

impl Library {
    /// Lists the `textures` and `sprites` of each of `games`, and then the built-in ones.
    pub(crate) fn open(games: &[PathBuf]) -> Result<Self> {
        let games = games.iter().cloned().map(Location::Disk).chain([Location::DEMO]);
        let list = |kind: Kind| -> Result<Vec<Listing>> {
            games.clone().map(|game| game.join(kind.folder()).list()).collect()
        };
        let folders = [list(Kind::Texture)?, list(Kind::Sprite)?];
        Ok(Self { folders, replacements: BTreeMap::new() })
    }

    pub(crate) fn replace(&mut self, kind: Kind, name: &'static str, files: Files) {
        self.replacements.insert((kind, name), files);
    }

    /// The nearest files called `name`.
    pub(crate) fn files(&self, kind: Kind, name: &str) -> Option<Files> {
        self.folders[kind as usize].iter().find_map(|folder| files_in(folder, name))
    }

    /// The files that `name` means, or why there are none. A nearer file of that name that is
    /// passed over, such as a JPEG, gets a warning.
    pub(super) fn find(
        &self,
        kind: Kind,
        name: &str,
        warnings: &mut Vec<Error>,
    ) -> Result<Files, String> {
        let (noun, folder, shown) = (kind.noun(), kind.folder(), quoted(name));
        if !is_bare_name(name) {
            return Err(format!(
                "{shown} must be the name of a picture in {folder}/, with no path"
            ));
        }
        if let Some(files) = self.replacements.get(&(kind, name)) {
            return Ok(files.clone());
        }
        let mut passed_over = None;
        for listing in &self.folders[kind as usize] {
            if let Some(files) = files_in(listing, name) {
                let cause = format!("is not used: the {noun} {shown} is {}", files.picture);
                warnings.extend(passed_over.map(|file| Error::new(file, cause)));
                return Ok(files);
            }
            passed_over = passed_over.or(listing.find_prefixed(&format!("{name}.")));
        }
        let advice = match passed_over {
            Some(file) => format!("{file} is not a PNG or BMP of that name"),
            None => suggestion(name, self.names(kind).iter().map(String::as_str)),
        };
        Err(format!("there is no {noun} {shown} in {folder}/ or built in; {advice}"))
    }

    fn names(&self, kind: Kind) -> BTreeSet<String> {
        let files = self.folders[kind as usize].iter().flat_map(Listing::entries);
        let pictures = files.filter(|file| EXTENSIONS.iter().any(|extension| file.is_a(extension)));
        pictures.map(Location::stem).filter(|name| !name.ends_with(".glow")).collect()
    }
}

fn files_in(folder: &Listing, name: &str) -> Option<Files> {
    let picture = |stem: &str| {
        EXTENSIONS.iter().find_map(|extension| folder.find(&format!("{stem}.{extension}"))).cloned()
    };
    Some(Files {
        picture: picture(name)?,
        glow: picture(&format!("{name}.glow")),
        settings: folder.find(&format!("{name}.toml")).cloned(),
    })
}
