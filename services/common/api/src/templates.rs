//! The templates that a ClusterClass names. Each holds its kind's own spec type.

use std::collections::BTreeMap;

use crate::{
    cluster::GCPManagedClusterSpec, control_plane::GCPManagedControlPlaneSpec, pool::GCPManagedMachinePoolSpec,
};

lists_unknown_fields!(
    GCPManagedClusterTemplateSpec,
    GCPManagedControlPlaneTemplateSpec,
    GCPManagedMachinePoolTemplateSpec
);

/// What each object made from the template starts with.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(default)]
#[schemars(bound = "S: schemars::JsonSchema + Default + serde::Serialize")]
pub struct Template<S> {
    /// Labels and annotations for each object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<TemplateMetadata>,
    /// The spec of each object.
    pub spec: S,
    #[serde(flatten)]
    pub unknown: crate::Unknown,
}

spec_objects! {
    /// Metadata to copy.
    pub struct TemplateMetadata {
        /// Labels for each object.
        pub labels: BTreeMap<String, String>,
        /// Annotations for each object.
        pub annotations: BTreeMap<String, String>,
    }

    /// Holds the template.
    #[derive(kube::CustomResource)]
    #[kube(group = "infrastructure.cluster.x-k8s.io", version = "v1beta1", kind = "GCPManagedClusterTemplate")]
    #[kube(namespaced, shortname = "gcpmct", derive = "PartialEq", derive = "Default")]
    #[kube(doc = "The GCPManagedCluster of each Cluster of a ClusterClass.")]
    pub struct GCPManagedClusterTemplateSpec {
        pub template: Template<GCPManagedClusterSpec>,
    }

    /// Holds the template.
    #[derive(kube::CustomResource)]
    #[kube(group = "infrastructure.cluster.x-k8s.io", version = "v1beta1", kind = "GCPManagedControlPlaneTemplate")]
    #[kube(namespaced, shortname = "gcpmcpt", derive = "PartialEq", derive = "Default")]
    #[kube(doc = "The GCPManagedControlPlane of each Cluster of a ClusterClass.")]
    pub struct GCPManagedControlPlaneTemplateSpec {
        pub template: Template<GCPManagedControlPlaneSpec>,
    }

    /// Holds the template.
    #[derive(kube::CustomResource)]
    #[kube(group = "infrastructure.cluster.x-k8s.io", version = "v1beta1", kind = "GCPManagedMachinePoolTemplate")]
    #[kube(namespaced, shortname = "gcpmmpt", derive = "PartialEq", derive = "Default")]
    #[kube(doc = "The GCPManagedMachinePool of each pool of one class in a ClusterClass.")]
    pub struct GCPManagedMachinePoolTemplateSpec {
        pub template: Template<GCPManagedMachinePoolSpec>,
    }
}
