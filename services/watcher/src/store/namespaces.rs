//! The Namespaces in the cache. One may name a Google service account, so a cluster waits until its own is known.

use super::{Affected, Store};
use crate::object::{Kind, Name};

impl Store {
    /// For watches to fill, of which that of Namespaces may lag behind the others.
    pub(crate) fn watched() -> Self {
        Self { is_watched: true, ..Self::default() }
    }

    pub(crate) fn knows_namespace(&self, namespace: &str) -> bool {
        !self.is_watched || self.namespaces.contains_key(namespace)
    }

    pub(crate) fn namespace_names(&self) -> impl Iterator<Item = &String> {
        self.namespaces.keys()
    }

    pub(crate) fn service_account(&self, namespace: &str) -> Option<&str> {
        self.namespaces.get(namespace)?.as_deref()
    }

    /// Notes a Namespace, and the Google service account that it names.
    pub fn set_service_account(&mut self, namespace: &str, account: Option<&str>) -> Affected {
        let account = account.map(str::trim).filter(|account| !account.is_empty());
        if self.knows_namespace(namespace) && self.service_account(namespace) == account {
            return Affected::new();
        }
        self.namespaces.insert(namespace.to_owned(), account.map(str::to_owned));
        let objects = self.objects.range((Name::new(namespace, ""), Kind::Cluster)..);
        let objects = objects.take_while(|((name, _), _)| name.namespace == namespace);
        objects.filter_map(|(_, object)| object.meta().key()).collect()
    }

    pub(crate) fn remove_namespace(&mut self, namespace: &str) -> Affected {
        let affected = self.set_service_account(namespace, None);
        self.namespaces.remove(namespace);
        affected
    }
}

#[cfg(test)]
mod tests {
    use capgke_proto::v1::identity::Source;

    use super::*;
    use crate::{
        fixtures::{key, settings, whole},
        join::{Need, Standing, join},
    };

    #[test]
    fn a_cluster_whose_namespace_is_not_seen_yet_never_gets_the_default_identity() {
        let mut store = Store::watched();
        ["tea", "team", "team-b"].into_iter().flat_map(whole).for_each(|draft| drop(store.insert(draft.object())));
        let joined = |store: &Store| join(store, &settings(), &key("team")).unwrap();
        assert!(matches!(joined(&store).standing, Standing::Needs(Need::Namespace)));

        assert_eq!(store.set_service_account("team", Some("a@b")), [key("team")].into());
        let identity = joined(&store).assignment().unwrap().identity.clone().unwrap();
        assert_eq!(identity.source, Some(Source::ServiceAccount("a@b".to_owned())));
    }
}
