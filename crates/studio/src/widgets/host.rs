//! The interface through which widgets reach assets, sound and the window.

use glam::{IVec2, UVec2, Vec2};
use imgui::{Id, TextureId};
use twinray_fixed::Rgb;
use twinray_level::record::Reference;
use twinray_level::{Clip, Level, Rules, Sheet};

use super::ThemeScreen;

/// The services that the editor gives to widgets. Widgets share it, so an implementation that loads
/// lazily needs a `RefCell`.
pub trait WidgetHost {
    /// The names of all the sprites, in order. It is called while a list is open.
    fn sprites(&self) -> Vec<String>;

    /// The names of all the sounds, in order, with no extensions.
    fn sounds(&self) -> Vec<String>;

    /// The layout of a sprite's sheet, if the sprite exists. It is called on every frame.
    fn sheet(&self, sprite: &str) -> Option<SheetInfo>;

    /// The imgui texture of `sheet.frames[frame][side]`.
    fn sprite_image(&self, sprite: &str, frame: usize, side: usize) -> Option<TextureId>;

    /// The window's colour at `point`. It is called on every frame while the eyedropper is active,
    /// so the answer may be a frame late.
    fn pixel(&self, point: Vec2) -> Option<Rgb>;

    /// Plays a sound once.
    fn play(&self, sound: &str);

    /// Requests another frame, for an animation.
    fn request_redraw(&self);

    /// Asks for the game view's room, for a widget that has a preview of its own. It holds for the
    /// next frame.
    fn request_room(&self) {}

    /// Has the game view show `screen` in the next frame.
    fn preview_theme(&self, _screen: ThemeScreen) {}

    /// The level that is open, if there is one.
    fn level(&self) -> Option<&Level> {
        None
    }

    /// The rules of its game.
    fn rules(&self) -> Option<&Rules> {
        None
    }

    /// The game's textures, levels or variables, or the names of one kind of part in all of its
    /// levels. It is called while a list is open.
    fn names(&self, _of: Reference) -> Vec<String> {
        Vec::new()
    }

    /// Has the user click on the map what the `field` refers `to`, in the open level or else in
    /// the file of `level`. `None` cancels that.
    fn request_map_pick(&self, _field: Id, _to: Option<Reference>, _level: Option<&str>) {}

    /// How far the pick for `field` has got. An answer is given once.
    fn map_pick(&self, _field: Id) -> MapPick {
        MapPick::Idle
    }
}

/// The state of a field's pick on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapPick {
    /// It has none.
    Idle,
    /// The user has yet to click.
    Waiting,
    /// They clicked a cell or a position.
    Place(IVec2),
    /// They clicked an object of this name.
    Name(String),
}

/// A [`Sheet`] without its pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetInfo {
    /// The size of one image, in pixels.
    pub size: UVec2,
    /// As [`Sheet::directions`].
    pub directions: usize,
    /// As [`Sheet::mirrored`].
    pub mirrored: bool,
    /// The animations. There is at least one.
    pub clips: Vec<Clip>,
}

impl From<&Sheet> for SheetInfo {
    fn from(sheet: &Sheet) -> Self {
        let first = &sheet.frames[0][0];
        Self {
            size: UVec2::new(first.width, first.height),
            directions: sheet.directions,
            mirrored: sheet.mirrored,
            clips: sheet.clips.clone(),
        }
    }
}

impl SheetInfo {
    /// The clip of this name, or else the first.
    pub fn clip(&self, state: Option<&str>) -> &Clip {
        self.clips.iter().find(|clip| Some(&*clip.name) == state).unwrap_or(&self.clips[0])
    }

    /// The names of its clips.
    pub fn states(&self) -> Vec<String> {
        self.clips.iter().map(|clip| clip.name.clone()).collect()
    }
}
