//! The timeline panel, which connects the timeline widget to the map, the game view and the audio.

use twinray_game::Viewpoint;

use super::{PanelContext, WindowChrome};
use crate::document::Edit;
use crate::panel_names;
use crate::preview::{LevelPreview, pose_of};
use crate::request::Request;
use crate::tools::PickRequest;
use crate::widgets::{CutsceneChange, Timeline, camera_path};

/// The timeline panel's state.
#[derive(Default)]
pub(super) struct TimelinePanel {
    timeline: Timeline,
    /// The document revision and the cutscene that the map's camera path was computed for.
    path_key: Option<(u64, Option<usize>)>,
    /// The last tick whose sounds were played, during unmuted playback.
    last_sound_tick: Option<u32>,
}

impl TimelinePanel {
    pub(super) fn is_playing(&self) -> bool {
        self.timeline.is_playing()
    }

    pub(super) fn show(&mut self, ctx: &mut PanelContext<'_>, preview: &mut LevelPreview) {
        let (level, timeline) = (ctx.level(), &mut self.timeline);
        // Selecting a tool cancels the pick request.
        if ctx.tools.pick_request != Some(PickRequest::Camera) {
            timeline.stop_picking();
        }
        let was_picking = timeline.is_picking();
        let change = match ctx.tools.picked_position.take() {
            Some(position) => timeline.pick(level, position),
            None if timeline.wants_view() => {
                let mut view = preview.viewpoint();
                // An EBLN room cannot store a lift or a pitch.
                if ctx.project.is_ebln() {
                    view = Viewpoint::standing(level, pose_of(view));
                }
                timeline.use_view(level, view)
            }
            None => None,
        };
        // The level does not have that change yet, so it overrides any other change in this frame.
        match change.or(timeline.show(ctx.ui, &ctx.host, level)) {
            Some(CutsceneChange::Set(index, mut cutscene)) => {
                // A new cutscene gets a name, which an EBLN room cannot store.
                if ctx.project.is_ebln() && index == level.cutscenes.len() {
                    cutscene.name.clear();
                }
                ctx.edit(Edit::Cutscene(index, cutscene));
            }
            Some(CutsceneChange::Remove(index)) => ctx.edit(Edit::RemoveCutscene(index)),
            None => {}
        }
        if timeline.is_picking() && !was_picking {
            ctx.tools.pick_request = Some(PickRequest::Camera);
            ctx.request(Request::ShowPanel(panel_names::MAP));
        }
        ctx.tools
            .pick_request
            .take_if(|pick_request| *pick_request == PickRequest::Camera && !timeline.is_picking());

        let cutscene = timeline.cutscene(level);
        if timeline.take_seeked() || preview.cutscene_time.is_some() {
            preview.cutscene_time = cutscene.map(|cutscene| (cutscene, timeline.tick()));
        }
        let path_key = Some((ctx.document.revision(), cutscene));
        if std::mem::replace(&mut self.path_key, path_key) != path_key {
            ctx.tools.camera_path =
                cutscene.map(|index| camera_path(level, index)).unwrap_or_default();
        }
    }

    pub(super) fn hide(&mut self, ctx: &mut PanelContext<'_>, preview: &mut LevelPreview) {
        self.timeline.stop();
        (self.path_key, preview.cutscene_time) = (None, None);
        ctx.tools.camera_path.clear();
        ctx.tools.pick_request.take_if(|pick_request| *pick_request == PickRequest::Camera);
    }

    /// Plays what the playhead has passed since the last frame. Scrubbing is silent.
    pub(super) fn sound(&mut self, preview: &mut LevelPreview, chrome: &mut WindowChrome) {
        let cutscene_time = preview
            .cutscene_time
            .filter(|_| self.timeline.is_playing() && !self.timeline.is_muted());
        let last_sound_tick =
            std::mem::replace(&mut self.last_sound_tick, cutscene_time.map(|(_, tick)| tick));
        match (cutscene_time, last_sound_tick) {
            (Some((cutscene, tick)), Some(last)) if last <= tick => {
                preview.sound(chrome.audio(), cutscene, last + 1..=tick);
            }
            (Some((cutscene, tick)), _) => preview.begin_sound(chrome.audio(), cutscene, tick),
            (None, Some(_)) => chrome.audio().stop_effects(),
            (None, None) => {}
        }
    }
}
