//! A record's standings, as the page is sent them.

use maze_arena::batch::{Standing, sort_by_rank};
use maze_arena::labyrinth::batch as games;
use maze_arena::mouse::batch::{self as runs, Measure, Verdict};
use maze_mouse::contest::Scoring;
use serde::Serialize;
use ts_rs::TS;

use super::runs::Runs;

#[derive(Serialize, TS)]
pub(crate) struct GameFigures {
    /// Which of two bots is stronger, as a sentence.
    verdict: Option<String>,
    /// Best first.
    bots: Vec<Standing>,
}

impl GameFigures {
    pub(crate) fn new(summary: &games::Summary) -> Self {
        let mut bots: Vec<_> = summary.bots.iter().map(|bot| bot.standing.clone()).collect();
        sort_by_rank(&mut bots, |bot| (bot.rank, bot.rating));
        Self { verdict: summary.verdict.clone(), bots }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RunFigures {
    #[ts(type = "'moves' | 'score' | 'contest'")]
    measure: Measure,
    /// The rules and the robot, as `--contest` takes them.
    contest: Option<String>,
    /// The chance that a reading is wrong.
    misread: Option<f64>,
    /// Whether a score adds up from a run, its search and its touches.
    has_parts: bool,
    bots: Vec<ExplorerFigures>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ExplorerFigures {
    standing: Standing,
    /// In how many runs it reached a goal, or finished a run of the contest.
    solved: u64,
    /// Its mean moves, or the mean seconds of its best runs in contests.
    mean_result: Option<f64>,
    /// The least that was possible in the same runs.
    mean_best: Option<f64>,
    /// How it compares with the first bot, unless it is that.
    #[ts(type = "'better' | 'worse' | 'unclear' | null")]
    verdict: Option<Verdict>,
    /// For the plot: the best that is possible in a run, its result and its entry.
    points: Vec<(f64, Option<f64>, usize)>,
}

impl RunFigures {
    pub(crate) fn new(record @ Runs { summary, .. }: &Runs) -> Self {
        let figures = |bot: &runs::BotSummary| {
            let (mean_result, mean_best) = match &bot.contest {
                Some(contest) => (contest.mean_best_run, contest.mean_fastest),
                None => (bot.mean_moves, bot.mean_shortest),
            };
            let (standing, solved, verdict) = (bot.standing.clone(), bot.solved, bot.verdict);
            let points = record.points(&bot.label);
            ExplorerFigures { standing, solved, mean_result, mean_best, verdict, points }
        };
        let contest = summary.contest.map(|it| it.to_string());
        let bots = summary.bots.iter().map(figures).collect();
        let has_parts = summary.contest.is_some_and(|it| it.scoring() != Scoring::Mms);
        Self { measure: summary.measure, contest, has_parts, misread: summary.misread, bots }
    }
}
