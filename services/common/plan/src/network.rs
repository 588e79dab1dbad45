//! The plan for a GCPManagedCluster: its network, and the subnets, router and firewall rules in it.

mod calls;

use capgke_api::{
    cluster::GCPManagedClusterSpec,
    policy::DeletionPolicy,
    record::{Binding, HoldReason, Ledger},
};
use capgke_proto::v1::{NetworkFacts, SyncState, member_report::Facts};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    MemberPlan,
    control_plane::State,
    desired::Object,
    diff::differences,
    ledger,
    lower::network::{Layout, Resource},
    marks, name,
    planner::{Context, Standing},
    settings::{text, texts},
    step::{Change, Creation, Gate, Method, Step, entry},
    teardown,
    world::{Read, Unread},
};

pub type Infrastructure = Object<GCPManagedClusterSpec, Layout>;

pub fn plan(context: &Context, standing: Standing, object: &Infrastructure) -> MemberPlan {
    let mut plan = context.begin(&object.member);
    plan.resource = match &plan.record {
        Some(record) if record.binding != Binding::Unbound => record.resource.clone(),
        _ => object.lowered.network.name.clone(),
    };
    let policy = context.deletion_policy(None, plan.record.as_ref());
    let outcome = if object.member.externally_managed {
        plan.set_ready(object.member.externally_ready, "ExternallyManaged", "");
        plan.release = object.member.deleting;
        Ok(())
    } else if object.member.deleting && context.desired.control_plane.is_none() {
        let stays = standing.observes || policy != DeletionPolicy::Delete;
        teardown::plan(context, object, &mut plan, stays)
    } else {
        if object.member.deleting {
            plan.obstacles.push((SyncState::Deleting, "The network goes once the control plane is gone".to_owned()));
        }
        NetworkPlanner { context, standing, object, plan: &mut plan }.build()
    };
    plan.conclude(outcome);
    plan.note_unknown(&object.unknown);
    plan
}

/// Whose mark a Compute resource has.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Ours,
    Capg,
    Other,
}

pub fn mark(context: &Context, object: &Infrastructure, resource: &str, live: &Value) -> Mark {
    let description = text(live, "description");
    let ours = format!("{}/{}", context.desired.namespace, object.member.name);
    // CAPG puts a subnet's own description in place of its mark.
    let is_spec = |it: &Resource| it.name == resource && !description.is_empty() && it.description == description;
    match marks::described_owner(description) {
        Some(owner) if owner == ours => Mark::Ours,
        None if description == marks::capg(&context.desired.name) || object.lowered.subnets.iter().any(is_spec) => {
            Mark::Capg
        }
        _ => Mark::Other,
    }
}

/// Whether an object without a record was CAPG's, and alone in claiming its network.
pub fn is_from_capg(object: &Infrastructure) -> bool {
    object.has_capgs_finalizer() && object.member.rival.is_empty() && !object.lowered.shared
}

struct NetworkPlanner<'a> {
    context: &'a Context<'a>,
    standing: Standing<'a>,
    object: &'a Infrastructure,
    plan: &'a mut MemberPlan,
}

impl NetworkPlanner<'_> {
    fn build(&mut self) -> Result<(), Unread> {
        let (context, layout, spec) = (self.context, &self.object.lowered, &self.object.spec);
        if self.plan.resource != layout.network.name {
            let why = format!("spec.network cannot be changed, as capgke made {}; change it back", self.plan.resource);
            self.plan.obstacles.push((SyncState::Blocked, why));
            return Ok(());
        }
        let region = context.world.get(Read::Compute(format!("projects/{}/regions/{}", spec.project, spec.region)));
        let network = context.world.get(Read::Compute(layout.network.name.clone()))?;
        let is_ours = match network {
            Some(live) => self.claim(&layout.network.name, live).is_some(),
            None => !layout.shared,
        };
        let router = is_ours.then_some(&layout.router);
        let parts = layout.subnets.iter().chain(router).chain(&layout.firewalls);
        // Admission cannot see every clash, since a rule's name gets its Cluster's in front and is then cut short.
        for clash in parts.clone().map(|part| &part.name).duplicates().map(|name| name::brief(name)) {
            let why = format!("spec.network: two entries would be named {clash}, so only the first counts; rename one");
            self.plan.obstacles.push((SyncState::Blocked, why));
        }
        let parts = parts.unique_by(|part| &part.name).collect_vec();
        let recorded = self.plan.record.iter().flat_map(|record| record.parts.keys().cloned());
        let dropped = recorded.filter(|name| parts.iter().all(|part| part.name != *name)).collect_vec();
        let names = parts.iter().map(|part| &part.name).chain(&dropped);
        let lives = context.world.all(names.cloned().map(Read::Compute))?;
        let Some(region) = region? else {
            self.plan.stop(
                SyncState::Blocked,
                "NoSuchRegion",
                format!("spec.region: there is no region {}", spec.region),
            );
            return Ok(());
        };
        if network.is_none() && layout.shared {
            let why = format!("spec.network: the Shared VPC {} does not exist", layout.network.name);
            self.plan.stop(SyncState::Blocked, "NoSuchNetwork", why);
            return Ok(());
        }

        let hold = self.hold_on_what_is_missing()?;
        self.resource(&layout.network, network, hold);
        let mut lives = lives.into_iter();
        for (part, live) in parts.iter().zip(&mut lives) {
            let first = self.plan.steps.len();
            self.resource(part, live, hold);
            for step in self.plan.steps.iter_mut().skip(first).filter(|_| network.is_none()) {
                step.close(&Gate::Waiting("the network is created first".to_owned()));
            }
        }
        dropped.iter().zip(lives).for_each(|(name, live)| self.drop_part(name, live));
        if let Some(record) = &mut self.plan.record {
            record.parts.retain(|_, part| *part != Default::default());
        }
        self.finish(network, region);
        Ok(())
    }

    /// A cluster that runs without a resource shows that the resource was left out. This is decided once, with the
    /// first record, so that record waits until the cluster can be read.
    fn hold_on_what_is_missing(&self) -> Result<Option<HoldReason>, Unread> {
        let site = self.standing.site;
        match site.arrival.or(self.object.has_capgs_finalizer().then_some(HoldReason::Takeover)) {
            Some(reason) if self.plan.record.is_none() => {
                let state = site.state.as_ref().map_err(Unread::clone)?;
                Ok(matches!(state, State::Ours(_) | State::Foreign(_)).then_some(reason))
            }
            _ => Ok(None),
        }
    }

    fn finish(&mut self, network: Option<&Value>, region: &Value) {
        let is_needed = |step: &&Step| {
            let is_for_nodes = name::collection(&step.resource) != "firewalls";
            !step.creates.is_empty() && is_for_nodes && !matches!(step.gate(), Gate::Held(_))
        };
        match self.plan.steps.iter().find(is_needed).map(|step| format!("{} does not exist yet", step.resource)) {
            Some(missing) => self.plan.set_ready(false, "Creating", &missing),
            None => self.plan.set_ready(true, "Available", ""),
        }
        let wait = match &self.context.desired.control_plane {
            None => Some("there is no GCPManagedControlPlane, whose policies the network follows"),
            Some(_) if self.object.member.deleting || self.context.is_winding_down() => {
                Some("the cluster is being deleted")
            }
            // Until the cluster has been seen, another management cluster may turn out to own all this.
            Some(_) => self.standing.site.state.is_err().then_some("the GKE cluster could not be read"),
        };
        if let Some(why) = wait {
            self.plan.steps.iter_mut().for_each(|step| step.close(&Gate::Waiting(why.to_owned())));
        }
        let router = &self.object.lowered.router.name;
        let has_router = self.plan.record.iter().any(|it| it.parts.get(router).is_some_and(|it| it.binding.is_ours()));
        self.plan.facts = network.map(|network| {
            let self_link = text(network, "selfLink").to_owned();
            let root = self_link.strip_suffix(name::of_link(&self_link)).unwrap_or_default();
            let router = if has_router { format!("{root}{router}") } else { String::new() };
            let zones = texts(region, "zones").map(|zone| name::short(zone).to_owned()).sorted().collect();
            Facts::Network(NetworkFacts { self_link, router, zones })
        });
    }

    /// Whether a live resource is ours, and if it has only now become so, why.
    fn claim(&self, resource: &str, live: &Value) -> Option<Option<HoldReason>> {
        let binding = self.plan.record.as_ref().map(|record| match record.parts.get(resource) {
            Some(part) => part.binding,
            None if record.resource == resource => record.binding,
            None => Binding::Unbound,
        });
        let reclaims = self.standing.site.is_marked_without_record || self.context.adopts();
        match (mark(self.context, self.object, resource, live), binding.unwrap_or_default()) {
            (Mark::Other, _) => None,
            (Mark::Ours, Binding::Intended) | (_, Binding::Bound | Binding::Provisioning) => Some(None),
            (Mark::Ours, _) => reclaims.then_some(Some(HoldReason::Adoption)),
            (Mark::Capg, _) => is_from_capg(self.object).then_some(Some(HoldReason::Takeover)),
        }
    }

    fn resource(&mut self, resource: &Resource, live: Option<&Value>, hold: Option<HoldReason>) {
        let (context, object, name) = (self.context, self.object, &resource.name);
        let description = marks::description(&resource.description, &context.desired.namespace, &object.member.name);
        let wanted = calls::settings(resource, &object.lowered, &description);
        let claim = live.and_then(|live| self.claim(name, live));
        let (binding, ledger) = entry(context.record(self.plan), name);
        let steps = match (live, claim) {
            (None, _) if object.lowered.shared => {
                let why = "capgke writes nothing to a Shared VPC's host project; have it created there".to_owned();
                let creation =
                    Creation { uid: String::new(), resource: name.clone(), settings: wanted, placeholder: false };
                vec![Step { creates: vec![creation], ..Step::impossible(name, Change::existence(true), why) }]
            }
            (None, _) => {
                let body = calls::insert(name, &wanted, &object.lowered, &description);
                let step = Step::new(name, ledger::creation(ledger, hold), Method::Insert, body);
                let uid = object.member.uid.clone();
                vec![Step {
                    creates: vec![Creation { uid, resource: name.clone(), settings: wanted, placeholder: false }],
                    ..step
                }]
            }
            (Some(live), None) => {
                (*binding, *ledger) = Default::default();
                let remarks =
                    [std::mem::take(&mut self.plan.remark), calls::ignored(name, &wanted, live, &object.lowered)];
                self.plan.remark = remarks.iter().filter(|it| !it.is_empty()).join("\n");
                calls::unusable(name, &wanted, live, &object.lowered).into_iter().collect()
            }
            (Some(live), Some(arrival)) => {
                if arrival.is_some() {
                    *ledger = Ledger { arrival, ..Ledger::default() };
                }
                *binding = Binding::Bound;
                let view = calls::view(name, live, &object.lowered);
                let mut changes = differences(None, &wanted, ledger, &view);
                changes.iter_mut().for_each(|change| calls::check(name, change));
                context.compare(name, &wanted, &object.digest).settle(ledger, &mut changes);
                calls::steps(name, changes, &view)
            }
        };
        self.plan.steps.extend(steps);
    }

    /// Deletes a subnet or a rule that has left the spec.
    fn drop_part(&mut self, name: &str, live: Option<&Value>) {
        let is_ours = live.is_some_and(|live| self.claim(name, live) == Some(None));
        if is_ours && name::collection(name) != "routers" {
            self.plan.steps.push(Step::new(name, Change::existence(false), Method::Delete, json!({})));
        } else if !is_ours {
            self.context.record(self.plan).parts.remove(name);
        }
    }
}
