//! The record: the little about an object that cannot be observed.
//!
//! It lives in an annotation, because `clusterctl move` loses status and UIDs. Actuators compute it and the watcher
//! stores it. It is a stored format: every later release must open what this one writes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{names::annotation::RECORD, policy::DeletionPolicy};

const VERSION: u32 = 1;

/// Values by their dotted path in Google's model of a resource.
pub type Settings = BTreeMap<String, Value>;

/// What capgke remembers of one object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    /// Rises with each change, so that the newer of two copies can be told.
    pub revision: u64,
    /// The UID of `kube-system` in the management cluster that may act on this record.
    pub management_cluster: String,
    /// The name of the Cluster, which may be gone before the object is.
    pub cluster: String,
    /// Who calls Google.
    #[serde(skip_serializing_if = "is_default")]
    pub identity: Identity,
    /// The resource's name at Google: `projects/P/locations/L/clusters/C`, a pool below that, or
    /// `projects/P/global/networks/N`.
    pub resource: String,
    /// Whether that resource is ours.
    pub binding: Binding,
    /// The id of the GKE cluster, which tells it from a later one of the same name.
    #[serde(skip_serializing_if = "is_default")]
    pub cluster_id: String,
    /// The deletion policy in force, inherited or not. `Observe` is stored as `Orphan`.
    #[serde(skip_serializing_if = "is_default")]
    pub deletion_policy: DeletionPolicy,
    /// The cluster was created with a stand-in pool, which has yet to be deleted.
    #[serde(skip_serializing_if = "is_default")]
    pub placeholder: bool,
    /// What the spec owns of the resource.
    #[serde(flatten)]
    pub ledger: Ledger,
    /// How many approvals have been used. It is part of each plan's id, which makes an id good once.
    #[serde(skip_serializing_if = "is_default")]
    pub approvals: u32,
    /// The further resources of a GCPManagedCluster, by their names at Google.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: BTreeMap<String, Part>,
    /// The live values that GKE cannot change, so that admission can let a spec be corrected to them.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: Settings,
}

/// What the spec owns of one resource, and which of its differences must not be acted on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Ledger {
    /// The resource has just come into our hands: the next comparison holds what it finds, for this reason.
    #[serde(skip_serializing_if = "is_default")]
    pub arrival: Option<HoldReason>,
    /// A digest of the spec when it last had nothing left to ask for.
    #[serde(skip_serializing_if = "is_default")]
    pub spec: String,
    /// The spec's values that Google has matched.
    #[serde(skip_serializing_if = "is_default")]
    pub applied: Settings,
    /// The spec's values that may have been sent, but have not been read back. Null stands for a removal.
    #[serde(skip_serializing_if = "is_default")]
    pub sent: Settings,
    /// The paths that wait for approval or for an edit.
    #[serde(skip_serializing_if = "is_default")]
    pub held: BTreeMap<String, Hold>,
    /// The paths that a person has released, each with a digest of the value that they saw.
    #[serde(skip_serializing_if = "is_default")]
    pub approved: BTreeMap<String, String>,
    /// The paths whose write changed nothing, each with a digest of the live and the wanted value.
    #[serde(skip_serializing_if = "is_default")]
    pub futile: BTreeMap<String, String>,
}

/// A subnet, router or firewall rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Part {
    /// Whether it is ours.
    pub binding: Binding,
    /// What the spec owns of it.
    #[serde(flatten)]
    pub ledger: Ledger,
}

/// Whether a resource at Google belongs to an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binding {
    /// It does not, so it is never changed or deleted.
    #[default]
    Unbound,
    /// A create may have been sent. The resource is ours if it turns up with our mark.
    Intended,
    /// It is ours, and has not yet been seen running.
    Provisioning,
    /// It is ours, and has been seen running.
    Bound,
}

/// Why a path is held, and until when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    /// Why.
    pub reason: HoldReason,
    /// A digest of the spec's value. Editing that value ends the hold.
    pub wanted: String,
}

/// Why a step is shown and not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HoldReason {
    /// The difference was there when capgke took over from CAPG.
    Takeover,
    /// The difference was there at adoption.
    Adoption,
    /// The object came from elsewhere, and Google has moved on since its record was written.
    Restore,
    /// The step is disruptive, and no edit asked for it.
    Unasked,
    /// The pool would shrink because autoscaling was turned off.
    Shrink,
    /// The resource had been running, and is gone.
    Vanished,
    /// The same change has failed on other clusters.
    Brake,
}

/// The Google identity that an object was bound with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Identity {
    /// The actuator's own credentials.
    #[default]
    Default,
    /// The credentials in a Secret.
    Secret { namespace: String, name: String },
    /// An impersonated service account.
    ServiceAccount(String),
}

/// Why an annotation is not a record that this release can use.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the annotation {RECORD} is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the annotation {RECORD} has version {0}, which needs a newer capgke")]
    Version(u32),
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    v: u32,
    #[serde(flatten)]
    record: T,
}

impl Record {
    /// Opens an annotation's value.
    pub fn parse(text: &str) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Header {
            v: u32,
        }
        match serde_json::from_str::<Header>(text)?.v {
            VERSION => Ok(serde_json::from_str(text)?),
            other => Err(RecordError::Version(other)),
        }
    }

    /// The annotation's value.
    pub fn to_json(&self) -> String {
        // Maps with string keys and plain values always serialize.
        serde_json::to_string(&Versioned { v: VERSION, record: self }).unwrap_or_default()
    }

    /// A new record for another object of the same cluster.
    pub fn for_sibling(&self, resource: &str) -> Self {
        Self {
            management_cluster: self.management_cluster.clone(),
            cluster: self.cluster.clone(),
            identity: self.identity.clone(),
            deletion_policy: self.deletion_policy,
            resource: resource.to_owned(),
            ..Self::default()
        }
    }

    /// The binding of each part, and then of the resource itself, by name.
    pub fn bindings(&self) -> impl Iterator<Item = (&String, Binding)> {
        self.parts.iter().map(|(name, part)| (name, part.binding)).chain([(&self.resource, self.binding)])
    }

    /// The project in the resource's name.
    pub fn project(&self) -> Option<&str> {
        self.resource.split('/').nth(1)
    }
}

impl Binding {
    /// Whether the resource has been seen, and is ours.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Provisioning | Self::Bound)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Version 1 as it is stored. This text never changes: later releases must go on opening it.
    const STORED: &str = concat!(
        r#"{"v":1,"revision":7,"managementCluster":"uid","cluster":"prod","#,
        r#""identity":{"secret":{"namespace":"team","name":"key"}},"#,
        r#""resource":"projects/p/locations/us-central1/clusters/c","binding":"Bound","clusterId":"abc","#,
        r#""deletionPolicy":"Protect","placeholder":true,"arrival":"Restore","spec":"01","#,
        r#""applied":{"resourceLabels":{"a":"b"}},"sent":{"loggingService":null},"#,
        r#""held":{"version":{"reason":"Takeover","wanted":"02"}},"approved":{"locations":"03"},"#,
        r#""futile":{"fleet.project":"04"},"approvals":2,"#,
        r#""parts":{"projects/p/global/firewalls/f":{"binding":"Intended","sent":{"priority":1}}},"#,
        r#""fixed":{"network":"default"}}"#,
    );

    #[test]
    fn version_1_opens_whole() {
        let record = Record::parse(STORED).unwrap();
        assert_eq!(record.project(), Some("p"));
        assert_eq!(record.ledger.held["version"].reason, HoldReason::Takeover);
        assert_eq!(record.to_json(), STORED);
    }

    #[test]
    fn a_newer_or_damaged_record_is_never_guessed_at() {
        assert!(matches!(Record::parse(r#"{"v":2,"binding":{}}"#), Err(RecordError::Version(2))));
        assert!(matches!(Record::parse("{}"), Err(RecordError::Damaged(_))));
    }
}
