//! Writes the grid and its legend. A tile keeps the symbol that the old file gave it.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::mem::discriminant;

use glam::IVec2;
use toml_edit::{DocumentMut, Item};
use twinray_grid::Grid;
use twinray_level::{Level, Tile, TileDefaults, TileKind};

use super::grid::Rows;
use super::legend::Legend;
use crate::document::TextDocument;
use crate::edit::{Node, TableNode};
use crate::record::Writer;
use crate::value::{Table, Value};
use crate::vfs::VfsPath;

/// The symbols for new tiles: first those that are one column wide in an editor, and then enough
/// wide ones for any legend.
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

/// The grid, the legend and the tile defaults of a level's file.
pub(super) struct GridText {
    pub(super) grid: Node,
    pub(super) legend: TableNode,
    pub(super) defaults: TileDefaults,
}

/// The grid and the legend of the file that is being replaced.
#[derive(Default)]
struct PreviousGrid {
    defaults: TileDefaults,
    tiles: Vec<(char, Tile)>,
    /// Whether a space is in the legend, and not just an open cell.
    defines_space: bool,
    cells: Option<Grid<u16>>,
    indent: String,
}

impl PreviousGrid {
    fn read(text: &str) -> Option<Self> {
        let file = VfsPath::DEMO;
        let document = TextDocument::decode(&file, text.as_bytes()).ok()?;
        let tree = document.parse().ok()?;
        let table = Table(Value::root(&document, &tree));
        let mut legend = Legend::read(table).ok()?;
        let rows = table.get("grid").and_then(|grid| Rows::read(grid).ok());
        let cells = rows.as_ref().and_then(|rows| rows.cells(&mut legend).ok());
        let indent = rows.map(|rows| rows.indent.into()).unwrap_or_default();
        let symbols = legend.entries.iter().filter_map(|entry| entry.key.parse().ok()).chain([' ']);
        let (defines_space, tiles) = (legend.defines(' '), symbols.zip(legend.tiles).collect());
        Some(Self { defaults: legend.defaults, tiles, defines_space, cells, indent })
    }

    /// The index of each old tile, with that of a tile of `level` that may have been edited from
    /// it: one that has its cell or, if it has no cell to go by, its place in the legend.
    fn successors(&self, level: &Level) -> Vec<(usize, usize)> {
        let cells = self.cells.iter().filter(|cells| cells.size() == level.cells.size());
        let cells = cells.flat_map(|cells| cells.values().iter().zip(level.cells.values()));
        let mut pairs = Vec::from_iter(cells.map(|(&old, &new)| (old.into(), new.into())));
        pairs.dedup();
        let mut has_cell = vec![false; self.tiles.len()];
        pairs.iter().for_each(|&(old, _): &(usize, usize)| has_cell[old] = true);
        let places = 0..self.tiles.len().min(level.tiles.len());
        pairs.extend(places.filter(|&index| !has_cell[index]).map(|index| (index, index)));
        pairs.retain(|&(_, new)| new < level.tiles.len());
        pairs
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

impl GridText {
    pub(super) fn new(level: &Level, previous: Option<&str>, writer: &mut Writer<'_>) -> Self {
        let old = previous.and_then(PreviousGrid::read);
        let old = old.unwrap_or_else(|| PreviousGrid {
            defaults: TileDefaults::of(&level.tiles),
            ..PreviousGrid::default()
        });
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
        let (mut legend, plain) = (TableNode::section(), old.defaults.tile());
        for (&symbol, tile) in symbols.iter().zip(&level.tiles) {
            let keys = writer.keys(TableNode::inline(), &mut tile.clone(), &mut plain.clone());
            let entry = kept(Node::Table(keys), before.get(&symbol) == Some(&tile));
            let goes_without_saying = symbol == ' ' && !old.defines_space && *tile == plain;
            legend.push(&symbol.to_string(), entry, goes_without_saying);
        }
        Self {
            grid: kept(Node::Lines(rows.collect()), is_unchanged),
            legend,
            defaults: old.defaults,
        }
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
fn symbols(level: &Level, old: &PreviousGrid, may_keep: impl Fn(char) -> bool) -> Vec<char> {
    let mut equals: HashMap<&Tile, VecDeque<char>> = HashMap::new();
    for (symbol, tile) in old.tiles.iter().filter(|(symbol, _)| may_keep(*symbol)) {
        equals.entry(tile).or_default().push_back(*symbol);
    }
    let mut symbols =
        Vec::from_iter(level.tiles.iter().map(|tile| equals.get_mut(tile)?.pop_front()));
    let mut unclaimed = BTreeSet::from_iter(equals.into_values().flatten());
    for (old_index, index) in old.successors(level) {
        let (symbol, old_tile) = &old.tiles[old_index];
        if symbols[index].is_none()
            && discriminant(&old_tile.kind) == discriminant(&level.tiles[index].kind)
        {
            symbols[index] = unclaimed.take(symbol);
        }
    }
    let mut taken = BTreeSet::from_iter(old.tiles.iter().map(|(symbol, _)| *symbol));
    let letters = ALPHABETS.into_iter().flat_map(|[first, last]| first..=last);
    let mut spare = letters.filter(|letter| letter.is_alphanumeric());
    let mut new = |tile| hints(tile).into_iter().chain(&mut spare).find(|&it| taken.insert(it));
    let tiles = level.tiles.iter().zip(symbols);
    tiles.map(|(tile, own)| own.or_else(|| new(tile)).unwrap_or('?')).collect()
}

fn hints(tile: &Tile) -> Vec<char> {
    match &tile.kind {
        TileKind::Open => ".,_-:=+~^".chars().collect(),
        TileKind::Wall { push: Some(_), .. } => vec!['?', '!'],
        TileKind::Wall { faces, .. } => {
            let initial =
                faces[0].chars().next().filter(char::is_ascii_alphanumeric).unwrap_or('W');
            vec!['#', initial.to_ascii_uppercase(), initial.to_ascii_lowercase(), '%', '&']
        }
        TileKind::Door { .. } => vec!['D', 'd', '/'],
        TileKind::Grating { .. } => vec!['|', 'H'],
        TileKind::Portal { .. } => vec!['O', 'o'],
    }
}

/// The tiles of the level in `text` that have a comment above or beside their entry in the legend.
pub fn commented_tiles(text: &str) -> Vec<Tile> {
    let file = text.parse::<DocumentMut>().unwrap_or_default();
    let legend = file.get("legend").and_then(Item::as_table_like);
    let has_comment = |symbol: char| {
        let (key, item) = legend?.get_key_value(&symbol.to_string())?;
        let decor =
            item.as_value().map(|it| it.decor()).or(item.as_table().map(|it| it.decor()))?;
        let around = [key.leaf_decor().prefix(), decor.prefix(), decor.suffix()];
        around.into_iter().flatten().find(|it| it.as_str().is_some_and(|it| it.contains('#')))
    };
    let tiles = PreviousGrid::read(text).unwrap_or_default().tiles.into_iter();
    tiles.filter(|&(symbol, _)| has_comment(symbol).is_some()).map(|(_, tile)| tile).collect()
}
