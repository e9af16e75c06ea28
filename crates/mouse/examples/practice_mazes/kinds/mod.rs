//! The kinds of maze. Each recipe draws its own settings, so mazes of one kind vary widely.

mod buildings;
mod caves;
mod judging;
mod lattices;
mod mixtures;
mod obstacles;
mod trees;

use crate::draw::Random;
use crate::grid::Grid;

/// Draws a pattern with the given side. It need not be solvable.
pub(crate) type Recipe = fn(i32, &mut Random) -> Grid;

pub(crate) const FOR_FITTING: [(&str, Recipe); 33] = [
    ("sparse", obstacles::sparse),
    ("dense", obstacles::dense),
    ("bars", obstacles::bars),
    ("fences", obstacles::fences),
    ("boxes", obstacles::boxes),
    ("diagonals", obstacles::diagonals),
    ("pillars", obstacles::pillars),
    ("cups", obstacles::cups),
    ("worms", obstacles::worms),
    ("clogged", obstacles::clogged),
    ("depth-first", lattices::depth_first),
    ("prim", lattices::prim),
    ("growing-tree", |side, random| lattices::plain(trees::growing, side, random)),
    ("kruskal", |side, random| lattices::plain(trees::kruskal, side, random)),
    ("uniform-tree", |side, random| lattices::plain(trees::uniform, side, random)),
    ("sidewinder", |side, random| lattices::plain(trees::sidewinder, side, random)),
    ("division", |side, random| lattices::plain(trees::division, side, random)),
    ("braided", lattices::braided),
    ("worn", lattices::worn),
    ("wide", lattices::wide),
    ("tunnels", caves::tunnels),
    ("coral", caves::coral),
    ("tidy-tunnels", caves::tidy_tunnels),
    ("caverns", caves::caverns),
    ("drunkard", caves::drunkard),
    ("rooms", buildings::rooms),
    ("chambers", buildings::chambers),
    ("dungeon", buildings::dungeon),
    ("rings", buildings::rings),
    ("spiral", buildings::spiral),
    ("stripes", buildings::stripes),
    ("mirrored", mixtures::mirrored),
    ("patchwork", mixtures::patchwork),
];

pub(crate) const FOR_JUDGING: [(&str, Recipe); 8] = [
    ("hunt-and-kill", judging::hunt_and_kill),
    ("streets", judging::streets),
    ("combs", judging::combs),
    ("circles", judging::circles),
    ("bricks", judging::bricks),
    ("tiles", judging::tiles),
    ("automaton", judging::automaton),
    ("voronoi", judging::voronoi),
];
