//! The objects as the management cluster would hold them, once the files were applied and Cluster API had seen them.

use std::collections::{BTreeMap, BTreeSet};

use capgke_api::names::{CORE_GROUP, INFRASTRUCTURE_GROUP, annotation, label};
use capgke_manifests::{Document, Fault, Id, admit, is_checked};
use capgke_plan::settings::{at, put, text};
use capgke_watcher::object::Kind;
use serde_json::{Value, json};

use super::{Report, Scope, apply::keep_stored, report::Remark};
use crate::management::{KINDS, MEMBERS};

/// Where a Cluster or a MachinePool names the objects that it comes to own.
const REFERENCES: [&str; 3] =
    ["spec.infrastructureRef", "spec.controlPlaneRef", "spec.template.spec.infrastructureRef"];

pub struct Entry {
    pub kind: Kind,
    pub object: Value,
    pub is_stored: bool,
    pub is_in_files: bool,
    /// Its cluster is to be planned.
    pub is_selected: bool,
    pub blockers: Vec<String>,
    pub notes: Vec<String>,
}

pub struct Objects(pub BTreeMap<Id, Entry>);

impl Objects {
    pub fn gather(
        documents: Vec<Document>,
        stored: Vec<Value>,
        namespace: &str,
        scope: Scope,
        report: &mut Report,
    ) -> anyhow::Result<Self> {
        let (mut objects, has_files) = (Self(BTreeMap::new()), !documents.is_empty());
        for object in stored {
            let id = Id::of(&object, namespace);
            let is_selected = !has_files && scope.namespace.is_none_or(|only| only == id.namespace);
            match kind_of(&id) {
                Some(kind) => drop(objects.0.insert(id, Entry { is_selected, ..Entry::new(kind, object, true) })),
                None if is_selected => {
                    let (_, faults) = as_new(&object, scope.allowed_endpoints);
                    report.forgiven.extend(faults.iter().map(|fault| Remark::new(&id, old_fault(fault))));
                }
                None => {}
            }
        }
        objects.apply(documents, namespace, scope.management.is_some(), report)?;
        if scope.prune {
            objects.prune();
        }
        objects.follow_references();
        for entry in objects.0.values_mut() {
            entry.finish(has_files, scope);
        }
        Ok(objects)
    }

    fn apply(
        &mut self,
        documents: Vec<Document>,
        namespace: &str,
        is_live: bool,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        let mut locations = BTreeMap::new();
        for document in documents {
            let id = Id::of(&document.object, namespace);
            let Some(kind) = kind_of(&id) else {
                let is_class = id.kind == "ClusterClass" && id.group == CORE_GROUP;
                if is_class || id.kind.ends_with("Template") && is_checked(&document.object) {
                    let why = "Cluster API makes objects from it, and only those can be planned";
                    report.not_planned.push(Remark::new(&id, why));
                }
                continue;
            };
            let here = document.location();
            if let Some(other) = locations.insert(id.clone(), here.clone()) {
                anyhow::bail!("{id} is at both {other} and {here}; plan one of them");
            }
            let mut object = document.object;
            let stored = self.0.remove(&id);
            if is_live {
                keep_stored(&mut object, stored.as_ref().map_or(&Value::Null, |it| &it.object));
            }
            if text(&object, "metadata.uid").is_empty() {
                put(&mut object, "metadata.uid", id.to_string().into());
            }
            self.0.insert(
                id,
                Entry { is_in_files: true, is_selected: true, ..Entry::new(kind, object, stored.is_some()) },
            );
        }
        Ok(())
    }

    /// Deletes what has left the files. A topology's objects never were in them.
    fn prune(&mut self) {
        let namespaces: BTreeSet<_> =
            self.0.iter().filter(|it| it.1.is_in_files).map(|it| it.0.namespace.clone()).collect();
        for (id, entry) in self.0.iter_mut().filter(|(id, it)| !it.is_in_files && namespaces.contains(&id.namespace)) {
            let is_made = at(&entry.object, "metadata.labels").get(label::TOPOLOGY_OWNED).is_some();
            if !is_made || id.kind == "Cluster" {
                entry.delete();
            }
        }
    }

    /// Sets owners and passes deletions down, as Cluster API does.
    fn follow_references(&mut self) {
        for owner_kind in [Kind::Cluster, Kind::MachinePool] {
            let owners = self.0.iter().filter(|(_, entry)| entry.kind == owner_kind);
            let links: Vec<_> = owners.flat_map(|(id, entry)| self.links(id, entry)).collect();
            for (owner, owned, cluster, is_deleted) in links {
                let Some(entry) = self.0.get_mut(&owned) else { continue };
                let reference = json!({"apiVersion": format!("{CORE_GROUP}/v1beta2"), "kind": owner.kind, "name": owner.name, "uid": ""});
                put(&mut entry.object, "metadata.ownerReferences", json!([reference]));
                let labels = with(at(&entry.object, "metadata.labels"), label::CLUSTER_NAME, &cluster);
                put(&mut entry.object, "metadata.labels", labels);
                if is_deleted {
                    entry.delete();
                }
            }
        }
    }

    /// For each object that one owns: the two, their Cluster's name, and whether they are being deleted.
    fn links(&self, id: &Id, entry: &Entry) -> Vec<(Id, Id, String, bool)> {
        let cluster = if entry.kind == Kind::Cluster { &id.name } else { text(&entry.object, "spec.clusterName") };
        let parent = Id { kind: "Cluster".to_owned(), name: cluster.to_owned(), ..id.clone() };
        let is_deleted = entry.is_deleting() || self.0.get(&parent).is_some_and(Entry::is_deleting);
        entry.references(id).into_iter().map(|owned| (id.clone(), owned, cluster.to_owned(), is_deleted)).collect()
    }
}

impl Entry {
    fn new(kind: Kind, object: Value, is_stored: bool) -> Self {
        let (blockers, notes) = Default::default();
        Self { kind, object, is_stored, is_in_files: false, is_selected: false, blockers, notes }
    }

    /// The objects of capgke's kinds that it names.
    pub fn references(&self, id: &Id) -> Vec<Id> {
        let target = |path: &&str| {
            let [kind, name] = ["kind", "name"].map(|field| text(at(&self.object, path), field).to_owned());
            Id { namespace: id.namespace.clone(), kind, name, group: INFRASTRUCTURE_GROUP.to_owned() }
        };
        REFERENCES.iter().map(target).filter(|it| kind_of(it).is_some()).collect()
    }

    fn is_deleting(&self) -> bool {
        !at(&self.object, "metadata.deletionTimestamp").is_null()
    }

    fn delete(&mut self) {
        if !self.is_deleting() {
            put(&mut self.object, "metadata.deletionTimestamp", json!("1970-01-01T00:00:00Z"));
            self.is_selected = true;
        }
    }

    fn finish(&mut self, has_files: bool, scope: Scope) {
        if has_files && self.kind == Kind::Pool && !self.is_in_files && !self.is_deleting() {
            self.notes.push("is not in the files, so it is planned as stored; --prune plans its deletion".to_owned());
        }
        // A paused object has no steps, but what it would do once it runs is the very question.
        let annotations = self.object.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut);
        let was_annotated = annotations.and_then(|it| it.remove(annotation::PAUSED)).is_some();
        if was_annotated || self.kind == Kind::Cluster && at(&self.object, "spec.paused") == true {
            put(&mut self.object, "spec.paused", Value::Null);
            self.notes.push("is paused, so its steps wait until it is unpaused".to_owned());
        }
        let has_record = at(&self.object, "metadata.annotations").get(annotation::RECORD).is_some();
        if self.is_stored && MEMBERS.contains(&self.kind) && !has_record {
            let (spec, faults) = as_new(&self.object, scope.allowed_endpoints);
            // capgke's CRDs may have defaults that the installed ones lack.
            if faults.is_empty() {
                put(&mut self.object, "spec", spec);
            }
            for fault in &faults {
                // An update is forgiven its old faults, but the actuator checks the endpoints again.
                let blocks = fault.path.starts_with("spec.serviceEndpoints");
                if blocks { &mut self.blockers } else { &mut self.notes }.push(old_fault(fault));
            }
        }
    }
}

fn kind_of(id: &Id) -> Option<Kind> {
    let is_it = |kind: &Kind| {
        let resource = kind.resource();
        resource.kind == id.kind && resource.group == id.group
    };
    KINDS.into_iter().find(is_it)
}

/// An object's spec with its defaults, and why it could not be created anew.
fn as_new(object: &Value, allowed_endpoints: &[String]) -> (Value, Vec<Fault>) {
    let mut bare = json!({});
    for path in ["apiVersion", "kind", "metadata.name", "metadata.namespace", "spec"] {
        put(&mut bare, path, at(object, path).clone());
    }
    let faults = admit(&mut bare, None, allowed_endpoints).faults;
    (at(&bare, "spec").clone(), faults)
}

fn old_fault(fault: &Fault) -> String {
    format!("{fault} (admission would refuse this in a new object)")
}

fn with(map: &Value, key: &str, value: &str) -> Value {
    let mut map = map.as_object().cloned().unwrap_or_default();
    map.insert(key.to_owned(), value.into());
    map.into()
}
