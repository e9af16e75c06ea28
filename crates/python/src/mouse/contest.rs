//! Loads a contest's rules and robot in the user's process, which has their files.

use maze_mouse::contest::{Contest, Robot};
use pyo3::prelude::*;

use crate::errors::invalid;

/// Returns both in their one-line stored form, which a worker can use without the files.
#[pyfunction]
pub(crate) fn load_contest(contest: &str, robot: Option<&str>) -> PyResult<String> {
    let contest = Contest::load(contest).map_err(invalid)?;
    let robot = robot.map(Robot::load).transpose().map_err(invalid)?;
    Ok(contest.with_robot(robot).into())
}
