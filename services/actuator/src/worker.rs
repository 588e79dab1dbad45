//! One cluster's loop: read, plan, start what may run, report, wait.

mod act;
mod notices;
mod outlet;
mod records;
mod report;
mod survey;
mod tracker;

use std::sync::Arc;

use capgke_plan::{
    Plan, Records,
    desired::{Desired, Undecodable},
    schedule::{Progress, schedule},
    step::Gate,
};
use capgke_proto::v1::{Assignment, ClusterKey, SyncState};
use capgke_runtime::Trace;
pub use outlet::Outlet;
use tokio::{sync::watch, time::Instant};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use self::{records::Shelf, tracker::Tracker};
use crate::{
    access::{self, Keeper},
    clock::Pace,
    google::{Account, Google},
    link::Link,
    observer::Basis,
    turnstile::Turnstile,
};

/// In busy intervals: how long a topology has to bring its first pools, and how often to look at a cluster that
/// is changing with no operation to follow.
const POOL_GRACE: u32 = 10;
const FLUX_INTERVAL: u32 = 5;

/// In idle intervals: how often to look at a cluster that is being created or deleted. It has nothing to show, and
/// its operation says when that ends.
const TRANSITION_INTERVAL: u32 = 20;

/// What all workers share.
pub struct Shop {
    pub google: Google,
    pub link: Link,
    pub pace: Pace,
    /// For the passes of clusters that exist, and apart from those for the rest, so that no edit waits for a burst.
    pub edits: Turnstile,
    pub creations: Turnstile,
    /// For the calls to workload clusters.
    pub workloads: Turnstile,
    pub share_default_token: bool,
}

struct Worker {
    shop: Arc<Shop>,
    stop: CancellationToken,
    assignment: Arc<Assignment>,
    account: Result<Arc<Account>, String>,
    /// The newest records: here during a pass, and on the shelf otherwise.
    records: Records,
    shelf: Shelf,
    tracker: Tracker,
    outlet: Arc<Outlet>,
    keeper: Keeper,
    /// No read of the cluster, or of the network, that began earlier will do.
    gke_since: Instant,
    network_since: Instant,
    basis: Basis,
    /// The next plan can differ from the last only if a read does.
    is_at_rest: bool,
    /// Its operations are worth polling at the busy interval.
    is_polling: bool,
    /// The cluster is thought to exist.
    expects_cluster: bool,
    project_id: String,
    network_is_in_order: bool,
    began: Instant,
    next_pass: Instant,
}

pub async fn run(shop: Arc<Shop>, mut assignments: watch::Receiver<Arc<Assignment>>, stop: CancellationToken) {
    let assignment = assignments.borrow_and_update().clone();
    let outlet = Arc::new(Outlet::new(shop.clone()));
    let mut worker = Box::new(Worker {
        keeper: Keeper::start(assignment.key.clone().unwrap_or_default(), shop.clone(), outlet.clone()),
        tracker: Tracker::new(shop.pace),
        gke_since: shop.pace.ago(shop.pace.busy),
        network_since: shop.pace.ago(shop.pace.idle),
        account: Err(String::new()),
        assignment: Arc::default(),
        records: Records::new(),
        basis: Basis::default(),
        shelf: Shelf::default(),
        is_at_rest: false,
        is_polling: false,
        expects_cluster: false,
        project_id: String::new(),
        network_is_in_order: false,
        began: Instant::now(),
        next_pass: Instant::now(),
        outlet,
        shop,
        stop: stop.clone(),
    });
    worker.absorb(assignment);
    while !stop.is_cancelled() {
        let span = worker.log_span();
        // A pass is large, and an idle worker should not pay for its memory.
        let Some(next_pass) = Box::pin(worker.pass()).instrument(span).await else { return };
        worker.next_pass = next_pass;
        let wait = async {
            tokio::select! {
                changed = assignments.changed() => changed.is_ok(),
                () = worker.wait() => false,
            }
        };
        if stop.run_until_cancelled(wait).await == Some(true) {
            worker.absorb(assignments.borrow_and_update().clone());
        }
    }
}

impl Worker {
    fn key(&self) -> ClusterKey {
        self.assignment.key.clone().unwrap_or_default()
    }

    fn log_span(&self) -> tracing::Span {
        self.tracker.cause.log_span(self.key())
    }

    fn absorb(&mut self, assignment: Arc<Assignment>) {
        if assignment.version != self.assignment.version {
            self.tracker.hurry();
            self.tracker.cause = Trace::new(&assignment.traceparent);
        }
        // A deletion can make a read needless, or even unwanted: an orphan goes with no call.
        if assignment.members().any(|member| member.deleting) {
            self.basis = Basis::default();
        }
        self.is_at_rest &= self.shelf.is_echo(&self.assignment, &assignment);
        self.assignment = assignment;
        self.outlet.repeat_next();
    }

    /// Says when the next pass is due. None if the worker was told to stop.
    async fn pass(&mut self) -> Option<Instant> {
        let is_due = Instant::now() >= self.next_pass;
        if self.is_at_rest && (!is_due || self.stop.run_until_cancelled(self.sees_no_change()).await?) {
            self.keeper.update(access::Input::new(&self.assignment, None, &self.account)).await;
            self.outlet.publish_unchanged();
            return Some(if is_due { self.next_look() } else { self.next_pass });
        }
        self.is_at_rest = false;
        let (shop, assignment) = (self.shop.clone(), self.assignment.clone());
        let turnstile = if self.expects_cluster { &shop.edits } else { &shop.creations };
        turnstile.pass(&assignment.project, || self.full_pass()).await
    }

    async fn full_pass(&mut self) -> Option<Instant> {
        match self.open() {
            Ok(desired) => {
                let next = self.work(desired).await;
                self.shelf = Shelf::of(std::mem::take(&mut self.records));
                next
            }
            Err(why) => {
                self.outlet.publish(self.report(self.blocked_reports(&why.to_string())), self.tracker.cause.clone());
                self.is_polling = false;
                Some(self.next_look())
            }
        }
    }

    /// Decodes what a pass needs. It is not kept between passes, as it is large.
    fn open(&mut self) -> Result<Desired, Undecodable> {
        let desired = Desired::decode(&self.assignment)?;
        let endpoints = desired.infrastructure.as_ref().and_then(|it| it.spec.service_endpoints.as_ref());
        self.account = self.shop.google.account(self.assignment.identity.as_ref(), endpoints);
        self.records = self.shelf.open(&self.assignment)?;
        Ok(desired)
    }

    async fn work(&mut self, desired: Desired) -> Option<Instant> {
        let (planning, stop) = (self.tracker.cause.stage("plan"), self.stop.clone());
        let mut plan = stop.run_until_cancelled(planning.around(self.survey(&desired))).await?;
        drop(desired);
        let mut trace = planning.with("cluster", self.key()).trace();
        let is_rewritten = self.keep(&plan);
        self.keeper.update(access::Input::new(&self.assignment, plan.entrance.take(), &self.account)).await;
        let must_replan = self.act(&mut plan, &mut trace).await;
        let report = self.report(self.member_reports(&plan));
        self.network_is_in_order = self.assignment.infrastructure.as_ref().is_none_or(|infrastructure| {
            report.members.iter().any(|it| it.uid == infrastructure.uid && it.sync() == SyncState::Synced)
        });
        if must_replan {
            return Some(Instant::now());
        }
        if !report.members.iter().any(|it| it.sync().is_in_progress()) {
            self.tracker.cause = Trace::default();
        }
        self.outlet.publish(report, trace);
        Some(self.settle(&plan, is_rewritten))
    }

    /// Decides what to wait for after a pass, and says when the next is due.
    fn settle(&mut self, plan: &Plan, is_rewritten: bool) -> Instant {
        let (pace, progress) = (self.shop.pace, schedule(plan, &self.tracker.activity()).concat());
        let mut steps = plan.members.iter().flat_map(|member| &member.steps).zip(&progress);
        let can_move = steps.any(|(step, progress)| match progress {
            Progress::Running => false,
            // It may be waiting for a time.
            Progress::Gated => matches!(step.gate(), Gate::Waiting(_)),
            _ => true,
        });
        let is_adrift = plan.in_flux && self.tracker.is_idle();
        self.is_at_rest = !(can_move || is_rewritten || is_adrift);
        self.is_polling = self.tracker.has_ours()
            || progress.iter().any(|it| matches!(it, Progress::Behind(_)))
            || plan.members.iter().any(|it| it.readiness.as_ref().is_some_and(|it| !it.ready));

        let grace = Some(self.began + pace.busy * POOL_GRACE);
        let grace = grace.filter(|it| self.assignment.topology && *it > Instant::now());
        let drift = is_adrift.then(|| pace.next_tick(&self.assignment.project, pace.busy * FLUX_INTERVAL));
        if is_adrift {
            self.gke_since = Instant::now();
        }
        // A backoff may have run out during the pass.
        let retry = (self.account.is_ok() && progress.contains(&Progress::Ready)).then(|| Instant::now() + pace.busy);
        [grace, drift, retry, self.tracker.next_retry()].into_iter().flatten().fold(self.next_look(), Instant::min)
    }

    fn next_look(&self) -> Instant {
        let intervals = if self.tracker.is_making_or_ending_cluster() { TRANSITION_INTERVAL } else { 1 };
        self.shop.pace.next_tick(&self.assignment.project, self.shop.pace.idle * intervals)
    }

    /// Sleeps until the next pass is due, or until an operation ends.
    async fn wait(&mut self) {
        let (pace, assignment) = (self.shop.pace, self.assignment.clone());
        loop {
            let poll =
                (self.is_polling && !self.tracker.is_idle()).then(|| pace.next_tick(&assignment.project, pace.busy));
            tokio::time::sleep_until(poll.map_or(self.next_pass, |poll| poll.min(self.next_pass))).await;
            if Box::pin(self.poll_operations()).await || Instant::now() >= self.next_pass {
                return;
            }
        }
    }

    /// Whether any has ended.
    async fn poll_operations(&mut self) -> bool {
        let Some(account) = self.account.clone().ok().filter(|_| !self.tracker.is_idle()) else { return false };
        let span = self.log_span();
        let tick = self.shop.pace.last_tick(&self.assignment.project, self.shop.pace.busy);
        let ended = self.tracker.poll(&account, tick).instrument(span).await;
        for operation in &ended {
            self.outdate(operation.service, operation.seen);
        }
        self.is_at_rest &= ended.is_empty();
        !ended.is_empty()
    }
}
