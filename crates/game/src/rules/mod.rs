//! The rules of a tick, one subject to a file. Each adds methods to [`Simulation`](crate::Simulation).

mod actions;
mod aiming;
mod attacks;
mod cutscenes;
mod damage;
mod dialogs;
mod doors;
mod enemies;
mod entering;
mod modals;
mod moving_planes;
mod paths;
mod pickups;
mod placing;
mod push_walls;
mod rearming;
mod scripts;
mod tiles;
mod travel;
mod triggers;
mod using;
mod variables;
mod vertical;
mod walking;
mod weapons;

pub use self::using::Usable;
pub(crate) use damage::Target;
pub use dialogs::DialogPage;
pub use modals::Tally;
pub(crate) use paths::PathClass;
pub(crate) use travel::LoadRequest;
pub(crate) use vertical::MAX_EYE_DROP;
