//! One object's way through the API server: its CRD's schema, the defaulting webhook and the validating one.

use capgke_rules::{Fault, Kind, Verdict};
use serde_json::Value;

use crate::{
    document::text,
    kinds::schema_of,
    place::Place,
    schema::{Miss, Walk},
};

/// Makes an object what the management cluster would store, and judges it, as an update of `old` if there is one.
pub fn admit(object: &mut Value, old: Option<&Value>, allowed_endpoints: &[String]) -> Verdict {
    admit_at(None, object, old, allowed_endpoints)
}

pub(crate) fn admit_at(place: Option<&Place>, object: &mut Value, old: Option<&Value>, allowed: &[String]) -> Verdict {
    let schema = match schema_of(object) {
        Ok(schema) => schema,
        Err(fault) => return Verdict { faults: vec![fault], warnings: Vec::new() },
    };
    let mut walk = Walk { place, ..Walk::default() };
    walk.value(schema, object, "");
    let mut misses = walk.misses;
    let mut old = old.cloned();
    if let Some(old) = &mut old {
        // The API server lets a stored value that is out of bounds stay.
        let mut before = Walk::default();
        before.value(schema, old, "");
        misses.retain(|miss| miss.0 == Miss::Removed || !before.misses.contains(miss));
    }
    let is_named = ["/metadata/name", "/metadata/generateName"].iter().any(|name| !text(object, name).is_empty());
    if !is_named && misses.iter().all(|(_, fault)| fault.path != "metadata.name") {
        misses.push((Miss::Absent, Fault { path: "metadata.name".to_owned(), message: "is required".to_owned() }));
    }

    let mut verdict = Verdict::default();
    if let Some(kind) = Kind::named(text(object, "/kind")) {
        // The patch was made from this very object, so it applies.
        drop(json_patch::patch(object, &capgke_rules::defaults(kind, object, old.as_ref())));
        let options = capgke_rules::Options { dry_run: false, allowed_endpoints: allowed };
        verdict = capgke_rules::review(kind, object, old.as_ref(), options);
    }
    // One message for each field: the rules say more, unless they only stumble on what the schema has found.
    verdict.faults.retain(|fault| {
        !misses.iter().any(|(miss, found)| match miss {
            Miss::Removed => is_below(&found.path, &fault.path) || is_below(&fault.path, &found.path),
            Miss::Absent => is_below(&found.path, &fault.path) && found.path != fault.path,
            Miss::OutOfBounds => false,
        })
    });
    misses.retain(|(_, found)| verdict.faults.iter().all(|fault| fault.path != found.path));
    verdict.faults.extend(misses.into_iter().map(|(_, fault)| fault));
    verdict
}

fn is_below(path: &str, block: &str) -> bool {
    path.strip_prefix(block).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}
