//! UpdateNodePool. A message replaces the one in the pool whole.

use serde_json::Value;

use super::{
    change::{Change, is_one_change, on_pool, require_etag},
    model::Model,
    versions,
};
use crate::{
    json::{Json, last_segment},
    refusal::{Answer, require},
};

const ADDRESSING: [&str; 6] = ["name", "projectId", "zone", "clusterId", "nodePoolId", "etag"];

/// Which fields work together is not documented. Only these, which describe one thing, are accepted.
const COUPLED: [&[&str]; 3] = [
    &["nodeVersion", "imageType", "image", "imageProject"],
    &["machineType", "diskType", "diskSizeGb", "bootDisk", "storagePools", "accelerators", "confidentialNodes"],
    &["flexStart", "maxRunDuration", "queuedProvisioning"],
];

/// Sending any other field recreates the nodes, even with the value that it already has.
const IN_PLACE: [&str; 9] = [
    "labels",
    "taints",
    "taintConfig",
    "tags",
    "upgradeSettings",
    "locations",
    "resourceManagerTags",
    "nodeDrainConfig",
    "maintenancePolicy",
];

const FIXED_NETWORK_FIELDS: [&str; 4] = ["podRange", "podIpv4CidrBlock", "subnetwork", "acceleratorNetworkProfile"];

pub fn change(model: &Model, pool: &str, request: &Value) -> Answer<Change> {
    require_etag(request.text("etag"), model.pool(pool)?.json.text("etag"))?;
    let mut update = request.clone();
    ADDRESSING.iter().for_each(|field| drop(update.unset(field)));
    let fields: Vec<_> = update.entries("").map(|(field, _)| field.as_str()).collect();
    require!(!fields.is_empty(), "At least one of ['node_version', 'image_type', 'locations', ...] must be specified.");
    require!(is_one_change(&fields, &COUPLED), "These fields cannot be updated in one request: {}.", fields.join(", "));
    on_pool(model, pool, "UPGRADE_NODES", move |model, name| apply(model, name, &update))
}

pub fn apply(model: &mut Model, name: &str, update: &Value) -> Answer<()> {
    let version =
        update.at("nodeVersion").as_str().map(|asked| versions::for_nodes(&model.cluster, asked)).transpose()?;
    let pool = model.pool_mut(name)?;
    let json = &mut pool.json;
    for (field, value) in update.entries("") {
        match field.as_str() {
            "nodeVersion" => json.set("version", version.clone()),
            "image" | "imageProject" => json.set(&format!("config.nodeImageConfig.{field}"), value.clone()),
            "labels" | "taints" | "tags" => json.set(&format!("config.{field}"), value.at(field).clone()),
            "resourceLabels" => json.set("config.resourceLabels", value.at("labels").clone()),
            "nodeNetworkConfig" => replace_network(json.slot("networkConfig"), value)?,
            "bootDisk" => {
                json.set("config.bootDisk", value.clone());
                for (new, old) in [("diskType", "config.diskType"), ("sizeGb", "config.diskSizeGb")] {
                    if value.has(new) {
                        json.set(old, value.at(new).clone());
                    }
                }
            }
            _ if is_pool_field(field) => json.set(field, value.clone()),
            _ => json.set(&format!("config.{field}"), value.clone()),
        }
    }
    if update.entries("").any(|(field, _)| !IN_PLACE.contains(&field.as_str())) {
        pool.rebuild();
    }
    Ok(())
}

fn is_pool_field(field: &str) -> bool {
    capgke_gke::message("NodePool").is_some_and(|pool| pool.get_field_by_json_name(field).is_some())
}

fn replace_network(network: &mut Value, sent: &Value) -> Answer<()> {
    let old = std::mem::replace(network, sent.clone());
    for field in FIXED_NETWORK_FIELDS {
        let same = sent.at(field) == old.at(field) || sent.text(field) == last_segment(old.text(field));
        require!(
            !sent.has(field) || same,
            "node_network_config.{field} cannot be changed after the node pool has been created."
        );
        network.set(field, old.at(field).clone());
    }
    network.unset("createPodRange");
    network.fill("enablePrivateNodes", old.at("enablePrivateNodes").clone());
    Ok(())
}
