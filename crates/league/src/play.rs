//! Playing rounds on many threads, and rating as they go.

use std::fs::File;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use maze_arena::bot::{Sandbox, Stop};
use maze_arena::record::GameKind;
use maze_arena::stats::Ratings;

use crate::error::{Error, Result};
use crate::games::Finished;
use crate::league::League;
use crate::matchmaking::{Prospect, draw_group};
use crate::round::Round;
use crate::rules::Rules;
use crate::versions::Version;

const TICK: Duration = Duration::from_millis(10);
const IDLE: Duration = Duration::from_millis(200);
const RETRY: Duration = Duration::from_secs(2);
const RATING_INTERVAL: Duration = Duration::from_millis(500);

/// How long to play.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// So many games, or until the first error.
    Games(u64),
    /// Until a stop is requested. After an error, play reports it and tries again.
    Endless {
        /// The time between games among settled versions. Without one, they play no more.
        pace: Option<Duration>,
    },
}

/// Plays a league's games. It holds a lock, so only one process at a time has a runner.
#[derive(Debug)]
pub struct Runner {
    league: League,
    _lock: File,
}

/// What the threads share.
struct Session<'a> {
    state: Mutex<State>,
    length: Length,
    stop: &'a Stop,
    on_error: &'a (dyn Fn(&Error) + Sync),
}

struct State {
    league: League,
    /// The entrant and the version in each seat of the rounds under way.
    playing: Vec<(i64, i64)>,
    /// The games that no thread has taken yet.
    left: u64,
    stored: u64,
    /// When the next paced round may begin.
    due: Instant,
}

impl Runner {
    /// Locks the league for play. Fails if another process holds the lock.
    pub fn new(league: League) -> Result<Self> {
        let path = league.folder.join("play.lock");
        let lock = File::create(&path).map_err(Error::at(&path))?;
        if !maze_arena::os::try_lock(&lock) {
            return Err(Error::invalid("another `maze league play` or `serve` has this league"));
        }
        if league.field()?.iter().any(|version| version.command.is_some()) {
            Sandbox::probe()?;
        }
        Ok(Self { league, _lock: lock })
    }

    /// Plays, and gives the number of games. Each is stored as soon as it ends.
    pub fn play(
        &self,
        length: Length,
        threads: usize,
        stop: &Stop,
        on_error: &(dyn Fn(&Error) + Sync),
        mut on_progress: impl FnMut(u64),
    ) -> Result<u64> {
        let league = League::open(&self.league.folder)?;
        // With `NORMAL`, a stored game survives a crash at once, and a power cut once it is synced.
        for league in [&league, &self.league] {
            league.database.pragma_update(None, "synchronous", "NORMAL")?;
        }
        let left = if let Length::Games(games) = length { games } else { u64::MAX };
        let state = State { league, playing: Vec::new(), left, stored: 0, due: Instant::now() };
        let session = Session { state: Mutex::new(state), length, stop, on_error };
        let played = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(|| session.work())).collect();
            let (mut rated, mut due) = (None, Instant::now());
            while !workers.iter().all(|worker| worker.is_finished()) {
                let (began, stored) = (Instant::now(), session.state().stored);
                on_progress(stored);
                if began >= due {
                    // Errors are ignored: a lasting one also fails the workers and the last fit.
                    if rated != Some(stored) && self.league.rate().is_ok() {
                        rated = Some(stored);
                    }
                    let _ = session.sweep();
                    due = Instant::now() + RATING_INTERVAL.max(10 * began.elapsed());
                }
                thread::sleep(TICK);
            }
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        });
        played.and(self.league.rate())?;
        Ok(session.state().stored)
    }
}

impl Session<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time between games among settled versions, unless they play none.
    fn pace(&self) -> Option<Duration> {
        if let Length::Endless { pace } = self.length { pace } else { Some(Duration::ZERO) }
    }

    fn sweep(&self) -> Result<()> {
        let state = self.state();
        state.league.sweep(|version| state.playing.iter().any(|&(_, playing)| playing == version))
    }

    fn work(&self) -> Result<()> {
        while !self.stop.is_requested() && self.state().left > 0 {
            if let Err(error) = self.play_round() {
                self.wait_out(error).inspect_err(|_| self.state().left = 0)?;
            }
        }
        Ok(())
    }

    fn play_round(&self) -> Result<()> {
        let Some((group, round, games)) = self.draw()? else {
            self.sleep(self.pace().unwrap_or(IDLE).min(IDLE));
            return Ok(());
        };
        let deal_group = rand::random_range(0..Ratings::GROUPS as u32);
        let played = round
            .play(games, self.stop, |game| self.store(&game, &round.rules, &group, deal_group));
        let state = &mut *self.state();
        for version in &group {
            let seat = state.playing.iter().position(|&(_, playing)| playing == version.id);
            state.playing.swap_remove(seat.expect("it was drawn"));
        }
        played
    }

    /// Draws the next group, its round and the number of games to play. `None` if none is due.
    fn draw(&self) -> Result<Option<(Vec<Version>, Round, u64)>> {
        let state = &mut *self.state();
        let (field, rules) = (state.league.field()?, state.league.rules()?);
        let size = state.league.check_open().and_then(|()| rules.group_size(field.len()));
        let size = match (size, self.length) {
            (Err(Error::Invalid(_)), Length::Endless { .. }) => return Ok(None),
            (size, _) => size?,
        };
        let now = Instant::now();
        let prospect = |version: &Version| Prospect {
            games: version.games,
            interval: version.interval,
            seconds: version.seconds,
            is_playing: state.playing.iter().any(|&(entrant, _)| entrant == version.entrant),
        };
        let prospects: Vec<_> = field.iter().map(prospect).collect();
        // Mice run alone, so a round of them needs only two to compare.
        let least = if rules.game() == GameKind::Mouse { size.min(2) } else { size };
        let pace = self.pace().filter(|_| now >= state.due);
        let group = draw_group(&prospects, least..=size, pace.is_some(), &mut rand::rng());
        let Some(group) = group else { return Ok(None) };
        let is_settled = group.iter().all(|&bot| prospects[bot].is_settled());
        let group: Vec<_> = group.into_iter().map(|bot| field[bot].clone()).collect();
        let bots = group.iter().map(|version| version.bot(&state.league.folder));
        let round = Round::new(&rules, bots.collect::<Result<_>>()?)?;
        let games = round.games().min(state.left);
        state.left -= games;
        if let Some(pace) = pace.filter(|_| is_settled) {
            state.due = now + pace * games as u32;
        }
        state.playing.extend(group.iter().map(|version| (version.entrant, version.id)));
        Ok(Some((group, round, games)))
    }

    /// Stores `game`. If that fails, as on a full disk, endless play retries until it succeeds.
    fn store(
        &self,
        game: &Finished,
        rules: &Rules,
        group: &[Version],
        deal_group: u32,
    ) -> Result<()> {
        loop {
            let mut state = self.state();
            match state.league.store(game, rules, group, deal_group) {
                Ok(true) => state.stored += 1,
                Ok(false) => state.left += 1,
                Err(error) => {
                    drop(state);
                    self.wait_out(error)?;
                    continue;
                }
            }
            return Ok(());
        }
    }

    /// Returns `error` if play is limited or stopping. Endless play reports it, and waits a while.
    fn wait_out(&self, error: Error) -> Result<()> {
        if matches!(self.length, Length::Games(_)) || self.stop.is_requested() {
            return Err(error);
        }
        (self.on_error)(&error);
        self.sleep(RETRY);
        Ok(())
    }

    fn sleep(&self, time: Duration) {
        let end = Instant::now() + time.max(TICK);
        while Instant::now() < end && !self.stop.is_requested() {
            thread::sleep(TICK);
        }
    }
}
