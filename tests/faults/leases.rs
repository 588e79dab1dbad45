//! Pods are frozen or cut off, and come back. A project never has two writers.

use std::time::Duration;

use capgke_sandbox::Kind;

use crate::harness::{Counted, Life, PROJECT, PodId, Role, World, sweep};

/// Long enough for the leases to run out, and for another pod to take over.
const AWAY: f64 = 25.0;

/// An actuator's lease, which is renewed only within the six seconds of a leader's freshness.
const LEASE: f64 = 8.0;

/// Checks that an actuator sends no write from `seconds` on, until it has been back for a while.
fn expect_silence(world: &mut World, actuator: PodId, seconds: f64) {
    world.after(seconds, move |world| {
        let writes = move |world: &World| world.writers(PROJECT).into_iter().filter(|it| *it == actuator).count();
        let before = writes(world);
        world.after(AWAY + 3.0 - seconds, move |world| {
            assert_eq!(writes(world), before, "actuator {actuator} wrote without a lease\n{}", world.describe());
        });
    });
}

#[test]
fn a_holder_that_is_frozen_after_any_write_writes_nothing_when_it_comes_back() {
    sweep(Counted::Writes, 2, |world| {
        world.start(Role::Actuator);
        world.at_each_point(|world| {
            let Some(holder) = world.holder(PROJECT) else { return };
            world.set_frozen(holder, true);
            expect_silence(world, holder, 1.0);
            world.after(AWAY, move |world| world.set_frozen(holder, false));
        });
        Life::compare(world);
    });
}

#[test]
fn a_holder_that_is_cut_off_after_any_write_stops_before_another_begins() {
    sweep(Counted::Writes, 3, |world| {
        world.start(Role::Actuator);
        world.at_each_point(|world| {
            let Some(holder) = world.holder(PROJECT) else { return };
            world.network.set_isolated(holder, true);
            expect_silence(world, holder, LEASE);
            world.after(AWAY, move |world| world.network.set_isolated(holder, false));
        });
        Life::compare(world);
    });
}

#[test]
fn a_write_that_is_still_on_its_way_when_the_lease_ends_is_abandoned() {
    let mut world = World::running();
    let (api, google) = (world.api(), world.google.project(PROJECT));
    let holder = world.holder(PROJECT).unwrap();
    world.start(Role::Actuator);

    // The record is stored just before the permit is given, and only the write that follows is slow. The holder
    // stands still while the watcher works, so the permit never arrives before Google has become slow.
    let watcher = world.pods(Role::Watcher)[0];
    let is_stored = || api.get(Kind::POOL, "main-workers")["metadata"]["annotations"].to_string().contains("sent");
    api.edit(Kind::MACHINE_POOL, "main-workers-machines", "replicas: 6");
    for resting in [watcher, holder].into_iter().cycle().take(200).take_while(|_| !is_stored()) {
        world.set_frozen(resting, true);
        world.tick();
        world.set_frozen(resting, false);
    }
    assert!(is_stored() && world.methods(PROJECT) == ["CreateCluster"], "{}", world.describe());
    google.set_latency(Duration::from_secs(25));
    world.run_for(1);
    google.set_latency(Duration::ZERO);
    world.network.set_isolated(holder, true);

    api.edit(Kind::MACHINE_POOL, "main-workers-machines", "replicas: 9");
    world.settle(&["main"]);
    world.run_for(25);
    assert_eq!(world.methods(PROJECT), ["CreateCluster", "SetNodePoolSize"]);
    assert_eq!(google.clusters()[0].node_count("workers"), 9);
}

#[test]
fn connections_may_break_after_any_write() {
    sweep(Counted::Writes, 2, |world| {
        world.start(Role::Actuator);
        world.at_each_point(|world| world.network.cut());
        Life::compare(world);
        let mut writers = world.writers(PROJECT);
        writers.dedup();
        assert_eq!(writers.len(), 1, "the project has moved\n{}", world.describe());
    });
}

/// Two watchers, each with an actuator that can reach no other.
fn split(world: &mut World) -> [(PodId, PodId); 2] {
    world.kill(world.pods(Role::Actuator)[0]);
    let watchers = [world.pods(Role::Watcher)[0], world.start(Role::Watcher)];
    [0, 1].map(|side| (watchers[side], world.start_actuator(&[World::ports(0)[side]])))
}

fn leading_side(world: &World, sides: [(PodId, PodId); 2]) -> (PodId, PodId) {
    sides.into_iter().find(|(watcher, _)| world.api().state().leader == Some(*watcher)).unwrap()
}

#[test]
fn a_leader_that_loses_the_api_server_after_any_write_stops_its_actuator_in_time() {
    sweep(Counted::Writes, 3, |world| {
        let sides = split(world);
        world.at_each_point(move |world| {
            let (leader, actuator) = leading_side(world, sides);
            world.api().state().unreachable.insert(leader);
            expect_silence(world, actuator, 6.0 + LEASE);
            world.after(AWAY, |world| world.api().state().unreachable.clear());
        });
        Life::compare(world);
    });
}

#[test]
fn a_leader_that_is_frozen_after_any_write_permits_nothing_when_it_comes_back() {
    sweep(Counted::Writes, 3, |world| {
        let sides = split(world);
        world.at_each_point(move |world| {
            let (leader, actuator) = leading_side(world, sides);
            world.set_frozen(leader, true);
            expect_silence(world, actuator, LEASE);
            world.after(AWAY, move |world| world.set_frozen(leader, false));
        });
        Life::compare(world);
    });
}

#[test]
fn a_rolling_restart_of_everything_writes_nothing() {
    let mut world = World::new(0);
    world.start(Role::Watcher);
    world.start(Role::Actuator);
    world.api().apply(&crate::harness::blueprint(), PROJECT);
    world.settle(&["main"]);
    world.run_for(2);
    let state = |world: &World| (world.methods(PROJECT), world.api().members(), world.api().list(Kind::EVENT).len());
    let before = state(&world);

    for role in [Role::Watcher, Role::Actuator] {
        for pod in world.pods(role) {
            world.terminate(pod);
            world.until("the pod to end", |world| !world.pods(role).contains(&pod));
            world.start(role);
            world.run_for(2);
        }
    }
    world.run_for(35);
    assert!(world.pods(Role::Actuator).contains(&world.holder(PROJECT).unwrap()));
    assert_eq!(state(&world), before);
}
