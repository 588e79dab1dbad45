//! Which version comes next: a floor, one minor at a time, the control plane first.

mod initial;
mod offer;

use capgke_api::record::Ledger;
pub use initial::{initial, of_new_pool};
use itertools::Itertools;
use offer::{Offer, not_on_offer};
use serde_json::{Value, json};

use crate::{
    MemberPlan,
    control_plane::Site,
    digest,
    planner::{Context, Standing},
    settings::{Settings, is_on, list, put, setting, text},
    step::{Change, Disruption, Gate, Step},
    version::{NotAVersion, Version, Wanted},
    world::Unread,
};

/// The path of a control plane's or a pool's version.
pub const VERSION: &str = "version";

/// How many minor versions nodes may be behind their control plane.
const MAX_SKEW: u32 = 2;

pub fn wanted(settings: &Settings) -> Result<Option<Wanted>, NotAVersion> {
    // GKE's own word for its default.
    setting(settings, VERSION).as_str().filter(|text| *text != "-").map(str::parse).transpose()
}

fn change(from: Version, settings: &Settings, ledger: &Ledger, disruption: Disruption) -> Change {
    let wanted = setting(settings, VERSION).clone();
    let applied = setting(&ledger.applied, VERSION).as_str().and_then(Version::parse);
    let as_applied = applied.map_or(ledger.sent.contains_key(VERSION), |applied| from >= applied);
    Change { disruption, as_applied, ..Change::new(VERSION, json!(from.to_string()), wanted.clone(), wanted) }
}

/// Whether a live version needs no step. `latest` asks for one upgrade, when it is written.
fn is_met(wanted: Wanted, live: Version, ledger: &Ledger) -> bool {
    wanted.floor().map_or(setting(&ledger.applied, VERSION) == "latest", |floor| live >= floor)
}

/// The control plane's next upgrade.
pub fn of_control_plane(
    context: &Context,
    cluster: &str,
    settings: &Settings,
    ledger: &Ledger,
    live: &Value,
) -> Result<Option<Change>, Unread> {
    let Some(from) = Version::parse(text(live, "currentMasterVersion")) else { return Ok(None) };
    let mut change = change(from, settings, ledger, Disruption::UpgradesControlPlane);
    let wanted = match wanted(settings) {
        Ok(Some(wanted)) if !is_met(wanted, from, ledger) => wanted,
        Ok(_) => return Ok(None),
        Err(why) => return Ok(Some(Change { gate: Gate::Impossible(why.to_string()), ..change })),
    };
    let (offer, channel) = (Offer::read(context, cluster)?, text(live, "releaseChannel.channel"));
    let offered = offer.for_control_plane(channel);
    // A cluster may take a patch of its own minor from a faster channel.
    let patches = offer.anywhere("validMasterVersions").into_iter().filter(|it| it.minor == from.minor);
    let Some(goal) = offered.iter().copied().chain(patches).find(|it| wanted.names(*it)) else {
        let next_channel = setting(settings, "releaseChannel.channel").as_str().unwrap_or(channel);
        change.gate = match offer.for_control_plane(next_channel).iter().any(|it| wanted.names(*it)) {
            true => Gate::Waiting("the release channel changes first".to_owned()),
            false => Gate::Impossible(not_on_offer(&change.wanted, &offered)),
        };
        return Ok(Some(change));
    };
    if goal <= from {
        return Ok(None);
    }
    let next_minor = from.minor.saturating_add(1);
    let to =
        if goal.minor > next_minor { offered.iter().copied().find(|it| it.minor == next_minor) } else { Some(goal) };
    let Some(to) = to else {
        change.gate = Gate::Impossible(not_on_offer(&json!(format!("{}.{next_minor}", from.major)), &offered));
        return Ok(Some(change));
    };
    change.to = json!(to.to_string());
    let is_behind = |pool: &&Value| Version::parse(text(pool, "version")).is_some_and(|it| would_lag(it, to.minor));
    let behind = list(live, "nodePools").iter().filter(is_behind).map(|pool| text(pool, "name")).join(", ");
    if !to.has_identity_service() && is_on(live, "identityServiceConfig.enabled") {
        let why = "GKE 1.37 has no Identity Service; move to Workforce Identity Federation, and turn it off first";
        change.gate = Gate::Impossible(why.to_owned());
    } else if to.minor > from.minor && !behind.is_empty() && !is_on(live, "autopilot.enabled") {
        change.gate = Gate::Waiting(format!("{BEHIND}: {behind}"));
    } else if to.minor > from.minor && is_soaking(live, from) {
        change.gate = Gate::Waiting(SOAKING.to_owned());
    }
    Ok(Some(change))
}

/// Whether an upgrade that a person asked for waits only for pools. A held or impossible one must recreate no node.
pub fn awaits_pools(context: &Context, site: &Site, plan: &MemberPlan) -> bool {
    let (Some(object), Some(live), Some(record)) = (&context.desired.control_plane, site.live(), &plan.record) else {
        return false;
    };
    let (settings, ledger) = (&object.lowered.settings, &record.ledger);
    let is_held = ledger.held.get(VERSION).is_some_and(|hold| hold.wanted == digest(setting(settings, VERSION)));
    let is_idle = object.member.paused || !object.lowered.faults.is_empty() || ledger.arrival.is_some() || is_held;
    let next = (!is_idle).then(|| of_control_plane(context, &site.name, settings, ledger, live));
    matches!(next, Some(Ok(Some(Change { gate: Gate::Waiting(why), .. }))) if why.starts_with(BEHIND))
}

const BEHIND: &str = "these pools would be too old, and must be upgraded first";

const SOAKING: &str = "GKE has yet to complete the control plane's last upgrade";

/// Whether the control plane still acts as its former minor version, in a two-step upgrade.
fn is_soaking(cluster: &Value, master: Version) -> bool {
    Version::parse(text(cluster, "currentEmulatedVersion")).is_some_and(|emulated| emulated.minor < master.minor)
}

fn would_lag(nodes: Version, master_minor: u32) -> bool {
    master_minor.saturating_sub(nodes.minor) > MAX_SKEW
}

/// Asks for a rollback-safe upgrade, which Google takes only together with a new minor version.
pub fn add_soak(step: &mut Step, settings: &Settings) {
    if is_minor_upgrade(step) {
        let soak = setting(settings, "rollbackSafeUpgrade.controlPlaneSoakDuration").clone();
        put(&mut step.body, "update.desiredRollbackSafeUpgrade.controlPlaneSoakDuration", soak);
    }
}

pub fn is_minor_upgrade(step: &Step) -> bool {
    let minor = |version: &Value| version.as_str().and_then(Version::parse).map(|it| it.minor);
    step.changes.iter().any(|change| change.path == VERSION && minor(&change.from) != minor(&change.to))
}

/// The control plane's own floor; `latest` counts as above all.
fn floor_of_control_plane(context: &Context) -> Option<Wanted> {
    wanted(&context.desired.control_plane.as_ref()?.lowered.settings).ok()?
}

/// Why nodes cannot have a version that is newer than their control plane's.
fn ahead_of_control_plane(context: &Context, floor: Version, master: Version) -> Gate {
    match floor_of_control_plane(context) {
        Some(it) if it.names(floor) || it.floor() >= Some(floor) => {
            Gate::Waiting("the control plane is upgraded first".into())
        }
        _ => {
            Gate::Impossible(format!("nodes cannot be newer than the control plane, {master}; raise its spec.version"))
        }
    }
}

/// A pool's next upgrade: to its own floor, or to where the control plane can go on.
pub fn of_pool(
    context: &Context,
    standing: Standing,
    settings: &Settings,
    ledger: &Ledger,
    cluster: &Value,
    live: &Value,
) -> Result<Option<Change>, Unread> {
    let versions = Version::parse(text(live, "version")).zip(Version::parse(text(cluster, "currentMasterVersion")));
    let Some((from, master)) = versions else { return Ok(None) };
    let mut change = change(from, settings, ledger, Disruption::RecreatesNodes);
    let wanted = match wanted(settings) {
        Ok(wanted) => wanted.filter(|it| !is_met(*it, from, ledger) && (it.floor().is_some() || from < master)),
        Err(why) => return Ok(Some(Change { gate: Gate::Impossible(why.to_string()), ..change })),
    };
    change.is_required = standing.awaits_pools && would_lag(from, master.minor.saturating_add(1));
    let to = match (wanted, wanted.and_then(Wanted::floor).filter(|floor| *floor > master)) {
        (Some(wanted), None) => {
            let offer = Offer::read(context, &standing.site.name)?;
            let nodes = || offer.anywhere("validNodeVersions").into_iter().filter(|it| *it <= master).collect_vec();
            offer.for_nodes(wanted, master).ok_or_else(|| Gate::Impossible(not_on_offer(&change.wanted, &nodes())))
        }
        _ if change.is_required => Ok(master),
        (_, Some(floor)) => Err(ahead_of_control_plane(context, floor, master)),
        (None, None) => return Ok(None),
    };
    match to {
        Ok(to) => {
            change.to = json!(to.to_string());
            if to.minor == master.minor && is_soaking(cluster, master) {
                change.gate = Gate::Waiting(SOAKING.to_owned());
            }
        }
        Err(gate) => change.gate = gate,
    }
    Ok(Some(change))
}
