//! The rows of a form for a list or a map.

use twinray_level::limits::MAX_TEXT;
use twinray_level::record::{Map, Property, Reflect, ReflectList, Scope, ValueMut};
use twinray_level::{Action, Attack, Condition, Screen};

use super::{CustomWidget, Form, label, numbers};
use crate::widgets::choice::pick;
use crate::widgets::list::{add_button, reorderable_list};
use crate::widgets::row::text_area;
use crate::widgets::{note, row};

impl Form<'_> {
    pub(super) fn list(
        self,
        property: &Property,
        list: &mut dyn ReflectList,
        custom: &mut CustomWidget<'_>,
    ) -> bool {
        let (ui, scope, [least, most]) = (self.ui, Scope::default(), property.count);
        let (_id, noun) = (ui.push_id(property.key), noun_of(property, &mut *list.blank_entry()));
        // Entries that begin with a tag are titled by it, and chosen as they are added.
        let tag = |entry: &mut dyn Reflect| {
            let (tag, mut value) = scope.properties(entry).into_iter().next()?;
            let ValueMut::Choice(choice) = value.value() else { return None };
            tag.tag.map(|_| (tag.key, choice.word(), choice.words()))
        };
        let title = |index: usize, entry: &mut dyn Reflect| match (tag(entry), entry.downcast()) {
            (Some((_, word, _)), _) => label(word),
            (_, Some(name)) if property.reference.is_some() => String::clone(name),
            _ => format!("{} {}", label(noun), index + 1),
        };
        note(ui, property.help);
        let changed = reorderable_list(ui, list, least, title, |entry| {
            // An attack keeps its other keys when it gets another type, so that can be changed.
            let is_attack = entry.downcast::<Attack>().is_some();
            let hidden = Vec::from_iter(tag(entry).filter(|_| !is_attack).map(|(key, ..)| key));
            match entry.downcast::<String>() {
                Some(text) => property.reference.is_none() && text_area(ui, text, MAX_TEXT),
                None => Form { hidden: &hidden, ..self }.value(&property.entry(), entry, custom),
            }
        });
        let is_pressed = add_button(ui, &format!("Add {noun}"), list.count(), most);
        let words = tag(&mut *list.blank_entry()).map(|(.., words)| words);
        if words.is_none()
            && (property.reference.is_none() || list.blank_entry().downcast::<String>().is_none())
        {
            return is_pressed.then(|| list.add()).is_some() || changed;
        } else if is_pressed {
            ui.open_popup("add");
        }
        let Some(_popup) = ui.begin_popup("add") else { return changed };
        let mut options = property.reference.map_or(Vec::new(), |to| self.names(to));
        options.retain(|name| !(0..list.count()).any(|at| list.entry(at).equals(name)));
        options.extend(words.into_iter().flatten().map(|word| label(word)));
        let Some((index, name)) = pick(ui, "", options) else { return changed };
        match words {
            Some(words) => scope.choose(list.add(), words[index]),
            None => list.add().assign(&name),
        }
        true
    }

    /// A row for each name that the map can have. One whose count is 0 is left out of it.
    pub(super) fn counts(self, property: &Property, map: &mut dyn Map) -> bool {
        let (_id, mut changed) = (self.ui.push_id(property.key), false);
        for name in property.reference.map_or(Vec::new(), |to| self.names(to)) {
            let mut count: i32 = map.find(&name).and_then(|it| it.downcast().copied()).unwrap_or(0);
            let row = row(self.ui, &name, property.help).unit(property.unit);
            if numbers(row, property, [&mut count]) {
                if count == 0 {
                    map.rename(&name, None);
                } else {
                    map.add(&name).assign(&count);
                }
                changed = true;
            }
        }
        changed
    }
}

/// What the entries of a list are called.
fn noun_of(property: &Property, blank: &mut dyn Reflect) -> &'static str {
    match () {
        () if blank.downcast::<Action>().is_some() => "action",
        () if blank.downcast::<Condition>().is_some() => "condition",
        () if blank.downcast::<Screen>().is_some() => "screen",
        () => property.key.trim_end_matches('s'),
    }
}
