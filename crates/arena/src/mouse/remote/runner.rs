//! Making a command's runs, in fresh or kept processes, or on a board.

use std::time::Duration;

use maze_mouse::mms::Session;
use maze_mouse::{Ending, Kind, Maze, Outcome, Pose, Rules, Trace};

use super::board;
use super::ending::explain;
use super::exchange::{Cause, Exchange, Observer};
use super::port_lock::PortLock;
use super::replies::Replies;
use crate::bot::{BotCommand, Channel, LogEntry, Pool, StartError, Stop};
use crate::mouse::config::Config;

/// How long a bot that has closed its output is given to exit.
const GRACE: Duration = Duration::from_secs(1);

/// The most wrong readings that a message names. The trace has the rest.
const MISREADS_NAMED: usize = 10;

const TOUCH_ADVICE: &str =
    "a touch spoils the run under way, and the next begins only at the start";

/// How a bot's run went.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The ending and the figures.
    pub outcome: Outcome,
    /// What the bot did.
    pub trace: Trace,
    /// What went wrong, if anything did. It is safe to print, and may have several lines.
    pub message: Option<String>,
    /// What a command wrote to standard error, if the run is recorded.
    pub stderr: Vec<LogEntry>,
    /// What a command was sent, if the run is recorded.
    pub replies: Option<Replies>,
}

impl Report {
    /// The report of a bot in this process.
    pub fn new(outcome: Outcome, trace: Trace, message: Option<String>) -> Self {
        Self { outcome, trace, message, stderr: Vec::new(), replies: None }
    }

    /// Adds the wrong readings that the mouse met to the message, if it failed or hit a wall.
    /// Supplies a cause if there is no message.
    pub fn naming_misreads(mut self) -> Self {
        let Self { outcome, trace: Trace { misreads, .. }, message, .. } = &mut self;
        let cause = match outcome.ending {
            _ if outcome.is_solved() => "hit a wall",
            Ending::Exit => "gave up",
            _ => "did not finish",
        };
        if !outcome.is_solved() && outcome.contest.as_ref().is_some_and(|it| it.touches > 0) {
            message.get_or_insert_with(|| format!("{cause} ({TOUCH_ADVICE})"));
        }
        if misreads.is_empty() || outcome.is_solved() && outcome.bumps == 0 && message.is_none() {
            return self;
        }
        let latest = &misreads[misreads.len().saturating_sub(MISREADS_NAMED)..];
        let mut lines = vec![message.take().unwrap_or_else(|| cause.to_owned())];
        lines.push(match misreads.len() {
            1 => "met 1 wrong reading:".to_owned(),
            count @ ..=MISREADS_NAMED => format!("met {count} wrong readings:"),
            count => format!("met {count} wrong readings, of which the last were:"),
        });
        lines.extend(latest.iter().map(|misread| format!("  {misread}")));
        *message = Some(lines.join("\n"));
        self
    }
}

/// A run that has no result, through no fault of the bot's play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The command could not be started.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The [`Stop`] was requested.
    #[error("interrupted")]
    Stopped,
}

/// A command, and the settings for its runs.
#[derive(Clone, Copy, Debug)]
pub struct Runner<'a> {
    /// The command.
    pub bot: &'a BotCommand,
    /// The rules and the limits.
    pub config: &'a Config,
    /// Where a process that asks to be kept waits for its next run. Without one, each process is
    /// gone with its descendants when its run returns.
    pub pool: Option<&'a Pool>,
    /// Whether a report holds the bot's drawings, its standard error and the replies.
    pub is_recorded: bool,
    /// Ends a run with no result.
    pub stop: &'a Stop,
}

impl<'a> Runner<'a> {
    /// Starts a fresh process for each run, and records nothing.
    pub fn new(bot: &'a BotCommand, config: &'a Config, stop: &'a Stop) -> Self {
        Self { bot, config, pool: None, is_recorded: false, stop }
    }

    /// Makes one run from `start`.
    pub fn run(&self, maze: &Maze, start: Pose) -> Result<Report, RunError> {
        let mut lock = self.lock_port()?;
        if let Some(channel) = self.pool.and_then(|pool| pool.take(self.stop)) {
            let session = Session::new(maze, start, self.config.rules());
            let mut exchange = Exchange::new(channel, session, self.config, self.is_recorded);
            exchange.is_kept = true;
            // A kept process that exited between runs is not at fault, so a fresh one is started.
            match exchange.serve(None) {
                Cause::Closed if exchange.lines == 0 => {}
                cause => return self.finish(exchange, cause),
            }
        }
        self.run_fresh(maze, start, lock.as_mut(), None)
    }

    /// Makes one recorded run of a fresh process, for a person to watch.
    ///
    /// `on_command` is called after each line and before its reply, and every 50 ms while the bot
    /// is silent. The standard error goes to it, and not to the report. It may block at no cost to
    /// the bot's time. The bot may poll `wasReset` for as long as it likes.
    pub fn run_live(
        &self,
        maze: &Maze,
        start: Pose,
        mut on_command: impl FnMut(&mut Session, &[LogEntry]),
    ) -> Result<Report, RunError> {
        let runner = Self { is_recorded: true, ..*self };
        runner.run_fresh(maze, start, self.lock_port()?.as_mut(), Some(&mut on_command))
    }

    /// Waits until no other run has the bot's port, if it is a board.
    fn lock_port(&self) -> Result<Option<PortLock<'a>>, RunError> {
        let acquire = |port| PortLock::acquire(port, self.stop).ok_or(RunError::Stopped);
        self.bot.port().map(acquire).transpose()
    }

    /// A channel to a fresh process or to the board, and whether the bot has asked `nextRun`.
    fn start(
        &self,
        maze: &Maze,
        start: Pose,
        lock: Option<&mut PortLock>,
    ) -> Result<(Channel, bool), RunError> {
        let Some(lock) = lock else {
            let mut bot = self.bot.clone();
            bot.environment = environment(maze, start, self.config.rules());
            bot.environment.extend(self.config.clock().environment());
            return Ok((bot.start(self.stop)?, false));
        };
        match board::connect(lock, self.pool, self.stop) {
            _ if self.stop.is_requested() => Err(RunError::Stopped),
            connected => Ok(connected.map_err(|cause| StartError::new(self.bot.name(), &cause))?),
        }
    }

    fn run_fresh(
        &self,
        maze: &Maze,
        start: Pose,
        lock: Option<&mut PortLock>,
        observer: Option<Observer>,
    ) -> Result<Report, RunError> {
        let (channel, is_kept) = self.start(maze, start, lock)?;
        let session = Session::new(maze, start, self.config.rules());
        let mut exchange = Exchange::new(channel, session, self.config, self.is_recorded);
        exchange.is_kept = is_kept;
        let cause = exchange.serve(observer);
        self.finish(exchange, cause)
    }

    fn finish(&self, mut exchange: Exchange, cause: Cause) -> Result<Report, RunError> {
        let wants_next_run = exchange.await_next_run(&cause);
        let Exchange { mut channel, session, mut diagnosis, replies, limit, .. } = exchange;
        let limit = channel.with_wait(limit);
        diagnosis.ended(&cause, channel.unread(), channel.activity());
        let exit = match self.pool {
            Some(pool) if wants_next_run => {
                let exit = channel.end_game();
                pool.put(channel);
                exit
            }
            _ if wants_next_run || cause == Cause::Closed => channel.finish(GRACE),
            _ => channel.finish(Duration::ZERO),
        };
        if self.stop.is_requested() && !matches!(cause, Cause::Rules(_)) {
            return Err(RunError::Stopped);
        }
        if exit.is_lost && !matches!(cause, Cause::Rules(_)) {
            return Err(StartError::lost_sandbox(self.bot.name()).into());
        }
        if let Some(port) = self.bot.port().filter(|_| cause == Cause::Closed) {
            return Err(StartError::lost_board(self.bot.name(), &board::disconnected(port)).into());
        }
        let (ending, message) = explain(cause, &session, &exit, &diagnosis, limit, self.config);
        let (outcome, trace) = session.finish(ending);
        let message = message.map(|message| exit.with_stderr(message));
        let stderr = if self.is_recorded { exit.log } else { Vec::new() };
        Ok(Report { outcome, trace, message, stderr, replies })
    }
}

/// The variables that tell a bot what the mms protocol has no way to ask.
pub fn environment(maze: &Maze, start: Pose, rules: Rules) -> Vec<(&'static str, String)> {
    let (kind, start) = match maze.kind() {
        Kind::Blocks => ("blocks", String::new()),
        Kind::Walls => ("walls", format!("{} {}", start.cell.x, start.cell.y)),
    };
    let contest = rules.contest.map(|contest| contest.to_string()).unwrap_or_default();
    vec![("MAZE_KIND", kind.to_owned()), ("MAZE_START", start), ("MAZE_CONTEST", contest)]
}
