//! Refuses fields that no spec has, and says what was probably meant.

use capgke_gke::{Model, field_at, is_output_only, nearest};
use serde_json::Value;

use crate::{
    Fault,
    document::{Document, Rules},
    report::{MAX_FINDINGS, Report},
};

pub(crate) fn check<D: Document>(spec: &Value, report: &mut Report) {
    if !D::REFUSES_UNKNOWN_FIELDS {
        return;
    }
    let (schema, root) = (D::schema(), report.root());
    for path in D::unknown_fields(spec).into_iter().take(MAX_FINDINGS) {
        let (parent, name) = path.rsplit_once('.').unwrap_or_default();
        // Cluster API copies a topology's machine settings there, whatever the provider.
        if parent.ends_with("spec.machineTemplate") {
            let message = "has no effect: a GKE control plane has no machines".to_owned();
            report.verdict.warnings.push(Fault { path, message });
            continue;
        }
        let overlay = D::Spec::OVERLAY;
        let message = match (overlay.and_then(|model| gke_path(model, name)), nearest(name, fields(schema, parent))) {
            (Some(inside), _) if parent == root => {
                format!("unknown field; GKE's field of that name is {root}.gke.{inside}")
            }
            (_, Some(meant)) => format!("unknown field; did you mean {meant}?"),
            _ if overlay.is_some() => format!("unknown field; the rest of GKE's settings go under {root}.gke"),
            _ => "unknown field; the rest of GKE's settings go under the control plane's spec.gke".to_owned(),
        };
        report.verdict.faults.push(Fault { path, message });
    }
}

fn gke_path(model: Model, name: &str) -> Option<String> {
    let is_writable = |path: &String| field_at(&model.descriptor(), path).is_some_and(|field| !is_output_only(&field));
    [name.to_owned(), format!("config.{name}")].into_iter().find(is_writable)
}

/// The names that the object at a path such as `spec.network.subnets[0]` may have.
fn fields<'a>(schema: &'a Value, path: &str) -> impl Iterator<Item = &'a str> {
    let object = path.split('.').skip(1).try_fold(schema, |schema, step| {
        let field = schema.get("properties")?.get(step.split('[').next()?)?;
        Some(field.get("items").unwrap_or(field))
    });
    let properties = object.and_then(|object| object.get("properties")?.as_object());
    properties.into_iter().flatten().map(|(name, _)| name.as_str())
}
