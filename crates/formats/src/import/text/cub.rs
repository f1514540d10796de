//! cub3D's scenes: settings such as `NO ./north.xpm` and `F 220,100,0`, and a map of `1` and `0`.

use std::collections::HashMap;
use std::path::Path;

use image::RgbaImage;
use twinray_fixed::Rgb;
use twinray_level::limits::{MAX_PICTURE_SIDE, MAX_SIDE};
use twinray_level::{Body, Tile};

use super::lines::{Line, has_words};
use super::symbols::{self, Cub, Style};
use super::{characters, rows, size};
use crate::error::{Error, Result, quoted};
use crate::import::album::{Album, MAGENTA, is_opaque, key_out, name_part, picture};
use crate::import::draft::{Draft, STAND_IN_SPRITE, Warnings, door, stand_in};
use crate::import::finder::{Finder, portable};
use crate::import::{Imported, Request};
use crate::location::Location;

/// The keys of the walls' textures, in the order of [`Side`](twinray_grid::Side).
const FACES: [&str; 4] = ["EA", "SO", "WE", "NO"];
/// The other keys. `R` is the size of the window, which is not a level's to say.
const KEYS: [&str; 5] = ["F", "C", "S", "DO", "R"];
const TAB_WIDTH: usize = 4;

/// The value of each key.
type Settings<'a> = HashMap<&'static str, Line<'a>>;

pub(super) fn read(request: Request<'_>, text: &str) -> Result<Imported> {
    let file = request.file;
    let mut warnings = Warnings::default();
    let (settings, lines) = sort_lines(file, text, &mut warnings)?;
    if let Some(line) = lines.iter().find(|line| line.text.contains('\t')) {
        let cause = format!("the map has tabs, which are read as {TAB_WIDTH} cells wide");
        warnings.add(format_args!("{file}:{}", line.number), cause);
    }
    let rows = rows(file, lines.iter().map(|line| (line.number, cells(line.text))))?;
    let draft = Draft::new(request, size(file, &rows)?, warnings);

    let (finder, album) = (Finder::new(request)?, Album::new(file));
    let mut scene = Scene { settings, finder, album, draft, textures: HashMap::new() };
    let style = scene.style()?;
    symbols::fill(&mut scene.draft, &rows, &style)?;
    scene.draft.finish(scene.album.art)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let mut column = 0;
    line.split_inclusive(|_| true).zip(characters(line)).flat_map(move |(symbol, cell)| {
        let width = if symbol == "\t" { TAB_WIDTH - column % TAB_WIDTH } else { 1 };
        column += width;
        std::iter::repeat_n(cell, width)
    })
}

/// Parts the settings from the rows of the map.
fn sort_lines<'a>(
    file: &Location,
    text: &'a str,
    warnings: &mut Warnings,
) -> Result<(Settings<'a>, Vec<Line<'a>>)> {
    let (mut settings, mut rows) = (Settings::new(), Vec::<Line<'a>>::new());
    let mut gap = None;
    for (number, line) in (1..).zip(text.lines().map(str::trim_end)) {
        let place = format_args!("{file}:{number}");
        let trimmed = line.trim_start();
        let (key, value) = split_setting(trimmed);
        if trimmed.is_empty() {
            gap = gap.or(rows.last().map(|_| number));
        } else if trimmed.starts_with("//") || trimmed.starts_with('#') && has_words(trimmed) {
            continue;
        } else if let Some(key) = key {
            if settings.insert(key, Line { number, text: value }).is_some() {
                warnings.add(place, format_args!("{key} is given twice, and this one is used"));
            }
        } else if is_other_setting(trimmed) || rows.is_empty() && is_letter_and_value(trimmed) {
            warnings.add(place, "this is not a setting that Twinray knows, so it is left out");
        } else if let Some(gap) = gap {
            let cause = "a blank line is inside the map; remove it";
            return Err(Error::new(format_args!("{file}:{gap}"), cause));
        } else if rows.len() == MAX_SIDE as usize {
            let cause = format!("the map has more than {MAX_SIDE} rows, which is the limit");
            return Err(Error::new(place, cause));
        } else {
            rows.push(Line { number, text: line });
        }
    }
    if rows.is_empty() {
        return Err(Error::new(file, "has no map; add rows of 1 and 0 below the settings"));
    }
    Ok((settings, rows))
}

/// Whether `line` is one that somebody's own cub3D reads, such as `DARK 1` or `3 ./lamp.xpm`.
fn is_other_setting(line: &str) -> bool {
    let clues =
        [line.starts_with(char::is_alphabetic), has_words(line), line.contains(['/', '.', ','])];
    clues.into_iter().filter(|&clue| clue).count() >= 2
}

fn is_letter_and_value(line: &str) -> bool {
    line.split_once([' ', '\t']).is_some_and(|(key, _)| key.chars().all(char::is_alphabetic))
}

/// The key that `line` begins with, if it is a setting, and its value.
fn split_setting(line: &str) -> (Option<&'static str>, &str) {
    let end = line.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(line.len());
    let (word, value) = line.split_at(end);
    let word = if ["D", "DOOR"].contains(&&*word.to_uppercase()) { "DO" } else { word };
    let key = FACES.into_iter().chain(KEYS).find(|key| key.eq_ignore_ascii_case(word));
    // A row of the map may begin with a door or the start.
    let is_row = end == 1 && !value.contains(['.', '/', ',']) && !has_words(value);
    let is_row = is_row && (matches!(key, Some("S" | "DO")) || !value.starts_with([' ', '\t']));
    let value = value.split_once(" # ").map_or(value, |(value, _comment)| value);
    (key.filter(|_| !is_row), value.trim().trim_matches('"'))
}

struct Scene<'a> {
    settings: Settings<'a>,
    finder: Finder<'a>,
    album: Album<'a>,
    draft: Draft<'a>,
    /// What each path gave, since several faces often share one.
    textures: HashMap<&'a str, Option<String>>,
}

impl<'a> Scene<'a> {
    fn style(&mut self) -> Result<Style> {
        let file = self.draft.request.file;
        let mut faces: [String; 4] = Default::default();
        for (index, key) in FACES.into_iter().enumerate() {
            let path = self.settings.get(key).map(|line| line.text);
            if path.is_none() {
                let cause = format!("there is no {key} line, so a built-in texture stands in");
                self.draft.warnings.add(file, cause);
            }
            // Faces that share a missing picture share its stand-in.
            let same = |other: &&str| self.settings.get(other).map(|line| line.text) == path;
            let first = FACES.iter().position(same).unwrap_or(index);
            faces[index] = self.texture(key)?.unwrap_or_else(|| stand_in(first).into());
        }
        let mut plain = Tile::default();
        let level = &self.draft.level;
        let (floor, ceiling) = (level.floor_colour, level.ceiling_colour);
        (self.draft.level.floor_colour, plain.floor) = self.plane("F", floor, "flagstone")?;
        (self.draft.level.ceiling_colour, plain.ceiling) = self.plane("C", ceiling, "beams")?;
        let cub = Cub { wall: Body::Wall { faces, push: None }, sprite: self.sprite()? };
        Ok(Style { plain, door: door(self.texture("DO")?, None), cub: Some(cub) })
    }

    /// The colour of the floor or the ceiling, and its texture if the line gives a path instead.
    fn plane(&mut self, key: &str, usual: Rgb, stand_in: &str) -> Result<(Rgb, Option<String>)> {
        let Some(&Line { number, text }) = self.settings.get(key) else { return Ok((usual, None)) };
        if text.contains(['/', '.']) && text.contains(char::is_alphabetic) {
            return Ok((usual, self.texture(key)?.or(Some(stand_in.into()))));
        }
        let parts = text.split([',', ' ', '\t']).filter(|part| !part.is_empty()).take(4);
        let channels: Option<Vec<u32>> =
            parts.map(|part| part.parse::<u8>().ok().map(u32::from)).collect();
        match channels.and_then(|channels| channels.try_into().ok()) {
            Some(channels) => Ok((Rgb::from_channels(channels), None)),
            None => Err(Error::new(
                format_args!("{}:{number}", self.draft.request.file),
                format_args!("{key} must be three numbers from 0 to 255, such as 220,100,0"),
            )),
        }
    }

    fn texture(&mut self, key: &str) -> Result<Option<String>> {
        let Some(&line) = self.settings.get(key) else { return Ok(None) };
        if !self.textures.contains_key(line.text) {
            let image = self.image(line)?;
            let add = |image| self.album.add_texture(&label(line), picture(&image).into());
            self.textures.insert(line.text, image.map(add).transpose()?);
        }
        Ok(self.textures[line.text].clone())
    }

    fn sprite(&mut self) -> Result<Option<String>> {
        let Some(&line) = self.settings.get("S") else { return Ok(None) };
        let Some(mut image) = self.image(line)? else { return Ok(Some(STAND_IN_SPRITE.into())) };
        if is_opaque(&image) {
            // cub3D programs skip black, and show the rest.
            let is_magenta = image.get_pixel(0, 0).0[..3] == MAGENTA;
            key_out(&mut image, if is_magenta { MAGENTA } else { [0; 3] });
        }
        self.album.add_sprite(&label(line), picture(&image).into()).map(Some)
    }

    /// A path is from where the program was run, which is often above the map's folder.
    fn image(&mut self, Line { number, text }: Line<'a>) -> Result<Option<RgbaImage>> {
        let path = portable(text);
        let near = self.finder.find(&self.finder.folder.join(&path))?;
        let found = near.or_else(|| self.finder.find_above(Path::new(&path)));
        let image = self.album.decode(found, MAX_PICTURE_SIDE)?;
        if let Err(flaw) = &image {
            let cause = format!("{} {flaw}, so a built-in picture stands in", quoted(text));
            self.draft.warnings.add(format_args!("{}:{number}", self.draft.request.file), cause);
        }
        Ok(image.ok())
    }
}

fn label(line: Line<'_>) -> String {
    name_part(&Location::Disk(portable(line.text).into()).stem())
}
