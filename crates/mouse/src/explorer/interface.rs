//! What every explorer implements, and the loop that runs one.

use super::view::View;
use crate::geometry::{Action, Pose};
use crate::maze::Maze;
use crate::run::{Ending, Motion, Rules, Run};
use crate::trace::{Outcome, Trace};
use crate::traced_run::TracedRun;

/// A maze-solving algorithm. Each run gets a new one. A function of a [`View`] implements it too.
///
/// ```
/// use maze_mouse::{Action, Explorer, Rules, Style, View, explore};
///
/// struct Bouncer;
///
/// impl Explorer for Bouncer {
///     fn act(&mut self, view: &View) -> Option<Action> {
///         Some(if view.senses().wall_ahead { Action::Right } else { Action::Forward })
///     }
/// }
///
/// let maze = Style::Corridors.generate(22, 1, 0)?;
/// let (outcome, _) = explore(&maze, maze.starts()[0], Rules::default(), &mut Bouncer);
/// assert_eq!(outcome.moves, None);
/// # Ok::<(), maze_mouse::SizeError>(())
/// ```
pub trait Explorer {
    /// The next action, or `None` to give up or to retire from a contest.
    fn act(&mut self, view: &View) -> Option<Action>;

    /// In a contest, how many more cells the step just chosen should cover as one move. mms's score
    /// favours long moves, but the mouse senses nothing on the way.
    fn extra_cells(&mut self, _view: &View) -> u8 {
        0
    }
}

impl<F: FnMut(&View) -> Option<Action>> Explorer for F {
    fn act(&mut self, view: &View) -> Option<Action> {
        self(view)
    }
}

/// Runs `explorer` from `start`, which is one of [`Maze::starts`].
///
/// Outside a contest the run ends at the first arrival, whatever the rules allow. In a contest the
/// explorer is asked for actions until it retires or the contest is over.
pub fn explore(
    maze: &Maze,
    start: Pose,
    rules: Rules,
    explorer: &mut (impl Explorer + ?Sized),
) -> (Outcome, Trace) {
    let mut traced = TracedRun::new(maze, start, rules);
    let senses = traced.sense();
    let mut view = View::new(traced.run(), senses);
    let is_contest = view.contest().is_some();
    let goes_on =
        |run: &Run| run.ending().is_none() && (is_contest || run.moves_to_goal().is_none());
    if !goes_on(traced.run()) {
        return traced.finish(Ending::Exit);
    }
    while let Some(action) = explorer.act(&view) {
        let effect = if is_contest && action == Action::Forward {
            traced.perform(Motion::Advance(2 + 2 * u32::from(explorer.extra_cells(&view))))
        } else {
            traced.perform(action)
        };
        if !goes_on(traced.run()) {
            break;
        }
        let senses = traced.sense();
        view.update(action, effect, senses, traced.run());
    }
    traced.finish(Ending::Exit)
}
