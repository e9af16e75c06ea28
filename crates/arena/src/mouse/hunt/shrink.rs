//! Making a failing maze as simple as it can be while it still fails.

use std::slice::Chunks;

use super::layout::{Case, Layout};
use crate::batch::Error;

/// Tells whether the bot fails as it did in the maze being shrunk.
pub(super) trait Oracle {
    /// The first of `layouts` that can be solved and fails, with its position among them.
    fn first_failing(
        &mut self,
        layouts: impl Iterator<Item = Layout>,
    ) -> Result<Option<(usize, Case)>, Error>;
}

/// Removes wrong readings, obstacles, rows and columns from `case` until no single removal keeps the
/// failure. After an error, `case` is the simplest so far.
pub(super) fn shrink(case: &mut Case, oracle: &mut impl Oracle) -> Result<(), Error> {
    // Delta debugging: long stretches first, and then shorter ones.
    let stretches = |count: usize| {
        std::iter::successors(Some(count), |stretch| Some(stretch / 2)).take_while(|&it| it > 1)
    };
    for stretch in stretches(case.layout.fixed_misreads().len()) {
        remove_misreads(case, stretch, oracle)?;
    }
    while remove_misreads(case, 1, oracle)? || build_misread(case, oracle)? {}
    if !case.layout.fixed_misreads().is_empty()
        && let Some((_, plain)) = oracle.first_failing(case.layout.plain_misreads())?
    {
        *case = plain;
    }
    for stretch in stretches(case.layout.obstacles().len()) {
        remove_obstacles(case, stretch, oracle)?;
    }
    while remove_misreads(case, 1, oracle)?
        || build_misread(case, oracle)?
        || remove_obstacles(case, 1, oracle)?
        || remove_lines(case, oracle)?
    {}
    Ok(())
}

fn remove_misreads(
    case: &mut Case,
    stretch: usize,
    oracle: &mut impl Oracle,
) -> Result<bool, Error> {
    let misreads = case.layout.fixed_misreads();
    remove(case, misreads.chunks(stretch), Layout::without_misreads, oracle)
}

fn remove_obstacles(
    case: &mut Case,
    stretch: usize,
    oracle: &mut impl Oracle,
) -> Result<bool, Error> {
    let obstacles = case.layout.obstacles();
    remove(case, obstacles.chunks(stretch), Layout::without, oracle)
}

/// Tries once to remove each of `stretches`, keeping the failure. Returns whether any was removed.
fn remove<T>(
    case: &mut Case,
    stretches: Chunks<T>,
    without: fn(&Layout, &[T]) -> Layout,
    oracle: &mut impl Oracle,
) -> Result<bool, Error> {
    let mut done = 0;
    loop {
        let rest = stretches.clone().skip(done);
        let Some((position, simpler)) =
            oracle.first_failing(rest.map(|removed| without(&case.layout, removed)))?
        else {
            return Ok(done > 0);
        };
        (*case, done) = (simpler, done + position + 1);
    }
}

/// Changes the maze to agree with one wrong reading, if the bot still fails. The last wrong reading
/// is never replaced, since a failure without any is a different failure.
fn build_misread(case: &mut Case, oracle: &mut impl Oracle) -> Result<bool, Error> {
    let misreads = case.layout.fixed_misreads();
    let misreads = misreads.iter().copied().filter(|_| misreads.len() > 1);
    let found = oracle.first_failing(misreads.filter_map(|it| case.layout.agreeing_with(it)))?;
    Ok(found.map(|(_, simpler)| *case = simpler).is_some())
}

fn remove_lines(case: &mut Case, oracle: &mut impl Oracle) -> Result<bool, Error> {
    let smaller = case.layout.smaller();
    // A bot that is written for one size fails at any other, which is not the fault being shrunk.
    let is_empty = case.layout.obstacles().is_empty() && case.layout.fixed_misreads().is_empty();
    let empty = smaller.first().map(Layout::emptied).filter(|_| !is_empty);
    let samples = smaller.first().into_iter().flat_map(Layout::samples);
    if oracle.first_failing(empty.into_iter())?.is_some()
        || oracle.first_failing(samples)?.is_some()
            && oracle.first_failing(case.layout.samples())?.is_none()
    {
        return Ok(false);
    }
    let found = oracle.first_failing(smaller.into_iter())?;
    Ok(found.map(|(_, simpler)| *case = simpler).is_some())
}

#[cfg(test)]
mod tests {
    use maze_mouse::Kind;
    use rand::SeedableRng;

    use super::super::layout::Random;
    use super::*;

    impl<F: Fn(&Case) -> bool> Oracle for F {
        fn first_failing(
            &mut self,
            layouts: impl Iterator<Item = Layout>,
        ) -> Result<Option<(usize, Case)>, Error> {
            let mut cases = layouts.enumerate().filter_map(|(i, it)| Some((i, it.case()?)));
            Ok(cases.find(|(_, case)| self(case)))
        }
    }

    #[test]
    fn no_obstacle_of_a_shrunk_maze_can_be_removed() {
        let random = &mut Random::seed_from_u64(0);
        let has_detour = |case: &Case| {
            case.route_length >= case.layout.emptied().case().unwrap().route_length + 4
        };
        for kind in [Kind::Blocks, Kind::Walls] {
            let cases = std::iter::repeat_with(|| Case::random(kind, 12, random));
            for mut case in cases.filter(has_detour).take(20) {
                let before = case.layout.obstacles().len();
                shrink(&mut case, &mut { has_detour }).unwrap();
                assert!(has_detour(&case) && case.layout.obstacles().len() < before);
                assert_eq!(case.maze.illegal(), [""; 0]);
                for obstacle in case.layout.obstacles() {
                    assert!(!has_detour(&case.layout.without(&[obstacle]).case().unwrap()));
                }
            }
        }
    }

    #[test]
    fn every_maze_that_is_tried_is_legal() {
        let random = &mut Random::seed_from_u64(2);
        for side in (4..=17).cycle().take(100) {
            let case = Case::random(Kind::Walls, side, random);
            let simpler = case.layout.smaller().into_iter().chain([case.layout.emptied()]);
            for case in simpler.filter_map(Layout::case).chain([case.mutated(&[], random), case]) {
                assert_eq!(case.maze.illegal(), [""; 0], "\n{}", case.maze);
            }
        }
    }

    #[test]
    fn a_maze_gets_smaller_unless_its_size_alone_would_fail() {
        let shrunk_side = |fails: fn(&Case) -> bool| {
            let mut case = Case::random(Kind::Walls, 16, &mut Random::seed_from_u64(1));
            shrink(&mut case, &mut { fails }).unwrap();
            case.maze.map().width()
        };
        assert_eq!(shrunk_side(|_| true), 4);
        assert_eq!(shrunk_side(|it| !it.layout.obstacles().is_empty()), 4);
        assert_eq!(
            shrunk_side(|it| !it.layout.obstacles().is_empty() || it.maze.map().width() < 16),
            16
        );
    }
}
