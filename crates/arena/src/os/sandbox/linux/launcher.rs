//! The process inside bubblewrap, which starts, measures and kills one sandbox at a time.
//!
//! It is outside each sandbox's process namespace, so no program can see it or leave a trace in it.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;
use std::{env, process};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_name};

use super::message::{self, End, Files, Request};
use super::{init, seccomp, usage};

/// The argument that makes this program a launcher.
pub(super) const ARGUMENT: &str = "--sandbox-launcher";

/// What a launcher says once it can take requests.
pub(super) const READY: &str = "ready";

const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);

/// Never returns if this process was started as a sandbox's launcher. A program that uses a
/// [`Sandbox`](crate::os::Sandbox) must call it first in `main`.
pub fn become_launcher_if_asked() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        let served = serve().inspect_err(|cause| eprintln!("{cause}"));
        process::exit(served.is_err().into());
    }
}

/// Serves the socket that is its standard output, until that is closed.
fn serve() -> io::Result<()> {
    set_name(c"maze-sandbox")?;
    // A program then loses the capability to mount as it starts, and so cannot inspect its init.
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { inheritable, ..capabilities(None)? })?;
    seccomp::apply().map_err(io::Error::other)?;
    writeln!(io::stdout(), "{READY}")?;
    while let Some(files) = message::receive_files(io::stdout()) {
        run(files)?;
    }
    Ok(())
}

/// Runs one sandbox, until its socket is closed or it passes a cap. After an error this process
/// must exit, which ends the sandbox too.
fn run([socket, streams @ ..]: Files) -> io::Result<()> {
    let (socket, mut line) = (UnixStream::from(socket), String::new());
    BufReader::new(&socket).read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    let init = match init::start(&request, streams, &socket) {
        Ok(init) => init,
        Err(cause) => return writeln!(&socket, "its namespaces were not made: {cause}"),
    };
    let interval = Timespec::try_from(SAMPLE_INTERVAL).map_err(io::Error::other)?;
    while poll(&mut [PollFd::new(&socket, PollFlags::IN)], Some(&interval))? == 0 {
        if let Some(cap) = usage::exceeded(init, request.limits) {
            // Ignore errors: the socket may have been closed since.
            let _ = message::send(&socket, &End::killed(Some(cap)));
            break;
        }
    }
    kill_process(init, Signal::KILL)?;
    waitpid(Some(init), WaitOptions::empty())?;
    Ok(())
}
