//! The compilers and interpreters that a build can use, and running them in the sandbox.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use maze_arena::bot::{Sandbox, escape};

use crate::error::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(120);
/// How many lines are quoted from each end of a failed command's messages.
const QUOTED_LINES: usize = 20;
const QUOTED_LINE_BYTES: usize = 300;

/// The folder of the first toolchain that knows Rust 2024, on the organiser's `PATH` or else in
/// rustup's usual place. Each `rustc` is asked for its folder, since it may be only a proxy.
static RUST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let path = env::var_os("PATH").unwrap_or_default();
    let rustup = env::home_dir().map(|home| home.join(".cargo/bin"));
    env::split_paths(&path).chain(rustup).find_map(|folder| {
        let mut rustc = Command::new(folder.join("rustc"));
        let output = rustc.args(["--edition", "2024", "--print", "sysroot"]).output().ok()?;
        let toolchain = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end());
        (output.status.success() && toolchain.join("bin/rustc").is_file()).then_some(toolchain)
    })
});

/// Whether the machine has `tool` for every build.
pub(super) fn is_installed(tool: &str) -> bool {
    if tool == "rustc" { RUST.is_some() } else { Sandbox::has_program(tool) }
}

/// Runs shell commands in the sandbox, with a bot's folder as `/bot`.
pub(super) struct Tools<'a> {
    folder: &'a Path,
    sandbox: Sandbox,
    /// Shell commands that come before each script.
    setup: String,
}

impl<'a> Tools<'a> {
    pub(super) fn new(folder: &'a Path, mut sandbox: Sandbox, needs_rust: bool) -> Self {
        let mut setup = String::new();
        if let Some(toolchain) = RUST.as_ref().filter(|_| needs_rust) {
            setup =
                format!("PATH={}/bin:$PATH\n", shell_words::quote(&toolchain.to_string_lossy()));
            if !toolchain.starts_with("/usr") {
                sandbox.shown.push(toolchain.clone());
            }
        }
        Self { folder, sandbox, setup }
    }

    /// Runs `script` and returns its standard output. If it fails, the error quotes its messages.
    pub(super) fn run(&self, script: &str) -> Result<Vec<u8>> {
        let mut command = Command::new("sh");
        command.current_dir(self.folder).arg("-c").arg(self.setup.clone() + script);
        let output = self.sandbox.run(&command, TIMEOUT).map_err(Error::at(self.folder))?;
        let Some(failure) = output.failure else { return Ok(output.stdout) };
        let mut lines: Vec<&[u8]> = output.stderr.trim_ascii().split(|&it| it == b'\n').collect();
        if lines.len() > 2 * QUOTED_LINES {
            lines.splice(QUOTED_LINES..lines.len() - QUOTED_LINES, [&b"..."[..]]);
        }
        let quote = |line: &&[u8]| escape(&line[..line.len().min(QUOTED_LINE_BYTES)]);
        let lines: Vec<_> = lines.iter().map(quote).collect();
        Err(Error::invalid(format!("its build {failure}\n{}", lines.join("\n"))))
    }

    pub(super) fn has(&self, tool: &str) -> bool {
        self.run(&format!("command -v {tool}")).is_ok()
    }

    /// ` -static` if `compiler` has static libraries, which Red Hat's systems leave out by default.
    /// A static program starts sooner, and does not depend on the machine's libraries.
    pub(super) fn static_option(&self, compiler: &str) -> &'static str {
        let link = format!("echo 'int main() {{}}' | {compiler} -static -o /tmp/empty -x c -");
        if self.run(&link).is_ok() { " -static" } else { "" }
    }
}
