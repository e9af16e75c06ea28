//! Storing a finished game, and counting it towards the ratings.

use maze_arena::batch::SeatResult;

use super::Seat;
use super::outputs::{Outcome, Private};
use crate::error::Result;
use crate::league::League;
use crate::privacy::HasOutput;
use crate::rules::Rules;
use crate::versions::Version;

/// A game that is ready to be stored.
pub(crate) struct Finished {
    pub(crate) seats: Vec<SeatResult>,
    /// For a mouse: the results of the round's earlier runs, against which it is also rated.
    pub(crate) earlier: Vec<SeatResult>,
    /// For each seat, what only its owner may see.
    pub(crate) outputs: Vec<Option<Private>>,
    /// How much of the game's time each seat took, in seconds.
    pub(crate) seconds: Vec<f64>,
    /// Its line of a record file, without any bot's output.
    record: String,
    /// For a mouse: a key shared by the runs of its round, and how many of them beat it.
    race: Option<(i64, u32)>,
}

impl Finished {
    pub(crate) fn new(mut entry: impl HasOutput, seats: Vec<SeatResult>) -> Result<Self> {
        let outputs = (0..seats.len()).map(|seat| Private::of(&entry, seat));
        let outputs = outputs.collect::<Result<_>>()?;
        entry.keep_output(None);
        let record = serde_json::to_string(&entry)?;
        Ok(Self { seats, earlier: Vec::new(), outputs, seconds: Vec::new(), record, race: None })
    }

    /// Ranks `runs`, which are from one start of one maze, against each other.
    pub(crate) fn race(runs: &mut [Self]) {
        let key = rand::random();
        let placings: Vec<_> = runs.iter().map(|run| run.seats[0].placing).collect();
        for (run, own) in runs.iter_mut().zip(&placings) {
            let better = placings.iter().filter(|it| it.takes_from(*own) > own.takes_from(**it));
            run.race = Some((key, better.count() as u32));
        }
    }

    fn outcome(&self, seat: &SeatResult) -> Outcome {
        let has_lost = self.race.map_or(seat.score == 0.0, |(_, place)| place > 0 || seat.unsolved);
        match seat.ejected {
            Some(_) => Outcome::Ejection,
            None if has_lost => Outcome::Loss,
            None => Outcome::Win,
        }
    }
}

pub(super) fn version_in<'a>(group: &'a [Version], seat: &SeatResult) -> Option<&'a Version> {
    group.iter().find(|version| version.name == seat.label)
}

impl League {
    /// Stores and counts `game`, which `group` played, in one step. If the league's rules are no
    /// longer `rules`, the game is dropped and the result is false.
    pub(crate) fn store(
        &self,
        game: &Finished,
        rules: &Rules,
        group: &[Version],
        deal_group: u32,
    ) -> Result<bool> {
        let version = |seat: &SeatResult| version_in(group, seat).expect("it played").id;
        let transaction = self.transaction()?;
        if self.rules()? != *rules {
            return Ok(false);
        }
        self.insert_game(self.game_count()? + 1, game, group)?;
        for (index, (seat, seconds)) in game.seats.iter().zip(&game.seconds).enumerate() {
            // `seconds` is a moving mean of about the last 20 games.
            let count = "UPDATE versions SET games = games + 1, ejected = ejected + ?1,
                total_score = total_score + ?2,
                seconds = coalesce(seconds + (?3 - seconds) / min(games + 1, 20), ?3) WHERE id = ?4";
            self.execute(count, (seat.ejected.is_some(), seat.score, seconds, version(seat)))?;
            let rivals = game.earlier.iter().chain(&game.seats[..index]);
            for (winner, rival) in rivals.flat_map(|rival| [(seat, rival), (rival, seat)]) {
                let points = winner.placing.takes_from(rival.placing) as i64;
                let add = "INSERT INTO points SELECT ?1, ?2, ?3, ?4 WHERE ?4 > 0
                    ON CONFLICT DO UPDATE SET points = points + ?4";
                self.execute(add, (version(winner), version(rival), deal_group, points))?;
            }
        }
        transaction.commit()?;
        Ok(true)
    }

    /// Stores `game` as the game `id`, without counting it. `group` has all who played.
    pub(super) fn insert_game(&self, id: i64, game: &Finished, group: &[Version]) -> Result<()> {
        let mut seats = Vec::new();
        for (seat, output) in game.seats.iter().zip(&game.outputs) {
            let Version { entrant, number, .. } = *version_in(group, seat).expect("it played");
            let outcome = game.outcome(seat);
            let insert = "INSERT INTO entrant_games VALUES (?, ?, ?)";
            self.execute(insert, (entrant, id, outcome != Outcome::Win))?;
            output.iter().try_for_each(|it| self.keep_output(entrant, id, outcome, it))?;
            let SeatResult { label: name, score, unsolved, ejected, .. } = seat.clone();
            seats.push(Seat { entrant, name, version: number, score, unsolved, ejected });
        }
        let (seats, (race, place)) = (serde_json::to_string(&seats)?, game.race.unzip());
        let insert = "INSERT INTO games (id, seats, record, race, place) VALUES (?, ?, ?, ?, ?)";
        self.execute(insert, (id, seats, &game.record, race, place)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use maze_arena::bot::Stop;
    use maze_arena::stats::WIN;
    use maze_arena::{labyrinth, mouse};
    use maze_mouse::Kind;

    use super::*;
    use crate::round::Round;
    use crate::submission::Source;

    /// Plays and stores one round of `houses`. Gives the wins of each over each, by position.
    fn play_round<const N: usize>(league: &League, houses: [&str; N]) -> [[f64; N]; N] {
        for (position, house) in houses.into_iter().enumerate() {
            league.add(&format!("bot{position}"), Source::House(house)).unwrap();
        }
        let (rules, field) = (league.rules().unwrap(), league.field().unwrap());
        let bots = field.iter().map(|version| version.bot(&league.folder).unwrap());
        let round = Round::new(&rules, bots.collect()).unwrap();
        let store = |game| league.store(&game, &rules, &field, 0).map(|is_kept| assert!(is_kept));
        round.play(round.games(), &Stop::new(), store).unwrap();

        let mut wins = [[0.0; N]; N];
        let query = "SELECT version - 1, rival - 1, points FROM points";
        let rows: Vec<(u8, u8, u32)> = league.select(query, [], |row| row.try_into()).unwrap();
        for (winner, rival, points) in rows {
            wins[usize::from(winner)][usize::from(rival)] = f64::from(points) / WIN as f64;
        }
        wins
    }

    #[test]
    fn each_pair_of_mice_is_scored_once_and_equal_runs_tie() {
        let folder = tempfile::tempdir().unwrap();
        let config = mouse::batch::Config::default().into();
        let league = League::create(folder.path(), &Rules::Mouse { mazes: Kind::Walls, config });
        let league = league.unwrap();
        let wins = play_round(&league, ["flood-fill", "flood-fill", "random"]);
        assert_eq!(wins, [[0.0, 0.5, 1.0], [0.5, 0.0, 1.0], [0.0; 3]]);
        let results = |run| league.rivals(run).unwrap().into_iter().map(|rival| rival.result);
        assert!(results(1).eq(["tied", "won"]) && results(3).eq(["lost", "lost"]));
    }

    #[test]
    fn equal_players_share_the_wins_of_a_round_equally() {
        let folder = tempfile::tempdir().unwrap();
        let rules = Rules::Labyrinth { config: labyrinth::batch::Config::default() };
        let league = League::create(folder.path(), &rules).unwrap();
        assert_eq!(play_round(&league, ["euclid"; 2]), [[0.0, 1.0], [1.0, 0.0]]);
        assert_eq!(league.game_count().unwrap(), 2);
    }
}
