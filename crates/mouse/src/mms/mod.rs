//! The protocol of the [mms](https://github.com/mackorone/mms) simulator, version 1.2, with no I/O.
//!
//! ```
//! use maze_mouse::mms::{Response, Session};
//! use maze_mouse::{Rules, Style};
//!
//! let maze = Style::Contest.generate(16, 1, 0)?;
//! let mut session = Session::new(&maze, maze.starts()[0], Rules::default());
//! assert_eq!(session.handle_line(b"wallRight"), Response::Reply("true\n"));
//! assert_eq!(session.handle_line(b"setColor 0 0 G"), Response::Drawn);
//! assert_eq!(session.handle_line(b"moveForward"), Response::Reply("ack\n"));
//! assert_eq!(session.handle_line(b"thinking..."), Response::Invalid);
//! # Ok::<(), maze_mouse::SizeError>(())
//! ```

mod canvas;
mod command;
mod reset_button;

use canvas::Canvas;
use command::Command;
use reset_button::ResetButton;

use crate::geometry::Pose;
use crate::map::Kind;
use crate::maze::Maze;
use crate::run::{Effect, Ending, Motion, Rules, Run};
use crate::score::Scorecard;
use crate::trace::{Drawing, Outcome, Trace};
use crate::traced_run::TracedRun;

/// How the caller should respond to a line from the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response<'a> {
    /// Send this, which ends in a line feed.
    Reply(&'a str),
    /// It was a drawing command, and those get no reply.
    Drawn,
    /// The line is not a command and gets no reply: debug text, or a typo that may hang the bot.
    Invalid,
    /// A block maze does not allow the command, and the run is over.
    Forbidden,
}

/// Whether `line`, given without its line ending, is a command.
pub fn is_command(line: &[u8]) -> bool {
    Command::parse(line).is_some()
}

/// Whether `line`, given without its line ending, is a drawing command, which gets no reply.
pub fn is_drawing(line: &[u8]) -> bool {
    matches!(Command::parse(line), Some(Command::Draw(_)))
}

/// The simulator's side of one run.
#[derive(Clone, Debug)]
pub struct Session {
    traced: TracedRun,
    canvas: Option<Canvas>,
    button: ResetButton,
    /// Holds a reply that is not a constant.
    reply: String,
}

impl Session {
    /// Puts a mouse on `start`, which is one of [`Maze::starts`].
    pub fn new(maze: &Maze, start: Pose, rules: Rules) -> Self {
        let traced = TracedRun::new(maze, start, rules);
        let button = ResetButton::new(traced.run().progress().is_some());
        Self { traced, canvas: None, button, reply: String::new() }
    }

    /// Presses Reset: `wasReset` is true until the bot sends `ackReset`. In a contest this is done
    /// for a bot that [waits for it](Self::is_waiting_for_reset).
    pub fn press_reset(&mut self) {
        self.button.press();
    }

    /// Whether Reset has been pressed, and the bot has yet to send `ackReset`.
    pub fn is_reset_pressed(&self) -> bool {
        self.button.is_pressed
    }

    /// Whether the bot keeps asking `wasReset` without moving.
    pub fn is_waiting_for_reset(&self) -> bool {
        self.button.is_awaited()
    }

    /// Makes the trace hold what the bot draws from now on.
    pub fn keep_drawings(&mut self) {
        self.canvas = Some(Canvas::new(self.run()));
    }

    /// Hands over the drawings that are complete, which [`finish`](Self::finish) then leaves out.
    pub fn take_drawings(&mut self) -> Vec<Drawing> {
        self.canvas.as_mut().map(Canvas::take_drawings).unwrap_or_default()
    }

    /// The run as it stands.
    #[inline]
    pub fn run(&self) -> &Run {
        self.traced.run()
    }

    /// Acts on one line from the bot, given without its line feed.
    pub fn handle_line(&mut self, line: &[u8]) -> Response<'_> {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.contains(&b'\r') {
            return self.handle_line(
                &line.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>(),
            );
        }
        match Command::parse(line) {
            None => Response::Invalid,
            Some(command)
                if self.run().maze().kind() == Kind::Blocks && !command.is_allowed_on_blocks() =>
            {
                self.traced.stop(Ending::Forbidden);
                Response::Forbidden
            }
            Some(command) => self.execute(command),
        }
    }

    #[inline]
    fn execute(&mut self, command: Command) -> Response<'_> {
        let map = self.traced.run().maze().map();
        let answer = match command {
            Command::Draw(command) => {
                if let Some(canvas) = &mut self.canvas {
                    canvas.draw(command);
                }
                return Response::Drawn;
            }
            Command::Wall { eighths, half_steps } => {
                let is_wall = self.traced.sense_within(eighths, half_steps);
                return Response::Reply(if is_wall { "true\n" } else { "false\n" });
            }
            Command::Move(motion) => return self.perform(motion),
            Command::HalfSteps(count) => return self.perform(Motion::Advance(count)),
            Command::WasReset => {
                let is_pressed = self.button.poll();
                if self.button.has_bot_finished() {
                    self.traced.stop(Ending::Exit);
                }
                return Response::Reply(if is_pressed { "true\n" } else { "false\n" });
            }
            Command::Width => map.width().to_string(),
            Command::Height => map.height().to_string(),
            Command::Goals => {
                let pairs = map.goals().map(|goal| format!("{} {}", goal.x, goal.y));
                pairs.collect::<Vec<_>>().join(" ")
            }
            Command::Stat(name) => match stat(self.traced.scorecard(), name) {
                Some(value) => value.map_or("-1".to_owned(), six_digits),
                None => return Response::Invalid,
            },
        };
        self.reply = answer + "\n";
        Response::Reply(&self.reply)
    }

    fn perform(&mut self, motion: Motion) -> Response<'static> {
        if let Some(canvas) = &mut self.canvas {
            canvas.keep_if_room(self.traced.run().actions());
        }
        let effect = self.traced.perform(motion);
        self.button.note(motion, effect);
        match effect {
            Effect::Done => Response::Reply("ack\n"),
            Effect::CutShort | Effect::Blocked => Response::Reply("crash\n"),
        }
    }

    /// The result and the trace. If the run is not over, it ends now, for the reason `otherwise`.
    pub fn finish(self, otherwise: Ending) -> (Outcome, Trace) {
        let (outcome, mut trace) = self.traced.finish(otherwise);
        if let Some(canvas) = self.canvas {
            canvas.finish(outcome.actions, &mut trace);
        }
        (outcome, trace)
    }
}

/// From a million up, `%g` prints an exponent, and mms fails to read the value as an integer.
const MILLION: f64 = 1e6;

/// `None` if no statistic is called `name`, and `Some(None)` if it has no value.
fn stat(scorecard: &Scorecard, name: &[u8]) -> Option<Option<f64>> {
    if name == b"score" {
        return Some(Some(scorecard.score()));
    }
    let (total, current, best) = (scorecard.total, scorecard.current, scorecard.best);
    let spans = [("total-", Some(total)), ("current-run-", Some(current)), ("best-run-", best)];
    let (counts, measure) = (spans.into_iter())
        .find_map(|(prefix, counts)| Some((counts, name.strip_prefix(prefix.as_bytes())?)))?;
    let whole = |count: u64| Some(count as f64).filter(|&count| count < MILLION);
    match measure {
        b"distance" => Some(counts.and_then(|counts| whole(counts.distance))),
        b"turns" => Some(counts.and_then(|counts| whole(counts.turns))),
        b"effective-distance" => Some(counts.map(|counts| counts.effective_distance)),
        _ => None,
    }
}

/// `value` as C's `%g` prints a 32-bit float. No statistic is small enough to need an exponent.
fn six_digits(value: f64) -> String {
    let scientific = format!("{:.5e}", value as f32);
    let number = |text: &str| text.parse::<f64>().unwrap_or(value);
    match scientific.split_once('e') {
        Some((digits, exponent)) if number(&scientific) >= MILLION => {
            format!("{}e+{exponent:0>2}", number(digits))
        }
        _ => number(&scientific).to_string(),
    }
}
