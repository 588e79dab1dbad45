//! The Kubernetes objects in a file.

use std::{fmt, sync::Arc};

use serde_json::{Value, value::RawValue};

use crate::{
    Finding, Severity,
    place::Place,
    yaml::{Reader, Unreadable},
};

pub const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_VALUES: usize = 4_000_000;

/// One object of any kind, and where its fields were written.
#[derive(Clone, Debug)]
pub struct Document {
    pub object: Value,
    file: Arc<str>,
    pub(crate) place: Place,
}

/// What tells one object from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub namespace: String,
    pub kind: String,
    pub name: String,
    pub group: String,
}

impl Id {
    /// `namespace` is for an object that names none.
    pub fn of(object: &Value, namespace: &str) -> Self {
        let own = text(object, "/metadata/namespace");
        Self {
            namespace: if own.is_empty() { namespace } else { own }.to_owned(),
            kind: text(object, "/kind").to_owned(),
            name: text(object, "/metadata/name").to_owned(),
            group: group(object).to_owned(),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}/{}", self.kind, self.namespace, self.name)
    }
}

impl Document {
    /// `FILE:LINE`.
    pub fn location(&self) -> String {
        format!("{}:{}", self.file, self.place.line)
    }

    /// A finding at the line of a field.
    pub fn finding(&self, severity: Severity, field: String, message: String) -> Finding {
        let object = format!("{} {}", text(&self.object, "/kind"), text(&self.object, "/metadata/name"));
        let (file, line) = (self.file.to_string(), self.place.find(&field).0.line);
        Finding { severity, file, line, object: object.trim().to_owned(), field, message }
    }
}

/// The objects in YAML or JSON, with lists opened. Empty documents, and data that is no object, are passed over.
pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Document>, Box<Finding>> {
    read_within(file, bytes, MAX_VALUES)
}

/// As [`read`], with a lower limit on the values that are written, and on those that aliases copy.
pub fn read_within(file: &str, bytes: &[u8], max_values: usize) -> Result<Vec<Document>, Box<Finding>> {
    documents(&file.into(), bytes, max_values).map_err(|Unreadable { line, message }| {
        let (object, field) = Default::default();
        Box::new(Finding { severity: Severity::Error, file: file.to_owned(), line, object, field, message })
    })
}

fn documents(file: &Arc<str>, bytes: &[u8], max_values: usize) -> Result<Vec<Document>, Unreadable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Unreadable { line: 1, message: format!("is larger than {} MiB; split it", MAX_FILE_BYTES >> 20) });
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some((before, _)) = text.split_once(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        let message = "is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8".to_owned();
        return Err(Unreadable { line: 1 + line_breaks(before), message });
    }
    let (mut reader, mut lines_before) = (Reader::new(max_values), 0);
    for piece in json_values(&text).unwrap_or_else(|| vec![&text]) {
        reader.read(piece, lines_before)?;
        lines_before += line_breaks(piece);
    }
    let mut documents = Vec::new();
    for node in reader.documents {
        if !matches!(node.value, Value::Null | Value::Object(_) | Value::Array(_)) {
            return Err(Unreadable { line: node.place.line, message: "is plain text, not a manifest".to_owned() });
        }
        collect(file, node.value, node.place, &mut documents);
    }
    Ok(documents)
}

/// Cuts a stream of JSON values, as jq prints them, into pieces that are each YAML.
fn json_values(text: &str) -> Option<Vec<&str>> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let (mut pieces, mut start) = (Vec::new(), 0);
    while let Some(value) = values.next() {
        value.ok()?;
        pieces.push(text.get(start..values.byte_offset())?);
        start = values.byte_offset();
    }
    Some(pieces)
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count()
}

fn collect(file: &Arc<str>, mut object: Value, place: Place, into: &mut Vec<Document>) {
    // As for kubectl, the items make a list, whatever its kind is called.
    if let Some(items) = object.get_mut("items").filter(|items| items.is_array()) {
        let place = place.parts.into_iter().rfind(|(key, _)| &**key == "items").unwrap_or_default().1;
        return collect(file, items.take(), place, into);
    }
    match object {
        Value::Array(items) => {
            items.into_iter().zip(place.parts).for_each(|(item, (_, place))| collect(file, item, place, into))
        }
        _ if object.get("kind").or(object.get("apiVersion")).is_some() => {
            into.push(Document { object, file: file.clone(), place })
        }
        _ => {}
    }
}

pub(crate) fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    pointer.split('/').skip(1).try_fold(object, |value, key| value.get(key)).and_then(Value::as_str).unwrap_or_default()
}

pub(crate) fn group(object: &Value) -> &str {
    text(object, "/apiVersion").split_once('/').unwrap_or_default().0
}
