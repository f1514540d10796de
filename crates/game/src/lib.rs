//! The simulation. Internal to Twinray: its API may change in any release.
//!
//! A [`Simulation`] takes one [`Input`] a tick and sees nothing else: no clock, no file, no renderer,
//! no device. It is all integers, so the same inputs give the same [`State`] on every machine. It
//! reports what happened as [`Event`]s, and asks its owner to load levels.
//!
//! The [`State`] is everything that a save must hold. The rest of a simulation is derived from that
//! and the [`PreparedLevel`], and never depends on how play got there. `docs/rules.md` has the rules
//! in words, and `rules/` has them in code, one subject to a file.

mod actor;
mod body;
mod colliders;
mod collision_map;
mod distance_field;
mod door_groups;
mod event;
mod following;
mod hash;
mod ids;
mod input;
mod line;
mod logic;
mod migrate;
mod old_saves;
mod player;
mod playhead;
mod position;
mod prepared;
mod remembered;
mod renames;
mod resume;
mod rules;
mod seen;
mod simulation;
mod snapshot;
mod spatial_index;
mod state;
mod version;
mod viewpoint;

pub use actor::{Activity, Actor};
pub use body::Elevation;
pub use event::{Event, Hooks};
pub use following::FollowerPose;
pub use input::{Buttons, Input};
pub use logic::{ScreenFlash, Shake};
pub use player::{BODY_RADIUS, Player};
pub use playhead::Playhead;
pub use position::Position;
pub use prepared::PreparedLevel;
pub use resume::DamagedState;
pub use rules::{DialogPage, Tally, Usable};
pub use seen::SeenCells;
pub use simulation::{Simulation, TICKS_PER_SECOND};
pub use snapshot::ThingSnapshot;
pub use state::{
    AttackTrace, AttackTraceKind, Flash, FlashKind, LevelState, Modal, Mode, State, Toast,
};
pub use version::RulesVersion;
pub use viewpoint::{LookDelta, MouseLook, Viewpoint};
