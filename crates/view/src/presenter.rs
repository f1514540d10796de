//! The presenter, which turns a running simulation into scenes.

use glam::IVec2;
use twinray_fixed::{Angle, FULL, Fixed, Random};
use twinray_font::FontFace;
use twinray_game::{Activity, Simulation, Viewpoint};
use twinray_grid::CELL;
use twinray_level::Art;
use twinray_scene::{Look, Scene, pixel_under};

use crate::hud::{Hud, HudFrame};
use crate::isometric::projection::focus_of;
use crate::isometric::{self, Viewport};
use crate::{
    AtlasTheme, Font, Picked, RenderSnapshot, SceneBuilder, ViewOptions, VisualState, WorldToScreen,
};

/// A particle that is further than this from what can be seen is left out, however large it is.
const PARTICLE_REACH: i32 = 4 * CELL;
/// How far the strongest shake moves the view each way: its turn, its pitch, and in the isometric
/// view its focus.
const SHAKE_REACH: [i32; 3] = [640, Fixed::ONE.0 / 16, CELL / 3];

/// The source of scenes, HUD included, for a simulation in one level and one look. Each method must
/// be given a simulation that is in that level.
#[derive(Debug)]
pub struct SimulationPresenter {
    builder: SceneBuilder,
    visual_state: VisualState,
    hud: Hud,
    /// What the last scene showed.
    snapshot: RenderSnapshot,
}

impl SimulationPresenter {
    /// Prepares the level that `simulation` is in. `art` has every texture that the level names; a
    /// sprite that it lacks is not drawn.
    pub fn new(simulation: &Simulation, art: &Art, look: Look) -> Self {
        Self::reusing(None, simulation, art, look)
    }

    /// Becomes what [`new`](Self::new) would give, but reuses the textures that are already in the
    /// atlas.
    pub fn reset(&mut self, simulation: &Simulation, art: &Art, look: Look) {
        *self = Self::reusing(Some(&mut self.builder), simulation, art, look);
    }

    fn reusing(
        old: Option<&mut SceneBuilder>,
        simulation: &Simulation,
        art: &Art,
        look: Look,
    ) -> Self {
        let prepared = simulation.prepared();
        let mut builder = SceneBuilder::for_play(&prepared.level, Some(prepared), art, look, old);
        let theme = AtlasTheme::new(&prepared.rules.theme, builder.thing_sprites.sheets.clone());
        let hud = Hud::new(&mut builder.scene.atlas, &art.fonts, theme);
        builder.scene.atlas.mark_permanent();
        Self {
            builder,
            visual_state: VisualState::new(simulation),
            hud,
            snapshot: RenderSnapshot::start(&prepared.level),
        }
    }

    /// Advances the visual state. Call it after every tick, whatever the view.
    pub fn follow(&mut self, simulation: &Simulation) {
        self.visual_state.follow(simulation);
    }

    /// Holds the frame at the end of the last tick until the next one, as
    /// [`Simulation::reset_interpolation`] does.
    pub fn settle(&mut self) {
        self.visual_state.settle();
    }

    /// The part of it that depends on earlier ticks.
    pub fn visual_state(&self) -> &VisualState {
        &self.visual_state
    }

    /// Replaces its visual state with one that has followed a simulation in this level.
    pub fn set_visual_state(&mut self, visual_state: &VisualState) {
        self.visual_state.clone_from(visual_state);
    }

    /// The scene of `simulation`. What is then added to its draw list is above everything, fades
    /// included.
    pub fn scene(&mut self, simulation: &Simulation, options: &ViewOptions<'_>) -> &mut Scene {
        let fraction = match self.builder.scene.projection.look() {
            Look::Classic => Fixed::ONE,
            Look::Modern => options.fraction.clamp(Fixed::ZERO, Fixed::ONE),
        };
        self.update_snapshot(simulation, options, fraction);
        let (thing_sprites, map, visible) = self.builder.begin(&self.snapshot, options.size);
        for thing in
            simulation.thing_snapshots_in(visible.bounds(thing_sprites.reach + CELL), fraction)
        {
            thing_sprites.add_thing(&thing, visible);
        }
        for projectile in simulation.projectiles(fraction) {
            thing_sprites.add_projectile(projectile, self.snapshot.tick, map, visible);
        }
        let lag = self.visual_state.lag(fraction);
        (self.visual_state.particles.particles(visible.bounds(PARTICLE_REACH)))
            .for_each(|particle| thing_sprites.add_particle(&particle, lag, map, visible));
        self.builder.finish(&self.snapshot);
        let SceneBuilder { scene, thing_sprites, .. } = &mut self.builder;
        if options.camera.is_none() || options.hud {
            let (snapshot, visual_state, sheets) =
                (&self.snapshot, &self.visual_state, &*thing_sprites.sheets);
            self.hud.draw(
                &HudFrame { simulation, visual_state, options, snapshot, sheets, fraction },
                scene,
            );
        }
        scene
    }

    /// The last scene again.
    pub fn last_scene(&mut self) -> &mut Scene {
        &mut self.builder.scene
    }

    /// What the last scene showed.
    pub fn snapshot(&self) -> &RenderSnapshot {
        &self.snapshot
    }

    /// The font of a face, for the scene's atlas. It is a handle, so it can be held beside the scene.
    pub fn font(&self, face: FontFace) -> Font {
        self.hud.font(face).clone()
    }

    /// The game's theme, whose images are in the scene's atlas. It is a handle too.
    pub fn theme(&self) -> AtlasTheme {
        self.hud.theme.clone()
    }

    /// The direction from the player to the floor under `pointer`, in an isometric window of
    /// `size`. It goes by the last tick and not by the last frame, so the frame rate makes no
    /// difference.
    pub fn aim(&self, simulation: &Simulation, pointer: IVec2, size: IVec2) -> Option<Angle> {
        let frame = isometric::frame_size(size);
        let viewport = Viewport::new(self.visual_state.camera.point(Fixed::ONE), frame);
        let player =
            viewport.pixel_at(simulation.state().player.position.point(), simulation.feet());
        let way = isometric::unproject(pixel_under(pointer, frame, size) - player);
        (way != IVec2::ZERO).then(|| Angle::of(way))
    }

    /// The last scene's projection, which can be held beside the scene.
    pub fn projector(&self) -> WorldToScreen {
        WorldToScreen::new(&self.builder.scene, &self.snapshot)
    }

    /// What of the level is at `pixel` of the last scene.
    pub fn pick(&self, simulation: &Simulation, pixel: IVec2) -> Option<Picked> {
        // What a thing has dropped is not in the level.
        self.builder.pick(&self.snapshot, pixel, simulation.prepared().level.things.len())
    }

    /// The index of the dialog's choice that is at `pixel` of the last scene.
    pub fn choice_at(&self, pixel: IVec2) -> Option<usize> {
        self.hud.choice_areas.iter().position(|area| area.contains(pixel))
    }

    fn update_snapshot(
        &mut self,
        simulation: &Simulation,
        options: &ViewOptions<'_>,
        fraction: Fixed,
    ) {
        let (snapshot, player, level) =
            (&mut self.snapshot, &simulation.state().player, &simulation.state().level);
        Viewpoint {
            eye: snapshot.eye,
            height: snapshot.eye_height,
            angle: snapshot.angle,
            pitch: snapshot.pitch,
        } = options
            .camera
            .unwrap_or_else(|| simulation.viewpoint_with_mouse(fraction, options.mouse_look));
        snapshot.camera_lag = match options.camera {
            Some(_) => IVec2::ZERO,
            None => {
                focus_of(snapshot.eye, snapshot.eye_height)
                    - self.visual_state.camera.point(fraction)
            }
        };
        // The clock stops while a panel is read, and the shake would stop with it.
        if let Some(shake) =
            level.shake.filter(|_| options.camera.is_none() && level.modal.is_none())
        {
            add_shake(snapshot, shake.weight(level.clock), level.clock);
        }
        let is_away = options.camera.is_some() || level.playhead.is_some();
        snapshot.player = is_away.then(|| (player.position.point(), player.angle));
        (snapshot.view, snapshot.field_of_view) = (options.view, options.field_of_view);
        (snapshot.tick, snapshot.flashlight) = (level.clock, player.flashlight);
        // The feet move between ticks as the eye does.
        let lag = simulation.viewpoint(Fixed::ONE).height - simulation.viewpoint(fraction).height;
        snapshot.feet = simulation.feet() - if is_away { 0 } else { lag };
        snapshot.changed_heights.clear();
        snapshot.changed_heights.extend(simulation.changed_heights(fraction));
        snapshot.moved.clear();
        snapshot.moved.extend(simulation.moved(fraction));
        snapshot.changed_tiles.clear();
        snapshot.changed_tiles.extend(simulation.changed_tiles());
        snapshot.wall_switches.clear();
        snapshot.wall_switches.extend(self.builder.changing_tiles.switch_things().map(
            |(thing, _)| {
                let actor = &level.actors[thing];
                let is_there = actor.is_active() && !simulation.has_moved(thing);
                is_there.then_some(actor.activity == Activity::On)
            },
        ));
        snapshot.light_weights.clear();
        simulation.light_weights(|index, weight| snapshot.light_weights.push((index, weight)));
        snapshot.light_weights.sort_unstable();
        snapshot.following_lights.clear();
        snapshot.following_lights.extend(simulation.following_lights(fraction));
        snapshot.flashes.clone_from(&level.flashes);
        snapshot.traces.clone_from(&level.traces);
        snapshot.glows.clear();
        snapshot.glows.extend(
            simulation.projectiles(fraction).filter_map(|it| self.builder.thing_sprites.glow(it)),
        );
        let eye = snapshot.eye;
        snapshot.glows.sort_unstable_by_key(|lamp| {
            ((lamp.position - eye).abs().max_element(), lamp.position.to_array(), lamp.colour.0)
        });
    }
}

/// Moves the view of `snapshot` by a random amount, which is new every two ticks of the `clock`.
fn add_shake(snapshot: &mut RenderSnapshot, weight: u32, clock: u64) {
    let mut random = Random::new(clock / 2);
    let mut offset = |reach: i32| random.within(-reach..=reach) * weight as i32 / FULL as i32;
    let [turn, pitch, focus] = SHAKE_REACH;
    snapshot.angle = snapshot.angle + Angle(offset(turn) as u16);
    snapshot.pitch = Fixed((snapshot.pitch.0 + offset(pitch)).clamp(-Fixed::HALF.0, Fixed::HALF.0));
    snapshot.camera_lag += IVec2::new(offset(focus), offset(focus));
}
