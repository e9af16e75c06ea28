//! The view for an explorer that runs as an outside command, and so has no access to the maze.

use super::view::View;
use crate::contest::Contest;
use crate::geometry::{Action, Cell, Heading, Pose};
use crate::map::Kind;
use crate::maze::Maze;
use crate::run::{Effect, Rules, Run, Senses, Until};
use crate::start::StartAt;

/// Builds, from the replies of the [mms protocol](crate::mms), the [`View`] that
/// [`explore`](crate::explore) would show.
#[derive(Clone, Debug)]
pub struct OutsideView {
    view: View,
    /// Mirrors the actions in a maze with only a border, to track the pose and a contest's clock.
    run: Run,
}

const ENDLESS: Rules = Rules { until: Until::Exit, ..Rules::UNLIMITED };

impl OutsideView {
    /// The view at the start of a block maze. `None` if `side` is not a valid size.
    pub fn of_blocks(side: u8, senses: Senses) -> Option<Self> {
        let is_allowed = Maze::allows_side(Kind::Blocks, side.into());
        let maze = is_allowed.then(|| Maze::of_blocks(side, |_| false))?.ok()?;
        Some(Self::new(&maze, ENDLESS, senses))
    }

    /// The view at the `start` of a wall maze. `None` if the size, start or goals are invalid.
    pub fn of_walls(
        (width, height): (u8, u8),
        start: Cell,
        goals: &[Cell],
        contest: Option<Contest>,
        senses: Senses,
    ) -> Option<Self> {
        let border = |cell: Cell| {
            let is_outside = |next: Cell| next.x >= width || next.y >= height;
            let sides = Heading::ALL.into_iter().filter(|&side| is_outside(cell.towards(side)));
            sides.map(Heading::bit).sum()
        };
        let is_allowed =
            [width, height].iter().all(|&it| Maze::allows_side(Kind::Walls, it.into()));
        let maze =
            is_allowed.then(|| Maze::of_walls((width, height), border, Cell::default(), &[]));
        let maze = maze?.ok()?.with_start(StartAt::Cell(start)).ok()?.with_goals(goals).ok()?;
        Some(Self::new(&maze, Rules { contest, ..ENDLESS }, senses))
    }

    fn new(maze: &Maze, rules: Rules, senses: Senses) -> Self {
        let run = Run::new(maze, maze.starts()[0], rules);
        Self { view: View::new(&run, senses), run }
    }

    /// What the mouse knows now.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Records an `action`, whether it `bumped`, and the `senses` after it.
    pub fn update(&mut self, action: Action, bumped: bool, senses: Senses) {
        if self.view.pose().is_none() && action != Action::Forward {
            self.find_heading(action, senses);
        }
        let effect = if bumped { self.run.bump() } else { self.run.perform(action) };
        // Until the heading is known, the mirrored run may hit the border when the mouse did not.
        let effect = if self.view.pose().is_none() && !bumped { Effect::Done } else { effect };
        self.view.update(action, effect, senses, &self.run);
    }

    /// Restarts the run of a block maze with the heading that fits the readings before and after a
    /// `turn`. The bottom left corner is blocked to the south and the west only.
    fn find_heading(&mut self, turn: Action, senses: Senses) {
        let readings = [self.view.senses().wall_ahead || self.view.bumped(), senses.wall_ahead];
        let is_blocked = |pose: Pose| matches!(pose.heading, Heading::South | Heading::West);
        let mut starts = self.run.maze().starts().iter().copied();
        let start = starts.find(|&start| [start, start.after(turn)].map(is_blocked) == readings);
        self.run = Run::new(self.run.maze(), start.expect("each pair fits a heading"), ENDLESS);
    }
}
