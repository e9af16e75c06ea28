//! An mms bot in a child process.
//!
//! ```
//! use maze_arena::bot::{BotCommand, Stop};
//! use maze_arena::mouse::{batch::Config, remote::Runner};
//! use maze_mouse::{Ending, Style};
//!
//! let maze = Style::Rooms.generate(22, 1, 0)?;
//! let bot = BotCommand::new("peeker", "echo wallLeft")?;
//! let report = Runner::new(&bot, &Config::default(), &Stop::new()).run(&maze, maze.starts()[0])?;
//! assert_eq!(report.outcome.ending, Ending::Forbidden);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnosis;
mod exchange;
mod replies;

use std::time::Duration;

use diagnosis::Diagnosis;
use exchange::{Cause, Exchange, Observer};
use maze_mouse::mms::Session;
use maze_mouse::{Ending, Kind, Maze, Outcome, Pose, Trace};
pub use replies::Replies;

use super::config::Config;
use crate::bot::{BotCommand, Cap, Exit, LogEntry, Pool, StartError, Stop};

/// How long a bot that has closed its output is given to exit.
const GRACE: Duration = Duration::from_secs(1);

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

/// A command, and the terms of its runs.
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
        if let Some(channel) = self.pool.and_then(|pool| pool.take(self.stop)) {
            let session = Session::new(maze, start, self.config.rules());
            let mut exchange = Exchange::new(channel, session, self.config, self.is_recorded);
            exchange.is_kept = true;
            // A process that exited between two runs has failed neither.
            match exchange.serve(None) {
                Cause::Closed if exchange.lines == 0 => {}
                cause => return self.finish(exchange, cause),
            }
        }
        self.run_fresh(maze, start, None)
    }

    /// Makes one recorded run of a fresh process, for a person to watch.
    ///
    /// `on_command` is called after each line and before its reply, and every 50 ms while the bot
    /// is silent. It gets the standard error in place of the report, and may block at no cost to
    /// the bot's time. The bot may poll `wasReset` for as long as it likes.
    pub fn run_live(
        &self,
        maze: &Maze,
        start: Pose,
        mut on_command: impl FnMut(&mut Session, &[LogEntry]),
    ) -> Result<Report, RunError> {
        Self { is_recorded: true, ..*self }.run_fresh(maze, start, Some(&mut on_command))
    }

    fn run_fresh(
        &self,
        maze: &Maze,
        start: Pose,
        observer: Option<Observer>,
    ) -> Result<Report, RunError> {
        let mut bot = self.bot.clone();
        bot.environment = environment(maze, start);
        let session = Session::new(maze, start, self.config.rules());
        let mut exchange =
            Exchange::new(bot.start(self.stop)?, session, self.config, self.is_recorded);
        let cause = exchange.serve(observer);
        self.finish(exchange, cause)
    }

    fn finish(&self, mut exchange: Exchange, cause: Cause) -> Result<Report, RunError> {
        let wants_next_run = exchange.await_next_run(&cause);
        let Exchange { mut channel, session, mut diagnosis, replies, .. } = exchange;
        diagnosis.ended(channel.unread(), channel.activity());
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
        let (ending, message) = explain(cause, &session, &exit, &diagnosis, self.config);
        let (outcome, trace) = session.finish(ending);
        let message = message.map(|message| exit.with_stderr(message));
        let stderr = if self.is_recorded { exit.log } else { Vec::new() };
        Ok(Report { outcome, trace, message, stderr, replies })
    }
}

/// The variables that tell a bot what the mms protocol has no way to ask.
pub fn environment(maze: &Maze, start: Pose) -> Vec<(&'static str, String)> {
    let (kind, start) = match maze.kind() {
        Kind::Blocks => ("blocks", String::new()),
        Kind::Walls => ("walls", format!("{} {}", start.cell.x, start.cell.y)),
    };
    vec![("MAZE_KIND", kind.to_owned()), ("MAZE_START", start)]
}

fn explain(
    cause: Cause,
    session: &Session,
    exit: &Exit,
    diagnosis: &Diagnosis,
    config: &Config,
) -> (Ending, Option<String>) {
    let run = session.run();
    // A contest's run finishes on entering a goal, even in the middle of a move.
    let has_arrived = run.moves_to_goal().or(run.progress().and_then(|it| it.best_score)).is_some();
    if let Some(cap) = exit.cap.filter(|_| run.ending().is_none()) {
        let ending = match cap {
            Cap::Memory(_) => Ending::Memory,
            Cap::Processes(_) => Ending::Processes,
            Cap::Disk(_) => Ending::Disk,
            Cap::Output(_) => Ending::Output,
        };
        return (ending, Some(cap.to_string()));
    }
    let (ending, message) = match (cause, exit.status) {
        (Cause::Rules(Ending::Limit), _) => (
            Ending::Limit,
            format!(
                "used up its {} actions, bumps included; allow more with `max_actions`",
                run.actions()
            ),
        ),
        (Cause::Rules(Ending::Exit), _) if !has_arrived => {
            (Ending::Exit, "kept asking `wasReset` after a press, before reaching the goal".into())
        }
        (Cause::Rules(ending), _) => return (ending, None),
        (Cause::Forbidden(command), _) => (
            Ending::Forbidden,
            format!(
                "`{command}` is not allowed on a block maze; use only wallFront, moveForward, \
                 turnLeft and turnRight there, or run this bot on wall mazes"
            ),
        ),
        (Cause::NextRun | Cause::AwaitsReset, _) if has_arrived => {
            return (Ending::Exit, None);
        }
        (Cause::NextRun | Cause::AwaitsReset, _) => {
            (Ending::Exit, format!("asked for the next run before reaching the goal{diagnosis}"))
        }
        // A bot can seem silent after its exit, if a child of its own holds the pipe open.
        (Cause::Closed | Cause::Silent, Some(status)) if !status.success() => {
            (Ending::Crash, format!("failed with {status}{diagnosis}"))
        }
        (Cause::Closed | Cause::Silent, Some(_)) if has_arrived => {
            return (Ending::Exit, None);
        }
        (Cause::Closed | Cause::Silent, Some(_)) => {
            (Ending::Exit, format!("exited before reaching the goal{diagnosis}"))
        }
        (Cause::Closed, None) => (Ending::Crash, format!("closed its output{diagnosis}")),
        (Cause::Silent, None) => (
            Ending::Timeout,
            format!("made no move for {} s{diagnosis}; {}", config.timeout, diagnosis.advice()),
        ),
        (Cause::NotReading, _) => {
            (Ending::Timeout, "stopped reading its input; read the reply to each command".into())
        }
        (Cause::TooSlow, _) => (
            Ending::Timeout,
            format!("was still running after {} s; allow more with `max_time`", config.max_time),
        ),
        (Cause::TooManyLines, _) => (
            Ending::Limit,
            format!(
                "wrote more than {} lines{diagnosis}; allow more with `max_lines`",
                config.max_lines
            ),
        ),
        (Cause::LineTooLong, _) => {
            (Ending::Limit, "wrote over 1 MB without a line feed; end each command with one".into())
        }
    };
    (ending, Some(message))
}
