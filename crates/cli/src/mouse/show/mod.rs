//! `maze mouse show`

mod fastest;
mod svg;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use maze_arena::mouse::Marks;
use maze_mouse::contest::{Robot, Route};
use maze_mouse::{Kind, Maze, Pose, Routes};
use serde_json::json;

use super::files;
use super::picture::{self, Picture};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse show mazes/small.txt --start nw:e
  maze mouse show practice.maz --goal 4,4
  maze mouse show mazes/contest.txt --fastest --robot beginner
  maze mouse show mazes/contest.txt --svg > contest.svg")]
pub(crate) struct Args {
    /// A block maze or a wall maze
    file: PathBuf,
    /// Draw it as SVG
    #[arg(long)]
    svg: bool,
    /// Show the route that a robot drives in the least time, with its straights and turns
    #[arg(long)]
    fastest: bool,
    /// The robot for --fastest: classic, beginner, search-only, or a TOML file [default: classic]
    #[arg(long, value_name = "NAME|FILE", value_parser = Robot::load)]
    robot: Option<Robot>,
    /// Print the size, the fewest moves, the fastest route and what is illegal as one JSON object
    #[arg(long, conflicts_with = "svg")]
    json: bool,
    #[command(flatten)]
    marks: Marks,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let maze = files::load(&args.file, &args.marks)?;
    let routes = Routes::new(&maze);
    let solvable = maze.starts().iter().find(|&&start| routes.shortest(start).is_some());
    let start = *solvable.unwrap_or(&maze.starts()[0]);
    let is_timed = args.fastest || args.robot.is_some();
    ensure!(
        !is_timed || maze.kind() == Kind::Walls,
        "this is a block maze, and only a wall maze has a fastest route"
    );
    let robot = args.robot.unwrap_or_default();
    let fastest = (is_timed || args.json).then(|| Route::fastest(&maze, &robot)).flatten();

    let (map, mut out) = (maze.map(), BufWriter::new(io::stdout().lock()));
    if args.json {
        let figures = json!({
            "width": map.width(),
            "height": map.height(),
            "shortest": routes.shortest(start),
            "fastest": fastest.as_ref().map(fastest::to_json),
            "illegal": maze.illegal(),
        });
        writeln!(out, "{figures}")?;
        return Ok(out.flush()?);
    }
    files::warn_if_illegal(&args.file.display().to_string(), &maze);
    let (route, caption) = match &fastest {
        Some(fastest) => {
            let poses = fastest.cells.iter().map(|&cell| Pose { cell, ..start });
            (poses.collect(), fastest::caption(fastest))
        }
        None => {
            (routes.route(start).unwrap_or_default(), caption(&maze, start, routes.shortest(start)))
        }
    };
    if args.svg {
        let middle = |pose: &Pose| [pose.cell.x, pose.cell.y].map(|it| f32::from(2 * it + 1));
        let line: Vec<_> = match &fastest {
            Some(fastest) => fastest.track().iter().map(|point| [point.x, point.y]).collect(),
            None => route.iter().map(middle).collect(),
        };
        svg::write(&mut out, map, start, &line, &caption)?;
    } else {
        Picture::with_route(map, &route, start).write(&mut out, picture::stdout_takes_color())?;
        writeln!(out, "{caption}")?;
        fastest.iter().try_for_each(|fastest| fastest::write_pieces(&mut out, fastest))?;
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
