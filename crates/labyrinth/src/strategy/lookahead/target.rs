//! How each tile of a board is connected to one goal, and the network features built from that.

use std::cmp::Reverse;

use super::network::{Estimate, Features};
use crate::engine::{Layout, MoveGenerator, Plane, Tally};
use crate::geometry::{Coordinate, Direction, Size};
use crate::tile::Connector;

/// The turns that it takes to get one tile nearer to a distant goal. The network adds to this.
const TURNS_PER_TILE: f32 = 0.33;

/// The distance, in tiles, charged for being pushed off one edge and on at the other.
const WRAP_DISTANCE: i32 = 3;

/// On a board over 8x8, the slides around a goal are tried only from within this distance.
const NEAR: u32 = 6;

/// The value, in turns, of having many slides that reach the goal: the player can then pick one
/// that also blocks a rival or prepares its next move.
const CHOICE: f32 = 0.6;

/// A goal on one board.
pub(super) struct Target<'a, const W: usize> {
    layout: &'a Layout<W>,
    goal: Coordinate,
    /// The tiles joined to the goal.
    region: Plane<W>,
    /// See [`MoveGenerator::changes`].
    changes: Tally<W>,
    /// The tiles that are joined to the goal now or after some slide.
    sources: Plane<W>,
    /// The sizes of `region` and `sources`. Both are zero if the goal is too far away to analyse.
    sizes: [usize; 2],
}

impl<'a, const W: usize> Target<'a, W> {
    /// Analyses `goal` for a player who is on one of `tiles`.
    pub(super) fn new(
        generator: &mut MoveGenerator<W>,
        layout: &'a Layout<W>,
        goal: Coordinate,
        tiles: Plane<W>,
    ) -> Self {
        if W > 1 && !tiles.iter().any(|tile| is_near(layout.size, tile, goal)) {
            let (region, changes, sources) = (Plane::EMPTY, Tally::EMPTY, Plane::EMPTY);
            return Self { layout, goal, region, changes, sources, sizes: [0; 2] };
        }
        let region = layout.region(goal);
        let changes = generator.changes(layout, goal, region);
        let sources = region | changes.any();
        Self { layout, goal, region, changes, sources, sizes: [region.len(), sources.len()] }
    }

    /// Of `tiles`, the one from which most slides reach the goal, and then the nearest.
    pub(super) fn best_tile(&self, tiles: Plane<W>) -> Option<Coordinate> {
        let sources = tiles & self.sources;
        if sources.is_empty() {
            return self.nearest(tiles);
        }
        sources.iter().min_by_key(|&tile| (Reverse(self.ways(tile)), self.distance_squared(tile)))
    }

    pub(super) fn nearest(&self, tiles: Plane<W>) -> Option<Coordinate> {
        tiles.iter().min_by_key(|&tile| self.distance_squared(tile))
    }

    pub(super) fn distance_squared(&self, tile: Coordinate) -> u32 {
        distance_squared(self.layout.size, tile, self.goal)
    }

    /// How many slides out of sixteen join `tile` to the goal.
    pub(super) fn ways(&self, tile: Coordinate) -> usize {
        let changes = self.changes.total(tile);
        if self.region.contains(tile) { 16 - changes } else { changes }
    }

    /// The features of a player on `tile`, in a region of `room` tiles, who moves after `wait`
    /// other players.
    pub(super) fn waiting(&self, tile: Coordinate, room: usize, wait: usize) -> Features {
        let mut features = self.features(Estimate::Waiting, tile);
        features.size(room);
        features.one_hot(wait.saturating_sub(1), 4);
        features
    }

    /// The features of a player at `from` who is to move, and can end on `reach` but not on the goal.
    pub(super) fn moving(&self, from: Coordinate, reach: Plane<W>, rivals: usize) -> Features {
        let mut features = self.features(Estimate::Moving, self.best_tile(reach).unwrap_or(from));
        features.size(reach.len().div_ceil(2));
        features.size((reach & self.sources).len());
        features.one_hot(rivals.saturating_sub(1), 3);
        let nearest = self.nearest(reach).unwrap_or(from);
        features.one_hot(self.distance_squared(nearest) as usize, 11);
        features
    }

    /// The features for `tile`, with the board rotated and mirrored so the goal lies mainly ahead.
    #[inline(always)]
    fn features(&self, estimate: Estimate, tile: Coordinate) -> Features {
        let size = self.layout.size;
        let (down, right) = offset(size, tile, self.goal);
        let [columns, rows] = self.changes.counts(tile);
        let vertical = if down < 0 { Direction::Up } else { Direction::Down };
        let horizontal = if right < 0 { Direction::Left } else { Direction::Right };
        let mut axes = [
            (down.unsigned_abs(), vertical, columns, tile.column, size.columns()),
            (right.unsigned_abs(), horizontal, rows, tile.row, size.rows()),
        ];
        if axes[1].0 > axes[0].0 {
            axes.swap(0, 1);
        }
        let [(ahead, forwards, ..), (aside, sideways, ..)] = axes;
        let sides = [forwards, sideways, forwards.opposite(), sideways.opposite()];
        let openings = |connector: Connector| {
            sides.iter().fold(0, |bits, &side| 2 * bits + usize::from(connector.is_open(side)))
        };
        let joined = usize::from(self.region.contains(tile));

        let distance = ((down * down + right * right) as f32).sqrt();
        let mut features = Features::new(estimate, 1.0 + TURNS_PER_TILE * distance);
        // For a distant goal, the network sees only the direction.
        let (ahead, aside) = (ahead.min(7) as usize, (aside * 7 / ahead.max(7)) as usize);
        features.one_hot(ahead * (ahead + 1) / 2 + aside, 36);
        features.one_hot(openings(self.layout.connector(tile)), 16);
        features.one_hot(openings(self.layout.connector(self.goal)), 16);
        features.one_hot(2 * (columns + rows).min(11) + joined, 24);
        for (_, _, changes, line, lines) in axes {
            features.one_hot(2 * changes + joined, 16);
            let on_edge = line == 0 || line + 1 == lines;
            features.one_hot(usize::from(line % 2) + 2 * usize::from(on_edge), 4);
        }
        let around = (self.sizes[0] > 0).then(|| Plane::tile(tile).grown());
        features.one_hot(around.map_or(0, |around| (around & self.region).len()), 6);
        features.one_hot(around.map_or(0, |around| (around & self.sources).len()), 10);
        features.size(self.sizes[0]);
        features.size(self.sizes[1].div_ceil(2));
        features.one_hot(edges_near(size, self.goal) + 3 * size_class(size), 12);
        features.one_hot(self.layout.spare.shape() as usize, 4);
        features
    }
}

/// The features of a player who is to move, and whose goal is within reach by `ways` slides.
pub(super) fn within_reach(ways: usize) -> Features {
    Features::new(Estimate::Moving, 1.0 + CHOICE * (1.0 / (ways + 1) as f32 - 0.25))
}

/// About how many turns a new goal takes.
pub(super) fn turns_per_goal(size: Size) -> f32 {
    1.3 + 0.09 * f32::from(size.rows() + size.columns())
}

/// From 0 for a board below the standard size, to 3 for one over 11x11.
pub(super) fn size_class(size: Size) -> usize {
    [36, 64, 121].into_iter().filter(|&area| size.area() > area).count()
}

/// Whether `goal` is within a turn or two of `tile`.
pub(super) fn is_near(size: Size, tile: Coordinate, goal: Coordinate) -> bool {
    distance_squared(size, tile, goal) <= NEAR * NEAR
}

/// How many edges are within one tile of `tile`, up to two.
fn edges_near(size: Size, tile: Coordinate) -> usize {
    let near = |line: u8, lines: u8| usize::from(line < 2 || line + 2 >= lines);
    near(tile.row, size.rows()) + near(tile.column, size.columns())
}

fn distance_squared(size: Size, from: Coordinate, to: Coordinate) -> u32 {
    let (down, right) = offset(size, from, to);
    (down * down + right * right).cast_unsigned()
}

/// The rows down and columns right from `from` to `to`, over the edge if that is shorter.
#[inline(always)]
fn offset(size: Size, from: Coordinate, to: Coordinate) -> (i32, i32) {
    let along = |from: u8, to: u8, length: u8| {
        let direct = i32::from(to) - i32::from(from);
        let wrapped = i32::from(length) - direct.abs() + WRAP_DISTANCE;
        if wrapped < direct.abs() { -direct.signum() * wrapped } else { direct }
    };
    (along(from.row, to.row, size.rows()), along(from.column, to.column, size.columns()))
}
