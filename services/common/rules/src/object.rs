//! What the rules read of a Kubernetes object.

use serde_json::Value;

use crate::report::set;

/// An object under review. Most reviews ask only for its name, namespace and spec, so the rest may be parsed on demand.
pub trait Object {
    fn name(&self) -> Option<&str>;

    fn namespace(&self) -> Option<&str>;

    fn spec(&self) -> Option<&Value>;

    fn annotations(&self) -> Option<&Value>;

    fn finalizers(&self) -> Option<&Value>;

    fn owner_references(&self) -> Option<&Value>;

    /// The object as JSON, to make a patch from. It needs only the spec and the annotations.
    fn to_value(&self) -> Value;
}

impl Object for Value {
    fn name(&self) -> Option<&str> {
        self.get("metadata")?.get("name")?.as_str()
    }

    fn namespace(&self) -> Option<&str> {
        self.get("metadata")?.get("namespace")?.as_str()
    }

    fn spec(&self) -> Option<&Value> {
        self.get("spec")
    }

    fn annotations(&self) -> Option<&Value> {
        self.get("metadata")?.get("annotations")
    }

    fn finalizers(&self) -> Option<&Value> {
        self.get("metadata")?.get("finalizers")
    }

    fn owner_references(&self) -> Option<&Value> {
        self.get("metadata")?.get("ownerReferences")
    }

    fn to_value(&self) -> Value {
        self.clone()
    }
}

pub(crate) fn namespace(object: &dyn Object) -> &str {
    set(object.namespace()).unwrap_or("default")
}

pub(crate) fn annotation<'a>(object: &'a dyn Object, name: &str) -> Option<&'a str> {
    object.annotations()?.get(name)?.as_str()
}
