//! Re-arming the triggers and cutscenes of a remembered level that are a way onward. They have run
//! once, and without this the player could come back to a level that they cannot cross or leave.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use twinray_grid::{CELL_UNITS, Grid, POINTS_PER_UNIT, Side};
use twinray_level::record::Reference;
use twinray_level::{
    Action, BODY_HEIGHT, CROUCH_HEIGHT, CommandKind, Cutscene, LevelPart, Phase, ThingRole,
    TriggerEvent,
};

use super::triggers::{FIRST_PHASE, ON_DEATH, ON_PICKUP};
use crate::body::STEP;
use crate::collision_map::CellContents;
use crate::{Activity, Actor, PreparedLevel, Simulation};

/// A part of a level's logic that can start another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Node<'a> {
    Trigger(usize),
    /// All the triggers of this name.
    Triggers(&'a str),
    Dialog(&'a str),
    Cutscene(usize),
    /// A kind, and the index of one of its `action_lists`.
    Kind(&'a str, usize),
}

/// Which parts of a level's logic start which.
struct CallGraph<'a> {
    actions: Vec<(Node<'a>, &'a Action)>,
    callers: BTreeMap<Node<'a>, Vec<Node<'a>>>,
}

impl<'a> CallGraph<'a> {
    fn of(PreparedLevel { level, logic, rules, .. }: &'a PreparedLevel) -> Self {
        let (mut actions, mut calls) = (Vec::new(), Vec::new());
        for (index, trigger) in logic.triggers.iter().map(|it| &it.source).enumerate() {
            let node = Node::Trigger(index);
            actions.extend(Action::all_in(&trigger.actions).map(|action| (node, action)));
            calls.push((Node::Triggers(&trigger.name), node));
            calls.extend(trigger.dialog.as_deref().map(|name| (node, Node::Dialog(name))));
            calls.extend(trigger.cutscene.map(|index| (node, Node::Cutscene(index))));
        }
        let dialogs = Vec::from_iter(level.dialogs.keys().map(|name| Node::Dialog(name)));
        for (&node, dialog) in dialogs.iter().zip(level.dialogs.values()) {
            let next = dialog.choices.iter().map(|choice| &choice.next).chain([&dialog.otherwise]);
            calls.extend(next.flatten().map(|name| (node, Node::Dialog(name))));
        }
        actions.extend(level.actions().filter_map(|(part, action)| match part {
            LevelPart::Dialog(index) => Some((dialogs[index], action)),
            LevelPart::Command(index, _) => Some((Node::Cutscene(index), action)),
            _ => None,
        }));
        for (name, kind) in &rules.kinds {
            for (list, own) in kind.action_lists().enumerate() {
                actions.extend(Action::all_in(own).map(|action| (Node::Kind(name, list), action)));
            }
        }
        calls.extend(actions.iter().filter_map(|&(node, action)| match action {
            Action::Run(Some(name)) => Some((node, Node::Triggers(name))),
            Action::Dialog(Some(name)) => Some((node, Node::Dialog(name))),
            Action::Cutscene(name) => {
                let index = *logic.group(Reference::CutsceneName, name.as_deref()).first()?;
                Some((node, Node::Cutscene(index)))
            }
            _ => None,
        }));
        let mut callers: BTreeMap<Node<'a>, Vec<Node<'a>>> = BTreeMap::new();
        calls.into_iter().for_each(|(from, to)| callers.entry(to).or_default().push(from));
        Self { actions, callers }
    }

    /// The parts that have an action that `is_wanted`, the `others`, and all that lead to those.
    fn leading_to(
        &self,
        is_wanted: impl Fn(&Action) -> bool,
        others: impl Iterator<Item = Node<'a>>,
    ) -> BTreeSet<Node<'a>> {
        let own =
            self.actions.iter().filter(|(_, action)| is_wanted(action)).map(|&(node, _)| node);
        let (mut found, mut frontier) = (BTreeSet::new(), Vec::from_iter(own.chain(others)));
        while let Some(node) = frontier.pop() {
            if found.insert(node) {
                frontier.extend(self.callers.get(&node).into_iter().flatten());
            }
        }
        found
    }
}

impl Simulation {
    /// Re-arms whatever takes the player out of the level, or to a place that they cannot walk to.
    /// It does nothing unless the level was entered as it is remembered.
    pub(crate) fn rearm_ways_onward(&mut self) {
        if !self.state.remembered.contains_key(&self.prepared.saved_name()) {
            return;
        }
        let (walkable, prepared) = (self.walkable_cells(), self.prepared.clone());
        let (graph, level) = (CallGraph::of(&prepared), &prepared.level);
        let is_cut_off = |position: IVec2| walkable.get(position / CELL_UNITS) == Some(&false);
        let triggers = || prepared.logic.triggers.iter().map(|it| &it.source).enumerate();
        let cutscenes = |is_wanted: &dyn Fn(&Cutscene) -> bool| {
            let wanted = (0..level.cutscenes.len()).filter(|&at| is_wanted(&level.cutscenes[at]));
            Vec::from_iter(wanted.map(Node::Cutscene)).into_iter()
        };
        let ending = triggers().filter(|(_, it)| it.ends_level).map(|(at, _)| Node::Trigger(at));
        let leaving =
            graph.leading_to(Action::leaves_level, ending.chain(cutscenes(&changes_room)));
        let carrying =
            graph.leading_to(|_| false, cutscenes(&|it| destination(it).is_some_and(is_cut_off)));
        let crosses = |action: &Action| match action {
            Action::Teleport { position, .. } => is_cut_off(*position),
            Action::MoveHeight(plane, movement) => {
                let is_beyond = |cell: IVec2| {
                    walkable.get(cell) == Some(&false)
                        && self.collision.contents(cell) != CellContents::Wall
                };
                self.would_move(*plane, movement)
                    && movement.area().inset(-1, -1).iter().any(is_beyond)
            }
            _ => false,
        };
        let crossing = graph.leading_to(crosses, std::iter::empty());

        // An exit that the player does not cause would fire on arrival, so it is the last resort.
        let mut talks = level.things.iter().filter_map(|it| it.dialog.as_deref().map(Node::Dialog));
        let has_other_exit = level.transitions.iter().any(|way| way.target != prepared.file)
            || triggers().any(|(at, it)| {
                is_caused_by_player(it.cause) && leaving.contains(&Node::Trigger(at))
            })
            || talks.any(|dialog| leaving.contains(&dialog));
        let has_exit_trigger = triggers()
            .any(|(at, it)| it.cause != TriggerEvent::Run && leaving.contains(&Node::Trigger(at)));
        if !has_other_exit && !has_exit_trigger {
            self.repeat_exit_of_kind(&leaving);
        }
        for ((index, trigger), state) in triggers().zip(&mut self.state.level.triggers) {
            let node = Node::Trigger(index);
            let is_automatic =
                !is_caused_by_player(trigger.cause) && trigger.cause != TriggerEvent::Run;
            if leaving.contains(&node) && !(is_automatic && has_other_exit)
                || carrying.contains(&node)
                || crossing.contains(&node) && !is_automatic
            {
                // What was picked up cannot be again.
                state.due |= state.fired && trigger.cause == TriggerEvent::Pickup;
                state.fired = false;
                state.held &= !is_automatic;
            }
        }
        let is_way_onward = |&index: &usize| {
            [&leaving, &carrying].iter().any(|it| it.contains(&Node::Cutscene(index)))
        };
        self.state.level.queued_cutscene = prepared.autoplay().filter(is_way_onward);
    }

    /// Queues again an `on_death`, an `on_pickup` or a phase that is among the `leaving`, unless a
    /// thing that is still there can lead out.
    fn repeat_exit_of_kind(&mut self, leaving: &BTreeSet<Node<'_>>) {
        let (prepared, actors) = (self.prepared.clone(), &self.state.level.actors);
        let leaves = |thing: usize, list: usize| {
            leaving.contains(&Node::Kind(&prepared.things()[thing].kind, list))
        };
        let can_leave = |thing: usize| {
            let is_to_come = |&list: &usize| !self.passed_phases(thing).any(|it| it == list);
            let lists = 0..prepared.kind(thing).action_lists().count();
            actors[thing].is_active() && lists.filter(is_to_come).any(|list| leaves(thing, list))
        };
        if (0..actors.len()).any(can_leave) {
            return;
        }
        let dead = (0..actors.len()).filter(|&thing| actors[thing].activity == Activity::Dead);
        let placed = (0..actors.len()).filter(|&thing| {
            Actor::new(&prepared, thing, self.state.difficulty).activity != Activity::Absent
        });
        let dropped = dead.clone().filter_map(|thing| prepared.drop_of(thing));
        let taken = placed.chain(dropped).filter(|&thing| {
            actors[thing].activity == Activity::Absent
                && matches!(prepared.kind(thing).role, ThingRole::Pickup(_))
        });
        let phases = (0..actors.len())
            .flat_map(|thing| self.passed_phases(thing).map(move |list| (thing, list)));
        let spent = dead.map(|thing| (thing, ON_DEATH)).chain(taken.map(|it| (it, ON_PICKUP)));
        let exit = spent.chain(phases).find(|&(thing, list)| leaves(thing, list));
        if let Some((thing, list)) = exit {
            self.queue(prepared.kind_program(thing, list), Some(thing));
        }
    }

    /// The indices among its kind's `action_lists` of the phases whose share of health `thing` is
    /// down to.
    fn passed_phases(&self, thing: usize) -> impl Iterator<Item = usize> {
        let full = i64::from(Actor::new(&self.prepared, thing, self.state.difficulty).health);
        let left = 100 * i64::from(self.state.level.actors[thing].health);
        let phases = self.prepared.enemy(thing).into_iter().flat_map(|enemy| &enemy.phases);
        let is_passed = move |phase: &Phase| left <= full * i64::from(phase.health);
        (FIRST_PHASE..).zip(phases).filter(move |(_, it)| is_passed(it)).map(|(list, _)| list)
    }

    /// The cells that the player can walk to with no key.
    fn walkable_cells(&self) -> Grid<bool> {
        let mut reached: Grid<bool> = Grid::from_fn(self.prepared.level.cells.size(), |_| false);
        let (start, rules) = (self.state.player.position.cell(), &self.prepared.rules.player);
        let height = if rules.crouch { CROUCH_HEIGHT } else { BODY_HEIGHT } * POINTS_PER_UNIT;
        let climb = STEP.max(rules.jump * POINTS_PER_UNIT);
        let mut frontier: Vec<(IVec2, IVec2)> = vec![(start, start)];
        while let Some((from, cell)) = frontier.pop() {
            let opening = self.collision.room_in(from, [cell]);
            let is_passable = opening.floor - self.heights(from).floor <= climb
                && opening.roof() - opening.floor >= height
                && match self.collision.contents(cell) {
                    CellContents::Open => true,
                    CellContents::Door => self.is_unlocked(cell),
                    _ => false,
                };
            if is_passable && !std::mem::replace(&mut reached[cell], true) {
                frontier.extend(Side::ALL.map(|side| (cell, cell + side.step())));
            }
        }
        reached
    }
}

/// Whether the player can bring `cause` about again, and only when they choose to.
fn is_caused_by_player(cause: TriggerEvent) -> bool {
    use TriggerEvent::{Enter, Leave, Switch, Use};
    matches!(cause, Enter { .. } | Leave { .. } | Switch { .. } | Use)
}

fn changes_room(cutscene: &Cutscene) -> bool {
    cutscene.commands.iter().any(|it| matches!(it.kind, CommandKind::ChangeRoom { .. }))
}

/// The position that `cutscene` takes the player to, if it moves them.
fn destination(cutscene: &Cutscene) -> Option<IVec2> {
    let mut commands = cutscene.commands.iter().rev().filter(|_| !cutscene.leaves_player);
    commands.find_map(|command| match command.kind {
        CommandKind::Move { to, .. } => Some(to),
        _ => None,
    })
}
