//! Calls to Compute. The planner speaks Compute's JSON, so they go without its SDK, whose generated code would be a
//! quarter of the program and which cannot send an empty list.

mod model;
mod rest;
mod routes;

use capgke_plan::{
    name,
    step::{Method, Step},
};
use google_cloud_container_v1::model::cluster::Status;
use itertools::Itertools;
use serde_json::{Value, json};

pub use self::model::Group;
use self::model::{Attached, GroupManager, ManagedInstance};
use super::{
    Account, Failure, Operation,
    failure::{check_reply, optional},
    gke,
};

impl Account {
    pub(super) async fn get_resource(&self, name: &str) -> Result<Option<Value>, Failure> {
        let Some(found): Option<Value> = optional(self.get("Get", &routes::read(name)?).await)? else {
            return Ok(None);
        };
        check_reply(found.get("name").is_some_and(|it| it == name::short(name)), name)?;
        // A region's quotas change all the time.
        Ok(Some(match name::collection(name) {
            "regions" => json!({"zones": found.get("zones"), "selfLink": found.get("selfLink")}),
            _ => found,
        }))
    }

    pub(super) async fn list_groups(&self, project: &str) -> Result<Vec<(String, Group)>, Failure> {
        let entry = |it: GroupManager| Some((name::of_link(&it.self_link).to_owned(), Group::from(&it)));
        self.list_everywhere(project, "instanceGroupManagers", entry).await
    }

    pub(super) async fn get_group(&self, name: &str) -> Result<Option<Group>, Failure> {
        let group: Option<GroupManager> = optional(self.get("Get", &routes::group(name)).await)?;
        check_reply(group.as_ref().is_none_or(|it| it.name == name::short(name)), name)?;
        Ok(group.as_ref().map(Group::from))
    }

    pub(super) async fn list_machines(&self, group: &str) -> Result<Option<Vec<String>>, Failure> {
        let link = |it: ManagedInstance| Some(name::of_link(&it.instance).to_owned()).filter(|it| !it.is_empty());
        optional(self.list_managed_instances(&routes::group(group), link).await)
    }

    /// The clusters and machines in a network, and the kinds of thing that GKE leaves there.
    pub(super) async fn list_occupants(&self, network: &str) -> Result<Value, Failure> {
        let project = name::project(network);
        let is_here = |it: &Attached| name::same_in_project(&it.network, network);
        let thing = |it: Attached| is_here(&it).then(|| json!({"name": name::of_link(&it.self_link)}));
        let clusters = async {
            let clusters = self.all_clusters(project).await?;
            let entries = clusters.iter().filter(|it| it.network == name::short(network)).map(|it| {
                let subnetworks = [it.network_config.as_ref().map(|config| &config.subnetwork)];
                json!({"name": gke::name_of(project, it), "subnetworks": subnetworks, "stopping": it.status == Status::Stopping})
            });
            Ok(entries.collect_vec())
        };
        let machines = self.list_everywhere(project, "instances", |machine: Attached| {
            let interfaces = machine.network_interfaces.iter().filter(|it| is_here(it));
            let subnetworks = interfaces.map(|it| name::of_link(&it.subnetwork)).collect_vec();
            (!subnetworks.is_empty())
                .then(|| json!({"name": name::of_link(&machine.self_link), "subnetworks": subnetworks}))
        });
        let firewalls = self.list_global(project, "firewalls", thing);
        // A route to a subnet or a peer goes with what it leads to.
        let is_added = |it: &Attached| it.next_hop_network.is_none() && it.next_hop_peering.is_none();
        let routes = self.list_global(project, "routes", |it| Some(it).filter(is_added).and_then(thing));
        let endpoint_groups = self.list_everywhere(project, "networkEndpointGroups", thing);
        let lists: [Vec<Value>; 5] = tokio::try_join!(clusters, machines, firewalls, routes, endpoint_groups)?.into();
        Ok(lists.concat().into())
    }

    pub(super) async fn get_compute_operation(&self, known: &Operation) -> Result<Option<Operation>, Failure> {
        let found = self.get::<model::Operation>("GetOperation", &routes::operation(&known.target, &known.id)?).await;
        Ok(optional(found)?.map(Operation::from))
    }

    /// `request_id` makes it harmless to repeat an insert whose reply was lost.
    pub(super) async fn write_compute(
        &self,
        step: &Step,
        method: Method,
        request_id: &str,
    ) -> Result<Operation, Failure> {
        let (verb, path) = routes::write(&step.resource, method)?;
        let request = self.request(verb, &path).await?;
        let request = match method {
            Method::Delete => request,
            Method::Insert => request.query(&[("requestId", request_id)]).json(&step.body),
            _ => request.json(&step.body),
        };
        rest::exchange::<model::Operation>(request).await.map(Operation::from)
    }
}
