//! The cutscene timeline. It returns changes and does not apply them, because deleting a cutscene
//! also affects triggers. The caller renders and plays the playhead's tick.

mod draft;
mod inspector;
mod lanes;
mod path;
mod picking;
mod track_view;
mod tracks;

use imgui::{Key, StyleColor, Ui, WindowFocusedFlags};
use twinray_level::limits::MAX_CUTSCENES;
use twinray_level::record::{Reference, Scope};
use twinray_level::{Command, CommandKind, Cutscene, Level};

use super::button::{same_line_or_wrap, toggle};
use super::form::{label, title};
use super::list::add_button;
use super::transport::{SECOND, Transport, seconds};
use super::{WidgetHost, button, drop_down, note, rename_button, tooltip};
use crate::document::unique_name;
use draft::{CutsceneDraft, length};
use lanes::NewCommand;
pub use path::{Waypoint, camera_path};
use picking::PoseRequest;
use tracks::TimelineDrag;

/// From this width in ems, the inspector is beside the tracks and not below them.
const WIDE: f32 = 36.0;

/// A change to a level's cutscenes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CutsceneChange {
    /// Replaces the cutscene at an index, or adds one if that is just past the last.
    Set(usize, Cutscene),
    /// Removes a cutscene. The caller must update the triggers' cutscene indices.
    Remove(usize),
}

/// The timeline widget's state: the selection, the playhead and the zoom.
pub struct Timeline {
    cutscene: usize,
    command: Option<usize>,
    transport: Transport,
    is_muted: bool,
    has_seeked: bool,
    /// The ticks that are shown. `None` fits the whole cutscene.
    view: Option<[f32; 2]>,
    drag: Option<TimelineDrag>,
    pose_request: Option<PoseRequest>,
    /// Whether the last destination for a move was refused, because its cell is not open.
    is_refused: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            cutscene: 0,
            command: None,
            transport: Transport::new(false),
            is_muted: false,
            has_seeked: false,
            view: None,
            drag: None,
            pose_request: None,
            is_refused: false,
        }
    }
}

impl Timeline {
    /// The index of the cutscene that is shown, if the level has any.
    pub fn cutscene(&self, level: &Level) -> Option<usize> {
        Some(self.cutscene.min(level.cutscenes.len().checked_sub(1)?))
    }

    /// The playhead's tick.
    pub fn tick(&self) -> u32 {
        self.transport.tick
    }

    /// Whether the playhead is running.
    pub fn is_playing(&self) -> bool {
        self.transport.is_playing
    }

    /// Whether playback is muted.
    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Whether the user has played or scrubbed since the last call.
    pub fn take_seeked(&mut self) -> bool {
        std::mem::take(&mut self.has_seeked)
    }

    /// Stops the playhead and any picking, as when the timeline is hidden.
    pub fn stop(&mut self) {
        (self.transport.is_playing, self.pose_request) = (false, None);
    }

    /// Shows a cutscene from its start.
    fn choose(&mut self, cutscene: usize) {
        let is_muted = self.is_muted;
        *self = Self { cutscene, is_muted, has_seeked: true, ..Self::default() };
    }

    /// Fills what is left of the window. The caller applies the change before the next frame.
    pub fn show(
        &mut self,
        ui: &Ui,
        host: &dyn WidgetHost,
        level: &Level,
    ) -> Option<CutsceneChange> {
        if ui.is_key_pressed(Key::Escape) && !crate::imgui_ffi::is_popup_open(ui) {
            self.pose_request = None;
        }
        let Some(mut draft) = self.draft(level) else {
            self.stop();
            note(ui, "This level has no cutscenes.");
            return self.new_button(ui, level);
        };
        let (index, selected) = (self.cutscene, draft.selected);
        let other = self.cutscene_bar(ui, level, &mut draft.cutscene);
        if other.is_some() || self.cutscene != index {
            return other;
        }
        self.transport_bar(ui, host, length(&draft.cutscene));

        let (em, [width, _]) = (ui.current_font_size(), ui.content_region_avail());
        let is_wide = width >= WIDE * em;
        let size = if is_wide { [-(width * 0.35).min(em * 19.0), 0.0] } else { [0.0, em * 10.0] };
        let tracks = ui.child_window("tracks").size(size).scrollable(false);
        let new_command = tracks.build(|| self.tracks(ui, host, level, &mut draft)).flatten();
        if is_wide {
            ui.same_line();
        }
        let before_inspector = draft.cutscene.clone();
        ui.child_window("inspector").build(|| self.inspector(ui, host, level, &mut draft));
        if let Some(new_command) = new_command {
            new_command.add(host, level, &mut draft, self.insertion_tick());
        }
        if draft.cutscene != before_inspector {
            draft.finish(&before_inspector);
        }
        if draft.selected != selected {
            self.is_refused = false;
            self.stop_picking();
        }
        self.pose_request = new_command.map_or(self.pose_request, NewCommand::pose_request);
        self.change(level, draft)
    }

    fn cutscene_bar(
        &mut self,
        ui: &Ui,
        level: &Level,
        cutscene: &mut Cutscene,
    ) -> Option<CutsceneChange> {
        let title = |index| title(level, Reference::Cutscene, index).unwrap_or_default();
        ui.set_next_item_width(ui.current_font_size() * 9.0);
        let picked = drop_down(ui, "cutscene", &title(self.cutscene), || {
            (0..level.cutscenes.len()).map(title).collect()
        });
        same_line_or_wrap(ui, 7.5);
        let added = self.new_button(ui, level);
        same_line_or_wrap(ui, 4.5);
        if let Some(name) = rename_button(ui, &cutscene.name, None, |name| is_taken(level, name)) {
            cutscene.name = name;
        }
        same_line_or_wrap(ui, 4.0);
        let removed =
            button(ui, "Delete", "Deletes this cutscene, and removes it from any trigger.", None)
                .then_some(self.cutscene);
        Scope::default().visit(cutscene, |property, value| {
            let (Some(flag), label) = (value.downcast(), label(property.key)) else { return false };
            same_line_or_wrap(ui, ui.calc_text_size(&label)[0] / ui.current_font_size() + 2.0);
            let changed = ui.checkbox(label, flag);
            tooltip(ui, property.help);
            changed
        });
        if let Some(index) =
            picked.map(|(index, _)| index).or(removed.map(|index| index.saturating_sub(1)))
        {
            self.choose(index);
        }
        added.or(removed.map(CutsceneChange::Remove))
    }

    fn new_button(&mut self, ui: &Ui, level: &Level) -> Option<CutsceneChange> {
        add_button(ui, "New cutscene", level.cutscenes.len(), MAX_CUTSCENES).then(|| {
            self.choose(level.cutscenes.len());
            let name = unique_name("cutscene", |name| is_taken(level, name));
            let commands = vec![Command::new(3 * SECOND as u16, CommandKind::End)];
            CutsceneChange::Set(self.cutscene, Cutscene { name, commands, ..Cutscene::default() })
        })
    }

    fn transport_bar(&mut self, ui: &Ui, host: &dyn WidgetHost, length: u32) {
        // A paused playhead may be past the end, so that commands can be added there.
        if self.transport.is_playing && self.transport.advance(ui, host, length) {
            self.transport.is_playing = false;
        }
        same_line_or_wrap(ui, 22.0);
        self.has_seeked |= self.transport.buttons(ui, length);
        if is_pressed(ui, Key::Space) {
            self.has_seeked |= self.transport.toggle(length);
        }
        same_line_or_wrap(ui, 3.5);
        self.is_muted ^= toggle(ui, "Mute", "Plays it with no sound.", self.is_muted);
        same_line_or_wrap(ui, 2.5);
        if button(ui, "Fit", "Shows the whole cutscene. The wheel zooms.", None) {
            self.view = None;
        }
        same_line_or_wrap(ui, 7.0);
        ui.align_text_to_frame_padding();
        ui.text(format!("tick {} ({})", self.tick(), seconds(self.tick())));
        if self.is_refused {
            same_line_or_wrap(ui, 18.0);
            ui.text_colored(
                ui.style_color(StyleColor::PlotLinesHovered),
                "A move must end in an open cell.",
            );
        }
    }

    fn seek(&mut self, tick: u32) {
        (self.transport.tick, self.transport.is_playing, self.has_seeked) = (tick, false, true);
    }

    /// The tick of a command that is added now.
    fn insertion_tick(&self) -> u16 {
        self.tick().try_into().unwrap_or(u16::MAX)
    }

    /// An editable copy of the selected cutscene. The selection is checked, because an undo may
    /// have removed it.
    fn draft(&mut self, level: &Level) -> Option<CutsceneDraft> {
        self.cutscene = self.cutscene(level)?;
        let cutscene = level.cutscenes[self.cutscene].clone();
        Some(CutsceneDraft {
            selected: self.command.filter(|&index| index < cutscene.commands.len()),
            cutscene,
        })
    }

    fn change(
        &mut self,
        level: &Level,
        CutsceneDraft { cutscene, selected }: CutsceneDraft,
    ) -> Option<CutsceneChange> {
        self.command = selected;
        (cutscene != level.cutscenes[self.cutscene])
            .then_some(CutsceneChange::Set(self.cutscene, cutscene))
    }
}

/// Whether `key` was pressed while the timeline has the focus, and no field or popup has the keys.
fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.is_window_focused_with_flags(WindowFocusedFlags::ROOT_AND_CHILD_WINDOWS)
        && !ui.is_any_item_active()
        && !crate::imgui_ffi::is_popup_open(ui)
        && ui.is_key_pressed_no_repeat(key)
}

fn is_taken(level: &Level, name: &str) -> bool {
    level.cutscenes.iter().any(|cutscene| cutscene.name == name)
}
