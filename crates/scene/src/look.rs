//! The two looks.

/// The visual style: a set of tables and flags that the one pipeline runs with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// 320×240, 512 angles, flat floors and one light colour a cell.
    Classic,
    /// Any size, with textured and lit floors, mips and soft shadows.
    #[default]
    Modern,
}
