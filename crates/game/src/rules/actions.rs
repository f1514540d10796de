//! What each action does.

use glam::IVec2;
use twinray_fixed::{Angle, FULL};
use twinray_grid::CELL_UNITS;
use twinray_level::record::Reference;
use twinray_level::{Action, BODY_HEIGHT, Operand, Pose};

use super::damage::Target;
use crate::logic::LightFade;
use crate::state::Destination;
use crate::{Activity, Actor, Position, ScreenFlash, Shake, Simulation};

impl Simulation {
    /// Does `action`, for a script that has this `subject`. Returns false if it has to be tried again.
    ///
    /// `wait`, `if`, `run`, `set_tile` and `checkpoint` need a script, so here they do nothing.
    pub fn perform(&mut self, action: &Action, subject: Option<usize>) -> bool {
        let (prepared, clock) = (self.prepared.clone(), self.state.level.clock);
        let group =
            |reference, name: &Option<String>| prepared.logic.group(reference, name.as_deref());
        let ends = |duration: u32| clock + u64::from(duration);
        match action {
            Action::Set { variable: Some(name), value } => {
                self.set_variable(name, self.value(value));
            }
            Action::Add { variable: Some(name), value } => {
                self.set_variable(name, self.variable(name).saturating_add(self.value(value)));
            }
            Action::Door(change, Some(cell)) => return self.change_door(*cell, *change),
            Action::Spawn { name, .. }
            | Action::Remove(name)
            | Action::Wake(name)
            | Action::MoveThing { name, .. }
            | Action::HurtThing { name, .. } => {
                let things = prepared.logic.things(name.as_deref());
                things.indices(&subject).iter().for_each(|&index| self.act_on(index, action));
            }
            Action::Give { kind: Some(kind), count } => self.give(kind, *count),
            Action::Take { kind: Some(kind), count } => self.take_away(kind, *count),
            Action::Hurt(amount) => self.hurt_player(*amount),
            Action::Heal(amount) => self.heal(*amount),
            Action::Teleport { position, angle } => self.teleport(*position, *angle),
            Action::MoveHeight(plane, movement) => self.start_moving(*plane, movement),
            Action::SwitchLight { name: Some(name), on } => {
                self.fade_light(name, 100 * i32::from(*on), 0);
            }
            Action::FadeLight { name: Some(name), to, duration } => {
                self.fade_light(name, *to, *duration);
            }
            Action::Emitter { name, on } => {
                group(Reference::EmitterName, name)
                    .iter()
                    .for_each(|&it| self.switch_emitter(it, *on));
            }
            Action::Sound(name) => self.sound_if_any(name, None),
            Action::Music(name) => {
                self.state.level.changes.music = Some(name.clone().unwrap_or_default());
            }
            Action::Message(text) => self.toast(self.fill_in(text)),
            Action::Dialog(Some(name)) if prepared.level.dialogs.contains_key(name) => {
                self.open_dialog(Some(name), subject);
            }
            Action::Cutscene(name)
                if let Some(&index) = group(Reference::CutsceneName, name).first() =>
            {
                self.state.level.queued_cutscene = Some(index);
                self.start_queued_cutscene();
            }
            Action::Screen(screen) => self.open_screens([screen], false),
            &Action::Shake { strength, duration } => {
                let strength = strength as u8;
                self.state.level.shake = Some(Shake { strength, ends: ends(duration), duration });
            }
            &Action::Flash { colour, duration } => {
                let flash = ScreenFlash { colour: colour.0, ends: ends(duration), duration };
                self.state.level.screen_flash = Some(flash);
            }
            Action::Enable { name, on } => {
                group(Reference::TriggerName, name)
                    .iter()
                    .for_each(|&it| self.enable_trigger(it, *on));
            }
            Action::GoToLevel { level: Some(file), arrival } => {
                let darkness = self.state.darkness();
                self.end_cutscene();
                let (level, arrival) = (self.prepared.rules.saved_name(file), *arrival);
                self.leave(Destination { level, arrival, fade: true, is_action: true }, darkness);
            }
            Action::EndLevel => self.state.level.is_over = true,
            Action::EndGame => {
                (self.state.level.is_over, self.state.level.ends_game) = (true, true);
            }
            _ => {}
        }
        true
    }

    fn value(&self, operand: &Operand) -> i64 {
        match operand {
            Operand::Number(number) => (*number).into(),
            Operand::Variable(name) => self.variable(name),
        }
    }

    /// Does an `action` that names things to the thing `index`.
    fn act_on(&mut self, index: usize, action: &Action) {
        let actor = self.state.level.actors[index];
        let height = self.prepared.enemy(index).map_or(0, |enemy| enemy.height);
        match *action {
            Action::Spawn { revives, .. } => self.spawn(index, revives),
            Action::Remove(_) if actor.is_active() => self.deactivate(index, Activity::Hidden),
            Action::Wake(_) => self.wake(index),
            Action::MoveThing { position, .. } if !self.is_open_at(position, height) => return,
            Action::MoveThing { position, .. } if actor.is_active() => {
                self.move_thing(index, Position::at(position));
                self.fit(Target::Thing(index));
                self.previous.places[index] = self.place_of(Target::Thing(index));
            }
            Action::MoveThing { position, .. } if actor.activity == Activity::Hidden => {
                self.state.level.actors[index].position = Position::at(position);
            }
            Action::HurtThing { amount, .. } => self.apply_damage(Target::Thing(index), amount),
            _ => return,
        }
        if self.prepared.is_obstacle(index) {
            self.invalidate_paths();
        }
    }

    /// Brings in a hidden thing, awake. If it `revives`, one that is dead or taken starts afresh.
    fn spawn(&mut self, index: usize, revives: bool) {
        let fresh = Actor::new(&self.prepared, index, self.state.difficulty);
        let actor = &mut self.state.level.actors[index];
        if revives && matches!(actor.activity, Activity::Dead | Activity::Absent) {
            *actor = fresh;
        } else if actor.activity != Activity::Hidden {
            return;
        }
        // It may be only in a harder game.
        if fresh.activity != Activity::Absent {
            actor.begin(Activity::Resting);
            self.link(index);
            self.fit(Target::Thing(index));
            self.previous.places[index] = self.place_of(Target::Thing(index));
            self.wake(index);
        }
    }

    /// Whether the middle of a body of `height` can be at `position`, which may be anywhere.
    fn is_open_at(&self, position: IVec2, height: i32) -> bool {
        let cell = position.div_euclid(IVec2::splat(CELL_UNITS));
        self.collision.contents(cell) == crate::collision_map::CellContents::Open
            && self.has_headroom(cell, height)
    }

    fn teleport(&mut self, position: IVec2, angle: Option<Angle>) {
        if !self.is_open_at(position, BODY_HEIGHT) {
            return;
        }
        let pose = Pose { position, angle: angle.unwrap_or(self.state.player.angle) };
        self.state.place_player(pose);
        self.fit(Target::Player);
        self.state.level.portal = None;
        let eye = self.eye();
        if let Some(playhead) = &mut self.state.level.playhead {
            (playhead.eye, playhead.height, playhead.angle) = (eye.truncate(), eye.z, pose.angle);
        }
        self.disarm_teleporters();
        self.cut_camera();
    }

    fn fade_light(&mut self, name: &str, percent: i32, duration: u32) {
        let lights = self.prepared.logic.group(Reference::LightName, Some(name));
        let Some(&first) = lights.first() else { return };
        let (level_state, to) = (&mut self.state.level, (percent as u32 * FULL / 100) as u16);
        let from = match level_state.changes.lights.get(name) {
            Some(fade) => fade.weight(level_state.clock),
            None => FULL * u32::from(self.prepared.level.lights[first].on),
        };
        let ends = level_state.clock + u64::from(duration);
        let fade = LightFade { from: from as u16, to, ends, duration };
        level_state.changes.lights.insert(name.into(), fade);
    }

    /// Starts the emitter `index` afresh, or stops it.
    pub(super) fn switch_emitter(&mut self, index: usize, on: bool) {
        let emitter = &mut self.state.level.emitters[index];
        (emitter.on, emitter.starts) = (on, emitter.starts.wrapping_add(on.into()));
    }
}
