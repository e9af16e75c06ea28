//! The fewest steps and turns between poses, through gates that are known to be open.

use super::chart::Chart;
use crate::{Action, Heading, Square};

/// The spot of a cell, and a heading.
pub(crate) type Stance = (usize, Heading);

const UNREACHED: u16 = u16::MAX;

/// A breadth-first search, kept for its memory.
pub(crate) struct Search {
    /// The stances reached, the nearest first.
    pub(crate) reached: Vec<Stance>,
    /// By spot and heading: the moves to it, and the last of them.
    arrivals: Vec<[(u16, Action); 4]>,
}

impl Search {
    pub(crate) fn new(chart: &Chart) -> Self {
        let arrivals = vec![[(UNREACHED, Action::Forward); 4]; chart.squares.len()];
        Self { reached: Vec::new(), arrivals }
    }

    /// Finds every stance within `limit` moves of `start`.
    pub(crate) fn run(&mut self, chart: &Chart, start: Stance, limit: u16) {
        for (cell, way) in self.reached.drain(..) {
            self.arrivals[cell][way as usize].0 = UNREACHED;
        }
        self.reach(start, 0, Action::Forward);
        // Turning back by way of an unseen side is a look for nothing.
        if chart.squares[chart.gate(start.0, start.1.left())] == Square::Unknown {
            self.reach((start.0, start.1.left()), 1, Action::Left);
        }
        let mut done = 0;
        while let Some(&(cell, way)) = self.reached.get(done) {
            done += 1;
            let moves = self.arrivals[cell][way as usize].0 + 1;
            if moves > limit {
                break;
            }
            let beyond = chart.beyond(cell, way);
            if [chart.gate(cell, way), beyond].map(|spot| chart.squares[spot]) == [Square::Open; 2]
            {
                self.reach((beyond, way), moves, Action::Forward);
            }
            self.reach((cell, way.right()), moves, Action::Right);
            self.reach((cell, way.left()), moves, Action::Left);
        }
    }

    #[inline]
    fn reach(&mut self, (cell, way): Stance, moves: u16, last: Action) {
        let arrival = &mut self.arrivals[cell][way as usize];
        if arrival.0 == UNREACHED {
            *arrival = (moves, last);
            self.reached.push((cell, way));
        }
    }

    /// The moves to a stance: more than any route takes, if it was not reached.
    pub(crate) fn moves(&self, (cell, way): Stance) -> f32 {
        self.arrivals[cell][way as usize].0.into()
    }

    /// The actions that lead to a stance that was reached, the last one first.
    pub(crate) fn route_back(
        &self,
        chart: &Chart,
        (mut cell, mut way): Stance,
    ) -> impl Iterator<Item = Action> {
        (0..self.arrivals[cell][way as usize].0).map(move |_| {
            let (_, action) = self.arrivals[cell][way as usize];
            match action {
                Action::Forward => cell = chart.beyond(cell, way.back()),
                Action::Left => way = way.right(),
                Action::Right => way = way.left(),
            }
            action
        })
    }
}
