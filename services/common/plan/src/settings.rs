//! Dotted paths into JSON.

pub use capgke_api::record::Settings;
use capgke_gke::prost_reflect::{FieldDescriptor, MessageDescriptor};
use serde_json::{Map, Value};

/// The value at a path; null if there is none.
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    // Paths are short, and for short texts this pattern is faster than the search for a character.
    path.split(['.']).try_fold(value, |value, key| value.get(key)).unwrap_or(&Value::Null)
}

/// The string at a path; empty if there is none.
pub fn text<'a>(value: &'a Value, path: &str) -> &'a str {
    at(value, path).as_str().unwrap_or_default()
}

/// Whether the switch at a path is on.
pub fn is_on(value: &Value, path: &str) -> bool {
    at(value, path) == true
}

/// The list at a path; empty if there is none.
pub fn list<'a>(value: &'a Value, path: &str) -> &'a [Value] {
    items(at(value, path))
}

/// A value as a list; empty if it is none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// The strings in the list at a path.
pub fn texts<'a>(value: &'a Value, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    list(value, path).iter().filter_map(Value::as_str)
}

/// A setting's value; null if it is not set.
pub fn setting<'a>(settings: &'a Settings, path: &str) -> &'a Value {
    settings.get(path).unwrap_or(&Value::Null)
}

/// Writes a value, making the objects above it. Null removes.
pub fn put(into: &mut Value, path: &str, value: Value) {
    if !into.is_object() {
        if value.is_null() {
            return;
        }
        *into = Value::Object(Map::new());
    }
    let Some(object) = into.as_object_mut() else { return };
    match path.split_once('.') {
        Some((key, _)) if value.is_null() && !object.contains_key(key) => {}
        Some((key, rest)) => put(object.entry(key).or_insert(Value::Null), rest, value),
        None if value.is_null() => drop(object.remove(path)),
        None => drop(object.insert(path.to_owned(), value)),
    }
}

/// Whether a path is a block's own, or lies below it.
pub fn is_within(path: &str, block: &str) -> bool {
    // One byte settles most pairs, with no comparison of texts.
    matches!(path.as_bytes().get(block.len()), None | Some(b'.')) && path.starts_with(block)
}

/// Whether the value at a path must never be shown. A registry's headers may hold its password.
pub fn may_hold_password(path: &str) -> bool {
    path.ends_with("registryHosts") || path.ends_with("password")
}

/// Settings as one JSON object.
pub fn nest(settings: &Settings) -> Value {
    let mut nested = Value::Object(Map::new());
    for (path, value) in settings {
        put(&mut nested, path, value.clone());
    }
    nested
}

/// The leaves of a normalised message. Lists and maps are leaves, and so is a block that says something by being there.
pub fn flatten(message: &MessageDescriptor, value: &Value) -> Settings {
    let mut settings = Settings::new();
    for (name, value) in value.as_object().into_iter().flatten() {
        let Some(field) = message.get_field_by_json_name(name) else { continue };
        match (field.kind().as_message(), value.as_object()) {
            (Some(inner), Some(block)) if !field.is_map() => {
                if block.is_empty() && (inner.fields().len() == 0 || !alternatives(&field).is_empty()) {
                    settings.insert(name.clone(), value.clone());
                }
                settings.extend(flatten(inner, value).into_iter().map(|(path, leaf)| (format!("{name}.{path}"), leaf)));
            }
            _ => drop(settings.insert(name.clone(), value.clone())),
        }
    }
    settings
}

/// The JSON names of the fields that cannot be set together with this one.
pub fn alternatives(field: &FieldDescriptor) -> Vec<String> {
    let members = field.containing_oneof().into_iter().flat_map(|oneof| oneof.fields().collect::<Vec<_>>());
    members.filter(|other| other != field).map(|other| other.json_name().to_owned()).collect()
}
