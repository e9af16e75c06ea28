//! What the scout has seen, and what it infers from that.

use super::cost_to_go::CostToGo;
use super::frontier::Frontier;
use super::grid::Grid;
use super::network::Network;
use super::occupancy::Occupancy;
use crate::geometry::{Heading, Pose};
use crate::map::{Map, Square};

pub struct Belief {
    pub grid: Grid,
    pub occupancy: Occupancy,
    pub cost_to_go: CostToGo,
    pub frontier: Frontier,
    is_fresh: bool,
}

impl Belief {
    pub fn new(unseen: &Map) -> Self {
        let grid = Grid::new(unseen);
        Self {
            occupancy: Occupancy::new(&grid),
            cost_to_go: CostToGo::new(&grid),
            frontier: Frontier::new(&grid),
            grid,
            is_fresh: true,
        }
    }

    /// Copies the squares around the mouse from `map`. Returns whether any of them was new.
    pub fn update(&mut self, map: &Map, pose: Pose, predictor: &Network) -> bool {
        let cell = self.grid.index(pose.cell);
        let mut is_new =
            std::mem::take(&mut self.is_fresh) | self.discover(cell, map.at(pose.cell));
        for heading in Heading::ALL {
            is_new |= self.discover(self.grid.ahead(cell, heading), map.beside(pose.cell, heading));
        }
        if !is_new {
            return false;
        }
        let Self { grid, occupancy, cost_to_go, frontier, .. } = self;
        occupancy.update(grid, predictor, grid.ahead(cell, pose.heading));
        cost_to_go.update(grid, &occupancy.p_open);
        frontier.update(grid, &occupancy.p_open, cost_to_go, (cell, pose.heading));
        true
    }

    /// Copies `square` to the grid. Returns false if the grid already had it.
    fn discover(&mut self, index: usize, square: Square) -> bool {
        let is_new = std::mem::replace(&mut self.grid.squares[index], square) != square;
        if is_new && self.grid.can_block(self.grid.point(index)) {
            self.occupancy.record(&self.grid, index);
        }
        is_new
    }
}
