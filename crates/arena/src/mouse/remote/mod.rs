//! An mms bot in a child process.
//!
//! ```
//! use maze_arena::bot::{BotCommand, Stop};
//! use maze_arena::mouse::{batch::Config, remote::run};
//! use maze_mouse::{Ending, Style};
//!
//! let maze = Style::Rooms.generate(22, 1, 0)?;
//! let bot = BotCommand::new("peeker", "echo wallLeft")?;
//! let report = run(&bot, &maze, maze.starts()[0], &Config::default(), false, &Stop::new())?;
//! assert_eq!(report.outcome.ending, Ending::Forbidden);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagnosis;

use std::time::{Duration, Instant};

use diagnosis::Diagnosis;
use maze_mouse::mms::{Response, Session};
use maze_mouse::{Ending, Kind, Maze, Outcome, Pose, Trace};

use super::config::Config;
use crate::bot::{BotCommand, Channel, ChannelError, Exit, StartError, Stop, clip};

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

/// Runs a fresh process of `bot` from `start`. It is gone, with its children, when this returns.
pub fn run(
    bot: &BotCommand,
    maze: &Maze,
    start: Pose,
    config: &Config,
    keep_drawings: bool,
    stop: &Stop,
) -> Result<Report, RunError> {
    let mut session = Session::new(maze, start, config.rules());
    if keep_drawings {
        session.keep_drawings();
    }
    let mut bot = bot.clone();
    bot.environment = environment(maze, start);
    let mut channel = bot.start(stop)?;
    let mut diagnosis = Diagnosis::default();
    let cause = serve_commands(&mut channel, &mut session, &mut diagnosis, config);
    diagnosis.unfinished(channel.unread());
    let exit = channel.finish(if cause == Cause::Closed { GRACE } else { Duration::ZERO });
    if stop.is_requested() {
        return Err(RunError::Stopped);
    }
    let (ending, message) = explain(cause, &session, &exit, &diagnosis, config);
    let (outcome, trace) = session.finish(ending);
    Ok(Report { outcome, trace, message: message.map(|message| exit.with_stderr(message)) })
}

/// What a bot may know that the protocol has no way to ask.
fn environment(maze: &Maze, start: Pose) -> Vec<(&'static str, String)> {
    let (kind, start) = match maze.kind() {
        Kind::Blocks => ("blocks", String::new()),
        Kind::Walls => ("walls", format!("{} {}", start.cell.x, start.cell.y)),
    };
    vec![("MAZE_KIND", kind.to_owned()), ("MAZE_START", start)]
}

/// Why no more commands are read.
#[derive(Debug, PartialEq)]
enum Cause {
    Rules(Ending),
    Forbidden(String),
    Closed,
    Silent,
    NotReading,
    TooSlow,
    TooManyLines,
    LineTooLong,
}

fn serve_commands(
    channel: &mut Channel,
    session: &mut Session,
    diagnosis: &mut Diagnosis,
    config: &Config,
) -> Cause {
    let (began, timeout) = (Instant::now(), Duration::from(config.timeout));
    let (mut deadline, mut actions, mut lines) = (began + timeout, 0, 0);
    loop {
        if let Some(ending) = session.run().ending() {
            return Cause::Rules(ending);
        }
        if session.run().actions() != actions {
            let now = Instant::now();
            if now - began > config.max_time.into() {
                return Cause::TooSlow;
            }
            (deadline, actions) = (now + timeout, session.run().actions());
            diagnosis.moved();
        }
        let line = match channel.read_line(deadline) {
            Ok(_) if lines == config.max_lines => return Cause::TooManyLines,
            Ok(line) => line,
            Err(ChannelError::TimedOut) => return Cause::Silent,
            Err(ChannelError::TooLong) => return Cause::LineTooLong,
            Err(ChannelError::Closed | ChannelError::Stopped) => return Cause::Closed,
        };
        lines += 1;
        match session.handle_line(line) {
            Response::Drawn => diagnosis.drew(line),
            Response::Invalid => diagnosis.ignored(line),
            Response::Forbidden => return Cause::Forbidden(clip(line.trim_ascii())),
            Response::Reply(reply) => {
                diagnosis.answered(line);
                // The commands of a bot that has exited are still read, so that its figures do
                // not depend on whether its exit or our reply came first.
                if channel.send(reply.as_bytes(), deadline) == Err(ChannelError::TimedOut) {
                    return session.run().ending().map_or(Cause::NotReading, Cause::Rules);
                }
            }
        }
    }
}

fn explain(
    cause: Cause,
    session: &Session,
    exit: &Exit,
    diagnosis: &Diagnosis,
    config: &Config,
) -> (Ending, Option<String>) {
    let run = session.run();
    let (ending, message) = match (cause, exit.status) {
        (Cause::Rules(Ending::Limit), _) => (
            Ending::Limit,
            format!(
                "used up its {} actions, bumps included; allow more with `max_actions`",
                run.actions()
            ),
        ),
        (Cause::Rules(ending), _) => return (ending, None),
        (Cause::Forbidden(command), _) => (
            Ending::Forbidden,
            format!(
                "`{command}` is not allowed on a block maze; use only wallFront, moveForward, \
                 turnLeft and turnRight there, or run this bot on wall mazes"
            ),
        ),
        // A bot can seem silent after its exit, if a child of its own holds the pipe open.
        (Cause::Closed | Cause::Silent, Some(status)) if !status.success() => {
            (Ending::Crash, format!("failed with {status}{diagnosis}"))
        }
        (Cause::Closed | Cause::Silent, Some(_)) if run.moves_to_goal().is_some() => {
            return (Ending::Exit, None);
        }
        (Cause::Closed | Cause::Silent, Some(_)) => {
            (Ending::Exit, format!("exited before reaching the goal{diagnosis}"))
        }
        (Cause::Closed, None) => (Ending::Crash, format!("closed its output{diagnosis}")),
        (Cause::Silent, None) => (
            Ending::Timeout,
            format!("made no move for {} s{diagnosis}{}", config.timeout, diagnosis.advice()),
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
