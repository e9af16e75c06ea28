//! Sparring opponents that search two plies, like a good but simple hand-written bot.
//!
//! They use the rules alone, and nothing of `lookahead`.

use clap::ValueEnum;
use maze_labyrinth::{Coordinate, Move, Rotation, Slide, State, Strategy, Turn};

/// The sparring bots. Each takes its goal when it can, and otherwise moves to where many next
/// slides would reach it. They differ in how they count those, and in how they block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Sparring {
    /// Blocks only between moves that are equally good for itself
    Runner,
    /// Gives up much to leave its rival few fixed tiles, and counts its ways without turning the spare
    Blocker,
    /// Weighs its own ways against the fixed tiles that its rival could reach next turn
    Balanced,
    /// The same, but takes its rival's goal to be one of the fixed tiles nearest to it
    Guesser,
}

impl Sparring {
    /// The kinds that training and tuning may meet. The rest are kept for measuring.
    pub(crate) const TRAINING: [Self; 2] = [Self::Runner, Self::Blocker];

    /// The penalty for the rival's options in `after`, in the same units as [`Self::ways`].
    fn threat(self, after: &State) -> f32 {
        let Some(rival) = after.active() else { return 0.0 };
        let is_fixed = |tile: &Coordinate| tile.row % 2 == 1 && tile.column % 2 == 1;
        let mut tiles: Vec<_> = after.moves().map(|action| action.to).collect();
        tiles.retain(is_fixed);
        tiles.sort();
        tiles.dedup();
        let weight = |tile: &Coordinate| match self {
            Self::Runner => 0.05,
            Self::Blocker => 5.0,
            Self::Balanced => 2.0,
            Self::Guesser => 24.0 / (1 + tile.distance_squared(rival.current).max(1)) as f32,
        };
        tiles.iter().map(weight).sum()
    }

    /// For each tile of `after`, how many insertions would join it to `goal`.
    fn ways(self, after: &State, goal: Coordinate) -> Vec<f32> {
        let size = after.board().size();
        let rotations = if self == Self::Blocker { &Rotation::ALL[..1] } else { &Rotation::ALL };
        let mut ways = vec![0.0; size.area()];
        for (slide, &rotation) in
            Slide::all(size).flat_map(|s| rotations.iter().map(move |r| (s, r)))
        {
            let next = after.after_slide(slide, rotation).expect("the board has this line");
            for tile in next.board().reachable(goal).into_iter().filter(|&tile| tile != goal) {
                ways[size.index(slide.reversed().carry(tile, size))] +=
                    4.0 / rotations.len() as f32;
            }
        }
        if self == Self::Guesser {
            // The square root gives diminishing returns after the first few ways.
            ways.iter_mut().for_each(|ways: &mut f32| *ways = 6.0 * ways.sqrt());
        }
        ways
    }
}

impl Strategy for Sparring {
    fn choose(&mut self, state: &State, goal: Coordinate) -> Turn {
        let mut options: Vec<_> = (state.insertions())
            .map(|(slide, rotation)| (slide, rotation, state.destinations(slide, rotation)))
            .filter(|(.., tiles)| !tiles.is_empty())
            .collect();
        let arrives = options.iter().any(|(.., tiles)| tiles.contains(&goal));
        if arrives {
            options.iter_mut().for_each(|(.., tiles)| tiles.retain(|&tile| tile == goal));
        }
        let mut best = (f32::MIN, Turn::Pass);
        for (slide, rotation, tiles) in options {
            let Some(&to) = tiles.first() else { continue };
            let mut after = state.clone();
            after.play(Turn::Move(Move { slide, rotation, to })).expect("the rules listed it");
            let (threat, ways) = (self.threat(&after), (!arrives).then(|| self.ways(&after, goal)));
            for to in tiles {
                let ways = ways.as_ref().map_or(0.0, |ways| ways[state.board().size().index(to)]);
                let score = ways - threat - 0.3 * (to.distance_squared(goal) as f32).sqrt();
                if score > best.0 {
                    best = (score, Turn::Move(Move { slide, rotation, to }));
                }
            }
        }
        best.1
    }
}
