//! The rules of `docs/rules.md`, played from typed levels and typed input.

mod combat;
mod cutscenes;
mod doors;
mod enemies;
mod modes;
mod pickups;
mod play;
mod properties;
mod restless;
mod rooms;
mod stored;
mod triggers;
mod walking;
