//! The compilers and interpreters that a build can use, and running them in the sandbox.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use maze_arena::bot::{Sandbox, escape};
use shell_words::quote;

use crate::error::{Error, Result};
use crate::submission::shared::with_search_paths;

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

/// Prints the modules that Python can import, besides its standard library.
const PYTHON_MODULES: &str = r#"cd /tmp && python3 -c 'import os, pkgutil, site
folders = site.getsitepackages() + os.environ.get("PYTHONPATH", "").split(":")
print(*sorted({it.name for it in pkgutil.iter_modules(folders) if it.name[0] != "_"}))'"#;

/// Runs shell commands in the sandbox, with a bot's folder as `/bot`.
pub(in crate::submission) struct Tools<'a> {
    folder: &'a Path,
    sandbox: Sandbox,
    /// The `sh -c` prefix for scripts, with the shared folders on its search paths.
    shell: String,
    /// The shared folder that `cargo vendor` wrote, quoted for the shell.
    crates: Option<String>,
}

impl<'a> Tools<'a> {
    pub(in crate::submission) fn new(
        folder: &'a Path,
        mut sandbox: Sandbox,
        has_rust: bool,
    ) -> Self {
        let holds_crates = |folder: &&PathBuf| {
            let mut entries = folder.read_dir().into_iter().flatten().flatten();
            entries.any(|entry| entry.path().join(".cargo-checksum.json").exists())
        };
        let crates = sandbox.shown.iter().find(holds_crates);
        let crates = crates.map(|folder| quote(&folder.to_string_lossy()).into_owned());
        sandbox.shown.extend(RUST.clone().filter(|_| has_rust));
        Self { folder, shell: with_search_paths(&sandbox.shown, "sh -c"), sandbox, crates }
    }

    /// Runs `script` and returns its standard output. If it fails, the error quotes its messages.
    pub(super) fn run(&self, script: &str) -> Result<Vec<u8>> {
        let mut line = format!("exec {} {}", self.shell, quote(script));
        if let Some(crates) = &self.crates {
            let config =
                "source.crates-io.replace-with = 'shared'\nsource.shared.directory = '/tmp/crates'";
            line = format!(
                "ln -s {crates} /tmp/crates; mkdir ~/.cargo; echo \"{config}\" > ~/.cargo/config.toml; {line}"
            );
        }
        let mut command = Command::new("sh");
        command.current_dir(self.folder).args(["-c", &line]);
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

    /// If `failure` is about a missing Python module or crate, appends the league's packages to it.
    pub(in crate::submission) fn with_packages(&self, failure: String) -> String {
        let list = if failure.contains("ModuleNotFoundError") {
            PYTHON_MODULES
        } else if failure.contains("no matching package") {
            "ls /tmp/crates"
        } else {
            return failure;
        };
        let names = self.run(list).unwrap_or_default();
        let names: Vec<_> =
            names.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).map(escape).collect();
        let names = if names.is_empty() { "no packages".to_owned() } else { names.join(", ") };
        format!("{failure}\nThis league has: {names}. Its organiser can share more.")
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
