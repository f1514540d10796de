//! The timeline's track view: its layout, hit testing and drawing.

use glam::{Vec2, vec2};
use imgui::StyleColor;
use twinray_level::{Command, CommandKind, Cutscene, Level};

use super::draft::{CutsceneDraft, length};
use super::lanes::{LANES, TRACKS, describe, lane, track_colour};
use crate::widgets::painter::{BLACK, Painter, UiRect, WHITE, faded};
use crate::widgets::transport::SECOND;

/// The possible spacings of the ruler's labels, in ticks.
const STEPS: [u32; 12] = [1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18_000, 216_000];

/// A draggable end of a command, with the command's index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CommandHandle {
    Start(usize),
    Finish(usize),
}

/// The layout of the ruler and the lanes under it, which show the ticks of `view`.
#[derive(Clone, Copy)]
pub(super) struct TrackView {
    pub rect: UiRect,
    pub view: [f32; 2],
    pub em: f32,
    /// How far the lanes have been scrolled up under the ruler.
    pub scroll: f32,
}

impl TrackView {
    pub(super) fn pixels_per_tick(self) -> f32 {
        (self.rect.size().x - 2.0 * self.em).max(1.0) / (self.view[1] - self.view[0])
    }

    fn x(self, tick: u32) -> f32 {
        (self.rect.min.x + self.em + (tick as f32 - self.view[0]) * self.pixels_per_tick()).round()
    }

    pub(super) fn tick_at(self, x: f32) -> f32 {
        self.view[0] + (x - self.rect.min.x - self.em) / self.pixels_per_tick()
    }

    /// The rectangle of a range of lanes.
    pub(super) fn strip(self, lanes: std::ops::Range<usize>) -> UiRect {
        let down = |lane: usize| (lane + 1) as f32 / (LANES + 1) as f32;
        UiRect {
            min: self.rect.at(0.0, down(lanes.start)).round(),
            max: self.rect.at(1.0, down(lanes.end)).round(),
        }
    }

    /// The rectangle of the ruler, which stays in sight.
    pub(super) fn ruler_strip(self) -> UiRect {
        let down = Vec2::Y * self.scroll;
        UiRect { min: self.rect.min + down, max: self.strip(0..LANES).at(1.0, 0.0) + down }
    }

    fn point(self, kind: &CommandKind, tick: u32) -> Vec2 {
        vec2(self.x(tick), self.strip(lane(kind)..lane(kind) + 1).at(0.0, 0.5).y.round())
    }

    /// The handle at `point`. A diamond has priority, then a bar's end, then its middle. Where
    /// diamonds overlap, the selected one wins.
    pub(super) fn handle_at(
        self,
        CutsceneDraft { cutscene, selected }: &CutsceneDraft,
        point: Vec2,
    ) -> Option<CommandHandle> {
        if self.ruler_strip().contains(point) {
            return None;
        }
        let times = Command::schedule(&cutscene.commands);
        let found = cutscene.commands.iter().zip(times).enumerate().filter_map(
            |(index, (command, [_, finish]))| {
                let [start, finish] = [command.tick.into(), finish]
                    .map(|tick| point - self.point(&command.kind, tick));
                let lasts = command.kind.duration().is_some_and(|ticks| ticks > 0);
                let (rank, away, handle) = match () {
                    () if start.y.abs() > self.em * 0.6 => return None,
                    () if start.x.abs() < self.em * 0.5 => {
                        (0, start.x.abs(), CommandHandle::Start(index))
                    }
                    () if lasts && finish.x.abs() < self.em * 0.4 => {
                        (1, finish.x.abs(), CommandHandle::Finish(index))
                    }
                    () if lasts && start.x > 0.0 && finish.x < 0.0 => {
                        (2, start.x, CommandHandle::Start(index))
                    }
                    () => return None,
                };
                Some(((rank, away as u32, Some(index) != *selected), handle))
            },
        );
        found.min_by_key(|&(order, _)| order).map(|(_, handle)| handle)
    }

    pub(super) fn draw(
        self,
        painter: Painter<'_>,
        level: &Level,
        draft: &CutsceneDraft,
        playhead: u32,
    ) {
        let (painter, lanes) = (painter.within(self.rect), self.strip(0..LANES));
        painter.fill(lanes, painter.style(StyleColor::FrameBg));
        for track in &TRACKS {
            let strip = self.strip(track.lanes.clone());
            painter.fill(strip, faded(track.rgba, 0.05));
            painter.line(strip.min, strip.at(1.0, 0.0), painter.faint());
        }
        for x in self.marks().map(|tick| self.x(tick)) {
            painter.line(vec2(x, lanes.min.y), vec2(x, lanes.max.y), painter.faint());
        }
        let end = self.x(length(&draft.cutscene)).clamp(lanes.min.x, lanes.max.x);
        painter.fill(UiRect { min: vec2(end, lanes.min.y), max: lanes.max }, faded(BLACK, 0.45));
        self.bars(painter, level, &draft.cutscene, draft.selected);
        self.diamonds(painter, draft);
        self.ruler(painter);
        let (foot, em) = (vec2(self.x(playhead), self.ruler_strip().max.y), self.em);
        painter.line(foot, vec2(foot.x, lanes.max.y), painter.accent());
        painter.polygon(
            [vec2(-0.4, -0.5), vec2(0.4, -0.5), Vec2::ZERO].map(|corner| foot + corner * em + 0.5),
            painter.accent(),
        );
    }

    /// The ticks that the ruler labels.
    fn marks(self) -> impl Iterator<Item = u32> {
        let fits = |&step: &u32| step as f32 * self.pixels_per_tick() > self.em * 3.5;
        let step = STEPS.into_iter().find(fits).unwrap_or(u32::MAX / 2);
        let [first, last] =
            [self.rect.min.x, self.rect.max.x].map(|x| self.tick_at(x) as u32 / step);
        (first..=last).map(move |mark| mark * step)
    }

    fn ruler(self, painter: Painter<'_>) {
        let strip = self.ruler_strip();
        painter.fill(strip, painter.style(StyleColor::WindowBg));
        for tick in self.marks() {
            let top = vec2(self.x(tick), strip.min.y);
            painter.line(top + Vec2::Y * self.em * 0.3, vec2(top.x, strip.max.y), painter.faint());
            let label = if tick.is_multiple_of(SECOND) {
                format!("{} s", tick / SECOND)
            } else {
                format!("{tick}")
            };
            painter.text(
                top + Vec2::X * self.em * 0.25,
                [0.0; 2],
                painter.style(StyleColor::TextDisabled),
                &label,
            );
        }
    }

    /// Draws the bars from last to first, so that each label can be clipped at the next command in
    /// its lane.
    fn bars(
        self,
        painter: Painter<'_>,
        level: &Level,
        cutscene: &Cutscene,
        selected: Option<usize>,
    ) {
        let mut next = [self.rect.max.x; LANES];
        let timed = cutscene.commands.iter().zip(Command::schedule(&cutscene.commands));
        for (index, (command, times)) in timed.enumerate().rev() {
            let (kind, rgba) = (&command.kind, track_colour(&command.kind));
            let due = self.point(kind, command.tick.into());
            let [start, finish] = times.map(|tick| self.point(kind, tick));
            if due.x > self.rect.max.x {
                continue;
            }
            if start != due {
                painter.line(due, start, rgba);
                painter.disc(start + 0.5, self.em * 0.15, rgba);
            }
            if finish != start {
                let bar = UiRect {
                    min: start - Vec2::Y * self.em * 0.5,
                    max: finish + Vec2::Y * self.em * 0.5,
                };
                painter.fill(bar, faded(rgba, if selected == Some(index) { 0.5 } else { 0.28 }));
                painter.fill(
                    UiRect { min: bar.at(1.0, 0.0) - Vec2::X * 2.0, ..bar },
                    faded(rgba, 0.9),
                );
            }
            let right = std::mem::replace(&mut next[lane(kind)], due.x - self.em * 0.5)
                .min(self.rect.max.x);
            let left = start.x.max(self.rect.min.x - self.em * 0.4) + self.em * 0.6;
            // A long enough bar keeps its label inside.
            let right =
                if finish.x - left > self.em * 4.0 { right.min(finish.x - 4.0) } else { right };
            if left < right && finish.x > self.rect.min.x {
                let clip =
                    UiRect { min: vec2(left, self.rect.min.y), max: vec2(right, self.rect.max.y) };
                painter.within(clip).text(
                    vec2(left, start.y),
                    [0.0, 0.5],
                    painter.style(StyleColor::Text),
                    &describe(level, cutscene, kind),
                );
            }
        }
    }

    /// Draws the diamonds. Where several overlap in a lane, an offset copy shows that there are
    /// more.
    fn diamonds(self, painter: Painter<'_>, CutsceneDraft { cutscene, selected }: &CutsceneDraft) {
        let mut drawn = [f32::NEG_INFINITY; LANES];
        let mut shadowed = drawn;
        for command in &cutscene.commands {
            let (centre, lane) =
                (self.point(&command.kind, command.tick.into()), lane(&command.kind));
            if !self.rect.inset(Vec2::splat(-self.em)).contains(centre)
                || shadowed[lane] == drawn[lane] && centre.x - drawn[lane] < 3.0
            {
                continue;
            }
            if centre.x - drawn[lane] < 3.0 {
                painter.diamond(
                    centre - Vec2::X * self.em * 0.25,
                    self.em * 0.4,
                    faded(track_colour(&command.kind), 0.7),
                );
                shadowed[lane] = drawn[lane];
            } else {
                drawn[lane] = centre.x;
            }
            painter.diamond(centre, self.em * 0.4, track_colour(&command.kind));
        }
        if let Some(command) = selected.and_then(|index| cutscene.commands.get(index)) {
            painter.diamond(self.point(&command.kind, command.tick.into()), self.em * 0.48, WHITE);
        }
    }
}
