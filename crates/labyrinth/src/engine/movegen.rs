//! Move generation: all legal moves of a position, as sets of destinations.

use std::array;

use super::grid::Grid;
use super::lanes::{Lanes, Slides, each_lane, line, vectorised};
use super::plane::Plane;
use super::tally::Tally;
use crate::geometry::{Coordinate, Direction, Size};
use crate::tile::{Connector, Rotation, Shape};
use crate::turn::{Move, Slide};

/// The work charged for a flood on a wide board, in positions for each word of a plane.
const WORK_PER_WORD: usize = 2;

/// A flood on a wide board is charged again for every this many tiles that it reaches.
const TILES_PER_FLOOD: usize = 24;

/// The tiles of a game, without its avatars or gems.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout<const W: usize> {
    pub(crate) size: Size,
    grid: Grid<W>,
    pub(crate) spare: Connector,
    last: Option<Slide>,
}

impl<const W: usize> Layout<W> {
    pub(crate) fn new(
        size: Size,
        connector: impl Fn(Coordinate) -> Connector,
        spare: Connector,
        last: Option<Slide>,
    ) -> Self {
        let mut grid = Grid::closed(size);
        size.coordinates().for_each(|place| grid.lay(place, connector(place)));
        Self { size, grid, spare, last }
    }

    pub(crate) fn connector(&self, place: Coordinate) -> Connector {
        self.grid.connector(place)
    }

    /// The tiles joined to `from`, itself included.
    pub(crate) fn region(&self, from: Coordinate) -> Plane<W> {
        self.grid.region(from)
    }

    /// Turns the spare and pushes it in.
    pub(crate) fn insert(&mut self, slide: Slide, rotation: Rotation) {
        let dropped = self.grid.connector(slide.exit(self.size));
        self.grid.slide(slide, self.spare.turned(rotation));
        (self.spare, self.last) = (dropped, Some(slide));
    }

    fn allows(&self, slide: Slide) -> bool {
        self.last != Some(slide.reversed())
    }
}

/// A slide and a rotation of the spare, with the tiles that the avatar can then walk to.
#[derive(Clone, Copy)]
pub(crate) struct Insertion<const W: usize> {
    pub(crate) slide: Slide,
    pub(crate) rotation: Rotation,
    pub(crate) destinations: Plane<W>,
}

impl<const W: usize> Insertion<W> {
    pub(crate) fn walking_to(&self, to: Coordinate) -> Move {
        Move { slide: self.slide, rotation: self.rotation, to }
    }

    /// Every tile that one of `insertions` leads to.
    pub(crate) fn reach(insertions: &[Self]) -> Plane<W> {
        insertions.iter().fold(Plane::EMPTY, |reach, each| reach | each.destinations)
    }
}

/// Generates moves for one size of board, and counts its work.
pub(crate) struct MoveGenerator<const W: usize> {
    slides: Vec<Slide>,
    /// The slides as lanes, if the board fits one word.
    sixteen: Option<Box<Sixteen<W>>>,
    /// The positions tried so far. One on a wide board counts as several, as it takes longer.
    pub(crate) work: u64,
}

/// Sixteen slides, one in each lane. A board with fewer repeats its slides to fill the lanes.
struct Sixteen<const W: usize> {
    masks: Slides<W, 16>,
    /// For each slide, the two corner tiles that lead from its entry into its line.
    corners: [[Connector; 16]; 2],
}

impl<const W: usize> MoveGenerator<W> {
    pub(crate) fn new(size: Size) -> Self {
        let slides: Vec<Slide> = Slide::all(size).collect();
        let lanes: [Slide; 16] = array::from_fn(|lane| slides[lane % slides.len()]);
        let corner = |Slide { direction, .. }, turn: usize| {
            let lateral = Direction::ALL[(direction as usize + turn) % 4];
            Connector::from_sides(|side| side == direction || side == lateral)
        };
        let corners = [1, 3].map(|turn| lanes.map(|slide| corner(slide, turn)));
        let sixteen = (W == 1).then(|| Box::new(Sixteen { masks: Slides::new(lanes), corners }));
        Self { slides, sixteen, work: 0 }
    }

    /// The legal insertions of an avatar at `from`, by slide and then rotation.
    ///
    /// Two kinds are omitted unless they touch the tiles in `also`: a rotation with the same
    /// destinations as the one before and, on a board over 8x8, all but the first of the slides
    /// that do not touch the avatar's region.
    pub(crate) fn insertions(
        &mut self,
        layout: &Layout<W>,
        from: Coordinate,
        also: Plane<W>,
    ) -> Vec<Insertion<W>> {
        let Layout { size, grid, spare, .. } = layout;
        let mut found = Vec::with_capacity(64);
        let mut list = |slide: Slide, walks: &mut dyn FnMut(Rotation) -> Plane<W>| {
            let (mut previous, every) = (Plane::EMPTY, also.contains(slide.entry(*size)));
            for &rotation in spare.rotations() {
                let destinations = walks(rotation);
                if (every || destinations != previous) && !destinations.is_empty() {
                    found.push(Insertion { slide, rotation, destinations });
                    previous = destinations;
                }
            }
        };
        if let Some(sixteen) = self.sixteen() {
            let walks = walks_by_rotation(sixteen, layout, from);
            self.work += 16 * spare.rotations().len() as u64;
            for (lane, &slide) in self.slides.iter().enumerate().filter(|(_, s)| layout.allows(**s))
            {
                list(slide, &mut |rotation| walks[rotation as usize][lane]);
            }
            return found;
        }
        let surroundings = grid.region(from).grown();
        let (relevant, cost) = (surroundings | also, flood_cost(surroundings));
        let mut tried_distant = false;
        for &slide in self.slides.iter().filter(|&&slide| layout.allows(slide)) {
            if (line(slide) & relevant).is_empty() && std::mem::replace(&mut tried_distant, true) {
                continue;
            }
            let mut walks = |inserted| {
                self.work += cost;
                grid.walks(from, slide, inserted)
            };
            let bound = walks(Connector::CROSS);
            // If the avatar cannot reach the inserted tile, its rotation makes no difference.
            let reached = bound.contains(slide.entry(*size)) || from == slide.exit(*size);
            list(slide, &mut |rotation| {
                if reached { walks(spare.turned(rotation)) } else { bound }
            });
        }
        found
    }

    /// For each tile, how many legal slides let an avatar at `from` end its move there.
    pub(crate) fn reach(&mut self, layout: &Layout<W>, from: Coordinate) -> Tally<W> {
        if let Some(sixteen) = self.sixteen() {
            let walks = walks_by_slide(sixteen, layout, from);
            self.work += 24;
            let legal = |(&slide, walks): (_, Plane<W>)| (slide, walks.when(layout.allows(slide)));
            return self.slides.iter().zip(walks).map(legal).collect();
        }
        let insertions = self.insertions(layout, from, Plane::EMPTY);
        let by_slide = insertions.chunk_by(|a, b| a.slide == b.slide);
        by_slide.map(|same| (same[0].slide, Insertion::reach(same))).collect()
    }

    /// For each tile, how many slides would join an avatar there to `goal` or, if it is in the
    /// goal's `region`, cut it off. The spare is taken to be `┼`.
    pub(crate) fn changes(
        &mut self,
        layout: &Layout<W>,
        goal: Coordinate,
        region: Plane<W>,
    ) -> Tally<W> {
        if let Some(sixteen) = self.sixteen() {
            let changes = changes_by_slide(sixteen, layout, goal, region);
            self.work += 16;
            return self.slides.iter().copied().zip(changes).collect();
        }
        let surroundings = region.grown();
        let near = self.slides.iter().filter(|&&slide| !(line(slide) & surroundings).is_empty());
        // Mapping the flooded tiles back through the slide costs as much again.
        let cost = 2 * flood_cost(surroundings);
        near.map(|&slide| {
            self.work += cost;
            (slide, layout.grid.sources(goal, &Slides::new([slide]))[0] ^ region)
        })
        .collect()
    }

    #[inline(always)]
    fn sixteen(&self) -> Option<&Sixteen<W>> {
        // A constant condition, so that no vector code is compiled for the wide boards.
        if const { W > 1 } { None } else { self.sixteen.as_deref() }
    }
}

/// The work charged, in positions, for one flood of about these `tiles` on a wide board.
fn flood_cost<const W: usize>(tiles: Plane<W>) -> u64 {
    (WORK_PER_WORD * W * (1 + tiles.len() / TILES_PER_FLOOD)) as u64
}

vectorised!(
    /// The destinations by rotation and then slide. A rotation that repeats a shape is left empty.
    fn walks_by_rotation<const W: usize>(
        sixteen: &Sixteen<W>,
        layout: &Layout<W>,
        from: Coordinate,
    ) -> [Lanes<W, 16>; 4] {
        let mut all = [[Plane::EMPTY; 16]; 4];
        for (walks, &rotation) in all.iter_mut().zip(layout.spare.rotations()) {
            *walks =
                layout.grid.destinations(from, &sixteen.masks, [layout.spare.turned(rotation); 16]);
        }
        all
    }
);

vectorised!(
    /// The destinations of each slide with any rotation, in two floods at most.
    ///
    /// A path uses two sides of the inserted tile, so a tile with three is as good as `┼`. And the
    /// entry is on the edge, so only two rotations of a corner join anything.
    fn walks_by_slide<const W: usize>(
        sixteen: &Sixteen<W>,
        layout: &Layout<W>,
        from: Coordinate,
    ) -> Lanes<W, 16> {
        let spare = layout.spare;
        let tiles: &[[Connector; 16]] = match spare.shape() {
            Shape::Straight => &[[spare; 16], [spare.turned(Rotation::Quarter); 16]],
            Shape::Corner => &sixteen.corners,
            Shape::Tee | Shape::Cross => &[[Connector::CROSS; 16]],
        };
        let mut all = [Plane::EMPTY; 16];
        for &inserted in tiles {
            let walks = layout.grid.destinations(from, &sixteen.masks, inserted);
            all = each_lane(|lane| all[lane] | walks[lane]);
        }
        all
    }
);

vectorised!(
    fn changes_by_slide<const W: usize>(
        sixteen: &Sixteen<W>,
        layout: &Layout<W>,
        goal: Coordinate,
        region: Plane<W>,
    ) -> Lanes<W, 16> {
        let sources = layout.grid.sources(goal, &sixteen.masks);
        each_lane(|lane| sources[lane] ^ region)
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deal, State, Tile};

    fn check<const W: usize>(state: &State) {
        let (board, size) = (state.board(), state.board().size());
        let (spare, from) = (state.spare().connector, state.active().unwrap().current);
        let layout = Layout::<W>::new(size, |at| board.tile(at).connector, spare, state.last());
        let mut generator = MoveGenerator::new(size);

        let mut destinations: Vec<_> = state.moves().map(|action| action.to).collect();
        destinations.sort();
        destinations.dedup();
        assert!(generator.reach(&layout, from).any().iter().eq(destinations));

        let cross = Tile { connector: Connector::CROSS, ..state.spare() };
        let crossed = State::new(board.clone(), cross, Vec::new(), None).unwrap();
        let region = layout.region(from);
        let changes = generator.changes(&layout, from, region);
        let mut expected = vec![[0; 2]; size.area()];
        for slide in Slide::all(size) {
            let joined =
                crossed.after_slide(slide, Rotation::None).unwrap().board().reachable(from);
            for tile in size.coordinates() {
                let changed = joined.contains(&slide.carry(tile, size)) != region.contains(tile);
                let count =
                    &mut expected[size.index(tile)][usize::from(slide.direction.is_horizontal())];
                *count = 7.min(*count + usize::from(changed));
            }
        }
        assert!(size.coordinates().map(|tile| changes.counts(tile)).eq(expected));
    }

    #[test]
    fn tallies_agree_with_the_rules() {
        for seed in 0..200 {
            let (rows, columns) = (4 + seed % 8, 4 + seed / 8 % 8);
            let deal = Deal::new(Size::new(rows, columns).unwrap(), 1, 0).unwrap();
            let mut state = deal.game(seed as u64).state().clone();
            let action = state.moves().last();
            state.play(action.map_or(crate::Turn::Pass, crate::Turn::Move)).unwrap();
            if rows.max(columns) <= 8 { check::<1>(&state) } else { check::<4>(&state) }
        }
    }
}
