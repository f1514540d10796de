//! An EBLN file as it is being written. It knows which of its bytes have been given a meaning, so
//! the rest can be taken from a file that was read, and put back when it is written.

use twinray_level::SpareBytes;

use super::layout::{Field, MAGIC, SECTIONS, Section, Type};
use super::room::Room;

/// The bytes of one record, with `None` for those that mean nothing.
pub(super) struct Blank(Vec<Option<u8>>);

/// The records of each section, in the order of the file.
#[derive(Default)]
pub(super) struct Draft([Vec<Blank>; SECTIONS.len()]);

impl Blank {
    pub(super) fn of(section: Section) -> Self {
        Self(vec![None; section.record_size])
    }

    /// Keeps as many of the low bytes of `number` as the field has.
    pub(super) fn set(self, field: Field, number: impl Into<i64>) -> Self {
        self.fill(field.offset, &number.into().to_le_bytes()[..field.stored.size()])
    }

    /// Ends `text` with a NUL, and cuts it short if it must.
    pub(super) fn text(self, field: Field, text: &[u8]) -> Self {
        debug_assert!(matches!(field.stored, Type::Text(_)));
        let length = text.len().min(field.stored.size() - 1);
        self.fill(field.offset, &text[..length]).fill(field.offset + length, &[0])
    }

    pub(super) fn magic(self) -> Self {
        self.fill(0, MAGIC)
    }

    fn fill(mut self, offset: usize, bytes: &[u8]) -> Self {
        self.0[offset..].iter_mut().zip(bytes).for_each(|(own, &byte)| *own = Some(byte));
        self
    }
}

impl Draft {
    pub(super) fn set(&mut self, section: Section, records: impl IntoIterator<Item = Blank>) {
        if let Some(own) = self.section(section.name) {
            *own = records.into_iter().collect();
        }
    }

    fn section(&mut self, name: &str) -> Option<&mut Vec<Blank>> {
        Some(&mut self.0[SECTIONS.iter().position(|section| section.name == name)?])
    }

    /// What `room`, which this was made from, has where this has nothing.
    pub(super) fn spare_bytes(&self, room: &Room<'_>) -> Vec<SpareBytes> {
        let mut spares = Vec::new();
        for (section, blanks) in SECTIONS.into_iter().zip(&self.0) {
            for (index, (record, blank)) in room.records(section).zip(blanks).enumerate() {
                let pairs = blank.0.iter().zip(record.bytes());
                let mut bytes = Vec::from_iter(pairs.map(|(own, &byte)| own.map_or(byte, |_| 0)));
                if let Some(last) = bytes.iter().rposition(|&byte| byte != 0) {
                    bytes.truncate(last + 1);
                    spares.push(SpareBytes { record: section.name.into(), index, bytes });
                }
            }
        }
        spares
    }

    /// Puts `spare` in those bytes of its record that mean nothing, if there still is that record.
    pub(super) fn restore(&mut self, spare: &SpareBytes) {
        if let Some(blank) = self.section(&spare.record).and_then(|all| all.get_mut(spare.index)) {
            blank.0.iter_mut().zip(&spare.bytes).for_each(|(own, &byte)| *own = own.or(Some(byte)));
        }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.0.iter().flatten().flat_map(|blank| &blank.0).map(|byte| byte.unwrap_or(0)).collect()
    }
}
