//! The search for the fastest route.
//!
//! It is Dijkstra's algorithm with a bucket queue. A node is the end of a turn, and an edge is a
//! whole straight or diagonal with the turn that follows, since the time of a straight is not the
//! sum of its cells' times.

use super::piece::{Side, Turn};
use super::robot::Robot;
use crate::geometry::{Cell, Heading};
use crate::map::Map;

const BLOCKED: f32 = f32::INFINITY;
const NONE: u32 = u32::MAX;

/// What the robot is doing, having entered a cell.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// At the centre, after a smooth turn or a stop.
    Centre,
    /// At the edge and on a diagonal. Its last passage turned to this side.
    Diagonal(Side),
    /// At the edge, in a bend that cannot be smooth.
    Slow,
    /// At the edge, at search speed, in a bend that may not end here because it would be smooth.
    /// The bend's last passage turned to this side, and perhaps the one before it.
    NotYetSlow(Side, bool),
}

impl State {
    /// How many there are without slow bends, and with them.
    const COUNTS: [usize; 2] = [3, 8];

    #[inline]
    fn number(self) -> usize {
        match self {
            Self::Centre => 0,
            Self::Diagonal(side) => 1 + side as usize,
            Self::Slow => 3,
            Self::NotYetSlow(side, twice) => 4 + side as usize + 2 * usize::from(twice),
        }
    }
}

/// The number of a cell, and the heading in which the robot entered it.
#[derive(Clone, Copy)]
struct Entry {
    cell: u16,
    heading: Heading,
}

/// How a node was reached from its parent: some steps along a straight or a diagonal, and then
/// some like turns, which end in the node's heading.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    steps: u8,
    turns: u8,
    side: Side,
}

#[derive(Clone, Copy)]
struct Node {
    cost: f32,
    /// The next node of its bucket.
    next: u32,
    entry: Entry,
    state: State,
    edge: Edge,
}

/// Finds fastest routes for one robot in mazes of one size, and reuses its memory.
///
/// Before each [`plan`](Self::plan), set the penalties and then the ends.
pub(crate) struct Planner {
    robot: Robot,
    width: u8,
    height: u8,
    /// The seconds of a straight, by half-cells, and of a diagonal, by cells.
    straights: Vec<f32>,
    diagonals: Vec<f32>,
    /// The seconds of a half-cell and of a diagonal cell at top speed.
    least: [f32; 2],
    buckets_per_second: f32,
    /// Whether bends at search speed are tried, and whether turning round is.
    tries_slow_bends: bool,
    tries_stops: bool,

    /// By cell and heading: the seconds added for leaving that way, or [`BLOCKED`].
    penalties: Vec<[f32; 4]>,
    is_end: Vec<bool>,
    start: u16,

    /// The least cost so far, by state, cell and heading.
    costs: Vec<f32>,
    nodes: Vec<Node>,
    /// The first node of each bucket.
    buckets: Vec<u32>,
    /// The best arrival so far: its cost, and the last node with the steps straight on from it.
    best: (f32, u32, u8),
}

impl Planner {
    pub(crate) fn new(robot: &Robot, map: &Map) -> Self {
        let longest = 2 * u16::from(map.width().max(map.height()));
        let bucket = robot.turn_90.max(robot.turn_seconds(Turn::Search)) / 2.0;
        Self {
            robot: *robot,
            width: map.width(),
            height: map.height(),
            straights: (0..=longest).map(|count| robot.straight(count).seconds() as f32).collect(),
            diagonals: (0..=longest).map(|count| robot.diagonal(count).seconds() as f32).collect(),
            least: [robot.straight(1), robot.diagonal(1)]
                .map(|it| it.seconds_at_top_speed() as f32),
            buckets_per_second: 1.0 / bucket.max(robot.straight(2).seconds()) as f32,
            tries_slow_bends: !robot.diagonals,
            tries_stops: false,
            penalties: vec![[BLOCKED; 4]; map.area()],
            is_end: vec![false; map.area()],
            start: 0,
            costs: Vec::new(),
            nodes: Vec::with_capacity(2 * map.area()),
            buckets: Vec::new(),
            best: (BLOCKED, NONE, 0),
        }
    }

    /// `penalty` gives the seconds to add for leaving a cell by one side: infinity for a wall.
    #[inline]
    pub(crate) fn set_penalties(&mut self, penalty: impl Fn(Cell, Heading) -> f32) {
        for (y, row) in (0..self.height).zip(self.penalties.chunks_mut(self.width.into())) {
            for (x, penalties) in (0..self.width).zip(row) {
                for way in Heading::ALL {
                    penalties[way as usize] = penalty(Cell::new(x, y), way);
                }
            }
        }
    }

    /// A route never comes back to `start`, and finishes at the first of the `ends` that it enters.
    pub(crate) fn set_ends(&mut self, start: Cell, ends: impl IntoIterator<Item = Cell>) {
        self.start = start.number(self.width) as u16;
        for way in Heading::ALL {
            if let Some((next, _)) = self.leave(self.start, way) {
                self.penalties[usize::from(next.cell)][way.back() as usize] = BLOCKED;
            }
        }
        self.is_end.fill(false);
        for end in ends.into_iter().filter(|&end| end != start) {
            self.is_end[end.number(self.width)] = true;
            self.penalties[end.number(self.width)] = [BLOCKED; 4];
        }
    }

    /// Makes plans exact: they also try routes that circle a post or turn round, if one
    /// could be the fastest for this robot. Either can spare it an unusually slow turn.
    pub(crate) fn allow_every_route(&mut self) {
        let robot = &self.robot;
        let slow = robot.turn_seconds(Turn::Search);
        // Such a detour regroups the turns on its two sides. What that saves is bounded by how much
        // the smooth turns differ from taking their cells at search speed.
        let differences = [
            robot.turn_45 - slow,
            robot.turn_90 - slow,
            robot.turn_135 - 2.0 * slow,
            robot.turn_180 - 2.0 * slow,
            robot.turn_diagonal_90 - 2.0 * slow,
        ];
        let [least, most] = [f64::min, f64::max].map(|end| differences.into_iter().fold(0.0, end));
        let most_saved = slow.max(self.straights[2].into()) + 2.0 * (most - least);
        // Circling a post also makes a whole bend slow, however long it is.
        let slow_can_win = robot.turn_diagonal_90 > 2.0 * slow || self.diagonals[1] > slow as f32;
        self.tries_slow_bends |= slow_can_win || 3.0 * slow < most_saved;
        self.tries_stops = self.tries_slow_bends || robot.stop < most_saved;
    }

    /// The steps of the route with the fewest seconds, penalties included.
    pub(crate) fn plan(&mut self) -> Option<Vec<Heading>> {
        let states = State::COUNTS[usize::from(self.tries_slow_bends)];
        self.costs.clear();
        self.costs.resize(states * 4 * self.penalties.len(), BLOCKED);
        self.nodes.clear();
        self.buckets.clear();
        self.best = (BLOCKED, NONE, 0);
        for heading in Heading::ALL {
            let edge = Edge { parent: NONE, steps: 0, turns: 0, side: Side::Left };
            self.reach(Entry { cell: self.start, heading }, State::Centre, 0.0, edge);
        }
        // A node that is improved within its bucket is queued again, so any width is exact.
        let mut bucket = 0;
        while bucket < self.buckets.len() && bucket as f32 <= self.best.0 * self.buckets_per_second
        {
            let number = self.buckets[bucket];
            let Some(&node) = self.nodes.get(number as usize) else {
                bucket += 1;
                continue;
            };
            self.buckets[bucket] = node.next;
            if node.cost == self.costs[self.index(node.entry, node.state)] {
                self.expand(number, node);
            }
        }
        (self.best.0 < BLOCKED).then(|| self.steps())
    }

    #[inline]
    fn expand(&mut self, number: u32, Node { cost, entry, state, .. }: Node) {
        match state {
            State::Centre => self.go_straight(number, entry, cost, 0),
            State::Diagonal(side) => self.go_diagonally(number, entry, cost, side),
            State::Slow | State::NotYetSlow(..) => {
                if state == State::Slow {
                    self.go_straight(number, entry, cost, 1);
                }
                for side in Side::ALL {
                    let edge = Edge { parent: number, steps: 0, turns: 1, side };
                    if let Some((next, penalty)) = self.turn(entry, side) {
                        let cost = cost + penalty + self.seconds(Turn::Search);
                        self.reach(next, self.after_slow_turn(state, side), cost, edge);
                    }
                }
            }
        }
    }

    fn after_slow_turn(&self, state: State, side: Side) -> State {
        match state {
            State::NotYetSlow(last, false) if last == side => State::NotYetSlow(side, true),
            State::NotYetSlow(last, _) if last != side && self.robot.diagonals => {
                State::NotYetSlow(side, false)
            }
            _ => State::Slow,
        }
    }

    /// Tries each end to a straight that has covered `half_cells` at the centre of `entry`.
    #[inline]
    fn go_straight(&mut self, parent: u32, mut entry: Entry, mut cost: f32, mut half_cells: u8) {
        for steps in 0.. {
            let straight = self.straights[usize::from(half_cells)];
            if self.tries_stops {
                let back = Entry { heading: entry.heading.back(), ..entry };
                let edge = Edge { parent, steps, turns: 0, side: Side::Left };
                self.reach(back, State::Centre, cost + straight + self.robot.stop as f32, edge);
            }
            let Some((next, penalty)) = self.leave(entry.cell, entry.heading) else {
                if self.is_end[usize::from(entry.cell)] && cost + straight < self.best.0 {
                    self.best = (cost + straight, parent, steps);
                }
                return;
            };
            (entry, cost) = (next, cost + penalty);
            for side in Side::ALL {
                let Some((once, penalty)) = self.turn(entry, side) else { continue };
                let edge = Edge { parent, steps: steps + 1, turns: 1, side };
                if self.tries_slow_bends {
                    let to_edge = self.straights[usize::from(half_cells) + 1];
                    let cost = cost + penalty + to_edge + self.seconds(Turn::Search);
                    self.reach(once, State::NotYetSlow(side, false), cost, edge);
                }
                let cost = cost + penalty + straight;
                self.end_in_straight(once, cost + self.seconds(Turn::Straight90), edge);
                self.end_in_diagonal(once, cost + self.seconds(Turn::In45), edge);
                if let Some((twice, penalty)) = self.turn(once, side) {
                    let (cost, edge) = (cost + penalty, Edge { turns: 2, ..edge });
                    self.end_in_straight(twice, cost + self.seconds(Turn::Straight180), edge);
                    self.end_in_diagonal(twice, cost + self.seconds(Turn::In135), edge);
                }
            }
            half_cells += 2;
            // A robot that turned into this cell so much earlier can never be overtaken.
            let unbeatable = cost + f32::from(half_cells) * self.least[0];
            if self.costs[self.index(entry, State::Centre)] <= unbeatable {
                return;
            }
        }
    }

    /// Tries each end to a diagonal, whose passages turn left and right by turns.
    #[inline]
    fn go_diagonally(&mut self, parent: u32, mut entry: Entry, mut cost: f32, mut side: Side) {
        for steps in 0.. {
            side = side.opposite();
            let Some((once, penalty)) = self.turn(entry, side) else { return };
            (entry, cost) = (once, cost + penalty);
            let edge = Edge { parent, steps, turns: 1, side };
            let before_turn = cost + self.diagonals[usize::from(steps)];
            self.end_in_straight(once, before_turn + self.seconds(Turn::Out45), edge);
            if let Some((twice, penalty)) = self.turn(once, side) {
                let (cost, edge) = (before_turn + penalty, Edge { turns: 2, ..edge });
                self.end_in_straight(twice, cost + self.seconds(Turn::Out135), edge);
                self.end_in_diagonal(twice, cost + self.seconds(Turn::Diagonal90), edge);
            }
            let unbeatable = cost + f32::from(steps + 1) * self.least[1];
            if self.costs[self.index(entry, State::Diagonal(side))] <= unbeatable {
                return;
            }
        }
    }

    #[inline(always)]
    fn end_in_straight(&mut self, entry: Entry, cost: f32, edge: Edge) {
        let is_open = self.leave(entry.cell, entry.heading).is_some();
        if is_open | self.is_end[usize::from(entry.cell)] | self.tries_stops {
            self.reach(entry, State::Centre, cost, edge);
        }
    }

    #[inline(always)]
    fn end_in_diagonal(&mut self, entry: Entry, cost: f32, edge: Edge) {
        if self.robot.diagonals && self.turn(entry, edge.side.opposite()).is_some() {
            self.reach(entry, State::Diagonal(edge.side), cost, edge);
        }
    }

    #[inline(always)]
    fn reach(&mut self, entry: Entry, state: State, cost: f32, edge: Edge) {
        let index = self.index(entry, state);
        if cost < self.costs[index] {
            self.costs[index] = cost;
            let bucket = (cost * self.buckets_per_second) as u32 as usize;
            if bucket >= self.buckets.len() {
                self.buckets.resize(bucket + 64, NONE);
            }
            let next = std::mem::replace(&mut self.buckets[bucket], self.nodes.len() as u32);
            self.nodes.push(Node { cost, next, entry, state, edge });
        }
    }

    /// The steps of the best route.
    fn steps(&self) -> Vec<Heading> {
        let (_, last, straight_on) = self.best;
        let mut node = self.nodes[last as usize];
        let mut steps = Vec::with_capacity(self.penalties.len() / 2);
        steps.resize(straight_on.into(), node.entry.heading);
        while let Some(&parent) = self.nodes.get(node.edge.parent as usize) {
            let Edge { steps: along, turns, side, .. } = node.edge;
            let heading = node.entry.heading;
            steps.extend(&[heading, side.opposite().turn(heading)][..turns.into()]);
            let heading = parent.entry.heading;
            let first = match parent.state {
                State::Diagonal(last) => last.opposite().turn(heading),
                _ => heading,
            };
            steps.extend((0..along).rev().map(|step| [first, heading][usize::from(step % 2)]));
            node = parent;
        }
        steps.reverse();
        steps
    }

    /// The next cell that way and the penalty for going there, unless the way is blocked.
    #[inline(always)]
    fn leave(&self, cell: u16, heading: Heading) -> Option<(Entry, f32)> {
        let penalty = self.penalties[usize::from(cell)][heading as usize];
        let (east, north) = heading.delta();
        let offset = i16::from(east) + i16::from(north) * i16::from(self.width);
        let next = Entry { cell: cell.wrapping_add_signed(offset), heading };
        (penalty < BLOCKED).then_some((next, penalty))
    }

    #[inline(always)]
    fn turn(&self, entry: Entry, side: Side) -> Option<(Entry, f32)> {
        self.leave(entry.cell, side.turn(entry.heading))
    }

    #[inline(always)]
    fn seconds(&self, turn: Turn) -> f32 {
        self.robot.turn_seconds(turn) as f32
    }

    #[inline(always)]
    fn index(&self, Entry { cell, heading }: Entry, state: State) -> usize {
        4 * (state.number() * self.penalties.len() + usize::from(cell)) + heading as usize
    }
}
