//! The inverse of the lowering: from a live cluster to the shortest specs that ask for no change.

mod defaults;
mod spelling;

use capgke_api::{control_plane::GCPManagedControlPlaneSpec, pool::GCPManagedMachinePoolSpec, record::Ledger};
use capgke_gke::{Model, field_at, is_deprecated, normalise, strip_output_only};
use serde_json::{Value, json};
use spelling::spell;

use crate::{
    diff::differences,
    lower::{CLUSTER_FIELDS, POOL_FIELDS, SUPERSEDED},
    name,
    settings::{Settings, at, flatten, is_on, is_within, list, may_hold_password, nest, put, text, texts},
    version::Version,
};

/// What other fields and objects say, and credentials.
const ELSEWHERE: [&str; 7] =
    ["name", "version", "network", "subnetwork", "clusterIpv4Cidr", "initialNodeCount", "masterAuth"];

/// A live cluster as specs.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    pub infrastructure: Value,
    pub control_plane: Value,
    pub pools: Vec<Pool>,
    /// What the specs leave out, though it is no default, each with why.
    pub omissions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub name: String,
    pub spec: Value,
    /// For its MachinePool.
    pub version: Option<String>,
    /// The instance groups whose sizes add up to its replicas; none if it scales by itself.
    pub groups: Option<Vec<String>>,
}

/// Raises the cluster of this name, with the pools that GKE does not make by itself.
pub fn cluster(resource: &str, live: &Value) -> Raised {
    let (project, location) = (name::project(resource), name::location(resource));
    let mut omissions = Vec::new();
    let mut settings = chosen(Model::Cluster, live, &mut omissions);
    defaults::drop_from_cluster(&mut settings, live, location);
    let mut infrastructure = json!({"project": project, "region": name::region_of(location)});
    put(&mut infrastructure, "network", network(live, project));
    put(&mut infrastructure, "additionalLabels", settings.remove("resourceLabels").unwrap_or_default());

    let mut spec = json!({"project": project, "location": location, "clusterName": name::short(resource)});
    put(&mut spec, "version", floor(text(live, "currentMasterVersion")).into());
    let control_plane = spell::<GCPManagedControlPlaneSpec>(spec, settings, CLUSTER_FIELDS);

    let mut pools = Vec::new();
    for each in list(live, "nodePools").iter().filter(|_| !is_on(live, "autopilot.enabled")) {
        match is_on(each, "autoscaling.autoprovisioned") {
            true => omissions.push(format!("the pool {}, which GKE provisions by itself", text(each, "name"))),
            false => pools.push(pool(each, live, &mut omissions)),
        }
    }
    Raised { infrastructure, control_plane, pools, omissions }
}

fn pool(live: &Value, cluster: &Value, omissions: &mut Vec<String>) -> Pool {
    let mut settings = chosen(Model::NodePool, live, omissions);
    defaults::drop_from_pool(&mut settings, live, cluster);
    let mut spec = json!({"nodePoolName": text(live, "name")});
    // These two blocks say more by being there than their fields do.
    if settings.extract_if(.., |path, _| is_within(path, "management")).count() > 0 {
        let switches = ["autoRepair", "autoUpgrade"].map(|it| (it, is_on(at(live, "management"), it)));
        put(&mut spec, "management", switches.into_iter().collect());
    }
    let scales = is_on(live, "autoscaling.enabled");
    let has_policy = settings.contains_key("autoscaling.locationPolicy");
    let has_limit = ["maxNodeCount", "totalMaxNodeCount"].iter().any(|it| at(live, "autoscaling").get(it).is_some());
    let is_scaling_block = scales && has_policy && has_limit;
    if is_scaling_block {
        put(&mut spec, "scaling", json!({}));
        settings.retain(|path, value| {
            path != "autoscaling.enabled" && (&**path, &*value) != ("autoscaling.locationPolicy", &json!("BALANCED"))
        });
    } else if !scales {
        settings.retain(|path, _| !is_within(path, "autoscaling"));
    }
    let fields = POOL_FIELDS.iter().filter(|(field, ..)| is_scaling_block || !is_within(field, "scaling"));
    let links = texts(live, "instanceGroupUrls");
    Pool {
        name: text(live, "name").to_owned(),
        spec: spell::<GCPManagedMachinePoolSpec>(spec, settings, fields),
        version: floor(text(live, "version")),
        groups: (!scales).then(|| links.map(|link| name::of_link(link).to_owned()).collect()),
    }
}

/// A version as Cluster API spells it.
fn floor(live: &str) -> Option<String> {
    Version::parse(live).map(|it| it.for_cluster_api(None))
}

fn network(live: &Value, project: &str) -> Value {
    let (link, subnet) = (text(live, "networkConfig.network"), text(live, "networkConfig.subnetwork"));
    let mut network = json!({"name": name::short(if link.is_empty() { text(live, "network") } else { link })});
    // Google's links have the project's id, which the caller may have given as a number.
    let own = [project, name::project(name::of_link(text(live, "selfLink")))];
    let host = Some(name::project(link)).filter(|host| !host.is_empty() && !own.contains(host));
    put(&mut network, "hostProject", host.into());
    if !subnet.is_empty() && (host.is_some() || [link, subnet].map(name::short) != ["default"; 2]) {
        put(&mut network, "subnets", json!([{"name": name::short(subnet), "region": name::location(subnet)}]));
    }
    network
}

/// The live values that a spec could set, and that would then be no difference.
fn chosen(model: Model, live: &Value, omissions: &mut Vec<String>) -> Settings {
    let (descriptor, mut writable) = (model.descriptor(), live.clone());
    strip_output_only(&descriptor, &mut writable);
    let mut settings = flatten(&descriptor, &writable);
    settings.retain(|path, _| {
        let mut replaced = SUPERSEDED.iter().map(|(old, _)| old).chain(&ELSEWHERE).chain(&["nodePools", "nodeConfig"]);
        let is_obsolete = field_at(&descriptor, path).is_some_and(|field| is_deprecated(&field))
            && !CLUSTER_FIELDS.iter().any(|(_, mapped, _)| mapped == path);
        !replaced.any(|block| is_within(path, block)) && !is_obsolete
    });
    defaults::keep_choices(model, &mut settings, live);
    settings.retain(|path, value| {
        let alone = Settings::from([(path.clone(), value.clone())]);
        let why = if may_hold_password(path) {
            "it may hold passwords"
        } else if normalise(&descriptor, &nest(&alone)).is_err() {
            "this release does not know its value"
        } else {
            return differences(Some(model), &alone, &Ledger::default(), live).is_empty();
        };
        omissions.push(format!("{path} of {}, as {why}", text(live, "name")));
        false
    });
    settings
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::lower;

    /// The specs of a cluster and of its first pool, checked to lower to no fault and no difference.
    fn raised(live: Value) -> (Raised, Value) {
        let raised = cluster("projects/p/locations/us-east1/clusters/c", &live);
        let pool = raised.pools.first().map_or(json!({}), |it| it.spec.clone());
        serde_json::from_value::<GCPManagedControlPlaneSpec>(raised.control_plane.clone()).unwrap();
        serde_json::from_value::<GCPManagedMachinePoolSpec>(pool.clone()).unwrap();
        for (model, lowered, live) in [
            (Model::Cluster, lower::control_plane(&raised.control_plane, &BTreeMap::new()), &live),
            (Model::NodePool, lower::pool(&pool, None), &live["nodePools"][0]),
        ] {
            assert_eq!(lowered.faults, []);
            assert_eq!(differences(Some(model), &lowered.settings, &Ledger::default(), live), []);
        }
        (raised, pool)
    }

    fn pool_spec(live: Value) -> Value {
        let mut spec = raised(json!({"nodePools": [live]})).1;
        put(&mut spec, "nodePoolName", Value::Null);
        spec
    }

    #[test]
    fn capgs_fields_are_used_where_they_can_say_the_value() {
        let config = json!({
            "diskType": "hyperdisk-balanced",
            "diskSizeGb": 50,
            "linuxNodeConfig": {"cgroupMode": "CGROUP_MODE_V1", "sysctls": {"vm.a": "1"}},
            "taints": [{"key": "a", "effect": "NO_SCHEDULE"}, {"key": "nvidia.com/gpu", "effect": "NO_SCHEDULE"}],
            "resourceLabels": {"goog-x": "1", "capg-cluster-c": "owned"},
            "shieldedInstanceConfig": {},
        });
        let live = json!({"config": config, "management": {"autoRepair": true}, "maxPodsConstraint": {"maxPodsPerNode": "32"}});
        let wanted = json!({
            "diskSizeGb": 50,
            "gke": {"config": {"diskType": "hyperdisk-balanced"}},
            "kubernetesTaints": [{"key": "a", "value": "", "effect": "NoSchedule"}],
            "linuxNodeConfig": {"cgroupMode": 1, "sysctls": [{"parameter": "vm.a", "value": "1"}]},
            "management": {"autoRepair": true, "autoUpgrade": false},
            "maxPodsPerNode": 32,
            "nodeSecurity": {"enableIntegrityMonitoring": false},
        });
        assert_eq!(pool_spec(live), wanted);
    }

    #[test]
    fn autoscaling_takes_none_of_capgs_defaults() {
        let with = |autoscaling: &Value| pool_spec(json!({"autoscaling": autoscaling}));
        let zonal = json!({"enabled": true, "maxNodeCount": 3, "locationPolicy": "BALANCED"});
        assert_eq!(with(&zonal), json!({"scaling": {}, "gke": {"autoscaling": {"maxNodeCount": 3}}}));
        let without_policy = json!({"enabled": true, "totalMaxNodeCount": 3});
        assert_eq!(with(&without_policy), json!({"gke": {"autoscaling": without_policy}}));
        assert_eq!(with(&json!({"maxNodeCount": 3})), json!({}));
    }

    #[test]
    fn an_old_cluster_keeps_its_private_nodes() {
        let old = json!({"privateClusterConfig": {"enablePrivateNodes": true}, "nodePools": [{"name": "a"}]});
        let (raised, pool) = raised(capgke_gke::read(&Model::Cluster.descriptor(), old));
        assert_eq!(raised.control_plane["clusterNetwork"], json!({"privateCluster": {"enablePrivateNodes": true}}));
        assert_eq!(pool, json!({"nodePoolName": "a"}));
    }

    #[test]
    fn a_private_cluster_on_a_shared_network_keeps_its_choices() {
        let networks = json!({"enabled": true, "cidrBlocks": [{"cidrBlock": "10.0.0.0/8"}]});
        let (raised, _) = raised(json!({
            "networkConfig": {"network": "projects/h/global/networks/n", "subnetwork": "projects/h/regions/r/subnetworks/s"},
            "controlPlaneEndpointsConfig": {"ipEndpointsConfig": {
                "enabled": true, "enablePublicEndpoint": false, "authorizedNetworksConfig": networks,
            }},
            "masterAuthorizedNetworksConfig": networks,
            "authenticatorGroupsConfig": {"enabled": true, "securityGroup": "g@example.com"},
            "masterAuth": {"password": "secret"},
            "releaseChannel": {"channel": "RAPID"},
            "nodePools": [{"name": "nap-1", "autoscaling": {"autoprovisioned": true}}],
        }));
        let network = json!({"name": "n", "hostProject": "h", "subnets": [{"name": "s", "region": "r"}]});
        assert_eq!(raised.infrastructure["network"], network);
        let wanted = json!({
            "project": "p", "location": "us-east1", "clusterName": "c", "releaseChannel": "rapid",
            "master_authorized_networks_config": {"cidr_blocks": [{"cidr_block": "10.0.0.0/8"}]},
            "clusterNetwork": {"privateCluster": {"enablePrivateEndpoint": true}},
            "clusterSecurity": {"authenticatorGroupConfig": {"securityGroups": "g@example.com"}},
        });
        assert_eq!(raised.control_plane, wanted);
        assert_eq!(raised.omissions, ["the pool nap-1, which GKE provisions by itself"]);
    }
}
