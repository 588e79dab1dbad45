//! Services stop, die, restart and multiply under a fleet. Any write that is repeated or unasked is an error.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::identity,
    time::Instant,
};

use anyhow::{bail, ensure};
use capgke_sandbox::{Options, Sandbox, Service};
use capgke_simulator::Outcome;
use futures::future::try_join_all;

use crate::{
    figures::print,
    fleet::{Fleet, Shape},
};

pub async fn run(options: Options, shape: Shape) -> anyhow::Result<()> {
    let mut sandbox = Sandbox::start(Options { watchers: 2, actuators: 0, ..options }).await?;
    add_actuator(&mut sandbox).await?;
    let fleet = Fleet::new(&sandbox.management, &sandbox.google, shape, identity, None).await?;
    fleet.create().await?;
    let mut trial = Trial { fleet: &fleet, nodes: shape.nodes };

    trial.scale(&mut sandbox).await?;
    let [actuator, spare, ..] = sandbox.actuators.as_slice() else { bail!("there must be two actuators") };
    spare.restart()?;
    spare.ready().await?;
    roll(&sandbox, &fleet).await?;

    let [first, second] = sandbox.watchers.as_slice() else { bail!("there must be two watchers") };
    // The rolling restart ended with the second watcher, so the first leads.
    trial.resume("the leader stops", first, false).await?;
    trial.resume("the leader is killed", second, true).await?;
    trial.resume("an actuator stops", actuator, false).await?;
    trial.resume("an actuator is killed", actuator, true).await
}

/// Each actuator calls Google as an account of its own, which shows who holds what.
async fn add_actuator(sandbox: &mut Sandbox) -> anyhow::Result<()> {
    let name = format!("actuator-{}", sandbox.actuators.len() + 1);
    let file = sandbox.folder().join(format!("{name}.json"));
    std::fs::write(&file, sandbox.google.credentials(&format!("{name}@bench.iam.gserviceaccount.com")))?;
    sandbox.add_actuator(&[format!("--credentials-file={}", file.display())])?.ready().await
}

struct Trial<'a> {
    fleet: &'a Fleet,
    /// The size that the last edit asked for.
    nodes: u32,
}

impl Trial<'_> {
    /// Goes from one actuator to three and back, each time in the middle of an edit of every cluster.
    async fn scale(&mut self, sandbox: &mut Sandbox) -> anyhow::Result<()> {
        for (name, count) in [("one actuator to three", 3), ("three actuators to one", 1)] {
            let (fleet, began) = (self.fleet, Instant::now());
            let before = holders(fleet, |_| true);
            self.nodes += 3;
            let edit = fleet.each(async |member| {
                fleet.resize(member, self.nodes).await?;
                fleet.settled(member, self.nodes).await
            });
            let change = async {
                fleet.written_since(fleet.first()?, began).await?;
                while sandbox.actuators.len() < count {
                    add_actuator(sandbox).await?;
                }
                try_join_all(sandbox.actuators.iter().skip(count).map(|actuator| actuator.terminate())).await.map(drop)
            };
            tokio::try_join!(edit, change)?;
            self.expect_writes(began, fleet.members.len())?;

            let settled = Instant::now();
            fleet.listed_since(settled, 2).await?;
            let moves = holders(fleet, |time| time > began).into_iter().zip(before).map(|(mut after, before)| {
                after.insert(0, before.last().cloned().unwrap_or_default());
                after.dedup();
                after.len() - 1
            });
            print(&format!("{name}: moves of the {} projects", fleet.projects.len()), moves.sum::<usize>() as f64, "");
            let mut shares = BTreeMap::<String, f64>::new();
            let calls: Vec<_> =
                fleet.projects.iter().flat_map(|it| it.calls()).filter(|call| call.time > settled).collect();
            for call in calls.iter().filter(|call| !call.method.starts_with("workload.")) {
                *shares.entry(call.identity.split('@').next().unwrap_or_default().to_owned()).or_default() += 1.0;
            }
            let total: f64 = shares.values().sum();
            for (actuator, share) in shares {
                print(&format!("{name}: calls afterwards by {actuator}"), 100.0 * share / total, "%");
            }
        }
        Ok(())
    }

    /// Ends a service, edits a cluster in every project at once, and times the last edit's arrival at Google.
    async fn resume(&mut self, name: &str, victim: &Service, kill: bool) -> anyhow::Result<()> {
        let (fleet, began) = (self.fleet, Instant::now());
        let sample = fleet.members.iter().take(fleet.projects.len());
        self.nodes += 3;
        if kill {
            victim.kill()?
        } else {
            victim.terminate().await.map(|_| ())?
        }
        let arrivals = try_join_all(sample.clone().map(async |member| {
            fleet.resize(member, self.nodes).await?;
            fleet.written_since(member, began).await
        }));
        let last = arrivals.await?.into_iter().max().unwrap_or(began);
        print(&format!("{name}: until work resumes in every project"), (last - began).as_secs_f64(), "s");
        victim.restart()?;
        victim.ready().await?;
        try_join_all(sample.clone().map(|member| fleet.settled(member, self.nodes))).await?;
        self.expect_writes(began, sample.count())
    }

    /// One accepted write for each of so many clusters, and no other.
    fn expect_writes(&self, since: Instant, clusters: usize) -> anyhow::Result<()> {
        let writes = self.fleet.projects.iter().flat_map(|project| project.writes());
        let targets: Vec<_> =
            writes.filter(|it| it.time > since && it.outcome == Outcome::Accepted).map(|it| it.target).collect();
        let distinct = targets.iter().collect::<BTreeSet<_>>().len();
        ensure!(
            (targets.len(), distinct) == (clusters, clusters),
            "{} writes to {distinct} of {clusters} clusters",
            targets.len()
        );
        Ok(())
    }
}

/// For each project, who has called GKE for it, in order.
fn holders(fleet: &Fleet, when: impl Fn(Instant) -> bool) -> Vec<Vec<String>> {
    let callers = |project: &capgke_simulator::Project| {
        let calls = project.calls().into_iter().filter(|call| when(call.time) && !call.method.starts_with("workload."));
        let mut callers: Vec<_> = calls.map(|call| call.identity).collect();
        callers.dedup();
        callers
    };
    fleet.projects.iter().map(callers).collect()
}

/// Restarts every running service in turn.
async fn roll(sandbox: &Sandbox, fleet: &Fleet) -> anyhow::Result<()> {
    fleet.listed_since(Instant::now(), 2).await?;
    let (before, began) = (fleet.mirror.snapshot(), Instant::now());
    for service in sandbox.services().filter(|service| service.exit_status().is_none()) {
        service.terminate().await?;
        service.restart()?;
        service.ready().await?;
    }
    let restarted = Instant::now();
    fleet.listed_since(restarted, 2).await?;
    let writes = sandbox.google.writes().iter().filter(|call| call.time > began).count();
    let changed = fleet.mirror.changed_since(&before);
    print("a rolling restart: writes to Google", writes as f64, "");
    print("a rolling restart: objects changed", changed as f64, "");
    ensure!(writes + changed == 0, "a rolling restart must change nothing");
    Ok(())
}
