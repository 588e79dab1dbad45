//! Reading Google: how new each read must be, and when a plan may be acted on.

use capgke_api::record::{Binding, Record};
use capgke_plan::{
    Circumstances, Plan,
    desired::Desired,
    name,
    schedule::{Progress, schedule},
    world::Read,
};
use tokio::time::Instant;

use super::{POOL_GRACE, Worker};
use crate::{
    google::{Freshness, Service},
    observer::{Fetched, observe},
};

/// In idle intervals: how often a network that is in order is read.
const NETWORK_INTERVAL: u32 = 20;

impl Worker {
    /// A plan that may be acted on: it knows the running operations, and whatever it changes rests on a fresh read.
    pub(super) async fn survey(&mut self, desired: &Desired) -> Plan {
        let pace = self.shop.pace;
        let mut has_looked = false;
        if let Some(cluster) = self.cluster_with_loose_ends() {
            self.discover(&cluster, Instant::now()).await;
            has_looked = true;
        }
        let mut plan = self.observe(desired).await;
        if let Some(cluster) = plan.cluster.clone().filter(|_| plan.in_flux && self.tracker.is_idle() && !has_looked) {
            let since = self.gke_since.max(pace.ago(pace.busy));
            if self.discover(&cluster, since).await {
                plan = self.observe(desired).await;
            }
        }
        let (recent, before) = (pace.ago(pace.busy), (self.gke_since, self.network_since));
        for (member, progress) in plan.members.iter().zip(schedule(&plan, &self.tracker.activity())) {
            let is_rewritten =
                member.record.as_ref().is_some_and(|record| self.records.get(&member.uid) != Some(record));
            let is_network = self.assignment.infrastructure.as_ref().is_some_and(|it| it.uid == member.uid);
            if progress.contains(&Progress::Ready) || is_rewritten && !member.release {
                self.outdate(if is_network { Service::Compute } else { Service::Gke }, recent);
            }
            // A cluster's tags are read at the pace of its network.
            let ready = member.steps.iter().zip(progress).filter(|(_, progress)| *progress == Progress::Ready);
            ready.for_each(|(step, _)| self.outdate(Service::of(step), recent));
        }
        if before != (self.gke_since, self.network_since) && !self.sees_no_change().await {
            plan = self.observe(desired).await;
        }
        self.tracker.reconcile(&plan, &self.records);
        plan
    }

    /// Whether Google still shows what the last plan rested on.
    pub(super) async fn sees_no_change(&self) -> bool {
        let fresh = self.freshness();
        self.basis.holds(|read| self.fetch(read, fresh)).await
    }

    /// Notes that what was read of a service before this time no longer holds.
    pub(super) fn outdate(&mut self, service: Service, since: Instant) {
        let known = if service == Service::Gke { &mut self.gke_since } else { &mut self.network_since };
        *known = since.max(*known);
    }

    /// The cluster on which an operation of ours may be running that we know nothing of.
    fn cluster_with_loose_ends(&mut self) -> Option<String> {
        let has_doubts = self.tracker.take_doubts();
        let is_loose = |record: &&Record| record.binding == Binding::Intended || !record.ledger.sent.is_empty();
        let loose =
            self.records.values().filter(is_loose).find_map(|record| match name::collection(&record.resource) {
                "clusters" => Some(record.resource.clone()),
                "nodePools" => Some(name::parent(&record.resource).to_owned()),
                _ => None,
            });
        loose.filter(|_| has_doubts)
    }

    /// Looks for running operations, and says whether the cluster must be read again.
    async fn discover(&mut self, cluster: &str, since: Instant) -> bool {
        let Ok(account) = self.account.clone() else { return false };
        let found = account.running_operations(cluster, since).await.unwrap_or_default();
        // With none running, one may have ended since the cluster was read.
        let is_outdated = found.is_empty();
        self.outdate(Service::Gke, if is_outdated { Instant::now() } else { since });
        self.tracker.adopt(found);
        is_outdated
    }

    async fn observe(&mut self, desired: &Desired) -> Plan {
        let control_plane = self.assignment.control_plane.as_ref();
        self.expects_cluster = control_plane.is_some_and(|it| match self.records.get(&it.uid) {
            // A delete that has ended leaves a setback, until a read shows its effect.
            Some(record) => record.binding.is_ours() && !(it.deleting && self.tracker.has_setback(&it.uid)),
            None => it.predecessor.as_ref().is_some_and(|it| it.finalizer),
        });
        let fresh = self.freshness();
        let circumstances = Circumstances {
            now: jiff::Timestamp::now(),
            completed: self.tracker.completed(),
            pools_are_overdue: self.began.elapsed() >= self.shop.pace.busy * POOL_GRACE,
        };
        let seen = observe(|read| self.fetch(read, fresh), desired, &self.records, circumstances, &self.basis).await;
        if self.project_id.is_empty() {
            self.project_id = seen.project_id(&self.assignment.project).unwrap_or_default();
        }
        self.basis = seen.basis;
        seen.plan
    }

    async fn fetch(&self, read: Read, fresh: Freshness) -> Fetched {
        // Compute shows at once what is being inserted, but refuses any use of it until the end.
        if matches!(&read, Read::Compute(name) if self.tracker.is_inserting(name)) {
            return Ok(None);
        }
        self.account.as_ref()?.read(&read, fresh).await.map_err(|failure| failure.words)
    }

    fn freshness(&self) -> Freshness {
        let (pace, project) = (self.shop.pace, &self.assignment.project);
        let tick = pace.last_tick(project, pace.idle);
        let network_tick =
            pace.last_tick(project, pace.idle * if self.network_is_in_order { NETWORK_INTERVAL } else { 1 });
        Freshness {
            gke: self.gke_since.max(tick),
            is_routine: tick > self.gke_since && tick.elapsed() < pace.list_life(),
            network: self.network_since.max(network_tick),
            expects_cluster: self.expects_cluster,
        }
    }
}
