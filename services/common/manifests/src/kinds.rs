//! The kinds that are judged, and their schemas.

use std::{collections::HashMap, sync::LazyLock};

use capgke_api::{
    crds,
    names::{CORE_GROUP, INFRASTRUCTURE_GROUP, VERSION},
};
use capgke_rules::{Fault, Kind};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::JSONSchemaProps as Schema;
use serde_json::{Value, json};

use crate::{
    document::{group, text},
    schema::reference_to,
};

struct Definition {
    api_versions: Vec<String>,
    /// Made on first use, as that costs more than checking a few objects.
    schema: LazyLock<Schema, Box<dyn FnOnce() -> Schema + Send>>,
}

/// By kind.
static DEFINITIONS: LazyLock<HashMap<String, Definition>> = LazyLock::new(|| {
    let own = crds::recipes().into_iter().map(|recipe| {
        let resource = recipe.resource.clone();
        let schema = || recipe.build(reference_to).spec.versions.pop()?.schema?.open_api_v3_schema;
        (resource.kind, Definition::new(vec![resource.api_version], || schema().unwrap_or_default()))
    });
    own.chain(others()).collect()
});

impl Definition {
    fn new(api_versions: Vec<String>, schema: impl FnOnce() -> Schema + Send + 'static) -> Self {
        Self { api_versions, schema: LazyLock::new(Box::new(|| with_envelope(schema()))) }
    }
}

/// Adds the fields that every object has.
fn with_envelope(mut schema: Schema) -> Schema {
    let name = |max: u32| json!({"type": "string", "maxLength": max, "pattern": "^([a-z0-9]([-.a-z0-9]*[a-z0-9])?)?$"});
    let texts = json!({"type": "object", "additionalProperties": {"type": "string"}});
    let metadata = block(json!({"name": name(253), "namespace": name(63), "labels": texts, "annotations": texts}));
    // A create or an update ignores the status.
    let fields = [("apiVersion", json!({})), ("kind", json!({})), ("metadata", metadata), ("status", block(json!({})))];
    let fields = fields.map(|(name, field)| (name.to_owned(), serde_json::from_value(field).unwrap_or_default()));
    schema.properties.get_or_insert_default().extend(fields);
    schema
}

/// The kinds whose CRDs are not capgke's, with only the fields that it reads.
fn others() -> [(String, Definition); 3] {
    let (text, count) = (json!({"type": "string"}), json!({"type": "integer", "format": "int32", "minimum": 0}));
    let reference = block(json!({"apiGroup": text, "kind": text, "name": text}));
    let cluster = json!({
        "paused": {"type": "boolean"},
        "infrastructureRef": reference,
        "controlPlaneRef": reference,
        "topology": block(json!({"version": text})),
    });
    let template = block(json!({"spec": block(json!({"version": text, "infrastructureRef": reference}))}));
    let machine_pool = json!({"clusterName": text, "replicas": count, "template": template});
    let core = || ["v1beta2", "v1beta1"].map(|version| format!("{CORE_GROUP}/{version}")).to_vec();
    [
        ("Cluster", core(), cluster),
        ("MachinePool", core(), machine_pool),
        (Kind::MachinePool.name(), vec![format!("{INFRASTRUCTURE_GROUP}/{VERSION}")], json!({})),
    ]
    .map(|(kind, api_versions, spec)| {
        let schema = serde_json::from_value(json!({"type": "object", "properties": {"spec": block(spec)}}));
        (kind.to_owned(), Definition::new(api_versions, || schema.unwrap_or_default()))
    })
}

fn block(fields: Value) -> Value {
    json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "properties": fields})
}

/// Whether an object is of a kind that [`admit`](crate::admit()) judges, or seems meant to be.
pub fn is_checked(object: &Value) -> bool {
    let (kind, group) = (text(object, "/kind"), group(object).to_ascii_lowercase());
    let is_name = kind.starts_with(char::is_uppercase) && kind.chars().all(|it| it.is_ascii_alphanumeric());
    match kind.to_ascii_lowercase().as_str() {
        // Many groups have kinds of these names.
        "cluster" | "machinepool" => group.is_empty() || group.contains(CORE_GROUP),
        name if name.starts_with("gcpmanaged") || name.starts_with("gkeconfig") => true,
        _ => Kind::named(kind).is_some() || !is_name && group.contains(CORE_GROUP),
    }
}

pub fn schema_of(object: &Value) -> Result<&'static Schema, Fault> {
    let fault = |path: &str, message: String| Fault { path: path.to_owned(), message };
    let kind = text(object, "/kind");
    let definition = DEFINITIONS.get(kind).ok_or_else(|| {
        match capgke_gke::nearest(kind, DEFINITIONS.keys().map(String::as_str)) {
            Some(meant) => fault("kind", format!("unknown kind; did you mean {meant}?")),
            None => fault("kind", "must name a kind".to_owned()),
        }
    })?;
    match definition.api_versions.iter().any(|version| version == text(object, "/apiVersion")) {
        true => Ok(&definition.schema),
        false => Err(fault("apiVersion", format!("must be {}", definition.api_versions.join(" or ")))),
    }
}
