//! A shell that kills the bots' process groups once we have died, even of `kill -9`.
//!
//! It learns of our death by the end of its standard input. Linux's parent-death signal would spare
//! a bot's own children, and macOS has none. It is needed on Linux too, since `pkill -f` and the
//! out-of-memory killer end the supervisors together with this process.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

const SCRIPT: &str = r#"
groups=' '
while read -r request group; do
    case $request:$groups in
        watch:*) groups="$groups$group " ;;
        forget:*" $group "*) groups="${groups%% $group *} ${groups#* $group }" ;;
    esac
done
for group in $groups; do kill -s KILL -- "-$group"; done
"#;

/// One shell serves every bot, as starting one for each would cost as much as a short game.
static REQUESTS: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).env_clear().current_dir("/").process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.spawn().ok()?.stdin
});

/// Starts the shell, which must be running before the first bot is.
pub(super) fn start() {
    LazyLock::force(&REQUESTS);
}

/// Has `group` killed if we die before [`forget`] is called.
pub(super) fn watch(group: u32) {
    send(&format!("watch {group}\n"));
}

pub(super) fn forget(group: u32) {
    send(&format!("forget {group}\n"));
}

/// A pipe keeps a short write in one piece, so threads need no lock.
fn send(request: &str) {
    // Ignore errors: the reaper is needed only if this process is killed.
    if let Some(mut requests) = REQUESTS.as_ref() {
        let _ = requests.write_all(request.as_bytes());
    }
}
