//! Joins the timeline to the map, the game view and the speakers.

use super::{Chrome, Desk};
use crate::document::Edit;
use crate::hand::Quest;
use crate::preview::{Preview, pose_of};
use crate::raw;
use crate::request::Request;
use crate::widgets::{CutsceneChange, Timeline, camera_path};

#[derive(Default)]
pub(super) struct Cutscenes {
    timeline: Timeline,
    /// The document's revision and the cutscene that the map's path is of.
    traced: Option<(u64, Option<usize>)>,
    /// The last tick that was heard, while it plays aloud.
    heard: Option<u32>,
}

impl Cutscenes {
    pub(super) fn is_playing(&self) -> bool {
        self.timeline.is_playing()
    }

    pub(super) fn show(&mut self, desk: &mut Desk<'_>, preview: &mut Preview) {
        let (level, timeline) = (desk.level(), &mut self.timeline);
        // Taking up a tool drops the map's question.
        if desk.hand.quest != Some(Quest::Camera) {
            timeline.stop_picking();
        }
        let was_picking = timeline.is_picking();
        let change = match desk.hand.answer.take() {
            Some(position) => timeline.pick(level, position),
            None if timeline.wants_view() => timeline.use_view(level, pose_of(preview.viewpoint())),
            None => None,
        };
        // The level does not have that change yet, so nothing more may be built on it this frame.
        match change.or(timeline.show(desk.ui, &desk.host, level)) {
            Some(CutsceneChange::Set(index, mut cutscene)) => {
                // A new one comes with a name, which an EBLN room has no place for.
                if desk.project.is_ebln() && index == level.cutscenes.len() {
                    cutscene.name.clear();
                }
                desk.edit(Edit::Cutscene(index, cutscene));
            }
            Some(CutsceneChange::Remove(index)) => desk.edit(Edit::RemoveCutscene(index)),
            None => {}
        }
        if timeline.is_picking() && !was_picking {
            desk.hand.quest = Some(Quest::Camera);
            desk.ask(Request::Show(raw::MAP));
        }
        desk.hand.quest.take_if(|quest| *quest == Quest::Camera && !timeline.is_picking());

        let cutscene = timeline.cutscene(level);
        if timeline.take_sought() || preview.cue.is_some() {
            preview.cue = cutscene.map(|cutscene| (cutscene, timeline.tick()));
        }
        let traced = Some((desk.document.revision(), cutscene));
        if std::mem::replace(&mut self.traced, traced) != traced {
            desk.hand.camera_path =
                cutscene.map(|index| camera_path(level, index)).unwrap_or_default();
        }
    }

    pub(super) fn hide(&mut self, desk: &mut Desk<'_>, preview: &mut Preview) {
        self.timeline.stop();
        (self.traced, preview.cue) = (None, None);
        desk.hand.camera_path.clear();
        desk.hand.quest.take_if(|quest| *quest == Quest::Camera);
    }

    /// Plays what the playhead has passed since the last frame. Scrubbing is silent.
    pub(super) fn sound(&mut self, preview: &mut Preview, chrome: &mut Chrome) {
        let cue = preview.cue.filter(|_| self.timeline.is_playing() && !self.timeline.is_muted());
        let heard = std::mem::replace(&mut self.heard, cue.map(|(_, tick)| tick));
        match (cue, heard) {
            (Some((cutscene, tick)), Some(last)) if last <= tick => {
                preview.sound(chrome.audio(), cutscene, last + 1..=tick);
            }
            (Some((cutscene, tick)), _) => preview.begin_sound(chrome.audio(), cutscene, tick),
            (None, Some(_)) => chrome.audio().hush(),
            (None, None) => {}
        }
    }
}
