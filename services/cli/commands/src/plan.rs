//! `capgke plan`: objects are gathered, joined into clusters, compared with Google, and shown.

mod apply;
mod assume;
mod compare;
mod fleet;
mod objects;
mod render;
mod report;
mod secrets;
mod stored;

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use capgke_actuator::{GoogleArgs, preview::Previewer};
use capgke_manifests::{Document, Finding, Id, Options, is_checked, validate};
use itertools::Itertools;
pub use render::{alarm, impact, transition};
pub use report::Report;

use self::{objects::Objects, stored::Stored};
use crate::{
    Outcome,
    files::Files,
    management::{self, Management},
    terminal::{self, count},
};

pub const HELP: &str = "\
Examples:
  capgke plan clusters/                  What applying these files would do
  helm template fleet | capgke plan - -o markdown
  capgke plan --no-kubeconfig prod.yaml  With access to Google alone
  capgke plan                            What is pending; under CAPG, what a takeover would hold

Google is read with your own credentials, and nothing is written anywhere.

Exit codes: 0 if there is nothing to do, 2 if there are steps or blockers, 1 on any failure.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files, folders, or - for standard input. With none, the management cluster's objects are planned.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// With files, the namespace of the objects that name none. Without, the only namespace to plan.
    #[arg(short, long, env = "CAPGKE_NAMESPACE")]
    namespace: Option<String>,

    /// The form of the plan.
    #[arg(short, long, env = "CAPGKE_OUTPUT", default_value = "text", value_name = "FORMAT")]
    output: Format,

    /// Plan the deletion of the clusters and pools that are stored in the files' namespaces but are not in the files.
    #[arg(long, env = "CAPGKE_PRUNE", requires = "files", conflicts_with = "no_kubeconfig")]
    prune: bool,

    /// Exit 1 if anything is not planned, such as a Cluster with a topology.
    #[arg(long, env = "CAPGKE_STRICT")]
    strict: bool,

    /// Do not read the management cluster. Removals then cannot be seen.
    #[arg(long, env = "CAPGKE_NO_KUBECONFIG", requires = "files", conflicts_with = "management")]
    no_kubeconfig: bool,

    #[command(flatten)]
    management: management::Args,

    #[command(flatten)]
    google: GoogleArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

/// What to plan, beside the documents.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub management: Option<&'a Management>,
    pub namespace: Option<&'a str>,
    pub prune: bool,
    pub allowed_endpoints: &'a [String],
}

pub async fn run(args: Args) -> anyhow::Result<Outcome> {
    let files = Files::read(&args.files)?;
    refuse(&files.faults)?;
    let management = if args.no_kubeconfig { None } else { args.management.connect().await? };
    if args.files.is_empty() || args.prune {
        management.as_ref().context(management::NO_KUBECONFIG)?;
    }
    let scope = Scope {
        management: management.as_ref(),
        namespace: args.namespace.as_deref(),
        prune: args.prune,
        allowed_endpoints: &args.google.allowed_endpoints,
    };
    let report = plan(files.documents, scope, &Arc::new(crate::previewer(args.google.clone())?)).await?;
    match args.output {
        Format::Text => terminal::print(&render::text(&report))?,
        Format::Markdown => terminal::print(&render::markdown(&report))?,
        Format::Json => terminal::print_json(&report)?,
    }
    let totals = &report.totals;
    anyhow::ensure!(
        totals.failed == 0,
        "the plan is incomplete: {} could not be read",
        count(totals.failed, "cluster")
    );
    let is_void = totals.clusters == 0 && totals.blockers == 0 && (!args.files.is_empty() || totals.not_planned > 0);
    anyhow::ensure!(!is_void, "there is no GKE cluster that can be planned");
    anyhow::ensure!(!args.strict || totals.not_planned == 0, "--strict: something is not planned");
    Ok(if report.is_pending() { Outcome::Pending } else { Outcome::Done })
}

/// With no documents, plans what is stored.
pub async fn plan(mut documents: Vec<Document>, scope: Scope<'_>, google: &Arc<Previewer>) -> anyhow::Result<Report> {
    let has_files = !documents.is_empty();
    let own = scope.management.map(|it| it.client.default_namespace());
    let namespace = scope.namespace.or(own).unwrap_or("default");
    let stored = match scope.management {
        Some(management) => {
            let named = documents.iter().filter(|it| is_checked(&it.object)).map(|it| Id::of(&it.object, namespace));
            let namespaces = named.map(|id| id.namespace).chain(scope.namespace.map(str::to_owned));
            // Nothing is stored under a malformed name, and validation says where it is written.
            let namespaces = namespaces.filter(|it| management::check_namespace(it).is_ok()).collect();
            let hint = "the management cluster cannot be read; to plan the files without it, add --no-kubeconfig";
            Stored::read(management, &namespaces).await.map_err(|it| if has_files { it.context(hint) } else { it })?
        }
        None => Stored::default(),
    };
    let options = Options { namespace, allowed_endpoints: scope.allowed_endpoints };
    let warnings = validate(&mut documents, &stored.objects, options);
    refuse(&warnings)?;

    let mut report = Report { warnings, ..Report::default() };
    let Stored { objects, surroundings } = stored;
    let objects = Objects::gather(documents, objects, namespace, scope, &mut report)?;
    let clusters = fleet::join(objects, &surroundings, scope, google, &mut report).await?;
    compare::all(clusters, scope.management.is_none(), google, &mut report).await?;
    Ok(report.concluded())
}

/// Files that would not be applied have no plan.
fn refuse(findings: &[Finding]) -> anyhow::Result<()> {
    let errors = findings.iter().filter(|finding| finding.is_error()).collect_vec();
    errors.iter().for_each(terminal::tell);
    anyhow::ensure!(errors.is_empty(), "nothing is planned, as the manifests have {}", count(errors.len(), "error"));
    Ok(())
}
