//! What a call does to a cluster that exists.

use serde_json::Value;

use super::model::Model;
use crate::{
    Code,
    json::Json,
    refusal::{Answer, Refusal},
};

type Edit = Box<dyn Fn(&mut Model) -> Answer<()> + Send>;

/// It is tried when the call arrives, and made when the operation ends.
pub struct Change {
    pub kind: &'static str,
    pub pool: Option<String>,
    pub edit: Edit,
}

pub fn on_cluster(kind: &'static str, edit: impl Fn(&mut Model) -> Answer<()> + Send + 'static) -> Change {
    Change { kind, pool: None, edit: Box::new(edit) }
}

pub fn on_pool(
    model: &Model,
    name: &str,
    kind: &'static str,
    edit: impl Fn(&mut Model, &str) -> Answer<()> + Send + 'static,
) -> Answer<Change> {
    let name = model.pool(name)?.name().to_owned();
    Ok(Change { kind, pool: Some(name.clone()), edit: Box::new(move |model| edit(model, &name)) })
}

pub fn replace_in_cluster(kind: &'static str, path: &'static str, value: Value) -> Change {
    on_cluster(kind, move |model| {
        model.cluster.set(path, value.clone());
        Ok(())
    })
}

pub fn replace_in_pool(
    model: &Model,
    pool: &str,
    kind: &'static str,
    path: &'static str,
    value: Value,
) -> Answer<Change> {
    on_pool(model, pool, kind, move |model, name| {
        model.pool_mut(name)?.json.set(path, value.clone());
        Ok(())
    })
}

pub fn require_etag(sent: &str, current: &str) -> Answer<()> {
    if sent.is_empty() || sent == current {
        return Ok(());
    }
    Err(Refusal::new(Code::Aborted, format!("The etag \"{sent}\" does not match the current etag.")))
}

pub fn is_one_change(fields: &[&str], coupled: &[&[&str]]) -> bool {
    fields.len() == 1 || coupled.iter().any(|group| fields.iter().all(|field| group.contains(field)))
}
