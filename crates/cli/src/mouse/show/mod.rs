//! `maze mouse show`

mod svg;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use maze_mouse::{Maze, Pose, Routes};

use super::files::MazeOptions;
use super::picture::{self, Picture};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse show mazes/small.txt --start nw:e
  maze mouse show practice.maz --goal 4,4
  maze mouse show mazes/contest.txt --svg > contest.svg")]
pub(crate) struct Args {
    /// A block maze or a wall maze
    file: PathBuf,
    /// Draw it as SVG
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    maze: MazeOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let maze = args.maze.load(&args.file)?;
    let routes = Routes::new(&maze);
    let solvable = maze.starts().iter().find(|&&start| routes.shortest(start).is_some());
    let start = *solvable.unwrap_or(&maze.starts()[0]);
    let route = routes.route(start).unwrap_or_default();
    let caption = caption(&maze, start, routes.shortest(start));

    let mut out = BufWriter::new(io::stdout().lock());
    if args.svg {
        svg::write(&mut out, maze.map(), start, &route, &caption)?;
    } else {
        let picture = Picture::with_route(maze.map(), &route, start);
        picture.write(&mut out, picture::stdout_takes_color())?;
        writeln!(out, "{caption}")?;
    }
    Ok(out.flush()?)
}

fn caption(maze: &Maze, start: Pose, shortest: Option<u32>) -> String {
    let from = maze.name_of(start).map_or("the start".to_owned(), |name| name.to_string());
    match shortest {
        Some(count) => format!("Shortest route from {from}: {}.", picture::moves(count)),
        None => format!("The goal cannot be reached from {from}."),
    }
}
