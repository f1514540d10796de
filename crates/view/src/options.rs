//! The options for drawing one frame.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed};
use twinray_game::{MouseLook, Viewpoint};
use twinray_level::{AllowedLook, AllowedView, Rules};
use twinray_scene::{Look, Projection};

use crate::View;

/// The options for one frame: its size, camera and HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewOptions<'a> {
    /// The window's size. See [`SceneBuilder::scene`](crate::SceneBuilder::scene) for the frame's.
    pub size: IVec2,
    /// How far through the last tick it is, from 0 to 1. `classic` always shows the end.
    pub fraction: Fixed,
    /// The mouse's motion, which is shown ahead of the ticks.
    pub mouse_look: MouseLook,
    /// Where it is seen from.
    pub view: View,
    /// The field of view across a 4:3 frame, within [`Projection::FOV_RANGE`]. `classic` has only
    /// the default.
    pub field_of_view: Angle,
    /// A free camera. Without the HUD it sees the world alone: no bars, subtitles or fade.
    pub camera: Option<Viewpoint>,
    /// Whether the HUD is drawn. A cutscene's bars and subtitles, and fades, are drawn without it
    /// too.
    pub hud: bool,
    /// Whether the map is open.
    pub automap: bool,
    /// What the player is told to press.
    pub prompts: Prompts<'a>,
}

/// The names of keys, which the player can change. A prompt whose name is empty is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompts<'a> {
    /// The key that uses a door or a thing.
    pub use_thing: &'a str,
    /// The key that turns a page.
    pub turn_page: &'a str,
    /// The key that restarts the level.
    pub restart: &'a str,
    /// The key that loads the newest save, after death. It is empty when there is none.
    pub load: &'a str,
    /// The key that skips a cutscene.
    pub skip: &'a str,
}

impl ViewOptions<'_> {
    /// The end of the last tick, through the player's eyes, with the HUD.
    pub fn new(size: IVec2) -> Self {
        Self {
            size,
            fraction: Fixed::ONE,
            mouse_look: MouseLook::default(),
            view: View::FirstPerson,
            field_of_view: Projection::DEFAULT_FOV,
            camera: None,
            hud: true,
            automap: false,
            prompts: Prompts::default(),
        }
    }
}

impl Default for Prompts<'_> {
    fn default() -> Self {
        Self { use_thing: "E", turn_page: "E", restart: "R", load: "", skip: "Tab" }
    }
}

/// The look that a game with `rules` is always played in, if it has one.
pub fn required_look(rules: &Rules) -> Option<Look> {
    match rules.player.look {
        AllowedLook::Any => None,
        AllowedLook::Modern => Some(Look::Modern),
        AllowedLook::Classic => Some(Look::Classic),
    }
}

/// The view that a game with `rules` is always played in, if it has one.
pub fn required_view(rules: &Rules) -> Option<View> {
    match rules.player.view {
        AllowedView::Any => None,
        AllowedView::FirstPerson => Some(View::FirstPerson),
        AllowedView::Isometric => Some(View::Isometric),
    }
}
