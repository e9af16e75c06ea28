//! Ctrl-C.

use std::process::Command;

use crate::{MAZE, Scratch, bots, eventually};

#[test]
fn ctrl_c_ends_the_bots_and_keeps_the_record() {
    let scratch = Scratch::new();
    let mut command = Command::new(MAZE);
    command
        .args("mouse run small.txt --threads 1 --timeout 600 --out runs --bot random".split(' '));
    command.arg(bots::option("starts_a_child_and_hangs"));
    #[cfg(windows)]
    console::give_own(&mut command);
    let mut maze = scratch.spawn(&mut command);
    bots::wait_for_child(&scratch);

    console::press_ctrl_c(&maze.child);
    let status = eventually("maze exits", || maze.child.try_wait().unwrap());
    assert_eq!(status.code(), Some(130));
    maze.fails_with("Interrupted");
    bots::assert_child_dies(&scratch);
    assert_eq!(scratch.json("report runs", &[])["bots"][0]["runs"], 1);
}

#[cfg(unix)]
mod console {
    use std::process::Child;

    use rustix::process::{Pid, Signal, kill_process};

    pub(super) fn press_ctrl_c(child: &Child) {
        kill_process(Pid::from_child(child), Signal::INT).unwrap();
    }
}

/// Ctrl-C goes to every process of a console, so `maze` gets one of its own, and a helper joins it.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library has no consoles")]
mod console {
    use std::env;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use windows_sys::Win32::System::Console::{
        AttachConsole, CTRL_C_EVENT, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
    };
    use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, DETACHED_PROCESS};

    pub(super) fn give_own(command: &mut Command) {
        // A test runner may ignore Ctrl-C, and its descendants would too.
        // SAFETY: there is no handler to call.
        unsafe { SetConsoleCtrlHandler(None, 0) };
        command.creation_flags(CREATE_NO_WINDOW);
    }

    pub(super) fn press_ctrl_c(child: &Child) {
        let mut helper = Command::new(env::current_exe().unwrap());
        helper.args(["--ignored", "presses_ctrl_c"]).env("CONSOLE_OF", child.id().to_string());
        let output = helper.creation_flags(DETACHED_PROCESS).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    #[test]
    #[ignore = "a helper"]
    fn presses_ctrl_c() {
        let process = env::var("CONSOLE_OF").unwrap().parse().unwrap();
        // SAFETY: no call takes a pointer, and there is no handler to call.
        unsafe {
            assert_ne!(AttachConsole(process), 0);
            SetConsoleCtrlHandler(None, 1);
            assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), 0);
        }
    }
}
