//! Depth-first search.

use super::interface::Explorer;
use super::view::View;
use crate::geometry::{Action, Heading, PREFERENCE};
use crate::map::Map;

/// Enters any cell that it has not visited, and retraces its steps when there is none.
pub(super) struct DepthFirst {
    /// Whether each cell has been visited, by map index.
    visited: Vec<bool>,
    way_back: Vec<Heading>,
}

impl DepthFirst {
    pub(super) fn new(unseen: &Map) -> Self {
        Self { visited: vec![false; unseen.squares().len()], way_back: Vec::new() }
    }
}

impl Explorer for DepthFirst {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(pose) = view.pose() else { return Some(Action::Right) };
        let here = view.map().index(pose.cell);
        self.visited[here] = true;
        // Undo a step that hit a wall. Backtracking never does, since it retraces driven cells.
        self.way_back.pop_if(|_| view.bumped());
        let onward = (PREFERENCE.into_iter())
            .map(|quarters| pose.heading.turned(quarters))
            .find(|&way| view.map().step(here, way).is_some_and(|next| !self.visited[next]));
        let way = onward.or(self.way_back.last().copied())?;
        if way == pose.heading {
            match onward {
                Some(_) => self.way_back.push(way.back()),
                None => _ = self.way_back.pop(),
            }
        }
        Some(Action::towards(pose.heading, way))
    }
}
