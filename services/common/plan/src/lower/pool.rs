//! A GCPManagedMachinePool and its MachinePool as GKE's `NodePool`.

use capgke_gke::Model;
use capgke_proto::v1::MachinePool;
use serde_json::{Map, Value, json};

use super::{Lowered, Mapping, if_true, unless_zero, upper_case};
use crate::{
    settings::{at, is_on, items, setting, text},
    upgrade::VERSION,
};

pub const FIELDS: &[Mapping] = &[
    ("machineType", "config.machineType", unless_zero),
    ("instanceType", "config.machineType", unless_zero),
    ("diskSizeGb", "config.diskSizeGb", unless_zero),
    ("diskSizeGB", "config.diskSizeGb", unless_zero),
    ("diskType", "config.diskType", unless_zero),
    ("localSsdCount", "config.localSsdCount", unless_zero),
    ("imageType", "config.imageType", upper_case),
    ("maxPodsPerNode", "maxPodsConstraint.maxPodsPerNode", int64),
    ("nodeLocations", "locations", unless_zero),
    ("scaling", "autoscaling.enabled", |block| {
        (!block.is_null()).then(|| at(block, "enableAutoscaling") != false).into()
    }),
    ("scaling.minCount", "autoscaling.totalMinNodeCount", Value::clone),
    ("scaling.maxCount", "autoscaling.totalMaxNodeCount", Value::clone),
    ("scaling.locationPolicy", "autoscaling.locationPolicy", upper_case),
    ("management", "management.autoUpgrade", |block| (!block.is_null()).then(|| is_on(block, "autoUpgrade")).into()),
    ("management", "management.autoRepair", |block| (!block.is_null()).then(|| is_on(block, "autoRepair")).into()),
    ("kubernetesLabels", "config.labels", unless_zero),
    ("kubernetesTaints", "config.taints", taints),
    ("additionalLabels", "config.resourceLabels", unless_zero),
    ("nodeNetwork.tags", "config.tags", unless_zero),
    ("nodeNetwork.createPodRange", "networkConfig.createPodRange", if_true),
    ("nodeNetwork.podRangeName", "networkConfig.podRange", unless_zero),
    ("nodeNetwork.podRangeCidrBlock", "networkConfig.podIpv4CidrBlock", unless_zero),
    ("nodeSecurity.serviceAccount.email", "config.serviceAccount", unless_zero),
    ("nodeSecurity.serviceAccount.scopes", "config.oauthScopes", unless_zero),
    ("nodeSecurity.sandboxType", "config.sandboxConfig.type", upper_case),
    ("nodeSecurity.enableSecureBoot", "config.shieldedInstanceConfig.enableSecureBoot", Value::clone),
    ("nodeSecurity.enableIntegrityMonitoring", "config.shieldedInstanceConfig.enableIntegrityMonitoring", Value::clone),
    ("linuxNodeConfig.sysctls", "config.linuxNodeConfig.sysctls", sysctls),
    ("linuxNodeConfig.cgroupMode", "config.linuxNodeConfig.cgroupMode", cgroup_mode),
    ("preemptible", "config.preemptible", Value::clone),
    ("spot", "config.spot", Value::clone),
];

/// Each effect as Kubernetes spells it, and as GKE does.
pub const TAINT_EFFECTS: [(&str, &str); 3] =
    [("NoSchedule", "NO_SCHEDULE"), ("NoExecute", "NO_EXECUTE"), ("PreferNoSchedule", "PREFER_NO_SCHEDULE")];

const RESERVED: [(&str, &str); 2] =
    [("name", "use spec.nodePoolName"), ("initialNodeCount", "use the MachinePool's spec.replicas")];

/// Lowers a pool. Its size is not among the settings, since that depends on its live zones.
pub fn pool(spec: &Value, machine_pool: Option<&MachinePool>) -> Lowered {
    let mut lowered = Lowered::from_fields(spec, FIELDS);
    let version = json!(machine_pool.map(|it| &it.version));
    lowered.set(VERSION, unless_zero(&version), "the MachinePool's spec.template.spec.version");
    for (path, value) in lowered.read_overlay(Model::NodePool, spec, &RESERVED) {
        lowered.merge(&path, value, &format!("spec.gke.{path}"));
    }
    for (old, new) in [("config.diskSizeGb", "config.bootDisk.sizeGb"), ("config.diskType", "config.bootDisk.diskType")]
    {
        if let Some(other) = lowered.origins.get(old).filter(|_| lowered.sets(new)) {
            lowered.refuse(&format!("spec.gke.{new}"), format!("is already set by {other}; keep one of the two"));
        }
    }
    if !machine_pool.is_some_and(|it| it.replicas_managed) {
        lowered.imply("autoscaling.enabled", json!(false), "spec.scaling");
    }
    let has_zonal_limits = lowered.sets("autoscaling.minNodeCount") || lowered.sets("autoscaling.maxNodeCount");
    if has_zonal_limits
        && (lowered.sets("autoscaling.totalMinNodeCount") || lowered.sets("autoscaling.totalMaxNodeCount"))
    {
        lowered.refuse(
            "spec.gke.autoscaling",
            "limits for each zone and for the whole pool exclude each other; keep one pair",
        );
    }
    if setting(&lowered.settings, "autoscaling.enabled") == false {
        // Google forgets the limits of a pool that does not scale.
        let is_idle = |path: &str| path.starts_with("autoscaling.") && path != "autoscaling.enabled";
        let idle: Vec<_> = lowered.origins.iter().filter(|(path, _)| is_idle(path)).map(|it| it.1.clone()).collect();
        for origin in idle.iter().filter(|origin| origin.starts_with("spec.gke.")) {
            lowered.refuse(origin, "has no effect while autoscaling is off; set spec.scaling, or remove it");
        }
        lowered.settings.retain(|path, _| !is_idle(path));
    } else if !at(spec, "scaling").is_null() {
        // CAPG's defaults.
        lowered.imply("autoscaling.locationPolicy", json!("BALANCED"), "spec.scaling");
        if !has_zonal_limits {
            lowered.imply("autoscaling.totalMinNodeCount", json!(0), "spec.scaling");
            lowered.imply("autoscaling.totalMaxNodeCount", json!(1), "spec.scaling");
        }
    }
    lowered
}

fn int64(value: &Value) -> Value {
    unless_zero(value).as_i64().map(|number| number.to_string()).into()
}

fn taints(taints: &Value) -> Value {
    let taint = |taint: &Value| {
        let effect = TAINT_EFFECTS.iter().find(|(ours, _)| *ours == text(taint, "effect"));
        let effect = effect.map_or("NO_SCHEDULE", |(_, gkes)| gkes);
        json!({"key": text(taint, "key"), "value": text(taint, "value"), "effect": effect})
    };
    unless_zero(&items(taints).iter().map(taint).collect())
}

fn sysctls(sysctls: &Value) -> Value {
    let named = items(sysctls).iter().filter(|sysctl| !text(sysctl, "parameter").is_empty());
    let map: Map<_, _> =
        named.map(|sysctl| (text(sysctl, "parameter").to_owned(), json!(text(sysctl, "value")))).collect();
    unless_zero(&map.into())
}

fn cgroup_mode(mode: &Value) -> Value {
    mode.as_i64().filter(|mode| matches!(mode, 1 | 2)).map(|mode| format!("CGROUP_MODE_V{mode}")).into()
}
