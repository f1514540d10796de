//! The rules of `docs/rules.md`, played from typed levels and typed input.

mod actions;
mod aiming;
mod combat;
mod cutscenes;
mod dialogs;
mod doors;
mod enemies;
mod events;
mod heights;
mod lifts;
mod modes;
mod pickups;
mod play;
mod prefabs;
mod properties;
mod random_heights;
mod random_logic;
mod recipes;
mod remembered;
mod restless;
mod stored;
mod terrain;
mod travel;
mod triggers;
mod updates;
mod walking;
