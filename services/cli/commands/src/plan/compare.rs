//! Compares clusters with Google, with the actuator's own planner.

use std::{collections::HashMap, sync::Arc};

use anyhow::Context;
use capgke_actuator::preview::Previewer;
use capgke_plan::{MemberPlan, desired::Desired, step::Gate, world::Read};
use capgke_proto::v1::{Assignment, Member, MemberReport, SyncState};
use capgke_watcher::object::Kind;
use futures::{StreamExt, stream};

use super::{
    Report, assume,
    report::{ClusterPlan, Remark, Step},
};
use crate::terminal;

/// Clusters of one project mostly wait for the same few reads, so it takes many to keep several projects busy.
const CLUSTERS_AT_ONCE: usize = 256;

const NO_RECORDS: &str = "The management cluster was not read, so removals cannot be seen: a field, pool or cluster \
                          that has left the files shows no step. Nor can a hold that is already in place.";

type Preview = Vec<(MemberPlan, MemberReport)>;

pub async fn all(
    clusters: Vec<(Assignment, ClusterPlan)>,
    is_offline: bool,
    google: &Arc<Previewer>,
    report: &mut Report,
) -> anyhow::Result<()> {
    if is_offline && !clusters.is_empty() {
        report.notes.push(NO_RECORDS.to_owned());
    }
    let progress = terminal::progress("Reading Google", clusters.len());
    let tasks = clusters.into_iter().map(|(mut assignment, mut plan)| {
        let (google, progress) = (google.clone(), progress.clone());
        tokio::spawn(async move {
            let preview = preview(&mut assignment, &mut plan, is_offline, &google).await;
            progress.inc(1);
            (assignment, plan, preview)
        })
    });
    let (mut outcomes, mut claims) = (stream::iter(tasks).buffered(CLUSTERS_AT_ONCE), HashMap::new());
    while let Some(outcome) = outcomes.next().await {
        let (assignment, mut plan, preview) = outcome?;
        match preview {
            Ok(preview) => describe(&assignment, &preview, &mut plan, &mut claims, report),
            Err(error) => plan.error = Some(format!("{error:#}")),
        }
        report.clusters.push(plan);
    }
    Ok(())
}

async fn preview(
    assignment: &mut Assignment,
    plan: &mut ClusterPlan,
    is_offline: bool,
    google: &Previewer,
) -> anyhow::Result<Preview> {
    let desired = Desired::decode(assignment)?;
    plan.resource = desired.control_plane.as_ref().map(|it| desired.cluster_name(it)).unwrap_or_default();
    if is_offline && !plan.resource.is_empty() && assume::lacks_history(assignment) {
        let live = google.read(&Read::Cluster(plan.resource.clone())).await.context("Google could not be read")?;
        let notes = live.map(|live| assume::bind(assignment, &desired, &plan.resource, &live)).unwrap_or_default();
        let cluster = format!("Cluster {}/{}", plan.namespace, plan.name);
        plan.notes.extend(notes.iter().map(|note| Remark::new(&cluster, note)));
    }
    google.preview(assignment).await
}

/// `claims`: the object that has named each cluster or pool at Google so far.
fn describe(
    assignment: &Assignment,
    preview: &Preview,
    plan: &mut ClusterPlan,
    claims: &mut HashMap<String, String>,
    report: &mut Report,
) {
    let of = |kind: Kind| move |member| (kind, member);
    let members = (assignment.infrastructure.iter().map(of(Kind::Infrastructure)))
        .chain(assignment.control_plane.iter().map(of(Kind::ControlPlane)))
        .chain(assignment.pools.iter().map(of(Kind::Pool)));
    let mut uncompared = Vec::new();
    for (kind, member) in members {
        let Some((planned, reported)) = preview.iter().find(|(it, _)| it.uid == member.uid) else { continue };
        let object = format!("{} {}/{}", kind.resource().kind, plan.namespace, member.name);
        if kind != Kind::Infrastructure
            && assignment.control_plane.is_some()
            && !member.deleting
            && let Some(other) = claims.insert(planned.resource.clone(), object.clone())
        {
            plan.block(Remark::new(&object, format!("names {}, as {other} does", planned.resource)));
        }
        let mut changes = reported.pending_changes.as_slice();
        for step in &planned.steps {
            let own = changes.split_off(..step.changes.len()).unwrap_or_default();
            match (step.gate(), own) {
                // A stored field that capgke does not know is no difference at Google.
                (Gate::Impossible(why), [only]) if only.path.starts_with("spec.") => {
                    plan.block(Remark::new(&object, format!("{}: {why}", only.path)));
                }
                _ => plan.steps.push(Step::new(&object, step, own, preview.iter().flat_map(|it| &it.0.steps))),
            }
        }
        let is_ready = planned.readiness.as_ref().is_some_and(|it| it.ready);
        for (state, message) in &planned.obstacles {
            let remark = Remark::new(&object, message);
            match state {
                SyncState::Blocked => plan.block(remark),
                SyncState::Failed if !is_ready => plan.block(remark),
                SyncState::Progressing if planned.steps.is_empty() => uncompared.push(remark),
                SyncState::Deleting if !planned.steps.is_empty() => {}
                _ => plan.notes.push(remark),
            }
        }
        let notes = [Some(planned.remark.as_str()).filter(|it| !it.is_empty()), binding(kind, member, planned)];
        plan.notes.extend(notes.into_iter().flatten().map(|note| Remark::new(&object, note)));
    }
    // A blocker already says why the members behind it were not compared.
    plan.is_partial = !uncompared.is_empty();
    if plan.blockers.is_empty() {
        report.not_planned.extend(uncompared);
    }
}

/// What happens to the tie between an object and its resource, which takes no call.
fn binding(kind: Kind, member: &Member, planned: &MemberPlan) -> Option<&'static str> {
    let is_new = member.record_json.is_empty() && planned.record.as_ref().is_some_and(|it| it.binding.is_ours());
    match kind {
        _ if planned.release => Some("goes without a call of its own to Google"),
        Kind::ControlPlane if is_new && member.predecessor.is_some() => Some("would be taken over from CAPG"),
        Kind::ControlPlane if is_new => Some("would adopt the existing GKE cluster"),
        _ => None,
    }
}
