//! What GKE fills in on a cluster. Filling twice changes nothing more.

use serde_json::{Value, json};

use super::{
    model::{AUTHORIZED_NETWORKS, Addresses, DNS_ENDPOINT, IP_ENDPOINTS, Key, LINKS},
    pool_defaults::default_scopes,
    versions,
};
use crate::{
    json::{Json, digest},
    refusal::{Answer, require},
};

pub const LOGGING_COMPONENTS: &str = "loggingConfig.componentConfig.enableComponents";
pub const MONITORING_COMPONENTS: &str = "monitoringConfig.componentConfig.enableComponents";
pub const LOGGING_ON: &str = "logging.googleapis.com/kubernetes";
pub const MONITORING_ON: &str = "monitoring.googleapis.com/kubernetes";

/// Deprecated fields, each with the one that replaced it and that it mirrors.
const MIRRORS: [(&str, &str); 3] = [
    ("masterAuthorizedNetworksConfig", AUTHORIZED_NETWORKS),
    ("privateClusterConfig.enablePrivateNodes", "networkConfig.defaultEnablePrivateNodes"),
    (
        "privateClusterConfig.masterGlobalAccessConfig.enabled",
        "controlPlaneEndpointsConfig.ipEndpointsConfig.globalAccess",
    ),
];

/// Moves a new cluster's deprecated fields to their replacements, and makes the choices that are made only once.
pub fn at_creation(cluster: &mut Value) -> Answer<()> {
    let (public, subnetwork) =
        (format!("{IP_ENDPOINTS}.enablePublicEndpoint"), format!("{IP_ENDPOINTS}.privateEndpointSubnetwork"));
    // The old switch has no presence: in a block that is sent, it is false unless it is true.
    require!(
        !(cluster.has("privateClusterConfig") && cluster.flag("networkConfig.defaultEnablePrivateNodes"))
            || cluster.flag("privateClusterConfig.enablePrivateNodes"),
        "private_cluster_config.enable_private_nodes must match network_config.default_enable_private_nodes."
    );
    // This one means the opposite of its replacement, to which it is moved below.
    let inverse = "privateClusterConfig.enablePrivateEndpoint";
    if cluster.flag(inverse) {
        cluster.set(inverse, false);
    }
    let one_way = [(inverse, public.as_str()), ("privateClusterConfig.privateEndpointSubnetwork", subnetwork.as_str())];
    for (old, new) in MIRRORS.into_iter().chain(one_way) {
        if let Some(value) = cluster.unset(old) {
            // GKE is known to accept this one pair, if both agree.
            let agrees = old.ends_with("enablePrivateNodes") && *cluster.at(new) == value;
            require!(agrees || !cluster.has(new), "{old} is deprecated and cannot be set together with {new}.");
            cluster.set(new, value);
        }
    }
    require!(
        *cluster.at(&public) != false || !cluster.at(AUTHORIZED_NETWORKS).flag("gcpPublicCidrsAccessEnabled"),
        "gcp_public_cidrs_access_enabled cannot be enabled if private endpoint is enabled."
    );
    let private = cluster.flag("networkConfig.defaultEnablePrivateNodes");
    let flag = if private { "privateEndpointEnforcementEnabled" } else { "gcpPublicCidrsAccessEnabled" };
    cluster.fill(&format!("{AUTHORIZED_NETWORKS}.{flag}"), true);
    if versions::minor(cluster)? >= 35 {
        cluster.fill("anonymousAuthenticationConfig.mode", "LIMITED");
    }
    // GKE ignores a request to create a cluster without this add-on.
    cluster.set("addonsConfig.gcePersistentDiskCsiDriverConfig.enabled", true);
    if cluster.flag("autopilot.enabled") {
        cluster.fill("addonsConfig.gcpFilestoreCsiDriverConfig", json!({"enabled": true}));
        cluster.fill("autoscaling.autoscalingProfile", "OPTIMIZE_UTILIZATION");
    }
    Ok(())
}

pub fn fill(key: &Key, cluster: &mut Value, addresses: Option<&Addresses>) {
    if cluster.flag("autopilot.enabled") {
        force_autopilot(key, cluster);
    }
    // A message with a plain `true` is filled whole: once present, its absent flags mean false.
    cluster.fill_each(json!({
        "addonsConfig.dnsCacheConfig": {"enabled": true},
        "addonsConfig.kubernetesDashboard": {"disabled": true},
        "addonsConfig.networkPolicyConfig": {"disabled": true},
        "addonsConfig.nodeReadinessConfig": {},
        "anonymousAuthenticationConfig.mode": "ENABLED",
        "autopilot": {},
        "autoscaling.autoscalingProfile": "BALANCED",
        "autoscaling.autoprovisioningNodePoolDefaults.imageType": "COS_CONTAINERD",
        "autoscaling.autoprovisioningNodePoolDefaults.management": {"autoRepair": true, "autoUpgrade": true},
        "autoscaling.autoprovisioningNodePoolDefaults.oauthScopes": default_scopes(),
        "autoscaling.autoprovisioningNodePoolDefaults.serviceAccount": "default",
        "binaryAuthorization": {},
        "controlPlaneEgress.mode": "VIA_CONTROL_PLANE",
        "databaseEncryption.state": "DECRYPTED",
        "defaultMaxPodsConstraint.maxPodsPerNode": "110",
        "enterpriseConfig.clusterTier": "STANDARD",
        "ipAllocationPolicy.defaultPodIpv4RangeUtilization": 0.001,
        "ipAllocationPolicy.networkTierConfig.networkTier": "NETWORK_TIER_DEFAULT",
        "ipAllocationPolicy.podCidrOverprovisionConfig": {},
        "ipAllocationPolicy.stackType": "IPV4",
        "legacyAbac": {},
        "masterAuth.clientCertificateConfig": {},
        "networkConfig.defaultSnatStatus": {},
        "networkConfig.serviceExternalIpsConfig": {},
        "nodeCreationConfig.nodeCreationMode": "VIA_KUBELET",
        "nodePoolAutoConfig.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled": false,
        "nodePoolDefaults.nodeConfigDefaults.loggingConfig.variantConfig.variant": "DEFAULT",
        "nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled": false,
        "notificationConfig.pubsub": {},
        "podAutoscaling.hpaProfile": "PERFORMANCE",
        "rbacBindingConfig.enableInsecureBindingSystemAuthenticated": true,
        "rbacBindingConfig.enableInsecureBindingSystemUnauthenticated": true,
        "securityPostureConfig.mode": "BASIC",
        "securityPostureConfig.vulnerabilityMode": "VULNERABILITY_MODE_UNSPECIFIED",
        "shieldedNodes": {"enabled": true},
        "userManagedKeysConfig": {},
    }));
    if cluster.has("addonsConfig.cloudRunConfig") {
        cluster.fill("addonsConfig.cloudRunConfig.loadBalancerType", "LOAD_BALANCER_TYPE_EXTERNAL");
    }
    let provisioned = cluster.slot("autoscaling.autoprovisioningNodePoolDefaults");
    if provisioned.has("upgradeSettings") {
        provisioned.fill("upgradeSettings.strategy", "SURGE");
    }
    if provisioned.text("minCpuPlatform") == "automatic" {
        provisioned.unset("minCpuPlatform");
    }
    if cluster.entries("networkPolicy").next().is_none() {
        cluster.unset("networkPolicy");
    }
    if cluster.has("fleet.project") {
        let fleet = cluster.text("fleet.project");
        cluster.set(
            "fleet.membership",
            format!("//gkehub.googleapis.com/projects/{fleet}/locations/global/memberships/{}", key.name),
        );
    }
    let encryption = format!("CURRENT_STATE_{}", cluster.text("databaseEncryption.state"));
    cluster.set("databaseEncryption.currentState", encryption);
    cluster.set("selfLink", format!("{LINKS}{}", key.path_in(&key.project)));
    cluster.set("location", key.location.as_str());
    cluster.set("zone", key.location.as_str());
    let labels = cluster.at("resourceLabels");
    cluster.set("labelFingerprint", if labels.is_null() { "a9dc16a7".to_owned() } else { digest(labels) });
    fill_maintenance(cluster);
    fill_telemetry(cluster);
    fill_endpoints(cluster, addresses);
}

fn force_autopilot(key: &Key, cluster: &mut Value) {
    let unlimited = ["cpu", "memory"].map(|resource| json!({"resourceType": resource, "maximum": "1000000000"}));
    cluster.set("autoscaling.enableNodeAutoprovisioning", true);
    cluster.set("autoscaling.resourceLimits", unlimited.to_vec());
    cluster.fill(
        "autoscaling.autoprovisioningNodePoolDefaults.upgradeSettings",
        json!({"maxSurge": 1, "strategy": "SURGE"}),
    );
    cluster.set("workloadIdentityConfig.workloadPool", format!("{}.svc.id.goog", key.project));
    cluster.set("verticalPodAutoscaling.enabled", true);
    cluster.set("shieldedNodes.enabled", true);
    cluster.set("networkConfig.datapathProvider", "ADVANCED_DATAPATH");
    cluster.set("networkConfig.enableIntraNodeVisibility", true);
}

fn fill_maintenance(cluster: &mut Value) {
    let policy = cluster.slot("maintenancePolicy");
    if policy.entries("window").next().is_none() {
        policy.unset("window");
    }
    if policy.has("window.dailyMaintenanceWindow") {
        policy.set("window.dailyMaintenanceWindow.duration", "PT4H0M0S");
    }
    policy.set("resourceVersion", digest((policy.at("window"), policy.at("disruptionBudget"))));
}

/// A service and its components follow each other. An update removes whichever of the two is to follow.
fn fill_telemetry(cluster: &mut Value) {
    let silent = cluster.has("loggingConfig.componentConfig") && !cluster.has(LOGGING_COMPONENTS);
    cluster.fill("loggingService", if silent { "none" } else { LOGGING_ON });
    if cluster.text("loggingService") == "none" {
        cluster.set("loggingConfig.componentConfig", json!({}));
    } else {
        cluster.fill(LOGGING_COMPONENTS, json!(["SYSTEM_COMPONENTS", "WORKLOADS"]));
    }

    let components = [
        "SYSTEM_COMPONENTS",
        "STORAGE",
        "HPA",
        "POD",
        "DAEMONSET",
        "DEPLOYMENT",
        "STATEFULSET",
        "CADVISOR",
        "KUBELET",
        "DCGM",
        "JOBSET",
    ];
    cluster.fill_each(json!({
        "monitoringConfig.componentConfig": {"enableComponents": components},
        "monitoringConfig.advancedDatapathObservabilityConfig": {},
        "monitoringConfig.managedPrometheusConfig": {"enabled": true},
    }));
    cluster.fill("monitoringService", if cluster.has(MONITORING_COMPONENTS) { MONITORING_ON } else { "none" });
    if cluster.text("monitoringService") == "none" {
        cluster.retain(MONITORING_COMPONENTS, |component| component != "SYSTEM_COMPONENTS");
    }
}

fn fill_endpoints(cluster: &mut Value, addresses: Option<&Addresses>) {
    let dns = cluster.slot(DNS_ENDPOINT);
    dns.fill_each(
        json!({"allowExternalTraffic": false, "enableK8sCertsViaDns": false, "enableK8sTokensViaDns": false}),
    );
    dns.set("endpoint", addresses.map(|at| at.dns.as_str()));

    let ip = cluster.slot(IP_ENDPOINTS);
    ip.fill_each(json!({"enabled": true, "enablePublicEndpoint": true}));
    let (enabled, public) = (ip.flag("enabled"), ip.flag("enablePublicEndpoint"));
    ip.set("globalAccess", ip.flag("globalAccess").then_some(true));
    ip.set("publicEndpoint", addresses.filter(|_| public).map(|at| at.public.as_str()));
    ip.set("privateEndpoint", addresses.map(|at| at.private.as_str()));
    if !enabled {
        *ip = json!({"enabled": false});
    }

    cluster.unset("privateClusterConfig.masterGlobalAccessConfig");
    MIRRORS.into_iter().for_each(|(old, new)| cluster.copy(new, old));
    cluster.set("privateClusterConfig.enablePrivateEndpoint", enabled && !public);
    cluster.copy(&format!("{IP_ENDPOINTS}.privateEndpoint"), "privateClusterConfig.privateEndpoint");
    if let Some(at) = addresses {
        // Stays filled after the public endpoint is turned off.
        cluster.set("privateClusterConfig.publicEndpoint", at.public.as_str());
        cluster.set("masterAuth.clusterCaCertificate", at.ca.as_str());
        let endpoint = match (enabled, public) {
            (false, _) => &at.dns,
            (true, false) => &at.private,
            (true, true) => &at.public,
        };
        cluster.set("endpoint", endpoint.as_str());
    }
}
