//! The legend: which tile each symbol of the grid stands for.

use std::collections::BTreeMap;

use twinray_level::limits::MAX_TILES;
use twinray_level::{Tile, TileDefaults};

use crate::error::{Result, quoted};
use crate::record::{Reader, keys};
use crate::value::{Table, Value};

/// The tiles of a level, in the order that they are written.
pub(super) struct Legend<'a> {
    pub(super) tiles: Vec<Tile>,
    /// Where each tile is written. The implicit tile of a space comes last, and has no entry.
    pub(super) entries: Vec<Value<'a>>,
    indices: BTreeMap<char, u16>,
    pub(super) defaults: TileDefaults,
}

impl<'a> Legend<'a> {
    pub(super) fn read(file: Table<'a>) -> Result<Self> {
        let (mut reader, mut defaults) = (Reader::default(), TileDefaults::default());
        reader.keys(file, &mut defaults)?;
        let mut entries: Vec<Value<'a>> = file.require("legend")?.entries()?.collect();
        entries.sort_by_key(|entry| entry.offset());
        // One index is kept back for a space.
        if let Some(extra) = entries.get(MAX_TILES - 1) {
            let limit = MAX_TILES - 1;
            return Err(extra.key_error(format_args!("a legend holds at most {limit} symbols")));
        }
        let symbols =
            entries.iter().zip(0..=u16::MAX).map(|(&entry, index)| Ok((symbol(entry)?, index)));
        let indices = symbols.collect::<Result<_>>()?;
        let mut tiles = vec![defaults.tile(); entries.len()];
        entries.iter().zip(&mut tiles).try_for_each(|(&entry, tile)| reader.record(entry, tile))?;
        Ok(Self { tiles, entries, indices, defaults })
    }

    /// Whether the author has given `symbol` a meaning.
    pub(super) fn defines(&self, symbol: char) -> bool {
        self.indices.get(&symbol).is_some_and(|&index| usize::from(index) < self.entries.len())
    }

    /// The tile of `symbol`. A space is an open cell unless the legend says otherwise.
    pub(super) fn index_of(&mut self, symbol: char) -> Option<u16> {
        if symbol == ' ' && !self.indices.contains_key(&symbol) {
            self.indices.insert(symbol, self.tiles.len() as u16);
            self.tiles.push(self.defaults.tile());
        }
        self.indices.get(&symbol).copied()
    }
}

fn symbol(entry: Value<'_>) -> Result<char> {
    entry.key.parse().map_err(|_| {
        let is_misplaced = keys(&super::properties()).contains(&entry.key);
        let advice = if is_misplaced { "; move it above [legend]" } else { "" };
        let key = quoted(entry.key);
        entry.key_error(format_args!("{key} is in the legend, but is not one character{advice}"))
    })
}
