//! Every period of the two leases, from one duration. Each process counts on its own clock only.

use std::{str::FromStr, time::Duration};

use k8s_openapi::api::coordination::v1::Lease;
use tokio::time::Instant;

const MAX_SECONDS: u16 = 3600;

/// The duration of the Lease, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing(u16);

impl FromStr for Timing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let whole = text.parse::<jiff::SignedDuration>().ok().filter(|duration| duration.subsec_nanos() == 0);
        let seconds = whole.and_then(|duration| u16::try_from(duration.as_secs()).ok());
        let seconds = seconds.filter(|seconds| (1..=MAX_SECONDS).contains(seconds));
        seconds.map(Self).ok_or_else(|| "expected whole seconds from 1s to 1h, such as 15s".to_owned())
    }
}

impl Timing {
    pub(crate) fn seconds(self) -> i32 {
        self.0.into()
    }

    pub(crate) fn lease(self) -> Duration {
        Duration::from_secs(self.0.into())
    }

    /// How long after sending a renewal the leader gives out leases and permits.
    pub(crate) fn freshness(self) -> Duration {
        self.lease() * 6 / 15
    }

    pub(crate) fn actuator_lease(self) -> Duration {
        self.lease() * 8 / 15
    }

    /// With a margin for clocks that run at different rates, and for a write that had just started.
    pub(crate) fn actuator_lease_surely_over(self) -> Duration {
        self.lease() * 9 / 15
    }

    pub(crate) fn renewal(self) -> Duration {
        self.lease() * 2 / 15
    }

    /// How often a standby looks at the Lease.
    pub(crate) fn poll(self) -> Duration {
        (self.lease() / 30).min(Duration::from_millis(500))
    }

    /// If the Lease can be taken now: from when projects may be granted. `unchanged_since` is when this process first
    /// saw it as it is; without that, it has never seen one.
    pub(crate) fn opening(
        self,
        lease: Option<&Lease>,
        unchanged_since: Option<Instant>,
        now: Instant,
    ) -> Option<Instant> {
        let Some(since) = unchanged_since else { return Some(now) };
        let spec = lease.and_then(|lease| lease.spec.as_ref());
        // Its last holder may have had another --lease-duration.
        let theirs = spec.and_then(|spec| u16::try_from(spec.lease_duration_seconds?).ok()).map_or(self, Self);
        // A short wait lets each actuator ask for the projects that it knows.
        let soon = now + self.lease() / 10;
        if spec.is_some_and(|spec| spec.holder_identity.as_deref().is_none_or(str::is_empty)) {
            return Some(soon.max(since + theirs.actuator_lease_surely_over()));
        }
        // No grant is good any more.
        (now >= since + theirs.lease()).then_some(soon)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_last_lease_of_a_silent_leader_ends_before_another_can_lead() {
        for timing in (1..=MAX_SECONDS).map(Timing) {
            assert!(timing.freshness() + timing.actuator_lease() < timing.lease());
            assert!(timing.actuator_lease() < timing.actuator_lease_surely_over());
            assert!(timing.renewal() * 2 < timing.freshness());
        }
    }

    #[test]
    fn a_lease_is_taken_when_new_released_or_unchanged_for_its_own_duration() {
        let (timing, start) = (Timing(15), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        let lease = |holder: &str| -> Lease {
            serde_json::from_value(json!({"spec": {"holderIdentity": holder, "leaseDurationSeconds": 30}})).unwrap()
        };
        assert_eq!(timing.opening(None, None, start), Some(start));
        assert_eq!(timing.opening(Some(&lease("")), Some(start), start), Some(at(18_000)));
        assert_eq!(timing.opening(Some(&lease("")), Some(start), at(20_000)), Some(at(21_500)));
        assert_eq!(timing.opening(Some(&lease("other")), Some(start), at(29_999)), None);
        assert_eq!(timing.opening(Some(&lease("other")), Some(start), at(30_000)), Some(at(31_500)));
        assert_eq!(timing.opening(None, Some(start), at(14_999)), None, "a deleted Lease may still have a leader");
    }

    #[test]
    fn a_duration_is_whole_seconds() {
        assert_eq!("1m".parse(), Ok(Timing(60)));
        for text in ["", "0s", "1.5s", "-15s", "2h", "15"] {
            assert!(text.parse::<Timing>().unwrap_err().contains("such as 15s"), "{text}");
        }
    }
}
