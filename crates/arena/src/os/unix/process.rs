//! A program under a supervisor, which is killed together with its descendants.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use rustix::fs::Mode;
use rustix::process::{Pid, Signal, kill_process_group};

use super::limits::allow_open_files;
use super::message::{self, CONTINUE, KILL, PAUSE, REPORT, Report, Request, Started};
use super::stream::Stream;
use super::supervisor::Supervisor;
use crate::os::End;
use crate::os::activity::{Activity, Usage};
use crate::os::sandbox::{self, Cap, Confinement, Sandbox};

/// Open files reserved for the rest of this program. It is the default limit on most systems.
const OTHER_FILES: usize = 1024;

/// The leader of a process group. Dropping it kills the group, and on Linux every descendant.
#[derive(Debug)]
pub(crate) struct Process {
    /// `None` only while it is dropped.
    supervisor: Option<Supervisor>,
    /// Its id, as the supervisor sees it.
    pid: i32,
    /// Present if it has a sandbox.
    confinement: Option<Confinement>,
    is_paused: bool,
    end: End,
}

impl Process {
    /// The most file descriptors that this process holds for one running bot.
    pub(crate) const FILES: usize = 5;

    /// Starts the program, arguments, variables and directory of `command`, in `sandbox` if there is
    /// one. Also gives its standard input, output and error.
    pub(crate) fn spawn(
        command: &Command,
        sandbox: Option<&Sandbox>,
    ) -> io::Result<(Self, [Stream; 3])> {
        // Both ends of each pipe are open during the start.
        allow_open_files(OTHER_FILES + Supervisor::count() * 2 * Self::FILES);
        let Some(sandbox) = sandbox else { return Self::start(Supervisor::take()?, command, None) };
        let (bubblewrap, inside, confinement) = sandbox::wrap(sandbox, command)?;
        let supervisor = Supervisor::start(bubblewrap)
            .map_err(|cause| io::Error::other(format!("its namespaces were not made: {cause}")))?;
        Self::start(supervisor, &inside, Some(confinement))
    }

    fn start(
        supervisor: Supervisor,
        command: &Command,
        confinement: Option<Confinement>,
    ) -> io::Result<(Self, [Stream; 3])> {
        let (stdin, stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let theirs = [stdin.0.into(), stdout.1.into(), stderr.1.into()];
        let is_sandboxed = confinement.is_some();
        // Under root a sandbox runs as another user, who must be able to open `/dev/stdin`.
        for pipe in theirs.iter().filter(|_| is_sandboxed) {
            rustix::fs::fchmod(pipe, Mode::from(0o666))?;
        }
        let streams = [
            Stream::nonblocking(stdin.1)?,
            Stream::nonblocking(stdout.0)?,
            Stream::nonblocking(stderr.0)?,
        ];
        let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        let request = Request {
            program: command.get_program().into(),
            arguments: command.get_args().map(OsStr::to_owned).collect(),
            variables: variables.map(|(name, value)| (name.into(), value.into())).collect(),
            directory: command.get_current_dir().map(Into::into),
            confinement,
        };
        let socket = &supervisor.socket;
        let sent = message::send_streams(socket, &theirs);
        // A supervisor that failed to start has left its reason to be read.
        if sent.and_then(|()| message::send(socket, &request)).is_err() {
            let _ = socket.shutdown(Shutdown::Write);
        }
        let pid = message::receive::<Started>(socket)?.map_err(|number| {
            let cause = io::Error::from_raw_os_error(number);
            if is_sandboxed { sandbox::explain(command, &cause) } else { cause }
        })?;
        let (supervisor, end) = (Some(supervisor), End::default());
        Ok((
            Self { supervisor, pid, confinement: request.confinement, is_paused: false, end },
            streams,
        ))
    }

    pub(crate) fn is_sandboxed(&self) -> bool {
        self.confinement.is_some()
    }

    /// Stops or continues all the processes of its sandbox, if it has one.
    #[inline]
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if let (Some(_), Some(supervisor)) = (&self.confinement, &mut self.supervisor)
            && std::mem::replace(&mut self.is_paused, is_paused) != is_paused
        {
            // This fails only if the sandbox has ended.
            let _ = supervisor.socket.write_all(&[if is_paused { PAUSE } else { CONTINUE }]);
        }
    }

    /// Its exit status and any cap that it exceeded. The status is `None` while it runs.
    pub(crate) fn end(&mut self) -> End {
        if let (None, Some(supervisor)) = (self.end.status, &mut self.supervisor) {
            let report = supervisor.ask(REPORT);
            self.end.is_lost =
                report.is_err() && self.confinement.is_some() && self.end.cap.is_none();
            let Report { status, cap } =
                report.unwrap_or(Report { status: Some(libc::SIGKILL), cap: None });
            (self.end.status, self.end.cap) =
                (status.map(ExitStatus::from_raw), self.end.cap.or(cap));
        }
        self.end
    }

    /// Ends its sandbox, if it has one and the `bytes` of output so far exceed the cap.
    pub(crate) fn check_output(&mut self, bytes: u64) {
        if let (Some(Confinement { limits, .. }), Some(supervisor)) =
            (&self.confinement, &self.supervisor)
            && bytes > limits.output
        {
            self.end.cap = Some(Cap::Output(limits.output));
            // This fails only if the supervisor has gone, and the sandbox with it.
            let _ = supervisor.socket.shutdown(Shutdown::Write);
        }
    }

    /// Adds to `usage` the time that it and its descendants have had, and tells what they are doing.
    pub(crate) fn sample(&self, usage: &mut Usage) -> Activity {
        // In a sandbox, bubblewrap comes before the supervisor.
        let ancestors = 1 + usize::from(self.is_sandboxed());
        usage.sample(self.supervisor.as_ref().map_or(0, Supervisor::id), ancestors)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A sandbox serves one program, and ends as its supervisor is dropped.
        let Some(mut supervisor) = self.supervisor.take().filter(|_| !self.is_sandboxed()) else {
            return;
        };
        if supervisor.ask::<()>(KILL).is_ok() {
            supervisor.keep();
        } else if let Some(group) = Pid::from_raw(self.pid) {
            // The supervisor was killed, so the group is all that can still be found.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}
