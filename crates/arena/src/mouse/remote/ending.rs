//! How a command's run ended, and what to tell its author.

use std::time::Duration;

use maze_mouse::Ending;
use maze_mouse::mms::Session;

use super::diagnosis::Diagnosis;
use super::exchange::Cause;
use crate::bot::{Cap, Exit, Limit};
use crate::mouse::config::Config;

/// A bot whose budget runs out less than this long after a move has not stalled.
const STALL: Duration = Duration::from_secs(1);

/// The ending of a run that stopped for `cause`, and a message if the bot did anything wrong.
pub(super) fn explain(
    cause: Cause,
    session: &Session,
    exit: &Exit,
    diagnosis: &Diagnosis,
    limit: Limit,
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
    let (actions, unsolved) =
        (run.actions(), if has_arrived { "" } else { ", and never reached the goal" });
    let (ending, message) = match (cause, exit.status) {
        (Cause::Rules(Ending::Limit), _) => (
            Ending::Limit,
            format!(
                "used up its {actions} actions, bumps included{unsolved}; \
                 allow more with `max_actions`"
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
        (Cause::NextRun | Cause::AwaitsReset | Cause::Idle, _) if has_arrived => {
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
        (Cause::Silent, None) | (Cause::Idle, _)
            if actions > 1 && limit.duration < STALL && limit.advice().is_some() =>
        {
            let time = config.time.map(String::from).unwrap_or_default();
            let message = format!(
                "made {actions} moves before its time of {time} s ran out{unsolved}; \
                 see whether it goes in circles, or else is too slow"
            );
            (Ending::Timeout, message)
        }
        (Cause::Silent, None) | (Cause::Idle, _) => {
            let advice =
                limit.advice().unwrap_or_else(|| diagnosis.advice(limit.setting(), exit.is_board));
            (Ending::Timeout, format!("made no move for {limit}{diagnosis}; {advice}"))
        }
        (Cause::NotReading, _) => {
            (Ending::Timeout, "stopped reading its input; read the reply to each command".into())
        }
        (Cause::TooSlow, _) => (
            Ending::Timeout,
            format!(
                "was still running after {} s and {actions} moves{unsolved}; \
                 allow more with `max_time`",
                config.max_time
            ),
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
