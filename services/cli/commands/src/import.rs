//! `capgke import`.

mod manifests;

use std::sync::Arc;

use anyhow::Context;
use capgke_actuator::{GoogleArgs, preview::Previewer};
use capgke_plan::{marks, name, raise, settings::at, world::Read};
use capgke_watcher::object::Kind;
use futures::{StreamExt, TryStreamExt, future::try_join_all, stream};

use self::manifests::{Live, Names, cluster_names, control_plane_name, manifests};
use crate::{
    Outcome,
    plan::{self, Scope},
    terminal,
};

pub const HELP: &str = "\
Examples:
  capgke import my-project/us-central1/prod > prod.yaml
  capgke import my-project -n fleet > fleet.yaml

Google is read with your own credentials, and nothing is written anywhere. The manifests have
adoptionPolicy: Adopt and deletionPolicy: Orphan, so deleting them leaves the clusters running.

Exit codes: 0 if the manifests' plan is empty, 2 if it is not, 1 on any failure.";

const CLUSTERS_AT_ONCE: usize = 32;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One cluster, those of a location, or those of a whole project.
    #[arg(value_name = "PROJECT[/LOCATION[/NAME]]", value_parser = target)]
    target: Target,

    /// The namespace of the objects.
    #[arg(short, long, env = "CAPGKE_NAMESPACE", default_value = "default")]
    namespace: String,

    #[command(flatten)]
    google: GoogleArgs,
}

#[derive(Clone, Debug)]
enum Target {
    Cluster(String),
    All { project: String, location: Option<String> },
}

fn target(text: &str) -> anyhow::Result<Target> {
    const FORMS: &str = "write PROJECT, PROJECT/LOCATION or PROJECT/LOCATION/NAME";
    anyhow::ensure!(name::is_plain(text), FORMS);
    match *text.split('/').collect::<Vec<_>>() {
        [project] => Ok(Target::All { project: project.into(), location: None }),
        [project, location] => Ok(Target::All { project: project.into(), location: Some(location.into()) }),
        [project, location, cluster] | ["projects", project, "locations" | "zones", location, "clusters", cluster] => {
            Ok(Target::Cluster(name::cluster(project, location, cluster)))
        }
        _ => anyhow::bail!(FORMS),
    }
}

pub async fn run(args: Args) -> anyhow::Result<Outcome> {
    let google = Arc::new(crate::previewer(args.google)?);
    let resources = match args.target {
        Target::Cluster(resource) => vec![resource],
        Target::All { project, location } => {
            let all =
                google.clusters(&project).await.with_context(|| format!("cannot list the clusters of {project}"))?;
            all.into_iter().filter(|it| location.as_ref().is_none_or(|only| only == name::location(it))).collect()
        }
    };
    let progress = terminal::progress("Reading Google", resources.len());
    let reads = stream::iter(&resources).map(|resource| read(&google, resource)).buffered(CLUSTERS_AT_ONCE);
    let clusters: Vec<_> = reads.inspect(|_| progress.inc(1)).try_collect().await?;
    drop(progress);

    let (mut documents, mut names) = (Vec::new(), Names::default());
    for (live, wanted) in clusters.iter().zip(cluster_names(&resources)) {
        let short = name::short(&live.resource);
        let cluster = names.take(Kind::Cluster, &wanted);
        match &live.owner {
            Some(owner) if *owner != marks::owner(&args.namespace, &control_plane_name(&cluster)) => {
                let label = marks::OWNER_LABEL;
                terminal::tell(format!(
                    "{} is left out: it belongs to {owner} until its label {label} is removed",
                    live.resource
                ));
            }
            _ => {
                live.raised.omissions.iter().for_each(|what| terminal::tell(format!("{short}: left out {what}")));
                for manifest in manifests(live, &args.namespace, &cluster, &mut names) {
                    documents.push(serde_saphyr::to_string(&manifest)?);
                }
            }
        }
    }
    anyhow::ensure!(!documents.is_empty(), "there is no cluster to import");
    let text = documents.join("---\n");
    terminal::print(&text)?;
    check(&text, &google).await
}

async fn read(google: &Previewer, resource: &str) -> anyhow::Result<Live> {
    let get = async |read: Read, what: &str| {
        let found = google.read(&read).await.with_context(|| format!("cannot read {what}"))?;
        found.with_context(|| format!("{what} does not exist"))
    };
    let live = get(Read::Cluster(resource.to_owned()), resource).await?;
    let (raised, mut replicas) = (raise::cluster(resource, &live), Vec::new());
    for pool in &raised.pools {
        let groups = try_join_all(pool.groups.iter().flatten().map(|it| get(Read::Group(it.clone()), it))).await?;
        replicas
            .push(pool.groups.is_some().then(|| groups.iter().filter_map(|it| at(it, "targetSize").as_i64()).sum()));
    }
    let owner = marks::owner_of(&live).map(str::to_owned);
    Ok(Live { resource: resource.to_owned(), owner, raised, replicas })
}

/// Validates and plans the very text that was printed.
async fn check(text: &str, google: &Arc<Previewer>) -> anyhow::Result<Outcome> {
    let documents = capgke_manifests::read("(output)", text.as_bytes()).map_err(anyhow::Error::msg)?;
    let scope = Scope { management: None, namespace: None, prune: false, allowed_endpoints: &[] };
    let report = plan::plan(documents, scope, google).await?;
    if let Some(why) = report.clusters.iter().find_map(|cluster| cluster.error.as_ref()) {
        anyhow::bail!("the manifests could not be checked: {why}");
    }
    report.not_planned.iter().for_each(|it| terminal::tell(format!("{} is not checked: {}", it.object, it.message)));
    for cluster in report.clusters.iter().filter(|cluster| cluster.is_pending()) {
        terminal::tell(format!("{}: the plan is not empty; capgke plan shows why", cluster.name));
    }
    Ok(if report.is_pending() { Outcome::Pending } else { Outcome::Done })
}
