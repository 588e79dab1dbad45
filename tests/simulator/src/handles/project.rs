use std::time::Duration;

use serde_json::Value;

use crate::{
    Call, Cluster, Fault, Simulator, calls,
    compute::{self, Reference, resources},
    gke::{life_cycle, model::Key, wire},
    json::Json,
    server::Ending,
    world::ProjectState,
};

#[derive(Clone)]
pub struct Project {
    pub(super) simulator: Simulator,
    pub(super) id: String,
}

impl Project {
    pub(super) fn with<T>(&self, act: impl FnOnce(&mut ProjectState) -> T) -> T {
        act(self.simulator.shared.world().add_project(&self.id))
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn number(&self) -> u64 {
        self.with(|project| project.number)
    }

    /// For operations started from now on. 300 ms at first.
    pub fn set_operation_duration(&self, duration: Duration) {
        self.with(|project| project.operation_duration = duration);
    }

    /// Operations started from now on do not end until [`Project::release_operations`].
    pub fn hold_operations(&self) {
        self.with(|project| _ = project.held.get_or_insert_default());
    }

    pub fn release_operations(&self) {
        let mut world = self.simulator.shared.world();
        for (due, end) in world.add_project(&self.id).held.take().unwrap_or_default() {
            world.schedule(&self.id, due, end);
        }
    }

    pub fn set_latency(&self, latency: Duration) {
        self.with(|project| project.latency = latency);
    }

    /// The longest life of new tokens: those of its clusters, and those of accounts `@ID.iam.gserviceaccount.com`.
    pub fn set_token_life(&self, life: Duration) {
        self.with(|project| project.token_life = Some(life));
    }

    /// GKE's lists leave out these zones or regions, and say so.
    pub fn set_missing_zones(&self, zones: &[&str]) {
        self.with(|project| project.missing_zones = zones.iter().map(|zone| (*zone).to_owned()).collect());
    }

    /// The most items in a page of a Compute list. 500 at first.
    pub fn set_page_size(&self, size: usize) {
        self.with(|project| project.page_size = size.max(1));
    }

    /// Clusters created from now on have firewall rules and a network endpoint group that outlive them.
    pub fn set_leaves_workload_resources(&self, leaves: bool) {
        self.with(|project| project.leaves_workload_resources = leaves);
    }

    /// In clusters created from now on, pools get no label or taint of GKE's own, and always show a `linuxNodeConfig`.
    /// Google does not behave so, but CAPG otherwise updates every pool without end.
    pub fn set_bare_pools(&self, bare: bool) {
        self.with(|project| project.has_bare_pools = bare);
    }

    /// Makes this project a Shared VPC host for `service_project`.
    pub fn share_networks_with(&self, service_project: &str) {
        self.with(|project| project.service_projects.insert(service_project.to_owned()));
    }

    /// Adds the tag value `PARENT/KEY/VALUE`, and returns its `tagValues/ID`.
    pub fn add_tag_value(&self, namespaced_name: &str) -> String {
        let mut world = self.simulator.shared.world();
        let name = format!("tagValues/{}", 281_000_000_000 + world.serial());
        world.tags.values.entry(namespaced_name.to_owned()).or_insert(name).clone()
    }

    /// Calls to IAM Credentials and Resource Manager name no project: see [`Simulator::calls`].
    pub fn calls(&self) -> Vec<Call> {
        self.simulator.shared.log.lock().matching(|call| call.project == self.id)
    }

    pub fn writes(&self) -> Vec<Call> {
        self.simulator.shared.log.lock().matching(|call| call.is_write && call.project == self.id)
    }

    /// Applies `fault` to the next `count` calls of `method` in this project.
    pub fn fault(&self, method: &str, count: usize, fault: Fault) {
        self.simulator.shared.scripts.lock().push(calls::counted(Some(self.id.clone()), method, count, fault));
    }

    pub fn cluster(&self, location: &str, name: &str) -> Cluster {
        Cluster { project: self.clone(), key: Key::new(&self.id, location, name) }
    }

    pub fn clusters(&self) -> Vec<Cluster> {
        self.with(|project| project.clusters.keys().map(|key| self.cluster(&key.location, &key.name)).collect())
    }

    /// Creates a running cluster at once, from what CreateCluster would take as `cluster` and under the same rules.
    pub fn seed_cluster(&self, location: &str, cluster: Value) -> anyhow::Result<Cluster> {
        let cluster = wire::normalise("Cluster", &cluster)?;
        let mut world = self.simulator.shared.world();
        life_cycle::create_cluster(&mut world, &self.id, location, &cluster, &Ending::Succeed, Duration::ZERO)?;
        Ok(self.cluster(location, cluster.text("name")))
    }

    /// Adds a Compute resource unchecked. `collection` is such as `global/networks` or `zones/us-east1-b/instances`.
    pub fn seed_compute(&self, collection: &str, resource: Value) -> anyhow::Result<()> {
        anyhow::ensure!(resource.has("name"), "the resource has no name");
        self.with(|project| resources::store(&self.id, project, collection, resource));
        Ok(())
    }

    /// `path` is such as `global/networks/default`.
    pub fn compute(&self, path: &str) -> Option<Value> {
        compute::read(&mut self.simulator.shared.world(), &Reference::new(&self.id, path)).ok()
    }

    /// `edit` must not use the handles.
    pub fn edit_compute(&self, path: &str, edit: impl FnOnce(&mut Value)) -> anyhow::Result<()> {
        Ok(compute::edit(&mut self.simulator.shared.world(), &Reference::new(&self.id, path), edit)?)
    }

    /// The paths of the clusters and Compute resources that the project was not born with.
    pub fn leftovers(&self) -> Vec<String> {
        self.with(|project| {
            let added = project.compute.keys().filter(|path| !project.original.contains(*path)).cloned();
            project.clusters.keys().map(Key::name).chain(added).collect()
        })
    }

    pub fn is_clean(&self) -> bool {
        self.leftovers().is_empty()
    }

    /// The most clusters that callers have disrupted at once: by recreating nodes, upgrading a control plane, removing
    /// a zone, adding a `NO_EXECUTE` taint, or emptying or deleting a pool.
    pub fn peak_disrupted(&self) -> usize {
        self.with(|project| project.peak_disrupted)
    }
}
