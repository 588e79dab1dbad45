//! What GKE fills in on a pool. Filling twice changes nothing more.

use serde_json::{Value, json};

use crate::json::Json;

pub const GPU_TAINT: &str = "nvidia.com/gpu";

pub fn fill(pool: &mut Value, cluster: &Value, cluster_has_plain_pool: bool, is_bare: bool) {
    pool.fill_each(json!({
        "locations": cluster.at("locations"),
        "management": {"autoRepair": true, "autoUpgrade": true},
        "maxPodsConstraint.maxPodsPerNode": cluster.at("defaultMaxPodsConstraint.maxPodsPerNode"),
        "networkConfig.podIpv4CidrBlock": cluster.at("clusterIpv4Cidr"),
        "networkConfig.podIpv4RangeUtilization": 0.001,
        "networkConfig.podRange": cluster.at("ipAllocationPolicy.clusterSecondaryRangeName"),
        "networkConfig.subnetwork": cluster.at("networkConfig.subnetwork"),
        "networkConfig.networkTierConfig.networkTier": "NETWORK_TIER_DEFAULT",
        "podIpv4CidrSize": 24,
        "status": "RUNNING",
        "upgradeSettings": {"maxSurge": 1},
        "version": cluster.at("currentMasterVersion"),
    }));
    pool.fill("upgradeSettings.strategy", "SURGE");
    if pool.flag("autoscaling.enabled") {
        pool.fill("autoscaling.locationPolicy", if pool.flag("config.spot") { "ANY" } else { "BALANCED" });
    }
    let version = pool.text("version").replace(['.', '-'], "");
    fill_config(pool.slot("config"), &version);
    if is_bare {
        pool.fill("config.linuxNodeConfig", json!({}));
    } else {
        add_labels_and_taints(pool.slot("config"), cluster_has_plain_pool);
    }
}

pub fn default_scopes() -> Vec<String> {
    [
        "devstorage.read_only",
        "logging.write",
        "monitoring",
        "service.management.readonly",
        "servicecontrol",
        "trace.append",
    ]
    .map(|scope| format!("https://www.googleapis.com/auth/{scope}"))
    .to_vec()
}

fn fill_config(config: &mut Value, version: &str) {
    config.fill("diskType", config.at("bootDisk.diskType").clone());
    config.fill("diskSizeGb", config.at("bootDisk.sizeGb").clone());
    let hyperdisk_only =
        ["n4-", "c4-", "c4a-", "c4d-"].iter().any(|series| config.text("machineType").starts_with(series));
    config.fill("diskType", if hyperdisk_only { "hyperdisk-balanced" } else { "pd-balanced" });
    config.fill_each(json!({
        "diskSizeGb": 100,
        "imageType": "COS_CONTAINERD",
        "kubeletConfig.insecureKubeletReadonlyPortEnabled": false,
        "kubeletConfig.maxParallelImagePulls": 2,
        "machineType": "e2-medium",
        "metadata.disable-legacy-endpoints": "true",
        "nodeImageConfig.imageProject": "gke-node-images",
        "oauthScopes": default_scopes(),
        "serviceAccount": "default",
        "shieldedInstanceConfig": {"enableIntegrityMonitoring": true},
        "windowsNodeConfig": {},
    }));
    config.copy("diskType", "bootDisk.diskType");
    config.copy("diskSizeGb", "bootDisk.sizeGb");
    config.set("imageType", config.text("imageType").to_uppercase());
    if !config.has("nodeImageConfig.image") || config.text("nodeImageConfig.image").starts_with("gke-") {
        config.set("nodeImageConfig.image", format!("gke-{version}-{}", config.text("imageType").to_lowercase()));
    }
    let cgroups = if config.text("linuxNodeConfig.cgroupMode") == "CGROUP_MODE_V1" { "V1" } else { "V2" };
    config.set("effectiveCgroupMode", format!("EFFECTIVE_CGROUP_MODE_{cgroups}"));
}

fn add_labels_and_taints(config: &mut Value, cluster_has_plain_pool: bool) {
    let model = if config.flag("spot") { "spot" } else { "on-demand" };
    config.set("resourceLabels.goog-gke-node-pool-provisioning-model", model);
    let accelerator = config.items("accelerators").first().map(|first| first.text("acceleratorType").to_owned());
    if accelerator.is_some() && cluster_has_plain_pool {
        add_taint(config, GPU_TAINT, "present");
    }
    config.set("resourceLabels.goog-gke-accelerator-type", accelerator);
    if config.text("sandboxConfig.type") == "GVISOR" {
        add_taint(config, "sandbox.gke.io/runtime", "gvisor");
        config.fill("labels", json!({}));
        if let Some(labels) = config.slot("labels").as_object_mut() {
            labels.insert("sandbox.gke.io/runtime".to_owned(), json!("gvisor"));
        }
    }
}

fn add_taint(config: &mut Value, key: &str, value: &str) {
    if !config.items("taints").iter().any(|taint| taint.text("key") == key) {
        config.push("taints", json!({"key": key, "value": value, "effect": "NO_SCHEDULE"}));
    }
}
