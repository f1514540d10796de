//! Particles that an author places.

use glam::IVec2;
use twinray_fixed::Angle;

/// One use of an effect in a level. Files call it an emitter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The name of one of the game's effects.
    pub effect: String,
    /// What a level's file calls it in its cutscenes. It may be empty.
    pub name: String,
    /// In world units.
    pub position: IVec2,
    /// How far it is above the floor.
    pub lift: i32,
    /// The way that it faces.
    pub angle: Angle,
    /// Whether it runs from the start, or waits for a cutscene to start it.
    pub on: bool,
}
