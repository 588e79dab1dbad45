//! From a request to its answer.

use axum::http::StatusCode;
use base64::{Engine, prelude::BASE64_STANDARD};
use capgke_rules::{Fault, Kind, Object as _, Options};
use capgke_runtime::FeatureGates;

use crate::{
    request::{Object, Operation, Request},
    response::Response,
};

/// What the operator has decided.
#[derive(Default)]
pub struct Policy {
    pub gates: FeatureGates,
    pub allowed_endpoints: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Phase {
    Mutate,
    Validate,
}

impl Phase {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mutate => "mutate",
            Self::Validate => "validate",
        }
    }
}

impl Policy {
    pub fn answer(&self, phase: Phase, kind: Kind, request: &mut Request) -> Response {
        let malformed = |message: &str| Response::refused(StatusCode::BAD_REQUEST, message);
        if request.kind.kind != kind.name() {
            return malformed(&format!("this webhook reviews only {}", kind.name()));
        }
        let (object, old) = match (request.operation, &mut request.object, &mut request.old_object) {
            (Operation::Delete | Operation::Connect, ..) => return Response::allowed(),
            (_, None, _) => return malformed("the review has no request.object"),
            (Operation::Update, _, None) => return malformed("the review of an update has no request.oldObject"),
            (Operation::Create, Some(object), _) => (object, None),
            (Operation::Update, Some(object), old) => (object, old.as_ref()),
        };
        object.default_namespace(request.namespace.as_deref());
        match (phase, self.closed_gate(kind)) {
            (_, Some(gate)) if old.is_none() => {
                let message = format!("{} cannot be created while the feature gate {gate} is off", kind.name());
                Response::refused(StatusCode::FORBIDDEN, &message)
            }
            // Even behind a closed gate, so that no record is lost before it opens again.
            (Phase::Mutate, _) => mutate(kind, object, old),
            (Phase::Validate, Some(_)) => Response::allowed(),
            (Phase::Validate, None) => {
                let dry_run = request.dry_run == Some(true);
                validate(kind, object, old, Options { dry_run, allowed_endpoints: &self.allowed_endpoints })
            }
        }
    }

    fn closed_gate(&self, kind: Kind) -> Option<&'static str> {
        match kind {
            Kind::MachinePool => (!self.gates.machine_pool).then_some("MachinePool"),
            _ => (!self.gates.gke).then_some("GKE"),
        }
    }
}

fn mutate<'a>(kind: Kind, object: &Object<'a>, old: Option<&Object<'a>>) -> Response {
    let patch = capgke_rules::defaults(kind, object, old);
    if patch.is_empty() {
        return Response::allowed();
    }
    let patch = BASE64_STANDARD.encode(patch.to_string());
    Response { patch_type: Some("JSONPatch"), patch: Some(patch), ..Response::allowed() }
}

fn validate<'a>(kind: Kind, object: &Object<'a>, old: Option<&Object<'a>>, options: Options) -> Response {
    let verdict = capgke_rules::review(kind, object, old, options);
    let response = if verdict.faults.is_empty() {
        Response::allowed()
    } else {
        let name = object.name().unwrap_or_default();
        Response::invalid(kind, name, &verdict.faults)
    };
    Response { warnings: verdict.warnings.iter().map(Fault::to_string).collect(), ..response }
}
