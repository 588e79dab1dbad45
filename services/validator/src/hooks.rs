//! The webhooks' paths, and the limits on what they read.

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{DefaultBodyLimit, FromRequest, Request as HttpRequest},
    http::{
        HeaderValue, Method, StatusCode,
        header::{ALLOW, CONTENT_TYPE},
    },
    response::{IntoResponse, Response as HttpResponse},
};
use capgke_rules::Kind;
use capgke_runtime::{Metrics, Stage, Trace};
use serde::Serialize;
use tokio::sync::Semaphore;

use crate::{
    admission::{Phase, Policy},
    metrics::{Meter, Reviews},
    request::{Addressee, Request, parse},
    response::{Reply, Response, status},
};

/// Two objects at the API server's limit of 3 MiB, and their envelope.
pub const MAX_REVIEW_MIB: usize = 7;
/// In progress at once. Small ones need no place, so that clients which stall cannot keep the usual reviews out.
pub const MAX_LARGE_REVIEWS: usize = 64;
/// The API server waits no longer than this for any webhook.
const READ_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_CAUSE_LENGTH: usize = 300;
/// A larger review gets a thread of its own, so that it holds up no other.
pub const MAX_INLINE_BYTES: u64 = 128 << 10;

/// For a request that cannot be answered with an AdmissionReview.
type Refusal = (StatusCode, String);

/// All the webhooks. They are few, so a list finds them, with none of the layers of a router.
pub struct Hooks(Vec<(String, Arc<Hook>)>);

struct Hook {
    phase: Phase,
    kind: Kind,
    policy: Arc<Policy>,
    places: Arc<Semaphore>,
    meter: Meter,
}

impl Hooks {
    pub fn new(policy: Policy, metrics: &Metrics) -> Arc<Self> {
        let reviews = Reviews::register(metrics);
        let (policy, places) = (Arc::new(policy), Arc::new(Semaphore::new(MAX_LARGE_REVIEWS)));
        let hook = |(phase, kind): (Phase, Kind)| {
            let path =
                format!("/{}-infrastructure-cluster-x-k8s-io-v1beta1-{}", phase.name(), kind.name().to_lowercase());
            let meter = reviews.meter(phase, kind);
            (path, Arc::new(Hook { phase, kind, policy: policy.clone(), places: places.clone(), meter }))
        };
        let mutating = Kind::ALL.into_iter().filter(|kind| kind.has_defaults()).map(|kind| (Phase::Mutate, kind));
        Arc::new(Self(mutating.chain(Kind::ALL.map(|kind| (Phase::Validate, kind))).map(hook).collect()))
    }

    pub async fn serve(self: Arc<Self>, request: HttpRequest) -> Result<HttpResponse, Infallible> {
        let path = request.uri().path();
        Ok(match self.0.iter().find(|(own, _)| own == path) {
            Some((_, hook)) if request.method() == Method::POST => hook.serve(request).await,
            Some(_) => (StatusCode::METHOD_NOT_ALLOWED, [(ALLOW, "POST")]).into_response(),
            None => StatusCode::NOT_FOUND.into_response(),
        })
    }
}

impl Hook {
    async fn serve(self: &Arc<Self>, request: HttpRequest) -> HttpResponse {
        // The API server sends a trace's context if it has tracing on.
        let cause = request.headers().get("traceparent").and_then(|value| value.to_str().ok()).map(Trace::new);
        let stage = cause.map_or_else(|| Stage::root(self.phase.name()), |cause| cause.stage(self.phase.name()));
        let began = Instant::now();
        let reply = self.take_in(request).await;
        let is_allowed = reply.as_ref().is_ok_and(|reply| reply.response.allowed);
        self.meter.note(is_allowed, began.elapsed());
        drop(stage.with("kind", self.kind.name()).with("allowed", is_allowed));
        match reply {
            Ok(reply) => json(StatusCode::OK, &reply),
            // With no uid there can be no AdmissionReview. The API server shows this message and refuses the request.
            Err((code, message)) => json(code, &status(code, &message, None)),
        }
    }

    async fn take_in(self: &Arc<Self>, request: HttpRequest) -> Result<Reply, Refusal> {
        if request.body().size_hint().upper().is_some_and(|length| length <= MAX_INLINE_BYTES) {
            return self.answer(&read(request).await?);
        }
        let place = self.places.clone().try_acquire_owned().map_err(|_| {
            (StatusCode::TOO_MANY_REQUESTS, format!("{MAX_LARGE_REVIEWS} large reviews are in progress: try again"))
        })?;
        let (hook, body) = (self.clone(), read(request).await?);
        // The thread keeps the place, since it goes on if the caller hangs up.
        let answer = tokio::task::spawn_blocking(move || (hook.answer(&body), place).0).await;
        answer.map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "the review could not be judged".to_owned()))?
    }

    fn answer(&self, body: &[u8]) -> Result<Reply, Refusal> {
        match parse::<Request>(body) {
            Ok(mut request) => Ok(self.policy.answer(self.phase, self.kind, &mut request).to(request.uid)),
            Err(error) => {
                let message = format!("the AdmissionReview is malformed: {:.MAX_CAUSE_LENGTH$}", error.to_string());
                match parse(body) {
                    Ok(Addressee { uid }) => Ok(Response::refused(StatusCode::BAD_REQUEST, &message).to(uid)),
                    Err(_) => Err((StatusCode::BAD_REQUEST, message)),
                }
            }
        }
    }
}

fn json(code: StatusCode, body: &impl Serialize) -> HttpResponse {
    // Only a map with keys that are not strings fails to become JSON.
    let mut response = HttpResponse::new(Body::from(serde_json::to_vec(body).unwrap_or_default()));
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

async fn read(mut request: HttpRequest) -> Result<Bytes, Refusal> {
    DefaultBodyLimit::max(MAX_REVIEW_MIB << 20).apply(&mut request);
    match tokio::time::timeout(READ_TIMEOUT, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            Err((rejection.status(), format!("the AdmissionReview is larger than {MAX_REVIEW_MIB} MiB")))
        }
        Ok(Err(rejection)) => Err((rejection.status(), rejection.body_text())),
        Err(_) => {
            Err((StatusCode::REQUEST_TIMEOUT, format!("the AdmissionReview took over {READ_TIMEOUT:?} to arrive")))
        }
    }
}
