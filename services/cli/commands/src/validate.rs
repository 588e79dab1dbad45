//! `capgke validate`.

use std::path::PathBuf;

use capgke_manifests::{Finding, Options, is_checked, validate};
use console::Style;
use serde_json::json;

use crate::{
    Outcome,
    files::Files,
    terminal::{self, Format, count, one_line},
};

pub const HELP: &str = "\
Examples:
  capgke validate clusters/
  kustomize build overlays/prod | capgke validate -
  capgke validate prod.yaml --against <(git show main:prod.yaml)

Exit codes: 0 if all is accepted, 1 if anything is refused or cannot be read.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files, folders, or - for standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The same objects before the edit, so that edits which GKE cannot make are refused too.
    #[arg(long, env = "CAPGKE_AGAINST", value_name = "FILE")]
    against: Vec<PathBuf>,

    /// The namespace of the objects that name none.
    #[arg(short, long, env = "CAPGKE_NAMESPACE", default_value = "default")]
    namespace: String,

    /// The URLs that `serviceEndpoints` may name, beside Google's own hosts.
    #[arg(long, env = "CAPGKE_ALLOWED_ENDPOINTS", value_delimiter = ',', value_name = "URL")]
    allowed_endpoints: Vec<String>,

    /// The form of the result.
    #[arg(short, long, env = "CAPGKE_OUTPUT", default_value = "text", value_name = "FORMAT")]
    output: Format,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (mut files, earlier) = (Files::read(&args.files)?, Files::read(&args.against)?);
    let total = files.documents.len();
    let checked = files.documents.iter().filter(|it| is_checked(&it.object)).count();
    let options = Options { namespace: &args.namespace, allowed_endpoints: &args.allowed_endpoints };
    let found = validate(&mut files.documents, earlier.documents.iter().map(|it| &it.object), options);
    let findings = [earlier.faults, files.faults, found].concat();
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let (warnings, skipped) = (findings.len() - errors, total - checked);
    match args.output {
        Format::Json => terminal::print_json(
            &json!({"valid": errors == 0, "checked": checked, "skipped": skipped, "findings": findings}),
        )?,
        Format::Text => {
            let others = if skipped > 0 { format!(", and skipped {skipped} of other kinds") } else { String::new() };
            let [checked, errors, warnings] =
                [count(checked, "object"), count(errors, "error"), count(warnings, "warning")];
            terminal::print(&format!("{}Checked {checked}{others}: {errors}, {warnings}.\n", lines(&findings)))?;
        }
    }
    Ok(if errors == 0 { Outcome::Done } else { Outcome::Failed })
}

fn lines(findings: &[Finding]) -> String {
    let line = |finding: &Finding| {
        let style = if finding.is_error() { Style::new().red() } else { Style::new().yellow() };
        format!("{}\n", style.apply_to(one_line(&finding.to_string())))
    };
    findings.iter().map(line).collect()
}
