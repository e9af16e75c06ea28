//! The random choices that generators share.

use std::ops::Range;

use rand::RngExt;

use super::canvas::{Canvas, Point};

pub(super) use maze_train::Random;

/// Draws a pattern with the given side. It need not be solvable.
pub(super) type Generator = fn(i32, &mut Random) -> Canvas;

pub(super) trait Sample: RngExt + Sized {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random_range(0..choices.len())]
    }

    /// Zero half of the time, and otherwise uniform up to `most`.
    fn zero_or_up_to(&mut self, most: f64) -> f64 {
        if self.random() { 0.0 } else { self.random_range(0.0..most) }
    }

    /// 2 with the given chance, and otherwise 1.
    fn one_or_two(&mut self, chance: f64) -> i32 {
        1 + i32::from(self.random_bool(chance))
    }

    fn point(&mut self, coordinates: Range<i32>) -> Point {
        Point::new(self.random_range(coordinates.clone()), self.random_range(coordinates))
    }

    /// The corner of a rectangle of `size` that lies within a canvas.
    fn place_for(&mut self, size: Point, side: i32) -> Point {
        Point::new(self.random_range(0..=side - size.x), self.random_range(0..=side - size.y))
    }

    /// Which of a growing tree's tips grows next. Favouring the newest makes passages long.
    fn tip(&mut self, tips: usize, newest: f64) -> usize {
        if self.random_bool(newest) { tips - 1 } else { self.random_range(0..tips) }
    }
}

impl Sample for Random {}

/// Blocks each square with the given chance.
pub(super) fn add_blocks(canvas: Canvas, chance: f64, random: &mut Random) -> Canvas {
    Canvas::new(canvas.side, |point| random.random_bool(chance) || canvas.is_blocked(point))
}

/// Opens each square with the given chance.
pub(super) fn add_holes(canvas: Canvas, chance: f64, random: &mut Random) -> Canvas {
    Canvas::new(canvas.side, |point| !random.random_bool(chance) && canvas.is_blocked(point))
}
