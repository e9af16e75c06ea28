//! A robot's figures, and the time that it takes over each piece of a path.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::piece::{Piece, Turn};
use super::settings::{self, Setting, SettingError, Settings, Value};

/// How fast a robot drives, in millimetres and seconds.
///
/// It is a preset, or comes from [`Robot::load`], so its figures are always possible ones.
/// It is displayed and parsed as a preset with changes, `classic,top_speed=4000`, and stored with
/// every setting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Robot {
    pub(crate) cell: f64,
    pub(crate) search_speed: f64,
    /// The speed into and out of every fast straight.
    pub(crate) turn_speed: f64,
    pub(crate) acceleration: f64,
    pub(crate) top_speed: f64,
    pub(crate) diagonals: bool,
    pub(crate) diagonal_acceleration: f64,
    pub(crate) diagonal_top_speed: f64,
    pub(crate) turn_45: f64,
    pub(crate) turn_90: f64,
    pub(crate) turn_135: f64,
    pub(crate) turn_180: f64,
    pub(crate) turn_diagonal_90: f64,
    pub(crate) stop: f64,
    /// Whether known cells are driven at search speed too, which then sets every speed and turn.
    pub(crate) is_search_only: bool,
}

impl Robot {
    /// The default: the half-size robot of kerikun11/micromouse-maze-library, scaled to 180 mm.
    pub const CLASSIC: Self = Self {
        cell: 180.0,
        search_speed: 600.0,
        turn_speed: 840.0,
        acceleration: 8400.0,
        top_speed: 3000.0,
        diagonals: true,
        diagonal_acceleration: 7200.0,
        diagonal_top_speed: 2400.0,
        turn_45: 0.257,
        turn_90: 0.375,
        turn_135: 0.465,
        turn_180: 0.563,
        turn_diagonal_90: 0.388,
        stop: 1.0,
        is_search_only: false,
    };

    /// A beginner's UKMARS robot, which turns at 500 mm/s and has no diagonals.
    pub const BEGINNER: Self = Self {
        search_speed: 400.0,
        turn_speed: 500.0,
        acceleration: 3000.0,
        top_speed: 2500.0,
        diagonals: false,
        diagonal_acceleration: 2500.0,
        diagonal_top_speed: 2000.0,
        turn_45: 0.432,
        turn_90: 0.565,
        turn_135: 0.781,
        turn_180: 0.925,
        turn_diagonal_90: 0.652,
        ..Self::CLASSIC
    };

    /// The beginner's robot with firmware that has no speed run.
    pub const SEARCH_ONLY: Self = Self::BEGINNER.at_search_speed();

    const fn at_search_speed(self) -> Self {
        let cell_seconds = self.cell / self.search_speed;
        Self {
            turn_speed: self.search_speed,
            top_speed: self.search_speed,
            // A smooth turn includes half a cell on each side.
            turn_90: (1.0 + FRAC_PI_4) * cell_seconds,
            turn_180: (1.0 + 2.0 * FRAC_PI_4) * cell_seconds,
            is_search_only: true,
            ..self
        }
    }

    /// The name of the closest preset, and this robot written as changes to that preset.
    fn nearest_preset(&self) -> (&'static str, String) {
        let alike = Self::PRESETS.iter().filter(|(_, it)| it.is_search_only == self.is_search_only);
        let texts = alike.map(|&preset| (preset.0, settings::write(*self, preset)));
        texts.min_by_key(|(_, text)| text.len()).unwrap_or_default()
    }

    /// The time in seconds that the robot takes to drive `piece`.
    pub fn seconds(&self, piece: Piece) -> f64 {
        match piece {
            Piece::Straight { half_cells } => self.straight(half_cells).seconds(),
            Piece::Diagonal { cells } => self.diagonal(cells).seconds(),
            Piece::Search => self.cell / self.search_speed,
            Piece::Turn { turn, .. } => self.turn_seconds(turn),
        }
    }

    /// The time in seconds that a stop costs: turning round, or arriving and setting off again.
    pub fn stop_seconds(&self) -> f64 {
        self.stop
    }

    pub(crate) fn turn_seconds(&self, turn: Turn) -> f64 {
        match turn {
            Turn::Search => FRAC_PI_4 * self.cell / self.search_speed,
            Turn::Straight90 => self.turn_90,
            Turn::Straight180 => self.turn_180,
            Turn::In45 | Turn::Out45 => self.turn_45,
            Turn::In135 | Turn::Out135 => self.turn_135,
            Turn::Diagonal90 => self.turn_diagonal_90,
        }
    }

    /// The seconds from the beginning of `piece` until `share` of its length is covered.
    pub(super) fn seconds_into(&self, piece: Piece, share: f64) -> f64 {
        match piece {
            Piece::Straight { half_cells } => self.straight(half_cells).seconds_into(share),
            Piece::Diagonal { cells } => self.diagonal(cells).seconds_into(share),
            Piece::Search | Piece::Turn { .. } => share * self.seconds(piece),
        }
    }

    pub(super) fn straight(&self, half_cells: u16) -> SpeedProfile {
        SpeedProfile {
            length: f64::from(half_cells) * self.cell / 2.0,
            end_speed: self.turn_speed,
            acceleration: self.acceleration,
            top_speed: self.top_speed,
        }
    }

    pub(super) fn diagonal(&self, cells: u16) -> SpeedProfile {
        SpeedProfile {
            length: f64::from(cells) * self.cell * FRAC_1_SQRT_2,
            end_speed: self.turn_speed,
            acceleration: self.diagonal_acceleration,
            top_speed: self.diagonal_top_speed.min(self.top_speed),
        }
    }
}

/// A trapezoidal speed profile: accelerate, hold the top speed if it is reached, and brake.
pub(super) struct SpeedProfile {
    length: f64,
    end_speed: f64,
    acceleration: f64,
    top_speed: f64,
}

impl SpeedProfile {
    pub(super) fn seconds(&self) -> f64 {
        2.0 * self.seconds_accelerating(self.length / 2.0)
    }

    pub(super) fn seconds_at_top_speed(&self) -> f64 {
        self.length / self.top_speed
    }

    fn seconds_into(&self, share: f64) -> f64 {
        if share <= 0.5 {
            self.seconds_accelerating(share * self.length)
        } else {
            self.seconds() - self.seconds_accelerating((1.0 - share) * self.length)
        }
    }

    fn seconds_accelerating(&self, distance: f64) -> f64 {
        let Self { end_speed, acceleration, top_speed, .. } = *self;
        let to_top_speed = (top_speed * top_speed - end_speed * end_speed) / (2.0 * acceleration);
        let ramp = distance.min(to_top_speed);
        let speed = (end_speed * end_speed + 2.0 * acceleration * ramp).sqrt();
        (speed - end_speed) / acceleration + (distance - ramp) / top_speed
    }
}

impl Settings for Robot {
    const NOUN: &str = "robot";
    const PRESETS: &[(&str, Self)] = &[
        ("classic", Self::CLASSIC),
        ("beginner", Self::BEGINNER),
        ("search-only", Self::SEARCH_ONLY),
    ];

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let speed = |value| Value::Number(value, 20.0..=20_000.0, "mm/s");
        let acceleration = |value| Value::Number(value, 100.0..=200_000.0, "mm/s²");
        let turn = |value| Value::Number(value, 0.01..=10.0, "seconds");
        let mut settings = vec![
            ("cell", Value::Number(&mut self.cell, 20.0..=1000.0, "mm")),
            ("search_speed", speed(&mut self.search_speed)),
            ("turn_speed", speed(&mut self.turn_speed)),
            ("acceleration", acceleration(&mut self.acceleration)),
            ("top_speed", speed(&mut self.top_speed)),
            ("diagonals", Value::Flag(&mut self.diagonals)),
            ("diagonal_acceleration", acceleration(&mut self.diagonal_acceleration)),
            ("diagonal_top_speed", speed(&mut self.diagonal_top_speed)),
            ("turn_45", turn(&mut self.turn_45)),
            ("turn_90", turn(&mut self.turn_90)),
            ("turn_135", turn(&mut self.turn_135)),
            ("turn_180", turn(&mut self.turn_180)),
            ("turn_diagonal_90", turn(&mut self.turn_diagonal_90)),
            ("stop", Value::Number(&mut self.stop, 0.0..=60.0, "seconds")),
        ];
        if self.is_search_only {
            settings.retain(|&(name, _)| matches!(name, "cell" | "search_speed" | "stop"));
        }
        settings
    }

    fn finish(self) -> Result<Self, String> {
        if self.is_search_only {
            return Ok(self.at_search_speed());
        }
        let (top, turn) = (("top_speed", self.top_speed), ("turn_speed", self.turn_speed));
        let diagonal = (("diagonal_top_speed", self.diagonal_top_speed), turn);
        let pairs = [(top, turn), (top, ("search_speed", self.search_speed))];
        let mut pairs = pairs.into_iter().chain(self.diagonals.then_some(diagonal));
        if let Some(((name, top), (other, lower))) =
            pairs.find(|((_, top), (_, lower))| top < lower)
        {
            return Err(format!("`{name}` ({top}) must be at least `{other}` ({lower})"));
        }
        // Every smooth turn is at least a cell long.
        let least = self.cell / self.top_speed;
        let turns = [
            ("turn_90", self.turn_90),
            ("turn_180", self.turn_180),
            ("turn_45", self.turn_45),
            ("turn_135", self.turn_135),
            ("turn_diagonal_90", self.turn_diagonal_90),
        ];
        let used = if self.diagonals { &turns[..] } else { &turns[..2] };
        let too_quick: Vec<_> = used
            .iter()
            .filter(|&&(_, seconds)| seconds < least)
            .map(|(name, seconds)| format!("`{name}` ({seconds})"))
            .collect();
        if too_quick.is_empty() {
            return Ok(self);
        }
        Err(format!(
            "{} must be at least {least:.3} seconds, the time of one cell at `top_speed`",
            too_quick.join(", ")
        ))
    }
}

impl Default for Robot {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Robot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.nearest_preset().1)
    }
}

impl FromStr for Robot {
    type Err = SettingError;

    fn from_str(line: &str) -> Result<Self, SettingError> {
        settings::parse(line)
    }
}

impl TryFrom<String> for Robot {
    type Error = SettingError;

    fn try_from(line: String) -> Result<Self, SettingError> {
        line.parse()
    }
}

impl From<Robot> for String {
    fn from(robot: Robot) -> Self {
        settings::write_all(robot, robot.nearest_preset().0)
    }
}
