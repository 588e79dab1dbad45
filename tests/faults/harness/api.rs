//! A Kubernetes API server in memory, with what the watcher relies on: resource versions, generations, the status
//! subresource, finalizers and watches. It has no schemas and no admission.

mod rest;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use capgke_api::names::annotation;
use capgke_sandbox::{Kind, items, text};
use http::StatusCode;
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{PodId, tripwire::Tripwire};

#[derive(Clone)]
pub struct Api {
    state: Arc<Mutex<State>>,
    tripwire: Tripwire,
}

/// The kind's plural, the namespace and the name.
type Key = (String, String, String);

type Answer = Result<Value, StatusCode>;

#[derive(Default)]
pub struct State {
    objects: BTreeMap<Key, Value>,
    /// Every change, as a watch shows it. A change's resource version is its place, from one.
    history: Vec<(Key, String)>,
    /// No watch can start before this version.
    compacted: usize,
    watches: Vec<Watch>,
    /// The pod that last wrote the Lease.
    pub leader: Option<PodId>,
    /// Every call is refused.
    pub is_down: bool,
    /// Watches show nothing, while calls go on.
    pub is_lagging: bool,
    /// The pods whose calls and watches hang.
    pub unreachable: BTreeSet<PodId>,
}

struct Watch {
    pod: PodId,
    /// An empty namespace or name stands for any.
    scope: Key,
    seen: usize,
    lines: mpsc::UnboundedSender<String>,
}

fn plural(kind: &str) -> String {
    format!("{}s", kind.to_lowercase())
}

pub fn is_deleting(object: &Value) -> bool {
    object["metadata"].get("deletionTimestamp").is_some()
}

fn key_of(object: &Value) -> Key {
    let [namespace, name] = ["/metadata/namespace", "/metadata/name"].map(|at| text(object, at).to_owned());
    (plural(text(object, "/kind")), namespace, name)
}

fn is_within(key: &Key, scope: &Key) -> bool {
    key.0 == scope.0 && (scope.1.is_empty() || key.1 == scope.1) && (scope.2.is_empty() || key.2 == scope.2)
}

fn finalizers(object: &Value) -> &[Value] {
    items(object, "/metadata/finalizers")
}

impl Api {
    /// A management cluster in which capgke's CRDs are installed.
    pub fn new(tripwire: Tripwire) -> Self {
        let api = Self { state: Arc::default(), tripwire };
        api.create(Kind::NAMESPACE.manifest("", "kube-system"));
        for kind in [Kind::INFRASTRUCTURE, Kind::CONTROL_PLANE, Kind::POOL, Kind::GKE_CONFIG] {
            let name = format!("{}.{}", plural(kind.name), kind.group);
            let metadata = json!({"name": name, "annotations": {annotation::OWN_CRD: "true"}});
            api.create(json!({"kind": "CustomResourceDefinition", "metadata": metadata}));
        }
        api
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn create(&self, object: Value) -> Value {
        self.state().create(key_of(&object), object).unwrap()
    }

    pub fn list(&self, kind: Kind) -> Vec<Value> {
        self.state().list(&(plural(kind.name), String::new(), String::new()))
    }

    /// The object of this kind and name, in whichever namespace.
    pub fn find(&self, kind: Kind, name: &str) -> Option<Value> {
        self.state().list(&(plural(kind.name), String::new(), name.to_owned())).pop()
    }

    /// A merge patch on the object of this one's kind and name.
    pub fn patch(&self, object: &Value, patch: &Value) {
        let (mut state, key) = (self.state(), key_of(object));
        let mut new = state.objects[&key].clone();
        json_patch::merge(&mut new, patch);
        state.update(&key, new, false).unwrap();
    }

    pub fn delete(&self, object: &Value) {
        let (mut state, key) = (self.state(), key_of(object));
        let Some(mut object) = state.objects.get(&key).filter(|it| !is_deleting(it)).cloned() else { return };
        object["metadata"]["deletionTimestamp"] = json!("2026-01-01T00:00:00Z");
        object["metadata"]["generation"] = json!(object["metadata"]["generation"].as_i64().unwrap() + 1);
        state.commit(key, object);
    }

    /// Deletes an object without waiting for its finalizers.
    pub fn purge(&self, object: &Value) {
        self.patch(object, &json!({"metadata": {"finalizers": null}}));
        self.delete(object);
    }
}

impl State {
    pub fn version(&self) -> usize {
        self.history.len()
    }

    /// Forgets the history, and ends every watch with 410.
    pub fn compact(&mut self) {
        self.compacted = self.version();
        self.watches.drain(..).for_each(|watch| drop(watch.lines.send(rest::expired())));
    }

    /// Shows each watch what it has not seen. Until then, it lags behind the replies to calls.
    pub fn deliver(&mut self) {
        self.watches.retain(|watch| !self.is_down && !watch.lines.is_closed());
        for watch in self.watches.iter_mut().filter(|it| !self.is_lagging && !self.unreachable.contains(&it.pod)) {
            let unseen = &self.history[std::mem::replace(&mut watch.seen, self.history.len())..];
            for (_, line) in unseen.iter().filter(|(key, _)| is_within(key, &watch.scope)) {
                drop(watch.lines.send(line.clone()));
            }
        }
    }

    fn list(&self, scope: &Key) -> Vec<Value> {
        self.objects.iter().filter(|(key, _)| is_within(key, scope)).map(|(_, object)| object.clone()).collect()
    }

    fn get(&self, key: &Key) -> Answer {
        self.objects.get(key).cloned().ok_or(StatusCode::NOT_FOUND)
    }

    fn create(&mut self, mut key: Key, mut object: Value) -> Answer {
        key.2 = match text(&object, "/metadata/name") {
            "" => format!("{}{}", text(&object, "/metadata/generateName"), self.version()),
            name => name.to_owned(),
        };
        if self.objects.contains_key(&key) {
            return Err(StatusCode::CONFLICT);
        }
        let uid = format!("{:032x}", fastrand::u128(..));
        let metadata = json!({"namespace": key.1, "name": key.2, "uid": uid, "generation": 1});
        json_patch::merge(&mut object, &json!({"metadata": metadata, "status": null}));
        Ok(self.commit(key, object))
    }

    /// Takes either the status of `new`, or all but that.
    fn update(&mut self, key: &Key, mut new: Value, is_status: bool) -> Answer {
        let old = self.get(key)?;
        if new["metadata"]["resourceVersion"] != old["metadata"]["resourceVersion"] {
            return Err(StatusCode::CONFLICT);
        }
        let status = if is_status { std::mem::replace(&mut new, old.clone()) } else { old.clone() };
        new.as_object_mut().unwrap().remove("status");
        if let Some(status) = status.get("status") {
            new["status"] = status.clone();
        }
        if is_deleting(&old) && finalizers(&new).iter().any(|name| !finalizers(&old).contains(name)) {
            return Err(StatusCode::UNPROCESSABLE_ENTITY);
        }
        if new.get("spec") != old.get("spec") {
            new["metadata"]["generation"] = json!(old["metadata"]["generation"].as_i64().unwrap() + 1);
        }
        Ok(if new == old { old } else { self.commit(key.clone(), new) })
    }

    fn commit(&mut self, key: Key, mut object: Value) -> Value {
        let before = object.clone();
        object["metadata"]["resourceVersion"] = json!((self.version() + 1).to_string());
        let is_gone = is_deleting(&object) && finalizers(&object).is_empty();
        let change = match self.objects.insert(key.clone(), object.clone()) {
            _ if is_gone => self.objects.remove(&key).map_or("", |_| "DELETED"),
            Some(_) => "MODIFIED",
            None => "ADDED",
        };
        self.history.push((key, rest::event(change, &object)));
        // The reply to the write that ends an object keeps its resource version.
        if is_gone { before } else { object }
    }
}
