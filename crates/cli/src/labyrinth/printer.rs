//! Printing on a thread of its own, so that a server never waits for the reader of its output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How much text may wait for the reader. Lines beyond it are dropped.
const BACKLOG_BYTES: usize = 32 << 20;

/// How long the reader may stall at exit before the rest of the output may be dropped.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Printer {
    lines: mpsc::Sender<String>,
    /// The length of the lines that are not yet written.
    backlog: Arc<AtomicUsize>,
    has_dropped: bool,
    thread: JoinHandle<io::Result<()>>,
}

impl Printer {
    /// Prints to `out` until a write fails, which calls `on_error`.
    pub(super) fn spawn(
        mut out: impl Write + Send + 'static,
        on_error: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let (lines, queue) = mpsc::channel::<String>();
        let backlog = Arc::new(AtomicUsize::new(0));
        let unwritten = Arc::clone(&backlog);
        let write = move |line: String| {
            out.write_all(line.as_bytes())?;
            unwritten.fetch_sub(line.len(), Ordering::Relaxed);
            Ok(())
        };
        let print = move || queue.into_iter().try_for_each(write).inspect_err(|_| on_error());
        let thread = thread::Builder::new().name("printer".to_owned()).spawn(print)?;
        Ok(Self { lines, backlog, has_dropped: false, thread })
    }

    pub(super) fn print(&mut self, line: impl ToString) {
        if self.backlog.load(Ordering::Relaxed) > BACKLOG_BYTES {
            self.has_dropped = true;
            return;
        }
        let line = line.to_string() + "\n";
        self.backlog.fetch_add(line.len(), Ordering::Relaxed);
        // If the thread has ended, `finish` gives its error.
        let _ = self.lines.send(line);
    }

    /// Waits until all is written, or until the reader has stalled and `may_give_up`. The error
    /// says why a line was not printed.
    pub(super) fn finish(self, may_give_up: impl Fn() -> bool) -> io::Result<()> {
        let Self { lines, backlog, has_dropped, thread } = self;
        drop(lines);
        let unread = || io::Error::other("nobody reads the output");
        let (mut left, mut since) = (0, Instant::now());
        while !thread.is_finished() {
            let now_left = backlog.load(Ordering::Relaxed);
            if now_left != left {
                (left, since) = (now_left, Instant::now());
            } else if since.elapsed() > GRACE && may_give_up() {
                return Err(unread());
            }
            thread::sleep(Duration::from_millis(1));
        }
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if has_dropped { Err(unread()) } else { Ok(()) }
    }
}
