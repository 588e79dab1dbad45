//! Judges a create or an update.

use std::sync::LazyLock;

use capgke_api::{
    cluster::GCPManagedClusterSpec,
    control_plane::GCPManagedControlPlaneSpec,
    machine_pool::GCPMachinePoolSpec,
    names::annotation::{RECORD, TOPOLOGY_DRY_RUN},
    pool::GCPManagedMachinePoolSpec,
    record::{Binding, Record},
    templates::{GCPManagedClusterTemplateSpec, GCPManagedControlPlaneTemplateSpec, GCPManagedMachinePoolTemplateSpec},
};
use capgke_plan::{admission, lower::Lowered, settings::at};
use serde_json::{Map, Value};

use crate::{
    Fault, Kind, Object, Verdict,
    document::{Context, Document, Rules},
    moved,
    object::{annotation, namespace},
    report::{Report, set},
    unknown,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The request will not be stored.
    pub dry_run: bool,
    /// The operator's additions to the hosts that `serviceEndpoints` may name.
    pub allowed_endpoints: &'a [String],
}

/// Judges `object`, as an update of `old` if there is one. An update answers only for what it changes.
pub fn review<O: Object>(kind: Kind, object: &O, old: Option<&O>, options: Options) -> Verdict {
    if old.is_some_and(|old| old.spec() == object.spec()) {
        return Verdict::default();
    }
    let judge = match kind {
        Kind::Cluster => judge::<GCPManagedClusterSpec>,
        Kind::ClusterTemplate => judge::<GCPManagedClusterTemplateSpec>,
        Kind::ControlPlane => judge::<GCPManagedControlPlaneSpec>,
        Kind::ControlPlaneTemplate => judge::<GCPManagedControlPlaneTemplateSpec>,
        Kind::Pool => judge::<GCPManagedMachinePoolSpec>,
        Kind::PoolTemplate => judge::<GCPManagedMachinePoolTemplateSpec>,
        Kind::MachinePool => judge::<GCPMachinePoolSpec>,
    };
    judge(kind, object, old.map(|old| old as _), options).bounded()
}

fn judge<D: Document>(kind: Kind, object: &dyn Object, old: Option<&dyn Object>, options: Options) -> Verdict {
    let after = match Parsed::<D>::new(object) {
        Ok(parsed) => parsed,
        Err(fault) => return Verdict { faults: vec![fault], warnings: Vec::new() },
    };
    let context = Context {
        namespace: namespace(object),
        name: object.name().filter(|_| !D::IS_TEMPLATE).unwrap_or_default(),
        allowed_endpoints: options.allowed_endpoints,
    };
    let mut report = after.check(&context);
    if old.is_none() {
        moved::forgive(kind, object, &mut report.verdict);
    }
    let Some((old, before)) = old.and_then(|old| Some((old, Parsed::new(old).ok()?))) else { return report.verdict };
    if !report.verdict.is_empty() {
        report.verdict.forgive(before.check(&context).verdict);
    }
    // Cluster API learns what a ClusterClass would change by trying it.
    if !(options.dry_run && annotation(object, TOPOLOGY_DRY_RUN).is_some()) {
        after.check_update(&before, old, &context, &mut report);
    }
    report.verdict
}

/// An object's spec in each form that a rule reads, so that each is made once.
struct Parsed<'a, D> {
    json: &'a Value,
    document: D,
    /// Empty for a kind that is no resource of GKE's.
    lowered: Lowered,
}

impl<'a, D: Document> Parsed<'a, D> {
    fn new(object: &'a dyn Object) -> Result<Self, Fault> {
        static EMPTY: LazyLock<Value> = LazyLock::new(|| Map::new().into());
        let json = object.spec().filter(|spec| !spec.is_null()).unwrap_or_else(|| &EMPTY);
        // Keeping track of the path is slow, so only a spec that fails pays for it.
        let document = D::deserialize(json).or_else(|_| serde_path_to_error::deserialize(json));
        let document = document.map_err(|error| Fault {
            path: format!("spec.{}", error.path()).trim_end_matches('.').to_owned(),
            message: error.into_inner().to_string(),
        })?;
        let spec = if D::IS_TEMPLATE { at(json, "template.spec") } else { json };
        let lowered = D::Spec::OVERLAY.map(|model| admission::lower(model, spec)).unwrap_or_default();
        Ok(Self { json, document, lowered })
    }

    fn check(&self, context: &Context) -> Report {
        let mut report = Report::new(D::IS_TEMPLATE);
        unknown::check::<D>(self.json, &mut report);
        self.document.spec().check(context, &mut report);
        report.refuse_all(admission::faults(&self.lowered));
        report
    }

    fn check_update(&self, before: &Self, old: &dyn Object, context: &Context, report: &mut Report) {
        let spec = self.document.spec();
        spec.check_identity(before.document.spec(), context, report);
        if D::IS_TEMPLATE {
            return;
        }
        spec.check_edits(before.document.spec(), || record(old), report);
        if let Some(model) = D::Spec::OVERLAY {
            report.refuse_all(admission::create_only_edits(model, &before.lowered, &self.lowered, || record(old)));
        }
    }
}

/// A record that cannot be opened still shows that something may exist at Google.
fn record(object: &dyn Object) -> Option<Record> {
    let text = set(annotation(object, RECORD))?;
    Some(Record::parse(text).unwrap_or_else(|_| Record { binding: Binding::Bound, ..Record::default() }))
}
