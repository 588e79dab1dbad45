//! Calls to GKE. This is the only place where its SDK's types appear.

use capgke_plan::{
    name,
    settings::put,
    step::{Method, Step},
};
use futures::FutureExt;
use google_cloud_container_v1::model;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::{
    Account, Failure, Kind, Operation, Reply, Service,
    failure::{check_reply, optional},
    reads::check_name,
};

/// Google lists finished operations for days. Nobody waits for those that ended this long ago.
const RECENT: SignedDuration = SignedDuration::from_mins(10);

pub fn name_of(project: &str, cluster: &model::Cluster) -> String {
    name::cluster(project, &cluster.location, &cluster.name)
}

impl Account {
    pub(super) async fn list_clusters(&self, project: &str) -> Result<model::ListClustersResponse, Failure> {
        let request = self.clients.gke().await?.list_clusters().set_parent(format!("projects/{project}/locations/-"));
        self.send(project, request, |it| it.send().boxed()).await
    }

    /// Every cluster of a project, or an error if Google could not look everywhere.
    pub(super) async fn all_clusters(&self, project: &str) -> Result<Vec<model::Cluster>, Failure> {
        let list = self.list_clusters(project).await?;
        match list.missing_zones.first() {
            Some(zone) => Err(Failure::new(Kind::Uncertain, format!("GKE could not list the clusters in {zone}."))),
            None => Ok(list.clusters),
        }
    }

    pub async fn cluster_names(&self, project: &str) -> Result<Vec<String>, Failure> {
        check_name(project)?;
        Ok(self.all_clusters(project).await?.iter().map(|cluster| name_of(project, cluster)).sorted().collect())
    }

    pub(super) async fn get_cluster(&self, name: &str) -> Result<Option<Reply>, Failure> {
        let request = self.clients.gke().await?.get_cluster().set_name(name);
        let Some(cluster) = optional(self.send(name::project(name), request, |it| it.send().boxed()).await)? else {
            return Ok(None);
        };
        check_reply(cluster.name == name::short(name), name)?;
        Reply::of_cluster(&cluster).map(Some)
    }

    pub(super) async fn get_versions(&self, location: &str) -> Result<Value, Failure> {
        let request = self.clients.gke().await?.get_server_config().set_name(location);
        let config = self.send(name::project(location), request, |it| it.send().boxed()).await?;
        check_reply(!config.valid_master_versions.is_empty(), &format!("the versions in {location}"))?;
        let config = serde_json::to_value(config)?;
        Ok(capgke_gke::message("ServerConfig").map(|message| capgke_gke::read(&message, config)).unwrap_or_default())
    }

    pub(super) async fn list_operations(&self, project: &str) -> Result<Vec<Operation>, Failure> {
        let request = self.clients.gke().await?.list_operations().set_parent(format!("projects/{project}/locations/-"));
        let operations = self.send(project, request, |it| it.send().boxed()).await?.operations;
        let (now, seen) = (Timestamp::now(), Instant::now());
        let is_recent =
            |it: &&model::Operation| it.end_time.parse().map_or(true, |end| now.duration_since(end) < RECENT);
        Ok(operations.iter().filter(is_recent).map(|it| operation(it, seen)).collect())
    }

    pub(super) async fn get_gke_operation(&self, known: &Operation) -> Result<Option<Operation>, Failure> {
        let (project, location) = (name::project(&known.target), name::location(&known.target));
        let name = format!("projects/{project}/locations/{location}/operations/{}", known.id);
        let request = self.clients.gke().await?.get_operation().set_name(name);
        let found = optional(self.send(project, request, |it| it.send().boxed()).await)?;
        Ok(found.map(|found| operation(&found, Instant::now())))
    }

    pub(super) async fn write_gke(&self, step: &Step, method: Method) -> Result<Operation, Failure> {
        let (client, mut body) = (self.clients.gke().await?, step.body.clone());
        match method {
            Method::CreateCluster | Method::CreateNodePool => {
                put(&mut body, "parent", json!(name::parent(&step.resource)))
            }
            _ => put(&mut body, "name", json!(step.resource)),
        }
        // As text, since the SDK brings its code for reading that, and reading a tree would take as much again.
        let body = serde_json::to_vec(&body)?;
        macro_rules! dispatch {
            ($($method:ident => $call:ident($request:ident),)*) => {
                match method {
                    $(Method::$method => client.$call().with_request(serde_json::from_slice::<model::$request>(&body)?).send().boxed(),)*
                    other => return Err(Failure::new(Kind::Refused, format!("GKE has no call {other:?}"))),
                }
            };
        }
        let reply = dispatch! {
            CreateCluster => create_cluster(CreateClusterRequest),
            DeleteCluster => delete_cluster(DeleteClusterRequest),
            UpdateCluster => update_cluster(UpdateClusterRequest),
            SetLabels => set_labels(SetLabelsRequest),
            SetLegacyAbac => set_legacy_abac(SetLegacyAbacRequest),
            SetMaintenancePolicy => set_maintenance_policy(SetMaintenancePolicyRequest),
            SetNetworkPolicy => set_network_policy(SetNetworkPolicyRequest),
            CreateNodePool => create_node_pool(CreateNodePoolRequest),
            DeleteNodePool => delete_node_pool(DeleteNodePoolRequest),
            UpdateNodePool => update_node_pool(UpdateNodePoolRequest),
            SetNodePoolAutoscaling => set_node_pool_autoscaling(SetNodePoolAutoscalingRequest),
            SetNodePoolManagement => set_node_pool_management(SetNodePoolManagementRequest),
            SetNodePoolSize => set_node_pool_size(SetNodePoolSizeRequest),
        };
        Ok(operation(&reply.await?, Instant::now()))
    }
}

#[allow(deprecated, reason = "Google still fills these fields, and they can say more than their successors")]
fn operation(operation: &model::Operation, seen: Instant) -> Operation {
    let error = operation.error.as_ref().filter(|error| error.code != 0 || !error.message.is_empty());
    let has_failed = error.is_some() || !operation.status_message.is_empty();
    let conditions = operation.cluster_conditions.iter().chain(&operation.nodepool_conditions).map(|it| &it.message);
    let words = error.map(|error| &error.message).into_iter().chain([&operation.status_message]).chain(conditions);
    let words = words.filter(|words| !words.is_empty()).unique().join(" ");
    let outcome = match () {
        () if operation.status != model::operation::Status::Done => None,
        () if !has_failed => Some(Ok(())),
        () if words.is_empty() => Some(Err(format!("The operation failed. {}", operation.detail))),
        () => Some(Err(words)),
    };
    Operation {
        service: Service::Gke,
        id: operation.name.clone(),
        kind: operation.operation_type.name().unwrap_or("UNKNOWN").to_owned(),
        target: name::of_link(&operation.target_link).to_owned(),
        started: operation.start_time.parse().ok(),
        outcome,
        seen,
    }
}
