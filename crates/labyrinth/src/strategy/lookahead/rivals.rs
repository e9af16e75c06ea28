//! My rivals' costs after each slide that I may make now.

use super::evaluator::{Costs, Evaluator};
use super::position::{ME, Position};
use super::search::searches_alone;
use crate::engine::{Plane, line};
use crate::turn::Slide;

/// Caches rivals' costs. On a large board, a slide far from a rival is assumed not to affect it.
pub(super) struct Rivals<const W: usize> {
    /// For each rival, the tiles where a slide may affect it, and its cost if none does.
    unaffected: Vec<(Plane<W>, f32)>,
}

impl<const W: usize> Rivals<W> {
    /// The rivals in `position`, where I am to move.
    pub(super) fn new(evaluator: &mut Evaluator<'_, W>, position: &Position<'_, W>) -> Self {
        let Position { layout, places, players, .. } = position;
        let rival = |seat: usize| match searches_alone(layout.size) {
            true => (layout.region(places[seat]).grown(), evaluator.cost(&position.passed(), seat)),
            false => (!Plane::EMPTY, 0.0),
        };
        Self { unaffected: (ME + 1..*players).map(rival).collect() }
    }

    /// The tiles where a slide may affect any of them.
    pub(super) fn surroundings(&self) -> Plane<W> {
        self.unaffected.iter().fold(Plane::EMPTY, |all, &(tiles, _)| all | tiles)
    }

    /// The rivals' costs in `next`, the position after `slide`.
    pub(super) fn costs(
        &self,
        evaluator: &mut Evaluator<'_, W>,
        next: &Position<'_, W>,
        slide: Slide,
    ) -> Costs {
        let mut costs = Costs::default();
        for (&(tiles, unaffected), seat) in self.unaffected.iter().zip(ME + 1..) {
            let is_affected = !(tiles & line(slide)).is_empty();
            costs.0[seat] = if is_affected { evaluator.cost(next, seat) } else { unaffected };
        }
        costs
    }
}
