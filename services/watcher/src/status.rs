//! Works out the status of the three managed kinds.

mod conditions;
pub(crate) mod progress;
pub(crate) mod state;

use capgke_api::{
    cluster::{GCPManagedClusterStatus, NetworkStatus},
    control_plane::{ControlPlaneInitialization, GCPManagedControlPlaneStatus, RunningVersion},
    pool::GCPManagedMachinePoolStatus,
    status::{
        AVAILABLE, CommonStatus, ConditionStatus, KUBECONFIG_READY, PAUSED, Provisioned, READY, SYNCED, SyncedReason,
    },
};
use capgke_proto::v1::{MemberReport, Readiness, member_report::Facts};
use jiff::Timestamp;
use serde::Serialize;

use self::conditions::Conditions;
pub(crate) use self::conditions::clip;
use crate::{
    member::{Member, digest},
    object::Kind,
};

/// CAPG's own conditions begin with one of these.
const PREDECESSOR_PREFIXES: [&str; 2] = ["GKEControlPlane", "GKEMachinePool"];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Status {
    Infrastructure(GCPManagedClusterStatus),
    ControlPlane(GCPManagedControlPlaneStatus),
    Pool(GCPManagedMachinePoolStatus),
}

/// What there is to say of one object.
#[derive(Default)]
pub(crate) struct News<'a> {
    pub paused: bool,
    /// From a report that answers the present objects.
    pub report: Option<&'a MemberReport>,
    /// What the watcher itself has found wrong. It takes the place of the report.
    pub trouble: Option<(SyncedReason, &'a str)>,
    pub kubeconfig: Option<&'a Readiness>,
    pub identity_service_server: Option<&'a str>,
}

impl Status {
    /// Status can be rebuilt, so one that cannot be read counts as none.
    pub fn decode(kind: Kind, json: &str) -> Self {
        let mut status = match kind {
            Kind::Infrastructure => Self::Infrastructure(serde_json::from_str(json).unwrap_or_default()),
            Kind::ControlPlane => Self::ControlPlane(serde_json::from_str(json).unwrap_or_default()),
            _ => Self::Pool(serde_json::from_str(json).unwrap_or_default()),
        };
        status.common_mut().conditions.shrink_to_fit();
        status
    }

    pub fn common(&self) -> &CommonStatus {
        match self {
            Self::Infrastructure(status) => &status.common,
            Self::ControlPlane(status) => &status.common,
            Self::Pool(status) => &status.common,
        }
    }

    fn common_mut(&mut self) -> &mut CommonStatus {
        match self {
            Self::Infrastructure(status) => &mut status.common,
            Self::ControlPlane(status) => &mut status.common,
            Self::Pool(status) => &mut status.common,
        }
    }

    pub fn was_ever_ready(&self) -> bool {
        let latched = match self {
            Self::Infrastructure(GCPManagedClusterStatus { initialization, .. })
            | Self::Pool(GCPManagedMachinePoolStatus { initialization, .. }) => {
                initialization.as_ref().and_then(|milestones| milestones.provisioned)
            }
            Self::ControlPlane(status) => status.initialized,
        };
        self.common().ready || latched == Some(true)
    }

    /// Whether CAPG's conditions show that Google accepted its create call.
    pub fn shows_predecessor_created(&self) -> bool {
        self.common().conditions.iter().any(|condition| {
            PREDECESSOR_PREFIXES.iter().any(|prefix| {
                let reason = condition.reason.as_deref().and_then(|reason| reason.strip_prefix(prefix));
                condition.type_.strip_prefix(prefix) == Some("Creating")
                    && (condition.status == ConditionStatus::True || reason == Some("Created"))
            })
        })
    }

    pub fn shows_disruption(&self) -> bool {
        self.common().pending_changes.iter().any(progress::is_disrupting)
    }

    fn take_facts(&mut self, facts: &Facts) {
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        match (self, facts) {
            (Self::Infrastructure(status), Facts::Network(facts)) => {
                let network = NetworkStatus { self_link: given(&facts.self_link), router: given(&facts.router) };
                status.network = Some(network).filter(|network| *network != NetworkStatus::default());
                status.zones = facts.zones.clone();
            }
            // Cluster API cannot parse an empty version.
            (Self::ControlPlane(status), Facts::ControlPlane(facts)) if !facts.version.is_empty() => {
                status.version = Some(facts.version.clone());
                status.versions = vec![RunningVersion { version: facts.version.clone() }];
                status.current_version = given(&facts.gke_version);
            }
            (Self::Pool(status), Facts::Pool(facts)) => {
                status.replicas = i32::try_from(facts.provider_ids.len()).ok();
                status.version = given(&facts.version);
            }
            _ => {}
        }
    }

    fn latch(&mut self) {
        match self {
            Self::Infrastructure(GCPManagedClusterStatus { initialization, .. })
            | Self::Pool(GCPManagedMachinePoolStatus { initialization, .. }) => {
                *initialization = Some(Provisioned { provisioned: Some(true) });
            }
            Self::ControlPlane(status) => {
                status.initialized = Some(true);
                status.initialization = Some(ControlPlaneInitialization { control_plane_initialized: Some(true) });
            }
        }
    }
}

/// The status that an object should have. `member` is the object after the report's patch.
pub(crate) fn next(member: &Member, news: &News<'_>, management_cluster: &str, now: Timestamp) -> Status {
    let mut status = member.status.clone();
    let conditions = Conditions { now, generation: member.meta.generation };
    let was_paused = status.common().condition(PAUSED).map(|condition| condition.status);
    if news.paused {
        if was_paused.is_none() {
            status.common_mut().arrived_paused = Some(true);
        }
        conditions.set(status.common_mut(), PAUSED, true, "Paused", "");
        return status;
    }
    if let Some((reason, message)) = news.trouble {
        status.common_mut().observed_generation = member.meta.generation;
        conditions.set(status.common_mut(), SYNCED, false, reason.as_str(), message);
    } else if let Some(report) = news.report {
        take_report(&mut status, member, report, &conditions);
        if member.record.as_ref().is_some_and(|record| record.management_cluster == management_cluster) {
            status.common_mut().arrived_paused = None;
        }
    }
    if let Status::ControlPlane(status) = &mut status {
        if let Some(kubeconfig) = news.kubeconfig {
            // It can come with a stale report, so it claims no later generation than the rest.
            let conditions = Conditions { now, generation: status.common.observed_generation };
            conditions.mirror(&mut status.common, KUBECONFIG_READY, kubeconfig);
        }
        if let Some(server) = news.identity_service_server {
            status.identity_service_server = Some(server.to_owned()).filter(|server| !server.is_empty());
        }
    }
    // Not being paused is worth no write of its own, unless it is news.
    if status != member.status || was_paused == Some(ConditionStatus::True) {
        conditions.set(status.common_mut(), PAUSED, false, "NotPaused", "");
    }
    status
}

fn take_report(status: &mut Status, member: &Member, report: &MemberReport, conditions: &Conditions) {
    let nodes_stored = match &report.facts {
        Some(Facts::Pool(facts)) => digest(&facts.provider_ids) == member.outputs.provider_ids,
        _ => member.meta.kind != Kind::Pool || status.was_ever_ready(),
    };
    if let Some(facts) = report.facts.as_ref().filter(|_| nodes_stored) {
        status.take_facts(facts);
    }
    let common = status.common_mut();
    common.observed_generation = member.meta.generation;
    if member.record.is_some() {
        common.conditions.retain(|it| !PREDECESSOR_PREFIXES.iter().any(|prefix| it.type_.starts_with(prefix)));
    }
    let reason = progress::reason(report.sync());
    conditions.set(common, SYNCED, reason == SyncedReason::Synced, reason.as_str(), &report.sync_message);
    if let Some(readiness) = &report.readiness {
        let unlisted = (readiness.ready && !nodes_stored).then(|| Readiness {
            ready: false,
            reason: "ListingNodes".to_owned(),
            message: "the pool's nodes are not in spec.providerIDList yet".to_owned(),
        });
        let readiness = unlisted.as_ref().unwrap_or(readiness);
        common.ready = readiness.ready;
        conditions.mirror(common, READY, readiness);
        if member.meta.kind == Kind::ControlPlane {
            conditions.mirror(common, AVAILABLE, readiness);
        }
        progress::take(common, report);
    }
    if let Status::ControlPlane(status) = status {
        status.external_managed_control_plane = Some(true);
    }
    if status.was_ever_ready() || member.status.was_ever_ready() {
        status.latch();
    }
}

#[cfg(test)]
mod tests;
