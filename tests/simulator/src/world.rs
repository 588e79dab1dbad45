//! All state. Time passes lazily: whatever has fallen due happens when the state is next looked at.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use serde_json::Value;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use crate::{
    Code,
    calls::{Log, Script},
    compute,
    gke::{
        model::{Key, Record},
        wire::Document,
    },
    identity::Tokens,
    pki::Authority,
    refusal::{Answer, Refusal},
    tags::Tags,
};

pub struct Shared {
    world: Mutex<World>,
    pub log: Mutex<Log>,
    /// Locked apart from the world, so that a script may use the handles.
    pub scripts: Mutex<Vec<Script>>,
    pub public_authority: Authority,
    pub runtime: Handle,
    pub stopped: CancellationToken,
}

impl Shared {
    pub fn new(public_authority: Authority) -> Arc<Self> {
        Arc::new_cyclic(|shared| Self {
            world: Mutex::new(World { shared: shared.clone(), ..World::default() }),
            log: Mutex::default(),
            scripts: Mutex::default(),
            public_authority,
            runtime: Handle::current(),
            stopped: CancellationToken::new(),
        })
    }

    /// The time on the clock of the simulator's runtime, which may be paused.
    pub fn now(&self) -> Instant {
        let _inside = self.runtime.enter();
        tokio::time::Instant::now().into_std()
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        let mut world = self.world.lock();
        let now = self.now();
        while let Some(entry) = world.agenda.first_entry().filter(|entry| entry.key().0 <= now) {
            entry.remove()(&mut world);
        }
        world
    }
}

type Event = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Default)]
pub struct World {
    pub shared: Weak<Shared>,
    pub projects: BTreeMap<String, ProjectState>,
    pub tokens: Tokens,
    pub default_token_life: Option<Duration>,
    pub tags: Tags,
    agenda: BTreeMap<(Instant, u64), Event>,
    serial: u64,
}

#[derive(Default)]
pub struct ProjectState {
    pub number: u64,
    pub operation_duration: Duration,
    /// While operations are held open: their ends, and when each was due.
    pub held: Option<Vec<(Instant, Event)>>,
    /// In place of `operation_duration`.
    pub cluster_durations: HashMap<Key, Duration>,
    pub latency: Duration,
    pub token_life: Option<Duration>,
    pub page_size: usize,
    pub missing_zones: Vec<String>,
    pub leaves_workload_resources: bool,
    pub has_bare_pools: bool,
    /// The projects that may use this one's networks.
    pub service_projects: BTreeSet<String>,
    pub unreachable: BTreeSet<Key>,
    /// How many disruptive operations each cluster is running, if any.
    pub disrupted: HashMap<Key, usize>,
    pub peak_disrupted: usize,

    pub clusters: BTreeMap<Key, Record>,
    pub operations: BTreeMap<String, Document>,
    pub ranges_allocated: usize,

    /// Compute resources by path, such as `global/networks/default`.
    pub compute: BTreeMap<String, Value>,
    /// The paths of the Compute resources that the project was born with.
    pub original: BTreeSet<String>,
    /// The paths on which a Compute operation runs.
    pub not_ready: BTreeSet<String>,
    pub compute_operations: HashMap<String, Value>,
    /// The path of the operation that each `requestId` started.
    pub request_ids: HashMap<String, String>,
}

impl ProjectState {
    pub fn duration_on(&self, cluster: &Key) -> Duration {
        self.cluster_durations.get(cluster).copied().unwrap_or(self.operation_duration)
    }
}

impl World {
    pub fn now(&self) -> Instant {
        self.shared.upgrade().map_or_else(Instant::now, |shared| shared.now())
    }

    pub fn serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// Plans the end of one of a project's operations.
    pub fn schedule(&mut self, project: &str, due: Instant, event: impl FnOnce(&mut World) + Send + 'static) {
        let serial = self.serial();
        match self.projects.get_mut(project).and_then(|project| project.held.as_mut()) {
            Some(held) => held.push((due, Box::new(event))),
            None => drop(self.agenda.insert((due, serial), Box::new(event))),
        }
    }

    pub fn add_project(&mut self, id: &str) -> &mut ProjectState {
        let number = 700_000_000_001 + self.projects.len() as u64;
        self.projects.entry(id.to_owned()).or_insert_with(|| {
            let operation_duration = Duration::from_millis(300);
            let mut project = ProjectState { number, operation_duration, page_size: 500, ..ProjectState::default() };
            compute::resources::add_default_network(id, &mut project);
            project
        })
    }

    /// The id of the project with this id or number. An unknown one is returned as it is.
    pub fn project_id(&self, id_or_number: &str) -> String {
        let number = id_or_number.parse::<u64>().ok();
        let found = number.and_then(|number| self.projects.iter().find(|(_, project)| project.number == number));
        found.map_or(id_or_number, |(id, _)| id).to_owned()
    }

    /// Google does not tell a missing project from a forbidden one.
    pub fn project(&mut self, id: &str) -> Answer<&mut ProjectState> {
        let denied = || Refusal::new(Code::PermissionDenied, format!("Permission denied on resource project {id}."));
        self.projects.get_mut(id).ok_or_else(denied)
    }

    pub fn cluster(&mut self, key: &Key) -> Answer<&mut Record> {
        self.project(&key.project)?.clusters.get_mut(key).ok_or_else(|| key.missing())
    }

    pub fn clusters(&self) -> impl Iterator<Item = &Record> {
        self.projects.values().flat_map(|project| project.clusters.values())
    }

    pub fn token_life(&self, project: &str) -> Option<Duration> {
        self.projects.get(project).and_then(|project| project.token_life).or(self.default_token_life)
    }
}
