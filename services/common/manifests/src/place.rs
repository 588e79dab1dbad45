//! The lines of a file, by field.

/// Where a value and its parts were written.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub line: usize,
    /// How a number or a switch was spelt, which its value does not tell.
    pub spelling: Option<Box<str>>,
    /// An earlier entry of its map has the same key.
    pub is_repeat: bool,
    /// By key, or by index.
    pub parts: Vec<(Box<str>, Place)>,
}

impl Place {
    /// The place of a path such as `spec.taints[0].key` or `spec.labels[a.b]`, and whether all of it was found.
    pub fn find(&self, path: &str) -> (&Self, bool) {
        let path = path.trim_start_matches(['.', '[', ']']);
        let below = self.parts.iter().filter_map(|(key, place)| {
            let rest = path.strip_prefix(&**key).filter(|it| it.is_empty() || it.starts_with(['.', '[', ']']))?;
            Some((key.len(), place, rest))
        });
        match below.max_by_key(|(length, ..)| *length) {
            Some((_, place, rest)) if !path.is_empty() => place.find(rest),
            _ => (self, path.is_empty()),
        }
    }

    /// The paths of the keys that are written twice.
    pub fn repeats(&self) -> Vec<String> {
        let of_part = |(key, place): &(Box<str>, Place)| {
            let below = place.repeats().into_iter().map(|rest| format!("{key}.{rest}"));
            below.chain(place.is_repeat.then(|| key.to_string())).collect::<Vec<_>>()
        };
        self.parts.iter().flat_map(of_part).collect()
    }
}
