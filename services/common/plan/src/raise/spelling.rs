//! Google's values in the words of CAPG's fields.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    lower::{Mapping, TAINT_EFFECTS},
    settings::{Settings, at, is_within, items, nest, put, setting, text},
};

/// CAPG's second names for one setting.
const SYNONYMS: [&str; 3] = ["controlPlaneVersion", "instanceType", "diskSizeGB"];

/// Puts each setting in CAPG's field for it if that lowers to the very same value, and the rest in `gke`.
pub fn spell<'a, Spec: DeserializeOwned>(
    mut spec: Value,
    mut settings: Settings,
    fields: impl IntoIterator<Item = &'a Mapping>,
) -> Value {
    let mut blocks: Vec<&str> = Vec::new();
    for (field, path, convert) in fields.into_iter().filter(|(field, ..)| !SYNONYMS.contains(field)) {
        // A field would bring its block, and with that the switch which the block stands for.
        let lacks_block = blocks.iter().any(|block| is_within(field, block) && at(&spec, block).is_null());
        if convert(&json!({})) == true && convert(&Value::Null).is_null() {
            blocks.push(*field);
        }
        let live = setting(&settings, path);
        let fitting =
            spellings(live).into_iter().filter(|it| !live.is_null() && !lacks_block && is_same(&convert(it), live));
        let mut attempts = fitting.map(|spelling| {
            let mut attempt = spec.clone();
            put(&mut attempt, field, spelling);
            attempt
        });
        if let Some(better) = attempts.find(|attempt| Spec::deserialize(attempt).is_ok()) {
            spec = better;
            settings.remove(*path);
        }
    }
    if !settings.is_empty() {
        put(&mut spec, "gke", nest(&settings));
    }
    spec
}

/// The ways in which CAPG's fields spell one of Google's values.
fn spellings(live: &Value) -> Vec<Value> {
    match live {
        Value::Bool(_) => vec![json!(true), json!(false), json!({}), json!({"securityGroups": ""})],
        Value::String(word) => {
            let number = word.trim_start_matches("CGROUP_MODE_V").parse::<i64>().ok();
            vec![json!(word), json!(word.to_ascii_lowercase()), number.into()]
        }
        Value::Object(entries) => {
            let sysctls = entries.iter().map(|(parameter, value)| json!({"parameter": parameter, "value": value}));
            vec![live.clone(), sysctls.collect()]
        }
        Value::Array(entries) => vec![live.clone(), entries.iter().map(entry).collect()],
        _ => vec![live.clone()],
    }
}

/// An authorized network or a taint.
fn entry(live: &Value) -> Value {
    if let Some(range) = live.get("cidrBlock") {
        let mut entry = json!({"cidr_block": range});
        put(&mut entry, "display_name", at(live, "displayName").clone());
        return entry;
    }
    let effect = TAINT_EFFECTS.iter().find(|(_, gkes)| *gkes == text(live, "effect"));
    let effect = effect.map_or("NoSchedule", |(ours, _)| ours);
    json!({"key": text(live, "key"), "value": text(live, "value"), "effect": effect})
}

/// Google leaves out a taint's empty value.
fn is_same(lowered: &Value, live: &Value) -> bool {
    let bare = |entry: &Value| match entry.as_object() {
        Some(fields) => fields.iter().filter(|(_, it)| *it != "").map(|(key, it)| (key, it.clone())).collect(),
        None => entry.clone(),
    };
    lowered == live
        || live.is_array() && !lowered.is_null() && items(lowered).iter().map(bare).eq(items(live).iter().map(bare))
}
