//! `maze mouse starter` and `maze labyrinth starter`

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, bail};
use clap::ValueEnum;

use crate::new_file;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  maze mouse starter\n  maze mouse starter c")]
pub(crate) struct MouseArgs {
    /// The language of the bot
    #[arg(value_enum, ignore_case = true, default_value = "python")]
    language: MouseLanguage,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  maze labyrinth starter\n  maze labyrinth starter java")]
pub(crate) struct LabyrinthArgs {
    /// The language of the bot
    #[arg(value_enum, ignore_case = true, default_value = "python")]
    language: LabyrinthLanguage,
}

#[derive(Clone, ValueEnum)]
enum MouseLanguage {
    Python,
    C,
    /// Python, for whole contests
    Contest,
    /// A sketch for whole contests, which also compiles on a desktop
    Arduino,
}

#[derive(Clone, ValueEnum)]
enum LabyrinthLanguage {
    Python,
    Java,
    #[value(alias = "c++")]
    Cpp,
}

/// The name and the text of a file in `bots`.
macro_rules! starter {
    ($game:literal, $name:literal) => {
        ($name, include_str!(concat!("../../../bots/", $game, "/", $name)))
    };
}

pub(crate) fn mouse(args: MouseArgs) -> anyhow::Result<()> {
    write(match args.language {
        MouseLanguage::Python => starter!("mouse", "starter.py"),
        MouseLanguage::C => starter!("mouse", "starter.c"),
        MouseLanguage::Contest => starter!("mouse", "contest.py"),
        MouseLanguage::Arduino => {
            // Arduino wants a sketch in a folder of its own name.
            create("starter", |folder| fs::create_dir(folder))?;
            let (name, text) = starter!("mouse", "starter/mms.h");
            create(name, |path| new_file::write(path, text.as_bytes()))?;
            starter!("mouse", "starter/starter.ino")
        }
    })
}

pub(crate) fn labyrinth(args: LabyrinthArgs) -> anyhow::Result<()> {
    write(match args.language {
        LabyrinthLanguage::Python => starter!("labyrinth", "starter.py"),
        LabyrinthLanguage::Java => starter!("labyrinth", "Starter.java"),
        LabyrinthLanguage::Cpp => starter!("labyrinth", "starter.cpp"),
    })
}

/// Has `make` create the file or folder `name`, which must not exist yet.
fn create(name: &str, make: impl FnOnce(&Path) -> io::Result<()>) -> anyhow::Result<()> {
    match make(name.as_ref()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} already exists; move it, or use another folder")
        }
        written => written.with_context(|| format!("cannot write {name}")),
    }
}

fn write((name, text): (&str, &str)) -> anyhow::Result<()> {
    create(name, |path| new_file::write(path, text.as_bytes()))?;
    // The second paragraph of each starter's opening comment has the commands that run it.
    let lines = text.lines().map(|line| line.trim_start_matches([' ', '*', '/']));
    let commands = lines.skip_while(|it| !it.is_empty()).skip(1).take_while(|it| !it.is_empty());
    let commands: String = commands.map(|command| format!("  {command}\n")).collect();
    let commands = if cfg!(windows) { for_windows(&commands) } else { commands };
    Ok(write!(io::stdout(), "Wrote {name}. Try it with:\n{commands}")?)
}

/// `commands` with the names that their tools have on Windows. Python from python.org is `py`, and
/// any other is `python`.
fn for_windows(commands: &str) -> String {
    let python = if Command::new("py").arg("--version").output().is_ok() { "py" } else { "python" };
    commands.replace("python3", python).replace(" cc ", " gcc ")
}
