//! The two operations that the rules rest on, the slide and the flood, for `L` boards at once.
//!
//! No lane branches, so each loop over lanes becomes a few vector instructions. That needs the
//! functions inlined into a caller compiled for the processor at hand.

use super::plane::Plane;
use crate::geometry::Direction;
use crate::turn::Slide;

/// One plane for each of `L` boards.
pub(crate) type Lanes<const W: usize, const L: usize> = [Plane<W>; L];

/// One value for each of [`Direction::ALL`].
pub(crate) type Sides<T> = [T; 4];

/// Also compiles a function for AVX-512 and AVX2, and picks the best version at run time.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512vl+avx512bw+avx512dq+avx512vbmi2+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt"
        ))]
        $function
    };
}
pub(crate) use vectorised;

/// The planes that `plane` gives for lanes 0 to `L`.
#[inline(always)]
pub(crate) fn each_lane<const W: usize, const L: usize>(
    plane: impl Fn(usize) -> Plane<W>,
) -> Lanes<W, L> {
    let mut lanes = [Plane::EMPTY; L];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = plane(lane);
    }
    lanes
}

/// Evaluates `$body` for each direction. It is unrolled, so that the direction is a constant.
macro_rules! each_side {
    (|$side:ident| $body:expr) => {
        $crate::engine::lanes::each_side!(|$side| $body, Up Right Down Left)
    };
    (|$side:ident| $body:expr, $($direction:ident)+) => {
        [$({
            let $side = $crate::geometry::Direction::$direction;
            $body
        }),+]
    };
}
pub(crate) use each_side;

#[inline(always)]
pub(crate) fn union<const W: usize, const L: usize>(lanes: &Lanes<W, L>) -> Plane<W> {
    let mut all = Plane::EMPTY;
    for &lane in lanes {
        all = all | lane;
    }
    all
}

/// One slide for each lane, as masks.
pub(crate) struct Slides<const W: usize, const L: usize> {
    /// The tiles that move in each direction; in any one lane, three of the four are empty.
    moving: Sides<Lanes<W, L>>,
}

impl<const W: usize, const L: usize> Slides<W, L> {
    #[inline(always)]
    pub(crate) fn new(slides: [Slide; L]) -> Self {
        let moving = each_side!(|side| each_lane(|lane| {
            let Slide { index, direction } = slides[lane];
            line(Slide { index, direction: side }).when(direction == side)
        }));
        Self { moving }
    }

    /// The masks that apply these slides to a board with these `tiles`.
    #[inline(always)]
    pub(crate) fn on(&self, tiles: Plane<W>) -> Pushes<W, L> {
        let landing = each_side!(|side| {
            let followers = tiles.shifted(side) & tiles;
            each_lane(|lane| self.moving[side as usize][lane] & followers)
        });
        let any = |[a, b, c, d]: &Sides<Lanes<W, L>>, i: usize| a[i] | b[i] | c[i] | d[i];
        let staying = each_lane(|lane| tiles & !any(&self.moving, lane));
        let entry = each_lane(|lane| tiles & !staying[lane] & !any(&landing, lane));
        Pushes { staying, landing, entry }
    }
}

/// One slide for each lane, on a board of a given size.
pub(crate) struct Pushes<const W: usize, const L: usize> {
    staying: Lanes<W, L>,
    /// The places that get their neighbour's tile, by the direction in which it comes.
    landing: Sides<Lanes<W, L>>,
    /// The place that gets the spare.
    pub(crate) entry: Lanes<W, L>,
}

impl<const W: usize, const L: usize> Pushes<W, L> {
    /// `plane` after each slide. Nothing comes in at the entry, and what leaves at the exit is lost.
    #[inline(always)]
    pub(crate) fn apply(&self, plane: Plane<W>) -> Lanes<W, L> {
        let mut lanes = each_lane(|lane| plane & self.staying[lane]);
        each_side!(|side| {
            let (landing, shifted) = (&self.landing[side as usize], plane.shifted_wrapping(side));
            lanes = each_lane(|lane| lanes[lane] | shifted & landing[lane]);
        });
        lanes
    }

    /// Where the avatars that stand on `after` stood before each slide.
    #[inline(always)]
    pub(crate) fn origins(&self, after: &Lanes<W, L>, tiles: Plane<W>) -> Lanes<W, L> {
        let mut lanes: Lanes<W, L> = each_lane(|lane| after[lane] & self.staying[lane]);
        let mut exit: Lanes<W, L> = each_lane(|lane| tiles & !self.staying[lane]);
        each_side!(|side| {
            let landing = &self.landing[side as usize];
            let back = |plane: Plane<W>| plane.shifted_wrapping(side.opposite());
            lanes = each_lane(|lane| lanes[lane] | back(after[lane] & landing[lane]));
            exit = each_lane(|lane| exit[lane] & !back(landing[lane]));
        });
        let pushed_off = |lane: usize| !(after[lane] & self.entry[lane]).is_empty();
        each_lane(|lane| lanes[lane] | exit[lane].when(pushed_off(lane)))
    }
}

/// The row or column that `slide` pushes.
#[inline(always)]
pub(crate) fn line<const W: usize>(slide: Slide) -> Plane<W> {
    if slide.direction.is_horizontal() {
        Plane::row(slide.index)
    } else {
        Plane::column(slide.index)
    }
}

/// The tiles joined by corridors to `start`, given which tiles are `open` on each side.
#[inline(always)]
pub(crate) fn flood<const W: usize, const L: usize>(
    open: &Sides<Lanes<W, L>>,
    start: Lanes<W, L>,
) -> Lanes<W, L> {
    let joined = |step: Direction| -> Lanes<W, L> {
        let (ahead, behind) = (&open[step as usize], &open[step.opposite() as usize]);
        each_lane(|lane| ahead[lane].shifted(step) & behind[lane])
    };
    let (to_left, to_above) = (joined(Direction::Right), joined(Direction::Down));
    let mut reached = start;
    loop {
        let before = reached;
        for (lane, reached) in reached.iter_mut().enumerate() {
            *reached = reached.spread(Direction::Right, to_left[lane]);
            *reached = reached.spread(Direction::Down, to_above[lane]);
        }
        if union(&each_lane::<W, L>(|lane| reached[lane] & !before[lane])).is_empty() {
            return reached;
        }
    }
}
