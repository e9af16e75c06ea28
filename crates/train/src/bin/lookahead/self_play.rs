//! Plays one game with the weights so far, and makes examples of it.

use std::sync::Arc;

use maze_labyrinth::training::{Evidence, Features, Network, Reviewer, cost_features};
use maze_labyrinth::{Answer, Call, Deal, Effort, Euclid, Size, Strategy};
use maze_train::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::measure::share_of_win;
use crate::sparring::Sparring;

/// The sides of the boards, each with its share of a thousand games.
const SIDES: [(usize, u32); 7] = [(7, 925), (5, 15), (8, 10), (9, 30), (11, 12), (15, 6), (21, 2)];

/// The numbers of players, each with its share of a hundred games.
const PLAYERS: [(usize, u32); 5] = [(2, 58), (3, 20), (4, 18), (5, 2), (6, 2)];

/// The share of games on the standard board in which one seat is a sparring bot's.
const SPARRING: f64 = 0.15;

/// The share of turns that are Euclid's or random, so that poor positions are learnt too.
const EXPLORATION: f64 = 0.06;

/// The search effort in self-play: enough to search the next rival's replies to a few moves.
const EFFORT: u16 = 40;

/// The λ of TD(λ).
const LAMBDA: f32 = 0.6;

/// The discount for each further turn. Without it, rare long stand-offs would dominate the targets.
const DISCOUNT: f32 = 0.88;

/// The phase of training, which decides what a game's examples teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Trains every estimate, with exploration and sparring bots.
    Exploring,
    /// Trains only the chance of winning, with no exploration or sparring to add noise to results.
    Calibrating,
}

/// One training example.
pub(crate) enum Example {
    /// The features of a cost to go, and its target value in turns.
    Cost(Features, f32),
    /// The evidence for each goal of one rival, and which of them it had.
    Goal(Vec<Evidence>, usize),
    /// The features of a chance of winning, and the share of the win that followed.
    Win(Features, f32),
}

/// One player's cost to go before one turn of the game.
#[derive(Clone)]
struct Step {
    features: Features,
    /// Whether the turn was this player's, and if so whether it was exploration.
    own_turn: Option<bool>,
}

/// The examples from the game of `seed`.
pub(crate) fn play(network: &Arc<Network>, seed: u64, phase: Phase) -> Vec<Example> {
    let is_exploring = phase == Phase::Exploring;
    let random = &mut Random::seed_from_u64(seed);
    let side = pick(&SIDES, random);
    let players = pick(&PLAYERS, random).min((side / 2).pow(2));
    let goals = *[0, 7, random.random_range(1..=8), random.random_range(1..=24)]
        .choose(random)
        .expect("four");
    // A goal takes far longer on a larger board.
    let goals = if side > 7 { goals % 5 } else { goals };
    let size = Size::new(side, side).expect("the sides are valid");
    let game = Deal::new(size, players, goals)
        .expect("the players fit")
        .game_without_gems(random.random());
    let sparring = (is_exploring && size == Size::STANDARD && random.random_bool(SPARRING))
        .then(|| (random.random_range(0..players), Sparring::TRAINING[random.random_range(0..2)]));

    let mut reviewer = Reviewer::new(game, Effort::new(EFFORT).expect("it is in range"), network);
    let (mut examples, mut chances) = (Vec::new(), Vec::new());
    let mut steps = vec![Vec::new(); players];
    let mut last_goals = vec![None; players];
    while let Some((seat, call)) = reviewer.game().due() {
        let Call::TakeTurn(state) = call else {
            reviewer.answer(&Answer::Done);
            continue;
        };
        let mut goals: Vec<_> =
            reviewer.game().players().map(|(.., progress)| progress.goal).collect();
        goals.rotate_left(seat);
        let explores = is_exploring && random.random_bool(EXPLORATION);
        for (offset, features) in cost_features(network, state, &goals).into_iter().enumerate() {
            let own_turn = (offset == 0).then_some(explores);
            steps[(seat + offset) % players].push(Step { features, own_turn });
        }
        last_goals[seat] = Some(goals[0]);
        if let Some((_, mut bot)) = sparring.filter(|&(bot_seat, _)| bot_seat == seat) {
            let turn = bot.choose(state, goals[0]);
            reviewer.answer(&Answer::Turn(turn));
            continue;
        }
        let forced = explores.then(|| match random.random() {
            true => Euclid.choose(state, goals[0]),
            false => maze_labyrinth::Random::new(random.random()).choose(state, goals[0]),
        });
        let review = reviewer.review(forced.map(Answer::Turn).as_ref()).expect("a turn is due");
        reviewer.answer(&Answer::Turn(review.turn));
        chances.push((seat, review.chance.features));
        for evidence in review.evidence.chunk_by(|a, b| a.rival == b.rival) {
            let goal = last_goals[(seat + evidence[0].rival) % players];
            let truth = evidence.iter().position(|each| Some(each.goal) == goal);
            examples.extend(truth.map(|truth| Example::Goal(evidence.to_vec(), truth)));
        }
    }

    if let Some((seat, _)) = sparring {
        steps.remove(seat);
    } else {
        let share = |seat| share_of_win(reviewer.game(), seat) as f32;
        chances.retain(|(_, features)| !features.is_empty());
        examples.extend(
            chances.into_iter().map(|(seat, features)| Example::Win(features, share(seat))),
        );
    }
    steps.iter().for_each(|steps| add_costs(network, steps, &mut examples));
    examples.retain(|example| is_exploring || matches!(example, Example::Win(..)));
    examples
}

/// Adds the λ-returns of one player's `steps`. A return ends where the goal is within reach.
fn add_costs(network: &Network, steps: &[Step], examples: &mut Vec<Example>) {
    let mut later: Option<f32> = None;
    for &Step { features, own_turn } in steps.iter().rev() {
        let estimate = network.output(&features);
        let usable = !features.is_empty() && own_turn != Some(true);
        let target = later
            .filter(|_| usable)
            .map(|turns| if own_turn.is_some() { 1.0 + DISCOUNT * turns } else { turns });
        examples.extend(target.map(|turns| Example::Cost(features, turns)));
        later = Some(estimate + LAMBDA * (target.unwrap_or(estimate) - estimate));
    }
}

fn pick(shares: &[(usize, u32)], random: &mut Random) -> usize {
    shares.choose_weighted(random, |&(_, share)| share).expect("the shares are positive").0
}
