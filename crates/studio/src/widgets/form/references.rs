//! The rows of a form whose values refer to something: by a name, by an index or by a place.

use glam::IVec2;
use twinray_level::record::{Presence, Property, Reference, Reflect};
use twinray_level::{Action, Level, Operand};

use super::{Form, edit_name, key_row};
use crate::widgets::button::toggle;
use crate::widgets::choice::{NONE, open_drop_down};
use crate::widgets::row::same_line_tight;
use crate::widgets::{MapPick, PropertyRow, drop_down, number_field, optional_name_field, set};

/// The width of the button that picks on the map, in ems.
const PICK_WIDTH: f32 = 3.0;

impl Form<'_> {
    /// A choice among what a name or an index can refer to. `None` if `value` is neither.
    pub(super) fn reference(
        self,
        property: &Property,
        to: Reference,
        value: &mut dyn Reflect,
    ) -> Option<bool> {
        let ui = self.ui;
        let choose = |shown: Option<String>, is_optional: bool| {
            let none = is_optional.then(|| NONE.to_owned());
            let options = || none.into_iter().chain(self.names(to)).collect();
            let shown = shown.as_deref().unwrap_or(NONE);
            let (index, name) =
                key_row(ui, property, |row| row.with(|| drop_down(ui, "name", shown, options)))?;
            Some(index.checked_sub(is_optional.into()).map(|index| (index, name)))
        };
        if let Some(index) = value.downcast::<usize>() {
            let picked = choose(self.title(to, *index), false).flatten();
            return Some(picked.is_some_and(|(picked, _)| set(index, picked)));
        } else if let Some(index) = value.downcast::<Option<usize>>() {
            let picked = choose(index.and_then(|index| self.title(to, index)), true);
            return Some(picked.is_some_and(|picked| set(index, picked.map(|(at, _)| at))));
        }
        if let Some(cell) = value.downcast::<Option<IVec2>>() {
            let label = cell.map_or("Pick on map".into(), |cell| format!("{}, {}", cell.x, cell.y));
            return Some(key_row(ui, property, |row| {
                row.with(|| self.map_button(&label, to, cell))
            }));
        }
        edit_name(value, |name, is_optional| match to {
            Reference::Variable | Reference::WrittenVariable => key_row(ui, property, |row| {
                let picked = row.with(|| self.variable(name.as_deref().unwrap_or(NONE)));
                picked.is_some_and(|picked| set(name, Some(picked)))
            }),
            Reference::ThingName | Reference::LightName | Reference::EmitterName => {
                key_row(ui, property, |row| {
                    row.with(|| {
                        ui.set_next_item_width(
                            (ui.calc_item_width() - PICK_WIDTH * ui.current_font_size()).max(1.0),
                        );
                        let names = || self.names(to);
                        let is_picked = if property.presence == Presence::Optional {
                            optional_name_field(ui, name, names)
                        } else {
                            let picked =
                                drop_down(ui, "name", name.as_deref().unwrap_or(NONE), names);
                            picked.is_some_and(|(_, it)| set(name, Some(it)))
                        };
                        same_line_tight(ui);
                        self.map_button("Map", to, name) | is_picked
                    })
                })
            }
            Reference::Sound if is_optional => {
                key_row(ui, property, |row| row.sound(self.host, name))
            }
            // A kind's sprite is optional only because the decoration has none.
            _ => choose(name.clone(), is_optional && property.key != "sprite")
                .is_some_and(|picked| set(name, picked.map(|(_, name)| name))),
        })
    }

    /// All that a reference can be `to`, in the order of their indices if they have any.
    pub(super) fn names(self, to: Reference) -> Vec<String> {
        match (to, self.level) {
            (Reference::Sprite, _) => self.host.sprites(),
            (Reference::Sound, _) => self.host.sounds(),
            (Reference::State, _) => {
                self.host.sheet(self.sprite).map_or(Vec::new(), |it| it.states())
            }
            (
                Reference::Texture | Reference::MaskedTexture | Reference::Level | Reference::Font,
                _,
            ) => self.host.names(to),
            (_, level) if Reference::LEVEL_NAMES.contains(&to) => {
                let own = level.and_then(|level| level.names(to));
                let mut names = own.map_or_else(
                    || self.host.names(to),
                    |it| it.into_iter().map(String::from).collect(),
                );
                let of_game =
                    self.rules.iter().flat_map(|rules| &rules.triggers).map(|it| it.name.clone());
                names.extend(
                    of_game.filter(|name| to == Reference::TriggerName && !name.is_empty()),
                );
                names.sort_unstable();
                names.dedup();
                names.extend(
                    (to == Reference::ThingName && self.is_in_logic)
                        .then(|| Action::SUBJECT.into()),
                );
                names
            }
            _ => {
                let entries = self.rules.map(|rules| rules.names(to)).unwrap_or_default();
                entries.into_iter().chain((0..).map_while(|index| self.title(to, index))).collect()
            }
        }
    }

    fn title(self, to: Reference, index: usize) -> Option<String> {
        title(self.level?, to, index)
    }

    /// A drop-down list of variables, in which a new one can be typed.
    fn variable(self, shown: &str) -> Option<String> {
        open_drop_down(self.ui, shown, || self.host.names(Reference::Variable))
    }

    /// A number or a variable, with the button that changes from one to the other.
    pub(super) fn operand(self, row: PropertyRow<'_>, operand: &mut Operand) -> bool {
        row.with(|| {
            let (ui, is_variable) = (self.ui, matches!(operand, Operand::Variable(_)));
            let is_switched =
                toggle(ui, "Var", "Uses a variable in place of a number.", is_variable);
            same_line_tight(ui);
            let _width = ui.push_item_width(ui.content_region_avail()[0].max(1.0));
            match operand {
                Operand::Number(_) if is_switched => {
                    let first = self.host.names(Reference::Variable).into_iter().next();
                    set(operand, Operand::Variable(first.unwrap_or_else(|| "variable".into())))
                }
                Operand::Variable(_) if is_switched => set(operand, Operand::blank()),
                Operand::Number(number) => {
                    number_field(ui, "number", number, i32::MIN..=i32::MAX, "")
                }
                Operand::Variable(name) => self.variable(name).is_some_and(|it| set(name, it)),
            }
        })
    }

    /// A button that has the user click what `value` refers `to` on the map.
    fn map_button(self, label: &str, to: Reference, value: &mut dyn Reflect) -> bool {
        let field = self.ui.new_id_str("map");
        let pick = self.host.map_pick(field);
        if toggle(
            self.ui,
            &format!("{label}###map"),
            "Then click it on the map.",
            pick == MapPick::Waiting,
        ) {
            self.host.request_map_pick(
                field,
                (pick != MapPick::Waiting).then_some(to),
                self.other_level,
            );
        }
        match pick {
            MapPick::Name(name) => value.assign(&Some(name)),
            MapPick::Place(place) if to == Reference::Position => value.assign(&place),
            MapPick::Place(cell) => value.assign(&Some(cell)),
            MapPick::Idle | MapPick::Waiting => return false,
        }
        true
    }

    /// The button that picks a position, under its row.
    pub(super) fn position_button(self, position: &mut IVec2) -> bool {
        crate::widgets::row(self.ui, "", "")
            .with(|| self.map_button("Pick on map", Reference::Position, position))
    }
}

/// What lists call the entry `index` of those that a reference can be `to`, if there is one.
pub(in crate::widgets) fn title(level: &Level, to: Reference, index: usize) -> Option<String> {
    let (name, otherwise) = match to {
        Reference::Cutscene => {
            (&*level.cutscenes.get(index)?.name, format!("Cutscene {}", index + 1))
        }
        Reference::Emitter => {
            let it = level.emitters.get(index)?;
            (&*it.name, format!("{} at {}, {}", it.effect, it.position.x, it.position.y))
        }
        Reference::Transition => {
            let it = level.transitions.get(index)?;
            ("", format!("{} from {}, {}", it.target, it.cell.x, it.cell.y))
        }
        _ => return None,
    };
    Some(if name.is_empty() { otherwise } else { name.into() })
}
