//! A cluster's state.

use serde_json::Value;

use super::{
    cluster_defaults,
    operations::Running,
    pool::Pool,
    wire::{self, Encoding, TextCache},
};
use crate::{
    Code,
    json::{Json, digest},
    places,
    refusal::{Answer, Refusal, require},
    workload::Workload,
};

pub const LINKS: &str = "https://container.googleapis.com/v1/";
pub const IP_ENDPOINTS: &str = "controlPlaneEndpointsConfig.ipEndpointsConfig";
pub const DNS_ENDPOINT: &str = "controlPlaneEndpointsConfig.dnsEndpointConfig";
pub const AUTHORIZED_NETWORKS: &str = "controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub project: String,
    pub location: String,
    pub name: String,
}

impl Key {
    pub fn new(project: &str, location: &str, name: &str) -> Self {
        Self { project: project.to_owned(), location: location.to_owned(), name: name.to_owned() }
    }

    /// As requests spell it.
    pub fn name(&self) -> String {
        format!("projects/{}/locations/{}/clusters/{}", self.project, self.location, self.name)
    }

    /// As replies spell it, under the project's id or its number.
    pub fn location_in(&self, project: &str) -> String {
        let scope = if places::is_zone(&self.location) { "zones" } else { "locations" };
        format!("projects/{project}/{scope}/{}", self.location)
    }

    pub fn path_in(&self, project: &str) -> String {
        format!("{}/clusters/{}", self.location_in(project), self.name)
    }

    pub fn missing(&self) -> Refusal {
        Refusal::new(Code::NotFound, format!("Not found: {}.", self.path_in(&self.project)))
    }

    /// The hash in the names of what GKE makes for the cluster.
    pub fn hash(&self) -> String {
        digest(self)
    }
}

#[derive(Clone)]
pub struct Addresses {
    pub public: String,
    pub private: String,
    pub dns: String,
    /// Base64 of PEM.
    pub ca: String,
}

/// All that a call can change. A change is tried on a copy, so a refused one leaves no trace.
#[derive(Clone)]
pub struct Model {
    pub key: Key,
    /// GKE's `Cluster`, without what comes from the pools.
    pub cluster: Value,
    pub pools: Vec<Pool>,
    /// None until the cluster has been created.
    pub addresses: Option<Addresses>,
    pub has_bare_pools: bool,
}

impl Model {
    pub fn is_autopilot(&self) -> bool {
        self.cluster.flag("autopilot.enabled")
    }

    pub fn require_standard(&self) -> Answer<()> {
        require!(!self.is_autopilot(), "Autopilot node pools cannot be accessed or modified.");
        Ok(())
    }

    pub fn pool(&self, name: &str) -> Answer<&Pool> {
        self.require_standard()?;
        self.pools.iter().find(|pool| pool.name() == name).ok_or_else(|| no_pool(name))
    }

    pub fn pool_mut(&mut self, name: &str) -> Answer<&mut Pool> {
        self.pools.iter_mut().find(|pool| pool.name() == name).ok_or_else(|| no_pool(name))
    }

    pub fn etag(&self) -> String {
        digest((&self.cluster, self.pools.iter().map(|pool| pool.json.text("etag")).collect::<Vec<_>>()))
    }

    /// Fills in defaults and whatever follows from other fields. Creates and updates both end here.
    pub fn settle(&mut self) -> Answer<()> {
        self.cluster = wire::normalise("Cluster", &self.cluster)?;
        cluster_defaults::fill(&self.key, &mut self.cluster, self.addresses.as_ref());
        self.cluster = wire::normalise("Cluster", &self.cluster)?;
        let has_plain_pool = self.pools.iter().any(|pool| !pool.json.has("config.accelerators"));
        self.pools
            .iter_mut()
            .try_for_each(|pool| pool.settle(&self.key, &self.cluster, has_plain_pool, self.has_bare_pools))
    }

    /// As GetCluster answers.
    pub fn render(&self) -> Value {
        let mut cluster = self.cluster.clone();
        cluster.set("etag", self.etag());
        cluster.copy("currentMasterVersion", "currentNodeVersion");
        if let Some(first) = self.pools.first() {
            cluster.set("nodeConfig", first.json.at("config").clone());
            cluster.set("currentNodeVersion", first.json.text("version"));
        }
        for pool in &self.pools {
            cluster.push("nodePools", pool.json.clone());
            pool.json.items("instanceGroupUrls").iter().for_each(|url| cluster.push("instanceGroupUrls", url.clone()));
        }
        cluster
    }

    /// Takes back an edited rendering. Pools are matched by name.
    pub fn absorb(&mut self, mut cluster: Value) {
        let mut old = std::mem::take(&mut self.pools);
        for json in cluster.items("nodePools") {
            let known = old.extract_if(.., |pool| pool.name() == json.text("name")).next();
            self.pools.push(Pool { json: json.clone(), ..known.unwrap_or_default() });
        }
        for derived in ["etag", "nodePools", "nodeConfig", "currentNodeVersion", "instanceGroupUrls"] {
            cluster.unset(derived);
        }
        self.cluster = cluster;
    }
}

fn no_pool(name: &str) -> Refusal {
    Refusal::new(Code::NotFound, format!("Not found: node pool \"{name}\" not found."))
}

/// A model, and what surrounds it.
pub struct Record {
    model: Model,
    text: TextCache,
    pub running: Vec<Running>,
    pub workload: Workload,
    /// Namespaced names.
    pub tag_values: Vec<String>,
}

impl Record {
    pub fn new(model: Model) -> Self {
        Self { model, text: TextCache::default(), running: vec![], workload: Workload::default(), tag_values: vec![] }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn text(&self, encoding: Encoding) -> Answer<String> {
        self.text.get(encoding, || wire::encode("Cluster", &self.model.render(), encoding))
    }

    /// The model as `change` would leave it.
    pub fn preview(&self, change: impl FnOnce(&mut Model) -> Answer<()>) -> Answer<Model> {
        let mut model = self.model.clone();
        change(&mut model)?;
        model.settle()?;
        Ok(model)
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Model) -> Answer<()>) -> Answer<()> {
        self.model = self.preview(change)?;
        self.text = TextCache::default();
        Ok(())
    }

    /// The JSON of a pool or, given none, of the cluster, for changing what nothing else follows from.
    pub fn status_holder(&mut self, pool: Option<&str>) -> Option<&mut Value> {
        self.text = TextCache::default();
        match pool {
            Some(name) => self.model.pool_mut(name).ok().map(|pool| &mut pool.json),
            None => Some(&mut self.model.cluster),
        }
    }
}
