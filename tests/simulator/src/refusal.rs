//! Errors, and the three shapes in which Google's APIs, Compute and Kubernetes send them.

use serde_json::{Value, json};

use crate::json::Json;

/// Google's RPC status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidArgument = 3,
    NotFound = 5,
    AlreadyExists = 6,
    PermissionDenied = 7,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    Aborted = 10,
    Internal = 13,
    Unavailable = 14,
    Unauthenticated = 16,
}

impl Code {
    /// The HTTP status, the RPC name, Compute's reason and Kubernetes' reason.
    fn forms(self) -> (u16, &'static str, &'static str, &'static str) {
        match self {
            Self::InvalidArgument => (400, "INVALID_ARGUMENT", "badRequest", "BadRequest"),
            Self::NotFound => (404, "NOT_FOUND", "notFound", "NotFound"),
            Self::AlreadyExists => (409, "ALREADY_EXISTS", "alreadyExists", "AlreadyExists"),
            Self::PermissionDenied => (403, "PERMISSION_DENIED", "forbidden", "Forbidden"),
            Self::ResourceExhausted => (429, "RESOURCE_EXHAUSTED", "rateLimitExceeded", "TooManyRequests"),
            Self::FailedPrecondition => (400, "FAILED_PRECONDITION", "failedPrecondition", "BadRequest"),
            Self::Aborted => (409, "ABORTED", "aborted", "Conflict"),
            Self::Internal => (500, "INTERNAL", "backendError", "InternalError"),
            Self::Unavailable => (503, "UNAVAILABLE", "backendError", "ServiceUnavailable"),
            Self::Unauthenticated => (401, "UNAUTHENTICATED", "authError", "Unauthorized"),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.forms().1
    }
}

pub type Answer<T = Value> = Result<T, Refusal>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    pub http_status: u16,
    reason: Option<&'static str>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), http_status: code.forms().0, reason: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, message)
    }

    pub fn because(self, http_status: u16, reason: &'static str) -> Self {
        Self { http_status, reason: Some(reason), ..self }
    }

    pub fn reason(&self) -> &'static str {
        self.reason.unwrap_or(self.code.forms().2)
    }

    pub fn rpc_body(&self) -> Value {
        let mut body = self.body(self.http_status, self.code.forms().2);
        body.set("error.status", self.code.name());
        if let Some(reason) = self.reason {
            let kind = "type.googleapis.com/google.rpc.ErrorInfo";
            body.push("error.details", json!({"@type": kind, "reason": reason, "domain": "container.googleapis.com"}));
        }
        body
    }

    /// Compute sends no RPC status, and reports its rate limit as 403.
    pub fn compute_body(&self) -> Value {
        self.body(if self.code == Code::ResourceExhausted { 403 } else { self.http_status }, self.reason())
    }

    pub fn kubernetes_body(&self) -> Value {
        json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure", "code": self.http_status,
            "message": self.message, "reason": self.reason.unwrap_or(self.code.forms().3),
        })
    }

    fn body(&self, status: u16, reason: &str) -> Value {
        let errors = json!([{"domain": "global", "reason": reason, "message": self.message}]);
        json!({"error": {"code": status, "message": self.message, "errors": errors}})
    }
}

/// Refuses with `INVALID_ARGUMENT` unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::refusal::Refusal::invalid(format!($($words)+)));
        }
    };
}
pub(crate) use require;
