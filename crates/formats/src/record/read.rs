//! The TOML reader for any record. It starts from the record's defaults, and sets each key that the
//! table has.
//!
//! It refuses what cannot be stored or could be misread. Ranges and names are left to validation,
//! which levels from other formats need too.

use glam::IVec2;
use twinray_effects::Curve;
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_level::limits::MAX_NESTING;
use twinray_level::record::{
    Amount, Choice, CurveKind, Number, Presence, Property, Reference, Reflect, Scope, Tag,
    ValueMut, Variant,
};
use twinray_level::{Command, CommandKind, Cutscene, Level, Operand, Rules};

use super::EASES;
use super::indices::{NAMED_LISTS, NameIndex, StringTable, names_in};
use crate::error::{Error, Result, quoted, suggestion};
use crate::value::{FromValue, Table, Value};

/// Characters in the name of an image.
const MAX_IMAGE_NAME: usize = 255;

/// Reads the records of one file.
#[derive(Default)]
pub(crate) struct Reader<'a> {
    rules: Option<&'a Rules>,
    names: Vec<NameIndex>,
    /// The strings of the cutscene that is being read.
    strings: StringTable,
    /// The nesting depth of the table that is being read.
    depth: usize,
}

impl<'a> Reader<'a> {
    /// For records whose things have their defaults from `rules`.
    pub(crate) fn new(rules: &'a Rules) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }

    /// For a level's `file`, which is played by `rules`. The parts of its instances are in `placed`.
    pub(crate) fn for_level(file: Table<'_>, rules: &'a Rules, placed: &Level) -> Self {
        let names = NAMED_LISTS.map(|(reference, key)| {
            let name = |entry: Value<'_>| Some(entry.child("name")?.text().ok()?.to_owned());
            let entries = file.each(key).into_iter().flatten();
            let own = entries.map(|entry| name(entry).unwrap_or_default());
            NameIndex::new(reference, own.chain(names_in(placed, reference)).collect())
        });
        Self { rules: Some(rules), names: names.into(), ..Self::default() }
    }

    /// Sets the keys of `record` that are in `table`, which may have others too.
    pub(crate) fn keys(&mut self, table: Table<'_>, record: &mut dyn Reflect) -> Result<()> {
        self.keys_where(table, record, |_| true)
    }

    /// Like [`keys`](Self::keys), but sets only the `wanted` ones.
    pub(crate) fn keys_where(
        &mut self,
        table: Table<'_>,
        record: &mut dyn Reflect,
        wanted: fn(&str) -> bool,
    ) -> Result<()> {
        self.set_keys(table, record, false, wanted, &mut Vec::new())
    }

    /// Sets `record` from a table that has no other keys.
    pub(crate) fn record(&mut self, value: Value<'_>, record: &mut dyn Reflect) -> Result<()> {
        self.value(&Property::new("", ""), value, record)
    }

    fn table(
        &mut self,
        value: Value<'_>,
        record: &mut dyn Reflect,
        is_partial: bool,
    ) -> Result<()> {
        let (entries, table, mut known) = (value.entries()?, Table(value), Vec::new());
        if record.downcast::<Cutscene>().is_some() {
            self.strings = StringTable::new(table.or("strings", Vec::new())?);
        }
        // Validation has the exact limit. This keeps the stack small until then.
        if self.depth > 2 * MAX_NESTING {
            return Err(value.error(format_args!(
                "this is nested over {MAX_NESTING} deep, which is the limit"
            )));
        }
        self.depth += 1;
        let outcome = self.set_keys(table, record, is_partial, |_| true, &mut known);
        self.depth -= 1;
        let strays = entries.filter(|entry| !known.contains(&entry.key));
        if let Some(stray) = strays.min_by_key(|entry| entry.offset()) {
            // A misspelt key is the likely cause of one that is missing, so it is reported first.
            let variants = Scope::file(self.rules).variants(record);
            value.table(&keys_of(&variants))?;
            return outcome.and(Err(misplaced(stray, &variants)));
        }
        if let Some(Cutscene { strings, commands, .. }) = record.downcast() {
            *strings = std::mem::take(&mut self.strings).list;
            if commands.last().is_some_and(|last| last.kind != CommandKind::End) {
                commands.push(Command::new(Command::earliest_end(commands), CommandKind::End));
            }
        }
        outcome
    }

    fn set_keys(
        &mut self,
        table: Table<'_>,
        record: &mut dyn Reflect,
        is_partial: bool,
        wanted: fn(&str) -> bool,
        known: &mut Vec<&'static str>,
    ) -> Result<()> {
        Scope::file(self.rules).try_visit(record, |property, field| {
            if !wanted(property.key) {
                return Ok(false);
            }
            let is_required = property.presence != Presence::Optional && !is_partial;
            if let (Some(Tag::Key), ValueMut::Choice(choice)) = (property.tag, field.value()) {
                return choose_by_key(table, choice, is_required).map(|()| false);
            }
            known.push(property.key);
            if !is_required && table.get(property.key).is_none() {
                // A kind's default sprite has the kind's name, which may be too long.
                let default = field.downcast::<Option<String>>().and_then(|name| name.as_deref());
                return check_image(&property, default.unwrap_or(""), table.0).map(|()| false);
            }
            let value = table.require(property.key)?;
            if property.count[1] < usize::MAX {
                table.limit(property.key, property.count[1])?;
            }
            self.value(&property, value, field)?;
            match property.only_for {
                Some(owner) if !field.is_nothing() => {
                    Err(value.key_error(format_args!("{} is only for {owner}", quoted(value.key))))
                }
                _ => Ok(true),
            }
        })
    }

    fn value(&mut self, property: &Property, value: Value<'_>, to: &mut dyn Reflect) -> Result<()> {
        match to.value() {
            ValueMut::Flag(flag) => *flag = bool::from_value(value)?,
            ValueMut::Number(number) => self.number(property, value, number)?,
            ValueMut::Span(ends) => {
                let values = if value.is_list() { value.pair() } else { Ok([value; 2]) };
                let values = values.map_err(|_| value.must_be("one number, or [least, most]"))?;
                for (value, end) in values.into_iter().zip(ends) {
                    self.number(property, value, end)?;
                }
            }
            ValueMut::Pair(pair) => *pair = IVec2::from_value(value)?,
            ValueMut::Angle(angle) => *angle = read_angle(property, value)?,
            ValueMut::Colour(colour) => *colour = Rgb::from_value(value)?,
            ValueMut::Text(text) => *text = self.text(property, value)?.into(),
            ValueMut::Operand(operand) => *operand = read_operand(value)?,
            ValueMut::Choice(choice) => {
                let words = Vec::from_iter(choice.words().iter().map(|&word| (word, word)));
                choice.choose(value.choice(&words)?);
            }
            ValueMut::Curve(curve) if value.number().is_some() => {
                *curve = Curve::constant(Fixed::from_value(value)?);
            }
            ValueMut::Curve(curve) if property.curve == CurveKind::Ease && value.is_text() => {
                *curve = value.choice(&EASES)?();
            }
            ValueMut::Curve(curve) => self.value(property, value, &mut curve.keys)?,
            ValueMut::Gradient(gradient) => self.value(property, value, &mut gradient.stops)?,
            ValueMut::Optional(optional) => {
                let is_none = match optional.fill().value() {
                    _ if property.is_override && value.flag() == Some(false) => true,
                    ValueMut::Text(_) => !property.keeps_empty && value.text()?.is_empty(),
                    ValueMut::Record(_) | ValueMut::Pair(_) => value.flag() == Some(false),
                    _ => false,
                };
                if is_none {
                    optional.clear();
                } else if !(value.flag() == Some(true) && self.has_only_defaults(optional.fill())) {
                    self.value(property, value, optional.fill())?;
                }
            }
            ValueMut::List(list) => {
                list.keep(&mut |_| false);
                value
                    .list()?
                    .try_for_each(|entry| self.value(&property.entry(), entry, list.add()))?;
            }
            ValueMut::Map(map) => {
                if !property.is_partial {
                    map.clear();
                }
                for entry in value.entries()? {
                    if map.find(entry.key).is_none() {
                        property.start(map.add(entry.key), entry.key);
                    }
                    self.value(&property.entry(), entry, map.add(entry.key))?;
                }
            }
            ValueMut::Record(record) => {
                self.table(value, property.start(record, ""), property.is_partial)?;
            }
        }
        Ok(())
    }

    /// Whether `value` is a record that needs no key, so that `true` can stand for it.
    fn has_only_defaults(&self, value: &mut dyn Reflect) -> bool {
        let properties = Scope::file(self.rules).properties(value);
        !properties.is_empty() && properties.iter().all(|(it, _)| it.presence == Presence::Optional)
    }

    fn number(&mut self, property: &Property, value: Value<'_>, to: &mut dyn Number) -> Result<()> {
        let names = self.names.iter().find(|names| Some(names.reference) == property.reference);
        let amount = match (names, property.reference) {
            (Some(names), _) => names.find(value)?.get(),
            (_, Some(Reference::Subtitle | Reference::SoundName)) => {
                self.strings.find(value)?.get()
            }
            (_, Some(Reference::Thing | Reference::Cutscene)) => {
                let advice = "is only for a level's own trigger; use `when = \"use\"` or an action";
                return Err(value.key_error(format_args!("{} {advice}", quoted(value.key))));
            }
            _ if to.is_decimal() => Fixed::from_value(value)?.get(),
            _ => i32::from_value(value)?.get(),
        };
        let [least, most] = to.capacity();
        if !(least..=most).contains(&amount) {
            let [least, most] = property.range.unwrap_or([least, most]);
            return Err(value.must_be(format_args!("a whole number from {least} to {most}")));
        }
        to.set(amount);
        Ok(())
    }

    fn text<'v>(&self, property: &Property, value: Value<'v>) -> Result<&'v str> {
        let text = value.text()?;
        match (property.reference, self.rules) {
            // The keys that follow take their defaults from the kind.
            (Some(Reference::Kind), Some(rules)) if !rules.kinds.contains_key(text) => {
                let advice = suggestion(text, rules.kinds.keys().map(String::as_str));
                Err(value
                    .error(format!("the game has no kind of thing {}; {advice}", quoted(text))))
            }
            _ => check_image(property, text, value).map(|()| text),
        }
    }
}

/// An image's name is copied into every tile or thing that shows it, so one that is too long for
/// any file is refused at once.
fn check_image(property: &Property, name: &str, place: Value<'_>) -> Result<()> {
    use Reference::{MaskedTexture, Sprite, Texture};
    let is_image = matches!(property.reference, Some(Texture | MaskedTexture | Sprite));
    if is_image && name.chars().nth(MAX_IMAGE_NAME).is_some() {
        let most = MAX_IMAGE_NAME;
        return Err(place.error(format!("the name of an image has at most {most} characters")));
    }
    Ok(())
}

fn read_operand(value: Value<'_>) -> Result<Operand> {
    match value.text() {
        Ok(name) if name.is_empty() || name.trim().parse::<f64>().is_ok_and(f64::is_finite) => {
            Err(value.must_be("a variable's name in quotes, or a number without them"))
        }
        Ok(name) => Ok(Operand::Variable(name.into())),
        Err(_) => value.within(i32::MIN..=i32::MAX).map(Operand::Number),
    }
}

fn read_angle(property: &Property, value: Value<'_>) -> Result<Angle> {
    let Some(range) = property.range else { return Angle::from_value(value) };
    let [least, most] = range.map(|end| Amount::whole(end) as i32);
    value.within(least..=most).map(Angle::from_512ths)
}

/// Chooses the variant whose word is a key of `table`.
fn choose_by_key(table: Table<'_>, choice: &mut dyn Choice, is_required: bool) -> Result<()> {
    let mut given = choice.words().iter().filter_map(|&word| Some((word, table.get(word)?)));
    match (given.next(), given.next()) {
        (Some((first, _)), Some((second, value))) => {
            Err(value
                .key_error(format!("\"{first}\" and \"{second}\" cannot go together; keep one")))
        }
        (Some((word, _)), None) => {
            choice.choose(word);
            Ok(())
        }
        (None, _) if is_required => {
            let words = choice.words().join(", ");
            Err(table.0.error(format_args!("this table needs one of the keys {words}")))
        }
        (None, _) => Ok(()),
    }
}

/// The keys that any of `variants` can have in a file, once each.
fn keys_of(variants: &[Variant]) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for (property, _) in variants.iter().flat_map(|variant| &variant.properties) {
        if property.tag != Some(Tag::Key) && !keys.contains(&property.key) {
            keys.push(property.key);
        }
    }
    keys
}

/// The error for a key that belongs to a different variant than its table's.
fn misplaced(stray: Value<'_>, variants: &[Variant]) -> Error {
    let has_it = |variant: &&Variant| variant.properties.iter().any(|(it, _)| it.key == stray.key);
    let tags = Vec::from_iter(variants.iter().filter(has_it).filter_map(|variant| variant.tag));
    let describe = |(tag, word): &(Property, &str)| match tag.tag {
        Some(Tag::Key) if tags.len() == 1 => format!("a {word}; add {word} = \"NAME\""),
        Some(Tag::Key) => format!("\"{word}\""),
        _ => format!("{} = \"{word}\"", tag.key),
    };
    let owners = Vec::from_iter(tags.iter().map(describe)).join(" or ");
    stray.key_error(format_args!("{} is only for {owners}", quoted(stray.key)))
}
