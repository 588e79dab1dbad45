//! The answer to an AdmissionReview.

use axum::http::StatusCode;
use capgke_api::names::INFRASTRUCTURE_GROUP;
use capgke_rules::{Fault, Kind};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub uid: String,
    pub allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch_type: Option<&'static str>,
    /// In base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    api_version: &'static str,
    kind: &'static str,
    pub response: Response,
}

impl Response {
    pub fn allowed() -> Self {
        Self { allowed: true, ..Self::default() }
    }

    pub fn refused(code: StatusCode, message: &str) -> Self {
        Self { status: Some(status(code, message, None)), ..Self::default() }
    }

    /// Shaped like the API server's own refusals, which kubectl prints one field to a line.
    pub fn invalid(kind: Kind, name: &str, faults: &[Fault]) -> Self {
        let listed: Vec<_> = faults.iter().map(Fault::to_string).collect();
        let message = format!("{} {name:?} is invalid: [{}]", kind.name(), listed.join(", "));
        let cause =
            |fault: &Fault| json!({"reason": "FieldValueInvalid", "field": fault.path, "message": fault.message});
        let causes: Vec<_> = faults.iter().map(cause).collect();
        let details = json!({"group": INFRASTRUCTURE_GROUP, "kind": kind.name(), "name": name, "causes": causes});
        Self { status: Some(status(StatusCode::UNPROCESSABLE_ENTITY, &message, Some(details))), ..Self::default() }
    }

    pub fn to(self, uid: String) -> Reply {
        Reply { api_version: "admission.k8s.io/v1", kind: "AdmissionReview", response: Self { uid, ..self } }
    }
}

/// A Kubernetes `Status`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    api_version: &'static str,
    kind: &'static str,
    status: &'static str,
    code: u16,
    reason: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Value>,
}

pub fn status(code: StatusCode, message: &str, details: Option<Value>) -> Status {
    let reason = match code {
        StatusCode::UNPROCESSABLE_ENTITY => "Invalid",
        StatusCode::FORBIDDEN => "Forbidden",
        StatusCode::PAYLOAD_TOO_LARGE => "RequestEntityTooLarge",
        StatusCode::REQUEST_TIMEOUT => "Timeout",
        StatusCode::TOO_MANY_REQUESTS => "TooManyRequests",
        _ => "BadRequest",
    };
    Status {
        api_version: "v1",
        kind: "Status",
        status: "Failure",
        code: code.as_u16(),
        reason,
        message: message.to_owned(),
        details,
    }
}
