//! Parses one YAML document, and keeps every scalar as it was written: `09` stays `09`.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle};

use super::lines::MAX_RECORD_BYTES;

const MAX_DEPTH: usize = 32;
const MAX_NODES: usize = 50_000;

/// A node of a document. A map keeps the order of its entries.
#[derive(Clone, Debug)]
pub enum Yaml {
    /// A scalar without quotes, which other programs may take for a number or a date. Null is empty.
    Plain(String),
    Text(String),
    List(Vec<Yaml>),
    Map(Vec<(String, Yaml)>),
}

impl Yaml {
    /// Parses a document, or says what is wrong with it.
    pub fn parse(document: &str) -> Result<Yaml, String> {
        Yaml::parse_with_comments(document).map(|(root, _)| root)
    }

    /// Parses a document, and returns it with the text of each of its comments.
    pub fn parse_with_comments(document: &str) -> Result<(Yaml, Vec<String>), String> {
        let events = Parser::new_from_str(document).map(|step| step.map(|(event, _)| event));
        let mut events = events.map(|event| event.map_err(|error| error.to_string()));
        let mut builder = Builder {
            events: &mut events,
            anchors: HashMap::new(),
            size: Size::default(),
            comments: Vec::new(),
        };
        let root = builder.next_node(0)?.ok_or("it is empty")?;
        Ok((root, builder.comments))
    }

    /// A list of strings.
    pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> Yaml {
        Yaml::List(
            items
                .into_iter()
                .map(|item| Yaml::Text(item.into()))
                .collect(),
        )
    }

    /// A map with these keys and values.
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Yaml)>) -> Yaml {
        Yaml::Map(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        )
    }

    /// Whether it is null, or a text, a list or a map with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.to_text().trim().is_empty()
    }

    /// The value under a key, if this is a map that has the key.
    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entries()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    /// The keys and values of a map. Any other node has none.
    pub fn entries(&self) -> &[(String, Yaml)] {
        if let Yaml::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    /// The items of a list; anything else is one item.
    pub fn items(&self) -> &[Yaml] {
        if let Yaml::List(items) = self {
            items
        } else {
            std::slice::from_ref(self)
        }
    }

    /// All the scalars in the node as one text. The keys of maps are left out.
    pub fn to_text(&self) -> String {
        match self {
            Yaml::Plain(text) | Yaml::Text(text) => text.clone(),
            Yaml::List(items) => {
                let texts: Vec<String> = items.iter().map(Yaml::to_text).collect();
                texts.join("; ")
            }
            Yaml::Map(entries) => {
                let texts: Vec<String> = entries.iter().map(|(_, value)| value.to_text()).collect();
                texts.join(", ")
            }
        }
    }
}

/// The parser's id for no anchor. Real ids are greater.
const NO_ANCHOR: usize = 0;

/// How much memory some nodes take. It is limited, since aliases can repeat a node without bound.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    text_bytes: usize,
}

/// Builds nodes from the parser's events.
struct Builder<'a, 'e> {
    events: &'a mut dyn Iterator<Item = Result<Event<'e>, String>>,
    /// The node that each anchor names, with its size.
    anchors: HashMap<usize, (Yaml, Size)>,
    /// The size of all that has been built, including the copies for anchors and aliases.
    size: Size,
    comments: Vec<String>,
}

impl Builder<'_, '_> {
    /// Counts more nodes and text, and fails if the document has become too large.
    fn grow(&mut self, added: Size) -> Result<(), String> {
        self.size.nodes += added.nodes;
        self.size.text_bytes += added.text_bytes;
        if self.size.nodes > MAX_NODES || self.size.text_bytes > MAX_RECORD_BYTES {
            return Err(format!(
                "it has more than {MAX_NODES} nodes, or repeats too much text"
            ));
        }
        Ok(())
    }

    /// Builds the next node. It is `None` at the end of a list, a map or the document.
    fn next_node(&mut self, depth: usize) -> Result<Option<Yaml>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} levels deep"));
        }
        let size_before = self.size;
        let mut announced_anchor = NO_ANCHOR;
        let (node, anchor_id) = loop {
            let Some(event) = self.events.next().transpose()? else {
                return Ok(None);
            };
            match event {
                Event::Scalar {
                    value,
                    style,
                    anchor_id,
                    tag,
                    ..
                } => {
                    let is_plain = matches!(style, ScalarStyle::Plain { .. }) && tag.is_none();
                    self.grow(Size {
                        nodes: 0,
                        text_bytes: value.len(),
                    })?;
                    let scalar = match &*value {
                        "~" | "null" if is_plain => Yaml::Plain(String::new()),
                        _ if is_plain => Yaml::Plain(value.into()),
                        _ => Yaml::Text(value.into()),
                    };
                    break (scalar, anchor_id);
                }
                Event::SequenceStart { anchor_id, .. } => {
                    break (Yaml::List(self.children(depth)?), anchor_id);
                }
                Event::MappingStart { anchor_id, .. } => {
                    let mut children = self.children(depth)?.into_iter();
                    let pair = || Some((children.next()?.to_text(), children.next()?));
                    break (Yaml::Map(std::iter::from_fn(pair).collect()), anchor_id);
                }
                Event::Alias { anchor_id, .. } => {
                    let &(_, size) = self
                        .anchors
                        .get(&anchor_id)
                        .ok_or("an alias has no anchor")?;
                    self.grow(size)?;
                    let (node, _) = &self.anchors[&anchor_id];
                    break (node.clone(), NO_ANCHOR);
                }
                Event::Comment { value, .. } => self.comments.push(value.into()),
                Event::Anchor { anchor_id, .. } => announced_anchor = anchor_id,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ => {}
            }
        };
        self.grow(Size {
            nodes: 1,
            text_bytes: 0,
        })?;
        let anchor = announced_anchor.max(anchor_id);
        if anchor != NO_ANCHOR {
            let size = Size {
                nodes: self.size.nodes - size_before.nodes,
                text_bytes: self.size.text_bytes - size_before.text_bytes,
            };
            self.grow(size)?;
            self.anchors.insert(anchor, (node.clone(), size));
        }
        Ok(Some(node))
    }

    /// Builds the nodes up to the end of the current list or map. A map's keys and values
    /// alternate.
    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, String> {
        std::iter::from_fn(|| self.next_node(depth + 1).transpose()).collect()
    }
}
