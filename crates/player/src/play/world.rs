//! The game, and the scene that shows it.

use glam::IVec2;
use twinray_fixed::Fixed;
use twinray_formats::Loaded;
use twinray_game::{Game, Viewpoint};
use twinray_scene::{Look, Scene};
use twinray_view::{Moment, Viewer};

pub(super) struct World {
    /// The level's name, or else its file's.
    pub(super) name: String,
    pub(super) game: Game,
    look: Look,
    viewer: Viewer,
    /// What the last scene showed.
    moment: Moment,
}

impl World {
    pub(super) fn new(Loaded { file, level, art, .. }: &Loaded, look: Look) -> Self {
        Self {
            name: if level.name.trim().is_empty() { file } else { &level.name }.clone(),
            game: Game::new(level),
            look,
            viewer: Viewer::new(level, art, look),
            moment: Moment::start(level),
        }
    }

    /// The scene for a window of `size`, `fraction` of the way through the last tick. `classic`
    /// always shows the end of it.
    pub(super) fn scene(&mut self, fraction: Fixed, size: IVec2) -> &Scene {
        let fraction = if self.look == Look::Classic { Fixed::ONE } else { fraction };
        let (moment, state) = (&mut self.moment, self.game.state());
        Viewpoint { eye: moment.eye, angle: moment.angle, pitch: moment.pitch } =
            self.game.viewpoint(fraction);
        moment.tick = state.tick;
        moment.flashlight = state.player.flashlight;
        self.viewer.scene(moment, size)
    }

    pub(super) fn shown(&self) -> &Moment {
        &self.moment
    }
}

#[cfg(test)]
mod tests {
    use twinray_game::Input;

    use super::*;

    #[test]
    fn modern_moves_between_ticks_and_classic_shows_the_last() {
        let loaded = twinray_formats::load(None).unwrap();
        let turned = |look| {
            let mut world = World::new(&loaded, look);
            world.game.tick(&Input { turn: Input::KEY_TURN, ..Input::default() });
            (world.scene(Fixed::HALF, IVec2::ONE).camera.angle - loaded.level.start.angle).0
        };
        assert_eq!([Look::Modern, Look::Classic].map(turned), [192, 384]);
    }
}
