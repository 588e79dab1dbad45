//! The install that ships. The sandbox starts each service from its Deployment, so every other test runs those too.

use std::{collections::BTreeSet, path::Path};

use capgke_sandbox::{Kind, Service, items, shipped_manifests, text, yaml};
use serde_json::{Value, json};

use crate::{
    program::{SERVICES, help},
    sandbox::{options, tenant},
};

/// Names a file with a further rendering of the chart, which takes Helm to make.
const RENDERED_CHART: &str = "RENDERED_CHART";

/// What the sandbox adds to a Deployment's arguments, or replaces: paths, addresses, and logs that people can read.
const MOVED: [&str; 7] =
    ["--tls-dir", "--health-addr", "--listen", "--api-listen", "--watcher", "--google-endpoint", "--log-format"];

/// The pod's token, the image's CA roots, and a metadata server that is not there.
const SURROUNDINGS: [&str; 3] = ["KUBECONFIG", "SSL_CERT_FILE", "GCE_METADATA_HOST"];

fn documents(text: &str) -> Vec<Value> {
    text.split("\n---\n").map(yaml).filter(Value::is_object).collect()
}

fn pod_of(deployment: &Value) -> Value {
    let mut pod = Kind { name: "Pod", ..Kind::SECRET }.manifest(text(deployment, "/metadata/namespace"), "pod");
    pod["spec"] = deployment["spec"]["template"]["spec"].clone();
    pod
}

#[tokio::test]
async fn every_manifest_and_every_pod_passes_a_dry_run_under_the_restricted_level() {
    let tenant = tenant().await;
    tenant.sandbox.management.install(&documents(include_str!("deployments/crds.yaml"))).await.unwrap();
    let mut manifests = shipped_manifests().unwrap();
    manifests.extend(std::env::var_os(RENDERED_CHART).iter().flat_map(|file| {
        let rendered = documents(&std::fs::read_to_string(file).unwrap());
        assert!(!rendered.is_empty(), "{file:?} is empty");
        rendered
    }));
    // Pod Security only warns of a Deployment. It is the Pod that it refuses.
    let pods: Vec<_> = manifests.iter().filter(|it| it["kind"] == "Deployment").map(pod_of).collect();
    for manifest in manifests.iter().chain(&pods) {
        let outcome = tenant.objects.dry_run(manifest).await;
        assert!(outcome.is_ok(), "{} {}: {outcome:?}", manifest["kind"], manifest["metadata"]["name"]);
    }

    let mut lax = pods[0].clone();
    lax["spec"]["securityContext"]["seccompProfile"] = Value::Null;
    let refusal = tenant.objects.dry_run(&lax).await.unwrap_err().to_string();
    assert!(refusal.contains("violates PodSecurity \"restricted") && refusal.contains("seccompProfile"), "{refusal}");
    let mut misspelt = manifests.iter().find(|it| it["kind"] == "Certificate").unwrap().clone();
    misspelt["spec"]["dnsName"] = json!("capgke");
    let refusal = tenant.objects.dry_run(&misspelt).await.unwrap_err().to_string();
    assert!(refusal.contains("spec.dnsName"), "{refusal}");
}

fn container(service: &str) -> Value {
    let is_wanted = |it: &Value| it["kind"] == "Deployment" && it["metadata"]["name"] == format!("capgke-{service}");
    pod_of(&shipped_manifests().unwrap().into_iter().find(is_wanted).unwrap())["spec"]["containers"][0].clone()
}

fn flag(arg: &str) -> &str {
    arg.split('=').next().unwrap()
}

/// The path of the root folder is taken out, and so are the flags in `without`.
fn compared<'a>(args: impl Iterator<Item = &'a str>, root: &Path, without: &[&str]) -> Vec<String> {
    args.filter(|arg| !without.contains(&flag(arg))).map(|arg| arg.replace(root.to_str().unwrap(), "")).collect()
}

fn role(service: &Service) -> &str {
    service.name().split('-').next().unwrap()
}

#[tokio::test]
async fn each_service_runs_as_its_deployment_says_on_loopback_and_answers_its_probes() {
    let sandbox = tenant().await.sandbox;
    let test_flags = [options().watcher_flags, options().actuator_flags].concat();
    let changed: Vec<_> = MOVED.into_iter().chain(test_flags.iter().map(|arg| flag(arg))).collect();
    assert_eq!(sandbox.services().map(role).collect::<BTreeSet<_>>(), SERVICES.into());
    for service in sandbox.services() {
        let (container, root) = (container(role(service)), sandbox.folder().join(service.name()));
        assert_eq!(
            compared(service.args().iter().map(String::as_str), &root, &changed),
            compared(items(&container, "/args").iter().map(|arg| arg.as_str().unwrap()), &root, &changed),
        );
        for (flag, value) in service.args().iter().filter_map(|arg| arg.split_once('=')) {
            assert!(!value.contains(':') || value.contains("127.0.0.1:"), "{flag}={value}");
            assert!(!value.starts_with('/') || Path::new(value).starts_with(&root), "{flag}={value}");
            assert!(!value.starts_with('/') || Path::new(value).exists(), "{flag}={value}");
        }
        let variables = service.env().iter().map(|(name, _)| name.as_str()).filter(|it| !SURROUNDINGS.contains(it));
        assert!(
            variables.eq(items(&container, "/env").iter().map(|variable| text(variable, "/name"))),
            "{}",
            service.name()
        );
        service.ready().await.unwrap();
        assert!(service.is_live().await, "{}", service.name());
    }
}

/// The sandbox moves these, and a pod leaves them at their defaults.
#[test]
fn the_default_ports_and_folder_are_those_that_the_deployments_open_probe_and_mount() {
    for (service, ports) in [
        ("watcher", &[("health", "health-addr"), ("actuators", "listen"), ("api", "api-listen")][..]),
        ("validator", &[("health", "health-addr"), ("admission", "listen"), ("api", "api-listen")]),
        ("actuator", &[("health", "health-addr")]),
    ] {
        let help = help(service).split_whitespace().collect::<Vec<_>>().join(" ");
        let default = |flag: &str| {
            let rest = help.split_once(&format!("--{flag} <")).unwrap().1.split_once("[default: ").unwrap().1;
            rest.split_once(']').unwrap().0.to_owned()
        };
        let container = container(service);
        let open = items(&container, "/ports")
            .iter()
            .map(|it| (text(it, "/name"), format!("0.0.0.0:{}", it["containerPort"])));
        let served = ports.iter().map(|(name, flag)| (*name, default(flag)));
        assert_eq!(open.collect::<BTreeSet<_>>(), served.collect(), "{service}");
        for probe in ["readinessProbe", "livenessProbe"] {
            assert_eq!(container[probe]["httpGet"]["port"], "health", "{service}");
        }
        let mount = items(&container, "/volumeMounts").iter().find(|mount| mount["name"] == "tls").unwrap();
        assert_eq!(mount["mountPath"], default("tls-dir"), "{service}");
    }
}
