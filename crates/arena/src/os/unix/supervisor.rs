//! A parent for one bot, which adopts its orphans and kills all its descendants (Linux).
//!
//! Linux gives an orphan to its nearest ancestor that is a subreaper, whatever group, session or
//! environment the orphan has. This process cannot be that ancestor: it could not tell one bot's
//! orphans from another's, or from those of the Python interpreter that it may be. So each bot has
//! a supervisor process between it and us.
//!
//! The supervisor shares our memory, as the child of `posix_spawn` does. A `fork` would copy the
//! page tables of an interpreter with gigabytes in use, and run its libraries' fork handlers. It
//! also shares the thread-local storage of the thread that starts it, so it has two phases:
//!
//! 1. [`start_bot`] runs while that thread is blocked, and may do whatever that thread could.
//! 2. [`supervise`] uses only its own stack and `rustix`, which makes system calls without libc. It
//!    must not allocate, panic or drop a file.

#![allow(unsafe_code, reason = "no safe interface starts a process that shares our memory")]

use std::ffi::{c_int, c_void};
use std::io;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::ptr;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags, RawDir, SeekFrom};
use rustix::io::{Errno, read, retry_on_intr};
use rustix::net::{RecvFlags, SendFlags, recv, send};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, kill_process_group,
    set_child_subreaper, set_parent_process_death_signal, setpgid, wait, waitid, waitpid,
};

/// The supervisor's stack, in aligned units of 16 bytes: 256 KB, of which it touches a few.
const STACK_UNITS: usize = 16 << 10;

/// Our handle on a supervisor.
#[derive(Debug)]
pub(super) struct Supervisor {
    pid: Pid,
    bot: Option<Pid>,
    /// Carries the bot's status to us. Its end, by our choice or our death, starts the killing.
    socket: UnixStream,
    status: Option<ExitStatus>,
    /// `None` once the supervisor has exited.
    stack: Option<Box<[MaybeUninit<u128>]>>,
}

/// What the starting thread lends to the supervisor for its first phase.
struct Request<'a> {
    command: &'a mut Command,
    socket: RawFd,
    bot: io::Result<Pid>,
}

impl Supervisor {
    /// Starts `command` under a supervisor, and gives its process id. `None` if the system cannot
    /// share memory between processes, as under an emulator.
    pub(super) fn spawn(command: &mut Command) -> io::Result<Option<(Self, u32)>> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut stack = Box::new_uninit_slice(STACK_UNITS);
        let bot = Err(io::ErrorKind::Interrupted.into());
        let mut request = Request { command, socket: theirs.as_raw_fd(), bot };
        let (top, flags) = (stack.as_mut_ptr_range().end, libc::CLONE_VM | libc::SIGCHLD);
        // SAFETY: the stack is freed only after the supervisor has exited. This thread leaves the
        // request and its own thread-local storage alone until the first phase is over.
        let pid = unsafe { libc::clone(main, top.cast(), flags, (&raw mut request).cast()) };
        let Some(pid) = Pid::from_raw(pid.max(0)) else {
            let error = io::Error::last_os_error();
            return if error.kind() == io::ErrorKind::InvalidInput { Ok(None) } else { Err(error) };
        };
        // SAFETY: the descriptor is ours. Dropping it would call libc.
        unsafe { rustix::io::close(theirs.into_raw_fd()) };
        let _ = retry_on_intr(|| read(&socket, &mut [0]));
        let mut supervisor = Self { pid, bot: None, socket, status: None, stack: Some(stack) };
        let bot = *supervisor.bot.insert(request.bot?);
        Ok(Some((supervisor, bot.as_raw_pid() as u32)))
    }

    pub(super) fn id(&self) -> u32 {
        self.pid.as_raw_pid() as u32
    }

    /// The bot's status, once it has exited.
    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        let mut bytes = [0; 4];
        if let Ok((4, _)) = recv(&self.socket, &mut bytes, RecvFlags::DONTWAIT) {
            self.status = Some(ExitStatus::from_raw(i32::from_ne_bytes(bytes)));
        }
        self.status
    }

    /// Returns once the supervisor has killed every descendant, and exited.
    pub(super) fn kill_all(&mut self) {
        let Some(_stack) = self.stack.take() else { return };
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = kill_process(self.pid, Signal::CONT);
        let exit = retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty()));
        // If the supervisor was itself killed, the group is all that can still be found.
        if let (Ok(Some((_, status))), Some(bot)) = (exit, self.bot)
            && status.signaled()
        {
            let _ = kill_process_group(bot, Signal::KILL);
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.kill_all();
    }
}

extern "C" fn main(request: *mut c_void) -> c_int {
    // SAFETY: the starting thread does not touch the request until it has read the byte below, and
    // the socket stays open in this process until it exits.
    let (started, socket) = unsafe {
        let request = &mut *request.cast::<Request>();
        let started = start_bot(request.command, request.socket);
        let copy = started.as_ref().ok().copied();
        request.bot = started.map(|(bot, _)| bot);
        (copy, BorrowedFd::borrow_raw(request.socket))
    };
    let _ = send(socket, &[0], SendFlags::NOSIGNAL);
    if let Some((bot, exits)) = started {
        supervise(bot, socket, exits);
    }
    0
}

/// Starts the bot, and leaves this process with no file but `socket` and the one returned, which
/// becomes readable when a child exits.
fn start_bot(command: &mut Command, socket: RawFd) -> io::Result<(Pid, BorrowedFd<'static>)> {
    // If our parent dies during this phase, a lock that this phase needs may never be released.
    set_parent_process_death_signal(Some(Signal::KILL))?;
    set_child_subreaper(Some(getpid()))?;
    // SAFETY: this process has its own signal actions. An ignored SIGCHLD would lose the status.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    let bot = Pid::from_child(&command.spawn()?);
    let _ = set_parent_process_death_signal(None);
    // SAFETY: the sets are initialised before use. This process has its own signal mask and its own
    // table of files, and uses no other file from here on.
    let exits = unsafe {
        let mut signals = MaybeUninit::uninit();
        libc::sigfillset(signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, signals.as_ptr(), ptr::null_mut());
        libc::prctl(libc::PR_SET_NAME, c"bot-supervisor".as_ptr());
        close_all_but(socket);
        libc::sigemptyset(signals.as_mut_ptr());
        libc::sigaddset(signals.as_mut_ptr(), libc::SIGCHLD);
        libc::signalfd(-1, signals.as_ptr(), libc::SFD_NONBLOCK)
    };
    if exits < 0 {
        let error = io::Error::last_os_error();
        kill_descendants(Some(bot));
        return Err(error);
    }
    // A SIGKILL to our parent's whole group must leave this process to clean up.
    let _ = setpgid(None, None);
    // SAFETY: it stays open until this process exits.
    Ok((bot, unsafe { BorrowedFd::borrow_raw(exits) }))
}

/// # Safety
/// No other file of this process may be used afterwards.
unsafe fn close_all_but(kept: RawFd) {
    // SAFETY: the caller's promise.
    let close_range = |first: RawFd, last: RawFd| unsafe {
        first > last || libc::syscall(libc::SYS_close_range, first, last, 0) == 0
    };
    // Linux has that call from 5.9.
    if !(close_range(0, kept - 1) && close_range(kept + 1, RawFd::MAX)) {
        let files = std::fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
        let files: Vec<RawFd> =
            files.filter_map(|file| file.file_name().to_str()?.parse().ok()).collect();
        for file in files.into_iter().filter(|&file| file != kept) {
            // SAFETY: the caller's promise.
            unsafe { libc::close(file) };
        }
    }
}

/// Reaps children and reports the bot's status, until no descendant is left or `socket` ends.
fn supervise(bot: Pid, socket: BorrowedFd, exits: BorrowedFd) {
    let mut unreaped = Some(bot);
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if let Some((child, status)) = reaped {
            if unreaped.take_if(|bot| *bot == child).is_some() {
                let _ = send(socket, &status.as_raw().to_ne_bytes(), SendFlags::NOSIGNAL);
            }
            continue;
        }
        let mut watched = [socket, exits].map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        let _ = poll(&mut watched, None);
        if !watched[0].revents().is_empty() {
            return kill_descendants(unreaped);
        }
        let _ = read(exits, &mut [0; size_of::<libc::signalfd_siginfo>()]);
    }
}

/// Kills this process's children, and then those that it inherits from them, until none is left
/// that it may kill. The id of an unreaped child cannot be reused, so no other process is hit.
fn kill_descendants(unreaped_bot: Option<Pid>) {
    if let Some(bot) = unreaped_bot {
        kill_child(bot);
    }
    let unreaped = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let has_child = |which| !matches!(waitid(which, unreaped), Err(Errno::CHILD));
    if !has_child(WaitId::All) {
        return;
    }
    let Ok(processes) = rustix::fs::open(c"/proc", OFlags::DIRECTORY, Mode::empty()) else {
        return;
    };
    let processes = ManuallyDrop::new(processes);
    let mut buffer = [MaybeUninit::uninit(); 4096];
    let mut has_killed = true;
    while has_killed && has_child(WaitId::All) {
        has_killed = false;
        let _ = rustix::fs::seek(&*processes, SeekFrom::Start(0));
        let mut entries = RawDir::new(&*processes, &mut buffer);
        while let Some(Ok(entry)) = entries.next() {
            let pid = entry.file_name().to_str().ok().and_then(|name| name.parse().ok());
            if let Some(pid) = pid.and_then(Pid::from_raw) {
                has_killed |= has_child(WaitId::Pid(pid)) && kill_child(pid);
            }
        }
    }
}

/// Kills `child` with the group that it leads, if any, and reaps it. False if it is another user's.
fn kill_child(child: Pid) -> bool {
    let _ = kill_process_group(child, Signal::KILL);
    kill_process(child, Signal::KILL).is_ok() && waitpid(Some(child), WaitOptions::empty()).is_ok()
}
