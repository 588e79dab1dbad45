//! Inserts, changes and deletes, and their operations.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    Reference, ranges, resources,
    rules::{check, require_ready, require_unused},
    url,
};
use crate::{
    Code,
    json::{Json, last_segment},
    places,
    refusal::{Answer, Refusal, require},
    server::{Ending, Request},
    world::World,
};

pub fn serve(world: &mut World, request: &Request, action: &str) -> Answer {
    let (route, body) = (&request.route, &request.body);
    let project = world.project(&route.project)?;
    let request_id = request.parameter("requestId");
    require!(
        request_id.is_empty() || uuid::Uuid::try_parse(request_id).is_ok_and(|id| !id.is_nil()),
        "Invalid value for field 'requestId': '{request_id}'."
    );
    if let Some(repeated) = project.request_ids.get(request_id).and_then(|path| project.compute_operations.get(path)) {
        return Ok(repeated.clone());
    }
    if action == "insert" {
        return insert(world, request);
    }

    let target = Reference::new(&route.project, &route.path);
    let old = target.get(world)?.clone();
    require_ready(world, &target)?;
    if action == "delete" {
        // A network in use is found out by the operation, any other resource at once.
        if target.kind() != "networks" {
            require_unused(world, &target)?;
        }
        return operate(world, request, action, target.clone(), move |world| {
            require_unused(world, &target)?;
            resources::remove(world.project(&target.project)?, &target.path);
            Ok(())
        });
    }
    let mut new = changed(&target, &old, action, body)?;
    resources::complete(&target, &mut new);
    for field in fixed_fields(target.kind(), action) {
        let same = new.at(field) == old.at(field) || (new.at(field) == "" && !old.has(field));
        require!(same, "Invalid value for field 'resource.{field}': {}. The field cannot be modified.", new.at(field));
    }
    check(world, &target, &old, &new)?;
    operate(world, request, action, target.clone(), move |world| {
        *target.get(world)? = new;
        Ok(())
    })
}

fn insert(world: &mut World, request: &Request) -> Answer {
    let (route, name) = (&request.route, request.body.text("name"));
    require!(
        places::is_name(name, 63),
        "Invalid value for field 'resource.name': '{name}'. Must be a match of regex '[a-z]([-a-z0-9]{{0,61}}[a-z0-9])?'"
    );
    let target = Reference::parse(&route.project, &route.path, name);
    if target.get(world).is_ok() {
        return Err(Refusal::new(Code::AlreadyExists, format!("The resource '{}' already exists", target.name())));
    }
    let mut resource = request.body.clone();
    if target.kind() == "firewalls" {
        resource.fill("network", "global/networks/default");
    }
    if target.kind() != "networks" {
        let network = resource.text("network");
        require!(
            network.contains('/'),
            "Invalid value for field 'resource.network': '{network}'. The URL is malformed."
        );
        let network = Reference::parse(&route.project, "", network);
        let shared = target.kind() == "networkEndpointGroups";
        require!(
            shared || network.project == route.project,
            "Cross-project references for field 'resource.network' are not allowed."
        );
        network.get(world)?;
        require_ready(world, &network)?;
    }
    resources::complete(&target, &mut resource);
    check(world, &target, &Value::Null, &resource)?;
    // It can be read, but not used, while the operation runs.
    resources::store(&route.project, world.project(&route.project)?, &route.path, resource);
    operate(world, request, "insert", target, |_| Ok(()))
}

fn changed(target: &Reference, old: &Value, action: &str, body: &Value) -> Answer {
    let mut new = old.clone();
    match action {
        "update" => {
            new = body.clone();
            new.fill_each(
                json!({"id": old.at("id"), "creationTimestamp": old.at("creationTimestamp"), "name": old.at("name")}),
            );
        }
        "setPrivateIpGoogleAccess" => new.set("privateIpGoogleAccess", body.flag("privateIpGoogleAccess")),
        "expandIpCidrRange" => {
            let (from, to) = (ranges::parse(old.text("ipCidrRange"))?, ranges::parse(body.text("ipCidrRange"))?);
            require!(
                to != from && to.contains(&from),
                "The new IP range {to} must be a superset of the original range {from}."
            );
            new.set("ipCidrRange", to.to_string());
        }
        _ if target.kind() == "subnetworks" && body.at("fingerprint") != old.at("fingerprint") => {
            let words = "Supplied fingerprint does not match current metadata fingerprint.";
            return Err(Refusal::new(Code::FailedPrecondition, words).because(412, "conditionNotMet"));
        }
        _ => json_patch::merge(&mut new, body),
    }
    if target.kind() == "subnetworks" && new.at("logConfig") != old.at("logConfig") {
        new.unset("enableFlowLogs");
    }
    new.unset("subnetworks");
    Ok(new)
}

fn fixed_fields(kind: &str, action: &str) -> &'static [&'static str] {
    match (kind, action) {
        ("networks", _) => &["name", "description", "autoCreateSubnetworks", "mtu"],
        ("subnetworks", "patch") => &["name", "network", "description", "ipCidrRange", "privateIpGoogleAccess"],
        ("firewalls", _) => &["name", "network", "direction"],
        _ => &["name", "network"],
    }
}

fn operate(
    world: &mut World,
    request: &Request,
    action: &str,
    target: Reference,
    effect: impl FnOnce(&mut World) -> Answer<()> + Send + 'static,
) -> Answer {
    let (now, serial) = (Timestamp::now(), world.serial());
    let path = format!("{}/operations/operation-{}-{serial:x}", target.scope(), now.as_millisecond());
    let mut operation = json!({
        "kind": "compute#operation", "id": serial.to_string(), "name": last_segment(&path), "operationType": action,
        "status": "RUNNING", "progress": 0, "insertTime": now.to_string(), "startTime": now.to_string(),
        "selfLink": url(&target.project, &path), "targetLink": target.url(), "targetId": target.get(world)?.at("id"),
        "user": request.identity,
    });
    target.link_scope(&mut operation);
    let project = world.project(&target.project)?;
    if let Some(id) = request.query.get("requestId").filter(|id| !id.is_empty()) {
        operation.set("clientOperationId", id.as_str());
        project.request_ids.insert(id.clone(), path.clone());
    }
    project.not_ready.insert(target.path.clone());
    project.compute_operations.insert(path.clone(), operation.clone());

    let (ending, mut done, duration) = (request.ending.clone(), operation.clone(), project.operation_duration);
    let is_void_insert = action == "insert" && !matches!(ending, Ending::Succeed);
    world.schedule(&target.project.clone(), world.now() + duration, move |world| {
        let result = match ending {
            Ending::Succeed => effect(world),
            Ending::ChangeNothing => Ok(()),
            Ending::Fail(error) => Err(error),
        };
        done.set("status", "DONE");
        done.set("progress", 100);
        done.set("endTime", now.checked_add(duration).unwrap_or(now).to_string());
        if let Err(error) = result {
            describe_failure(&mut done, &error);
        }
        if let Ok(project) = world.project(&target.project) {
            if is_void_insert {
                resources::remove(project, &target.path);
            }
            project.not_ready.remove(&target.path);
            project.compute_operations.insert(path, done);
        }
    });
    Ok(operation)
}

fn describe_failure(operation: &mut Value, error: &Refusal) {
    let code = match (error.reason(), error.code) {
        ("resourceInUseByAnotherResource", _) => "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE",
        (_, Code::ResourceExhausted) => "QUOTA_EXCEEDED",
        (_, code) => code.name(),
    };
    let phrase = hyper::StatusCode::from_u16(error.http_status).ok().and_then(|status| status.canonical_reason());
    operation.set("error.errors", json!([{"code": code, "message": error.message}]));
    operation.set("httpErrorStatusCode", error.http_status);
    operation.set("httpErrorMessage", phrase.map(str::to_uppercase));
}
