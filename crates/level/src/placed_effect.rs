//! Particle effects that an author places in a level.

use glam::IVec2;
use twinray_fixed::Angle;

use crate::PartId;
use crate::limits::MAX_LIFT;
use crate::record::{Reference, record};

record! {
    /// One of the game's effects, at a place in a level. Files and Studio call it an emitter.
    pub struct PlacedEffect as placed {
        /// The name that cutscenes and actions use for it. It may be empty.
        name: String = String::new();
        /// The effect that it plays.
        effect: String = String::new(), required(), refers_to(Reference::Effect);
        /// Its distance east and south of the top left corner, in units. A cell is 64 units.
        position: IVec2 = IVec2::ZERO, refers_to(Reference::Position), coordinates();
        /// Its height above the floor.
        lift: i32 = 0, range(-MAX_LIFT..=MAX_LIFT), unit("units");
        /// The direction that it faces.
        angle: Angle = Angle(0);
        /// Whether it runs from the start. Otherwise it waits for a cutscene or an action to start it.
        on: bool = true;
        /// The thing that it moves and turns with. The emitter is off while that thing is hidden,
        /// dead or taken.
        follows: Option<String> = None, refers_to(Reference::ThingName), since(2);
        /// The instance of a prefab that it is a part of, unless it is the level's own.
        part: Option<PartId> = None, no_key();
    }
}
