//! `capgke status`: the fleet, from the management cluster's objects or through the Fleet API.

mod detail;
mod direct;
mod remote;
mod table;

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind, Write, stdout},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, bail};
use capgke_proto::v1::{
    Cluster, ClusterKey, ListClustersResponse, WatchClustersResponse, watch_clusters_response::Event,
};
use console::{Term, truncate_str};
use futures::{TryStreamExt, stream::BoxStream};
use prost_reflect::{DescriptorPool, DynamicMessage};

use crate::{Outcome, management};

pub const HELP: &str = "\
Examples:
  capgke status
  capgke status -l env=prod --watch
  capgke status fleet/prod -o json
  CAPGKE_TOKEN=$(kubectl create token portal) capgke status --server localhost:9445 --ca-file ca.crt

Exit codes: 0 if the fleet could be read, whatever its state; 1 otherwise.";

/// The pause between two pictures on a terminal.
const REDRAW: Duration = Duration::from_millis(200);

/// A snapshot, a marker, then changes, as Fleet sends them.
type Events = BoxStream<'static, anyhow::Result<Event>>;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show this Cluster in detail: NAME or NAMESPACE/NAME
    cluster: Option<String>,

    /// Show only this namespace [default: all]
    #[arg(long, short, env = "CAPGKE_NAMESPACE", value_name = "NAMESPACE")]
    namespace: Option<String>,

    /// Show only the Clusters with these labels, such as env=prod
    #[arg(long, short = 'l', env = "CAPGKE_SELECTOR", value_name = "SELECTOR", default_value = "")]
    #[arg(hide_default_value = true)]
    selector: String,

    /// Keep showing changes
    #[arg(long, short, env = "CAPGKE_WATCH")]
    watch: bool,

    /// How to print
    #[arg(long, short, env = "CAPGKE_OUTPUT", value_name = "FORMAT", default_value = "text")]
    output: Output,

    /// Call the Fleet API at HOST:PORT, with the token in CAPGKE_TOKEN, and use no kubeconfig
    #[arg(long, env = "CAPGKE_SERVER", value_name = "ADDRESS")]
    server: Option<String>,

    /// The CA of the server's certificate
    #[arg(long, env = "CAPGKE_CA_FILE", value_name = "FILE")]
    ca_file: Option<PathBuf>,

    /// Read the token from this file instead
    #[arg(long, env = "CAPGKE_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,

    #[command(flatten)]
    management: management::Args,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    Text,
    Json,
}

pub async fn run(args: Args) -> anyhow::Result<Outcome> {
    match show(args).await {
        // A reader that has seen enough, such as `head`, ends a watch.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) => {}
        shown => shown?,
    }
    Ok(Outcome::Done)
}

async fn show(args: Args) -> anyhow::Result<()> {
    let (namespace, name) = match args.cluster.as_deref().and_then(|cluster| cluster.split_once('/')) {
        Some((namespace, name)) => (Some(namespace), Some(name)),
        None => (args.namespace.as_deref().filter(|namespace| !namespace.is_empty()), args.cluster.as_deref()),
    };
    namespace.map(management::check_namespace).transpose()?;
    let mut events = match args.server.as_deref().filter(|server| !server.is_empty()) {
        Some(server) => remote::watch(server, &args, namespace).await?,
        None => direct::watch(&args, namespace).await?,
    };
    let mut fleet = Fleet { name, clusters: BTreeMap::new() };
    loop {
        match next(&mut events).await? {
            Event::SnapshotEnd(_) => break,
            event => drop(fleet.take(&event)),
        }
    }
    let single = fleet.single()?;
    match (args.output, args.watch) {
        (Output::Text, false) => print(&fleet.text()),
        (Output::Text, true) if Term::stdout().is_term() => redraw(fleet, events).await,
        (Output::Text, true) => follow_as_text(fleet, events).await,
        (Output::Json, false) => {
            let all =
                || ListClustersResponse { clusters: fleet.clusters.values().cloned().collect(), ..Default::default() };
            let pool = descriptors()?;
            let message = match single {
                Some(cluster) => dynamic(&pool, "Cluster", cluster)?,
                None => dynamic(&pool, "ListClustersResponse", &all())?,
            };
            print(&serde_json::to_string_pretty(&message)?)
        }
        (Output::Json, true) => follow_as_json(fleet, events).await,
    }
}

async fn next(events: &mut Events) -> anyhow::Result<Event> {
    events.try_next().await?.context("the watch has ended")
}

fn print(text: &str) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{text}")?)
}

/// The clusters that are shown.
struct Fleet<'a> {
    /// The one that was asked for.
    name: Option<&'a str>,
    clusters: BTreeMap<ClusterKey, Cluster>,
}

impl Fleet<'_> {
    /// Says whether the event is news.
    fn take(&mut self, event: &Event) -> bool {
        let key = |name| ClusterKey::from_resource_name(name).filter(|key| self.name.is_none_or(|it| it == key.name));
        match event {
            Event::Cluster(cluster) => key(&cluster.name)
                .is_some_and(|key| self.clusters.insert(key, (**cluster).clone()).as_ref() != Some(cluster)),
            Event::Removed(name) => key(name).is_some_and(|key| self.clusters.remove(&key).is_some()),
            Event::SnapshotEnd(_) => false,
        }
    }

    /// The cluster that was asked for, if one was.
    fn single(&self) -> anyhow::Result<Option<&Cluster>> {
        let Some(name) = self.name else { return Ok(None) };
        if self.clusters.len() > 1 {
            let keys: Vec<_> = self.clusters.keys().map(ToString::to_string).collect();
            bail!("several clusters have the name {name}; choose one of {}", keys.join(", "));
        }
        self.clusters.values().next().map(Some).with_context(|| format!("there is no GKE cluster named {name}"))
    }

    fn text(&self) -> String {
        match self.single() {
            Ok(Some(cluster)) => detail::show(cluster),
            Ok(None) => table::show(&self.clusters),
            Err(why) => why.to_string(),
        }
    }
}

/// Keeps as much on the screen as fits.
async fn redraw(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    let (terminal, mut pauses, mut is_stale) = (Term::buffered_stdout(), tokio::time::interval(REDRAW), true);
    pauses.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            event = next(&mut events) => is_stale |= fleet.take(&event?),
            _ = pauses.tick(), if is_stale => {
                let (height, width) = terminal.size();
                terminal.clear_screen()?;
                for line in fleet.text().lines().take(usize::from(height).saturating_sub(1)) {
                    terminal.write_line(&truncate_str(line, width.into(), "…"))?;
                }
                terminal.flush()?;
                is_stale = false;
            }
        }
    }
}

/// For a pipe or a log: everything once, then each cluster that changes.
async fn follow_as_text(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    print(&fleet.text())?;
    let mut changes = table::Changes::after(&fleet.clusters);
    loop {
        let event = next(&mut events).await?;
        match (fleet.take(&event), fleet.name) {
            (false, _) => {}
            (true, Some(_)) => print(&format!("\n{}", fleet.text()))?,
            (true, None) => changes.line(&event).iter().try_for_each(|line| print(line))?,
        }
    }
}

/// Fleet's own events, one to a line.
async fn follow_as_json(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    let pool = descriptors()?;
    let send = |event| {
        let response = WatchClustersResponse { event: Some(event) };
        print(&serde_json::to_string(&dynamic(&pool, "WatchClustersResponse", &response)?)?)
    };
    fleet.clusters.values().try_for_each(|cluster| send(Event::Cluster(cluster.clone().into())))?;
    send(Event::SnapshotEnd(Default::default()))?;
    loop {
        let event = next(&mut events).await?;
        if fleet.take(&event) {
            send(event)?;
        }
    }
}

fn descriptors() -> anyhow::Result<DescriptorPool> {
    Ok(DescriptorPool::decode(capgke_proto::DESCRIPTOR_SET)?)
}

/// It serializes as protobuf's JSON, like the output of grpcurl.
fn dynamic(pool: &DescriptorPool, name: &str, message: &impl prost::Message) -> anyhow::Result<DynamicMessage> {
    let descriptor = pool.get_message_by_name(&format!("capgke.v1.{name}")).context("no such message")?;
    Ok(DynamicMessage::decode(descriptor, message.encode_to_vec().as_slice())?)
}
