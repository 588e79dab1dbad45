//! Reviews of an accepted edit of a control plane, sent straight to the provider's webhook.

use std::time::Instant;

use anyhow::{Context, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use capgke_sandbox::{Kind, items, text};
use futures::future::try_join_all;
use prost::bytes::Bytes;
use serde_json::{Value, json};

use super::Subject;
use crate::figures::{Topic, percentile};

const CALLERS: usize = 8;

pub async fn measure(subject: &Subject<'_>) -> anyhow::Result<()> {
    let control_plane = subject.control_plane.get().context("no control plane was created")?;
    let (kind, plural) = (Kind::CONTROL_PLANE, Kind::CONTROL_PLANE.resource().plural);
    let configurations = subject.fleet.objects.list(Kind::WEBHOOKS, "", "").await?;
    let mut webhooks = configurations.iter().flat_map(|configuration| items(configuration, "/webhooks"));
    let webhook = webhooks.find(|webhook| items(webhook, "/rules/0/resources").contains(&json!(plural)));
    let webhook = webhook.context("no webhook validates control planes")?;
    let authority = reqwest::Certificate::from_pem(&BASE64_STANDARD.decode(text(webhook, "/clientConfig/caBundle"))?)?;
    let http = reqwest::Client::builder().no_proxy().http1_only().tls_certs_only([authority]).build()?;

    let mut edited = control_plane.clone();
    json_patch::merge(&mut edited, &json!({"spec": {"releaseChannel": "stable"}}));
    let request = json!({
        "uid": "1", "operation": "UPDATE", "userInfo": {"username": "admin"},
        "name": text(&edited, "/metadata/name"), "namespace": text(&edited, "/metadata/namespace"),
        "kind": {"group": kind.group, "version": kind.version, "kind": kind.name},
        "resource": {"group": kind.group, "version": kind.version, "resource": plural},
        "oldObject": control_plane, "object": edited,
    });
    let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    let review = Bytes::from(review.to_string());

    let call = async |_| {
        let mut times = Vec::new();
        for _ in 0..subject.args.reviews.div_ceil(CALLERS) {
            let post = http.post(text(webhook, "/clientConfig/url")).header("content-type", "application/json");
            let sent = Instant::now();
            let reply = post.body(review.clone()).send().await?.bytes().await?;
            times.push(sent.elapsed());
            let reply: Value = serde_json::from_slice(&reply)?;
            ensure!(reply.pointer("/response/allowed") == Some(&json!(true)), "the webhook refused: {reply}");
        }
        Ok(times)
    };
    let before = subject.cpu()?;
    let mut times = try_join_all((0..CALLERS).map(call)).await?.concat();
    let cpu = subject.cpu()?.saturating_sub(before).as_secs_f64() / times.len() as f64;
    subject.record(Topic::Admission, "99th percentile", percentile(&mut times, 99).as_secs_f64() * 1e3);
    subject.record(Topic::AdmissionCpu, "per review", cpu * 1e3);
    Ok(())
}
