//! Reads what a plan needs of the management cluster, whether CAPG or capgke runs there.

use std::collections::BTreeSet;

use capgke_api::{
    names::annotation::{RECORD, SERVICE_ACCOUNT},
    templates::{GCPManagedClusterTemplate, GCPManagedControlPlaneTemplate, GCPManagedMachinePoolTemplate},
};
use capgke_plan::settings::{at, text};
use capgke_watcher::{
    manifest::{Manifest, Metadata},
    object::{Kind, Name, Object},
};
use futures::{future::try_join_all, try_join};
use k8s_openapi::api::core::v1::Namespace;
use kube::core::ApiResource;
use serde_json::Value;

use crate::management::{MEMBERS, Management, if_allowed};

/// For more than these, one list of all namespaces is cheaper than a list of each.
const FEW_NAMESPACES: usize = 4;

#[derive(Default)]
pub struct Stored {
    pub objects: Vec<Value>,
    pub surroundings: Surroundings,
}

#[derive(Default)]
pub struct Surroundings {
    /// The UID of `kube-system`, if the caller may list Namespaces.
    pub uid: Option<String>,
    /// The Google service accounts that Namespaces name, by namespace.
    pub accounts: Vec<(String, String)>,
    /// The control planes and pools of the namespaces that were not read in full, without spec or status.
    pub rivals: Vec<Object>,
    /// Cluster API serves only v1beta1.
    pub has_old_core: bool,
}

impl Stored {
    /// Reads these namespaces, or all if there are none. Any other may hold a rival claim, so of those it reads what
    /// shows one, if the caller may.
    pub async fn read(management: &Management, namespaces: &BTreeSet<String>) -> anyhow::Result<Self> {
        let mut stored = Self::with_rivals(management, namespaces).await?;
        let all = management.list::<Metadata>(&ApiResource::erase::<Namespace>(&()), None, "").await;
        for Manifest { metadata, .. } in if_allowed(all)?.flatten().unwrap_or_default() {
            let name = metadata.name.unwrap_or_default();
            if name == "kube-system" {
                stored.surroundings.uid = metadata.uid;
            }
            let account = metadata.annotations.and_then(|mut it| it.remove(SERVICE_ACCOUNT));
            stored.surroundings.accounts.extend(account.map(|account| (name, account)));
        }
        Ok(stored)
    }

    async fn with_rivals(management: &Management, namespaces: &BTreeSet<String>) -> anyhow::Result<Self> {
        let everywhere = || Self::within(management, [None]);
        let here = || Self::within(management, namespaces.iter().map(|it| Some(it.as_str())));
        if namespaces.is_empty() {
            return everywhere().await;
        }
        if namespaces.len() > FEW_NAMESPACES {
            return match if_allowed(everywhere().await)? {
                Some(stored) => Ok(stored),
                None => here().await,
            };
        }
        let (mut stored, rivals) = try_join!(here(), rivals(management, namespaces))?;
        stored.surroundings.rivals = rivals;
        // Until a network has a record, its rivals are those whose specs name it too.
        let is_unsettled = |it: &Value| {
            text(it, "kind") == Kind::Infrastructure.resource().kind
                && at(it, "metadata.annotations").get(RECORD).is_none()
        };
        match stored.objects.iter().any(is_unsettled) {
            true => Ok(if_allowed(everywhere().await)?.unwrap_or(stored)),
            false => Ok(stored),
        }
    }

    /// Reads in full. None stands for all namespaces.
    async fn within(
        management: &Management,
        namespaces: impl IntoIterator<Item = Option<&str>>,
    ) -> anyhow::Result<Self> {
        let mut stored = Self::default();
        for namespace in namespaces {
            let (members, owners, templates) = try_join!(
                try_join_all(MEMBERS.map(|kind| management.members(kind, namespace))),
                try_join_all([Kind::Cluster, Kind::MachinePool].map(|kind| owners(management, kind, namespace))),
                templates(management, namespace),
            )?;
            stored.surroundings.has_old_core |= owners.iter().any(|(_, is_old)| *is_old);
            stored.objects.extend(members.into_iter().chain(owners.into_iter().map(|it| it.0)).flatten());
            stored.objects.extend(templates);
        }
        Ok(stored)
    }
}

/// The objects of a kind of Cluster API's, and whether it is served only at v1beta1.
async fn owners(management: &Management, kind: Kind, namespace: Option<&str>) -> anyhow::Result<(Vec<Value>, bool)> {
    let resource = kind.resource();
    if let Some(objects) = management.list(&resource, namespace, "").await? {
        return Ok((objects, false));
    }
    let api_version = format!("{}/v1beta1", resource.group);
    let older = ApiResource { version: "v1beta1".to_owned(), api_version, ..resource };
    Ok(management.list(&older, namespace, "").await?.map(|objects| (objects, true)).unwrap_or_default())
}

async fn templates(management: &Management, namespace: Option<&str>) -> anyhow::Result<Vec<Value>> {
    let mut templates = Vec::new();
    for resource in [
        ApiResource::erase::<GCPManagedClusterTemplate>(&()),
        ApiResource::erase::<GCPManagedControlPlaneTemplate>(&()),
        ApiResource::erase::<GCPManagedMachinePoolTemplate>(&()),
    ] {
        templates.extend(if_allowed(management.list(&resource, namespace, "").await)?.flatten().unwrap_or_default());
    }
    Ok(templates)
}

/// Only its record claims a cluster or a pool for an object, so the metadata is enough.
async fn rivals(management: &Management, namespaces: &BTreeSet<String>) -> anyhow::Result<Vec<Object>> {
    let of = async |kind| {
        let all: Vec<Metadata> = if_allowed(management.members(kind, None).await)?.unwrap_or_default();
        let others = all.into_iter().filter(|it| !namespaces.contains(&Name::of(&it.metadata).namespace));
        anyhow::Ok(
            others.map(move |it| Object::decode(kind, &Manifest { metadata: it.metadata, spec: None, status: None })),
        )
    };
    let (control_planes, pools) = try_join!(of(Kind::ControlPlane), of(Kind::Pool))?;
    Ok(control_planes.chain(pools).collect())
}
