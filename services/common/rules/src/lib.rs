//! What admission refuses, warns of and fills in. Pure: objects go in as JSON, and verdicts and patches come out.

mod cluster;
mod control_plane;
mod defaults;
mod document;
mod firewall;
mod format;
mod kind;
mod labels;
mod machine_pool;
mod moved;
mod network_edits;
mod object;
mod pool;
mod ranges;
mod report;
mod review;
mod unknown;

pub use capgke_gke::Fault;
pub use defaults::defaults;
pub use kind::Kind;
pub use object::Object;
pub use report::Verdict;
pub use review::{Options, review};
