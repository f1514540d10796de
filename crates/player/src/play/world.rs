//! The game, and the scene that shows it.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_formats::Loaded;
use twinray_game::{Game, Input, Viewpoint};
use twinray_scene::{Look, Scene};
use twinray_shell::pixel_under;
use twinray_view::isometric::{self, Follower};
use twinray_view::{Moment, View, Viewer};

use crate::drawing::Overlay;

pub(super) struct World {
    /// The level's name, or else its file's.
    pub(super) name: String,
    pub(super) game: Game,
    pub(super) view: View,
    pub(super) overlay: Option<Overlay>,
    camera: Follower,
    look: Look,
    viewer: Viewer,
    /// What the last scene showed.
    moment: Moment,
}

impl World {
    pub(super) fn new(Loaded { file, level, art, rules, .. }: &Loaded, look: Look) -> Self {
        Self {
            name: if level.name.trim().is_empty() { file } else { &level.name }.clone(),
            game: Game::new(
                twinray_game::Room::new(file, level.clone(), rules.clone()).into(),
                Default::default(),
            ),
            view: View::FirstPerson,
            overlay: None,
            camera: Follower::at(Moment::start(level).eye),
            look,
            viewer: Viewer::new(level, art, look),
            moment: Moment::start(level),
        }
    }

    /// Runs one tick. The camera follows in either view, so it is in place when the view changes.
    pub(super) fn tick(&mut self, input: &Input) {
        self.game.tick(input, &mut ());
        self.camera.tick(self.game.viewpoint(Fixed::ONE).eye);
    }

    /// Holds the picture at the end of the last tick until the next one.
    pub(super) fn settle(&mut self) {
        self.game.settle();
        self.camera.settle();
    }

    /// The way from the player to the floor under `pointer`, in an isometric window of `size`. It
    /// goes by the last tick and not by the last frame, so the frame rate makes no difference.
    pub(super) fn aim(&self, pointer: IVec2, size: IVec2) -> Option<Angle> {
        let picture = isometric::picture_size(size);
        let viewport = isometric::Viewport::new(self.camera.point(Fixed::ONE), picture);
        let player = viewport.pixel_of(self.game.viewpoint(Fixed::ONE).eye);
        let way = isometric::unproject(pixel_under(pointer, picture, size) - player);
        (way != IVec2::ZERO).then(|| Angle::of(way))
    }

    /// The scene for a window of `size`, `fraction` of the way through the last tick. `classic`
    /// always shows the end of it.
    pub(super) fn scene(&mut self, fraction: Fixed, size: IVec2) -> &Scene {
        let fraction = if self.look == Look::Classic { Fixed::ONE } else { fraction };
        let (moment, state) = (&mut self.moment, self.game.state());
        Viewpoint { eye: moment.eye, angle: moment.angle, pitch: moment.pitch } =
            self.game.viewpoint(fraction);
        moment.view = self.view;
        moment.camera_lag = moment.eye - self.camera.point(fraction);
        moment.tick = state.visit.clock;
        moment.flashlight = state.player.flashlight;
        let scene = self.viewer.scene(moment, size);
        if let Some(overlay) = &mut self.overlay {
            overlay.draw(scene, moment.tick);
        }
        scene
    }

    pub(super) fn shown(&self) -> &Moment {
        &self.moment
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modern_moves_between_ticks_and_classic_shows_the_last() {
        let loaded = twinray_formats::load(None).unwrap();
        let turned = |look| {
            let mut world = World::new(&loaded, look);
            world.game.tick(&Input { turn: Input::KEY_TURN, ..Input::default() }, &mut ());
            (world.scene(Fixed::HALF, IVec2::ONE).camera.angle - loaded.level.start.angle).0
        };
        assert_eq!([Look::Modern, Look::Classic].map(turned), [192, 384]);
    }

    #[test]
    fn inputs_made_in_the_isometric_view_replay_in_first_person() {
        let loaded = twinray_formats::load(None).unwrap();
        let [mut above, mut within] = [(); 2].map(|()| World::new(&loaded, Look::Modern));
        above.view = View::Isometric;
        let mut controls = twinray_shell::Controls::default();
        controls.key(winit::keyboard::KeyCode::KeyS, twinray_shell::Stroke::Press);
        for tick in 0..90 {
            let aim = above.aim(IVec2::new(5 * tick, 40), isometric::SIZE);
            let input = controls.take_isometric_input(above.game.state().player.angle, aim);
            for world in [&mut above, &mut within] {
                world.tick(&input);
                world.scene(Fixed::HALF, isometric::SIZE);
            }
            assert_eq!(above.game.state(), within.game.state());
        }
        assert_ne!(above.shown().eye, Moment::start(&loaded.level).eye);
        assert_ne!(above.shown().camera_lag, IVec2::ZERO);
    }
}
