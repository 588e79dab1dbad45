//! Fields that this release does not know. They are kept, so that a typo is refused by name and not pruned in silence.

use std::{borrow::Cow, collections::BTreeMap, fmt::Display};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// The keys of one object that none of its fields claimed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Unknown(pub BTreeMap<String, Value>);

impl JsonSchema for Unknown {
    fn schema_name() -> Cow<'static, str> {
        "Unknown".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", (PRESERVE): true })
    }
}

/// The top of a spec.
pub trait KnownFields {
    /// Its JSON schema, with no references.
    fn schema() -> &'static Value;

    /// The path of each field that this release does not know, such as `spec.network.subnets[0].cidr`.
    /// It does not look inside `gke`.
    fn unknown_fields(spec: &Value) -> Vec<String> {
        let mut found = Vec::new();
        collect(spec, Self::schema(), &"spec", &mut found);
        found
    }
}

pub(crate) fn inline_schema<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

fn collect(value: &Value, schema: &Value, path: &dyn Display, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            let Some(schema) = schema.get("items") else { return };
            for (index, item) in items.iter().enumerate() {
                collect(item, schema, &format_args!("{path}[{index}]"), found);
            }
        }
        Value::Object(fields) if schema.get(PRESERVE).is_some() => {
            let known = schema.get("properties");
            for (name, field) in fields {
                let path = format_args!("{path}.{name}");
                match known.and_then(|known| known.get(name)) {
                    Some(schema) => collect(field, schema, &path, found),
                    None => found.push(path.to_string()),
                }
            }
        }
        _ => {}
    }
}
