//! What is known about one key of a record.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::{Amount, Choice, Number, Record, Reflect, ValueMut, Visitor};

/// One key of a record: everything about it but its value. In an `Option`, a list or a map, what it
/// says of values holds for those inside. Each field is set by the method with a similar name.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the methods that set them describe them")]
pub struct Property {
    pub key: &'static str,
    pub help: &'static str,
    pub presence: Presence,
    pub reference: Option<Reference>,
    pub range: Option<[Amount; 2]>,
    /// From [`at_least`](Self::at_least) and [`at_most`](Self::at_most).
    bounds: [Amount; 2],
    pub count: [usize; 2],
    pub unit: &'static str,
    pub curve: CurveKind,
    /// What the key is [only for](Self::only_for), if this record is something else.
    pub only_for: Option<&'static str>,
    pub is_relevant: bool,
    pub is_prose: bool,
    pub is_file_name: bool,
    pub keeps_empty: bool,
    pub is_partial: bool,
    /// From [`overriding`](Self::overriding).
    pub is_override: bool,
    pub starts_as: Option<Constructor>,
    pub tag: Option<Tag>,
    pub section: &'static str,
    pub layout: Layout,
    pub format: i64,
}

/// A function that makes the value which a new entry of this name starts as.
type Constructor = fn(&str) -> Box<dyn Reflect>;

/// Whether a file must give a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It has a default.
    Optional,
    /// It is required, given the values of the keys before it.
    Needed,
    /// It is always required.
    Required,
}

/// What a value refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "most are named after what they refer to")]
pub enum Reference {
    // By the name of a file.
    Texture,
    /// A texture that shows what is behind its transparent pixels.
    MaskedTexture,
    Sprite,
    /// A state of the sprite that the record has named before it.
    State,
    Sound,
    Level,
    Font,
    // By the name of an entry.
    Kind,
    /// A kind that is a pickup.
    Pickup,
    /// A pickup that is carried.
    Item,
    Effect,
    Prefab,
    Key,
    Ammo,
    Weapon,
    Dialog,
    // By the name that any number of the level's parts may have.
    ThingName,
    LightName,
    EmitterName,
    CutsceneName,
    TriggerName,
    /// A variable that is read.
    Variable,
    /// A variable that is set or added to.
    WrittenVariable,
    /// A name in a text's placeholder, which is a variable if the game has one of that name.
    ShownVariable,
    // By an index of one of the level's lists. Files may use the entry's name.
    Thing,
    Emitter,
    Cutscene,
    Transition,
    /// One of the cutscene's strings, which is shown.
    Subtitle,
    /// One of the cutscene's strings, which names a sound.
    SoundName,
    // By a pair of numbers.
    /// A point of the level, in world units.
    Position,
    Cell,
    /// A cell that holds a door.
    Door,
}

impl Reference {
    /// Those that [`Level::names`](crate::Level::names) lists.
    pub const LEVEL_NAMES: [Self; 6] = [
        Self::ThingName,
        Self::LightName,
        Self::EmitterName,
        Self::CutsceneName,
        Self::TriggerName,
        Self::Dialog,
    ];

    /// What messages call the thing that is referred to.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Texture | Self::MaskedTexture => "texture",
            Self::Sprite => "sprite",
            Self::State => "state",
            Self::Sound => "sound",
            Self::Level => "level",
            Self::Font => "font",
            Self::Kind => "kind",
            Self::Pickup => "pickup",
            Self::Effect => "effect",
            Self::Prefab => "prefab",
            Self::Key => "key",
            Self::Ammo => "ammunition",
            Self::Weapon => "weapon",
            Self::Dialog => "dialog",
            Self::Item => "item",
            Self::Thing | Self::ThingName => "thing",
            Self::LightName => "light",
            Self::Emitter | Self::EmitterName => "emitter",
            Self::Cutscene | Self::CutsceneName => "cutscene",
            Self::TriggerName => "trigger",
            Self::Variable | Self::WrittenVariable | Self::ShownVariable => "variable",
            Self::Transition => "transition",
            Self::Subtitle | Self::SoundName => "string",
            Self::Position => "position",
            Self::Cell => "cell",
            Self::Door => "door",
        }
    }
}

/// How a file says which variant of an enum a record holds. A record has at most one tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// With a key whose value is the variant's word, as in `do = "move"`.
    Word,
    /// By having the variant's word as a key, as in `door = "oak"`. The tag's own key is not written.
    Key,
}

/// How a list or a table is laid out when it is first written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// On one line.
    Inline,
    /// An entry a line.
    Rows,
    /// Under a header, and likewise each of its entries.
    Sections,
}

/// What a curve's values do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveKind {
    /// They multiply something.
    Factor,
    /// They are added to an angle.
    Turn,
    /// They give the progress of a change. Files have names for some such curves.
    Ease,
}

impl Property {
    /// An optional key that allows any value of its type.
    pub const fn new(key: &'static str, help: &'static str) -> Self {
        Self {
            key,
            help: help.trim_ascii(),
            presence: Presence::Optional,
            reference: None,
            range: None,
            bounds: [Amount(i64::MIN), Amount(i64::MAX)],
            count: [0, usize::MAX],
            unit: "",
            curve: CurveKind::Factor,
            only_for: None,
            is_relevant: true,
            is_prose: false,
            is_file_name: false,
            keeps_empty: false,
            is_partial: false,
            is_override: false,
            starts_as: None,
            tag: None,
            section: "",
            layout: Layout::Inline,
            format: 1,
        }
    }

    /// Makes the key required. Its default is then only a placeholder, and Studio's initial value.
    /// An `Option` may be given as empty, with a warning.
    pub const fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    /// Makes the key required if `is_needed`.
    pub const fn required_if(self, is_needed: bool) -> Self {
        Self { presence: if is_needed { Presence::Needed } else { Presence::Optional }, ..self }
    }

    /// Sets what the value names. The name is then validated, offered in Studio, updated by
    /// renames, and loaded if it is an asset.
    pub const fn refers_to(self, reference: Reference) -> Self {
        Self { reference: Some(reference), ..self }
    }

    /// Sets the range of its numbers. An angle that has a range does not wrap round.
    pub fn range<T: Number>(self, range: RangeInclusive<T>) -> Self {
        Self { range: Some([range.start().get(), range.end().get()]), ..self }
    }

    /// A lower bound that depends on another key.
    pub fn at_least(self, least: impl Number) -> Self {
        Self { bounds: [least.get(), self.bounds[1]], ..self }
    }

    /// An upper bound that depends on another key.
    pub fn at_most(self, most: impl Number) -> Self {
        Self { bounds: [self.bounds[0], most.get()], ..self }
    }

    /// How many entries a list or a map can have.
    pub const fn count(self, count: RangeInclusive<usize>) -> Self {
        Self { count: [*count.start(), *count.end()], ..self }
    }

    /// Sets the unit of its numbers, in the plural.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// What a curve's values do, if they are not factors.
    pub const fn curve(self, curve: CurveKind) -> Self {
        Self { curve, ..self }
    }

    /// Restricts the key to the records that `owner` describes. Unless this record `is_one`, the
    /// value must be `false`, `None` or empty.
    pub const fn only_for(self, owner: &'static str, is_one: bool) -> Self {
        Self { only_for: if is_one { None } else { Some(owner) }, is_relevant: is_one, ..self }
    }

    /// Studio hides it unless it `is_relevant`. It may still have a value.
    pub const fn shown_if(self, is_relevant: bool) -> Self {
        Self { is_relevant, ..self }
    }

    /// Marks it as text that players see, of at most [`MAX_TEXT`](crate::limits::MAX_TEXT)
    /// characters.
    pub const fn prose(self) -> Self {
        Self { is_prose: true, ..self }
    }

    /// Marks it as the name of a file, with no folder.
    pub const fn file_name(self) -> Self {
        Self { is_file_name: true, ..self }
    }

    /// Makes `""` a real value of this optional text. For other optional texts, `""` means `None`.
    pub const fn keeps_empty(self) -> Self {
        Self { keeps_empty: true, ..self }
    }

    /// Makes a file modify the existing value instead of replacing it: it adds to a map, and may
    /// omit required keys.
    pub const fn partial(self) -> Self {
        Self { is_partial: true, ..self }
    }

    /// The same key in an override, where it has no default and depends on no other key. A file
    /// can say `None` there with `false`, whatever the type.
    pub fn overriding(self) -> Self {
        let plain = Self::new(self.key, self.help);
        let Self { presence, bounds, only_for, is_relevant, tag, .. } = plain;
        Self { presence, bounds, only_for, is_relevant, tag, is_override: true, ..self }
    }

    /// What a new value starts from, in place of a blank one. A map gives it the entry's name.
    pub const fn starts_as(self, start: fn(&str) -> Box<dyn Reflect>) -> Self {
        Self { starts_as: Some(start), ..self }
    }

    /// The heading that Studio shows it under.
    pub const fn section(self, section: &'static str) -> Self {
        Self { section, ..self }
    }

    /// How it is laid out when it is first written.
    pub const fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// The `format` of files that added the key.
    pub const fn since(self, format: i64) -> Self {
        Self { format, ..self }
    }

    /// Hands the field to `describe`, which can present it as any number of keys. It must be the
    /// last option.
    pub fn via<T>(self, describe: fn(&mut T, Self, &mut Visitor<'_>) -> bool) -> CustomProperty<T> {
        CustomProperty(self, describe)
    }

    /// The field is a record whose keys are in the same table as this one's. It must be the last
    /// option.
    pub fn flatten<T: Record>(self) -> CustomProperty<T> {
        self.via(|record, _, visitor| record.describe(visitor))
    }

    /// The field is a position, which files write as the keys `x` and `y`. It must be the last
    /// option.
    pub fn coordinates(self) -> CustomProperty<IVec2> {
        self.via(|position, property, visitor| {
            if !visitor.scope.is_file {
                return property.visit(position, visitor);
            }
            let axis = |key| Self { key, reference: None, ..property.required() };
            axis("x").visit(&mut position.x, visitor) | axis("y").visit(&mut position.y, visitor)
        })
    }

    /// The field is not a key of this record. It must be the last option.
    pub fn no_key<T>(self) -> CustomProperty<T> {
        self.via(|_, _, _| false)
    }

    /// Shows `visitor` this key with its `value`, and returns whether it set that.
    pub fn visit(self, value: &mut dyn Reflect, visitor: &mut Visitor<'_>) -> bool {
        (visitor.each)(self, value)
    }

    /// Shows `visitor` which variant `value` is, and returns whether it chose another. The caller
    /// goes on to show the fields of that variant.
    pub fn tag(self, tag: Tag, value: &mut dyn Choice, visitor: &mut Visitor<'_>) -> bool {
        let mut shown = Word { all: value.words(), chosen: value.word() };
        Self { tag: Some(tag), ..self }.visit(&mut shown, visitor);
        let is_other = shown.chosen != value.word();
        if is_other {
            value.choose(shown.chosen);
        }
        is_other
    }

    /// The property of each entry of this list or map.
    pub fn entry(&self) -> Self {
        let layout = if self.layout == Layout::Sections { self.layout } else { Layout::Inline };
        Self { layout, is_partial: false, starts_as: None, count: [0, usize::MAX], ..*self }
    }

    /// Makes a `value` that has just been added what it [starts as](Self::starts_as).
    pub fn start<'a>(&self, value: &'a mut dyn Reflect, name: &str) -> &'a mut dyn Reflect {
        if let Some(start) = self.starts_as {
            value.assign(&*start(name));
        }
        value
    }

    /// The least and the most that `number` can be, given the record's other keys. If those leave
    /// no valid value, one of them is wrong, so they are ignored.
    pub fn limits(&self, number: &dyn Number) -> [Amount; 2] {
        let [least, most] = self.range.unwrap_or(number.capacity());
        let narrowed = [least.max(self.bounds[0]), most.min(self.bounds[1])];
        if narrowed[0] <= narrowed[1] { narrowed } else { [least, most] }
    }
}

/// A property whose field is described by a function.
pub struct CustomProperty<T>(Property, fn(&mut T, Property, &mut Visitor<'_>) -> bool);

impl<T> CustomProperty<T> {
    /// Shows `visitor` the keys of `field`, and returns whether later keys must follow a change.
    pub fn visit(self, field: &mut T, visitor: &mut Visitor<'_>) -> bool {
        (self.1)(field, self.0, visitor)
    }
}

/// The value of a tag: a variant without its fields.
#[derive(Clone, Default, PartialEq)]
struct Word {
    all: &'static [&'static str],
    chosen: &'static str,
}

impl Reflect for Word {
    fn blank() -> Self {
        Self::default()
    }

    fn value(&mut self) -> ValueMut<'_> {
        ValueMut::Choice(self)
    }
}

impl Choice for Word {
    fn words(&self) -> &'static [&'static str] {
        self.all
    }

    fn word(&self) -> &'static str {
        self.chosen
    }

    fn choose(&mut self, word: &'static str) {
        self.chosen = word;
    }
}
