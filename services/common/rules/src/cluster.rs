//! The rules of GCPManagedCluster.

use std::collections::HashSet;

use capgke_api::{
    cluster::{ApiEndpoint, GCPManagedClusterSpec as Spec, InternalAccess, LoadBalancer, ResourceManagerTag},
    endpoints::{self, Service},
    names::non_empty,
    network::{Network, RulesManagement, Subnet},
    record::Record,
};
use capgke_plan::{lower::network::is_for_proxies, marks::OWNER_LABEL};

use crate::{
    document::{Context, Rules},
    firewall,
    format::{COMPUTE_NAME, DNS_LABEL, OBJECT_NAME, PROJECT, REGION},
    labels::{pairs, resource_labels},
    network_edits,
    ranges::{Disjoint, SUBNET_CIDR},
    report::{Report, quoted},
};

const NO_LOAD_BALANCER: &str = "has no effect: GKE provides the API server's load balancer";

impl Rules for Spec {
    fn check(&self, context: &Context, report: &mut Report) {
        report.required("project", Some(&self.project), &PROJECT);
        report.required("region", Some(&self.region), &REGION);
        resource_labels(report, "additionalLabels", pairs(&self.additional_labels));
        if self.additional_labels.contains_key(OWNER_LABEL) {
            report.refuse("additionalLabels", format!("{OWNER_LABEL} is capgke's mark: use another key"));
        }
        check_tags(&self.resource_manager_tags, report);
        if let Some(secret) = &self.credentials_ref {
            report.required("credentialsRef.namespace", Some(&secret.namespace), &DNS_LABEL);
            report.required("credentialsRef.name", Some(&secret.name), &OBJECT_NAME);
        }
        for &service in Service::ALL {
            if let Some(url) = self.service_endpoints.as_ref().and_then(|endpoints| endpoints.get(service))
                && let Err(refusal) = endpoints::check(service, url, context.allowed_endpoints)
            {
                report.refuse_unless_patched(format_args!("serviceEndpoints.{service}"), refusal.to_string());
            }
        }
        if self.load_balancer.as_ref().is_some_and(asks_for_something) {
            report.warn("loadBalancer", NO_LOAD_BALANCER);
        }
        report
            .output("controlPlaneEndpoint", self.control_plane_endpoint.as_ref().and_then(ApiEndpoint::host).is_some());
        self.network.iter().for_each(|network| check_network(self, network, report));
    }

    fn check_identity(&self, old: &Self, context: &Context, report: &mut Report) {
        report.immutable("project", &old.project, &self.project, "cluster");
        report.immutable("region", &old.region, &self.region, "cluster");
        check_changed_endpoints(old, self, context, report);
    }

    fn check_edits(&self, old: &Self, record: impl FnOnce() -> Option<Record>, report: &mut Report) {
        record().iter().for_each(|record| network_edits::check(old, self, record, report));
    }
}

/// A refusal never quotes its URL, so a change from one refused URL to another would pass for an old fault.
fn check_changed_endpoints(old: &Spec, new: &Spec, context: &Context, report: &mut Report) {
    let Some((old, new)) = old.service_endpoints.as_ref().zip(new.service_endpoints.as_ref()) else { return };
    for &service in Service::ALL.iter().filter(|service| old.get(**service) != new.get(**service)) {
        let refusal = |url: Option<&str>| endpoints::check(service, url?, context.allowed_endpoints).err();
        if let Some(refusal) = refusal(new.get(service)).filter(|new| refusal(old.get(service)).as_ref() == Some(new)) {
            report.refuse_unless_patched(format_args!("serviceEndpoints.{service}"), refusal.to_string());
        }
    }
}

fn asks_for_something(balancer: &LoadBalancer) -> bool {
    let internal = balancer.internal_load_balancer.as_ref();
    let mut texts = [&balancer.api_server_instance_group_tag_override, &balancer.load_balancer_type]
        .into_iter()
        .chain(internal.into_iter().flat_map(|internal| [&internal.ip_address, &internal.name, &internal.subnet]));
    texts.any(|text| non_empty(text).is_some())
        || internal.is_some_and(|internal| internal.internal_access == Some(InternalAccess::Global))
}

pub(crate) fn check_tags(tags: &[ResourceManagerTag], report: &mut Report) {
    let mut keys = HashSet::new();
    for (index, tag) in tags.iter().enumerate() {
        if !keys.insert((&tag.parent_id, &tag.key)) {
            let message = format!("{} is listed twice, and a resource can have one value for a key", quoted(&tag.key));
            report.refuse_unless_patched(format_args!("resourceManagerTags[{index}].key"), message);
        }
    }
}

fn check_network(spec: &Spec, network: &Network, report: &mut Report) {
    report.text("network.name", network.name.as_deref(), &COMPUTE_NAME);
    report.text("network.hostProject", network.host_project.as_deref(), &PROJECT);
    check_subnets(spec, &network.subnets, report);
    let has_home = network.subnets.iter().any(|subnet| region(spec, subnet) == spec.region);
    if network.auto_create_subnetworks == Some(false) && !has_home && !report.is_template {
        let region = quoted(&spec.region);
        report
            .refuse("network.subnets", format!("needs one in the region {region}, as autoCreateSubnetworks is false"));
    }
    if network.load_balancer_backend_port.is_some_and(|port| port != 0) {
        report.warn("network.loadBalancerBackendPort", NO_LOAD_BALANCER);
    }
    let Some(firewall) = &network.firewall else { return };
    if firewall.default_rules_management == Some(RulesManagement::Unmanaged) {
        report
            .warn("network.firewall.defaultRulesManagement", "has no effect: GKE makes the rules that a cluster needs");
    }
    if non_empty(&network.host_project).is_some_and(|host| host != spec.project) && !firewall.firewall_rules.is_empty()
    {
        report
            .warn("network.firewall.firewallRules", "has no effect: nothing is created in a Shared VPC's host project");
    }
    firewall::check(&firewall.firewall_rules, report);
}

fn check_subnets(spec: &Spec, subnets: &[Subnet], report: &mut Report) {
    let mut seen = HashSet::new();
    let mut ranges = Disjoint::default();
    for (index, subnet) in subnets.iter().enumerate() {
        let path = format_args!("network.subnets[{index}]");
        report.required(format_args!("{path}.name"), subnet.name.as_deref(), &COMPUTE_NAME);
        if non_empty(&subnet.region).is_some() {
            report.required(format_args!("{path}.region"), subnet.region.as_deref(), &REGION);
        }
        if let Some(name) = non_empty(&subnet.name)
            && !seen.insert((region(spec, subnet), name))
        {
            report.refuse_unless_patched(
                format_args!("{path}.name"),
                format!("{} is listed twice in its region", quoted(name)),
            );
        }
        if subnet.enable_flow_logs == Some(true) && is_for_proxies(subnet) {
            report.warn(format_args!("{path}.enableFlowLogs"), "has no effect: a subnet for proxies has no flow logs");
        }
        ranges.add(report, format!("{path}.cidrBlock"), subnet.cidr_block.as_deref(), &SUBNET_CIDR);
        for (name, block) in &subnet.secondary_cidr_blocks {
            if let Some(message) = COMPUTE_NAME.objection(name) {
                report.refuse(format_args!("{path}.secondaryCidrBlocks"), format!("the name {message}"));
            }
            ranges.add(report, format!("{path}.secondaryCidrBlocks[{name}]"), Some(block), &SUBNET_CIDR);
        }
    }
    ranges.check(report);
}

fn region<'a>(spec: &'a Spec, subnet: &'a Subnet) -> &'a str {
    non_empty(&subnet.region).unwrap_or(&spec.region)
}
