//! The nodes that describe a wanted TOML value: which spellings match it, and how it is written
//! when new.

use glam::IVec2;
use toml_edit::{Array, InlineTable, Item, Value};
use twinray_fixed::{Angle, Fixed, Rgb};
use twinray_level::record::Layout;

use super::TableNode;
use crate::value::{colour_of, fixed_of};

/// A value.
#[derive(Clone)]
pub(crate) enum Node {
    Flag(bool),
    Whole(i64),
    Decimal(Fixed),
    Colour(Rgb),
    Text(String),
    /// One of a few words, in any letter case.
    Word(&'static str),
    /// Text that is written line by line, as it looks.
    Lines(String),
    List(Vec<Node>, Layout),
    Table(TableNode),
    /// Spellings that mean the same. The first is the one that is written.
    Either(Vec<Node>),
    /// A value whose old text is known to be right, and is kept. The node is written only if there
    /// is no old text.
    Kept(Box<Node>),
}

/// A type that can be written.
pub(crate) trait ToNode {
    fn to_node(self) -> Node;
}

impl Node {
    pub(crate) fn list(entries: impl IntoIterator<Item: ToNode>, layout: Layout) -> Self {
        Self::List(entries.into_iter().map(ToNode::to_node).collect(), layout)
    }

    /// Whether it is `false` or empty.
    pub(super) fn is_nothing(&self) -> bool {
        match self {
            Self::Flag(flag) => !flag,
            Self::Text(text) => text.is_empty(),
            Self::List(entries, _) => entries.is_empty(),
            Self::Table(table) => table.fields.iter().all(|field| field.value.is_nothing()),
            _ => false,
        }
    }

    /// The spelling that is written.
    pub(super) fn spelling(&self) -> &Self {
        match self {
            Self::Either(spellings) => spellings[0].spelling(),
            Self::Kept(node) => node.spelling(),
            plain => plain,
        }
    }

    pub(super) fn matches(&self, item: &Item) -> bool {
        match (self, item) {
            (_, Item::Value(value)) => self.matches_value(value),
            (Self::Kept(_), _) => true,
            (Self::Either(spellings), _) => spellings.iter().any(|node| node.matches(item)),
            (Self::Table(record), Item::Table(table)) => record.matches(table),
            (Self::List(nodes, _), Item::ArrayOfTables(tables)) => {
                let is_match = |(node, table): (&Self, &toml_edit::Table)| match node {
                    Self::Table(record) => record.matches(table),
                    _ => false,
                };
                nodes.len() == tables.len() && nodes.iter().zip(tables).all(is_match)
            }
            _ => false,
        }
    }

    fn matches_value(&self, value: &Value) -> bool {
        let number = || value.as_float().or(value.as_integer().map(|whole| whole as f64));
        match self {
            Self::Flag(flag) => value.as_bool() == Some(*flag),
            Self::Whole(whole) => number() == Some(*whole as f64),
            Self::Decimal(fixed) => number().and_then(fixed_of) == Some(*fixed),
            Self::Colour(colour) => value.as_str().and_then(colour_of) == Some(*colour),
            Self::Text(text) | Self::Lines(text) => value.as_str() == Some(text),
            Self::Word(word) => value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word)),
            Self::List(nodes, _) => value.as_array().is_some_and(|array| {
                nodes.len() == array.len()
                    && nodes.iter().zip(array).all(|(node, value)| node.matches_value(value))
            }),
            Self::Table(record) => value.as_inline_table().is_some_and(|it| record.matches(it)),
            Self::Either(spellings) => spellings.iter().any(|node| node.matches_value(value)),
            Self::Kept(_) => true,
        }
    }

    pub(super) fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Decimal(fixed) => decimal(*fixed),
            Self::Colour(colour) => format!("#{:06x}", colour.0).into(),
            Self::Word(word) => (*word).into(),
            // A string with a line break would otherwise be spread over lines.
            Self::Text(text) => {
                string_value(text, &serde_json::Value::from(text.as_str()).to_string())
            }
            Self::Lines(text) => string_value(text, &format!("'''\n{text}'''")),
            Self::List(nodes, layout) => {
                let mut array = Array::from_iter(nodes.iter().map(Self::to_value));
                if *layout != Layout::Inline && !array.is_empty() {
                    array.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n  "));
                    array.set_trailing_comma(true);
                    array.set_trailing("\n");
                }
                array.into()
            }
            Self::Table(record) => {
                let needed = record.fields.iter().filter(|field| !field.is_default);
                let pairs = needed.map(|field| (&field.key, field.value.to_value()));
                InlineTable::from_iter(pairs).into()
            }
            Self::Either(_) | Self::Kept(_) => self.spelling().to_value(),
        }
    }
}

/// A string value for `text`. It is spelt as `source` if TOML reads that as `text`, and otherwise
/// in the library's default way.
fn string_value(text: &str, source: &str) -> Value {
    let value = source.parse::<Value>().ok();
    value.filter(|value| value.as_str() == Some(text)).unwrap_or_else(|| text.into())
}

/// A value with the fewest decimals that read back as `number`. Five are always enough.
fn decimal(number: Fixed) -> Value {
    #[expect(clippy::float_arithmetic, reason = "dividing by 2^16 is exact on every platform")]
    let exact = f64::from(number.0) / f64::from(Fixed::ONE.0);
    let rounded = (0..=5).filter_map(|places| format!("{exact:.places$}").parse::<Value>().ok());
    let mut enough = rounded.filter(|value| Node::Decimal(number).matches_value(value));
    enough.next().unwrap_or_else(|| exact.into())
}

macro_rules! to_node {
    ($($type:ty => $convert:expr,)+) => {
        $(impl ToNode for $type {
            fn to_node(self) -> Node {
                ($convert)(self)
            }
        })+
    };
}

to_node! {
    Node => |node| node,
    TableNode => Node::Table,
    bool => Node::Flag,
    i32 => |whole: i32| Node::Whole(whole.into()),
    u32 => |whole: u32| Node::Whole(whole.into()),
    usize => |whole| Node::Whole(whole as i64),
    &str => |text: &str| Node::Text(text.into()),
    &String => |text: &String| Node::Text(text.clone()),
    IVec2 => |pair: IVec2| Node::list(pair.to_array(), Layout::Inline),
    Angle => |angle: Angle| {
        let steps = i64::from(angle.to_512ths());
        Node::Either([steps, steps - 512, steps + 512].map(Node::Whole).into())
    },
}
