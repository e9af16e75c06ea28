//! A bounded registry of the numbered games, runs and files that the page has open.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

/// Gives each item a number, from 1. When full, it evicts the least recently used.
pub(crate) struct Registry<T> {
    permanent: Vec<Arc<T>>,
    capacity: usize,
    last_id: AtomicUsize,
    recent: Mutex<Recent<T>>,
}

/// Numbered items, the most recently used last.
type Recent<T> = VecDeque<(usize, Arc<T>)>;

impl<T> Registry<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self::with_permanent(Vec::new(), capacity)
    }

    /// A registry whose first items are never forgotten, and do not count towards `capacity`.
    pub(crate) fn with_permanent(items: Vec<T>, capacity: usize) -> Self {
        let (last_id, recent) = (items.len().into(), Mutex::default());
        Self { permanent: items.into_iter().map(Arc::new).collect(), capacity, last_id, recent }
    }

    pub(crate) fn add(&self, item: T) -> usize {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        self.insert(id, item);
        id
    }

    /// Inserts `item` as `id`, unless that number is taken. Returns the item that has the number.
    pub(crate) fn insert(&self, id: usize, item: T) -> Arc<T> {
        let mut recent = self.recent();
        let item = Self::take(&mut recent, id).unwrap_or_else(|| Arc::new(item));
        if recent.len() == self.capacity {
            recent.pop_front();
        }
        recent.push_back((id, Arc::clone(&item)));
        item
    }

    pub(crate) fn remove(&self, id: usize) -> Option<Arc<T>> {
        Self::take(&mut self.recent(), id)
    }

    fn take(recent: &mut Recent<T>, id: usize) -> Option<Arc<T>> {
        Some(recent.remove(recent.iter().position(|(known, _)| *known == id)?)?.1)
    }

    pub(crate) fn get(&self, id: usize) -> Option<Arc<T>> {
        if let Some(item) = self.permanent.get(id.checked_sub(1)?) {
            return Some(Arc::clone(item));
        }
        let mut recent = self.recent();
        let item = Self::take(&mut recent, id)?;
        recent.push_back((id, Arc::clone(&item)));
        Some(item)
    }

    /// Forgets all but the permanent items.
    pub(crate) fn clear(&self) {
        self.recent().clear();
    }

    /// Everything, in order of number.
    pub(crate) fn all(&self) -> Vec<(usize, Arc<T>)> {
        let mut all: Vec<_> = (1..).zip(self.permanent.iter().cloned()).collect();
        all.extend(self.recent().iter().cloned());
        all.sort_by_key(|&(id, _)| id);
        all
    }

    fn recent(&self) -> MutexGuard<'_, Recent<T>> {
        self.recent.lock().expect("nothing panics while it holds a registry")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_item_is_evicted() {
        let registry = Registry::with_permanent(vec!["named"], 2);
        let [used, idle] = ["used", "idle"].map(|item| registry.add(item));
        registry.get(used);
        registry.add("new");

        let kept: Vec<_> = registry.all().into_iter().map(|(id, item)| (id, *item)).collect();
        assert_eq!(kept, [(1, "named"), (2, "used"), (4, "new")]);
        assert_eq!((registry.get(idle), registry.get(0)), (None, None));
    }
}
