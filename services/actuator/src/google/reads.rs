//! Answers the planner's questions, from as few calls as their freshness allows.

use std::{collections::HashMap, sync::Arc};

use capgke_plan::{name, world::Read};
use tokio::time::Instant;

use super::{
    Account, Failure, Kind, Operation, Reply,
    compute::Group,
    gke,
    shared::{Crowd, Shared},
};

/// In idle intervals: how long these are trusted when nothing suggests that they have changed.
const VERSIONS_LAST: u32 = 10;
const REGIONS_LAST: u32 = 120;
const MACHINES_LAST: u32 = 60;

/// How new a worker needs its reads to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Freshness {
    /// For its cluster and the instance groups.
    pub gke: Instant,
    /// That is the idle interval's tick, which has just passed, and at which the whole project looks.
    pub is_routine: bool,
    /// For its network and its tags.
    pub network: Instant,
    /// The cluster is thought to exist, so a list is worth consulting.
    pub expects_cluster: bool,
}

type Listing<T> = Arc<HashMap<String, T>>;

#[derive(Default)]
pub struct Caches {
    cluster_lists: Shared<Listing<Reply>>,
    clusters: Shared<Option<Reply>>,
    cluster_readers: Crowd,
    operation_lists: Shared<Listing<Operation>>,
    operation_readers: Crowd,
    group_lists: Shared<Listing<Group>>,
    groups: Shared<Option<Group>>,
    /// With the state of the group at the time, if the list could be expected to last.
    machines: Shared<(Option<u64>, Option<Reply>)>,
    /// By the kind of read and the name.
    others: Shared<Option<Reply>>,
}

/// A name below its project, which may be given by id or by number.
fn in_project(name: &str) -> &str {
    name.splitn(3, '/').nth(2).unwrap_or_default()
}

impl Account {
    pub async fn read(&self, read: &Read, fresh: Freshness) -> Result<Option<Reply>, Failure> {
        let (Read::Cluster(name)
        | Read::Group(name)
        | Read::Instances(name)
        | Read::Versions(name)
        | Read::Compute(name)
        | Read::Occupants(name)
        | Read::TagBindings(name)
        | Read::TagValue(name)) = read;
        if !matches!(read, Read::TagValue(_)) {
            check_name(name)?;
        }
        let since = match read {
            Read::Cluster(_) => return self.cluster(name, fresh).await,
            Read::Group(_) => return Ok(self.group(name, fresh.gke).await?.map(|it| Reply::GroupSize(it.size))),
            Read::Instances(_) => return self.machines(name, fresh.gke).await,
            Read::Versions(_) => self.pace.ago(self.pace.idle * VERSIONS_LAST),
            Read::Compute(_) if name::collection(name) == "regions" => self.pace.ago(self.pace.idle * REGIONS_LAST),
            _ => fresh.network,
        };
        let fetch = || async {
            let found = match read {
                Read::Versions(_) => Some(self.get_versions(name).await?),
                Read::Occupants(_) => Some(self.list_occupants(name).await?),
                Read::TagBindings(_) => Some(self.list_tag_bindings(name).await?),
                Read::TagValue(_) => self.get_tag_value(name).await?,
                _ => self.get_resource(name).await?,
            };
            Ok(found.map(Reply::of_json))
        };
        Ok(self.caches.others.get(&self.pace, &format!("{read:?}"), since, fetch).await?.value)
    }

    /// A list can be partial or fail as a whole, so only a call for the one cluster proves that it is absent.
    async fn cluster(&self, name: &str, fresh: Freshness) -> Result<Option<Reply>, Failure> {
        let (caches, project) = (&self.caches, name::project(name));
        let own = caches.clusters.peek(name).filter(|own| own.since >= fresh.gke);
        let mut list = caches.cluster_lists.peek(project).filter(|list| list.since >= fresh.gke);
        if let Some(own) = own.filter(|own| list.as_ref().is_none_or(|list| list.since < own.since)) {
            return Ok(own.value);
        }
        let is_crowded = || caches.cluster_readers.joins(project, name, self.pace.busy);
        if list.is_none() && fresh.expects_cluster && (fresh.is_routine || is_crowded()) {
            let fetch = || async {
                let clusters = self.list_clusters(project).await?.clusters;
                let entry = |it| Some((in_project(&gke::name_of(project, it)).to_owned(), Reply::of_cluster(it).ok()?));
                Ok(Arc::new(clusters.iter().filter_map(entry).collect()))
            };
            list = caches.cluster_lists.get_briefly(&self.pace, project, fresh.gke, fetch).await.ok();
        }
        if let Some(cluster) = list.and_then(|list| list.value.get(in_project(name)).cloned()) {
            caches.clusters.remove(name);
            return Ok(Some(cluster));
        }
        Ok(caches.clusters.get(&self.pace, name, fresh.gke, || self.get_cluster(name)).await?.value)
    }

    async fn group(&self, name: &str, since: Instant) -> Result<Option<Group>, Failure> {
        let project = name::project(name);
        let fetch = || async {
            Ok(Arc::new(
                self.list_groups(project)
                    .await?
                    .into_iter()
                    .map(|(name, it)| (in_project(&name).to_owned(), it))
                    .collect(),
            ))
        };
        let list = self.caches.group_lists.get(&self.pace, project, since, fetch).await;
        match list.ok().and_then(|list| list.value.get(in_project(name)).copied()) {
            Some(group) => Ok(Some(group)),
            None => self.lone_group(name, since).await,
        }
    }

    /// From a call of its own.
    pub async fn lone_group(&self, name: &str, since: Instant) -> Result<Option<Group>, Failure> {
        check_name(name)?;
        Ok(self.caches.groups.get(&self.pace, name, since, || self.get_group(name)).await?.value)
    }

    /// A group's machines are listed again only when the group shows a change, and now and then besides.
    async fn machines(&self, name: &str, since: Instant) -> Result<Option<Reply>, Failure> {
        let Some(group) = self.group(name, since).await? else { return Ok(None) };
        let fetch = || async {
            let links = self.list_machines(name).await?;
            let lasts = group.is_stable && links.as_ref().is_some_and(|links| links.len().try_into() == Ok(group.size));
            Ok((lasts.then_some(group.state), links.map(|links| Reply::of_json(links.into()))))
        };
        let last =
            self.caches.machines.get(&self.pace, name, self.pace.ago(self.pace.idle * MACHINES_LAST), fetch).await?;
        if last.value.0 == Some(group.state) {
            return Ok(last.value.1);
        }
        // A list that was to last is from before the change that the group shows, however new it is.
        let since = if last.value.0.is_some() { Instant::now() } else { since };
        Ok(self.caches.machines.get(&self.pace, name, since, fetch).await?.value.1)
    }

    /// The GKE operations that run on a cluster, ours or not.
    pub async fn running_operations(&self, cluster: &str, since: Instant) -> Result<Vec<Operation>, Failure> {
        check_name(cluster)?;
        let list = self.operations(name::project(cluster), since).await?;
        Ok(list.values().filter(|it| it.outcome.is_none()).filter_map(|it| it.on_cluster(cluster)).collect())
    }

    /// A GKE operation's state; none if Google has forgotten it.
    pub(super) async fn gke_operation(
        &self,
        operation: &Operation,
        since: Instant,
    ) -> Result<Option<Operation>, Failure> {
        let project = name::project(&operation.target);
        if self.caches.operation_readers.joins(project, &operation.id, self.pace.busy * 2)
            && let Ok(list) = self.operations(project, since).await
            && let Some(found) = list.get(&operation.id)
        {
            return Ok(Some(found.clone()));
        }
        self.get_gke_operation(operation).await
    }

    async fn operations(&self, project: &str, since: Instant) -> Result<Listing<Operation>, Failure> {
        let fetch = || async {
            Ok(Arc::new(self.list_operations(project).await?.into_iter().map(|it| (it.id.clone(), it)).collect()))
        };
        Ok(self.caches.operation_lists.get_briefly(&self.pace, project, since, fetch).await?.value)
    }
}

/// Names come from specs and records, which tenants write.
pub fn check_name(name: &str) -> Result<(), Failure> {
    match name::is_plain(name) {
        true => Ok(()),
        false => Err(Failure::new(Kind::Refused, format!("{name:?} is not the name of a resource at Google"))),
    }
}
