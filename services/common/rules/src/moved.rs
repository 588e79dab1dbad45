//! `clusterctl move` and a restore create objects that were stored before, with faults that updates had forgiven.

use capgke_api::names::{INFRASTRUCTURE_GROUP, annotation::RECORD};
use capgke_plan::settings::items;

use crate::{Fault, Kind, Object, Verdict, object::annotation, report::set};

/// The fields that become part of a resource's name, and so of a URL.
const NAMES: [&str; 8] =
    ["project", "hostProject", "region", "location", "clusterName", "nodePoolName", "name", "namespace"];

/// Turns the faults of a create into warnings, if the object shows that it has been in use elsewhere.
pub(crate) fn forgive(kind: Kind, object: &dyn Object, verdict: &mut Verdict) {
    if verdict.faults.is_empty() || !was_stored(kind, object) {
        return;
    }
    verdict.warnings.extend(verdict.faults.extract_if(.., |fault| !is_guard(fault)));
}

fn was_stored(kind: Kind, object: &dyn Object) -> bool {
    // A template is never acted on, and its class owns it only once it is stored.
    if kind.name().ends_with("Template") {
        let owners = object.owner_references().map(items).unwrap_or_default();
        return owners.iter().any(|owner| owner.get("kind").is_some_and(|it| it == "ClusterClass"));
    }
    let finalizer = format!("{}.{INFRASTRUCTURE_GROUP}", kind.name().to_lowercase());
    let finalizers = object.finalizers().map(items).unwrap_or_default();
    set(annotation(object, RECORD)).is_some() || finalizers.iter().any(|it| *it == finalizer)
}

/// Anyone can write a finalizer, so what decides where a call goes, and the limit on size, hold for every create.
fn is_guard(Fault { path, .. }: &Fault) -> bool {
    let Some((parent, field)) = path.rsplit_once('.') else { return true };
    parent.ends_with(".serviceEndpoints") || NAMES.contains(&field)
}
