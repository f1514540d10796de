//! Writes the grid and its legend. A tile keeps the symbol that the old file gave it.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::mem::discriminant;

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_grid::Grid;
use twinray_level::{Body, Level, Tile};

use super::grid::Rows;
use super::legend::{FACES, Legend, OVERLAYS};
use crate::document::Document;
use crate::edit::{Node, Record, ToNode};
use crate::location::Location;
use crate::value::{Table, Value};

/// Letters that fill a cell of a terminal's or an editor's grid, and then enough for any legend.
const ALPHABETS: [[char; 2]; 9] = [
    ['A', 'Z'],
    ['a', 'w'],
    ['0', '9'],
    ['À', 'ɏ'],
    ['Α', 'ω'],
    ['А', 'я'],
    ['\u{4e00}', '\u{9fff}'],
    ['\u{ac00}', '\u{d7a3}'],
    ['\u{20000}', '\u{2a6df}'],
];

/// How a file draws a level.
pub(super) struct Drawing {
    pub(super) grid: Node,
    pub(super) legend: Record,
    /// An open cell with the floor and the ceiling that tiles have unless they say otherwise.
    pub(super) plain: Tile,
}

/// How the old file did.
#[derive(Default)]
struct Old {
    plain: Tile,
    tiles: Vec<(char, Tile)>,
    /// Whether a space is in the legend, and not just an open cell.
    defines_space: bool,
    cells: Option<Grid<u16>>,
    indent: String,
}

impl Old {
    fn read(text: &str) -> Option<Self> {
        let file = Location::DEMO;
        let document = Document::decode(&file, text.as_bytes()).ok()?;
        let tree = document.parse().ok()?;
        let table = Table(Value::root(&document, &tree));
        let mut legend = Legend::read(table).ok()?;
        let rows = table.get("grid").and_then(|grid| Rows::read(grid).ok());
        let cells = rows.as_ref().and_then(|rows| rows.cells(&mut legend).ok());
        let indent = rows.map(|rows| rows.indent.into()).unwrap_or_default();
        let symbols = legend.entries.iter().filter_map(|entry| entry.key.parse().ok()).chain([' ']);
        let (defines_space, tiles) = (legend.defines(' '), symbols.zip(legend.tiles).collect());
        Some(Self { plain: legend.plain, tiles, defines_space, cells, indent })
    }

    fn draws(&self, level: &Level, symbols: &[char]) -> bool {
        self.cells.as_ref().is_some_and(|cells| {
            let mut pairs = cells.values().iter().zip(level.cells.values());
            cells.size() == level.cells.size()
                && pairs.all(|(&old, &new)| {
                    Some(&self.tiles[usize::from(old)].0) == symbols.get(usize::from(new))
                })
        })
    }
}

impl Drawing {
    pub(super) fn new(level: &Level, previous: Option<&str>) -> Self {
        let old = previous.and_then(Old::read);
        let old = old.unwrap_or_else(|| Old { plain: plain(&level.tiles), ..Old::default() });
        let mut symbols = symbols(level, &old, |_| true);
        let is_unchanged = old.draws(level, &symbols);
        if !is_unchanged && !shows_its_edges(level, &symbols) {
            symbols = self::symbols(level, &old, |symbol| !symbol.is_whitespace());
        }
        let rows = (0..level.cells.size().y).map(|y| {
            let row = String::from_iter(
                (0..level.cells.size().x).map(|x| symbol_at(level, &symbols, x, y)),
            );
            format!("{}{}\n", old.indent, row.trim_end_matches(' '))
        });
        let kept = |node, is_kept| if is_kept { Node::Kept(Box::new(node)) } else { node };
        let before = BTreeMap::from_iter(old.tiles.iter().map(|(symbol, tile)| (*symbol, tile)));
        let mut legend = Record::section();
        for (&symbol, tile) in symbols.iter().zip(&level.tiles) {
            let entry = kept(entry(tile, &old.plain).to_node(), before.get(&symbol) == Some(&tile));
            let goes_without_saying = symbol == ' ' && !old.defines_space && *tile == old.plain;
            legend = legend.field(&symbol.to_string(), entry, goes_without_saying);
        }
        Self { grid: kept(Node::Lines(rows.collect()), is_unchanged), legend, plain: old.plain }
    }
}

fn symbol_at(level: &Level, symbols: &[char], x: i32, y: i32) -> char {
    symbols.get(usize::from(level.cells[IVec2::new(x, y)])).copied().unwrap_or('?')
}

/// Whether the grid would keep its shape once the blanks round it are trimmed.
fn shows_its_edges(level: &Level, symbols: &[char]) -> bool {
    let IVec2 { x: width, y: height } = level.cells.size();
    let shows = |x, y| symbol_at(level, symbols, x, y) != ' ';
    symbols.iter().all(|&symbol| symbol == ' ' || !symbol.is_whitespace())
        && (0..height).all(|y| (0..width).any(|x| shows(x, y)))
        && [0, width - 1].into_iter().all(|x| (0..height).any(|y| shows(x, y)))
}

/// The symbol of each tile: that of an equal old tile, or of one that it was edited from, or else
/// a new one that hints at what it is.
fn symbols(level: &Level, old: &Old, may_keep: impl Fn(char) -> bool) -> Vec<char> {
    let mut equals: HashMap<&Tile, VecDeque<char>> = HashMap::new();
    for (symbol, tile) in old.tiles.iter().filter(|(symbol, _)| may_keep(*symbol)) {
        equals.entry(tile).or_default().push_back(*symbol);
    }
    let inherited =
        Vec::from_iter(level.tiles.iter().map(|tile| equals.get_mut(tile)?.pop_front()));
    let mut unclaimed = BTreeSet::from_iter(equals.into_values().flatten());
    let mut taken = BTreeSet::from_iter(old.tiles.iter().map(|(symbol, _)| *symbol));
    let letters = ALPHABETS.into_iter().flat_map(|[first, last]| first..=last);
    let mut spare = letters.filter(|letter| letter.is_alphanumeric());
    let mut choose = |index: usize, tile: &Tile| {
        let before = old.tiles.get(index);
        let edited = before.filter(|(_, old)| discriminant(&old.body) == discriminant(&tile.body));
        let edited = edited.and_then(|(symbol, _)| unclaimed.take(symbol));
        edited.or_else(|| hints(tile).into_iter().chain(&mut spare).find(|&new| taken.insert(new)))
    };
    let tiles = level.tiles.iter().zip(inherited).enumerate();
    tiles.map(|(index, (tile, own))| own.or_else(|| choose(index, tile)).unwrap_or('?')).collect()
}

fn hints(tile: &Tile) -> Vec<char> {
    match &tile.body {
        Body::Open => ".,_-:=+~^".chars().collect(),
        Body::Wall { push: Some(_), .. } => vec!['?', '!'],
        Body::Wall { faces, .. } => {
            let initial =
                faces[0].chars().next().filter(char::is_ascii_alphanumeric).unwrap_or('W');
            vec!['#', initial.to_ascii_uppercase(), initial.to_ascii_lowercase(), '%', '&']
        }
        Body::Door { .. } => vec!['D', 'd', '/'],
        Body::Grating { .. } => vec!['|', 'H'],
        Body::Portal { .. } => vec!['O', 'o'],
    }
}

/// The first of the values that there are most of.
fn commonest<'a, T: Ord>(values: impl Iterator<Item = &'a T> + Clone) -> Option<&'a T> {
    let mut counts: BTreeMap<&T, usize> = BTreeMap::new();
    values.clone().for_each(|value| *counts.entry(value).or_default() += 1);
    values.min_by_key(|value| std::cmp::Reverse(counts[value]))
}

fn plain(tiles: &[Tile]) -> Tile {
    let floor = commonest(tiles.iter().map(|tile| &tile.floor)).cloned().flatten();
    let ceiling = commonest(tiles.iter().map(|tile| &tile.ceiling)).cloned().flatten();
    Tile { floor, ceiling, ..Tile::default() }
}

fn entry(tile: &Tile, plain: &Tile) -> Record {
    let mut entry = body(&tile.body);
    let on_every_face = tile.overlays.iter().all(Option::is_some);
    let all = commonest(tile.overlays.iter().flatten()).filter(|_| on_every_face);
    entry = entry.maybe("overlay", all);
    for (key, own) in OVERLAYS.into_iter().zip(&tile.overlays) {
        entry = entry.maybe(key, own.as_ref().filter(|&own| Some(own) != all));
    }
    entry
        .name("floor", &tile.floor, &plain.floor)
        .name("ceiling", &tile.ceiling, &plain.ceiling)
        .or("sky", tile.open_to_sky, false)
}

fn body(body: &Body) -> Record {
    let entry = Record::inline();
    match body {
        Body::Open => entry,
        Body::Wall { faces, push } => {
            let all = commonest(faces.iter()).unwrap_or(&faces[0]);
            let own = FACES.into_iter().zip(faces);
            let entry =
                own.fold(entry.put("wall", all), |entry, (key, own)| entry.or(key, own, all));
            let push = push.map(|push| {
                Record::inline()
                    .put("toward", Node::Word(FACES[push.toward as usize]))
                    .or("cells", push.cells, 1)
                    .or("offset", push.offset, Fixed::ZERO)
            });
            entry.maybe("push", push)
        }
        Body::Door { texture, jamb, open, latch } => entry
            .put("door", texture)
            .maybe("jamb", jamb.as_ref())
            .or("open", *open, Fixed::ZERO)
            .name("lock", &latch.lock, &None)
            .maybe("closes_after", latch.closes_after),
        Body::Grating { texture } => entry.put("grating", texture),
        Body::Portal { texture } => entry.put("portal", texture),
    }
}
