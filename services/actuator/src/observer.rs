//! Plans a cluster, fetching what the planner asks for until it asks for nothing more.

use std::collections::BTreeMap;

use capgke_plan::{
    Circumstances, Plan, Records,
    desired::Desired,
    name,
    settings::text,
    world::{Answer, Read},
};
use futures::future::join_all;

use crate::{google::Reply, hash};

/// The resource; none if Google says that it does not exist; or why it could not be read.
pub type Fetched = Result<Option<Reply>, String>;

/// A plan, and what it was made from.
pub struct Observation {
    pub plan: Plan,
    pub answers: BTreeMap<Read, Answer>,
    pub basis: Basis,
}

/// The reads that a plan rested on, each with a hash of what it gave.
#[derive(Default)]
pub struct Basis(Box<[(Read, u64)]>);

/// `earlier`: the reads that the plan is likely to need, which saves a round for each layer of them.
pub async fn observe<F: Future<Output = Fetched>>(
    fetch: impl Fn(Read) -> F,
    desired: &Desired,
    records: &Records,
    circumstances: Circumstances<'_>,
    earlier: &Basis,
) -> Observation {
    let (mut replies, mut missing) = (BTreeMap::new(), Vec::from_iter(earlier.0.iter().map(|(read, _)| read.clone())));
    loop {
        let fetched = join_all(missing.iter().cloned().map(&fetch)).await;
        replies.extend(missing.into_iter().zip(fetched));
        // Opened afresh each round, so that thousands of workers that wait for Google hold no trees.
        let answers = replies.iter().map(|(read, reply)| (read.clone(), open(reply))).collect();
        let plan = capgke_plan::plan(desired, records, &answers, circumstances);
        missing = plan.reads.iter().filter(|read| !replies.contains_key(read)).cloned().collect();
        if missing.is_empty() {
            let used = replies.into_iter().filter(|(read, _)| plan.reads.contains(read));
            let basis = Basis(used.map(|(read, reply)| (read, hash(reply))).collect());
            return Observation { plan, answers, basis };
        }
    }
}

fn open(fetched: &Fetched) -> Answer {
    fetched.as_ref()?.as_ref().map(Reply::open).transpose().map_err(|failure| failure.words)
}

impl Basis {
    /// Whether every read gives what it gave.
    pub async fn holds<F: Future<Output = Fetched>>(&self, fetch: impl Fn(Read) -> F) -> bool {
        let fetched = join_all(self.0.iter().map(|(read, _)| fetch(read.clone()))).await;
        fetched.iter().map(hash).eq(self.0.iter().map(|(_, hash)| *hash))
    }
}

impl Observation {
    /// A project's id, as Google's links give it.
    pub fn project_id(&self, project: &str) -> Option<String> {
        self.answers.iter().find_map(|(read, answer)| match (read, answer) {
            (Read::Cluster(name) | Read::Compute(name), Ok(Some(live))) if name::project(name) == project => {
                Some(name::project(name::of_link(text(live, "selfLink"))).to_owned()).filter(|id| !id.is_empty())
            }
            _ => None,
        })
    }
}
