//! Compute's v1 API: which method a URL names, references, and the reads.

mod instances;
mod lists;
pub mod ranges;
pub mod resources;
mod rules;
mod writes;

use serde_json::{Value, json};

use crate::{
    Code,
    json::{Json, last_segment},
    places,
    refusal::{Answer, Refusal},
    server::{Api, Request, Route},
    world::World,
};

const LINKS: &str = "https://www.googleapis.com/compute/v1/";

pub fn url(project: &str, path: &str) -> String {
    format!("{LINKS}projects/{project}/{path}")
}

/// A resource, which need not exist.
#[derive(Clone)]
pub struct Reference {
    pub project: String,
    /// Such as `global/networks/default`.
    pub path: String,
}

impl Reference {
    pub fn new(project: &str, path: &str) -> Self {
        Self { project: project.to_owned(), path: path.to_owned() }
    }

    /// Takes a URL, a path with or without its project, or a bare name in `collection`.
    pub fn parse(project: &str, collection: &str, text: &str) -> Self {
        match text.split_once("projects/").and_then(|(_, rest)| rest.split_once('/')) {
            Some((project, path)) => Self::new(project, path),
            None if text.contains('/') => Self::new(project, text),
            None => Self::new(project, &format!("{collection}/{text}")),
        }
    }

    pub fn name(&self) -> String {
        format!("projects/{}/{}", self.project, self.path)
    }

    pub fn url(&self) -> String {
        url(&self.project, &self.path)
    }

    pub fn collection(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(collection, _)| collection)
    }

    /// Such as `networks`.
    pub fn kind(&self) -> &str {
        last_segment(self.collection())
    }

    /// Such as `global` or `regions/us-east1`.
    pub fn scope(&self) -> &str {
        self.collection().rsplit_once('/').map_or("", |(scope, _)| scope)
    }

    /// Sets `region` or `zone` on the resource or on one of its operations, unless it is global.
    pub fn link_scope(&self, json: &mut Value) {
        if let Some((field, _)) = self.scope().split_once("s/") {
            json.set(field, url(&self.project, self.scope()));
        }
    }

    pub fn missing(&self) -> Refusal {
        Refusal::new(Code::NotFound, format!("The resource '{}' was not found", self.name()))
    }

    pub fn get<'a>(&self, world: &'a mut World) -> Answer<&'a mut Value> {
        world.project(&self.project)?.compute.get_mut(&self.path).ok_or_else(|| self.missing())
    }
}

/// Changes a resource with no operation.
pub fn edit(world: &mut World, reference: &Reference, edit: impl FnOnce(&mut Value)) -> Answer<()> {
    let resource = reference.get(world)?;
    edit(resource);
    resources::refresh_fingerprint(resource);
    Ok(())
}

pub fn route(verb: &str, path: &str) -> Option<Route> {
    let (project, path) = path.strip_prefix("/compute/v1/projects/")?.split_once('/')?;
    let segments: Vec<_> = path.split('/').collect();
    let route = |method: String, path: &str, is_write| Some(Route::new(Api::Compute, method, project, path, is_write));
    let (scope, rest) = match (verb, segments.as_slice()) {
        ("GET", ["regions", _]) => return route("regions.get".to_owned(), path, false),
        ("GET", ["zones"]) => return route("zones.list".to_owned(), path, false),
        ("GET", ["aggregated", kind]) => return route(format!("{kind}.aggregatedList"), path, false),
        (_, ["global", rest @ ..]) => ("global", rest),
        (_, ["regions", _, rest @ ..]) => ("region", rest),
        (_, ["zones", _, rest @ ..]) => ("zone", rest),
        _ => return None,
    };
    let (kind, rest) = rest.split_first()?;
    let is_writable = matches!(
        (scope, *kind),
        ("global", "networks" | "firewalls" | "routes")
            | ("region", "subnetworks" | "routers")
            | ("zone", "networkEndpointGroups")
    );
    let method = match (verb, *kind, rest) {
        ("GET", "operations", [_]) => return route(format!("{scope}Operations.get"), path, false),
        ("GET", _, []) => "list",
        ("GET", _, [_]) => "get",
        ("POST", "instanceGroupManagers", [_, action @ "listManagedInstances"]) => action,
        _ if !is_writable => return None,
        ("POST", _, []) => "insert",
        ("DELETE", _, [_]) => "delete",
        ("PATCH", "networks" | "subnetworks" | "routers" | "firewalls", [_]) => "patch",
        ("PUT", "routers" | "firewalls", [_]) => "update",
        ("POST", "subnetworks", [_, action @ ("expandIpCidrRange" | "setPrivateIpGoogleAccess")]) => action,
        _ => return None,
    };
    let resource = if rest.len() == 2 { path.rsplit_once('/')?.0 } else { path };
    route(format!("{kind}.{method}"), resource, is_writable && verb != "GET")
}

pub fn serve(world: &mut World, request: &Request) -> Answer {
    let Route { method, project, path, .. } = &request.route;
    let target = Reference::new(project, path);
    let state = world.project(project)?;
    match path.split('/').collect::<Vec<_>>().as_slice() {
        ["regions", region, ..] if !places::is_region(region) => return Err(target.missing()),
        ["zones", zone, ..] if !places::is_zone(zone) => return Err(target.missing()),
        _ => {}
    }
    match method.split_once('.').unwrap_or_default() {
        ("regions", _) => {
            let name = last_segment(path);
            let zones: Vec<_> = places::zones(name).iter().map(|zone| url(project, &format!("zones/{zone}"))).collect();
            Ok(
                json!({"kind": "compute#region", "name": name, "status": "UP", "zones": zones, "selfLink": target.url()}),
            )
        }
        (kind, _) if kind.ends_with("Operations") => {
            state.compute_operations.get(path).cloned().ok_or_else(|| target.missing())
        }
        (_, "get") => read(world, &target),
        (kind, "list" | "aggregatedList") => lists::list(state, request, kind),
        (_, "listManagedInstances") => lists::managed_instances(state, request, &target),
        (_, action) => writes::serve(world, request, action),
    }
}

pub fn read(world: &mut World, target: &Reference) -> Answer {
    let project = world.project(&target.project)?;
    let found = match project.compute.get(&target.path) {
        Some(stored) => Some(resources::render(project, stored)),
        None => instances::find(project, target),
    };
    found.ok_or_else(|| target.missing())
}
