//! The fonts that are installed on the player's machine.
//!
//! An exported program has only the glyphs of its game's texts, but its messages can quote a path or
//! an error from the system, in any script. These fonts draw those. No other program reads them, since
//! their pixels differ from one machine to another.

use std::sync::LazyLock;

use fontdb::{Database, ID, Style, Weight};
use ttf_parser::Face;

use crate::Glyph;
use crate::opentype::{em_of, glyph_of};

/// The installed fonts, and the order to try them in. They are listed when a glyph is first needed.
static INSTALLED: LazyLock<(Database, Vec<ID>)> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let mut faces = Vec::from_iter(fonts.faces());
    faces.sort_by_key(|it| {
        (it.style != Style::Normal, it.weight.0.abs_diff(Weight::NORMAL.0), &it.post_script_name)
    });
    let order = faces.into_iter().map(|face| face.id).collect();
    (fonts, order)
});

/// The glyph of `character` in the plainest font that has it, and that font's units to the em.
pub(crate) fn glyph(character: char) -> Option<(Glyph, i32)> {
    let (fonts, order) = &*INSTALLED;
    let look_up = |bytes: &[u8], index| {
        let face = Face::parse(bytes, index).ok()?;
        Some((glyph_of(&face, character)?, em_of(&face)))
    };
    order.iter().find_map(|&id| fonts.with_face_data(id, look_up)?)
}
