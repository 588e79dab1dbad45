//! The parts of an AdmissionReview that are read. The rest, such as status and managed fields, is skipped unparsed,
//! though it is most of a review.

use std::cell::OnceCell;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

#[derive(Deserialize)]
struct Review<R> {
    request: R,
}

/// The request in a review.
pub fn parse<'a, R: Deserialize<'a>>(body: &'a [u8]) -> serde_json::Result<R> {
    // One check of the whole text spares one for each string in it.
    let review = str::from_utf8(body).map_or_else(|_| serde_json::from_slice(body), serde_json::from_str);
    review.map(|Review { request }| request)
}

/// Enough of a request to address an answer to.
#[derive(Deserialize)]
pub struct Addressee {
    pub uid: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request<'a> {
    pub uid: String,
    pub kind: KindName,
    pub operation: Operation,
    pub namespace: Option<String>,
    pub dry_run: Option<bool>,
    #[serde(borrow)]
    pub object: Option<Object<'a>>,
    #[serde(borrow)]
    pub old_object: Option<Object<'a>>,
}

#[derive(Deserialize)]
pub struct KindName {
    pub kind: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Operation {
    Create,
    Update,
    Delete,
    Connect,
}

#[derive(Deserialize)]
pub struct Object<'a> {
    #[serde(default, borrow)]
    metadata: Metadata<'a>,
    spec: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", bound = "'de: 'a")]
struct Metadata<'a> {
    name: Option<String>,
    namespace: Option<String>,
    annotations: Option<Deferred<'a>>,
    finalizers: Option<Deferred<'a>>,
    owner_references: Option<Deferred<'a>>,
}

/// JSON that is parsed only if a rule asks for it.
#[derive(Deserialize)]
#[serde(transparent)]
struct Deferred<'a> {
    #[serde(borrow)]
    text: &'a RawValue,
    #[serde(skip)]
    value: OnceCell<Option<Value>>,
}

impl Deferred<'_> {
    fn value(&self) -> Option<&Value> {
        self.value.get_or_init(|| serde_json::from_str(self.text.get()).ok()).as_ref()
    }
}

impl Object<'_> {
    /// An object that is being created may leave its namespace to the request.
    pub fn default_namespace(&mut self, namespace: Option<&str>) {
        if self.metadata.namespace.is_none() {
            self.metadata.namespace = namespace.map(str::to_owned);
        }
    }
}

impl capgke_rules::Object for Object<'_> {
    fn name(&self) -> Option<&str> {
        self.metadata.name.as_deref()
    }

    fn namespace(&self) -> Option<&str> {
        self.metadata.namespace.as_deref()
    }

    fn spec(&self) -> Option<&Value> {
        self.spec.as_ref()
    }

    fn annotations(&self) -> Option<&Value> {
        self.metadata.annotations.as_ref()?.value()
    }

    fn finalizers(&self) -> Option<&Value> {
        self.metadata.finalizers.as_ref()?.value()
    }

    fn owner_references(&self) -> Option<&Value> {
        self.metadata.owner_references.as_ref()?.value()
    }

    /// What is absent stays absent, so that a patch of this value also fits the whole object.
    fn to_value(&self) -> Value {
        let member = |name: &'static str, value: Option<&Value>| value.map(|value| (name, value.clone()));
        let metadata = member("annotations", self.annotations()).into_iter().collect();
        member("spec", self.spec()).into_iter().chain([("metadata", metadata)]).collect()
    }
}
