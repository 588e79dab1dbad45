//! GKE's v1 API: which method a URL names, and the reads.

mod change;
mod cluster_defaults;
mod cluster_update;
pub mod life_cycle;
pub mod model;
mod networking;
pub mod operations;
pub mod pool;
mod pool_defaults;
mod pool_update;
mod rules;
mod setters;
pub mod versions;
pub mod wire;

use crate::{
    Code,
    json::{Json, last_segment},
    places,
    refusal::{Answer, Refusal, require},
    server::{Api, Request, Route},
    world::World,
};
use model::Key;
use wire::Encoding;

/// Each method with its verb, and its URL below the location.
const METHODS: [(&str, &str, &str); 27] = [
    ("GetServerConfig", "GET", "serverConfig"),
    ("ListOperations", "GET", "operations"),
    ("GetOperation", "GET", "operations/*"),
    ("ListClusters", "GET", "clusters"),
    ("CreateCluster", "POST", "clusters"),
    ("GetCluster", "GET", "clusters/*"),
    ("UpdateCluster", "PUT", "clusters/*"),
    ("DeleteCluster", "DELETE", "clusters/*"),
    ("SetLoggingService", "POST", "clusters/*:setLogging"),
    ("SetMonitoringService", "POST", "clusters/*:setMonitoring"),
    ("SetAddonsConfig", "POST", "clusters/*:setAddons"),
    ("SetLocations", "POST", "clusters/*:setLocations"),
    ("UpdateMaster", "POST", "clusters/*:updateMaster"),
    ("SetMasterAuth", "POST", "clusters/*:setMasterAuth"),
    ("SetLabels", "POST", "clusters/*:setResourceLabels"),
    ("SetLegacyAbac", "POST", "clusters/*:setLegacyAbac"),
    ("SetNetworkPolicy", "POST", "clusters/*:setNetworkPolicy"),
    ("SetMaintenancePolicy", "POST", "clusters/*:setMaintenancePolicy"),
    ("CompleteControlPlaneUpgrade", "POST", "clusters/*:completeControlPlaneUpgrade"),
    ("ListNodePools", "GET", "clusters/*/nodePools"),
    ("CreateNodePool", "POST", "clusters/*/nodePools"),
    ("GetNodePool", "GET", "clusters/*/nodePools/*"),
    ("UpdateNodePool", "PUT", "clusters/*/nodePools/*"),
    ("DeleteNodePool", "DELETE", "clusters/*/nodePools/*"),
    ("SetNodePoolSize", "POST", "clusters/*/nodePools/*:setSize"),
    ("SetNodePoolAutoscaling", "POST", "clusters/*/nodePools/*:setAutoscaling"),
    ("SetNodePoolManagement", "POST", "clusters/*/nodePools/*:setManagement"),
];

pub fn route(verb: &str, path: &str) -> Option<Route> {
    let (project, path) = path.strip_prefix("/v1/projects/")?.split_once('/')?;
    let (path, action) = path.split_at(path.find(':').unwrap_or(path.len()));
    let segments = path.strip_prefix("locations/")?.split('/').skip(1).enumerate();
    let segments: Vec<_> = segments.map(|(index, segment)| if index % 2 == 0 { segment } else { "*" }).collect();
    let pattern = segments.join("/") + action;
    let (method, ..) = METHODS.iter().find(|method| (method.1, method.2) == (verb, &pattern))?;
    Some(Route::new(Api::Gke, *method, project, path, verb != "GET"))
}

/// The verb and path by which REST asks for a method, given the request's `name` or `parent`.
pub fn rest_call(method: &str, resource: &str) -> Option<(&'static str, String)> {
    let (_, verb, pattern) = METHODS.iter().find(|(name, ..)| *name == method)?;
    let last = last_segment(pattern);
    let suffix = last.strip_prefix('*').map_or_else(|| format!("/{last}"), str::to_owned);
    Some((verb, format!("/v1/{resource}{suffix}")))
}

pub fn serve(world: &mut World, request: &Request) -> Answer<String> {
    let Route { method, project, path, .. } = &request.route;
    let segment = |index| path.split('/').nth(index).unwrap_or_default();
    let (location, name, pool) = (segment(1), segment(3), segment(5));
    let key = Key::new(project, location, name);
    let encoding =
        if request.parameter("$alt").contains("enum-encoding=int") { Encoding::Numbers } else { Encoding::Names };

    let state = world.project(project)?;
    let everywhere = location == "-" && matches!(method.as_str(), "ListClusters" | "ListOperations");
    require!(
        everywhere || places::is_region(location) || places::is_zone(location),
        "Location \"{location}\" does not exist."
    );
    let listed = |at: &str| (everywhere || at == location) && !state.missing_zones.iter().any(|zone| zone == at);
    let operation = match method.as_str() {
        "GetServerConfig" => return wire::encode("ServerConfig", &versions::server_config(), encoding),
        "ListClusters" => {
            let clusters = state.clusters.iter().filter(|(key, _)| listed(&key.location));
            return wire::list("clusters", clusters.map(|(_, record)| record.text(encoding)), &state.missing_zones);
        }
        "ListOperations" => {
            let operations = state.operations.values().filter(|operation| listed(operation.value().text("zone")));
            return wire::list("operations", operations.map(|it| it.text(encoding)), &state.missing_zones);
        }
        "GetOperation" => {
            let found = state.operations.get(name).filter(|operation| operation.value().text("zone") == location);
            let missing = || Refusal::new(Code::NotFound, format!("Not found: projects/{project}/{path}."));
            return found.ok_or_else(missing)?.text(encoding);
        }
        "GetCluster" => return world.cluster(&key)?.text(encoding),
        "ListNodePools" => {
            let model = world.cluster(&key)?.model();
            model.require_standard()?;
            let pools = model.pools.iter().map(|pool| wire::encode("NodePool", &pool.json, encoding));
            return wire::list("nodePools", pools, &[]);
        }
        "GetNodePool" => return wire::encode("NodePool", &world.cluster(&key)?.model().pool(pool)?.json, encoding),
        "CreateCluster" => {
            let duration = state.duration_on(&Key::new(project, location, request.body.text("cluster.name")));
            life_cycle::create_cluster(world, project, location, request.body.at("cluster"), &request.ending, duration)
        }
        "DeleteCluster" => life_cycle::delete_cluster(world, &key, &request.ending),
        "CreateNodePool" => life_cycle::create_pool(world, &key, request.body.at("nodePool"), &request.ending),
        _ => {
            let change = setters::change(world.cluster(&key)?.model(), method, pool, &request.body)?;
            operations::change(world, &key, change, &request.ending)
        }
    };
    wire::encode("Operation", &operation?, encoding)
}
