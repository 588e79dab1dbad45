use std::time::{Duration, Instant};

use anyhow::bail;

/// Generous, because it only decides how long a failure takes on a busy machine.
const DEADLINE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Polls `check` until it gives a value or an error.
pub(crate) async fn until<T>(
    what: &str,
    mut check: impl AsyncFnMut() -> anyhow::Result<Option<T>>,
) -> anyhow::Result<T> {
    let started = Instant::now();
    while let Some(left) = DEADLINE.checked_sub(started.elapsed()) {
        let Ok(answer) = tokio::time::timeout(left, check()).await else { break };
        if let Some(value) = answer? {
            return Ok(value);
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
    bail!("waited {} s for {what}", DEADLINE.as_secs())
}
