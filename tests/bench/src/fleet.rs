//! Many clusters, and what users do to them.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use capgke_sandbox::{Blueprint, Kind, Management, Objects};
use capgke_simulator::{Call, Project, Simulator};
use clap::builder::RangedU64ValueParser;
use futures::future::try_join_all;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::mirror::{Inspector, Mirror, PATIENCE, Seen};

/// How many commands users run at once.
const TYPISTS: usize = 4;

/// What every call to Google takes.
pub const LATENCY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, clap::Args)]
pub struct Shape {
    #[arg(long, default_value_t = 300, value_parser = at_least_one())]
    pub clusters: usize,
    #[arg(long, default_value_t = 10, value_parser = at_least_one())]
    pub projects: usize,
    /// For each cluster
    #[arg(long, default_value_t = 1, value_parser = at_least_one())]
    pub pools: usize,
    /// For each pool, at first; a multiple of three
    #[arg(long, default_value_t = 3, value_parser = whole_zones)]
    pub nodes: u32,
    /// How long each of Google's operations takes
    #[arg(long, default_value_t = 20)]
    pub operation_seconds: u64,
}

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

/// Any other size is rounded up to the three zones, so the wait for it would never end.
fn whole_zones(text: &str) -> anyhow::Result<u32> {
    let nodes: u32 = text.parse()?;
    ensure!(nodes.is_multiple_of(3), "must be a multiple of three");
    Ok(nodes)
}

pub struct Fleet {
    pub shape: Shape,
    pub members: Vec<Member>,
    pub projects: Vec<Project>,
    pub google: Simulator,
    pub mirror: Mirror,
    pub objects: Objects,
    typists: Semaphore,
}

/// One cluster.
pub struct Member {
    pub namespace: String,
    pub project: Project,
    pub blueprint: Blueprint,
    pub gke: capgke_simulator::Cluster,
}

/// The name of each cluster's pool with this number.
pub fn pool(number: usize) -> String {
    format!("p{number}")
}

impl Fleet {
    /// Makes the namespaces and projects, and no cluster yet. `adapt` has the last word on each blueprint.
    pub async fn new(
        management: &Management,
        google: &Simulator,
        shape: Shape,
        adapt: impl Fn(Blueprint) -> Blueprint,
        inspect: Option<Inspector>,
    ) -> anyhow::Result<Self> {
        let (objects, mut projects) = (Objects::new(management.client()?), Vec::new());
        for number in 0..shape.projects.min(shape.clusters) {
            let project = google.add_project(&format!("tenant-{number:03}"));
            project.set_latency(LATENCY);
            project.set_operation_duration(Duration::from_secs(shape.operation_seconds));
            objects.apply(&Kind::NAMESPACE.manifest("", project.id())).await?;
            projects.push(project);
        }
        let member = |(number, project)| Member::new(&format!("c{number}"), project, shape, &adapt);
        let kinds = [Kind::CLUSTER, Kind::INFRASTRUCTURE, Kind::CONTROL_PLANE, Kind::POOL, Kind::SECRET];
        Ok(Self {
            members: projects.iter().cycle().take(shape.clusters).enumerate().map(member).collect(),
            google: google.clone(),
            mirror: Mirror::start(management, &kinds, inspect)?,
            typists: Semaphore::new(TYPISTS),
            projects,
            objects,
            shape,
        })
    }

    pub fn first(&self) -> anyhow::Result<&Member> {
        self.members.first().context("there is no cluster")
    }

    /// Does something to every cluster at once.
    pub async fn each<T>(&self, act: impl AsyncFn(&Member) -> anyhow::Result<T>) -> anyhow::Result<Vec<T>> {
        try_join_all(self.members.iter().map(|member| act(member))).await
    }

    /// Returns when the last object had been created.
    pub async fn apply(&self, member: &Member) -> anyhow::Result<Instant> {
        let _typist = self.typists.acquire().await?;
        self.objects.create_claimed(member.manifests()?).await?;
        Ok(Instant::now())
    }

    /// Merges a spec over one of the cluster's objects.
    pub async fn edit(&self, member: &Member, kind: Kind, spec: Value) -> anyhow::Result<Instant> {
        let _typist = self.typists.acquire().await?;
        self.objects.patch(&member.object(kind), &json!({"spec": spec})).await?;
        Ok(Instant::now())
    }

    pub async fn resize(&self, member: &Member, replicas: u32) -> anyhow::Result<Instant> {
        self.edit(member, Kind::MACHINE_POOL, json!({"replicas": replicas})).await
    }

    pub async fn delete(&self, member: &Member) -> anyhow::Result<Instant> {
        let _typist = self.typists.acquire().await?;
        self.objects.delete(&member.object(Kind::CLUSTER)).await?;
        Ok(Instant::now())
    }

    /// Waits until every object is ready and synced, and the first pool has this size.
    pub async fn settled(&self, member: &Member, replicas: u32) -> anyhow::Result<()> {
        self.until_ready(member, replicas, |seen, _| seen.is_synced).await
    }

    /// Waits for what Cluster API asks of any provider: every object is ready, each pool lists the machines that
    /// Google has, the first has this many, and there is a kubeconfig.
    pub async fn provisioned(&self, member: &Member, replicas: u32) -> anyhow::Result<()> {
        let lists = |seen: &Seen, pool: &str| {
            seen.replicas == seen.provider_ids.len() && seen.provider_ids == member.gke.provider_ids(pool)
        };
        self.until_ready(member, replicas, |seen, pool| pool.is_none_or(|pool| lists(seen, pool))).await?;
        let kubeconfig = format!("{}-kubeconfig", member.blueprint.name());
        self.mirror.until(Kind::SECRET, &member.namespace, &kubeconfig, |seen| seen.is_some()).await
    }

    /// `check` is given each object and, for a pool, its name in GKE.
    async fn until_ready(
        &self,
        member: &Member,
        replicas: u32,
        check: impl Fn(&Seen, Option<&str>) -> bool,
    ) -> anyhow::Result<()> {
        let pools = (0..self.shape.pools).map(|number| (Kind::POOL, Some(number)));
        for (kind, number) in pools.chain([(Kind::CONTROL_PLANE, None), (Kind::INFRASTRUCTURE, None)]) {
            let pool = number.map(pool);
            let name = member.blueprint.object_name(kind, pool.as_deref().unwrap_or_default());
            let has_size = |seen: &Seen| number != Some(0) || seen.replicas.try_into() == Ok(replicas);
            let passes = |seen: &Seen| seen.is_ready && has_size(seen) && check(seen, pool.as_deref());
            self.mirror.until(kind, &member.namespace, &name, |seen| seen.is_some_and(passes)).await?;
        }
        Ok(())
    }

    pub async fn gone(&self, member: &Member) -> anyhow::Result<()> {
        self.mirror.until(Kind::CLUSTER, &member.namespace, member.blueprint.name(), |seen| seen.is_none()).await
    }

    /// Creates every cluster, and waits for them.
    pub async fn create(&self) -> anyhow::Result<()> {
        self.each(async |member| {
            self.apply(member).await?;
            self.settled(member, self.shape.nodes).await
        })
        .await
        .map(drop)
    }

    /// Waits until each project's clusters have been listed so many times, and returns when the last of those lists was.
    /// Whatever one list could lead to has been sent by the next.
    pub async fn listed_since(&self, since: Instant, times: usize) -> anyhow::Result<Instant> {
        let last = || {
            let lists = self.google.calls_since(since, |call| call.method == "ListClusters");
            let nth =
                |project: &Project| Some(lists.iter().filter(|it| it.project == project.id()).nth(times - 1)?.time);
            self.projects.iter().map(nth).try_fold(since, |last, time| Some(last.max(time?)))
        };
        poll("lists of every project", last).await
    }

    /// When Google first received a write for the cluster, after a time.
    pub async fn written_since(&self, member: &Member, since: Instant) -> anyhow::Result<Instant> {
        let is_wanted = |call: &Call| call.is_write && call.target.split('/').nth(5) == Some(member.gke.name());
        let first = || self.google.calls_since(since, is_wanted).first().map(|call| call.time);
        poll(&format!("a write to {}", member.gke.name()), first).await
    }
}

impl Member {
    /// Its namespace has its project's name.
    pub fn new(name: &str, project: &Project, shape: Shape, adapt: impl Fn(Blueprint) -> Blueprint) -> Self {
        let blueprint =
            Blueprint::new(name).control_plane(&format!("{{clusterName: {name}, releaseChannel: regular}}"));
        let add_pool =
            |it: Blueprint, number| it.pool(&pool(number), shape.nodes, "scaling: {enableAutoscaling: false}");
        Self {
            namespace: project.id().to_owned(),
            project: project.clone(),
            blueprint: adapt((0..shape.pools).fold(blueprint, add_pool)),
            gke: project.cluster(Blueprint::REGION, name),
        }
    }

    pub fn manifests(&self) -> anyhow::Result<Vec<Value>> {
        self.blueprint.manifests(&self.namespace, self.project.id())
    }

    /// Its file, with the first pool at the size that it now has.
    pub fn yaml(&self) -> anyhow::Result<String> {
        let mut manifests = self.manifests()?;
        if let Some(first) = manifests.iter_mut().find(|manifest| manifest["kind"] == Kind::MACHINE_POOL.name) {
            json_patch::merge(first, &json!({"spec": {"replicas": self.nodes()}}));
        }
        Ok(serde_saphyr::to_string_multiple(&manifests)?)
    }

    /// Names one of its objects; for a pool's kinds, those of the first pool.
    pub fn object(&self, kind: Kind) -> Value {
        kind.manifest(&self.namespace, &self.blueprint.object_name(kind, &pool(0)))
    }

    /// The size of the first pool at Google.
    pub fn nodes(&self) -> u32 {
        self.gke.node_count(&pool(0)).try_into().unwrap_or(u32::MAX)
    }
}

/// Waits for something that only the simulator shows.
pub async fn poll<T>(what: &str, check: impl Fn() -> Option<T>) -> anyhow::Result<T> {
    let wait = async {
        loop {
            match check() {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(500)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, wait).await.with_context(|| format!("waited in vain for {what}"))
}
