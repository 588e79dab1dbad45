//! Operations: conflicts, statuses, and taking effect at their end.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    change::Change,
    model::{Key, LINKS, Model, Record},
    pool::Pool,
    rules,
    wire::Document,
};
use crate::{
    Code,
    json::Json,
    refusal::{Answer, Refusal},
    server::Ending,
    world::World,
};

/// An operation that has not ended.
#[derive(Clone)]
pub struct Running {
    name: String,
    kind: &'static str,
    pool: Option<String>,
}

pub struct Operation {
    pub kind: &'static str,
    pub pool: Option<String>,
    /// The status of the cluster or pool meanwhile, if it shows.
    pub status: Option<&'static str>,
    pub is_disruptive: bool,
    pub duration: Duration,
    pub ending: Ending,
}

/// One operation on the cluster at a time, or one on each pool. GKE has three wordings for the refusal.
pub fn require_idle(record: &Record, pool: Option<&str>) -> Answer<()> {
    let overlaps = |other: &&Running| pool.is_none() || other.pool.is_none() || other.pool.as_deref() == pool;
    let Some(Running { name, kind, .. }) = record.running.iter().find(overlaps) else { return Ok(()) };
    let refuse = |words: String| Refusal::new(Code::FailedPrecondition, words);
    let cluster = &record.model().key.name;
    Err(match *kind {
        "CREATE_CLUSTER" | "DELETE_CLUSTER" => {
            refuse("Cluster is currently being created, deleted, updated or repaired and cannot be updated.".to_owned())
        }
        "CREATE_NODE_POOL" => refuse(format!(
            "Operation {name} is currently creating a node pool for cluster {cluster}. Please wait and try again once it is done."
        )),
        _ => refuse(format!("Cluster is running incompatible operation {name}."))
            .because(400, "CLUSTER_ALREADY_HAS_OPERATION"),
    })
}

/// Tries a caller's edit, and returns the model that it would leave.
pub fn admit(record: &Record, pool: Option<&str>, edit: impl FnOnce(&mut Model) -> Answer<()>) -> Answer<Model> {
    require_idle(record, pool)?;
    if record.model().cluster.text("status") == "ERROR" {
        return Err(Refusal::new(Code::FailedPrecondition, "Cluster is in state ERROR and can only be deleted."));
    }
    let after = record.preview(edit)?;
    // A fault that a test planted must not block every later call.
    match (rules::check(&after), rules::check(record.model())) {
        (Err(new), Err(old)) if new.message == old.message => Ok(after),
        (verdict, _) => verdict.map(|()| after),
    }
}

pub fn change(world: &mut World, key: &Key, change: Change, ending: &Ending) -> Answer {
    let Change { kind, pool, edit } = change;
    let duration = world.project(&key.project)?.duration_on(key);
    let record = world.cluster(key)?;
    let after = admit(record, pool.as_deref(), &edit)?;
    let ending = match rules::check_late(&after) {
        Err(refusal) if rules::check_late(record.model()).is_ok() => Ending::Fail(refusal),
        _ => ending.clone(),
    };
    let status = Some(if kind == "DELETE_NODE_POOL" { "STOPPING" } else { "RECONCILING" });
    let operation = Operation { kind, pool, status, is_disruptive: disrupts(record.model(), &after), duration, ending };
    let cluster = key.clone();
    start(world, key, operation, move |world| world.cluster(&cluster)?.change(edit))
}

fn disrupts(before: &Model, after: &Model) -> bool {
    let harmed = |old: &Pool| {
        let Some(new) = after.pools.iter().find(|new| new.name() == old.name()) else { return true };
        let evicts =
            |taint: &Value| taint.text("effect") == "NO_EXECUTE" && !old.json.items("config.taints").contains(taint);
        new.rebuilds > old.rebuilds
            || (new.node_count() == 0 && old.node_count() > 0)
            || old.groups.iter().any(|group| new.groups.iter().all(|kept| kept.zone != group.zone))
            || new.json.items("config.taints").iter().any(evicts)
    };
    before.cluster.at("currentMasterVersion") != after.cluster.at("currentMasterVersion")
        || before.pools.iter().any(harmed)
}

/// Starts an operation, whose conflicts the caller has checked. `effect` runs at its end, unless it is to fail.
pub fn start(
    world: &mut World,
    key: &Key,
    operation: Operation,
    effect: impl FnOnce(&mut World) -> Answer<()> + Send + 'static,
) -> Answer {
    let now = Timestamp::now();
    let name = format!("operation-{}-{}", now.as_millisecond(), uuid::Uuid::new_v4());
    let number = world.project(&key.project)?.number.to_string();
    let pool_path = operation.pool.as_ref().map(|pool| format!("/nodePools/{pool}")).unwrap_or_default();
    let mut json = json!({
        "name": name, "operationType": operation.kind, "status": "RUNNING", "zone": key.location,
        "startTime": now.to_string(),
        "selfLink": format!("{LINKS}{}/operations/{name}", key.location_in(&number)),
        "targetLink": format!("{LINKS}{}{pool_path}", key.path_in(&number)),
    });
    let project = world.project(&key.project)?;
    project.operations.insert(name.clone(), Document::new("Operation", json.clone()));

    let mut resting = Value::Null;
    if let Some(record) = project.clusters.get_mut(key) {
        record.running.push(Running { name: name.clone(), kind: operation.kind, pool: operation.pool.clone() });
        if let Some((status, holder)) = operation.status.zip(record.status_holder(operation.pool.as_deref())) {
            resting = std::mem::replace(holder.slot("status"), status.into());
        }
    }
    if operation.is_disruptive {
        *project.disrupted.entry(key.clone()).or_default() += 1;
        project.peak_disrupted = project.peak_disrupted.max(project.disrupted.len());
    }

    let (due, key, mut done) = (world.now() + operation.duration, key.clone(), json.clone());
    done.set("status", "DONE");
    done.set("endTime", now.checked_add(operation.duration).unwrap_or(now).to_string());
    if operation.pool.is_some() {
        json.set("status", "PENDING");
    }
    world.schedule(&key.project.clone(), due, move |world| {
        if let Err(error) = finish(world, &key, &name, &operation, resting, effect) {
            done.set("error", json!({"code": error.code as i32, "message": error.message}));
            done.set("statusMessage", error.message);
        }
        if let Ok(project) = world.project(&key.project) {
            project.operations.insert(name, Document::new("Operation", done));
        }
    });
    Ok(json)
}

fn finish(
    world: &mut World,
    key: &Key,
    name: &str,
    operation: &Operation,
    resting: Value,
    effect: impl FnOnce(&mut World) -> Answer<()>,
) -> Answer<()> {
    let disrupted = &mut world.project(&key.project)?.disrupted;
    if let Some(count) = disrupted.get_mut(key).filter(|_| operation.is_disruptive) {
        *count -= 1;
        disrupted.retain(|_, count| *count > 0);
    }
    let is_ours = |record: &&mut Record| record.running.iter().any(|running| running.name == name);
    let Some(record) = world.cluster(key).ok().filter(is_ours) else {
        // The cluster vanished meanwhile, or a create that changes nothing never made it.
        return match (&operation.ending, operation.kind) {
            (Ending::ChangeNothing, _) | (_, "DELETE_CLUSTER") => Ok(()),
            _ => Err(key.missing()),
        };
    };
    record.running.retain(|running| running.name != name);
    let pool = operation.pool.as_deref();
    if let Some(holder) = record.status_holder(pool).filter(|holder| Some(holder.text("status")) == operation.status) {
        holder.set("status", resting);
    }
    let result = match &operation.ending {
        Ending::Succeed => effect(world),
        Ending::ChangeNothing => Ok(()),
        Ending::Fail(error) => Err(error.clone()),
    };
    let breaks = matches!(operation.status, Some("PROVISIONING" | "STOPPING"));
    if let (Err(error), true, Some(holder)) =
        (&result, breaks, world.cluster(key).ok().and_then(|it| it.status_holder(pool)))
    {
        holder.set("status", "ERROR");
        holder.set("statusMessage", error.message.as_str());
        holder.set("conditions", json!([{"canonicalCode": error.code.name(), "message": error.message}]));
    }
    result
}
