//! A fleet's whole life, under capgke and perhaps under CAPG at the same time.

mod admission;
mod apis;
mod commands;
mod phases;
mod restart;
mod subject;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use capgke_sandbox::{Capg, Options, Process, Sandbox};
use clap::ValueEnum;
use futures::future::try_join_all;

use self::subject::Subject;
use crate::{
    figures::{Figures, Provider},
    fleet::{LATENCY, Shape},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// Each operation takes up to this much longer, so that no interval of polling is favoured
    #[arg(long, default_value_t = 60)]
    spread_seconds: u64,
    /// How long the fleet is left alone, and over how long drift is spread. CAPG needs a whole resync
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u64).range(1..))]
    idle_seconds: u64,
    /// They run in a fixed order, and `create` always does
    #[arg(long, value_delimiter = ',', default_value = "create,resize,idle,drift,delete,admission")]
    phases: Vec<Phase>,
    /// For the phase `secrets`
    #[arg(long, default_value_t = 20_000)]
    unrelated_secrets: usize,
    /// For the phase `admission`
    #[arg(long, default_value_t = 40_000)]
    reviews: usize,
    /// CAPG's program, to measure it too
    #[arg(long, value_name = "FILE", requires = "capg_manifest")]
    capg_manager: Option<PathBuf>,
    /// CAPG's infrastructure-components.yaml
    #[arg(long, value_name = "FILE", requires = "capg_manager")]
    capg_manifest: Option<PathBuf>,
    /// CAPG's --sync-period. The default is its own
    #[arg(long, default_value_t = 600)]
    capg_resync_seconds: u64,
    /// Where life.md, life.json and life.svg go
    #[arg(long, env = "CAPGKE_BENCH_OUTPUT", value_name = "FOLDER", default_value = "target/bench")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Phase {
    /// Create every cluster at once
    Create,
    /// Meanwhile, edit one that is already running (capgke only)
    Edit,
    /// Add nodes to every cluster at once
    Resize,
    /// Leave the fleet alone
    Idle,
    /// Resize some pools behind the provider's back
    Drift,
    /// Restart all services, once with nothing to do and once with edits waiting (capgke only)
    Restart,
    /// Add Secrets that are none of its business (capgke only)
    Secrets,
    /// Call Fleet and Validation for one cluster and for all (capgke only)
    Apis,
    /// Run each command on one cluster and on all (capgke only)
    Commands,
    /// Delete every cluster at once
    Delete,
    /// Send reviews straight to the webhook
    Admission,
}

pub async fn run(options: Options, args: Args) -> anyhow::Result<()> {
    let figures = Figures::new(notes(&args));
    figures.save(&args.output)?;
    let (binary, resync) = (options.binary.clone(), Duration::from_secs(args.capg_resync_seconds));
    let capg = match args.capg_manager.as_ref().zip(args.capg_manifest.as_ref()) {
        Some((manager, manifest)) => Some(Capg::start(manager, manifest, resync).await?),
        None => None,
    };
    // Each kind resyncs every 0.9 to 1.1 periods, and does nothing the first time. A period from here on holds every
    // kind's second resync, with time for the work that follows, and no third.
    let earliest_idle = Instant::now() + capg.as_ref().map_or(Duration::ZERO, |_| resync * 7 / 5);
    let sandbox = Sandbox::start(options).await?;

    let services = sandbox.services().map(|service| -> &Process { service }).collect();
    let ours = Subject::new(Provider::Capgke, &sandbox.management, &sandbox.google, services, &args, &figures).await?;
    let theirs = match &capg {
        Some(it) => {
            Some(Subject::new(Provider::Capg, &it.management, &it.google, vec![&it.manager], &args, &figures).await?)
        }
        None => None,
    };
    let both: Vec<_> = [&ours].into_iter().chain(&theirs).collect();

    let play = async |phase| match phase {
        Phase::Create => {
            if args.phases.contains(&Phase::Edit) {
                ours.create_and_edit().await?
            } else {
                ours.create().await?
            }
            in_turn(&theirs, Subject::create).await
        }
        Phase::Edit => Ok(()),
        Phase::Resize => in_turn(both.iter().copied(), Subject::resize).await,
        Phase::Idle => {
            let settled = Instant::now() + Duration::from_secs(args.idle_seconds) / 10;
            tokio::time::sleep_until(settled.max(earliest_idle).into()).await;
            try_join_all(both.iter().map(|subject| subject.idle())).await.map(drop)
        }
        Phase::Drift => try_join_all(both.iter().map(|subject| subject.drift())).await.map(drop),
        Phase::Restart => restart::measure(&ours, &sandbox).await,
        Phase::Secrets => restart::among_secrets(&ours, &sandbox, args.unrelated_secrets).await,
        Phase::Commands => commands::measure(&ours, &sandbox, &binary).await,
        Phase::Apis => apis::measure(&ours, &sandbox).await,
        // CAPG first: it has just had a resync, and has no cluster left for the next.
        Phase::Delete => in_turn(both.iter().copied().rev(), Subject::delete).await,
        Phase::Admission => in_turn(both.iter().copied(), admission::measure).await,
    };
    for &phase in Phase::value_variants().iter().filter(|it| **it == Phase::Create || args.phases.contains(it)) {
        let played = play(phase).await;
        figures.save(&args.output)?;
        if played.is_err() {
            both.iter().flat_map(|it| &it.processes).for_each(|process| eprint!("{}", process.log_end(|_| true)));
        }
        played?;
    }
    print!("{}", figures.markdown());
    Ok(())
}

async fn in_turn<'a>(
    subjects: impl IntoIterator<Item = &'a Subject<'a>>,
    phase: impl AsyncFn(&Subject<'a>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for subject in subjects {
        phase(subject).await?;
    }
    Ok(())
}

fn notes(args: &Args) -> Vec<String> {
    let Shape { clusters, projects, pools, nodes, operation_seconds: shortest } = args.shape;
    let (longest, latency, idle) = (shortest + args.spread_seconds, LATENCY.as_millis(), args.idle_seconds);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut notes = vec![
        format!(
            "Clusters: {clusters}. Projects: {projects}. Pools per cluster: {pools}, of {nodes} nodes. Cores: {cores}."
        ),
        format!("Google was simulated. A call takes {latency} ms, and an operation {shortest} to {longest} s."),
        "A lag is the time beyond one such operation. It ends when every object is ready, status.replicas and \
         providerIDList agree with Google and the kubeconfig Secret exists; or when the Cluster is gone."
            .to_owned(),
        format!(
            "An idle hour is scaled from {idle} s. Memory is the proportional set size of all the provider's processes."
        ),
        "Google calls leave out OAuth and calls to the clusters themselves. Kubernetes writes leave out leases."
            .to_owned(),
    ];
    if args.capg_manager.is_some() {
        notes.extend([
            "Each provider has its own API server and Google, with the same clusters and operation times. Their bursts \
             take turns while the other rests; the idle window and drift run for both at once."
                .to_owned(),
            format!(
                "CAPG runs with its default concurrency and only its gate GKE. Google adds no label to a pool, or CAPG \
                 would never settle. It resyncs every {} s but skips the first time, so the idle window is around the second.",
                args.capg_resync_seconds
            ),
            "CAPG reaches Google over TLS and capgke without, which spares capgke some CPU time and memory.".to_owned(),
            "CAPG deletes a cluster's pools first, in an operation of their own, which counts as its lag.".to_owned(),
        ]);
    }
    notes
}
