//! Resamples a game's hidden goals, so that one player cannot tell it from the real game.

use maze_labyrinth::{Answer, Call, Coordinate, Game, Setup, Turn};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The limit on draws. Most draws fit, but a rare history is matched by almost none.
const MAX_DRAWS: usize = 100_000;

/// A start with the hidden goals resampled, such that the same `turns` give `seat` the same goals
/// and do not end the game. The result depends on nothing that `seat` has not seen.
pub(super) fn redraw(start: &Game, turns: &[Turn], seat: usize, seed: u64) -> Option<Game> {
    let told: Vec<_> = replay(start.clone(), turns, seat).0.iter().map(|it| it.goal).collect();
    let (mut setup, mut random) = (start.to_setup(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let size = setup.board.size();
    let mut odd_below = move |end: u8| 2 * random.random_range(0..end / 2) + 1;
    let mut fixed_tiles = std::iter::repeat_with(|| {
        Coordinate::new(odd_below(size.rows()), odd_below(size.columns()))
    });
    (0..MAX_DRAWS).find_map(|_| {
        for (other, (avatar, progress)) in setup.players.iter_mut().enumerate() {
            if other != seat {
                progress.goal = fixed_tiles.find(|&tile| tile != avatar.home)?;
            }
        }
        setup.goals = fixed_tiles.by_ref().take(setup.goals.len()).collect();
        fit(&mut setup, turns, seat, &told)
    })
}

/// Edits the extra goals so that `seat` is handed the goals it was `told`. `None` if that fails.
fn fit(setup: &mut Setup, turns: &[Turn], seat: usize, told: &[Coordinate]) -> Option<Game> {
    let home = setup.players[seat].0.home;
    loop {
        let start = Game::new(setup.clone()).ok()?;
        let (goals, is_over) = replay(start.clone(), turns, seat);
        let Some(wrong) = goals.iter().zip(told).position(|(it, &real)| it.goal != real) else {
            return (!is_over).then_some(start);
        };
        // Being sent home suggests that the extra goals ran out, so reject this draw instead.
        if told[wrong..] == [home] {
            return None;
        }
        setup.goals[goals[wrong].index?] = told[wrong];
    }
}

/// A goal after a player's first.
struct LaterGoal {
    goal: Coordinate,
    /// The goal's index among the extra goals. `None` if they had run out.
    index: Option<usize>,
}

/// The later goals of `seat`, and whether the game has ended.
fn replay(mut game: Game, turns: &[Turn], seat: usize) -> (Vec<LaterGoal>, bool) {
    let (mut goals, mut turns) = (Vec::new(), turns.iter());
    let (extra_goals, mut handed_out) = (game.goals().len(), 0);
    while let Some((due, call)) = game.due() {
        let mut answer = Answer::Done;
        match call {
            Call::TakeTurn(_) => match turns.next() {
                Some(&turn) => answer = Answer::Turn(turn),
                None => break,
            },
            Call::Setup { state: None, goal } => {
                let index = (handed_out < extra_goals).then_some(handed_out);
                goals.extend((due == seat).then_some(LaterGoal { goal, index }));
                handed_out += 1;
            }
            Call::Setup { .. } | Call::Win(_) => {}
        }
        game.answer(&answer);
    }
    (goals, game.ending().is_some())
}
