//! The search behind Riemann and Euclid: the first legal move that ends on the best tile.
//!
//! Each slide is flooded once with `┼` as the spare, which bounds what any rotation can reach.
//! Only a slide whose bound holds the best tile is flooded again with the real spare.

use std::sync::LazyLock;

use derive_more::Deref;

use super::any_grid::{AnyGrid, with_grid};
use super::grid::{Grid, Mover};
use super::lanes::{Lanes, Slides, each_lane, line, union, vectorised};
use super::plane::Plane;
use crate::geometry::{Coordinate, Size};
use crate::tile::{Connector, Rotation};
use crate::turn::{Move, Slide};

/// How tiles other than the goal are ranked.
#[derive(Clone, Copy)]
pub(crate) enum Preference {
    /// By row, then column.
    RowMajor,
    /// By distance to the goal, then row and column.
    NearGoal,
}

/// The arguments of [`best_move`].
#[derive(Clone, Copy, Deref)]
pub(crate) struct Query {
    #[deref]
    pub(crate) mover: Mover,
    pub(crate) goal: Coordinate,
    pub(crate) preference: Preference,
}

/// The first move, in the order of [`Slide::all`] and then of rotations, that ends on the best
/// tile that any legal move ends on.
pub(crate) fn best_move(grid: &AnyGrid, query: &Query) -> Option<Move> {
    match grid {
        AnyGrid::UpTo8(grid) => all_slides_at_once(grid, query),
        _ => with_grid!(grid, |grid| slide_by_slide(grid, query)),
    }
}

/// The sixteen slides of the largest one-word board, and their masks.
pub(super) static SIXTEEN: LazyLock<([Slide; 16], Slides<1, 16>)> = LazyLock::new(|| {
    let mut all = Slide::all(Size::STANDARD);
    let slides = std::array::from_fn(|_| all.next().expect("7x7 has sixteen slides"));
    (slides, Slides::new(slides))
});

vectorised!(
    fn all_slides_at_once(grid: &Grid<1>, query: &Query) -> Option<Move> {
        let (slides, masks) = &*SIXTEEN;
        let mut bounds = grid.destinations(query.from, masks, [Connector::CROSS; 16]);
        let legal = query.legal_lanes();
        bounds = each_lane(|lane| bounds[lane].when(legal & 1 << lane != 0));
        improve(grid, query, slides, bounds, None)
    }
);

/// On a large board an avatar's region is small, and most slides leave it alone. They all offer
/// the same destinations, so only the first of them is tried.
fn slide_by_slide<const W: usize>(grid: &Grid<W>, query: &Query) -> Option<Move> {
    let surroundings = grid.region(query.from).grown();
    let mut tried_distant = false;
    let mut best: Option<Move> = None;
    for slide in Slide::all(query.size).filter(|&slide| Some(slide) != query.forbidden) {
        let distant = (line(slide) & surroundings).is_empty();
        if distant && std::mem::replace(&mut tried_distant, true) {
            continue;
        }
        let bound = [grid.walks(query.from, slide, Connector::CROSS)];
        best = improve(grid, query, &[slide], bound, best);
        if best.is_some_and(|best| best.to == query.goal) {
            break;
        }
    }
    best
}

/// The best of `best` and the moves of `slides`, whose destinations lie within `bounds`.
#[inline(always)]
fn improve<const W: usize, const L: usize>(
    grid: &Grid<W>,
    query: &Query,
    slides: &[Slide; L],
    mut bounds: Lanes<W, L>,
    best: Option<Move>,
) -> Option<Move> {
    let Query { preference, goal, .. } = *query;
    while let Some(to) = preference.best(union(&bounds), goal) {
        if best.is_some_and(|best| preference.rank(best.to, goal) <= preference.rank(to, goal)) {
            break;
        }
        let lane = first_holding(&bounds, to);
        let slide = slides[lane];
        let entry = slide.entry(query.size);
        if !bounds[lane].contains(entry) && query.from != slide.exit(query.size) {
            // The avatar cannot reach the inserted tile, so the bound is exact.
            return Some(Move { slide, rotation: Rotation::None, to });
        }
        let spares = Rotation::ALL.map(|rotation| query.spare.turned(rotation));
        let exact = match W {
            1 => grid.destinations(query.from, &Slides::new([slide; 4]), spares),
            _ => spares.map(|spare| grid.walks(query.from, slide, spare)),
        };
        if let Some(&rotation) = Rotation::ALL.get(first_holding(&exact, to)) {
            return Some(Move { slide, rotation, to });
        }
        let tighter = union(&exact);
        bounds = each_lane(|other| if other == lane { tighter } else { bounds[other] });
    }
    best
}

/// The first lane that holds `place`, or a number past the last lane if none does.
#[inline(always)]
fn first_holding<const W: usize, const L: usize>(lanes: &Lanes<W, L>, place: Coordinate) -> usize {
    let mut holding = [0; 16];
    for (holds, &lane) in holding.iter_mut().zip(lanes) {
        *holds = u8::from(!(lane & Plane::tile(place)).is_empty());
    }
    u128::from_le_bytes(holding).trailing_zeros() as usize / 8
}

impl Query {
    /// A bit for each of [`SIXTEEN`] that is on the board and is not forbidden.
    #[inline(always)]
    fn legal_lanes(&self) -> u64 {
        let lines = |count: u8| (1 << count.next_multiple_of(2)) - 1;
        let forbidden = match self.forbidden {
            Some(Slide { index: index @ (0 | 2 | 4 | 6), direction }) => {
                1 << (index + [8, 1, 9, 0][direction as usize])
            }
            _ => 0,
        };
        (lines(self.size.rows()) | lines(self.size.columns()) << 8) & !forbidden
    }
}

impl Preference {
    /// The rank of `place` as a destination. Lower is better, and no two tiles tie.
    #[inline(always)]
    fn rank(self, place: Coordinate, goal: Coordinate) -> u32 {
        let distance = match self {
            Self::RowMajor => u32::from(place != goal),
            Self::NearGoal => place.distance_squared(goal),
        };
        distance << 16 | u32::from(place.row) << 8 | u32::from(place.column)
    }

    /// The tile of `tiles` with the lowest rank.
    #[inline(always)]
    pub(crate) fn best<const W: usize>(
        self,
        tiles: Plane<W>,
        goal: Coordinate,
    ) -> Option<Coordinate> {
        if tiles.contains(goal) {
            return Some(goal);
        }
        match self {
            Self::RowMajor => tiles.iter().next(),
            Self::NearGoal => {
                // Any tile around the goal is nearer than all the others.
                let around = tiles & Plane::tile(goal).grown();
                let candidates = if around.is_empty() { tiles } else { around };
                let [.., row, column] =
                    candidates.iter().map(|place| self.rank(place, goal)).min()?.to_be_bytes();
                Some(Coordinate { row, column })
            }
        }
    }
}
