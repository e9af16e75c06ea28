//! Calling Python from a batch's threads.
//!
//! All Python code runs on the thread that started the batch, while the batch runs on others.
//! Ctrl-C, debuggers and thread-local settings therefore reach a bot as they reach any function.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use maze_arena::bot::{Stop, escape};
use pyo3::exceptions::{PyBaseException, PyException, PySystemExit};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

const TICK: Duration = Duration::from_millis(50);
/// How much of the end of a traceback is kept.
const TRACEBACK_BYTES: usize = 16 << 10;

pyo3::create_exception!(
    maze_arena,
    Overtime,
    PyBaseException,
    "Raised inside a bot that has used up its time. `except Exception` does not catch it."
);

type Errand = Box<dyn FnOnce(Python<'_>) + Send>;

/// Where other threads hand in work for the calling thread.
pub(crate) struct Desk {
    /// `None` closes the desk.
    errands: Sender<Option<Errand>>,
    python_thread: u64,
    /// When the call under way must end.
    deadline: Mutex<Option<Instant>>,
    /// What ended the batch early, to be raised once it has wound up.
    interruption: Mutex<Option<PyErr>>,
    pub(crate) stop: Stop,
}

pub(crate) struct Inbox(Receiver<Option<Errand>>);

/// How a call to a bot failed, with text that is safe to print.
pub(crate) enum Failure {
    Raised(String),
    Late(String),
}

impl Desk {
    pub(crate) fn open(py: Python<'_>) -> PyResult<(Arc<Self>, Inbox)> {
        let (errands, inbox) = mpsc::channel();
        let desk = Self {
            errands,
            python_thread: py.import("threading")?.call_method0("get_ident")?.extract()?,
            deadline: Mutex::default(),
            interruption: Mutex::default(),
            stop: Stop::new(),
        };
        Ok((Arc::new(desk), Inbox(inbox)))
    }

    /// Runs errands until `work`, on another thread, is done. If a signal handler or `check`
    /// raises, the stop is requested and that exception is the result.
    pub(crate) fn serve<T: Send>(
        &self,
        py: Python<'_>,
        Inbox(inbox): Inbox,
        check: &Py<PyAny>,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let attend = |py: Python<'_>, errand: Option<Errand>| match errand {
            Some(errand) => errand(py),
            None => drop(self.or_interrupt(py.check_signals().and_then(|()| check.call0(py)))),
        };
        let done = py.detach(move || {
            thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    let done = panic::catch_unwind(panic::AssertUnwindSafe(work));
                    let _ = self.errands.send(None);
                    done
                });
                let mut checked = Instant::now();
                loop {
                    match inbox.recv_timeout(TICK) {
                        Ok(Some(_)) if self.stop.is_requested() => {}
                        Ok(Some(errand)) => Python::attach(|py| attend(py, Some(errand))),
                        Err(RecvTimeoutError::Timeout) => {}
                        Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                    }
                    if checked.elapsed() >= TICK {
                        Python::attach(|py| attend(py, None));
                        checked = Instant::now();
                    }
                }
                worker.join().flatten().unwrap_or_else(|cause| panic::resume_unwind(cause))
            })
        });
        lock(&self.interruption).take().map_or(Ok(done), Err)
    }

    /// Has `errand` run at the desk, and waits for it. `None` means that the batch is stopping.
    pub(crate) fn call<T: Send + 'static>(
        self: &Arc<Self>,
        errand: impl FnOnce(Python<'_>, &Self) -> T + Send + 'static,
    ) -> Option<T> {
        let (desk, (reply, replied)) = (Arc::clone(self), mpsc::sync_channel(1));
        self.errands.send(Some(Box::new(move |py| drop(reply.send(errand(py, &desk)))))).ok()?;
        loop {
            match replied.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) if self.is_overdue() => {
                    Python::attach(|py| self.or_interrupt(self.raise_overtime(py)));
                }
                Err(RecvTimeoutError::Timeout) => {}
                done => return done.ok(),
            }
        }
    }

    /// Stops the batch if `result` is an error.
    pub(crate) fn or_interrupt<T>(&self, result: PyResult<T>) -> Option<T> {
        let interrupt = |error| {
            lock(&self.interruption).get_or_insert(error);
            self.stop.request();
        };
        result.map_err(interrupt).ok()
    }

    /// Within an errand, calls a bot that has `limit` to answer.
    pub(crate) fn ask<T>(
        &self,
        py: Python<'_>,
        limit: Duration,
        call: impl FnOnce() -> PyResult<T>,
    ) -> Result<T, Failure> {
        let deadline = Instant::now() + limit;
        *lock(&self.deadline) = Some(deadline);
        let answer = call();
        *lock(&self.deadline) = None;
        if Instant::now() <= deadline {
            return answer.map_err(|error| Failure::Raised(self.blame(py, error)));
        }
        // An `Overtime` that came too late for the bot surfaces in the next Python code to run.
        if let Err(error) = py.run(c"pass", Some(&PyDict::new(py)), None) {
            self.blame(py, error);
        }
        let late = format!("no answer within {} s", limit.as_secs_f64());
        Err(Failure::Late(match answer {
            Ok(_) => late,
            Err(error) => format!("{late}\n{}", self.blame(py, error)),
        }))
    }

    /// The traceback of a bot's exception. One such as Ctrl-C's is not its fault, and stops the batch.
    fn blame(&self, py: Python<'_>, error: PyErr) -> String {
        let is_fault = error.is_instance_of::<PyException>(py)
            || error.is_instance_of::<PySystemExit>(py)
            || error.is_instance_of::<Overtime>(py);
        let text = if is_fault { traceback(py, error) } else { Err(error) };
        self.or_interrupt(text).unwrap_or_default()
    }

    fn is_overdue(&self) -> bool {
        lock(&self.deadline).is_some_and(|deadline| Instant::now() > deadline)
    }

    fn raise_overtime(&self, py: Python<'_>) -> PyResult<()> {
        let ctypes = py.import("ctypes")?;
        let raise = ctypes.getattr("pythonapi")?.getattr("PyThreadState_SetAsyncExc")?;
        let thread = ctypes.call_method1("c_ulong", (self.python_thread,))?;
        let exception = ctypes.call_method1("py_object", (py.get_type::<Overtime>(),))?;
        // The interpreter lock is held from this test to the call, so the bot cannot end between.
        if self.is_overdue() {
            raise.call1((thread, exception))?;
        }
        Ok(())
    }
}

fn traceback(py: Python<'_>, error: PyErr) -> PyResult<String> {
    let parts =
        py.import("traceback")?.call_method1("format_exception", (error.into_value(py),))?;
    let text = PyString::new(py, "").call_method1("join", (parts,))?.cast_into::<PyString>()?;
    let text = text.to_string_lossy();
    let bytes = text.trim_end().as_bytes();
    let end = &bytes[bytes.len().saturating_sub(TRACEBACK_BYTES)..];
    Ok(end.split(|&byte| byte == b'\n').map(escape).collect::<Vec<_>>().join("\n"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
