//! Inputs from the true maze, which the critics are given and the scout is not.

use maze_mouse::scout::arithmetic::log2;
use maze_mouse::scout::belief::Belief;
use maze_mouse::scout::features::{INPUTS, RUN_INPUTS};
use maze_mouse::scout::frontier::Candidate;
use maze_mouse::scout::grid::Grid;
use maze_mouse::scout::network::Inputs;
use maze_mouse::{Action, Cell, Heading, Maze, Pose, Routes, Square};

/// The input counts for a decision and for a candidate. A flag for the maze's source follows.
pub(crate) const STATE_INPUTS: usize = 12;
pub(crate) const ACTION_INPUTS: usize = 10;

pub(crate) struct TrueMaze {
    pub(crate) grid: Grid,
    routes: Routes,
    source: usize,
}

/// Where a candidate really leads.
pub(crate) struct Truth {
    is_blocked: bool,
    /// The extra moves, over the shortest route, that following the candidate for one step costs.
    regret: f32,
    /// The cells to a goal that way, without coming back to the known part.
    onward: Option<f32>,
    /// If there is no `onward` route, the number of unseen cells that the candidate leads to.
    dead_end: f32,
}

impl TrueMaze {
    pub(crate) fn new(maze: &Maze, source: usize) -> Self {
        Self { grid: Grid::new(maze.map()), routes: Routes::new(maze), source }
    }

    pub(crate) fn shortest(&self, pose: Pose) -> f32 {
        self.routes.shortest(pose).expect("training mazes are solvable") as f32
    }

    /// The truth about each candidate, for a mouse that is `shortest` moves from a goal.
    pub(crate) fn truths(&self, belief: &Belief, shortest: f32) -> Vec<Truth> {
        let grid = &belief.grid;
        let [mut onward, mut dead_ends] = [(); 2].map(|()| vec![0; grid.squares.len()]);
        self.flood(grid, grid.goals.clone(), &mut onward);
        let truth = |&Candidate { cell, heading, ahead, next, travel, .. }: &Candidate| {
            let [x, y] = grid.point(cell).map(|squares| (squares / grid.pitch as i32) as u8);
            let pose = Pose { cell: Cell::new(x, y), heading };
            if self.grid.squares[ahead] == Square::Blocked {
                let regret = travel + self.shortest(pose) - shortest;
                return Truth { is_blocked: true, regret, onward: None, dead_end: 0.0 };
            }
            if onward[next] == 0 && dead_ends[next] == 0 {
                let cells = self.flood(grid, vec![next], &mut dead_ends);
                cells.iter().for_each(|&cell| dead_ends[cell] = cells.len() as u16);
            }
            Truth {
                is_blocked: false,
                regret: travel + 1.0 + self.shortest(pose.after(Action::Forward)) - shortest,
                onward: (onward[next] > 0).then(|| onward[next].into()),
                dead_end: dead_ends[next].into(),
            }
        };
        belief.frontier.candidates.iter().map(truth).collect()
    }

    /// Floods the reachable unseen cells from `cells`, writing their `distances`, counted from 1.
    fn flood(&self, seen: &Grid, mut cells: Vec<usize>, distances: &mut [u16]) -> Vec<usize> {
        cells.iter().for_each(|&cell| distances[cell] = 1);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for heading in Heading::ALL {
                let next = seen.neighbour(cell, heading);
                let is_open = self.grid.squares[seen.ahead(cell, heading)] != Square::Blocked;
                if is_open & (seen.squares[next] == Square::Unknown) & (distances[next] == 0) {
                    distances[next] = distances[cell] + 1;
                    cells.push(next);
                }
            }
        }
        cells
    }

    /// The value network's inputs. `policy` has the probability of choosing each candidate.
    pub(crate) fn state_inputs(
        &self,
        belief: &Belief,
        truths: &[Truth],
        policy: &[f32],
        shortest: f32,
    ) -> Inputs<STATE_INPUTS> {
        let candidates = &belief.frontier.candidates;
        let mean = |of: fn(&Truth) -> f32| {
            truths.iter().zip(policy).map(|(truth, p)| p * of(truth)).sum::<f32>()
        };
        let good = || (0..candidates.len()).filter(|&index| truths[index].onward.is_some());
        let p_good = mean(|truth| f32::from(truth.onward.is_some()));
        let p_hit: f32 = good().map(|index| candidates[index].p_hit / belief.frontier.p_hit).sum();
        let first_good = good().next();
        let cheaper = &truths[..first_good.unwrap_or(truths.len())];
        let cheapest = candidates[0].estimate;
        let numbers = [
            shortest / 40.0,
            scaled(shortest),
            cheapest / 40.0,
            scaled(mean(|truth| truth.regret)),
            mean(|truth| f32::from(truth.is_blocked)),
            scaled(mean(|truth| truth.dead_end)),
            mean(|truth| truth.onward.unwrap_or(0.0)) / 30.0,
            p_good,
            log2(p_good + 1e-5) / 8.0,
            log2(p_hit + 1e-3) / 5.0,
            first_good.map_or(3.0, |index| scaled(candidates[index].estimate - cheapest)),
            scaled(cheaper.iter().map(|truth| truth.dead_end).sum()),
        ];
        Inputs { first: RUN_INPUTS, numbers, flags: 1 << self.source }
    }

    /// The advantage network's inputs: one candidate's, and the most useful of the `state`'s.
    pub(crate) fn action_inputs(
        &self,
        truth: &Truth,
        state: &Inputs<STATE_INPUTS>,
    ) -> Inputs<ACTION_INPUTS> {
        let [_, shortest, .., p_good, p_hit, _, _] = state.numbers;
        let numbers = [
            f32::from(truth.is_blocked),
            scaled(truth.regret),
            truth.regret / 20.0,
            f32::from(truth.regret == 0.0),
            f32::from(truth.onward.is_some()),
            truth.onward.map_or(0.0, scaled),
            scaled(truth.dead_end),
            shortest,
            p_good,
            p_hit,
        ];
        Inputs { first: INPUTS, numbers, flags: 1 << self.source }
    }
}

fn scaled(count: f32) -> f32 {
    log2(1.0 + count) / 2.0 - 1.0
}
