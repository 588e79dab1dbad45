//! Random edits, faults and kills for a long time, and then a search for what went wrong.

mod leaks;

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use capgke_sandbox::{Kind, Options, Sandbox, Service};
use capgke_simulator::{Code, Fault, Outcome};
use futures::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;
use tokio::time::sleep;

use self::leaks::Search;
use crate::{
    figures::print,
    fleet::{Fleet, Member, Shape, pool},
    mirror::Mirror,
    usage,
};

const SHAPE: Shape = Shape { clusters: 30, projects: 5, pools: 1, nodes: 3, operation_seconds: 3 };

/// The share of calls to Google that go wrong.
const FAULT_RATE: f64 = 0.03;

/// How much the services together may grow in the last quarter, and still count as flat.
const MAX_GROWTH: f64 = 1.1;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 30)]
    minutes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What users have asked of one cluster.
#[derive(Default)]
struct Asked {
    creations: usize,
    edits: usize,
    replicas: u32,
    label: Option<String>,
    disk: Option<u32>,
}

pub async fn run(options: Options, Args { minutes, seed }: Args) -> anyhow::Result<()> {
    let search = Arc::new(Search::default());
    let env = search.receive_traces()?;
    let sandbox = Sandbox::start(Options { watchers: 2, actuators: 2, env, ..options }).await?;
    // Short tokens, so that many are renewed on the way.
    sandbox.google.set_token_life(Duration::from_secs(600));
    let own_network = |it: capgke_sandbox::Blueprint| {
        let network = format!("network: {{name: {}}}", it.name());
        it.infrastructure(&network)
    };
    let fleet =
        Fleet::new(&sandbox.management, &sandbox.google, SHAPE, own_network, Some(search.of_objects("objects")))
            .await?;
    let _events = Mirror::start(&sandbox.management, &[Kind::EVENT], Some(search.of_objects("Events")))?;
    let mut faults = StdRng::seed_from_u64(seed);
    sandbox.google.fault_when(move |call| faults.random_bool(FAULT_RATE).then(|| fault(&mut faults, call.is_write)));

    let (began, length) = (Instant::now(), Duration::from_secs(minutes * 60));
    let users = fleet.members.iter().zip(1..).map(|(member, number)| {
        use_cluster(&fleet, member, StdRng::seed_from_u64(seed ^ (number << 32)), began + length)
    });
    // Memory can only be seen to be flat in processes that live, so the kills end half way.
    let trouble = async {
        let kills = kill(&sandbox, StdRng::seed_from_u64(!seed), began + length / 2).await?;
        sleep(length / 4).await;
        let earlier = memory(&sandbox)?;
        tokio::time::sleep_until((began + length).into()).await;
        let later = memory(&sandbox)?;
        sandbox.google.clear_faults();
        anyhow::Ok((kills, earlier, later))
    };
    let (asked, (kills, earlier, later)) = tokio::try_join!(try_join_all(users), trouble)?;
    print("edits", asked.iter().map(|it| it.edits).sum::<usize>() as f64, "");
    print("clusters created", asked.iter().map(|it| it.creations).sum::<usize>() as f64, "");
    print("services killed, stopped or frozen", kills as f64, "");

    for (member, asked) in fleet.members.iter().zip(&asked) {
        check(&fleet, member, asked).await.with_context(|| member.blueprint.name().to_owned())?;
    }
    println!("every cluster is Synced and as asked, and nothing was created twice");
    fleet
        .each(async |member| {
            fleet.delete(member).await?;
            fleet.gone(member).await
        })
        .await?;
    let left: Vec<_> = fleet.projects.iter().flat_map(|project| project.leftovers()).collect();
    ensure!(left.is_empty(), "left at Google: {left:?}");
    println!("nothing is left at Google");

    sandbox.services().for_each(|service| search.look("logs", service.log().as_bytes()));
    search.conclude(&["logs", "traces", "Events", "objects"])?;
    for ((name, earlier), later) in earlier.iter().zip(later.values()) {
        print(&format!("memory of {name}, three quarters through"), *earlier, "MiB");
        print(&format!("memory of {name}, at the end"), *later, "MiB");
    }
    ensure!(later.values().sum::<f64>() <= earlier.values().sum::<f64>() * MAX_GROWTH, "memory is not flat");
    Ok(())
}

fn fault(random: &mut StdRng, is_write: bool) -> Fault {
    let refuse = |code| Fault::Refuse(code, "The soak refused this call.".to_owned());
    match random.random_range(0..20) {
        0 => Fault::Hang,
        1..8 if is_write => Fault::LoseReply,
        1..12 => refuse(Code::Unavailable),
        12..16 => refuse(Code::Internal),
        _ => refuse(Code::ResourceExhausted),
    }
}

/// Edits one cluster at random, and now and then deletes it and makes it again.
async fn use_cluster(fleet: &Fleet, member: &Member, mut random: StdRng, end: Instant) -> anyhow::Result<Asked> {
    let mut asked = Asked::default();
    loop {
        fleet.apply(member).await?;
        fleet.settled(member, SHAPE.nodes).await?;
        asked = Asked { creations: asked.creations + 1, edits: asked.edits, replicas: SHAPE.nodes, ..Asked::default() };
        loop {
            sleep(Duration::from_millis(random.random_range(0..30_000))).await;
            if Instant::now() > end {
                return Ok(asked);
            }
            asked.edits += 1;
            match random.random_range(0..20) {
                0 => break,
                1..8 => {
                    asked.replicas = 3 * random.random_range(1..6);
                    fleet.resize(member, asked.replicas).await?;
                }
                8..16 => {
                    let label = asked.label.insert(format!("v{}", random.random::<u16>()));
                    fleet.edit(member, Kind::POOL, json!({"kubernetesLabels": {"soak": label}})).await?;
                    fleet.edit(member, Kind::INFRASTRUCTURE, json!({"additionalLabels": {"soak": label}})).await?;
                }
                _ => {
                    let disk = asked.disk.insert(random.random_range(50..5000));
                    fleet.edit(member, Kind::POOL, json!({"diskSizeGb": disk})).await?;
                }
            }
        }
        fleet.delete(member).await?;
        fleet.gone(member).await?;
    }
}

/// The validator is spared: without it the API server refuses the soak's own edits.
async fn kill(sandbox: &Sandbox, mut random: StdRng, end: Instant) -> anyhow::Result<usize> {
    let (victims, mut count): (Vec<&Service>, _) = (sandbox.watchers.iter().chain(&sandbox.actuators).collect(), 0);
    while Instant::now() < end {
        let victim = victims.choose(&mut random).context("there is no service")?;
        ensure!(victim.exit_status().is_none(), "{} ended by itself", victim.name());
        let way = random.random_range(0..3);
        match way {
            0 => victim.freeze()?,
            1 => victim.kill()?,
            _ => drop(victim.terminate().await?),
        }
        sleep(Duration::from_millis(random.random_range(0..25_000))).await;
        if way == 0 {
            victim.thaw()?
        } else {
            victim.restart()?
        }
        sleep(Duration::from_millis(random.random_range(2_000..15_000))).await;
        count += 1;
    }
    Ok(count)
}

fn memory(sandbox: &Sandbox) -> anyhow::Result<BTreeMap<String, f64>> {
    sandbox.services().map(|service| Ok((service.name().to_owned(), usage::memory(service.id())?))).collect()
}

async fn check(fleet: &Fleet, member: &Member, asked: &Asked) -> anyhow::Result<()> {
    fleet.settled(member, asked.replicas).await?;
    let (cluster, live) = member.gke.json().zip(member.gke.pool(&pool(0))).context("it is not at Google")?;
    let label = asked.label.as_ref().map(|label| json!(label));
    ensure!(member.nodes() == asked.replicas, "the size differs");
    ensure!(live.pointer("/config/labels/soak") == label.as_ref(), "the pool's label differs");
    ensure!(cluster.pointer("/resourceLabels/soak") == label.as_ref(), "the cluster's label differs");
    ensure!(asked.disk.is_none_or(|disk| live.pointer("/config/diskSizeGb") == Some(&json!(disk))), "the disk differs");
    let creates = member.project.writes().into_iter().filter(|call| {
        let took_effect = matches!(call.outcome, Outcome::Accepted | Outcome::ReplyLost);
        call.method == "CreateCluster" && took_effect && call.target.ends_with(&format!("/{}", member.gke.name()))
    });
    let creates = creates.count();
    ensure!(creates == asked.creations, "it was applied {} times and created {creates} times", asked.creations);
    Ok(())
}
