//! Safe wrappers for the parts of imgui that have only raw bindings, chiefly the dock builder.
//!
//! Each function takes a `Ui`, because one exists only during a frame of the current context.

#![expect(unsafe_code, reason = "these parts of imgui have only raw bindings")]

use std::ffi::CString;

use imgui::{Ui, sys};

use crate::panel_names::{
    CONTENT, DIALOGS, GAME_DATA, GAME_VIEW, INSPECTOR, MAP, OUTLINER, PROBLEMS, TIMELINE,
};

/// The id of the dock space's root node.
pub(crate) const DOCK_SPACE_ID: sys::ImGuiID = 0x7477_696e;

/// Fills `size` of the current window with the dock space. It builds the default layout if there is
/// none or `reset` is set.
///
/// The layout has no central node. imgui would keep that open while it is empty, and give it all of
/// any change in the window's size.
pub(crate) fn dock_space(_ui: &Ui, size: [f32; 2], reset: bool) {
    // SAFETY: a frame is under way. Each pointer is null where that is allowed, or is to a value
    // that outlives the call.
    unsafe {
        if reset || sys::igDockBuilderGetNode(DOCK_SPACE_ID).is_null() {
            sys::igDockBuilderRemoveNode(DOCK_SPACE_ID);
            sys::igDockBuilderAddNode(DOCK_SPACE_ID, 0);
            sys::igDockBuilderSetNodeSize(DOCK_SPACE_ID, size.map(|side| side.max(64.0)).into());
            let split = |rest: &mut sys::ImGuiID, side: sys::ImGuiDir, part: f32| {
                sys::igDockBuilderSplitNode(*rest, side, part, std::ptr::null_mut(), rest)
            };
            let mut centre = DOCK_SPACE_ID;
            let mut inspector =
                split(&mut centre, sys::ImGuiDir_Right, (290.0 / size[0]).clamp(0.22, 0.36));
            let outliner = split(&mut inspector, sys::ImGuiDir_Up, 0.3);
            let bottom = split(&mut centre, sys::ImGuiDir_Down, 0.33);
            let game = split(&mut centre, sys::ImGuiDir_Right, 0.42);
            let places: [(sys::ImGuiID, &[&str]); 5] = [
                (inspector, &[INSPECTOR]),
                (outliner, &[OUTLINER]),
                (bottom, &[CONTENT, PROBLEMS, TIMELINE]),
                (game, &[GAME_VIEW]),
                (centre, &[MAP, GAME_DATA, DIALOGS]),
            ];
            for (node, windows) in places {
                for name in windows.iter().flat_map(|&name| CString::new(name)) {
                    sys::igDockBuilderDockWindow(name.as_ptr(), node);
                }
            }
            sys::igDockBuilderFinish(DOCK_SPACE_ID);
        }
        sys::igDockSpace(DOCK_SPACE_ID, size.into(), 0, std::ptr::null());
    }
}

/// The widget that is being dragged or typed in, or 0.
pub(crate) fn active_widget(_ui: &Ui) -> u32 {
    // SAFETY: a frame is under way.
    unsafe { sys::igGetActiveID() }
}

/// Brings a window, if there is one of that name, to the front of its tabs.
pub(crate) fn focus_window(_ui: &Ui, name: &str) {
    if let Ok(name) = CString::new(name) {
        // SAFETY: a frame is under way, and `name` outlives the call.
        unsafe { sys::igSetWindowFocus_Str(name.as_ptr()) }
    }
}

/// Whether the current window or a child of it has the keyboard focus. Its popups do not count.
pub(crate) fn has_keys(_ui: &Ui) -> bool {
    let flags = sys::ImGuiFocusedFlags_ChildWindows | sys::ImGuiFocusedFlags_NoPopupHierarchy;
    // SAFETY: a frame is under way.
    unsafe { sys::igIsWindowFocused(flags as i32) }
}

/// Whether a menu, a list, a picker or a modal is open. Plain keys are then its own.
pub(crate) fn is_popup_open(_ui: &Ui) -> bool {
    // SAFETY: a frame is under way, and the id is a static string.
    unsafe { sys::igIsPopupOpen_Str(c"".as_ptr(), sys::ImGuiPopupFlags_AnyPopup as i32) }
}

/// Closes any open menus, lists and pickers, but no modal.
pub(crate) fn close_popups(_ui: &Ui) {
    // SAFETY: a frame is under way.
    unsafe { sys::igClosePopupsExceptModals() }
}

/// Keeps the next window, which may be a popup, in the middle of the display.
pub(crate) fn centre_next_window(ui: &Ui) {
    let middle = ui.io().display_size.map(|side| side / 2.0);
    // SAFETY: a frame is under way.
    unsafe {
        sys::igSetNextWindowPos(middle.into(), imgui::Condition::Always as i32, [0.5; 2].into());
    }
}
