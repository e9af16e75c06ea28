//! Telling a game or run that has been counted already, by its content.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The games or runs, played one by one, that a tally has met.
#[derive(Default)]
pub(crate) struct Copies {
    seen: HashSet<u64>,
    count: u64,
}

impl Copies {
    /// A number for `content`, which holds within this process.
    pub(crate) fn identity(content: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        hasher.finish()
    }

    /// Notes `identity`, and says whether it has been noted before.
    pub(crate) fn is_copy(&mut self, identity: u64) -> bool {
        let is_copy = !self.seen.insert(identity);
        self.count += u64::from(is_copy);
        is_copy
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn warning(&self, items: &str, likeness: &str) -> Option<String> {
        (self.count > 0)
            .then(|| format!("{items} with {likeness} count once, which leaves out {}", self.count))
    }
}
