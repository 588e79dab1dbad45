//! The objects that adopt a live cluster, and their names.

use std::collections::HashSet;

use capgke_api::names::annotation::REPLICAS_MANAGED_BY;
use capgke_plan::{digest, name, raise::Raised, settings::put};
use capgke_watcher::object::Kind;
use itertools::Itertools;
use serde_json::{Value, json};

/// Cluster API puts a MachinePool's name in a label.
const MAX_NAME: usize = 63;

pub struct Live {
    pub resource: String,
    pub owner: Option<String>,
    pub raised: Raised,
    /// For each pool; none if it scales by itself.
    pub replicas: Vec<Option<i64>>,
}

/// Each cluster's name at GKE, with its location if another has that name too.
pub fn cluster_names(resources: &[String]) -> impl Iterator<Item = String> {
    let shared: HashSet<_> = resources.iter().map(|it| name::short(it)).duplicates().collect();
    resources.iter().map(move |resource| match name::short(resource) {
        short if shared.contains(short) => format!("{short}-{}", name::location(resource)),
        short => short.to_owned(),
    })
}

/// The objects' names so far.
#[derive(Default)]
pub struct Names(HashSet<(Kind, String)>);

impl Names {
    pub fn take(&mut self, kind: Kind, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while name.len() > MAX_NAME || !self.0.insert((kind, name.clone())) {
            let suffix = digest(&name);
            name = format!("{}-{suffix}", wanted.chars().take(MAX_NAME - 1 - suffix.len()).collect::<String>());
        }
        name
    }
}

pub fn control_plane_name(cluster: &str) -> String {
    format!("{cluster}-control-plane")
}

pub fn manifests(live: &Live, namespace: &str, cluster: &str, names: &mut Names) -> Vec<Value> {
    let object = |kind: Kind, name: &str, spec: Value| {
        let resource = kind.resource();
        let metadata = json!({"name": name, "namespace": namespace});
        json!({"apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata, "spec": spec})
    };
    let reference = |kind: Kind, name: &str| {
        let resource = kind.resource();
        json!({"apiGroup": resource.group, "kind": resource.kind, "name": name})
    };
    let (control_plane, mut spec) = (control_plane_name(cluster), live.raised.control_plane.clone());
    put(&mut spec, "adoptionPolicy", json!("Adopt"));
    put(&mut spec, "deletionPolicy", json!("Orphan"));
    let references = json!({
        "infrastructureRef": reference(Kind::Infrastructure, cluster),
        "controlPlaneRef": reference(Kind::ControlPlane, &control_plane),
    });
    let mut objects = vec![
        object(Kind::Cluster, cluster, references),
        object(Kind::Infrastructure, cluster, live.raised.infrastructure.clone()),
        object(Kind::ControlPlane, &control_plane, spec),
    ];
    for (pool, replicas) in live.raised.pools.iter().zip(&live.replicas) {
        let name = names.take(Kind::Pool, &format!("{cluster}-{}", pool.name));
        let machine = json!({
            "clusterName": cluster,
            "bootstrap": {"dataSecretName": ""},
            "infrastructureRef": reference(Kind::Pool, &name),
        });
        let mut machines =
            object(Kind::MachinePool, &name, json!({"clusterName": cluster, "template": {"spec": machine}}));
        put(&mut machines, "spec.template.spec.version", json!(pool.version));
        match replicas {
            Some(replicas) => put(&mut machines, "spec.replicas", json!(replicas)),
            None => put(&mut machines, "metadata.annotations", json!({REPLICAS_MANAGED_BY: "gke"})),
        }
        objects.extend([machines, object(Kind::Pool, &name, pool.spec.clone())]);
    }
    objects
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_clusters_that_share_a_name_are_told_apart_by_location() {
        let resources = [("east", "a"), ("east", "b"), ("west", "a")].map(|(at, it)| name::cluster("p", at, it));
        assert_eq!(cluster_names(&resources).collect_vec(), ["a-east", "b", "a-west"]);
    }
}
