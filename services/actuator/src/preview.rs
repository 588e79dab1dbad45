//! Plans without acting, on the very code that the actuator runs. The commands use this.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use capgke_plan::{
    Circumstances, MemberPlan, Records,
    desired::{Desired, stored_record},
    schedule::{Activity, schedule},
    summary,
    world::Read,
};
use capgke_proto::v1::{Assignment, Identity, MemberReport};
use parking_lot::Mutex;
use serde_json::Value;

use crate::{
    GoogleArgs,
    clock::Pace,
    google::{Account, Failure, Freshness, Google, Reply},
    observer::{Basis, Observation, observe},
};

/// So many instance groups are read one by one, so that a single cluster does not cost a list of its whole project.
const LONE_GROUPS: usize = 12;

/// Reads Google with the caller's own credentials. Clusters of one project share their reads.
pub struct Previewer {
    google: Google,
    pace: Pace,
    /// Kept, because what an account has read goes with it.
    accounts: Mutex<Vec<Arc<Account>>>,
    lone_groups: Mutex<BTreeSet<String>>,
}

impl Previewer {
    pub fn new(args: GoogleArgs) -> Self {
        let pace = Pace::new(Duration::from_secs(1), Duration::from_secs(600));
        Self { google: Google::new(args, pace), pace, accounts: Mutex::default(), lone_groups: Mutex::default() }
    }

    /// Each member's plan, and what an actuator would report of it before it starts anything. Fails if any read does.
    /// The assignment's identity is not used.
    pub async fn preview(&self, assignment: &Assignment) -> anyhow::Result<Vec<(MemberPlan, MemberReport)>> {
        let desired = Desired::decode(assignment)?;
        let mut records = Records::new();
        for member in assignment.members() {
            records.extend(stored_record(member)?.map(|record| (member.uid.clone(), record)));
        }
        let account = self.account(Some(&desired))?;
        let now = Circumstances { now: jiff::Timestamp::now(), completed: &BTreeSet::new(), pools_are_overdue: true };
        let account = &account;
        let fetch = |read: Read| async move {
            match read {
                // No step depends on the nodes' names, which take a call for each zone of each pool.
                Read::Instances(_) => Ok(None),
                _ => self.fetch(account, &read).await.map_err(|failure| failure.words),
            }
        };
        let Observation { plan, answers, .. } = observe(fetch, &desired, &records, now, &Basis::default()).await;
        if let Some(why) = answers.into_values().find_map(Result::err) {
            anyhow::bail!("Google could not be read: {why}");
        }
        let activity = Activity::default();
        let progress = schedule(&plan, &activity);
        let reported = |(member, progress): (MemberPlan, Vec<_>)| {
            let report = summary::report(&member, &progress, &activity);
            (member, report)
        };
        Ok(plan.members.into_iter().zip(progress).map(reported).collect())
    }

    /// Why an actuator would refuse an identity. Nothing is called.
    pub fn objection(&self, identity: Option<&Identity>) -> Option<String> {
        self.google.account(identity, None).err()
    }

    /// One resource, as the planner would see it.
    pub async fn read(&self, read: &Read) -> anyhow::Result<Option<Arc<Value>>> {
        let reply = self.fetch(&*self.account(None)?, read).await?;
        Ok(reply.map(|reply| reply.open()).transpose()?)
    }

    /// The names of a project's clusters.
    pub async fn clusters(&self, project: &str) -> anyhow::Result<Vec<String>> {
        Ok(self.account(None)?.cluster_names(project).await?)
    }

    fn account(&self, desired: Option<&Desired>) -> anyhow::Result<Arc<Account>> {
        let endpoints = desired.and_then(|it| it.infrastructure.as_ref()?.spec.service_endpoints.as_ref());
        let account = self.google.account(None, endpoints).map_err(anyhow::Error::msg)?;
        let mut accounts = self.accounts.lock();
        if !accounts.iter().any(|other| Arc::ptr_eq(other, &account)) {
            accounts.push(account.clone());
        }
        Ok(account)
    }

    async fn fetch(&self, account: &Account, read: &Read) -> Result<Option<Reply>, Failure> {
        let since = self.pace.origin();
        let is_lone = |name: &String| {
            let mut lone = self.lone_groups.lock();
            lone.contains(name) || lone.len() < LONE_GROUPS && lone.insert(name.clone())
        };
        match read {
            Read::Group(name) if is_lone(name) => {
                Ok(account.lone_group(name, since).await?.map(|it| Reply::GroupSize(it.size)))
            }
            _ => {
                let fresh = Freshness { gke: since, is_routine: false, network: since, expects_cluster: true };
                account.read(read, fresh).await
            }
        }
    }
}
