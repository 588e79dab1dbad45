//! Prints the fleet, once or as it changes.

use std::{
    io::{Write, stdout},
    time::Duration,
};

use anyhow::Context;
use capgke_proto::v1::{ListClustersResponse, WatchClustersResponse, watch_clusters_response::Event};
use console::{Term, truncate_str};
use prost_reflect::{DescriptorPool, DynamicMessage};

use super::{Events, Fleet, next, table};

/// The pause between two pictures on a terminal.
const REDRAW: Duration = Duration::from_millis(200);

/// Fails on a closed pipe, which ends a watch.
pub fn print(text: &str) -> anyhow::Result<()> {
    Ok(writeln!(stdout(), "{text}")?)
}

pub fn print_json(fleet: &Fleet) -> anyhow::Result<()> {
    let all = || ListClustersResponse { clusters: fleet.clusters.values().cloned().collect(), ..Default::default() };
    let pool = descriptors()?;
    let message = match fleet.single()? {
        Some(cluster) => dynamic(&pool, "Cluster", cluster)?,
        None => dynamic(&pool, "ListClustersResponse", &all())?,
    };
    print(&serde_json::to_string_pretty(&message)?)
}

/// Keeps as much on the screen as fits.
pub async fn redraw(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    let (terminal, mut pauses, mut is_stale) = (Term::buffered_stdout(), tokio::time::interval(REDRAW), true);
    pauses.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            event = next(&mut events) => is_stale |= fleet.take(&event?),
            _ = pauses.tick(), if is_stale => {
                let (height, width) = terminal.size();
                terminal.clear_screen()?;
                for line in fleet.text().lines().take(usize::from(height).saturating_sub(1)) {
                    terminal.write_line(&truncate_str(line, width.into(), "…"))?;
                }
                terminal.flush()?;
                is_stale = false;
            }
        }
    }
}

/// For a pipe or a log: everything once, then each cluster that changes.
pub async fn follow_as_text(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    print(&fleet.text())?;
    let mut changes = table::Changes::after(&fleet.clusters);
    loop {
        let event = next(&mut events).await?;
        match (fleet.take(&event), fleet.name) {
            (false, _) => {}
            (true, Some(_)) => print(&format!("\n{}", fleet.text()))?,
            (true, None) => changes.line(&event).iter().try_for_each(|line| print(line))?,
        }
    }
}

/// Fleet's own events, one to a line.
pub async fn follow_as_json(mut fleet: Fleet<'_>, mut events: Events) -> anyhow::Result<()> {
    let pool = descriptors()?;
    let send = |event| {
        let response = WatchClustersResponse { event: Some(event) };
        print(&serde_json::to_string(&dynamic(&pool, "WatchClustersResponse", &response)?)?)
    };
    fleet.clusters.values().try_for_each(|cluster| send(Event::Cluster(cluster.clone().into())))?;
    send(Event::SnapshotEnd(Default::default()))?;
    loop {
        let event = next(&mut events).await?;
        if fleet.take(&event) {
            send(event)?;
        }
    }
}

fn descriptors() -> anyhow::Result<DescriptorPool> {
    Ok(DescriptorPool::decode(capgke_proto::DESCRIPTOR_SET)?)
}

/// It serializes as protobuf's JSON, like the output of grpcurl.
fn dynamic(pool: &DescriptorPool, name: &str, message: &impl prost::Message) -> anyhow::Result<DynamicMessage> {
    let descriptor = pool.get_message_by_name(&format!("capgke.v1.{name}")).context("no such message")?;
    Ok(DynamicMessage::decode(descriptor, message.encode_to_vec().as_slice())?)
}
