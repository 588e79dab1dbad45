//! When to look at Google. Workers wake on a common grid, so that one read serves them all.

use std::time::Duration;

use tokio::time::Instant;

/// The longest wait after failures, in idle intervals.
const MAX_BACKOFF: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub busy: Duration,
    pub idle: Duration,
    origin: Instant,
}

impl Pace {
    pub fn new(busy: Duration, idle: Duration) -> Self {
        Self { busy, idle, origin: Instant::now() }
    }

    /// A time before every read.
    pub fn origin(&self) -> Instant {
        self.origin
    }

    /// The time so long ago, or the origin.
    pub fn ago(&self, span: Duration) -> Instant {
        Instant::now().checked_sub(span).unwrap_or(self.origin).max(self.origin)
    }

    /// The latest tick of a project's grid. Projects are spread over the interval.
    pub fn last_tick(&self, project: &str, interval: Duration) -> Instant {
        let (now, period) = (Instant::now(), interval.as_micros().max(1));
        let phase = u128::from(crate::hash(project));
        let past = ((now - self.origin).as_micros() + phase) % period;
        // A little early, so that rounding never puts a read of this tick before it.
        let past = Duration::from_micros(u64::try_from(past).unwrap_or_default() + 1);
        now.checked_sub(past).unwrap_or(self.origin)
    }

    pub fn next_tick(&self, project: &str, interval: Duration) -> Instant {
        self.last_tick(project, interval) + interval + Duration::from_micros(10)
    }

    /// How long a project's list is kept: long enough for all who woke at one tick.
    pub fn list_life(&self) -> Duration {
        self.busy * 2
    }

    /// How long to wait after so many failures in a row: two busy intervals, doubling.
    pub fn backoff(&self, failures: u32) -> Duration {
        self.busy.saturating_mul(2u32.saturating_pow(failures)).min(self.idle * MAX_BACKOFF)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backoff_doubles_from_two_seconds_to_five_minutes() {
        let pace = Pace::new(Duration::from_secs(1), Duration::from_secs(30));
        assert_eq!([1, 2, 3, 9, u32::MAX].map(|failures| pace.backoff(failures).as_secs()), [2, 4, 8, 300, 300]);
    }
}
