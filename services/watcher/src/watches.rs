//! Keeps the store up to date.

use std::{collections::HashSet, fmt::Debug, pin::pin, sync::Arc};

use futures::StreamExt;
use k8s_openapi::api::core::v1 as core;
use kube::{
    Api, Resource,
    core::ApiResource,
    runtime::{
        WatchStreamExt,
        watcher::{Config, Event, watcher},
    },
};
use serde::de::DeserializeOwned;
use tokio::{sync::mpsc, task::JoinSet};

use crate::{
    hub::Hub,
    manifest::{Manifest, Metadata},
    object::{Kind, Name, Object, resource_version},
    secret::Secret,
    store::{Affected, Store},
};

/// A page of a list is held whole, and all kinds are listed at once.
const PAGE: u32 = 100;

/// How one kind gets into the store.
trait Feed: Send + Sync + 'static {
    type Item: Resource + Clone + DeserializeOwned + Debug + Send + 'static;

    /// Stores an object, and says whether anything of it is kept. A list is the truth, whatever is cached.
    fn apply(&self, hub: &Hub, item: &Self::Item, listed: bool) -> bool;
    fn remove(&self, store: &mut Store, name: &Name) -> Affected;
    fn names(&self, store: &Store) -> Vec<Name>;
}

/// Starts the watches, and returns once each has listed everything.
pub async fn start(hub: &Arc<Hub>, kinds: &[Kind]) -> JoinSet<()> {
    let (mut tasks, kubernetes, namespace) = (JoinSet::new(), &hub.kubernetes, hub.settings.namespace.as_deref());
    if kinds.is_empty() {
        return tasks;
    }
    let ((listing, mut listed), scope) = (mpsc::channel(1), namespace.map(named).unwrap_or_default());
    tasks.spawn(feed(hub.clone(), Namespaces, kubernetes.namespaces(), scope, listing.clone()));
    for &kind in kinds {
        let api = kubernetes.api(&kind.resource(), namespace);
        tasks.spawn(feed(hub.clone(), kind, api, Config::default().page_size(PAGE), listing.clone()));
    }
    let secrets = kubernetes.api(&ApiResource::erase::<core::Secret>(&()), namespace);
    tasks.spawn(feed(hub.clone(), Secrets, secrets, Config::default(), listing));
    listed.recv().await;
    tasks
}

/// Watches only the object of this name.
pub fn named(name: &str) -> Config {
    Config::default().fields(&format!("metadata.name={name}"))
}

/// Hands over each event of a watch, for ever.
pub async fn follow<K>(api: Api<K>, config: Config, mut handle: impl FnMut(Event<K>))
where
    K: Resource + Clone + DeserializeOwned + Debug + Send + 'static,
{
    let url = api.resource_url().to_owned();
    let mut events = pin!(watcher(api, config).default_backoff());
    while let Some(event) = events.next().await {
        match event {
            Ok(event) => handle(event),
            // The API server does this now and then; a list follows.
            Err(kube::runtime::watcher::Error::WatchError(status)) if status.code == 410 => {}
            Err(error) => tracing::warn!(url, %error, "cannot watch"),
        }
    }
}

/// Drops `listing` when the first list is complete.
async fn feed<F: Feed>(hub: Arc<Hub>, feed: F, api: Api<F::Item>, config: Config, listing: mpsc::Sender<()>) {
    let (mut listing, mut seen) = (Some(listing), HashSet::new());
    let handle = |event: Event<F::Item>| match event {
        Event::Apply(item) => drop(feed.apply(&hub, &item, false)),
        Event::Delete(item) => hub.update(|store| feed.remove(store, &Name::of(item.meta()))),
        Event::Init => seen.clear(),
        Event::InitApply(item) => seen.extend(feed.apply(&hub, &item, true).then(|| Name::of(item.meta()))),
        Event::InitDone => {
            let seen = std::mem::take(&mut seen);
            hub.update(|store| {
                let vanished = feed.names(store).into_iter().filter(|name| !seen.contains(name));
                vanished.flat_map(|name| feed.remove(store, &name)).collect()
            });
            listing.take();
        }
    };
    follow(api, config, handle).await;
}

impl Feed for Kind {
    type Item = Manifest;

    fn apply(&self, hub: &Hub, item: &Manifest, listed: bool) -> bool {
        // Most events are echoes of our own writes.
        let (name, version) = (Name::of(&item.metadata), resource_version(&item.metadata));
        if !listed && hub.store(|store| store.knows(*self, &name, version)) {
            return true;
        }
        let object = Object::decode(*self, item);
        if let Some(fault) = &object.meta().fault {
            tracing::warn!(object = %object.meta(), fault, "cannot decode an object");
        }
        hub.update(|store| if listed { store.insert(object) } else { store.observe(object) });
        true
    }

    fn remove(&self, store: &mut Store, name: &Name) -> Affected {
        store.remove(*self, name)
    }

    fn names(&self, store: &Store) -> Vec<Name> {
        store.names(*self)
    }
}

/// Every Secret's metadata passes through here, and nearly all of it is dropped at once.
struct Secrets;

impl Feed for Secrets {
    type Item = Metadata;

    fn apply(&self, hub: &Hub, item: &Metadata, listed: bool) -> bool {
        let secret = Secret::new(&item.metadata);
        let kept = secret.matters();
        hub.update(|store| {
            if listed {
                store.remove_secret(&secret.name);
            }
            store.observe_secret(secret)
        });
        kept
    }

    fn remove(&self, store: &mut Store, name: &Name) -> Affected {
        store.remove_secret(name)
    }

    fn names(&self, store: &Store) -> Vec<Name> {
        store.secret_names()
    }
}

struct Namespaces;

impl Feed for Namespaces {
    type Item = Metadata;

    fn apply(&self, hub: &Hub, item: &Metadata, _listed: bool) -> bool {
        hub.update(|store| store.set_service_account(&Name::of(&item.metadata).name, item.service_account()));
        true
    }

    fn remove(&self, store: &mut Store, name: &Name) -> Affected {
        store.remove_namespace(&name.name)
    }

    fn names(&self, store: &Store) -> Vec<Name> {
        store.namespace_names().map(|namespace| Name::new("", namespace)).collect()
    }
}
