//! A record of runs through hidden mazes.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use maze_arena::batch::Tally;
use maze_arena::mouse::batch::{RunRecord, RunRow, Scoreboard, Summary};
use maze_arena::record::{self, Reader};
use serde::Serialize;
use ts_rs::TS;

use super::listing::{Listing, Paging, Rows};
use crate::error::{ApiError, Result};
use crate::mouse::FinishedRun;

/// As many as a batch can have bots.
const MAX_RIVALS: usize = 64;

pub(crate) struct Runs {
    pub(crate) listing: Listing<RunRow>,
    pub(crate) summary: Summary,
}

/// One bot's points on the plot: the shortest, its moves if it arrived, and the entry. Of the runs
/// that fall on one point, the first stands for all.
#[derive(Serialize, TS)]
pub(crate) struct Series {
    bot: String,
    points: Vec<(u32, Option<f64>, usize)>,
}

impl Runs {
    pub(super) fn read(reader: Reader) -> Result<Self, record::Error> {
        let to_line = |record: &RunRecord| RunRow { message: None, ..record.row.clone() };
        let (listing, scores) = Listing::read::<Scoreboard>(reader, to_line, |row| row)?;
        Ok(Self { listing, summary: scores.summary() })
    }

    pub(crate) fn rows(&self, paging: &Paging) -> Rows<RunRow> {
        let order: Option<fn(&RunRow, &RunRow) -> Ordering> = match paging.sort.as_str() {
            "bot" => Some(|a, b| a.bot.cmp(&b.bot)),
            "maze" => Some(|a, b| a.maze.cmp(&b.maze)),
            "start" => Some(|a, b| a.start.cmp(&b.start)),
            "ending" => Some(|a, b| a.outcome.ending.cmp(&b.outcome.ending)),
            "moves" => Some(|a, b| moves(a).total_cmp(&moves(b))),
            "shortest" => Some(|a, b| a.shortest.cmp(&b.shortest)),
            "detour" => Some(|a, b| detour(a).total_cmp(&detour(b))),
            _ => None,
        };
        let wanted = |row: &RunRow| paging.bot.is_empty() || row.bot == paging.bot;
        self.listing.page(paging, wanted, order)
    }

    /// A series for each bot of the summary.
    pub(crate) fn plot(&self) -> Vec<Series> {
        let mut by_bot: HashMap<&str, BTreeMap<_, _>> = HashMap::new();
        for (entry, row) in self.listing.lines.iter().enumerate() {
            if let Some(shortest) = row.shortest {
                let points = by_bot.entry(&row.bot).or_default();
                let point = (shortest, row.outcome.moves, entry);
                points.entry((shortest, moves(row).to_bits())).or_insert(point);
            }
        }
        let series = self.summary.bots.iter().map(|bot| Series {
            bot: bot.label.clone(),
            points: by_bot.remove(bot.label.as_str()).unwrap_or_default().into_values().collect(),
        });
        series.collect()
    }

    pub(crate) fn run(&self, entry: usize) -> Result<FinishedRun> {
        let record: RunRecord = self.listing.entry(entry)?;
        record.verify().map_err(|_| ApiError::changed_file())?;
        let RunRecord { row, layout, trace } = record;
        let RunRow { bot, maze, outcome, message, .. } = row;
        Ok(FinishedRun { bot, maze_name: maze, maze: layout, outcome, trace, message })
    }

    /// The bot and the entry of each other run from the same start.
    pub(crate) fn rivals(&self, entry: usize) -> Result<Vec<(String, usize)>> {
        let run = self.listing.lines.get(entry).ok_or_else(|| ApiError::not_found("run"))?;
        let rivals = self.listing.lines.iter().enumerate().filter(|&(other, rival)| {
            other != entry
                && (rival.maze_index, &rival.start, &rival.maze)
                    == (run.maze_index, &run.start, &run.maze)
        });
        Ok(rivals.take(MAX_RIVALS).map(|(other, rival)| (rival.bot.clone(), other)).collect())
    }
}

/// A run that never arrives is the longest of all.
fn moves(row: &RunRow) -> f64 {
    row.outcome.moves.unwrap_or(f64::INFINITY)
}

fn detour(row: &RunRow) -> f64 {
    moves(row) - f64::from(row.shortest.unwrap_or_default())
}
