//! The preview of the open level, as the player would show it. It does not depend on imgui.
//!
//! An edit makes the [`PreviewScene`] stale. The old one is shown while another thread builds the
//! next, so a bake never blocks the window. Edits that come during a build start one more build
//! after it.

mod camera;
mod scene;
mod theme;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_game::{Event, Viewpoint};
use twinray_grid::{CELL, Grid, POINTS_PER_UNIT};
use twinray_level::{Level, Pose};
use twinray_scene::{Look, Scene};
use twinray_shell::{BackgroundTask, Waker};
use twinray_sound::{Audio, Listener};
use twinray_view::{Picked, View, ViewOptions};

pub(crate) use self::camera::FreeCamera;
use self::scene::{BuildJob, PreviewAssets, PreviewScene};
use crate::catalogue::AssetCatalogue;
use crate::document::Document;
use crate::lint::Diagnostic;
use crate::project::Project;
use crate::widgets::ThemeScreen;

/// The game view's camera, and the latest build of the level that it shows.
pub(crate) struct LevelPreview {
    pub(crate) look: Look,
    pub(crate) view: View,
    camera: FreeCamera,
    /// The level's size and the document's shift when the camera last followed them.
    placement: [IVec2; 2],
    /// The cutscene and the tick to show. With `None`, the free camera is shown.
    pub(crate) cutscene_time: Option<(usize, u32)>,
    /// The screen of the game that is shown in place of either, while the theme is edited.
    pub(crate) theme_screen: Option<ThemeScreen>,
    /// Why the last build failed.
    pub(crate) failure: Option<String>,
    /// How many builds have finished.
    pub(crate) revision: u64,
    scene: Option<PreviewScene>,
    building: BackgroundTask<Result<PreviewScene, String>>,
    /// The document's revision, the look and the other levels' revision of the last build job.
    requested: Option<(u64, Look, u64)>,
    requested_at: Instant,
    assets: Option<Arc<PreviewAssets>>,
    /// Whether asset files have changed since the last build job.
    has_new_assets: bool,
    shown: Option<FrameKey>,
}

/// The inputs of the last frame. The game view is redrawn when they change.
#[derive(Clone, Copy, PartialEq)]
struct FrameKey {
    revision: u64,
    view_options: ViewOptions<'static>,
    cutscene_time: Option<(usize, u32)>,
    theme_screen: Option<ThemeScreen>,
    idle_tick: u64,
}

impl LevelPreview {
    pub(crate) fn new(level: &Level) -> Self {
        Self {
            look: Look::Modern,
            view: View::FirstPerson,
            camera: FreeCamera::standing(level, level.start),
            placement: [level.cells.size(), IVec2::ZERO],
            cutscene_time: None,
            theme_screen: None,
            failure: None,
            revision: 0,
            scene: None,
            building: BackgroundTask::default(),
            requested: None,
            requested_at: Instant::now(),
            assets: None,
            has_new_assets: false,
            shown: None,
        }
    }

    /// Makes the next build reload the art and the sounds.
    pub(crate) fn reload_assets(&mut self) {
        self.has_new_assets = true;
    }

    /// Collects a finished build, and starts another if the last is stale. The free camera follows
    /// its floor, and its cell when the level is resized.
    pub(crate) fn update(
        &mut self,
        document: &Document,
        project: &Project,
        catalogue: &AssetCatalogue,
        wake: &Waker,
    ) {
        let (size, shift) = (document.level().cells.size(), document.content().shift);
        let [old_size, old_shift] = std::mem::replace(&mut self.placement, [size, shift]);
        // Loading the level again resets the shift, and moves no cell.
        if size != old_size {
            self.camera.viewpoint.eye += (shift - old_shift) * CELL;
        }
        self.camera.follow_floor(document.level());
        match self.building.poll() {
            Some(Ok(scene)) => {
                (self.assets, self.failure) = (Some(scene.assets.clone()), None);
                self.scene = Some(scene);
                self.revision += 1;
            }
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
        let wanted = Some((document.revision(), self.look, catalogue.levels_revision));
        if !self.building.is_running() && (self.requested != wanted || self.has_new_assets) {
            self.assets.take_if(|_| self.has_new_assets);
            (self.requested, self.requested_at, self.has_new_assets) =
                (wanted, Instant::now(), false);
            let job = BuildJob {
                game_files: project.game_files.clone(),
                title: project.title(document.content()).into(),
                shift: project.unsaved_shift(document.content()),
                content: document.for_preview(),
                other_levels: catalogue.other_levels.clone(),
                look: self.look,
                assets: self.assets.clone(),
            };
            self.building.start(wake, || PreviewScene::build(job));
        }
    }

    /// The flags that make the player start in this look and view.
    pub(crate) fn player_flags(&self) -> [std::ffi::OsString; 2] {
        let look = if self.look == Look::Classic { "classic" } else { "modern" };
        let view = if self.view == View::Isometric { "isometric" } else { "first-person" };
        [format!("--look={look}").into(), format!("--view={view}").into()]
    }

    pub(crate) fn is_building(&self) -> bool {
        self.building.is_running()
    }

    /// Whether the build has run long enough to show a notice.
    pub(crate) fn is_slow(&self) -> bool {
        self.is_building() && self.requested_at.elapsed() > Duration::from_millis(400)
    }

    pub(crate) fn lightmap(&self) -> Option<&Grid<Rgb>> {
        self.scene.as_ref()?.lightmap.as_ref()
    }

    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        self.scene.as_ref().map_or(&[], |scene| &scene.diagnostics)
    }

    /// Advances lights, particles and animations by one tick.
    pub(crate) fn step(&mut self) {
        self.scene.iter_mut().for_each(PreviewScene::step_idle);
    }

    /// The current camera's viewpoint.
    pub(crate) fn viewpoint(&mut self) -> Viewpoint {
        match (&mut self.scene, self.cutscene_time) {
            (Some(scene), Some((cutscene, tick))) => {
                scene.seek(cutscene, tick).simulation.viewpoint(Fixed::ONE)
            }
            _ => self.camera.viewpoint,
        }
    }

    /// Switches to the free camera, which starts where the cutscene's camera was.
    pub(crate) fn free_camera(&mut self) -> &mut FreeCamera {
        if self.cutscene_time.is_some() {
            self.camera = FreeCamera { viewpoint: self.viewpoint(), is_raised: true };
            self.cutscene_time = None;
        }
        &mut self.camera
    }

    /// The scene for a view of `size`, and whether it differs from the last.
    pub(crate) fn scene(&mut self, size: IVec2) -> Option<(&Scene, bool)> {
        let (scene, cutscene_time) = (self.scene.as_mut()?, self.cutscene_time);
        let theme_screen = self.theme_screen;
        let camera = cutscene_time.is_none().then_some(self.camera.viewpoint);
        let view_options =
            ViewOptions { view: self.view, camera, hud: false, ..ViewOptions::new(size) };
        let idle_tick = if cutscene_time.is_some() || theme_screen.is_some() {
            0
        } else {
            scene.idle.simulation.state().tick
        };
        let frame_key = Some(FrameKey {
            revision: self.revision,
            view_options,
            cutscene_time,
            theme_screen,
            idle_tick,
        });
        if std::mem::replace(&mut self.shown, frame_key) == frame_key {
            return Some((scene.presenter.last_scene(), false));
        }
        if let Some(screen) = theme_screen {
            theme::draw(&mut scene.presenter, &scene.start, screen, &scene.title, &view_options);
            return Some((scene.presenter.last_scene(), true));
        }
        if let Some((cutscene, tick)) = cutscene_time {
            scene.seek(cutscene, tick);
        }
        let (presenter, snapshot) = scene.parts(cutscene_time.is_some());
        presenter.set_visual_state(&snapshot.visual_state);
        Some((presenter.scene(&snapshot.simulation, &view_options), true))
    }

    /// The thing or cell at `pixel` of the last frame.
    pub(crate) fn pick(&mut self, pixel: IVec2) -> Option<Picked> {
        let shown =
            self.shown.filter(|it| it.revision == self.revision && it.theme_screen.is_none())?;
        let (presenter, snapshot) = self.scene.as_mut()?.parts(shown.cutscene_time.is_some());
        let frame_size = presenter.last_scene().projection.size();
        let pixel = twinray_scene::pixel_under(pixel, frame_size, shown.view_options.size);
        let is_inside = pixel.min_element() >= 0 && pixel.cmplt(frame_size).all();
        is_inside.then(|| presenter.pick(&snapshot.simulation, pixel))?
    }

    /// Starts a cutscene's sound at `tick`, with any loop that is running by then.
    pub(crate) fn begin_sound(&mut self, audio: &mut Audio, cutscene: usize, tick: u32) {
        let Some(scene) = &mut self.scene else { return };
        audio.stop_effects();
        audio.load_level(&scene.assets.sounds, None);
        let simulation = &scene.seek(cutscene, tick).simulation;
        let playhead = simulation.state().level.playhead.as_ref();
        let looping = playhead
            .and_then(|it| it.looping_sound(&simulation.prepared().level.cutscenes[cutscene]));
        let event = Event::CutsceneSound { name: looping.map(String::from), looping: true };
        audio.update(Listener::default(), &[event]);
        self.sound(audio, cutscene, tick..=tick);
    }

    /// Plays the sounds that a cutscene makes in `ticks`.
    pub(crate) fn sound(
        &mut self,
        audio: &mut Audio,
        cutscene: usize,
        ticks: std::ops::RangeInclusive<u32>,
    ) {
        let Some(scene) = &mut self.scene else { return };
        for tick in ticks {
            let simulation = &scene.seek(cutscene, tick).simulation;
            let Viewpoint { eye, height, angle, .. } = simulation.viewpoint(Fixed::ONE);
            if simulation.state().tick == u64::from(tick) {
                audio.update(
                    Listener { point: eye.extend(height), heading: angle },
                    simulation.events(),
                );
            }
        }
    }
}

/// The pose of `viewpoint`, with an angle that a file can hold.
pub(crate) fn rounded_pose_of(viewpoint: Viewpoint) -> Pose {
    let angle = Angle::from_512ths(viewpoint.angle.to_512ths().into());
    Pose { angle, ..pose_of(viewpoint) }
}

pub(crate) fn pose_of(viewpoint: Viewpoint) -> Pose {
    Pose { position: viewpoint.eye / POINTS_PER_UNIT, angle: viewpoint.angle }
}
