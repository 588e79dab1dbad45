//! Reads manifests as kubectl does, and judges them as the management cluster would. Pure: bytes go in.

mod admit;
mod document;
mod finding;
mod kinds;
mod place;
mod scalar;
mod schema;
mod validate;
mod yaml;

pub use admit::admit;
pub use capgke_rules::Fault;
pub use document::{Document, Id, MAX_FILE_BYTES, read, read_within};
pub use finding::{Finding, Severity};
pub use kinds::is_checked;
pub use validate::{Options, validate};
