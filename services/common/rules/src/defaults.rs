//! What is filled in before an object is judged.

use capgke_api::{
    names::{annotation::RECORD, generated_cluster_name},
    record::Record,
};
use json_patch::Patch;
use serde_json::{Map, Value};

use crate::{
    Kind, Object,
    object::{annotation, namespace},
    report::set,
};

/// The patch that names a control plane's cluster, and that puts back what the provider wrote and an update dropped.
pub fn defaults<O: Object>(kind: Kind, object: &O, old: Option<&O>) -> Patch {
    let mut fills = Vec::new();
    if let Some(old) = old.filter(|_| kind.has_defaults()) {
        let dropped = written_fields(kind).iter().filter(|name| !is_given(object, name) && is_given(old, name));
        fills.extend(dropped.filter_map(|name| Some((vec!["spec", name], spec_field(old, name)?.clone()))));
        fills.extend(lost_record(object, old).map(|record| (vec!["metadata", "annotations", RECORD], record.into())));
    }
    if kind == Kind::ControlPlane
        && ![Some(object), old].into_iter().flatten().any(|object| is_given(object, "clusterName"))
        && let Some(name) = set(object.name())
    {
        fills.push((vec!["spec", "clusterName"], generated_cluster_name(namespace(object), name).into()));
    }
    if fills.is_empty() {
        return Patch::default();
    }
    let object = object.to_value();
    let mut filled = object.clone();
    for (path, value) in fills {
        if let Some(place) = path.into_iter().try_fold(&mut filled, member) {
            *place = value;
        }
    }
    json_patch::diff(&object, &filled)
}

fn written_fields(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Cluster => &["controlPlaneEndpoint"],
        Kind::ControlPlane => &["clusterName", "endpoint", "controlPlaneEndpoint"],
        Kind::Pool => &["providerIDList"],
        _ => &[],
    }
}

fn spec_field<'a>(object: &'a dyn Object, name: &str) -> Option<&'a Value> {
    object.spec()?.get(name)
}

/// An empty name or host is Go's "unset". An empty list is a value: that of a pool with no nodes.
fn is_given(object: &dyn Object, name: &str) -> bool {
    spec_field(object, name)
        .is_some_and(|value| value.is_array() || set(value.get("host").unwrap_or(value).as_str()).is_some())
}

/// The stored record, if the update has none or brings back an earlier one, as a saved manifest does.
fn lost_record<'a>(object: &dyn Object, old: &'a dyn Object) -> Option<&'a str> {
    let stored = annotation(old, RECORD)?;
    let revision = |text| Record::parse(text).ok().map(|record| record.revision);
    match annotation(object, RECORD) {
        None => Some(stored),
        Some(given) => (given != stored && revision(given)? < revision(stored)?).then_some(stored),
    }
}

fn member<'a>(parent: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    if parent.is_null() {
        *parent = Value::Object(Map::new());
    }
    Some(parent.as_object_mut()?.entry(name).or_insert(Value::Null))
}
