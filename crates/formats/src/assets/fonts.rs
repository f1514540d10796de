//! Font loading, and the glyphs of a pack.
//!
//! A folder's fonts are its files in `fonts/`. A pack has subsets of those and of Unifont in their
//! place, so a browser's runtime reads no font file and has no Unifont.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use twinray_font::{FontFace, FontSubset, Fonts, GlyphSet, OwnFont, Typeface};
use twinray_level::{FontFile, FontSettings};

use crate::error::{Error, Result, quoted, suggestion};
use crate::manifest::{self, GameManifest};
use crate::vfs::VfsPath;

const MAX_MEBIBYTES: u64 = 64;
/// The files of a pack that hold the font of text, that of headings, and the fallback.
const SUBSETS: [&str; 3] = ["glyphs/text", "glyphs/headings", "glyphs/fallback"];
/// What the engine draws that is in no word: these, and ASCII.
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
    let subset = match level {
        VfsPath::Packed(pack, _) => {
            pack.file(SUBSETS[2]).map(|bytes| (pack.path(SUBSETS[2]), bytes))
        }
        _ => None,
    };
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
    let fallback = subset.map(|(file, bytes)| read_subset(&file, bytes)).transpose()?;
    let [text, headings] = sources;
    let (text, headings) = (own(text, settings[0])?, own(headings, settings[1])?);
    let fonts = Fonts::new(text, headings, fallback.or_else(Fonts::unifont), source_hash);
    Ok(last().insert((hasher.finish(), fonts)).1.clone())
}

/// The path and the bytes of each file that a pack needs to draw `texts`, or with `None` any text.
pub(crate) fn subsets(
    level: &VfsPath,
    manifest: &GameManifest,
    texts: Option<&BTreeSet<String>>,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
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
    files.extend(Fonts::unifont().map(|unifont| {
        let lacking =
            wanted(&*unifont).into_iter().filter(|&it| texts.is_none() || plain.needs_fallback(it));
        (SUBSETS[2], FontSubset::write(&*unifont, &lacking.collect()))
    }));
    Ok(files)
}

/// The files in the `fonts/` of the game that `level` is in, but for its notices.
pub(crate) fn font_names(level: &VfsPath) -> Vec<String> {
    let folder =
        manifest::folder_of(level).map(|game| VfsPath::Disk(game.join(FontSettings::FOLDER)));
    let listing = folder.and_then(|folder| folder.list().ok());
    let is_font =
        |file: &&VfsPath| FontSettings::EXTENSIONS.iter().any(|it| file.has_extension(it));
    let names = listing.iter().flat_map(|it| it.entries()).filter(is_font).map(VfsPath::name);
    names.filter(|name| !name.starts_with('.')).collect()
}

fn own_fonts(settings: &FontSettings) -> [&FontFile; 2] {
    [&settings.text, &settings.headings]
}

/// Reads the file of one of the [`own_fonts`], if the game names one.
fn source(level: &VfsPath, manifest: &GameManifest, index: usize) -> Result<Option<Source>> {
    let Some(name) = &own_fonts(&manifest.rules.font)[index].file else { return Ok(None) };
    let file = match (level, manifest::folder_of(level)) {
        (VfsPath::Packed(pack, _), _) => Some(pack.path(SUBSETS[index])),
        (_, Some(game)) => {
            let listing = VfsPath::Disk(game.join(FontSettings::FOLDER)).list()?;
            let found = listing.find(name).cloned();
            found.iter().try_for_each(|file| file.ensure_within(std::slice::from_ref(&game)))?;
            found
        }
        (_, None) => None,
    };
    let file = file.ok_or_else(|| {
        let advice = suggestion(name, font_names(level).iter().map(String::as_str));
        let cause =
            format!("there is no font {} in {}/; {advice}", quoted(name), FontSettings::FOLDER);
        Error::new(manifest.place_of_name("file", name), cause)
    })?;
    let bytes = file.read(MAX_MEBIBYTES)?;
    Ok(Some((file, bytes)))
}

fn read_subset(file: &VfsPath, bytes: Arc<[u8]>) -> Result<Arc<dyn Typeface>> {
    let subset = FontSubset::read(bytes).ok_or_else(|| Error::new(file, "is damaged"))?;
    Ok(Arc::new(subset))
}

#[cfg(target_family = "wasm")]
fn decode((file, bytes): Source, _: &FontFile) -> Result<Arc<dyn Typeface>> {
    read_subset(&file, bytes.into())
}

/// A font is known by its content.
#[cfg(not(target_family = "wasm"))]
fn decode((file, bytes): Source, settings: &FontFile) -> Result<Arc<dyn Typeface>> {
    use glam::{IVec2, UVec2};
    use twinray_font::{Bitmap, GridFont, OpenTypeFont};

    let fault = |cause| Error::new(&file, cause);
    if matches!(file, VfsPath::Packed(..)) {
        return read_subset(&file, bytes.into());
    }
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
