//! An assignment, decoded and lowered.

use capgke_api::{
    KnownFields,
    cluster::GCPManagedClusterSpec,
    control_plane::GCPManagedControlPlaneSpec,
    names::{generated_cluster_name, non_empty},
    pool::GCPManagedMachinePoolSpec,
    record::{Identity, Record},
};
use capgke_proto::v1::{Assignment, Member, identity::Source};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    digest,
    lower::{self, Lowered, network::Layout},
    name,
};

/// What users want of one cluster.
#[derive(Clone, Debug, Default)]
pub struct Desired {
    pub namespace: String,
    /// The Cluster's name.
    pub name: String,
    pub management_cluster: String,
    /// The Cluster is being deleted, or is gone.
    pub deleting: bool,
    pub topology: bool,
    /// None while there is no usable identity.
    pub identity: Option<Identity>,
    /// Why there is none.
    pub identity_trouble: String,
    pub infrastructure: Option<Object<GCPManagedClusterSpec, Layout>>,
    pub control_plane: Option<ControlPlane>,
    pub pools: Vec<Pool>,
}

pub type ControlPlane = Object<GCPManagedControlPlaneSpec, Lowered>;
pub type Pool = Object<GCPManagedMachinePoolSpec, Lowered>;

/// One member of a cluster.
#[derive(Clone, Debug)]
pub struct Object<Spec, Lowered> {
    /// Without its spec and its record.
    pub member: Member,
    pub spec: Spec,
    /// A digest of all that users wrote.
    pub digest: String,
    pub lowered: Lowered,
    /// The stored fields that this release does not know.
    pub unknown: Vec<String>,
}

/// Why an assignment cannot be acted on at all.
#[derive(Debug, thiserror::Error)]
#[error("{object} cannot be read, so nothing of this cluster is touched: {cause}")]
pub struct Undecodable {
    object: String,
    cause: String,
}

impl Desired {
    pub fn decode(assignment: &Assignment) -> Result<Self, Undecodable> {
        let key = assignment.key.clone().unwrap_or_default();
        let infrastructure = (assignment.infrastructure.as_ref())
            .map(|member| object(member, |spec, _| lower::network::layout(spec, &key.name)));
        let infrastructure = infrastructure.transpose()?;
        let labels = infrastructure.as_ref().map(|it| it.spec.additional_labels.clone()).unwrap_or_default();
        let control_plane = (assignment.control_plane.as_ref())
            .map(|member| object(member, |_, json| lower::control_plane(json, &labels)));
        let mut control_plane = control_plane.transpose()?;
        if let Some(control_plane) = &mut control_plane {
            control_plane.digest = digest(&(&control_plane.digest, labels));
        }
        let pool = |member: &Member| object(member, |_, json| lower::pool(json, member.machine_pool.as_ref()));
        let mut identity_trouble = String::new();
        let identity = match assignment.identity.as_ref().and_then(|identity| identity.source.as_ref()) {
            None => Some(Identity::Default),
            Some(Source::Secret(it)) => {
                Some(Identity::Secret { namespace: it.namespace.clone(), name: it.name.clone() })
            }
            Some(Source::ServiceAccount(email)) => Some(Identity::ServiceAccount(email.clone())),
            Some(Source::Unavailable(why)) => {
                identity_trouble.clone_from(why);
                None
            }
        };
        Ok(Self {
            management_cluster: assignment.management_cluster.clone(),
            deleting: assignment.deleting,
            topology: assignment.topology,
            identity,
            identity_trouble,
            infrastructure,
            control_plane,
            pools: assignment.pools.iter().map(pool).collect::<Result<_, _>>()?,
            namespace: key.namespace,
            name: key.name,
        })
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> {
        let (infrastructure, control_plane) = (self.infrastructure.iter(), self.control_plane.iter());
        let pools = self.pools.iter().map(|it| &it.member);
        infrastructure.map(|it| &it.member).chain(control_plane.map(|it| &it.member)).chain(pools)
    }

    /// The name at Google that a control plane's spec gives.
    pub fn cluster_name(&self, control_plane: &ControlPlane) -> String {
        let generated = || generated_cluster_name(&self.namespace, &control_plane.member.name);
        let short = non_empty(&control_plane.spec.cluster_name).map_or_else(generated, str::to_owned);
        name::cluster(&control_plane.spec.project, &control_plane.spec.location, &short)
    }
}

impl<Spec, Lowered> Object<Spec, Lowered> {
    pub(crate) fn has_capgs_finalizer(&self) -> bool {
        self.member.predecessor.iter().any(|it| it.finalizer)
    }
}

impl Pool {
    /// The pool's name at GKE.
    pub fn short_name(&self) -> &str {
        non_empty(&self.spec.node_pool_name).unwrap_or(&self.member.name)
    }
}

/// The record that a member has stored, if any.
pub fn stored_record(member: &Member) -> Result<Option<Record>, Undecodable> {
    let record = (!member.record_json.is_empty()).then(|| Record::parse(&member.record_json));
    record.transpose().map_err(|cause| Undecodable { object: member.name.clone(), cause: cause.to_string() })
}

fn object<Spec: DeserializeOwned + KnownFields, Lowered>(
    member: &Member,
    lower: impl FnOnce(&Spec, &Value) -> Lowered,
) -> Result<Object<Spec, Lowered>, Undecodable> {
    let undecodable = |cause: serde_json::Error| Undecodable { object: member.name.clone(), cause: cause.to_string() };
    let json: Value = serde_json::from_str(&member.spec_json).map_err(undecodable)?;
    let spec = Spec::deserialize(&json).map_err(undecodable)?;
    let (lowered, unknown) = (lower(&spec, &json), Spec::unknown_fields(&json));
    let machine_pool = member.machine_pool.as_ref().map(|it| (it.replicas, &it.version, it.replicas_managed));
    let digest = digest(&(json, machine_pool));
    let member = Member { spec_json: String::new(), record_json: String::new(), ..member.clone() };
    Ok(Object { member, spec, digest, lowered, unknown })
}
