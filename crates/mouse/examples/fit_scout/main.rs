//! Fits the scout's weights for one kind of maze. See `docs/scout.md`.
//!
//! ```text
//! cargo run --release -p maze-mouse --example fit_scout -- OUTPUT ROUNDS FOLDER...
//! ```
//!
//! Each folder is a family of mazes, and gets an equal share of the practice; name one twice for a
//! double share. If OUTPUT exists, the fit goes on from the weights in it. The same arguments and
//! files give the same weights.

mod block_file;
mod coach;
mod family;
mod hindsight;
mod learner;
mod practice;
#[path = "../../src/explorer/scout/mod.rs"]
#[expect(dead_code, reason = "practice drives the planner itself, with weights of its own")]
mod scout;

use std::error::Error;
use std::io::{ErrorKind, Write, stderr};
use std::process::ExitCode;

// The scout's own files look for these at the root of the crate.
use maze_mouse::{
    Action, Cell, Explorer, Heading, House, Kind, Map, Maze, Pose, Routes, Rules, Square, View,
    explore,
};
use rand::SeedableRng;

use crate::coach::Coach;
use crate::family::Family;
use crate::scout::model::{Model, WEIGHT_UNIT};

type Random = rand::rngs::Xoshiro256PlusPlus;

const USAGE: &str = "give an output file, a number of rounds, and one or more folders of mazes";
/// Rounds from one line of progress to the next. The weights are saved with each.
const REPORT_EVERY: usize = 100;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Err(error) = fit(&arguments) else { return ExitCode::SUCCESS };
    let _ = writeln!(stderr(), "fit_scout: {error}");
    ExitCode::FAILURE
}

fn fit(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [output, rounds, folders @ ..] = arguments else { return Err(USAGE.into()) };
    let rounds: usize = rounds.parse().map_err(|_| USAGE)?;
    let random = &mut Random::seed_from_u64(0);
    let families = folders.iter().map(|folder| Family::load(folder.as_ref(), random));
    let families = families.collect::<Result<Vec<_>, _>>()?;
    let kind = families.first().ok_or(USAGE)?.kind();
    if families.iter().any(|family| family.kind() != kind) {
        return Err("these are block mazes and wall mazes; fit one kind at a time".into());
    }
    let earlier = match std::fs::read(output) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        bytes => Some(
            Model::read(&bytes?)
                .ok_or("OUTPUT does not hold this scout's weights; name a new file")?,
        ),
    };
    let mut coach = Coach::new(earlier, random);
    for first in (0..rounds).step_by(REPORT_EVERY) {
        let stretch = first..rounds.min(first + REPORT_EVERY);
        let practise = |round| coach.round(&families, 1.0 - round as f32 / rounds as f32, random);
        let moves = stretch.clone().map(practise).sum::<f32>() / stretch.len() as f32;
        std::fs::write(output, bytes(&coach.model))
            .map_err(|cause| format!("{output}: {cause}"))?;
        writeln!(
            stderr(),
            "round {}: practice took {moves:.3} of flood-fill's moves",
            stretch.end
        )?;
    }
    Ok(())
}

/// The inverse of [`Model::read`].
fn bytes(model: &Model) -> Vec<u8> {
    let weights = model.forecaster.0.iter().chain(&model.appraiser.0);
    weights.flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes()).collect()
}
