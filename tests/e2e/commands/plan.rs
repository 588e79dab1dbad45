use capgke_sandbox::{Blueprint, Kind, Options, Sandbox, assert_includes, yaml};
use capgke_simulator::{Code, Fault};
use serde_json::json;

use super::{files, person};
use crate::{
    sandbox::{options, tenant},
    takeover::fixture::{KINDS, creating, finalized, in_own_network, seed_network},
};

#[tokio::test]
async fn plan_follows_a_cluster_from_its_first_pull_request_to_its_last() {
    let tenant = tenant().await;
    let base = Blueprint::new("main").pool("web", 6, "{machineType: e2-medium, kubernetesLabels: {tier: a}}");
    let both = base.clone().pool("batch", 3, "");
    let plan =
        async |flags: &str, it: &Blueprint| person(&tenant, &format!("plan -{flags}"), &files(&tenant, it)).await;
    plan("", &both).await.says(2, &["+ create nodePools/web", "config.machineType: e2-medium", "Plan: 3 to create"]);
    assert_eq!(tenant.writes(), [""; 0]);

    tenant.create(both.clone()).await;
    plan("", &both).await.says(0, &["No changes in 1 cluster."]);
    plan(" --no-kubeconfig", &both).await.says(0, &["No changes in 1 cluster.", "removals cannot be seen"]);
    person(&tenant, "plan", "").await.says(0, &["No changes in 1 cluster."]);

    let edited = Blueprint::new("main").pool("web", 3, "machineType: e2-standard-4").pool("batch", 3, "");
    let (machine, label) =
        ("config.machineType: e2-medium -> e2-standard-4", r#"config.labels: {"tier":"a"} -> (none)"#);
    plan("", &edited).await.says(2, &[machine, label, "replicas: 6 -> 3", "! recreates 6 nodes", "3 to change"]);
    plan(" -o markdown", &edited).await.says(2, &["> **This plan recreates 6 nodes.**", "```diff"]);
    let offline = plan(" --no-kubeconfig -o json", &edited).await.says(2, &[]).json();
    assert_includes(&offline["totals"], "{update: 2, held: 0, blockers: 0, nodesRecreated: 6}");
    plan("", &both.clone().control_plane("location: us-east1")).await.says(1, &["spec.location: cannot be changed"]);

    plan("", &base).await.says(0, &["main-batch: is not in the files"]);
    plan(" --no-kubeconfig", &base).await.says(0, &["no deletion is planned for them: batch"]);
    plan(" --prune", &base).await.says(2, &["- delete nodePools/batch", "removes 3 nodes"]);
    plan(" --prune", &Blueprint::new("next"))
        .await
        .says(2, &["- delete clusters/", "This plan deletes 1 cluster.", "1 to delete"]);
    assert_eq!(tenant.writes(), ["CreateCluster"]);
}

#[tokio::test]
async fn plan_never_says_no_changes_of_what_it_could_not_compare() {
    let tenant = tenant().await;
    tenant.google.seed_cluster(Blueprint::REGION, yaml("{name: taken, nodePools: [{name: workers}]}")).unwrap();
    let clash = files(&tenant, &Blueprint::new("main").control_plane("clusterName: taken"));
    for args in ["plan -", "plan - --no-kubeconfig"] {
        person(&tenant, args, &clash).await.says(2, &["blocked: ", "capgke did not create it"]);
    }
    let twins = ["a", "b"].map(|name| files(&tenant, &Blueprint::new(name).control_plane("clusterName: same")));
    person(&tenant, "plan -", &twins.concat()).await.says(2, &["a-control-plane does"]);

    let topology = r#"{"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": {"name": "t"},
                       "spec": {"topology": {"version": "v1.34.0"}}}"#;
    person(&tenant, "plan -", topology).await.says(1, &["Not planned", "has a topology", "No cluster was planned"]);
    let mixed = format!("{topology}{}", files(&tenant, &Blueprint::new("new")));
    person(&tenant, "plan -", &mixed).await.says(2, &["Not planned: 1."]);
    person(&tenant, "plan - --strict", &mixed).await.says(1, &["Not planned: 1."]);

    for method in ["GetCluster", "ListClusters"] {
        tenant.google.fault(method, usize::MAX, Fault::Refuse(Code::PermissionDenied, "not for you".to_owned()));
    }
    let blind = person(&tenant, "plan -", &clash).await.says(1, &["not for you", "the plan is incomplete"]);
    assert!(!blind.out.contains("No changes"), "{}", blind.out);
}

#[tokio::test]
async fn plan_sees_a_claim_from_a_namespace_that_the_files_do_not_name() {
    let (first, second) = (tenant().await, tenant().await);
    let blueprint = Blueprint::new("main").control_plane("clusterName: shared");
    // With the cluster goes its mark, so only the record tells whose name this is.
    first.create(blueprint.clone()).await.gke.vanish().unwrap();
    let manifests = json!(blueprint.manifests(&second.namespace, &first.project).unwrap()).to_string();
    let claim = format!("{}/main-control-plane names the same cluster", first.namespace);
    person(&second, "plan -", &manifests).await.says(2, &[&claim]);

    let malformed = manifests.replace(&format!(r#""namespace":"{}""#, second.namespace), r#""namespace":"a b?""#);
    person(&second, "plan -", &malformed).await.says(1, &["metadata.namespace: \"a b?\" must match"]);
    person(&second, "approve a?b/main", "").await.says(1, &["\"a?b\" is not the name of a namespace"]);
}

#[tokio::test]
async fn plan_changes_no_network_of_capgs_that_another_namespace_names_too() {
    let (first, second) = (tenant().await, tenant().await);
    seed_network(&first);
    creating(&first, in_own_network().infrastructure("network: {mtu: 1500}")).await;
    person(&first, "plan", "").await.says(2, &["~ mtu: "]);

    let rival = in_own_network().with(Kind::CLUSTER, "spec: {paused: true}");
    for manifest in rival.manifests(&second.namespace, &first.project).unwrap() {
        second.objects.apply(&manifest).await.unwrap();
    }
    let is_spared = async || !person(&first, "plan", "").await.says(2, &[]).out.contains("~ mtu: ");
    first.until("the network to be spared", is_spared).await;
}

#[tokio::test]
async fn plan_reads_a_long_list_to_its_end() {
    let tenant = tenant().await;
    for number in 0..101 {
        let mut pool = Kind::POOL.manifest(&tenant.namespace, &format!("p{number}"));
        pool["spec"] = json!({});
        tenant.objects.apply(&pool).await.unwrap();
    }
    tenant.until("all pools", async || person(&tenant, "plan", "").await.out.contains("Not planned: 101.")).await;
}

/// No watcher runs, and the webhook is gone, as before the switch.
#[tokio::test]
async fn before_a_takeover_plan_lists_what_would_be_held_and_what_would_block() {
    let sandbox = Sandbox::start(Options { watchers: 0, actuators: 0, ..options() }).await.unwrap();
    let tenant = sandbox.tenant().await;
    for configuration in tenant.objects.list(Kind::WEBHOOKS, "", "").await.unwrap() {
        tenant.objects.delete(&configuration).await.unwrap();
    }
    let mut probe = Kind::POOL.manifest("default", "probe");
    probe["spec"] = json!({"unknown": true});
    tenant.until("the webhook to go", async || tenant.objects.apply(&probe).await.is_ok()).await;
    for (namespace, key) in [("default", "{}"), (tenant.namespace.as_str(), r#"{"type": "external_account"}"#)] {
        let mut secret = Kind::SECRET.manifest(namespace, "key");
        secret["stringData"] = json!({"credentials": key});
        tenant.objects.apply(&secret).await.unwrap();
    }
    for (name, namespace, pool) in
        [("a", "default", "scaling: {maxCount: 5}"), ("b", tenant.namespace.as_str(), "future: 1")]
    {
        let labels = format!("{{resourceLabels: {{capg-cluster-{name}: owned}}}}");
        let live = format!("{{name: {name}, nodePools: [{{name: workers, initialNodeCount: 1, config: {labels}}}]}}");
        let gke = tenant.google.seed_cluster(Blueprint::REGION, yaml(&live)).unwrap().json().unwrap();
        let host = gke["endpoint"].as_str().unwrap().split(':').next().unwrap();
        let blueprint = Blueprint::new(name)
            .with(Kind::CLUSTER, "spec: {paused: true}")
            .infrastructure(&format!("credentialsRef: {{namespace: {namespace}, name: key}}"))
            .control_plane(&format!("{{clusterName: {name}, endpoint: {{host: {host}, port: 443}}}}"))
            .pool("workers", 3, pool);
        tenant.apply(finalized(blueprint, &KINDS)).await;
    }
    let words = [
        "would be taken over from CAPG",
        "autoscaling.totalMaxNodeCount: (none) -> 5",
        "held: it already differed when capgke took over from CAPG",
        "allowed-namespaces",
        "must hold a service account key",
        "b-workers: spec.future: unknown field",
        "Blockers: 3.",
    ];
    person(&tenant, "plan", "").await.says(2, &words);
    assert_eq!(tenant.writes(), [""; 0]);
}
