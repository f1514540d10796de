//! The picking of camera poses from the map and the game view.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_game::Viewpoint;
use twinray_grid::{CELL_UNITS, POINTS_PER_UNIT};
use twinray_level::limits::{MAX_COMMANDS, MAX_LIFT};
use twinray_level::{Command, CommandKind, Level, Pose};

use super::{CutsceneChange, Timeline, camera_path};
use crate::widgets::number::{FieldNumber, rounded};
use crate::widgets::transport::SECOND;

/// A request to the timeline's caller for a position or a pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PoseRequest {
    /// A position on the map, for the selected command.
    Place,
    /// The game view's pose, for the selected command.
    View,
    /// The game view's pose, for a new move and a new pan.
    MoveAndTurn,
}

impl Timeline {
    /// Whether the next click on the map should go to [`Self::pick`].
    pub fn is_picking(&self) -> bool {
        self.pose_request == Some(PoseRequest::Place)
    }

    /// Cancels picking on the map.
    pub fn stop_picking(&mut self) {
        self.pose_request.take_if(|pose_request| *pose_request == PoseRequest::Place);
    }

    /// Handles a click on the map: a move goes to `position`, and a pan looks at it. If a move
    /// cannot end there, picking continues with a warning.
    pub fn pick(&mut self, level: &Level, position: IVec2) -> Option<CutsceneChange> {
        let index = self.cutscene(level).filter(|_| self.is_picking())?;
        let [_, finish] =
            *Command::schedule(&level.cutscenes[index].commands).get(self.command?)?;
        let path = camera_path(level, index);
        let from = path.iter().rfind(|waypoint| waypoint.tick <= finish)?.pose.position;
        let change = self.answer(level, Pose { position, angle: Angle::of(position - from) }, None);
        self.pose_request.take_if(|_| !self.is_refused);
        change
    }

    /// Whether [`Self::use_view`] should be called.
    pub fn wants_view(&self) -> bool {
        matches!(self.pose_request, Some(PoseRequest::View | PoseRequest::MoveAndTurn))
    }

    /// Gives the timeline the game view's camera.
    pub fn use_view(&mut self, level: &Level, view: Viewpoint) -> Option<CutsceneChange> {
        let pose = Pose { position: view.eye / POINTS_PER_UNIT, angle: view.angle };
        let lift = (view.height - level.floor_at(pose.position)) / POINTS_PER_UNIT;
        let vertical = (lift.clamp(0, MAX_LIFT), rounded(view.pitch.to_float(), 2));
        let change = self.wants_view().then(|| self.answer(level, pose, Some(vertical)))?;
        self.pose_request = None;
        change
    }

    /// Whether a move can end at `position`. If not, the transport bar shows a warning.
    pub(super) fn check_destination(&mut self, level: &Level, position: IVec2) -> bool {
        self.is_refused =
            level.obstacles().get(position.div_euclid(IVec2::splat(CELL_UNITS))) != Some(&false);
        !self.is_refused
    }

    /// Answers the request. `vertical` is a lift and a pitch, which a click on the map does not give.
    fn answer(
        &mut self,
        level: &Level,
        Pose { position, angle }: Pose,
        vertical: Option<(i32, Fixed)>,
    ) -> Option<CutsceneChange> {
        let (mut draft, angle) = (self.draft(level)?, Angle::from_512ths(angle.to_512ths().into()));
        self.is_refused = false;
        if self.pose_request == Some(PoseRequest::MoveAndTurn) {
            let (has_space, duration) =
                (draft.cutscene.commands.len() + 2 <= MAX_COMMANDS, SECOND as u16);
            (has_space && self.check_destination(level, position)).then_some(())?;
            let (lift, pitch) = vertical?;
            let command = |kind| Command::new(self.insertion_tick(), kind);
            draft.add(Command { pitch, ..command(CommandKind::Pan { to: angle, duration }) });
            draft.add(Command { lift, ..command(CommandKind::Move { to: position, duration }) });
        } else {
            let command = draft.command()?;
            let (lift, pitch) = vertical.unwrap_or((command.lift, command.pitch));
            match &mut command.kind {
                CommandKind::Move { to, .. } => {
                    *to = self.check_destination(level, position).then_some(position)?;
                    command.lift = lift;
                }
                CommandKind::Pan { to, .. } => (*to, command.pitch) = (angle, pitch),
                _ => return None,
            }
        }
        draft.finish(&level.cutscenes[self.cutscene]);
        self.change(level, draft)
    }
}
