//! What an undisturbed cluster costs, and that no saving loses anything.

use capgke_sandbox::{Blueprint, Kind, condition};
use itertools::Itertools;
use serde_json::json;

use crate::harness::{NAMESPACE, PROJECT, World};

/// The writes to Kubernetes, and the calls to Google, of something that is done to the cluster.
fn cost(world: &mut World, act: impl FnOnce(&mut World)) -> (usize, Vec<String>) {
    let (writes, calls) = (world.kubernetes_writes(), world.google.calls().len());
    act(world);
    (world.kubernetes_writes() - writes, world.google.calls().into_iter().skip(calls).map(|it| it.method).collect())
}

#[test]
fn rest_takes_two_lists_an_interval_a_resize_five_writes_and_a_deletion_five() {
    let mut world = World::running();
    world.run_for(31);
    let (writes, calls) = cost(&mut world, |world| world.run_for(120));
    assert_eq!((writes, calls.len(), calls.iter().unique().count()), (0, 8, 2), "{calls:?}");

    let (writes, _) = cost(&mut world, |world| {
        world.api().edit(Kind::MACHINE_POOL, "main-workers-machines", "replicas: 6");
        world.settle(&["main"]);
        world.run_for(3);
    });
    assert!((4..=5).contains(&writes), "{writes}");

    let (writes, calls) = cost(&mut world, |world| {
        world.api().delete(&world.api().get(Kind::CLUSTER, "main"));
        world.settle(&["main"]);
    });
    assert!((4..=5).contains(&writes), "{writes}");
    assert_eq!(calls.iter().filter(|it| *it == "DeleteCluster").count(), 1);
}

#[test]
fn a_cluster_at_rest_notices_a_change_of_its_groups_or_of_itself_within_an_interval() {
    let mut world = World::running();
    world.run_for(31);
    let gke = world.google.project(PROJECT).clusters().remove(0);
    gke.resize("workers", 2).unwrap();
    world.run_for(32);
    assert_eq!(world.methods(PROJECT), ["CreateCluster", "SetNodePoolSize"]);

    world.settle(&["main"]);
    world.run_for(31);
    gke.vanish().unwrap();
    world.run_for(32);
    assert_eq!(world.api().get(Kind::CONTROL_PLANE, "main-control-plane")["status"]["ready"], false);
}

#[test]
fn progress_is_shown_though_the_kubeconfig_can_never_be_written() {
    let mut world = World::new(0);
    let api = world.api();
    let mut secret = Kind::SECRET.manifest(NAMESPACE, "main-kubeconfig");
    let uid = &api.create(Kind::SECRET.manifest(NAMESPACE, "other"))["metadata"]["uid"];
    let owner = json!({"apiVersion": "v1", "kind": "Secret", "name": "other", "uid": uid, "controller": true});
    secret["metadata"]["ownerReferences"] = json!([owner]);
    api.create(secret);
    api.apply(&Blueprint::new("main"), PROJECT);
    let reason = |type_| {
        let control_plane = api.get(Kind::CONTROL_PLANE, "main-control-plane");
        condition(&control_plane, type_).map(|it| it["reason"].clone()).unwrap_or_default()
    };
    world.until("the refusal", |_| reason("KubeconfigReady") == "SecretNotWritten");

    world.google.project(PROJECT).hold_operations();
    api.edit(Kind::INFRASTRUCTURE, "main-infra", "additionalLabels: {team: web}");
    world.until("the progress", |_| reason("Synced") == "Progressing");
}
