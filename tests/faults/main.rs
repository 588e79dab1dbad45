//! Disturbs the real watcher and actuator, and compares the result with an undisturbed run's.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic, reason = "all of this is test code")]

mod costs;
mod crashes;
mod edits;
mod google;
mod harness;
mod kubernetes;
mod leases;
mod moves;
mod projects;
mod quirks;
mod reports;
