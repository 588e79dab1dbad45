//! A node pool: its instance groups and their nodes.

use serde_json::Value;

use super::{
    model::{Key, LINKS},
    pool_defaults, wire,
};
use crate::{
    compute,
    json::{Json, digest},
    refusal::Answer,
};

#[derive(Clone, Default)]
pub struct Pool {
    pub json: Value,
    pub groups: Vec<Group>,
    /// How often all its nodes were recreated.
    pub rebuilds: usize,
}

/// A pool's managed instance group in one zone.
#[derive(Clone)]
pub struct Group {
    pub zone: String,
    pub base_name: String,
    pub nodes: Vec<String>,
    nodes_made: usize,
}

impl Group {
    pub fn path(&self) -> String {
        format!("zones/{}/instanceGroupManagers/{}-grp", self.zone, self.base_name)
    }

    pub fn resize(&mut self, size: usize) {
        self.nodes.truncate(size);
        while self.nodes.len() < size {
            self.nodes_made += 1;
            self.nodes.push(format!("{}-{:04x}", self.base_name, self.nodes_made));
        }
    }

    /// Replaces the oldest nodes by ones with new names.
    pub fn replace(&mut self, count: usize) {
        let size = self.nodes.len();
        self.nodes.drain(..count.min(size));
        self.resize(size);
    }
}

impl Pool {
    pub fn name(&self) -> &str {
        self.json.text("name")
    }

    pub fn node_count(&self) -> usize {
        self.groups.iter().map(|group| group.nodes.len()).sum()
    }

    pub fn provider_ids(&self, project: &str) -> Vec<String> {
        let ids =
            |group: &Group| group.nodes.iter().map(|node| format!("gce://{project}/{}/{node}", group.zone)).collect();
        self.groups.iter().flat_map::<Vec<_>, _>(ids).collect()
    }

    pub fn resize(&mut self, per_zone: i64) {
        self.json.set("initialNodeCount", per_zone);
        self.groups.iter_mut().for_each(|group| group.resize(per_zone.try_into().unwrap_or_default()));
    }

    pub fn rebuild(&mut self) {
        self.rebuilds += 1;
        self.groups.iter_mut().for_each(|group| group.replace(usize::MAX));
    }

    pub fn settle(&mut self, key: &Key, cluster: &Value, cluster_has_plain_pool: bool, is_bare: bool) -> Answer<()> {
        let mut pool = wire::normalise("NodePool", &self.json)?;
        pool_defaults::fill(&mut pool, cluster, cluster_has_plain_pool, is_bare);
        pool.set("selfLink", format!("{LINKS}{}/nodePools/{}", key.path_in(&key.project), pool.text("name")));

        self.follow_zones(key, &pool);
        let urls: Vec<_> = self.groups.iter().map(|group| compute::url(&key.project, &group.path())).collect();
        pool.set("instanceGroupUrls", urls);
        pool.unset("etag");
        self.json = wire::normalise("NodePool", &pool)?;
        self.json.set("etag", digest(&self.json));
        Ok(())
    }

    /// A new zone's group starts as large as the others.
    fn follow_zones(&mut self, key: &Key, pool: &Value) {
        let initial = usize::try_from(pool.int("initialNodeCount")).unwrap_or_default();
        let size = self.groups.first().map_or(initial, |group| group.nodes.len());
        let zones = pool.texts("locations");
        self.groups.retain(|group| zones.contains(&group.zone));
        for zone in zones {
            if !self.groups.iter().any(|group| group.zone == zone) {
                // GKE shortens both names, so a group's name does not tell its cluster or pool.
                let name = pool.text("name");
                let base_name = format!("gke-{:.16}-{name:.16}-{}", key.name, digest((key, name, &zone)));
                let mut group = Group { zone, base_name, nodes: vec![], nodes_made: 0 };
                group.resize(size);
                self.groups.push(group);
            }
        }
    }
}
