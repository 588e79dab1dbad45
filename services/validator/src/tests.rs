use std::{
    sync::Arc,
    task::{Context, Waker},
};

use axum::{body::Body, http::Request};
use base64::{Engine, prelude::BASE64_STANDARD};
use capgke_api::names::{annotation::RECORD, finalizer};
use capgke_rules::Kind;
use capgke_runtime::Metrics;
use serde_json::{Value, json};
use tokio_util::io::ReaderStream;

use crate::{
    admission::Policy,
    hooks::{Hooks, MAX_INLINE_BYTES, MAX_LARGE_REVIEWS, MAX_REVIEW_MIB},
};

const CONTROL_PLANE: &str = "GCPManagedControlPlane";

fn hooks(gates: &str) -> Arc<Hooks> {
    let policy = Policy { gates: gates.parse().unwrap(), allowed_endpoints: vec!["proxy.test".into()] };
    Hooks::new(policy, &Metrics::default())
}

fn path(phase: &str, kind: &str) -> String {
    format!("/{phase}-infrastructure-cluster-x-k8s-io-v1beta1-{}", kind.to_lowercase())
}

async fn post(hooks: &Arc<Hooks>, phase: &str, kind: &str, body: impl ToString) -> (u16, Value) {
    let path = path(phase, kind);
    let reply = hooks.clone().serve(Request::post(path).body(Body::from(body.to_string())).unwrap()).await.unwrap();
    let code = reply.status().as_u16();
    let body = axum::body::to_bytes(reply.into_body(), usize::MAX).await.unwrap();
    (code, serde_json::from_slice(&body).unwrap_or_default())
}

fn review(kind: &str, spec: Value, old_spec: Option<Value>) -> Value {
    let object = |spec| json!({"metadata": {"name": "c", "managedFields": [{}]}, "spec": spec, "status": {}});
    let operation = if old_spec.is_some() { "UPDATE" } else { "CREATE" };
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
        "uid": "7", "kind": {"kind": kind}, "namespace": "team", "operation": operation,
        "object": object(spec), "oldObject": old_spec.map(object),
    }})
}

async fn answer(hooks: &Arc<Hooks>, phase: &str, kind: &str, review: Value) -> Value {
    let (code, reply) = post(hooks, phase, kind, review).await;
    assert_eq!((code, &reply["kind"], &reply["response"]["uid"]), (200, &json!("AdmissionReview"), &json!("7")));
    reply["response"].clone()
}

fn patch(response: &Value) -> Value {
    assert_eq!(response["patchType"], "JSONPatch");
    serde_json::from_slice(&BASE64_STANDARD.decode(response["patch"].as_str().unwrap()).unwrap()).unwrap()
}

#[tokio::test]
async fn a_refusal_has_a_cause_for_each_field_and_keeps_its_warnings() {
    let spec = json!({"project": "My Project", "location": "iowa", "controlPlaneVersion": "1.34"});
    let response = answer(&hooks(""), "validate", CONTROL_PLANE, review(CONTROL_PLANE, spec, None)).await;
    let status = &response["status"];
    assert_eq!(
        (&response["allowed"], &status["code"], &status["reason"]),
        (&json!(false), &json!(422), &json!("Invalid"))
    );
    let fields: Vec<_> = status["details"]["causes"].as_array().unwrap().iter().map(|cause| &cause["field"]).collect();
    assert_eq!(fields, ["spec.project", "spec.location"]);
    assert!(status["message"].as_str().unwrap().contains("spec.location: \"iowa\" must be a region or a zone"));
    assert_eq!(response["warnings"], json!(["spec.controlPlaneVersion: is deprecated: use version"]));
}

#[tokio::test]
async fn the_patch_fits_the_object_that_was_sent() {
    let hooks = hooks("");
    let response = answer(&hooks, "mutate", CONTROL_PLANE, review(CONTROL_PLANE, json!({}), None)).await;
    assert_eq!(patch(&response), json!([{"op": "add", "path": "/spec/clusterName", "value": "team-c"}]));

    let named = json!({"clusterName": "c"});
    let mut update = review(CONTROL_PLANE, named.clone(), Some(named));
    assert_eq!(answer(&hooks, "mutate", CONTROL_PLANE, update.clone()).await, json!({"uid": "7", "allowed": true}));
    let annotations = json!({RECORD: "{}"});
    update["request"]["oldObject"]["metadata"]["annotations"] = annotations.clone();
    let response = answer(&hooks, "mutate", CONTROL_PLANE, update).await;
    assert_eq!(patch(&response), json!([{"op": "add", "path": "/metadata/annotations", "value": annotations}]));
}

#[tokio::test]
async fn the_operators_endpoints_and_a_dry_run_reach_the_rules() {
    let (hooks, kind) = (hooks(""), "GCPManagedCluster");
    let spec =
        |project| json!({"project": project, "region": "us-east1", "serviceEndpoints": {"iam": "https://proxy.test"}});
    assert_eq!(answer(&hooks, "validate", kind, review(kind, spec("one"), None)).await["allowed"], true);

    let mut update = review(kind, spec("two"), Some(spec("one")));
    update["request"]["object"]["metadata"]["annotations"] = json!({"topology.cluster.x-k8s.io/dry-run": ""});
    for dry_run in [false, true] {
        update["request"]["dryRun"] = dry_run.into();
        assert_eq!(answer(&hooks, "validate", kind, update.clone()).await["allowed"], dry_run);
    }
}

#[tokio::test]
async fn a_closed_gate_refuses_only_creates_of_its_own_kinds() {
    for gate in ["GKE", "MachinePool"] {
        let hooks = hooks(&format!("{gate}=false"));
        for kind in Kind::ALL {
            let (name, is_closed) = (kind.name(), (kind == Kind::MachinePool) == (gate == "MachinePool"));
            let create = answer(&hooks, "validate", name, review(name, json!(5), None)).await;
            let message = format!("{name} cannot be created while the feature gate {gate} is off");
            assert_eq!(create["status"]["message"] == message, is_closed, "{create}");
            let update = answer(&hooks, "validate", name, review(name, json!(5), Some(json!({})))).await;
            assert_eq!(update["allowed"], is_closed, "{update}");
        }
    }
}

#[tokio::test]
async fn only_the_three_managed_kinds_have_a_mutating_hook() {
    let mut served = Vec::new();
    for kind in Kind::ALL.map(Kind::name) {
        if post(&hooks(""), "mutate", kind, review(kind, json!({}), None)).await.0 == 200 {
            served.push(kind);
        }
    }
    assert_eq!(served, ["GCPManagedCluster", CONTROL_PLANE, "GCPManagedMachinePool"]);
}

#[tokio::test]
async fn a_malformed_request_is_refused_with_its_cause() {
    let nested = (0..200).fold(json!(1), |inner, _| json!([inner]));
    for (field, value, cause) in [
        ("object", json!(null), "no request.object"),
        ("oldObject", json!(null), "no request.oldObject"),
        ("object", json!("text"), "malformed: invalid type"),
        ("object", json!({"spec": nested}), "malformed: recursion limit exceeded"),
        ("operation", json!("MOVE"), "malformed: unknown variant `MOVE`"),
        ("kind", json!({"kind": "Pod"}), "reviews only GCPManagedControlPlane"),
    ] {
        let mut review = review(CONTROL_PLANE, json!({}), Some(json!({})));
        review["request"][field] = value;
        let response = answer(&hooks(""), "validate", CONTROL_PLANE, review).await;
        assert_eq!((&response["allowed"], &response["status"]["code"]), (&json!(false), &json!(400)));
        assert!(response["status"]["message"].as_str().unwrap().contains(cause), "{response}");
    }
}

#[tokio::test]
async fn a_body_that_is_no_review_or_is_too_large_gets_an_error_status() {
    for (body, expected, cause) in [
        (String::new(), 400, "malformed: EOF"),
        ("{}".to_owned(), 400, "missing field `request`"),
        ("[".repeat(1 << 20), 400, "malformed"),
        (" ".repeat((MAX_REVIEW_MIB << 20) + 1), 413, "larger than 7 MiB"),
    ] {
        let (code, status) = post(&hooks(""), "validate", CONTROL_PLANE, body).await;
        assert_eq!((code, &status["kind"]), (expected, &json!("Status")));
        assert!(status["message"].as_str().unwrap().contains(cause), "{status}");
    }
}

#[tokio::test]
async fn reviews_are_counted_by_their_result() {
    let metrics = Metrics::default();
    post(&Hooks::new(Policy::default(), &metrics), "validate", CONTROL_PLANE, "").await;
    let line = r#"capgke_admission_reviews_total{hook="validate",kind="GCPManagedControlPlane",result="refused"} 1"#;
    assert!(metrics.render().unwrap().contains(line));
}

#[tokio::test]
async fn the_record_finalizers_and_owners_reach_the_rules() {
    let hooks = hooks("");
    let spec = |description| json!({"project": "p", "location": "us-east1", "description": description});
    let mut update = review(CONTROL_PLANE, spec("new"), Some(spec("old")));
    assert_eq!(answer(&hooks, "validate", CONTROL_PLANE, update.clone()).await["allowed"], true);
    update["request"]["oldObject"]["metadata"]["annotations"] = json!({RECORD: r#"{"v":1,"binding":"Bound"}"#});
    let response = answer(&hooks, "validate", CONTROL_PLANE, update).await;
    assert_eq!(response["status"]["details"]["causes"][0]["field"], "spec.description", "{response}");

    let faulty = json!({"project": "p", "location": "us-east1", "loggingService": "other"});
    for (kind, spec, field, entry) in [
        (CONTROL_PLANE, faulty.clone(), "finalizers", json!(finalizer::CONTROL_PLANE)),
        (
            "GCPManagedControlPlaneTemplate",
            json!({"template": {"spec": faulty}}),
            "ownerReferences",
            json!({"kind": "ClusterClass"}),
        ),
    ] {
        let mut create = review(kind, spec, None);
        assert_eq!(answer(&hooks, "validate", kind, create.clone()).await["allowed"], false);
        create["request"]["object"]["metadata"][field] = json!([entry]);
        assert_eq!(answer(&hooks, "validate", kind, create).await["allowed"], true);
    }
}

#[tokio::test]
async fn stalled_clients_keep_out_large_reviews_but_no_small_one() {
    let hooks = hooks("");
    let mut unfinished = Vec::new();
    for _ in 0..MAX_LARGE_REVIEWS {
        let (sender, body) = tokio::io::duplex(1);
        let request = Request::post(path("mutate", CONTROL_PLANE)).body(Body::from_stream(ReaderStream::new(body)));
        let mut serving = Box::pin(hooks.clone().serve(request.unwrap()));
        assert!(serving.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        unfinished.push((sender, serving));
    }
    let small = review(CONTROL_PLANE, json!({}), None);
    assert_eq!(post(&hooks, "validate", CONTROL_PLANE, &small).await.0, 200);
    let large = format!("{small}{}", " ".repeat(MAX_INLINE_BYTES.try_into().unwrap()));
    let (code, status) = post(&hooks, "validate", CONTROL_PLANE, &large).await;
    assert_eq!((code, &status["message"]), (429, &json!("64 large reviews are in progress: try again")));
    unfinished.pop();
    assert_eq!(post(&hooks, "validate", CONTROL_PLANE, &large).await.0, 200);
}

#[tokio::test]
async fn only_a_post_is_a_review() {
    let request = Request::get(path("validate", CONTROL_PLANE)).body(Body::empty()).unwrap();
    assert_eq!(hooks("").serve(request).await.unwrap().status(), 405);
}
