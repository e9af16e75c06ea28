//! How likely each unseen wall is to be there, by logistic regression on the walls around it.

use crate::geometry::{Cell, Heading};
use crate::map::{Map, Square};

/// Log odds that the way is open, for each of its two posts: by the wall in line with it beyond
/// that post (unseen, absent, present), and then by the [`pair`] of walls across it.
const BY_POST: [[f32; 6]; 3] = [
    [0.03, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, -0.14, -2.83, 0.44, 0.17, 0.73],
    [0.0, 0.03, 1.23, 0.42, 1.04, 0.34],
];
/// The same for each of its two cells: by the cell's opposite wall, and then by its other two.
const BY_CELL: [[f32; 6]; 3] = [
    [0.05, -0.59, 1.55, 0.44, -0.71, 1.09],
    [0.12, -0.29, -0.07, 0.24, -1.64, 0.83],
    [-0.43, -0.71, 0.07, 0.68, 0.14, 0.36],
];
/// For a way between two goals, and for a way into one before and after an entrance has been seen.
const BY_GOAL: [f32; 3] = [5.14, -1.9, -3.17];
/// For any other way, by the cells between it and the border that it runs along.
const BY_BORDER: [f32; 3] = [0.62, 0.2, -0.01];

/// For each unseen way, about `-ln(chance that it is open)`, less that of a typical way.
pub(super) struct Priors {
    width: u8,
    /// By cell number and heading.
    costs: Vec<[f32; 4]>,
    has_seen_goal_entrance: bool,
}

impl Priors {
    pub(super) fn new(unseen: &Map) -> Self {
        let costs = vec![[0.0; 4]; unseen.area()];
        let mut priors = Self { width: unseen.width(), costs, has_seen_goal_entrance: false };
        unseen.cells().for_each(|cell| priors.update_cell(unseen, cell));
        priors
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell, way: Heading) -> f32 {
        self.costs[cell.number(self.width)][way as usize]
    }

    pub(super) fn has_seen_goal_entrance(&self) -> bool {
        self.has_seen_goal_entrance
    }

    /// Takes in what the mouse has seen from `here`.
    pub(super) fn update(&mut self, map: &Map, here: Cell) {
        let is_entrance = |way| {
            map.beside(here, way) == Square::Open && map.at(here.towards(way)) == Square::Goal
        };
        if !self.has_seen_goal_entrance && Heading::ALL.into_iter().any(is_entrance) {
            self.has_seen_goal_entrance = true;
            return map.cells().for_each(|cell| self.update_cell(map, cell));
        }
        let around = |at: u8, side: u8| at.saturating_sub(2)..side.min(at + 2);
        for y in around(here.y, map.height()) {
            around(here.x, map.width()).for_each(|x| self.update_cell(map, Cell::new(x, y)));
        }
    }

    /// Updates the ways north and east of `cell`.
    fn update_cell(&mut self, map: &Map, cell: Cell) {
        for way in [Heading::North, Heading::East] {
            if map.beside(cell, way) == Square::Unknown {
                // This curve is close to ln(1 + e^-x), and is the same on every machine.
                let odds = self.log_odds(map, cell, way);
                let cost = ((odds * odds + 1.92).sqrt() - odds) / 2.0 - 0.58;
                self.costs[cell.number(self.width)][way as usize] = cost;
                self.costs[cell.towards(way).number(self.width)][way.back() as usize] = cost;
            }
        }
    }

    fn log_odds(&self, map: &Map, cell: Cell, way: Heading) -> f32 {
        let wall = map.next_index(map.index(cell), way);
        let state = |index: usize| [0, 1, 2, 1][map.squares()[index] as usize];
        let around = |table: &[[f32; 6]; 3], towards: Heading| {
            let middle = map.next_index(wall, towards);
            let [ahead, left, right] = [towards, towards.left(), towards.right()]
                .map(|it| state(map.next_index(middle, it)));
            table[ahead][pair(left, right)]
        };
        let is_goal = |cell| map.at(cell) == Square::Goal;
        let (along, side) =
            if way == Heading::North { (cell.x, map.width()) } else { (cell.y, map.height()) };
        let place = match (is_goal(cell), is_goal(cell.towards(way))) {
            (true, true) => BY_GOAL[0],
            (false, false) => BY_BORDER[usize::from(along.min(side - 1 - along).min(2))],
            _ => BY_GOAL[1 + usize::from(self.has_seen_goal_entrance)],
        };
        let posts = around(&BY_POST, way.left()) + around(&BY_POST, way.right());
        place + posts + around(&BY_CELL, way) + around(&BY_CELL, way.back())
    }
}

/// The number of an unordered pair of states.
fn pair(one: usize, other: usize) -> usize {
    let most = one.max(other);
    most * (most + 1) / 2 + one.min(other)
}
