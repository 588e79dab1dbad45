//! Builds JSON from the YAML parser's events, keeping the line of every value.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, Tag};
use serde_json::{Map, Value};

use crate::{place::Place, scalar};

const MAX_DEPTH: usize = 100;
/// What anchors and aliases may copy, in values. Text counts as one value for each [`VALUE_BYTES`].
const MAX_COPIED: usize = 500_000;
const VALUE_BYTES: usize = 32;

#[derive(Clone)]
pub struct Node {
    pub value: Value,
    pub place: Place,
    /// In values.
    size: usize,
    height: usize,
}

/// Why a file cannot be read.
pub struct Unreadable {
    pub line: usize,
    pub message: String,
}

/// A map or list that has not ended yet.
struct Open {
    node: Node,
    anchor: usize,
    key: Option<Node>,
    /// The maps that `<<` names.
    merged: Vec<(Value, Place)>,
}

/// Its limits hold for all that it reads.
#[derive(Default)]
pub struct Reader {
    pub documents: Vec<Node>,
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    values: usize,
    copied: usize,
    max_values: usize,
}

impl Reader {
    pub fn new(max_values: usize) -> Self {
        Self { max_values, ..Self::default() }
    }

    /// Reads a text that has `lines_before` lines in front of it in its file.
    pub fn read(&mut self, text: &str, lines_before: usize) -> Result<(), Unreadable> {
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| Unreadable {
                line: lines_before + error.marker().line(),
                message: format!("is not valid YAML or JSON: {}", error.info()),
            })?;
            let line = lines_before + span.start.line();
            self.take(event, line).map_err(|message| Unreadable { line, message })?;
        }
        Ok(())
    }

    fn take(&mut self, event: Event, line: usize) -> Result<(), String> {
        let node = |value| Node { value, place: Place { line, ..Place::default() }, size: 1, height: 0 };
        match event {
            Event::Scalar { value: text, style, anchor_id, tag, .. } => {
                let resolved = is_resolved(style, tag.as_deref()).then(|| scalar::resolve(&text)).flatten();
                let (size, spelling) = (1 + text.len() / VALUE_BYTES, resolved.is_some().then(|| (&*text).into()));
                let mut scalar = Node { size, ..node(resolved.unwrap_or_else(|| text.into_owned().into())) };
                scalar.place.spelling = spelling;
                self.finish(scalar, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => self.begin(node(Value::Array(Vec::new())), anchor_id),
            Event::MappingStart { anchor_id, .. } => self.begin(node(Value::Object(Map::new())), anchor_id),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => match self.open.pop() {
                Some(open) => {
                    let anchor = open.anchor;
                    self.finish(open.close(), anchor)
                }
                None => Ok(()),
            },
            Event::Alias { anchor_id, .. } => {
                let original = self.anchors.get(&anchor_id).ok_or("this alias is inside its own anchor")?;
                let copy = copy(original, &mut self.copied, self.max_values)?;
                self.finish(copy, 0)
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, node: Node, anchor: usize) -> Result<(), String> {
        self.check_depth(1)?;
        self.open.push(Open { node, anchor, key: None, merged: Vec::new() });
        Ok(())
    }

    fn finish(&mut self, node: Node, anchor: usize) -> Result<(), String> {
        self.check_depth(node.height)?;
        self.values += 1;
        if self.values > self.max_values {
            return Err(format!("has more than {} values; split the file", self.max_values));
        }
        if anchor != 0 {
            self.anchors.insert(anchor, copy(&node, &mut self.copied, self.max_values)?);
        }
        match self.open.last_mut() {
            Some(parent) => parent.add(node)?,
            None => self.documents.push(node),
        }
        Ok(())
    }

    fn check_depth(&self, more: usize) -> Result<(), String> {
        match self.open.len() + more > MAX_DEPTH {
            true => Err(format!("is nested more than {MAX_DEPTH} levels deep")),
            false => Ok(()),
        }
    }
}

fn is_resolved(style: ScalarStyle, tag: Option<&Tag>) -> bool {
    match tag.and_then(Tag::core_suffix) {
        Some(name) => matches!(name, "null" | "bool" | "int" | "float"),
        None => matches!(style, ScalarStyle::Plain { .. }),
    }
}

fn copy(node: &Node, copied: &mut usize, max_values: usize) -> Result<Node, String> {
    let limit = MAX_COPIED.min(max_values);
    *copied += node.size;
    match *copied > limit {
        true => Err(format!("its anchors and aliases copy more than {limit} values")),
        false => Ok(node.clone()),
    }
}

impl Open {
    fn add(&mut self, part: Node) -> Result<(), String> {
        let Node { value, place, size, height } = &mut self.node;
        (*size, *height) = (*size + part.size, (*height).max(part.height + 1));
        match (value, self.key.take()) {
            (Value::Array(items), _) => {
                place.parts.push((items.len().to_string().into(), part.place));
                items.push(part.value);
            }
            (_, Some(key)) if key.value == "<<" => {
                let maps = match part.value {
                    Value::Array(maps) => maps.into_iter().zip(part.place.parts.into_iter().map(|it| it.1)).collect(),
                    map => vec![(map, part.place)],
                };
                if !maps.iter().all(|(map, _)| map.is_object()) {
                    return Err("<< takes a map, or a list of maps".to_owned());
                }
                self.merged.extend(maps);
            }
            (Value::Object(fields), Some(key)) => {
                let name = if let Value::String(name) = key.value { name } else { key.value.to_string() };
                let is_repeat = fields.insert(name.clone(), part.value).is_some();
                place.parts.push((name.into(), Place { line: key.place.line, is_repeat, ..part.place }));
            }
            _ if part.value.is_object() || part.value.is_array() => {
                return Err("has a map or a list as a key; if this is a template, render it first".to_owned());
            }
            _ => self.key = Some(part),
        }
        Ok(())
    }

    /// A map's own keys win over merged ones, and an earlier merged map over a later.
    fn close(self) -> Node {
        let Self { mut node, merged, .. } = self;
        for (mut map, place) in merged {
            for (key, place) in place.parts {
                if let (Some(fields), Some(value)) = (node.value.as_object_mut(), map.get_mut(&*key))
                    && !fields.contains_key(&*key)
                {
                    fields.insert(key.to_string(), value.take());
                    node.place.parts.push((key, place));
                }
            }
        }
        node
    }
}
