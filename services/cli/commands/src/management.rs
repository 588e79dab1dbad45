//! The management cluster, through the caller's kubeconfig.

use std::{io::ErrorKind, path::PathBuf, time::Duration};

use anyhow::Context;
use capgke_watcher::{manifest::Manifest, object::Kind};
use kube::{
    Client, Config, Resource,
    api::ListParams,
    config::{KubeConfigOptions, Kubeconfig, KubeconfigError},
    core::{ApiResource, DynamicObject, ObjectList, Request},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub const NO_KUBECONFIG: &str = "there is no kubeconfig for the management cluster; set KUBECONFIG";

/// The kinds that the commands read of a cluster.
pub const KINDS: [Kind; 5] = [Kind::Cluster, Kind::MachinePool, Kind::Infrastructure, Kind::ControlPlane, Kind::Pool];

/// The kinds of a cluster's own objects, in the order in which their steps run.
pub const MEMBERS: [Kind; 3] = [Kind::Infrastructure, Kind::ControlPlane, Kind::Pool];

#[derive(Debug, clap::Args)]
#[group(id = "management")]
pub struct Args {
    /// The management cluster's kubeconfig [default: KUBECONFIG, or ~/.kube/config].
    #[arg(long, env = "CAPGKE_KUBECONFIG", value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// The kubeconfig's context [default: its current one].
    #[arg(long, env = "CAPGKE_CONTEXT", value_name = "NAME")]
    context: Option<String>,
}

pub struct Management {
    pub client: Client,
    pub server: String,
}

impl Args {
    /// None if no kubeconfig is named and there is none in the usual place. A broken one is an error.
    pub async fn connect(&self) -> anyhow::Result<Option<Management>> {
        let is_named = self.kubeconfig.is_some()
            || self.context.is_some()
            || std::env::var_os("KUBECONFIG").is_some_and(|paths| !paths.is_empty());
        let kubeconfig = match self.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from) {
            Err(KubeconfigError::FindPath) if !is_named => return Ok(None),
            Err(KubeconfigError::ReadConfig(error, _)) if !is_named && error.kind() == ErrorKind::NotFound => {
                return Ok(None);
            }
            // A parser's message may quote a line, and with it a token.
            Err(KubeconfigError::ReadConfig(error, path)) => anyhow::bail!("cannot read {}: {error}", path.display()),
            other => other.ok().context("the kubeconfig is not valid; kubectl config view says why")?,
        };
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        let mut config =
            Config::from_custom_kubeconfig(kubeconfig, &options).await.context("cannot use the kubeconfig")?;
        (config.connect_timeout, config.read_timeout) = (Some(Duration::from_secs(10)), Some(Duration::from_secs(60)));
        let server = config.cluster_url.to_string();
        Ok(Some(Management { client: config.try_into().context("cannot use the kubeconfig")?, server }))
    }
}

/// A form in which objects can be listed.
pub trait Item: Clone + DeserializeOwned {
    const IS_METADATA: bool = false;
}

impl Item for Value {}

impl<const METADATA_ONLY: bool> Item for Manifest<METADATA_ONLY> {
    const IS_METADATA: bool = METADATA_ONLY;
}

impl Management {
    /// None if the API server has no such resource. An empty selector selects all.
    ///
    /// It is the very latest, as plans and approvals rest on it. Without pages, the API server can use its cache.
    pub async fn list<T: Item>(
        &self,
        resource: &ApiResource,
        namespace: Option<&str>,
        selector: &str,
    ) -> anyhow::Result<Option<Vec<T>>> {
        namespace.map(check_namespace).transpose()?;
        let url = Request::new(DynamicObject::url_path(resource, namespace));
        let params = ListParams::default().labels(selector);
        let request = if T::IS_METADATA { url.list_metadata(&params) } else { url.list(&params) }?;
        match self.client.request::<ObjectList<T>>(request).await {
            Ok(list) => Ok(Some(list.items)),
            Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
            Err(error) => Err(plain(error).context(format!("cannot list {} at {}", resource.plural, self.server))),
        }
    }

    pub async fn members<T: Item>(&self, kind: Kind, namespace: Option<&str>) -> anyhow::Result<Vec<T>> {
        let resource = kind.resource();
        let objects = self.list(&resource, namespace, "").await?;
        objects.with_context(|| format!("{} is not a management cluster: it has no {}", self.server, resource.plural))
    }
}

/// A namespace becomes part of a URL.
pub fn check_namespace(text: &str) -> anyhow::Result<()> {
    let is_name = !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    anyhow::ensure!(is_name, "{text:?} is not the name of a namespace");
    Ok(())
}

/// The API server's refusal, in its own words alone.
#[derive(Debug)]
struct Refusal(u16, String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.1)
    }
}

pub fn plain(error: kube::Error) -> anyhow::Error {
    match error {
        kube::Error::Api(status) => anyhow::Error::msg(Refusal(status.code, status.message)),
        other => anyhow::Error::msg(anyhow::Error::new(other).root_cause().to_string()),
    }
}

/// None if the caller lacks the right.
pub fn if_allowed<T>(outcome: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match outcome {
        Err(error) if error.downcast_ref::<Refusal>().is_some_and(|refusal| refusal.0 == 403) => Ok(None),
        outcome => outcome.map(Some),
    }
}
