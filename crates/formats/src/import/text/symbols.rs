//! The meanings of a text map's symbols.
//!
//! The user's legend comes first, and a few symbols mean the same in every map. The rest are
//! guessed from convention and position, and each guess gets a warning.

use std::cmp::Reverse;
use std::collections::HashMap;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::Side;
use twinray_level::{KeyKind, Kind, Light, Rules, Tile, TileKind};

use super::MapRow;
use crate::error::{Error, Result, quoted};
use crate::import::cell_text::number;
use crate::import::level_builder::{DEFAULT_RADIUS, LevelBuilder, door, middle, placeholder, wall};
use crate::import::start::facing;
use crate::import::{ImportRequest, keywords, legend};

/// More different symbols than this are not a map's.
const MAX_SYMBOLS: usize = 4096;

/// The textures and sprites that a text map's cells get.
pub(super) struct CellStyle {
    /// An open cell.
    pub(super) plain: Tile,
    /// The doors' texture, if the map has its own.
    pub(super) door: Option<String>,
    /// Set for a cub3D map, whose symbols have meanings of their own.
    pub(super) cub: Option<CubStyle>,
}

/// The wall and the sprite that a cub3D file's settings give.
pub(super) struct CubStyle {
    /// What `1` is.
    pub(super) wall: TileKind,
    /// What `2` is, if the map says.
    pub(super) sprite: Option<String>,
}

/// The meaning of one symbol.
#[derive(Clone, Copy, PartialEq)]
enum CellRole<'a> {
    Floor,
    /// With the number of its texture.
    Wall(usize),
    Grating,
    /// With its key, if it is locked.
    Door(Option<&'a str>),
    Start(Option<Side>),
    Exit,
    Light,
    Thing(&'a str),
}

/// One of the different symbols in a map.
struct MapSymbol<'a> {
    text: &'a str,
    /// Where it is first used.
    line: usize,
    count: usize,
    /// How many are in the first or last row, or first or last in their row.
    on_edge: usize,
}

/// Sets every cell of `builder` from `rows`, and adds the start and the things.
pub(super) fn fill(
    builder: &mut LevelBuilder<'_>,
    rows: &[MapRow<'_>],
    style: &CellStyle,
) -> Result<()> {
    let (file, legend) = (builder.request.file, &builder.request.options.legend);
    builder.add_tile(style.plain.clone())?;
    let symbols = count_symbols(builder, rows)?;
    let meanings = meanings(builder.request, &symbols, style);
    let mut tiles = Vec::new();
    for (symbol, &(meaning, is_certain)) in symbols.iter().zip(&meanings) {
        let add = |kind| builder.add_tile(Tile { kind, ..style.plain.clone() });
        tiles.push(style.tile_kind(meaning).map_or(Ok(0), add)?);
        if !is_certain {
            let (text, (reading, word)) = (quoted(symbol.text), meaning.reading());
            let advice = legend::advice(symbol.text, word);
            let cause =
                format!("{text} could mean several things, and is read as {reading}; {advice}");
            builder.warnings.add(format_args!("{file}:{}", symbol.line), cause);
        }
    }
    let is_used = |named: &str| {
        let is_named =
            |text| text == named || number(text).is_some() && number(text) == number(named);
        symbols.iter().any(|symbol| is_named(symbol.text))
    };
    legend.warn_of_unused(file, is_used, &mut builder.warnings);

    // A start that the legend gives is the one that counts, wherever the map has others.
    let is_named = |index: usize| legend.get(symbols[index].text).is_some();
    let is_start = |index: &usize| matches!(meanings[*index].0, CellRole::Start(_));
    let has_named_start = (0..symbols.len()).filter(is_start).any(is_named);
    for (y, row) in (0..).zip(rows) {
        for x in 0..builder.level.cells.size().x {
            let cell = IVec2::new(x, y);
            let index = usize::from(builder.level.cells[cell]);
            builder.level.cells[cell] = tiles[index];
            let place = || format!("{file}:{}", row.line);
            match meanings[index].0 {
                CellRole::Start(_)
                    if !is_named(index) && (has_named_start || builder.has_start()) =>
                {
                    let text = symbols[index].text;
                    let cause = "is a start too, so it is left out; if it is something else";
                    let advice = legend::advice(text, Kind::ENEMY);
                    builder
                        .warnings
                        .add(place(), format_args!("{} {cause}, {advice}", quoted(text)));
                }
                CellRole::Start(side) => builder.add_start(place(), middle(cell), side.map(facing)),
                CellRole::Exit => builder.add_exit(&place(), cell, IVec2::ONE)?,
                CellRole::Light => {
                    builder.add_light(place(), Light::new(middle(cell), DEFAULT_RADIUS))?;
                }
                CellRole::Thing(kind) => {
                    let mut thing = builder.thing(kind, middle(cell));
                    match style.cub.as_ref().and_then(|cub| cub.sprite.as_ref()) {
                        Some(own) if kind == Kind::DECORATION => thing.sprite.clone_from(own),
                        None if kind == Kind::DECORATION => thing.scale = Fixed::HALF,
                        _ => {}
                    }
                    builder.add_thing(place(), thing)?;
                }
                _ => {}
            }
        }
    }
    builder.set_lighting(None);
    Ok(())
}

impl CellStyle {
    /// What stands in a cell that has `meaning`, unless it is open.
    fn tile_kind(&self, meaning: CellRole<'_>) -> Option<TileKind> {
        Some(match (meaning, &self.cub) {
            (CellRole::Wall(0), Some(cub)) => cub.wall.clone(),
            (CellRole::Wall(texture), _) => wall(placeholder(texture)),
            (CellRole::Grating, _) => TileKind::Grating { texture: "bars".into() },
            (CellRole::Door(key), _) => door(self.door.clone(), key.map(String::from)),
            _ => return None,
        })
    }
}

/// Lists the different symbols, and sets each cell to its symbol's index. The first is the gap.
fn count_symbols<'a>(
    builder: &mut LevelBuilder<'_>,
    rows: &[MapRow<'a>],
) -> Result<Vec<MapSymbol<'a>>> {
    let mut symbols = vec![MapSymbol { text: "", line: 0, count: 0, on_edge: 0 }];
    let mut indices = HashMap::from([("", 0)]);
    for (y, &MapRow { line, ref cells }) in rows.iter().enumerate() {
        let first = cells.iter().position(|cell| !cell.is_empty());
        for (x, &text) in cells.iter().enumerate() {
            let index = *indices.entry(text).or_insert_with(|| {
                symbols.push(MapSymbol { text, line, count: 0, on_edge: 0 });
                symbols.len() - 1
            });
            if index > MAX_SYMBOLS {
                let place = format!("{}:{line}", builder.request.file);
                let cause = format!("the map has more than {MAX_SYMBOLS} different symbols");
                return Err(Error::new(place, format_args!("{cause}, which is the limit")));
            }
            let on_edge = y == 0 || y + 1 == rows.len() || Some(x) == first || x + 1 == cells.len();
            symbols[index].count += 1;
            symbols[index].on_edge += usize::from(on_edge);
            builder.level.cells[IVec2::new(x as i32, y as i32)] = index as u16;
        }
    }
    Ok(symbols)
}

/// The facts about a whole map that a guess at a symbol depends on.
struct MapTraits {
    cells: usize,
    /// Whether a symbol surely marks the start, so that no other is guessed to.
    has_player: bool,
    /// Whether its walls are numbers.
    is_numeric: bool,
    /// Whether it is drawn in lines, as `+--+`.
    is_ruled: bool,
    /// Whether -1 is empty and 0 is the first tile, as in Tiled's CSV.
    counts_from_zero: bool,
}

/// Each symbol's meaning, and whether that is sure.
fn meanings<'a>(
    request: ImportRequest<'a>,
    symbols: &[MapSymbol<'_>],
    style: &CellStyle,
) -> Vec<(CellRole<'a>, bool)> {
    let (legend, rules) = (&request.options.legend, request.rules);
    let named = |text: &str| legend::meaning(legend.get(text)?, rules);
    let may_be = |text: &str, meaning| named(text).is_none_or(|named| named == meaning);
    let is_start = |text: &str| match named(text) {
        Some(named) => named == keywords::KeywordMeaning::Start,
        None => {
            matches!(text, "P" | "@")
                || style.cub.is_some() && matches!(text, "N" | "S" | "E" | "W")
        }
    };
    let count = |is_wanted: &dyn Fn(&str) -> bool| -> usize {
        symbols.iter().filter(|symbol| is_wanted(symbol.text)).map(|symbol| symbol.count).sum()
    };
    let cells = count(&|_| true);
    let traits = MapTraits {
        cells,
        has_player: count(&is_start) > 0,
        is_numeric: 2 * count(&|text| number(text).is_some()) > count(&|text| !text.is_empty()),
        is_ruled: count(&|text| text == "|") > 0 && may_be("|", keywords::KeywordMeaning::Wall),
        counts_from_zero: count(&|text| number(text) == Some(-1))
            > count(&|text| number(text) == Some(0))
            && may_be("-1", keywords::KeywordMeaning::Floor),
    };
    let interpret = |(index, symbol): (usize, &MapSymbol<'_>)| {
        let in_cub = style.cub.as_ref().and_then(|cub| in_cub(symbol, cub));
        let guessed = in_cub.unwrap_or_else(|| traits.guess(symbol, index));
        let texture = match guessed.0 {
            CellRole::Wall(texture) => texture,
            _ if style.cub.is_some() => 0,
            _ => index.saturating_sub(1),
        };
        let given =
            legend.get(symbol.text).and_then(|words| in_legend(words, symbol, texture, rules));
        given.map_or(guessed, |meaning| (meaning, true))
    };
    let mut meanings: Vec<_> = symbols.iter().enumerate().map(interpret).collect();

    let inside = |index: &usize| symbols[*index].count - symbols[*index].on_edge;
    let has_floor = |index: usize| meanings[index].0 == CellRole::Floor && symbols[index].count > 0;
    let may_be_floor = |index: &usize| {
        inside(index) > 0
            && named(symbols[*index].text).is_none()
            && matches!(meanings[*index].0, CellRole::Wall(_) | CellRole::Thing(_))
    };
    if style.cub.is_none()
        && !(0..symbols.len()).any(has_floor)
        && let Some(commonest) =
            (0..symbols.len()).filter(may_be_floor).min_by_key(|index| Reverse(inside(index)))
        && symbols[commonest].text != "#"
        && symbols.len() > 2
    {
        meanings[commonest] = (CellRole::Floor, false);
    }
    meanings
}

fn compass(text: &str) -> Option<Side> {
    let sides = [["E", ">"], ["S", "v"], ["W", "<"], ["N", "^"]];
    sides.iter().position(|names| names.contains(&text)).map(|index| Side::ALL[index])
}

/// What the legend's `words` make of `symbol`. If that is a wall, it has `texture`.
fn in_legend<'a>(
    words: &str,
    symbol: &MapSymbol<'_>,
    texture: usize,
    rules: &'a Rules,
) -> Option<CellRole<'a>> {
    Some(match legend::meaning(words, rules)? {
        keywords::KeywordMeaning::Wall | keywords::KeywordMeaning::Collision => {
            CellRole::Wall(texture)
        }
        keywords::KeywordMeaning::Floor | keywords::KeywordMeaning::Ceiling => CellRole::Floor,
        keywords::KeywordMeaning::Grating => CellRole::Grating,
        keywords::KeywordMeaning::Door => {
            let plain = keywords::mentions_locked(words).then_some(KeyKind::PLAIN);
            CellRole::Door(keywords::coloured_key(words, rules).or(plain))
        }
        keywords::KeywordMeaning::Start | keywords::KeywordMeaning::Spawn => {
            CellRole::Start(compass(symbol.text))
        }
        keywords::KeywordMeaning::Exit => CellRole::Exit,
        keywords::KeywordMeaning::Light => CellRole::Light,
        keywords::KeywordMeaning::Item => CellRole::Thing(Kind::TREASURE),
        keywords::KeywordMeaning::Thing(kind) => CellRole::Thing(kind),
    })
}

fn in_cub(symbol: &MapSymbol<'_>, cub: &CubStyle) -> Option<(CellRole<'static>, bool)> {
    Some(match symbol.text {
        "N" | "S" | "E" | "W" => (CellRole::Start(compass(symbol.text)), true),
        "D" => (CellRole::Door(None), true),
        "2" if symbol.on_edge == 0 => (CellRole::Thing(Kind::DECORATION), cub.sprite.is_some()),
        "P" | "@" => (CellRole::Thing(Kind::DECORATION), false),
        "0" | "1" => return None,
        text => (CellRole::Wall(number(text)? as usize - 1), false),
    })
}

impl MapTraits {
    /// A symbol's meaning, and whether it is certain. `index` picks a texture for a wall that has
    /// no number.
    fn guess(&self, symbol: &MapSymbol<'_>, index: usize) -> (CellRole<'static>, bool) {
        let &MapSymbol { text, count, on_edge, .. } = symbol;
        let wall = CellRole::Wall(index.saturating_sub(1));
        match number(text) {
            Some(value) if self.counts_from_zero && value >= 0 => {
                return (CellRole::Wall(value as usize), value > 0);
            }
            Some(0) => return (CellRole::Floor, true),
            Some(value) if value < 0 => return (CellRole::Floor, false),
            Some(value) => return (CellRole::Wall(value as usize - 1), true),
            None => {}
        }
        let is_drawn = |symbol| ('\u{2500}'..='\u{25a0}').contains(&symbol) && symbol != '░';
        let is_lone = count == 1 && on_edge == 0 && !self.has_player;
        let guess = match text {
            "" | "." | "·" => return (CellRole::Floor, true),
            "#" => return (CellRole::Wall(0), true),
            "P" | "@" => return (CellRole::Start(None), true),
            _ if text.chars().all(is_drawn) => return (CellRole::Wall(0), true),
            "N" | "S" | "E" | "W" if is_lone && self.is_numeric => CellRole::Start(compass(text)),
            "^" | "v" | "<" | ">" if is_lone => CellRole::Start(compass(text)),
            "S" | "s" | "p" if is_lone => CellRole::Start(None),
            "-" | "+" | "_" | "|" if self.is_ruled => CellRole::Wall(0),
            "-" | "_" | "," | "░" => CellRole::Floor,
            "D" | "d" => CellRole::Door(None),
            "W" | "X" | "x" | "=" => wall,
            _ if on_edge > 2 => wall,
            _ if 4 * count > self.cells => CellRole::Floor,
            "+" => CellRole::Door(None),
            "E" | "e" | "M" | "m" => CellRole::Thing(Kind::ENEMY),
            "K" | "k" => CellRole::Thing(Kind::KEY),
            "H" | "h" => CellRole::Thing(Kind::HEALTH),
            "A" | "a" => CellRole::Thing(Kind::AMMO),
            "$" | "C" | "c" => CellRole::Thing(Kind::TREASURE),
            _ => CellRole::Thing(Kind::DECORATION),
        };
        (guess, false)
    }
}

impl<'a> CellRole<'a> {
    /// Its description in a warning, and its keyword in a legend.
    fn reading(self) -> (String, &'a str) {
        let (reading, word) = match self {
            Self::Floor => ("floor", "floor"),
            Self::Wall(_) => ("a wall", "wall"),
            Self::Grating => ("a grating", "grating"),
            Self::Door(_) => ("a door", "door"),
            Self::Start(_) => ("the start", "start"),
            Self::Exit => ("an exit", "exit"),
            Self::Light => ("a light", "light"),
            Self::Thing(kind @ Kind::DECORATION) => ("a decoration", kind),
            Self::Thing(kind @ Kind::ENEMY) => ("an enemy", kind),
            Self::Thing(kind) => return (format!("a pickup ({kind})"), kind),
        };
        (reading.into(), word)
    }
}
