//! A plan as it is shown. Its JSON is a promise to scripts.

use std::fmt::Display;

use capgke_api::status::Disruption;
use capgke_manifests::Finding;
use capgke_plan::{
    name,
    settings::may_hold_password,
    step::{self, EXISTENCE, Gate, Method},
};
use capgke_proto::v1::PendingChange;
use serde::Serialize;
use serde_json::Value;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub totals: Totals,
    pub clusters: Vec<ClusterPlan>,
    /// Those that belong to no cluster above.
    pub blockers: Vec<Remark>,
    pub not_planned: Vec<Remark>,
    /// The faults of stored templates, which block nothing.
    pub forgiven: Vec<Remark>,
    pub warnings: Vec<Finding>,
    pub notes: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub clusters: usize,
    /// The clusters with a step or a blocker.
    pub changed: usize,
    /// The clusters that could not be read.
    pub failed: usize,
    pub create: usize,
    pub update: usize,
    pub delete: usize,
    pub held: usize,
    pub impossible: usize,
    pub disruptive: usize,
    /// A node counts once for each step that recreates it.
    pub nodes_recreated: i64,
    /// Apart from those of deleted clusters.
    pub nodes_removed: i64,
    pub clusters_deleted: usize,
    pub blockers: usize,
    pub not_planned: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct ClusterPlan {
    pub namespace: String,
    pub name: String,
    /// The GKE cluster.
    pub resource: String,
    pub steps: Vec<Step>,
    pub blockers: Vec<Remark>,
    pub notes: Vec<Remark>,
    /// Why its steps are not known.
    pub error: Option<String>,
    /// Some member could not be compared yet.
    #[serde(rename = "partial")]
    pub is_partial: bool,
}

#[derive(Debug, Serialize)]
pub struct Remark {
    pub object: String,
    pub message: String,
}

/// One call to Google.
#[derive(Debug, Serialize)]
pub struct Step {
    pub object: String,
    pub resource: String,
    pub action: Action,
    /// For a create, what the resource is made with.
    pub changes: Vec<Change>,
    pub disruption: Disruption,
    pub nodes: i64,
    pub state: State,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub path: String,
    pub from: String,
    pub to: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Action {
    Create,
    Update,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum State {
    Ready,
    Waiting,
    Held,
    Observed,
    Impossible,
}

impl Remark {
    pub fn new(object: impl Display, message: impl Display) -> Self {
        Self { object: object.to_string(), message: message.to_string() }
    }

    /// The field of a spec that it is about, if it is about one.
    fn field(&self) -> Option<&str> {
        Some(self.message.split_once(": ")?.0).filter(|it| it.starts_with("spec."))
    }
}

impl ClusterPlan {
    /// Admission and the planner can both object to one field. Once is enough, and admission says more.
    pub fn block(&mut self, new: Remark) {
        let is_alike = |it: &Remark| it.object == new.object && it.field().is_some_and(|it| Some(it) == new.field());
        let noted = self.notes.iter().position(is_alike).map(|index| self.notes.remove(index));
        if !self.blockers.iter().any(is_alike) {
            self.blockers.push(noted.unwrap_or(new));
        }
    }

    pub fn is_pending(&self) -> bool {
        !self.steps.is_empty() || !self.blockers.is_empty()
    }
}

impl Step {
    pub fn deletes_cluster(&self) -> bool {
        self.action == Action::Delete && name::collection(&self.resource) == "clusters"
    }

    /// `reported`: its changes as status would show them. `all`: the cluster's steps, one of which may create it.
    pub fn new<'a>(
        object: &str,
        step: &step::Step,
        reported: &[PendingChange],
        all: impl Iterator<Item = &'a step::Step>,
    ) -> Self {
        let existence = step.changes.iter().find(|change| change.path == EXISTENCE);
        let action =
            existence.map_or(Action::Update, |it| if it.to.is_null() { Action::Delete } else { Action::Create });
        let changes = match action {
            Action::Update => reported
                .iter()
                .map(|it| Change { path: it.path.clone(), from: it.from.clone(), to: it.to.clone() })
                .collect(),
            Action::Create => {
                let creation = all.flat_map(|it| &it.creates).find(|it| it.resource == step.resource);
                creation.iter().flat_map(|it| &it.settings).filter_map(|(path, value)| initial(path, value)).collect()
            }
            Action::Delete => Vec::new(),
        };
        let told = reported.first().map(|it| it.reason.as_str()).unwrap_or_default();
        let (state, reason) = match step.gate() {
            Gate::Open => (State::Ready, ""),
            Gate::Waiting(why) => (State::Waiting, why.as_str()),
            // Status goes on to give an id, which is good only for the stored objects.
            Gate::Held(_) => (State::Held, told.trim_start_matches("held, as ").split("; ").next().unwrap_or(told)),
            Gate::Observing => (State::Observed, "capgke only observes this cluster"),
            Gate::Impossible(why) => (State::Impossible, why.as_str()),
        };
        let disruption = match step.method {
            Some(Method::DeleteCluster) => Disruption::RemovesNodes,
            _ => capgke_watcher::stored_disruption(step.disruption()),
        };
        let (object, resource, reason) = (object.to_owned(), step.resource.clone(), reason.to_owned());
        Self { object, resource, action, changes, disruption, nodes: step.nodes.into(), state, reason }
    }
}

fn initial(path: &str, value: &Value) -> Option<Change> {
    let to = match value {
        Value::Array(items) if items.is_empty() => return None,
        // Plans are posted to pull requests.
        _ if may_hold_password(path) => "(not shown)".to_owned(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    };
    Some(Change { path: path.to_owned(), from: String::new(), to })
}

impl Totals {
    fn of(report: &Report) -> Self {
        let clusters = &report.clusters;
        let steps = || clusters.iter().flat_map(|cluster| &cluster.steps);
        let [create, update, delete] = [Action::Create, Action::Update, Action::Delete]
            .map(|action| steps().filter(|it| it.action == action).count());
        let nodes = |is_counted: fn(&Step) -> bool| steps().filter(|it| is_counted(it)).map(|it| it.nodes).sum();
        Self {
            clusters: clusters.len(),
            changed: clusters.iter().filter(|it| it.is_pending()).count(),
            failed: clusters.iter().filter(|it| it.error.is_some()).count(),
            create,
            update,
            delete,
            held: steps().filter(|it| it.state == State::Held).count(),
            impossible: steps().filter(|it| it.state == State::Impossible).count(),
            disruptive: steps().filter(|it| it.disruption != Disruption::None).count(),
            nodes_recreated: nodes(|it| it.disruption == Disruption::RecreatesNodes),
            nodes_removed: nodes(|it| it.disruption == Disruption::RemovesNodes && !it.deletes_cluster()),
            clusters_deleted: steps().filter(|it| it.deletes_cluster()).count(),
            blockers: clusters.iter().map(|it| it.blockers.len()).sum::<usize>() + report.blockers.len(),
            not_planned: report.not_planned.len(),
        }
    }
}

impl Report {
    pub(super) fn concluded(self) -> Self {
        Self { totals: Totals::of(&self), ..self }
    }

    pub fn is_pending(&self) -> bool {
        self.totals.changed + self.totals.blockers > 0
    }
}
