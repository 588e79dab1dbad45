//! GKE's versions, and the floors that users write.

use std::{fmt, str::FromStr};

/// A version as Google names it, such as `1.34.2-gke.100`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
    pub build: u32,
}

/// A version as a user writes it. It is a floor: anything newer will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Latest,
    Minor(Version),
    Patch(Version),
    Build(Version),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a version; write 1.34, v1.34.2, 1.34.2-gke.100 or latest")]
pub struct NotAVersion(String);

impl FromStr for Wanted {
    type Err = NotAVersion;

    fn from_str(text: &str) -> Result<Self, NotAVersion> {
        let number = |digits: &str| digits.bytes().all(|it| it.is_ascii_digit()).then(|| digits.parse().ok())?;
        let parse = || {
            let bare = text.strip_prefix('v').unwrap_or(text);
            let (numbers, build) = match bare.split_once("-gke.") {
                // Previews are named like 1.35.0-gke.100+preview.
                Some((numbers, build)) => (numbers, Some(number(build.trim_end_matches("+preview"))?)),
                None => (bare, None),
            };
            let numbers: Vec<u32> = numbers.split('.').map(number).collect::<Option<_>>()?;
            match (numbers.as_slice(), build) {
                (&[major, minor], None) => Some(Self::Minor(Version { major, minor, patch: 0, build: 0 })),
                (&[major, minor, patch], None) => Some(Self::Patch(Version { major, minor, patch, build: 0 })),
                (&[major, minor, patch], Some(build)) => Some(Self::Build(Version { major, minor, patch, build })),
                _ => None,
            }
        };
        if text == "latest" { Ok(Self::Latest) } else { parse().ok_or_else(|| NotAVersion(text.to_owned())) }
    }
}

impl Wanted {
    /// The oldest version that will do; none for `latest`, which only Google can resolve.
    pub fn floor(self) -> Option<Version> {
        match self {
            Self::Latest => None,
            Self::Minor(floor) | Self::Patch(floor) | Self::Build(floor) => Some(floor),
        }
    }

    /// Whether a version is one of those that this names.
    pub fn names(self, version: Version) -> bool {
        match self {
            Self::Latest => true,
            Self::Minor(floor) => floor == Version { patch: 0, build: 0, ..version },
            Self::Patch(floor) => floor == Version { build: 0, ..version },
            Self::Build(floor) => floor == version,
        }
    }
}

impl Version {
    /// Reads one of Google's versions.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().and_then(Wanted::floor)
    }

    pub fn has_identity_service(self) -> bool {
        (self.major, self.minor) < (1, 37)
    }

    /// The version as Cluster API must see it. There a suffix sorts below none, so it shows only if the spec has one.
    pub fn for_cluster_api(self, spec: Option<Wanted>) -> String {
        match spec {
            Some(Wanted::Build(_)) => format!("v{self}"),
            _ => format!("v{}.{}.{}", self.major, self.minor, self.patch),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}-gke.{}", self.major, self.minor, self.patch, self.build)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_its_builds_and_no_others() {
        let live = Version::parse("1.34.2-gke.100").unwrap();
        for text in ["1.34", "v1.34", "v1.34.2", "1.34.2-gke.100", "latest"] {
            assert!(text.parse::<Wanted>().unwrap().names(live), "{text}");
        }
        for text in ["1.3", "1.34.20", "1.34.2-gke.10"] {
            assert!(!text.parse::<Wanted>().unwrap().names(live), "{text}");
        }
        assert!(Version::parse("1.34.10-gke.1") > Version::parse("1.34.9-gke.2000"));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "1", "1.34-gke.1", "1.34.2.1", "1.+34", "vv1.34", "1.34.2-eks.1", "1.99999999999"] {
            assert_eq!(text.parse::<Wanted>(), Err(NotAVersion(text.to_owned())));
        }
    }
}
