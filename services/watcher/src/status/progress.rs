//! Puts a report's pending changes and operation into the terms of status, and back again for Fleet.

use capgke_api::status::{ChangeState, CommonStatus, Disruption, Operation, PendingChange, SyncedReason};
use capgke_proto::v1::{self, MemberReport, StepState, SyncState};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

use super::conditions::{clip, stored_time};

/// With the next, this keeps an object far below the size that etcd accepts.
const MAX_PENDING_CHANGES: usize = 200;
const MAX_TEXT_BYTES: usize = 1024;

pub(crate) fn reason(state: SyncState) -> SyncedReason {
    match state {
        SyncState::Synced => SyncedReason::Synced,
        SyncState::Progressing | SyncState::Unspecified => SyncedReason::Progressing,
        SyncState::Held => SyncedReason::Held,
        SyncState::Observing => SyncedReason::Observing,
        SyncState::Deleting => SyncedReason::Deleting,
        SyncState::Failed => SyncedReason::Failed,
        SyncState::Blocked => SyncedReason::Blocked,
    }
}

pub(super) fn take(status: &mut CommonStatus, report: &MemberReport) {
    status.pending_changes = report.pending_changes.iter().take(MAX_PENDING_CHANGES).map(pending_change).collect();
    status.plan_id = Some(report.plan_id.clone()).filter(|id| !id.is_empty());
    status.operation = report.operation.as_ref().map(|operation| Operation {
        name: operation.name.clone(),
        type_: operation.r#type.clone(),
        target: operation.target.clone(),
        start_time: operation.start_time.and_then(|time| stored_time(time.seconds)),
        ours: operation.ours,
    });
}

pub(super) fn is_disrupting(change: &PendingChange) -> bool {
    change.state == ChangeState::Running && change.disruption != Disruption::None
}

pub(crate) fn is_disrupting_in(report: &MemberReport) -> bool {
    let mut changes = report.pending_changes.iter().take(MAX_PENDING_CHANGES);
    changes.any(|change| change.state() == StepState::Running && change.disruption() != v1::Disruption::Unspecified)
}

/// A disruption as status spells it.
pub fn stored_disruption(disruption: v1::Disruption) -> Disruption {
    match disruption {
        v1::Disruption::Unspecified => Disruption::None,
        v1::Disruption::RecreatesNodes => Disruption::RecreatesNodes,
        v1::Disruption::UpgradesControlPlane => Disruption::UpgradesControlPlane,
        v1::Disruption::RemovesNodes => Disruption::RemovesNodes,
        v1::Disruption::EvictsPods => Disruption::EvictsPods,
    }
}

fn pending_change(change: &v1::PendingChange) -> PendingChange {
    PendingChange {
        path: clip(&change.path, MAX_TEXT_BYTES),
        from: clip(&change.from, MAX_TEXT_BYTES),
        to: clip(&change.to, MAX_TEXT_BYTES),
        reason: clip(&change.reason, MAX_TEXT_BYTES),
        disruption: stored_disruption(change.disruption()),
        state: match change.state() {
            StepState::Running => ChangeState::Running,
            StepState::Waiting | StepState::Unspecified => ChangeState::Waiting,
            StepState::Held => ChangeState::Held,
            StepState::Failed => ChangeState::Failed,
        },
    }
}

pub(crate) fn reported_change(change: &PendingChange) -> v1::PendingChange {
    let disruption = match change.disruption {
        Disruption::None => v1::Disruption::Unspecified,
        Disruption::RecreatesNodes => v1::Disruption::RecreatesNodes,
        Disruption::UpgradesControlPlane => v1::Disruption::UpgradesControlPlane,
        Disruption::RemovesNodes => v1::Disruption::RemovesNodes,
        Disruption::EvictsPods => v1::Disruption::EvictsPods,
    };
    let state = match change.state {
        ChangeState::Running => StepState::Running,
        ChangeState::Waiting => StepState::Waiting,
        ChangeState::Held => StepState::Held,
        ChangeState::Failed => StepState::Failed,
    };
    let PendingChange { path, from, to, reason, .. } = change.clone();
    v1::PendingChange { path, from, to, reason, disruption: disruption.into(), state: state.into(), nodes: 0 }
}

pub(crate) fn reported_operation(operation: &Operation) -> v1::Operation {
    let Operation { name, type_, target, start_time, ours } = operation.clone();
    v1::Operation { name, r#type: type_, target, start_time: start_time.as_ref().map(reported_time), ours }
}

pub(crate) fn reported_time(time: &Time) -> prost_types::Timestamp {
    prost_types::Timestamp { seconds: time.0.as_second(), nanos: 0 }
}
