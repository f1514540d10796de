//! A route: the file that tells the bot where to go in a game, and which weapon to use when.

use glam::IVec2;
use serde::Deserialize;

/// The way through one game.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Route {
    /// The bot takes the first that it can use.
    pub(super) tactics: Vec<Tactic>,
    /// In the order that they are played. A hub has several.
    pub(super) visits: Vec<Visit>,
}

/// One weapon, and the distances from an enemy at which the bot uses it, in world units.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tactic {
    pub(super) weapon: String,
    pub(super) beyond: Option<i32>,
    pub(super) within: Option<i32>,
    /// The bot backs away from an enemy that is nearer than this.
    pub(super) keeps: i32,
}

/// One stay in a level, from arriving to leaving.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Visit {
    pub(super) level: String,
    pub(super) waypoints: Vec<Waypoint>,
}

/// One cell on a route.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Waypoint {
    pub(super) cell: IVec2,
    /// Whether to use what is in the cell, from beside it, instead of walking into it.
    #[serde(default)]
    pub(super) uses: bool,
    /// Whether the level can be finished without it.
    #[serde(default)]
    pub(super) optional: bool,
}
