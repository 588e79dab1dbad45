//! What tools that apply manifests and wait for them see.

use capgke_gitops::{argo, flux};
use capgke_sandbox::{Blueprint, Kind, assert_includes, condition};
use capgke_simulator::{Code, Fault};
use kube::{
    Api,
    api::{DynamicObject, PostParams},
};
use serde_json::{Value, json};

use crate::sandbox::tenant;

fn health(object: &Value) -> (flux::Health, argo::Health) {
    (flux::health(object).unwrap(), argo::health(object).unwrap().0)
}

#[tokio::test]
async fn running_is_progressing_failed_is_degraded_and_held_is_not() {
    let tenant = tenant().await;
    let cluster = tenant.create(Blueprint::new("main")).await;
    for object in [cluster.infrastructure(), cluster.control_plane(), cluster.pool("workers")] {
        assert_eq!(health(&object.is("Synced").await), (flux::Health::Current, argo::Health::Healthy), "{object}");
    }
    let pool = cluster.pool("workers");

    tenant.google.hold_operations();
    let edited = pool.edit("machineType: e2-standard-4").await;
    // What `kubectl wait` looks at: the condition is still true, but of the spec before.
    assert_ne!(condition(&edited, "Synced").unwrap()["observedGeneration"], edited["metadata"]["generation"]);
    let running = "
        status:
          operation: {type: UPGRADE_NODES}
          pendingChanges:
            - {path: config.machineType, from: e2-medium, to: e2-standard-4, disruption: RecreatesNodes, state: Running}";
    let running = pool.shows(running).await;
    for object in [&edited, &running] {
        assert_eq!(health(object), (flux::Health::InProgress, argo::Health::Progressing));
    }
    tenant.google.release_operations();
    let synced = pool.is("Synced").await;
    assert_includes(&cluster.gke.pool("workers").unwrap(), "config: {machineType: e2-standard-4}");
    assert_eq!(synced["status"]["observedGeneration"], synced["metadata"]["generation"]);

    cluster.gke.edit(|gke| gke["nodePools"][0]["config"]["machineType"] = json!("by-hand")).unwrap();
    let held = pool.is_not("Synced", "no edit of this field asked for it").await;
    assert_eq!(health(&held), (flux::Health::Current, argo::Health::Suspended));

    tenant.google.fault("UpdateNodePool", usize::MAX, Fault::Refuse(Code::InvalidArgument, "No such type.".to_owned()));
    pool.edit("machineType: unheard-of").await;
    let failed = pool.is_not("Synced", "No such type.").await;
    assert_eq!(health(&failed), (flux::Health::Failed, argo::Health::Degraded));
}

#[tokio::test]
async fn applying_or_replacing_the_same_manifests_changes_nothing_and_loses_no_record() {
    let tenant = tenant().await;
    let blueprint =
        Blueprint::new("main").infrastructure("network: {name: own}").pool("web", 3, "kubernetesLabels: {a: b}");
    let cluster = tenant.create(blueprint.clone()).await;
    tenant.two_more_reads().await;
    let state = async || {
        let mut state = Vec::new();
        for object in [cluster.infrastructure(), cluster.control_plane(), cluster.pool("web")] {
            let object = object.get().await;
            let record = &object["metadata"]["annotations"]["capgke.infrastructure.cluster.x-k8s.io/record"];
            assert!(record.is_string(), "{object}");
            state.push([record.clone(), object["spec"].clone(), object["metadata"]["finalizers"].clone()]);
        }
        state
    };
    let (before, writes) = (state().await, tenant.writes());

    tenant.create(blueprint.clone()).await;
    assert_eq!(state().await, before);

    let manifests = blueprint.manifests(&tenant.namespace, &tenant.project).unwrap();
    for kind in [Kind::INFRASTRUCTURE, Kind::CONTROL_PLANE, Kind::POOL] {
        let resource = kind.resource();
        let api = Api::<DynamicObject>::namespaced_with(tenant.sandbox.client().unwrap(), &tenant.namespace, &resource);
        let manifest = manifests.iter().find(|manifest| manifest["kind"] == kind.name).unwrap();
        let mut object: DynamicObject = serde_json::from_value(manifest.clone()).unwrap();
        let name = object.metadata.name.clone().unwrap();
        let replace = async || {
            object.metadata.resource_version = api.get(&name).await.unwrap().metadata.resource_version;
            api.replace(&name, &PostParams::default(), &object).await.is_ok()
        };
        tenant.until("a replacement with no conflict", replace).await;
    }
    cluster.settled().await;
    tenant.until("each record, spec and finalizer to be as before", async || state().await == before).await;
    assert_eq!(tenant.writes_at_rest().await, writes);
}
