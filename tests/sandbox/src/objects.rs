//! Kubernetes objects as plain JSON, so that tests see what a user sees and share no types with the services.

use anyhow::Context;
use kube::{
    Api, Client,
    api::{
        ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Patch, PatchParams, PostParams,
        TypeMeta,
    },
};
use serde_json::{Value, json};

const FIELD_MANAGER: &str = "capgke-sandbox";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub group: &'static str,
    pub version: &'static str,
    pub name: &'static str,
}

impl Kind {
    pub const CLUSTER: Self = Self { group: "cluster.x-k8s.io", version: "v1beta2", name: "Cluster" };
    pub const MACHINE_POOL: Self = Self { name: "MachinePool", ..Self::CLUSTER };
    pub const INFRASTRUCTURE: Self = Self::infrastructure("GCPManagedCluster");
    pub const CONTROL_PLANE: Self = Self::infrastructure("GCPManagedControlPlane");
    pub const POOL: Self = Self::infrastructure("GCPManagedMachinePool");
    pub const GKE_CONFIG: Self = Self { group: "bootstrap.cluster.x-k8s.io", version: "v1beta1", name: "GKEConfig" };
    pub const SECRET: Self = Self { group: "", version: "v1", name: "Secret" };
    pub const EVENT: Self = Self { name: "Event", ..Self::SECRET };
    pub const LEASE: Self = Self { group: "coordination.k8s.io", version: "v1", name: "Lease" };
    pub const NAMESPACE: Self = Self { name: "Namespace", ..Self::SECRET };
    pub const WEBHOOKS: Self =
        Self { group: "admissionregistration.k8s.io", version: "v1", name: "ValidatingWebhookConfiguration" };

    /// The kinds that make up a cluster.
    pub const MEMBERS: [Self; 6] =
        [Self::CLUSTER, Self::INFRASTRUCTURE, Self::CONTROL_PLANE, Self::MACHINE_POOL, Self::POOL, Self::GKE_CONFIG];

    pub const fn infrastructure(name: &'static str) -> Self {
        Self { group: "infrastructure.cluster.x-k8s.io", version: "v1beta1", name }
    }

    /// A manifest with nothing but its identity. The namespace is empty for a kind that has none.
    pub fn manifest(self, namespace: &str, name: &str) -> Value {
        let metadata = json!({"namespace": namespace, "name": name});
        json!({"apiVersion": self.resource().api_version, "kind": self.name, "metadata": metadata})
    }

    pub fn resource(self) -> ApiResource {
        ApiResource::from_gvk(&GroupVersionKind::gvk(self.group, self.version, self.name))
    }
}

/// The management cluster's objects. Each method finds its object by the kind, namespace and name in a manifest.
#[derive(Clone)]
pub struct Objects(Client);

impl Objects {
    pub fn new(client: Client) -> Self {
        Self(client)
    }

    /// Server-side apply.
    pub async fn apply(&self, manifest: &Value) -> anyhow::Result<Value> {
        let (api, name) = self.locate(manifest)?;
        as_json(api.patch(name, &PatchParams::apply(FIELD_MANAGER).force(), &Patch::Apply(manifest)).await?)
    }

    pub async fn create(&self, manifest: &Value) -> anyhow::Result<Value> {
        let object = serde_json::from_value(manifest.clone())?;
        as_json(self.locate(manifest)?.0.create(&PostParams::default(), &object).await?)
    }

    /// Whether the API server would take the manifest, with no field unknown to it.
    pub async fn dry_run(&self, manifest: &Value) -> anyhow::Result<()> {
        let (api, name) = self.locate(manifest)?;
        let params = PatchParams::apply(FIELD_MANAGER).force().validation_strict().dry_run();
        Ok(api.patch(name, &params, &Patch::Apply(manifest)).await.map(drop)?)
    }

    /// JSON merge patch.
    pub async fn patch(&self, object: &Value, patch: &Value) -> anyhow::Result<Value> {
        let (api, name) = self.locate(object)?;
        as_json(api.patch(name, &PatchParams::default(), &Patch::Merge(patch)).await?)
    }

    pub async fn patch_status(&self, object: &Value, status: &Value) -> anyhow::Result<Value> {
        let (api, name) = self.locate(object)?;
        as_json(api.patch_status(name, &PatchParams::default(), &Patch::Merge(json!({"status": status}))).await?)
    }

    pub async fn stored(&self, object: &Value) -> anyhow::Result<Option<Value>> {
        let (api, name) = self.locate(object)?;
        api.get_opt(name).await?.map(as_json).transpose()
    }

    /// Starts the deletion. An object that is already gone is no error.
    pub async fn delete(&self, object: &Value) -> anyhow::Result<()> {
        let (api, name) = self.locate(object)?;
        match api.delete(name, &DeleteParams::default()).await {
            Err(kube::Error::Api(status)) if status.is_not_found() => Ok(()),
            answer => Ok(answer.map(drop)?),
        }
    }

    /// `labels` is a selector; an empty one matches everything.
    pub async fn list(&self, kind: Kind, namespace: &str, labels: &str) -> anyhow::Result<Vec<Value>> {
        let resource = kind.resource();
        let list = self.api(&resource, namespace).list(&ListParams::default().labels(labels)).await?;
        // Items of built-in kinds come without their type.
        let types = Some(TypeMeta { api_version: resource.api_version, kind: resource.kind });
        list.into_iter().map(|object| as_json(DynamicObject { types: types.clone(), ..object })).collect()
    }

    pub(crate) fn api(&self, resource: &ApiResource, namespace: &str) -> Api<DynamicObject> {
        match namespace {
            "" => Api::all_with(self.0.clone(), resource),
            _ => Api::namespaced_with(self.0.clone(), namespace, resource),
        }
    }

    fn locate<'a>(&self, object: &'a Value) -> anyhow::Result<(Api<DynamicObject>, &'a str)> {
        let types = TypeMeta { api_version: text(object, "/apiVersion").into(), kind: text(object, "/kind").into() };
        let resource = ApiResource::from_gvk(&types.try_into().context("apiVersion")?);
        Ok((self.api(&resource, text(object, "/metadata/namespace")), text(object, "/metadata/name")))
    }
}

pub(crate) fn as_json(mut object: DynamicObject) -> anyhow::Result<Value> {
    object.metadata.managed_fields = None;
    Ok(serde_json::to_value(object)?)
}

/// The string at a JSON pointer, or an empty one.
pub fn text<'a>(object: &'a Value, pointer: &str) -> &'a str {
    object.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

/// The list at a JSON pointer, or an empty one.
pub fn items<'a>(object: &'a Value, pointer: &str) -> &'a [Value] {
    object.pointer(pointer).and_then(Value::as_array).map(Vec::as_slice).unwrap_or_default()
}

/// The condition of that type in an object's status.
pub fn condition<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    items(object, "/status/conditions").iter().find(|condition| condition["type"] == name)
}

/// Whether a condition is true, and of the present spec.
pub fn holds(object: &Value, name: &str) -> bool {
    condition(object, name).is_some_and(|condition| {
        condition["status"] == "True" && condition.get("observedGeneration") == object.pointer("/metadata/generation")
    })
}

/// The API server's own words for a refusal.
pub(crate) fn refusal(error: anyhow::Error) -> anyhow::Result<String> {
    match error.downcast::<kube::Error>()? {
        kube::Error::Api(status) if status.code < 500 => Ok(status.message),
        other => Err(other.into()),
    }
}
