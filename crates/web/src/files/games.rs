//! A record of Labyrinth games.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use maze_arena::batch::{SeatResult, Tally, labels};
use maze_arena::labyrinth::batch::{GameRecord, GameResult, Standings, Summary};
use maze_arena::record::{self, Reader};
use maze_labyrinth::Ending;
use serde::Serialize;
use ts_rs::TS;

use super::listing::{Listing, Paging, Rows};
use super::losses::{Losses, RecordLosses};
use crate::error::{ApiError, Result};
use crate::labyrinth::{Feed, History};

pub(crate) struct Games {
    pub(crate) listing: Listing<Line>,
    pub(crate) summary: Summary,
    losses: Losses,
    /// Caches the game being viewed, since the page requests its frames one after another.
    last_opened: Mutex<Option<(usize, Feed)>>,
}

#[derive(Clone, Serialize, TS)]
#[ts(rename = "GameRow")]
pub(crate) struct Line {
    turns: u32,
    #[ts(type = "Ending")]
    ending: Option<Ending>,
    /// Most games of a file end in one of a few ways, so their lines share this.
    #[serde(serialize_with = "<[Seat]>::serialize")]
    #[ts(as = "Vec<Seat>")]
    seats: Arc<[Seat]>,
    /// The loss of the costliest turn of the bot asked for, or of anyone, once that is analysed.
    loss: Option<f32>,
}

#[derive(PartialEq, Eq, Hash, Serialize, TS)]
struct Seat {
    name: String,
    won: bool,
    ejected: bool,
}

impl Line {
    fn names(&self, wanted: fn(&Seat) -> bool) -> impl Iterator<Item = &str> {
        self.seats.iter().filter(move |seat| wanted(seat)).map(|seat| seat.name.as_str())
    }
}

impl Games {
    pub(super) fn read(reader: Reader) -> Result<Self, record::Error> {
        let mut known = HashSet::new();
        let line = |standings: &Standings, result: GameResult| {
            let seat = |SeatResult { label, score, ejected, .. }| Seat {
                name: label,
                won: score > 0.0,
                ejected: ejected.is_some(),
            };
            let seats: Arc<[Seat]> = standings.seats(&result).into_iter().map(seat).collect();
            known.insert(Arc::clone(&seats));
            let seats = known.get(&seats).cloned().unwrap_or(seats);
            Line { turns: result.turns, ending: result.ending, seats, loss: None }
        };
        let (mut listing, standings) = Listing::read(reader, line)?;
        let summary = standings.summary();
        listing.warnings.extend(summary.warnings.iter().map(|it| maze_arena::as_flags(it)));
        Ok(Self { listing, summary, losses: Losses::default(), last_opened: Mutex::default() })
    }

    pub(crate) fn rows(&self, paging: &Paging) -> Rows<Line> {
        let order: Option<fn(&Line, &Line) -> Ordering> = match paging.sort.as_str() {
            "players" => Some(|a, b| a.names(|_| true).cmp(b.names(|_| true))),
            "winners" => Some(|a, b| a.names(|it| it.won).cmp(b.names(|it| it.won))),
            "ejected" => Some(|a, b| a.names(|it| it.ejected).cmp(b.names(|it| it.ejected))),
            "turns" => Some(|a, b| a.turns.cmp(&b.turns)),
            "ending" => Some(|a, b| a.ending.map(|it| it as u8).cmp(&b.ending.map(|it| it as u8))),
            _ => None,
        };
        let wanted = |line: &Line| {
            let is_wanted = |seat: &Seat| seat.name == paging.bot && !(paging.failed && seat.won);
            paging.bot.is_empty() || line.seats.iter().any(is_wanted)
        };
        let (lines, analysed) = (&self.listing.lines, self.losses.analysed());
        let loss = |entry: usize| {
            let seats = lines[entry].seats.iter().zip(analysed.worst.get(entry)?);
            let own = seats.filter(|(seat, _)| paging.bot.is_empty() || seat.name == paging.bot);
            own.map(|(_, &loss)| loss).reduce(f32::max)
        };
        let is_by_loss = paging.sort == "loss";
        let order = (is_by_loss || order.is_some()).then_some(|a: usize, b: usize| match order {
            Some(order) => order(&lines[a], &lines[b]),
            None => loss(a).partial_cmp(&loss(b)).unwrap_or(Ordering::Equal),
        });
        let mut page =
            self.listing.page(paging, wanted, |it| is_by_loss && loss(it).is_none(), order);
        page.rows.iter_mut().for_each(|(entry, _, line)| line.loss = loss(*entry));
        page
    }

    pub(crate) fn analyse_more(&self) -> Result<RecordLosses> {
        self.losses.extend(&self.listing)
    }

    pub(super) fn game(&self, entry: usize) -> Result<Feed> {
        let mut last_opened = self.last_opened.lock().map_err(ApiError::internal)?;
        if let Some((_, feed)) = last_opened.as_ref().filter(|&&(last, _)| last == entry) {
            return Ok(feed.clone());
        }
        let mut history =
            replay(self.listing.entry(entry)?).map_err(|_| ApiError::changed_file())?;
        history.number = Some(self.listing.number(entry));
        Ok(last_opened.insert((entry, Feed::finished(history))).1.clone())
    }
}

fn replay(record: GameRecord) -> Result<History, String> {
    let (start, transcript) = record.verify()?;
    let mut history = History::new(labels(&record.players), None, start.clone());
    transcript.replay(start).for_each(|(_, answer)| history.push(&answer));
    history.stderr = record.stderr;
    Ok(history)
}
