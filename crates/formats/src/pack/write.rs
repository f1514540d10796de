//! Packing a game: its rules, its levels, and only the images, sounds and glyphs that those use.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::Path;

use twinray_level::Art;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{BUILTIN, FORMAT, Files, HEADER, Header, IMPORTED, MAX_MEBIBYTES, Pack, too_large};
use crate::assets::{AssetKind, export, fonts};
use crate::error::{Error, Result};
use crate::import::ImportRequest;
use crate::manifest::{self, LEVELS, MANIFEST};
use crate::vfs::VfsPath;
use crate::{BatchLoader, GameFiles, GameId, LevelFormat, level_to_toml, load};

/// The extensions of the files that are not worth compressing again.
const COMPRESSED: &str = ".png .webp .gif .jpg .jpeg .ogg .flac .mp3";

impl GameFiles {
    /// The bytes of a [`Pack`] of this game with the files called `levels`. The same game always
    /// gives the same bytes.
    pub fn pack<'a>(
        &self,
        id: &GameId,
        levels: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<u8>> {
        let Some(root) = manifest::folder_of(self.first_file()).filter(|_| self.is_game()) else {
            return Err(Error::new(self.first_file(), "is not in a game's folder"));
        };
        let mut packer = Packer {
            loader: self.loader(),
            root: &root,
            files: Files::new(),
            size: 0,
            texts: BTreeSet::new(),
        };
        let header = Header { format: FORMAT, id: id.as_str().into(), title: self.title().into() };
        packer.add(
            HEADER.into(),
            serde_json::to_vec(&header).expect("a header is text and a number"),
        )?;
        packer.copy(&VfsPath::Disk(root.join(MANIFEST)))?;
        let levels = Vec::from_iter(levels);
        levels.iter().try_for_each(|level| packer.add_level(level))?;
        packer.add_glyphs()?;
        let bytes = zip(&packer.files).map_err(|cause| Error::new(Pack::FILE, cause))?;

        // A converted map may be over a limit that the map itself was not.
        let packed = Self::from_pack(&Pack::read(&bytes)?)?;
        levels.iter().try_for_each(|level| packed.load(level).map(drop))?;
        Ok(bytes)
    }
}

/// The files of a pack that is being made.
struct Packer<'a> {
    loader: BatchLoader<'a>,
    /// The game's folder.
    root: &'a Path,
    files: Files,
    /// The bytes in `files`.
    size: u64,
    /// What the levels so far can show.
    texts: BTreeSet<String>,
}

impl Packer<'_> {
    fn add_level(&mut self, name: &str) -> Result<()> {
        let (loaded, file) = (self.loader.load(name)?, self.loader.find(name)?);
        loaded.level.shown_texts(|text, _, _| _ = self.texts.insert(text.into()));
        let bytes = load::read_bytes(&file)?;
        let (assets, _) = self.loader.assets_of(&file, &bytes)?;
        let imported = match LevelFormat::of(Path::new(&file.name()), &bytes) {
            LevelFormat::Imported => self.convert(&file, &bytes)?,
            LevelFormat::Toml | LevelFormat::Ebln => self.copy(&file).map(|()| Art::default())?,
        };
        let textures =
            loaded.art.textures.keys().filter(|name| !imported.textures.contains_key(*name));
        let sprites =
            loaded.art.sprites.keys().filter(|name| !imported.sprites.contains_key(*name));
        let textures = textures.map(|name| (AssetKind::Texture, name));
        for (kind, name) in textures.chain(sprites.map(|name| (AssetKind::Sprite, name))) {
            let found = assets.find(kind, name, &mut Vec::new());
            found
                .map_err(|cause| Error::new(&file, cause))?
                .all()
                .try_for_each(|it| self.copy(it))?;
        }
        // An EBLN texture pack is used only if it is whole.
        assets.replacements().flat_map(|files| files.all()).try_for_each(|it| self.copy(it))?;
        for name in loaded.sounds.keys() {
            self.copy(assets.sound(name).map_err(|cause| Error::new(&file, cause))?)?;
        }
        Ok(())
    }

    /// Adds the glyphs of the levels that have been added, of the rules and of the title.
    fn add_glyphs(&mut self) -> Result<()> {
        let files = fonts::subsets(&self.loader, std::mem::take(&mut self.texts))?;
        files.into_iter().try_for_each(|(path, bytes)| self.add(path.into(), bytes))
    }

    /// Adds the map `file`, which holds `bytes`, as TOML, and the art that was made from its images.
    /// Returns that art.
    fn convert(&mut self, file: &VfsPath, bytes: &[u8]) -> Result<Art> {
        let (name, rules) = (file.name(), self.loader.manifest()?.rules.clone());
        let options = self.loader.game_files.import_options();
        let request = ImportRequest {
            file,
            game: Some(self.root),
            rules: &rules,
            options,
            dependencies: None,
        };
        let (level, art) = load::read(request, bytes, |level, art, _, _| Ok((level, art)))?;
        self.add(format!("{LEVELS}/{name}"), level_to_toml(&level, &rules, None).into())?;
        let textures =
            art.textures.iter().map(|(stem, it)| (AssetKind::Texture, stem, export::texture(it)));
        let sprites =
            art.sprites.iter().map(|(stem, it)| (AssetKind::Sprite, stem, export::sprite(it)));
        for (kind, stem, files) in textures.chain(sprites) {
            let files = files.map_err(|cause| Error::new(format_args!("{file}: {stem}"), cause))?;
            for (suffix, bytes) in files {
                self.add(format!("{IMPORTED}/{name}/{}/{stem}{suffix}", kind.folder()), bytes)?;
            }
        }
        Ok(art)
    }

    /// Adds one of the game's files, or a built-in one, as it is.
    fn copy(&mut self, file: &VfsPath) -> Result<()> {
        let path = match file {
            VfsPath::BuiltIn(path) => format!("{BUILTIN}/{path}"),
            VfsPath::Packed(_, path) => path.clone(),
            VfsPath::Disk(path) => {
                let within = path.strip_prefix(self.root);
                let within =
                    within.map_err(|_| Error::new(file, "is outside the game's folder"))?;
                Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/")
            }
        };
        if self.files.contains_key(&path) {
            return Ok(());
        }
        self.add(path, file.read(MAX_MEBIBYTES)?)
    }

    fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<()> {
        self.size += bytes.len() as u64;
        self.files.insert(path, bytes.into());
        if self.size > MAX_MEBIBYTES << 20 { Err(too_large()) } else { Ok(()) }
    }
}

fn zip(files: &Files) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let is_compressed = COMPRESSED.split(' ').any(|end| path.to_lowercase().ends_with(end));
        let method =
            if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        archive.start_file(path, options.compression_method(method))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
