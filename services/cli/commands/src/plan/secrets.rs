//! The Secrets that `credentialsRef` names.

use std::collections::HashSet;

use anyhow::Context;
use capgke_proto::v1::ClusterKey;
use capgke_watcher::{
    join::{self, Need, Settings, Standing},
    object::Name,
    store::Store,
};
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kube::Api;

use crate::management::{Management, if_allowed, plain};

const SECRETS_AT_ONCE: usize = 16;

/// Reads the credentials that the clusters refer to. Returns the Secrets that could not be looked at.
pub async fn read(
    store: &mut Store,
    settings: &Settings,
    keys: impl Iterator<Item = &ClusterKey>,
    management: Option<&Management>,
) -> anyhow::Result<HashSet<Name>> {
    let needed = keys.filter_map(|key| match join::join(store, settings, key)?.standing {
        Standing::Needs(Need::Secret(name)) => Some(name),
        _ => None,
    });
    let read = async |name: Name| {
        let Some(management) = management else { return anyhow::Ok((name, None)) };
        let found = Api::<Secret>::namespaced(management.client.clone(), &name.namespace).get_opt(&name.name).await;
        let found = if_allowed(found.map_err(plain)).with_context(|| format!("cannot read the Secret {name}"))?;
        Ok((name, found))
    };
    let reads = stream::iter(needed.collect::<HashSet<_>>()).map(read).buffer_unordered(SECRETS_AT_ONCE);
    let mut unread = HashSet::new();
    for (name, found) in reads.try_collect::<Vec<_>>().await? {
        let ticket = store.ticket(&name);
        unread.extend(found.is_none().then_some(name));
        store.fill_credentials(ticket, found.flatten().map(Into::into));
    }
    Ok(unread)
}
