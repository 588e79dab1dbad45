//! What the lowering and the table have to say at admission.

use std::{collections::BTreeMap, sync::LazyLock};

use capgke_api::record::{Binding, Ledger, Record};
use capgke_gke::{Fault, Model, writable_leaves};
use itertools::Itertools;
use serde_json::Value;

use crate::{
    diff::{differences, is_compared, is_empty},
    lower::{self, Lowered, SUPERSEDED},
    request,
    settings::{Settings, at, is_within, may_hold_password, nest, put, setting},
    step::Change,
    table, upgrade,
};

/// The record holds each value up to twice, and all of an object's annotations must fit in 256 KiB.
const MAX_SETTINGS_BYTES: usize = 48 * 1024;

/// A larger live value, such as a pool's metadata, is left out of the record.
const MAX_FIXED_BYTES: usize = 8 * 1024;

/// Lowers the spec of a control plane or a pool by itself, with nothing from the objects around it.
pub fn lower(model: Model, spec: &Value) -> Lowered {
    match model {
        Model::Cluster => lower::control_plane(spec, &BTreeMap::new()),
        Model::NodePool => lower::pool(spec, None),
    }
}

/// All that is wrong with a spec's `gke`.
pub fn faults(lowered: &Lowered) -> Vec<Fault> {
    let mut faults = lowered.faults.clone();
    let size = serde_json::to_vec(&lowered.settings).map_or(0, |json| json.len());
    if size > MAX_SETTINGS_BYTES {
        let message = format!("the settings take {size} bytes as JSON, and the limit is {MAX_SETTINGS_BYTES}");
        faults.push(Fault { path: "spec".to_owned(), message });
    }
    if let Some(origin) = lowered.origins.get(upgrade::VERSION).filter(|origin| origin.starts_with("spec.gke."))
        && let Err(why) = upgrade::wanted(&lowered.settings)
    {
        faults.push(Fault { path: origin.clone(), message: why.to_string() });
    }
    faults
}

/// The edits that GKE has no call for.
pub fn create_only_edits(
    model: Model,
    old: &Lowered,
    new: &Lowered,
    record: impl FnOnce() -> Option<Record>,
) -> Vec<Fault> {
    let is_edited = |path: &String| old.settings.get(path) != new.settings.get(path);
    // Most edits change nothing of the kind, and are judged without opening the record.
    let mut paths = old.settings.keys().merge(new.settings.keys()).dedup();
    if !paths.any(|path| is_edited(path) && request::may_have_obstacle(model, path)) {
        return Vec::new();
    }
    // What does not exist yet can still be made in any way.
    let Some(record) = record().filter(|record| record.binding != Binding::Unbound) else { return Vec::new() };
    let mut live = nest(if record.fixed.is_empty() { &old.settings } else { &record.fixed });
    let before =
        Ledger { applied: record.ledger.applied.clone(), sent: record.ledger.sent.clone(), ..Ledger::default() };
    put(&mut live, request::ONE_WAY, setting(&before.applied, request::ONE_WAY).clone());
    // Google never shows these, so the old spec stands for the live value.
    let unseen = new.settings.iter().filter(|(path, value)| !is_compared(path) && !is_empty(value));
    let unseen =
        unseen.map(|(path, to)| Change::new(path, setting(&old.settings, path).clone(), to.clone(), to.clone()));
    let edits = differences(Some(model), &new.settings, &before, &live).into_iter().chain(unseen).filter(|change| {
        let was_accepted = !change.wanted.is_null() && *setting(&before.applied, &change.path) == change.wanted;
        // An overlay with a fault is not lowered, which is no removal.
        let is_edited = is_edited(&change.path) && (new.faults.is_empty() || !change.wanted.is_null());
        is_edited && !was_accepted && !request::is_moot(model, change)
    });
    let fault = |change: Change| {
        let why = request::obstacle(model, &change)?;
        let path = new.origins.get(&change.path).or(old.origins.get(&change.path)).cloned().unwrap_or(change.path);
        let live = match &change.from {
            Value::Null => "unset".to_owned(),
            _ if may_hold_password(&path) => "its earlier value".to_owned(),
            from => from.to_string(),
        };
        Some(Fault { path, message: format!("cannot be changed from {live}: {why}") })
    };
    // The rules refuse this one whatever the record says.
    edits.filter_map(fault).filter(|fault| fault.path != "spec.enableAutopilot").collect()
}

/// The live values that no call can change.
pub(crate) fn fixed_values(model: Model, live: &Value) -> Settings {
    static CLUSTER: LazyLock<Vec<String>> = LazyLock::new(|| create_only_paths(Model::Cluster));
    static POOL: LazyLock<Vec<String>> = LazyLock::new(|| create_only_paths(Model::NodePool));
    let paths: &[String] = if model == Model::Cluster { &CLUSTER } else { &POOL };
    let values = paths.iter().map(|path| (path, at(live, path))).filter(|(_, value)| !is_empty(value));
    let values = values.filter(|(_, value)| value.to_string().len() <= MAX_FIXED_BYTES);
    values.map(|(path, value)| (path.clone(), value.clone())).collect()
}

fn create_only_paths(model: Model) -> Vec<String> {
    let is_own = |path: &str| path != "initialNodeCount" && !SUPERSEDED.iter().any(|(old, _)| is_within(path, old));
    let paths = writable_leaves(&model.descriptor()).into_iter().map(|leaf| leaf.path);
    paths.filter(|path| table::row(model, path).is_none() && is_compared(path) && is_own(path)).collect()
}
