//! The simulation, as a game's own code sees it.

use std::fmt;
use std::marker::PhantomData;

use twinray_fixed::Angle;
use twinray_game::{Activity, Simulation};
use twinray_level::Action;

/// The state that a [`Game`](crate::Game)'s hooks can read and change.
///
/// Positions are `[x, y]` in world units, 64 to a cell. A hook that depends only on what it reads
/// here works with saves and replays, so keep a game's own state in [`variable`](Self::variable)s.
pub struct World<'a>(
    &'a mut Simulation,
    /// Being `Send` or `Sync` would be a promise about every field of the simulation.
    PhantomData<*mut ()>,
);

impl<'a> World<'a> {
    pub(crate) fn new(simulation: &'a mut Simulation) -> Self {
        Self(simulation, PhantomData)
    }

    /// The name of the level's file.
    pub fn level(&self) -> &str {
        &self.0.prepared().file
    }

    /// How many ticks have been played in this level, counting this one. There are 60 a second.
    pub fn ticks(&self) -> u64 {
        self.0.state().level.played
    }

    /// Where the player is.
    pub fn position(&self) -> [i32; 2] {
        self.0.state().player.position.whole.into()
    }

    /// The height of the player's feet, in world units.
    pub fn feet(&self) -> i32 {
        self.0.feet().div_euclid(twinray_grid::POINTS_PER_UNIT)
    }

    /// The way that the player faces, in 512ths of a turn: 0 is east and 128 is south.
    pub fn angle(&self) -> i32 {
        self.0.state().player.angle.to_512ths().into()
    }

    /// The player's health.
    pub fn health(&self) -> i32 {
        self.0.state().player.health
    }

    /// Adds to the player's health, up to the most that the game allows. It cannot revive, and an
    /// `amount` below 0 does nothing.
    pub fn heal(&mut self, amount: i32) {
        self.perform(&Action::Heal(amount));
    }

    /// Takes from the player's health, whatever the difficulty. It can kill, and an `amount` below 0
    /// does nothing.
    pub fn hurt(&mut self, amount: i32) {
        self.perform(&Action::Hurt(amount));
    }

    /// The player's score.
    pub fn score(&self) -> i32 {
        self.0.state().player.score
    }

    /// Adds to the score, or with negative `points` takes from it.
    pub fn add_score(&mut self, points: i32) {
        self.0.add_score(points);
    }

    /// Whether the player holds a key of this kind.
    pub fn has_key(&self, key: &str) -> bool {
        self.0.state().player.keys.iter().any(|held| held == key)
    }

    /// How many the player carries of the item of this `kind`.
    pub fn items(&self, kind: &str) -> i32 {
        self.0.state().player.items.get(kind).copied().unwrap_or(0)
    }

    /// Gives the player what one pickup of this `kind` holds.
    pub fn give(&mut self, kind: &str) {
        self.perform(&Action::Give { kind: Some(kind.into()), count: 1 });
    }

    /// Takes that from the player, as far as they have it.
    pub fn take(&mut self, kind: &str) {
        self.perform(&Action::Take { kind: Some(kind.into()), count: 1 });
    }

    /// Puts the player at `position`, facing `angle`. It does nothing if that cell is not open.
    pub fn teleport(&mut self, position: [i32; 2], angle: i32) {
        let angle = Some(Angle::from_512ths(angle.rem_euclid(512)));
        self.perform(&Action::Teleport { position: position.into(), angle });
    }

    /// Brings in every hidden thing of this `name`, awake.
    pub fn spawn(&mut self, name: &str) {
        self.perform(&Action::Spawn { name: Some(name.into()), revives: false });
    }

    /// Hides every thing of this `name`.
    pub fn remove(&mut self, name: &str) {
        self.perform(&Action::Remove(Some(name.into())));
    }

    /// The first thing that the level gives this `name`.
    pub fn thing(&self, name: &str) -> Option<Thing> {
        let things = &self.0.prepared().level.things;
        let index = things.iter().position(|thing| !name.is_empty() && thing.name == name)?;
        Some(Thing::of(self.0, index))
    }

    /// A number that the game or an action has stored, or else 0.
    pub fn variable(&self, name: &str) -> i64 {
        self.0.variable(name)
    }

    /// Stores a number. It goes from level to level and into saves, and a restart puts back the value
    /// that it had on entering the level, or at the last checkpoint.
    pub fn set_variable(&mut self, name: &str, value: i64) {
        self.0.set_variable(name, value);
    }

    /// Shows a line of text for a few seconds.
    pub fn toast(&mut self, text: &str) {
        self.0.toast(text);
    }

    /// Starts opening the door in `cell`, even if it is locked. Returns false if there is none.
    pub fn open_door(&mut self, cell: [i32; 2]) -> bool {
        self.0.move_door(cell.into(), true)
    }

    /// Starts closing the door in `cell`. Returns false if there is none, or a body is in its way.
    pub fn close_door(&mut self, cell: [i32; 2]) -> bool {
        self.0.move_door(cell.into(), false)
    }

    /// Starts the level's cutscene of this `name`. Returns false if there is none, or it is empty.
    pub fn start_cutscene(&mut self, name: &str) -> bool {
        let tracks = &self.0.prepared().level.cutscenes;
        let found = tracks.iter().position(|track| !name.is_empty() && track.name == name);
        found.is_some_and(|index| self.0.start_cutscene(index))
    }

    /// Brings up the tally, which leads to the next level.
    pub fn end_level(&mut self) {
        self.0.end_level();
    }

    /// Makes this moment the one that a restart goes back to.
    pub fn checkpoint(&mut self) {
        self.0.checkpoint();
    }

    /// Sets off the triggers of this `name` whose conditions hold, and returns whether any did. This
    /// is how code does any other action.
    pub fn run_trigger(&mut self, name: &str) -> bool {
        self.0.run_trigger(name)
    }

    fn perform(&mut self, action: &Action) {
        self.0.perform(action, None);
    }
}

impl fmt::Debug for World<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("level", &self.level()).finish_non_exhaustive()
    }
}

/// A snapshot of one of a level's things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    name: String,
    position: [i32; 2],
    is_on: bool,
    is_gone: bool,
}

impl Thing {
    pub(crate) fn of(simulation: &Simulation, index: usize) -> Self {
        let actor = &simulation.state().level.actors[index];
        Self {
            name: simulation.prepared().things()[index].name.clone(),
            position: actor.position.whole.into(),
            is_on: actor.activity == Activity::On,
            is_gone: !actor.is_active(),
        }
    }

    /// The `name` that the level gives it, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Whether it is a switch that has been thrown.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Whether it has been killed, broken or taken, is hidden, or is only in a harder game.
    pub fn is_gone(&self) -> bool {
        self.is_gone
    }
}
