//! What the coach knows about a decision and the scout does not: where each lead really goes.

use crate::scout::appraisal::{self, RUN_INPUTS};
use crate::scout::arithmetic::log2;
use crate::scout::chart::Chart;
use crate::scout::frontier::Lead;
use crate::scout::network::Inputs;
use crate::scout::planner::Planner;
use crate::{Action, Cell, Heading, Pose, Routes, Square};

/// The numbers about a decision, and about each of its leads. A flag for the family follows them.
pub(crate) const RUN_FACTS: usize = 12;
pub(crate) const LEAD_FACTS: usize = 10;
/// The critic and the mentor tell this many families apart.
pub(crate) const FAMILIES: usize = 48;

/// The truth about one lead.
pub(crate) struct Prospect {
    is_shut: bool,
    /// The moves by which following it one step lengthens the shortest way to a goal.
    loss: f32,
    /// The cells to a goal that way, without coming back to the known part.
    onward: Option<f32>,
    /// If there is no such way: the unseen cells that it leads to.
    pocket: f32,
}

/// The whole maze.
pub(crate) struct Hindsight<'a> {
    pub(crate) truth: Chart,
    routes: &'a Routes,
    family: usize,
}

impl<'a> Hindsight<'a> {
    pub(crate) fn new(truth: Chart, routes: &'a Routes, family: usize) -> Self {
        Self { truth, routes, family: family % FAMILIES }
    }

    pub(crate) fn shortest(&self, pose: Pose) -> f32 {
        self.routes.shortest(pose).expect("the mouse is on a route") as f32
    }

    /// The truth about each lead, for a mouse that is `shortest` moves from a goal.
    pub(crate) fn prospects(&self, planner: &Planner, shortest: f32) -> Vec<Prospect> {
        let chart = &planner.chart;
        let (mut onward, mut pockets) =
            (vec![0; chart.squares.len()], vec![0; chart.squares.len()]);
        self.flood(chart, chart.goals.clone(), &mut onward);
        let prospect = |lead: &Lead| {
            let is_shut = self.truth.squares[chart.gate(lead.cell, lead.way)] == Square::Blocked;
            let beyond = chart.beyond(lead.cell, lead.way);
            if !is_shut && onward[beyond] == 0 && pockets[beyond] == 0 {
                let cells = self.flood(chart, vec![beyond], &mut pockets);
                cells.iter().for_each(|&cell| pockets[cell] = cells.len() as u16);
            }
            let [x, y] = chart.place(lead.cell).map(|squares| (squares / chart.pitch as i32) as u8);
            let pose = Pose { cell: Cell::new(x, y), heading: lead.way };
            let rest = if is_shut {
                self.shortest(pose)
            } else {
                1.0 + self.shortest(pose.after(Action::Forward))
            };
            Prospect {
                is_shut,
                loss: lead.travel + rest - shortest,
                onward: (!is_shut && onward[beyond] > 0).then(|| onward[beyond].into()),
                pocket: if is_shut { 0.0 } else { pockets[beyond].into() },
            }
        };
        planner.frontier.leads.iter().map(prospect).collect()
    }

    /// Numbers the unseen cells that can really be reached from `cells` by distance, from 1.
    fn flood(&self, chart: &Chart, mut cells: Vec<usize>, distances: &mut [u16]) -> Vec<usize> {
        cells.iter().for_each(|&cell| distances[cell] = 1);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            done += 1;
            for way in Heading::ALL {
                let next = chart.beyond(cell, way);
                let is_open = self.truth.squares[chart.gate(cell, way)] != Square::Blocked;
                if is_open & (chart.squares[next] == Square::Unknown) & (distances[next] == 0) {
                    distances[next] = distances[cell] + 1;
                    cells.push(next);
                }
            }
        }
        cells
    }

    /// For the critic. `chances` are those of the leads being picked.
    pub(crate) fn run_facts(
        &self,
        planner: &Planner,
        prospects: &[Prospect],
        chances: &[f32],
        shortest: f32,
    ) -> Inputs<RUN_FACTS> {
        let leads = &planner.frontier.leads;
        let mean = |of: fn(&Prospect) -> f32| {
            prospects.iter().zip(chances).map(|(p, chance)| chance * of(p)).sum::<f32>()
        };
        let sound = || (0..leads.len()).filter(|&lead| prospects[lead].onward.is_some());
        let sound_chance = mean(|prospect| f32::from(prospect.onward.is_some()));
        let sound_pull: f32 = sound().map(|lead| leads[lead].pull / planner.frontier.pull).sum();
        let first_sound = sound().next();
        let distractions =
            prospects[..first_sound.unwrap_or(leads.len())].iter().map(|p| p.pocket).sum();
        let numbers = [
            shortest / 40.0,
            scaled(shortest),
            leads[0].estimate / 40.0,
            scaled(mean(|prospect| prospect.loss)),
            mean(|prospect| f32::from(prospect.is_shut)),
            scaled(mean(|prospect| prospect.pocket)),
            mean(|prospect| prospect.onward.unwrap_or(0.0)) / 30.0,
            sound_chance,
            log2(sound_chance + 1e-5) / 8.0,
            log2(sound_pull + 1e-3) / 5.0,
            first_sound.map_or(3.0, |lead| scaled(leads[lead].estimate - leads[0].estimate)),
            scaled(distractions),
        ];
        Inputs { first: RUN_INPUTS, numbers, flags: 1 << self.family }
    }

    /// For the mentor: the facts of one lead, with the most telling of the run's.
    pub(crate) fn lead_facts(
        &self,
        prospect: &Prospect,
        run: &Inputs<RUN_FACTS>,
    ) -> Inputs<LEAD_FACTS> {
        let [_, shortest, .., sound_chance, sound_pull, _, _] = run.numbers;
        let numbers = [
            f32::from(prospect.is_shut),
            scaled(prospect.loss),
            prospect.loss / 20.0,
            f32::from(prospect.loss == 0.0),
            f32::from(prospect.onward.is_some()),
            prospect.onward.map_or(0.0, scaled),
            scaled(prospect.pocket),
            shortest,
            sound_chance,
            sound_pull,
        ];
        Inputs { first: appraisal::INPUTS, numbers, flags: 1 << self.family }
    }
}

fn scaled(count: f32) -> f32 {
    log2(1.0 + count) / 2.0 - 1.0
}
