//! A bot that plays like an average player who knows the route. It follows a route, fights what it
//! sees and takes what lies near, and starts the level again if it dies. It never runs, is slow to
//! react, aims unsteadily and reads every word, so that its time and health say something about a
//! person's.

use glam::IVec2;
use twinray_fixed::{Angle, Fixed, UNIT};
use twinray_game::{Activity, Actor, Buttons, Input, Mode, Simulation};
use twinray_grid::CELL_UNITS;
use twinray_level::{AttackKind, Pickup, ThingRole};

use super::paths::{PathMap, cell_centre, hurts, is_in_view};
use super::route::{Tactic, Waypoint};

/// The most that it turns in a tick, and how far its aim wanders, in 65,536ths of a turn.
const MAX_TURN: i32 = 700;
const AIM_ERROR: i32 = 650;
/// The ticks from seeing an enemy to turning on it.
const REACTION: i32 = 30;
/// How far it notices an enemy that is at rest, and one that is not, in world units.
const SIGHT: [i32; 2] = [5 * CELL_UNITS, 9 * CELL_UNITS];
/// How many steps it goes out of its way for a pickup.
const MAX_DETOUR: u32 = 6;
/// The ticks that it gives to one step before it plans again, and how many of the last it spends
/// stepping round whatever is in its way.
const STEP_TIMEOUT: u32 = 90;
const SIDESTEP: u32 = 14;
/// The ticks that it walks on after leaving a floor that hurts.
const ESCAPE: u32 = 20;

/// The bot's state during one level.
#[derive(Debug, Default)]
pub(super) struct Bot {
    route: Vec<Waypoint>,
    tactics: Vec<Tactic>,
    /// How many of its waypoints are behind it.
    done: usize,
    /// The place that it is stepping to, and for how many more ticks.
    step: Option<(IVec2, u32)>,
    /// It rises while an enemy is in view, and falls a third as fast.
    alertness: i32,
    /// For how many ticks it has read the present page.
    read: usize,
    /// Which way it goes round an enemy, and where it was when it last chose that.
    circles_left: bool,
    last_position: IVec2,
    /// For how many more ticks it keeps away from a floor that hurts.
    escape: u32,
    /// How far open the door ahead was a tick ago.
    door: Option<Fixed>,
}

impl Bot {
    pub(super) fn new(route: Vec<Waypoint>, tactics: Vec<Tactic>) -> Self {
        Self { route, tactics, ..Self::default() }
    }

    pub(super) fn next_waypoint(&self) -> Option<Waypoint> {
        self.route.get(self.done).copied()
    }

    pub(super) fn input(&mut self, simulation: &Simulation) -> Input {
        match simulation.state().mode() {
            Mode::Dialog => self.read(simulation),
            Mode::Dead => {
                *self =
                    Self::new(std::mem::take(&mut self.route), std::mem::take(&mut self.tactics));
                Input { buttons: Buttons::RESTART, ..Input::default() }
            }
            Mode::Playing if self.is_escaping(simulation) => self.travel(simulation),
            Mode::Playing => self.fight(simulation).unwrap_or_else(|| self.travel(simulation)),
            _ => Input::default(),
        }
    }

    /// Whether it is on a floor that hurts, or has only just left one. It does not fight meanwhile.
    fn is_escaping(&mut self, simulation: &Simulation) -> bool {
        let is_hurt = hurts(simulation, simulation.state().player.position.cell());
        self.escape = if is_hurt { ESCAPE } else { self.escape.saturating_sub(1) };
        self.escape > 0
    }

    fn read(&mut self, simulation: &Simulation) -> Input {
        self.read += 1;
        if self.read < simulation.page().map_or(180, |page| 3 * page.text.len()) {
            return Input::default();
        }
        self.read = 0;
        Input { buttons: Buttons::USE, ..Input::default() }
    }

    /// It circles until something is in its way, and keeps the distance that suits its weapon.
    fn fight(&mut self, simulation: &Simulation) -> Option<Input> {
        let (player, tick) = (&simulation.state().player, simulation.state().tick);
        let distance = |enemy: &Actor| distance_to(simulation, enemy.position.whole);
        let enemy = enemies(simulation)
            .filter(|enemy| {
                distance(enemy) < SIGHT[usize::from(enemy.activity != Activity::Resting)]
            })
            .filter(|enemy| is_in_view(simulation, enemy.position.whole))
            .min_by_key(|enemy| distance(enemy));
        self.alertness =
            (self.alertness + if enemy.is_some() { 3 } else { -1 }).clamp(0, 6 * REACTION);
        let enemy = enemy.filter(|_| self.alertness > 3 * REACTION)?;
        let (weapon, range) = self.tactics.iter().find_map(|tactic| {
            let weapon = &simulation.prepared().rules.weapons[&tactic.weapon];
            let is_loaded = |kind| player.ammo.get(kind) >= Some(&weapon.cost);
            (player.weapons.contains(&tactic.weapon)
                && weapon.ammo.as_ref().is_none_or(is_loaded)
                && distance(enemy) > tactic.beyond.unwrap_or(-1)
                && distance(enemy) < tactic.within.unwrap_or(i32::MAX))
            .then_some((weapon, tactic.keeps))
        })?;
        self.step = None;
        if tick % 16 == 0 {
            let from = std::mem::replace(&mut self.last_position, player.position.whole);
            self.circles_left ^= distance_to(simulation, from) < 24;
        }
        let aim_error = Angle((tick * 900) as u16).sin() / (UNIT / AIM_ERROR);
        let (turn, is_aimed) = face(simulation, enemy.position.whole, Angle(aim_error as u16));
        // A projectile that leaves while it sidesteps may meet the corner beside it.
        let is_casting = matches!(weapon.attack.delivery, AttackKind::Projectile(_))
            && player.attack_age.is_some_and(|age| age < 8);
        let pace = if is_casting { 0 } else { Fixed::ONE.0 };
        Some(Input {
            forward: match distance(enemy) {
                distance if distance < range => Fixed(-Fixed::ONE.0),
                distance if distance > 2 * range => Fixed::ONE,
                _ => Fixed::ZERO,
            },
            strafe: Fixed(if self.circles_left { -pace } else { pace }),
            turn,
            buttons: if is_aimed { Buttons::FIRE } else { Buttons::NONE },
            slot: weapon.slot,
            ..Input::default()
        })
    }

    fn travel(&mut self, simulation: &Simulation) -> Input {
        let here = simulation.state().player.position.cell();
        let Some(waypoint) = self.next_waypoint() else { return Input::default() };
        let is_beside = (waypoint.cell - here).abs().element_sum() == 1;
        if waypoint.uses && is_beside && distance_to(simulation, cell_centre(here)) < 8 {
            let (turn, is_aimed) = face(simulation, cell_centre(waypoint.cell), Angle(0));
            self.done += usize::from(is_aimed);
            let buttons = if is_aimed { Buttons::USE } else { Buttons::NONE };
            return Input { turn, buttons, ..Input::default() };
        }
        self.done += usize::from(waypoint.cell == here);
        let (point, left) = match self.step {
            Some((point, left @ 1..)) if distance_to(simulation, point) >= 4 => (point, left - 1),
            _ => (plan(simulation, waypoint), STEP_TIMEOUT),
        };
        self.step = Some((point, left));
        if distance_to(simulation, point) < 4 {
            return Input::default();
        }
        let (cell, (turn, is_aimed)) = (point / CELL_UNITS, face(simulation, point, Angle(0)));
        let door =
            simulation.door_opening(cell).filter(|_| simulation.particle_cell(cell).is_solid);
        if std::mem::replace(&mut self.door, door) == door && door.is_some() && is_aimed {
            self.door = None;
            return Input { buttons: Buttons::USE, ..Input::default() };
        }
        let player = &simulation.state().player;
        let mut aside = Angle::of(point - player.position.whole) - player.angle - turn;
        if left < SIDESTEP {
            aside = aside
                + if simulation.state().tick % 400 < 200 {
                    Angle::QUARTER
                } else {
                    -Angle::QUARTER
                };
        }
        let [forward, strafe] =
            aside.direction().to_array().map(|part| Fixed(part / (UNIT / Fixed::ONE.0)));
        Input { forward, strafe, turn, ..Input::default() }
    }
}

/// The place to step to: toward a pickup that is near, or else the waypoint. With no way there, it
/// waits.
fn plan(simulation: &Simulation, waypoint: Waypoint) -> IVec2 {
    let (paths, prepared) = (PathMap::new(simulation), simulation.prepared());
    let loot = simulation.state().level.actors.iter().enumerate().filter_map(|(index, actor)| {
        let ThingRole::Pickup(pickup) = &prepared.kind(index).role else { return None };
        let (steps, first) = paths.to(actor.position.cell()).filter(|_| actor.is_active())?;
        // A key that an enemy has dropped may be anywhere.
        let is_dropped_key = pickup.key.is_some() && index >= prepared.level.things.len();
        (steps <= MAX_DETOUR && is_wanted(simulation, pickup) || is_dropped_key)
            .then_some((steps, if steps == 0 { actor.position.whole } else { cell_centre(first) }))
    });
    if let Some((_, point)) = loot.min_by_key(|&(steps, _)| steps) {
        return point;
    }
    let path = if waypoint.uses { paths.beside(waypoint.cell) } else { paths.to(waypoint.cell) };
    cell_centre(path.map_or(simulation.state().player.position.cell(), |(_, first)| first))
}

fn is_wanted(simulation: &Simulation, pickup: &Pickup) -> bool {
    let (player, rules) = (&simulation.state().player, &simulation.prepared().rules);
    let has_room = |kind| player.ammo.get(kind) < rules.ammo.get(kind);
    pickup.weapon.as_ref().is_some_and(|weapon| !player.weapons.contains(weapon))
        || player.health + pickup.health <= rules.player.max_health
            && pickup.ammo.keys().all(has_room)
}

fn enemies(simulation: &Simulation) -> impl Iterator<Item = &Actor> {
    let actors = simulation.state().level.actors.iter().enumerate();
    actors.filter_map(|(index, actor)| {
        (matches!(simulation.prepared().kind(index).role, ThingRole::Enemy(_)) && actor.is_active())
            .then_some(actor)
    })
}

fn distance_to(simulation: &Simulation, point: IVec2) -> i32 {
    (point - simulation.state().player.position.whole).length_squared().isqrt()
}

/// This tick's turn toward `point`, missing it by `error`, and whether that gets there.
fn face(simulation: &Simulation, point: IVec2, error: Angle) -> (Angle, bool) {
    let player = &simulation.state().player;
    let wanted = (Angle::of(point - player.position.whole) + error - player.angle).signed();
    (Angle(wanted.clamp(-MAX_TURN, MAX_TURN) as u16), wanted.abs() <= MAX_TURN)
}
