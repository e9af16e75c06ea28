//! What a game or a run counts for, and which parts of its record are private.

use maze_arena::batch::Tally;
use maze_arena::bot::LogEntry;
use maze_arena::labyrinth::batch::{GameRecord, GameRow, Standings};
use maze_arena::mouse::batch::{RunRecord, RunRow, Scoreboard};
use maze_arena::stats::{WIN, points_taken};
use maze_mouse::{Ending, Until};

use crate::games::{Points, Seat};
use crate::rules::Rules;

/// A game's tally, as a league reads it.
pub(crate) trait Scoring: Tally<Entry: Clone> {
    /// The deal or maze of `row`, and the start. Results are compared only if both are the same.
    fn deal(row: &Self::TableRow) -> (u64, u8);

    /// How each bot did. Its version is left at 0.
    fn seats(row: &Self::TableRow, rules: &Rules) -> Vec<Seat>;

    /// The points that `seats` settle, given the `earlier` seats of their deal.
    fn points(seats: &[Seat], earlier: &[Seat]) -> Vec<Points>;

    /// Removes every bot's output from `entry`, but that of the seat `owner`, and gives that as text.
    fn keep_output(entry: &mut Self::Entry, owner: Option<usize>) -> String;
}

impl Scoring for Standings {
    fn deal(row: &GameRow) -> (u64, u8) {
        (row.deal, 0)
    }

    fn seats(row: &GameRow, _: &Rules) -> Vec<Seat> {
        let seat = |name: &String| {
            let score =
                if row.winners.contains(name) { 1.0 / row.winners.len() as f64 } else { 0.0 };
            let ejection = row.ejected.iter().position(|ejected| ejected == name);
            let ejected = ejection.map(|ejection| row.reasons[ejection].to_string());
            Seat { name: name.clone(), version: 0, score, unsolved: false, ejected }
        };
        row.players.iter().map(seat).collect()
    }

    fn points(seats: &[Seat], _: &[Seat]) -> Vec<Points> {
        let shares: Vec<u64> = seats.iter().map(|seat| in_points(seat.score)).collect();
        let won = |(winner, rival, points)| Points::new(&seats[winner], &seats[rival], points);
        points_taken(&shares).map(won).collect()
    }

    fn keep_output(game: &mut GameRecord, owner: Option<usize>) -> String {
        game.stderr.retain(|entry| owner.is_some() && entry.seat == owner);
        let mut reason = None;
        for ejection in &mut game.ejections {
            if Some(ejection.seat) == owner {
                reason = Some(format!(
                    "{} in {}: {}",
                    ejection.reason, ejection.method, ejection.detail
                ));
            } else {
                ejection.detail = "only its owner sees more".to_owned();
            }
        }
        output(reason.as_deref(), &game.stderr)
    }
}

impl Scoring for Scoreboard {
    fn deal(row: &RunRow) -> (u64, u8) {
        (row.maze_index, row.start_index)
    }

    fn seats(row: &RunRow, rules: &Rules) -> Vec<Seat> {
        let ending = row.outcome.ending;
        let is_ejected = match ending {
            Ending::Goal | Ending::Over => false,
            Ending::Exit | Ending::Limit => row.outcome.actions == 0,
            _ => true,
        };
        let ejected = is_ejected.then(|| ending.name().to_owned());
        let (score, unsolved) = (run_score(row, rules), !row.outcome.is_solved());
        vec![Seat { name: row.bot.clone(), version: 0, score, unsolved, ejected }]
    }

    /// Of two runs from one start, a solved one wins, and else the lower score.
    fn points(seats: &[Seat], earlier: &[Seat]) -> Vec<Points> {
        let pairs = seats
            .iter()
            .flat_map(|new| earlier.iter().flat_map(move |old| [(new, old), (old, new)]));
        let cost = |run: &Seat| if run.unsolved { f64::INFINITY } else { run.score };
        let share = |one, other| if cost(one) == cost(other) { WIN / 2 } else { WIN };
        let won = pairs.filter(|(one, other)| cost(one) <= cost(other));
        won.map(|(winner, rival)| Points::new(winner, rival, share(winner, rival))).collect()
    }

    fn keep_output(run: &mut RunRecord, owner: Option<usize>) -> String {
        if owner.is_none() {
            (run.row.message, run.replies) = (None, None);
            (run.trace.drawings, run.trace.drawings_cut) = (Vec::new(), None);
            run.stderr.clear();
        }
        output(run.row.message.as_deref(), &run.stderr)
    }
}

/// The figure by which `maze mouse run` would judge it.
fn run_score(row: &RunRow, rules: &Rules) -> f64 {
    let Rules::Mouse { config, .. } = rules else { return row.cost };
    let has_speed_runs = config.until == Until::Exit && config.contest.is_none();
    row.outcome.score.filter(|_| has_speed_runs).unwrap_or(row.cost)
}

fn in_points(share: f64) -> u64 {
    (share * WIN as f64).round() as u64
}

impl Points {
    fn new(winner: &Seat, rival: &Seat, points: u64) -> Self {
        Self { winner: winner.name.clone(), rival: rival.name.clone(), points }
    }
}

/// A failure quotes the end of the standard error itself.
fn output(failure: Option<&str>, stderr: &[LogEntry]) -> String {
    failure.map_or_else(|| stderr.iter().map(|entry| &*entry.text).collect(), str::to_owned)
}
