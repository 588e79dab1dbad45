//! Deleting a network: last of all, with what GKE left in it, and only if nobody else uses it.

use capgke_api::record::Binding;
use capgke_proto::v1::SyncState;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    MemberPlan, name,
    network::{Infrastructure, Mark, is_from_capg, mark},
    planner::Context,
    settings::{is_on, items, text, texts},
    step::{Change, Gate, Method, Step},
    world::{Read, Unread},
};

/// How the names of what GKE and its workloads make in a network begin.
const GKE_PREFIXES: [&str; 6] = ["gke-", "gk3-", "k8s-", "k8s1-", "k8s2-", "gkegw1-"];

/// `stays`: the policy leaves everything at Google.
pub fn plan(context: &Context, object: &Infrastructure, plan: &mut MemberPlan, stays: bool) -> Result<(), Unread> {
    let candidates = if stays { Vec::new() } else { candidates(object, plan) };
    if candidates.is_empty() {
        plan.release = true;
        return Ok(());
    }
    plan.stop(SyncState::Deleting, "Deleting", "The network is being deleted");
    let lives = context.world.all(candidates.iter().map(|(name, _)| Read::Compute(name.clone())))?;
    let is_ours = |name: &str, binding: Binding, live: &Value| match mark(context, object, name, live) {
        Mark::Ours => binding != Binding::Unbound,
        Mark::Capg => binding != Binding::Intended,
        Mark::Other => false,
    };
    let named = |keep: &dyn Fn(&str, Binding, Option<&Value>) -> bool| {
        let found = candidates.iter().zip(&lives).filter(|((name, binding), live)| keep(name, *binding, **live));
        found.map(|((name, _), _)| name.as_str()).collect_vec()
    };
    let mut doomed = named(&|name, binding, live| live.is_some_and(|it| is_ours(name, binding, it)));
    let gone = named(&|_, _, live| live.is_none());
    if doomed.is_empty() {
        plan.release = true;
        return Ok(());
    }

    let network = plan.resource.clone();
    let occupants = context.world.get(Read::Occupants(network.clone()))?.map(items).unwrap_or_default();
    let is_machine = |it: &&Value| matches!(name::collection(text(it, "name")), "clusters" | "instances");
    let users = occupants.iter().filter(is_machine).collect_vec();
    if let Some(leaving) = users.iter().find(|user| is_on(user, "stopping")) {
        plan.obstacles = vec![(SyncState::Deleting, format!("Waiting for {} to be deleted", text(leaving, "name")))];
        return Ok(());
    }
    let mut kept = Vec::new();
    if doomed.contains(&network.as_str()) {
        let subnets = added_subnets(context.world.get(Read::Compute(network.clone()))?);
        let subnets = subnets.filter(|it| !gone.iter().any(|ours| name::same_in_project(it, ours)));
        let others = occupants.iter().map(|it| text(it, "name")).chain(subnets);
        let others =
            others.filter(|it| !doomed.iter().any(|ours| name::same_in_project(it, ours)) && !is_default_route(it));
        let (leftovers, foreign): (Vec<_>, Vec<_>) = others.partition(|it| is_gkes(it));
        if let Some(user) = users.first() {
            kept.push(format!("{network} stays whole, as {} uses it", text(user, "name")));
            doomed.clear();
        } else if let Some(other) = foreign.first() {
            kept.push(format!("{network} stays, as capgke did not create {other} in it"));
            doomed.retain(|it| *it != network);
        } else {
            doomed.extend(leftovers);
        }
    } else {
        doomed.retain(|ours| {
            let user = users.iter().find(|it| texts(it, "subnetworks").any(|used| name::same_in_project(used, ours)));
            kept.extend(user.map(|user| format!("{ours} stays, as {} uses it", text(user, "name"))));
            user.is_none()
        });
    }

    let first = doomed.iter().map(|it| stage(it)).min();
    for resource in doomed.into_iter().sorted_by_key(|it| stage(it)) {
        let mut step = Step::new(resource, Change::existence(false), Method::Delete, json!({}));
        if Some(stage(resource)) != first {
            step.close(&Gate::Waiting("what is in it goes first".to_owned()));
        }
        plan.steps.push(step);
    }
    plan.release = plan.steps.is_empty();
    plan.remark = kept.join("; ");
    Ok(())
}

/// What may be ours: what the record says, or what CAPG would have deleted.
fn candidates(object: &Infrastructure, plan: &MemberPlan) -> Vec<(String, Binding)> {
    let layout = &object.lowered;
    match &plan.record {
        Some(record) => {
            let claimed = record.bindings().filter(|(_, binding)| *binding != Binding::Unbound);
            claimed.map(|(name, binding)| (name.clone(), binding)).collect()
        }
        None if is_from_capg(object) => layout
            .subnets
            .iter()
            .chain([&layout.router, &layout.network])
            .map(|it| (it.name.clone(), Binding::Unbound))
            .collect(),
        None => Vec::new(),
    }
}

/// A network's subnets, less those that go with it, and those that GKE deletes with a cluster.
fn added_subnets(network: Option<&Value>) -> impl Iterator<Item = &str> {
    let network = network.unwrap_or(&Value::Null);
    let is_automatic = move |it: &str| is_on(network, "autoCreateSubnetworks") && it == text(network, "name");
    let subnets = texts(network, "subnetworks").map(name::of_link);
    subnets.filter(move |it| !is_automatic(name::short(it)) && !name::short(it).starts_with("gke-"))
}

fn is_gkes(resource: &str) -> bool {
    let is_leftover = matches!(name::collection(resource), "firewalls" | "networkEndpointGroups" | "routes");
    is_leftover && GKE_PREFIXES.iter().any(|prefix| name::short(resource).starts_with(prefix))
}

/// These go with their network.
fn is_default_route(resource: &str) -> bool {
    name::collection(resource) == "routes" && name::short(resource).starts_with("default-route-")
}

fn stage(resource: &str) -> u8 {
    match name::collection(resource) {
        "networks" => 2,
        "subnetworks" => 1,
        _ => 0,
    }
}
