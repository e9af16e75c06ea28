//! The referee's state machine: whose call is due, what an answer does, and who has won.

mod call;
mod setup;

use std::cmp::Reverse;
use std::collections::VecDeque;

pub use call::{Answer, Call};
pub use setup::{Ending, Progress, Round, Setup};

use crate::avatar::Avatar;
use crate::fault::{Ejection, Fault, FaultKind, Method};
use crate::geometry::Coordinate;
use crate::state::{BySeat, SetupError, State};
use crate::turn::Turn;

/// A whole game, secrets included. It does no I/O: [`Game::due`] says which call to make, and
/// [`Game::answer`] applies the player's answer.
///
/// Players are known by their *seat*: their index in the order of play at the start.
/// The JSON form is a referee's state, from which the game resumes exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    state: State,
    /// The players still in the game, in the same order as `state.seated()`.
    survivors: BySeat<Survivor>,
    goals: VecDeque<Coordinate>,
    round: Round,
    phase: Phase,
    /// The index of the survivor whose call is due.
    cursor: usize,
    ejections: Vec<Ejection>,
    turns: u32,
    first_release_rules: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Survivor {
    seat: usize,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    FirstGoal,
    Turn,
    NextGoal,
    Outcome,
    Over,
}

impl Game {
    /// Checks `setup` and starts a game from it. The first calls tell each player its goal.
    #[inline]
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let Setup { board, spare, last, players, goals, round } = setup;
        let avatars = players.iter().map(|&(avatar, _)| avatar);
        let survivors = players.iter().enumerate();
        let mut game = Self {
            state: State::new(board, spare, avatars, last)?,
            survivors: survivors
                .map(|(seat, &(_, progress))| Survivor { seat, progress })
                .collect(),
            goals: goals.into(),
            round,
            phase: Phase::FirstGoal,
            cursor: 0,
            ejections: Vec::new(),
            turns: 0,
            first_release_rules: false,
        };
        game.proceed_to(0);
        Ok(game)
    }

    /// All that is needed to resume from here, with the next player to move listed first.
    pub fn to_setup(&self) -> Setup {
        let mut players: Vec<_> =
            self.players().map(|(_, &avatar, &progress)| (avatar, progress)).collect();
        match self.phase {
            Phase::Turn => players.rotate_left(self.cursor),
            Phase::NextGoal => players.rotate_left(self.cursor + 1),
            Phase::FirstGoal | Phase::Outcome | Phase::Over => {}
        }
        Setup {
            board: self.state.board().clone(),
            spare: self.state.spare(),
            last: self.state.last(),
            players,
            goals: self.goals.iter().copied().collect(),
            round: self.round,
        }
    }

    /// This game with the gems that every dealt game starts with.
    pub fn with_standard_gems(self) -> Self {
        Self { state: self.state.with_standard_gems(), ..self }
    }

    /// This game under the rules of release 0.1.0, to replay its records. There, a move kept the game
    /// going even if its player was then ejected, and only `collected` counted as treasures.
    pub fn with_first_release_rules(self) -> Self {
        Self { first_release_rules: true, ..self }
    }

    /// The seat to call next, and the call; none once the game is over.
    #[inline]
    pub fn due(&self) -> Option<(usize, Call<'_>)> {
        let Survivor { seat, progress: Progress { goal, won, .. } } =
            *self.survivors.get(self.cursor)?;
        let call = match self.phase {
            Phase::FirstGoal => Call::Setup { state: Some(&self.state), goal },
            Phase::Turn => Call::TakeTurn(&self.state),
            Phase::NextGoal => Call::Setup { state: None, goal },
            Phase::Outcome => Call::Win(won),
            Phase::Over => return None,
        };
        Some((seat, call))
    }

    /// Applies the answer to the call that is [due](Game::due). A failure, an illegal turn or an
    /// answer of the wrong kind ejects the player.
    #[inline]
    pub fn answer(&mut self, answer: &Answer) {
        let Some((_, call)) = self.due() else { return };
        let method = call.method();
        self.turns += u32::from(method == Method::TakeTurn);
        match (method, answer) {
            (Method::TakeTurn, &Answer::Turn(turn)) => self.play(turn),
            (Method::Setup | Method::Win, Answer::Done) => self.proceed_to(self.cursor + 1),
            (_, Answer::Failed(fault)) => self.eject(method, fault.clone()),
            _ => self.eject(method, Fault::new(FaultKind::BadReply, "it answers another call")),
        }
    }

    /// The public state, as the player whose call is due sees it.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The seat, avatar and progress of each player still in the game, by seat.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (usize, &Avatar, &Progress)> + Clone {
        let pairs = self.survivors.iter().zip(self.state.seated());
        pairs.map(|(survivor, avatar)| (survivor.seat, avatar, &survivor.progress))
    }

    /// The number of players at the start.
    pub fn seats(&self) -> usize {
        self.survivors.len() + self.ejections.len()
    }

    /// The extra goals still to be handed out, the next one first.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Coordinate> {
        self.goals.iter().copied()
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.round.number
    }

    /// The round after which play stops.
    pub fn last_round(&self) -> u32 {
        self.round.last
    }

    /// Sets the last round, clamped between the current round and [`Round::LAST`].
    #[inline]
    pub fn set_last_round(&mut self, last: u32) {
        self.round.last = last.clamp(self.round.number, Round::LAST);
    }

    /// How many `take-turn` calls were made, passes and failures included.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// Why play stopped, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.round.ending
    }

    /// The winners' seats, in order. They are final only once nothing is [due](Game::due), since a
    /// winner that fails its `win` call is ejected.
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone {
        let is_over = self.round.ending.is_some();
        self.survivors.iter().filter(move |it| is_over && it.progress.won).map(|it| it.seat)
    }

    /// Those ejected so far, earliest first.
    pub fn ejections(&self) -> &[Ejection] {
        &self.ejections
    }

    #[inline]
    fn play(&mut self, turn: Turn) {
        if let Err(rule) = self.state.play(turn) {
            return self.eject(Method::TakeTurn, Fault::new(FaultKind::IllegalTurn, rule));
        }
        let progress = &mut self.survivors[self.cursor].progress;
        (progress.played, progress.passed) = (true, turn == Turn::Pass);
        self.round.anyone_moved |= !progress.passed;
        match turn {
            Turn::Move(walk) if walk.to == progress.goal => self.reach_goal(),
            _ => self.start_turn(self.cursor + 1),
        }
    }

    #[inline]
    fn reach_goal(&mut self) {
        let home = self.state.seated()[self.cursor].home;
        let progress = &mut self.survivors[self.cursor].progress;
        if progress.homeward {
            progress.finished = true;
            return self.end(Ending::Finished);
        }
        progress.collected = progress.collected.saturating_add(1);
        progress.goal = self.goals.pop_front().unwrap_or(home);
        progress.homeward = self.goals.is_empty() && progress.goal == home;
        self.phase = Phase::NextGoal;
    }

    #[cold]
    fn eject(&mut self, method: Method, fault: Fault) {
        let Survivor { seat, .. } = self.survivors.remove(self.cursor);
        self.state.remove(self.cursor);
        self.ejections.push(Ejection { seat, method, fault });
        self.proceed_to(self.cursor);
    }

    /// Goes on to the survivor at `next`, or to the next phase if everyone has been called.
    #[inline]
    fn proceed_to(&mut self, next: usize) {
        match self.phase {
            Phase::Turn | Phase::NextGoal => self.start_turn(next),
            _ if next < self.survivors.len() => self.set_cursor(next),
            // Only a game that was saved after its end starts with an ending or a finisher.
            Phase::FirstGoal if self.round.ending.is_some() => self.start_outcome(),
            Phase::FirstGoal if self.survivors.iter().any(|s| s.progress.finished) => {
                self.end(Ending::Finished);
            }
            Phase::FirstGoal => self.start_turn(0),
            Phase::Outcome | Phase::Over => self.phase = Phase::Over,
        }
    }

    #[inline]
    fn start_turn(&mut self, next: usize) {
        self.set_cursor(if next < self.survivors.len() { next } else { 0 });
        self.phase = Phase::Turn;
        match self.survivors.get(self.cursor) {
            None => self.end(Ending::NobodyLeft),
            Some(survivor) if survivor.progress.played => self.start_round(),
            Some(_) => {}
        }
    }

    #[inline]
    fn start_round(&mut self) {
        let has_moved = |it: &Survivor| it.progress.played && !it.progress.passed;
        let mover_survives = self.first_release_rules || self.survivors.iter().any(has_moved);
        if !(self.round.anyone_moved && mover_survives) {
            self.end(Ending::NobodyMoved);
        } else if self.round.number == self.round.last {
            self.end(Ending::RoundLimit);
        } else {
            self.round = Round { number: self.round.number + 1, anyone_moved: false, ..self.round };
            for Survivor { progress, .. } in &mut self.survivors {
                (progress.played, progress.passed) = (false, false);
            }
        }
    }

    #[inline]
    fn set_cursor(&mut self, index: usize) {
        self.cursor = index;
        self.state.activate(index);
    }

    /// Stops play and fixes the winners.
    fn end(&mut self, ending: Ending) {
        let first_release_rules = self.first_release_rules;
        let rank = |avatar: &Avatar, progress: &Progress| {
            let treasures =
                if first_release_rules { progress.collected } else { progress.treasures() };
            (treasures, progress.finished, Reverse(avatar.current.distance_squared(progress.goal)))
        };
        let best = self.players().map(|(_, avatar, progress)| rank(avatar, progress)).max();
        for (survivor, avatar) in self.survivors.iter_mut().zip(self.state.seated()) {
            survivor.progress.won = Some(rank(avatar, &survivor.progress)) == best;
        }
        self.round.ending = Some(ending);
        self.start_outcome();
    }

    fn start_outcome(&mut self) {
        self.phase = Phase::Outcome;
        self.set_cursor(0);
    }
}
