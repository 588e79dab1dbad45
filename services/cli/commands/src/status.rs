//! `capgke status`: the fleet, from the management cluster's objects or through the Fleet API.

mod detail;
mod direct;
mod output;
mod remote;
mod table;

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    path::PathBuf,
};

use anyhow::{Context, bail};
use capgke_proto::v1::{Cluster, ClusterKey, watch_clusters_response::Event};
use console::Term;
use futures::{TryStreamExt, stream::BoxStream};

use crate::{Outcome, management, terminal::Format};

pub const HELP: &str = "\
Examples:
  capgke status
  capgke status -l env=prod --watch
  capgke status fleet/prod -o json
  CAPGKE_TOKEN=$(kubectl create token portal) capgke status --server localhost:9445 --ca-file ca.crt

Exit codes: 0 if the fleet could be read, whatever its state; 1 otherwise.";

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
    output: Format,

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
    fleet.single()?;
    match (args.output, args.watch) {
        (Format::Text, false) => output::print(&fleet.text()),
        (Format::Text, true) if Term::stdout().is_term() => output::redraw(fleet, events).await,
        (Format::Text, true) => output::follow_as_text(fleet, events).await,
        (Format::Json, false) => output::print_json(&fleet),
        (Format::Json, true) => output::follow_as_json(fleet, events).await,
    }
}

async fn next(events: &mut Events) -> anyhow::Result<Event> {
    events.try_next().await?.context("the watch has ended")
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
