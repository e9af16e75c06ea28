//! A square of blocks to draw on. Drawing may run over the edge, where it has no effect.

use derive_more::{Add, Mul, Sub};

/// A square, a step, or the size of a rectangle.
#[derive(Clone, Copy, PartialEq, Eq, Add, Sub, Mul)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

pub(super) const ORIGIN: Point = Point::new(0, 0);
pub(super) const RIGHT: Point = Point::new(1, 0);
pub(super) const DOWN: Point = Point::new(0, 1);
pub(super) const STEPS: [Point; 4] = [DOWN, RIGHT, Point::new(0, -1), Point::new(-1, 0)];

impl Point {
    pub(super) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(super) const fn both(coordinate: i32) -> Self {
        Self::new(coordinate, coordinate)
    }

    pub(super) fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    pub(super) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// This step after a quarter turn clockwise.
    pub(super) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This square and the eight around it.
    pub(super) fn surroundings(self) -> impl Iterator<Item = Self> {
        rectangle(self - Self::both(1), Self::both(3))
    }
}

/// The squares of a rectangle, row by row from its top left `corner`.
pub(super) fn rectangle(corner: Point, size: Point) -> impl Iterator<Item = Point> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + Point::new(x, y)))
}

pub(super) fn line(first: Point, step: Point, length: i32) -> impl Iterator<Item = Point> {
    (0..length).map(move |steps| first + step * steps)
}

pub(super) struct Canvas {
    pub(super) side: i32,
    /// Whether each square is blocked, indexed by [`Canvas::number`].
    blocked: Vec<bool>,
}

impl Canvas {
    pub(super) fn new(side: i32, is_blocked: impl FnMut(Point) -> bool) -> Self {
        Self { side, blocked: rectangle(ORIGIN, Point::both(side)).map(is_blocked).collect() }
    }

    pub(super) fn empty(side: i32) -> Self {
        Self::new(side, |_| false)
    }

    pub(super) fn solid(side: i32) -> Self {
        Self::new(side, |_| true)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        rectangle(ORIGIN, Point::both(self.side))
    }

    /// The place of `point` in [`Canvas::points`].
    pub(super) fn number(&self, point: Point) -> usize {
        (point.y * self.side + point.x) as usize
    }

    pub(super) fn area(&self) -> usize {
        self.blocked.len()
    }

    pub(super) fn centre(&self) -> Point {
        Point::both(self.side / 2)
    }

    pub(super) fn corners(&self) -> [Point; 4] {
        [ORIGIN, DOWN, RIGHT, DOWN + RIGHT].map(|corner| corner * (self.side - 1))
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        (0..self.side).contains(&point.x) && (0..self.side).contains(&point.y)
    }

    /// Whether `point` is blocked or outside the canvas.
    pub(super) fn is_blocked(&self, point: Point) -> bool {
        !self.contains(point) || self.blocked[self.number(point)]
    }

    /// Whether `point` is blocked and inside the canvas.
    pub(super) fn has_block(&self, point: Point) -> bool {
        self.contains(point) && self.is_blocked(point)
    }

    pub(super) fn open_sides(&self, point: Point) -> usize {
        STEPS.into_iter().filter(|&step| !self.is_blocked(point + step)).count()
    }

    pub(super) fn density(&self) -> f64 {
        self.blocked.iter().filter(|&&blocked| blocked).count() as f64 / self.area() as f64
    }

    pub(super) fn block(&mut self, points: impl IntoIterator<Item = Point>) {
        self.set(points, true);
    }

    pub(super) fn open(&mut self, points: impl IntoIterator<Item = Point>) {
        self.set(points, false);
    }

    fn set(&mut self, points: impl IntoIterator<Item = Point>, blocked: bool) {
        for point in points {
            if self.contains(point) {
                let number = self.number(point);
                self.blocked[number] = blocked;
            }
        }
    }
}
