//! A child process that is killed together with its descendants.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command};
use std::ptr::null;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::stream::Stream;
use super::{check, own, pipe};
use crate::os::End;
use crate::os::activity::{Activity, Usage};
use crate::os::sandbox::{self, Sandbox};

// `ResumeThread` needs the first thread's handle, which the standard library does not give.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The first process of a job. Dropping it kills the whole job, and so does our own death.
#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    job: OwnedHandle,
}

impl Process {
    /// The handles that a running process keeps open in this one.
    pub(crate) const FILES: usize = 8;

    /// Starts `command` in a group of its own, where the console's Ctrl-C does not reach it.
    /// Also gives its standard input, output and error. Fails if there is a `sandbox`.
    pub(crate) fn spawn(
        command: &Command,
        sandbox: Option<&Sandbox>,
    ) -> io::Result<(Self, [Stream; 3])> {
        sandbox.map(|sandbox| sandbox::wrap(sandbox, command)).transpose()?;
        let (stdin, stdout, stderr) = (pipe::to_child()?, pipe::from_child()?, pipe::from_child()?);
        let job = create_job()?;
        // It is suspended until it is in the job, so that no child of its own can start outside.
        let child = from_its_directory(command)?
            .stdin(stdin.1)
            .stdout(stdout.1)
            .stderr(stderr.1)
            .creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED)
            .spawn()?;
        let process = Self { child, job };
        let (child, job) = (process.child.as_raw_handle(), process.job.as_raw_handle());
        // SAFETY: both handles are open.
        unsafe {
            check(AssignProcessToJobObject(job, child))?;
            if NtResumeProcess(child) < 0 {
                return Err(io::Error::other("the new process cannot be resumed"));
            }
        }
        Ok((process, [Stream::Writer(stdin.0), Stream::Reader(stdout.0), Stream::Reader(stderr.0)]))
    }

    pub(crate) fn is_sandboxed(&self) -> bool {
        false
    }

    /// How the first process ended, if it has.
    pub(crate) fn end(&mut self) -> End {
        End { status: self.child.try_wait().ok().flatten(), ..End::default() }
    }

    /// Does nothing: only a sandbox can be paused, and Windows has none.
    pub(crate) fn set_paused(&mut self, _: bool) {}

    /// Does nothing: only a sandbox has a cap on output, and Windows has none.
    pub(crate) fn check_output(&mut self, _: u64) {}

    /// Windows tells neither what a process waits for nor how long it has waited for a core.
    pub(crate) fn sample(&self, _: &mut Usage) -> Activity {
        Activity::Unknown
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // The child is killed directly too, since a failed start leaves it outside the job.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A job that ends with its last handle, and in which a crash opens no dialogue box.
fn create_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the pointers may be null, the result is a new handle, and `limits` is of `kind`.
    unsafe {
        let job = own(CreateJobObjectW(null(), null()))?;
        check(SetInformationJobObject(
            job.as_raw_handle(),
            kind,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}

/// A copy of `command` whose program's path starts from the command's directory, as on Unix.
fn from_its_directory(command: &Command) -> io::Result<Command> {
    let (program, directory) = (Path::new(command.get_program()), command.get_current_dir());
    let mut copy = match directory {
        Some(directory) if program.components().count() > 1 => {
            Command::new(path::absolute(directory.join(program))?)
        }
        _ => Command::new(program),
    };
    copy.args(command.get_args());
    copy.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    if let Some(directory) = directory {
        copy.current_dir(directory);
    }
    Ok(copy)
}
