//! The rules of GCPManagedControlPlane.

use capgke_api::{
    cluster::ApiEndpoint,
    control_plane::{AddressRange, ClusterNetwork, ClusterSecurity, GCPManagedControlPlaneSpec as Spec},
    names::{generated_cluster_name, non_empty},
};
use capgke_gke::Model;
use capgke_plan::version::{Version, Wanted};

use crate::{
    document::{Context, Rules},
    format::{Format, GKE_NAME, LOCATION, PROJECT, is_email, region_of_zone},
    labels::{overlay_pairs, resource_labels},
    ranges::{ADDRESS_OR_CIDR, CIDR_OR_SIZE, CONTROL_PLANE_CIDR, Disjoint},
    report::{Report, quoted, set},
};

const VERSION: Format = Format {
    accepts: |text| text.parse::<Wanted>().is_ok(),
    expected: "a version such as 1.34, v1.34.2, 1.34.2-gke.100 or latest",
};

const WORKLOAD_POOL: Format =
    Format { accepts: |text| text.ends_with(".id.goog"), expected: "a pool such as my-project.svc.id.goog" };

const SECURITY_GROUP: Format =
    Format { accepts: is_email, expected: "an address such as gke-security-groups@example.com" };

impl Rules for Spec {
    const OVERLAY: Option<Model> = Some(Model::Cluster);

    fn check(&self, context: &Context, report: &mut Report) {
        report.required("project", Some(&self.project), &PROJECT);
        report.required("location", Some(&self.location), &LOCATION);
        check_name(self, context, report);
        check_version(self, report);
        check_autopilot(self, report);
        check_private_endpoint(self, report);
        for (path, service, google) in services(self) {
            if let Some(service) = service.filter(|service| ![google, "none"].contains(service)) {
                report.refuse(path, format!("{} must be {google} or none", quoted(service)));
            }
        }
        let networks = self.master_authorized_networks_config.iter().flat_map(|config| &config.cidr_blocks);
        for (index, network) in networks.enumerate() {
            let path = format_args!("master_authorized_networks_config.cidr_blocks[{index}].cidr_block");
            report.required(path, network.cidr_block.as_deref(), &ADDRESS_OR_CIDR);
        }
        self.cluster_network.iter().for_each(|network| check_ranges(network, report));
        self.cluster_security.iter().for_each(|security| check_security(security, report));
        for (path, endpoint) in [("endpoint", &self.endpoint), ("controlPlaneEndpoint", &self.control_plane_endpoint)] {
            report.output(path, endpoint.as_ref().and_then(ApiEndpoint::host).is_some());
        }
        resource_labels(report, "gke.resourceLabels", overlay_pairs(self.gke.as_ref(), "/resourceLabels"));
    }

    fn check_identity(&self, old: &Self, context: &Context, report: &mut Report) {
        report.immutable("project", &old.project, &self.project, "cluster");
        report.immutable("location", &old.location, &self.location, "cluster");
        report.immutable("clusterName", name(old, context), name(self, context), "cluster");
        report.immutable("enableAutopilot", is_autopilot(old), is_autopilot(self), "cluster");
    }
}

/// The cluster's name in GKE, or nothing while it cannot be known.
fn name(spec: &Spec, context: &Context) -> String {
    non_empty(&spec.cluster_name).map(str::to_owned).or_else(|| generated_name(context)).unwrap_or_default()
}

fn generated_name(context: &Context) -> Option<String> {
    set(Some(context.name)).map(|name| generated_cluster_name(context.namespace, name))
}

fn check_name(spec: &Spec, context: &Context, report: &mut Report) {
    let name = name(spec, context);
    let Some(mut message) = set(Some(&name)).and_then(|name| GKE_NAME.objection(name)) else { return };
    if generated_name(context) == Some(name) {
        message.push_str(". It was made from the object's namespace and name, so set one of your own");
    }
    report.refuse_unless_patched("clusterName", message);
}

fn check_version(spec: &Spec, report: &mut Report) {
    report.text("version", spec.version.as_deref(), &VERSION);
    report.text("controlPlaneVersion", spec.control_plane_version.as_deref(), &VERSION);
    match (non_empty(&spec.version), non_empty(&spec.control_plane_version)) {
        (Some(_), Some(_)) => report.refuse("controlPlaneVersion", "cannot be set together with version: remove it"),
        (None, Some(_)) => report.warn("controlPlaneVersion", "is deprecated: use version"),
        _ => {}
    }
    let floor = || non_empty(&spec.version).or(spec.control_plane_version.as_deref()).and_then(Version::parse);
    if spec.enable_identity_service == Some(true) && floor().is_some_and(|floor| !floor.has_identity_service()) {
        report.warn("enableIdentityService", "GKE 1.37 has no Identity Service: turn it off to reach that version");
    }
}

fn is_autopilot(spec: &Spec) -> bool {
    spec.enable_autopilot == Some(true)
}

fn check_autopilot(spec: &Spec, report: &mut Report) {
    if !is_autopilot(spec) {
        return;
    }
    if spec.release_channel.is_none() && spec.gke.as_ref().and_then(|gke| gke.get("releaseChannel")).is_none() {
        report.refuse("releaseChannel", "is required with Autopilot: set rapid, regular or stable");
    }
    if let Some(region) = region_of_zone(&spec.location) {
        report.refuse_unless_patched("location", format!("Autopilot clusters are regional: write {region}"));
    }
    let services = services(spec).map(|(path, service, _)| (path, service.is_some()));
    for (path, is_set) in
        services.into_iter().chain([("enableIdentityService", spec.enable_identity_service == Some(true))])
    {
        if is_set {
            report.refuse(path, "cannot be set with Autopilot: remove it");
        }
    }
}

fn check_private_endpoint(spec: &Spec, report: &mut Report) {
    let private = spec.cluster_network.as_ref().and_then(|it| it.private_cluster.as_ref()?.enable_private_endpoint);
    let public = spec.master_authorized_networks_config.as_ref().and_then(|it| it.gcp_public_cidrs_access_enabled);
    if private.zip(public) == Some((true, true)) {
        report.refuse(
            "master_authorized_networks_config.gcp_public_cidrs_access_enabled",
            "cannot be true with enablePrivateEndpoint, which turns the public address off: remove it",
        );
    }
}

/// Each field's path, its value, and the one service that GKE offers for it.
fn services(spec: &Spec) -> [(&'static str, Option<&str>, &'static str); 2] {
    [
        ("loggingService", non_empty(&spec.logging_service), "logging.googleapis.com/kubernetes"),
        ("monitoringService", non_empty(&spec.monitoring_service), "monitoring.googleapis.com/kubernetes"),
    ]
}

fn check_ranges(network: &ClusterNetwork, report: &mut Report) {
    fn block(range: &Option<AddressRange>) -> Option<&str> {
        range.as_ref()?.cidr_block.as_deref()
    }
    let control_plane =
        network.private_cluster.as_ref().and_then(|private| private.control_plane_cidr_block.as_deref());
    let mut ranges = Disjoint::default();
    for (path, text, format) in [
        ("pod.cidrBlock", block(&network.pod), &CIDR_OR_SIZE),
        ("service.cidrBlock", block(&network.service), &CIDR_OR_SIZE),
        ("privateCluster.controlPlaneCidrBlock", control_plane, &CONTROL_PLANE_CIDR),
    ] {
        ranges.add(report, format!("clusterNetwork.{path}"), text, format);
    }
    ranges.check(report);
}

fn check_security(security: &ClusterSecurity, report: &mut Report) {
    let pool = security.workload_identity_config.as_ref().map(|config| config.workload_pool.as_str());
    report.text("clusterSecurity.workloadIdentityConfig.workloadPool", pool, &WORKLOAD_POOL);
    let group = security.authenticator_group_config.as_ref().map(|config| config.security_groups.as_str());
    report.text("clusterSecurity.authenticatorGroupConfig.securityGroups", group, &SECURITY_GROUP);
}
