//! The [`Game`] trait, and the adapter that calls it from the simulation and for each frame.

use twinray_formats::Stamp;
use twinray_game::{Hooks, Simulation};
use twinray_view::SimulationPresenter;

use crate::drawing::{Canvas, TextureCache};
use crate::world::{Thing, World};

/// A game's own code. Every method has a default that does nothing, and so will any that is added.
pub trait Game {
    /// Runs in each tick of play, after the player, the things and combat. It does not run while the
    /// game is paused, nor in a dialog, a fade or a cutscene.
    fn tick(&mut self, world: &mut World<'_>) {
        let _ = world;
    }

    /// Runs when the player has used a `switch` that works no door, after it has toggled.
    fn on_use(&mut self, world: &mut World<'_>, switch: &Thing) {
        let _ = (world, switch);
    }

    /// Draws over a frame. It is called for each frame in a window, and for `render --hud`.
    ///
    /// There may be any number of frames to a tick, so animate by [`Canvas::clock`].
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let _ = canvas;
    }
}

/// A game's own code, with the textures that it has added to the atlas.
pub(crate) struct GameHooks {
    game: Box<dyn Game>,
    textures: TextureCache,
    /// The name of the game's type. An export looks for it in a runtime, to know that the runtime
    /// has the same game's code.
    pub(crate) game_type: &'static str,
    /// Whether this program is an export's copy of a player.
    pub(crate) is_exported: bool,
}

impl GameHooks {
    pub(crate) fn new<G: Game + 'static>(game: G) -> Self {
        // These texts must stay in the program's file, even where nothing reads them.
        std::hint::black_box(Stamp::READS);
        let game_type = std::hint::black_box(std::any::type_name::<G>());
        let stamp = twinray_formats::stamp!("player");
        let is_exported = Stamp::find_all(stamp.as_bytes()).any(|it| it.kind == "export");
        Self { game: Box::new(game), textures: TextureCache::default(), game_type, is_exported }
    }

    /// Empties the texture cache. Call it when the atlas is replaced.
    pub(crate) fn clear_textures(&mut self) {
        self.textures = TextureCache::default();
    }

    /// Lets the game's code draw over the scene that `presenter` has just built.
    pub(crate) fn draw(&mut self, presenter: &mut SimulationPresenter, simulation: &Simulation) {
        self.textures.clear_if_evicted(&presenter.last_scene().atlas);
        self.game.draw(&mut Canvas::new(presenter, &mut self.textures, simulation.state()));
    }
}

impl Hooks for GameHooks {
    fn tick(&mut self, simulation: &mut Simulation) {
        self.game.tick(&mut World::new(simulation));
    }

    fn switched(&mut self, simulation: &mut Simulation, thing: usize) {
        let switch = Thing::of(simulation, thing);
        self.game.on_use(&mut World::new(simulation), &switch);
    }
}
