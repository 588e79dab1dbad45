//! The task that keeps a cluster's access, and its worker's handle on it.

use std::sync::Arc;

use capgke_plan::entrance::Entrance;
use capgke_proto::v1::{Assignment, ClusterKey};
use capgke_runtime::Trace;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::State;
use crate::{
    google::Account,
    worker::{Outlet, Shop},
};

/// What a keeper is told by its worker.
#[derive(Clone, Default)]
pub struct Input {
    /// Unknown while Google cannot be read; the last one then stays.
    pub(super) entrance: Option<Option<Entrance>>,
    pub(super) project: String,
    pub(super) stamp: Option<String>,
    pub(super) user_stamp: Option<String>,
    pub(super) account: Option<Arc<Account>>,
}

impl Input {
    pub fn new(
        assignment: &Assignment,
        entrance: Option<Option<Entrance>>,
        account: &Result<Arc<Account>, String>,
    ) -> Self {
        let is_paused = assignment.control_plane.as_ref().is_none_or(|it| it.paused);
        Self {
            entrance: if is_paused { Some(None) } else { entrance },
            project: assignment.project.clone(),
            stamp: assignment.kubeconfig_stamp.clone(),
            user_stamp: assignment.user_kubeconfig_stamp.clone(),
            account: account.as_ref().ok().cloned(),
        }
    }
}

/// A worker's handle on its keeper, which ends with it.
pub struct Keeper {
    input: watch::Sender<Input>,
    /// Changes with each turn that the keeper ends.
    turns: watch::Receiver<()>,
    patience: std::time::Duration,
    _task: AbortOnDropHandle<()>,
}

impl Keeper {
    pub fn start(key: ClusterKey, shop: Arc<Shop>, outlet: Arc<Outlet>) -> Self {
        let ((input, mut inputs), (turn_ended, turns)) = (watch::channel(Input::default()), watch::channel(()));
        let patience = shop.pace.busy / 2;
        let mut state = State { shop, issued: None, trouble: None, identity_server: None };
        let keep = async move {
            loop {
                let input = inputs.borrow_and_update().clone();
                let alarm = Box::pin(state.turn(&input, &outlet).instrument(Trace::default().log_span(&key))).await;
                drop(input);
                turn_ended.send_replace(());
                let changed = match alarm {
                    Some(alarm) => tokio::time::timeout_at(alarm, inputs.changed()).await.unwrap_or(Ok(())),
                    None => inputs.changed().await,
                };
                if changed.is_err() {
                    return;
                }
            }
        };
        Self { input, turns, patience, _task: AbortOnDropHandle::new(tokio::spawn(keep)) }
    }

    /// Cluster API wants the kubeconfig before the cluster is called ready, so a first one is given a moment.
    pub async fn update(&mut self, mut new: Input) {
        let mut is_first = false;
        self.turns.mark_unchanged();
        self.input.send_if_modified(|old| {
            is_first =
                !matches!(old.entrance, Some(Some(_))) && matches!(new.entrance, Some(Some(_))) && new.stamp.is_none();
            new.entrance = new.entrance.take().or_else(|| old.entrance.clone());
            let same_account = old.account.as_ref().map(Arc::as_ptr) == new.account.as_ref().map(Arc::as_ptr);
            let is_same = same_account
                && (&old.entrance, &old.stamp, &old.user_stamp) == (&new.entrance, &new.stamp, &new.user_stamp);
            *old = new;
            !is_same
        });
        if is_first {
            tokio::time::timeout(self.patience, self.turns.changed()).await.ok();
        }
    }
}
