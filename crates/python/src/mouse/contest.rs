//! The rules and the robot of a contest, read where the user's files are.

use maze_mouse::contest::{Contest, Robot};
use pyo3::prelude::*;

use crate::errors::invalid;

/// Both as they are stored: one line, which needs no file and so can be sent to a worker.
#[pyfunction]
pub(crate) fn load_contest(contest: &str, robot: Option<&str>) -> PyResult<String> {
    let contest = Contest::load(contest).map_err(invalid)?;
    let robot = robot.map(Robot::load).transpose().map_err(invalid)?;
    Ok(contest.with_robot(robot).into())
}
