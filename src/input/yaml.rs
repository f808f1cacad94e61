//! One YAML document, with every scalar as it was written: `09` stays `09`.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle};

use super::lines::MAX_RECORD;

const MAX_DEPTH: usize = 32;
const MAX_NODES: usize = 50_000;

#[derive(Clone, Debug)]
pub enum Yaml {
    Text(String),
    List(Vec<Yaml>),
    Map(Vec<(String, Yaml)>),
}

impl Yaml {
    pub fn parse(document: &str) -> Result<Yaml, String> {
        let events = Parser::new_from_str(document).map(|step| step.map(|(event, _)| event));
        let mut events = events.map(|event| event.map_err(|error| error.to_string()));
        let mut builder = Builder {
            events: &mut events,
            anchors: HashMap::new(),
            size: (0, 0),
        };
        builder.node(0)?.ok_or_else(|| "it is empty".into())
    }

    pub fn get(&self, key: &str) -> Option<&Yaml> {
        self.entries()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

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

    pub fn flattened(&self) -> String {
        match self {
            Yaml::Text(text) => text.clone(),
            Yaml::List(items) => items
                .iter()
                .map(Yaml::flattened)
                .collect::<Vec<_>>()
                .join("; "),
            Yaml::Map(map) => map
                .iter()
                .map(|(_, v)| v.flattened())
                .collect::<Vec<_>>()
                .join(", "),
        }
    }
}

/// Nodes, and bytes of text.
type Size = (usize, usize);

struct Builder<'a, 'e> {
    events: &'a mut dyn Iterator<Item = Result<Event<'e>, String>>,
    anchors: HashMap<usize, (Yaml, Size)>,
    /// Of all that has been built, with what aliases repeat.
    size: Size,
}

impl Builder<'_, '_> {
    fn grow(&mut self, (nodes, bytes): Size) -> Result<(), String> {
        self.size = (self.size.0 + nodes, self.size.1 + bytes);
        if self.size.0 > MAX_NODES || self.size.1 > MAX_RECORD {
            return Err(format!(
                "it has more than {MAX_NODES} nodes, or repeats too much text"
            ));
        }
        Ok(())
    }

    /// `None` at the end of a list or a map.
    fn node(&mut self, depth: usize) -> Result<Option<Yaml>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} levels deep"));
        }
        let (before, mut anchor) = (self.size, 0);
        let (node, anchor_id) = loop {
            let Some(event) = self.events.next().transpose()? else {
                return Ok(None);
            };
            match event {
                Event::Scalar {
                    value,
                    style,
                    anchor_id,
                    ..
                } => {
                    let is_null = matches!(style, ScalarStyle::Plain { .. })
                        && ["~", "null"].contains(&&*value);
                    self.grow((0, value.len()))?;
                    break (
                        Yaml::Text(if is_null { String::new() } else { value.into() }),
                        anchor_id,
                    );
                }
                Event::SequenceStart { anchor_id, .. } => {
                    break (Yaml::List(self.children(depth)?), anchor_id);
                }
                Event::MappingStart { anchor_id, .. } => {
                    let mut children = self.children(depth)?.into_iter();
                    let pair = || Some((children.next()?.flattened(), children.next()?));
                    break (Yaml::Map(std::iter::from_fn(pair).collect()), anchor_id);
                }
                Event::Alias { anchor_id, .. } => {
                    let size = self
                        .anchors
                        .get(&anchor_id)
                        .ok_or("an alias has no anchor")?
                        .1;
                    self.grow(size)?;
                    break (self.anchors[&anchor_id].0.clone(), 0);
                }
                Event::Anchor { anchor_id, .. } => anchor = anchor_id,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ => {}
            }
        };
        self.grow((1, 0))?;
        if anchor.max(anchor_id) > 0 {
            let size = (self.size.0 - before.0, self.size.1 - before.1);
            self.grow(size)?;
            self.anchors
                .insert(anchor.max(anchor_id), (node.clone(), size));
        }
        Ok(Some(node))
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, String> {
        std::iter::from_fn(|| self.node(depth + 1).transpose()).collect()
    }
}
