//! Edits of an own network, and its end.

use capgke_proto::v1::SyncState;
use serde_json::{Value, json};

use crate::scene::{CONTROL_PLANE, NETWORK, NOTHING, POOL, Scene, merge};

pub const OWN: &str = "
    network:
      name: own
      autoCreateSubnetworks: false
      subnets: [{name: nodes, cidrBlock: 10.0.0.0/24, secondaryCidrBlocks: {pods: 10.1.0.0/16}}]
      firewall: {firewallRules: [{name: web, allowed: [{IPProtocol: TCP, ports: ['443']}], sourceRanges: [10.0.0.0/8]}]}";

const VPC: &str = "projects/p/global/networks/own";
const SUBNET: &str = "projects/p/regions/us-east1/subnetworks/nodes";
const ROUTER: &str = "projects/p/regions/us-east1/routers/own-router";
const RULE: &str = "projects/p/global/firewalls/main-web";

fn own() -> Scene {
    Scene::running(&[(NETWORK, OWN)])
}

fn live<'a>(scene: &'a mut Scene, name: &str) -> &'a mut Value {
    scene.google.compute.get_mut(name).unwrap()
}

fn subnet(fields: &str) -> String {
    format!("network: {{subnets: [{{name: nodes, {fields}}}]}}")
}

/// The network's steps at its end, and what its object says of what stays.
fn tear_down(scene: &mut Scene) -> (Vec<String>, String) {
    scene.delete(POOL).delete(CONTROL_PLANE).settle();
    let remark = scene.delete(NETWORK).plan().members.remove(0).remark;
    let ran = scene.settle();
    assert_eq!(scene.objects(), NOTHING);
    (ran, remark)
}

#[test]
fn the_network_comes_first_and_the_cluster_last() {
    assert_eq!(Scene::new().edit(NETWORK, OWN).settle(), ["+own", "+nodes", "+own-router", "+main-web", "+main"]);
}

#[test]
fn a_subnet_grows_and_its_switches_follow() {
    let mut scene = own();
    let edit = subnet("cidrBlock: 10.0.0.0/20, secondaryCidrBlocks: {pods: 10.1.0.0/16}, privateGoogleAccess: true");
    assert_eq!(scene.edit(NETWORK, &edit).settle(), ["nodes ipCidrRange", "nodes privateIpGoogleAccess"]);
    let edit = edit.replace(", privateGoogleAccess: true", "");
    assert_eq!(scene.edit(NETWORK, &edit).settle(), ["nodes privateIpGoogleAccess"]);
    assert_eq!(live(&mut scene, SUBNET)["privateIpGoogleAccess"], false);
}

#[test]
fn ranges_are_added_and_removed_in_separate_calls_and_gkes_own_stay() {
    let (mut scene, gke) = (own(), json!({"rangeName": "gke-main-pods", "ipCidrRange": "10.9.0.0/16"}));
    live(&mut scene, SUBNET)["secondaryIpRanges"].as_array_mut().unwrap().push(gke.clone());
    let edit = subnet("cidrBlock: 10.0.0.0/24, secondaryCidrBlocks: {more: 10.2.0.0/16}");
    assert_eq!(scene.edit(NETWORK, &edit).settle(), ["nodes secondaryIpRanges"; 2]);
    let more = json!({"rangeName": "more", "ipCidrRange": "10.2.0.0/16"});
    assert_eq!(live(&mut scene, SUBNET)["secondaryIpRanges"], json!([gke, more]));
}

#[test]
fn an_edit_of_our_nat_keeps_the_routers_other_nats() {
    let mut scene = own();
    live(&mut scene, ROUTER)["nats"].as_array_mut().unwrap().push(json!({"name": "theirs"}));
    assert_eq!(scene.edit(NETWORK, "network: {minPortsPerVm: 256}").settle(), ["own-router nat.minPortsPerVm"]);
    let nats = &live(&mut scene, ROUTER)["nats"];
    assert_eq!((&nats[0], &nats[1]["minPortsPerVm"]), (&json!({"name": "theirs"}), &json!(256)));
}

#[test]
fn a_rule_is_ours_as_a_whole_and_goes_when_it_leaves_the_spec() {
    let mut scene = own();
    merge(live(&mut scene, RULE), "sourceRanges: [10.0.0.0/8, 0.0.0.0/0]");
    assert_eq!(scene.settle(), ["main-web sourceRanges"]);
    let all_ports =
        "network: {firewall: {firewallRules: [{name: web, allowed: [{IPProtocol: TCP}], sourceTags: [a]}]}}";
    assert_eq!(scene.edit(NETWORK, all_ports).settle(), ["main-web allowed,sourceRanges,sourceTags"]);
    assert_eq!(live(&mut scene, RULE)["sourceRanges"], json!([]));
    assert_eq!(scene.edit(NETWORK, "network: {firewall: null}").settle(), ["-main-web"]);
}

#[test]
fn a_subnet_that_another_made_is_used_as_it_is_and_status_says_so() {
    let mut scene = Scene::new();
    scene.google.compute.insert(VPC.to_owned(), json!({}));
    scene.google.compute.insert(SUBNET.to_owned(), json!({"network": VPC, "ipCidrRange": "10.0.0.0/24"}));
    assert_eq!(scene.edit(NETWORK, OWN).settle(), ["+main-web", "+main"]);
    assert_eq!(scene.report(NETWORK).sync(), SyncState::Synced);
    scene.says(
        NETWORK,
        "subnetworks/nodes, so it is used as it is, though it differs from the spec in secondaryIpRanges",
    );
    assert_eq!(scene.edit(NETWORK, "network: {subnets: null}").settle(), NOTHING);
    assert_eq!(tear_down(&mut scene).0, ["-main-web"]);
}

#[test]
fn what_gke_left_behind_goes_with_the_network() {
    let mut scene = own();
    let left =
        ["global/firewalls/k8s-fw-1", "zones/us-east1-b/networkEndpointGroups/k8s1-2", "global/routes/default-route-3"];
    scene.google.occupants = left.map(|name| json!({"name": format!("projects/p/{name}")})).into();
    assert_eq!(tear_down(&mut scene).0, ["-main-web", "-own-router", "-k8s-fw-1", "-k8s1-2", "-nodes", "-own"]);
}

#[test]
fn a_network_that_others_use_stays_whole_and_the_object_goes() {
    for user in ["projects/p/locations/us-east1/clusters/other", "projects/p/zones/us-east1-b/instances/vm"] {
        let mut scene = own();
        scene.google.occupants = vec![json!({"name": user}), json!({"name": "projects/p/global/firewalls/k8s-fw-1"})];
        assert_eq!(tear_down(&mut scene), (vec![], format!("{VPC} stays whole, as {user} uses it")));
    }
}

#[test]
fn a_network_with_anothers_rule_or_subnet_in_it_stays_and_the_object_goes() {
    let (mut with_rule, mut with_subnet) = (own(), own());
    with_rule.google.occupants.push(json!({"name": "projects/p/global/firewalls/theirs"}));
    with_subnet.google.compute.insert(SUBNET.replace("nodes", "theirs"), json!({"network": VPC}));
    for mut scene in [with_rule, with_subnet] {
        let (ran, remark) = tear_down(&mut scene);
        assert_eq!(ran, ["-main-web", "-own-router", "-nodes"]);
        assert!(remark.ends_with("/theirs in it"), "{remark}");
    }
}

#[test]
fn of_two_rules_that_get_one_name_at_google_only_the_first_is_applied() {
    let mut scene = own();
    let rules = "network: {firewall: {firewallRules: [
        {name: web, allowed: [{IPProtocol: TCP, ports: ['443']}], sourceRanges: [10.0.0.0/8]},
        {name: main-web, allowed: [{IPProtocol: UDP}]}]}}";
    assert_eq!(scene.edit(NETWORK, rules).settle(), NOTHING);
    assert_eq!(scene.report(NETWORK).sync(), SyncState::Blocked);
    scene.says(NETWORK, "two entries would be named firewalls/main-web");
}
