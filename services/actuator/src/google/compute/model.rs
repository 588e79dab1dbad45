//! The fields that the actuator itself reads of Compute's replies.

use capgke_plan::name;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::Instant;

use crate::google::{self, Service};

/// What an instance group manager shows of its machines.
#[derive(Clone, Copy)]
pub struct Group {
    pub size: i32,
    pub is_stable: bool,
    /// Changes when the machines may have.
    pub state: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GroupManager {
    pub name: String,
    pub self_link: String,
    id: Value,
    target_size: i32,
    instance_template: String,
    fingerprint: String,
    status: GroupStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct GroupStatus {
    is_stable: bool,
}

impl From<&GroupManager> for Group {
    fn from(group: &GroupManager) -> Self {
        let signs = (&group.id, group.target_size, &group.instance_template, &group.fingerprint);
        Self { size: group.target_size, is_stable: group.status.is_stable, state: crate::hash(signs) }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ManagedInstance {
    pub instance: String,
}

/// Anything that can be in a network: a machine or its interface, a firewall rule, a route or an endpoint group.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Attached {
    pub self_link: String,
    pub network: String,
    pub subnetwork: String,
    pub network_interfaces: Vec<Attached>,
    pub next_hop_network: Option<String>,
    pub next_hop_peering: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Operation {
    name: String,
    operation_type: String,
    target_link: String,
    start_time: String,
    status: String,
    http_error_status_code: i32,
    error: Option<Errors>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Errors {
    errors: Vec<Error>,
}

#[derive(Deserialize)]
struct Error {
    code: Option<String>,
    message: Option<String>,
}

impl From<Operation> for google::Operation {
    /// A failed operation is a successful reply, with the errors inside.
    fn from(operation: Operation) -> Self {
        let has_failed = operation.error.is_some() || operation.http_error_status_code >= 400;
        let errors = operation.error.into_iter().flat_map(|error| error.errors);
        let words = errors.filter_map(|it| it.message.or(it.code)).join(" ");
        Self {
            service: Service::Compute,
            id: operation.name,
            kind: operation.operation_type,
            target: name::of_link(&operation.target_link).to_owned(),
            started: operation.start_time.parse().ok(),
            outcome: (operation.status == "DONE").then_some(if has_failed { Err(words) } else { Ok(()) }),
            seen: Instant::now(),
        }
    }
}
