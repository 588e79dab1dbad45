//! `capgke demo`: three clusters from creation to deletion, against the simulator.

mod table;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail, ensure};
use console::{Term, style};
use serde_json::json;

use self::table::{Row, Table};
use crate::{Blueprint, Kind, Objects, Options, Sandbox, objects::refusal};

const NAMESPACE: &str = "default";
const PROJECT: &str = "simulated-project";
/// Long enough to watch.
const OPERATION_DURATION: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Leave the clusters running until Ctrl-C, and print the way in for kubectl and the gRPC APIs
    #[arg(long, env = "CAPGKE_KEEP")]
    pub keep: bool,
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let (started, out) = (Instant::now(), Term::stdout());
    let notice = "Google is simulated: this runs on your machine alone, and uses none of your accounts or clusters.";
    out.write_line(&style(notice).yellow().to_string())?;

    // Ctrl-C needs no handler here: the sandbox cleans up however this process ends.
    step(&out, "Starting etcd, kube-apiserver, the simulator, and capgke's watcher, actuator and validator")?;
    let sandbox = Sandbox::start(Options::new(std::env::current_exe()?)).await?;
    let demo = Demo { objects: Objects::new(sandbox.client()?), sandbox, out };
    let story = async {
        demo.create().await?;
        demo.bad_edit().await?;
        demo.good_edit().await?;
        if args.keep { demo.keep().await } else { demo.delete(started).await }
    };
    story.await.map_err(|error| anyhow!("{error:#}\n{}", demo.sandbox.logs()))
}

fn step(out: &Term, title: &str) -> std::io::Result<()> {
    out.write_line(&format!("\n{}", style(title).bold()))
}

fn blueprints() -> [Blueprint; 3] {
    [
        Blueprint::new("regional").control_plane("clusterName: regional").pool("web", 3, "machineType: e2-standard-4"),
        Blueprint::new("zonal").control_plane("{clusterName: zonal, location: us-central1-a}").pool(
            "batch",
            2,
            "spot: true",
        ),
        Blueprint::new("autopilot").autopilot().control_plane("clusterName: autopilot"),
    ]
}

struct Demo {
    sandbox: Sandbox,
    objects: Objects,
    out: Term,
}

impl Demo {
    async fn create(&self) -> anyhow::Result<()> {
        step(&self.out, "Creating a regional, a zonal and an Autopilot cluster")?;
        self.sandbox.google.add_project(PROJECT).set_operation_duration(OPERATION_DURATION);
        for blueprint in blueprints() {
            for manifest in blueprint.manifests(NAMESPACE, PROJECT)? {
                self.objects.apply(&manifest).await?;
            }
        }
        self.watch("the clusters to be ready", |rows| rows.iter().all(|row| row.settled)).await
    }

    async fn bad_edit(&self) -> anyhow::Result<()> {
        step(&self.out, "A bad edit: moving the regional cluster to us-east1")?;
        let [regional, ..] = blueprints();
        let control_plane = Kind::CONTROL_PLANE.manifest(NAMESPACE, &regional.object_name(Kind::CONTROL_PLANE, ""));
        let Err(error) = self.objects.patch(&control_plane, &json!({"spec": {"location": "us-east1"}})).await else {
            bail!("the edit should have been refused");
        };
        Ok(self.out.write_line(&format!("{} {}", style("Refused:").red(), refusal(error)?))?)
    }

    async fn good_edit(&self) -> anyhow::Result<()> {
        step(&self.out, "A good edit: growing the regional cluster's pool from 3 nodes to 6")?;
        let [regional, ..] = blueprints();
        let pool = Kind::MACHINE_POOL.manifest(NAMESPACE, &regional.object_name(Kind::MACHINE_POOL, "web"));
        self.objects.patch(&pool, &json!({"spec": {"replicas": 6}})).await?;
        let grown = |row: &Row| row.name == regional.name() && row.nodes == Some(6) && row.settled;
        self.watch("the pool to grow", |rows| rows.iter().any(grown)).await
    }

    async fn delete(&self, started: Instant) -> anyhow::Result<()> {
        step(&self.out, "Deleting everything")?;
        for blueprint in blueprints() {
            self.objects.delete(&Kind::CLUSTER.manifest(NAMESPACE, blueprint.name())).await?;
        }
        self.watch("the clusters to be deleted", |rows| rows.iter().all(|row| row.gone)).await?;
        let google = self.sandbox.google.project(PROJECT);
        ensure!(google.is_clean(), "left behind: {}", google.leftovers().join(", "));
        let (seconds, writes) = (started.elapsed().as_secs(), google.writes().len());
        step(
            &self.out,
            &format!("Done in {seconds} s, with {writes} writes to the simulated Google. Nothing is left."),
        )?;
        Ok(self.out.write_line("Run it with --keep to look around with kubectl.")?)
    }

    async fn keep(&self) -> anyhow::Result<()> {
        let (sandbox, program) = (&self.sandbox, std::env::current_exe()?);
        let (watcher, viewer) =
            (sandbox.watchers.first().context("no watcher")?, sandbox.viewer(NAMESPACE, "demo").await?);
        viewer.allow("").await?;
        let (token, authority) = (sandbox.folder().join("token"), watcher.tls_dir().join("ca.crt"));
        std::fs::write(&token, viewer.token)?;
        let [program, kubeconfig, token, authority, folder] =
            [&program, sandbox.kubeconfig(), &token, &authority, sandbox.folder()].map(Path::display);
        let (fleet, validation) = (watcher.api_address(), sandbox.validator.api_address());
        step(&self.out, "Still running. In another terminal:")?;
        self.out.write_line(&format!(
            "  export KUBECONFIG={kubeconfig}
  kubectl get cluster-api
  kubectl scale machinepool zonal-batch-machines --replicas=4
  {program} status --watch

For the gRPC APIs, and the examples in docs/api.md:
  export FLEET={fleet} VALIDATION={validation}
  export CAPGKE_CA_FILE={authority}
  export CAPGKE_TOKEN=$(cat {token})
  {program} status --server $FLEET

The logs are in {folder}. Ctrl-C stops and removes everything."
        ))?;
        Ok(tokio::signal::ctrl_c().await?)
    }

    async fn watch(&self, what: &str, done: impl Fn(&[Row]) -> bool) -> anyhow::Result<()> {
        let names = blueprints().map(|blueprint| blueprint.name().to_owned());
        let mut table = Table::new(self.out.clone());
        crate::wait::until(what, async || {
            let rows = table::read(&self.objects, NAMESPACE, &names).await?;
            table.show(&rows)?;
            Ok(done(&rows).then_some(()))
        })
        .await
    }
}
