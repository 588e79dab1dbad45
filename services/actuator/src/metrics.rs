//! What the actuator counts.

use std::{any::type_name, sync::Arc, time::Duration};

use capgke_plan::step::Method;
use capgke_runtime::{Metrics, Stage, Trace};
use prometheus_client::metrics::{counter::Counter, family::Family, histogram::Histogram};

use crate::{
    google::{Failure, Kind, Service},
    worker::Shop,
};

type Waits = Family<[(&'static str, &'static str); 1], Histogram, fn() -> Histogram>;

#[derive(Clone)]
pub struct CallMeters {
    calls: Family<[(&'static str, String); 3], Counter>,
    waits: Waits,
}

/// A method of one of Google's APIs. Both names come from the code, never from input, which keeps labels bounded.
#[derive(Clone)]
pub struct Call {
    service: &'static str,
    method: String,
}

pub fn register(metrics: &Metrics, shop: &Arc<Shop>) {
    let CallMeters { calls, waits } = shop.google.meters().clone();
    metrics.register("google_calls", "Calls to Google, by HTTP status or by why there was none", calls);
    metrics.register("rate_limit_wait_seconds", "Waits for a project's rate limit", waits);
    metrics.register("stream_connections", "Times that a leader admitted this actuator", shop.link.opened.clone());
    let shop = Arc::downgrade(shop);
    metrics.collect(move |scrape| {
        let Some(shop) = shop.upgrade() else { return };
        scrape.gauge("leased", "Whether this actuator may start writes", u32::from(shop.link.is_leased()));
        scrape.gauge("waiting_reports", "Reports that wait for room in the stream", shop.link.waiting_reports());
    });
}

impl Default for CallMeters {
    fn default() -> Self {
        let waits = Waits::new_with_constructor(|| Histogram::new([0.01, 0.1, 1.0, 5.0, 15.0, 60.0]));
        for limit in ["read", "write"] {
            waits.get_or_create_owned(&[("limit", limit)]);
        }
        Self { calls: Family::default(), waits }
    }
}

impl CallMeters {
    /// Counts a call, and gives it a span if it has a cause. Also answers with that span's place.
    pub async fn observe<T>(
        &self,
        Call { service, method }: Call,
        cause: &Trace,
        subject: &str,
        call: impl Future<Output = Result<T, Failure>>,
    ) -> (Result<T, Failure>, Trace) {
        let stage: Stage = cause.stage(format_args!("{service}/{method}")).with("google.resource", subject);
        let outcome = call.await;
        let (code, trace) = (code(&outcome), stage.trace());
        stage.with("google.code", &code).end(&outcome);
        self.calls.get_or_create(&[("api", service.to_owned()), ("method", method), ("code", code)]).inc();
        (outcome, trace)
    }

    pub fn waited(&self, limit: &'static str, time: Duration) {
        self.waits.get_or_create(&[("limit", limit)]).observe(time.as_secs_f64());
    }
}

fn code<T>(outcome: &Result<T, Failure>) -> String {
    match outcome {
        Ok(_) => "200".to_owned(),
        Err(Failure { code: Some(code), .. }) => code.to_string(),
        Err(Failure { kind: Kind::Unauthenticated, .. }) => "no_token".to_owned(),
        Err(Failure { kind: Kind::Postponed, .. }) => "not_sent".to_owned(),
        Err(_) => "no_answer".to_owned(),
    }
}

impl Call {
    /// The method that a request builder of Google's clients calls.
    pub fn of<R>(_: &R) -> Self {
        let path = type_name::<R>();
        let service = path.split("::").next().unwrap_or_default();
        Self {
            service: service.trim_start_matches("google_cloud_").trim_end_matches("_v1").trim_end_matches("_v3"),
            method: path.rsplit("::").next().unwrap_or_default().to_owned(),
        }
    }

    pub fn compute(method: &str) -> Self {
        Self { service: "compute", method: method.to_owned() }
    }

    pub fn write(service: Service, method: Method) -> Self {
        let service = match service {
            Service::Gke => "container",
            Service::Compute => "compute",
            Service::Tags => "resourcemanager",
        };
        Self { service, method: format!("{method:?}") }
    }
}
