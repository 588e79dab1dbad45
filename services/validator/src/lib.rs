//! Answers admission webhooks, and the Validation API. It holds no state and has no client.

mod admission;
mod hooks;
mod metrics;
mod request;
mod response;
#[cfg(test)]
mod tests;
mod validation;

use std::{net::SocketAddr, time::Duration};

use anyhow::Context;
use axum::ServiceExt;
use capgke_runtime::{Clients, FeatureGates, Service, ServiceArgs, listen_address};

use crate::{admission::Policy, hooks::Hooks};

/// How long open reviews may take to finish after a signal.
const DRAIN_TIME: Duration = Duration::from_secs(5);

// The flags of `capgke validator`.
#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// Where to answer the API server's admission reviews
    #[arg(long, env = "CAPGKE_LISTEN", value_name = "ADDRESS")]
    #[arg(default_value = "0.0.0.0:9443", value_parser = listen_address)]
    pub listen: SocketAddr,

    /// Where to serve gRPC
    #[arg(long, env = "CAPGKE_API_LISTEN", value_name = "ADDRESS")]
    #[arg(default_value = "0.0.0.0:9445", value_parser = listen_address)]
    pub api_listen: SocketAddr,

    /// Which kinds may be created: GKE for the managed kinds and their templates, MachinePool for GCPMachinePool
    #[arg(long, env = "CAPGKE_FEATURE_GATES", value_name = "GATES", default_value_t)]
    pub feature_gates: FeatureGates,

    /// Hosts or URLs that serviceEndpoints may name besides Google's own, separated by commas
    #[arg(long, env = "CAPGKE_ALLOWED_ENDPOINTS", value_name = "HOSTS", value_delimiter = ',')]
    pub allowed_endpoints: Vec<String>,

    #[command(flatten)]
    pub service: ServiceArgs,
}

/// Serves until SIGTERM or SIGINT.
pub async fn run(args: Args) -> anyhow::Result<()> {
    let service = Service::start("validator", &args.service).await?;
    let reviews = service.certificates.listen_buffered(args.listen, Clients::Anyone).await.context("--listen")?;
    let api = service.certificates.listen(args.api_listen, Clients::Anyone).await.context("--api-listen")?;
    tracing::info!(admission = %reviews.address(), api = %api.address(), gates = %args.feature_gates, "listening");

    let validation = validation::serve(args.allowed_endpoints.clone(), api, service.shutdown.clone());
    let policy = Policy { gates: args.feature_gates, allowed_endpoints: args.allowed_endpoints };
    let hooks = Hooks::new(policy, &service.metrics);
    let hooks = tower::service_fn(move |request| hooks.clone().serve(request));
    let serving = axum::serve(reviews, hooks.into_make_service())
        .with_graceful_shutdown(service.shutdown.clone().cancelled_owned());
    let admission = async {
        let overdue = async {
            service.shutdown.cancelled().await;
            tokio::time::sleep(DRAIN_TIME).await;
        };
        tokio::select! {
            served = serving => served.context("the admission server stopped"),
            () = overdue => Ok(()),
        }
    };
    service.readiness.set(true);
    tokio::try_join!(admission, validation)?;
    Ok(())
}
