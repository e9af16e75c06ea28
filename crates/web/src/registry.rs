//! Numbered things that the page has open, of which only so many are kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

/// Gives each item a number, from 1. When full, it evicts the least recently used.
pub(crate) struct Registry<T> {
    permanent: Vec<Arc<T>>,
    capacity: usize,
    recent: Mutex<Recent<T>>,
}

struct Recent<T> {
    last_id: usize,
    /// The most recently used last.
    items: VecDeque<(usize, Arc<T>)>,
}

impl<T> Registry<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self::with_permanent(Vec::new(), capacity)
    }

    /// A registry whose first items are never forgotten, and do not count towards `capacity`.
    pub(crate) fn with_permanent(items: Vec<T>, capacity: usize) -> Self {
        let recent = Mutex::new(Recent { last_id: items.len(), items: VecDeque::new() });
        Self { permanent: items.into_iter().map(Arc::new).collect(), capacity, recent }
    }

    pub(crate) fn add(&self, item: T) -> usize {
        let mut recent = self.recent();
        if recent.items.len() == self.capacity {
            recent.items.pop_front();
        }
        let id = recent.last_id + 1;
        recent.items.push_back((id, Arc::new(item)));
        recent.last_id = id;
        id
    }

    pub(crate) fn get(&self, id: usize) -> Option<Arc<T>> {
        if let Some(item) = self.permanent.get(id.checked_sub(1)?) {
            return Some(Arc::clone(item));
        }
        let items = &mut self.recent().items;
        let (_, item) = items.remove(items.iter().position(|(known, _)| *known == id)?)?;
        items.push_back((id, Arc::clone(&item)));
        Some(item)
    }

    /// Forgets all but the permanent items.
    pub(crate) fn clear(&self) {
        self.recent().items.clear();
    }

    /// Everything, in the order in which it was added.
    pub(crate) fn all(&self) -> Vec<(usize, Arc<T>)> {
        let mut all: Vec<_> = (1..).zip(self.permanent.iter().cloned()).collect();
        all.extend(self.recent().items.iter().cloned());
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
