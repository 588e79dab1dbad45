//! A member's plan in words: why is this stuck, and what do I do?

use capgke_api::{
    names::annotation::APPROVE,
    policy::DeletionPolicy,
    record::{Binding, HoldReason},
};
use capgke_proto::v1::{MemberReport, PendingChange, StepState, SyncState};
use itertools::Itertools;
use serde_json::Value;

use crate::{
    MemberPlan, name,
    planner::MANAGEMENT_CLUSTER,
    schedule::{Activity, Cause, Progress, overlap},
    settings::may_hold_password,
    step::{Change, EXISTENCE, Gate, Method, Step},
};

/// The longest value that is shown.
const MAX_VALUE: usize = 200;

/// The longest reason that is shown.
const MAX_REASON: usize = 1500;

/// How many causes the message of a condition names.
const MAX_CAUSES: usize = 5;

/// From the state that most needs a person to the one that least does.
const URGENCY: [SyncState; 6] = [
    SyncState::Blocked,
    SyncState::Failed,
    SyncState::Deleting,
    SyncState::Progressing,
    SyncState::Held,
    SyncState::Observing,
];

/// The report of one member, but for its record and its notices.
pub fn report(member: &MemberPlan, progress: &[Progress], activity: &Activity) -> MemberReport {
    let plan_id = member.plan_id();
    let (mut causes, mut pending_changes) = (member.obstacles.clone(), Vec::new());
    for (step, progress) in member.steps.iter().zip(progress) {
        let (state, sync, reason) = judge(step, progress, activity, &plan_id);
        let reason = clip(&reason, MAX_REASON);
        let paths = step.changes.iter().map(|change| path(member, step, change)).collect_vec();
        causes.push((sync, format!("{}: {reason}", paths.join(", "))));
        for (index, (change, path)) in step.changes.iter().zip(paths).enumerate() {
            let (from, to) = change.edited_part();
            pending_changes.push(PendingChange {
                from: show(&path, &from),
                to: show(&path, &to),
                path,
                disruption: change.disruption.into(),
                state: state.into(),
                reason: reason.clone(),
                nodes: if index == 0 { step.nodes } else { 0 },
            });
        }
    }

    let is_own = |target: &str| target == member.resource || member.steps.iter().any(|step| step.resource == target);
    let operations = || activity.running.iter().map(|running| &running.operation);
    let own = operations().find(|it| is_own(&it.target));
    let operation =
        own.or_else(|| operations().find(|it| !member.steps.is_empty() && overlap(&it.target, &member.resource)));
    if let Some(own) = own.filter(|it| it.ours && causes.is_empty()) {
        causes.push((SyncState::Progressing, format!("{} ({}) is running", own.name, own.r#type)));
    }
    let mut readiness = member.readiness.clone();
    if let Some(readiness) = &mut readiness {
        // A failed create leaves no step behind, and its operation may have said more than the resource does.
        let words = activity.failures.get(&member.resource).filter(|it| !readiness.message.contains(*it));
        causes.extend(words.filter(|_| readiness.reason == "Error").map(|words| (SyncState::Failed, words.clone())));
    }

    let released = member.release && !is_being_created(member, activity);
    if released {
        causes.push((SyncState::Deleting, "Nothing is left to delete".to_owned()));
    }
    let sync = URGENCY.into_iter().find(|state| causes.iter().any(|(it, _)| it == state)).unwrap_or(SyncState::Synced);
    causes.sort_by_key(|(state, _)| URGENCY.iter().position(|it| it == state));
    let more = causes.len().checked_sub(MAX_CAUSES).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    let causes = causes.into_iter().take(MAX_CAUSES).map(|(_, cause)| clip(&cause, MAX_REASON));
    let sync_message = causes.chain(more).chain(Some(member.remark.clone()).filter(|it| !it.is_empty())).join("\n");
    if let Some(readiness) =
        readiness.as_mut().filter(|it| !it.ready && matches!(sync, SyncState::Failed | SyncState::Blocked))
    {
        readiness.message.clone_from(&sync_message);
    }
    // Cluster API takes a new version in status as the end of the upgrade.
    let is_upgrading = own.is_some_and(|operation| operation.r#type == "UPGRADE_MASTER");
    MemberReport {
        uid: member.uid.clone(),
        released,
        readiness,
        sync: sync.into(),
        sync_message,
        pending_changes,
        plan_id,
        operation: operation.cloned(),
        facts: member.facts.clone().filter(|_| !is_upgrading),
        ..MemberReport::default()
    }
}

/// Whether a create of ours is still running, so that a read which shows nothing proves nothing.
fn is_being_created(member: &MemberPlan, activity: &Activity) -> bool {
    let Some(record) = member.record.as_ref().filter(|it| it.deletion_policy != DeletionPolicy::Orphan) else {
        return false;
    };
    record.bindings().any(|(name, binding)| {
        binding == Binding::Intended && activity.running.iter().any(|it| overlap(&it.operation.target, name))
    })
}

fn judge(step: &Step, progress: &Progress, activity: &Activity, plan_id: &str) -> (StepState, SyncState, String) {
    let setback = activity.setbacks.get(&step.id());
    let waiting = |why: &str| (StepState::Waiting, SyncState::Progressing, why.to_owned());
    let running = *progress == Progress::Running;
    match (step.gate(), setback) {
        (Gate::Held(reason), _) if !running => {
            let why =
                if step.changes.iter().any(|it| it.path == MANAGEMENT_CLUSTER) { STRANGER } else { explain(*reason) };
            (
                StepState::Held,
                SyncState::Held,
                format!("held, as {why}; to go ahead, set the annotation {APPROVE}={plan_id}"),
            )
        }
        (Gate::Impossible(why), _) if !running => (StepState::Failed, SyncState::Blocked, why.clone()),
        (Gate::Observing, _) => {
            (StepState::Waiting, SyncState::Observing, "capgke only observes this cluster".to_owned())
        }
        (Gate::Waiting(why), _) if !running => waiting(&format!("waiting, as {why}")),
        // It stays failed through its next try, so that alerts do not flap.
        (_, Some(setback)) if setback.cause == Cause::Failed => {
            let words = format!("Google says: {} It is tried again; fix the cause, or edit the spec", setback.words);
            (if running { StepState::Running } else { StepState::Failed }, SyncState::Failed, words)
        }
        _ if running => (StepState::Running, SyncState::Progressing, "running".to_owned()),
        _ => match (progress, setback) {
            (Progress::Behind(operation), _) => waiting(&format!("waiting for {operation}")),
            (_, Some(setback)) => waiting(&format!("waiting: {}", setback.words)),
            _ => waiting("about to start"),
        },
    }
}

const STRANGER: &str = "another management cluster may still run this cluster, so capgke only observes it";

fn explain(reason: HoldReason) -> &'static str {
    match reason {
        HoldReason::Takeover => "it already differed when capgke took over from CAPG",
        HoldReason::Adoption => "it already differed at adoption",
        HoldReason::Restore => "Google has changed since this object was saved",
        HoldReason::Unasked => "it is disruptive, and no edit of this field asked for it",
        HoldReason::Shrink => "the pool would shrink now that it no longer scales by itself",
        HoldReason::Vanished => {
            "the cluster had been running, and creating it again would not bring back its workloads"
        }
        HoldReason::Brake => "the same change has failed on three other clusters",
    }
}

/// A change's path, below its resource's name if that is not the member's own.
fn path(member: &MemberPlan, step: &Step, change: &Change) -> String {
    let resource = name::brief(&step.resource);
    match change.path.as_str() {
        EXISTENCE => resource,
        path if step.resource == member.resource => path.to_owned(),
        path => format!("{resource}.{path}"),
    }
}

fn show(path: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(entries) if entries.is_empty() => String::new(),
        Value::Object(entries) if entries.is_empty() => String::new(),
        _ if may_hold_password(path) => "(not shown)".to_owned(),
        Value::String(text) => clip(text, MAX_VALUE),
        _ => clip(&value.to_string(), MAX_VALUE),
    }
}

fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("{start}…"),
        None => text.to_owned(),
    }
}

/// A step in a few words, for an Event.
pub fn headline(step: &Step) -> String {
    let resource = name::brief(&step.resource);
    match step.method {
        _ if step.deletes() => format!("Deleting {resource}"),
        Some(Method::CreateCluster | Method::CreateNodePool | Method::Insert) => format!("Creating {resource}"),
        _ => format!("Changing {} of {resource}", step.changes.iter().map(|change| &change.path).join(", ")),
    }
}
