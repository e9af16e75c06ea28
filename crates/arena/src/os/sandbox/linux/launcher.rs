//! The process inside bubblewrap, which makes one sandbox after another.
//!
//! It is outside each sandbox's process namespace, so no program can see it or leave a trace in it.

#![expect(unsafe_code, reason = "no safe interface starts a process in new namespaces")]

use std::ffi::{c_int, c_void};
use std::io::{self, Write};
use std::mem::{self, MaybeUninit};
use std::{env, process};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit, waitpid};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_name};

use super::{init, message, seccomp};
use crate::os::sandbox::Limits;

/// The argument that makes this program a launcher. The next is its [`Limits`], as JSON.
pub(super) const ARGUMENT: &str = "--sandbox-launcher";

/// What a launcher says once it can take requests.
pub(super) const READY: &str = "ready";

/// Each can hold a buffer that no process is charged for.
const MAX_OPEN_FILES: u64 = 64;

/// An init's stack, in aligned units of 16 bytes: 256 KB, of which it touches a few.
const STACK_UNITS: usize = 16 << 10;

/// Never returns if this process was started as a sandbox's launcher. A program that uses a
/// [`Sandbox`](crate::os::Sandbox) must call it first in `main`.
pub fn become_launcher_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|argument| argument == ARGUMENT) {
        let limits = arguments.next().unwrap_or_default();
        let served = serve(limits.as_encoded_bytes()).inspect_err(|cause| eprintln!("{cause}"));
        process::exit(served.is_err().into());
    }
}

/// Serves the socket that is its standard output, until that is closed.
fn serve(limits: &[u8]) -> io::Result<()> {
    let limits: Limits = serde_json::from_slice(limits)?;
    set_name(c"maze-sandbox")?;
    // Twice the cap, so that a sample can find it passed.
    lower(Resource::Nproc, 2 * limits.processes)?;
    lower(Resource::Nofile, MAX_OPEN_FILES)?;
    lower(Resource::Core, 0)?;
    // A program then loses the capability to mount as it starts, and cannot inspect or slow its init.
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { inheritable, ..capabilities(None)? })?;
    seccomp::apply().map_err(io::Error::other)?;

    let (mut stack, mut is_first) = (Box::new_uninit_slice(STACK_UNITS), true);
    let mut serve_one = || {
        init::prepare(limits)?;
        if mem::take(&mut is_first) {
            writeln!(io::stdout(), "{READY}")?;
        }
        let Some(files) = message::receive_files(io::stdout()) else { return Ok(false) };
        // An error means that the sandbox's socket is closed, and that nobody waits for its end.
        let _ = init::run(files, limits);
        io::Result::Ok(true)
    };
    while in_new_namespaces(&mut stack, &mut serve_one)?? {}
    Ok(())
}

/// Calls `work` as the first process of new process and mount namespaces, and returns once all
/// their processes are dead. After an error this process must exit.
///
/// The new process shares our memory and files, since a `fork` would cost more than the namespaces.
fn in_new_namespaces<T>(
    stack: &mut [MaybeUninit<u128>],
    mut work: impl FnMut() -> T,
) -> io::Result<T> {
    extern "C" fn main(call: *mut c_void) -> c_int {
        // SAFETY: it points to `call` below, which nothing else uses meanwhile.
        unsafe { (*call.cast::<&mut dyn FnMut()>())() };
        0
    }
    let mut result = None;
    let mut call: &mut dyn FnMut() = &mut || result = Some(work());
    let shared = libc::CLONE_VM | libc::CLONE_FILES;
    let flags = shared | libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::SIGCHLD;
    let top = stack.as_mut_ptr_range().end;
    // SAFETY: until the new process exits this thread, the only one, just waits, and `rustix` does
    // that without libc. So the new process may do whatever this thread could. `CLONE_VFORK` would
    // do the same, but its wait counts towards the machine's load.
    let pid = unsafe { libc::clone(main, top.cast(), flags, (&raw mut call).cast()) };
    let Some(pid) = Pid::from_raw(pid.max(0)) else {
        let cause = io::Error::last_os_error();
        return Err(io::Error::other(format!("cannot make namespaces: {cause}")));
    };
    retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()))?;
    // Killed part way, it may have left our heap unusable, so this error does not allocate.
    result.ok_or(io::ErrorKind::Interrupted.into())
}

fn lower(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |hard| hard.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}
