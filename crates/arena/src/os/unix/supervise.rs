//! The supervisor's program, which starts one bot after another and kills all that each leaves.
//!
//! Linux gives an orphan to its nearest ancestor that is a subreaper, whatever group, session or
//! environment the orphan has. The process that plays the games cannot be that ancestor: it could
//! not tell one bot's orphans from another's, nor kill them after its own `kill -9`.
//!
//! A supervisor is a new run of whichever program holds this crate, taken over before its `main`.
//! It has one thread and no file but its socket, so a bot inherits nothing of another's.

#![expect(unsafe_code, reason = "no safe interface runs before `main` or closes inherited files")]

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, kill_process_group,
    test_kill_process_group, wait, waitid, waitpid,
};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

use super::message::{self, CONTINUE, PAUSE, REPORT, Report, Request, Started};
use crate::os::activity::numbered;
use crate::os::sandbox::{self, Limits};

/// The environment variable that makes a program a supervisor. Its socket is its standard output.
pub(super) const VARIABLE: &str = "MAZE_BOT_SUPERVISOR";

/// How often a sandbox is measured against its caps.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

/// The interval while a sandbox is paused: it should not change, and sampling slows its rivals.
const PAUSED_SAMPLE_INTERVAL: Duration = Duration::from_millis(250);

/// Reaping is done in batches, so that a stream of orphans cannot delay the next sample.
const MAX_REAPED_AT_ONCE: usize = 512;

/// The loader calls the functions in this section before `main`, or as it opens a shared library.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static ON_LOAD: extern "C" fn() = supervise_if_asked;

extern "C" fn supervise_if_asked() {
    if env::var_os(VARIABLE).is_none() {
        return;
    }
    let inherited: Vec<_> = numbered("/dev/fd").filter(|&(file, _)| file > 2).collect();
    // SAFETY: there is no other thread, and the code that opened these files never runs again.
    unsafe {
        env::remove_var(VARIABLE);
        for (file, _) in inherited {
            libc::close(file as i32);
        }
    }
    if let Err(cause) = serve() {
        // `eprintln` would panic once the socket is closed.
        let _ = writeln!(io::stderr(), "{cause}");
    }
    process::exit(0);
}

/// Serves requests until the other side closes the socket or dies.
fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    #[cfg(target_os = "linux")]
    {
        rustix::thread::set_name(c"bot-supervisor")?;
        rustix::process::set_child_subreaper(Some(getpid()))?;
    }
    // With handlers, these signals only interrupt a wait. A sandbox's first process needs none: it
    // gets only the signals that it handles, and its bot could flood a handler to stop sampling.
    if !getpid().is_init() {
        for signal in [SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
    }
    while let Some(streams) = message::receive_streams(&socket) {
        match Bot::start(message::receive(&socket)?, streams) {
            Ok(bot) => bot.watch(&socket).and_then(|()| message::send(&socket, &()))?,
            Err(cause) => {
                let number = cause.raw_os_error().unwrap_or(libc::EINVAL);
                message::send(&socket, &Started::Err(number))?;
            }
        }
    }
    Ok(())
}

/// A running program. Dropping it kills its descendants.
struct Bot {
    pid: Pid,
    /// Whether its group may still have members. The id of an empty group can be reused.
    has_group: bool,
    limits: Option<Limits>,
    is_paused: bool,
    report: Report,
}

impl Bot {
    fn start(request: Request, [stdin, stdout, stderr]: [OwnedFd; 3]) -> io::Result<Self> {
        let Request { program, arguments, variables, directory, confinement } = request;
        let mut command = Command::new(program);
        command.args(arguments).envs(variables).process_group(0);
        if let Some(directory) = directory {
            command.current_dir(directory);
        }
        let limits = confinement.as_ref().map(|it| it.limits);
        if let Some(confinement) = confinement {
            sandbox::confine(&mut command, confinement)?;
        }
        let pid = Pid::from_child(&command.stdin(stdin).stdout(stdout).stderr(stderr).spawn()?);
        Ok(Self { pid, has_group: true, limits, is_paused: false, report: Report::default() })
    }

    /// Obeys the orders on `socket` until the order to kill.
    fn watch(mut self, mut socket: &UnixStream) -> io::Result<()> {
        message::send(socket, &Started::Ok(self.pid.as_raw_pid()))?;
        let mut last_sample = Instant::now();
        loop {
            let interval = if self.is_paused { PAUSED_SAMPLE_INTERVAL } else { SAMPLE_INTERVAL };
            let left = interval.saturating_sub(last_sample.elapsed());
            let timeout = self.limits.and_then(|_| Timespec::try_from(left).ok());
            let has_order = poll(&mut [PollFd::new(socket, PollFlags::IN)], timeout.as_ref());
            // An exit triggers a sample, since the program may have died at a kernel limit.
            if self.reap() || last_sample.elapsed() >= interval {
                self.enforce_caps();
                last_sample = Instant::now();
            }
            if has_order == Ok(1) {
                let mut order = [0];
                socket.read_exact(&mut order)?;
                match order {
                    [REPORT] => message::send(socket, &self.report)?,
                    [PAUSE] => self.set_paused(true),
                    [CONTINUE] => self.set_paused(false),
                    _ => return Ok(()),
                }
            }
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        sandbox::signal_all(if is_paused { Signal::STOP } else { Signal::CONT });
    }

    /// Reaps the children that have exited, and tells whether the program was among them.
    fn reap(&mut self) -> bool {
        let exited = (0..MAX_REAPED_AT_ONCE).map_while(|_| wait(WaitOptions::NOHANG).ok()?);
        let Some((_, status)) = exited.filter(|&(child, _)| child == self.pid).last() else {
            return false;
        };
        self.report.status.get_or_insert(status.as_raw());
        self.has_group = test_kill_process_group(self.pid).is_ok();
        true
    }

    /// Ends a sandbox whose program has passed a cap, or has exited.
    fn enforce_caps(&mut self) {
        let Some(limits) = self.limits else { return };
        self.report.cap = self.report.cap.or_else(|| sandbox::exceeded(limits));
        if self.report.cap.is_some() || self.report.status.is_some() {
            sandbox::signal_all(Signal::KILL);
        } else if self.is_paused {
            // The stop is repeated, since the kernel continues a stopped group that is orphaned.
            sandbox::signal_all(Signal::STOP);
        }
    }
}

impl Drop for Bot {
    /// Kills the program, and then the children that this process inherits, until none is left that
    /// it may kill. The id of an unreaped child cannot be reused, so no other process is hit.
    fn drop(&mut self) {
        if self.limits.is_some() {
            sandbox::signal_all(Signal::KILL);
        }
        if self.has_group {
            let _ = kill_process_group(self.pid, Signal::KILL);
        }
        kill_if_child(self.pid);
        while has_child(WaitId::All) {
            let processes = numbered("/proc").filter_map(|(pid, _)| Pid::from_raw(pid as i32));
            if processes.filter(|&pid| kill_if_child(pid)).count() == 0 {
                return;
            }
        }
    }
}

fn has_child(which: WaitId) -> bool {
    let unreaped = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(which, unreaped), Err(Errno::CHILD))
}

/// Kills a child with the group that it leads, if any, and reaps it. False if `pid` is no child, or
/// is another user's.
fn kill_if_child(pid: Pid) -> bool {
    if !has_child(WaitId::Pid(pid)) {
        return false;
    }
    let _ = kill_process_group(pid, Signal::KILL);
    // macOS does not find a process that has exited, which must still be reaped.
    let is_killed = kill_process(pid, Signal::KILL) != Err(Errno::PERM);
    is_killed && retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty())).is_ok()
}
