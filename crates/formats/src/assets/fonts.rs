//! Font loading, and the glyphs of an export.
//!
//! A game's fonts are its files in `fonts/`. An export has subsets of those and of Unifont in their
//! place, in `glyphs/`, so a browser's runtime reads no font file and has no Unifont.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use twinray_font::{FontFace, FontSubset, Fonts, GlyphSet, OwnFont, Typeface};
use twinray_level::{FontFile, FontSettings};

use crate::GameFiles;
use crate::error::{Error, Result, quoted, suggestion};
use crate::loader::BatchLoader;
use crate::manifest::{self, GameManifest};
use crate::vfs::VfsPath;

const MAX_MEBIBYTES: u64 = 64;
/// The files of an export that hold the font of text, that of headings, and the fallback.
const SUBSETS: [&str; 3] = ["glyphs/text", "glyphs/headings", "glyphs/fallback"];
/// The characters besides ASCII that the engine draws outside its replaceable words.
const SIGNS: [char; 3] = ['·', '°', '…'];

/// A font's file, and its bytes.
type Source = (VfsPath, Vec<u8>);

/// The fonts of the game that `level` is in. Its files are read every time, so that an edit is never
/// missed, but the last game's glyphs are kept.
pub(crate) fn load_fonts(level: &VfsPath, manifest: &GameManifest) -> Result<Fonts> {
    static LAST: Mutex<Option<(u64, Fonts)>> = Mutex::new(None);
    let settings = own_fonts(&manifest.rules.font);
    let [text, headings] = [0, 1].map(|index| source(level, manifest, index));
    let sources = [text?, headings?];
    let subset = fallback_subset(level)?;
    if sources.iter().all(Option::is_none) && subset.is_none() {
        return Ok(Fonts::default());
    }
    let mut hasher = DefaultHasher::new();
    let bytes = sources.each_ref().map(|source| source.as_ref().map(|(_, bytes)| bytes));
    (settings, bytes).hash(&mut hasher);
    // A game with no font of its own draws alike whether or not it is packed.
    let source_hash = if bytes == [None; 2] { 0 } else { hasher.finish() };
    subset.as_ref().map(|(_, bytes)| bytes).hash(&mut hasher);
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, fonts)) = last().as_ref().filter(|(hash, _)| *hash == hasher.finish()) {
        return Ok(fonts.clone());
    }
    let own = |source: Option<Source>, settings: &FontFile| -> Result<Option<OwnFont>> {
        let typeface = source.map(|source| decode(source, settings)).transpose()?;
        Ok(typeface.map(|typeface| OwnFont {
            typeface,
            size: settings.size,
            smooth: settings.smooth,
        }))
    };
    let fallback = subset.map(read_subset).transpose()?;
    let [text, headings] = sources;
    let (text, headings) = (own(text, settings[0])?, own(headings, settings[1])?);
    let fonts = Fonts::new(text, headings, fallback.or_else(Fonts::unifont), source_hash);
    Ok(last().insert((hasher.finish(), fonts)).1.clone())
}

impl GameFiles {
    /// The folder of an exported game that holds its glyphs.
    pub const GLYPHS_FOLDER: &str = "glyphs";

    /// The paths of the files that may be in it.
    pub const GLYPH_FILES: [&str; 3] = SUBSETS;

    /// Whether the file at `path` may be a font, by its extension or by how it begins.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_font_file(path: &std::path::Path) -> bool {
        use std::io::Read;

        let (file, mut start) = (VfsPath::Disk(path.into()), [0; 4]);
        FontSettings::EXTENSIONS.iter().any(|extension| file.has_extension(extension))
            || super::file::is_image(&file)
            || file.open().is_ok_and(|mut contents| contents.read_exact(&mut start).is_ok())
                && twinray_font::OpenTypeFont::is_one(&start)
    }

    /// Whether the game's files hold every character that it can draw. They do unless it has its
    /// [own code](Self::with_own_code), and its rules do not list what that draws.
    pub fn has_known_characters(&self) -> Result<bool> {
        Ok(!self.has_own_code || self.rules()?.font.characters.is_some())
    }

    /// The path and the bytes of each file that takes the place of the game's fonts and of Unifont
    /// in an export with the files called `levels`.
    pub fn glyph_files<'a>(
        &self,
        levels: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let (loader, mut texts) = (self.loader(), BTreeSet::new());
        for name in levels {
            loader.load(name)?.level.shown_texts(|text, _, _| _ = texts.insert(text.into()));
        }
        let mut files = subsets(&loader, texts)?;
        // Most games need nothing of Unifont.
        let has_glyphs = |bytes: &[u8]| {
            FontSubset::read(bytes.into()).is_some_and(|subset| !subset.characters().is_empty())
        };
        files.retain(|(path, bytes)| *path != SUBSETS[2] || has_glyphs(bytes));
        Ok(files)
    }
}

/// The path and the bytes of each file that an export needs to draw the `texts` of its levels, its
/// rules and its title, or any text if its characters are not known.
pub(crate) fn subsets(
    loader: &BatchLoader<'_>,
    mut texts: BTreeSet<String>,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let (game, manifest) = (loader.game_files, loader.manifest()?);
    texts.insert(game.title().into());
    manifest.rules.shown_texts(|text| _ = texts.insert(text.into()));
    let (level, texts) = (game.first_file(), game.has_known_characters()?.then_some(&texts));
    let wanted = |typeface: &dyn Typeface| match texts {
        None => BTreeSet::from_iter(typeface.characters()),
        Some(texts) => {
            let shown = texts.iter().flat_map(|text| GlyphSet::characters(text));
            shown.chain(' '..='~').chain(SIGNS).collect()
        }
    };
    let mut files = Vec::new();
    for (index, settings) in own_fonts(&manifest.rules.font).into_iter().enumerate() {
        if let Some(source) = source(level, manifest, index)? {
            let typeface = decode(source, settings)?;
            files.push((SUBSETS[index], FontSubset::write(&*typeface, &wanted(&*typeface))));
        }
    }
    // The other faces have all that this one has.
    let plain = load_fonts(level, manifest)?.face(FontFace::Plain).clone();
    let stored = fallback_subset(level)?.map(read_subset).transpose()?;
    files.extend(stored.or_else(Fonts::unifont).map(|unifont| {
        let lacking =
            wanted(&*unifont).into_iter().filter(|&it| texts.is_none() || plain.needs_fallback(it));
        (SUBSETS[2], FontSubset::write(&*unifont, &lacking.collect()))
    }));
    Ok(files)
}

/// The files in the `fonts/` of the game that `level` is in, except its notices.
pub(crate) fn font_names(level: &VfsPath) -> Vec<String> {
    let folder =
        manifest::folder_of(level).map(|game| VfsPath::Disk(game.join(FontSettings::FOLDER)));
    let listing = folder.and_then(|folder| folder.list().ok());
    let is_font =
        |file: &&VfsPath| FontSettings::EXTENSIONS.iter().any(|it| file.has_extension(it));
    let names = listing.iter().flat_map(|it| it.entries()).filter(is_font).map(VfsPath::name);
    names.filter(|name| !name.starts_with('.')).collect()
}

/// The file of one of the [`SUBSETS`], if the game that `level` is in has it.
fn subset_file(level: &VfsPath, index: usize) -> Result<Option<VfsPath>> {
    let path = SUBSETS[index];
    match (level, manifest::folder_of(level)) {
        (VfsPath::Packed(pack, _), _) => Ok(pack.file(path).map(|_| pack.path(path))),
        (_, Some(game)) if game.join(path).is_file() => {
            let file = VfsPath::Disk(game.join(path));
            file.ensure_within(&[game]).map(|()| Some(file))
        }
        _ => Ok(None),
    }
}

/// Reads the subset of Unifont. A program that has all of Unifont reads only a pack's, so that an
/// exported folder can be edited.
fn fallback_subset(level: &VfsPath) -> Result<Option<Source>> {
    if !matches!(level, VfsPath::Packed(..)) && Fonts::unifont().is_some() {
        return Ok(None);
    }
    subset_file(level, 2)?.map(read).transpose()
}

fn own_fonts(settings: &FontSettings) -> [&FontFile; 2] {
    [&settings.text, &settings.headings]
}

/// Reads the file of one of the [`own_fonts`], if the game names one.
fn source(level: &VfsPath, manifest: &GameManifest, index: usize) -> Result<Option<Source>> {
    let Some(name) = &own_fonts(&manifest.rules.font)[index].file else { return Ok(None) };
    let in_folder = |game: std::path::PathBuf| {
        let found = VfsPath::Disk(game.join(FontSettings::FOLDER)).list()?.find(name).cloned();
        found.map(|file| file.ensure_within(&[game]).map(|()| file)).transpose()
    };
    let file = match manifest::folder_of(level).map(in_folder).transpose()?.flatten() {
        Some(whole) => Some(whole),
        None => subset_file(level, index)?,
    };
    let file = file.ok_or_else(|| {
        let advice = suggestion(name, font_names(level).iter().map(String::as_str));
        let cause =
            format!("there is no font {} in {}/; {advice}", quoted(name), FontSettings::FOLDER);
        Error::new(manifest.place_of_name("file", name), cause)
    })?;
    read(file).map(Some)
}

fn read(file: VfsPath) -> Result<Source> {
    file.read(MAX_MEBIBYTES).map(|bytes| (file, bytes))
}

fn read_subset((file, bytes): Source) -> Result<Arc<dyn Typeface>> {
    let subset = FontSubset::read(bytes.into()).ok_or_else(|| Error::new(file, "is damaged"))?;
    Ok(Arc::new(subset))
}

#[cfg(target_family = "wasm")]
fn decode(source: Source, _: &FontFile) -> Result<Arc<dyn Typeface>> {
    read_subset(source)
}

/// Decodes a font, whose format is detected from its contents.
#[cfg(not(target_family = "wasm"))]
fn decode((file, bytes): Source, settings: &FontFile) -> Result<Arc<dyn Typeface>> {
    use glam::{IVec2, UVec2};
    use twinray_font::{Bitmap, GridFont, OpenTypeFont};

    if file.parent().name() == GameFiles::GLYPHS_FOLDER {
        return read_subset((file, bytes));
    }
    let fault = |cause| Error::new(&file, cause);
    if OpenTypeFont::is_one(&bytes) {
        return Ok(Arc::new(OpenTypeFont::read(bytes).map_err(fault)?));
    }
    if let Err(error) = super::file::measure(&file) {
        let is_picture = image::guess_format(&bytes).is_ok();
        return Err(if is_picture {
            error
        } else {
            fault("is not a TTF, an OTF or a picture".into())
        });
    }
    let image = super::file::decode(&file, &bytes)?.swap_remove(0);
    let (size, pixels) = (UVec2::from(image.dimensions()).as_ivec2(), image.as_chunks().0.into());
    let picture = Bitmap { corner: IVec2::ZERO, size, pixels };
    Ok(Arc::new(GridFont::cut(picture, &settings.rows, settings.monospace).map_err(fault)?))
}
