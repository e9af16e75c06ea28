//! A game's log for the page: its players, their turns and the result.

use maze_labyrinth::{Color, Ending, Game, Slide};
use serde::Serialize;
use ts_rs::TS;

use super::board_view::SlideView;
use super::history::{History, Step};
use crate::output::Output;

/// A game's players, and its steps from some frame on.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Log {
    /// The game's number in its record, if it is from one.
    number: Option<u64>,
    rows: u8,
    columns: u8,
    slides: Vec<SlideView>,
    players: Vec<Player>,
    human: Option<usize>,
    version: usize,
    /// The seat whose answer the referee is waiting for, to any call.
    waiting_for: Option<usize>,
    awaits_human: bool,
    /// Whether more may yet happen.
    live: bool,
    steps: Vec<Step>,
    result: Option<GameResult>,
    warning: Option<String>,
    /// Empty until the game is over.
    stderr: Vec<Output>,
}

#[derive(Serialize, TS)]
struct Player {
    name: String,
    #[ts(type = "string")]
    color: Color,
    ejection: Option<String>,
}

#[derive(Serialize, TS)]
struct GameResult {
    winners: Vec<usize>,
    #[ts(type = "Ending")]
    ending: Ending,
    reason: WinReason,
}

/// What set the winners apart from the other survivors.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum WinReason {
    Home,
    Survival,
    Treasures,
    Distance,
}

impl Log {
    pub(crate) fn new(history: &History, since: usize, live: bool) -> Self {
        let size = history.start().state().board().size();
        let ejections = history.now().ejections();
        let players = history.start().players().map(|(seat, avatar, _)| Player {
            name: history.names[seat].clone(),
            color: avatar.color,
            ejection: ejections.iter().find(|why| why.seat == seat).map(ToString::to_string),
        });
        Self {
            number: history.number,
            rows: size.rows(),
            columns: size.columns(),
            slides: Slide::all(size).map(Into::into).collect(),
            players: players.collect(),
            human: history.human,
            version: history.version(),
            waiting_for: history.now().due().map(|(seat, _)| seat),
            awaits_human: history.awaits_human(),
            stderr: if history.is_over() { history.output() } else { Vec::new() },
            warning: history.warning.clone(),
            live: live && !history.is_over(),
            steps: history.steps().get(since..).unwrap_or_default().to_vec(),
            result: history.now().ending().filter(|_| history.is_over()).map(|ending| GameResult {
                winners: history.now().winners().collect(),
                ending,
                reason: WinReason::of(history.now()),
            }),
        }
    }
}

impl WinReason {
    fn of(game: &Game) -> Self {
        let won = |seat| game.winners().any(|winner| winner == seat);
        let progress = || game.players().map(|(seat, _, progress)| (seat, progress));
        let Some((_, winner)) = progress().find(|&(seat, _)| won(seat)) else {
            return Self::Survival;
        };
        if winner.finished {
            Self::Home
        } else if game.players().len() == 1 {
            Self::Survival
        } else if progress().filter(|(_, other)| other.treasures() == winner.treasures()).count()
            == 1
        {
            Self::Treasures
        } else {
            Self::Distance
        }
    }
}
