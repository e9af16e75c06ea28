//! The figures of a record's summary that the page shows.

use maze_arena::labyrinth::batch as games;
use maze_arena::mouse::batch::{self as runs, Verdict};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct GameFigures {
    /// Which of two bots is stronger, as a sentence.
    verdict: Option<String>,
    /// By rank.
    bots: Vec<PlayerFigures>,
}

#[derive(Serialize, TS)]
struct PlayerFigures {
    label: String,
    games: u64,
    score: Option<f64>,
    interval: Option<[f64; 2]>,
    rating: Option<f64>,
    ejected: u64,
}

impl GameFigures {
    pub(crate) fn new(summary: &games::Summary) -> Self {
        let mut ranked: Vec<_> = summary.bots.iter().collect();
        ranked.sort_by_key(|bot| bot.rank.unwrap_or(usize::MAX));
        let bots = ranked.into_iter().map(|bot| PlayerFigures {
            label: bot.label.clone(),
            games: bot.games,
            score: bot.score,
            interval: bot.score_interval,
            rating: bot.rating,
            ejected: bot.ejected,
        });
        Self { verdict: summary.verdict.clone(), bots: bots.collect() }
    }
}

/// Its means are in moves, or for contests in seconds.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExplorerFigures {
    label: String,
    runs: u64,
    /// In how many it reached a goal, or finished a run of the contest.
    solved: u64,
    is_contest: bool,
    /// The mean score of its contests, or else the mean cost of all its runs.
    score: Option<f64>,
    mean_result: Option<f64>,
    mean_best: Option<f64>,
    /// How it compares with the first bot, unless it is that.
    verdict: Option<&'static str>,
}

impl ExplorerFigures {
    pub(crate) fn new(bot: &runs::BotSummary) -> Self {
        let (solved, score, mean_result, mean_best) = match &bot.contest {
            Some(it) => (it.finished, Some(it.mean_score), it.mean_best_run, it.mean_fastest),
            None => (bot.solved, bot.mean_cost, bot.mean_moves, bot.mean_shortest),
        };
        let verdict = bot.verdict.map(|verdict| match verdict {
            Verdict::Better => "Better than",
            Verdict::Worse => "Worse than",
            Verdict::Unclear => "Not told apart from",
        });
        let (label, runs, is_contest) = (bot.label.clone(), bot.runs, bot.contest.is_some());
        Self { label, runs, solved, is_contest, score, mean_result, mean_best, verdict }
    }
}
