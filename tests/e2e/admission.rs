//! The webhooks as the API server calls them. The rules themselves are tested in their own crate.

use capgke_sandbox::{Blueprint, Kind, yaml};

use crate::sandbox::tenant;

#[track_caller]
fn assert_says(refusal: &str, words: &[&str]) {
    for word in words {
        assert!(refusal.contains(word), "no {word:?} in: {refusal}");
    }
}

#[tokio::test]
async fn every_fault_of_an_object_is_reported_at_once_by_its_path() {
    let tenant = tenant().await;
    let pool = "{nodePoolName: Bad_Name, scaling: {minCount: 5, maxCount: 2}, additionalLabels: {Team: x}}";
    let refusal = tenant.refusal(Blueprint::new("main").pool("bad", 3, pool)).await;
    assert_says(
        &refusal,
        &["spec.nodePoolName", "spec.scaling.maxCount", "minCount", "spec.additionalLabels", "lower"],
    );
}

#[tokio::test]
async fn each_kind_is_validated() {
    let tenant = tenant().await;
    let subnet = "{project: '123456', region: us-central1, network: {subnets: [{name: a, region: us-central1, cidrBlock: 10.0.0.0/33}]}}";
    let autopilot = "{project: '123456', location: us-central1-a, enableAutopilot: true, releaseChannel: regular}";
    for (kind, spec, path, reason) in [
        ("GCPManagedCluster", subnet, "network.subnets[0].cidrBlock", "CIDR"),
        ("GCPManagedControlPlane", autopilot, "location", "Autopilot"),
        ("GCPManagedMachinePool", "{machineTyp: e2-small}", "machineTyp", "machineType"),
    ] {
        let refusal = tenant.object(Kind::infrastructure(kind), "bad").refused_apply(&format!("spec: {spec}")).await;
        assert_says(&refusal, &[&format!("spec.{path}"), reason]);
    }
}

#[tokio::test]
async fn each_template_is_validated() {
    let tenant = tenant().await;
    for (kind, spec, typo, meant) in [
        ("GCPManagedClusterTemplate", "{project: p, region: r, netwrk: {}}", "netwrk", "network"),
        (
            "GCPManagedControlPlaneTemplate",
            "{project: p, location: l, releaseChanel: rapid}",
            "releaseChanel",
            "releaseChannel",
        ),
        ("GCPManagedMachinePoolTemplate", "{scalng: {}}", "scalng", "scaling"),
    ] {
        let template = tenant.object(Kind::infrastructure(kind), "bad");
        let refusal = template.refused_apply(&format!("spec: {{template: {{spec: {spec}}}}}")).await;
        assert_says(&refusal, &[&format!("spec.template.spec.{typo}"), meant]);
    }
}

#[tokio::test]
async fn a_gcp_machine_pool_is_validated_on_create_and_update() {
    let tenant = tenant().await;
    let pool = tenant.object(Kind::infrastructure("GCPMachinePool"), "self-managed");
    let confidential = "{instanceType: n2d-standard-2, confidentialCompute: Enabled}";
    let words = ["spec.onHostMaintenance", "Terminate"];
    let crd = "
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: gcpmachinepools.infrastructure.cluster.x-k8s.io}
        spec:
          group: infrastructure.cluster.x-k8s.io
          scope: Namespaced
          names: {kind: GCPMachinePool, plural: gcpmachinepools}
          versions:
            - name: v1beta1
              served: true
              storage: true
              schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}";
    tenant.sandbox.management.install(&[yaml(crd)]).await.unwrap();
    assert_says(&pool.refused_apply(&format!("spec: {confidential}")).await, &words);
    pool.apply("spec: {instanceType: n2d-standard-2}").await;
    assert_says(&pool.refused_edit(confidential).await, &words);
}

#[tokio::test]
async fn the_cluster_name_is_defaulted_and_then_fixed() {
    let tenant = tenant().await;
    let control_plane = tenant.object(Kind::CONTROL_PLANE, "eu.prod");
    let stored = control_plane.apply("spec: {project: '123456', location: us-central1}").await;
    assert_eq!(stored["spec"]["clusterName"], format!("{}-eu-prod", tenant.namespace));

    let refusal = control_plane.refused_edit("{clusterName: other, location: us-east1}").await;
    assert_says(&refusal, &["spec.clusterName", "spec.location", "cannot"]);
    assert_eq!(control_plane.edit("clusterName: null").await["spec"]["clusterName"], stored["spec"]["clusterName"]);
}
