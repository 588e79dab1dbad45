//! The one lowering: from a spec to settings in Google's model.
//!
//! A control plane's or a pool's spec is read as the JSON that was written, once that is known to decode.

mod cluster;
pub mod network;
mod pool;

use std::{collections::BTreeMap, fmt::Display};

use capgke_gke::{Fault, Model};
pub(crate) use cluster::FIELDS as CLUSTER_FIELDS;
pub use cluster::{SUPERSEDED, control_plane};
pub use pool::pool;
pub(crate) use pool::{FIELDS as POOL_FIELDS, TAINT_EFFECTS};
use serde_json::{Map, Value};

use crate::settings::{Settings, at, flatten, is_within};

/// A spec in Google's terms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lowered {
    pub settings: Settings,
    /// The field of the spec behind each setting.
    pub origins: BTreeMap<String, String>,
    /// What is wrong with `spec.gke`. A spec with a fault is not acted on.
    pub faults: Vec<Fault>,
}

/// Turns the value of one of CAPG's fields, null if absent, into Google's; null leaves the setting unset.
type Convert = fn(&Value) -> Value;

/// One of CAPG's fields, the path that it sets, and how. Of two that set one path, the later wins.
pub(crate) type Mapping = (&'static str, &'static str, Convert);

impl Lowered {
    fn from_fields(spec: &Value, mappings: &[Mapping]) -> Self {
        let mut lowered = Self::default();
        let given: Vec<_> = spec.as_object().into_iter().flat_map(Map::keys).collect();
        for (field, path, convert) in mappings {
            // A spec leaves most fields out, and this finds that out sooner than a lookup does.
            let value = if given.iter().any(|key| is_within(field, key)) { at(spec, field) } else { &Value::Null };
            lowered.set(path, convert(value), format_args!("spec.{field}"));
        }
        lowered
    }

    fn set(&mut self, path: &str, value: Value, origin: impl Display) {
        if !value.is_null() {
            self.settings.insert(path.to_owned(), value);
            self.origins.insert(path.to_owned(), origin.to_string());
        }
    }

    /// Sets what follows from another field, unless the user has said otherwise.
    fn imply(&mut self, path: &str, value: Value, origin: &str) {
        if !self.settings.contains_key(path) {
            self.set(path, value, origin);
        }
    }

    fn sets(&self, block: &str) -> bool {
        self.settings.keys().any(|path| is_within(path, block))
    }

    fn refuse(&mut self, path: &str, message: impl Into<String>) {
        self.faults.push(Fault { path: path.to_owned(), message: message.into() });
    }

    /// The leaves of `spec.gke`, less the reserved blocks, each of which comes with what to use instead.
    fn read_overlay(&mut self, model: Model, spec: &Value, reserved: &[(&str, &str)]) -> Settings {
        let mut overlay = at(spec, "gke").clone();
        for (block, instead) in reserved {
            if overlay.as_object_mut().and_then(|fields| fields.remove(*block)).is_some_and(|it| !it.is_null()) {
                self.refuse(&format!("spec.gke.{block}"), format!("cannot be set here; {instead}"));
            }
        }
        if overlay.is_null() {
            return Settings::new();
        }
        let mut settings = match capgke_gke::normalise(&model.descriptor(), &overlay) {
            Ok(normalised) => flatten(&model.descriptor(), &normalised),
            Err(faults) => {
                for fault in faults {
                    self.refuse(format!("spec.gke.{}", fault.path).trim_end_matches('.'), fault.message);
                }
                return Settings::new();
            }
        };
        // Reserved names can also arrive in snake_case.
        for (block, instead) in reserved {
            if settings.remove(*block).is_some() {
                self.refuse(&format!("spec.gke.{block}"), format!("cannot be set here; {instead}"));
            }
        }
        settings
    }

    /// Adds a setting. Two fields may share a map, but not a key, a list or a scalar.
    fn merge(&mut self, path: &str, value: Value, origin: &str) {
        let other = self.origins.get(path).cloned().unwrap_or_default();
        match (self.settings.get_mut(path), value) {
            (None, value) => self.set(path, value, origin),
            (_, Value::Null) => {}
            (Some(Value::Object(ours)), Value::Object(more)) => match more.keys().find(|key| ours.contains_key(*key)) {
                Some(key) => self.refuse(origin, format!("the key {key:?} is already set by {other}; keep one")),
                None => ours.extend(more),
            },
            _ => self.refuse(origin, format!("is already set by {other}; keep one of the two")),
        }
    }
}

/// Stored objects spell unset as an empty string, list or map, or as zero.
fn unless_zero(value: &Value) -> Value {
    let is_zero = value == "" || value == 0 || value.as_array().is_some_and(Vec::is_empty);
    if is_zero || value.as_object().is_some_and(|it| it.is_empty()) { Value::Null } else { value.clone() }
}

/// For a switch that CAPG stores as false when it is unset.
fn if_true(value: &Value) -> Value {
    if value == true { value.clone() } else { Value::Null }
}

fn upper_case(value: &Value) -> Value {
    unless_zero(value).as_str().map(str::to_ascii_uppercase).into()
}

/// On whenever the block is there.
fn if_present(value: &Value) -> Value {
    if_true(&(!value.is_null()).into())
}
