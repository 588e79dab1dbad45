//! Reads that many workers share: one fetch serves everyone for whom it is new enough.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::Failure;
use crate::clock::Pace;

/// Entries that nobody has asked for in so many idle intervals are dropped.
const UNUSED: u32 = 4;

/// A value, and when the read that gave it began.
#[derive(Clone)]
pub struct Dated<T> {
    pub value: T,
    pub since: Instant,
}

/// The last read of each name.
pub struct Shared<T>(Mutex<Entries<T>>);

/// Locked for the length of a fetch, which is how others come to wait for it.
type Guarded<T> = Arc<tokio::sync::Mutex<Slot<T>>>;

struct Entries<T> {
    /// With the time of the last use.
    by_name: HashMap<String, (Instant, Guarded<T>)>,
    swept: Option<Instant>,
}

struct Slot<T> {
    read: Option<Dated<T>>,
    /// The last failure, how many there have been in a row, and when to try again.
    failure: Option<(Failure, u32, Instant)>,
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { by_name: HashMap::new(), swept: None }))
    }
}

impl<T: Clone> Shared<T> {
    /// A read that began no earlier than `since`. After a failure, that failure stands in while it backs off.
    pub async fn get<F>(
        &self,
        pace: &Pace,
        name: &str,
        since: Instant,
        fetch: impl FnOnce() -> F,
    ) -> Result<Dated<T>, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
    {
        let slot = self.slot(pace, name);
        let mut slot = slot.lock().await;
        let began = Instant::now();
        match (&slot.read, &slot.failure) {
            (Some(read), _) if read.since >= since => return Ok(read.clone()),
            (_, Some((failure, _, retry))) if began < *retry => return Err(failure.clone()),
            _ => {}
        }
        // Boxed, as most callers only wait, and a call is large.
        match Box::pin(fetch()).await {
            Ok(value) => {
                slot.failure = None;
                Ok(slot.read.insert(Dated { value, since: began }).clone())
            }
            Err(failure) => {
                let count = slot.failure.as_ref().map_or(0, |(_, count, _)| count.saturating_add(1));
                slot.failure = Some((failure.clone(), count, Instant::now() + pace.backoff(count).min(pace.idle / 2)));
                Err(failure)
            }
        }
    }

    /// The same, for a large value that is soon out of date. It is dropped a moment after it has been fetched.
    pub async fn get_briefly<F>(
        &self,
        pace: &Pace,
        name: &str,
        since: Instant,
        fetch: impl FnOnce() -> F,
    ) -> Result<Dated<T>, Failure>
    where
        F: Future<Output = Result<T, Failure>>,
        T: Send + 'static,
    {
        let fetch = || async {
            let value = fetch().await?;
            let (slot, fetched, life) = (self.slot(pace, name), Instant::now(), pace.list_life());
            tokio::spawn(async move {
                tokio::time::sleep(life).await;
                slot.lock().await.read.take_if(|read| read.since <= fetched);
            });
            Ok(value)
        };
        self.get(pace, name, since, fetch).await
    }

    /// The last read, if it is at hand. Looking does not keep it from being dropped.
    pub fn peek(&self, name: &str) -> Option<Dated<T>> {
        self.0.lock().by_name.get(name)?.1.try_lock().ok()?.read.clone()
    }

    pub fn remove(&self, name: &str) {
        self.0.lock().by_name.remove(name);
    }

    fn slot(&self, pace: &Pace, name: &str) -> Guarded<T> {
        let (mut entries, now) = (self.0.lock(), Instant::now());
        if entries.swept.is_none_or(|swept| now - swept > pace.idle) {
            entries.by_name.retain(|_, (used, slot)| now - *used < pace.idle * UNUSED || Arc::strong_count(slot) > 1);
            entries.swept = Some(now);
        }
        if let Some((used, slot)) = entries.by_name.get_mut(name) {
            *used = now;
            return slot.clone();
        }
        let slot = Arc::new(tokio::sync::Mutex::new(Slot { read: None, failure: None }));
        entries.by_name.insert(name.to_owned(), (now, slot.clone()));
        slot
    }
}

/// Tells when so many things of a project are being read that one list is cheaper than a call for each.
#[derive(Default)]
pub struct Crowd(Mutex<HashMap<String, Vec<(String, Instant)>>>);

impl Crowd {
    const SIZE: usize = 3;

    /// Notes a wish to read something, and says whether enough others have had one within the span.
    pub fn joins(&self, project: &str, name: &str, span: Duration) -> bool {
        let (mut projects, now) = (self.0.lock(), Instant::now());
        let recent = projects.entry(project.to_owned()).or_default();
        recent.retain(|(other, when)| other != name && now - *when < span);
        recent.truncate(Self::SIZE - 1);
        recent.insert(0, (name.to_owned(), now));
        recent.len() == Self::SIZE
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::{super::Kind, *};

    #[tokio::test]
    async fn one_fetch_serves_all_for_whom_it_is_new_enough() {
        let (shared, fetches) = (Shared::default(), AtomicU32::new(0));
        let pace = Pace::new(Duration::from_secs(60), Duration::from_secs(600));
        let fetch = || async {
            tokio::task::yield_now().await;
            Ok(fetches.fetch_add(1, Ordering::Relaxed))
        };
        let reads = futures::future::join_all([(); 5].map(|()| shared.get(&pace, "a", pace.origin(), fetch))).await;
        assert!(reads.iter().all(|read| read.as_ref().unwrap().value == 0));
        assert_eq!(shared.get(&pace, "a", Instant::now(), fetch).await.unwrap().value, 1);
    }

    #[tokio::test(start_paused = true)]
    async fn a_brief_read_is_dropped_after_its_own_life_and_not_after_an_earlier_one() {
        let (shared, pace) = (Shared::default(), Pace::new(Duration::from_secs(1), Duration::from_secs(30)));
        let mut kept = Vec::new();
        for value in [Some(1), Some(2), None] {
            if let Some(value) = value {
                shared.get_briefly(&pace, "a", Instant::now(), || async { Ok(value) }).await.unwrap();
            }
            tokio::time::sleep(pace.list_life() * 3 / 4).await;
            kept.push(shared.peek("a").map(|read| read.value));
        }
        assert_eq!(kept, [Some(1), Some(2), None]);
    }

    #[tokio::test]
    async fn a_failure_is_not_fetched_again_at_once_and_spoils_only_its_name() {
        let (shared, pace) = (Shared::default(), Pace::new(Duration::from_secs(60), Duration::from_secs(600)));
        let failure = Failure::new(Kind::Refused, "no");
        assert!(shared.get(&pace, "a", Instant::now(), || async { Err(failure.clone()) }).await.is_err());
        assert_eq!(shared.get(&pace, "a", Instant::now(), || async { Ok(1) }).await.err(), Some(failure));
        assert_eq!(shared.get(&pace, "b", Instant::now(), || async { Ok(1) }).await.unwrap().value, 1);
    }
}
