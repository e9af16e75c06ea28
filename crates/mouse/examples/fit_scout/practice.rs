//! One practice run, in which the scout picks its leads at random by their scores.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::family::Exercise;
use crate::hindsight::{Hindsight, LEAD_FACTS, RUN_FACTS};
use crate::scout::appraisal::{LEAD_INPUTS, RUN_INPUTS, first_impression, lead_inputs, run_inputs};
use crate::scout::arithmetic::exp2;
use crate::scout::chart::Chart;
use crate::scout::forecast::{GATE_INPUTS, MAZE_INPUTS};
use crate::scout::frontier::Lead;
use crate::scout::model::Model;
use crate::scout::network::Inputs;
use crate::scout::planner::Planner;
use crate::{Action, Explorer, Random, Rules, Square, View, explore};

/// Forecasts matter most near the leads. These are distances in cells.
const QUIZ_REACHES: [i32; 4] = [0, 1, 1, 2];
/// Leads with less chance of being picked than this are left out of a lesson.
const NEGLIGIBLE: f32 = 0.004;

/// A gate that was unseen, and the truth about it.
pub(crate) struct Quiz {
    pub(crate) maze: Inputs<MAZE_INPUTS>,
    pub(crate) gate: Inputs<GATE_INPUTS>,
    pub(crate) open: bool,
}

/// A lead that might have been picked.
pub(crate) struct Choice {
    pub(crate) inputs: Inputs<LEAD_INPUTS>,
    pub(crate) facts: Inputs<LEAD_FACTS>,
    pub(crate) first_impression: f32,
    /// The chance of being picked that it had.
    pub(crate) chance: f32,
}

pub(crate) struct Decision {
    pub(crate) inputs: Inputs<RUN_INPUTS>,
    pub(crate) facts: Inputs<RUN_FACTS>,
    /// That which was picked comes first.
    pub(crate) choices: Vec<Choice>,
    /// The moves made before it.
    pub(crate) moves: f32,
    /// The fewest moves from there to a goal.
    pub(crate) shortest: f32,
}

/// What a run has to teach.
#[derive(Default)]
pub(crate) struct Lessons {
    pub(crate) quizzes: Vec<Quiz>,
    pub(crate) decisions: Vec<Decision>,
    pub(crate) moves: f32,
}

pub(crate) fn practise(
    model: &Model,
    exercise: &Exercise,
    family: usize,
    random: &mut Random,
) -> Lessons {
    let planner = Planner::new(exercise.maze.unseen(), model);
    let hindsight = Hindsight::new(Chart::new(exercise.maze.map()), &exercise.routes, family);
    let diary = Diary { hindsight, random, lessons: Lessons::default() };
    let mut pupil = Pupil { planner, diary };
    explore(&exercise.maze, exercise.start, Rules::default(), &mut pupil);
    pupil.diary.lessons
}

/// The chance of picking each lead, which doubles with each point of score.
pub(crate) fn chances(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut chances: Vec<_> = scores.collect();
    let best = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|score| *score = exp2((*score - best).max(-30.0)));
    let sum: f32 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    chances
}

struct Pupil<'a> {
    planner: Planner<'a>,
    diary: Diary<'a>,
}

impl Explorer for Pupil<'_> {
    fn act(&mut self, view: &View) -> Option<Action> {
        let action = self.planner.act(view, |planner| {
            self.diary.quiz(planner);
            self.diary.decide(planner, view)
        });
        self.diary.lessons.moves += 1.0;
        action
    }
}

struct Diary<'a> {
    hindsight: Hindsight<'a>,
    random: &'a mut Random,
    lessons: Lessons,
}

impl Diary<'_> {
    /// Sets a question on any gate, and one at each distance in [`QUIZ_REACHES`] from some lead.
    fn quiz(&mut self, Planner { chart, forecast, frontier, .. }: &Planner) {
        let near = QUIZ_REACHES.map(|cells| {
            let (lead, reach) = (frontier.leads.choose(self.random)?, cells * chart.pitch as i32);
            let place = chart.place(chart.gate(lead.cell, lead.way));
            Some(
                chart.spot_at(
                    place.map(|squares| squares + self.random.random_range(-reach..=reach)),
                ),
            )
        });
        for gate in near.into_iter().flatten().chain(forecast.unseen.choose(self.random).copied()) {
            if chart.squares[gate] == Square::Unknown && chart.is_gate(chart.place(gate)) {
                self.lessons.quizzes.push(Quiz {
                    maze: forecast.maze_inputs(),
                    gate: forecast.gate_inputs(chart, gate),
                    open: self.hindsight.truth.squares[gate] == Square::Open,
                });
            }
        }
    }

    fn decide(&mut self, planner: &Planner, view: &View) -> Option<Lead> {
        let leads = &planner.frontier.leads;
        let chances = chances(planner.scores());
        let mut kept: Vec<_> =
            (0..leads.len()).filter(|&lead| chances[lead] > NEGLIGIBLE).collect();
        let picked = *kept.choose_weighted(self.random, |&lead| chances[lead]).ok()?;
        kept.sort_by_key(|&lead| lead != picked);
        let shortest = self.hindsight.shortest(view.pose()?);
        let prospects = self.hindsight.prospects(planner, shortest);
        let facts = self.hindsight.run_facts(planner, &prospects, &chances, shortest);
        let choice = |lead: usize| Choice {
            inputs: lead_inputs(planner, &leads[lead]),
            facts: self.hindsight.lead_facts(&prospects[lead], &facts),
            first_impression: first_impression(planner, &leads[lead]),
            chance: chances[lead],
        };
        let choices = kept.into_iter().map(choice).collect();
        let (inputs, moves) = (run_inputs(planner), self.lessons.moves);
        self.lessons.decisions.push(Decision { inputs, facts, choices, moves, shortest });
        Some(leads[picked])
    }
}
