//! What an edit means: ownership, drift, futile writes, backoff, approval and the policies.

use capgke_api::{control_plane::GCPManagedControlPlaneSpec, pool::GCPManagedMachinePoolSpec, record::HoldReason};
use capgke_gke::Model;
use capgke_plan::{
    admission,
    schedule::{Cause, Running, Setback},
    step::Disruption,
    table,
};
use capgke_proto::v1::{Operation, SyncState};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::scene::{CONTROL_PLANE, NOTHING, POOL, Scene, merge};

fn with_drifted_machines() -> Scene {
    let mut scene = Scene::running(&[(POOL, "machineType: small")]);
    merge(scene.google.pool(POOL), "config: {machineType: other}");
    scene
}

#[test]
fn harmless_drift_is_repaired_and_what_others_added_stays() {
    let mut scene = Scene::running(&[(POOL, "kubernetesLabels: {ours: a}")]);
    merge(scene.google.pool(POOL), "config: {labels: {ours: b, theirs: c}, machineType: unset}");
    assert_eq!(scene.settle(), ["blue config.labels"]);
    assert_eq!(scene.google.pool(POOL)["config"]["labels"], json!({"ours": "a", "theirs": "c"}));
    scene.edit(POOL, "kubernetesLabels: null").settle();
    assert_eq!(scene.google.pool(POOL)["config"]["labels"], json!({"theirs": "c"}));
}

#[test]
fn disruptive_drift_is_held_through_other_edits_until_its_own_field_is_edited() {
    let mut scene = with_drifted_machines();
    assert_eq!(scene.edit(POOL, "kubernetesLabels: {a: b}").settle(), ["blue config.labels"]);
    assert_eq!(scene.pending(), ["blue config.machineType: held for Unasked"]);
    assert_eq!(scene.report(POOL).pending_changes[0].nodes, 3);
    assert_eq!(scene.edit(POOL, "machineType: large").settle(), ["blue config.machineType"]);
}

#[test]
fn an_approval_must_name_the_plan_and_is_good_once() {
    let mut scene = with_drifted_machines();
    scene.member(POOL).approval = "another".to_owned();
    assert_eq!(scene.settle(), NOTHING);
    assert_eq!(scene.approve(POOL).settle(), ["blue config.machineType"]);
    merge(scene.google.pool(POOL), "config: {machineType: other}");
    assert_eq!(scene.pending(), ["blue config.machineType: held for Unasked"]);
}

#[test]
fn an_approval_lapses_when_more_is_held_than_the_person_saw() {
    let mut scene = Scene::running(&[(POOL, "{machineType: small, imageType: cos}")]);
    merge(scene.google.pool(POOL), "config: {machineType: other}");
    scene.approve(POOL);
    merge(scene.google.pool(POOL), "config: {imageType: UBUNTU}");
    assert_eq!(scene.settle(), NOTHING);
}

#[test]
fn a_release_that_reads_the_same_spec_differently_recreates_no_node() {
    let mut scene = with_drifted_machines();
    scene.records.get_mut(POOL).unwrap().ledger.applied.insert("config.machineType".to_owned(), json!("other"));
    assert_eq!(scene.pending(), ["blue config.machineType: held for Unasked"]);
}

#[test]
fn a_step_that_the_brake_holds_is_released_by_an_approval_or_an_edit() {
    let releases: [fn(&mut Scene) -> &mut Scene; 2] = [|it| it.approve(POOL), |it| it.edit(POOL, "machineType: good")];
    for release in releases {
        let mut scene = Scene::running(&[]);
        let step = scene.edit(POOL, "machineType: bad").send().unwrap();
        step.hold(scene.records.get_mut(POOL).unwrap(), HoldReason::Brake);
        assert_eq!(scene.pending(), ["blue config.machineType: held for Brake"]);
        assert_eq!(release(&mut scene).settle(), ["blue config.machineType"]);
    }
}

#[test]
fn an_edit_that_is_taken_back_while_it_runs_is_undone() {
    for (edit, undo, path) in [
        ("machineType: large", "machineType: small", "blue config.machineType"),
        ("kubernetesLabels: {a: b}", "kubernetesLabels: null", "blue config.labels"),
    ] {
        let mut scene = Scene::running(&[(POOL, "machineType: small")]);
        let step = scene.edit(POOL, edit).send().unwrap();
        merge(scene.google.pool(POOL), "status: RECONCILING");
        assert_eq!(scene.edit(POOL, undo).pending(), NOTHING);
        scene.google.carry_out(&step);
        merge(scene.google.pool(POOL), "status: RUNNING");
        assert_eq!(scene.settle(), [path]);
    }
}

#[test]
fn a_write_that_changed_nothing_waits_for_another_spec_or_live_value() {
    let changes: [fn(&mut Scene); 2] =
        [|it| _ = it.edit(POOL, "machineType: huge"), |it| merge(it.google.pool(POOL), "config: {machineType: other}")];
    for change in changes {
        let mut scene = Scene::running(&[]);
        let step = scene.edit(POOL, "machineType: large").send().unwrap();
        scene.complete(&step);
        assert_eq!(scene.pending(), ["blue config.machineType: impossible"]);
        scene.says(POOL, "config.machineType: Google accepted this change but still reports the old value");
        change(&mut scene);
        assert_eq!(scene.settle(), ["blue config.machineType"]);
    }
}

#[test]
fn a_failing_step_starves_no_other_and_an_edit_ends_its_backoff() {
    let mut scene = Scene::running(&[]);
    let step = scene.edit(POOL, "{kubernetesLabels: {a: bad}, machineType: large}").send().unwrap();
    let setback = Setback { cause: Cause::Failed, words: "Invalid label.".to_owned(), is_due: false };
    scene.activity.setbacks.insert(step.id(), setback);
    assert_eq!(scene.settle(), ["blue config.machineType"]);
    scene.says(POOL, "config.labels: Google says: Invalid label.");
    assert_eq!(scene.report(POOL).sync(), SyncState::Failed);
    assert_eq!(scene.edit(POOL, "kubernetesLabels: {a: good}").settle(), ["blue config.labels"]);
}

#[test]
fn pools_change_side_by_side_but_not_beside_their_cluster() {
    let mut scene = Scene::running(&[]);
    scene.add_pool("green").settle();
    scene.edit(POOL, "{machineType: large, imageType: ubuntu}").edit("green", "machineType: large");
    assert_eq!(scene.ready(), ["blue config.machineType", "green config.machineType"]);
    assert_eq!(
        scene.edit(CONTROL_PLANE, "enableIdentityService: true").ready(),
        ["main identityServiceConfig.enabled"]
    );

    let target = "projects/p/locations/us-east1/clusters/main".to_owned();
    let operation = Operation { name: "repair".to_owned(), target, ..Operation::default() };
    scene.activity.running.push(Running { operation, step: None });
    assert_eq!(scene.ready(), NOTHING);
    scene.says(POOL, "waiting for repair");
}

#[test]
fn each_kind_of_disruption_is_named() {
    for (edit, disruption) in [
        ("kubernetesTaints: [{key: a, value: b, effect: NoSchedule}]", Disruption::Unspecified),
        ("kubernetesTaints: [{key: a, value: b, effect: NoExecute}]", Disruption::EvictsPods),
        ("nodeLocations: [us-east1-a, us-east1-b, us-east1-c, us-east1-d]", Disruption::Unspecified),
        ("nodeLocations: [us-east1-a]", Disruption::RemovesNodes),
        ("additionalLabels: {a: b}", Disruption::RecreatesNodes),
    ] {
        assert_eq!(Scene::running(&[]).edit(POOL, edit).send().unwrap().disruption(), disruption, "{edit}");
    }
}

/// From "Manage cluster lifecycle changes to minimize disruption", and the page on the Lustre driver.
#[test]
fn the_table_recreates_nodes_where_googles_manual_says_so() {
    use capgke_gke::Model::{Cluster, NodePool};
    let cluster = "shieldedNodes networkPolicy networkConfig.enableIntraNodeVisibility addonsConfig.dnsCacheConfig \
                   addonsConfig.lustreCsiDriverConfig nodePoolDefaults.nodeConfigDefaults.gcfsConfig \
                   nodePoolAutoConfig.nodeKubeletConfig";
    let pool = "version config.resourceLabels config.machineType config.diskType config.diskSizeGb config.imageType \
                config.storagePools config.gcfsConfig networkConfig.networkPerformanceConfig config.gvnic \
                config.kubeletConfig config.linuxNodeConfig config.confidentialNodes";
    let in_place = "config.tags config.resourceManagerTags config.labels config.taints config.taintConfig autoscaling \
                    management upgradeSettings";
    for (model, paths, recreates) in [(Cluster, cluster, true), (NodePool, pool, true), (NodePool, in_place, false)] {
        for path in paths.split(' ') {
            assert_eq!(table::row(model, path).unwrap().recreates_nodes, recreates, "{path}");
        }
    }
}

#[test]
fn what_gke_cannot_turn_off_is_refused_and_stays_when_dropped() {
    let spec =
        |on: bool| json!({"project": "p", "location": "l", "gke": {"networkConfig": {"enableL4ilbSubsetting": on}}});
    let mut scene = Scene::running(&[(CONTROL_PLANE, "gke: {networkConfig: {enableL4ilbSubsetting: true}}")]);
    let [old, new] = [true, false].map(|on| admission::lower(Model::Cluster, &spec(on)));
    let faults = admission::create_only_edits(Model::Cluster, &old, &new, || scene.records.get(CONTROL_PLANE).cloned());
    assert_eq!(faults[0].path, "spec.gke.networkConfig.enableL4ilbSubsetting");
    assert!(faults[0].message.contains("cannot turn this off"), "{faults:?}");
    assert_eq!(scene.edit(CONTROL_PLANE, "gke: null").pending(), NOTHING);
}

#[test]
fn an_explicit_false_that_google_leaves_out_blocks_nothing() {
    let nested = "gke: {config: {advancedMachineFeatures: {enableNestedVirtualization: false}}}";
    assert_eq!(Scene::running(&[]).edit(POOL, nested).pending(), NOTHING);
}

#[test]
fn large_live_values_stay_out_of_the_record() {
    let mut scene = Scene::running(&[]);
    scene.google.pool(POOL)["config"]["metadata"] = json!({"script": "x".repeat(300_000)});
    scene.plan();
    assert!(scene.records[POOL].to_json().len() < 2000);
}

#[test]
fn observing_writes_nothing_and_the_edits_of_that_time_follow_later() {
    let mut scene = Scene::running(&[]);
    scene.edit(CONTROL_PLANE, "managementPolicy: Observe").edit(POOL, "machineType: large").add_pool("green");
    assert_eq!(scene.pending(), ["blue config.machineType: observed", "+green: observed"]);
    assert!(scene.plan().entrance.flatten().is_some());
    assert_eq!(scene.edit(CONTROL_PLANE, "managementPolicy: Manage").settle(), ["blue config.machineType", "+green"]);
}

#[test]
fn only_disruptive_steps_wait_for_the_maintenance_window() {
    let window = "gke: {maintenancePolicy: {window: {dailyMaintenanceWindow: {startTime: '22:00'}}}}";
    let mut scene = Scene::running(&[(CONTROL_PLANE, window), (CONTROL_PLANE, "disruptionPolicy: MaintenanceWindow")]);
    assert_eq!(scene.edit(POOL, "{machineType: large, kubernetesLabels: {a: b}}").settle(), ["blue config.labels"]);
    scene.says(POOL, "maintenance window is closed");
    scene.now = "2027-01-02T22:30:00Z".parse().unwrap();
    assert_eq!(scene.settle(), ["blue config.machineType"]);
}

#[test]
fn a_paused_object_is_left_out_of_the_plan() {
    let mut scene = Scene::running(&[]);
    scene.edit(POOL, "machineType: large").member(POOL).paused = true;
    assert_eq!(scene.pending(), NOTHING);
}

#[test]
fn dropping_the_management_block_leaves_both_switches_as_they_are() {
    for block in ["management: {autoUpgrade: true, autoRepair: true}", "management: {}"] {
        let mut scene = Scene::running(&[(POOL, block)]);
        assert_eq!(scene.edit(POOL, "management: null").pending(), NOTHING, "{block}");
    }
    let mut scene = Scene::running(&[(POOL, "management: {autoUpgrade: true, autoRepair: true}")]);
    assert_eq!(scene.edit(POOL, "management: {autoUpgrade: null}").settle(), ["blue management.autoUpgrade"]);
}

#[test]
fn an_autoscaling_update_repeats_the_live_limits_unless_they_are_autopilots() {
    for is_autopilot in [false, true] {
        let mut scene = Scene::running(&[]);
        let limits = json!([{"resourceType": "cpu", "maximum": "1000000000"}]);
        scene.google.cluster["autopilot"] = json!({"enabled": is_autopilot});
        scene.google.cluster["autoscaling"] = json!({"enableNodeAutoprovisioning": true, "resourceLimits": limits});
        let step = scene.edit(CONTROL_PLANE, "gke: {autoscaling: {autoscalingProfile: BALANCED}}").send().unwrap();
        let sent = &step.body["update"]["desiredClusterAutoscaling"];
        assert_eq!(sent.get("resourceLimits"), (!is_autopilot).then_some(&limits));
        assert_eq!(sent["enableNodeAutoprovisioning"], true);
    }
}

#[test]
fn a_refused_edit_quotes_no_password() {
    let spec = |password| json!({"project": "p", "location": "l", "gke": {"masterAuth": {"password": password}}});
    let [old, new] = ["first", "second"].map(|it| admission::lower(Model::Cluster, &spec(it)));
    let scene = Scene::running(&[]);
    let faults = admission::create_only_edits(Model::Cluster, &old, &new, || scene.records.get(CONTROL_PLANE).cloned());
    assert_eq!(faults[0].path, "spec.gke.masterAuth.password");
    assert!(faults[0].message.starts_with("cannot be changed from its earlier value: GKE sets"), "{faults:?}");
}

#[test]
fn a_spec_lowers_alike_however_it_spells_what_is_unset() {
    fn check<Spec: Serialize + DeserializeOwned>(model: Model, spec: Value) {
        let tidy = json!(Spec::deserialize(&spec).unwrap());
        assert_ne!(tidy, spec);
        assert_eq!(admission::lower(model, &spec), admission::lower(model, &tidy));
    }
    for unset in [json!([]), json!(null)] {
        check::<GCPManagedControlPlaneSpec>(
            Model::Cluster,
            json!({
                "project": "", "version": null, "gke": null, "clusterSecurity": {"authenticatorGroupConfig": null},
                "master_authorized_networks_config": {"cidr_blocks": unset, "gcp_public_cidrs_access_enabled": null},
            }),
        );
        check::<GCPManagedMachinePoolSpec>(
            Model::NodePool,
            json!({
                "nodeLocations": unset, "kubernetesTaints": unset, "kubernetesLabels": {}, "additionalLabels": null,
                "scaling": {"minCount": null}, "management": null, "spot": null, "nodeNetwork": {"tags": unset},
                "nodeSecurity": {"serviceAccount": {"scopes": unset}}, "linuxNodeConfig": {"sysctls": unset},
            }),
        );
    }
}
