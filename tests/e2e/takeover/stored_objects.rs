//! Objects in the shape that CAPG leaves in etcd: zero values, and conditions without a reason.

use std::net::SocketAddr;

use capgke_sandbox::{Blueprint, Kind, assert_includes};

use super::fixture::{KINDS, finalized, seed};
use crate::sandbox::tenant;

const READY: &str = "{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}";

#[tokio::test]
async fn a_cluster_as_capg_stores_it_opens_and_is_taken_over_without_a_write() {
    let tenant = tenant().await;
    let gke = seed(&tenant, Blueprint::REGION, "{}", "{}");
    let address: SocketAddr = gke.json().unwrap()["endpoint"].as_str().unwrap().parse().unwrap();
    let endpoint = format!("{{host: {}, port: {}}}", address.ip(), address.port());

    let blueprint = Blueprint::new("main")
        .with(Kind::CLUSTER, "spec: {paused: true}")
        .infrastructure(&format!("{{controlPlaneEndpoint: {endpoint}, loadBalancer: {{}}}}"))
        .control_plane(&format!("{{clusterName: legacy, endpoint: {endpoint}}}"))
        .control_plane("{enableAutopilot: false, enableIdentityService: false}")
        .pool("workers", 3, "{nodeNetwork: {}, nodeSecurity: {serviceAccount: {}}}");
    let cluster = tenant.apply(finalized(blueprint, &KINDS)).await;
    cluster.infrastructure().set_status("{ready: true, failureDomains: {us-central1-a: {}, us-central1-b: {}}}").await;
    let created = "{type: GKEControlPlaneCreating, status: 'False', severity: Info, reason: GKEControlPlaneCreated, \
                   lastTransitionTime: '2026-01-01T00:00:00Z'}";
    let status =
        format!("{{ready: true, initialized: true, currentVersion: 1.31.5, conditions: [{READY}, {created}]}}");
    cluster.control_plane().set_status(&status).await;
    let status = format!(
        "{{ready: true, replicas: 3, infrastructureMachineKind: GCPManagedMachinePool, conditions: [{READY}]}}"
    );
    cluster.pool("workers").set_status(&status).await;

    cluster.cluster().edit("paused: false").await;
    cluster.settled().await;
    assert_includes(
        &cluster.infrastructure().get().await,
        "status: {failureDomains: null, initialization: {provisioned: true}}",
    );
    assert_includes(&cluster.control_plane().get().await, "status: {initialization: {controlPlaneInitialized: true}}");
    assert_includes(&cluster.pool("workers").get().await, "status: {infrastructureMachineKind: null, replicas: 3}");
    assert_eq!(tenant.writes_at_rest().await, [""; 0]);

    cluster.delete().await;
    assert_eq!(tenant.writes(), ["DeleteCluster"]);
}

#[tokio::test]
async fn stored_zero_values_mean_unset() {
    let tenant = tenant().await;
    let blueprint = Blueprint::new("main")
        .infrastructure("{controlPlaneEndpoint: {host: '', port: 0}, network: {name: null}, loadBalancer: {}}")
        .control_plane("{endpoint: {host: '', port: 0}, enableAutopilot: false, enableIdentityService: false}")
        .pool("workers", 3, "{nodeNetwork: {}, nodeSecurity: {serviceAccount: {}}}");
    let cluster = tenant.create(blueprint).await;
    assert_eq!(cluster.control_plane().get().await["spec"]["endpoint"], cluster.endpoint());
    assert_eq!(tenant.writes(), ["CreateCluster"]);
}
