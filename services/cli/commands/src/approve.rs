//! `capgke approve`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, IsTerminal},
};

use anyhow::Context;
use capgke_api::{
    names::annotation::APPROVE,
    status::{ChangeState, CommonStatus, PendingChange},
};
use capgke_proto::v1::ClusterKey;
use capgke_watcher::{
    manifest::{Manifest, Metadata},
    object::{Kind, Meta, Name, Object},
};
use console::Style;
use futures::{StreamExt, future::try_join_all, stream};
use itertools::Itertools;
use kube::api::{Api, Patch, PatchParams};
use serde_json::json;

use crate::{
    Outcome,
    management::{self, MEMBERS, Management, plain},
    plan::{alarm, impact, transition},
    terminal::{self, count, one_line},
};

pub const HELP: &str = "\
Examples:
  capgke approve prod -n fleet
  capgke approve fleet/prod fleet/staging
  capgke approve -A -l tier=canary --yes
  capgke approve -A --all --dry-run

Only the steps that are shown are released: if they change in the meantime, they stay held.

Exit codes: 0 if all was released or nothing is held, 2 if --dry-run finds held steps, 1 otherwise.";

const WRITES_AT_ONCE: usize = 16;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("selection").required(true).args(["clusters", "selector", "all"]))]
pub struct Args {
    /// A Cluster, as NAME or NAMESPACE/NAME.
    #[arg(value_name = "CLUSTER")]
    clusters: Vec<String>,

    /// The Clusters with these labels.
    #[arg(short = 'l', long, env = "CAPGKE_SELECTOR", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    selector: Option<String>,

    /// Every Cluster.
    #[arg(long, env = "CAPGKE_ALL")]
    all: bool,

    /// Where to look [default: the kubeconfig's namespace].
    #[arg(short, long, env = "CAPGKE_NAMESPACE")]
    namespace: Option<String>,

    /// With --all or a selector, look in every namespace.
    #[arg(short = 'A', long, env = "CAPGKE_ALL_NAMESPACES", conflicts_with_all = ["namespace", "clusters"])]
    all_namespaces: bool,

    /// Show the held steps, and release nothing.
    #[arg(long, env = "CAPGKE_DRY_RUN")]
    dry_run: bool,

    /// Do not ask. Without a terminal, --all and a selector need this.
    #[arg(short, long, env = "CAPGKE_YES")]
    yes: bool,

    #[command(flatten)]
    management: management::Args,
}

/// An object with held steps.
struct Held {
    meta: Meta,
    plan_id: String,
    changes: Vec<PendingChange>,
}

pub async fn run(args: Args) -> anyhow::Result<Outcome> {
    let management = args.management.connect().await?.context(management::NO_KUBECONFIG)?;
    let (clusters, held) = find(&args, &management).await?;
    if held.is_empty() {
        terminal::print(&format!("Nothing is held in {}.\n", count(clusters, "cluster")))?;
        return Ok(Outcome::Done);
    }
    terminal::print(&grouped(&held))?;
    let changes = count(held.iter().map(|it| it.changes.len()).sum::<usize>(), "held change");
    let all = format!("{changes} in {}", count(held.iter().map(|it| it.meta.key()).unique().count(), "cluster"));
    if args.dry_run {
        terminal::print(&format!("Would release {all}.\n"))?;
        return Ok(Outcome::Pending);
    }
    if !args.yes && io::stdin().is_terminal() {
        terminal::tell(format!("Release {all}? Type yes:"));
        let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
        anyhow::ensure!(["y", "yes"].contains(&&*answer.trim().to_lowercase()), "nothing was released");
    } else {
        anyhow::ensure!(args.yes || !args.clusters.is_empty(), "nothing was released; to release {all}, add --yes");
    }
    let outcomes = stream::iter(&held).map(|it| release(&management, it)).buffered(WRITES_AT_ONCE).collect::<Vec<_>>();
    let failures = outcomes.await.into_iter().filter_map(Result::err).collect_vec();
    failures.iter().for_each(|error| terminal::tell(format!("{error:#}")));
    anyhow::ensure!(failures.is_empty(), "{} of {} could not be approved", failures.len(), count(held.len(), "object"));
    terminal::print(&format!("Released {all}.\n"))?;
    Ok(Outcome::Done)
}

/// How many clusters are selected, and what is held in them.
async fn find(args: &Args, management: &Management) -> anyhow::Result<(usize, Vec<Held>)> {
    let usual = args.namespace.as_deref().unwrap_or(management.client.default_namespace());
    let key = |namespace: &str, name: &str| ClusterKey { namespace: namespace.to_owned(), name: name.to_owned() };
    let named = args.clusters.iter().map(|it| it.split_once('/').unwrap_or((usual, it))).collect_vec();
    let namespaces: BTreeSet<_> = match args.all_namespaces {
        true => [None].into(),
        false if named.is_empty() => [Some(usual)].into(),
        false => named.iter().map(|(namespace, _)| Some(*namespace)).collect(),
    };
    let mut selected: BTreeSet<_> = named.iter().map(|(namespace, name)| key(namespace, name)).collect();
    let (mut found, mut held) = (BTreeSet::new(), Vec::new());
    for namespace in namespaces {
        if let Some(selector) = &args.selector {
            let clusters = management.list::<Metadata>(&Kind::Cluster.resource(), namespace, selector).await?;
            let names = clusters.iter().flatten().map(|it| Name::of(&it.metadata));
            selected.extend(names.map(|it| key(&it.namespace, &it.name)));
        }
        let lists = try_join_all(MEMBERS.map(|kind| management.members::<Manifest>(kind, namespace))).await?;
        for (kind, objects) in MEMBERS.into_iter().zip(lists) {
            for object in objects {
                let meta = Object::decode(kind, &object).meta().clone();
                let Some(cluster) = meta.key().filter(|key| args.all || selected.contains(key)) else { continue };
                found.insert(cluster);
                let status = object.status.map(|it| serde_json::from_str::<CommonStatus>(it.get())).transpose();
                let status =
                    status.with_context(|| format!("the status of {meta} cannot be read"))?.unwrap_or_default();
                let changes =
                    status.pending_changes.into_iter().filter(|it| it.state == ChangeState::Held).collect_vec();
                let plan_id = status.plan_id.filter(|id| !id.is_empty() && !changes.is_empty());
                held.extend(plan_id.map(|plan_id| Held { meta, plan_id, changes }));
            }
        }
    }
    let unknown = selected.difference(&found).join(", ");
    anyhow::ensure!(
        named.is_empty() || unknown.is_empty(),
        "nothing was released, as there is no GKE Cluster {unknown}"
    );
    let hint = if args.all_namespaces { String::new() } else { format!(" in namespace {usual}; -A looks in all") };
    anyhow::ensure!(!found.is_empty(), "no GKE Cluster is selected{hint}");
    Ok((found.len(), held))
}

/// Each change once, above the objects that have it. The disruptive ones come last, next to the question.
fn grouped(held: &[Held]) -> String {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for object in held {
        for change in &object.changes {
            let why = change.reason.split("; ").next().unwrap_or_default();
            let group = (impact(change.disruption, None), transition(&change.path, &change.from, &change.to), why);
            groups.entry(group).or_default().push(&object.meta);
        }
    }
    let mut out = String::new();
    for ((impact, change, why), objects) in groups {
        out += &format!("{}\n", Style::new().yellow().apply_to(one_line(&format!("~ {change}"))));
        out.extend(impact.map(|it| format!("  {}\n", alarm().apply_to(format!("! {it}")))));
        out += &format!("  # {}\n", one_line(why));
        out.extend(objects.iter().map(|meta| format!("    {meta}\n")));
        out.push('\n');
    }
    out
}

async fn release(management: &Management, Held { meta, plan_id, .. }: &Held) -> anyhow::Result<()> {
    // The UID keeps the approval from a later object of the same name.
    let patch = Patch::Merge(json!({"metadata": {"uid": meta.uid, "annotations": {APPROVE: plan_id}}}));
    let params = PatchParams { field_manager: Some("capgke-approve".to_owned()), ..PatchParams::default() };
    let api = Api::<Manifest>::namespaced_with(management.client.clone(), &meta.name.namespace, &meta.kind.resource());
    api.patch(&meta.name.name, &params, &patch).await.map(drop).map_err(plain).with_context(|| meta.to_string())
}
