//! The cache, with its indexes. Each change answers with the clusters that it may affect.

mod namespaces;
mod secrets;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use capgke_proto::v1::ClusterKey;

use crate::{
    member::Member,
    object::{Kind, Meta, Name, Object},
    secret::{Secret, Vault},
};

/// The clusters that a change may affect.
pub type Affected = BTreeSet<ClusterKey>;

/// Something that several objects can have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// They belong to this Cluster.
    Cluster(ClusterKey),
    /// Their records claim this GKE cluster or pool.
    Claim(String),
    /// Their specs name this GKE cluster.
    GkeCluster(String),
    /// They claim or name a GKE cluster of this location and name, in a project given by number, or else by id.
    Namesake { by_number: bool, cluster: String },
    /// Their specs name this network, for Clusters of this name.
    Network(String, String),
    /// Their specs or records name this Secret.
    Secret(Name),
}

impl Topic {
    /// The namesakes of a GKE cluster: those that give their project as it does, and those that give it the other way.
    pub(crate) fn namesakes(cluster: &str) -> [Self; 2] {
        let mut parts = cluster.splitn(3, '/').skip(1);
        let (project, cluster) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let by_number = project.bytes().all(|byte| byte.is_ascii_digit());
        [by_number, !by_number].map(|by_number| Self::Namesake { by_number, cluster: cluster.to_owned() })
    }
}

#[derive(Default)]
pub struct Store {
    /// In order, so that a namespace's objects lie together.
    objects: BTreeMap<(Name, Kind), Object>,
    index: HashMap<Topic, Vec<Object>>,
    /// The Clusters that are known to be gone, as opposed to not yet seen.
    gone: HashSet<ClusterKey>,
    /// The Namespaces that have been seen, each with the Google service account that it names.
    namespaces: HashMap<String, Option<String>>,
    /// Watches fill it. Any other store is whole.
    is_watched: bool,
    secrets: HashMap<Name, Secret>,
    secret_deletions: u64,
    vault: Vault,
}

impl Store {
    pub fn get(&self, kind: Kind, name: &Name) -> Option<&Object> {
        self.objects.get(&(name.clone(), kind))
    }

    pub fn names(&self, kind: Kind) -> Vec<Name> {
        self.objects.keys().filter(|(_, of)| *of == kind).map(|(name, _)| name.clone()).collect()
    }

    /// Every cluster with a member.
    pub fn keys(&self) -> Affected {
        self.objects.values().filter_map(|object| object.member()?.meta.key()).collect()
    }

    pub(crate) fn about(&self, topic: &Topic) -> &[Object] {
        self.index.get(topic).map_or(&[], Vec::as_slice)
    }

    /// Stores an object in place of any other of its name.
    pub fn insert(&mut self, object: Object) -> Affected {
        let meta = object.meta();
        if let (Kind::Cluster, Some(key)) = (meta.kind, meta.key()) {
            self.gone.remove(&key);
        }
        self.replace((meta.name.clone(), meta.kind), Some(object))
    }

    /// Stores what a watch delivered, unless a reply has already brought something newer.
    pub(crate) fn observe(&mut self, object: Object) -> Affected {
        let new = object.meta();
        if self.knows(new.kind, &new.name, new.resource_version) { Affected::new() } else { self.insert(object) }
    }

    /// Whether it has this state of an object, or a later one.
    pub(crate) fn knows(&self, kind: Kind, name: &Name, resource_version: u64) -> bool {
        self.get(kind, name).is_some_and(|known| known.meta().resource_version >= resource_version)
    }

    /// Stores the reply to a call. Only the watch adds objects, so a late reply cannot bring one back.
    pub(crate) fn refresh(&mut self, object: Object) -> Affected {
        let new = object.meta();
        let old = self.get(new.kind, &new.name).map(Object::meta);
        // The reply to the write that ends an object keeps the resource version. So does a write that changed nothing,
        // which must not wake the writer to make it again.
        let age = |meta: &Meta| (meta.resource_version, meta.cluster.is_none());
        let newer = old.is_some_and(|old| old.uid == new.uid && age(old) < age(new));
        if newer { self.insert(object) } else { Affected::new() }
    }

    pub fn remove(&mut self, kind: Kind, name: &Name) -> Affected {
        let affected = self.replace((name.clone(), kind), None);
        if kind == Kind::Cluster {
            self.confirm_gone(&ClusterKey { namespace: name.namespace.clone(), name: name.name.clone() });
        }
        affected
    }

    fn replace(&mut self, id: (Name, Kind), new: Option<Object>) -> Affected {
        let old = match &new {
            Some(object) => self.objects.insert(id.clone(), object.clone()),
            None => self.objects.remove(&id),
        };
        let (before, after) = (topics(old.as_ref()), topics(new.as_ref()));
        for topic in &before {
            if let Some(objects) = self.index.get_mut(topic) {
                objects.retain(|object| (&object.meta().name, object.meta().kind) != (&id.0, id.1));
            }
        }
        for (topic, object) in after.iter().zip(new.iter().cycle()) {
            self.index.entry(topic.clone()).or_insert_with(|| Vec::with_capacity(1)).push(object.clone());
        }
        let mut affected: Affected = old.iter().chain(&new).filter_map(|object| object.meta().key()).collect();
        for topic in before.symmetric_difference(&after) {
            match topic {
                Topic::Claim(resource) => {
                    let cluster = resource.split("/nodePools/").next().unwrap_or_default();
                    affected.extend(self.keys_about(&Topic::GkeCluster(cluster.to_owned())));
                    let [_, unlike] = Topic::namesakes(resource);
                    affected.extend(self.keys_about(&unlike));
                }
                Topic::Network(..) => affected.extend(self.keys_about(topic)),
                _ => {}
            }
            self.forget_if_empty(topic);
        }
        affected
    }

    fn forget_if_empty(&mut self, topic: &Topic) {
        if self.about(topic).is_empty() {
            self.index.remove(topic);
            match topic {
                Topic::Cluster(key) => drop(self.gone.remove(key)),
                Topic::Secret(name) => self.vault.remove(name),
                _ => {}
            }
        }
    }

    fn keys_about(&self, topic: &Topic) -> Affected {
        self.about(topic).iter().filter_map(|object| object.meta().key()).collect()
    }

    /// Notes that the API server has no such Cluster.
    pub fn confirm_gone(&mut self, key: &ClusterKey) -> Affected {
        let objects = self.about(&Topic::Cluster(key.clone()));
        if !objects.is_empty() && objects.iter().all(|object| object.meta().kind != Kind::Cluster) {
            self.gone.insert(key.clone());
        }
        Affected::from([key.clone()])
    }

    pub(crate) fn is_gone(&self, key: &ClusterKey) -> bool {
        self.gone.contains(key)
    }
}

fn topics(object: Option<&Object>) -> HashSet<Topic> {
    let Some((object, key)) = object.and_then(|object| Some((object, object.meta().key()?))) else {
        return HashSet::new();
    };
    let mut topics = object.member().map(|member| member_topics(member, &key)).unwrap_or_default();
    topics.insert(Topic::Cluster(key));
    topics
}

fn member_topics(member: &Member, key: &ClusterKey) -> HashSet<Topic> {
    let names = match member.meta.kind {
        Kind::ControlPlane => Some(Topic::GkeCluster(member.names.clone())),
        Kind::Infrastructure => Some(Topic::Network(member.names.clone(), key.name.clone())),
        _ => None,
    };
    let claim = member.claim().map(|resource| Topic::Claim(resource.to_owned()));
    let secrets = member.credentials.clone().into_iter().chain(member.record.iter().filter_map(|it| it.secret()));
    let [alike, _] = Topic::namesakes(member.claim().unwrap_or(&member.names));
    let alike = (member.meta.kind == Kind::ControlPlane).then_some(alike);
    secrets.map(Topic::Secret).chain(names).chain(alike).chain(claim).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::fixtures::Draft;

    fn at(version: u64) -> Draft {
        Draft::pool("team").with(json!({"metadata": {"resourceVersion": version.to_string()}}))
    }

    fn cached(store: &Store) -> Option<u64> {
        store.get(Kind::Pool, &Name::new("team", "main")).map(|object| object.meta().resource_version)
    }

    #[test]
    fn a_lagging_watch_never_undoes_a_reply_and_a_late_reply_never_revives_an_object() {
        let mut store = Store::default();
        store.observe(at(1).object());
        store.refresh(at(3).object());
        assert!(store.refresh(at(3).object()).is_empty());
        assert!(store.observe(at(2).object()).is_empty());
        store.refresh(at(4).with(json!({"metadata": {"uid": "another"}})).object());
        assert_eq!(cached(&store), Some(3));

        store.remove(Kind::Pool, &Name::new("team", "main"));
        store.refresh(at(5).object());
        assert_eq!(cached(&store), None);
        assert!(store.index.is_empty());
    }
}
