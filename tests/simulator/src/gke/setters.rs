//! Turns each call that changes an existing cluster into a [`Change`].

use serde_json::{Value, json};

use super::{
    change::{Change, on_cluster, on_pool, replace_in_cluster, replace_in_pool},
    cluster_update,
    model::Model,
    pool_update, rules, versions,
};
use crate::{
    Code,
    json::Json,
    refusal::{Answer, Refusal, require},
};

pub fn change(model: &Model, method: &str, pool: &str, body: &Value) -> Answer<Change> {
    let required = |field: &str| {
        body.has(field)
            .then(|| body.at(field).clone())
            .ok_or_else(|| Refusal::invalid(format!("Must specify {field}.")))
    };
    let as_update =
        |field, desired: &str| Ok::<_, Refusal>(cluster_update::unchecked(json!({desired: required(field)?})));
    match method {
        "UpdateCluster" => cluster_update::change(model, body.at("update")),
        "UpdateMaster" => as_update("masterVersion", "desiredMasterVersion"),
        "SetLoggingService" => as_update("loggingService", "desiredLoggingService"),
        "SetMonitoringService" => as_update("monitoringService", "desiredMonitoringService"),
        "SetAddonsConfig" => as_update("addonsConfig", "desiredAddonsConfig"),
        "SetLocations" => as_update("locations", "desiredLocations"),
        "SetLegacyAbac" => Ok(replace_in_cluster("UPDATE_CLUSTER", "legacyAbac.enabled", body.flag("enabled").into())),
        "SetLabels" => {
            let (sent, current) = (body.text("labelFingerprint"), model.cluster.text("labelFingerprint"));
            if sent != current {
                return Err(Refusal::new(
                    Code::FailedPrecondition,
                    format!(
                        "Labels could not be set due to fingerprint mismatch; try again with the proper fingerprint: \
                     incorrect fingerprint supplied was \"{sent}\", the expected one is \"{current}\"."
                    ),
                ));
            }
            Ok(replace_in_cluster("UPDATE_CLUSTER", "resourceLabels", body.at("resourceLabels").clone()))
        }
        "SetMaintenancePolicy" => {
            let (sent, current) = (body.at("maintenancePolicy"), model.cluster.at("maintenancePolicy"));
            let blind = !sent.has("resourceVersion") && !current.has("window");
            if !blind && sent.at("resourceVersion") != current.at("resourceVersion") {
                let words = "The maintenance policy's resource_version does not match the current one.";
                return Err(Refusal::new(Code::FailedPrecondition, words));
            }
            Ok(replace_in_cluster("UPDATE_CLUSTER", "maintenancePolicy", sent.clone()))
        }
        "SetMasterAuth" => {
            required("action")?;
            let update = required("update")?;
            require!(
                !update.has("username") && body.text("action") == "SET_USERNAME",
                "Basic authentication was removed for GKE cluster versions >= 1.19."
            );
            Ok(replace_in_cluster("SET_MASTER_AUTH", "masterAuth.username", Value::Null))
        }
        "SetNetworkPolicy" => {
            let policy = required("networkPolicy")?;
            Ok(on_cluster("SET_NETWORK_POLICY", move |model| {
                cluster_update::rebuilding_on_change(model, |model| {
                    model.cluster.set("networkPolicy", policy.clone());
                    Ok(())
                })
            }))
        }
        "CompleteControlPlaneUpgrade" => {
            let version = body.text("version").to_owned();
            Ok(on_cluster("UPGRADE_MASTER", move |model| versions::complete_upgrade(&mut model.cluster, &version)))
        }
        "UpdateNodePool" => pool_update::change(model, pool, body),
        "SetNodePoolAutoscaling" => {
            replace_in_pool(model, pool, "UPDATE_CLUSTER", "autoscaling", required("autoscaling")?)
        }
        "SetNodePoolManagement" => {
            replace_in_pool(model, pool, "SET_NODE_POOL_MANAGEMENT", "management", required("management")?)
        }
        "SetNodePoolSize" => {
            let size = body.int("nodeCount");
            rules::check_size(size)?;
            on_pool(model, pool, "SET_NODE_POOL_SIZE", move |model, name| {
                model.pool_mut(name).map(|pool| pool.resize(size))
            })
        }
        "DeleteNodePool" => on_pool(model, pool, "DELETE_NODE_POOL", |model, name| {
            model.pools.retain(|pool| pool.name() != name);
            Ok(())
        }),
        _ => Err(Refusal::new(Code::NotFound, format!("Method {method} not found."))),
    }
}
