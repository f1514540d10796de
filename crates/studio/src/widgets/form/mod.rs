//! The form of any record, which is made from its [description](twinray_level::record).

mod lists;
mod references;

use imgui::{TreeNodeFlags, Ui};
use twinray_fixed::{Angle, Fixed};
use twinray_grid::CELL_UNITS;
use twinray_level::limits::MAX_TEXT;
use twinray_level::record::{
    Amount, CurveKind, Number, Optional, Property, Reference, Reflect, Scope, ValueMut,
};
use twinray_level::{Action, Condition, Level, Operand, Rules, Screen, Tile};

pub(super) use self::references::title;
use super::choice::NONE;
use super::number::degrees;
use super::row::{indented, text_area};
use super::{
    CurveSpec, PropertyRow, WidgetHost, curve_editor, drop_down, gradient_editor, row, set,
};

/// The sections that start folded.
const FOLDED: [&str; 2] = ["Faces", "Overlays"];
/// The section that comes after all others, since actions can do everything that it can.
const LAST: &str = "Shorthand";

/// Shows one key in a way of its own and says whether it changed it, or with `None` leaves it to
/// the form. It is asked about the keys of nested records too.
type CustomWidget<'a> = dyn FnMut(&Property, &mut dyn Reflect) -> Option<bool> + 'a;

/// Shows records as rows of a property grid. Its methods return whether they changed anything.
#[derive(Clone, Copy)]
pub(crate) struct Form<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) host: &'a dyn WidgetHost,
    /// Where the names of kinds, effects and so on are offered from.
    pub(crate) rules: Option<&'a Rules>,
    /// Likewise for dialogs and cutscenes. It also bounds positions.
    pub(crate) level: Option<&'a Level>,
    /// The keys of the outermost record that are left out.
    pub(crate) hidden: &'a [&'a str],
    /// The word that its choices do not offer.
    pub(crate) excluded: &'a str,
    /// Whether the record is part of an action or of a condition.
    pub(crate) is_in_logic: bool,
    /// The sprite that the record has last named, whose states are offered.
    sprite: &'a str,
    /// The level that it has last named, which an arrival is in.
    other_level: Option<&'a str>,
}

/// What Studio calls a key or a word of the files.
pub(crate) fn label(key: &str) -> String {
    let (first, rest) = key.split_at(key.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('_', " ")
}

/// Shows one row with the label, the help and the unit of `property`.
pub(crate) fn key_row<R>(
    ui: &Ui,
    property: &Property,
    show: impl FnOnce(PropertyRow<'_>) -> R,
) -> R {
    show(row(ui, &label(property.key), property.help).unit(property.unit))
}

/// Lets `show` edit a name, whether or not it is optional. It is told which.
pub(crate) fn edit_name(
    value: &mut dyn Reflect,
    show: impl FnOnce(&mut Option<String>, bool) -> bool,
) -> Option<bool> {
    if let Some(name) = value.downcast::<Option<String>>() {
        return Some(show(name, true));
    }
    let name = value.downcast::<String>()?;
    let mut shown = Some(name.clone());
    Some(show(&mut shown, false) && set(name, shown.unwrap_or_default()))
}

impl<'a> Form<'a> {
    /// One that knows of the host's rules and level.
    pub(crate) fn new(ui: &'a Ui, host: &'a dyn WidgetHost) -> Self {
        let (rules, level) = (host.rules(), host.level());
        Self {
            ui,
            host,
            rules,
            level,
            hidden: &[],
            excluded: "",
            is_in_logic: false,
            sprite: "",
            other_level: None,
        }
    }

    /// The same, with these keys left out.
    pub(crate) fn without(mut self, hidden: &'a [&'a str]) -> Self {
        self.hidden = hidden;
        self
    }

    /// All the keys of `record`.
    pub(crate) fn show(self, record: &mut dyn Reflect) -> bool {
        self.record(record, &mut |_, _| None)
    }

    /// The same, where `custom` can [take over](CustomWidget) any of them.
    pub(crate) fn show_with(
        self,
        record: &mut dyn Reflect,
        mut custom: impl FnMut(&Property, &mut dyn Reflect) -> Option<bool>,
    ) -> bool {
        self.record(record, &mut custom)
    }

    /// One key.
    pub(crate) fn key(self, property: &Property, value: &mut dyn Reflect) -> bool {
        self.value(property, value, &mut |_, _| None)
    }

    /// The keys that have no section come first, and then each section.
    fn record(mut self, record: &mut dyn Reflect, custom: &mut CustomWidget<'_>) -> bool {
        self.is_in_logic |=
            record.downcast::<Action>().is_some() || record.downcast::<Condition>().is_some();
        let is_screen = record.downcast::<Screen>().is_some()
            || matches!(record.downcast(), Some(Action::Screen(_)));
        let is_new_tile = self.is_in_logic && record.downcast::<Tile>().is_some();
        if is_new_tile {
            (self.hidden, self.excluded) = (&["push", "floor_height", "ceiling_height"], "door");
        }
        let (mut sections, mut unset_bounds, mut changed) = (vec![""], Vec::new(), false);
        let mut next = 0;
        while let Some(&section) = sections.get(next) {
            next += 1;
            let mut flags = TreeNodeFlags::DEFAULT_OPEN;
            flags.set(flags, !FOLDED.contains(&section));
            if !section.is_empty() && !self.ui.collapsing_header(label(section), flags) {
                continue;
            }
            let (_id, mut sprite) = (self.ui.push_id(format!("in {section}")), String::new());
            let mut other_level: Option<String> = None;
            Scope { rules: self.rules, is_file: false }.visit(record, |property, value| {
                let own = match value.value() {
                    ValueMut::Record(_) if property.section.is_empty() => property.key,
                    _ => property.section,
                };
                let is_unset_bound =
                    value.downcast::<Option<Operand>>().is_some_and(|it| it.is_none());
                unset_bounds.extend((is_unset_bound && section.is_empty()).then_some(property.key));
                let is_shown =
                    property.is_relevant && !self.hidden.contains(&property.key) && !is_unset_bound;
                if is_shown && !sections.contains(&own) {
                    sections.push(own);
                }
                let named_level = other_level.as_deref().or(self.other_level);
                let form = Form { hidden: &[], sprite: &sprite, other_level: named_level, ..self };
                let is_set = is_shown
                    && own == section
                    && custom(&property, value)
                        .or_else(|| {
                            Some(text_area(
                                self.ui,
                                value.downcast().filter(|_| is_screen)?,
                                MAX_TEXT,
                            ))
                        })
                        .unwrap_or_else(|| form.value(&property, value, custom));
                if let (Some(Reference::Sprite), Some(name)) =
                    (property.reference, value.downcast())
                {
                    sprite.clone_from(name);
                }
                if let (Some(Reference::Level), Some(file)) = (property.reference, value.downcast())
                {
                    other_level.clone_from(file);
                }
                changed |= is_set;
                is_set
            });
            sections[next..].sort_by_key(|&section| section == LAST);
        }
        if is_new_tile && changed {
            self.fill_textures(record);
        }
        self.add_bound(record, &unset_bounds) || changed
    }

    /// A row that gives a comparison one of the `bounds` that it lacks.
    fn add_bound(self, record: &mut dyn Reflect, bounds: &[&str]) -> bool {
        if bounds.is_empty() {
            return false;
        }
        let labels = || bounds.iter().map(|key| label(key)).collect();
        let help = "Adds a bound that the number must meet. With none, it must not be 0.";
        let picked =
            row(self.ui, "Add a bound", help).with(|| drop_down(self.ui, "bound", NONE, labels));
        let Some((index, _)) = picked else { return false };
        Scope::default().visit(record, |property, value| {
            (property.key == bounds[index]).then(|| value.assign(&Some(Operand::blank()))).is_some()
        });
        true
    }

    /// Gives a tile that has just become a wall, a grating or a portal its first texture.
    fn fill_textures(self, tile: &mut dyn Reflect) {
        Scope::default().edit_references(tile, |to, value| {
            if let ValueMut::Text(name) = value
                && name.is_empty()
            {
                let all = self.rules.map(|it| it.default_textures.clone()).unwrap_or_default();
                *name = if to == Reference::MaskedTexture { all.grating } else { all.wall };
            }
            true
        });
    }

    fn value(
        self,
        property: &Property,
        value: &mut dyn Reflect,
        custom: &mut CustomWidget<'_>,
    ) -> bool {
        let Self { ui, host, .. } = self;
        if let Some(changed) = property.reference.and_then(|to| self.reference(property, to, value))
        {
            return changed;
        }
        key_row(ui, property, |row| match value.value() {
            ValueMut::Flag(flag) => row.flag(flag),
            ValueMut::Number(number) => numbers(row, property, [number]),
            ValueMut::Span(ends) => numbers(row, property, ends),
            ValueMut::Pair(pair) => {
                let [least, most] = property.limits(&0).map(|end| end.whole() as i32);
                let last = match (self.level, property.reference) {
                    (Some(level), Some(Reference::Position)) => level.cells.size() * CELL_UNITS - 1,
                    (Some(level), Some(_)) => level.cells.size() - 1,
                    _ => [most; 2].into(),
                };
                // A pair with no range of its own is a place in the level.
                let least = if property.range.is_some() { least } else { 0 };
                let ranges = last.to_array().map(|last| least..=last);
                let is_place = self.is_in_logic && property.key == "position";
                row.pair([&mut pair.x, &mut pair.y], ranges)
                    | (is_place && self.position_button(pair))
            }
            ValueMut::Angle(angle) if property.range.is_none() => row.angle(angle),
            ValueMut::Angle(angle) => {
                let mut steps = i32::from(angle.to_512ths());
                numbers(row.unit(&degrees(steps)), property, [&mut steps])
                    && set(angle, Angle::from_512ths(steps))
            }
            ValueMut::Colour(colour) => row.colour(host, colour),
            ValueMut::Text(text) => row.text(text, MAX_TEXT),
            ValueMut::Operand(operand) => self.operand(row, operand),
            ValueMut::Choice(choice) => {
                let words =
                    Vec::from_iter(choice.words().iter().filter(|&&it| it != self.excluded));
                let labels = || words.iter().map(|word| label(word)).collect();
                let picked = row.with(|| drop_down(ui, "choice", &label(choice.word()), labels));
                let other = picked.map(|(at, _)| *words[at]).filter(|&it| it != choice.word());
                other.map(|word| choice.choose(word)).is_some()
            }
            ValueMut::Curve(curve) => {
                let purpose = match property.curve {
                    CurveKind::Factor => CurveSpec::FACTOR,
                    CurveKind::Turn => CurveSpec::TURN,
                    CurveKind::Ease => CurveSpec::EASE,
                };
                curve_editor(ui, "curve", curve, &purpose)
            }
            ValueMut::Gradient(gradient) => gradient_editor(ui, host, "gradient", gradient),
            ValueMut::Optional(optional) => self.optional(row, property, optional, custom),
            ValueMut::List(list) => self.list(property, list, custom),
            ValueMut::Map(map) => self.counts(property, map),
            ValueMut::Record(record) => self.record(record, custom),
        })
    }

    fn optional(
        self,
        row: PropertyRow<'_>,
        property: &Property,
        optional: &mut dyn Optional,
        custom: &mut CustomWidget<'_>,
    ) -> bool {
        let mut blank = optional.blank_inner();
        if let Some(text) = optional.inner().unwrap_or(&mut *blank).downcast::<String>() {
            let mut typed = text.clone();
            let changed = row.text(&mut typed, MAX_TEXT);
            match changed {
                true if typed.is_empty() => optional.clear(),
                true => optional.fill().assign(&typed),
                false => {}
            }
            return changed;
        }
        let mut is_set = optional.inner().is_some();
        let toggle = |optional: &mut dyn Optional, is_set: bool| match is_set {
            true => _ = property.start(optional.fill(), ""),
            false => optional.clear(),
        };
        if let ValueMut::Number(_) | ValueMut::Operand(_) = blank.value() {
            return row.with(|| {
                let is_toggled = self.ui.checkbox("##is", &mut is_set);
                is_toggled.then(|| toggle(optional, is_set));
                let number = match optional.inner().map(Reflect::value) {
                    Some(ValueMut::Number(number)) => number,
                    Some(ValueMut::Operand(operand)) => {
                        return self.operand(row.bare(), operand) || is_toggled;
                    }
                    _ => return is_toggled,
                };
                let [least, most] = property.limits(number);
                is_toggled.then(|| number.set(number.get().clamp(least, most)));
                numbers(row.bare(), property, [number]) || is_toggled
            });
        }
        let is_toggled = row.flag(&mut is_set);
        is_toggled.then(|| toggle(optional, is_set));
        let _id = self.ui.push_id(property.key);
        let rows = |inner| indented(self.ui, || self.value(property, inner, custom));
        optional.inner().is_some_and(rows) || is_toggled
    }
}

/// A row for one number, or for the two ends of a span.
fn numbers<const N: usize>(
    row: PropertyRow<'_>,
    property: &Property,
    all: [&mut dyn Number; N],
) -> bool {
    fn show<T: super::FieldNumber + Number, const N: usize>(
        row: PropertyRow<'_>,
        limits: [Amount; 2],
        all: [&mut dyn Number; N],
    ) -> bool {
        let typed = |amount| {
            let mut number = T::default();
            number.set(amount);
            number
        };
        let mut shown = all.each_ref().map(|number| typed(number.get()));
        let range = typed(limits[0])..=typed(limits[1]);
        let changed = match &mut shown[..] {
            [least, most] => row.span([least, most], range),
            one => row.number(&mut one[0], range),
        };
        all.into_iter().zip(shown).for_each(|(number, shown)| number.set(shown.get()));
        changed
    }
    let (limits, is_decimal) = (property.limits(all[0]), all[0].is_decimal());
    if is_decimal { show::<Fixed, N>(row, limits, all) } else { show::<i32, N>(row, limits, all) }
}
