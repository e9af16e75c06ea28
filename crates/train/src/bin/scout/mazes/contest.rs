//! Wall mazes in the manner of micromouse contests.
//!
//! Their designers favour passages that run round the goal, long straights by the border,
//! staircases, and several routes of similar length. The mazes are drawn as in [`super::trees`].

use std::collections::VecDeque;

use maze_mouse::{Cell, Maze};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::canvas::{Canvas, DOWN, ORIGIN, Point, RIGHT, STEPS, rectangle};
use super::sampling::{Random, Sample};
use super::trees::{cells, join, ways_on};

/// Of `drafts` mazes, the one with the longest route. The canvas is upside down: y grows north.
pub(super) fn maze(drafts: u32, random: &mut Random) -> Maze {
    let width = match random.random_range(0..40) {
        0 => 32,
        1..=2 => random.random_range(8..24),
        _ => 16,
    };
    let side = 2 * width - 1;
    let goal = if width == 16 { Point::both(14) } else { random.point(2..width - 3) * 2 };
    let drafts = (0..drafts).map(|_| draft(side, goal, random));
    let canvas = drafts.max_by_key(|canvas| route_length(canvas, goal)).expect("there is a draft");
    let walls = |cell: Cell| {
        let point = Point::new(cell.x.into(), cell.y.into()) * 2;
        (0..4).map(|bit| u8::from(canvas.is_blocked(point + STEPS[bit])) << bit).sum()
    };
    let goals: Vec<_> =
        goal_cells(goal).map(|at| Cell::new(at.x as u8 / 2, at.y as u8 / 2)).collect();
    Maze::of_walls((width as u8, width as u8), walls, Cell::default(), &goals)
        .expect("it is closed")
}

fn goal_cells(corner: Point) -> impl Iterator<Item = Point> {
    rectangle(ORIGIN, Point::both(2)).map(move |cell| corner + cell * 2)
}

fn draft(side: i32, goal: Point, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::solid(side);
    canvas.open(rectangle(goal, Point::both(3)));
    join(&mut canvas, ORIGIN, DOWN);
    carve(&mut canvas, random);
    let mut sealed: Vec<_> =
        goal_cells(goal).flat_map(|cell| STEPS.map(|step| cell + step)).collect();
    sealed.retain(|&wall| canvas.is_blocked(wall));
    canvas.open([random.pick(&sealed)]);
    sealed.push(RIGHT);
    add_loops(&mut canvas, goal, &sealed, random);
    canvas
}

/// Grows a tree whose passages keep to a straight line or to a staircase for a while.
fn carve(canvas: &mut Canvas, random: &mut Random) {
    let (straight, stairs) = (random.random_range(0.3..3.0), random.random_range(1.0..12.0));
    let (round, border) = (random.random_range(1.0..5.0), random.random_range(1.0..14.0));
    let newest = random.random_range(0.85..1.0);
    // Each tip has the last two steps that led to it.
    let mut tips = vec![(DOWN * 2, [DOWN; 2])];
    while !tips.is_empty() {
        let tip = random.tip(tips.len(), newest);
        let (cell, [last, before]) = tips[tip];
        let ring =
            |point: Point| (point - canvas.centre()).x.abs().max((point - canvas.centre()).y.abs());
        let weight = |&step: &Point| {
            let is_round = ring(cell + step * 2) == ring(cell);
            let by = |condition: bool, factor: f64| if condition { factor } else { 1.0 };
            by(step == last, straight)
                * by(step == last && last == before, 1.5)
                * by(step == before && step != last, stairs)
                * by(is_round, round)
                * by(is_round && ring(cell) == canvas.side / 2, border)
        };
        if let Ok(&step) = ways_on(canvas, cell).choose_weighted(random, weight) {
            join(canvas, cell, step);
            tips.push((cell + step * 2, [step, last]));
        } else {
            tips.remove(tip);
        }
    }
}

/// Removes walls that give another route, but seldom a much shorter one or a post with no wall.
fn add_loops(canvas: &mut Canvas, goal: Point, sealed: &[Point], random: &mut Random) {
    let mut walls: Vec<_> =
        cells(canvas).flat_map(|cell| [RIGHT, DOWN].map(|step| (cell + step, step))).collect();
    walls.retain(|(wall, _)| canvas.has_block(*wall) && !sealed.contains(wall));
    walls.shuffle(random);
    let mut loops = walls.len() * random.random_range(2..16) / 100;
    let shortest = canvas.side * random.random_range(25..55) / 10;
    let shortest = route_length(canvas, goal).min(shortest);
    for (wall, step) in walls {
        let posts = [wall + step.turned(), wall - step.turned()];
        if loops == 0
            || posts.iter().any(|&post| canvas.contains(post) && canvas.open_sides(post) == 3)
        {
            continue;
        }
        canvas.open([wall]);
        if route_length(canvas, goal) < shortest {
            canvas.block([wall]);
        } else {
            loops -= 1;
        }
    }
}

/// The squares on the shortest route from the start to `goal`.
fn route_length(canvas: &Canvas, goal: Point) -> i32 {
    let mut is_seen = vec![false; canvas.area()];
    let mut queue = VecDeque::from([(goal, 0)]);
    loop {
        let (cell, length) = queue.pop_front().expect("every cell is connected");
        if cell == ORIGIN {
            return length;
        }
        for step in STEPS.into_iter().filter(|&step| !canvas.is_blocked(cell + step)) {
            if !std::mem::replace(&mut is_seen[canvas.number(cell + step * 2)], true) {
                queue.push_back((cell + step * 2, length + 2));
            }
        }
    }
}
