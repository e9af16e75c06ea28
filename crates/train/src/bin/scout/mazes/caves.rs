//! Ragged passages that follow no lattice.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Canvas, Point, STEPS};
use super::sampling::{Random, Sample, add_blocks, add_holes};

/// Whether a tunnel may meet another corner to corner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Corners {
    MayTouch,
    KeptApart,
}

/// Long, winding tunnels.
pub(super) fn tunnels(side: i32, random: &mut Random) -> Canvas {
    let newest = if random.random_bool(0.6) { 1.0 } else { random.random_range(0.6..1.0) };
    dig_tunnels(side, newest, Corners::MayTouch, random)
}

/// Short, branching tunnels.
pub(super) fn coral(side: i32, random: &mut Random) -> Canvas {
    dig_tunnels(side, random.zero_or_up_to(0.5), Corners::MayTouch, random)
}

/// Tunnels with unbroken walls, as a person would draw them.
pub(super) fn tidy_tunnels(side: i32, random: &mut Random) -> Canvas {
    dig_tunnels(side, random.random_range(0.3..1.4_f64).min(1.0), Corners::KeptApart, random)
}

/// Grows a tree of tunnels square by square, and may then knock a few holes in it.
fn dig_tunnels(side: i32, newest: f64, corners: Corners, random: &mut Random) -> Canvas {
    let mut canvas = Canvas::solid(side);
    let root = if random.random_bool(0.6) { canvas.centre() } else { random.point(0..side) };
    canvas.open([root]);
    let mut tips = vec![root];
    while !tips.is_empty() {
        let tip = random.tip(tips.len(), newest);
        let can_dig = |&step: &Point| {
            let next = tips[tip] + step;
            let far_corners = [next + step + step.turned(), next + step - step.turned()];
            let is_apart = far_corners.into_iter().all(|corner| canvas.is_blocked(corner));
            canvas.has_block(next)
                && canvas.open_sides(next) == 1
                && (is_apart || corners == Corners::MayTouch)
        };
        let ways: Vec<_> = STEPS.into_iter().filter(can_dig).collect();
        if let Some(&step) = ways.choose(random) {
            let next = tips[tip] + step;
            canvas.open([next]);
            tips.push(next);
        } else {
            tips.remove(tip);
        }
    }
    add_holes(canvas, random.zero_or_up_to(0.08), random)
}

/// Noise, smoothed by letting each square follow the majority around it.
pub(super) fn caverns(side: i32, random: &mut Random) -> Canvas {
    let mut canvas = add_blocks(Canvas::empty(side), random.random_range(0.36..0.52), random);
    let has_solid_border = random.random_bool(0.4);
    for _ in 0..random.random_range(1..=4) {
        canvas = Canvas::new(side, |point| {
            // Without a solid border, only diagonal neighbours off the canvas count as rock.
            let is_rock = |&near: &Point| {
                let is_diagonal = near.x != point.x && near.y != point.y;
                if has_solid_border || is_diagonal {
                    canvas.is_blocked(near)
                } else {
                    canvas.has_block(near)
                }
            };
            point.surroundings().filter(is_rock).count() >= 5
        });
    }
    canvas
}
