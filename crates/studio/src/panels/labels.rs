//! The labels, icons and colours of a level's objects.

use lucide_icons::Icon;
use twinray_level::record::Choice;
use twinray_level::{Kind, Level, Rules, Thing, ThingRole, TriggerEvent};

use crate::document::ObjectId;
use crate::theme::{self, Colour};
use crate::widgets::label;

pub(super) const TRIGGER: Colour = theme::rgb(0xc792ea);
pub(super) const EMITTER: Colour = theme::rgb(0x4dd0e1);
pub(super) const LIGHT: Colour = theme::rgb(0xffe082);
pub(super) const PREFAB: Colour = theme::rgb(0x82aaff);
pub(super) const PREFAB_ICON: Icon = Icon::Package;

pub(super) fn role<'a>(rules: &'a Rules, thing: &Thing) -> Option<&'a ThingRole> {
    rules.kinds.get(&thing.kind).map(|kind| &kind.role)
}

pub(super) fn role_icon(role: Option<&ThingRole>) -> (Icon, Colour) {
    match role {
        Some(ThingRole::Enemy(_)) => (Icon::Skull, theme::ERROR),
        Some(ThingRole::Pickup(_)) => (Icon::Gem, theme::GOOD),
        Some(ThingRole::Switch) => (Icon::ToggleLeft, EMITTER),
        Some(ThingRole::Talker) => (Icon::MessageSquare, TRIGGER),
        _ => (Icon::Box, theme::DIM),
    }
}

/// The icon, colour and label of an object of `level`.
pub(super) fn describe(level: &Level, rules: &Rules, object: ObjectId) -> (Icon, Colour, String) {
    let named = |what: &str, name: &str| {
        let name = object.part(level).map_or(name, |id| &id.path);
        if name.is_empty() { what.into() } else { format!("{name} ({what})") }
    };
    match object {
        ObjectId::Start => (Icon::Flag, theme::GOOD, "Start".into()),
        ObjectId::Thing(index) => {
            let thing = &level.things[index];
            let (icon, colour) = role_icon(role(rules, thing));
            let what = if thing.kind == Kind::DECORATION { &thing.sprite } else { &thing.kind };
            (icon, colour, named(what, &thing.name))
        }
        ObjectId::Light(index) => {
            let light = &level.lights[index];
            (
                Icon::Lightbulb,
                LIGHT,
                named(&format!("{} light", label(light.kind.word())), &light.name),
            )
        }
        ObjectId::Emitter(index) => {
            let emitter = &level.emitters[index];
            (Icon::Sparkles, EMITTER, named(&emitter.effect, &emitter.name))
        }
        ObjectId::Instance(index) => {
            let instance = &level.instances[index];
            (PREFAB_ICON, PREFAB, named(&instance.prefab, &instance.name))
        }
        ObjectId::Trigger(index) => {
            let when = match level.triggers[index].cause {
                TriggerEvent::Enter { .. } => "on entering",
                TriggerEvent::Switch { .. } => "on a switch",
                TriggerEvent::KillAll => "on the last kill",
                TriggerEvent::Leave { .. } => "on leaving",
                TriggerEvent::Use => "on a use",
                TriggerEvent::Pickup => "on a pickup",
                TriggerEvent::Death => "on a death",
                TriggerEvent::Start => "at the start",
                TriggerEvent::Timer { .. } => "on a timer",
                TriggerEvent::Condition => "on a condition",
                TriggerEvent::Run => "that an action runs",
            };
            (Icon::Zap, TRIGGER, named(&format!("Trigger {when}"), &level.triggers[index].name))
        }
    }
}
