//! Builds a [`Tree`] from the parser's events. The parser checks the syntax, and this checks that
//! no key or table is defined twice.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source, Span};

use super::{NodeId, TableOrigin, Tree, TreeNode, TreeValue};

/// More than fit in a valid level, whose densest part takes 27 bytes for 4 keys. With it, parsing
/// 8 MiB takes under 450 MB.
const MAX_KEYS: usize = 1_400_000;
/// How deep lists and tables may nest, and how many parts a dotted key may have, as in `toml`.
const MAX_DEPTH: u32 = 80;

/// Why parsing stopped.
pub(crate) enum TreeError {
    /// The text is not TOML at this offset, for this reason.
    NotToml(usize, String),
    /// The text has more keys than this.
    TooManyKeys(usize),
}

type Key<'a> = (Cow<'a, str>, Span);

struct TreeBuilder<'a> {
    tree: Tree<'a>,
    /// The table of the last header.
    section: NodeId,
    /// The lists and inline tables that are not closed yet, outermost first.
    open: Vec<NodeId>,
    /// The parts of the dotted key that is being read.
    path: Vec<Key<'a>>,
    /// The opening bracket of the last header.
    header: Span,
}

impl<'a> Tree<'a> {
    /// Parses `text`. After a failure, the tree holds what came before it.
    pub(crate) fn parse(text: &'a str) -> (Self, Option<TreeError>) {
        let root = TreeNode { span: 0..0, link: 0, data: TreeValue::Table(TableOrigin::Header) };
        let mut builder = TreeBuilder {
            tree: Self { text, nodes: vec![root], keys: BTreeMap::new(), strings: Vec::new() },
            section: Self::ROOT,
            open: Vec::new(),
            path: Vec::new(),
            header: Span::default(),
        };
        let (syntax_error, mut failure) = (OnceCell::new(), None);
        let mut receive = |event| {
            if failure.is_none() && syntax_error.get().is_none() {
                failure = builder.receive(event).err();
            }
        };
        let source = Source::new(text);
        let mut receiver = ValidateWhitespace::new(&mut receive, source);
        let mut receiver = RecursionGuard::new(&mut receiver, MAX_DEPTH);
        let mut report = |error: ParseError| drop(syntax_error.set(error));
        parse_document(&source.lex().into_vec(), &mut receiver, &mut report);
        // A syntax error is reported first, since it causes the other errors near it.
        (builder.tree, syntax_error.into_inner().map(TreeError::from).or(failure))
    }
}

impl<'a> TreeBuilder<'a> {
    fn receive(&mut self, event: Event) -> Result<(), TreeError> {
        let span = event.span();
        match event.kind() {
            EventKind::SimpleKey | EventKind::Scalar => self.decode(event)?,
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => self.header = span,
            EventKind::StdTableClose => self.start_table(self.header.append(span))?,
            EventKind::ArrayTableClose => self.start_list_entry(self.header.append(span))?,
            EventKind::InlineTableOpen => {
                let table = self.add_value(span, TreeValue::Table(TableOrigin::Inline))?;
                self.open.push(table);
            }
            EventKind::ArrayOpen => {
                let list = self.add_value(span, TreeValue::Bare)?;
                self.node(list).data = TreeValue::List { last: list, has_headers: false };
                self.open.push(list);
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                if let Some(closed) = self.open.pop() {
                    self.node(closed).span.end = span.end() as u32;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes in one part of a key, or a scalar.
    fn decode(&mut self, event: Event) -> Result<(), TreeError> {
        let raw = Source::new(self.tree.text).get(event).expect("the event is of this text");
        let (mut decoded, mut error) = (Cow::Borrowed(""), None::<ParseError>);
        if event.kind() == EventKind::SimpleKey {
            raw.decode_key(&mut decoded, &mut error);
            self.path.push((decoded, event.span()));
        } else if raw.decode_scalar(&mut decoded, &mut error) == ScalarKind::String {
            self.tree.strings.push(decoded);
            self.add_value(event.span(), TreeValue::String(self.tree.strings.len() as u32 - 1))?;
        } else {
            self.add_value(event.span(), TreeValue::Bare)?;
        }
        error.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Adds a value to the open list, or else under the key that has been read.
    fn add_value(&mut self, span: Span, data: TreeValue) -> Result<NodeId, TreeError> {
        let container = self.open.last().copied().unwrap_or(self.section);
        if self.tree.is_list(container) {
            return Ok(self.append(container, span, data));
        }
        let (table, key) = self.follow_path(container, TableOrigin::Dotted, span)?;
        // A dotted key may not add to the last entry of a list.
        let is_dotted = self.node(table).data == TreeValue::Table(TableOrigin::Dotted);
        let place = key.1;
        match self.entry(table, key, span, data)? {
            (id, true) if table == container || is_dotted => Ok(id),
            _ => Err(duplicate(place)),
        }
    }

    /// Handles `[header]`.
    fn start_table(&mut self, span: Span) -> Result<(), TreeError> {
        let (parent, key) = self.follow_path(Tree::ROOT, TableOrigin::Implicit, span)?;
        let (place, implicit) = (key.1, TreeValue::Table(TableOrigin::Implicit));
        (self.section, _) = self.entry(parent, key, span, implicit)?;
        if self.node(self.section).data != implicit {
            return Err(duplicate(place));
        }
        *self.node(self.section) = node(span, place.start(), TreeValue::Table(TableOrigin::Header));
        Ok(())
    }

    /// Handles `[[header]]`.
    fn start_list_entry(&mut self, span: Span) -> Result<(), TreeError> {
        let (parent, key) = self.follow_path(Tree::ROOT, TableOrigin::Implicit, span)?;
        let place = key.1;
        let (list, is_new) = self.entry(parent, key, span, TreeValue::Bare)?;
        if is_new {
            self.node(list).data = TreeValue::List { last: list, has_headers: true };
        } else if !matches!(self.node(list).data, TreeValue::List { has_headers: true, .. }) {
            return Err(duplicate(place));
        }
        self.section = self.append(list, span, TreeValue::Table(TableOrigin::Header));
        Ok(())
    }

    /// Follows the key that has been read from `table`, and gives its last part with the table
    /// that holds that part. The tables on the way are made by `definition` if need be.
    fn follow_path(
        &mut self,
        mut table: NodeId,
        definition: TableOrigin,
        value: Span,
    ) -> Result<(NodeId, Key<'a>), TreeError> {
        let mut path = std::mem::take(&mut self.path);
        let last = path.pop().ok_or_else(|| TreeError::NotToml(value.start(), "no key".into()))?;
        for key in path {
            let place = key.1;
            (table, _) = self.entry(table, key, place, TreeValue::Table(definition))?;
            match &mut self.node(table).data {
                TreeValue::Table(old @ TableOrigin::Implicit) => *old = definition,
                TreeValue::Table(TableOrigin::Dotted) => {}
                TreeValue::Table(TableOrigin::Header) if definition == TableOrigin::Implicit => {}
                TreeValue::List { last, has_headers: true } => table = *last,
                _ => return Err(duplicate(place)),
            }
        }
        Ok((table, last))
    }

    /// What `table` has under `key`, and whether that has just been made of `span` and `data`.
    fn entry(
        &mut self,
        table: NodeId,
        (key, place): Key<'a>,
        span: Span,
        data: TreeValue,
    ) -> Result<(NodeId, bool), TreeError> {
        let Tree { nodes, keys, .. } = &mut self.tree;
        if keys.len() > MAX_KEYS {
            return Err(TreeError::TooManyKeys(MAX_KEYS));
        }
        Ok(match keys.entry((table, key)) {
            Entry::Occupied(old) => (*old.get(), false),
            Entry::Vacant(gap) => {
                nodes.push(node(span, place.start(), data));
                (*gap.insert(NodeId(nodes.len() as u32 - 1)), true)
            }
        })
    }

    fn append(&mut self, list: NodeId, span: Span, data: TreeValue) -> NodeId {
        let id = NodeId(self.tree.nodes.len() as u32);
        let TreeValue::List { last, .. } = &mut self.node(list).data else {
            unreachable!("its callers have checked that it is a list")
        };
        let previous = std::mem::replace(last, id);
        self.tree.nodes.push(node(span, previous.0 as usize, data));
        id
    }

    fn node(&mut self, id: NodeId) -> &mut TreeNode {
        &mut self.tree.nodes[id.0 as usize]
    }
}

fn node(span: Span, link: usize, data: TreeValue) -> TreeNode {
    TreeNode { span: span.start() as u32..span.end() as u32, link: link as u32, data }
}

fn duplicate(key: Span) -> TreeError {
    TreeError::NotToml(key.start(), "duplicate key".into())
}

impl From<ParseError> for TreeError {
    fn from(error: ParseError) -> Self {
        let shown = |expected: &Expected| match expected {
            Expected::Literal("\n") => Some("newline".into()),
            Expected::Literal(text) => Some(format!("`{text}`")),
            Expected::Description(words) => Some(words.to_string()),
            _ => None,
        };
        let expected = Vec::from_iter(error.expected().into_iter().flatten().filter_map(shown));
        let lead = if expected.is_empty() { "" } else { ", expected " };
        let reason = format!("{}{lead}{}", error.description(), expected.join(", "));
        Self::NotToml(error.unexpected().map_or(0, |span| span.start()), reason)
    }
}
