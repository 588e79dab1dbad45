//! Leader election on a Lease. Every update is guarded, and no clock is compared with another host's.

mod timing;

use std::sync::Arc;

use k8s_openapi::{
    api::coordination::v1::Lease,
    apimachinery::pkg::apis::meta::v1::{MicroTime, ObjectMeta},
};
use kube::Api;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;

pub use self::timing::Timing;
use crate::{
    fleet::roster,
    hub::{Hub, Leading},
    kubernetes::{Failure, post_params, within},
    manifest::annotation,
};

const LEASE: &str = "capgke-watcher";

pub struct Election {
    hub: Arc<Hub>,
    leases: Api<Lease>,
    timing: Timing,
    /// Made up, since replicas may share a host name.
    identity: String,
    /// The Lease as last seen, and since when it has been so.
    lease: Option<Lease>,
    unchanged_since: Option<Instant>,
    failing: bool,
}

impl Election {
    pub fn new(hub: Arc<Hub>, namespace: &str) -> Self {
        let leases = Api::namespaced(hub.kubernetes.client.clone(), namespace);
        let identity = format!("{}_{}", std::env::var("HOSTNAME").unwrap_or_default(), uuid::Uuid::new_v4());
        Self { timing: hub.timing, hub, leases, identity, lease: None, unchanged_since: None, failing: false }
    }

    /// Leads whenever it can and is allowed to. At shutdown it hands over.
    pub async fn run(mut self, mut allowed: watch::Receiver<bool>, shutdown: &CancellationToken) {
        // The wait for an earlier leader's leases can run while the cache fills. A failure only makes it begin later.
        drop(shutdown.run_until_cancelled(self.look()).await);
        while let Some(Ok(())) = shutdown.run_until_cancelled(until(&mut allowed, true)).await {
            tokio::select! {
                () = self.take_turns() => {}
                _ = until(&mut allowed, false) => {}
                () = shutdown.cancelled() => {}
            }
            // The term has been dropped, so nothing is given out after the release.
            if let Err(error) = self.release().await {
                tracing::warn!(%error, "cannot release the Lease; the next leader will wait it out");
            }
        }
    }

    async fn take_turns(&mut self) {
        loop {
            let attempt = self.campaign().await;
            if let Some(Some(leading)) = self.noting(attempt) {
                tracing::info!(identity = self.identity, "leading");
                self.hold(leading).await;
                tracing::warn!("lost the Lease; standing by");
            }
            sleep(self.timing.poll()).await;
        }
    }

    async fn campaign(&mut self) -> Result<Option<Leading>, Failure> {
        self.look().await?;
        let sent = Instant::now();
        let Some(opens) = self.timing.opening(self.lease.as_ref(), self.unchanged_since, sent) else { return Ok(None) };
        self.write(Some(self.identity.clone())).await?;
        Ok(Some(self.hub.lead(sent + self.timing.freshness(), opens)))
    }

    /// Renews the Lease until another has it, or may have it.
    async fn hold(&mut self, leading: Leading) {
        let (mut renewed, mut pause) = (Instant::now(), self.timing.renewal());
        while self.is_ours() && renewed.elapsed() < self.timing.lease() {
            sleep(pause).await;
            let sent = Instant::now();
            let renewal = self.write(Some(self.identity.clone())).await;
            if self.noting(renewal).is_some() {
                leading.renewed(sent + self.timing.freshness());
                (renewed, pause) = (sent, self.timing.renewal());
            } else {
                // Either the Lease is another's, or a renewal took effect and its reply was lost.
                drop(self.look().await);
                pause = self.timing.poll();
            }
        }
    }

    async fn release(&mut self) -> Result<(), Failure> {
        if self.is_ours() {
            self.look().await?;
        }
        if self.is_ours() {
            self.write(None).await?;
            tracing::info!("released the Lease");
        }
        Ok(())
    }

    fn is_ours(&self) -> bool {
        let spec = self.lease.as_ref().and_then(|lease| lease.spec.as_ref());
        spec.is_some_and(|spec| spec.holder_identity.as_ref() == Some(&self.identity))
    }

    async fn look(&mut self) -> Result<(), Failure> {
        let lease = within(self.timing.renewal() * 2, self.leases.get_opt(LEASE)).await?;
        self.saw(lease);
        Ok(())
    }

    fn saw(&mut self, lease: Option<Lease>) {
        if lease != self.lease {
            let roster = lease.as_ref().and_then(|it| annotation(&it.metadata, roster::ANNOTATION)).unwrap_or_default();
            if *self.hub.roster.borrow() != roster {
                self.hub.roster.send_replace(roster.to_owned());
            }
            (self.lease, self.unchanged_since) = (lease, Some(Instant::now()));
        }
    }

    async fn write(&mut self, holder: Option<String>) -> Result<(), Failure> {
        let metadata = ObjectMeta { name: Some(LEASE.to_owned()), ..ObjectMeta::default() };
        let mut lease = self.lease.clone().unwrap_or(Lease { metadata, spec: None });
        let (spec, now) = (lease.spec.get_or_insert_default(), Some(MicroTime(jiff::Timestamp::now())));
        if holder.is_some() && spec.holder_identity != holder {
            spec.acquire_time = now.clone();
            spec.lease_transitions = Some(spec.lease_transitions.map_or(0, |count| count.saturating_add(1)));
        }
        (spec.holder_identity, spec.renew_time) = (holder, now);
        spec.lease_duration_seconds = Some(self.timing.seconds());
        if let Ok(loads) = self.hub.term(|term, _| Ok(term.roster())) {
            let annotations = lease.metadata.annotations.get_or_insert_default();
            annotations.insert(roster::ANNOTATION.to_owned(), roster::write(loads));
        }
        let (deadline, params) = (self.timing.renewal() * 2, post_params());
        let written = match self.lease {
            Some(_) => within(deadline, self.leases.replace(LEASE, &params, &lease)).await?,
            None => within(deadline, self.leases.create(&params, &lease)).await?,
        };
        self.saw(Some(written));
        Ok(())
    }

    /// Logs the first of a run of failures.
    fn noting<T>(&mut self, result: Result<T, Failure>) -> Option<T> {
        match (&result, std::mem::replace(&mut self.failing, result.is_err())) {
            (Err(Failure::Behind), false) => tracing::info!(
                url = self.leases.resource_url(),
                "the Lease has changed meanwhile, or its namespace does not exist"
            ),
            (Err(error), false) => tracing::warn!(%error, "cannot read or write the Lease"),
            _ => {}
        }
        result.ok()
    }
}

async fn until(allowed: &mut watch::Receiver<bool>, wanted: bool) -> Result<(), watch::error::RecvError> {
    allowed.wait_for(|allowed| *allowed == wanted).await.map(drop)
}
