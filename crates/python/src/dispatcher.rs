//! Calling Python from a batch's threads.
//!
//! All Python code runs on the thread that started the batch, while the batch runs on others.
//! Ctrl-C, debuggers and thread-local settings therefore reach a bot as they reach any function.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use maze_arena::bot::{Limit, Stop, escape};
use pyo3::exceptions::{PyException, PySystemExit};
use pyo3::prelude::*;
use pyo3::types::PyCFunction;

/// How often signals and cancellation are checked.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How much of the end of a traceback is kept.
const TRACEBACK_BYTES: usize = 16 << 10;

pyo3::import_exception!(maze_arena._watchdog, BotTimeout);

type Task = Box<dyn FnOnce(Python<'_>) + Send>;

/// Runs other threads' tasks on the calling thread.
pub(crate) struct Dispatcher {
    /// The task queue. Sending `None` ends [`Self::run`].
    tasks: Sender<Option<Task>>,
    receiver: Mutex<Receiver<Option<Task>>>,
    /// When the current call to a bot must end.
    deadline: Mutex<Option<Instant>>,
    /// The exception that stopped the batch. It is raised once the batch's threads have ended.
    error: Mutex<Option<PyErr>>,
    pub(crate) stop: Stop,
}

/// How a call to a bot failed, with text that is safe to print.
pub(crate) enum Failure {
    Exception(String),
    Timeout(String),
}

impl Dispatcher {
    pub(crate) fn new() -> Arc<Self> {
        let (tasks, receiver) = mpsc::channel();
        let (deadline, error) = Default::default();
        Arc::new(Self { tasks, receiver: receiver.into(), deadline, error, stop: Stop::new() })
    }

    /// Runs tasks until `work`, on another thread, is done. If a signal handler or `check`
    /// raises, the stop is requested and that exception is the result.
    pub(crate) fn run<T: Send>(
        self: &Arc<Self>,
        py: Python<'_>,
        check: &Py<PyAny>,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let this = Arc::clone(self);
        let is_late = PyCFunction::new_closure(py, None, None, move |_, _| this.is_late())?;
        let watchdog = py.import("maze_arena._watchdog")?.call_method1("Watchdog", (is_late,))?;
        let poll =
            |py: Python<'_>| self.ok_or_stop(py.check_signals().and_then(|()| check.call0(py)));
        let result = py.detach(|| {
            thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let result = panic::catch_unwind(panic::AssertUnwindSafe(work));
                    let _ = self.tasks.send(None);
                    result
                });
                let (receiver, mut polled) = (lock(&self.receiver), Instant::now());
                loop {
                    match receiver.recv_timeout(POLL_INTERVAL) {
                        Ok(Some(task)) if !self.stop.is_requested() => Python::attach(task),
                        Ok(Some(_)) | Err(RecvTimeoutError::Timeout) => {}
                        Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                    }
                    if polled.elapsed() >= POLL_INTERVAL {
                        Python::attach(poll);
                        polled = Instant::now();
                    }
                }
                worker.join().flatten()
            })
        });
        watchdog.call_method0("close")?;
        let result = result.unwrap_or_else(|cause| panic::resume_unwind(cause));
        lock(&self.error).take().map_or(Ok(result), Err)
    }

    /// Runs `task` on the calling thread, and waits for it. `None` if the batch is stopping.
    pub(crate) fn call<T: Send + 'static>(
        self: &Arc<Self>,
        task: impl FnOnce(Python<'_>, &Self) -> T + Send + 'static,
    ) -> Option<T> {
        let (this, (sender, result)) = (Arc::clone(self), mpsc::sync_channel(1));
        self.tasks.send(Some(Box::new(move |py| drop(sender.send(task(py, &this)))))).ok()?;
        result.recv().ok()
    }

    /// Stops the batch if `result` is an error.
    pub(crate) fn ok_or_stop<T>(&self, result: PyResult<T>) -> Option<T> {
        let stop = |error| {
            lock(&self.error).get_or_insert(error);
            self.stop.request();
        };
        result.map_err(stop).ok()
    }

    /// Within a task, calls a bot that has `limit` to answer.
    pub(crate) fn call_bot<T>(
        &self,
        py: Python<'_>,
        limit: Limit,
        call: impl FnOnce() -> PyResult<T>,
    ) -> Result<T, Failure> {
        let deadline = Instant::now() + limit.duration;
        *lock(&self.deadline) = Some(deadline);
        let answer = call();
        *lock(&self.deadline) = None;
        if Instant::now() <= deadline {
            return answer.map_err(|error| Failure::Exception(self.describe(py, error)));
        }
        // The watchdog's exception may still be pending, and must not reach the next Python code.
        let other = py.run(c"", None, None).err().filter(|it| !it.is_instance_of::<BotTimeout>(py));
        let cause = other.or(answer.err()).map(|error| format!("\n{}", self.describe(py, error)));
        Err(Failure::Timeout(format!("no answer within {limit}{}", cause.unwrap_or_default())))
    }

    /// Formats a bot's traceback. An exception from elsewhere, like Ctrl-C, stops the batch.
    fn describe(&self, py: Python<'_>, error: PyErr) -> String {
        let is_fault = error.is_instance_of::<PyException>(py)
            || error.is_instance_of::<PySystemExit>(py)
            || error.is_instance_of::<BotTimeout>(py);
        let text = if is_fault { traceback(py, error) } else { Err(error) };
        self.ok_or_stop(text).unwrap_or_default()
    }

    fn is_late(&self) -> bool {
        lock(&self.deadline).is_some_and(|deadline| Instant::now() > deadline)
    }
}

fn traceback(py: Python<'_>, error: PyErr) -> PyResult<String> {
    let parts =
        py.import("traceback")?.call_method1("format_exception", (error.into_value(py),))?;
    let text = "".into_pyobject(py)?.call_method1("join", (parts,))?.str()?;
    let text = text.to_string_lossy();
    let bytes = text.trim_end().as_bytes();
    let end = &bytes[bytes.len().saturating_sub(TRACEBACK_BYTES)..];
    Ok(end.split(|&byte| byte == b'\n').map(escape).collect::<Vec<_>>().join("\n"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
