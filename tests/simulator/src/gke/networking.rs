//! What a cluster needs from its network, and what it adds to it.

use ipnet::Ipv4Net;
use serde_json::{Value, json};

use super::model::{IP_ENDPOINTS, Key};
use crate::{
    Code,
    compute::{self, Reference, ranges, resources},
    json::{Json, last_segment},
    places,
    refusal::{Answer, Refusal, require},
    world::World,
};

/// How many /14s there are in 10.0.0.0/9 and 240.0.0.0/4.
const BLOCKS: usize = 32 + 1024;

/// Compute resources to add once the cluster has been accepted.
pub struct Attachment {
    subnetwork: Reference,
    secondary_ranges: Vec<Value>,
    /// Each with its collection, in the network's project.
    resources: Vec<(String, Value)>,
}

/// Resolves the new cluster's network, subnetwork and ranges, and writes them into it.
pub fn plan(world: &mut World, key: &Key, cluster: &mut Value) -> Answer<Attachment> {
    let network = find_network(world, key, cluster)?;
    let subnetworks = format!("regions/{}/subnetworks", places::region_of(&key.location));
    let hash = key.hash();
    let mut resources = vec![];
    let mut add_subnetwork = |name: &str, cidr: &str| {
        resources.push((subnetworks.clone(), json!({"name": name, "network": network.url(), "ipCidrRange": cidr})));
        Reference::parse(&network.project, &subnetworks, name)
    };

    let subnetwork = if cluster.flag("ipAllocationPolicy.createSubnetwork") {
        require!(!cluster.has("subnetwork"), "A subnetwork cannot be named when create_subnetwork is set.");
        cluster.fill("ipAllocationPolicy.subnetworkName", format!("gke-{}-subnet-{hash}", key.name));
        let cidr = allocate(world, &network, cluster.text("ipAllocationPolicy.nodeIpv4CidrBlock"), 22)?;
        add_subnetwork(cluster.text("ipAllocationPolicy.subnetworkName"), &cidr)
    } else {
        find_subnetwork(world, key, cluster, &network, &subnetworks)?
    };
    if let Some(cidr) = cluster.at("privateClusterConfig.masterIpv4CidrBlock").as_str() {
        require!(ranges::parse(cidr)?.prefix_len() == 28, "master_ipv4_cidr_block \"{cidr}\" must be a /28.");
        let own = add_subnetwork(&format!("gke-{}-{hash}-pe-subnet", key.name), cidr);
        cluster.fill(&format!("{IP_ENDPOINTS}.privateEndpointSubnetwork"), own.name());
    }
    cluster.set("network", last_segment(&network.path));
    cluster.set("subnetwork", last_segment(&subnetwork.path));
    cluster.set("networkConfig.network", network.name());
    cluster.set("networkConfig.subnetwork", subnetwork.name());

    let secondary_ranges = plan_ranges(world, key, cluster, &network, &subnetwork)?;
    let firewall = |name: String| {
        let rule = json!({
            "name": name, "network": network.url(), "allowed": [{"IPProtocol": "tcp"}],
            "sourceRanges": [cluster.at("clusterIpv4Cidr")], "targetTags": [format!("gke-{}-{hash}-node", key.name)],
        });
        ("global/firewalls".to_owned(), rule)
    };
    resources.extend(["all", "vms"].map(|suffix| firewall(format!("gke-{}-{hash}-{suffix}", key.name))));
    if world.project(&key.project)?.leaves_workload_resources {
        resources.extend([format!("k8s-fw-a{hash}"), format!("gke-{}-{hash}-mcsd", key.name)].map(firewall));
        let zone = cluster.texts("locations").into_iter().next().unwrap_or_default();
        let group = json!({
            "name": format!("k8s1-{hash}-default-web-80"), "network": network.url(), "subnetwork": subnetwork.url(),
            "networkEndpointType": "GCE_VM_IP_PORT",
            "description": json!({"cluster-uid": hash, "namespace": "default", "service-name": "web", "port": "80"}).to_string(),
        });
        resources.push((format!("zones/{zone}/networkEndpointGroups"), group));
    }
    Ok(Attachment { subnetwork, secondary_ranges, resources })
}

fn find_network(world: &mut World, key: &Key, cluster: &Value) -> Answer<Reference> {
    let network =
        Reference::parse(&key.project, "global/networks", cluster.at("network").as_str().unwrap_or("default"));
    let host = world.project(&network.project)?;
    if network.project != key.project && !host.service_projects.contains(&key.project) {
        let words =
            format!("Google Compute Engine: Required 'compute.networks.get' permission for '{}'.", network.name());
        return Err(Refusal::new(Code::PermissionDenied, words));
    }
    let name = last_segment(&network.path);
    require!(
        host.compute.contains_key(&network.path),
        "Project \"{}\" has no network named \"{name}\".",
        network.project
    );
    require!(!host.not_ready.contains(&network.path), "The resource '{}' is not ready", network.name());
    Ok(network)
}

/// A bare name is looked up in the cluster's own project, even under Shared VPC.
fn find_subnetwork(
    world: &mut World,
    key: &Key,
    cluster: &Value,
    network: &Reference,
    collection: &str,
) -> Answer<Reference> {
    let network_name = last_segment(&network.path);
    require!(
        cluster.has("subnetwork") || network.get(world)?.flag("autoCreateSubnetworks"),
        "Network \"{network_name}\" uses manual subnet mode and requires specifying a subnetwork."
    );
    let subnetwork =
        Reference::parse(&key.project, collection, cluster.at("subnetwork").as_str().unwrap_or(network_name));
    require!(
        subnetwork.path.starts_with(collection)
            && subnetwork.get(world).is_ok_and(|it| it.text("network") == network.url()),
        "Network \"{network_name}\" has no subnetwork \"{}\" in the cluster's region.",
        subnetwork.name()
    );
    require!(
        !world.project(&subnetwork.project)?.not_ready.contains(&subnetwork.path),
        "The resource '{}' is not ready",
        subnetwork.name()
    );
    Ok(subnetwork)
}

fn plan_ranges(
    world: &mut World,
    key: &Key,
    cluster: &mut Value,
    network: &Reference,
    subnetwork: &Reference,
) -> Answer<Vec<Value>> {
    let pods = cluster.at("clusterIpv4Cidr").clone();
    let policy = cluster.slot("ipAllocationPolicy");
    policy.fill("clusterIpv4Cidr", pods);
    let routes = policy.flag("useRoutes");
    require!(!(routes && policy.flag("useIpAliases")), "use_routes and use_ip_aliases cannot both be true.");
    policy.set("useIpAliases", !routes);
    let mut added = vec![];
    for (prefix, purpose, size) in [("cluster", "pods", 14), ("services", "services", 20)] {
        let [name, block, old] =
            ["SecondaryRangeName", "Ipv4CidrBlock", "Ipv4Cidr"].map(|field| format!("{prefix}{field}"));
        policy.fill(&block, policy.at(&old).clone());
        let cidr = if let Some(wanted) = policy.at(&name).as_str() {
            let found =
                subnetwork.get(world)?.items("secondaryIpRanges").iter().find(|it| it.text("rangeName") == wanted);
            let missing = || {
                Refusal::invalid(format!(
                    "Secondary range \"{wanted}\" does not exist in subnetwork \"{}\".",
                    subnetwork.name()
                ))
            };
            found.ok_or_else(missing)?.text("ipCidrRange").to_owned()
        } else if purpose == "services" && !policy.text(&block).contains('.') {
            format!("34.118.224.0{}", policy.at(&block).as_str().unwrap_or("/20"))
        } else {
            require!(
                network.project == key.project,
                "Clusters in a Shared VPC must name an existing secondary range for {purpose}."
            );
            let cidr = allocate(world, network, policy.text(&block), size)?;
            if !routes {
                policy.set(&name, format!("gke-{}-{purpose}-{}", key.name, key.hash()));
                added.push(json!({"rangeName": policy.at(&name), "ipCidrRange": cidr}));
            }
            cidr
        };
        policy.set(&block, cidr.as_str());
        policy.set(&old, cidr);
    }
    cluster.copy("ipAllocationPolicy.clusterIpv4Cidr", "clusterIpv4Cidr");
    cluster.copy("ipAllocationPolicy.servicesIpv4Cidr", "servicesIpv4Cidr");
    Ok(added)
}

/// `asked` is a CIDR, a size such as `/20`, or empty.
fn allocate(world: &mut World, network: &Reference, asked: &str, default_size: u8) -> Answer<String> {
    let host = world.project(&network.project)?;
    if asked.contains('.') {
        ranges::require_free(ranges::parse(asked)?, &ranges::in_network(host, &network.url(), |_| true))?;
        return Ok(asked.to_owned());
    }
    let size =
        if asked.is_empty() { Some(default_size) } else { asked.strip_prefix('/').and_then(|size| size.parse().ok()) };
    let size = size
        .filter(|size| (9..=29).contains(size))
        .ok_or_else(|| Refusal::invalid(format!("Invalid range size \"{asked}\".")))?;
    // No network has room for thousands of /14s, so GKE's own ranges are handed out in a cycle and may repeat.
    let taken = ranges::in_network(host, &network.url(), |name| !name.starts_with("gke-"));
    let spaces = ["10.0.0.0/9", "240.0.0.0/4"].into_iter().filter_map(|space| space.parse::<Ipv4Net>().ok());
    let blocks = spaces.flat_map(|space| space.subnets(14).into_iter().flatten()).cycle();
    let candidates = blocks.skip(host.ranges_allocated % BLOCKS).take(BLOCKS).enumerate();
    for (skipped, block) in candidates {
        let range = Ipv4Net::new(block.addr(), size).unwrap_or(block).trunc();
        if ranges::require_free(range, &taken).is_ok() {
            host.ranges_allocated += skipped + 1;
            return Ok(range.to_string());
        }
    }
    Err(Refusal::invalid(format!("The network \"{}\" has no free range of size /{size}.", network.name())))
}

pub fn attach(world: &mut World, key: &Key, attachment: Attachment) -> Answer<()> {
    let Attachment { subnetwork, secondary_ranges, resources } = attachment;
    for (collection, resource) in resources {
        // Endpoint groups belong to the cluster's project, the rest to the network's.
        let owner = if collection.starts_with("zones/") { &key.project } else { &subnetwork.project };
        resources::store(owner, world.project(owner)?, &collection, resource);
    }
    compute::edit(world, &subnetwork, |json| {
        secondary_ranges.into_iter().for_each(|it| json.push("secondaryIpRanges", it))
    })
}

/// Removes what GKE made for the cluster, but not what its workloads made.
pub fn detach(world: &mut World, key: &Key, cluster: &Value) -> Answer<()> {
    let subnetwork = Reference::parse(&key.project, "", cluster.text("networkConfig.subnetwork"));
    let (name, hash) = (&key.name, key.hash());
    let own = ["pods", "services"].map(|purpose| format!("gke-{name}-{purpose}-{hash}"));
    // A test may have removed the subnetwork already.
    compute::edit(world, &subnetwork, |json| {
        json.retain("secondaryIpRanges", |range| own.iter().all(|it| it != range.text("rangeName")))
    })
    .ok();
    let host = world.project(&subnetwork.project)?;
    for rule in ["all", "vms"] {
        host.compute.remove(&format!("global/firewalls/gke-{name}-{hash}-{rule}"));
    }
    host.compute
        .remove(&format!("regions/{}/subnetworks/gke-{name}-{hash}-pe-subnet", places::region_of(&key.location)));
    if cluster.flag("ipAllocationPolicy.createSubnetwork") {
        host.compute.remove(&subnetwork.path);
    }
    Ok(())
}
