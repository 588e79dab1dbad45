//! A GCPManagedControlPlane as GKE's `Cluster`.

use std::collections::BTreeMap;

use capgke_gke::Model;
use serde_json::{Value, json};

use super::{Lowered, Mapping, if_present, if_true, unless_zero, upper_case};
use crate::{
    marks,
    settings::{at, is_within, items, put, setting},
    upgrade::VERSION,
};

macro_rules! ip_endpoints {
    ($rest:literal) => {
        concat!("controlPlaneEndpointsConfig.ipEndpointsConfig.", $rest)
    };
}

pub const FIELDS: &[Mapping] = &[
    ("description", "description", unless_zero),
    ("controlPlaneVersion", VERSION, unless_zero),
    ("version", VERSION, unless_zero),
    ("enableAutopilot", "autopilot.enabled", if_true),
    ("enableIdentityService", "identityServiceConfig.enabled", if_true),
    ("releaseChannel", "releaseChannel.channel", upper_case),
    ("binaryAuthorization", "binaryAuthorization.evaluationMode", upper_case),
    ("loggingService", "loggingService", unless_zero),
    ("monitoringService", "monitoringService", unless_zero),
    ("master_authorized_networks_config", ip_endpoints!("authorizedNetworksConfig.enabled"), if_present),
    ("master_authorized_networks_config.cidr_blocks", ip_endpoints!("authorizedNetworksConfig.cidrBlocks"), cidrs),
    (
        "master_authorized_networks_config.gcp_public_cidrs_access_enabled",
        ip_endpoints!("authorizedNetworksConfig.gcpPublicCidrsAccessEnabled"),
        Value::clone,
    ),
    ("clusterNetwork.useIPAliases", "ipAllocationPolicy.useIpAliases", if_true),
    ("clusterNetwork.pod.cidrBlock", "ipAllocationPolicy.clusterIpv4CidrBlock", unless_zero),
    ("clusterNetwork.service.cidrBlock", "ipAllocationPolicy.servicesIpv4CidrBlock", unless_zero),
    ("clusterNetwork.privateCluster.enablePrivateEndpoint", ip_endpoints!("enablePublicEndpoint"), off_if_true),
    ("clusterNetwork.privateCluster.enablePrivateNodes", "networkConfig.defaultEnablePrivateNodes", if_true),
    ("clusterNetwork.privateCluster.controlPlaneCidrBlock", "privateClusterConfig.masterIpv4CidrBlock", unless_zero),
    ("clusterNetwork.privateCluster.controlPlaneGlobalAccess", ip_endpoints!("globalAccess"), if_true),
    ("clusterNetwork.privateCluster.disableDefaultSNAT", "networkConfig.defaultSnatStatus.disabled", if_true),
    ("clusterSecurity.workloadIdentityConfig.workloadPool", "workloadIdentityConfig.workloadPool", unless_zero),
    ("clusterSecurity.authenticatorGroupConfig", "authenticatorGroupsConfig.enabled", if_present),
    ("clusterSecurity.authenticatorGroupConfig.securityGroups", "authenticatorGroupsConfig.securityGroup", unless_zero),
];

const RESERVED: [(&str, &str); 4] = [
    ("name", "use spec.clusterName"),
    ("nodePools", "each pool is a GCPManagedMachinePool"),
    ("nodeConfig", "use a GCPManagedMachinePool's spec.gke.config"),
    ("initialNodeCount", "use a MachinePool's spec.replicas"),
];

const PRIVATE_ENDPOINT: &str = "privateClusterConfig.enablePrivateEndpoint";

/// Fields that Google has replaced, and refuses beside their successors. Each is read as its successor.
pub const SUPERSEDED: [(&str, &str); 6] = [
    ("initialClusterVersion", VERSION),
    ("masterAuthorizedNetworksConfig", ip_endpoints!("authorizedNetworksConfig")),
    ("privateClusterConfig.enablePrivateNodes", "networkConfig.defaultEnablePrivateNodes"),
    (PRIVATE_ENDPOINT, ip_endpoints!("enablePublicEndpoint")),
    ("privateClusterConfig.masterGlobalAccessConfig.enabled", ip_endpoints!("globalAccess")),
    ("privateClusterConfig.privateEndpointSubnetwork", ip_endpoints!("privateEndpointSubnetwork")),
];

/// Lowers a control plane, with the labels of its GCPManagedCluster.
pub fn control_plane(spec: &Value, labels: &BTreeMap<String, String>) -> Lowered {
    let mut lowered = Lowered::from_fields(spec, FIELDS);
    lowered.set("resourceLabels", unless_zero(&json!(labels)), "the GCPManagedCluster's spec.additionalLabels");
    for (path, value) in lowered.read_overlay(Model::Cluster, spec, &RESERVED) {
        let origin = format!("spec.gke.{path}");
        let value = if path == PRIVATE_ENDPOINT { json!(value != true) } else { value };
        match SUPERSEDED.into_iter().find(|(old, _)| is_within(&path, old)) {
            Some((old, new)) => lowered.merge(&path.replacen(old, new, 1), value, &origin),
            None => lowered.merge(&path, value, &origin),
        }
    }
    if setting(&lowered.settings, ip_endpoints!("enablePublicEndpoint")) == false
        && setting(&lowered.settings, ip_endpoints!("enabled")) != false
    {
        // Google refuses a private endpoint without them.
        let origin = "spec.clusterNetwork.privateCluster.enablePrivateEndpoint";
        lowered.imply(ip_endpoints!("authorizedNetworksConfig.enabled"), json!(true), origin);
    }
    refuse_contradictions(&mut lowered, spec);
    lowered
}

fn refuse_contradictions(lowered: &mut Lowered, spec: &Value) {
    if setting(&lowered.settings, "resourceLabels").get(marks::OWNER_LABEL).is_some() {
        lowered.refuse("spec.gke.resourceLabels", format!("{} is capgke's mark; use another key", marks::OWNER_LABEL));
    }
    if setting(&lowered.settings, "autopilot.enabled") == true && at(spec, "enableAutopilot") != true {
        lowered.refuse("spec.gke.autopilot.enabled", "cannot be set here; use spec.enableAutopilot");
    }
    let service =
        ["loggingService", "monitoringService"].into_iter().find_map(|path| lowered.origins.get(path).cloned());
    let config = ["loggingConfig", "monitoringConfig"].into_iter().find(|block| lowered.sets(block));
    if let (Some(service), Some(config)) = (service, config) {
        let message = format!("Google refuses this together with {service}; remove that, and list components here");
        lowered.refuse(&format!("spec.gke.{config}"), message);
    }
}

fn off_if_true(value: &Value) -> Value {
    if value == true { json!(false) } else { Value::Null }
}

fn cidrs(blocks: &Value) -> Value {
    let entry = |block: &Value| {
        let range = block.get("cidr_block")?.as_str().filter(|range| !range.is_empty())?;
        // CAPG's schema allows a bare address, and Google wants a range.
        let mut entry =
            json!({"cidrBlock": if range.contains('/') { range.to_owned() } else { format!("{range}/32") }});
        put(&mut entry, "displayName", unless_zero(at(block, "display_name")));
        Some(entry)
    };
    unless_zero(&items(blocks).iter().filter_map(entry).collect())
}
