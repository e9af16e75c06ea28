//! Detecting duplicate games or runs by their content.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The hashes of the standalone games or runs that a tally has counted, and how many recurred.
#[derive(Default)]
pub(crate) struct Copies {
    seen: HashSet<u64>,
    count: u64,
}

impl Copies {
    /// A hash of `content`, which is stable only within this process.
    pub(crate) fn identity(content: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        hasher.finish()
    }

    /// Records `identity`, and returns whether it was already recorded.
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
