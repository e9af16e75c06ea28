//! What the scout has seen, and what it infers from that.

use super::cost_to_go::CostToGo;
use super::frontier::Frontier;
use super::grid::Grid;
use super::network::Network;
use super::occupancy::Occupancy;
use crate::{Heading, Map, Pose, Square};

pub(crate) struct Belief {
    pub(crate) grid: Grid,
    pub(crate) occupancy: Occupancy,
    pub(crate) cost_to_go: CostToGo,
    pub(crate) frontier: Frontier,
    /// By index: how many squares had been discovered before this one.
    discovered_at: Vec<u16>,
    discoveries: u16,
}

impl Belief {
    pub(crate) fn new(unseen: &Map) -> Self {
        let grid = Grid::new(unseen);
        Self {
            occupancy: Occupancy::new(&grid),
            cost_to_go: CostToGo::new(&grid),
            frontier: Frontier::new(&grid),
            discovered_at: vec![0; grid.squares.len()],
            discoveries: 0,
            grid,
        }
    }

    /// Takes in what is new around the mouse. False if there is nothing.
    pub(crate) fn update(&mut self, map: &Map, pose: Pose, predictor: &Network) -> bool {
        let (before, cell) = (self.discoveries, self.grid.index(pose.cell));
        self.discover(cell, map.at(pose.cell));
        for heading in Heading::ALL {
            self.discover(self.grid.ahead(cell, heading), map.beside(pose.cell, heading));
        }
        if self.discoveries == before {
            return false;
        }
        let Self { grid, occupancy, cost_to_go, frontier, .. } = self;
        occupancy.update(grid, predictor, grid.ahead(cell, pose.heading));
        cost_to_go.update(grid, &occupancy.p_open);
        frontier.update(grid, &occupancy.p_open, cost_to_go, (cell, pose.heading));
        true
    }

    /// The discoveries since that of the square at `index`.
    pub(crate) fn age(&self, index: usize) -> u16 {
        self.discoveries - self.discovered_at[index]
    }

    fn discover(&mut self, index: usize, square: Square) {
        if self.grid.squares[index] != square {
            self.grid.squares[index] = square;
            self.discovered_at[index] = self.discoveries;
            self.discoveries += 1;
            if self.grid.can_block(self.grid.point(index)) {
                self.occupancy.record(&self.grid, index);
            }
        }
    }
}
