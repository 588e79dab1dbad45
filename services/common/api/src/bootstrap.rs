//! GKEConfig: GKE bootstraps its own nodes, but a ClusterClass must name a bootstrap template for each pool.

use crate::{status::Condition, templates::Template};

spec_objects! {
    /// Always empty.
    #[derive(kube::CustomResource)]
    #[kube(group = "bootstrap.cluster.x-k8s.io", version = "v1beta1", kind = "GKEConfig", namespaced)]
    #[kube(status = "GKEConfigStatus", shortname = "gkec", derive = "PartialEq", derive = "Default")]
    #[kube(doc = "Stands in for the bootstrap configuration of a MachinePool, whose nodes GKE bootstraps.")]
    pub struct GKEConfigSpec {}

    /// Holds the template.
    #[derive(kube::CustomResource)]
    #[kube(group = "bootstrap.cluster.x-k8s.io", version = "v1beta1", kind = "GKEConfigTemplate", namespaced)]
    #[kube(shortname = "gkect", derive = "PartialEq", derive = "Default")]
    #[kube(doc = "The GKEConfig of each pool of one class in a ClusterClass.")]
    pub struct GKEConfigTemplateSpec {
        pub template: Template<GKEConfigSpec>,
    }
}

objects! {
    /// What Cluster API needs to hear from a bootstrap provider.
    pub struct GKEConfigStatus {
        /// The same as `initialization.dataSecretCreated`, for older scripts.
        #[serde(default)]
        pub ready: bool,
        /// Milestones that Cluster API waits for.
        pub initialization: Option<BootstrapInitialization>,
        /// Empty, because GKE nodes need no bootstrap data.
        pub data_secret_name: Option<String>,
        /// The generation of the spec that this status describes.
        pub observed_generation: Option<i64>,
        /// The state of the object.
        pub conditions: Vec<Condition>,
    }

    /// Milestones of a bootstrap configuration. None goes back to false.
    pub struct BootstrapInitialization {
        /// The MachinePool need not wait for bootstrap data.
        pub data_secret_created: Option<bool>,
    }
}
