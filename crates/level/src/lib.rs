//! Levels and game rules, with their descriptions and validation. Internal to Twinray: its API may
//! change in any release.
//!
//! A [`Level`] is plain data in world units, and names its art without holding it; an [`Art`] holds
//! the decoded images. Neither knows about files or renderers. What the types' comments promise
//! holds once [`Level::validate`] has passed.

mod action;
mod art;
mod attack;
mod bake;
mod body;
mod condition;
mod cutscene;
mod dialog;
mod effect;
mod font;
mod kind;
mod level;
mod light;
pub mod limits;
mod logic;
mod names;
mod needs;
mod placed_effect;
mod prefab;
mod problem;
pub mod record;
mod rules;
mod saved_names;
mod solid;
mod sound;
mod text;
mod theme;
mod thing;
mod tile;
mod trigger;
mod validate;
mod words;

pub use action::{Action, DoorChange, HeightMove, Plane};
pub use art::{Art, Clip, DecodedImage, Sheet, Texture};
pub use attack::{Attack, AttackKind, Blast, Projectile};
pub use bake::bake_cells;
pub use body::{BODY_HEIGHT, CROUCH_HEIGHT, EYE_HEIGHT, STEP_HEIGHT};
pub use condition::{Comparison, Condition, Operand};
pub use cutscene::{Command, CommandKind, Cutscene};
pub use dialog::{Dialog, DialogChoice, Screen};
pub use font::{FontFile, FontSettings, Undrawable};
pub use kind::{Breakable, Enemy, Kind, Phase, Pickup, ThingRole};
pub use level::{EblnLeftovers, Fog, Level, Pose, SpareBytes, Transition};
pub use light::{Flashlight, Light, LightKind, LightMode, Lighting};
pub use logic::NameUse;
pub use names::unique_name;
pub use needs::AssetReferences;
pub use placed_effect::PlacedEffect;
pub use prefab::{Instance, Override, Overrides, Part, PartId, PartKind, Prefab};
pub use problem::{LevelPart, Problem, ProblemKind, RuleProblem};
pub use rules::{
    AllowedLook, AllowedView, Difficulty, DifficultyScale, GameInfo, KeyKind, Loadout, Rules,
    Weapon,
};
pub use saved_names::SavedNames;
pub use sound::{Sound, SoundData};
pub use text::{fill_placeholders, placeholders};
pub use theme::{
    Crosshair, CrosshairShape, DeathTheme, HudElement, HudMeter, HudPlace, HudTheme, PanelTheme,
    TallyTheme, Theme, ThemeColours, TitleTheme,
};
pub use thing::{DoorBinding, Thing, WallSwitch};
pub use tile::{DefaultTextures, DoorLock, Faces, Push, Tile, TileDefaults, TileKind};
pub use trigger::{Trigger, TriggerEvent};
pub use validate::is_bare_name;
pub use words::{Word, Words, control_names};
