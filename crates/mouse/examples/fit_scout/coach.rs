//! Improves a model from practice runs.
//!
//! The forecaster learns from the truth about unseen gates. The appraiser learns by policy
//! gradient from the moves that its choices led to. Most of those are luck, so two more networks,
//! which see the whole maze and are thrown away afterwards, explain as much as they can: a *critic*
//! expects the moves still to be wasted, and a *mentor* gives the merit of every lead, the picked
//! one or not. Moves are counted in the unit of the family's difficulty.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::Random;
use crate::family::Family;
use crate::hindsight::{FAMILIES, LEAD_FACTS, RUN_FACTS};
use crate::learner::{Case, Learner, untrained};
use crate::practice::{Choice, Decision, Lessons, Quiz, chances, practise};
use crate::scout::appraisal::{self, RUN_INPUTS};
use crate::scout::arithmetic::log2;
use crate::scout::forecast::{self, chance};
use crate::scout::model::Model;
use crate::scout::network::Network;

/// Practice runs in a round.
const RUNS: usize = 64;
/// Quizzes or decisions in each step of learning.
const BATCH: usize = 256;
/// The learning rate for the appraiser, whose lessons are the noisiest, and for the others.
const APPRAISER_RATE: f32 = 0.0008;
const RATE: f32 = 0.0025;
/// How much of the next decision's advantage is passed back: the lambda of generalised advantage
/// estimation (Schulman and others, 2016).
const PASSED_BACK: f32 = 0.9;
/// How much the appraiser heeds what the mentor cannot explain. 1 is unbiased, and 0 is quiet.
const HEED: f32 = 0.4;
/// The reward for a bit of randomness in a choice, which keeps the scout trying things.
const CURIOSITY: f32 = 0.0012;
/// The merit that the mentor means by an output of 1.
const MERIT_UNIT: f32 = 0.1;

/// A decision with hindsight.
struct Verdict {
    decision: Decision,
    /// The moves that followed, beyond the fewest possible.
    waste: f32,
    /// How many fewer they were than the critic expected.
    advantage: f32,
}

pub(crate) struct Coach {
    pub(crate) model: Model,
    critic: Network,
    mentor: Network,
    forecasting: Learner,
    appraising: Learner,
    criticising: Learner,
    mentoring: Learner,
}

impl Coach {
    /// Goes on from an `earlier` model, or starts from nothing.
    pub(crate) fn new(earlier: Option<Model>, random: &mut Random) -> Self {
        let model = earlier.unwrap_or_else(|| Model {
            forecaster: untrained(forecast::INPUTS, random),
            appraiser: untrained(appraisal::INPUTS, random),
        });
        let critic = untrained(RUN_INPUTS + RUN_FACTS + FAMILIES, random);
        let mentor = untrained(appraisal::INPUTS + LEAD_FACTS + FAMILIES, random);
        Self {
            forecasting: Learner::new(&model.forecaster, RATE),
            appraising: Learner::new(&model.appraiser, APPRAISER_RATE),
            criticising: Learner::new(&critic, RATE),
            mentoring: Learner::new(&mentor, RATE),
            model,
            critic,
            mentor,
        }
    }

    /// Practises, and learns at `pace` times the full rates. Gives the mean moves of the practice.
    pub(crate) fn round(&mut self, families: &[Family], pace: f32, random: &mut Random) -> f32 {
        let (mut quizzes, mut verdicts, mut moves) = (Vec::new(), Vec::new(), 0.0);
        for _ in 0..RUNS {
            let index = random.random_range(0..families.len());
            let family = &families[index];
            let mut lessons = practise(&self.model, &family.exercise(random), index, random);
            moves += lessons.moves / family.difficulty;
            quizzes.append(&mut lessons.quizzes);
            self.judge(lessons, family.difficulty, &mut verdicts);
        }
        for batch in shuffled(&quizzes, random).chunks(BATCH) {
            batch.iter().for_each(|quiz| self.learn_forecast(quiz));
            self.forecasting.step(&mut self.model.forecaster, pace);
        }
        for batch in shuffled(&verdicts, random).chunks(BATCH) {
            for verdict in batch {
                self.learn_waste(verdict);
                self.learn_choice(verdict);
            }
            self.appraising.step(&mut self.model.appraiser, pace);
            self.criticising.step(&mut self.critic, pace);
            self.mentoring.step(&mut self.mentor, pace);
        }
        moves / RUNS as f32
    }

    /// Gives each decision of a run its verdict, from the last back to the first.
    fn judge(&self, lessons: Lessons, difficulty: f32, verdicts: &mut Vec<Verdict>) {
        let (mut later_total, mut later_expected, mut advantage) = (lessons.moves, 0.0, 0.0);
        for decision in lessons.decisions.into_iter().rev() {
            let total = decision.moves + decision.shortest;
            let expected = (&decision.inputs, &decision.facts).output(&self.critic);
            let surprise = expected - ((later_total - total) / difficulty + later_expected);
            advantage = surprise + PASSED_BACK * advantage;
            (later_total, later_expected) = (total, expected);
            verdicts.push(Verdict { decision, waste: expected - advantage, advantage });
        }
    }

    fn learn_forecast(&mut self, Quiz { maze, gate, open }: &Quiz) {
        let error = f32::from(*open) - chance((maze, gate).output(&self.model.forecaster));
        self.forecasting.note(&self.model.forecaster, (maze, gate), error);
    }

    fn learn_waste(&mut self, Verdict { decision, waste, .. }: &Verdict) {
        let case = (&decision.inputs, &decision.facts);
        self.criticising.note(&self.critic, case, waste - case.output(&self.critic));
    }

    fn learn_choice(&mut self, Verdict { decision, advantage, .. }: &Verdict) {
        let Decision { inputs: run, choices, .. } = decision;
        if choices.len() == 1 {
            return;
        }
        let appraiser = &self.model.appraiser;
        let merit = |choice: &Choice| (run, (&choice.inputs, &choice.facts)).output(&self.mentor);
        let score =
            |choice: &Choice| choice.first_impression + (run, &choice.inputs).output(appraiser);
        let merits: Vec<_> = choices.iter().map(|choice| MERIT_UNIT * merit(choice)).collect();
        let expected = mean(&merits, choices.iter().map(|choice| choice.chance));
        let unexplained = advantage - (merits[0] - expected);
        let chances = chances(choices.iter().map(score));
        let worth = |(merit, &chance)| merit - CURIOSITY * log2(chance);
        let worths: Vec<f32> = merits.iter().zip(&chances).map(worth).collect();
        let mean_worth = mean(&worths, chances.iter().copied());
        for (index, choice) in choices.iter().enumerate() {
            let credit = unexplained * (f32::from(index == 0) - choice.chance);
            self.mentoring.note(&self.mentor, (run, (&choice.inputs, &choice.facts)), credit);
            let wish = chances[index] * (worths[index] - mean_worth) + HEED * credit;
            self.appraising.note(appraiser, (run, &choice.inputs), wish);
        }
    }
}

fn mean(values: &[f32], weights: impl Iterator<Item = f32> + Clone) -> f32 {
    let sum: f32 = values.iter().zip(weights.clone()).map(|(value, weight)| value * weight).sum();
    sum / weights.sum::<f32>()
}

fn shuffled<'a, T>(cases: &'a [T], random: &mut Random) -> Vec<&'a T> {
    let mut cases: Vec<_> = cases.iter().collect();
    cases.shuffle(random);
    cases
}
