//! Fleet's events, made from the management cluster's objects by the watcher's own code.

use std::{collections::BTreeSet, mem};

use anyhow::{Context, anyhow};
use capgke_proto::v1::{SnapshotEnd, watch_clusters_response::Event};
use capgke_watcher::{
    fleet::{describe, parse_selector},
    manifest::Manifest,
    object::{Kind, Name, Object},
    store::{Affected, Store},
};
use futures::{StreamExt, TryStreamExt, future::ready, stream};
use kube::{
    Api,
    core::{Selector, SelectorExt},
    runtime::watcher::{self, watcher},
};

use super::{Args, Events};
use crate::management::{KINDS, NO_KUBECONFIG, plain};

/// Each watch is renewed before the client would take its silence for a fault.
const WATCH_SECONDS: u32 = 45;

pub async fn watch(args: &Args, namespace: Option<&str>) -> anyhow::Result<Events> {
    let selector = parse_selector(&args.selector).map_err(|fault| anyhow!("--selector: {fault}"))?;
    let management = args.management.connect().await?.with_context(|| format!("{NO_KUBECONFIG} or --server"))?;
    // The API server answers from its cache only if the list is in one piece.
    let config = watcher::Config { page_size: None, ..Default::default() }.any_semantic().timeout(WATCH_SECONDS);
    let place = namespace.map_or("all namespaces (-n chooses one)".to_owned(), |it| format!("the namespace {it}"));
    let watches = KINDS.map(|kind| {
        let (resource, client) = (kind.resource(), management.client.clone());
        let api: Api<Manifest> = match namespace {
            Some(namespace) => Api::namespaced_with(client, namespace, &resource),
            None => Api::all_with(client, &resource),
        };
        let what = format!("cannot watch {} in {place} at {}", resource.plural, management.server);
        let events = watcher(api, config.clone()).filter_map(move |event| {
            ready(match event {
                Ok(event) => Some(Ok((kind, event))),
                Err(error) => fault(error).map(|fault| Err(fault.context(what.clone()))),
            })
        });
        events.boxed()
    });
    let mut mirror = Mirror { selector, listing: KINDS.into(), ..Mirror::default() };
    let events =
        stream::select_all(watches).map_ok(move |(kind, event)| stream::iter(mirror.take(kind, event)).map(Ok));
    Ok(events.try_flatten().boxed())
}

fn fault(error: watcher::Error) -> Option<anyhow::Error> {
    match error {
        watcher::Error::InitialListFailed(error) | watcher::Error::WatchStartFailed(error) => Some(plain(error)),
        // The watch starts again by itself, and says so if it cannot.
        watcher::Error::WatchFailed(kube::Error::ReadEvents(_)) => None,
        watcher::Error::WatchError(status) if status.code == 410 => None,
        other => Some(other.into()),
    }
}

#[derive(Default)]
struct Mirror {
    selector: Selector,
    store: Store,
    /// The kinds of which the store holds only a part.
    listing: BTreeSet<Kind>,
    changed: Affected,
    snapshot_ended: bool,
}

impl Mirror {
    fn take(&mut self, kind: Kind, event: watcher::Event<Manifest>) -> Vec<Event> {
        match event {
            watcher::Event::Init => {
                self.listing.insert(kind);
                self.changed.extend(self.store.names(kind).iter().flat_map(|name| self.store.remove(kind, name)));
            }
            watcher::Event::InitApply(item) | watcher::Event::Apply(item) => {
                self.changed.extend(self.store.insert(Object::decode(kind, &item)));
            }
            watcher::Event::Delete(item) => self.changed.extend(self.store.remove(kind, &Name::of(&item.metadata))),
            watcher::Event::InitDone => drop(self.listing.remove(&kind)),
        }
        if !self.listing.is_empty() {
            return Vec::new();
        }
        let changes = mem::take(&mut self.changed).into_iter().map(|key| {
            let cluster = describe(&self.store, &key).filter(|cluster| self.selector.matches(&cluster.labels));
            cluster.map_or_else(|| Event::Removed(key.resource_name()), |cluster| Event::Cluster(cluster.into()))
        });
        let marker = (!mem::replace(&mut self.snapshot_ended, true)).then_some(Event::SnapshotEnd(SnapshotEnd {}));
        changes.chain(marker).collect()
    }
}
