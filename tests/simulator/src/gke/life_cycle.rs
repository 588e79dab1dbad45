//! Creating clusters and pools, and deleting clusters.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    cluster_defaults,
    model::{Key, Model, Record},
    networking,
    operations::{self, Operation},
    pool::Pool,
    pool_defaults::GPU_TAINT,
    rules, versions,
};
use crate::{
    Code, compute,
    json::Json,
    places,
    refusal::{Answer, Refusal, require},
    server::Ending,
    workload,
    world::World,
};

pub fn create_cluster(
    world: &mut World,
    project: &str,
    location: &str,
    asked: &Value,
    ending: &Ending,
    duration: Duration,
) -> Answer {
    let key = Key::new(project, location, asked.text("name"));
    if world.cluster(&key).is_ok() {
        return Err(already_exists(&key.path_in(project)));
    }
    let sets = |fields: [&str; 2]| fields.iter().any(|field| asked.has(field));
    rules::check_telemetry(sets(["loggingService", "monitoringService"]), sets(["loggingConfig", "monitoringConfig"]))?;
    let mut cluster = asked.clone();
    let pools = take_pools(&mut cluster)?;
    versions::choose(&mut cluster)?;
    cluster_defaults::at_creation(&mut cluster)?;
    let zones = if places::is_zone(location) { vec![location.to_owned()] } else { places::zones(location) };
    cluster.fill("locations", zones.into_iter().take(3).collect::<Vec<_>>());
    cluster.set("id", uuid::Uuid::new_v4().simple().to_string());
    cluster.set("createTime", Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S+00:00").to_string());
    cluster.set("status", "RUNNING");
    cluster.unset("etag");
    let attachment = networking::plan(world, &key, &mut cluster)?;

    let has_bare_pools = world.project(project)?.has_bare_pools;
    let mut model = Model { key: key.clone(), cluster, pools: vec![], addresses: None, has_bare_pools };
    pools.iter().try_for_each(|pool| add_pool(&mut model, pool))?;
    model.settle()?;
    rules::check(&model)?;
    // GKE does not keep this deprecated count up to date.
    let nodes: usize = model.pools.iter().map(Pool::node_count).sum();
    model.cluster.set("currentNodeCount", (nodes > 0).then_some(nodes));

    let ending = rules::check_late(&model).map_or_else(Ending::Fail, |()| ending.clone());
    if !matches!(ending, Ending::ChangeNothing) {
        networking::attach(world, &key, attachment)?;
        world.project(project)?.clusters.insert(key.clone(), Record::new(model));
    }
    let status = Some("PROVISIONING");
    let operation = Operation { kind: "CREATE_CLUSTER", pool: None, status, is_disruptive: false, duration, ending };
    operations::start(world, &key.clone(), operation, move |world| {
        workload::open(world, &key).map_err(|error| Refusal::new(Code::Internal, format!("{error:#}")))
    })
}

fn take_pools(cluster: &mut Value) -> Answer<Vec<Value>> {
    let (config, pools) = (cluster.unset("nodeConfig"), cluster.items("nodePools").to_vec());
    cluster.unset("nodePools");
    let count = cluster.int("initialNodeCount");
    if cluster.flag("autopilot.enabled") {
        require!(pools.is_empty(), "Autopilot node pools cannot be accessed or modified.");
        let autoscaling = json!({"enabled": true, "maxNodeCount": 1000, "autoprovisioned": true});
        return Ok(vec![json!({"name": "default-pool", "autoscaling": autoscaling})]);
    }
    if pools.is_empty() {
        require!(count > 0, "Cluster.initial_node_count must be greater than zero.");
        return Ok(vec![json!({"name": "default-pool", "initialNodeCount": count, "config": config})]);
    }
    require!(
        count == 0 && config.is_none(),
        "It's invalid to specify both cluster.node_config or initial_node_count and a node pool."
    );
    Ok(pools)
}

fn add_pool(model: &mut Model, asked: &Value) -> Answer<()> {
    let name = asked.text("name");
    if model.pools.iter().any(|pool| pool.name() == name) {
        return Err(already_exists(&format!("{}/nodePools/{name}", model.key.path_in(&model.key.project))));
    }
    rules::check_size(asked.int("initialNodeCount"))?;
    let config = asked.at("config");
    let gains_gpu_taint =
        config.has("accelerators") && model.pools.iter().any(|it| !it.json.has("config.accelerators"));
    require!(
        !gains_gpu_taint || config.items("taints").iter().all(|taint| taint.text("key") != GPU_TAINT),
        "Found more than one taint with key {GPU_TAINT} and effect NO_SCHEDULE."
    );
    // One size is a JSON number and the other a string.
    let spelt = |path| config.at(path).to_string().replace('"', "");
    let differ = |old, new| config.has(old) && config.has(new) && spelt(old) != spelt(new);
    require!(
        !differ("diskType", "bootDisk.diskType") && !differ("diskSizeGb", "bootDisk.sizeGb"),
        "boot_disk must agree with disk_type and disk_size_gb."
    );

    let mut json = asked.clone();
    json.set("version", versions::for_nodes(&model.cluster, asked.text("version"))?);
    json.set("status", "RUNNING");
    if model.cluster.has("workloadIdentityConfig.workloadPool") {
        json.fill("config.workloadMetadataConfig.mode", "GKE_METADATA");
    }
    json.fill(
        "networkConfig.enablePrivateNodes",
        model.cluster.flag("networkConfig.defaultEnablePrivateNodes").then_some(true),
    );
    if let Some(subnetwork) = asked.at("networkConfig.subnetwork").as_str() {
        let collection = format!("regions/{}/subnetworks", places::region_of(&model.key.location));
        json.set(
            "networkConfig.subnetwork",
            compute::Reference::parse(&model.key.project, &collection, subnetwork).name(),
        );
    }
    // Input only.
    if json.unset("networkConfig.createPodRange").is_some() {
        json.fill("networkConfig.podRange", format!("gke-{name}-pods-{}", model.key.hash()));
    }
    model.pools.push(Pool { json, ..Pool::default() });
    Ok(())
}

pub fn create_pool(world: &mut World, key: &Key, asked: &Value, ending: &Ending) -> Answer {
    let duration = world.project(&key.project)?.duration_on(key);
    let record = world.cluster(key)?;
    record.model().require_standard()?;
    let name = asked.text("name");
    let after = operations::admit(record, Some(name), |model| add_pool(model, asked))?;
    if !matches!(ending, Ending::ChangeNothing) {
        record.change(|model| {
            *model = after;
            Ok(())
        })?;
    }
    let (pool, status, ending) = (Some(name.to_owned()), Some("PROVISIONING"), ending.clone());
    let operation = Operation { kind: "CREATE_NODE_POOL", pool, status, is_disruptive: false, duration, ending };
    operations::start(world, key, operation, |_| Ok(()))
}

pub fn delete_cluster(world: &mut World, key: &Key, ending: &Ending) -> Answer {
    let duration = world.project(&key.project)?.duration_on(key);
    operations::require_idle(world.cluster(key)?, None)?;
    let (status, ending, cluster) = (Some("STOPPING"), ending.clone(), key.clone());
    let operation = Operation { kind: "DELETE_CLUSTER", pool: None, status, is_disruptive: false, duration, ending };
    operations::start(world, key, operation, move |world| remove(world, &cluster))
}

pub fn remove(world: &mut World, key: &Key) -> Answer<()> {
    let cluster = world.cluster(key)?.model().cluster.clone();
    world.project(&key.project)?.clusters.remove(key);
    networking::detach(world, key, &cluster)
}

fn already_exists(path: &str) -> Refusal {
    Refusal::new(Code::AlreadyExists, format!("Already exists: {path}."))
}
