//! UpdateCluster. A message replaces the one in the cluster whole, except where GKE is known to merge.

use serde_json::{Value, json};

use super::{
    change::{Change, is_one_change, on_cluster, on_pool, replace_in_pool, require_etag},
    cluster_defaults::MONITORING_COMPONENTS,
    model::{AUTHORIZED_NETWORKS, DNS_ENDPOINT, IP_ENDPOINTS, Model},
    pool::Pool,
    pool_update, rules, versions,
};
use crate::{
    Code,
    json::Json,
    refusal::{Answer, Refusal, require},
};

/// Fields that count as one change when sent together.
const COUPLED: [&[&str]; 4] = [
    &["desiredLoggingService", "desiredMonitoringService"],
    &["desiredImageType", "desiredImage", "desiredImageProject"],
    &["desiredMasterVersion", "desiredRollbackSafeUpgrade"],
    &["additionalPodRangesConfig", "removedAdditionalPodRangesConfig"],
];

/// Fields that act on one pool, with their names in UpdateNodePool.
const POOL_FIELDS: [(&str, &str); 4] = [
    ("desiredNodeVersion", "nodeVersion"),
    ("desiredImageType", "imageType"),
    ("desiredImage", "image"),
    ("desiredImageProject", "imageProject"),
];

/// Where a field lands, if not under its own name in one of `HOMES`.
const RENAMED: [(&str, &str); 14] = [
    ("desiredClusterAutoscaling", "autoscaling"),
    ("desiredMasterAuthorizedNetworksConfig", AUTHORIZED_NETWORKS),
    ("desiredGcfsConfig", "nodePoolDefaults.nodeConfigDefaults.gcfsConfig"),
    ("desiredContainerdConfig", "nodePoolDefaults.nodeConfigDefaults.containerdConfig"),
    ("desiredNodeKubeletConfig", "nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig"),
    ("desiredNodePoolLoggingConfig", "nodePoolDefaults.nodeConfigDefaults.loggingConfig"),
    ("desiredNodePoolAutoConfigNetworkTags", "nodePoolAutoConfig.networkTags"),
    ("desiredNodePoolAutoConfigResourceManagerTags", "nodePoolAutoConfig.resourceManagerTags"),
    ("desiredNodePoolAutoConfigKubeletConfig", "nodePoolAutoConfig.nodeKubeletConfig"),
    ("desiredNodePoolAutoConfigLinuxNodeConfig", "nodePoolAutoConfig.linuxNodeConfig"),
    ("desiredAutopilotWorkloadPolicyConfig", "autopilot.workloadPolicyConfig"),
    ("desiredAutopilotClusterPolicyConfig", "autopilot.clusterPolicyConfig"),
    ("desiredPrivilegedAdmissionConfig", "autopilot.privilegedAdmissionConfig"),
    ("desiredK8sBetaApis", "enableK8sBetaApis"),
];

/// Messages of the cluster, with their paths.
const HOMES: [(&str, &str); 3] =
    [("Cluster", ""), ("NetworkConfig", "networkConfig."), ("IpAllocationPolicy", "ipAllocationPolicy.")];

/// Changing one of these recreates every node.
const REBUILDING: [&str; 3] =
    ["shieldedNodes.enabled", "networkConfig.enableIntraNodeVisibility", "networkPolicy.enabled"];

pub fn change(model: &Model, update: &Value) -> Answer<Change> {
    let mut update = update.clone();
    require_etag(update.unset("etag").unwrap_or_default().text(""), &model.etag())?;
    let pool = update.unset("desiredNodePoolId");
    let fields: Vec<_> = update.entries("").map(|(field, _)| field.as_str()).collect();
    require!(!fields.is_empty(), "Must specify a field to update.");
    let count = |fields: [&str; 2]| fields.iter().filter(|field| update.has(field)).count();
    let services = count(["desiredLoggingService", "desiredMonitoringService"]);
    rules::check_telemetry(services > 0, count(["desiredLoggingConfig", "desiredMonitoringConfig"]) > 0)?;
    require!(
        is_one_change(&fields, &COUPLED),
        "Only one field can be updated at a time, but the request sets {}.",
        fields.join(", ")
    );
    require!(
        services != 1,
        "Request would implicitly change the other service: set both desired_logging_service and desired_monitoring_service."
    );

    let mut for_pool = json!({});
    POOL_FIELDS.iter().for_each(|(field, name)| for_pool.set(name, update.at(field).clone()));
    let autoscaling = update.at("desiredNodePoolAutoscaling");
    if autoscaling.is_null() && for_pool.entries("").next().is_none() {
        require!(pool.is_none(), "desired_node_pool_id does not apply to {}.", fields.join(", "));
        return Ok(unchecked(update));
    }
    let pool = match (&pool, model.pools.as_slice()) {
        (Some(name), _) => name.text(""),
        (None, [only]) => only.name(),
        (None, _) => {
            return Err(Refusal::invalid(
                "desired_node_pool_id must be specified unless the cluster has one node pool.",
            ));
        }
    };
    if autoscaling.is_null() {
        on_pool(model, pool, "UPGRADE_NODES", move |model, name| pool_update::apply(model, name, &for_pool))
    } else {
        replace_in_pool(model, pool, "UPDATE_CLUSTER", "autoscaling", autoscaling.clone())
    }
}

/// The change for an update of the cluster itself, whose shape has been checked.
pub fn unchecked(update: Value) -> Change {
    let kind = if update.has("desiredMasterVersion") { "UPGRADE_MASTER" } else { "UPDATE_CLUSTER" };
    on_cluster(kind, move |model| {
        rebuilding_on_change(model, |model| {
            update.entries("").try_for_each(|(field, value)| apply(model, field, value, &update))
        })
    })
}

pub fn rebuilding_on_change(model: &mut Model, edit: impl FnOnce(&mut Model) -> Answer<()>) -> Answer<()> {
    let before = REBUILDING.map(|path| model.cluster.flag(path));
    edit(model)?;
    if before != REBUILDING.map(|path| model.cluster.flag(path)) {
        model.pools.iter_mut().for_each(Pool::rebuild);
    }
    Ok(())
}

fn apply(model: &mut Model, field: &str, value: &Value, update: &Value) -> Answer<()> {
    const POD_RANGES: &str = "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames";
    let cluster = &mut model.cluster;
    match field {
        "desiredMasterVersion" => {
            versions::upgrade_master(cluster, value.text(""), update.has("desiredRollbackSafeUpgrade"))?
        }
        "desiredEmulatedVersion" => versions::complete_upgrade(cluster, value.text(""))?,
        "desiredLocations" => {
            let (old, new) = (cluster.texts("locations"), value.texts(""));
            let (adds, removes) =
                (new.iter().any(|zone| !old.contains(zone)), old.iter().any(|zone| !new.contains(zone)));
            require!(!(adds && removes), "Cannot add and remove locations in the same request.");
            cluster.set("locations", value.clone());
            model.pools.iter_mut().for_each(|pool| pool.json.set("locations", value.clone()));
        }
        "desiredAddonsConfig" => overlay(cluster.slot("addonsConfig"), value),
        "desiredLoggingConfig" => {
            cluster.set("loggingConfig.componentConfig", json!({}));
            overlay(cluster.slot("loggingConfig"), value);
            cluster.unset("loggingService");
        }
        "desiredMonitoringConfig" => {
            overlay(cluster.slot("monitoringConfig"), value);
            if value.has("componentConfig") {
                cluster.unset("monitoringService");
            }
        }
        "desiredMonitoringService" => {
            if cluster.text("monitoringService") == "none" {
                let components =
                    [vec![json!("SYSTEM_COMPONENTS")], cluster.items(MONITORING_COMPONENTS).to_vec()].concat();
                cluster.set(MONITORING_COMPONENTS, components);
            }
            cluster.set("monitoringService", value.clone());
        }
        "desiredControlPlaneEndpointsConfig" => merge_endpoints(cluster, value),
        "desiredEnablePrivateEndpoint" => cluster.slot(IP_ENDPOINTS).set("enablePublicEndpoint", !value.flag("")),
        "desiredPrivateClusterConfig" => {
            cluster.slot(IP_ENDPOINTS).set("globalAccess", value.flag("masterGlobalAccessConfig.enabled"))
        }
        "desiredIntraNodeVisibilityConfig" => {
            cluster.set("networkConfig.enableIntraNodeVisibility", value.flag("enabled"))
        }
        "desiredL4ilbSubsettingConfig" => {
            const PATH: &str = "networkConfig.enableL4ilbSubsetting";
            require!(
                value.flag("enabled") || !cluster.flag(PATH),
                "L4 ILB subsetting cannot be disabled once it is enabled."
            );
            cluster.set(PATH, value.flag("enabled"));
        }
        "additionalPodRangesConfig" => extend(cluster, POD_RANGES, value.items("podRangeNames")),
        "removedAdditionalPodRangesConfig" => {
            for name in value.items("podRangeNames") {
                require!(
                    cluster.items(POD_RANGES).contains(name),
                    "Pod range {name} is not an additional range of the cluster."
                );
                cluster.retain(POD_RANGES, |other| other != name);
            }
        }
        "enableK8sBetaApis" => extend(cluster, "enableK8sBetaApis.enabledApis", value.items("enabledApis")),
        "desiredAdditionalIpRangesConfig" => {
            cluster.set("ipAllocationPolicy.additionalIpRangesConfigs", value.at("additionalIpRangesConfigs").clone());
        }
        _ => cluster.set(&destination(field)?, value.clone()),
    }
    Ok(())
}

fn destination(field: &str) -> Answer<String> {
    if let Some((_, path)) = RENAMED.iter().find(|(name, _)| *name == field) {
        return Ok((*path).to_owned());
    }
    let bare = field.trim_start_matches("desired");
    let found = HOMES.iter().find_map(|(message, path)| {
        let field = capgke_gke::message(message)?.fields().find(|it| it.json_name().eq_ignore_ascii_case(bare))?;
        Some(format!("{path}{}", field.json_name()))
    });
    found.ok_or_else(|| Refusal::new(Code::Internal, format!("The simulator does not know where {field} belongs.")))
}

/// Replaces the members that were sent, and keeps the others.
fn overlay(target: &mut Value, sent: &Value) {
    sent.entries("").for_each(|(field, value)| target.set(field, value.clone()));
}

fn extend(cluster: &mut Value, path: &str, items: &[Value]) {
    for item in items {
        if !cluster.items(path).contains(item) {
            cluster.push(path, item.clone());
        }
    }
}

/// Optional flags that were not sent keep their values.
fn merge_endpoints(cluster: &mut Value, sent: &Value) {
    let old = cluster.at(AUTHORIZED_NETWORKS).clone();
    overlay(cluster.slot(DNS_ENDPOINT), sent.at("dnsEndpointConfig"));
    overlay(cluster.slot(IP_ENDPOINTS), sent.at("ipEndpointsConfig"));
    for flag in ["gcpPublicCidrsAccessEnabled", "privateEndpointEnforcementEnabled"] {
        cluster.fill(&format!("{AUTHORIZED_NETWORKS}.{flag}"), old.at(flag).clone());
    }
}
