//! Refusing a robot that is quicker through unknown cells than through known ones.
//!
//! The fastest route is timed with every passage known, so such a robot could beat it. A stored
//! robot is not checked, since its record must still open.

use super::clock::Clock;
use super::robot::Robot;
use super::settings::SettingError;
use crate::geometry::{Cell, Heading, Pose};

/// A straight and each kind of bend, as passages. Lower case is unknown.
const PATHS: [&str; 7] = ["SsS", "SlS", "SllS", "SlrS", "SllrS", "SlrrlS", "SlrlrlrlrS"];
/// Small gains add up over a search run, so each path is also tested repeated, all unknown.
const REPEATS: usize = 20;
/// The most seconds that a path may gain by being unknown. Presets gain up to 0.03 on one bend.
const MAX_GAIN: f64 = 0.1;

pub(super) fn check_fastest(robot: &Robot) -> Result<(), SettingError> {
    let paths =
        PATHS.iter().flat_map(|path| [path.to_string(), path.to_lowercase().repeat(REPEATS)]);
    let mut gains = paths.map(|path| seconds(robot, &path.to_uppercase()) - seconds(robot, &path));
    if gains.all(|gain| gain < MAX_GAIN) {
        return Ok(());
    }
    Err(SettingError(format!(
        "at a `search_speed` of {}, this robot is quicker through unknown cells than known ones, and \
         could beat the fastest route; lower that, or make its turns and straights faster",
        robot.search_speed
    )))
}

fn seconds(robot: &Robot, passages: &str) -> f64 {
    let mut clock = Clock::new(*robot);
    let mut pose = Pose { cell: Cell::default(), heading: Heading::North };
    clock.leave(pose, true);
    for passage in passages.chars() {
        match passage.to_ascii_uppercase() {
            'L' => pose.heading = pose.heading.left(),
            'R' => pose.heading = pose.heading.right(),
            _ => {}
        }
        clock.leave(pose, passage.is_uppercase());
    }
    clock.stop()
}
