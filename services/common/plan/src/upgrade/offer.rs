//! The versions that GKE offers.

use itertools::Itertools;
use serde_json::Value;

use super::would_lag;
use crate::{
    name,
    planner::Context,
    settings::{list, text, texts},
    version::{Version, Wanted},
    world::{Read, Unread},
};

/// The versions on offer at one location.
pub struct Offer<'a>(&'a Value);

impl<'a> Offer<'a> {
    pub fn read(context: &Context<'a>, cluster: &str) -> Result<Self, Unread> {
        let config = context.world.get(Read::Versions(name::parent(cluster).to_owned()))?;
        Ok(Self(config.unwrap_or(&Value::Null)))
    }

    fn channel(&self, channel: &str) -> Option<&'a Value> {
        list(self.0, "channels").iter().find(|it| text(it, "channel") == channel)
    }

    /// Those of a channel, or of no channel, newest first.
    pub fn for_control_plane(&self, channel: &str) -> Vec<Version> {
        match self.channel(channel) {
            Some(channel) => newest_first(texts(channel, "validVersions")),
            None => newest_first(texts(self.0, "validMasterVersions")),
        }
    }

    /// Those of any channel, and those at this path.
    pub fn anywhere(&self, path: &str) -> Vec<Version> {
        let channels = list(self.0, "channels").iter().flat_map(|channel| texts(channel, "validVersions"));
        newest_first(channels.chain(texts(self.0, path)))
    }

    /// The version for nodes under this control plane: its own, if that will do.
    pub fn for_nodes(&self, wanted: Wanted, master: Version) -> Option<Version> {
        let usable = |it: &Version| *it <= master && !would_lag(*it, master.minor);
        [master].into_iter().chain(self.anywhere("validNodeVersions")).filter(usable).find(|it| wanted.names(*it))
    }
}

fn newest_first<'a>(versions: impl Iterator<Item = &'a str>) -> Vec<Version> {
    versions.filter_map(Version::parse).sorted().rev().dedup().collect()
}

pub fn not_on_offer(wanted: &Value, offered: &[Version]) -> String {
    let newest_of_each = offered.iter().chunk_by(|it| it.minor);
    let shown = newest_of_each.into_iter().flat_map(|(_, builds)| builds.take(3)).join(", ");
    format!("GKE does not offer version {} here; choose one of {shown}", wanted.as_str().unwrap_or_default())
}
