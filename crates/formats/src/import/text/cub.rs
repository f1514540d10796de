//! The cub3D importer. A file has settings such as `NO ./north.xpm` and `F 220,100,0`, and a map of
//! `1` and `0`.

use std::collections::HashMap;
use std::path::Path;

use image::RgbaImage;
use twinray_fixed::Rgb;
use twinray_level::{Tile, TileKind};

use super::cub_lines::{self, CubSettings, FACES};
use super::lines::TextLine;
use super::symbols::{self, CellStyle, CubStyle};
use super::{characters, rows, size};
use crate::error::{Error, Result, quoted};
use crate::import::art_builder::{
    ArtBuilder, ImageUsage, MAGENTA, is_opaque, key_out, name_part, to_image,
};
use crate::import::level_builder::{LevelBuilder, PLACEHOLDER_SPRITE, placeholder};
use crate::import::resolver::{PathResolver, portable};
use crate::import::warnings::ImportWarnings;
use crate::import::{GRID_PLANES, ImportRequest, ImportedLevel};
use crate::vfs::VfsPath;

const TAB_WIDTH: usize = 4;
/// How many words of a value are tried as the end of its path.
const MAX_PATH_WORDS: usize = 8;

pub(super) fn read(request: ImportRequest<'_>, text: &str) -> Result<ImportedLevel> {
    let file = request.file;
    let mut warnings = ImportWarnings::default();
    let (settings, lines) = cub_lines::separate(request, text, &mut warnings)?;
    if let Some(line) = lines.iter().find(|line| line.text.contains('\t')) {
        let cause = format!("the map has tabs, which are read as {TAB_WIDTH} cells wide");
        warnings.add(format_args!("{file}:{}", line.number), cause);
    }
    let rows = rows(file, lines.iter().map(|line| (line.number, cells(line.text))))?;
    let builder = LevelBuilder::new(request, size(file, &rows)?, warnings);

    let (resolver, assets) = (PathResolver::new(request)?, ArtBuilder::new(file));
    let mut importer =
        CubImporter { settings, resolver, assets, builder, textures: HashMap::new() };
    let style = importer.style()?;
    symbols::fill(&mut importer.builder, &rows, &style)?;
    importer.builder.finish(importer.assets.art)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut column = 0;
    line.split_inclusive(|_| true).zip(characters(line)).flat_map(move |(symbol, cell)| {
        let width = if symbol == "\t" { TAB_WIDTH - column % TAB_WIDTH } else { 1 };
        column += width;
        std::iter::repeat_n(cell, width)
    })
}

/// The state of importing one cub3D file.
struct CubImporter<'a> {
    settings: CubSettings<'a>,
    resolver: PathResolver<'a>,
    assets: ArtBuilder<'a>,
    builder: LevelBuilder<'a>,
    /// What each path gave, since several faces often share one.
    textures: HashMap<&'a str, Option<String>>,
}

impl<'a> CubImporter<'a> {
    fn style(&mut self) -> Result<CellStyle> {
        let absent =
            Vec::from_iter(FACES.into_iter().filter(|key| !self.settings.contains_key(key)));
        if !absent.is_empty() {
            let keys = absent.join(" or ");
            let cause = format!("there is no {keys} line, so built-in textures stand in");
            self.builder.warn(cause);
        }
        let mut faces: [String; 4] = Default::default();
        for (index, key) in FACES.into_iter().enumerate() {
            let path = self.settings.get(key).map(|line| line.text);
            // Faces that share a missing image share its placeholder.
            let same = |other: &&str| self.settings.get(other).map(|line| line.text) == path;
            let first = FACES.iter().position(same).unwrap_or(index);
            faces[index] = self.texture(key)?.unwrap_or_else(|| placeholder(first).into());
        }
        let mut plain = Tile::default();
        let level = &self.builder.level;
        let (floor, ceiling) = (level.floor_colour, level.ceiling_colour);
        (self.builder.level.floor_colour, plain.floor) = self.plane("F", floor, GRID_PLANES[0])?;
        (self.builder.level.ceiling_colour, plain.ceiling) =
            self.plane("C", ceiling, GRID_PLANES[1])?;
        let cub = CubStyle { wall: TileKind::Wall { faces, push: None }, sprite: self.sprite()? };
        Ok(CellStyle { plain, door: self.texture("DO")?, cub: Some(cub) })
    }

    /// The colour of the floor or the ceiling, and its texture if the line gives a path instead.
    fn plane(
        &mut self,
        key: &str,
        default: Rgb,
        placeholder: &str,
    ) -> Result<(Rgb, Option<String>)> {
        let Some(&TextLine { number, text, .. }) = self.settings.get(key) else {
            return Ok((default, None));
        };
        let place = format!("{}:{number}", self.builder.request.file);
        match colour(text) {
            Some((colour, rest)) => {
                if !rest.is_empty() {
                    self.builder.warnings.add(place, "what follows the colour is left out");
                }
                Ok((colour, None))
            }
            None if text.contains(['/', '.']) && text.contains(char::is_alphabetic) => {
                Ok((default, self.texture(key)?.or(Some(placeholder.into()))))
            }
            None => {
                let cause = format!("{key} must be three numbers from 0 to 255, such as 220,100,0");
                Err(Error::new(place, cause))
            }
        }
    }

    fn texture(&mut self, key: &str) -> Result<Option<String>> {
        let Some(&line) = self.settings.get(key) else { return Ok(None) };
        let (path, file) = self.find(line)?;
        if !self.textures.contains_key(path) {
            let image = self.image(line, path, file)?;
            let add = |image| self.assets.add_texture(&label(path), to_image(&image).into());
            self.textures.insert(path, image.map(add).transpose()?);
        }
        Ok(self.textures[path].clone())
    }

    fn sprite(&mut self) -> Result<Option<String>> {
        let Some(&line) = self.settings.get("S") else { return Ok(None) };
        let (path, file) = self.find(line)?;
        let Some(mut image) = self.image(line, path, file)? else {
            return Ok(Some(PLACEHOLDER_SPRITE.into()));
        };
        if is_opaque(&image) {
            // cub3D programs skip black, and show the rest.
            let is_magenta = image.get_pixel(0, 0).0[..3] == MAGENTA;
            key_out(&mut image, if is_magenta { MAGENTA } else { [0; 3] });
        }
        self.assets.add_sprite(&label(path), to_image(&image).into()).map(Some)
    }

    /// The path in a setting's value, and its file. A path may have spaces, and other words may
    /// follow it, so it is the fewest words that name a file.
    fn find(
        &mut self,
        TextLine { number, text, .. }: TextLine<'a>,
    ) -> Result<(&'a str, Option<VfsPath>)> {
        let ends = text.match_indices(char::is_whitespace).map(|(end, _)| end).take(MAX_PATH_WORDS);
        for path in ends.map(|end| text[..end].trim_matches('"')) {
            if let Ok(Some(file)) = self.file(path) {
                let place = format_args!("{}:{number}", self.builder.request.file);
                self.builder.warnings.add(place, "what follows the path is left out");
                return Ok((path, Some(file)));
            }
        }
        let path = text.trim_matches('"');
        Ok((path, self.file(path)?))
    }

    /// Finds a file. Its path is relative to where cub3D was run, which is often above the map's
    /// folder.
    fn file(&mut self, path: &str) -> Result<Option<VfsPath>> {
        let path = portable(path);
        let near = self.resolver.find(Path::new(&path))?;
        Ok(near.or_else(|| self.resolver.find_above(Path::new(&path))))
    }

    fn image(
        &mut self,
        line: TextLine<'_>,
        path: &str,
        file: Option<VfsPath>,
    ) -> Result<Option<RgbaImage>> {
        let image = self.assets.decode(file, ImageUsage::Whole)?;
        if let Err(problem) = &image {
            let place = format_args!("{}:{}", self.builder.request.file, line.number);
            let cause = format!("{} {problem}, so a built-in image stands in", quoted(path));
            self.builder.warnings.add(place, cause);
        }
        Ok(image.ok())
    }
}

/// The colour that `text` begins with, and the words after it. A fourth channel makes it no colour.
fn colour(text: &str) -> Option<(Rgb, &str)> {
    let (mut channels, mut rest) = ([0; 3], text.trim_matches('"'));
    for channel in &mut channels {
        rest = rest.trim_start_matches([',', ' ', '\t']);
        let (number, after) = rest.split_at(rest.find([',', ' ', '\t']).unwrap_or(rest.len()));
        (*channel, rest) = (number.parse::<u8>().ok()?.into(), after);
    }
    let words = rest.trim_matches([',', ' ', '\t']);
    let has_fourth = words.starts_with(|symbol: char| symbol.is_ascii_digit())
        && (rest.trim_start().starts_with(',') || !text.contains(','));
    (!has_fourth).then(|| (Rgb::from_channels(channels), words))
}

fn label(path: &str) -> String {
    name_part(&VfsPath::Disk(portable(path).into()).stem())
}
