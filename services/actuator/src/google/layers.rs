//! What every call to Google passes through: a project's rate limit and its turn, then a deadline, then the credentials.

use std::{
    num::NonZeroU32,
    sync::Arc,
    task::{Context, Poll},
    time::{Duration, Instant},
};

use backon::{ExponentialBuilder, Retryable};
use capgke_runtime::Trace;
use futures::{FutureExt, TryFutureExt, future::BoxFuture};
use governor::{Quota, RateLimiter, clock::Clock, middleware::NoOpMiddleware, state::keyed::HashMapStateStore};
use tower::{BoxError, Service, ServiceBuilder, ServiceExt, layer::layer_fn, service_fn};

use super::{Account, Failure, Kind, clients};
use crate::{
    metrics::{Call, CallMeters},
    turnstile::Turnstile,
};

/// Covers fetching the token too, which Google's clients do not.
pub const DEADLINE: Duration = Duration::from_secs(30);

/// Calls a second and burst, for each project. With the burst, writes stay under GKE's default quota of 600 a minute.
const WRITES: (u32, u32) = (8, 100);
const READS: (u32, u32) = (100, 500);

pub struct Limits {
    reads: Arc<Limit>,
    writes: Arc<Limit>,
    pub meters: CallMeters,
}

struct Limit {
    name: &'static str,
    limiter: RateLimiter<String, HashMapStateStore<String>, RuntimeClock, NoOpMiddleware<Instant>>,
    turnstile: Turnstile,
    meters: CallMeters,
}

/// The clock of every other timer in the actuator.
struct RuntimeClock;

impl Clock for RuntimeClock {
    type Instant = Instant;

    fn now(&self) -> Instant {
        tokio::time::Instant::now().into_std()
    }
}

impl Limit {
    async fn wait_for_room(&self, project: &String) {
        if self.limiter.check_key(project).is_err() {
            let began = tokio::time::Instant::now();
            while let Err(full) = self.limiter.check_key(project) {
                tokio::time::sleep_until(full.earliest_possible().into()).await;
            }
            self.meters.waited(self.name, began.elapsed());
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let meters = CallMeters::default();
        let limit = |name, (rate, burst)| {
            let [rate, burst] = [rate, burst].map(|count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
            let limiter = RateLimiter::hashmap_with_clock(Quota::per_second(rate).allow_burst(burst), RuntimeClock);
            Arc::new(Limit { name, limiter, turnstile: Turnstile::default(), meters: meters.clone() })
        };
        Self { reads: limit("read", READS), writes: limit("write", WRITES), meters }
    }
}

/// Holds a request back until its project has room for it.
#[derive(Clone)]
struct Throttle<S> {
    limiter: Arc<Limit>,
    project: String,
    inner: S,
}

impl<'a, S, T: 'a, R: Send + 'a> Service<BoxFuture<'a, T>> for Throttle<S>
where
    S: Service<BoxFuture<'a, T>, Response = R, Error = BoxError, Future: Send> + Clone + Send + 'a,
{
    type Response = R;
    type Error = BoxError;
    type Future = BoxFuture<'a, Result<R, BoxError>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: BoxFuture<'a, T>) -> Self::Future {
        let Self { limiter, project, inner } = self.clone();
        let call: Self::Future = inner.oneshot(request).boxed();
        async move {
            limiter.wait_for_room(&project).await;
            limiter.turnstile.pass(&project, || call).await
        }
        .boxed()
    }
}

fn layered<'a, T: Send + 'a>(
    limiter: &Arc<Limit>,
    project: &str,
    call: BoxFuture<'a, Result<T, Failure>>,
) -> BoxFuture<'a, Result<T, Failure>> {
    let mut stack = ServiceBuilder::new()
        .layer(layer_fn(|inner| Throttle { limiter: limiter.clone(), project: project.to_owned(), inner }))
        .timeout(DEADLINE)
        .service(service_fn(std::convert::identity));
    let failure = |error: BoxError| match error.downcast::<Failure>() {
        Ok(failure) => *failure,
        Err(_) => Failure::new(Kind::Uncertain, format!("Google did not answer within {} s.", DEADLINE.as_secs())),
    };
    stack.call(call).map(move |result| result.map_err(failure)).boxed()
}

impl Account {
    /// Sends a request of one of Google's clients that changes nothing.
    pub(super) async fn send<R: Clone + Sync, T: Send + 'static>(
        &self,
        project: &str,
        request: R,
        send: fn(R) -> BoxFuture<'static, google_cloud_gax::Result<T>>,
    ) -> Result<T, Failure> {
        self.read_patiently(project, Call::of(&request), || send(request.clone()).err_into().boxed()).await
    }

    /// Makes a call that changes nothing, and twice more if it is not answered.
    pub(super) async fn read_patiently<'a, T: Send + 'a>(
        &'a self,
        project: &str,
        name: Call,
        call: impl Fn() -> BoxFuture<'a, Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let attempt = || async {
            let call = layered(&self.limits.reads, project, self.authorised(call(), &|| true));
            self.limits.meters.observe(name.clone(), &Trace::current(), project, call).await.0
        };
        let backoff = ExponentialBuilder::new().with_min_delay(self.pace.busy / 4).with_max_times(2).with_jitter();
        attempt.retry(backoff).when(|failure| failure.kind == Kind::Uncertain).await
    }

    /// Makes a call once, if `may_start` holds at the last moment.
    pub(super) async fn write_once<'a, T: Send + 'a>(
        &'a self,
        project: &str,
        may_start: &'a (dyn Fn() -> bool + Sync),
        call: BoxFuture<'a, Result<T, Failure>>,
    ) -> Result<T, Failure> {
        layered(&self.limits.writes, project, self.authorised(call, may_start)).await
    }

    fn authorised<'a, T: Send + 'a>(
        &'a self,
        call: BoxFuture<'a, Result<T, Failure>>,
        may_start: &'a (dyn Fn() -> bool + Sync),
    ) -> BoxFuture<'a, Result<T, Failure>> {
        async move {
            let headers = self.headers().await?;
            if !may_start() {
                return Err(Failure::new(Kind::Postponed, "this actuator has lost touch with the watcher"));
            }
            let result = clients::with_headers(headers, call).await;
            if result.as_ref().is_err_and(|failure| failure.kind == Kind::Unauthenticated) {
                self.identity.forget();
            }
            result
        }
        .boxed()
    }
}
