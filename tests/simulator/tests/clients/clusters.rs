use google_cloud_container_v1::model::{cluster::Status, operation};
use google_cloud_gax::error::rpc::Code;
use serde_json::json;

use crate::fixture::{CLUSTER, Google, LONG, PARENT, assert_refused};

#[tokio::test]
async fn a_cluster_is_created_with_defaults_and_deleted_without_trace() {
    let google = Google::start().await;
    let asked = json!({"name": "web", "initialNodeCount": 1, "initialClusterVersion": "1.34"});
    let operation = google.create(asked.clone()).await.unwrap();
    assert_eq!(operation.status, operation::Status::Running);
    assert_eq!(google.reread(&operation).await.status, operation::Status::Done);
    assert_refused(google.create(asked).await, Code::AlreadyExists, "clusters/web");

    let by_number = format!("projects/{}/locations/-", google.project.number());
    let listed = google.gke.list_clusters().set_parent(by_number).send().await.unwrap().clusters;
    assert_eq!(listed[0].status, Status::Running);
    assert_eq!(listed[0].current_master_version, "1.34.7-gke.1200");
    assert_eq!(listed[0].node_pools[0].instance_group_urls.len(), 3);
    let json = google.project.cluster("us-east1", "web").json().unwrap();
    assert_eq!(json["releaseChannel"], json!({"channel": "STABLE"}));
    assert_eq!(json["legacyAbac"], json!({}));

    google.gke.delete_cluster().set_name(CLUSTER).send().await.unwrap();
    assert_refused(google.gke.get_cluster().set_name(CLUSTER).send().await, Code::NotFound, "Not found");
    assert_eq!(google.project.leftovers(), [""; 0]);
    assert!(google.project.compute("regions/us-east1/subnetworks/default").unwrap()["secondaryIpRanges"].is_null());
}

#[tokio::test]
async fn a_cluster_being_created_has_no_endpoint_and_cannot_be_deleted() {
    let google = Google::start().await;
    google.project.set_operation_duration(LONG);
    google.create(json!({"name": "web", "initialNodeCount": 1})).await.unwrap();
    let cluster = google.gke.get_cluster().set_name(CLUSTER).send().await.unwrap();
    assert_eq!((cluster.status, cluster.endpoint.as_str()), (Status::Provisioning, ""));
    let deleted = google.gke.delete_cluster().set_name(CLUSTER).send().await;
    assert_refused(deleted, Code::FailedPrecondition, "currently being created");
}

#[tokio::test]
async fn bad_creates_are_refused_and_leave_nothing() {
    let google = Google::start().await;
    for (overrides, words) in [
        (json!({"initialNodeCount": 0}), "initial_node_count"),
        (json!({"misspelt": true}), "misspelt"),
        (json!({"loggingService": "none", "monitoringConfig": {}}), "together with logging_service"),
        (json!({"name": "Web"}), "Cluster.name"),
        (json!({"network": "absent"}), "has no network named \"absent\""),
        (json!({"initialClusterVersion": "v1.34.2"}), "It should have the form"),
        (json!({"initialClusterVersion": "1.37", "releaseChannel": {"channel": "STABLE"}}), "\"STABLE\" channel"),
        (json!({"locations": ["us-east1-a"]}), "us-east1-a"),
        (json!({"resourceLabels": {"a.b": "c"}}), "resource_labels"),
        (json!({"privateClusterConfig": {"enablePrivateEndpoint": true}}), "authorized networks must be enabled"),
        (
            json!({
                "privateClusterConfig": {"masterIpv4CidrBlock": "172.16.0.0/28"},
                "networkConfig": {"defaultEnablePrivateNodes": true},
            }),
            "enable_private_nodes must match",
        ),
        (
            json!({
                "privateClusterConfig": {"enablePrivateEndpoint": true},
                "masterAuthorizedNetworksConfig": {"enabled": true, "gcpPublicCidrsAccessEnabled": true},
            }),
            "gcp_public_cidrs_access_enabled cannot be enabled",
        ),
        (json!({"ipAllocationPolicy": {"clusterSecondaryRangeName": "pods"}}), "Secondary range \"pods\""),
        (json!({"autopilot": {"enabled": true}, "identityServiceConfig": {"enabled": true}}), "identityServiceConfig"),
    ] {
        let mut cluster = json!({"name": "web", "initialNodeCount": 1});
        json_patch::merge(&mut cluster, &overrides);
        assert_refused(google.create(cluster).await, Code::InvalidArgument, words);
    }
    assert!(google.project.is_clean());
}

#[tokio::test]
async fn an_update_takes_one_change_and_a_current_etag() {
    let google = Google::start().await;
    let cluster = google.seed(json!({}));
    let etag = cluster.json().unwrap()["etag"].clone();
    for (update, words) in [
        (json!({}), "Must specify a field"),
        (json!({"desiredShieldedNodes": {}, "desiredFleet": {}}), "Only one field"),
        (json!({"desiredLoggingService": "none"}), "desired_monitoring_service"),
        (json!({"desiredNodeVersion": "-"}), "desired_node_pool_id"),
    ] {
        assert_refused(google.update(update).await, Code::InvalidArgument, words);
    }
    let update = json!({"desiredLoggingService": "none", "desiredMonitoringService": "none", "etag": etag});
    google.update(update.clone()).await.unwrap();
    assert_eq!(cluster.json().unwrap()["loggingConfig"], json!({"componentConfig": {}}));
    assert_refused(google.update(update).await, Code::Aborted, "etag");
}

#[tokio::test]
async fn labels_need_the_current_fingerprint() {
    let google = Google::start().await;
    let cluster = google.seed(json!({}));
    let set = || {
        google
            .gke
            .set_labels()
            .set_name(CLUSTER)
            .set_resource_labels([("team", "a")])
            .set_label_fingerprint("a9dc16a7")
            .send()
    };
    set().await.unwrap();
    assert_eq!(cluster.json().unwrap()["resourceLabels"], json!({"team": "a"}));
    assert_refused(set().await, Code::FailedPrecondition, "fingerprint mismatch");
}

#[tokio::test]
async fn deprecated_fields_mirror_their_replacements() {
    let google = Google::start().await;
    let cluster = google.seed(json!({"masterAuthorizedNetworksConfig": {"enabled": true}}));
    let before = cluster.json().unwrap();
    let private_only = json!({"ipEndpointsConfig": {"enablePublicEndpoint": false}});
    google.update(json!({"desiredControlPlaneEndpointsConfig": private_only})).await.unwrap();
    let after = cluster.json().unwrap();
    let endpoints = &after["controlPlaneEndpointsConfig"]["ipEndpointsConfig"];
    assert_eq!(endpoints["authorizedNetworksConfig"], json!({"enabled": true, "gcpPublicCidrsAccessEnabled": true}));
    assert_eq!(endpoints["authorizedNetworksConfig"], after["masterAuthorizedNetworksConfig"]);
    assert_eq!(after["endpoint"], endpoints["privateEndpoint"]);
    assert_eq!(after["privateClusterConfig"]["enablePrivateEndpoint"], true);
    assert_eq!(after["privateClusterConfig"]["publicEndpoint"], before["endpoint"]);
}

#[tokio::test]
async fn the_control_plane_moves_one_minor_at_a_time_and_ahead_of_its_nodes() {
    let google = Google::start().await;
    google.seed(json!({"initialClusterVersion": "1.32", "releaseChannel": {"channel": "REGULAR"}}));
    let upgrade = |version: &'static str| google.update(json!({"desiredMasterVersion": version}));
    assert_refused(upgrade("1.34").await, Code::InvalidArgument, "more than a minor version at a time");
    assert_refused(upgrade("1.31").await, Code::InvalidArgument, "not newer");
    assert_refused(google.update_pool(json!({"nodeVersion": "1.33"})).await, Code::InvalidArgument, "greater minor");
    for version in ["1.32.1", "1.33", "1.34"] {
        upgrade(version).await.unwrap();
    }
    assert_refused(upgrade("1.35").await, Code::InvalidArgument, "within two minor versions");
}

#[tokio::test]
async fn a_list_admits_to_the_zones_it_missed() {
    let google = Google::start().await;
    google.seed(json!({}));
    google.project.set_missing_zones(&["us-east1"]);
    let listed = google.gke.list_clusters().set_parent(PARENT).send().await.unwrap();
    assert_eq!((listed.clusters.len(), listed.missing_zones), (0, vec!["us-east1".to_owned()]));
    google.gke.get_cluster().set_name(CLUSTER).send().await.unwrap();
}

#[tokio::test]
async fn gke_upgrades_and_blocks_clusters_by_itself() {
    let google = Google::start().await;
    let cluster = google.seed(json!({}));
    cluster.auto_upgrade("1.35.2").unwrap();
    assert_eq!(cluster.pool("a").unwrap()["version"], "1.35.2-gke.1200");
    cluster.edit(|json| json["nodePools"][0]["config"]["tags"] = json!(["drift"])).unwrap();
    assert_eq!((cluster.pool("a").unwrap()["config"]["tags"].clone(), cluster.rebuilds("a")), (json!(["drift"]), 1));

    cluster.keep_busy(LONG).unwrap();
    assert_refused(google.resize("a", 2).await, Code::FailedPrecondition, "incompatible operation");
    let operations = google.gke.list_operations().set_parent(PARENT).send().await.unwrap().operations;
    assert_eq!(operations.iter().filter(|it| it.status == operation::Status::Running).count(), 1);
    assert_eq!(google.project.peak_disrupted(), 0);
}
