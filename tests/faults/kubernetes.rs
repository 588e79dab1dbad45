//! The API server lags, fails, or holds what it should not.

use capgke_api::names::annotation;
use capgke_sandbox::{Blueprint, Kind, condition, text};
use serde_json::{Value, json};

use crate::harness::{Counted, Life, PROJECT, Role, World, sweep};

fn end_lag_with_410(world: &mut World) {
    let api = world.api();
    api.state().compact();
    api.state().is_lagging = false;
}

#[test]
fn watches_may_fall_behind_and_restart_with_410_after_any_write() {
    sweep(Counted::Writes, 3, |world| {
        world.at_each_point(|world| {
            world.api().state().is_lagging = true;
            world.after(3.0, end_lag_with_410);
        });
        Life::compare(world);
    });
}

#[test]
fn the_api_server_may_go_down_for_a_while_before_it_answers_any_write() {
    sweep(Counted::Writes, 7, |world| {
        world.start(Role::Watcher);
        world.start(Role::Actuator);
        world.at_each_point(|world| {
            world.api().state().is_down = true;
            // Within the leader's freshness, within its Lease, or past every lease.
            let seconds = world.choose(&[2.0, 10.0, 25.0]);
            world.after(seconds, |world| world.api().state().is_down = false);
        });
        Life::compare(world);
    });
}

#[test]
fn the_deletion_of_an_object_that_has_been_made_again_deletes_nothing() {
    let (mut world, blueprint) = (World::new(0), Blueprint::new("main").pool("a", 3, "").pool("b", 3, ""));
    let (api, actuator) = (world.api(), world.pods(Role::Actuator)[0]);
    api.apply(&blueprint, PROJECT);
    world.settle(&["main"]);

    // The watcher sees the deletion, and nothing after it.
    world.set_frozen(actuator, true);
    api.delete(&api.get(Kind::MACHINE_POOL, "main-b-machines"));
    world.run_for(1);
    api.state().is_lagging = true;
    api.purge(&api.get(Kind::POOL, "main-b"));
    api.purge(&api.get(Kind::MACHINE_POOL, "main-b-machines"));
    api.apply(&blueprint, PROJECT);
    world.set_frozen(actuator, false);
    world.run_for(5);
    let successor = api.get(Kind::POOL, "main-b");
    assert_eq!((successor.get("status"), successor["metadata"].get("annotations")), (None, None));

    end_lag_with_410(&mut world);
    world.until("a status", |_| condition(&api.get(Kind::POOL, "main-b"), "Synced").is_some());
    world.run_for(5);
    assert_eq!(world.methods(PROJECT), ["CreateCluster"]);
}

#[test]
fn a_pause_that_the_watch_has_not_shown_yet_stops_a_delete() {
    let mut world = World::running();
    let (api, actuator) = (world.api(), world.pods(Role::Actuator)[0]);

    world.set_frozen(actuator, true);
    api.delete(&api.get(Kind::CONTROL_PLANE, "main-control-plane"));
    world.run_for(1);
    api.state().is_lagging = true;
    api.set_paused(true);
    world.set_frozen(actuator, false);
    world.run_for(10);
    assert_eq!(world.methods(PROJECT), ["CreateCluster"]);

    api.set_paused(false);
    end_lag_with_410(&mut world);
    world.until("the deletion", |_| api.find(Kind::CONTROL_PLANE, "main-control-plane").is_none());
    assert_eq!(world.methods(PROJECT), ["CreateCluster", "DeleteCluster"]);
}

#[test]
fn an_object_that_cannot_be_decoded_spoils_only_its_cluster_until_it_is_repaired() {
    let mut world = World::new(0);
    let (api, clusters) = (world.api(), ["good", "spec", "record"]);
    clusters.iter().for_each(|name| api.apply(&Blueprint::new(name), PROJECT));
    world.settle(&clusters);

    let recorded = api.get(Kind::POOL, "record-workers");
    api.patch(&recorded, &json!({"metadata": {"annotations": {annotation::RECORD: "{"}}}));
    api.edit(Kind::POOL, "spec-workers", "scaling: [not, a, map]");
    // The next watcher meets them in a list.
    world.terminate(world.pods(Role::Watcher)[0]);
    world.start(Role::Watcher);
    clusters.iter().for_each(|name| api.edit(Kind::MACHINE_POOL, &format!("{name}-workers-machines"), "replicas: 6"));
    world.settle(&["good"]);
    for (pool, cause) in [("spec-workers", "its spec cannot be read"), ("record-workers", "is damaged")] {
        let says_why = |it: &Value| it["reason"] == "Blocked" && text(it, "/message").contains(cause);
        world.until(cause, |_| condition(&api.get(Kind::POOL, pool), "Synced").is_some_and(says_why));
    }
    assert_eq!(world.methods(PROJECT)[3..], ["SetNodePoolSize"]);

    api.patch(&recorded, &json!({"metadata": {"annotations": recorded["metadata"]["annotations"]}}));
    api.edit(Kind::POOL, "spec-workers", "scaling: null");
    world.settle(&clusters);
    assert_eq!(world.methods(PROJECT)[3..], ["SetNodePoolSize"; 3]);
}

#[test]
fn a_spec_that_only_a_lagging_watch_still_shows_is_never_written() {
    let edits = [
        (Kind::MACHINE_POOL, "main-workers-machines", "replicas", [json!(6), json!(3)]),
        (Kind::INFRASTRUCTURE, "main-infra", "additionalLabels", [json!({"team": "a"}), json!(null)]),
    ];
    for (kind, name, field, [older, newer]) in edits {
        let mut world = World::running();
        let (api, actuator) = (world.api(), world.pods(Role::Actuator)[0]);

        world.set_frozen(actuator, true);
        api.patch(&api.get(kind, name), &json!({"spec": {field: older}}));
        world.run_for(1);
        api.state().is_lagging = true;
        api.patch(&api.get(kind, name), &json!({"spec": {field: newer}}));
        world.set_frozen(actuator, false);
        world.run_for(10);
        assert_eq!(world.methods(PROJECT), ["CreateCluster"], "{name}");
    }
}
