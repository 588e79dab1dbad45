//! From the changes of a cluster or pool to GKE's requests, by the table.

mod body;

use body::body;
pub use body::fill_surge;
use capgke_api::record::Ledger;
use capgke_gke::Model;
use serde_json::Value;

use crate::{
    diff::{differences, is_empty},
    settings::{Settings, items, list, setting, text},
    step::{Change, Disruption, Gate, Step},
    table::{self, Row},
};

/// The differences of a cluster or pool, each with what it costs.
pub fn changes(model: Model, wanted: &Settings, ledger: &Ledger, live: &Value) -> Vec<Change> {
    let mut changes = differences(Some(model), wanted, ledger, live);
    // What Google made of a create-only value that it accepted is that value, however it is spelt.
    changes.retain(|it| {
        let was_accepted = [&ledger.applied, &ledger.sent].iter().any(|ours| *setting(ours, &it.path) == it.wanted);
        table::row(model, &it.path).is_some() || it.wanted.is_null() || !was_accepted
    });
    changes.retain(|it| !is_moot(model, it));
    for change in &mut changes {
        if let Some(row) = table::row(model, &change.path) {
            change.disruption = disruption(row, change, live);
        }
        change.gate = obstacle(model, change).map_or(Gate::Open, Gate::Impossible);
    }
    changes
}

/// A switch that GKE turns on, but never off.
pub const ONE_WAY: &str = "networkConfig.enableL4ilbSubsetting";

/// How GKE restricts the changes of a path.
enum Restriction {
    OneWay,
    CreateOnly,
}

fn restriction(model: Model, path: &str) -> Option<Restriction> {
    match table::row(model, path) {
        Some(_) => (path == ONE_WAY).then_some(Restriction::OneWay),
        None => Some(Restriction::CreateOnly),
    }
}

/// Whether any change of a path can have an [`obstacle`].
pub fn may_have_obstacle(model: Model, path: &str) -> bool {
    restriction(model, path).is_some()
}

/// Why GKE cannot make a change, if it cannot.
pub fn obstacle(model: Model, change: &Change) -> Option<String> {
    match restriction(model, &change.path)? {
        Restriction::OneWay => {
            (change.to == false).then(|| "GKE cannot turn this off again; keep it on, or remove the field".to_owned())
        }
        Restriction::CreateOnly => Some(create_only(model)),
    }
}

/// Whether a difference that no call can mend is nothing that the spec asks for.
pub fn is_moot(model: Model, change: &Change) -> bool {
    restriction(model, &change.path).is_some_and(|restriction| match restriction {
        Restriction::OneWay => change.wanted.is_null(),
        Restriction::CreateOnly => change.from.is_null() && is_empty(&change.to),
    })
}

/// Why a path cannot change, and the way round it.
fn create_only(model: Model) -> String {
    let instead = match model {
        Model::Cluster => "create another cluster and move the workloads to it",
        Model::NodePool => "add a new pool with the new value, then delete this one",
    };
    format!("GKE sets this only at creation; keep the live value, or {instead}")
}

fn disruption(row: &Row, change: &Change, live: &Value) -> Disruption {
    let is_new = |entry: &&Value| !items(&change.from).contains(entry);
    // A cluster's zones replace those of all its pools.
    let mut zones = list(live, "nodePools").iter().chain([live]).flat_map(|it| list(it, "locations"));
    match row.path {
        _ if row.recreates_nodes => Disruption::RecreatesNodes,
        "locations" if zones.any(|zone| !items(&change.to).contains(zone)) => Disruption::RemovesNodes,
        "config.taints" if items(&change.to).iter().filter(is_new).any(|it| text(it, "effect") == "NO_EXECUTE") => {
            Disruption::EvictsPods
        }
        _ => Disruption::Unspecified,
    }
}

/// One step for each request, in the order in which they must run.
pub fn steps(model: Model, resource: &str, changes: Vec<Change>, live: &Value) -> Vec<Step> {
    let mut groups: Vec<(Option<&Row>, Vec<Change>)> = Vec::new();
    for change in changes {
        let row = table::row(model, &change.path);
        let shares_request = |(other, changes): &&mut (Option<&Row>, Vec<Change>)| {
            other.map(Row::group) == row.map(Row::group) && changes.iter().all(|other| other.gate == change.gate)
        };
        match groups.iter_mut().find(shares_request) {
            Some((_, changes)) => changes.push(change),
            None => groups.push((row, vec![change])),
        }
    }
    // Network policy goes on after its add-on, and off before it.
    let goes_first = |change: &Change| change.path == "networkPolicy.enabled" && change.to == false;
    let place = |row: Option<&Row>| table::rows(model).iter().position(|other| Some(other) == row);
    groups.sort_by_key(|(row, changes)| (!changes.iter().any(goes_first), place(*row)));
    let step = |(row, changes): (Option<&Row>, Vec<Change>)| Step {
        resource: resource.to_owned(),
        method: row.map(|row| row.method),
        body: row.map(|row| body(model, row, &changes, live)).unwrap_or_default(),
        changes,
        nodes: 0,
        creates: Vec::new(),
    };
    groups.into_iter().map(step).collect()
}
