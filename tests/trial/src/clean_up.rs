//! Deletes everything through capgke, and then asks Google what is left.

use anyhow::bail;
use capgke_sandbox::Kind;

use crate::{
    rig::{Progress, Rig},
    say, step,
};

pub async fn run(rig: &Rig) -> anyhow::Result<()> {
    step(format!("Deleting everything. Only kill -9 {} stops this.", std::process::id()));
    let deleted = delete(rig).await;
    let (left, why) = match (deleted, rig.google.existing(&rig.subject).await) {
        (Ok(()), Ok(left)) if left.is_empty() => {
            say("  Google confirms that nothing is left.");
            return Ok(());
        }
        (Ok(()), Ok(left)) => (left, "not all is deleted".to_owned()),
        // Even what Google does not show may yet come of a call in flight.
        (Err(error), _) | (_, Err(error)) => {
            (rig.subject.resources().into(), format!("the deletion is not confirmed: {error:#}"))
        }
    };
    say(rig.sandbox.logs());
    let commands: Vec<_> = left.into_iter().map(|resource| resource.deletion).collect();
    bail!("{why}. What is left may be billed until you run:\n{}", commands.join("\n"))
}

/// Gives up only at the deadline.
async fn delete(rig: &Rig) -> anyhow::Result<()> {
    let mut progress = Progress::new();
    loop {
        let round = try_deleting(rig, &mut progress).await;
        if matches!(round, Ok(true)) {
            return Ok(());
        }
        if let Err(late) = progress.wait().await {
            return Err(round.err().unwrap_or(late));
        }
    }
}

/// Whether every object is gone.
async fn try_deleting(rig: &Rig, progress: &mut Progress) -> anyhow::Result<bool> {
    // A crash, or a signal that was sent to every process, must not leave the cluster behind.
    let Rig { sandbox, objects, subject, .. } = rig;
    let kubernetes = [&sandbox.management.etcd, &sandbox.management.api_server];
    for process in kubernetes.into_iter().chain(sandbox.services().map(|it| &**it)) {
        if process.exit_status().is_some() {
            process.restart()?;
        }
    }
    progress.show(&rig.members().await?);
    // The Cluster takes its parts with it, in order. Any that outlast it never had an owner.
    for kind in [Kind::CLUSTER, Kind::MACHINE_POOL, Kind::POOL, Kind::CONTROL_PLANE, Kind::INFRASTRUCTURE] {
        if let Some(object) = objects.stored(&subject.object(kind)).await? {
            objects.delete(&object).await?;
            return Ok(false);
        }
    }
    Ok(true)
}
