//! Compute's JSON over HTTP: one exchange, and lists that come in pages.

use std::collections::BTreeMap;

use capgke_plan::name;
use futures::FutureExt;
use reqwest::{Method, RequestBuilder};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    google::{Account, Failure, Kind, clients, failure},
    metrics::Call,
};

/// More pages than this, of 500 items each, mean that the tokens are going round in circles.
const MAX_PAGES: usize = 1000;

/// The one read that is not a GET.
const LIST_MACHINES: &str = "ListManagedInstances";

/// A list, or its part for one zone or region. Some name their items after their kind.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page<Items: Default> {
    #[serde(default, alias = "managedInstances", alias = "instanceGroupManagers")]
    #[serde(alias = "instances", alias = "networkEndpointGroups")]
    items: Items,
    #[serde(default)]
    next_page_token: String,
}

/// Sends a request with the credentials of the call in progress.
pub async fn exchange<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, Failure> {
    serde_json::from_slice(&reply_to(request).await?).map_err(|error| Failure::caused_by(Kind::Uncertain, &error))
}

async fn reply_to(request: RequestBuilder) -> Result<bytes::Bytes, Failure> {
    let lost = |error: reqwest::Error| {
        let was_never_sent = error.is_connect() || error.is_builder();
        Failure::caused_by(if was_never_sent { Kind::Refused } else { Kind::Uncertain }, &error)
    };
    let reply = request.headers(clients::headers()).send().await.map_err(lost)?;
    let (status, body) = (reply.status(), reply.bytes().await.map_err(lost)?);
    if status.is_success() { Ok(body) } else { Err(failure::of_reply(status.as_u16(), body)) }
}

impl Account {
    pub(super) async fn request(&self, verb: Method, path: &str) -> Result<RequestBuilder, Failure> {
        let (client, root) = self.clients.compute().await?;
        Ok(client.request(verb, format!("{root}/compute/v1/{path}")))
    }

    pub(super) async fn get<T: DeserializeOwned + Send>(&self, method: &str, path: &str) -> Result<T, Failure> {
        self.ask(method, path, "").await
    }

    pub(super) async fn list_global<T: DeserializeOwned + Send, R>(
        &self,
        project: &str,
        collection: &str,
        keep: impl Fn(T) -> Option<R>,
    ) -> Result<Vec<R>, Failure> {
        let path = format!("projects/{project}/global/{collection}");
        self.pages("List", &path, |items: Vec<T>| items.into_iter().filter_map(&keep).collect()).await
    }

    pub(super) async fn list_everywhere<T: DeserializeOwned + Send, R>(
        &self,
        project: &str,
        collection: &str,
        keep: impl Fn(T) -> Option<R>,
    ) -> Result<Vec<R>, Failure> {
        let keep = |scopes: BTreeMap<String, Page<Vec<T>>>| {
            scopes.into_values().flat_map(|scope| scope.items).filter_map(&keep).collect()
        };
        self.pages("AggregatedList", &format!("projects/{project}/aggregated/{collection}"), keep).await
    }

    pub(super) async fn list_managed_instances<T: DeserializeOwned + Send, R>(
        &self,
        group: &str,
        keep: impl Fn(T) -> Option<R>,
    ) -> Result<Vec<R>, Failure> {
        let path = format!("{group}/listManagedInstances");
        self.pages(LIST_MACHINES, &path, |items: Vec<T>| items.into_iter().filter_map(&keep).collect()).await
    }

    /// What `keep` takes from each page. Every page is a call of its own.
    async fn pages<Items: Default + DeserializeOwned + Send, R>(
        &self,
        method: &str,
        path: &str,
        keep: impl Fn(Items) -> Vec<R>,
    ) -> Result<Vec<R>, Failure> {
        let (mut token, mut all) = (String::new(), Vec::new());
        for _ in 0..MAX_PAGES {
            let page: Page<Items> = self.ask(method, path, &token).await?;
            all.extend(keep(page.items));
            token = page.next_page_token;
            if token.is_empty() {
                return Ok(all);
            }
        }
        Err(Failure::new(Kind::Refused, "The list does not end."))
    }

    async fn ask<T: DeserializeOwned + Send>(&self, method: &str, path: &str, page: &str) -> Result<T, Failure> {
        let attempt = || async {
            let request = match method {
                // Google wants a length with every POST.
                LIST_MACHINES => self.request(Method::POST, path).await?.json(&serde_json::Map::new()),
                _ => self.request(Method::GET, path).await?,
            };
            exchange(if page.is_empty() { request } else { request.query(&[("pageToken", page)]) }).await
        };
        self.read_patiently(name::project(path), Call::compute(method), || attempt().boxed()).await
    }
}
