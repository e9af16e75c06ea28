//! A small cache of the values that were used last.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::error::{ApiError, Result};

/// Holds a fixed number of values, and drops the one that was used longest ago.
pub(super) struct Recent<K, V> {
    capacity: usize,
    entries: Mutex<VecDeque<(K, V)>>,
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { capacity, entries: Mutex::default() }
    }

    /// The value for `key`. If the cache has none, `make` is called while the cache is locked.
    pub(super) fn get_or_insert(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let mut entries = self.entries.lock().map_err(ApiError::internal)?;
        let place = entries.iter().position(|(known, _)| *known == key);
        let value = match place.and_then(|place| entries.remove(place)) {
            Some((_, value)) => value,
            None => make()?,
        };
        entries.truncate(self.capacity - 1);
        entries.push_front((key, value.clone()));
        Ok(value)
    }
}
