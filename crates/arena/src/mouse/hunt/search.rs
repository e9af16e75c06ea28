//! Simulated annealing towards mazes that are hard for a bot.
//!
//! Eight chains maximise proxies: measures that need no run of the bot, since a command takes a
//! hundred times as long as `flood-fill`. They try the bot on their maze only at the end of a
//! round. The other chains maximise the bot's own cost.

use maze_mouse::{House, Kind, MappingRun, Rules, Trace};
use rand::{RngExt, SeedableRng};

use super::flood::Flood;
use super::layout::{Case, Random};
use crate::batch::{Error, item_seed};
use crate::bot::Stop;

/// The largest share of its score that a chain gives up in one step.
const TEMPERATURE: f64 = 0.015;
/// The temperature for the length of a queue. It is lower, since a long queue is hard to regain.
const QUEUE_TEMPERATURE: f64 = 0.005;
/// The first and last temperatures for the bot's cost in each cycle of [`ROUNDS_PER_COOLING`].
const COOLING: [f64; 2] = [0.012, 0.002];
const ROUNDS_PER_COOLING: u64 = 512;
/// One chain for each proxy starts afresh after this many rounds, in case it is stuck.
const ROUNDS_PER_RESTART: u64 = 32;
const MIN_CHAINS: usize = 16;
/// The chains that maximise the bot's cost are compared after 1, 2, 4, ... rounds, and then at this
/// interval. Comparing them every round would trap them all at one local maximum.
const ROUNDS_PER_SELECTION: u64 = 64;
/// How many of the hardest mazes the chains restart from after a comparison.
const SURVIVORS: usize = 4;
/// How many times a flood is measured during one run.
const FLOODS_PER_RUN: usize = 16;
/// Each move adds this to a flood's score, since a longer run sees more walls and has more to gain.
const MOVE_BONUS: f64 = 0.003;

/// What a chain maximises.
#[derive(Clone, Copy, PartialEq)]
enum Objective {
    BotCost,
    Proxy(Proxy),
}

/// A measure of a maze that strains most firmware.
#[derive(Clone, Copy, PartialEq)]
enum Proxy {
    /// The cells along the shortest route: large distances, and deep stacks.
    RouteLength,
    /// The moves of `flood-fill`: long logs, and a nearly complete map.
    Moves,
    /// The longest queue of a flood during a run of `flood-fill`.
    Queue,
    /// The furthest that `flood-fill` knows itself to be from the goal.
    Distance,
}

impl Proxy {
    const ALL: [Self; 4] = [Self::RouteLength, Self::Moves, Self::Queue, Self::Distance];

    fn score(self, case: &Case) -> f64 {
        if self == Self::RouteLength {
            return case.route_length.into();
        }
        let (outcome, trace) =
            House::FloodFill.explore(&case.maze, case.start, Rules::default(), 0);
        if self == Self::Moves {
            return outcome.total_moves;
        }
        let mut replay = MappingRun::new(&case.maze, case.start, Rules::default());
        let (interval, mut most) = (outcome.actions as usize / FLOODS_PER_RUN + 1, 0);
        for (index, motion) in trace.motions.iter().enumerate() {
            replay.perform(motion);
            if index % interval == 0
                && let Some(flood) = Flood::new(replay.seen(), replay.run().pose().cell)
            {
                let size = if self == Self::Queue { flood.longest_queue } else { flood.distance };
                most = most.max(size);
            }
        }
        f64::from(most) + MOVE_BONUS * outcome.total_moves
    }
}

#[derive(Clone)]
pub(super) struct Chain {
    objective: Objective,
    case: Case,
    score: f64,
    /// The bot's cost in `case`, if it is known to solve it.
    bot_cost: Option<f64>,
    /// The places that the bot came to in `case`, if the chain climbs its cost.
    seen: Vec<usize>,
}

/// The chains, and how far each goes in a round.
pub(super) struct Search {
    pub(super) chains: Vec<Chain>,
    kind: Kind,
    side: u8,
    /// Whether the bot runs about as quickly as `flood-fill`.
    is_bot_quick: bool,
    seed: u64,
    round: u64,
}

impl Search {
    pub(super) fn new(kind: Kind, side: u8, is_bot_quick: bool, threads: usize, seed: u64) -> Self {
        let random = &mut Random::seed_from_u64(seed);
        let proxies = [Proxy::ALL; 2].into_iter().flatten().map(Objective::Proxy);
        let objectives = proxies.chain(std::iter::repeat(Objective::BotCost));
        let chain = |objective| Chain::new(objective, Case::random(kind, side, random));
        let chains = objectives.take(threads.max(MIN_CHAINS)).map(chain).collect();
        Self { chains, kind, side, is_bot_quick, seed, round: 0 }
    }

    /// Advances chain `index` a round. `run` gives the bot's cost and trace, or `None` on failure.
    pub(super) fn advance(
        &self,
        index: usize,
        stop: &Stop,
        mut run: impl FnMut(&Case) -> Result<Option<(f64, Trace)>, Error>,
    ) -> Result<Chain, Error> {
        let seed = item_seed(item_seed(self.seed, self.round), index as u64);
        let (mut chain, random) = (self.chains[index].clone(), &mut Random::seed_from_u64(seed));
        if index < Proxy::ALL.len() && self.round.is_multiple_of(ROUNDS_PER_RESTART) {
            chain = Chain::new(chain.objective, Case::random(self.kind, self.side, random));
        }
        let [bot_steps, proxy_steps] = if self.is_bot_quick { [32, 16] } else { [1, 160] };
        match chain.objective {
            Objective::BotCost => {
                for _ in 0..bot_steps {
                    let case = match chain.bot_cost {
                        Some(_) => chain.case.mutated(&chain.seen, random),
                        None => Case::random(self.kind, self.side, random),
                    };
                    // The chain's round ends at its first failure, since failing runs can be slow.
                    let Some((cost, trace)) = run(&case)? else { break };
                    if chain.offer(case, cost, self.round, random) {
                        (chain.bot_cost, chain.seen) = (Some(cost), chain.case.seen_in(&trace));
                    }
                }
            }
            Objective::Proxy(proxy) => {
                run(&Case::random(self.kind, self.side, random))?;
                // A route's length takes a tenth as long to compute as a run of `flood-fill`.
                let steps = proxy_steps * if proxy == Proxy::RouteLength { 10 } else { 1 };
                for _ in (0..steps).take_while(|_| !stop.is_requested()) {
                    let case = chain.case.mutated(&[], random);
                    let score = proxy.score(&case);
                    chain.offer(case, score, self.round, random);
                }
                chain.bot_cost = run(&chain.case)?.map(|(cost, _)| cost);
            }
        }
        Ok(chain)
    }

    /// Begins the next round from the `chains` that [`Search::advance`] gave.
    pub(super) fn select(&mut self, chains: Vec<Chain>) {
        (self.chains, self.round) = (chains, self.round + 1);
        if !self.round.is_power_of_two() && !self.round.is_multiple_of(ROUNDS_PER_SELECTION) {
            return;
        }
        let solved = self.chains.iter().filter_map(|chain| Some((chain.bot_cost?, chain.clone())));
        let mut hardest: Vec<_> = solved.collect();
        hardest.sort_by(|a, b| b.0.total_cmp(&a.0));
        hardest.truncate(SURVIVORS);
        let climbers = self.chains.iter_mut().filter(|it| it.objective == Objective::BotCost);
        for (chain, (cost, survivor)) in climbers.zip(hardest.iter().cycle()) {
            *chain = Chain { objective: Objective::BotCost, score: *cost, ..survivor.clone() };
        }
    }
}

impl Chain {
    fn new(objective: Objective, case: Case) -> Self {
        Self { objective, case, score: 0.0, bot_cost: None, seen: Vec::new() }
    }

    /// Moves to `case` if it is better, and now and then if it is a little worse. Says whether it did.
    fn offer(&mut self, case: Case, score: f64, round: u64, random: &mut Random) -> bool {
        let cooled = (round % ROUNDS_PER_COOLING) as f64 / ROUNDS_PER_COOLING as f64;
        let temperature = match self.objective {
            Objective::BotCost => COOLING[0] + (COOLING[1] - COOLING[0]) * cooled,
            Objective::Proxy(Proxy::Queue) => QUEUE_TEMPERATURE,
            Objective::Proxy(_) => TEMPERATURE,
        };
        // Cubing gives a long tail like the usual exponential's, with the same bits everywhere.
        let chance: f64 = random.random();
        let is_taken = score >= self.score * (1.0 - temperature * chance * chance * chance);
        if is_taken {
            (self.case, self.score) = (case, score);
        }
        is_taken
    }
}
