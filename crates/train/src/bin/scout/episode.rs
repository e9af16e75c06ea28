//! One training run, in which the scout samples its candidates by their scores.

use maze_mouse::scout::Scout;
use maze_mouse::scout::arithmetic::exp2;
use maze_mouse::scout::belief::Belief;
use maze_mouse::scout::features::{self, CANDIDATE_INPUTS, RUN_INPUTS};
use maze_mouse::scout::model::Model;
use maze_mouse::scout::network::Inputs;
use maze_mouse::scout::occupancy::{MAZE_INPUTS, SQUARE_INPUTS};
use maze_mouse::{Maze, Pose, Rules, Square, View, explore};
use maze_train::Random;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::privileged::{ACTION_INPUTS, STATE_INPUTS, TrueMaze};

/// Predictions matter most near the frontier. A square is labelled within each of these distances
/// of it, in cells.
const LABEL_RADII: [i32; 3] = [0, 1, 2];
/// Candidates that are less likely than this are never chosen, and are not learnt from.
const MIN_PROBABILITY: f32 = 0.004;

/// A square that was unseen, and the truth about it.
pub(crate) struct Label {
    pub(crate) maze: Inputs<MAZE_INPUTS>,
    pub(crate) square: Inputs<SQUARE_INPUTS>,
    pub(crate) is_open: bool,
}

/// A candidate that might have been chosen.
pub(crate) struct Choice {
    pub(crate) inputs: Inputs<CANDIDATE_INPUTS>,
    pub(crate) privileged: Inputs<ACTION_INPUTS>,
    pub(crate) prior_score: f32,
    pub(crate) probability: f32,
}

pub(crate) struct Decision {
    pub(crate) inputs: Inputs<RUN_INPUTS>,
    pub(crate) privileged: Inputs<STATE_INPUTS>,
    /// The candidates that could have been chosen, with the chosen one first.
    pub(crate) choices: Vec<Choice>,
    /// The moves made before this decision, plus the fewest from there to a goal.
    pub(crate) best_total: f32,
}

#[derive(Default)]
pub(crate) struct Episode {
    pub(crate) labels: Vec<Label>,
    pub(crate) decisions: Vec<Decision>,
    pub(crate) moves: f32,
}

/// A start in the bottom left, so that the mouse's own map lies the same way up as the maze.
pub(crate) fn start(maze: &Maze, random: &mut Random) -> Pose {
    maze.starts()[random.random_range(0..maze.starts().len().min(4))]
}

pub(crate) fn play(model: &Model, maze: &Maze, source: usize, random: &mut Random) -> Episode {
    let (start, truth) = (start(maze, random), TrueMaze::new(maze, source));
    let mut recorder = Recorder { model, truth, random, episode: Episode::default() };
    let mut scout = Scout::new(maze.unseen(), model);
    explore(maze, start, Rules::default(), &mut |view: &View| {
        let action = scout.act_with(view, |belief| {
            recorder.label_squares(belief);
            recorder.choose(belief, view.pose().expect("a scout that chooses knows its pose"))
        });
        recorder.episode.moves += 1.0;
        action
    });
    recorder.episode
}

/// A base-2 softmax: a probability doubles with each point of score.
pub(crate) fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut weights: Vec<_> = scores.collect();
    let best = weights.iter().copied().fold(f32::MIN, f32::max);
    weights.iter_mut().for_each(|score| *score = exp2((*score - best).max(-30.0)));
    let sum: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= sum);
    weights
}

struct Recorder<'a> {
    model: &'a Model,
    truth: TrueMaze,
    random: &'a mut Random,
    episode: Episode,
}

impl Recorder<'_> {
    /// Labels some squares near the frontier, and one anywhere.
    fn label_squares(&mut self, Belief { grid, occupancy, frontier, .. }: &Belief) {
        let near = LABEL_RADII.map(|cells| {
            let middle = grid.point(frontier.candidates.choose(self.random)?.ahead);
            let radius = cells * grid.pitch as i32;
            Some(grid.index_at(middle.map(|n| n + self.random.random_range(-radius..=radius))))
        });
        let anywhere = occupancy.unseen.choose(self.random).copied();
        for index in near.into_iter().flatten().chain(anywhere) {
            if grid.squares[index] == Square::Unknown && grid.can_block(grid.point(index)) {
                self.episode.labels.push(Label {
                    maze: occupancy.maze_inputs(),
                    square: occupancy.square_inputs(grid, index),
                    is_open: self.truth.grid.squares[index] == Square::Open,
                });
            }
        }
    }

    fn choose(&mut self, belief: &Belief, pose: Pose) -> usize {
        let candidates = &belief.frontier.candidates;
        let policy = softmax(features::scores(belief, &self.model.policy));
        let mut likely: Vec<_> =
            (0..policy.len()).filter(|&i| policy[i] > MIN_PROBABILITY).collect();
        let chosen = *likely.choose_weighted(self.random, |&i| policy[i]).expect("one is likely");
        likely.sort_by_key(|&index| index != chosen);
        let shortest = self.truth.shortest(pose);
        let truths = self.truth.truths(belief, shortest);
        let privileged = self.truth.state_inputs(belief, &truths, &policy, shortest);
        let choice = |index: usize| Choice {
            inputs: features::candidate_inputs(belief, &candidates[index]),
            privileged: self.truth.action_inputs(&truths[index], &privileged),
            prior_score: features::prior_score(belief, &candidates[index]),
            probability: policy[index],
        };
        let choices = likely.into_iter().map(choice).collect();
        let (inputs, best_total) = (features::run_inputs(belief), self.episode.moves + shortest);
        self.episode.decisions.push(Decision { inputs, privileged, choices, best_total });
        chosen
    }
}
