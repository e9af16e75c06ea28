//! One deal or maze, played by one group, and a new version's trial.

use std::ops::Range;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use maze_arena::batch::{self, Batch, Plan, Tally};
use maze_arena::bot::Stop;
use maze_arena::labyrinth::batch::{CallTimes, GameRecord};
use maze_arena::mouse::batch::RunRecord;
use maze_arena::record::GameKind;

use crate::error::{Error, Result};
use crate::games::Finished;
use crate::privacy::HasOutput;
use crate::rules::{Entry, Rules, Starts, Tournament};

/// After this long, a trial succeeds at the bot's next legal move, so a slow bot delays no others.
const TRIAL_TIME: Duration = Duration::from_secs(45);

/// Labyrinth: one deal, with the seats in each order that balance needs. Mouse: a run each, from one
/// start of one maze.
pub(crate) struct Round {
    pub(crate) rules: Rules,
    tournament: Tournament,
    indices: Range<u64>,
}

impl Round {
    /// A round with its own random seed, so that no game reveals another's deal or maze.
    pub(crate) fn new(rules: &Rules, bots: Vec<Entry>) -> Result<Self> {
        let tournament = rules.tournament(bots, 1, Starts::All, rand::random())?;
        let (items, stride) = match &tournament {
            Tournament::Labyrinth(games) => (games.plan().items(), games.plan().stride()),
            Tournament::Mouse(runs) => (runs.plan().items(), runs.plan().stride()),
        };
        let first = stride * rand::random_range(0..items / stride);
        Ok(Self { rules: rules.clone(), tournament, indices: first..first + stride })
    }

    pub(crate) fn games(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    /// Plays the round's first `games`, and passes each to `on_game`: a game as it ends, and runs
    /// after the last, to rank them against each other. One that `stop` cuts short is dropped.
    pub(crate) fn play(
        &self,
        games: u64,
        stop: &Stop,
        on_game: impl FnMut(Finished) -> Result<()>,
    ) -> Result<()> {
        let indices = self.indices.start..self.indices.start + games;
        match &self.tournament {
            Tournament::Labyrinth(batch) => play(&**batch, &self.rules, indices, stop, on_game),
            Tournament::Mouse(batch) => play(&**batch, &self.rules, indices, stop, on_game),
        }
    }
}

/// A line of a record that may say how long each seat took over its calls.
trait HasCallTimes {
    fn call_time(&self, _seat: usize) -> Duration {
        Duration::ZERO
    }
}

impl HasCallTimes for RunRecord {}

impl HasCallTimes for GameRecord {
    fn call_time(&self, seat: usize) -> Duration {
        self.call_times.iter().filter(|times| times.seat == seat).map(CallTimes::total).sum()
    }
}

fn play<T: Tally<Entry: HasOutput + HasCallTimes>>(
    batch: &impl Batch<Tally = T>,
    rules: &Rules,
    indices: Range<u64>,
    stop: &Stop,
    mut on_game: impl FnMut(Finished) -> Result<()>,
) -> Result<()> {
    let (tally, mut worker) = (T::new(Some(batch.plan())), batch.worker(true, stop));
    let (mut runs, mut failure) = (Vec::<Finished>::new(), None);
    for index in indices {
        let began = Instant::now();
        let played = worker(index);
        let time = began.elapsed();
        if stop.is_requested() {
            break;
        }
        let Ok((row, entry)) = played.map_err(|error| failure = Some(error)) else { break };
        let (entry, seats) = (*entry.expect("it was asked for"), tally.seats(&row));
        let seconds = share_time(time, (0..seats.len()).map(|seat| entry.call_time(seat)));
        let mut game = Finished::new(entry, seats)?;
        game.seconds = seconds;
        if rules.game() == GameKind::Mouse {
            game.earlier = runs.iter().flat_map(|run| run.seats.clone()).collect();
            runs.push(game);
        } else {
            on_game(game)?;
        }
    }
    Finished::race(&mut runs);
    runs.into_iter().try_for_each(on_game)?;
    failure.map_or(Ok(()), |error| Err(error.into()))
}

/// Splits a game's `time` among the seats, in seconds: each gets the time of its own `calls`, and
/// an equal share of the rest.
fn share_time(time: Duration, calls: impl ExactSizeIterator<Item = Duration> + Clone) -> Vec<f64> {
    let rest = time.saturating_sub(calls.clone().sum()) / calls.len() as u32;
    calls.map(|own| (own + rest).as_secs_f64()).collect()
}

/// Plays one game of `bot`, among house bots, and says why it was ejected, if it was.
pub(crate) fn trial(rules: &Rules, bot: &Entry) -> Result<Option<String>> {
    trial_within(TRIAL_TIME, rules, bot)
}

/// As [`trial`], but after `patience` the game ends at the bot's next legal move.
pub(crate) fn trial_within(
    patience: Duration,
    rules: &Rules,
    bot: &Entry,
) -> Result<Option<String>> {
    let round = Round::new(rules, rules.with_opponents(vec![bot.clone()]))?;
    let (stop, mut failure) = (&Stop::new(), None);
    let played = thread::scope(|scope| {
        let (_playing, over) = mpsc::channel::<()>();
        scope.spawn(move || {
            let _ = over.recv_timeout(patience);
            stop.request_after_move();
        });
        round.play(1, stop, |mut game| {
            let ejected = game.seats.iter().position(|seat| seat.ejected.is_some());
            failure = ejected.and_then(|seat| game.outputs[seat].take());
            Ok(())
        })
    });
    match played {
        Err(Error::Batch(batch::Error::Start(cause))) => {
            Err(Error::invalid(format!("it did not enter: {cause}")))
        }
        played => played.map(|()| failure.map(|it| format!("it failed its trial: {}", it.text))),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use maze_arena::bot::BotCommand;
    use maze_arena::{labyrinth, mouse};
    use maze_mouse::Kind;

    use super::*;

    #[test]
    fn a_long_trial_is_cut_short_only_for_a_bot_that_moves() {
        let timeout = "2".parse().unwrap();
        let config = labyrinth::batch::Config { timeout, ..Default::default() };
        let labyrinth = Rules::Labyrinth { config };
        let config = mouse::batch::Config { timeout, max_lines: 1000, ..Default::default() };
        let mouse = Rules::Mouse { mazes: Kind::Blocks, config: config.into() };
        for (rules, start, passes) in [
            (&labyrinth, r#"read _; echo '"void"'; read _; echo '"PASS"'"#, true),
            (&labyrinth, r#"read _; echo '"void"'"#, false),
            (&mouse, "echo turnLeft", true),
            (&mouse, "echo wallFront", false),
            (&mouse, "yes", false),
        ] {
            let line = shell_words::join(["sh", "-c", &format!("sleep 0.5; {start}; sleep 600")]);
            let bot = Entry::Command(BotCommand::new("ada", &line).unwrap().into());
            let failure = trial_within(Duration::ZERO, rules, &bot).unwrap();
            assert_eq!(failure.is_none(), passes, "{start}: {failure:?}");
        }
    }
}
