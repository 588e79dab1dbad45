use capgke_api::{
    KnownFields,
    cluster::{GCPManagedCluster, GCPManagedClusterSpec},
    control_plane::{GCPManagedControlPlane, GCPManagedControlPlaneSpec},
    core::MachinePool,
    machine_pool::GCPMachinePoolSpec,
    pool::{GCPManagedMachinePool, GCPManagedMachinePoolSpec},
    status::{ConditionStatus, READY},
    templates::GCPManagedControlPlaneTemplateSpec,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_value, json};

/// Decodes, and checks that encoding gives back exactly what was written.
fn lossless<T: DeserializeOwned + Serialize>(written: Value) -> T {
    let decoded = from_value(written.clone()).unwrap();
    assert_eq!(json!(decoded), written);
    decoded
}

fn unknown<T: KnownFields + Serialize>(spec: &T) -> Vec<String> {
    T::unknown_fields(&json!(spec))
}

#[test]
fn unknown_fields_are_kept_and_listed_by_path_at_any_depth() {
    let spec: GCPManagedClusterSpec = lossless(json!({
        "project": "p",
        "regoin": "r",
        "additionalLabels": { "any": "key" },
        "network": { "subnets": [{ "name": "a" }, { "cidr": { "nested": 1 } }] },
    }));
    assert_eq!(unknown(&spec), ["spec.network.subnets[1].cidr", "spec.regoin"]);
}

#[test]
fn a_templates_unknown_fields_have_their_full_path_and_leave_the_overlay_out() {
    let spec: GCPManagedControlPlaneTemplateSpec = lossless(json!({ "template": {
        "metadata": { "label": {} },
        "spec": { "gke": { "typo": false }, "kubeconfig": { "token": 1 }, "machineTemplate": { "x": 1 } },
    }}));
    assert_eq!(
        unknown(&spec),
        ["spec.template.metadata.label", "spec.template.spec.kubeconfig.token", "spec.template.spec.machineTemplate.x"]
    );
}

#[test]
fn capgs_irregular_names_are_known() {
    let control_plane: GCPManagedControlPlaneSpec = lossless(json!({
        "master_authorized_networks_config": {
            "cidr_blocks": [{ "cidr_block": "10.0.0.0/8", "display_name": "office" }],
            "gcp_public_cidrs_access_enabled": false,
        },
        "clusterNetwork": { "useIPAliases": true, "privateCluster": { "disableDefaultSNAT": true } },
    }));
    let pool: GCPManagedMachinePoolSpec =
        lossless(json!({ "diskSizeGb": 20, "diskSizeGB": 30, "providerIDList": ["gce://p/z/a"] }));
    let cluster: GCPManagedClusterSpec = lossless(json!({
        "resourceManagerTags": [{ "parentID": "1", "key": "k", "value": "v" }],
        "network": { "firewall": { "firewallRules": [{ "allowed": [{ "IPProtocol": "TCP" }] }] } },
    }));
    let group: GCPMachinePoolSpec =
        lossless(json!({ "instanceType": "n2", "publicIP": true, "providerIDList": ["a"] }));

    let found = [unknown(&control_plane), unknown(&pool), unknown(&cluster), unknown(&group)];
    assert_eq!(found.concat(), [""; 0]);
    assert_eq!((pool.disk_size_gb, pool.disk_size_gb_upper), (Some(20), Some(30)));
}

#[test]
fn an_object_that_capg_stored_opens() {
    let object: GCPManagedControlPlane = from_value(json!({
        "metadata": { "name": "a" },
        "spec": { "project": "p", "location": "l", "endpoint": { "host": "", "port": 0 }, "enableAutopilot": false },
        "status": {
            "ready": true,
            "conditions": [{ "type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z" }],
        },
    }))
    .unwrap();
    assert_eq!(object.spec.endpoint.unwrap().host(), None);
    assert_eq!(object.status.unwrap().common.condition(READY).unwrap().status, ConditionStatus::True);
}

#[test]
fn an_empty_block_and_an_empty_taint_value_survive() {
    lossless::<GCPManagedControlPlaneSpec>(json!({ "master_authorized_networks_config": {} }));
    lossless::<GCPManagedMachinePoolSpec>(
        json!({ "scaling": {}, "kubernetesTaints": [{ "key": "k", "value": "", "effect": "NoExecute" }] }),
    );
}

#[test]
fn null_means_absent() {
    let written = json!({ "kubernetesLabels": null, "nodeLocations": null, "scaling": null, "gke": null });
    assert_eq!(from_value::<GCPManagedMachinePoolSpec>(written).unwrap(), Default::default());
}

#[test]
fn a_reference_names_only_an_object_of_its_own_group_and_kind() {
    let name = |group: &str| {
        let reference = json!({ "apiGroup": group, "kind": "GCPManagedMachinePool", "name": "a" });
        let pool: MachinePool =
            from_value(json!({ "spec": { "template": { "spec": { "infrastructureRef": reference } } } })).unwrap();
        let reference = pool.spec.template.unwrap().spec.unwrap().infrastructure_ref.unwrap();
        assert_eq!(reference.name_of::<GCPManagedCluster>(), None);
        reference.name_of::<GCPManagedMachinePool>().map(str::to_owned)
    };
    assert_eq!(name("infrastructure.cluster.x-k8s.io").unwrap(), "a");
    assert_eq!(name("other.example"), None);
}
