//! What the API server does with a CRD's schema: it drops nulls, fills in defaults, and checks the keywords.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use capgke_gke::Model;
use capgke_rules::Fault;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{
    JSONSchemaProps as Schema, JSONSchemaPropsOrArray, JSONSchemaPropsOrBool,
};
use regex::Regex;
use serde_json::{Map, Value};

use crate::place::Place;

const MAX_FAULTS: usize = 100;
const MAX_SHOWN: usize = 80;

/// How a value misses its schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The kind's type cannot hold it, so it has been taken out.
    Removed,
    Absent,
    OutOfBounds,
}

#[derive(Default)]
pub struct Walk<'a> {
    /// Where the object was written, if it comes from a file.
    pub place: Option<&'a Place>,
    pub misses: Vec<(Miss, Fault)>,
}

impl Walk<'_> {
    /// Returns whether the value may stay.
    pub fn value(&mut self, schema: &Schema, value: &mut Value, path: &str) -> bool {
        let schema = resolved(schema);
        if let Some(message) = self.misfit(schema, value, path) {
            self.refuse(Miss::Removed, path, message);
            return false;
        }
        if let Some(message) = out_of_bounds(schema, value) {
            self.refuse(Miss::OutOfBounds, path, message);
        }
        match (value, &schema.items) {
            (Value::Object(fields), _) => self.object(schema, fields, path),
            (Value::Array(items), Some(JSONSchemaPropsOrArray::Schema(schema))) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(schema, item, &format!("{path}[{index}]"));
                }
            }
            _ => {}
        }
        true
    }

    fn object(&mut self, schema: &Schema, fields: &mut Map<String, Value>, path: &str) {
        let below = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
        let known = |name: &str| schema.properties.as_ref()?.get(name);
        let entries = match &schema.additional_properties {
            Some(JSONSchemaPropsOrBool::Schema(entries)) => Some(&**entries),
            _ => None,
        };
        fields.retain(|name, value| !value.is_null() || known(name).or(entries).is_none());
        for (name, field) in schema.properties.iter().flatten() {
            if let Some(default) = &field.default {
                fields.entry(name).or_insert_with(|| default.0.clone());
            }
        }
        for name in schema.required.iter().flatten().filter(|name| !fields.contains_key(*name)) {
            self.refuse(Miss::Absent, &below(name), "is required".to_owned());
        }
        fields.retain(|name, value| match (known(name), entries) {
            (Some(field), _) => self.value(field, value, &below(name)),
            (_, Some(entry)) => self.value(entry, value, &format!("{path}[{name}]")),
            _ if schema.x_kubernetes_preserve_unknown_fields == Some(true) => true,
            _ => {
                let names = schema.properties.iter().flatten().map(|(name, _)| name.as_str());
                let hint = capgke_gke::nearest(name, names).map(|meant| format!("; did you mean {meant}?"));
                self.refuse(Miss::Removed, &below(name), format!("unknown field{}", hint.unwrap_or_default()));
                false
            }
        });
    }

    fn misfit(&self, schema: &Schema, value: &Value, path: &str) -> Option<String> {
        let is_small = |number| i32::try_from(number).is_ok();
        let (fits, expected) = match schema.type_.as_deref() {
            Some("object") => (value.is_object(), "a map"),
            Some("array") => (value.is_array(), "a list"),
            Some("string") => (value.is_string(), "text"),
            Some("boolean") => (value.is_boolean(), "true or false"),
            Some("number") => (value.is_number(), "a number"),
            Some("integer") if schema.format.as_deref() == Some("int32") => {
                (value.as_i64().is_some_and(is_small), "a whole number of 32 bits")
            }
            Some("integer") => (value.is_i64(), "a whole number"),
            _ if schema.x_kubernetes_int_or_string == Some(true) => {
                (value.is_i64() || value.is_string(), "a whole number")
            }
            _ => (true, ""),
        };
        if let Some(choices) = schema.enum_.as_ref().filter(|_| fits) {
            let names = || choices.iter().filter_map(|choice| choice.0.as_str()).collect::<Vec<_>>().join(", ");
            let is_listed = choices.iter().any(|choice| choice.0 == *value);
            return (!is_listed).then(|| format!("{} must be one of {}", shown(value), names()));
        }
        if fits || self.misses.len() >= MAX_FAULTS {
            return (!fits).then(String::new);
        }
        let place = self.place.map(|place| place.find(path)).filter(|(_, is_exact)| *is_exact);
        let written = place.and_then(|(place, _)| place.spelling.as_deref()).filter(|it| it.len() <= MAX_SHOWN);
        let written = written.filter(|it| !it.is_empty()).map_or_else(|| shown(value), str::to_owned);
        Some(match value {
            Value::Number(_) | Value::Bool(_) if expected == "text" => {
                let taken_for = if value.is_number() { "a number" } else { "true or false" };
                format!("must be text, but kubectl reads {written} as {taken_for}: write \"{written}\"")
            }
            _ => format!("must be {expected}, but is {written}"),
        })
    }

    fn refuse(&mut self, miss: Miss, path: &str, message: String) {
        if self.misses.len() < MAX_FAULTS {
            self.misses.push((miss, Fault { path: path.to_owned(), message }));
        }
    }
}

/// Stands for the schema of `spec.gke`, which is made only once an object has that field.
pub fn reference_to(model: Model) -> Schema {
    Schema { ref_path: Some(model.name().to_owned()), ..Schema::default() }
}

fn resolved(schema: &Schema) -> &Schema {
    fn of(model: Model) -> Schema {
        serde_json::from_value(capgke_gke::bare_schema(model)).unwrap_or_default()
    }
    static CLUSTER: LazyLock<Schema> = LazyLock::new(|| of(Model::Cluster));
    static POOL: LazyLock<Schema> = LazyLock::new(|| of(Model::NodePool));
    match &schema.ref_path {
        Some(name) if name == Model::Cluster.name() => &CLUSTER,
        Some(_) => &POOL,
        None => schema,
    }
}

fn out_of_bounds(schema: &Schema, value: &Value) -> Option<String> {
    let count = |bound: Option<i64>| bound.map(|bound| bound as f64);
    let (size, min, max, verb, unit) = match value {
        Value::Number(number) => (number.as_f64()?, schema.minimum, schema.maximum, "be", ""),
        Value::String(text) => {
            (text.chars().count() as f64, count(schema.min_length), count(schema.max_length), "have", " characters")
        }
        Value::Array(items) => {
            (items.len() as f64, count(schema.min_items), count(schema.max_items), "have", " entries")
        }
        _ => return None,
    };
    let bound = min.filter(|min| size < *min).map(|min| ("least", min));
    match bound.or(max.filter(|max| size > *max).map(|max| ("most", max))) {
        Some((side, bound)) => Some(format!("must {verb} at {side} {bound}{unit}, not {size}")),
        None => {
            let (pattern, text) = schema.pattern.as_ref().zip(value.as_str())?;
            (!matches(pattern, text)).then(|| format!("{} must match {pattern}", shown(value)))
        }
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    static COMPILED: LazyLock<Mutex<HashMap<String, Option<Regex>>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    let regex = compiled.entry(pattern.to_owned()).or_insert_with(|| Regex::new(pattern).ok());
    regex.as_ref().is_some_and(|regex| regex.is_match(text))
}

fn shown(value: &Value) -> String {
    match value {
        Value::Object(_) => "a map".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::Null => "empty".to_owned(),
        Value::String(text) => format!("{:?}", text.chars().take(MAX_SHOWN).collect::<String>()),
        _ => value.to_string(),
    }
}
