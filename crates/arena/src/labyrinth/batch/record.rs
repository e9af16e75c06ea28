//! One game as a line of a record file.

use maze_labyrinth::{Answer, Ending, Fault, FaultKind, Game, Method, Transcript};
use serde::{Deserialize, Serialize};

use super::call_times::CallTimes;
use super::notation::{Dealt, read_turns, write_turns};
use crate::batch::Copies;
use crate::bot::LogEntry;
use crate::labyrinth::remote::{FinishedGame, Hosted};
use crate::record::{Entry, GameKind, agree};

/// A finished game: its result, and all that is needed to play it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its index in its match, from 0. A game played on its own has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// Which of the match's deals it is, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<u64>,
    /// The players' names, by seat.
    pub players: Vec<String>,
    /// The winners' seats.
    pub winners: Vec<usize>,
    /// How many `take-turn` calls were made.
    pub turns: u32,
    /// Why play stopped.
    pub ending: Option<Ending>,
    /// Who was ejected, earliest first.
    pub ejections: Vec<EjectionRecord>,
    /// The call times of the players that are not house players.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub call_times: Vec<CallTimes>,
    /// What the commands wrote to standard error, seat by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<LogEntry>,
    /// Its number and its players' ids, if a server hosted it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hosted: Option<Hosted>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dealt: Option<Dealt>,
    /// The start, when it is not a fresh deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saved: Option<Box<Game>>,
    moves: String,
    /// Set by [`Entry::migrate`]. No line can claim it.
    #[serde(skip)]
    has_first_release_rules: bool,
}

/// A player's ejection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EjectionRecord {
    /// The ejected player's seat.
    pub seat: usize,
    /// The call in which it failed.
    pub method: Method,
    /// The kind of failure.
    pub reason: FaultKind,
    /// What happened, for the bot's author. It may quote the bot, on several lines.
    pub detail: String,
    /// The number of calls before it in the game. `None` for an illegal turn, which a replay finds.
    call: Option<u32>,
}

impl Entry for GameRecord {
    const GAME: GameKind = GameKind::Labyrinth;

    /// Decides whether this line follows the rules of release 0.1.0, since a later release may have
    /// appended it. It does if it has no newer field, and does not replay by the current rules.
    fn migrate(&mut self) {
        let has_later_field = self.hosted.is_some()
            || !self.stderr.is_empty()
            || self.call_times.iter().any(|times| times.start_up.is_some());
        self.has_first_release_rules = !has_later_field && self.ejected_unplayed().is_err();
    }
}

impl From<FinishedGame> for GameRecord {
    fn from(FinishedGame { names, start, transcript, end, stderr }: FinishedGame) -> Self {
        Self { stderr, ..Self::new(names, &start, &transcript, &end) }
    }
}

impl GameRecord {
    /// The record of a game played on its own, from `start` to `end`. `start` is a fresh deal or a
    /// saved state, before any call has been answered.
    pub fn new(players: Vec<String>, start: &Game, transcript: &Transcript, end: &Game) -> Self {
        let dealt = Dealt::of(start);
        let is_dealt = dealt.game_without_gems().is_ok_and(|it| it.with_standard_gems() == *start);
        let record = Self::of_deal(players, dealt, transcript, end);
        if is_dealt {
            return record;
        }
        Self { dealt: None, saved: Some(Box::new(start.clone())), ..record }
    }

    pub(super) fn of_deal(
        players: Vec<String>,
        dealt: Dealt,
        transcript: &Transcript,
        end: &Game,
    ) -> Self {
        Self {
            index: None,
            deal: None,
            players,
            winners: end.winners().collect(),
            turns: end.turns(),
            ending: end.ending(),
            ejections: EjectionRecord::all(end, transcript),
            call_times: Vec::new(),
            stderr: Vec::new(),
            hosted: None,
            dealt: Some(dealt),
            saved: None,
            moves: write_turns(transcript.turns()),
            has_first_release_rules: false,
        }
    }

    /// Its number in its match, or on its server.
    pub fn number(&self) -> Option<u64> {
        self.index.or(self.hosted.as_ref().map(|hosted| hosted.number))
    }

    /// Replays the game, and returns its start and the players' answers. Fails, naming the
    /// difference, if the result is not the recorded one.
    pub fn verify(&self) -> Result<(Game, Transcript), String> {
        let (transcript, start) = (self.transcript()?, self.start()?);
        self.verify_from(start.clone(), &transcript)?;
        Ok((if self.dealt.is_some() { start.with_standard_gems() } else { start }, transcript))
    }

    /// As [`Self::verify`], but gives the seats that were ejected before they had played a legal turn.
    pub(super) fn ejected_unplayed(&self) -> Result<Vec<usize>, String> {
        self.verify_from(self.start()?, &self.transcript()?)
    }

    /// A hash of the players and the start, for detecting duplicate games.
    pub(super) fn identity(&self) -> u64 {
        let saved = self.saved.as_ref().map(|game| serde_json::json!(game).to_string());
        Copies::identity((&self.players, &self.dealt, saved))
    }

    fn transcript(&self) -> Result<Transcript, String> {
        let fault = |it: &EjectionRecord| Some((it.call?, Fault::new(it.reason, &it.detail)));
        let faults = self.ejections.iter().filter_map(fault).collect();
        Ok(Transcript::new(read_turns(&self.moves)?, faults))
    }

    fn start(&self) -> Result<Game, String> {
        let start = match (&self.dealt, &self.saved) {
            (Some(dealt), None) => dealt.game_without_gems()?,
            (None, Some(saved)) => Game::clone(saved),
            _ => return Err("a game must start either \"dealt\" or \"saved\"".to_owned()),
        };
        Ok(if self.has_first_release_rules { start.with_first_release_rules() } else { start })
    }

    /// Verifies the replay from `start`. Returns the seats ejected before their first legal turn.
    fn verify_from(&self, start: Game, transcript: &Transcript) -> Result<Vec<usize>, String> {
        agree("players", self.players.len(), start.seats())?;
        if self.call_times.iter().any(|times| times.seat >= start.seats()) {
            return Err("call_times has a seat that the game has not".to_owned());
        }
        if self.stderr.iter().any(|entry| entry.seat.is_none_or(|seat| seat >= start.seats())) {
            return Err("stderr has a seat that the game has not".to_owned());
        }
        let mut replay = transcript.replay(start);
        let mut unplayed: Vec<usize> = self.ejections.iter().map(|it| it.seat).collect();
        while !unplayed.is_empty()
            && let Some((seat, answer)) = replay.next()
        {
            let is_ejected = replay.game().ejections().last().is_some_and(|it| it.seat == seat);
            if matches!(answer, Answer::Turn(_)) && !is_ejected {
                unplayed.retain(|&other| other != seat);
            }
        }
        let end = replay.finish().map_err(|error| error.to_string())?;
        // The wording of an ejection may change from release to release.
        let ejected = end.ejections().iter().map(|it| (it.seat, it.method, it.fault.kind));
        let recorded = self.ejections.iter().map(|it| (it.seat, it.method, it.reason));
        agree("ejections", recorded.collect::<Vec<_>>(), ejected.collect())?;
        agree("winners", &self.winners, &end.winners().collect())?;
        agree("turns", self.turns, end.turns())?;
        agree("ending", self.ending, end.ending())?;
        Ok(unplayed)
    }
}

impl EjectionRecord {
    fn all(end: &Game, transcript: &Transcript) -> Vec<Self> {
        let mut faults = transcript.faults().iter().peekable();
        let records = end.ejections().iter().map(|ejection| Self {
            seat: ejection.seat,
            method: ejection.method,
            reason: ejection.fault.kind,
            detail: ejection.fault.detail.clone(),
            call: faults.next_if(|(_, fault)| *fault == ejection.fault).map(|&(call, _)| call),
        });
        records.collect()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;
    use std::path::Path;

    use maze_labyrinth::{Deal, Euclid, Player, Size, StrategyPlayer};

    use super::*;
    use crate::record::{LineStart, Reader};

    /// Plays up to `calls` calls. The one with the number `failing` is a crash.
    fn play(start: &Game, calls: usize, failing: usize) -> (Game, Transcript) {
        let (mut game, mut transcript) = (start.clone(), Transcript::default());
        let mut players = vec![StrategyPlayer::new("euclid", Euclid); start.seats()];
        for number in 0..calls {
            let Some((seat, call)) = game.due() else { break };
            let answer = if number == failing {
                Answer::Failed(Fault::new(FaultKind::Crash, "as planned"))
            } else {
                players[seat].call(call)
            };
            game.answer(&answer);
            transcript.push(&answer);
        }
        (game, transcript)
    }

    #[test]
    fn dealt_and_saved_games_replay_whichever_call_fails() {
        let dealt = Deal::new(Size::STANDARD, 3, 2).unwrap().game(1);
        let saved = Game::new(play(&dealt, 8, usize::MAX).0.to_setup()).unwrap();
        for (start, failing) in
            [&dealt, &saved].into_iter().flat_map(|it| (0..60).map(move |n| (it, n)))
        {
            let (end, transcript) = play(start, usize::MAX, failing);
            let record = GameRecord::new(vec![String::new(); 3], start, &transcript, &end);
            let line = serde_json::to_string(&record).unwrap();
            assert_eq!(line.contains("\"saved\""), *start == saved);
            let read: GameRecord = serde_json::from_str(&line).unwrap();
            let (read_start, read_transcript) = read.verify().unwrap();
            assert_eq!(read_transcript.replay(read_start).finish(), Ok(end));
        }
    }

    #[test]
    fn a_player_has_played_once_its_first_turn_is_over() {
        let start = Deal::new(Size::STANDARD, 2, 7).unwrap().game(1);
        // Two calls of `setup` come before the turns.
        for (failing, unplayed) in [(0, vec![0]), (1, vec![1]), (2, vec![0]), (20, vec![])] {
            let (end, transcript) = play(&start, usize::MAX, failing);
            let record = GameRecord::new(vec![String::new(); 2], &start, &transcript, &end);
            assert_eq!((record.ejections.len(), record.ejected_unplayed()), (1, Ok(unplayed)));
        }
    }

    /// Release 0.1.0 wrote this. It played a second round after the only mover was ejected.
    #[test]
    fn only_a_line_of_the_first_release_is_held_to_its_rules() {
        let line = r#"{"players":["mover","passer"],"winners":[1],"turns":3,"ending":"nobody-moved",
            "ejections":[{"seat":0,"method":"setup","reason":"disconnected","detail":"","call":3}],
            "dealt":{"board":"├┌┌┼─ ┬┌┐┴│ └┴┤┬┼ ┴┴├┬┴ ┼┬┘││","spare":"┼","homes":[[1,3],[1,1]],
            "first_goals":[[1,1],[3,1]],"extra_goals":[]},"moves":"0R0:1,1 pass pass"}"#;
        let today = line.replace("pass pass", "pass").replace(r#""turns":3"#, r#""turns":2"#);
        let rounds = |program: &str, line: &str| {
            let header = r#""format":"maze-arena","version":1,"game":"labyrinth","settings":null"#;
            let file = format!("{{{program}{header}}}\n{}\n", line.replace('\n', ""));
            let mut reader = Reader::new(Path::new("games"), Cursor::new(&file)).unwrap();
            let at = LineStart { line: 2, offset: file.find('\n').unwrap() as u64 + 1 };
            let (start, transcript) = reader.entry_at::<GameRecord>(at).unwrap().verify().ok()?;
            Some(transcript.replay(start).finish().unwrap().round())
        };
        assert_eq!([line, &today].map(|it| rounds("", it)), [Some(2), Some(1)]);
        let later_release = r#""program":"maze 0.2.0","#;
        assert_eq!([line, &today].map(|it| rounds(later_release, it)), [None, Some(1)]);

        let later_field = r#""stderr":[{"seat":0,"after":0,"text":"hi"}],"moves""#;
        let added_later = [line, &today].map(|it| it.replace(r#""moves""#, later_field));
        assert_eq!(added_later.map(|it| rounds("", &it)), [None, Some(1)]);
        assert_eq!(rounds("", &line.replace(r#""winners":[1]"#, r#""winners":[0]"#)), None);
    }
}
