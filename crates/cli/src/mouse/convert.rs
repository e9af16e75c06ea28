//! `maze mouse convert`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use maze_arena::mouse::Marks;
use maze_mouse::{Format, Kind, Maze};

use super::files;
use crate::arguments::usage_error;
use crate::log::log;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse convert mazes/contest.txt contest.maz
  maze mouse convert practice.num practice.txt --goal 4,4
  maze mouse convert mazes/contest.txt --to c")]
pub(crate) struct Args {
    /// A maze in any format
    file: PathBuf,
    /// The file to write; none is ever overwritten [default: print the maze]
    out: Option<PathBuf>,
    /// The format to write [default: by OUT's extension (.num, .maz, .c or .h), else text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Option<Format>,
    #[command(flatten)]
    marks: Marks,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(|name| name.parse::<Format>())
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let format = args.to.or(args.out.as_deref().map(Format::for_path)).unwrap_or(Format::Text);
    let maze = files::load(&args.file, &args.marks)?;
    let contents = maze.to_bytes(format)?;
    match &args.out {
        Some(path) => files::save(&contents, path)?,
        None if format == Format::Maz && io::stdout().is_terminal() => {
            return Err(usage_error("the maz format is binary; name a file to write"));
        }
        None => io::stdout().write_all(&contents)?,
    }
    if maze.kind() == Kind::Walls && Maze::parse(&contents)? != maze {
        let flags = Marks::flags(&maze, maze.starts()[0]);
        log(format_args!("The {format} format holds no start or goal; use it with {flags}"));
    }
    Ok(io::stdout().flush()?)
}
