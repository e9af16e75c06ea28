//! A live run of a bot in a maze, paused whenever it gets ahead of the page.

use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use maze_arena::bot::{BotCommand, LogEntry, PortName, Stop};
use maze_arena::mouse::batch::Config;
use maze_arena::mouse::remote::{Report, RunError, Runner};
use maze_mouse::mms::Session;
use maze_mouse::{Drawing, Ending, Maze, Pose, Trace};

use super::frames::Frames;
use super::replay::RunReplay;
use super::snapshot::{Snapshot, Status};
use crate::error::{ApiError, Result};

/// How often a running bot's snapshot is refreshed, and how long a request waits for it.
const REFRESH: Duration = Duration::from_millis(100);

/// Past this much standard error, the older half is dropped.
const MAX_STDERR_BYTES: usize = 4 << 20;

/// A run on a thread of its own. Dropping it ends the bot's process.
pub(crate) struct BotRun {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    port: Option<PortName>,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    stop: Stop,
}

struct State {
    snapshot: Snapshot,
    taken_at: Instant,
    /// The snapshot's frames, built only as far as the page has asked.
    frames: Frames,
    /// How many of the snapshot's drawings can no longer change.
    complete_drawings: usize,
    stderr_bytes: usize,
    /// The bot is paused when it attempts a motion beyond this many. By then it has sent all the
    /// drawing commands for the earlier ones.
    allowed_motions: u32,
    /// Whether the page has asked the run to advance.
    is_wanted: bool,
    /// Whether a press of Reset is waiting to be passed to the session.
    has_new_press: bool,
    /// Whether the bot has yet to answer the last press.
    is_reset_pressed: bool,
}

impl BotRun {
    /// A run that is over already, as a house explorer's is at once.
    pub(crate) fn finished(snapshot: Snapshot) -> Result<Self> {
        let (taken_at, stop) = (Instant::now(), Stop::new());
        let state = State {
            frames: Frames::new(&snapshot.maze, &snapshot.report.trace)?,
            snapshot,
            taken_at,
            complete_drawings: 0,
            stderr_bytes: 0,
            allowed_motions: 0,
            is_wanted: false,
            has_new_press: false,
            is_reset_pressed: false,
        };
        let shared = Shared { state: Mutex::new(state), changed: Condvar::new(), stop };
        Ok(Self { shared: Arc::new(shared), thread: None, port: None })
    }

    /// A run by a fresh process of `bot`. The process starts at the first [`Self::advance`], since
    /// a page that left before it learnt the run's number could never stop it.
    pub(crate) fn start(
        bot: BotCommand,
        config: Config,
        maze_name: String,
        maze: Maze,
        start: Pose,
    ) -> Result<Self> {
        let (outcome, trace) = Session::new(&maze, start, config.rules()).finish(Ending::Exit);
        let report = Report::new(outcome, trace, None);
        let unmoved = Snapshot::finished(bot.name().to_owned(), maze_name, maze.clone(), report);
        let mut run = Self::finished(Snapshot { status: Status::Running, ..unmoved })?;
        run.port = bot.port().cloned();
        let shared = Arc::clone(&run.shared);
        let thread = thread::Builder::new().name("mouse".to_owned()).spawn(move || {
            let is_early = |state: &mut State| !state.is_wanted && !shared.stop.is_requested();
            drop(shared.changed.wait_while(shared.state(), is_early));
            if shared.stop.is_requested() {
                shared.state().snapshot.status = Status::Over;
                return;
            }
            let runner = Runner::new(&bot, &config, &shared.stop);
            shared.finish(
                runner.run_live(&maze, start, |session, log| shared.on_command(session, log)),
            );
        });
        run.thread = Some(thread.map_err(ApiError::internal)?);
        Ok(run)
    }

    /// Lets the bot go on until so many `motions` are complete, and waits a moment for that.
    pub(crate) fn advance(&self, motions: u32) {
        let mut state = self.shared.state();
        (state.allowed_motions, state.is_wanted) = (motions, true);
        self.shared.changed.notify_all();
        let is_behind = |State { snapshot, .. }: &mut State| {
            snapshot.status != Status::Over && snapshot.report.outcome.actions <= motions
        };
        drop(self.shared.changed.wait_timeout_while(state, REFRESH, is_behind));
    }

    /// Presses the Reset button, which the bot sees when it next asks.
    pub(crate) fn press_reset(&self) {
        let mut state = self.shared.state();
        (state.has_new_press, state.is_reset_pressed) = (true, true);
    }

    /// Ends the bot's process, without waiting for that.
    pub(crate) fn stop(&self) {
        // Hold the lock, so that a bot that is about to pause cannot miss the stop.
        let _state = self.shared.state();
        self.shared.stop.request();
        self.shared.changed.notify_all();
    }

    /// Stops the run if it holds or awaits `port`. A closed page would never release it.
    pub(crate) fn give_up(&self, port: &PortName) {
        if self.port.as_ref().is_some_and(|own| own.path() == port.path()) {
            self.stop();
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.shared.state().snapshot.clone()
    }

    /// The run from `first_frame` on.
    pub(crate) fn replay(&self, first_frame: usize) -> Result<RunReplay> {
        let State { snapshot, frames, is_reset_pressed, .. } = &mut *self.shared.state();
        frames.extend(&snapshot.report.trace)?;
        let mut replay = RunReplay::since(snapshot, frames, first_frame)?;
        replay.is_reset_pressed = *is_reset_pressed;
        Ok(replay)
    }
}

impl Drop for BotRun {
    fn drop(&mut self) {
        self.stop();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn on_command(&self, session: &mut Session, log: &[LogEntry]) {
        let mut state = self.state();
        state.add_stderr(log);
        state.is_reset_pressed &= state.has_new_press || session.is_reset_pressed();
        let (motions, is_over) = (session.run().actions(), session.run().ending().is_some());
        let must_pause = |state: &mut State| {
            motions > state.allowed_motions && !is_over && !self.stop.is_requested()
        };
        if must_pause(&mut state) || state.taken_at.elapsed() >= REFRESH {
            state.take_snapshot(session);
            self.changed.notify_all();
        }
        state = self.changed.wait_while(state, must_pause).unwrap_or_else(PoisonError::into_inner);
        if mem::take(&mut state.has_new_press) {
            session.press_reset();
        }
    }

    fn finish(&self, result: Result<Report, RunError>) {
        let mut state = self.state();
        match result.map(Report::naming_misreads) {
            Ok(report) => {
                state.add_stderr(&report.stderr);
                state.set_trace(Vec::new(), report.trace);
                state.snapshot.report.outcome = report.outcome;
                state.snapshot.report.message = report.message;
            }
            Err(error) => {
                state.snapshot.is_aborted = true;
                state.snapshot.report.outcome.ending = Ending::Crash;
                state.snapshot.report.message = Some(error.to_string());
            }
        }
        state.snapshot.status = Status::Over;
        self.changed.notify_all();
    }
}

impl State {
    fn take_snapshot(&mut self, session: &mut Session) {
        // Without its drawings, a session is quick to copy.
        let complete = session.take_drawings();
        let (outcome, trace) = session.clone().finish(Ending::Exit);
        self.set_trace(complete, trace);
        self.snapshot.report.outcome = outcome;
        self.snapshot.status =
            if session.is_waiting_for_reset() { Status::WaitingForReset } else { Status::Running };
        self.taken_at = Instant::now();
    }

    /// Stores `trace`, with the earlier complete drawings and then `complete` before its own.
    fn set_trace(&mut self, complete: Vec<Drawing>, trace: Trace) {
        let mut drawings = mem::take(&mut self.snapshot.report.trace.drawings);
        drawings.truncate(self.complete_drawings);
        drawings.extend(complete);
        self.complete_drawings = drawings.len();
        drawings.extend(trace.drawings);
        self.snapshot.report.trace = Trace { drawings, ..trace };
    }

    fn add_stderr(&mut self, log: &[LogEntry]) {
        let bytes = |entries: &[LogEntry]| entries.iter().map(|it| it.text.len()).sum::<usize>();
        let stderr = &mut self.snapshot.report.stderr;
        stderr.extend_from_slice(log);
        self.stderr_bytes += bytes(log);
        if self.stderr_bytes > MAX_STDERR_BYTES {
            stderr.drain(..stderr.len() / 2);
            self.stderr_bytes = bytes(stderr);
        }
    }
}
