use capgke_sandbox::{Blueprint, assert_includes, yaml};

use super::person;
use crate::sandbox::tenant;

#[tokio::test]
async fn imported_manifests_are_short_and_adopt_without_a_write() {
    let tenant = tenant().await;
    let live = "
        name: shop
        resourceLabels: {team: shop}
        releaseChannel: {channel: STABLE}
        costManagementConfig: {enabled: true}
        nodePools:
          - {name: web, initialNodeCount: 2, config: {taints: [{key: a, effect: NO_EXECUTE}], gvnic: {enabled: true}}}
          - {name: batch, autoscaling: {enabled: true, totalMaxNodeCount: 9}, config: {spot: true}}";
    tenant.google.seed_cluster(Blueprint::REGION, yaml(live)).unwrap();
    tenant.google.seed_cluster("us-east1", yaml("{name: shop, autopilot: {enabled: true}}")).unwrap();
    person(&tenant, &format!("import {}/us-east1/none", tenant.project), "").await.says(1, &["does not exist"]);

    let imported = person(&tenant, &format!("import {}", tenant.project), "").await.says(0, &[]).out;
    let calls: Vec<_> = tenant.google.calls().into_iter().map(|call| call.method.to_string()).collect();
    let of_groups: Vec<_> = calls.iter().filter(|method| method.starts_with("instanceGroupManagers.")).collect();
    assert!(!of_groups.is_empty() && of_groups.iter().all(|method| method.ends_with(".get")), "{calls:?}");
    let manifests: Vec<_> = imported.split("---\n").map(yaml).collect();
    assert_eq!(manifests.len(), 10, "{imported}");
    let spec = |name: &str| &manifests.iter().rfind(|it| it["metadata"]["name"] == name).unwrap()["spec"];
    let web = "{nodePoolName: web, machineType: e2-medium, kubernetesTaints: [{key: a, value: '', effect: NoExecute}],
                gke: {config: {gvnic: {enabled: true}}}}";
    assert_eq!(*spec("shop-us-central1-web"), yaml(web));
    let batch =
        "{nodePoolName: batch, machineType: e2-medium, spot: true, scaling: {maxCount: 9, locationPolicy: any}}";
    assert_eq!(*spec("shop-us-central1-batch"), yaml(batch));
    let standard = spec("shop-us-central1-control-plane");
    assert_includes(standard, "{releaseChannel: stable, adoptionPolicy: Adopt, deletionPolicy: Orphan}");
    assert_eq!(standard["gke"], yaml("costManagementConfig: {enabled: true}"));
    assert_includes(spec("shop-us-east1-control-plane"), "{enableAutopilot: true, gke: null}");
    person(&tenant, "plan -", &imported).await.says(0, &["would adopt", "No changes in 2 clusters."]);

    for manifest in manifests.iter().rev() {
        tenant.objects.apply(manifest).await.unwrap();
    }
    for object in tenant.managed().await {
        object.is("Synced").await;
    }
    assert_eq!(tenant.writes_at_rest().await, [""; 0]);
}
