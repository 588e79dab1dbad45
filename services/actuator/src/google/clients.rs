//! Google's clients, built on first use. One client serves every identity, and so does its pool of connections.

use std::{collections::HashMap, sync::Arc};

use capgke_api::{
    cluster::ServiceEndpoints,
    endpoints::{self, Service},
};
use google_cloud_auth::credentials::{CacheableResource, CredentialsProvider, EntityTag};
use google_cloud_container_v1::client::ClusterManager;
use google_cloud_gax::{error::CredentialsError, retry_policy::NeverRetry};
use google_cloud_iam_credentials_v1::client::IAMCredentials;
use google_cloud_resourcemanager_v3::client::{TagBindings, TagValues};
use http::{Extensions, HeaderMap};
use parking_lot::Mutex;
use reqwest::redirect::Policy;
use tokio::sync::OnceCell;

use super::{Failure, GoogleArgs, Kind};

tokio::task_local! {
    static HEADERS: HeaderMap;
}

/// Runs a call with these credentials.
pub async fn with_headers<T>(headers: HeaderMap, call: impl Future<Output = T>) -> T {
    HEADERS.scope(headers, call).await
}

/// The credentials of the call in progress.
pub fn headers() -> HeaderMap {
    HEADERS.try_with(HeaderMap::clone).unwrap_or_default()
}

#[derive(Debug)]
struct OfTheCall;

impl CredentialsProvider for OfTheCall {
    async fn headers(&self, _: Extensions) -> Result<CacheableResource<HeaderMap>, CredentialsError> {
        Ok(CacheableResource::New { entity_tag: EntityTag::new(), data: headers() })
    }
}

/// Where each service is, if not at its usual host.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Endpoints {
    compute: Option<String>,
    container: Option<String>,
    iam: Option<String>,
    resource_manager: Option<String>,
}

impl Endpoints {
    /// A spec's endpoints receive our credentials, so they are checked here as well as at admission.
    pub fn choose(spec: Option<&ServiceEndpoints>, args: &GoogleArgs) -> Result<Self, String> {
        let choose = |service: Service| {
            let url = spec.and_then(|spec| spec.get(service));
            let checked = url.map(|url| endpoints::check(service, url, &args.allowed_endpoints)).transpose();
            let checked = checked.map_err(|why| format!("spec.serviceEndpoints.{service}: {why}"))?;
            Ok::<_, String>(
                args.google_endpoint.as_ref().map(|url| url.as_str().trim_end_matches('/').to_owned()).or(checked),
            )
        };
        Ok(Self {
            compute: choose(Service::Compute)?,
            container: choose(Service::Container)?,
            iam: choose(Service::Iam)?,
            resource_manager: choose(Service::ResourceManager)?,
        })
    }
}

/// By default the clients would silently send a PUT or a DELETE again.
macro_rules! build {
    ($client:ty, $endpoint:expr) => {
        async {
            let mut builder = <$client>::builder().with_credentials(OfTheCall).with_retry_policy(NeverRetry);
            if let Some(endpoint) = $endpoint {
                builder = builder.with_endpoint(endpoint);
            }
            builder.build().await.map_err(|error| Failure::caused_by(Kind::Refused, &error))
        }
    };
}

macro_rules! clients {
    ($($name:ident: $client:ty = $service:ident,)*) => {
        pub struct Clients {
            endpoints: Endpoints,
            /// The tags of a cluster are served only in its own location.
            tag_bindings: Mutex<HashMap<String, Arc<OnceCell<TagBindings>>>>,
            compute: OnceCell<reqwest::Client>,
            $($name: OnceCell<$client>,)*
        }

        impl Clients {
            pub fn new(endpoints: Endpoints) -> Self {
                Self { endpoints, tag_bindings: Mutex::default(), compute: OnceCell::new(), $($name: OnceCell::new(),)* }
            }

            $(pub async fn $name(&self) -> Result<&$client, Failure> {
                self.$name.get_or_try_init(|| build!($client, &self.endpoints.$service)).await
            })*
        }
    };
}

clients! {
    gke: ClusterManager = container,
    iam: IAMCredentials = iam,
    tag_values: TagValues = resource_manager,
}

impl Clients {
    pub async fn tag_bindings(&self, location: &str) -> Result<TagBindings, Failure> {
        if !location.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(Failure::new(Kind::Refused, format!("{location:?} is not a location")));
        }
        let cell = self.tag_bindings.lock().entry(location.to_owned()).or_default().clone();
        let usual = || format!("https://{location}-cloudresourcemanager.googleapis.com");
        let endpoint = self.endpoints.resource_manager.clone().unwrap_or_else(usual);
        cell.get_or_try_init(|| build!(TagBindings, Some(endpoint))).await.cloned()
    }

    /// With the URL of Compute's host.
    pub async fn compute(&self) -> Result<(&reqwest::Client, &str), Failure> {
        // As in the SDKs: with HTTP/2, one connection that hangs would hold up every call.
        let build = || async { reqwest::Client::builder().http1_only().redirect(Policy::none()).build() };
        let client =
            self.compute.get_or_try_init(build).await.map_err(|error| Failure::caused_by(Kind::Refused, &error))?;
        Ok((client, self.endpoints.compute.as_deref().unwrap_or("https://compute.googleapis.com")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_that_got_past_admission_is_still_refused_and_not_quoted() {
        let choose = |url: &str, allowed: &str| {
            let spec = ServiceEndpoints { iam: Some(url.to_owned()), ..ServiceEndpoints::default() };
            let args = GoogleArgs { allowed_endpoints: vec![allowed.to_owned()], ..GoogleArgs::default() };
            Endpoints::choose(Some(&spec), &args).map(|endpoints| endpoints.iam)
        };
        assert_eq!(choose("https://proxy.test/", "proxy.test"), Ok(Some("https://proxy.test".to_owned())));
        for url in ["https://other.test", "https://user:password@proxy.test"] {
            let why = choose(url, "proxy.test").unwrap_err();
            assert!(why.starts_with("spec.serviceEndpoints.iam: must be") && !why.contains(".test"), "{why}");
        }
    }
}
