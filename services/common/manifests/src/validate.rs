//! Judges a set of documents.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::{Document, Finding, Id, Severity, admit::admit_at, is_checked};

const MAX_REPEATS: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// For the objects that name none.
    pub namespace: &'a str,
    /// The operator's additions to the hosts that `serviceEndpoints` may name.
    pub allowed_endpoints: &'a [String],
}

/// Judges each document as a create, or as an update of the earlier object of its name. Other kinds are passed over.
///
/// The objects are left as the management cluster would store them, with their namespace and their defaults.
pub fn validate<'a>(
    documents: &mut [Document],
    earlier: impl IntoIterator<Item = &'a Value>,
    options: Options,
) -> Vec<Finding> {
    let earlier: HashMap<_, _> =
        earlier.into_iter().map(|object| (Id::of(object, options.namespace), object)).collect();
    let (mut findings, mut seen) = (Vec::new(), HashMap::new());
    for document in documents.iter_mut().filter(|document| is_checked(&document.object)) {
        let id = Id::of(&document.object, options.namespace);
        if let Some(metadata) = document.object.get_mut("metadata").and_then(Value::as_object_mut) {
            set_namespace(metadata, &id.namespace);
        }
        let old = earlier.get(&id).copied();
        let verdict = admit_at(Some(&document.place), &mut document.object, old, options.allowed_endpoints);

        let repeats = document.place.repeats().into_iter().take(MAX_REPEATS);
        let mut found: Vec<_> = repeats
            .map(|field| document.finding(Severity::Error, field, "is written twice: keep one".into()))
            .collect();
        for (severity, faults) in [(Severity::Error, verdict.faults), (Severity::Warning, verdict.warnings)] {
            found.extend(faults.into_iter().map(|fault| document.finding(severity, fault.path, fault.message)));
        }
        if !id.name.is_empty()
            && let Some(other) = seen.insert(id, document.location())
        {
            let message = format!("the object at {other} has this name too, so one would replace the other");
            found.push(document.finding(Severity::Warning, "metadata.name".to_owned(), message));
        }
        found.sort_by_key(|finding| finding.line);
        findings.extend(found);
    }
    findings
}

fn set_namespace(metadata: &mut Map<String, Value>, namespace: &str) {
    if metadata.get("namespace").is_none_or(|own| own.is_null() || own == "") {
        metadata.insert("namespace".to_owned(), namespace.into());
    }
}
