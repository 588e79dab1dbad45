//! The running services, and the trial's objects in their management cluster.

use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use capgke_sandbox::{Kind, Objects, Options, Sandbox, condition, holds, text};
use serde_json::Value;

use crate::{Args, calls::Calls, google::Google, say, subject::Subject};

/// For any one step. GKE takes minutes for each.
const DEADLINE: Duration = Duration::from_mins(40);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
const MEMBERS: [Kind; 3] = [Kind::INFRASTRUCTURE, Kind::CONTROL_PLANE, Kind::POOL];

pub struct Rig {
    pub subject: Subject,
    pub google: Google,
    pub objects: Objects,
    pub sandbox: Sandbox,
    patience: Duration,
}

/// The three managed objects, or those of them that are left.
pub struct Members(Vec<Value>);

impl Rig {
    pub async fn start(args: &Args, subject: Subject, google: Google) -> anyhow::Result<Self> {
        let mut sandbox = Sandbox::start(Options { actuators: 0, ..Options::new(std::env::current_exe()?) }).await?;
        // So that the quiet period holds several reads.
        let idle = (args.quiet_period / 4).as_millis();
        let flags = [format!("--idle-interval={idle}ms"), format!("--busy-interval={}ms", idle.min(1000))];
        sandbox.add_actuator_for(&google.access, &flags)?.ready().await?;
        Ok(Self { subject, google, objects: Objects::new(sandbox.client()?), sandbox, patience: args.patience })
    }

    pub async fn apply(&self) -> anyhow::Result<()> {
        for manifest in self.subject.manifests()? {
            self.objects.apply(&manifest).await?;
        }
        Ok(())
    }

    pub async fn members(&self) -> anyhow::Result<Members> {
        let mut members = Vec::new();
        for kind in MEMBERS {
            members.extend(self.objects.stored(&self.subject.object(kind)).await?);
        }
        Ok(Members(members))
    }

    pub async fn calls(&self) -> anyhow::Result<Calls> {
        Ok(Calls::count(&self.sandbox.actuators.first().context("no actuator")?.metrics().await?))
    }

    /// Shows the objects' status until `done`. Fails if a service ends, or if failures add up to the patience.
    pub async fn until(&self, mut done: impl AsyncFnMut(&Members) -> anyhow::Result<bool>) -> anyhow::Result<()> {
        let (mut progress, mut troubled) = (Progress::new(), Duration::ZERO);
        loop {
            let round = Instant::now();
            if let Some(ended) = self.sandbox.services().find(|service| service.exit_status().is_some()) {
                bail!("{} has ended", ended.name());
            }
            let members = self.members().await?;
            progress.show(&members);
            if done(&members).await? {
                return Ok(());
            }
            progress.wait().await?;
            if let Some(trouble) = members.trouble() {
                troubled += round.elapsed();
                ensure!(troubled < self.patience, "{trouble}");
            }
        }
    }
}

impl Members {
    pub fn are_settled(&self) -> bool {
        self.0.len() == MEMBERS.len() && self.0.iter().all(|member| holds(member, "Ready") && holds(member, "Synced"))
    }

    pub fn of(&self, kind: Kind) -> &Value {
        self.0.iter().find(|member| text(member, "/kind") == kind.name).unwrap_or(&Value::Null)
    }

    /// Each object's `Synced`, as its reason and as a line.
    fn states(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().filter_map(|member| {
            let synced = condition(member, "Synced")?;
            let reason = text(synced, "/reason");
            let line = format!("{}: {reason}. {}", text(member, "/kind"), text(synced, "/message"));
            Some((reason, line.trim_end().to_owned()))
        })
    }

    /// Nothing that the trial does should be held, either.
    fn trouble(&self) -> Option<String> {
        self.states().find(|(reason, _)| ["Failed", "Blocked", "Held"].contains(reason)).map(|(_, line)| line)
    }
}

/// Prints each status that is new, and keeps one step's deadline.
pub struct Progress {
    started: Instant,
    shown: Vec<String>,
}

impl Progress {
    pub fn new() -> Self {
        Self { started: Instant::now(), shown: Vec::new() }
    }

    pub fn show(&mut self, members: &Members) {
        let lines: Vec<_> = members.states().map(|(_, line)| line).collect();
        for line in lines.iter().filter(|line| !self.shown.contains(line)) {
            say(format_args!("{:>6} s  {line}", self.started.elapsed().as_secs()));
        }
        self.shown = lines;
    }

    pub async fn wait(&self) -> anyhow::Result<()> {
        ensure!(self.started.elapsed() < DEADLINE, "the step took over {} minutes", DEADLINE.as_secs() / 60);
        tokio::time::sleep(POLL_INTERVAL).await;
        Ok(())
    }
}
