//! The editor's widgets. `docs/studio-editors.md` describes them.
//!
//! Each works on plain data and returns whether it changed it; none knows of documents or history.
//! They all keep three promises:
//!
//! - No edit turns a valid value into one that validation refuses.
//! - Showing a value never changes it.
//! - An imgui item is active for the whole of a drag or a typed value, so a caller that ends its
//!   undo step when none is active gets one step for one gesture.

#![expect(clippy::float_arithmetic, reason = "imgui's coordinates are floats")]

mod button;
mod choice;
mod colour;
mod curve;
mod dialogs;
mod form;
mod gradient;
mod host;
mod list;
mod named_list;
mod number;
mod painter;
mod particles;
mod prefab;
mod row;
mod rules;
mod sheet;
mod sheet_editor;
mod state;
mod theme_editor;
mod timeline;
mod transport;

pub(crate) use button::{button, literal_label, note, tooltip};
pub(crate) use choice::{
    choice_field, drop_down, filter_field, is_enter_pressed, optional_name_field, variable_name,
    was_entered,
};
use choice::{list_entry, name_field};
pub use colour::colour_field;
pub use curve::{CurveSpec, curve_editor};
pub use dialogs::dialogs_editor;
pub(crate) use form::{Form, edit_name, key_row, label};
pub use gradient::gradient_editor;
pub use host::{MapPick, SheetInfo, WidgetHost};
pub(crate) use list::rename_button;
pub use number::FieldNumber;
pub(crate) use number::number_field;
use number::{angle_field, span_field};
pub use painter::UiRect;
pub use particles::effect_editor;
pub(crate) use prefab::prefab_editor;
pub use row::{PropertyRow, row};
pub use rules::rules_editor;
pub use sheet::sheet_preview;
pub(crate) use sheet_editor::{FittedSheet, SheetContext, SheetEditor, SheetTextures, UsedStates};
pub use theme_editor::ThemeScreen;
pub use timeline::{CutsceneChange, Timeline, Waypoint, camera_path};

/// Stores `new`, and returns whether that is a change.
fn set<T: PartialEq>(place: &mut T, new: T) -> bool {
    std::mem::replace(place, new) != *place
}
