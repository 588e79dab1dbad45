//! What the API's types have in common, said once.

use serde::{Deserialize, Deserializer};

/// Structs with camelCase JSON names, whose options, lists and maps are left out when empty.
macro_rules! objects {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* })*) => {$(
        #[serde_with::apply(
            Option => #[serde(skip_serializing_if = "Option::is_none")],
            Vec => #[serde(default, skip_serializing_if = "Vec::is_empty")]
                #[serde(deserialize_with = "crate::macros::null_as_empty")],
            BTreeMap => #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
                #[serde(deserialize_with = "crate::macros::null_as_empty")],
        )]
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $(#[$attribute])*
        pub struct $name { $($fields)* }
    )*};
}

/// Like `objects`, for the parts of a spec: each also gets `pub unknown: Unknown`.
macro_rules! spec_objects {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* })*) => {
        objects! {$(
            $(#[$attribute])*
            pub struct $name {
                $($fields)*
                #[serde(flatten)]
                pub unknown: crate::Unknown,
            }
        )*}
    };
}

/// Enums that are written as the given strings, with `ALL`, `as_str` and `Display`.
macro_rules! string_enums {
    ($(
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident = $text:literal),* $(,)? }
    )*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$attribute])*
        pub enum $name { $($(#[$variant_attribute])* #[serde(rename = $text)] $variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    )*};
}

/// Implements `KnownFields` for the top of a spec.
macro_rules! lists_unknown_fields {
    ($($spec:ty),*) => {$(
        impl crate::KnownFields for $spec {
            fn schema() -> &'static serde_json::Value {
                static SCHEMA: std::sync::LazyLock<serde_json::Value> =
                    std::sync::LazyLock::new(crate::unknown::inline_schema::<$spec>);
                &SCHEMA
            }
        }
    )*};
}

/// YAML reads a key with nothing after it as null, which the API server takes for absent.
pub(crate) fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}
