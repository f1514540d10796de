//! Key and button bindings. A control has at most one action, and an action has any number of
//! controls.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

use super::{Control, InputAction};

/// The bindings as a settings file holds them.
type BindingTable = BTreeMap<InputAction, Vec<Control>>;

/// The controls that are bound to each action. An action that a file leaves out gets its default
/// controls, except those that the file binds to something else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BindingTable")]
pub struct Bindings(BindingTable);

impl Default for Bindings {
    fn default() -> Self {
        Self::try_from(BindingTable::new()).expect("nothing is bound twice in an empty table")
    }
}

impl TryFrom<BindingTable> for Bindings {
    type Error = String;

    fn try_from(mut given: BindingTable) -> Result<Self, String> {
        // Jump turns pages too, so it can have its default controls at no cost to Turn page. One
        // that a third action has as well is left, to be reported below.
        let mut free = default_controls(InputAction::Jump);
        free.retain(|control| given.values().filter(|bound| bound.contains(control)).count() == 1);
        if !given.contains_key(&InputAction::Jump)
            && let Some(controls) = given.get_mut(&InputAction::TurnPage)
        {
            controls.retain(|control| !free.contains(control));
        }
        let mut bindings = Self(BindingTable::new());
        for &action in
            given.keys().chain(InputAction::ALL.iter().filter(|it| !given.contains_key(it)))
        {
            bindings.0.insert(action, Vec::new());
            for control in given.get(&action).cloned().unwrap_or_else(|| default_controls(action)) {
                match bindings.bound_action(control) {
                    None => bindings.0.entry(action).or_default().push(control),
                    Some(other) if other != action && given.contains_key(&action) => {
                        let [one, other] = [other, action].map(|it| it.label(&Default::default()));
                        return Err(format!("{control} is bound to both {one} and {other}"));
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(bindings)
    }
}

fn default_controls(action: InputAction) -> Vec<Control> {
    let parse = |name: &str| name.parse().expect("the defaults are spelt right");
    action.defaults().split(' ').map(parse).collect()
}

impl Bindings {
    /// How many controls a menu shows for an action. The last is the gamepad's.
    pub const COLUMNS: usize = 3;

    /// The action of `control`. Esc pauses unless it is bound to something else, so the player can
    /// always free the mouse.
    pub fn action(&self, control: Control) -> Option<InputAction> {
        let escape = (control == Control::Key(KeyCode::Escape)).then_some(InputAction::Pause);
        self.bound_action(control.bound_as()).or(escape)
    }

    fn bound_action(&self, control: Control) -> Option<InputAction> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    /// The control that a menu shows in `column` for `action`.
    pub fn shown(&self, action: InputAction, column: usize) -> Option<Control> {
        let is_pad = column == Self::COLUMNS - 1;
        let mut controls = self.0[&action].iter().filter(|control| control.is_pad() == is_pad);
        controls.nth(if is_pad { 0 } else { column }).copied()
    }

    /// Binds `control` to `action` in `column`, or in the nearest column for its device. Returns
    /// the action that it was taken from, if any.
    pub fn bind(
        &mut self,
        action: InputAction,
        column: usize,
        control: Control,
    ) -> Option<InputAction> {
        let (control, pad) = (control.bound_as(), Self::COLUMNS - 1);
        let bound_action = self.bound_action(control);
        if bound_action == Some(action) {
            return None;
        }
        let old = self.shown(action, if control.is_pad() { pad } else { column.min(pad - 1) });
        self.unbind(control);
        let controls = self.0.entry(action).or_default();
        match controls.iter_mut().find(|it| Some(**it) == old) {
            Some(place) => *place = control,
            None => controls.push(control),
        }
        bound_action
    }

    /// Makes `control` do nothing.
    pub fn unbind(&mut self, control: Control) {
        self.0.values_mut().for_each(|controls| controls.retain(|&other| other != control));
    }
}
