//! Joins objects into clusters with the watcher's own join, and finds what would stop each before Google is read.

use std::collections::BTreeMap;

use anyhow::Context;
use capgke_actuator::preview::Previewer;
use capgke_plan::{desired::stored_record, settings::at};
use capgke_proto::v1::{Assignment, ClusterKey};
use capgke_watcher::{
    join::{self, Settings, Standing},
    manifest::Manifest,
    object::{Kind, Object},
    store::Store,
};
use serde::Deserialize;

use super::{
    Report, Scope,
    objects::{Entry, Objects},
    report::{ClusterPlan, Remark},
    secrets,
    stored::Surroundings,
};
use crate::management::MEMBERS;

/// The clusters to compare with Google, each with the beginning of its plan.
pub async fn join(
    objects: Objects,
    surroundings: &Surroundings,
    scope: Scope<'_>,
    google: &Previewer,
    report: &mut Report,
) -> anyhow::Result<Vec<(Assignment, ClusterPlan)>> {
    let mut store = Store::default();
    for (namespace, account) in &surroundings.accounts {
        store.set_service_account(namespace, Some(account));
    }
    surroundings.rivals.iter().for_each(|rival| drop(store.insert(rival.clone())));
    let plans = select(&objects, &mut store, report)?;
    if surroundings.has_old_core {
        report.blockers.push(Remark::new("Cluster API", "does not serve v1beta2; upgrade it to v1.11 or later first"));
    }
    let settings = Settings {
        management_cluster: surroundings.uid.clone().unwrap_or_default(),
        namespace: None,
        watch_filter: None,
        default_identity_namespaces: "*".to_owned(),
        max_disrupted_clusters: 0,
    };
    let unread = secrets::read(&mut store, &settings, plans.keys(), scope.management).await?;

    let mut clusters = Vec::new();
    for (key, (mut plan, is_stored)) in plans {
        let Some(joined) = join::join(&store, &settings, &key) else { continue };
        let surplus = joined.objects.surplus.iter();
        plan.blockers.extend(surplus.map(|it| Remark::new(&it.meta, "is its Cluster's second, and would be ignored")));
        let secret = joined.objects.the(Kind::Infrastructure).and_then(|it| it.credentials.as_ref());
        let object = format!("Cluster {key}");
        let mut assignment = match joined.standing {
            Standing::Assigned(assignment) => *assignment,
            Standing::Spoiled(why) => {
                report.blockers.extend(plan.blockers.into_iter().chain([Remark::new(object, why)]));
                continue;
            }
            Standing::Paused => {
                report.not_planned.push(Remark::new(object, "is being moved to another management cluster"));
                continue;
            }
            Standing::Needs(_) => {
                report.not_planned.push(Remark::new(object, format!("has objects here, but {}", absent(scope))));
                continue;
            }
        };
        let can_tell = secret.map_or(surroundings.uid.is_some(), |secret| !unread.contains(secret));
        match google.objection(assignment.identity.as_ref()) {
            // The Secret of a new cluster may well arrive with it.
            Some(why) if can_tell => {
                if is_stored { &mut plan.blockers } else { &mut plan.notes }.push(Remark::new(object, why))
            }
            Some(_) if scope.management.is_some() => {
                plan.notes
                    .push(Remark::new(object, "its Google identity is not checked, as you may not read what sets it"));
            }
            _ => {}
        }
        // The credentials have been judged, and are not for reading Google with.
        assignment.identity = None;
        if surroundings.uid.is_none() {
            let record = assignment.members().find_map(|member| stored_record(member).ok()?);
            assignment.management_cluster = record.map(|it| it.management_cluster).unwrap_or_default();
        }
        clusters.push((assignment, plan));
    }
    Ok(clusters)
}

fn absent(scope: Scope) -> &'static str {
    if scope.management.is_some() { "is neither in the files nor stored" } else { "is not in the files" }
}

/// Fills the store. Returns the clusters to plan, and of each whether all its objects are stored.
fn select(
    objects: &Objects,
    store: &mut Store,
    report: &mut Report,
) -> anyhow::Result<BTreeMap<ClusterKey, (ClusterPlan, bool)>> {
    let mut clusters = BTreeMap::<_, Vec<_>>::new();
    for (id, entry) in &objects.0 {
        let manifest = Manifest::deserialize(&entry.object).with_context(|| format!("{id} cannot be read"))?;
        let object = Object::decode(entry.kind, &manifest);
        match object.meta().key() {
            Some(key) => clusters.entry(key).or_default().push((id, entry)),
            None if entry.is_selected && MEMBERS.contains(&entry.kind) && !object.meta().deleting => {
                let owner = if entry.kind == Kind::Pool { "MachinePool" } else { "Cluster" };
                report.not_planned.push(Remark::new(id, format!("no {owner} refers to it")));
            }
            None => {}
        }
        store.insert(object);
    }
    let mut plans = BTreeMap::new();
    for (key, entries) in clusters.into_iter().filter(|(_, entries)| entries.iter().any(|it| it.1.is_selected)) {
        let is_topology = |entry: &Entry| entry.is_in_files && !at(&entry.object, "spec.topology").is_null();
        let has_members = entries.iter().any(|(_, entry)| entry.is_selected && MEMBERS.contains(&entry.kind));
        if entries.iter().any(|(_, entry)| is_topology(entry)) {
            let why = "has a topology; once it is applied, capgke plan with no files shows its steps";
            report.not_planned.push(Remark::new(format!("Cluster {key}"), why));
            if !has_members {
                continue;
            }
        }
        let mut plan =
            ClusterPlan { namespace: key.namespace.clone(), name: key.name.clone(), ..ClusterPlan::default() };
        for (id, entry) in &entries {
            plan.blockers.extend(entry.blockers.iter().map(|why| Remark::new(id, why)));
            plan.notes.extend(entry.notes.iter().map(|note| Remark::new(id, note)));
            let missing =
                entry.references(id).into_iter().filter(|it| entry.is_in_files && !objects.0.contains_key(it));
            report
                .not_planned
                .extend(missing.map(|it| Remark::new(it, format!("is not found, though {id} refers to it"))));
        }
        let is_stored = entries.iter().all(|(_, entry)| entry.is_stored);
        if is_stored {
            store.confirm_gone(&key);
        }
        plans.insert(key, (plan, is_stored));
    }
    Ok(plans)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn stored(kind: &str, spec: Value) -> Value {
        let group =
            if kind == "Cluster" { "cluster.x-k8s.io/v1beta2" } else { "infrastructure.cluster.x-k8s.io/v1beta1" };
        json!({"apiVersion": group, "kind": kind, "metadata": {"name": "c", "namespace": "team"}, "spec": spec})
    }

    fn fields(remarks: &[Remark]) -> Vec<&str> {
        remarks.iter().map(|it| it.message.split_once(": ").unwrap().0).collect()
    }

    #[test]
    fn an_old_fault_blocks_a_takeover_only_if_it_stops_the_actuator() {
        let spec = json!({
            "project": "my-project", "region": "us-east1", "additionalLabels": {"Team": "a"}, "future": 1,
            "serviceEndpoints": {"iam": "https://proxy.test"},
        });
        let objects = vec![
            stored("Cluster", json!({"infrastructureRef": {"kind": "GCPManagedCluster", "name": "c"}})),
            stored("GCPManagedCluster", spec),
            stored("GCPManagedMachinePoolTemplate", json!({"template": {"spec": {"diskSizeGb": 1}}})),
        ];
        let scope = Scope { management: None, namespace: None, prune: false, allowed_endpoints: &[] };
        let mut report = Report::default();
        let objects = Objects::gather(Vec::new(), objects, "team", scope, &mut report).unwrap();
        let (mut plan, _) = select(&objects, &mut Store::default(), &mut report).unwrap().pop_first().unwrap().1;
        assert_eq!(fields(&report.forgiven), ["spec.template.spec.diskSizeGb"]);
        assert!(report.blockers.is_empty());

        plan.block(Remark::new("GCPManagedCluster team/c", "spec.future: the planner objects too"));
        assert_eq!(fields(&plan.blockers), ["spec.serviceEndpoints.iam", "spec.future"]);
        assert_eq!(fields(&plan.notes), ["spec.additionalLabels"]);
    }
}
