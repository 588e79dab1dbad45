//! `capgke trial`: one small cluster from creation to deletion, in a real Google project. The sandbox is its
//! management cluster, and the caller's credentials are the actuator's.

mod calls;
mod clean_up;
mod google;
mod rig;
mod story;
mod subject;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    panic::AssertUnwindSafe,
    path::PathBuf,
    time::Duration,
};

use anyhow::{anyhow, bail, ensure};
use futures::{FutureExt, future::select_all};
use jiff::SignedDuration;
use tokio::signal::unix::{SignalKind, signal};
use url::Url;

use crate::{google::Google, rig::Rig, subject::Subject};

pub const HELP: &str = "\
Examples:
  gcloud auth application-default login
  capgke trial --project my-project

Exit codes: 0 if every check passed and nothing is left, otherwise 1.";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The Google project, which is billed.
    #[arg(long, env = "CAPGKE_PROJECT", value_parser = subject::project)]
    project: String,

    /// Where the cluster goes.
    #[arg(long, env = "CAPGKE_ZONE", default_value = "us-central1-a", value_parser = subject::zone)]
    zone: String,

    // No variable: one that was set for `approve` must not agree to a bill.
    /// Agrees to the cost without being asked.
    #[arg(long)]
    yes: bool,

    /// How long the settled cluster is watched for further writes.
    #[arg(long, env = "CAPGKE_QUIET_PERIOD", default_value = "2m", value_name = "DURATION", value_parser = duration)]
    quiet_period: Duration,

    /// How long a step may go on failing before the trial gives up.
    #[arg(long, env = "CAPGKE_PATIENCE", default_value = "3m", value_name = "DURATION", value_parser = duration)]
    patience: Duration,

    /// Google credentials, in place of Application Default Credentials.
    #[arg(long, env = "CAPGKE_CREDENTIALS_FILE", value_name = "FILE")]
    credentials_file: Option<PathBuf>,

    /// Sends every call for Google to this URL instead.
    #[arg(long, env = "CAPGKE_GOOGLE_ENDPOINT", value_name = "URL")]
    google_endpoint: Option<Url>,
}

fn duration(text: &str) -> anyhow::Result<Duration> {
    let duration: SignedDuration = text.parse()?;
    ensure!((SignedDuration::from_secs(1)..=SignedDuration::from_mins(20)).contains(&duration), "must be 1s to 20m");
    Ok(duration.unsigned_abs())
}

pub async fn run(args: Args) -> anyhow::Result<()> {
    let (subject, google) = (Subject::new(&args.project, &args.zone), Google::new(&args)?);
    writeln!(io::stdout(), "{}", subject.notice())?;
    consent(args.yes)?;

    step("Checking the credentials, the project and the zone");
    google.check(&subject).await.map_err(|error| anyhow!("{error:#}\nNothing was created."))?;
    step("Starting etcd, kube-apiserver, and capgke's watcher, actuator and validator on this machine");
    let rig = Rig::start(&args, subject, google).await?;

    // From here on no signal but SIGKILL ends the program. The services are in a process group of their own, which a
    // terminal does not signal, so they are still there to do the deleting.
    let interruption = interruption()?;
    let outcome = match rig.apply().await {
        Ok(()) => tokio::select! {
            told = AssertUnwindSafe(story::tell(&rig, &args)).catch_unwind() => {
                told.unwrap_or_else(|_| Err(anyhow!("the trial panicked"))).inspect_err(|_| say(rig.sandbox.logs()))
            }
            () = interruption => Err(anyhow!("the trial was interrupted")),
        },
        Err(refusal) => Err(refusal),
    };
    if let Err(error) = &outcome {
        step(format!("Stopping: {error:#}"));
    }
    match (outcome, clean_up::run(&rig).await) {
        (Ok(()), Ok(())) => step("The trial passed."),
        (Err(error), Ok(())) | (Ok(()), Err(error)) => return Err(error),
        (Err(first), Err(second)) => bail!("{first:#}, and then {second:#}"),
    }
    Ok(())
}

fn consent(given: bool) -> anyhow::Result<()> {
    if given {
        return Ok(());
    }
    ensure!(io::stdin().is_terminal(), "nothing was created; to agree, add --yes");
    write!(io::stderr(), "\nCreate them, and pay for them? Type yes: ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(answer.trim().eq_ignore_ascii_case("yes"), "nothing was created");
    Ok(())
}

/// The handlers are in place once this returns, and stay for the life of the process.
fn interruption() -> io::Result<impl Future<Output = ()>> {
    let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup(), SignalKind::quit()];
    let mut signals = kinds.into_iter().map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(async move { drop(select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await) })
}

/// A closed terminal or pipe must not stop the clean-up.
fn say(line: impl Display) {
    drop(writeln!(io::stdout(), "{line}"));
}

fn step(title: impl Display) {
    say(format_args!("\n{title}"));
}
