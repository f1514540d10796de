//! A middling player who knows the way. It follows a route, fights what it sees and takes what lies
//! near, and starts the level again if it dies. It never runs, is slow to react, aims unsteadily and
//! reads every word, so that its time and health say something about a person's.

use glam::IVec2;
use serde::Deserialize;
use twinray_fixed::{Angle, Fixed, UNIT};
use twinray_game::{Activity, Actor, Buttons, Game, Input, Mode};
use twinray_grid::CELL_UNITS;
use twinray_level::{Pickup, Role};

use super::ways::{Ways, is_in_view, middle};

/// The most that it turns in a tick, and how far its aim wanders, in 65,536ths of a turn.
const TURN: i32 = 700;
const TREMOR: i32 = 650;
/// The ticks from seeing an enemy to turning on it.
const REACTION: i32 = 30;
/// How far it notices an enemy that is at rest, and one that is not, in world units.
const SIGHT: [i32; 2] = [5 * CELL_UNITS, 9 * CELL_UNITS];
/// How many steps it goes out of its way for a pickup.
const GREED: u32 = 6;
/// The ticks that it gives to one step before it thinks again, and how many of the last it spends
/// stepping round whatever is in its way.
const PATIENCE: u32 = 90;
const SIDESTEP: u32 = 14;

/// One line of a route.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stop {
    cell: IVec2,
    /// Whether to use what is in the cell, from beside it, instead of walking into it.
    #[serde(default)]
    uses: bool,
    /// Whether the level can be finished without it.
    #[serde(default)]
    pub(super) optional: bool,
}

/// What the bot has in mind during one level.
#[derive(Debug, Default)]
pub(super) struct Bot {
    route: Vec<Stop>,
    /// How many of its stops are behind it.
    done: usize,
    /// The place that it is stepping to, and for how many more ticks.
    step: Option<(IVec2, u32)>,
    /// It rises while an enemy is in view, and falls a third as fast.
    alarm: i32,
    /// For how many ticks it has read the present page.
    read: usize,
    /// Which way it goes round an enemy, and where it was when it last thought about that.
    circles_left: bool,
    mark: IVec2,
    /// How far open the door ahead was a tick ago.
    door: Option<Fixed>,
}

impl Bot {
    pub(super) fn new(route: Vec<Stop>) -> Self {
        Self { route, ..Self::default() }
    }

    pub(super) fn next_stop(&self) -> Option<Stop> {
        self.route.get(self.done).copied()
    }

    pub(super) fn input(&mut self, game: &Game) -> Input {
        match game.state().mode() {
            Mode::Dialog => self.read(game),
            Mode::Dead => {
                *self = Self::new(std::mem::take(&mut self.route));
                Input { buttons: Buttons::RESTART, ..Input::default() }
            }
            Mode::Playing => self.fight(game).unwrap_or_else(|| self.travel(game)),
            _ => Input::default(),
        }
    }

    fn read(&mut self, game: &Game) -> Input {
        self.read += 1;
        if self.read < game.page().map_or(180, |(_, text, _)| 3 * text.len()) {
            return Input::default();
        }
        self.read = 0;
        Input { buttons: Buttons::USE, ..Input::default() }
    }

    /// It circles until something is in its way, and keeps its distance unless it has only the sword.
    fn fight(&mut self, game: &Game) -> Option<Input> {
        let (player, tick) = (&game.state().player, game.state().tick);
        let gap = |enemy: &Actor| apart(game, enemy.position.whole);
        let enemy = enemies(game)
            .filter(|enemy| gap(enemy) < SIGHT[usize::from(enemy.activity != Activity::Resting)])
            .filter(|enemy| is_in_view(game, enemy.position.whole))
            .min_by_key(|enemy| gap(enemy));
        self.alarm = (self.alarm + if enemy.is_some() { 3 } else { -1 }).clamp(0, 6 * REACTION);
        let enemy = enemy.filter(|_| self.alarm > 3 * REACTION)?;
        let has = |kind| player.ammo.get(kind).is_some_and(|&rounds| rounds > 0);
        let (slot, range) = match () {
            () if has("embers") && player.weapons.contains("staff") && gap(enemy) > 170 => (3, 200),
            () if has("shot") => (2, 150),
            () if gap(enemy) < 2 * CELL_UNITS => (1, 0),
            () => return None,
        };
        self.step = None;
        if tick % 16 == 0 {
            let from = std::mem::replace(&mut self.mark, player.position.whole);
            self.circles_left ^= apart(game, from) < 24;
        }
        let tremor = Angle((tick * 900) as u16).sin() / (UNIT / TREMOR);
        let (turn, is_aimed) = face(game, enemy.position.whole, Angle(tremor as u16));
        // A fireball that leaves while it sidesteps may meet the corner beside it.
        let is_casting = slot == 3 && player.swing.is_some_and(|age| age < 8);
        let pace = if is_casting { 0 } else { Fixed::ONE.0 };
        Some(Input {
            forward: match gap(enemy) {
                gap if gap < range => Fixed(-Fixed::ONE.0),
                gap if gap > 2 * range => Fixed::ONE,
                _ => Fixed::ZERO,
            },
            strafe: Fixed(if self.circles_left { -pace } else { pace }),
            turn,
            buttons: if is_aimed { Buttons::FIRE } else { Buttons::NONE },
            slot,
            ..Input::default()
        })
    }

    fn travel(&mut self, game: &Game) -> Input {
        let here = game.state().player.position.cell();
        let Some(stop) = self.next_stop() else { return Input::default() };
        let is_beside = (stop.cell - here).abs().element_sum() == 1;
        if stop.uses && is_beside && apart(game, middle(here)) < 8 {
            let (turn, is_aimed) = face(game, middle(stop.cell), Angle(0));
            self.done += usize::from(is_aimed);
            let buttons = if is_aimed { Buttons::USE } else { Buttons::NONE };
            return Input { turn, buttons, ..Input::default() };
        }
        self.done += usize::from(stop.cell == here);
        let (place, left) = match self.step {
            Some((place, left @ 1..)) if apart(game, place) >= 4 => (place, left - 1),
            _ => (plan(game, stop), PATIENCE),
        };
        self.step = Some((place, left));
        if apart(game, place) < 4 {
            return Input::default();
        }
        let (cell, (turn, is_aimed)) = (place / CELL_UNITS, face(game, place, Angle(0)));
        let door = game.door_opening(cell).filter(|_| game.is_solid(cell));
        if std::mem::replace(&mut self.door, door) == door && door.is_some() && is_aimed {
            self.door = None;
            return Input { buttons: Buttons::USE, ..Input::default() };
        }
        let player = &game.state().player;
        let mut aside = Angle::of(place - player.position.whole) - player.angle - turn;
        if left < SIDESTEP {
            aside = aside
                + if game.state().tick % 400 < 200 { Angle::QUARTER } else { -Angle::QUARTER };
        }
        let [forward, strafe] =
            aside.direction().to_array().map(|part| Fixed(part / (UNIT / Fixed::ONE.0)));
        Input { forward, strafe, turn, ..Input::default() }
    }
}

/// The place to step to: toward a pickup that is near, or else the stop. With no way there, it waits.
fn plan(game: &Game, stop: Stop) -> IVec2 {
    let (ways, room) = (Ways::new(game), game.room());
    let loot = game.state().visit.actors.iter().enumerate().filter_map(|(index, actor)| {
        let Role::Pickup(pickup) = &room.kind(index).role else { return None };
        let (steps, first) = ways.to(actor.position.cell()).filter(|_| actor.is_standing())?;
        // A key that an enemy has dropped may be anywhere.
        let is_dropped_key = pickup.key.is_some() && index >= room.level.things.len();
        (steps <= GREED && is_wanted(game, pickup) || is_dropped_key)
            .then_some((steps, if steps == 0 { actor.position.whole } else { middle(first) }))
    });
    if let Some((_, place)) = loot.min_by_key(|&(steps, _)| steps) {
        return place;
    }
    let way = if stop.uses { ways.beside(stop.cell) } else { ways.to(stop.cell) };
    middle(way.map_or(game.state().player.position.cell(), |(_, first)| first))
}

fn is_wanted(game: &Game, pickup: &Pickup) -> bool {
    let (player, rules) = (&game.state().player, &game.room().rules);
    let has_room = |kind| player.ammo.get(kind) < rules.ammo.get(kind);
    pickup.weapon.as_ref().is_some_and(|weapon| !player.weapons.contains(weapon))
        || player.health + pickup.health <= rules.player.max_health
            && pickup.ammo.keys().all(has_room)
}

fn enemies(game: &Game) -> impl Iterator<Item = &Actor> {
    let actors = game.state().visit.actors.iter().enumerate();
    actors.filter_map(|(index, actor)| {
        (matches!(game.room().kind(index).role, Role::Enemy(_)) && actor.is_standing())
            .then_some(actor)
    })
}

fn apart(game: &Game, place: IVec2) -> i32 {
    (place - game.state().player.position.whole).length_squared().isqrt()
}

/// This tick's turn toward `place`, missing it by `error`, and whether that gets there.
fn face(game: &Game, place: IVec2, error: Angle) -> (Angle, bool) {
    let player = &game.state().player;
    let wanted = (Angle::of(place - player.position.whole) + error - player.angle).signed();
    (Angle(wanted.clamp(-TURN, TURN) as u16), wanted.abs() <= TURN)
}
