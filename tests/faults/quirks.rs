//! Google works as it should, in ways that are easy to misread.

use std::time::Duration;

use capgke_sandbox::{Blueprint, Kind, condition, holds, text};
use capgke_simulator::{Fault, Outcome};

use crate::harness::{PROJECT, World, blueprint};

#[test]
fn a_cluster_that_a_list_leaves_out_is_not_taken_for_gone() {
    let mut world = World::running();
    world.run_for(2);
    let (before, calls) = (world.api().members(), world.google.calls().len());
    world.google.project(PROJECT).set_missing_zones(&[Blueprint::REGION]);
    world.run_for(65);
    assert!(world.google.calls()[calls..].iter().any(|call| call.method == "GetCluster"));
    assert_eq!(world.api().members(), before);
    assert_eq!(world.methods(PROJECT), ["CreateCluster"]);
}

#[test]
fn an_edit_is_refused_once_by_an_operation_of_gkes_own_and_then_waits_for_it() {
    let mut world = World::running();
    let google = world.google.project(PROJECT);
    google.clusters()[0].keep_busy(Duration::from_secs(60)).unwrap();
    world.api().edit(Kind::MACHINE_POOL, "main-workers-machines", "replicas: 6");
    world.run_for(30);
    assert_eq!(condition(&world.api().get(Kind::POOL, "main-workers"), "Synced").unwrap()["reason"], "Progressing");

    world.settle(&["main"]);
    let accepted: Vec<_> = google.writes().iter().map(|call| call.outcome == Outcome::Accepted).collect();
    assert_eq!(accepted, [true, false, true], "{}", world.describe());
}

#[test]
fn a_write_that_changes_nothing_is_named_and_not_sent_again() {
    let mut world = World::running();
    let api = world.api();
    world.google.fault("UpdateNodePool", usize::MAX, Fault::ChangeNothing);
    api.edit(Kind::POOL, "main-workers", "machineType: e2-standard-8");
    world.run_for(95);

    let pool = api.get(Kind::POOL, "main-workers");
    let message = text(condition(&pool, "Synced").unwrap(), "/message");
    assert!(!holds(&pool, "Synced") && message.contains("still reports the old value"), "{message}");
    assert_eq!(world.methods(PROJECT), ["CreateCluster", "UpdateNodePool"]);
}

#[test]
fn what_workloads_leave_in_an_own_network_goes_with_it() {
    let mut world = World::new(0);
    let (api, google) = (world.api(), world.google.project(PROJECT));
    google.set_leaves_workload_resources(true);
    api.apply(&blueprint(), PROJECT);
    world.settle(&["main"]);

    api.delete(&api.get(Kind::CLUSTER, "main"));
    world.settle(&["main"]);
    assert!(world.methods(PROJECT).contains(&"networkEndpointGroups.delete".to_owned()), "{}", world.describe());
    assert_eq!(google.leftovers(), [""; 0], "{}", world.describe());
}

#[test]
fn a_tag_is_bound_only_after_a_fresh_look_at_those_that_are() {
    let mut world = World::running();
    let (api, google) = (world.api(), world.google.project(PROJECT));
    let tag = |key: &str| {
        google.add_tag_value(&format!("123456789012/{key}/yes"));
        format!("{{parentID: '123456789012', key: {key}, value: 'yes'}}")
    };
    api.edit(Kind::INFRASTRUCTURE, "main-infra", &format!("resourceManagerTags: [{}]", tag("a")));
    world.run_for(20);
    let earlier = world.google.calls().len();
    api.edit(Kind::INFRASTRUCTURE, "main-infra", &format!("resourceManagerTags: [{}, {}]", tag("a"), tag("b")));
    world.run_for(20);
    let calls = world.google.calls();
    let methods: Vec<_> = calls[earlier..].iter().map(|it| &it.method).filter(|it| it.contains("TagBinding")).collect();
    assert_eq!(methods, ["ListTagBindings", "CreateTagBinding", "ListTagBindings"], "{}", world.describe());
}
