//! The Kubernetes kinds: types, CRDs, defaults and names.

#[macro_use]
mod macros;

pub mod bootstrap;
pub mod cluster;
pub mod control_plane;
pub mod core;
pub mod crds;
pub mod endpoints;
pub mod machine_pool;
pub mod names;
pub mod network;
pub mod policy;
pub mod pool;
pub mod record;
pub mod status;
pub mod templates;
mod unknown;

pub use unknown::{KnownFields, Unknown};
