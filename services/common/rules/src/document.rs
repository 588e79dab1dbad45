//! What the rules of each spec have in common, and where an object or a template keeps that spec.

use capgke_api::{
    KnownFields,
    cluster::GCPManagedClusterSpec,
    control_plane::GCPManagedControlPlaneSpec,
    machine_pool::GCPMachinePoolSpec,
    pool::GCPManagedMachinePoolSpec,
    record::Record,
    templates::{GCPManagedClusterTemplateSpec, GCPManagedControlPlaneTemplateSpec, GCPManagedMachinePoolTemplateSpec},
};
use capgke_gke::Model;
use serde::de::DeserializeOwned;

use crate::report::Report;

/// What a rule may know besides the spec.
pub(crate) struct Context<'a> {
    pub namespace: &'a str,
    /// Empty in a template, whose objects have names of their own, and while a `generateName` is unresolved.
    pub name: &'a str,
    pub allowed_endpoints: &'a [String],
}

pub(crate) trait Rules {
    /// What its `gke` field describes.
    const OVERLAY: Option<Model> = None;

    /// Faults of the spec by itself.
    fn check(&self, context: &Context, report: &mut Report);

    /// Edits that would make it another resource.
    fn check_identity(&self, _old: &Self, _context: &Context, _report: &mut Report) {}

    /// Edits that Google cannot make, besides those that the table finds for an overlay's model.
    fn check_edits(&self, _old: &Self, _record: impl FnOnce() -> Option<Record>, _report: &mut Report) {}
}

/// The whole `spec` of an object.
pub(crate) trait Document: DeserializeOwned + KnownFields {
    type Spec: Rules;
    const IS_TEMPLATE: bool;
    const REFUSES_UNKNOWN_FIELDS: bool = true;

    fn spec(&self) -> &Self::Spec;
}

macro_rules! documents {
    ($($spec:ty, $template:ty;)*) => {$(
        impl Document for $spec {
            type Spec = Self;
            const IS_TEMPLATE: bool = false;

            fn spec(&self) -> &Self {
                self
            }
        }

        impl Document for $template {
            type Spec = $spec;
            const IS_TEMPLATE: bool = true;

            fn spec(&self) -> &$spec {
                &self.template.spec
            }
        }
    )*};
}

documents! {
    GCPManagedClusterSpec, GCPManagedClusterTemplateSpec;
    GCPManagedControlPlaneSpec, GCPManagedControlPlaneTemplateSpec;
    GCPManagedMachinePoolSpec, GCPManagedMachinePoolTemplateSpec;
}

impl Document for GCPMachinePoolSpec {
    type Spec = Self;
    const IS_TEMPLATE: bool = false;
    /// Its CRD is another provider's, and may be newer than this type.
    const REFUSES_UNKNOWN_FIELDS: bool = false;

    fn spec(&self) -> &Self {
        self
    }
}
