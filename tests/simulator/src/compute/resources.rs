//! What Compute fills in on each kind of resource, and which resources use which.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Reference, ranges, url};
use crate::{
    json::{Json, digest, last_segment},
    places,
    world::{ProjectState, World},
};

pub fn add_default_network(id: &str, project: &mut ProjectState) {
    store(id, project, "global/networks", json!({"name": "default", "autoCreateSubnetworks": true}));
    project.original = project.compute.keys().cloned().collect();
}

/// Stores a resource unchecked, with whatever comes into being beside it.
pub fn store(id: &str, project: &mut ProjectState, collection: &str, mut resource: Value) {
    let reference = Reference::parse(id, collection, resource.text("name"));
    complete(&reference, &mut resource);
    let is_new = project.compute.insert(reference.path.clone(), resource.clone()).is_none();
    if !is_new || reference.kind() != "networks" {
        return;
    }
    let route = json!({
        "name": format!("default-route-{}", digest(&reference.path)), "network": reference.url(), "priority": 1000,
        "destRange": "0.0.0.0/0", "nextHopGateway": url(id, "global/gateways/default-internet-gateway"),
    });
    store(id, project, "global/routes", route);
    for (index, region) in places::regions().enumerate().filter(|_| resource.flag("autoCreateSubnetworks")) {
        let cidr = format!("10.{}.0.0/20", 128 + 2 * index);
        let subnetwork = json!({"name": resource.at("name"), "network": reference.url(), "ipCidrRange": cidr});
        store(id, project, &format!("regions/{region}/subnetworks"), subnetwork);
    }
}

pub fn complete(reference: &Reference, resource: &mut Value) {
    let (project, kind) = (&reference.project, reference.kind());
    if let Some(fields) = resource.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
    }
    resource.fill("id", (uuid::Uuid::new_v4().as_u64_pair().0 >> 1).to_string());
    resource.fill("creationTimestamp", Timestamp::now().to_string());
    resource.set("kind", format!("compute#{}", kind.trim_end_matches('s')));
    resource.set("selfLink", reference.url());
    reference.link_scope(resource);
    let region = places::region_of(last_segment(reference.scope()));
    let subnetworks = format!("regions/{region}/subnetworks");
    let link = |owner: &mut Value, field: &str, collection: &str| {
        let link = owner.at(field).as_str().map(|text| Reference::parse(project, collection, text).url());
        owner.set(field, link);
    };
    for owner in elements(resource, "networkInterfaces") {
        link(owner, "network", "global/networks");
        link(owner, "subnetwork", &subnetworks);
    }
    link(resource, "network", "global/networks");
    link(resource, "subnetwork", &subnetworks);

    match kind {
        "networks" => resource.fill_each(json!({
            "networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
            "routingConfig.routingMode": "REGIONAL", "routingConfig.bgpBestPathSelectionMode": "LEGACY",
            "selfLinkWithId": url(project, &format!("global/networks/{}", resource.text("id"))),
        })),
        "subnetworks" => resource.fill_each(json!({
            "allowSubnetCidrRoutesOverlap": false, "privateIpGoogleAccess": false, "purpose": "PRIVATE",
            "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS", "stackType": "IPV4_ONLY", "fingerprint": "",
            "enableFlowLogs": resource.at("logConfig.enable"),
            "gatewayAddress": ranges::parse(resource.text("ipCidrRange")).ok().and_then(|it| it.hosts().next()),
        })),
        "firewalls" => {
            resource.fill_each(json!({"direction": "INGRESS", "priority": 1000, "disabled": false, "description": "", "logConfig.enable": false}));
            let sourced =
                ["sourceRanges", "sourceTags", "sourceServiceAccounts"].iter().any(|field| resource.has(field));
            match resource.text("direction") {
                "EGRESS" => resource.fill("destinationRanges", json!(["0.0.0.0/0"])),
                _ if !sourced => resource.set("sourceRanges", json!(["0.0.0.0/0"])),
                _ => {}
            }
        }
        "routers" => {
            resource.fill("encryptedInterconnectRouter", false);
            for nat in elements(resource, "nats") {
                nat.fill_each(
                    json!({"type": "PUBLIC", "endpointTypes": ["ENDPOINT_TYPE_VM"], "autoNetworkTier": "PREMIUM"}),
                );
                nat.set("effectiveTcpTimeWaitTimeoutSec", nat.at("tcpTimeWaitTimeoutSec").as_i64().unwrap_or(120));
                elements(nat, "subnetworks").for_each(|subnetwork| link(subnetwork, "name", &subnetworks));
            }
        }
        _ => {}
    }
    refresh_fingerprint(resource);
}

fn elements<'a>(owner: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    owner.get_mut(field).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Eight hex digits are also valid base64, which is what the clients expect.
pub fn refresh_fingerprint(resource: &mut Value) {
    if resource.has("fingerprint") {
        resource.set("fingerprint", digest((resource.text("fingerprint"), resource.text("id"))));
    }
}

pub fn render(project: &ProjectState, stored: &Value) -> Value {
    let mut resource = stored.clone();
    if stored.text("kind") == "compute#network" {
        ranges::subnetworks(project, stored.text("selfLink"))
            .for_each(|it| resource.push("subnetworks", it.text("selfLink")));
    }
    resource
}

/// Whether the resource is deleted together with this network.
fn goes_with(network: &Value, resource: &Value) -> bool {
    let automatic = match resource.text("kind") {
        "compute#route" => resource.text("name").starts_with("default-route-"),
        "compute#subnetwork" => network.flag("autoCreateSubnetworks") && resource.at("name") == network.at("name"),
        _ => false,
    };
    automatic && resource.at("network") == network.at("selfLink")
}

pub fn remove(project: &mut ProjectState, path: &str) -> Option<Value> {
    let removed = project.compute.remove(path)?;
    project.compute.retain(|_, other| !goes_with(&removed, other));
    Some(removed)
}

fn mentions(value: &Value, url: &str) -> bool {
    match value {
        Value::String(text) => text == url,
        Value::Array(items) => items.iter().any(|item| mentions(item, url)),
        Value::Object(fields) => fields.iter().any(|(field, value)| field != "selfLink" && mentions(value, url)),
        _ => false,
    }
}

/// The name of one resource, in any project, that keeps this one from being deleted.
pub fn user(world: &World, target: &Reference) -> Option<String> {
    let resource = world.projects.get(&target.project)?.compute.get(&target.path)?;
    let (name, url) = (target.name(), target.url());
    let mut stored = world.projects.values().flat_map(|project| project.compute.values());
    if let Some(other) = stored.find(|other| mentions(other, &url) && !goes_with(resource, other)) {
        return Some(Reference::parse("", "", other.text("selfLink")).name());
    }
    let model =
        world.clusters().map(|record| record.model()).find(|it| mentions(it.cluster.at("networkConfig"), &name))?;
    let node =
        model.pools.iter().flat_map(|pool| &pool.groups).find_map(|group| Some((&group.zone, group.nodes.first()?)));
    Some(node.map_or_else(
        || model.key.name(),
        |(zone, node)| format!("projects/{}/zones/{zone}/instances/{node}", model.key.project),
    ))
}
