//! One cluster, planned and carried out against the simulator with no watcher.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use capgke_gke::Model;
use capgke_plan::{
    Circumstances, Plan, Records, admission,
    desired::Desired,
    diff::is_empty,
    lower::Lowered,
    schedule::{Activity, Progress, schedule},
    settings::{Settings, at, items, nest},
    step::{Disruption, Gate, Step},
    summary,
    world::{Answer, Read},
};
use capgke_proto::v1::{Assignment, ClusterKey, Identity, MachinePool, Member, SecretIdentity, identity::Source};
use capgke_runtime::Trace;
use capgke_simulator::{Cluster, Simulator};
use itertools::Itertools;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::{
    GoogleArgs,
    clock::Pace,
    google::{Account, Freshness, Google},
    observer::{Basis, observe},
};

pub const ZONE: &str = "us-central1-a";
const POOL: &str = "workers";

/// So many writes fit in the burst of an account's rate limit.
const BURST: usize = 90;

/// The `spec.gke` of a control plane and of its one pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    cluster: Settings,
    pool: Settings,
}

impl Spec {
    pub fn of(&self, model: Model) -> &Settings {
        if model == Model::Cluster { &self.cluster } else { &self.pool }
    }

    /// Null removes.
    pub fn set(&mut self, model: Model, path: &str, value: Value) {
        let settings = if model == Model::Cluster { &mut self.cluster } else { &mut self.pool };
        settings.insert(path.to_owned(), value);
        settings.retain(|_, value| !value.is_null());
    }

    pub fn extend(&mut self, other: &Self) {
        self.cluster.extend(other.cluster.clone());
        self.pool.extend(other.pool.clone());
    }

    fn object(&self, model: Model, project: &str) -> Value {
        let gke = nest(self.of(model));
        match model {
            Model::Cluster => {
                json!({"project": project, "location": ZONE, "clusterName": "main", "version": "1.34.5-gke.200", "gke": gke})
            }
            Model::NodePool => json!({"nodePoolName": POOL, "gke": gke}),
        }
    }

    /// What is wrong with it, whatever exists.
    pub fn faults(&self) -> Vec<capgke_gke::Fault> {
        [Model::Cluster, Model::NodePool].iter().flat_map(|model| admission::faults(&self.lowered(*model))).collect()
    }

    fn lowered(&self, model: Model) -> Lowered {
        admission::lower(model, &self.object(model, "p"))
    }
}

pub struct Rig {
    simulator: Simulator,
    project: String,
    gke: Cluster,
    account: Arc<Account>,
    writes: usize,
    began: Instant,
    spec: Spec,
    records: Records,
    answers: BTreeMap<Read, Answer>,
    basis: Basis,
}

fn account(simulator: &Simulator) -> Arc<Account> {
    let args = GoogleArgs { google_endpoint: simulator.endpoint().parse().ok(), ..GoogleArgs::default() };
    let secret = SecretIdentity { credentials: simulator.credentials("editor").into(), ..SecretIdentity::default() };
    let google = Google::new(args, Pace::new(Duration::from_millis(10), Duration::from_secs(600)));
    google.account(Some(&Identity { source: Some(Source::Secret(secret)) }), None).unwrap()
}

fn circumstances(completed: &BTreeSet<String>) -> Circumstances<'_> {
    Circumstances { now: jiff::Timestamp::now(), completed, pools_are_overdue: false }
}

/// Whether a live value has all that the spec says. It shares no code with the diff.
pub fn holds(live: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(fields) => fields.iter().all(|(key, value)| holds(&live[key], value)),
        Value::Array(entries) => entries.iter().all(|entry| items(live).iter().any(|it| holds(it, entry))),
        _ => live == wanted || live.is_null() && is_empty(wanted),
    }
}

impl Rig {
    /// In a project of its own.
    pub async fn create(simulator: &Simulator, spec: &Spec) -> Result<Self, String> {
        let project = format!("project-{}", uuid::Uuid::new_v4().as_fields().0);
        simulator.add_project(&project).set_operation_duration(Duration::ZERO);
        let mut rig = Self {
            gke: simulator.cluster(&project, ZONE, "main"),
            account: account(simulator),
            simulator: simulator.clone(),
            project,
            writes: 0,
            began: Instant::now(),
            spec: Spec::default(),
            records: Records::new(),
            answers: BTreeMap::new(),
            basis: Basis::default(),
        };
        rig.apply(spec).await.map(|()| rig)
    }

    /// With the project's name taken out, so that two clusters compare.
    pub fn live(&self, model: Model) -> Value {
        let live = if model == Model::Cluster { self.gke.json() } else { self.gke.pool(POOL) }.unwrap();
        serde_json::from_str(&live.to_string().replace(&self.project, "project")).unwrap()
    }

    /// What admission says of an edit.
    pub fn admit(&self, spec: &Spec) -> Result<(), String> {
        let mut faults = spec.faults();
        for (model, uid) in [(Model::Cluster, "control-plane"), (Model::NodePool, "pool")] {
            let (old, new) = (self.spec.lowered(model), spec.lowered(model));
            faults.extend(admission::create_only_edits(model, &old, &new, || self.records.get(uid).cloned()));
        }
        faults.first().map_or(Ok(()), |fault| Err(format!("{}: {}", fault.path, fault.message)))
    }

    /// What would be sent if this spec got past admission.
    pub fn open_steps(&self, spec: &Spec) -> Vec<String> {
        let plan =
            capgke_plan::plan(&self.desired(spec), &self.records, &self.answers, circumstances(&BTreeSet::new()));
        assert!(plan.members.iter().all(|member| !member.is_blind));
        let steps = plan.members.iter().flat_map(|member| &member.steps);
        steps.filter(|step| *step.gate() == Gate::Open).map(summary::headline).collect()
    }

    /// Carries an edit out. It must end with an empty plan, a record at rest, and Google holding all that it says.
    pub async fn apply(&mut self, spec: &Spec) -> Result<(), String> {
        self.admit(spec)?;
        self.spec = spec.clone();
        let (desired, mut completed, mut sent) = (self.desired(spec), BTreeSet::new(), BTreeSet::new());
        let plan = loop {
            let plan = self.plan(&desired, &std::mem::take(&mut completed)).await;
            let ready =
                plan.members.iter().zip(schedule(&plan, &Activity::default())).find_map(|(member, progress)| {
                    Some((&member.uid, member.steps.iter().zip(progress).find(|(_, it)| *it == Progress::Ready)?.0))
                });
            let Some((uid, step)) = ready else { break plan };
            completed.extend(step.changes.iter().map(|change| change.fingerprint(&step.resource)));
            if !sent.insert(completed.clone()) {
                return Err(format!("this is sent again and again: {step:?}"));
            }
            self.run(uid, step).await.map_err(|why| format!("{why}\n{}: {}", summary::headline(step), step.body))?;
        };
        if let Some(member) = plan.members.iter().find(|it| !it.steps.is_empty() || !it.obstacles.is_empty()) {
            let changes = member.steps.iter().flat_map(|step| &step.changes).collect_vec();
            return Err(format!("the plan is not empty: {:?} {changes:#?}", member.obstacles));
        }
        let again = capgke_plan::plan(&desired, &self.records, &self.answers, circumstances(&completed));
        assert_eq!(again.members, plan.members, "the next plan differs");
        for model in [Model::Cluster, Model::NodePool] {
            let live = self.live(model);
            if let Some((path, wanted)) = spec.of(model).iter().find(|(path, wanted)| !holds(at(&live, path), wanted)) {
                return Err(format!("{path} is {}, and should be {wanted}", at(&live, path)));
            }
        }
        Ok(())
    }

    fn desired(&self, spec: &Spec) -> Desired {
        let member = |uid: &str, spec: Value| Member {
            name: uid.to_owned(),
            uid: uid.to_owned(),
            spec_json: spec.to_string(),
            ..Member::default()
        };
        let machine_pool = Some(MachinePool { replicas: Some(0), ..MachinePool::default() });
        let assignment = Assignment {
            key: Some(ClusterKey { namespace: "team".to_owned(), name: "main".to_owned() }),
            infrastructure: Some(member("network", json!({"project": self.project, "region": "us-central1"}))),
            control_plane: Some(member("control-plane", spec.object(Model::Cluster, &self.project))),
            pools: vec![Member { machine_pool, ..member("pool", spec.object(Model::NodePool, &self.project)) }],
            ..Assignment::default()
        };
        Desired::decode(&assignment).unwrap()
    }

    async fn plan(&mut self, desired: &Desired, completed: &BTreeSet<String>) -> Plan {
        let fresh = Freshness { gke: Instant::now(), is_routine: false, network: self.began, expects_cluster: false };
        let account = &self.account;
        let fetch = |read| async move { account.read(&read, fresh).await.map_err(|failure| failure.words) };
        let seen = observe(fetch, desired, &self.records, circumstances(completed), &self.basis).await;
        self.basis = seen.basis;
        self.answers = seen.answers;
        self.records.extend(seen.plan.members.iter().filter_map(|it| Some((it.uid.clone(), it.record.clone()?))));
        seen.plan
    }

    async fn run(&mut self, uid: &str, step: &Step) -> Result<(), String> {
        step.note_sending(self.records.get_mut(uid).unwrap());
        for creation in &step.creates {
            let fresh = self.records[uid].for_sibling(&creation.resource);
            creation.intend(self.records.entry(creation.uid.clone()).or_insert(fresh));
        }
        self.writes += 1;
        if self.writes.is_multiple_of(BURST) {
            self.account = account(&self.simulator);
        }
        let rebuilds = self.gke.rebuilds(POOL);
        let started = self.account.start(step, "", &|| true, &Trace::default()).await;
        let (mut operation, _) = started.map_err(|failure| failure.words)?;
        while operation.outcome.is_none() {
            operation = self.account.poll(&operation, Instant::now()).await.unwrap().unwrap();
        }
        if self.gke.rebuilds(POOL) > rebuilds && step.disruption() != Disruption::RecreatesNodes {
            return Err("nodes were recreated by a step that did not say so".to_owned());
        }
        operation.outcome.unwrap()
    }
}
