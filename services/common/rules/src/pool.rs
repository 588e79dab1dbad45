//! The rules of GCPManagedMachinePool.

use std::collections::HashSet;

use capgke_api::{
    names::{MAX_GKE_NAME, non_empty},
    pool::{GCPManagedMachinePoolSpec as Spec, LinuxNodeConfig, NodeNetwork, NodeSecurity, Scaling, Taint},
};
use capgke_gke::Model;
use serde_json::Value;

use crate::{
    document::{Context, Rules},
    format::{
        COMPUTE_NAME, Format, GKE_NAME, KUBERNETES_KEY, KUBERNETES_VALUE, MACHINE_TYPE, SERVICE_ACCOUNT, ZONE,
        region_of_zone,
    },
    labels::{kubernetes_labels, network_tags, overlay_pairs, pairs, resource_labels},
    ranges::CIDR_OR_SIZE,
    report::{Report, quoted, set},
};

const MIN_DISK_GB: i64 = 10;

const SANDBOX: Format = Format { accepts: |text| text.eq_ignore_ascii_case("GVISOR"), expected: "GVISOR" };

const IMAGE_TYPE: Format = Format {
    accepts: |text| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'),
    expected: "an image type, such as COS_CONTAINERD",
};

const SYSCTL: Format = Format {
    accepts: |text| text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'='),
    expected: "a kernel parameter, such as net.core.somaxconn",
};

impl Rules for Spec {
    const OVERLAY: Option<Model> = Some(Model::NodePool);

    fn check(&self, context: &Context, report: &mut Report) {
        check_name(self, context, report);
        check_machines(self, report);
        check_zones(&self.node_locations, report);
        check_taints(&self.kubernetes_taints, report);
        kubernetes_labels(report, "kubernetesLabels", pairs(&self.kubernetes_labels));
        resource_labels(report, "additionalLabels", pairs(&self.additional_labels));
        self.scaling.iter().for_each(|scaling| check_scaling(scaling, report));
        self.node_network.iter().for_each(|network| check_network(network, report));
        self.node_security.iter().for_each(|security| check_security(security, report));
        self.linux_node_config.iter().for_each(|linux| check_linux(linux, report));
        report.output("providerIDList", !self.provider_id_list.is_empty());
        check_overlay(self.gke.as_ref(), report);
    }

    fn check_identity(&self, old: &Self, context: &Context, report: &mut Report) {
        report.immutable("nodePoolName", name(old, context), name(self, context), "pool");
    }
}

fn name<'a>(spec: &'a Spec, context: &'a Context) -> &'a str {
    non_empty(&spec.node_pool_name).unwrap_or(context.name)
}

fn check_name(spec: &Spec, context: &Context, report: &mut Report) {
    let Some(message) = set(Some(name(spec, context))).and_then(|name| GKE_NAME.objection(name)) else { return };
    match non_empty(&spec.node_pool_name) {
        None => report.refuse("nodePoolName", format!("is required, as GKE cannot use the object's name: {message}")),
        Some(name) if name.len() > MAX_GKE_NAME => report.refuse("nodePoolName", message),
        Some(_) => report.refuse_unless_patched("nodePoolName", message),
    }
}

fn check_machines(spec: &Spec, report: &mut Report) {
    let (machine_type, instance_type) = (non_empty(&spec.machine_type), non_empty(&spec.instance_type));
    report.text("machineType", machine_type, &MACHINE_TYPE);
    report.text("instanceType", instance_type, &MACHINE_TYPE);
    report.text("imageType", spec.image_type.as_deref(), &IMAGE_TYPE);
    if let Some((loser, _)) = machine_type.zip(instance_type).filter(|(loser, winner)| loser != winner) {
        report.warn("machineType", format!("{} has no effect while instanceType is set", quoted(loser)));
    }
    let sizes = [spec.disk_size_gb.map(i64::from), spec.disk_size_gb_upper].map(|size| size.filter(|size| *size != 0));
    for (path, size) in ["diskSizeGb", "diskSizeGB"].into_iter().zip(sizes) {
        if let Some(size) = size.filter(|size| *size < MIN_DISK_GB) {
            report.refuse(path, format!("must be at least {MIN_DISK_GB}, but is {size}"));
        }
    }
    if let [Some(loser), Some(winner)] = sizes
        && loser != winner
    {
        report.warn("diskSizeGb", format!("{loser} has no effect while diskSizeGB is set"));
    }
    report.not_negative("localSsdCount", spec.local_ssd_count);
    report.not_negative("maxPodsPerNode", spec.max_pods_per_node);
    if spec.spot == Some(true) && spec.preemptible == Some(true) {
        report.refuse("preemptible", "cannot be set together with spot: keep one");
    }
}

fn check_zones(zones: &[String], report: &mut Report) {
    let first = zones.iter().find_map(|zone| region_of_zone(zone));
    for (index, zone) in zones.iter().enumerate() {
        let path = format_args!("nodeLocations[{index}]");
        report.required(path, Some(zone), &ZONE);
        if let Some((_, first)) = region_of_zone(zone).zip(first).filter(|(region, first)| region != first) {
            report.refuse_unless_patched(path, format!("{} must be in {first}, like the first zone", quoted(zone)));
        }
    }
}

fn check_scaling(scaling: &Scaling, report: &mut Report) {
    if scaling.enable_autoscaling == Some(false) {
        for (name, is_set) in [
            ("minCount", scaling.min_count.is_some()),
            ("maxCount", scaling.max_count.is_some()),
            ("locationPolicy", scaling.location_policy.is_some()),
        ] {
            if is_set {
                report.refuse(
                    format_args!("scaling.{name}"),
                    "cannot be set while enableAutoscaling is false: remove it",
                );
            }
        }
        return;
    }
    report.not_negative("scaling.minCount", scaling.min_count);
    let min = scaling.min_count.unwrap_or_default().max(0);
    match scaling.max_count {
        Some(max) if max < min => {
            report.refuse("scaling.maxCount", format!("must be at least minCount, {min}, but is {max}"))
        }
        None if min > 1 => {
            report.refuse_unless_patched(
                "scaling.maxCount",
                format!("must be at least minCount, {min}, but defaults to 1"),
            );
        }
        _ => {}
    }
}

fn check_taints(taints: &[Taint], report: &mut Report) {
    let mut seen = HashSet::new();
    for (index, Taint { key, value, effect, .. }) in taints.iter().enumerate() {
        if let Some(message) = KUBERNETES_KEY.objection(key) {
            report.refuse_unless_patched(format_args!("kubernetesTaints[{index}].key"), message);
        }
        report.text(format_args!("kubernetesTaints[{index}].value"), Some(value), &KUBERNETES_VALUE);
        if !seen.insert((key, effect)) {
            let message = format!("repeats the key {} with the effect {effect}: keep one", quoted(key));
            report.refuse(format_args!("kubernetesTaints[{index}]"), message);
        }
    }
}

fn check_network(network: &NodeNetwork, report: &mut Report) {
    network_tags(report, "nodeNetwork.tags", network.tags.iter().map(String::as_str));
    report.text("nodeNetwork.podRangeName", network.pod_range_name.as_deref(), &COMPUTE_NAME);
    let block = non_empty(&network.pod_range_cidr_block);
    report.text("nodeNetwork.podRangeCidrBlock", block, &CIDR_OR_SIZE);
    if block.is_some() && network.create_pod_range != Some(true) {
        report.warn("nodeNetwork.podRangeCidrBlock", "has no effect unless createPodRange is true");
    }
}

fn check_security(security: &NodeSecurity, report: &mut Report) {
    report.text("nodeSecurity.sandboxType", security.sandbox_type.as_deref(), &SANDBOX);
    let email = security.service_account.as_ref().and_then(|account| account.email.as_deref());
    report.text("nodeSecurity.serviceAccount.email", email, &SERVICE_ACCOUNT);
}

fn check_linux(linux: &LinuxNodeConfig, report: &mut Report) {
    if let Some(mode) = linux.cgroup_mode.filter(|mode| !(0..=2).contains(mode)) {
        report.refuse("linuxNodeConfig.cgroupMode", format!("must be 1 or 2, but is {mode}"));
    }
    for (index, sysctl) in linux.sysctls.iter().enumerate() {
        report.required(
            format_args!("linuxNodeConfig.sysctls[{index}].parameter"),
            sysctl.parameter.as_deref(),
            &SYSCTL,
        );
    }
}

fn check_overlay(gke: Option<&Value>, report: &mut Report) {
    kubernetes_labels(report, "gke.config.labels", overlay_pairs(gke, "/config/labels"));
    resource_labels(report, "gke.config.resourceLabels", overlay_pairs(gke, "/config/resourceLabels"));
    let tags = gke.and_then(|gke| gke.pointer("/config/tags")?.as_array()).into_iter().flatten();
    network_tags(report, "gke.config.tags", tags.filter_map(Value::as_str));
}
