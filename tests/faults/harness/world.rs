//! Everything that takes part in one run, and the loop that moves it through time.

use std::{
    cell::Cell,
    collections::BTreeMap,
    rc::Rc,
    sync::{Arc, Once},
    time::Duration,
};

use capgke_sandbox::Blueprint;
use capgke_simulator::{Fault, Simulator};
use futures::FutureExt;
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tempfile::TempDir;
use tracing_subscriber::EnvFilter;

use super::{
    Api, Counted, Network, PROJECT, PodId, Role,
    pods::Pod,
    process::{Process, TICK},
    tripwire::Tripwire,
};

/// In simulated time.
const PATIENCE: Duration = Duration::from_secs(400);
const OPERATION: Duration = Duration::from_millis(1500);

type Action = Box<dyn FnOnce(&mut World)>;
type Disturbance = Rc<dyn Fn(&mut World)>;

pub struct World {
    // Before the folder, so that no actuator outlives its key.
    pub(super) pods: BTreeMap<PodId, Pod>,
    pub(super) folder: TempDir,
    pub(super) started: usize,
    pub(super) tripwire: Tripwire,
    pub now: Duration,
    pub random: StdRng,
    pub google: Simulator,
    pub network: Network,
    /// The management clusters, and the one that the methods refer to.
    pub sites: Vec<Api>,
    pub home: usize,
    google_process: Process,
    fault: Arc<Mutex<Option<Fault>>>,
    disturbance: Option<Disturbance>,
    agenda: Vec<(Duration, Action)>,
    /// The version of each site at which its garbage was last collected.
    collected: BTreeMap<usize, usize>,
}

thread_local! {
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
}

impl World {
    /// With one management cluster, and no pods.
    pub fn empty(seed: u64) -> Self {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            let logs = tracing_subscriber::fmt().with_env_filter(EnvFilter::from_env("CAPGKE_LOG_LEVEL"));
            logs.without_time().with_ansi(false).with_test_writer().init();
            // A runtime swallows the panics of its tasks.
            let print = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                HAS_PANICKED.set(true);
                print(panic);
            }));
        });
        HAS_PANICKED.set(false);
        // The services' backoffs take their jitter from this thread's generator.
        fastrand::seed(seed);
        let (google_process, tripwire) = (Process::start(Duration::ZERO), Tripwire::default());
        let google = google_process.runtime.block_on(Simulator::start()).unwrap();
        google.project(PROJECT).set_operation_duration(OPERATION);
        let fault = Arc::new(Mutex::new(None));
        let (wire, chosen) = (tripwire.clone(), fault.clone());
        google.fault_when(move |call| {
            tracing::debug!(call.method, call.target, call.identity, "Google is called");
            let kinds = [Counted::GoogleCalls, Counted::GoogleWrites, Counted::Writes];
            wire.pass(if call.is_write { &kinds } else { &kinds[..1] }).then(|| chosen.lock().clone())?
        });
        Self {
            pods: BTreeMap::new(),
            folder: tempfile::tempdir().unwrap(),
            started: 0,
            sites: vec![Api::new(tripwire.clone())],
            home: 0,
            tripwire,
            now: Duration::ZERO,
            random: StdRng::seed_from_u64(seed),
            google,
            network: Network::default(),
            google_process,
            fault,
            disturbance: None,
            agenda: Vec::new(),
            collected: BTreeMap::new(),
        }
    }

    /// With a watcher and an actuator.
    pub fn new(seed: u64) -> Self {
        let mut world = Self::empty(seed);
        world.start(Role::Watcher);
        world.start(Role::Actuator);
        world
    }

    /// With the default cluster, `main`, created and settled.
    pub fn running() -> Self {
        let mut world = Self::new(0);
        world.api().apply(&Blueprint::new("main"), PROJECT);
        world.settle(&["main"]);
        world
    }

    /// Adds a management cluster with a watcher and an actuator. Home stays where it is.
    pub fn add_site(&mut self) -> Api {
        self.sites.push(Api::new(self.tripwire.clone()));
        let home = std::mem::replace(&mut self.home, self.sites.len() - 1);
        self.start(Role::Watcher);
        self.start(Role::Actuator);
        self.sites[std::mem::replace(&mut self.home, home)].clone()
    }

    pub fn api(&self) -> Api {
        self.sites[self.home].clone()
    }

    pub fn add_project(&self, id: &str) -> capgke_simulator::Project {
        let project = self.google.add_project(id);
        project.set_operation_duration(OPERATION);
        project
    }

    /// What happens right after each point of the sweep, unless the last disturbance is still going on.
    pub fn at_each_point(&mut self, disturb: impl Fn(&mut Self) + 'static) {
        self.disturbance = Some(Rc::new(disturb));
    }

    /// What happens to the call to Google at each point of the sweep.
    pub fn fail_each_point(&mut self, fault: Fault) {
        *self.fault.lock() = Some(fault);
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    pub fn after(&mut self, seconds: f64, action: impl FnOnce(&mut Self) + 'static) {
        self.agenda.push((self.now + Duration::from_secs_f64(seconds), Box::new(action)));
    }

    /// Keeps an action pending until the condition holds, while the run goes on.
    pub fn expect(&mut self, what: &'static str, holds: fn(&Self) -> bool) {
        self.expect_by(self.now + PATIENCE / 2, what, holds);
    }

    fn expect_by(&mut self, deadline: Duration, what: &'static str, holds: fn(&Self) -> bool) {
        if !holds(self) {
            assert!(self.now < deadline, "waited in vain for {what}\n{}", self.describe());
            self.after(0.5, move |world| world.expect_by(deadline, what, holds));
        }
    }

    pub fn run_for(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.tick();
        }
    }

    /// Runs until the condition holds and no action is pending. Says how long that took.
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> Duration {
        let start = self.now;
        while !(self.agenda.is_empty() && holds(self)) {
            assert!(self.now < start + PATIENCE, "waited in vain for {what}\n{}", self.describe());
            (0..5).for_each(|_| self.tick());
        }
        self.now - start
    }

    pub fn settle(&mut self, clusters: &[&str]) -> Duration {
        self.until("the clusters to settle", |world| clusters.iter().all(|name| world.api().is_settled(name)))
    }

    /// Gives each pod and Google a turn, in an order that the seed decides.
    pub fn tick(&mut self) {
        let mut turns: Vec<_> = self.pods.keys().copied().map(Some).chain([None]).collect();
        turns.shuffle(&mut self.random);
        for turn in turns {
            let _span = tracing::info_span!("", at = ?self.now, pod = turn).entered();
            match turn {
                Some(pod) => self.give_turn(pod),
                None => self.google_process.turn(self.now),
            }
            if self.tripwire.reset()
                && let Some(disturb) = self.disturbance.clone().filter(|_| self.agenda.is_empty())
            {
                disturb(self);
            }
            self.network.carry(|| self.random.random_ratio(1, 4));
        }
        assert!(!HAS_PANICKED.get(), "a task has panicked");
        self.now += TICK;
        while let Some(due) = self.agenda.iter().position(|(due, _)| *due <= self.now) {
            self.agenda.remove(due).1(self);
        }
        for (site, api) in self.sites.iter().enumerate() {
            api.state().deliver();
            let version = api.state().version();
            if self.collected.insert(site, version) != Some(version) {
                api.collect_garbage();
            }
        }
    }

    fn give_turn(&mut self, id: PodId) {
        let Some(pod) = self.pods.get_mut(&id).filter(|pod| !pod.is_frozen) else { return };
        pod.process.turn(self.now);
        if let Some(outcome) = (&mut pod.main).now_or_never() {
            outcome.unwrap().unwrap();
            assert!(pod.service.shutdown.is_cancelled(), "pod {id} has ended by itself");
            self.pods.remove(&id);
        }
    }
}
